//! Exporting the map for another engine: the format of its textures, and then the folder.

use super::choices::{Choices, Item};
use super::picker;
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::screens::questions;
use crate::app::{ExportRequest, Listing};
use crate::level::export::{ExistingFiles, TextureFormat};

const USUAL_FOLDER: &str = "export";

pub fn choose_an_export(context: &mut Context) {
    let report = &context.workspace.level().report;
    if report.is_broken() {
        context.notices.show(Tone::Warning, format!("Not exported: the map has {}", report.summary()));
        return;
    }
    picker::open(Formats, context);
}

struct Formats;

impl Choices for Formats {
    type Value = TextureFormat;

    fn title(&self, _: &Context) -> String {
        "Export: which library does the engine use?".into()
    }

    fn items(&self, _: Option<&Listing>, _: &Context) -> Vec<Item<TextureFormat>> {
        vec![
            Item::new("miniLibX", "XPM textures", TextureFormat::Xpm),
            Item::new("MLX42", "PNG textures", TextureFormat::Png),
        ]
    }

    fn choose(&self, format: TextureFormat, context: &mut Context) {
        picker::open(Folders { format }, context);
    }
}

struct Folders {
    format: TextureFormat,
}

impl Choices for Folders {
    type Value = String;

    fn title(&self, _: &Context) -> String {
        "Export: into which folder?".into()
    }

    fn placeholder(&self) -> &'static str {
        "type the folder that the engine is run from"
    }

    fn items(&self, _: Option<&Listing>, _: &Context) -> Vec<Item<String>> {
        vec![Item::new(USUAL_FOLDER, "beside the map", USUAL_FOLDER.into())]
    }

    fn typed_item(&self, typed: &str, _: Option<&Listing>, _: &Context) -> Option<Item<String>> {
        Some(Item::new(typed, "", typed.into()))
    }

    fn choose(&self, folder: String, context: &mut Context) {
        let texts = context.workspace.document().texts().clone();
        let request =
            ExportRequest { texts, folder, format: self.format, existing_files: ExistingFiles::Keep };
        questions::export(request, context);
    }
}
