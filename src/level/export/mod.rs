//! Makes the plainest copy of a level that the subject allows, for any student's engine. It touches no disk.

mod rows;
mod settings;
#[cfg(test)]
mod tests;
mod textures;
mod xpm;

use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

pub use textures::{TextureFormat, TextureSize};

use crate::check::Summary;
use crate::level::Level;

/// The textures go into this folder, beside the map.
const TEXTURE_FOLDER: &str = "textures";
const FALLBACK_NAME: &str = "map";
/// With the longest ending, a texture's name still fits every file system.
const MAX_TEXTURE_STEM_CHARACTERS: usize = 200;

#[derive(Clone, Copy, Debug, Default)]
pub struct TextureOptions {
    pub format: TextureFormat,
    /// Without one, the size follows the largest texture.
    pub size: Option<TextureSize>,
}

/// What becomes of a file that is in the way. One that holds the right bytes already is not in the way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ExistingFiles {
    #[default]
    Keep,
    Overwrite,
}

pub struct ExportedFile {
    /// The path starts from the folder that the engine is run from, and has forward slashes.
    pub path: String,
    pub bytes: Vec<u8>,
}

pub struct PlainCopy {
    pub map: ExportedFile,
    pub textures: Vec<ExportedFile>,
    /// Each says what differs from the level, as in "3 doors became floor". They are safe to print.
    pub changes: Vec<String>,
}

/// Why a level has no plain copy.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unexportable {
    #[error("the map has {0}")]
    HasErrors(Summary),
    /// Only a level whose errors are allowed can lack anything.
    #[error("the subject needs {0}, and the map has none")]
    Lacks(String),
}

/// The level must have its texels. `file_name` is the map's, and names the copy and its textures.
///
/// The textures get a number in their names if `is_taken` refuses one of them.
pub fn plain_copy(
    level: &Level,
    file_name: &str,
    options: TextureOptions,
    is_taken: impl Fn(&ExportedFile) -> bool,
) -> Result<PlainCopy, Unexportable> {
    if level.report.is_broken() {
        return Err(Unexportable::HasErrors(level.report.summary()));
    }
    let mut changes = Vec::new();
    let rows = rows::plain_rows(level, &mut changes)?;
    let color_lines = settings::color_lines(level, &mut changes)?;
    settings::describe_what_is_left_out(&level.map, &mut changes);
    let stem = simplified(stem_of(file_name));
    let mut textures = textures::wall_textures(level, &stem, options, &mut changes)?;
    let mut number = 1;
    while textures.iter().any(&is_taken) {
        number += 1;
        for (index, texture) in textures.iter_mut().enumerate() {
            texture.path = textures::texture_path(&format!("{stem}-{number}"), index, options.format);
        }
    }

    let mut text = String::new();
    for (key, texture) in textures::WALL_KEYS.iter().zip(&textures) {
        text += &format!("{} ./{}\n", key.name(), texture.path);
    }
    text += &format!("{color_lines}\n{rows}");
    Ok(PlainCopy { map: ExportedFile { path: map_name(file_name), bytes: text.into() }, textures, changes })
}

/// The name of a map's copy.
pub fn map_name(file_name: &str) -> String {
    format!("{}.cub", stem_of(file_name))
}

fn stem_of(file_name: &str) -> &str {
    let stem = Path::new(file_name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default();
    if stem.is_empty() || stem.eq_ignore_ascii_case(".cub") { FALLBACK_NAME } else { stem }
}

/// Students' parsers split a line at spaces, take the first dot for the extension, and search for keys in it.
fn simplified(stem: &str) -> String {
    let simple_character = |character: char| {
        if character.is_ascii_alphanumeric() || character == '-' {
            character.to_ascii_lowercase()
        } else {
            '_'
        }
    };
    let simple: String = stem.chars().take(MAX_TEXTURE_STEM_CHARACTERS).map(simple_character).collect();
    if stem.is_ascii() && stem.len() <= MAX_TEXTURE_STEM_CHARACTERS {
        return simple;
    }
    // Too little may be left of the name to tell it from others.
    format!("{simple}-{:08x}", xxh3_64(stem.as_bytes()) as u32)
}
