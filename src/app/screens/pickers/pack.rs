//! Asks for the name of the page or the folder that the game is packed into.

use std::path::Path;

use super::choices::{Choices, Item};
use super::picker;
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::app::screens::questions;
use crate::app::{Listing, PackRequest};
use crate::check::counted;
use crate::level::export::ExistingFiles;
use crate::level::pack::PackFormat;

pub fn choose_a_name_for_a_pack(format: PackFormat, context: &mut Context) {
    let report = &context.workspace.level().report;
    if report.has_errors() {
        context.notices.show(Tone::Warning, format!("Not packed: the map has {}", report.summary()));
        return;
    }
    picker::open(Names(format), context);
}

struct Names(PackFormat);

impl Choices for Names {
    type Value = String;

    fn title(&self, context: &Context) -> String {
        let levels = match context.workspace.map_count() {
            1 => context.workspace.file_name().into(),
            count => counted(count, "level"),
        };
        format!("Pack {levels} as a {}", if self.0 == PackFormat::Page { "web page" } else { "folder" })
    }

    fn placeholder(&self) -> &'static str {
        "type a name"
    }

    fn items(&self, _: Option<&Listing>, _: &Context) -> Vec<Item<String>> {
        let name = if self.0 == PackFormat::Page { "game.html" } else { "packed" };
        vec![Item::new(name, "beside the map", name.into())]
    }

    fn typed_item(&self, typed: &str, _: Option<&Listing>, _: &Context) -> Option<Item<String>> {
        let lacks_its_extension = self.0 == PackFormat::Page && PackFormat::of(Path::new(typed)) != self.0;
        let name = if lacks_its_extension { format!("{typed}.html") } else { typed.into() };
        Some(Item::new(&name, "", name.clone()))
    }

    fn choose(&self, name: String, context: &mut Context) {
        let texts = context.workspace.document().texts().clone();
        questions::pack(
            PackRequest { texts, name, format: self.0, existing_files: ExistingFiles::Keep },
            context,
        );
    }
}
