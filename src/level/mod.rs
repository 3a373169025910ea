//! A map, its textures and its problems, put together the same way for every command.

pub mod export;
pub mod guess;
pub mod library;
pub mod pack;
pub mod project;
mod texts;

use std::sync::Arc;

use crate::check::{self, Lookup, Options, Proof, Puzzle, Report, Textures, Verdict, Walk, Zones};
use crate::format::cub::{Kind, KindTexture, Map};
use crate::level::project::Setup;
pub use texts::Texts;

#[derive(Debug)]
pub struct Level {
    pub map: Arc<Map>,
    pub textures: Textures,
    pub zones: Zones,
    pub proof: Proof,
    pub report: Report,
    /// What the flags, the project file and a guess decided for the map.
    pub setup: Arc<Setup>,
}

impl Level {
    /// A level that belongs to no project. `file_name` is none for text that is no file.
    pub fn new(file_name: Option<&str>, map: Arc<Map>, textures: Textures, options: &Options) -> Self {
        let setup = Setup { dialect: map.dialect().clone(), options: options.clone(), ..Setup::default() };
        Self::with_setup(file_name, map, textures, Arc::new(setup))
    }

    pub fn with_setup(file_name: Option<&str>, map: Arc<Map>, textures: Textures, setup: Arc<Setup>) -> Self {
        let mut level = Self::unchecked(map, textures, setup);
        let Self { map, textures, zones, proof, setup, .. } = &level;
        level.report = check::check(file_name, map, zones, proof, textures, &setup.options);
        level
    }

    /// Its report is empty.
    fn unchecked(map: Arc<Map>, textures: Textures, setup: Arc<Setup>) -> Self {
        let proof = Proof::new(Puzzle::new(&map.grid));
        let zones = Zones::new(&proof.puzzle);
        Self { map, textures, zones, proof, report: Report::default(), setup }
    }

    pub fn texts(&self) -> Texts {
        Texts { map: self.map.clone(), project: self.setup.project.clone() }
    }

    /// What became of the kind's picture, or of each frame of it.
    pub fn pictures_of(&self, kind: &Kind) -> &[Lookup] {
        match kind.texture {
            KindTexture::Setting(key) => self.textures.frames_of(key),
            _ => self.textures.of_kind(kind.symbol).map_or(&[], std::slice::from_ref),
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.proof.puzzle
    }

    /// Whether the level has a needed item or an exit.
    pub fn has_an_end(&self) -> bool {
        self.zones.items > 0 || self.puzzle().has_exit()
    }

    /// What the player is to do, as a sentence that is safe to print.
    pub fn goal(&self) -> String {
        if let Some(goal) = &self.setup.goal {
            return goal.clone();
        }
        let items = check::counted(self.zones.items, "item");
        match (self.zones.items > 0, self.puzzle().has_exit()) {
            (false, false) => "Nothing to collect; just wander.".into(),
            (false, true) => "Find the exit.".into(),
            (true, false) => format!("Collect {items}."),
            (true, true) => format!("Collect {items}, then find the exit."),
        }
    }

    /// A short walk that wins, or why there is none. The reason starts in lower case, and is safe to print.
    pub fn solution(&self) -> Result<&Walk, String> {
        self.proof.solution().ok_or_else(|| match self.proof.verdict() {
            Verdict::NothingToWin => "the level has no exit, and no item that must be taken".into(),
            Verdict::Unwinnable(cause) => cause.describe(&self.map, self.puzzle()),
            Verdict::NotProved { can_be_won: false } => {
                "the search reached its bound before it found one".into()
            }
            _ => "the level can be won, but the way is too long to work out".into(),
        })
    }
}
