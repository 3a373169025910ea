//! A fake disk: a path's spelling alone decides the result of looking it up.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use super::input::MAP_NAME;
use crate::check::{Hint, Lookup, Owner, Textures};
use crate::format::cub::{KindTexture, Map};
use crate::format::texture::{self, Fault, Format, Picture};
use crate::level::Level;
use crate::level::project::Setup;

static PICTURE: LazyLock<Arc<Picture>> = LazyLock::new(|| {
    let file = br#""2 2 3 1" "a c #804020" "b c #2040F0" ". c None" "ab" ".a""#;
    Arc::new(texture::decode(file).expect("the picture is sound"))
});

/// `map` must be in the setup's dialect.
pub fn level_of(map: Arc<Map>, setup: Arc<Setup>) -> Level {
    let textures = textures_of(&map);
    Level::with_setup(Some(MAP_NAME), map, textures, setup)
}

pub fn textures_of(map: &Map) -> Textures {
    let mut textures = Textures::new();
    for setting in &map.settings {
        for path in setting.paths(&map.text) {
            textures.add_frame(setting.key, look_up(&path));
        }
    }
    for kind in map.grid.legend().kinds() {
        if let KindTexture::File(file) = &kind.texture {
            textures.set_for_kind(kind.symbol, look_up(&file.to_string_lossy()));
        }
        if let Some(file) = &kind.behavior.used_texture {
            textures.add(Owner::UsedKind(kind.symbol), look_up(&file.to_string_lossy()));
        }
    }
    textures
}

/// Every plain name with a picture's extension is a file, which has that name in lower case. So is `empty`.
pub fn look_up(path: &str) -> Lookup {
    if path == "empty" {
        return Lookup::Found { file: path.into(), respelled: None, picture: Err(Fault::Empty) };
    }
    if !is_a_picture(path) {
        return Lookup::Missing { searched: " in the working directory".into(), hint: hint_for(path) };
    }
    let name_on_disk = path.to_ascii_lowercase();
    let respelled = (name_on_disk != path).then(|| name_on_disk.clone());
    Lookup::Found { file: name_on_disk.into(), respelled, picture: Ok(PICTURE.clone()) }
}

fn is_a_picture(path: &str) -> bool {
    let is_plain = path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"./-_".contains(&byte));
    is_plain && Format::of_extension(Path::new(path)).is_some()
}

fn hint_for(path: &str) -> Option<Hint> {
    if let Some((first_word, rest)) = path.split_once(' ')
        && is_a_picture(first_word)
    {
        return Some(Hint::TextAfter(rest.trim_start().into()));
    }
    if path.ends_with('/') {
        return Some(Hint::NotAFile);
    }
    path.starts_with("wal").then(|| Hint::Near("wall.xpm".into()))
}
