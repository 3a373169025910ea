//! Adding a ready-made kind of cell.

use super::choices::{Choices, Icon, Item, Shape};
use super::picker;
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::overlay::Tone;
use crate::app::{FileChoice, Listing};
use crate::editor::{StepKind, kinds};
use crate::level::Texts;
use crate::level::library::{self, Entry};
use crate::level::project::ROLE;

pub fn open_the_library(context: &mut Context) {
    picker::open(Library, context);
}

struct Library;

impl Choices for Library {
    type Value = &'static Entry;

    fn title(&self, _: &Context) -> String {
        "Library: add a kind to this level".into()
    }

    fn shape(&self) -> Shape {
        Shape::PictureTiles
    }

    fn items(&self, _: Option<&Listing>, _: &Context) -> Vec<Item<Self::Value>> {
        let item = |entry: &'static Entry| Item {
            icon: entry
                .picture
                .as_deref()
                .map_or(Icon::None, |path| Icon::Thumbnail(FileChoice::BuiltIn(path))),
            groups: vec![&entry.group],
            ..Item::new(&entry.name, &describe(entry), entry)
        };
        library::entries().iter().map(item).collect()
    }

    fn choose(&self, entry: Self::Value, context: &mut Context) {
        if let Some(symbol) = kinds::unplaced(entry, context.workspace.map()) {
            return take_kinds(Ok((context.workspace.document().texts().clone(), vec![symbol])), context);
        }
        context.run_edit(move |host, texts| host.add_from_library(entry, texts), take_kinds);
    }
}

fn describe(entry: &Entry) -> String {
    let has = |field| entry.fields.contains_key(field);
    if let Some(partner) = entry.partner() {
        return format!("comes with the {}", partner.name);
    }
    if has("secret") {
        return "a door that looks like a wall".into();
    }
    let traits = [
        ("exit", "ends the level"),
        ("optional", "optional"),
        ("says", "shows a text"),
        ("solid", "solid"),
        ("light", "gives light"),
    ];
    let role = entry.fields[ROLE].as_str().unwrap_or_default();
    Vec::from_iter(
        [role].into_iter().chain(traits.into_iter().filter(|(field, _)| has(field)).map(|(_, words)| words)),
    )
    .join(", ")
}

fn take_kinds(added: Result<(Texts, Vec<char>), String>, context: &mut Context) {
    let (texts, symbols) = match added {
        Ok(added) => added,
        Err(why) => return context.notices.show_and_log(Tone::Warning, format!("Not added: {why}")),
    };
    let name_of = |symbol: char| texts.map.grid.legend().kind_of(symbol).name();
    let mut news = format!("Click on the plan to place the {}.", name_of(symbols[0]));
    if let Some(&partner) = symbols.get(1) {
        news += &format!(" The {} is in the palette too.", name_of(partner));
    }
    context.notices.show(Tone::Good, news);
    context.workspace.change_texts(StepKind::Kind, texts);
    context.announce(Event::KindChosen(symbols[0]));
}
