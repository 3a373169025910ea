//! Opening a map, and naming a new one.

use std::path::Path;

use super::choices::{Choices, Icon, Item, Shape, looks_like_a_path};
use super::picker;
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::screens::{Destination, leave};
use crate::app::{CopyName, FileChoice, FileKind, LevelAction, Listing};
use crate::format::cub::{EXTENSION, has_map_extension};

pub fn choose_a_map(context: &mut Context) {
    picker::open(Maps, context);
}

pub fn choose_a_name_for_a_new_map(context: &mut Context) {
    let project = &context.workspace.document().texts().project;
    let adds_a_level = project.is_in_the_campaign() && context.workspace.file().is_some();
    picker::open(if adds_a_level { Naming::Level(LevelAction::Add) } else { Naming::NewMap }, context);
}

pub fn choose_a_name_for_a_level(action: LevelAction, context: &mut Context) {
    picker::open(Naming::Level(action), context);
}

pub fn choose_a_name_to_save_as(context: &mut Context) {
    picker::open(Naming::SaveAs, context);
}

struct Maps;

impl Choices for Maps {
    type Value = FileChoice;

    fn title(&self, _: &Context) -> String {
        "Open a map".into()
    }

    fn placeholder(&self) -> &'static str {
        "type to filter, or a path that starts with ./ or /"
    }

    fn shape(&self) -> Shape {
        Shape::MapTiles
    }

    fn needs_files(&self) -> Option<FileKind> {
        Some(FileKind::Map)
    }

    fn items(&self, listing: Option<&Listing>, _: &Context) -> Vec<Item<FileChoice>> {
        let mut items = Vec::new();
        for listed in listing.iter().flat_map(|listing| &listing.files) {
            let icon = Icon::Thumbnail(listed.file.clone());
            let groups =
                vec![if matches!(listed.file, FileChoice::BuiltIn(_)) { "built-in" } else { "project" }];
            items.push(Item { icon, groups, ..Item::new(&listed.label, "", listed.file.clone()) });
        }
        items
    }

    fn typed_item(&self, typed: &str, _: Option<&Listing>, _: &Context) -> Option<Item<FileChoice>> {
        if !looks_like_a_path(typed) {
            return None;
        }
        let file = FileChoice::OnDisk(typed.into());
        Some(Item { icon: Icon::Thumbnail(file.clone()), ..Item::new(typed, "", file) })
    }

    fn choose(&self, file: FileChoice, context: &mut Context) {
        leave(Destination::File(file), context);
    }
}

enum Naming {
    NewMap,
    Level(LevelAction),
    SaveAs,
}

impl Naming {
    /// A built-in level is saved into a new folder, unless the name has one. So any name is free.
    fn makes_a_folder(&self, name: &str, context: &Context) -> bool {
        matches!(self, Self::SaveAs)
            && context.workspace.file().is_none()
            && !name.contains(std::path::is_separator)
    }

    fn item(&self, name: &str, listing: Option<&Listing>, context: &Context) -> Item<String> {
        if self.makes_a_folder(name, context) {
            return Item::new(name, "in a new folder of that name", name.into());
        }
        let stays_in_its_folder =
            matches!(self, Self::Level(LevelAction::Duplicate(_) | LevelAction::Rename(_)));
        if stays_in_its_folder && name.contains(std::path::is_separator) {
            return Item::refused(name, "type a name without a folder");
        }
        if is_taken(name, listing) {
            Item::refused(name, "already exists")
        } else {
            Item::new(name, "", name.into())
        }
    }
}

fn is_taken(name: &str, listing: Option<&Listing>) -> bool {
    let Some(listing) = listing else {
        return false;
    };
    let file = FileChoice::OnDisk(listing.map_folder.join(name));
    listing.files.iter().any(|listed| listed.file == file)
}

impl Choices for Naming {
    type Value = String;

    fn title(&self, context: &Context) -> String {
        match self {
            Self::NewMap => "Name the new map".into(),
            Self::Level(LevelAction::Add) => "Name the new level's file".into(),
            Self::Level(LevelAction::Duplicate(name)) => format!("Name the copy of {name}"),
            Self::Level(LevelAction::Rename(name)) => format!("Rename {name} to"),
            Self::SaveAs => format!("Save {} as", context.workspace.file_name()),
        }
    }

    fn placeholder(&self) -> &'static str {
        "type a name"
    }

    fn first_text(&self) -> &str {
        let Self::Level(LevelAction::Rename(name)) = self else { return "" };
        Path::new(name).file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    fn needs_files(&self) -> Option<FileKind> {
        Some(FileKind::Map)
    }

    /// A free name is offered, so that the mouse alone will do.
    fn items(&self, listing: Option<&Listing>, context: &Context) -> Vec<Item<String>> {
        let (model, first_number) = match self {
            Self::NewMap => ("level", 1),
            Self::Level(LevelAction::Add) => ("level", 2),
            Self::Level(LevelAction::Duplicate(name) | LevelAction::Rename(name)) => (name.as_str(), 2),
            Self::SaveAs => (context.workspace.file_name(), 1),
        };
        let stem = Path::new(model).file_stem().unwrap_or_default().to_string_lossy();
        let names = (first_number..).map(|number| match number {
            1 => format!("{stem}.{EXTENSION}"),
            _ => format!("{stem}-{number}.{EXTENSION}"),
        });
        let free = names.map(|name| self.item(&name, listing, context)).find(|item| item.value.is_some());
        Vec::from_iter(free.filter(|_| listing.is_some()))
    }

    fn typed_item(&self, typed: &str, listing: Option<&Listing>, context: &Context) -> Option<Item<String>> {
        if typed.ends_with(std::path::is_separator) {
            return Some(Item::refused(typed, "needs a file name"));
        }
        let name =
            if has_map_extension(Path::new(typed)) { typed.into() } else { format!("{typed}.{EXTENSION}") };
        Some(self.item(&name, listing, context))
    }

    fn choose(&self, name: String, context: &mut Context) {
        match self {
            Self::NewMap => leave(Destination::NewFile(name), context),
            Self::Level(action) => leave(Destination::ChangedLevel(action.clone(), name), context),
            Self::SaveAs => {
                if !context.workspace.save_copy(CopyName::Chosen(name)) {
                    context.notices.show(
                        Tone::Warning,
                        "Not saved under that name: another save is still being written",
                    );
                }
            }
        }
    }
}
