//! `cub3d check`

mod inputs;
mod job;
mod printer;
mod watching;

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::process::ExitCode;

use rayon::prelude::*;

use super::Failure;
use super::arguments::RuleFlags;
use crate::check::output::Format;
use crate::files::{Loader, Source};
pub(super) use inputs::Inputs;
use inputs::is_standard_input;
use job::CheckedMap;
use printer::Printer;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d check level.cub
  cub3d check maps/ --format short --deny-warnings
  cub3d check --strict --fix level.cub
  cub3d check --watch maps/")]
pub struct Arguments {
    /// Files, folders to search for *.cub, or - for standard input
    #[arg(value_name = "PATH", required = true)]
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
    /// Check again whenever a map, a texture or cub3d.toml changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    let needs_files = arguments.fix || arguments.watch;
    if needs_files && arguments.paths.iter().any(|path| is_standard_input(path)) {
        let reason = "--fix and --watch need files, and cannot work on standard input";
        return Failure::could_not_run(reason).report();
    }
    let loader = Loader::for_checking(arguments.rules.options());
    if arguments.watch {
        let Err(error) = watching::check_on_every_change(arguments, &loader);
        return exit_code(Err(error), super::failure::SUCCESS);
    }
    let inputs = Inputs::find(&arguments.paths);
    let mut printer = Printer::new(arguments, inputs.sources.len());
    let outcome = check_and_print(arguments, &loader, &inputs, &mut printer);
    exit_code(outcome, printer.status())
}

/// A reader that has gone, as `head` does, is no failure.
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
    mut receive: impl FnMut(CheckedMap) -> io::Result<()>,
) -> io::Result<()> {
    let loader = &loader.for_one_pass();
    loader.guess_from(sources);
    let (sender, results) = crossbeam_channel::unbounded();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            // The jobs start in order, so that the output flows. They stop once nobody receives the results.
            let jobs = sources.iter().enumerate().par_bridge();
            jobs.try_for_each(|(index, source)| {
                sender.send((index, job::check_map(source, loader, arguments))).ok()
            })
        });
        let mut early_results = BTreeMap::new();
        let mut next_index = 0;
        for (index, checked) in results {
            early_results.insert(index, checked);
            while let Some(checked) = early_results.remove(&next_index) {
                receive(checked)?;
                next_index += 1;
            }
        }
        Ok(())
    })
}
