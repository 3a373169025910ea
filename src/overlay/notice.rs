//! Short messages that come and go.

use std::time::Duration;

use glam::IVec2;

use super::{Canvas, theme};
use crate::geometry::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Warning,
    /// Stays until its cause is gone.
    Alarm,
}

#[derive(Clone, Debug)]
pub struct Notice {
    pub text: String,
    pub tone: Tone,
    pub until: Duration,
}

/// Stacks them up from the bottom left of the area, the newest lowest, as far as they fit.
pub(super) fn draw_notices<'a>(
    canvas: &mut Canvas,
    area: Rect,
    notices: impl DoubleEndedIterator<Item = &'a Notice>,
) {
    let (pad, mut bottom) = (canvas.line_height() / 4, area.bottom());
    for (index, notice) in notices.rev().enumerate() {
        let width = canvas.text_width(&notice.text).min(area.width - 5 * pad);
        let size = IVec2::new(width, canvas.paragraph_height(width, &notice.text));
        let rect = Rect::new(area.x, bottom - size.y - 2 * pad, size.x + 5 * pad, size.y + 2 * pad);
        if rect.y < area.y && index > 0 {
            return;
        }
        let (ground, stripe) = match notice.tone {
            Tone::Plain => (theme::PANEL, theme::PLAYER),
            Tone::Good => (theme::PANEL, theme::GOOD),
            Tone::Warning => (theme::PANEL, theme::WARNING),
            Tone::Alarm => (theme::ERROR_PANEL, theme::ERROR),
        };
        canvas.tint(rect, ground, 240);
        canvas.fill(Rect { width: pad, ..rect }, stripe);
        canvas.paragraph(Rect::at(rect.corner() + IVec2::new(3 * pad, pad), size), theme::TEXT, &notice.text);
        bottom = rect.y - pad;
    }
}
