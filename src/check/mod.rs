//! Rules, problems, fixes and their outputs. Touches no file: it is handed what became of each texture.

mod bad_config;
mod fix;
mod lookup;
mod options;
pub mod output;
mod problem;
mod routes;
mod rule;
mod rules;
mod zones;

pub use bad_config::report_bad_config;
pub use fix::{Fix, apply_safe_fixes};
pub use lookup::{Hint, Lookup, Textures};
pub use options::{Options, ProjectFileChoice};
pub use problem::{Problem, Report, Summary, counted};
pub use routes::Route;
pub use rule::{Example, Rule, Severity};
pub use rules::{EMPTY_FILE, MISSING_KEY, MISSING_MAP, NO_SPAWN, RULES, TOO_LARGE, grid_fix};
pub use zones::Zones;

use crate::cub::Map;

/// What the rules look at.
struct Subject<'a> {
    /// None for text that is no file.
    file_name: Option<&'a str>,
    map: &'a Map,
    zones: &'a Zones,
    textures: &'a Textures,
    strict: bool,
}

pub fn check(
    file_name: Option<&str>,
    map: &Map,
    zones: &Zones,
    textures: &Textures,
    options: &Options,
) -> Report {
    let mut found = problem::Findings::new(options);
    rules::run(&Subject { file_name, map, zones, textures, strict: options.strict }, &mut found);
    found.into_report(&map.text)
}
