//! `cub3d new`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Failure, terminal};
use crate::check::output::shown_path;
use crate::check::{Lookup, Options};
use crate::platform::files::{self, Loader, ProjectSearch, Source};

#[derive(clap::Args)]
#[command(after_help = "Examples:\n  cub3d new levels/first.cub\n  cub3d new my-game/")]
pub struct Arguments {
    /// The map to write, ending in .cub; or a folder, ending in /, to start a campaign in. No file is ever overwritten
    path: PathBuf,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let path = &arguments.path;
    let label = shown_path(&path.display().to_string());
    if path.as_os_str().to_string_lossy().ends_with(std::path::is_separator) || path.is_dir() {
        let outer_project = ProjectSearch::from_folder(path, &Options::default());
        files::new_campaign(path).map_err(|error| {
            Failure::could_not_run(format!("cannot start a campaign in {label}: {}", files::reason(&error)))
        })?;
        terminal::print(&format!(
            "Started a campaign in {label}, with one level. To edit it: cub3d --edit {label}\n"
        ))?;
        if outer_project.has_file && outer_project.top != files::real_folder(path) {
            let outer_file = shown_path(&files::short_path(&outer_project.file()).display().to_string());
            let note = format!("a campaign is a project of its own, so {outer_file} does not apply to it");
            terminal::print_labelled("note", &note);
        }
        return Ok(());
    }
    if path.extension().is_none_or(|extension| extension != "cub") {
        let reason =
            format!("cannot create {label}: a map's name must end in `.cub`, and a campaign's folder in `/`");
        return Err(Failure::could_not_run(reason));
    }
    let working_folder = Path::new(".");
    files::new_map(path, Some(working_folder)).map_err(|error| Failure::cannot_write(&label, &error))?;
    terminal::print(&format!(
        "Wrote {label}, with its textures beside it. To edit it: cub3d --edit {label}\n"
    ))?;
    if let Some(note) = note_about_strict(path) {
        terminal::print_labelled("note", note);
    }
    Ok(())
}

/// What the user should know if `--strict` does not use the textures beside the new map.
fn note_about_strict(map_path: &Path) -> Option<&'static str> {
    let source = Source::File(map_path.into());
    let map = Arc::new(source.read().ok()?);
    let textures_with = |options| Loader::for_checking(options).textures(&source, &map, &mut Vec::new());
    let beside_the_map = textures_with(Options::default());
    let under_strict = textures_with(Options { strict: true, ..Options::default() });
    let files_under_strict = Vec::from_iter(under_strict.values().map(Lookup::file));
    let own_files = Vec::from_iter(beside_the_map.values().map(Lookup::file));
    let content = |file: &Option<&Path>| file.and_then(|file| std::fs::read(file).ok());
    if files_under_strict.iter().map(content).ne(own_files.iter().map(content)) {
        return Some("run `--strict` from the map's own folder, since it looks for textures only from there");
    }
    if files_under_strict == own_files {
        return None;
    }
    Some("`--strict` looks for textures from the working directory, so ./textures has a copy of them")
}
