//! `cub3d check`

mod inputs;
mod job;
mod printer;

use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

use rayon::prelude::*;

use super::Failure;
use super::arguments::Rules;
use super::failure::COULD_NOT_RUN;
use crate::check::output::Format;
use crate::files::{Loader, Watch};
use inputs::Inputs;
use job::Checked;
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
    /// Check again whenever a map or a texture changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    rules: Rules,
}

pub fn run(arguments: &Arguments) -> ExitCode {
    if (arguments.fix || arguments.watch) && arguments.paths.iter().any(|path| path.as_os_str() == "-") {
        return Failure::could_not_run("--fix and --watch need files, and cannot work on standard input")
            .report();
    }
    let loader = Loader::for_checking(arguments.rules.options());
    let mut printer = Printer::new(arguments.format, arguments.deny_warnings);
    let outcome = if arguments.watch {
        watch(arguments, &loader)
    } else {
        let inputs = Inputs::find(&arguments.paths);
        check_all(arguments, &loader, &inputs, |checked, done| {
            printer.file(&checked, done, inputs.sources.len())
        })
        .and_then(|()| printer.finish(&inputs.troubles))
    };
    match outcome {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Failure::io("standard output", "written", &error).report()
        }
        // The maps that went unchecked are not known to be fine.
        Err(_) if printer.status() == 0 && printer.is_cut_short() => ExitCode::from(COULD_NOT_RUN),
        _ => ExitCode::from(printer.status()),
    }
}

/// Checks in parallel, and hands the results over in order, with how many are done.
fn check_all(
    arguments: &Arguments,
    loader: &Loader,
    inputs: &Inputs,
    mut each: impl FnMut(Checked, usize) -> io::Result<()>,
) -> io::Result<()> {
    let (sender, results) = crossbeam_channel::unbounded();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            // Handed out in order, so that the output flows. It stops once nobody listens.
            let jobs = inputs.sources.iter().enumerate().par_bridge();
            jobs.try_for_each(|(index, source)| {
                sender.send((index, job::check(source, loader, arguments))).ok()
            })
        });
        let (mut waiting, mut next) = (std::collections::BTreeMap::new(), 0);
        for (index, checked) in results {
            waiting.insert(index, checked);
            while let Some(checked) = waiting.remove(&next) {
                next += 1;
                each(checked, next)?;
            }
        }
        Ok(())
    })
}

/// Prints the whole report again whenever a map, a texture or the set of maps has changed.
fn watch(arguments: &Arguments, loader: &Loader) -> io::Result<()> {
    let (mut watch, mut last) = (Watch::new(), None);
    loop {
        let (inputs, mut results) = (Inputs::find(&arguments.paths), Vec::new());
        check_all(arguments, loader, &inputs, |checked, _| {
            results.push(checked);
            Ok(())
        })?;
        watch.set(
            results
                .iter()
                .flat_map(|checked| &checked.paths)
                .chain(&inputs.folders)
                .chain(&arguments.paths)
                .cloned(),
        );
        if let Some(trouble) = watch.take_trouble() {
            log::warn!("{trouble}");
        }
        let now = (results, inputs.troubles);
        if last.as_ref() != Some(&now) {
            if io::stdout().is_terminal() && last.is_some() {
                super::print("\x1b[2J\x1b[H").ok();
            }
            let mut printer = Printer::new(arguments.format, arguments.deny_warnings);
            now.0.iter().try_for_each(|checked| printer.file(checked, now.0.len(), now.0.len()))?;
            printer.finish(&now.1)?;
            last = Some(now);
        }
        watch.wait_until_settled();
    }
}
