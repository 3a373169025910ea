//! Short messages that come and go.

use std::time::Duration;

use glam::IVec2;

use super::{Canvas, theme};
use crate::format::geometry::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Good,
    Warning,
    /// Something that the user asked for has not happened yet.
    Waiting,
    /// Something that the user asked for has failed.
    Alarm,
}

#[derive(Clone, Debug)]
pub struct Notice {
    pub text: String,
    pub tone: Tone,
    /// A notice with no end stays until its cause is gone.
    pub until: Option<Duration>,
}

/// Stacks the notices up from the bottom left of the area, as far as they fit. The newest is lowest, and always drawn.
pub(super) fn draw_notices(canvas: &mut Canvas, area: Rect, notices: &[Notice]) {
    let padding = canvas.line_height() / 4;
    let mut bottom = area.bottom();
    for (age, notice) in notices.iter().rev().enumerate() {
        let text_width = canvas.text_width(&notice.text).min(area.width - 5 * padding);
        let text_size = IVec2::new(text_width, canvas.paragraph_height(text_width, &notice.text));
        let size = text_size + IVec2::new(5 * padding, 2 * padding);
        let rect = Rect::at(IVec2::new(area.x, bottom - size.y), size);
        if rect.y < area.y && age > 0 {
            return;
        }
        let ground = if notice.tone == Tone::Alarm { theme::ERROR_PANEL } else { theme::PANEL };
        canvas.tint(rect, ground, 240);
        canvas.fill(Rect { width: padding, ..rect }, stripe_color(notice.tone));
        let text_corner = rect.corner() + IVec2::new(3 * padding, padding);
        canvas.paragraph(Rect::at(text_corner, text_size), theme::TEXT, &notice.text);
        bottom = rect.y - padding;
    }
}

fn stripe_color(tone: Tone) -> u32 {
    match tone {
        Tone::Plain => theme::PLAYER,
        Tone::Good => theme::GOOD,
        Tone::Warning | Tone::Waiting => theme::WARNING,
        Tone::Alarm => theme::ERROR,
    }
}
