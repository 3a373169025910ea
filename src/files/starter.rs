//! Puts a map on disk with the built-in textures that it needs beside it. Overwrites nothing.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::built_in;
use super::save::{create, is_free, link_target, numbered};
use crate::cub::{Key, Map};

const WALLS: [(Key, &str); 4] =
    [(Key::North, "brick.xpm"), (Key::South, "stone.xpm"), (Key::West, "wood.xpm"), (Key::East, "metal.xpm")];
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

/// Whether the path is free, or holds these bytes already.
fn can_hold(path: &Path, bytes: &[u8]) -> bool {
    is_free(path) || path.is_file() && fs::read(path).is_ok_and(|found| found == bytes)
}

fn put(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_free(path) { create(path, bytes) } else { Ok(()) }
}

/// A line for each required setting that the map lacks. Their textures are put beside `path`.
pub fn starter_settings(path: &Path, map: &Map) -> io::Result<String> {
    let mut lines = Vec::new();
    for (key, name) in WALLS.into_iter().filter(|&(key, _)| map.lacks(key)) {
        let bytes = built_in::file(&format!("textures/{name}")).ok_or(ErrorKind::NotFound)?;
        let wanted = path.with_file_name("textures").join(name);
        let texture = numbered(&wanted).find(|path| can_hold(path, bytes)).ok_or(ErrorKind::AlreadyExists)?;
        put(&texture, bytes)?;
        lines.push((key, format!("./textures/{}", texture.file_name().unwrap_or_default().display())));
    }
    lines.extend(COLORS.into_iter().filter(|&(key, _)| map.lacks(key)).map(|(key, rgb)| (key, rgb.into())));
    Ok(lines.iter().map(|(key, value)| [key.name(), " ", value, map.line_end()].concat()).collect())
}

/// A small map that even `--strict` passes, from its own folder.
pub fn new_map(path: &Path) -> io::Result<()> {
    let target = link_target(path);
    if !is_free(&target) {
        return Err(io::Error::new(ErrorKind::AlreadyExists, "it exists already"));
    }
    create(&target, (starter_settings(path, &Map::default())? + ROWS).as_bytes())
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
