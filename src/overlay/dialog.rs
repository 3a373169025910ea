//! A question, with the keys that answer it.

use glam::IVec2;

use super::{Canvas, theme};
use crate::geometry::Rect;

#[derive(Clone, Debug)]
pub struct Dialog {
    pub title: String,
    pub text: String,
    pub answers: &'static [(&'static str, &'static str)],
}

pub(super) fn panel(canvas: &mut Canvas, rect: Rect, border: u32) {
    canvas.tint(Rect::at(rect.corner() + canvas.line_height() / 3, rect.size()), 0, 110);
    canvas.fill(rect, theme::PANEL);
    canvas.outline(rect, 2 * canvas.hairline(), border);
}

impl Dialog {
    /// In the middle of the area.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let (cell, line) = (canvas.font.cell, canvas.line_height());
        let pad = line * 3 / 4;
        let width = (cell.x * 56).min(area.width - 3 * pad);
        let indent =
            self.answers.iter().map(|(key, _)| canvas.text_width(key)).max().unwrap_or(0) + 2 * cell.x;
        let answers: i32 =
            self.answers.iter().map(|(_, action)| canvas.paragraph_height(width - indent, action)).sum();
        let height = canvas.paragraph_height(width, &self.title)
            + canvas.paragraph_height(width, &self.text)
            + answers
            + 2 * pad;
        let size = IVec2::new(width, height);
        let mut rest = Rect::at(area.centre() - size / 2, size);
        panel(canvas, rest.inset(-pad), theme::ACCENT);
        for (color, text) in [(theme::ACCENT, &self.title), (theme::TEXT, &self.text)] {
            rest = canvas.paragraph(rest, color, text);
            rest.y += pad;
        }
        for (key, action) in self.answers {
            canvas.text(rest.corner(), theme::ACCENT, key);
            rest.y = canvas
                .paragraph(Rect { x: rest.x + indent, width: width - indent, ..rest }, theme::TEXT, action)
                .y;
        }
    }
}
