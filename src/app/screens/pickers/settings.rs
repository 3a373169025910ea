//! The list of all settings, and the way to change each.

use super::choices::{Choices, Icon, Item};
use super::new_picture::PictureUse;
use super::textures;
use super::{color, kinds, picker};
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::{Listing, Target};
use crate::check::Lookup;
use crate::format::cub::{self, Key, KindTexture, Map};
use crate::level::Level;

const USUAL_RESOLUTIONS: [&str; 5] = ["800 600", "1024 768", "1280 720", "1600 900", "1920 1080"];

pub fn choose_a_setting(context: &mut Context) {
    picker::open(Settings, context);
}

/// Opens the picker that suits the setting. The map need not have it yet.
pub fn change_setting(key: Key, context: &mut Context) {
    let names_a_picture = context.workspace.level().textures.get(&key).and_then(Lookup::picture).is_some();
    if key.takes_color() && !names_a_picture {
        color::choose_a_color_for_the_map(key, context);
    } else if key == Key::Resolution || key.is_ignored() {
        picker::open(TypedValue { key }, context);
    } else {
        textures::choose_a_picture(PictureUse::Setting(key), context);
    }
}

fn set_setting(key: Key, value: &str, context: &mut Context) {
    if let Err(why) = context.workspace.set_setting(key, value) {
        context.notices.show(Tone::Warning, format!("Not changed: {why}"));
    }
}

/// Whether the map has the setting, and would lack nothing without it.
pub(super) fn can_be_removed(key: Key, map: &Map) -> bool {
    if map.setting(key).is_none() {
        return false;
    }
    let is_overridden = key.overridden_by().is_some_and(|other| map.setting(other).is_some());
    !key.is_standard() || is_overridden
}

/// The key as the map spells it, or would, and what it is for.
pub(super) fn describe(key: Key, map: &Map) -> String {
    let spelling = match map.setting(key) {
        Some(setting) => &map.text[setting.key_span.clone()],
        None => map.dialect().spelling_of(&key),
    };
    let meaning = match key {
        Key::North => "north wall",
        Key::South => "south wall",
        Key::West => "west wall",
        Key::East => "east wall",
        Key::Floor => "floor colour",
        Key::Ceiling => "ceiling colour",
        Key::FloorTexture => "floor texture",
        Key::CeilingTexture => "ceiling texture",
        Key::Door => "door texture",
        Key::Item => "item picture",
        Key::Resolution => "window size",
        Key::Picture(_) => "picture",
        Key::Ignored(_) => "project's own",
    };
    format!("{spelling:<2} {meaning}")
}

/// Every setting that the map has or could have, and every kind whose picture the project file names.
pub(super) fn items_of_targets(level: &Level) -> Vec<Item<Target>> {
    let map = &level.map;
    let mut keys = Key::ALL.to_vec();
    for key in map.dialect().keys.iter().map(|declared| declared.key_for_path()) {
        if !keys.contains(&key) {
            keys.push(key);
        }
    }
    let mut items = Vec::new();
    for key in keys {
        let mut item = Item::new(&describe(key, map), map.value(key).unwrap_or("add"), Target::Setting(key));
        item.icon = match (level.textures.get(&key).and_then(Lookup::picture), map.color(key)) {
            (Some(picture), _) => Icon::Picture(picture.clone()),
            (None, color) => Icon::Color(color.unwrap_or(cub::Rgb([0; 3])).packed()),
        };
        items.push(item);
    }
    let north_wall = level.textures.get(&Key::North).and_then(Lookup::picture);
    let icon = north_wall.cloned().map_or(Icon::Color(0), Icon::Picture);
    let after_the_walls = Target::Walls.keys().len();
    items.insert(after_the_walls, Item { icon, ..Item::new("   all four walls", "", Target::Walls) });
    for kind in map.grid.legend().kinds() {
        let file_name = match &kind.texture {
            KindTexture::File(path) => path.file_name().unwrap_or_default().to_string_lossy(),
            KindTexture::StandIn => "add a picture".into(),
            _ => continue,
        };
        let label = format!("{:<2} {}", kind.symbol, kind.name());
        items.push(Item {
            icon: Icon::Kind(kind.symbol),
            ..Item::new(&label, &file_name, Target::Kind(kind.symbol))
        });
    }
    items
}

struct Settings;

impl Choices for Settings {
    type Value = Target;

    fn title(&self, _: &Context) -> String {
        "Add or change a setting".into()
    }

    fn items(&self, _: Option<&Listing>, context: &Context) -> Vec<Item<Target>> {
        items_of_targets(context.workspace.level())
    }

    fn choose(&self, target: Target, context: &mut Context) {
        match target {
            Target::Setting(key) => change_setting(key, context),
            Target::Walls => textures::choose_a_picture(PictureUse::Walls, context),
            Target::Kind(symbol) => kinds::change_texture_of_kind(symbol, context),
        }
    }
}

/// A setting that is neither a picture nor a colour. Choosing `None` removes it.
struct TypedValue {
    key: Key,
}

impl Choices for TypedValue {
    type Value = Option<String>;

    fn title(&self, context: &Context) -> String {
        describe(self.key, context.workspace.map())
    }

    fn placeholder(&self) -> &'static str {
        "type a value"
    }

    fn items(&self, _: Option<&Listing>, context: &Context) -> Vec<Item<Self::Value>> {
        let current = context.workspace.map().value(self.key);
        let mut values = Vec::from_iter(current);
        if self.key == Key::Resolution {
            values.extend(USUAL_RESOLUTIONS.into_iter().filter(|&usual| Some(usual) != current));
        }
        let mut items: Vec<_> =
            values.into_iter().map(|value| Item::new(value, "", Some(value.into()))).collect();
        if current.is_some() {
            items.push(Item::new("remove this setting", "", None));
        }
        items
    }

    fn typed_item(&self, typed: &str, _: Option<&Listing>, _: &Context) -> Option<Item<Self::Value>> {
        if self.key != Key::Resolution {
            return Some(Item::new(typed, "", Some(typed.into())));
        }
        let [width, height] = cub::parse_resolution(&typed.replace(['x', '×', ','], " "))?;
        let value = format!("{width} {height}");
        Some(Item::new(&value, "", Some(value.clone())))
    }

    fn choose(&self, value: Self::Value, context: &mut Context) {
        match value {
            Some(value) => set_setting(self.key, &value, context),
            None => context.workspace.remove_setting(self.key),
        }
    }
}
