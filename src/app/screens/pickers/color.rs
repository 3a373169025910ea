//! Choosing the colour of the floor or the ceiling: by pointing, with the arrows, or typed.

use std::path::Path;

use glam::IVec2;

use super::panel::{Panel, close, make_room_for_a_trial, notify_picker, run_in_picker};
use crate::app::Trial;
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::keymap::{Command, Scope};
use crate::app::overlay::theme;
use crate::app::screens::{Handling, Screen};
use crate::app::widgets::{Hsv, TextField, Ui};
use crate::format::cub::{self, ColorFault, Key, Rgb, printable};

const GREY: Rgb = Rgb([128; 3]);
/// In characters and lines.
const LARGEST_CONTENTS: IVec2 = IVec2::new(52, 16);

pub(super) fn choose_a_color(key: Key, context: &mut Context) {
    make_room_for_a_trial(context);
    let map = context.workspace.map();
    let mut title = super::settings::describe(key, map);
    if key.overridden_by().is_some_and(|texture_key| map.setting(texture_key).is_some()) {
        title += " (a texture hides it)";
    }
    let old_color = map.color(key);
    let color = Hsv::default().changed_to(old_color.unwrap_or(GREY));
    context.open(ColorPicker {
        key,
        title: printable(title),
        old_color,
        color,
        field: TextField::default(),
        is_invalid: false,
    });
}

struct ColorPicker {
    key: Key,
    title: String,
    old_color: Option<Rgb>,
    color: Hsv,
    field: TextField,
    /// The typed text is not a colour.
    is_invalid: bool,
}

impl ColorPicker {
    fn read_the_field(&mut self) {
        let text = self.field.text().trim();
        self.is_invalid = false;
        match cub::parse_color(text) {
            Ok(color) | Err((ColorFault::Hex(color), _)) => self.color = self.color.changed_to(color),
            Err(_) => self.is_invalid = !text.is_empty(),
        }
    }
}

impl Screen for ColorPicker {
    fn scope(&self) -> Scope {
        Scope::Picker
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        let (area, size) =
            (context.editor_layout().large_view, LARGEST_CONTENTS * ui.canvas.character_size());
        let mut panel = Panel::show(ui, area, size, &self.title, self.color.to_rgb());
        let mut row = panel.contents.cut_bottom(ui.lines(1.5));
        panel.contents.cut_bottom(ui.lines(0.5));

        let color_before = self.color;
        if ui.text_field(panel.field, &mut self.field, "type 220,100,0 or #dc6400", true, context) {
            self.read_the_field();
        }
        if ui.color(panel.contents, &mut self.color) {
            (self.field, self.is_invalid) = (TextField::default(), false);
        }
        let color = self.color.to_rgb();
        if self.color != color_before {
            context.shown.show_trial(Trial::Color(self.key, color));
        }
        let quarter = row.width / 4;
        ui.canvas.fill(row.cut_left(quarter), self.old_color.map_or(theme::FIELD, Rgb::packed));
        ui.canvas.fill(row.cut_left(quarter), color.packed());
        row.cut_left(ui.lines(0.5));
        let is_chosen =
            ui.button(row, "", "use this colour", true).is_clicked() || ui.take_command(Command::Confirm);

        let [hue_back, hue_on, choose] = [Command::PreviousPage, Command::NextPage, Command::Confirm]
            .map(|command| context.keymap.label(command));
        if self.is_invalid {
            ui.label(panel.footer, theme::ERROR, "A colour is three numbers from 0 to 255");
        } else {
            ui.label(
                panel.footer,
                theme::DIM,
                format_args!("Arrows shade   {hue_back} {hue_on} hue   {choose} choose"),
            );
        }
        if is_chosen && !self.is_invalid {
            close(context);
            // The same colour keeps its spelling.
            if Some(color) != self.old_color {
                super::settings::set_setting(self.key, &color.to_string(), context);
            }
        }
        panel.close_on_cancel(ui, context);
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
