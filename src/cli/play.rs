//! `cub3d [MAP...]`

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::CommandFactory;

use super::arguments::{RuleFlags, ViewFlags};
use super::playlist::Playlist;
use super::terminal::AssumptionNotes;
use super::{Failure, render, terminal};
use crate::app::profile::Preferences;
use crate::app::{App, Purpose, Settings};
use crate::engine::game::look_of;
use crate::format::cub::has_map_extension;
use crate::level::Level;
use crate::platform::files::{self, Loader, ProfileFiles, Source};
use crate::platform::host::{Folders, Worker};

const SENSITIVITIES_FOR_THE_FLAG: RangeInclusive<f64> = 0.0..=1000.0;
/// A word is taken for a mistyped command if it has at most one typo for this many letters.
const LETTERS_PER_TYPO: usize = 3;

#[derive(clap::Args)]
pub struct Arguments {
    /// The maps to play in turn, or folders of them. A campaign continues where you stopped [default: the built-in one]
    #[arg(value_name = "MAP")]
    maps: Vec<PathBuf>,
    /// Open in the editor, even if the map has errors; offers to create a map that does not exist
    #[arg(long)]
    edit: bool,
    /// Start in full screen
    #[arg(long)]
    fullscreen: bool,
    /// How fast the mouse and a gamepad's stick turn [default: the saved setting, or 1]
    #[arg(long, value_name = "N", value_parser = parse_sensitivity)]
    sensitivity: Option<f64>,
    /// Frames per second; 0 means no limit [default: the display's rate, else 60]
    #[arg(long, value_name = "N")]
    max_fps: Option<u32>,
    /// Write the first frame to cub3d.bmp and exit, with no window
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    view: ViewFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

impl Arguments {
    fn purpose(&self) -> Purpose {
        if self.edit { Purpose::Editing } else { Purpose::Playing }
    }

    /// A flag wins over the stored preference, and so does a size over full screen.
    fn settings(&self, stored: Preferences) -> Settings {
        let mut settings = Settings::with_preferences(Preferences {
            sensitivity: self.sensitivity.unwrap_or(stored.sensitivity),
            field_of_view: self.view.fov.unwrap_or(stored.field_of_view),
            is_full_screen: self.fullscreen || (stored.is_full_screen && self.view.size.is_none()),
            ..stored
        });
        if self.view.fov.is_some() {
            settings.zoom = self.view.zoom();
        }
        Settings { edit: self.edit, ..settings }
    }

    /// The flags that affect only a window, and whether each is given.
    fn window_flags(&self) -> [(&'static str, bool); 4] {
        [
            ("--edit", self.edit),
            ("--fullscreen", self.fullscreen),
            ("--sensitivity", self.sensitivity.is_some()),
            ("--max-fps", self.max_fps.is_some()),
        ]
    }
}

fn parse_sensitivity(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(factor) if SENSITIVITIES_FOR_THE_FLAG.contains(&factor) => Ok(factor),
        _ => Err("expected a number from 0 to 1000, as in 1.5"),
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if let Some(first_map) = arguments.maps.first()
        && let Some(mistake) = describe_mistaken_map(first_map)
    {
        return Err(Failure::could_not_run(mistake));
    }
    if arguments.save { save_first_frame(arguments) } else { play(arguments) }
}

/// Whatever is not a command is taken for a map, so a mistyped command ends up here.
fn describe_mistaken_map(path: &Path) -> Option<String> {
    let word = path.display().to_string();
    if path.exists() {
        return None;
    }
    let cli = super::Cli::command();
    let mut commands = cli.get_subcommands().map(clap::Command::get_name);
    let command = commands.find(|name| strsim::osa_distance(&word, name) <= name.len() / LETTERS_PER_TYPO)?;
    if command == word {
        return Some(format!("put the command before its flags: cub3d {command} ..."));
    }
    Some(format!("{word} is not a map or a command; did you mean `cub3d {command}`?"))
}

/// Refuses every list of maps that playing would refuse, though only the first map is drawn.
fn save_first_frame(arguments: &Arguments) -> Result<(), Failure> {
    let playlist = Playlist::new(&arguments.maps, &arguments.rules.options(), Purpose::Playing)?;
    let loader = Loader::for_drawing(arguments.rules.options());
    loader.guess_from(&playlist.sources);
    let first_level = render::load_playable(&playlist.sources[0], &loader)?;
    let checking_loader = Loader::for_checking(arguments.rules.options()).for_one_pass();
    checking_loader.guess_from(&playlist.sources);
    for later_map in playlist.sources.iter().skip(1).filter(|map| playlist.named_sources.contains(map)) {
        render::load_playable(later_map, &checking_loader)?;
    }
    render::write_view(first_level, &arguments.view, Path::new("cub3d.bmp"))?;
    terminal::warn_of_unused_flags(&arguments.window_flags(), "--save");
    for warning in &playlist.warnings {
        terminal::print_labelled("warning", warning);
    }
    if !arguments.maps.is_empty() && playlist.sources.len() > 1 {
        terminal::print_labelled("warning", "--save draws only the first map");
    }
    Ok(())
}

fn play(arguments: &Arguments) -> Result<(), Failure> {
    let Playlist { sources, named_sources, warnings } =
        Playlist::new(&arguments.maps, &arguments.rules.options(), arguments.purpose())?;
    let folders = Folders { working: files::working_folder(), state: files::recovery::state_folder() };
    let mut worker = Worker::new(sources.clone(), arguments.rules.options(), folders);
    worker.warn(warnings);
    if arguments.edit {
        worker.start_in_the_editor();
    }
    match ProfileFiles::in_the_usual_folders() {
        Some(files) => worker.keep_profile_in(files),
        None => worker.warn(vec!["Settings and progress are not remembered: there is no home folder".into()]),
    }
    worker.loader().guess_from(&sources);
    // A place on the command line is one in the first map.
    let starts_at_the_first =
        arguments.view.has_a_start() || arguments.maps.iter().any(|path| !path.is_dir());
    let first_index = if starts_at_the_first { 0 } else { worker.index_to_start_at(arguments.purpose()) };
    let first_level = load_if_openable(&worker, first_index, &sources[first_index], arguments)?;
    // A broken map should stop the game now, not three levels in.
    for (index, source) in sources.iter().enumerate() {
        if index != first_index && named_sources.contains(source) {
            load_if_openable(&worker, index, source, arguments)?;
        }
    }
    let first_map = first_level.as_ref().map(|level| level.map.clone()).unwrap_or_default();
    let size = arguments.view.size_for(&first_map);
    let start = arguments.view.start(&first_map)?;
    let settings = Settings { start, ..arguments.settings(worker.stored_preferences()) };
    if let Some(level) = first_level.clone() {
        // Connecting to the display is mostly waiting, and takes about as long as laying out large textures.
        std::thread::spawn(move || drop(look_of(&level)));
    }
    // The notes wait until there is a display, since a failure must start with `Error`.
    let make_app = |worker: &mut Worker| {
        let opened = worker.open(first_index, first_level);
        AssumptionNotes::default().print(&opened.level.setup.assumptions);
        App::new(opened, settings)
    };
    open_window(arguments, size, settings.preferences, make_app, worker)
}

/// Fails if the map cannot be opened. Returns no level for a map that `--edit` will offer to create.
fn load_if_openable(
    worker: &Worker,
    index: usize,
    source: &Source,
    arguments: &Arguments,
) -> Result<Option<Arc<Level>>, Failure> {
    let level = worker
        .read_level(index, arguments.purpose())
        .map_err(|error| Failure::cannot_read(source.label(), &error))?;
    if level.is_none() && !source.path().is_some_and(has_map_extension) {
        let advice = "a new map's name must end in `.cub`, and `cub3d new FOLDER/` starts a campaign";
        return Err(Failure::could_not_run(format!("{} does not exist: {advice}", source.label())));
    }
    if let Some(level) = &level {
        Failure::require_good_project_file(level)?;
        let can_be_edited = arguments.edit && level.report.too_large().is_none();
        if level.report.is_broken() && !can_be_edited {
            return Err(Failure::broken(source, level, worker.loader()));
        }
    }
    Ok(level)
}

#[cfg(feature = "window")]
fn open_window(
    arguments: &Arguments,
    size: Option<glam::IVec2>,
    preferences: Preferences,
    make_app: impl FnOnce(&mut Worker) -> App,
    worker: Worker,
) -> Result<(), Failure> {
    let options = crate::platform::window::Options {
        size,
        fullscreen: preferences.is_full_screen,
        max_fps: arguments.max_fps,
    };
    crate::platform::window::run(make_app, worker, &options)
        .map_err(|error| Failure::CouldNotRun(error.to_string()))
}

#[cfg(not(feature = "window"))]
fn open_window(
    _: &Arguments,
    _: Option<glam::IVec2>,
    _: Preferences,
    _: impl FnOnce(&mut Worker) -> App,
    _: Worker,
) -> Result<(), Failure> {
    Err(Failure::could_not_run(
        "this build has no window, so it cannot play; `cub3d render` and `cub3d check` work",
    ))
}
