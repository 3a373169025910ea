//! Making a kind of cell (its type, then its character, then its picture), and choosing among the kinds.

use super::choices::{Choices, Icon, Item};
use super::new_picture::PictureUse;
use super::{picker, settings, textures};
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::{FileChoice, Listing};
use crate::editor::kinds;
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
        KindTexture::File(_) | KindTexture::Numbered(_) | KindTexture::StandIn => {
            textures::choose_a_picture(PictureUse::Kind(symbol), context);
        }
        KindTexture::Setting(key) => settings::change_setting(key, context),
        KindTexture::None if kind.role == Role::Floor => settings::change_setting(Key::FloorTexture, context),
        KindTexture::ByDirection => textures::choose_a_picture(PictureUse::Walls, context),
        KindTexture::None => settings::choose_a_setting(context),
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
        let picture = self.picture.clone();
        let choose_the_picture = move |symbol, context: &mut Context| {
            let picture_use = PictureUse::NewKind { symbol, role };
            if picture.is_some() {
                picture_use.take(picture.clone(), context);
            } else {
                textures::choose_a_picture(picture_use, context);
            }
        };
        choose_a_symbol(
            format!("New kind of {}: which character?", role.name()),
            choose_the_picture,
            context,
        );
    }
}

/// Asks for a character that no kind has.
pub fn choose_a_symbol(title: String, then: impl Fn(char, &mut Context) + 'static, context: &mut Context) {
    picker::open(Symbols { title, then }, context);
}

struct Symbols<F> {
    title: String,
    then: F,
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

impl<F: Fn(char, &mut Context)> Choices for Symbols<F> {
    type Value = char;

    fn title(&self, _: &Context) -> String {
        self.title.clone()
    }

    fn placeholder(&self) -> &'static str {
        "type one, or choose"
    }

    fn items(&self, _: Option<&Listing>, context: &Context) -> Vec<Item<char>> {
        let map = context.workspace.map();
        let unknown = unknown_symbols(map);
        let is_free = |symbol: &char| !map.grid.legend().knows(*symbol) && !unknown.contains(symbol);
        let in_the_map =
            unknown.iter().map(|&symbol| Item::new(&symbol.to_string(), "already in this map", symbol));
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
            return Some(Item::refused(typed, &format!("is already the {}", legend.kind_of(symbol).name())));
        }
        if !Legend::may_declare(symbol) {
            return Some(Item::refused(typed, "cannot be seen in a map"));
        }
        Some(Item::new(typed, "", symbol))
    }

    fn choose(&self, symbol: char, context: &mut Context) {
        (self.then)(symbol, context);
    }
}

/// Asks for one of these kinds. Each has a remark, and the picker opens on `first`.
pub fn choose_a_kind(
    title: String,
    kinds: Vec<(char, String)>,
    first: Option<char>,
    then: impl Fn(char, &mut Context) + 'static,
    context: &mut Context,
) {
    picker::open(Kinds { title, kinds, first, then }, context);
}

struct Kinds<F> {
    title: String,
    kinds: Vec<(char, String)>,
    first: Option<char>,
    then: F,
}

impl<F: Fn(char, &mut Context)> Choices for Kinds<F> {
    type Value = char;

    fn title(&self, _: &Context) -> String {
        self.title.clone()
    }

    fn items(&self, _: Option<&Listing>, context: &Context) -> Vec<Item<char>> {
        let legend = context.workspace.map().grid.legend();
        let item = |(symbol, remark): &(char, String)| Item {
            icon: Icon::Kind(*symbol),
            is_in_use: self.first == Some(*symbol),
            ..Item::new(&kinds::label(legend.kind_of(*symbol)), remark, *symbol)
        };
        self.kinds.iter().map(item).collect()
    }

    fn choose(&self, symbol: char, context: &mut Context) {
        (self.then)(symbol, context);
    }
}
