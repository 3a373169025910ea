//! Checks one map, and fixes it if asked.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Arguments;
use crate::check::{FixScope, Summary, counted};
use crate::cli::guessing::offer_of_guess;
use crate::cub::{Encoding, Map};
use crate::files::{self, Loader, Replacement, Source};
use crate::level::Level;
use crate::project::BrokenFile;

#[derive(Default, PartialEq)]
pub struct CheckedMap {
    /// The map's part of the output. It is none if the file could not be read.
    pub output: Option<String>,
    pub summary: Summary,
    pub fixed_count: usize,
    /// This tells the user what `--fix` did.
    pub note: Option<String>,
    /// This says why the check or the fix could not be done.
    pub failure: Option<String>,
    /// A map is not checked while its project file has a mistake.
    pub broken_project_file: Option<Arc<BrokenFile>>,
    /// These are what `--guess` assumed.
    pub assumptions: Vec<String>,
    /// This says that `--guess` would open the map.
    pub offer_of_guess: Option<String>,
    /// A change at any of these paths would change the result.
    pub paths_to_watch: Vec<PathBuf>,
    /// With this, `--watch` answers even a save that changes no problem.
    hash_of_text: u64,
}

pub fn check_map(source: &Source, loader: &Loader, arguments: &Arguments) -> CheckedMap {
    let mut checked = CheckedMap::default();
    if let Some(path) = source.path() {
        checked.paths_to_watch.push(path.into());
    }
    let map = match source.read() {
        Ok(map) => Arc::new(map),
        Err(error) => {
            checked.failure = Some(format!("{} cannot be read: {}", source.label(), files::reason(&error)));
            return checked;
        }
    };
    let mut level = loader.load(source, map, &mut checked.paths_to_watch);
    if level.setup.broken_file.is_some() {
        checked.broken_project_file = level.setup.broken_file.clone();
        return checked;
    }
    if arguments.fix
        && let Some(fixed_level) = fix(source, loader, &level, &mut checked)
    {
        level = fixed_level;
    }
    if arguments.watch {
        checked.hash_of_text = hash(&level.map.text);
    }
    checked.output = Some(arguments.format.file(&source.label(), &level.map, &level.report));
    checked.assumptions = level.setup.assumptions.clone();
    checked.offer_of_guess = offer_of_guess(source, &level, loader);
    checked.summary = level.report.summary();
    checked
}

/// Returns the level after its fixes, if it had any and they were saved.
fn fix(source: &Source, loader: &Loader, level: &Level, checked: &mut CheckedMap) -> Option<Level> {
    let path = source.path()?;
    let label = source.label();
    if let Some(reason) = reason_not_to_write(level.map.encoding) {
        checked.note = Some(format!("{label} is skipped by --fix, since {reason}; save it as UTF-8 first"));
        return None;
    }
    if !level.report.may_have_fixes(FixScope::Safe) {
        return None;
    }
    let (fixed_text, fixed_count) = loader.fixed(source, level);
    if fixed_count == 0 {
        return None;
    }
    if let Err(error) = save_unless_changed(source, path, &level.map, &fixed_text) {
        checked.failure = Some(format!("{label} cannot be fixed: {}", files::reason(&error)));
        return None;
    }
    checked.fixed_count = fixed_count;
    checked.note = Some(format!("fixed {} in {label}", counted(fixed_count, "problem")));
    Some(loader.level(source, Arc::new(Map::parse(fixed_text))))
}

/// Writing the text back would change the bytes of any file that is not UTF-8.
fn reason_not_to_write(encoding: Encoding) -> Option<&'static str> {
    match encoding {
        Encoding::Utf8 => None,
        Encoding::Utf16 => Some("it is UTF-16"),
        Encoding::Undecodable => Some("it has bytes that are not UTF-8"),
    }
}

/// The file may hold the fixed text already, if it was given under two names.
fn save_unless_changed(source: &Source, path: &Path, checked: &Map, fixed_text: &str) -> io::Result<()> {
    let Replacement::Refused { other_save } = files::replace_if_unchanged(path, Some(checked), fixed_text)?
    else {
        return Ok(());
    };
    if let Some(kept) = other_save {
        return Err(io::Error::other(format!(
            "it changed twice meanwhile; one version is in {}",
            kept.display()
        )));
    }
    if source.read().is_ok_and(|current| current.text == fixed_text) {
        return Ok(());
    }
    Err(io::Error::other("it changed meanwhile, or another program is still writing it"))
}

fn hash(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
