//! The map's settings, each with its line number and a swatch of its texture or colour.

use glam::IVec2;

use super::{Canvas, theme};
use crate::check::Lookup;
use crate::cub::{Key, Setting};
use crate::geometry::Rect;
use crate::level::Level;

pub(super) fn draw_settings(canvas: &mut Canvas, rect: Rect, level: &Level) {
    if level.map.settings.is_empty() {
        canvas.text_cut_at_the_end(rect.corner(), rect.width, theme::DIM, "No settings yet");
        return;
    }
    let line_height = canvas.line_height();
    for (row, setting) in (0..rect.height / line_height).zip(&level.map.settings) {
        draw_setting(
            canvas,
            Rect { y: rect.y + row * line_height, height: line_height, ..rect },
            setting,
            level,
        );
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
