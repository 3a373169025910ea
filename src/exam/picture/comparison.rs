//! The picture of a failure: the engine's window beside what was expected.

use glam::IVec2;

use crate::app::overlay::{Canvas, Font, theme};
use crate::engine::render::Frame;
use crate::format::geometry::Rect;
use crate::format::texture::Image;

const PANEL_WIDTH: i32 = 560;
const MAX_PANEL_HEIGHT: i32 = 700;
const MARGIN: i32 = 20;
/// The font is as large as in a window of this size.
const FONT_FRAME: IVec2 = IVec2::new(1400, 1000);
const HEADING_LINES: i32 = 3;

pub struct Comparison {
    pub heading: String,
    /// Each has a caption. The last is what was expected.
    pub panels: Vec<(String, Image)>,
}

impl Comparison {
    /// Returns the pixels and their size.
    pub fn draw(&self) -> (Vec<u32>, IVec2) {
        let mut font = Font::new(FONT_FRAME, 1.0);
        let line = font.character_size().y;
        let first = &self.panels[0].1;
        let panel_height = (PANEL_WIDTH * first.height as i32 / first.width as i32).min(MAX_PANEL_HEIGHT);
        let width = self.panels.len() as i32 * (PANEL_WIDTH + MARGIN) + MARGIN;
        let size = IVec2::new(width, (HEADING_LINES + 1) * line + panel_height + 3 * MARGIN);
        let pixels = Frame::capture(size, |frame| {
            let mut canvas = Canvas::new(frame, &mut font);
            canvas.fill(canvas.rect(), theme::PANEL);
            let mut rest = canvas.rect().inset(MARGIN);
            canvas.paragraph(rest.cut_top(HEADING_LINES * line + MARGIN / 2), theme::TEXT, &self.heading);
            for (index, (caption, image)) in self.panels.iter().enumerate() {
                let corner = rest.corner() + IVec2::X * index as i32 * (PANEL_WIDTH + MARGIN);
                let is_expected = index + 1 == self.panels.len();
                canvas.text(corner, if is_expected { theme::GOOD } else { theme::WARNING }, caption);
                let rect = Rect::new(corner.x, corner.y + line + MARGIN / 2, PANEL_WIDTH, panel_height);
                canvas.image_to_fit(rect, image);
                canvas.outline(rect, 1, theme::EDGE);
            }
        });
        (pixels, size)
    }
}
