//! What the tests of several modules share.

use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// Seven lines, so that a map's first row is line 8.
pub const SETTINGS: &str =
    "NO wall.xpm\nSO wall.xpm\nWE wall.xpm\nEA wall.xpm\nF 90,80,70\nC 130,200,230\n\n";

pub fn xpm(color: u32) -> String {
    format!("/* XPM */\nstatic char *a[] = {{\n\"1 1 1 1\",\n\". c #{color:06X}\",\n\".\"\n}};\n")
}

/// Seeded, so that a run is the same every time. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` still win, for a long run.
pub fn seeded(cases: u32) -> Config {
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(42),
        failure_persistence: None,
        max_global_rejects: 100_000,
        ..Config::default()
    };
    proptest::test_runner::contextualize_config(config)
}

/// A folder with `wall.xpm` in it.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        folder.write("wall.xpm", xpm(0x804020));
        folder
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    /// A program that another test is just starting holds a copy of every open file, for a moment.
    pub fn wait_until_closed(&self, name: &str) {
        let deadline = std::time::Instant::now() + std::time::Duration::from_secs(30);
        while crate::files::is_open_for_writing(&self.path(name)) {
            assert!(std::time::Instant::now() < deadline, "{name} is still open for writing");
        }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

/// Rows of these characters, of uneven length, with a wall first in each so that each looks like a row.
pub fn ragged_rows(cells: &'static str, most: usize) -> impl Strategy<Value = String> {
    let row = prop::collection::vec(prop::sample::select(cells.chars().collect::<Vec<_>>()), 1..most);
    prop::collection::vec(row, 1..most)
        .prop_map(|rows| rows.into_iter().map(|row| format!("11{}\n", String::from_iter(row))).collect())
}
