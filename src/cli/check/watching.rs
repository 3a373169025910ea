//! `cub3d check --watch`

use std::convert::Infallible;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use super::job::CheckedMap;
use super::printer::Printer;
use super::{Arguments, check_in_parallel};
use crate::cli::inputs::Inputs;
use crate::format::cub::printable;
use crate::platform::files::{Loader, Watch};

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// The results of checking every map once.
#[derive(PartialEq)]
struct Pass {
    maps: Vec<CheckedMap>,
    folder_failures: Vec<String>,
}

/// Prints the whole report again whenever a map, a texture or the set of maps has changed.
///
/// Returns only when the report cannot be printed.
pub fn check_on_every_change(arguments: &Arguments, loader: &Loader) -> io::Result<Infallible> {
    let mut watch = Watch::new();
    let mut printed_pass = None;
    loop {
        let inputs = Inputs::find_included(&arguments.paths, loader);
        let mut maps = Vec::new();
        check_in_parallel(arguments, loader, &inputs.sources, |checked| {
            maps.push(checked);
            Ok(())
        })?;
        watch.set(paths_to_watch(arguments, &inputs, &maps));
        if let Some(trouble) = watch.take_trouble() {
            log::warn!("{}", printable(trouble));
        }
        let pass = Pass { maps, folder_failures: inputs.failures };
        if printed_pass.as_ref() != Some(&pass) {
            if printed_pass.is_some() && io::stdout().is_terminal() {
                io::stdout().write_all(CLEAR_SCREEN.as_bytes())?;
            }
            print_pass(arguments, &pass)?;
            printed_pass = Some(pass);
        }
        watch.wait_until_settled();
    }
}

fn paths_to_watch(arguments: &Arguments, inputs: &Inputs, maps: &[CheckedMap]) -> Vec<PathBuf> {
    let mut paths = arguments.paths.clone();
    paths.extend_from_slice(&inputs.folders);
    for map in maps {
        paths.extend_from_slice(&map.paths_to_watch);
    }
    paths
}

fn print_pass(arguments: &Arguments, pass: &Pass) -> io::Result<()> {
    let mut printer = Printer::new(arguments, pass.maps.len());
    for map in &pass.maps {
        printer.print_map(map)?;
    }
    printer.finish(&pass.folder_failures)
}
