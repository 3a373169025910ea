//! Remembers the player's preferences, the level that they have reached and their best times.

use std::time::Duration;

use super::Worker;
use crate::app::profile::{BestTime, Preference, Preferences, RecordUpdate, Records, Stored, fingerprint_of};
use crate::app::{FinishedRun, Reply};
use crate::level::project::ProjectFile;
use crate::platform::files::{self, ProfileFiles, StoredFile};

/// The player's preferences and records. With no files, they last only until the game ends.
#[derive(Default)]
pub(super) struct Profile {
    files: Option<ProfileFiles>,
    /// Changes that could not be written. They are tried again with the next write.
    unwritten_preferences: Vec<Preference>,
    unwritten_updates: Vec<RecordUpdate>,
}

impl Profile {
    pub fn records(&self) -> Records {
        let mut records =
            self.files.as_ref().map(|files| files.progress.read_or_default()).unwrap_or_default();
        for update in &self.unwritten_updates {
            records.add(update);
        }
        records
    }
}

impl Worker {
    pub fn keep_profile_in(&mut self, files: ProfileFiles) {
        self.profile.files = Some(files);
    }

    pub fn stored_preferences(&self) -> Preferences {
        let Some(files) = &self.profile.files else { return Preferences::default() };
        files.settings.read_or_default().preferences()
    }

    /// Returns 0 unless a campaign is being played.
    pub(super) fn index_of_the_level_reached(&self) -> usize {
        let project = self.loader.project_for(&self.sources[0], &mut Vec::new());
        let records = self.profile.records();
        let reached = records.level_reached(campaign_key(&project).as_deref()).filter(|_| self.is_campaign);
        project.level_names().iter().position(|name| Some(name.as_str()) == reached).unwrap_or(0)
    }

    /// Renames damaged files, with a warning. Call it once the game runs, since a failed start would lose the warning.
    pub fn inspect_profile(&mut self) {
        let Some(files) = &self.profile.files else { return };
        let mut warnings = Vec::new();
        files.settings.inspect(&mut warnings);
        files.progress.inspect(&mut warnings);
        for remark in files.settings.read_or_default().remarks() {
            warnings.push(format!("In {}, {remark}", files.settings.path().display()));
        }
        self.warn(warnings);
    }

    pub fn warn(&mut self, warnings: Vec<String>) {
        self.replies.extend(warnings.into_iter().map(Reply::Warning));
    }

    pub(super) fn write_preference(&mut self, preference: Preference) {
        let Some(files) = &self.profile.files else { return };
        let unwritten = &mut self.profile.unwritten_preferences;
        unwritten.push(preference);
        let warnings = write(&files.settings, unwritten, |file, preference| file.set(*preference));
        self.warn(warnings);
    }

    /// Returns the update for reaching this level, or `None` if no campaign is being played.
    pub(super) fn reached(&self, index: usize) -> Option<RecordUpdate> {
        let project = &self.document_level().setup.project;
        let level = project.level_names().into_iter().nth(index).filter(|_| self.is_campaign)?;
        Some(RecordUpdate::Reached { campaign: campaign_key(project), level })
    }

    /// Returns the best time from before this run. After the last level, the campaign starts again from the first.
    pub(super) fn record_finished_run(&mut self, run: &FinishedRun) -> Option<Duration> {
        let map = files::lasting_name_of(self.source());
        let fingerprint = fingerprint_of(&run.level);
        let earlier_best =
            self.profile.records().best_time(&map).and_then(|best| best.time_for(&fingerprint));

        let mut updates = Vec::from_iter(self.reached((self.index + 1) % self.sources.len()));
        if run.counts_for_a_best_time {
            updates.push(RecordUpdate::Finished { map, time: BestTime::new(fingerprint, run.time) });
        }
        self.store_updates(updates);
        earlier_best
    }

    pub(super) fn store_updates(&mut self, updates: impl IntoIterator<Item = RecordUpdate>) {
        let unwritten = &mut self.profile.unwritten_updates;
        unwritten.extend(updates);
        let Some(files) = &self.profile.files else { return };
        if !unwritten.is_empty() {
            let warnings = write(&files.progress, unwritten, Records::add);
            self.warn(warnings);
        }
    }
}

pub(super) fn campaign_key(project: &ProjectFile) -> Option<String> {
    (!project.is_built_in()).then(|| project.location.path.display().to_string())
}

/// Writes the changes, and clears the list if that works. Returns the warnings.
fn write<Contents: Stored, Change>(
    file: &StoredFile<Contents>,
    changes: &mut Vec<Change>,
    apply: impl Fn(&mut Contents, &Change),
) -> Vec<String> {
    let mut warnings = Vec::new();
    let apply_all = |contents: &mut Contents| {
        for change in changes.iter() {
            apply(contents, change);
        }
    };
    match file.update(apply_all, &mut warnings) {
        Ok(()) => changes.clear(),
        Err(error) => warnings.push(format!(
            "Not remembered: {} cannot be written: {}",
            file.path().display(),
            files::reason(&error)
        )),
    }
    warnings
}
