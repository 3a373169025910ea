//! `cub3d solve`

use std::path::PathBuf;
use std::process::ExitCode;

use super::arguments::RuleFlags;
use super::failure::{HAS_ERRORS, SUCCESS};
use super::render::load;
use super::terminal::AssumptionNotes;
use super::{Failure, terminal};
use crate::check::output::{self, Solution};
use crate::check::{UNWINNABLE, Verdict};
use crate::platform::files::{Loader, Source};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d solve level.cub
  cub3d solve level.cub --format json

Exit status: 0 a way is found or there is nothing to win, 1 no way is found, 2 could not run.")]
pub struct Arguments {
    /// The map to solve
    map: PathBuf,
    /// How to print the solution
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true, default_value_t)]
    format: Format,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// One line for each thing to do
    #[default]
    #[value(alias = "full")]
    Text,
    /// One JSON document
    Json,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    solve(arguments).map_or_else(Failure::report, ExitCode::from)
}

/// Returns the exit status.
fn solve(arguments: &Arguments) -> Result<u8, Failure> {
    let source = Source::File(arguments.map.clone());
    let loader = Loader::for_checking(arguments.rules.options());
    let level = load(&source, &loader, &mut Vec::new())?;
    let path = source.label();
    let (verdict, walk) = match level.report.errors().find(|problem| *problem.rule != UNWINNABLE) {
        None => (Some(level.proof.verdict()), level.solution()),
        Some(error) if arguments.format == Format::Json => (None, Err(output::short(&path, error))),
        Some(_) => return Err(Failure::broken(&source, &level, &loader)),
    };
    let solution = Solution { path: &path, map: &level.map, puzzle: level.puzzle(), verdict, walk };
    AssumptionNotes::default().print(&level.setup.assumptions);
    terminal::print(&if arguments.format == Format::Json { solution.json() } else { solution.text() })?;
    let is_fine = solution.walk.is_ok() || matches!(verdict, Some(Verdict::NothingToWin));
    Ok(if is_fine { SUCCESS } else { HAS_ERRORS })
}
