//! `maps/` and `textures/`, as the build embedded them.

static FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// Their file names, in the order of play.
pub fn built_in_maps() -> impl Iterator<Item = &'static str> {
    FILES.iter().filter_map(|(path, _)| path.strip_prefix("maps/"))
}

/// By its path from the project's root.
pub fn file(path: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|(name, _)| *name == path.trim_start_matches("./")).map(|(_, bytes)| *bytes)
}
