//! Puts a map on disk together with the built-in textures that it needs. Nothing is ever overwritten.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::project_files::real_folder;
use super::save::{create, folder_of, is_free, link_target, numbered};
use super::{Source, built_in};
use crate::cub::{Key, KindTexture, Map};

const WALL_TEXTURES: [(Key, &str); 4] = [
    (Key::North, "textures/brick.xpm"),
    (Key::South, "textures/stone.xpm"),
    (Key::West, "textures/wood.xpm"),
    (Key::East, "textures/metal.xpm"),
];
const COLORS: [(Key, &str); 2] = [(Key::Floor, "84,76,68"), (Key::Ceiling, "150,190,225")];
const ROWS: &str = "
11111111111
10000000001
10100000101
10000000001
10100000101
10000N00001
11111111111
";

/// Writes a small map that even `--strict` passes, from the map's own folder and from `strict_folder`.
pub fn new_map(map_path: &Path, strict_folder: Option<&Path>) -> io::Result<()> {
    let target = link_target(map_path);
    if !is_free(&target) {
        return Err(io::Error::new(ErrorKind::AlreadyExists, "it exists already"));
    }
    let text = starter_settings(map_path, &Map::default(), strict_folder)? + ROWS;
    create(&target, text.as_bytes())
}

/// Returns a line for each required setting that the map lacks, and puts their textures beside the map.
///
/// `--strict` looks for textures only from where it is run, and no one relative path leads to a file from two
/// folders of different depth. So `strict_folder`, where it is to be run, gets a copy of each texture.
pub fn starter_settings(map_path: &Path, map: &Map, strict_folder: Option<&Path>) -> io::Result<String> {
    let map_folder = map_path.parent().unwrap_or(Path::new(""));
    let line_end = map.line_end();
    let mut lines = String::new();
    for (key, built_in_path) in WALL_TEXTURES {
        if map.lacks(key) {
            let path = put_texture(built_in_path, map_folder, strict_folder)?;
            let name = path.file_name().unwrap_or_default().display();
            lines += &format!("{} ./textures/{name}{line_end}", key.name());
        }
    }
    for (key, color) in COLORS {
        if map.lacks(key) {
            lines += &format!("{} {color}{line_end}", key.name());
        }
    }
    Ok(lines)
}

/// Writes a built-in texture under a relative path that suits both folders, and returns that path.
fn put_texture(built_in_path: &str, map_folder: &Path, strict_folder: Option<&Path>) -> io::Result<PathBuf> {
    let bytes = built_in::file(built_in_path).ok_or(ErrorKind::NotFound)?;
    let suits_both = |path: &PathBuf| {
        can_hold_and_hides_nothing(map_folder, path, bytes)
            && strict_folder.is_none_or(|folder| can_hold(&folder.join(path), bytes))
    };
    let path = numbered(Path::new(built_in_path)).find(suits_both).ok_or(ErrorKind::AlreadyExists)?;
    create_if_free(&map_folder.join(&path), bytes)?;
    if let Some(folder) = strict_folder
        && let Err(error) = create_if_free(&folder.join(&path), bytes)
    {
        // The map is whole without the copy, and `--strict` then says which folder to run it from.
        log::debug!("the copy of {built_in_path} for `--strict` cannot be written: {error}");
    }
    Ok(path)
}

/// A built-in texture that a map names.
struct BuiltInTexture {
    path: String,
    bytes: &'static [u8],
}

/// Writes a built-in map and its textures, and returns the map's path.
///
/// They go into `folder` or, if other files there have the same names, into a new folder within it.
pub fn copy_built_in(folder: &Path, map_name: &str, map: &Map) -> io::Result<PathBuf> {
    let textures = built_in_textures(map);
    let can_hold_textures = textures
        .iter()
        .all(|texture| can_hold_and_hides_nothing(folder, texture.path.as_ref(), texture.bytes));
    let destination = if can_hold_textures && is_free(&folder.join(map_name)) {
        folder.to_path_buf()
    } else {
        let named_after_map = folder.join(map_name).with_extension("");
        numbered(&named_after_map).find(|path| is_free(path)).ok_or(ErrorKind::AlreadyExists)?
    };
    for texture in &textures {
        create_if_free(&destination.join(&texture.path), texture.bytes)?;
    }
    let map_path = destination.join(map_name);
    create(&map_path, map.text.as_bytes())?;
    Ok(map_path)
}

/// Writes a map under a name that is free. A built-in map takes its built-in textures with it.
pub fn save_as(path: &Path, map: &Map, source: &Source) -> io::Result<()> {
    let target = link_target(path);
    if !is_free(&target) {
        return Err(io::Error::new(ErrorKind::AlreadyExists, "it exists already"));
    }
    if let Source::BuiltIn(_) = source {
        let textures = built_in_textures(map);
        for BuiltInTexture { path, bytes } in &textures {
            if !can_hold_and_hides_nothing(folder_of(&target), path.as_ref(), bytes) {
                return Err(io::Error::other(format!(
                    "another picture has the path {path} there; choose another folder"
                )));
            }
        }
        for texture in textures {
            create_if_free(&folder_of(&target).join(&texture.path), texture.bytes)?;
        }
    }
    create(&target, map.text.as_bytes())
}

fn built_in_textures(map: &Map) -> Vec<BuiltInTexture> {
    let mut paths: Vec<String> = map.settings.iter().filter_map(|setting| setting.path(&map.text)).collect();
    for kind in map.grid.legend().kinds() {
        if let KindTexture::File(file) = &kind.texture {
            paths.extend(file.file_name().map(|name| format!("textures/{}", name.display())));
        }
    }
    let with_bytes = |path: String| Some(BuiltInTexture { bytes: built_in::file(&path)?, path });
    paths.into_iter().filter_map(with_bytes).collect()
}

/// A map looks for a texture in its own folder first, so a new file there could hide one that other maps use.
pub(super) fn can_hold_and_hides_nothing(map_folder: &Path, path: &Path, bytes: &[u8]) -> bool {
    real_folder(map_folder).ancestors().all(|folder| can_hold(&folder.join(path), bytes))
}

/// Whether the path is free, or holds these bytes already.
pub(super) fn can_hold(path: &Path, bytes: &[u8]) -> bool {
    if is_free(path) {
        return true;
    }
    // Reading a pipe would block.
    path.is_file() && fs::read(path).is_ok_and(|content| content == bytes)
}

pub(super) fn create_if_free(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_free(path) {
        create(path, bytes)?;
    }
    Ok(())
}
