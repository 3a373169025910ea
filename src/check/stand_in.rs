//! Chooses a built-in picture for a kind of cell that names none.
//!
//! The choice depends only on the kind, so a cell looks the same in every map, whatever else is declared.

use crate::format::cub::{Key, Kind, KindTexture, Map, Role};

// No list has the pictures of `1`, `2` and `D`, or those of a puzzle's part.
const WALLS: &str = "ashlar.png wood.png moss.png metal.png sandstone.png rock.png stone.png hedge-roses.png \
    ashlar-banner.png metal-pipes.png sandstone-glyphs.png ashlar-ivy.png brick-window.png \
    metal-computers.png wine-rack.png ashlar-skulls.png rock-crystals.png sandstone-sun.png \
    moss-chains.png brick-cask.png stars.png metal-console.png";
const FLOORS: &str = "cobbles.png boards.png paving.png grass.png grating.png mosaic.png water.png \
    flagstones.png gravel.png coolant.png cave-roof.png";
const DOORS: &str = "door-steel.png door-bars.png door-gold.png door-gate.png door-portcullis.png";
const ITEMS: &str = "gem.gif spark.gif sun-disc.gif";
const PROPS: &str = "barrels.png drums.png chest.png candle-table.gif brazier.gif cat.png urn.png \
    crystals.png topiary.png sundial.png brazier-blue.gif column.png mushrooms.png palm.png \
    flowers.png stalagmites.png cherry-tree.png plasma-tube.gif bones.png cage.png \
    sun-altar.gif";
const KEYS: &str = "key-brass.gif key-silver.gif key-iron.gif keycard.gif";
const LOCKS: &str = "door-brass.png door-silver.png door-iron.png door-keycard.png";

/// The most common symbols come first, since those get a picture in its own colours.
const DIGITS_FIRST: &str = "23456789ABCDFGHIJKLMOPQRTUVXYZabcdefghijklmnopqrstuvwxyz";
const CAPITALS_FIRST: &str = "ABCFGHIKLMOPRTXZ34567892DJQUVYabcdefghijklmnopqrstuvwxyz";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StandIn {
    /// The name of a built-in file in `textures/`.
    pub file_name: &'static str,
    /// Kinds that share a file differ in this number. With 0, the picture keeps its colours.
    pub dye: usize,
}

impl StandIn {
    /// `None` if the kind needs no picture or names one, even one that is missing.
    pub fn of(kind: &Kind, map: &Map) -> Option<Self> {
        let has_path = |key: Key, index: usize| {
            map.setting(key).is_some_and(|setting| setting.path_spans(&map.text).len() > index)
        };
        let is_needed = match kind.texture {
            KindTexture::None | KindTexture::File(_) => false,
            KindTexture::ByDirection if !map.has_a_wall_setting() => {
                return Some(Self { file_name: "brick.png", dye: 0 });
            }
            KindTexture::ByDirection => false,
            KindTexture::Numbered(index) => !Key::WALLS.into_iter().any(|key| has_path(key, index)),
            KindTexture::Setting(Key::Door | Key::Item) => false,
            KindTexture::Setting(key) => map.setting(key).is_none(),
            KindTexture::StandIn => true,
        };
        // A secret door looks like the wall beside it.
        if !is_needed || kind.behavior.secret {
            return None;
        }
        let order = if matches!(kind.role, Role::Wall | Role::Floor | Role::Door) {
            DIGITS_FIRST
        } else {
            CAPITALS_FIRST
        };
        let rank = order.find(kind.symbol).unwrap_or(order.len() + kind.symbol as usize - usize::from(b'!'));
        let file_names: Vec<&str> = files_for(kind).split(' ').collect();
        Some(Self { file_name: file_names[rank % file_names.len()], dye: rank / file_names.len() })
    }
}

/// The names are separated by spaces.
fn files_for(kind: &Kind) -> &'static str {
    let behavior = &kind.behavior;
    let gives = !behavior.gives.is_empty();
    match kind.role {
        Role::Wall if gives => "lever.png switch.png",
        Role::Wall => WALLS,
        Role::Door if kind.is_lock() => LOCKS,
        Role::Door => DOORS,
        Role::Item if gives => KEYS,
        Role::Item => ITEMS,
        Role::Floor => FLOORS,
        _ if behavior.exit => "exit.gif",
        _ if behavior.leads_to.is_some() => "teleporter.gif teleporter-return.gif",
        _ if gives => "lever-post.png",
        _ if behavior.says.is_some() => "sign.png terminal.png",
        _ => PROPS,
    }
}

/// The built-in files that the map's kinds need as stand-ins.
pub fn stand_in_files(map: &Map) -> impl Iterator<Item = &'static str> {
    map.grid.legend().kinds().iter().filter_map(|kind| Some(StandIn::of(kind, map)?.file_name))
}
