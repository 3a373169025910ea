//! `cub3d check`

mod job;
mod printer;
mod repeats;
mod watching;

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::ExitCode;

use super::arguments::RuleFlags;
use super::inputs::{Inputs, is_standard_input};
use super::{Failure, in_order};
use crate::check::FixScope;
use crate::check::output::Format;
use crate::platform::files::{Loader, Source};
use job::CheckedMap;
use printer::Printer;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d check
  cub3d check level.cub
  cub3d check maps/ --format short --deny-warnings
  cub3d check --strict --fix level.cub
  cub3d check --diff --unsafe-fixes level.cub
  cub3d check --watch maps/")]
pub struct Arguments {
    /// Files, folders to search for *.cub, or - for standard input; a search skips what is ignored or excluded
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// How to print the problems
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Exit with status 1 on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Apply the safe fixes, and save
    #[arg(long)]
    fix: bool,
    /// Also apply the fixes that may change the level, and save
    #[arg(long)]
    unsafe_fixes: bool,
    /// Print the fixes as a diff instead of the problems, and save nothing
    #[arg(long, conflicts_with_all = ["format", "statistics"])]
    diff: bool,
    /// Count the problems of each rule instead of listing them
    #[arg(long)]
    statistics: bool,
    /// Check again whenever a map, a texture or cub3d.toml changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Arguments {
    fn fix_scope(&self) -> FixScope {
        if self.unsafe_fixes { FixScope::SafeAndOffered } else { FixScope::Safe }
    }

    fn saves_fixes(&self) -> bool {
        (self.fix || self.unsafe_fixes) && !self.diff
    }

    fn lists_problems(&self) -> bool {
        self.format == Format::Json || !self.diff && !self.statistics
    }
}

pub fn run(arguments: &Arguments) -> ExitCode {
    let needs_files = arguments.saves_fixes() || arguments.watch;
    if needs_files && arguments.paths.iter().any(|path| is_standard_input(path)) {
        let reason = "--fix, --unsafe-fixes and --watch need files, and cannot work on standard input";
        return Failure::could_not_run(reason).report();
    }
    let loader = Loader::for_checking(arguments.rules.options());
    if arguments.watch {
        let Err(error) = watching::check_on_every_change(arguments, &loader);
        return exit_code(Err(error), super::failure::SUCCESS);
    }
    let inputs = Inputs::find_included(&arguments.paths, &loader);
    let mut printer = Printer::new(arguments, inputs.sources.len());
    let outcome = check_and_print(arguments, &loader, &inputs, &mut printer);
    exit_code(outcome, printer.status())
}

/// A closed pipe, as after `head`, is not a failure.
fn exit_code(outcome_of_printing: io::Result<()>, status: u8) -> ExitCode {
    match outcome_of_printing {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Failure::cannot_write("standard output", &error).report()
        }
        _ => ExitCode::from(status),
    }
}

fn check_and_print(
    arguments: &Arguments,
    loader: &Loader,
    inputs: &Inputs,
    printer: &mut Printer,
) -> io::Result<()> {
    check_in_parallel(arguments, loader, &inputs.sources, |checked| printer.print_map(&checked))?;
    printer.finish(&inputs.failures)
}

/// Hands each result to `receive` in the order of the sources, and stops at the first error from it.
fn check_in_parallel(
    arguments: &Arguments,
    loader: &Loader,
    sources: &[Source],
    receive: impl FnMut(CheckedMap) -> io::Result<()>,
) -> io::Result<()> {
    let loader = &loader.for_one_pass();
    loader.guess_from(sources);
    in_order::for_each_result(sources, |source| job::check_map(source, loader, arguments), receive)
}
