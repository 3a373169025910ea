//! Choosing a picture for a setting or a kind of cell, and a use for a picture that was dropped on the window.

use std::path::Path;

use super::choices::{Choices, Icon, Item, Shape, looks_like_a_path};
use super::new_picture::PictureUse;
use super::{kinds, picker, settings};
use crate::app::context::Context;
use crate::app::{FileChoice, FileKind, ListedFile, Listing, Target, Trial};
use crate::format::cub::{Key, has_map_extension};

pub fn choose_a_picture(picture_use: PictureUse, context: &mut Context) {
    picker::open(Pictures { picture_use }, context);
}

struct Pictures {
    picture_use: PictureUse,
}

impl Choices for Pictures {
    type Value = Option<FileChoice>;

    fn title(&self, context: &Context) -> String {
        let legend = context.workspace.map().grid.legend();
        match self.picture_use {
            PictureUse::Setting(key) => settings::describe(key, context.workspace.map()),
            PictureUse::NewKind { symbol, role } => format!("Picture for the {} {symbol}", role.name()),
            PictureUse::Walls => "Texture for all four walls".into(),
            PictureUse::Kind(symbol) => format!("Picture for the {}", legend.kind_of(symbol).name()),
            PictureUse::UsedKind(symbol) => {
                format!("Picture for the {} after use", legend.kind_of(symbol).name())
            }
        }
    }

    fn placeholder(&self) -> &'static str {
        "type to filter, or drop a picture here"
    }

    fn shape(&self) -> Shape {
        Shape::PictureTiles
    }

    fn needs_files(&self) -> Option<FileKind> {
        Some(FileKind::Picture)
    }

    fn items(&self, listing: Option<&Listing>, context: &Context) -> Vec<Item<Self::Value>> {
        let Some(listing) = listing else {
            return Vec::new();
        };
        let mut items = Vec::new();
        match self.picture_use {
            PictureUse::Setting(key) if key.takes_color() => {
                items.push(Item::new("none", "a plain colour", None))
            }
            PictureUse::Setting(key) if !settings::can_be_removed(key, context.workspace.map()) => {}
            PictureUse::Walls => {}
            PictureUse::Setting(_) | PictureUse::UsedKind(_) => {
                items.push(Item::new("none", "remove this setting", None))
            }
            PictureUse::Kind(_) | PictureUse::NewKind { .. } => {
                items.push(Item::new("none", "show a stand-in", None))
            }
        }
        let best_group = self.picture_use.library_group(context.workspace.map().grid.legend());
        let groups_of = |listed: &ListedFile| {
            let is_in_the_project = matches!(listed.file, FileChoice::OnDisk(_));
            Vec::from_iter(is_in_the_project.then_some("project").into_iter().chain(listed.group))
        };
        let mut files = Vec::from_iter(&listing.files);
        files.sort_by_cached_key(|listed| {
            let group = groups_of(listed).first().copied();
            (group != Some("project"), group != Some(best_group), group)
        });
        for listed in files {
            items.push(Item {
                groups: groups_of(listed),
                icon: Icon::Thumbnail(listed.file.clone()),
                is_in_use: listed.used_for.contains(&self.picture_use.target()),
                ..Item::new(&listed.label, "", Some(listed.file.clone()))
            });
        }
        items
    }

    fn typed_item(&self, typed: &str, _: Option<&Listing>, _: &Context) -> Option<Item<Self::Value>> {
        if !looks_like_a_path(typed) {
            return None;
        }
        let file = FileChoice::OnDisk(typed.into());
        Some(Item { icon: Icon::Thumbnail(file.clone()), ..Item::new(typed, "", Some(file)) })
    }

    fn dropped(&self, path: &Path) -> Option<Self::Value> {
        if has_map_extension(path) { None } else { Some(Some(FileChoice::OnDisk(path.into()))) }
    }

    fn trial(&self, picture: &Self::Value) -> Option<Trial> {
        Some(Trial { target: self.picture_use.target(), picture: picture.clone()? })
    }

    fn choose(&self, picture: Self::Value, context: &mut Context) {
        self.picture_use.take(picture, context);
    }
}

pub fn choose_a_use_for_a_picture(file: FileChoice, context: &mut Context) {
    picker::open(Uses { file }, context);
}

/// Choosing `None` makes a new kind of cell.
struct Uses {
    file: FileChoice,
}

impl Choices for Uses {
    type Value = Option<Target>;

    fn title(&self, _: &Context) -> String {
        let path = match &self.file {
            FileChoice::OnDisk(path) => path,
            FileChoice::BuiltIn(path) => Path::new(path),
        };
        format!("Use {} for", path.file_name().unwrap_or_default().display())
    }

    fn items(&self, _: Option<&Listing>, context: &Context) -> Vec<Item<Self::Value>> {
        let mut items = Vec::new();
        for Item { label, detail, icon, value, .. } in settings::items_of_targets(context.workspace.level()) {
            let takes_no_picture = |key: Key| key.takes_color() || key.is_ignored() || key == Key::Resolution;
            if !matches!(value, Some(Target::Setting(key)) if takes_no_picture(key)) {
                items.push(Item { icon, ..Item::new(&label, &detail, value) });
            }
        }
        items.push(Item::new("a new kind of cell", "", None));
        items
    }

    fn trial(&self, target: &Self::Value) -> Option<Trial> {
        Some(Trial { target: (*target)?, picture: self.file.clone() })
    }

    fn choose(&self, target: Self::Value, context: &mut Context) {
        let picture = Some(self.file.clone());
        match target {
            Some(Target::Setting(key)) => PictureUse::Setting(key).take(picture, context),
            Some(Target::Walls) => PictureUse::Walls.take(picture, context),
            Some(Target::Kind(symbol)) => PictureUse::Kind(symbol).take(picture, context),
            None => kinds::make_a_kind(picture, context),
        }
    }
}
