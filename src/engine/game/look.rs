//! Chooses the picture that each kind of cell is drawn with. A checkerboard shows that a named file is missing.

use std::collections::HashMap;
use std::slice;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use crate::check::{Lookup, StandIn, usage_of};
use crate::engine::render::{Appearance, Look, Surface};
use crate::format::cub::{Key, Kind, KindTexture, Legend, Rgb, Role};
use crate::format::geometry::Compass;
use crate::format::texture::{self, Image, Picture, Placement, Sheet, Usage};
use crate::level::Level;

const DEFAULT_FLOOR_COLOR: u32 = 0x444444;
const DEFAULT_CEILING_COLOR: u32 = 0x87CEEB;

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
    let picture = match (StandIn::of(kind, &level.map), &kind.texture) {
        (Some(stand_in), _) => picture_of_stand_in(level, stand_in),
        (None, KindTexture::ByDirection) => return wall_of_four_keys(level, 0),
        (None, KindTexture::Numbered(index)) => return wall_of_four_keys(level, *index),
        (None, _) => picture_of_kind(level, kind),
    };
    let Some(picture) = picture else { return Appearance::Nothing };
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

/// `index` picks the path where walls are numbered. A line with too few paths gives its first.
fn wall_of_four_keys(level: &Level, index: usize) -> Appearance {
    let dialect = level.map.dialect();
    Appearance::Wall(Compass::ALL.map(|looking| {
        let mut lookups = level.textures.frames_of(dialect.wall_sides.key_seen(looking));
        if dialect.numbered_walls && !lookups.is_empty() {
            lookups = slice::from_ref(lookups.get(index).unwrap_or(&lookups[0]));
        }
        let usage = Usage { placement: Placement::Wall, sheet: Sheet::WHOLE };
        picture_from(lookups, usage).unwrap_or_else(|| MISSING_TEXTURE.clone())
    }))
}

/// Whether the kind does something, or a teleporter leads to it.
fn has_a_meaning(legend: &Legend, kind: &Kind) -> bool {
    kind.behavior != Default::default()
        || legend.kinds().iter().any(|other| other.behavior.leads_to == Some(kind.symbol))
}

fn picture_of_kind(level: &Level, kind: &Kind) -> Option<Arc<Picture>> {
    // `D` shows the picture of `DO` by default, which would give a secret away.
    if kind.texture == KindTexture::Setting(Key::Door) && kind.behavior.secret && kind.key.is_none() {
        return None;
    }
    let picture = picture_from(level.pictures_of(kind), usage_of(kind));
    if picture.is_some() || kind.behavior.secret {
        return picture;
    }
    match kind.texture {
        KindTexture::Setting(Key::Door) => Some(DEFAULT_DOOR.clone()),
        KindTexture::Setting(Key::Item) => Some(DEFAULT_ITEM.clone()),
        _ => None,
    }
}

/// `None` while a kind is so new that the level has not been loaded with it.
fn picture_of_stand_in(level: &Level, stand_in: StandIn) -> Option<Arc<Picture>> {
    static DYED: LazyLock<Mutex<HashMap<StandIn, Arc<Picture>>>> = LazyLock::new(Mutex::default);
    let picture = level.textures.stand_ins.get(stand_in.file_name)?;
    if stand_in.dye == 0 {
        return Some(picture.clone());
    }
    let mut dyed = DYED.lock().unwrap_or_else(PoisonError::into_inner);
    Some(dyed.entry(stand_in).or_insert_with(|| Arc::new(picture.dyed(stand_in.dye))).clone())
}

fn surface(level: &Level, key: Key, default_color: u32) -> Surface {
    for key in key.overridden_by().into_iter().chain([key]) {
        if let Some(picture) = picture_from(
            level.textures.frames_of(key),
            Usage { placement: Placement::Flat, sheet: Sheet::WHOLE },
        ) {
            return Surface::Texture(picture);
        }
    }
    Surface::Color(level.map.color(key).map_or(default_color, Rgb::packed))
}

/// `None` if no file is named. One that could not be loaded is a checkerboard.
fn picture_from(lookups: &[Lookup], usage: Usage) -> Option<Arc<Picture>> {
    let sources: Vec<Arc<Picture>> =
        lookups.iter().map(|lookup| lookup.picture().unwrap_or(&MISSING_TEXTURE).clone()).collect();
    if sources.is_empty() { None } else { Some(usage.picture(&sources)) }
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
