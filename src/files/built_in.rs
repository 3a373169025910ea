//! The files of `maps/` and `textures/`, as the build embedded them.

/// Each file's path from the project's root, and its bytes.
static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// The file names of the built-in maps, in the order of play.
pub fn built_in_maps() -> impl Iterator<Item = &'static str> {
    FILES.iter().filter_map(|(path, _)| path.strip_prefix("maps/"))
}

/// The paths of the built-in pictures, from the project's root.
pub fn built_in_pictures() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|(path, _)| *path).filter(|path| path.starts_with("textures/"))
}

/// The bytes of a built-in file, by its path from the project's root.
pub fn file(path: &str) -> Option<&'static [u8]> {
    let wanted_path = path.trim_start_matches("./");
    let (_, bytes) = FILES.iter().find(|(path, _)| *path == wanted_path)?;
    Some(bytes)
}
