//! Chooses the picture that each kind of cell is drawn with. Stand-ins fill the gaps of a broken map.

use std::slice;
use std::sync::{Arc, LazyLock};

use crate::check::{Lookup, usage_of};
use crate::engine::render::{Appearance, Look, Surface};
use crate::format::cub::{Key, Kind, KindTexture, Legend, Rgb, Role};
use crate::format::texture::{self, Image, Picture, Placement, Sheet, StandInStyle, Usage};
use crate::level::Level;

const DEFAULT_FLOOR_COLOR: u32 = 0x444444;
const DEFAULT_CEILING_COLOR: u32 = 0x87CEEB;
/// The keys are in the order of `Compass::ALL`.
const WALL_KEYS: [Key; 4] = [Key::North, Key::East, Key::South, Key::West];

type SharedPicture = LazyLock<Arc<Picture>>;

static MISSING_TEXTURE: SharedPicture = LazyLock::new(|| checkerboard(0xFFB8B8C0, 0xFF70707C));
static VOID: SharedPicture = LazyLock::new(|| checkerboard(0xFFFF00FF, 0xFF100010));
// Each names its decoder, so that a packed page holds no others.
static DEFAULT_DOOR: SharedPicture =
    LazyLock::new(|| built_in(texture::decode_plain_png(include_bytes!("../../../textures/door-wood.png"))));
static DEFAULT_ITEM: SharedPicture =
    LazyLock::new(|| built_in(texture::decode_plain_gif(include_bytes!("../../../textures/coin.gif"))));

/// What the level is drawn with. The first call for a texture lays it out, which is slow for a large one.
pub fn look_of(level: &Level) -> Look {
    look_for_legend(level, level.map.grid.legend())
}

/// What a map with this legend is drawn with, as far as this level's textures serve it.
pub fn look_for_legend(level: &Level, legend: &Legend) -> Look {
    let appearances = legend.kinds().iter().map(|kind| appearance(level, legend, kind)).collect();
    let floor = surface(level, Key::Floor, DEFAULT_FLOOR_COLOR);
    let ceiling = surface(level, Key::Ceiling, DEFAULT_CEILING_COLOR);
    let mut look = Look::new(appearances, floor, ceiling, &VOID);
    for kind in legend.kinds() {
        let lookups = level.textures.used_of_kind(kind.symbol).map_or(&[][..], slice::from_ref);
        if let Some(picture) = picture_from(lookups, Usage { sheet: Sheet::WHOLE, ..usage_of(kind) }) {
            look.set_used_picture(legend.cell_of(kind.symbol), picture);
        }
    }
    look
}

fn appearance(level: &Level, legend: &Legend, kind: &Kind) -> Appearance {
    if kind.texture == KindTexture::ByDirection {
        let faces = WALL_KEYS.map(|key| {
            picture_of_key(level, key, Placement::Wall).unwrap_or_else(|| MISSING_TEXTURE.clone())
        });
        return Appearance::Wall(faces);
    }
    let Some(picture) = picture_of_kind(level, kind) else { return Appearance::Nothing };
    match kind.role {
        Role::Wall => Appearance::uniform_wall(picture),
        Role::Door if kind.behavior.secret => Appearance::uniform_wall(picture),
        Role::Door => Appearance::Door(picture),
        Role::Item | Role::Prop | Role::SolidProp => Appearance::Upright(picture),
        Role::Floor if has_a_meaning(legend, kind) => Appearance::Pad(picture),
        Role::Floor => Appearance::Floor(picture),
        Role::Void | Role::Unknown | Role::Spawn => Appearance::Nothing,
    }
}

/// Whether the kind does something, or a teleporter leads to it.
fn has_a_meaning(legend: &Legend, kind: &Kind) -> bool {
    kind.behavior != Default::default()
        || legend.kinds().iter().any(|other| other.behavior.leads_to == Some(kind.symbol))
}

fn picture_of_kind(level: &Level, kind: &Kind) -> Option<Arc<Picture>> {
    let lookups = match kind.texture {
        KindTexture::None | KindTexture::ByDirection => return None,
        // `D` shows the picture of `DO` by default, which would give a secret away.
        KindTexture::Setting(Key::Door) if kind.behavior.secret && kind.key.is_none() => return None,
        KindTexture::Setting(key) => level.textures.frames_of(key),
        KindTexture::File(_) | KindTexture::StandIn => {
            level.textures.of_kind(kind.symbol).map_or(&[][..], slice::from_ref)
        }
    };
    if lookups.is_empty() && kind.behavior.secret {
        return None;
    }
    Some(picture_from(lookups, usage_of(kind)).unwrap_or_else(|| built_in_picture_of(kind)))
}

fn surface(level: &Level, key: Key, default_color: u32) -> Surface {
    for key in key.overridden_by().into_iter().chain([key]) {
        if let Some(picture) = picture_of_key(level, key, Placement::Flat) {
            return Surface::Texture(picture);
        }
    }
    Surface::Color(level.map.color(key).map_or(default_color, Rgb::packed))
}

fn picture_of_key(level: &Level, key: Key, placement: Placement) -> Option<Arc<Picture>> {
    picture_from(level.textures.frames_of(key), Usage { placement, sheet: Sheet::WHOLE })
}

/// `None` if no file is named. One that could not be loaded is a checkerboard.
fn picture_from(lookups: &[Lookup], usage: Usage) -> Option<Arc<Picture>> {
    let sources: Vec<Arc<Picture>> =
        lookups.iter().map(|lookup| lookup.picture().unwrap_or(&MISSING_TEXTURE).clone()).collect();
    if sources.is_empty() { None } else { Some(usage.picture(&sources)) }
}

fn built_in_picture_of(kind: &Kind) -> Arc<Picture> {
    let style = match (&kind.texture, kind.role) {
        (KindTexture::Setting(Key::Door), _) => return DEFAULT_DOOR.clone(),
        (KindTexture::Setting(Key::Item), _) => return DEFAULT_ITEM.clone(),
        (_, Role::Wall) => StandInStyle::Wall,
        (_, Role::Door) => StandInStyle::Door,
        (_, Role::Item) => StandInStyle::Item,
        (_, Role::Floor) => StandInStyle::Floor,
        _ => StandInStyle::Prop,
    };
    texture::stand_in(style, kind.symbol)
}

fn checkerboard(one_color: u32, other_color: u32) -> Arc<Picture> {
    const SIDE: usize = 64;
    const SQUARE_SIDE: usize = 16;
    Picture::still(Image::from_fn(SIDE, SIDE, |x, y| {
        if (x / SQUARE_SIDE + y / SQUARE_SIDE).is_multiple_of(2) { one_color } else { other_color }
    }))
}

fn built_in(decoded: Result<Picture, texture::Fault>) -> Arc<Picture> {
    Arc::new(decoded.expect("a test decodes every built-in texture"))
}
