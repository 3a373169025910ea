//! What a picker shows, and what choosing from it does.

use std::path::Path;
use std::sync::Arc;

use crate::app::context::Context;
use crate::app::{FileChoice, FileKind, Listing, Trial};
use crate::format::cub::printable;
use crate::format::texture::Picture;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shape {
    Rows,
    PictureTiles,
    MapTiles,
}

pub(super) enum Icon {
    None,
    Color(u32),
    /// The kind of cell with this symbol.
    Kind(char),
    Picture(Arc<Picture>),
    /// The host makes the thumbnail once the item is in view.
    Thumbnail(FileChoice),
}

pub(super) struct Item<Value> {
    /// Typing filters by the label. It and the detail are safe to print.
    pub label: String,
    pub detail: String,
    pub icon: Icon,
    /// An item with no value cannot be chosen, and its detail says why.
    pub value: Option<Value>,
    /// The picker opens on the item that is in use now.
    pub is_in_use: bool,
    /// The picker has a tab for each group.
    pub groups: Vec<&'static str>,
}

impl<Value> Item<Value> {
    pub fn new(label: &str, detail: &str, value: Value) -> Self {
        Self { value: Some(value), ..Self::refused(label, detail) }
    }

    pub fn refused(label: &str, why: &str) -> Self {
        Self {
            label: printable(label),
            detail: printable(why),
            icon: Icon::None,
            value: None,
            is_in_use: false,
            groups: Vec::new(),
        }
    }
}

pub(super) trait Choices {
    type Value: Clone;

    fn title(&self, context: &Context) -> String;

    fn placeholder(&self) -> &'static str {
        "type to filter"
    }

    /// What the text field starts with.
    fn first_text(&self) -> &str {
        ""
    }

    fn shape(&self) -> Shape {
        Shape::Rows
    }

    /// The files that the host should list for this picker.
    fn needs_files(&self) -> Option<FileKind> {
        None
    }

    /// Called when the picker opens, and again when the files have been listed.
    fn items(&self, listing: Option<&Listing>, context: &Context) -> Vec<Item<Self::Value>>;

    /// An item made of the typed text itself. It comes first.
    fn typed_item(
        &self,
        _typed: &str,
        _listing: Option<&Listing>,
        _context: &Context,
    ) -> Option<Item<Self::Value>> {
        None
    }

    /// What a file that is dropped on the picker chooses.
    fn dropped(&self, _path: &Path) -> Option<Self::Value> {
        None
    }

    /// What the 3D view shows while this value is pointed at.
    fn trial(&self, _value: &Self::Value) -> Option<Trial> {
        None
    }

    fn choose(&self, value: Self::Value, context: &mut Context);
}

/// A plain word filters the list, so only these starts make a typed text a path.
pub(super) fn looks_like_a_path(typed: &str) -> bool {
    ["./", "../", "~/"].iter().any(|start| typed.starts_with(start)) || Path::new(typed).is_absolute()
}
