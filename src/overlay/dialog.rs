//! A question, with the keys that answer it.

use glam::IVec2;

use super::{Canvas, theme};
use crate::geometry::Rect;

const COLUMNS: i32 = 56;
const SHADOW_ALPHA: u8 = 110;

#[derive(Clone, Debug)]
pub struct Dialog {
    pub title: String,
    pub text: String,
    /// Each answer is a key's label, and what that key does.
    pub answers: Vec<(String, &'static str)>,
}

/// The ground of anything that lies over the view.
pub(super) fn draw_panel(canvas: &mut Canvas, rect: Rect, border_color: u32) {
    let shadow = Rect::at(rect.corner() + canvas.line_height() / 3, rect.size());
    canvas.tint(shadow, theme::BLACK, SHADOW_ALPHA);
    canvas.fill(rect, theme::PANEL);
    canvas.outline(rect, 2 * canvas.hairline(), border_color);
}

impl Dialog {
    /// Draws the dialog in the middle of the area.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let character = canvas.character_size();
        let padding = character.y * 3 / 4;
        let width = (character.x * COLUMNS).min(area.width - 3 * padding);
        let widest_key = self.answers.iter().map(|(key, _)| canvas.text_width(key)).max().unwrap_or(0);
        let indent = widest_key + 2 * character.x;

        let mut height = canvas.paragraph_height(width, &self.title) + padding;
        height += canvas.paragraph_height(width, &self.text) + padding;
        for (_, outcome) in &self.answers {
            height += canvas.paragraph_height(width - indent, outcome);
        }
        let size = IVec2::new(width, height);
        let mut remaining = Rect::at(area.centre() - size / 2, size);
        draw_panel(canvas, remaining.inset(-padding), theme::ACCENT);

        remaining = canvas.paragraph(remaining, theme::ACCENT, &self.title);
        remaining.y += padding;
        remaining = canvas.paragraph(remaining, theme::TEXT, &self.text);
        remaining.y += padding;
        for (key, outcome) in &self.answers {
            canvas.text(remaining.corner(), theme::ACCENT, key);
            let beside_the_key = Rect { x: remaining.x + indent, width: width - indent, ..remaining };
            remaining.y = canvas.paragraph(beside_the_key, theme::TEXT, outcome).y;
        }
    }
}
