//! Where the editor's parts lie. Drawing and clicking both go by it.

use glam::IVec2;

use crate::editor::Brush;
use crate::geometry::Rect;

#[derive(Clone, Copy, Debug)]
pub struct EditorLayout {
    pub palette: Rect,
    pub plan: Rect,
    /// All that lies beside the plan.
    pub side: Rect,
    pub view: Rect,
    pub settings: Rect,
    pub problems: Rect,
    pub status: Rect,
    pub hints: Rect,
    cell: IVec2,
}

impl EditorLayout {
    /// `cell` is the size of a character, and `settings` how many the map has.
    pub fn new(frame: IVec2, cell: IVec2, settings: usize) -> Self {
        let (line, pad) = (cell.y, cell.y / 2);
        let palette = Rect::new(0, 0, frame.x, line * 2);
        let hints = Rect::new(0, frame.y - line * 4 / 3, frame.x, line * 4 / 3);
        let status = Rect::new(0, hints.y - line * 4 / 3, frame.x, line * 4 / 3);
        let plan = Rect::new(0, palette.bottom(), frame.x * 61 / 100, status.y - palette.bottom());
        let side = Rect::new(plan.right(), plan.y, frame.x - plan.right(), plan.height);
        let view = Rect { height: (side.width * 1000 / 1732).min(side.height * 45 / 100), ..side };
        let settings =
            Rect::new(side.x + pad, view.bottom() + pad, side.width - 2 * pad, settings.max(1) as i32 * line);
        let problems = Rect::new(
            settings.x,
            settings.bottom() + pad,
            settings.width,
            side.bottom() - settings.bottom() - pad,
        );
        Self { palette, plan, side, view, settings, problems, status, hints, cell }
    }

    pub fn buttons(&self) -> impl Iterator<Item = (Brush, Rect)> {
        let (gap, height) = (self.cell.y / 4, self.cell.y * 3 / 2);
        let width = height + 8 * self.cell.x;
        (0..)
            .zip(Brush::ALL)
            .map(move |(index, brush)| (brush, Rect::new(gap + index * (width + gap), gap, width, height)))
    }
}
