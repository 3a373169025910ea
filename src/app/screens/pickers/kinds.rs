//! Making a kind of cell: what it is, then its character, then its picture.

use super::choices::{Choices, Item};
use super::new_picture::PictureUse;
use super::{picker, settings, textures};
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::{FileChoice, Listing};
use crate::format::cub::{Key, KindTexture, Legend, Map, Role};

const ROLES: [(Role, &str, &str); 6] = [
    (Role::Wall, "wall", "with a texture of its own"),
    (Role::Floor, "floor", "with a texture of its own"),
    (Role::Door, "door", "slides open"),
    (Role::Item, "item", "is collected"),
    (Role::Prop, "prop", "can be walked through"),
    (Role::SolidProp, "solid prop", "blocks the way"),
];

/// The picture is asked for last, unless it is given.
pub fn make_a_kind(picture: Option<FileChoice>, context: &mut Context) {
    match context.workspace.document().texts().project.require_writable() {
        Ok(()) => picker::open(Roles { picture }, context),
        Err(why) => context.notices.show(Tone::Warning, format!("Cannot make a kind: {why}")),
    }
}

pub fn change_texture_of_kind(symbol: char, context: &mut Context) {
    let kind = context.workspace.map().grid.legend().kind_of(symbol);
    match kind.texture {
        KindTexture::File(_) | KindTexture::StandIn => {
            textures::choose_a_picture(PictureUse::Kind(symbol), context);
        }
        KindTexture::Setting(key) => settings::change_setting(key, context),
        KindTexture::None if kind.role == Role::Floor => settings::change_setting(Key::FloorTexture, context),
        KindTexture::None | KindTexture::ByDirection => settings::choose_a_setting(context),
    }
}

struct Roles {
    picture: Option<FileChoice>,
}

impl Choices for Roles {
    type Value = Role;

    fn title(&self, _: &Context) -> String {
        "New kind of cell: what is it?".into()
    }

    fn items(&self, _: Option<&Listing>, _: &Context) -> Vec<Item<Role>> {
        ROLES.iter().map(|&(role, name, meaning)| Item::new(name, meaning, role)).collect()
    }

    fn choose(&self, role: Role, context: &mut Context) {
        picker::open(Symbols { role, picture: self.picture.clone() }, context);
    }
}

struct Symbols {
    role: Role,
    picture: Option<FileChoice>,
}

/// The characters in the map's rows that its legend lacks, in the order in which they first appear.
fn unknown_symbols(map: &Map) -> Vec<char> {
    let mut rows: Vec<i32> = map.grid.find_role(Role::Unknown).map(|cell| cell.y).take(10_000).collect();
    rows.dedup();
    let mut symbols = Vec::new();
    for symbol in rows.into_iter().flat_map(|y| map.row_symbols(y)) {
        if !map.grid.legend().knows(symbol) && Legend::may_declare(symbol) && !symbols.contains(&symbol) {
            symbols.push(symbol);
        }
    }
    symbols
}

impl Choices for Symbols {
    type Value = char;

    fn title(&self, _: &Context) -> String {
        format!("New kind of {}: which character?", self.role.name())
    }

    fn placeholder(&self) -> &'static str {
        "type one, or choose"
    }

    fn items(&self, _: Option<&Listing>, context: &Context) -> Vec<Item<char>> {
        let map = context.workspace.map();
        let unknown = unknown_symbols(map);
        let is_free = |symbol: &char| !map.grid.legend().knows(*symbol) && !unknown.contains(symbol);
        let in_the_map =
            unknown.iter().map(|&symbol| Item::new(&symbol.to_string(), "in this map already", symbol));
        let free = Legend::SPARE_SYMBOLS
            .chars()
            .filter(is_free)
            .map(|symbol| Item::new(&symbol.to_string(), "", symbol));
        in_the_map.chain(free).collect()
    }

    fn typed_item(&self, typed: &str, _: Option<&Listing>, context: &Context) -> Option<Item<char>> {
        let Ok(symbol) = typed.parse() else {
            return Some(Item::refused(typed, "is more than one character"));
        };
        let legend = context.workspace.map().grid.legend();
        if legend.knows(symbol) {
            return Some(Item::refused(typed, &format!("is the {} already", legend.kind_of(symbol).name())));
        }
        if !Legend::may_declare(symbol) {
            return Some(Item::refused(typed, "cannot be seen in a map"));
        }
        Some(Item::new(typed, "", symbol))
    }

    fn choose(&self, symbol: char, context: &mut Context) {
        let picture_use = PictureUse::NewKind { symbol, role: self.role };
        if self.picture.is_some() {
            picture_use.take(self.picture.clone(), context);
        } else {
            textures::choose_a_picture(picture_use, context);
        }
    }
}
