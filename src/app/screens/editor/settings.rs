//! The panel of the map's settings, each with its line number and a swatch of its texture or colour.

use crate::app::context::Context;
use crate::app::keymap::Command;
use crate::app::overlay::theme;
use crate::app::screens::pickers;
use crate::app::widgets::Ui;
use crate::check::Lookup;
use crate::format::cub::{Key, Setting};
use crate::format::geometry::Rect;
use crate::level::Level;

pub(super) fn show_settings(ui: &mut Ui, mut rect: Rect, context: &mut Context) {
    let level = context.workspace.level().clone();
    let line_height = ui.canvas.line_height();
    let shown_count = (rect.height / line_height - 1).max(0) as usize;
    for setting in level.map.settings.iter().take(shown_count) {
        let row = rect.cut_top(line_height);
        let response = ui.row(row);
        ui.tooltip(
            response,
            format_args!(
                "{}: {}",
                level.map.dialect().meaning_of(setting.key),
                &level.map.text[setting.value.clone()]
            ),
        );
        show_setting(ui, row, setting, &level);
        if response.is_clicked() {
            pickers::change_setting(setting.key, context);
        }
    }
    // The last row leads to every setting, also those that the map lacks or that have no room here.
    let row = rect.cut_top(line_height);
    if ui.row(row).is_clicked() {
        context.run(Command::ListSettings);
    }
    let rest =
        ui.label(row, theme::ACCENT, format_args!("{:>3} ", context.keymap.label(Command::ListSettings)));
    let has_more = level.map.settings.len() > shown_count;
    ui.label(rest, theme::DIM, if has_more { "all settings…" } else { "add or change a setting" });
}

fn show_setting(ui: &mut Ui, row: Rect, setting: &Setting, level: &Level) {
    let (key, text) = (setting.key, &level.map.text);
    let mut rest = ui.label(row, theme::DIM, format_args!("{:>3} ", setting.line));
    let swatch = rest.cut_left(row.height).inset(1);
    let mut is_valid = true;
    if let Some(picture) = level.textures.get(&key).and_then(Lookup::picture) {
        ui.canvas.image(swatch, picture.image());
    } else if let Some(color) = level.map.color(key) {
        ui.canvas.fill(swatch, color.packed());
    } else {
        is_valid = key.is_ignored() || (key == Key::Resolution && level.map.resolution().is_some());
    }
    rest = ui.label(rest, theme::ACCENT, format_args!(" {:<2} ", &text[setting.key_span.clone()]));
    ui.path_label(rest, if is_valid { theme::TEXT } else { theme::ERROR }, &text[setting.value.clone()]);
}
