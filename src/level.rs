//! A map, its textures and its problems, put together the same way for every command.

use std::sync::{Arc, LazyLock, OnceLock};

use crate::check::{self, Lookup, Options, Report, Textures, Zones};
use crate::cub::{Key, Map, Rgb};
use crate::render::{Clearings, Look, Surface};
use crate::texture::{self, Image, Picture};

#[derive(Debug)]
pub struct Level {
    pub map: Arc<Map>,
    pub textures: Textures,
    pub zones: Zones,
    pub report: Report,
    clearings: OnceLock<Clearings>,
}

fn chequer(one: u32, other: u32) -> Arc<Picture> {
    Picture::still(Image::from_fn(64, 64, |x, y| {
        0xFF00_0000 | if (x / 16 + y / 16) % 2 == 0 { one } else { other }
    }))
}

fn built_in(bytes: &[u8]) -> Arc<Picture> {
    Arc::new(texture::decode(bytes).expect("a test decodes every built-in texture"))
}

static MISSING: LazyLock<Arc<Picture>> = LazyLock::new(|| chequer(0xB8B8C0, 0x70707C));
static VOID: LazyLock<Arc<Picture>> = LazyLock::new(|| chequer(0xFF00FF, 0x100010));
static DOOR: LazyLock<Arc<Picture>> = LazyLock::new(|| built_in(include_bytes!("../textures/door-wood.png")));
static ITEM: LazyLock<Arc<Picture>> = LazyLock::new(|| built_in(include_bytes!("../textures/coin.gif")));

impl Level {
    /// `file_name` is none for text that is no file.
    pub fn new(file_name: Option<&str>, map: Arc<Map>, textures: Textures, options: &Options) -> Self {
        let zones = Zones::new(&map.grid);
        let report = check::check(file_name, &map, &zones, &textures, options);
        Self { map, textures, zones, report, clearings: OnceLock::new() }
    }

    /// The first call reads the whole grid.
    pub fn clearings(&self) -> &Clearings {
        self.clearings.get_or_init(|| Clearings::new(&self.map.grid))
    }

    /// What the level is drawn with. Stand-ins fill the gaps of a broken map.
    ///
    /// The first call for a texture lays it out, which is slow for a large one.
    pub fn look(&self) -> Look {
        let named =
            |key| self.textures.get(&key).map(|lookup: &Lookup| lookup.picture().unwrap_or(&MISSING).clone());
        let wall = |key| named(key).unwrap_or_else(|| MISSING.clone());
        let surface = |key: Key, stand_in| match key.overridden_by().and_then(named).or_else(|| named(key)) {
            Some(picture) => Surface::Texture(picture),
            None => Surface::Color(self.map.color(key).map_or(stand_in, Rgb::packed)),
        };
        Look::new(
            [wall(Key::North), wall(Key::East), wall(Key::South), wall(Key::West), VOID.clone()],
            surface(Key::Floor, 0x444444),
            surface(Key::Ceiling, 0x87CEEB),
            named(Key::Door).unwrap_or_else(|| DOOR.clone()),
            named(Key::Item).map_or_else(|| ITEM.clone(), |picture| picture.as_item()),
        )
    }
}
