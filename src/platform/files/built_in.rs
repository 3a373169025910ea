//! The files of `maps/` and `textures/`, as the build embedded them.

use std::sync::LazyLock;

use crate::format::cub::{Kind, KindTexture};
use crate::level::project::{FILE_NAME, FileLocation, ProjectFile};

/// Each file's path from the project's root, and its bytes.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The file names of the built-in levels, in the order of play. A map with no number is only an example.
pub fn built_in_maps() -> impl Iterator<Item = &'static str> {
    let is_a_level =
        |name: &&str| name.ends_with(".cub") && name.starts_with(|first: char| first.is_ascii_digit());
    FILES.iter().filter_map(|(path, _)| path.strip_prefix("maps/")).filter(is_a_level)
}

const PROJECT_FILE: &str = "maps/cub3d.toml";

pub(super) fn project() -> &'static ProjectFile {
    static PROJECT: LazyLock<ProjectFile> = LazyLock::new(|| {
        let location = FileLocation { path: PROJECT_FILE.into(), label: FILE_NAME.into() };
        ProjectFile::parse(file(PROJECT_FILE).unwrap_or_default(), location)
            .expect("a test opens every built-in level")
    });
    &PROJECT
}

/// The kinds of the built-in levels whose picture has these bytes.
pub fn kinds_showing(bytes: &[u8]) -> impl Iterator<Item = &'static Kind> {
    project().project().kinds().filter(move |kind| {
        matches!(&kind.texture, KindTexture::File(path) if file(&path.to_string_lossy()) == Some(bytes))
    })
}

/// The paths of the built-in pictures, from the project's root.
pub fn built_in_pictures() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|(path, _)| *path).filter(|path| path.starts_with("textures/"))
}

/// The bytes of a built-in file, by its path from the project's root.
pub fn file(path: &str) -> Option<&'static [u8]> {
    let path = path.replace('\\', "/");
    let wanted_path = path.trim_start_matches("./").trim_start_matches("maps/../");
    let (_, bytes) = FILES.iter().find(|(path, _)| *path == wanted_path)?;
    Some(bytes)
}
