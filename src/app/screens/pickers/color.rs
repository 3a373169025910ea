//! Choosing a colour: by pointing, with the arrows, or by typing. The document follows at once, as one step.

use std::path::Path;
use std::sync::Arc;

use glam::IVec2;

use super::panel::{Panel, close, notify_picker, run_in_picker, show_preview_area};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::keymap::{Command, Scope};
use crate::app::overlay::theme;
use crate::app::screens::{Handling, Screen};
use crate::app::widgets::{Hsv, TextField, Ui};
use crate::app::workspace::LiveEdit;
use crate::editor::fields::parse_color;
use crate::format::cub::{Key, Rgb, printable};
use crate::level::Texts;

const GREY: Rgb = Rgb([128; 3]);
/// In characters and lines.
const LARGEST_CONTENTS: IVec2 = IVec2::new(52, 16);

pub(super) fn choose_a_color_for_the_map(key: Key, context: &mut Context) {
    let map = context.workspace.map();
    let mut title = super::settings::describe(key, map);
    if key.overridden_by().is_some_and(|texture_key| map.setting(texture_key).is_some()) {
        title += " (a texture hides it)";
    }
    let write = move |texts: &Texts, color: Rgb| {
        let edits = texts.map.set(key, &color.to_string()).map_err(|why| why.to_string())?;
        Ok(texts.with_map(Arc::new(texts.map.with_edits(&edits))))
    };
    choose_a_color(&title, map.color(key), write, context);
}

pub fn choose_a_color(
    title: &str,
    old_color: Option<Rgb>,
    write: impl Fn(&Texts, Rgb) -> Result<Texts, String> + 'static,
    context: &mut Context,
) {
    show_preview_area(context);
    context.open(ColorPicker {
        title: printable(title),
        write: Box::new(write),
        edit: LiveEdit::default(),
        old_color,
        color: Hsv::default().changed_to(old_color.unwrap_or(GREY)),
        field: TextField::default(),
        error: None,
    });
}

type Writer = Box<dyn Fn(&Texts, Rgb) -> Result<Texts, String>>;

struct ColorPicker {
    title: String,
    write: Writer,
    edit: LiveEdit,
    old_color: Option<Rgb>,
    color: Hsv,
    field: TextField,
    error: Option<String>,
}

impl ColorPicker {
    fn write_color(&mut self, context: &mut Context) {
        let color = self.color.to_rgb();
        context.workspace.cancel(&mut self.edit);
        // The old colour keeps its spelling.
        let write = |texts: &Texts| (self.write)(texts, color);
        self.error = if Some(color) == self.old_color && !self.edit.has_been_kept() {
            None
        } else {
            context.workspace.adjust(&mut self.edit, write).err()
        };
    }

    fn read_the_field(&mut self, context: &mut Context) {
        match parse_color(self.field.text()) {
            Some(color) => self.color = self.color.changed_to(color),
            None if self.field.text().trim().is_empty() => {}
            None => {
                self.error = Some("A colour is three numbers from 0 to 255".into());
                return;
            }
        }
        self.write_color(context);
    }
}

impl Screen for ColorPicker {
    fn scope(&self) -> Scope {
        Scope::Picker
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        let (area, size) = (context.area_for_a_picker(), LARGEST_CONTENTS * ui.canvas.character_size());
        let mut panel = Panel::show(ui, area, size, &self.title, self.color.to_rgb());
        let mut row = panel.contents.cut_bottom(ui.lines(1.5));
        panel.contents.cut_bottom(ui.lines(0.5));

        if ui.text_field(panel.field, &mut self.field, "type 220,100,0 or #dc6400", true) {
            self.read_the_field(context);
        }
        if ui.color(panel.contents, &mut self.color) {
            self.field = TextField::default();
            self.write_color(context);
        }
        let color = self.color.to_rgb();
        let quarter = row.width / 4;
        ui.canvas.fill(row.cut_left(quarter), self.old_color.map_or(theme::FIELD, Rgb::packed));
        ui.canvas.fill(row.cut_left(quarter), color.packed());
        row.cut_left(ui.lines(0.5));
        let is_chosen = ui.button(row, context.keymap.label(Command::Confirm), "use it", true).is_clicked()
            || ui.take_command(Command::Confirm);

        let [hue_back, hue_on] =
            [Command::PreviousPage, Command::NextPage].map(|command| context.keymap.label(command));
        if let Some(error) = &self.error {
            ui.label_to_fit(panel.footer, theme::ERROR, error);
        } else {
            ui.label(panel.footer, theme::DIM, format_args!("Arrows: shade   {hue_back}, {hue_on}: hue"));
        }
        if is_chosen && self.error.is_none() {
            self.write_color(context);
            close(context);
        }
        if panel.is_cancelled(ui) {
            context.workspace.cancel(&mut self.edit);
            close(context);
        }
    }

    fn run(&mut self, command: Command, _: &mut Context) -> Handling {
        run_in_picker(command)
    }

    fn take_dropped_file(&mut self, _: &Path, context: &mut Context) -> Handling {
        close(context);
        Handling::PassedDown
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        notify_picker(event, context);
    }
}
