//! The marks of the live link: the text cursor's cell, and a label that says whose text is on the screen.

use std::fmt::{self, Display};

use glam::IVec2;

use super::plan::Plan;
use super::plan_marks::Weight;
use super::view_marks::mark_cells_in_view;
use super::{Canvas, theme};
use crate::engine::game::World;
use crate::engine::render::Camera;
use crate::format::cub::TextPosition;
use crate::format::geometry::Rect;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LinkMarks {
    /// `None` while no text editor has the map open.
    pub status: Option<LinkStatus>,
    pub text_cursor: Option<IVec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkStatus {
    InStep,
    UnsavedText,
    BothUnsaved,
    Clashing(usize),
    Broken(TextPosition),
    CannotBeCombined,
    OnlyWhilePlaying,
}

impl Display for LinkStatus {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InStep => write!(formatter, "text editor linked"),
            Self::UnsavedText => write!(formatter, "● showing unsaved text"),
            Self::BothUnsaved => write!(formatter, "● showing unsaved text and your edits here"),
            Self::Clashing(1) => write!(formatter, "● showing unsaved text, but 1 cell clashes"),
            Self::Clashing(count) => write!(formatter, "● showing unsaved text, but {count} cells clash"),
            Self::Broken(position) => write!(formatter, "● the unsaved text has an error at {position}"),
            Self::CannotBeCombined => write!(formatter, "● the unsaved text clashes with your edits here"),
            Self::OnlyWhilePlaying => write!(formatter, "● the unsaved text moves cells: play to see it"),
        }
    }
}

impl LinkMarks {
    /// Draws the label in the top right corner of the area.
    pub fn draw_status(&self, canvas: &mut Canvas, area: Rect) {
        let Some(status) = self.status else { return };
        let color = match status {
            LinkStatus::InStep => theme::DIM,
            LinkStatus::UnsavedText | LinkStatus::BothUnsaved => theme::TEXT_CURSOR,
            _ => theme::WARNING,
        };
        let width = canvas.text_width(status) + 2 * canvas.character_size().x;
        canvas.label(IVec2::new((area.right() - width).max(area.x), area.y), color, status);
    }

    /// The canvas is the 3D view, which was drawn with this camera.
    pub fn draw_in_view(&self, canvas: &mut Canvas, world: &World, camera: &Camera) {
        if let Some(cell) = self.text_cursor {
            mark_cells_in_view(canvas, world, camera, Rect::at(cell, IVec2::ONE), theme::TEXT_CURSOR);
        }
    }

    pub(super) fn draw_on_plan(&self, plan: &mut Plan) {
        if let Some(cell) = self.text_cursor {
            plan.frame_cell(cell, theme::TEXT_CURSOR, Weight::Normal);
        }
    }
}
