//! Checks one map, and fixes it if asked.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::sync::Arc;

use super::Arguments;
use super::repeats::SharedProblems;
use crate::check::output::{Format, unified_diff};
use crate::check::{FixScope, FixedText, Statistics, Summary, counted};
use crate::cli::guessing::hints_to_open;
use crate::format::cub::{Encoding, Map};
use crate::level::Level;
use crate::level::project::BrokenFile;
use crate::platform::files::{self, Loader, Replacement, Source};

#[derive(Default, PartialEq)]
pub struct CheckedMap {
    /// The map's part of the output. `None` if the file could not be read.
    pub output: Option<String>,
    pub shared_problems: Option<SharedProblems>,
    pub summary: Summary,
    pub statistics: Statistics,
    /// The number of problems that were fixed or, under `--diff`, would be.
    pub fixed_count: usize,
    /// What `--fix` did.
    pub note: Option<String>,
    /// Why the check or the fix could not be done.
    pub failure: Option<String>,
    /// A map is not checked while its project file has a mistake.
    pub broken_project_file: Option<Arc<BrokenFile>>,
    /// What `--guess` assumed.
    pub assumptions: Vec<String>,
    /// Notes that `--guess`, or a section of the project file, would open the map.
    pub hints_to_open: Vec<String>,
    /// A change at any of these paths would change the result.
    pub paths_to_watch: Vec<PathBuf>,
    /// Makes `--watch` print again even after a save that changes no problem.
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
    checked.paths_to_watch.extend(level.setup.project.project().campaign.paths().map(Into::into));
    checked.broken_project_file = level
        .setup
        .project
        .broken_file
        .clone()
        .or_else(|| files::campaign::missing_level(&level.setup.project));
    if checked.broken_project_file.is_some() {
        return checked;
    }
    let mut output = String::new();
    if (arguments.saves_fixes() || arguments.diff)
        && let Some(fixed) = find_fixes(source, loader, &level, arguments.fix_scope(), &mut checked)
    {
        if arguments.diff {
            checked.fixed_count = fixed.fix_count;
            output = unified_diff(&source.label(), &level.map.text, &fixed.text);
        } else if save(source, &level.map, &fixed, &mut checked) {
            level = loader.level(source, Arc::new(level.map.with_text(fixed.text)));
        }
    }
    if arguments.watch {
        checked.hash_of_text = hash(&level.map.text);
    }
    if arguments.lists_problems() {
        let label = match source.path() {
            Some(path) if arguments.format == Format::Github => path_for_github(path),
            _ => source.label(),
        };
        output = arguments.format.file(&label, &level.map, &level.report);
        checked.shared_problems = SharedProblems::of(&level, label, arguments.format);
        checked.hints_to_open = hints_to_open(source, &level, loader);
    }
    checked.output = Some(output);
    checked.assumptions = level.setup.assumptions.clone();
    checked.summary = level.report.summary();
    checked.statistics = Statistics::of(&level.report);
    checked
}

/// GitHub matches an annotation to a file only by its plain path from the root of the repository.
pub fn path_for_github(path: &Path) -> String {
    let working_folder = files::working_folder();
    let working_folder = dunce::canonicalize(&working_folder).unwrap_or(working_folder);
    let root =
        working_folder.ancestors().find(|folder| folder.join(".git").exists()).unwrap_or(&working_folder);
    match files::real_file(&files::absolute(path)).strip_prefix(root) {
        Ok(inner_path) => inner_path.display().to_string().replace(MAIN_SEPARATOR, "/"),
        Err(_) => path.display().to_string(),
    }
}

/// Returns `None` if nothing can be fixed.
fn find_fixes(
    source: &Source,
    loader: &Loader,
    level: &Level,
    scope: FixScope,
    checked: &mut CheckedMap,
) -> Option<FixedText> {
    if let Some(reason) = reason_not_to_write(level.map.encoding) {
        let label = source.label();
        checked.note = Some(format!("{label} is skipped by --fix, since {reason}; save it as UTF-8 first"));
        return None;
    }
    if !level.report.may_have_fixes(scope) {
        return None;
    }
    Some(loader.apply_fixes(source, level, scope)).filter(|fixed| fixed.fix_count > 0)
}

/// Returns whether the file holds the fixed text now.
fn save(source: &Source, map: &Map, fixed: &FixedText, checked: &mut CheckedMap) -> bool {
    let Some(path) = source.path() else { return false };
    let label = source.label();
    if let Err(error) = save_unless_changed(source, path, map, &fixed.text) {
        checked.failure = Some(format!("{label} cannot be fixed: {}", files::reason(&error)));
        return false;
    }
    checked.fixed_count = fixed.fix_count;
    checked.note = Some(format!("fixed {} in {label}", counted(fixed.fix_count, "problem")));
    true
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
            "it changed twice during the fix; one version is in {}",
            kept.display()
        )));
    }
    if source.read().is_ok_and(|current| current.text == fixed_text) {
        return Ok(());
    }
    Err(io::Error::other("it changed during the fix, or another program is still writing it"))
}

fn hash(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}
