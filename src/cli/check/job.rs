//! Checks one map, and fixes it if asked.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;
use std::sync::Arc;

use super::Arguments;
use crate::check::{Summary, counted};
use crate::cub::{Encoding, Map};
use crate::files::{self, Loader, Source};
use crate::level::Level;

#[derive(Default, PartialEq)]
pub struct Checked {
    /// None if the file could not be read.
    pub output: Option<String>,
    pub summary: Summary,
    pub fixed: usize,
    /// For the user, beside the report.
    pub note: Option<String>,
    /// Why the check or the fix could not be done.
    pub trouble: Option<String>,
    /// Where a change would change the result.
    pub paths: Vec<PathBuf>,
    /// Of the text, so that `--watch` answers a save that changes no problem.
    hash: u64,
}

pub fn check(source: &Source, loader: &Loader, arguments: &Arguments) -> Checked {
    let mut checked =
        Checked { paths: source.path().map(PathBuf::from).into_iter().collect(), ..Checked::default() };
    let map = match source.read() {
        Ok(map) => Arc::new(map),
        Err(error) => {
            return Checked {
                trouble: Some(format!("{} cannot be read: {}", source.label(), files::reason(&error))),
                ..checked
            };
        }
    };
    let textures = loader.textures(source, &map, &mut checked.paths);
    let mut level = loader.assemble(source, map, textures);
    if arguments.fix {
        level = fix(source, loader, &level, &mut checked).unwrap_or(level);
    }
    if arguments.watch {
        let mut hasher = DefaultHasher::new();
        level.map.text.hash(&mut hasher);
        checked.hash = hasher.finish();
    }
    let output = arguments.format.file(&source.label(), &level.map, &level.report);
    Checked { output: Some(output), summary: level.report.summary(), ..checked }
}

/// The level after its fixes, if it had any and they were saved.
fn fix(source: &Source, loader: &Loader, level: &Level, checked: &mut Checked) -> Option<Level> {
    let (label, path) = (source.label(), source.path()?);
    let why_not = match level.map.encoding {
        Encoding::Utf8 => None,
        Encoding::Utf16 => Some("it is UTF-16"),
        Encoding::Undecodable => Some("it has bytes that are not UTF-8"),
    };
    if let Some(why) = why_not {
        checked.note = Some(format!("{label} is skipped by --fix, since {why}; save it as UTF-8 first"));
        return None;
    }
    level.report.problems.iter().find(|problem| problem.fix.as_ref().is_some_and(|fix| fix.safe))?;
    let (text, count) = loader.fixed(source, level.map.text.clone());
    let saved = match source.read() {
        Ok(now) if now.text != level.map.text && now.text != text => {
            Err(std::io::Error::other("it changed meanwhile"))
        }
        _ => files::save(path, text.as_bytes()),
    };
    if let Err(error) = saved {
        checked.trouble = Some(format!("{label} cannot be fixed: {}", files::reason(&error)));
        return None;
    }
    (checked.fixed, checked.note) = (count, Some(format!("fixed {} in {label}", counted(count, "problem"))));
    Some(loader.level(source, Arc::new(Map::parse(text))))
}
