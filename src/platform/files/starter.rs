//! Writes a new map, and the built-in textures that it starts with. Nothing is ever overwritten.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::built_in;
use super::importer::holds;
use super::paths::{absolute, real_folder};
use super::project_search::{ProjectSearch, is_the_home_folder};
use super::save::{create, is_free, link_target, numbered};
use super::walk::list_files;
use crate::check::Options;
use crate::format::cub::{Key, Map, has_map_extension};
use crate::level::project::FILE_NAME;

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
        return Err(io::Error::new(ErrorKind::AlreadyExists, "it already exists"));
    }
    let text = starter_settings(map_path, &Map::default(), strict_folder)? + ROWS;
    create(&target, text.as_bytes())
}

/// Starts a campaign with one level, in a folder that has no maps and no project file.
pub fn new_campaign(folder: &Path) -> io::Result<()> {
    const FIRST_LEVEL: &str = "level-1.cub";
    let project_file = folder.join(FILE_NAME);
    if is_the_home_folder(folder, &Options::default()) {
        return Err(io::Error::other("it is your home folder; name a new folder inside it"));
    }
    if !is_free(&project_file) || !list_files(&absolute(folder), has_map_extension).paths.is_empty() {
        let reason = "it already has maps or a cub3d.toml; open a map in the editor, and press Ctrl+L to list its levels";
        return Err(io::Error::new(ErrorKind::AlreadyExists, reason));
    }
    let name = real_folder(folder).file_name().unwrap_or_default().to_string_lossy().replace(['-', '_'], " ");
    let title = toml::Value::from(format!("{name:.200}"));
    let text = format!(
        "minimap = \"explored\"\nwalking = \"smooth\"\nsound = true\n\n[campaign]\ntitle = {title}\nlevels = [\"{FIRST_LEVEL}\"]\n"
    );
    let level = folder.join(FIRST_LEVEL);
    new_map(&level, None)?;
    // A level that stayed would make a second try fail.
    create(&project_file, text.as_bytes()).inspect_err(|_| _ = std::fs::remove_file(absolute(&level)))
}

/// Returns a line for each required setting that the map lacks, and puts their textures beside the map.
///
/// `--strict` looks for textures only from where it is run, and no one relative path leads to a file from two
/// folders of different depth. So `strict_folder`, where it is to be run, gets a copy of each texture.
pub fn starter_settings(map_path: &Path, map: &Map, strict_folder: Option<&Path>) -> io::Result<String> {
    let map_folder = map_path.parent().unwrap_or(Path::new(""));
    // A folder that is not above the map, or is the home folder, is not the map's project.
    let search = ProjectSearch::for_map(map_path, &Options::default());
    let is_in_reach = |folder: &&Path| search.tried_paths.contains(&real_folder(folder).join(FILE_NAME));
    let strict_folder =
        strict_folder.filter(is_in_reach).filter(|folder| !is_the_home_folder(folder, &Options::default()));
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
    // A map looks for a texture in its own folder first, so a new file there could hide one that other maps use.
    let real_map_folder = real_folder(map_folder);
    let suits_both = |path: &PathBuf| {
        let mut files = real_map_folder.ancestors().chain(strict_folder).map(|folder| folder.join(path));
        files.all(|file| is_free(&file) || holds(&file, bytes))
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

fn create_if_free(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_free(path) {
        create(path, bytes)?;
    }
    Ok(())
}
