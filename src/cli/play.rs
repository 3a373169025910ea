//! `cub3d [MAP...]`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::CommandFactory;

use super::Failure;
use super::arguments::{Rules, View};
use crate::app::{App, Settings};
use crate::files::{self, Source};
use crate::host::{Folders, Worker};
use crate::level::Level;

#[derive(clap::Args)]
pub struct Arguments {
    /// The maps to play, in turn [default: the built-in levels]
    #[arg(value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Open in the editor, whatever the map's errors; offers to create a map that does not exist
    #[arg(long)]
    edit: bool,
    /// Start in full screen
    #[arg(long)]
    fullscreen: bool,
    /// How fast the mouse turns
    #[arg(long, value_name = "N", default_value = "1", value_parser = sensitivity)]
    sensitivity: f64,
    /// Frames a second; 0 lifts the cap [default: the display's rate, else 60]
    #[arg(long, value_name = "N")]
    max_fps: Option<u32>,
    /// Write the first frame to cub3d.bmp and exit, with no window
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    view: View,
    #[command(flatten)]
    rules: Rules,
}

fn sensitivity(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|factor| (0.0..=1000.0).contains(factor))
        .ok_or("give a number from 0 to 1000, as in 1.5")
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let sources: Vec<Source> = match &arguments.maps[..] {
        [] => files::built_in_maps().map(Source::BuiltIn).collect(),
        paths => paths.iter().cloned().map(Source::File).collect(),
    };
    if let Some(mistake) = arguments.maps.first().and_then(|first| mistake(first)) {
        return Err(Failure::could_not_run(mistake));
    }
    if arguments.save {
        return super::render::view(&sources[0], &arguments.rules, &arguments.view, Path::new("cub3d.bmp"));
    }
    let folders = Folders {
        working: std::env::current_dir().unwrap_or_default(),
        state: files::recovery::state_folder(),
    };
    let mut worker = Worker::new(sources.clone(), arguments.rules.options(), folders);
    let first = playable(&worker, 0, &sources[0], arguments.edit)?;
    // A broken map should stop the game now, not three levels in.
    for (index, source) in sources.iter().enumerate().skip(1).filter(|(_, source)| source.path().is_some()) {
        playable(&worker, index, source, arguments.edit)?;
    }
    let opened = worker.open(0, first);
    let (view, size) = (&arguments.view, arguments.view.size_for(&opened.level.map));
    let start = view.start(&opened.level.map)?;
    let settings =
        Settings { edit: arguments.edit, zoom: view.zoom(), sensitivity: arguments.sensitivity, start };
    show(arguments, size, || App::new(opened, settings), worker)
}

/// Whatever is not a command is taken for a map, so a slip ends up here.
fn mistake(first: &Path) -> Option<String> {
    let word = first.display().to_string();
    if first.is_dir() {
        return Some(format!(
            "{word} is a folder; to play its maps: cub3d {}",
            first.join("*.cub").display()
        ));
    }
    let cli = super::Cli::command();
    let mut names = cli.get_subcommands().map(clap::Command::get_name);
    let command =
        names.find(|name| !first.exists() && strsim::osa_distance(&word, name) <= name.len() / 3)?;
    Some(if command == word {
        format!("a command comes before its flags: cub3d {command} ...")
    } else {
        format!("{word} is no map and no command; did you mean `cub3d {command}`?")
    })
}

fn playable(
    worker: &Worker,
    index: usize,
    source: &Source,
    edit: bool,
) -> Result<Option<Arc<Level>>, Failure> {
    let level = worker.peek(index, edit).map_err(|error| Failure::io(source.label(), "read", &error))?;
    match &level {
        Some(level) if level.report.has_errors() && (!edit || level.report.too_large().is_some()) => {
            Err(Failure::broken(&source.label(), level))
        }
        _ => Ok(level),
    }
}

#[cfg(feature = "window")]
fn show(
    arguments: &Arguments,
    size: glam::IVec2,
    app: impl FnOnce() -> App,
    worker: Worker,
) -> Result<(), Failure> {
    let options =
        crate::window::Options { size, fullscreen: arguments.fullscreen, max_fps: arguments.max_fps };
    crate::window::run(app, worker, &options).map_err(|error| Failure::CouldNotRun(error.to_string()))
}

#[cfg(not(feature = "window"))]
fn show(_: &Arguments, _: glam::IVec2, _: impl FnOnce() -> App, _: Worker) -> Result<(), Failure> {
    Err(Failure::could_not_run(
        "this build has no window, so it cannot play; `cub3d render` and `cub3d check` work",
    ))
}
