//! Tests the user's own maps, on cub3d or on an engine.

use std::sync::Arc;

use rayon::prelude::*;

use super::cases::{self, Case, Expectation};
use super::surprise::{self, MapError, Surprise};
use super::{Arguments, Format};
use crate::check::counted;
use crate::cli::failure::{HAS_ERRORS, SUCCESS};
use crate::cli::progress::Progress;
use crate::cli::terminal::{self, AssumptionNotes};
use crate::cli::{Failure, in_order};
use crate::exam::verdict::{Run, Sign};
use crate::platform::files::{self, Loader, Source};

/// A map, with what cub3d thinks of it.
pub struct CheckedMap {
    pub case: Case,
    pub label: String,
    pub expectation: Expectation,
    pub errors: Vec<MapError>,
    #[cfg_attr(not(unix), allow(dead_code, reason = "only Unix can run an engine"))]
    pub finds_a_texture: bool,
    assumptions: Vec<String>,
}

pub fn check(arguments: &Arguments) -> Result<Vec<CheckedMap>, Failure> {
    let cases = cases::find(arguments)?;
    let mut options = arguments.rules.options();
    // A student's engine is held to the subject.
    options.strict |= arguments.engine.is_some();
    let loader = Loader::for_checking(options).for_one_pass();
    guess_from_all_but_the_bad(&cases, &loader);
    let maps: Vec<_> = cases.into_par_iter().map(|case| check_map(case, &loader)).collect();
    maps.into_iter().collect()
}

/// `--guess` must not take the mistakes of the bad maps for a dialect.
fn guess_from_all_but_the_bad(cases: &[Case], loader: &Loader) {
    let mut bad_sources = Vec::new();
    let mut other_sources = Vec::new();
    for case in cases {
        let sources =
            if case.expectation == Some(Expectation::Bad) { &mut bad_sources } else { &mut other_sources };
        sources.push(Source::File(case.path.clone()));
    }
    loader.guess_only_from(&other_sources, &bad_sources);
}

fn check_map(case: Case, loader: &Loader) -> Result<CheckedMap, Failure> {
    let source = Source::File(case.path.clone());
    let mut assumptions = Vec::new();
    let mut finds_a_texture = false;
    let errors: Vec<MapError> = match source.read() {
        Ok(map) => {
            let level = loader.level(&source, Arc::new(map));
            Failure::require_good_project_file(&level)?;
            assumptions.clone_from(&level.setup.assumptions);
            finds_a_texture = level.textures.values().any(|lookup| lookup.file().is_some());
            level.report.breaking_errors().map(MapError::of).collect()
        }
        // A file that nobody may read is a fair test of an engine.
        Err(error) => vec![MapError::unreadable(&files::reason(&error))],
    };
    let own_verdict = if errors.is_empty() { Expectation::Good } else { Expectation::Bad };
    let expectation = case.expectation.unwrap_or(own_verdict);
    Ok(CheckedMap { case, label: source.label(), expectation, errors, finds_a_texture, assumptions })
}

/// Prints the surprises, and returns the exit status. `run` gives `None` if there is no engine.
pub fn test(
    maps: &[CheckedMap],
    format: Format,
    run: impl Fn(&CheckedMap) -> Result<Option<(Run, Sign)>, Failure> + Send + Sync,
) -> Result<u8, Failure> {
    let mut progress = Progress::new("Testing");
    let mut assumption_notes = AssumptionNotes::default();
    let mut surprises: Vec<Surprise> = Vec::new();
    let mut done_count = 0;
    let receive = |surprise: Result<Option<Surprise>, Failure>| {
        progress.clear();
        assumption_notes.print(&maps[done_count].assumptions);
        if let Some(surprise) = surprise? {
            if format == Format::Text && !surprises.iter().any(|earlier| surprise.repeats(earlier)) {
                terminal::print(&surprise.describe())?;
            }
            surprises.push(surprise);
        }
        done_count += 1;
        progress.show(done_count, maps.len());
        Ok(())
    };
    in_order::for_each_result(maps, |map| Ok(Surprise::find(map, run(map)?)), receive)?;
    terminal::print(&match format {
        Format::Text => surprise::describe_repeats(&surprises) + &summary_line(maps, surprises.len()),
        Format::Json => surprise::json_document(maps.len(), &surprises),
    })?;
    Ok(if surprises.is_empty() { SUCCESS } else { HAS_ERRORS })
}

fn summary_line(maps: &[CheckedMap], surprise_count: usize) -> String {
    let good_count = maps.iter().filter(|map| map.expectation == Expectation::Good).count();
    let bad_count = maps.len() - good_count;
    let surprises =
        if surprise_count == 0 { "no surprises".into() } else { counted(surprise_count, "surprise") };
    format!("Tested {}, {good_count} good and {bad_count} bad: {surprises}\n", counted(maps.len(), "map"))
}
