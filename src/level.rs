//! A map, its textures and its problems, put together the same way for every command.

mod look;

use std::sync::{Arc, OnceLock};

use crate::check::{self, Options, Report, Textures, Zones};
use crate::cub::Map;
use crate::render::Clearings;

#[derive(Debug)]
pub struct Level {
    pub map: Arc<Map>,
    pub textures: Textures,
    pub zones: Zones,
    pub report: Report,
    clearings: OnceLock<Clearings>,
}

impl Level {
    /// `file_name` is none for text that is no file.
    pub fn new(file_name: Option<&str>, map: Arc<Map>, textures: Textures, options: &Options) -> Self {
        let zones = Zones::new(&map.grid);
        let report = check::check(file_name, &map, &zones, &textures, options);
        Self { map, textures, zones, report, clearings: OnceLock::new() }
    }

    /// The first call reads the whole grid.
    pub fn clearings(&self) -> &Clearings {
        self.clearings.get_or_init(|| Clearings::new(&self.map.grid))
    }
}
