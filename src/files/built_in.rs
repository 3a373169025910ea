//! The files of `maps/` and `textures/`, as the build embedded them.

use std::sync::LazyLock;

use crate::project::{FileLocation, Project};

/// Each file's path from the project's root, and its bytes.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The file names of the built-in levels, in the order of play. A map with no number is only an example.
pub fn built_in_maps() -> impl Iterator<Item = &'static str> {
    let is_a_level =
        |name: &&str| name.ends_with(".cub") && name.starts_with(|first: char| first.is_ascii_digit());
    FILES.iter().filter_map(|(path, _)| path.strip_prefix("maps/")).filter(is_a_level)
}

const PROJECT_FILE: &str = "maps/cub3d.toml";

pub(super) fn project() -> &'static Project {
    static PROJECT: LazyLock<Project> = LazyLock::new(|| {
        let location = FileLocation { path: PROJECT_FILE.into(), label: PROJECT_FILE.into() };
        Project::parse(project_text().as_bytes(), &location).expect("a test opens every built-in level")
    });
    &PROJECT
}

fn project_text() -> &'static str {
    file(PROJECT_FILE).and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default()
}

/// The lines under the map's heading in the built-in project file, if it has one.
pub(super) fn declarations_of(map_name: &str) -> Option<&'static str> {
    let (_, after_the_heading) = project_text().split_once(&format!("[maps.\"{map_name}\"]"))?;
    after_the_heading.split("\n[").next().map(str::trim)
}

/// The paths of the built-in pictures, from the project's root.
pub fn built_in_pictures() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|(path, _)| *path).filter(|path| path.starts_with("textures/"))
}

/// The bytes of a built-in file, by its path from the project's root.
pub fn file(path: &str) -> Option<&'static [u8]> {
    let wanted_path = path.trim_start_matches("./").trim_start_matches("maps/../");
    let (_, bytes) = FILES.iter().find(|(path, _)| *path == wanted_path)?;
    Some(bytes)
}
