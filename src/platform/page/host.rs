//! Answers the app's requests from the pack, and keeps the profile as the same two texts that the desktop keeps.

use std::mem;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::app::profile::{
    BestTime, ParseError, Preferences, RecordUpdate, Records, SettingsFile, Stored, fingerprint_of, fnv1a,
};
use crate::app::{
    FinishedRun, LevelSummary, LevelTile, MapName, Opened, PlaylistPlace, Reply, Request, Task,
};
use crate::engine::game::look_of;
use crate::level::pack::Pack;

#[derive(Default, Serialize, Deserialize)]
pub struct StoredTexts {
    pub settings: Option<String>,
    pub progress: Option<String>,
}

pub struct Host {
    pack: Pack,
    /// Games with one title share their records. So a game is known by its first map, and a level by its fingerprint.
    campaign: String,
    index: usize,
    settings: Kept<SettingsFile>,
    records: Kept<Records>,
}

#[derive(Default)]
struct Kept<T> {
    contents: T,
    /// What a newer page has stored is never overwritten.
    is_from_a_newer_page: bool,
    has_changed: bool,
}

impl<T: Stored> Kept<T> {
    fn read(&mut self, text: Option<&str>) {
        match text.map(T::parse) {
            Some(Ok(contents)) => self.contents = contents,
            Some(Err(ParseError::Newer)) => self.is_from_a_newer_page = true,
            Some(Err(ParseError::Damaged(_))) | None => {}
        }
    }

    fn change(&mut self) -> &mut T {
        self.has_changed = !self.is_from_a_newer_page;
        &mut self.contents
    }

    fn take_changed_text(&mut self) -> Option<String> {
        mem::take(&mut self.has_changed).then(|| self.contents.to_text())
    }
}

impl Host {
    pub fn new(pack: Pack, stored: &StoredTexts) -> Self {
        let campaign = format!("{:016x}", fnv1a(pack.maps[0].1.bytes()));
        let mut host = Self { pack, campaign, index: 0, settings: Kept::default(), records: Kept::default() };
        host.take_stored(stored);
        host
    }

    /// Call this again when another tab has stored something, so that its times are kept.
    pub fn take_stored(&mut self, texts: &StoredTexts) {
        self.settings.read(texts.settings.as_deref());
        self.records.read(texts.progress.as_deref());
    }

    pub fn take_texts_to_store(&mut self) -> StoredTexts {
        StoredTexts {
            settings: self.settings.take_changed_text(),
            progress: self.records.take_changed_text(),
        }
    }

    pub fn preferences(&self) -> Preferences {
        self.settings.contents.preferences()
    }

    pub fn open_the_level_reached(&mut self) -> Opened {
        let reached = self.records.contents.level_reached(Some(&self.campaign));
        self.open(self.pack.maps.iter().position(|(name, _)| Some(name.as_str()) == reached).unwrap_or(0))
    }

    /// Without the editor, the app asks for nothing but these.
    pub fn serve(&mut self, task: Task) -> Option<Reply> {
        let Task::Request(request) = task else { return None };
        match request {
            Request::Open { index, .. } => {
                self.reach(index);
                Some(Reply::Opened(self.open(index)))
            }
            Request::RecordRun(run) => Some(self.record(&run)),
            Request::DrawTile { index, size } => {
                let level = Arc::new(self.pack.level(index));
                let best_time = self.records.contents.best_time(&fingerprint_of(&level).0);
                let summary = LevelSummary::new(level, &self.name_of(index), best_time, size);
                Some(Reply::Tile(Some(LevelTile { index, summary })))
            }
            Request::StorePreference(preference) => {
                self.settings.change().set(preference);
                None
            }
            _ => None,
        }
    }

    fn open(&mut self, index: usize) -> Opened {
        self.index = index;
        let level = Arc::new(self.pack.level(index));
        look_of(&level);
        let name = self.name_of(index);
        Opened {
            place: PlaylistPlace {
                index,
                count: self.pack.maps.len(),
                is_campaign: self.pack.is_a_campaign(),
            },
            name: MapName { path: name.clone(), file_name: name, file: None },
            level,
            exists: true,
            recovered: None,
            guess: None,
        }
    }

    /// For a level with no title. A player has no use for the name of a file.
    fn name_of(&self, index: usize) -> String {
        self.pack.maps[index].0.trim_end_matches(".cub").replace(['-', '_'], " ")
    }

    fn reach(&mut self, index: usize) {
        let level = self.pack.maps[index].0.clone();
        self.records.change().add(&RecordUpdate::Reached { campaign: Some(self.campaign.clone()), level });
    }

    /// After the last level, the game starts again from the first.
    fn record(&mut self, run: &FinishedRun) -> Reply {
        let fingerprint = fingerprint_of(&run.level);
        let map = fingerprint.0.clone();
        let earlier_best = self.records.contents.best_time(&map).and_then(|best| best.time_for(&fingerprint));
        self.reach((self.index + 1) % self.pack.maps.len());
        if run.counts_for_a_best_time {
            self.records
                .change()
                .add(&RecordUpdate::Finished { map, time: BestTime::new(fingerprint, run.time) });
        }
        Reply::RunRecorded { time: run.time, earlier_best }
    }
}
