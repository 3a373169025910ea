//! What the user asks of a check.

use std::path::PathBuf;

use super::Rule;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    pub strict: bool,
    pub allow: Vec<&'static Rule>,
    /// Textures are looked for as if this were the working directory.
    pub working_folder: Option<PathBuf>,
    /// Takes the place of the user's home folder.
    pub home_folder: Option<PathBuf>,
    /// A project file names this folder as the one that its engine is run from. Textures are tried there first.
    pub root: Option<PathBuf>,
    pub project_file: ProjectFileChoice,
    /// Whether a dialect is worked out from the maps.
    pub guess: bool,
}

/// Which `cub3d.toml` is used.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum ProjectFileChoice {
    /// The nearest one in or above each map's folder.
    #[default]
    Nearest,
    Named(PathBuf),
    None,
}
