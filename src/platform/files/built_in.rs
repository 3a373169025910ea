//! The files of `maps/` and `textures/`, as the build embedded them.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::LazyLock;

use crate::level::library;
use crate::level::project::{FILE_NAME, FileLocation, ProjectFile};

/// Each file's path from the project's root, and its bytes.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The file names of the built-in levels, in the order of play.
pub fn built_in_maps() -> impl Iterator<Item = &'static str> {
    project().project().campaign.paths().filter_map(|path| path.file_name()?.to_str())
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

/// The built-in picture that has these bytes.
pub fn built_in_picture_with(bytes: &[u8]) -> Option<&'static str> {
    built_in_pictures().find(|path| file(path) == Some(bytes))
}

/// The library's kind with this built-in picture, in any of its formats. One that is no part of a puzzle comes first.
pub fn library_entry_for(path: &str) -> Option<&'static library::Entry> {
    let stem = |path: &str| Path::new(path).file_stem().map(OsStr::to_owned);
    let mut entries = library::entries().iter();
    entries.rfind(|entry| entry.picture.as_deref().and_then(stem) == stem(path))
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
