//! Makes the plainest copy of a level that the subject allows, for any student's engine. It touches no disk.

mod rows;
mod seal;
mod settings;
#[cfg(test)]
mod tests;
mod textures;
mod xpm;

use xxhash_rust::xxh3::xxh3_64;

pub use seal::is_sealed;
pub use textures::{TextureFormat, TextureSize};

use crate::check::Summary;
use crate::format::cub::{Key, WallSides};
use crate::level::Level;

/// The textures go into this folder, within the one that the engine is run from.
pub const TEXTURE_FOLDER: &str = "textures";
const FALLBACK_NAME: &str = "map";
/// With the longest ending, a texture's name still fits every file system.
const MAX_TEXTURE_STEM_CHARACTERS: usize = 200;

#[derive(Clone, Copy, Debug, Default)]
pub struct TextureOptions {
    pub format: TextureFormat,
    /// Without one, the size follows the largest texture.
    pub size: Option<TextureSize>,
    /// How the other engine reads the walls' keys. Without it, as the level does.
    pub wall_sides: Option<WallSides>,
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

/// The level must have its texels. `file_name` names the copy and its textures, and may start with folders.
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
    let images = textures::wall_textures(level, options, &mut changes)?;
    let map_path = map_name(file_name);
    let textures_named = |stem: &str| -> Vec<ExportedFile> {
        let paths = (0..).map(|index| textures::texture_path(stem, index, options.format));
        let file = |(bytes, path): (&Vec<u8>, String)| ExportedFile {
            bytes: seal::sealed(bytes, &map_path, &path),
            path,
        };
        images.iter().zip(paths).map(file).collect()
    };
    let stem = texture_stem(file_name);
    let mut textures = textures_named(&stem);
    let mut number = 1;
    while textures.iter().any(&is_taken) {
        number += 1;
        textures = textures_named(&format!("{stem}-{number}"));
    }

    let mut text = String::new();
    for (key, texture) in Key::WALLS.iter().zip(&textures) {
        text += &format!("{} ./{}\n", key.name(), texture.path);
    }
    text += &format!("{color_lines}\n{rows}");
    Ok(PlainCopy { map: ExportedFile { path: map_path, bytes: text.into() }, textures, changes })
}

/// The path of a map's copy.
pub fn map_name(file_name: &str) -> String {
    format!("{}.cub", stem_of(file_name))
}

fn stem_of(path: &str) -> &str {
    let name_start = path.rfind('/').map_or(0, |slash| slash + 1);
    let stem = path[name_start..].rfind('.').map_or(path, |dot| &path[..name_start + dot]);
    if stem.is_empty() { FALLBACK_NAME } else { stem }
}

/// What the names of a copy's textures start with.
///
/// Students' parsers split a line at spaces, take the first dot for the extension, and search for keys in it.
pub fn texture_stem(file_name: &str) -> String {
    let stem = stem_of(file_name);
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
