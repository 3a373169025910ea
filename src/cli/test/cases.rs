//! Turns the paths that were given into maps, each with the verdict that it should get.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Arguments;
use crate::cli::Failure;
use crate::cli::inputs::{Inputs, Search, is_standard_input};
use crate::platform::files::{self, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Expectation {
    Good,
    Bad,
}

pub struct Case {
    pub path: PathBuf,
    /// Without one, `cub3d check --strict` decides.
    pub expectation: Option<Expectation>,
    /// The number of steps from the path that was given down to the map.
    depth: usize,
}

/// A map under two of the paths belongs to the nearer one, so `--good maps --bad maps/bad` works.
pub fn find(arguments: &Arguments) -> Result<Vec<Case>, Failure> {
    let groups = [
        (&arguments.good, Some(Expectation::Good)),
        (&arguments.bad, Some(Expectation::Bad)),
        (&arguments.paths, None),
    ];
    let mut cases: Vec<Case> = Vec::new();
    let mut indices_by_place = HashMap::new();
    for (paths, expectation) in groups {
        for given_path in paths {
            for case in cases_under(given_path, expectation)? {
                let index = *indices_by_place.entry(place_of(&case.path)).or_insert(cases.len());
                match cases.get_mut(index) {
                    Some(earlier_case) => keep_the_nearer(earlier_case, case)?,
                    None => cases.push(case),
                }
            }
        }
    }
    Ok(cases)
}

fn cases_under(given_path: &Path, expectation: Option<Expectation>) -> Result<Vec<Case>, Failure> {
    if is_standard_input(given_path) {
        return Err(Failure::could_not_run("`test` needs files, and cannot work on standard input"));
    }
    // A mistyped path must not pass for a bad map that was refused.
    files::absolute(given_path)
        .metadata()
        .map_err(|error| Failure::cannot_read(given_path.display(), &error))?;
    let search = if expectation == Some(Expectation::Bad) { Search::MisnamedMapsToo } else { Search::ByName };
    let inputs = Inputs::search(&[given_path.into()], search);
    if let Some(failure) = inputs.failures.first() {
        return Err(Failure::could_not_run(failure));
    }
    let case_for = |path: &Path| {
        let depth = path.strip_prefix(given_path).map_or(0, |steps| steps.components().count());
        Case { path: path.into(), expectation, depth }
    };
    Ok(inputs.sources.iter().filter_map(Source::path).map(case_for).collect())
}

/// The name itself is not resolved: a link `a.txt` to a good map is a bad one.
fn place_of(path: &Path) -> PathBuf {
    let path = files::absolute(path);
    match path.parent().and_then(|folder| dunce::canonicalize(folder).ok()) {
        Some(real_folder) => real_folder.join(path.file_name().unwrap_or_default()),
        None => path,
    }
}

fn keep_the_nearer(kept: &mut Case, other: Case) -> Result<(), Failure> {
    if other.depth < kept.depth {
        *kept = other;
    } else if other.depth == kept.depth
        && other.expectation.is_some()
        && other.expectation != kept.expectation
    {
        return Err(Failure::could_not_run(format!(
            "{} is given as both good and bad",
            other.path.display()
        )));
    }
    Ok(())
}
