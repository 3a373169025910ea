//! What the tests of several modules share.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

/// These are seven lines, so a map's first row is line 8.
pub const SETTINGS: &str =
    "NO wall.xpm\nSO wall.xpm\nWE wall.xpm\nEA wall.xpm\nF 90,80,70\nC 130,200,230\n\n";

/// An XPM file of one texel.
pub fn xpm(color: u32) -> String {
    format!("/* XPM */\nstatic char *a[] = {{\n\"1 1 1 1\",\n\". c #{color:06X}\",\n\".\"\n}};\n")
}

/// An XPM file of one row of up to 26 texels.
pub fn xpm_row(colors: &[u32]) -> String {
    let width = colors.len();
    let mut text = format!("/* XPM */\nstatic char *a[] = {{\n\"{width} 1 {width} 1\",\n");
    let mut row = String::new();
    for (letter, color) in ('a'..='z').zip(colors) {
        text += &format!("\"{letter} c #{color:06X}\",\n");
        row.push(letter);
    }
    format!("{text}\"{row}\"\n}};\n")
}

/// The settings for a property test that is the same on every run.
///
/// `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override them, for a longer search.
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

/// A temporary folder that starts with `wall.xpm` in it.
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

    /// A file can stay open for a moment after it is closed, because a process that another test is starting has
    /// a copy of every handle.
    pub fn wait_until_closed(&self, name: &str) {
        let deadline = Instant::now() + Duration::from_secs(30);
        while crate::platform::files::is_open_for_writing(&self.path(name)) {
            assert!(Instant::now() < deadline, "{name} is still open for writing");
        }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }
}

/// Rows of these symbols, of uneven length. Each starts with two walls, so that none is read as a setting.
///
/// There are fewer than `size_limit` rows, and fewer than that many symbols after the walls.
pub fn ragged_rows(symbols: &'static str, size_limit: usize) -> impl Strategy<Value = String> {
    let symbol = prop::sample::select(symbols.chars().collect::<Vec<_>>());
    let row = prop::collection::vec(symbol, 1..size_limit);
    let rows = prop::collection::vec(row, 1..size_limit);
    rows.prop_map(|rows| rows.into_iter().map(|row| format!("11{}\n", String::from_iter(row))).collect())
}
