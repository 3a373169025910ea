//! A map, its textures and its problems, put together the same way for every command.

pub mod export;
pub mod guess;
pub mod project;
mod texts;

use std::sync::Arc;

use crate::check::{self, Lookup, Options, Report, Textures, Zones};
use crate::format::cub::{Kind, KindTexture, Map};
use crate::level::project::Setup;
pub use texts::Texts;

#[derive(Debug)]
pub struct Level {
    pub map: Arc<Map>,
    pub textures: Textures,
    pub zones: Zones,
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
        let zones = Zones::new(&map.grid);
        let report = check::check(file_name, &map, &zones, &textures, &setup.options);
        Self { map, textures, zones, report, setup }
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

    /// What the player is to do, as a sentence that is safe to print.
    pub fn goal(&self) -> String {
        match (&self.setup.goal, self.zones.items) {
            (Some(goal), _) => goal.clone(),
            (None, 0) => "Nothing to collect; just wander.".into(),
            (None, items) => format!("Collect {}.", check::counted(items, "item")),
        }
    }
}
