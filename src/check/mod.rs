//! Rules, problems, fixes and their outputs. This module touches no file: it is given the result of each texture's lookup.

mod bad_config;
mod findings;
mod fix;
mod lookup;
mod options;
pub mod output;
mod problem;
mod proof;
mod report;
mod routes;
mod rule;
mod rules;
mod stand_in;
mod statistics;
mod texture_budget;
mod wording;
mod zones;

pub use bad_config::report_bad_config;
pub use fix::{Fix, FixScope, FixedText, FoundFix, apply_fixes};
pub use lookup::{Hint, Lookup, Textures, texture_paths};
pub use options::{Options, ProjectFileChoice};
pub use problem::Problem;
pub use proof::{Action, MAX_TOKENS, Proof, Puzzle, Step, Tokens, Verdict, Walk};
pub use report::{Report, Summary};
pub use routes::Route;
pub use rule::{Example, Rule, Severity};
pub use rules::{EMPTY_FILE, MISSING_KEY, MISSING_MAP, NO_SPAWN, RULES, TOO_LARGE, UNWINNABLE, grid_fix};
pub use stand_in::{StandIn, stand_in_files};
pub use statistics::Statistics;
pub use texture_budget::{Excess, MAX_TEXTURE_PATHS, MeasuredFile, Owner, owners_to_load, usage_of};
pub use wording::{counted, quoted};
pub use zones::Zones;

use crate::format::cub::Map;
use findings::Findings;

/// What the rules look at.
struct RuleInput<'a> {
    /// `None` for text that does not come from a file.
    file_name: Option<&'a str>,
    map: &'a Map,
    zones: &'a Zones,
    proof: &'a Proof,
    textures: &'a Textures,
    options: &'a Options,
}

pub fn check(
    file_name: Option<&str>,
    map: &Map,
    zones: &Zones,
    proof: &Proof,
    textures: &Textures,
    options: &Options,
) -> Report {
    let mut findings = Findings::for_reporting(options);
    rules::run(&RuleInput { file_name, map, zones, proof, textures, options }, &mut findings);
    findings.into_report(&map.text)
}

/// Every fix of the map in this scope in file order, even of the problems that a report would only count.
pub fn find_fixes(
    file_name: Option<&str>,
    map: &Map,
    textures: &Textures,
    options: &Options,
    scope: FixScope,
) -> Vec<FoundFix> {
    let proof = &Proof::new(Puzzle::new(&map.grid));
    let zones = &Zones::new(&proof.puzzle);
    let mut findings = Findings::for_fixing(options, scope);
    rules::run(&RuleInput { file_name, map, zones, proof, textures, options }, &mut findings);
    findings.into_fixes()
}
