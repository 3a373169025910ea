//! `cub3d new`

use std::path::PathBuf;

use super::Failure;
use crate::check::output::shown_path;
use crate::files;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  cub3d new levels/first.cub")]
pub struct Arguments {
    /// The map to write; its name ends in .cub. No file is ever overwritten
    path: PathBuf,
}

pub fn run(Arguments { path }: &Arguments) -> Result<(), Failure> {
    let shown = shown_path(&path.display().to_string());
    if path.extension().is_none_or(|extension| extension != "cub") {
        return Err(Failure::could_not_run(format!(
            "{shown} is not written: a map's name must end in `.cub`"
        )));
    }
    files::new_map(path).map_err(|error| Failure::io(&shown, "written", &error))?;
    super::print(&format!("Wrote {shown}, with its textures beside it. To edit it: cub3d --edit {shown}\n"))
}
