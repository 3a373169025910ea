//! The map's settings, each with its line number and a swatch of its texture or colour.

use glam::IVec2;

use super::{Canvas, EditorLayout, theme};
use crate::check::Lookup;
use crate::cub::{Key, Setting};
use crate::geometry::Rect;
use crate::keymap::{Command, Keymap};
use crate::level::Level;

pub struct SettingsList<'a> {
    pub level: &'a Level,
    pub layout: EditorLayout,
    pub keymap: &'a Keymap,
}

#[derive(Clone, Copy)]
pub enum SettingsRow<'a> {
    Setting(&'a Setting),
    /// The last row leads to every setting, also those that the map lacks or that have no room here.
    AllSettings,
}

impl<'a> SettingsList<'a> {
    pub fn rows(&self) -> impl Iterator<Item = (SettingsRow<'a>, Rect)> + use<'a> {
        let rect = self.layout.settings;
        let height = self.layout.character_size.y;
        let room = (rect.height / height - 1).max(0) as usize;
        let settings = self.level.map.settings.iter().take(room).map(SettingsRow::Setting);
        let rects = (0..).map(move |index| Rect { y: rect.y + index * height, height, ..rect });
        settings.chain([SettingsRow::AllSettings]).zip(rects)
    }

    pub fn row_at(&self, pixel: IVec2) -> Option<SettingsRow<'a>> {
        self.rows().find(|(_, rect)| rect.contains(pixel)).map(|(row, _)| row)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, pointer: IVec2) {
        for (row, rect) in self.rows() {
            if rect.contains(pointer) {
                canvas.fill(rect, theme::HOVERED);
            }
            match row {
                SettingsRow::Setting(setting) => draw_setting(canvas, rect, setting, self.level),
                SettingsRow::AllSettings => {
                    let key = self.keymap.label(Command::ListSettings);
                    let end = canvas.text(rect.corner(), theme::ACCENT, format_args!("{key:>3} "));
                    canvas.text(end, theme::DIM, "add or change a setting");
                }
            }
        }
    }
}

fn draw_setting(canvas: &mut Canvas, row: Rect, setting: &Setting, level: &Level) {
    let text = &level.map.text;
    let mut at = canvas.text(row.corner(), theme::DIM, format_args!("{:>3} ", setting.line));
    draw_swatch(canvas, Rect::at(at, IVec2::splat(row.height)).inset(1), setting.key, level);
    at.x += row.height;
    at = canvas.text(at, theme::ACCENT, format_args!(" {:<2} ", &text[setting.key_span.clone()]));
    let color = if has_a_value_that_works(setting.key, level) { theme::TEXT } else { theme::ERROR };
    canvas.text_cut_at_the_start(at, row.right() - at.x, color, &text[setting.value.clone()]);
}

fn draw_swatch(canvas: &mut Canvas, rect: Rect, key: Key, level: &Level) {
    if let Some(picture) = level.textures.get(&key).and_then(Lookup::picture) {
        canvas.image(rect, picture.image());
    } else if let Some(color) = level.map.color(key) {
        canvas.fill(rect, color.packed());
    }
}

fn has_a_value_that_works(key: Key, level: &Level) -> bool {
    match key {
        Key::Resolution => level.map.resolution().is_some(),
        Key::Ignored(_) => true,
        _ => level.textures.get(&key).and_then(Lookup::picture).is_some() || level.map.color(key).is_some(),
    }
}
