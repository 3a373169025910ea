//! Puts a map on disk with the built-in textures that it needs beside it. Overwrites nothing.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::built_in;
use super::save::{create, is_free, numbered};
use crate::cub::Map;

const WALLS: [(&str, &str); 4] =
    [("NO", "brick.xpm"), ("SO", "stone.xpm"), ("WE", "wood.xpm"), ("EA", "metal.xpm")];
const COLORS_AND_ROWS: &str = "
F 84,76,68
C 150,190,225

11111111111
10000000001
10100000101
10000000001
10100000101
10000N00001
11111111111
";

/// Whether the path is free, or holds these bytes already.
fn can_hold(path: &Path, bytes: &[u8]) -> bool {
    is_free(path) || path.is_file() && fs::read(path).is_ok_and(|found| found == bytes)
}

fn put(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_free(path) { create(path, bytes) } else { Ok(()) }
}

/// A small map that even `--strict` passes, from its own folder.
pub fn new_map(path: &Path) -> io::Result<()> {
    if !is_free(path) {
        return Err(io::Error::new(ErrorKind::AlreadyExists, "it exists already"));
    }
    let mut text = String::new();
    for (key, name) in WALLS {
        let bytes = built_in::file(&format!("textures/{name}")).ok_or(ErrorKind::NotFound)?;
        let wanted = path.with_file_name("textures").join(name);
        let texture = numbered(&wanted).find(|path| can_hold(path, bytes)).ok_or(ErrorKind::AlreadyExists)?;
        put(&texture, bytes)?;
        text += &format!("{key} ./textures/{}\n", texture.file_name().unwrap_or_default().display());
    }
    create(path, (text + COLORS_AND_ROWS).as_bytes())
}

/// Writes into `folder` or, if other files there have the same names, into a new folder within it.
pub fn copy_built_in(folder: &Path, name: &str, map: &Map) -> io::Result<PathBuf> {
    let paths = map.settings.iter().filter_map(|setting| setting.path(&map.text));
    let textures: Vec<_> =
        paths.filter_map(|path| built_in::file(&path).map(|bytes| (path, bytes))).collect();
    let suits = |folder: &PathBuf| {
        is_free(&folder.join(name))
            && textures.iter().all(|(path, bytes)| can_hold(&folder.join(path), bytes))
    };
    let own = folder.join(name).with_extension("");
    let mut folders =
        std::iter::once(folder.to_path_buf()).chain(numbered(&own).filter(|folder| is_free(folder)));
    let folder = folders.find(suits).ok_or(ErrorKind::AlreadyExists)?;
    textures.iter().try_for_each(|(path, bytes)| put(&folder.join(path), bytes))?;
    create(&folder.join(name), map.text.as_bytes()).map(|()| folder.join(name))
}
