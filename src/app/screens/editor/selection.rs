//! Makes a selection, and moves, copies and removes what is in it. With no selection, these act on the cursor's cell.

use glam::IVec2;

use super::painting::paint;
use super::{EditorScreen, can_paint_or_offer_a_fix};
use crate::app::context::Context;
use crate::app::overlay::Tone;
use crate::editor::{self, Block, Motion};
use crate::format::geometry::Rect;

impl EditorScreen {
    pub fn selection(&self) -> Option<Rect> {
        self.selection_anchor.map(|anchor| Rect::spanning(anchor, self.cursor))
    }

    pub(super) fn selection_or_cursor(&self) -> Rect {
        self.selection().unwrap_or(Rect::at(self.cursor, IVec2::ONE))
    }

    pub(super) fn deselect(&mut self, context: &mut Context) {
        self.selection_anchor = None;
        context.workspace.put_down_the_selection();
    }

    /// The cursor goes to the top left corner.
    fn select(&mut self, area: Rect) {
        self.cursor = area.corner();
        self.selection_anchor = Some(area.corner() + area.size() - 1);
    }

    pub(super) fn select_cell(&mut self, cell: IVec2, context: &mut Context) {
        self.deselect(context);
        self.move_cursor(cell, context);
        self.selection_anchor = Some(self.cursor);
    }

    pub(super) fn extend_selection(&mut self, step: IVec2, context: &mut Context) {
        context.workspace.put_down_the_selection();
        if self.selection_anchor.is_none() && context.workspace.stroke().is_none() {
            self.selection_anchor = Some(self.cursor);
        }
        self.move_cursor_and_reveal(self.cursor + step, context);
    }

    pub(super) fn select_all(&mut self, context: &mut Context) {
        self.deselect(context);
        let whole_map = context.workspace.map().grid.rect();
        if !whole_map.is_empty() {
            self.select(whole_map);
        }
    }

    /// Returns whether it has moved.
    pub(super) fn move_selection(&mut self, motion: Motion, context: &mut Context) -> bool {
        can_paint_or_offer_a_fix(context)
            && context.workspace.move_selection(self.selection_or_cursor(), motion)
    }

    pub(super) fn follow_the_floating_selection(&mut self, area: Rect, context: &Context) {
        self.select(area);
        // Under a drag, the plan must keep still.
        if self.drag.is_none() {
            let viewport = self.viewport_mut(context);
            viewport.reveal(area.corner() + area.size() - 1);
            viewport.reveal(area.corner());
        }
    }

    /// The copy floats just to the right, so that one flip makes it a mirror image.
    pub(super) fn duplicate(&mut self, context: &mut Context) {
        let map = context.workspace.map();
        let area = self.selection_or_cursor().intersect(map.grid.rect());
        if area.is_empty() {
            context.notices.show(Tone::Plain, "There is nothing to duplicate here");
            return;
        }
        let block =
            context.workspace.floating_block(area).cloned().unwrap_or_else(|| Block::of_area(map, area));
        if can_paint_or_offer_a_fix(context) {
            context.workspace.paste(block, area.corner().with_x(area.right()));
        }
    }

    /// A selection that floats leaves what it covered. Any other leaves what a cut does.
    pub(super) fn delete(&mut self, context: &mut Context) {
        let area = self.selection_or_cursor();
        if !context.workspace.remove_selection(area) {
            paint(&editor::cut(&context.workspace.map().grid, area), context);
        }
        self.deselect(context);
    }

    /// With no selection, only the blanks around the map go.
    pub(super) fn crop(&mut self, context: &mut Context) {
        let area = self.selection().unwrap_or(context.workspace.map().grid.rect());
        if can_paint_or_offer_a_fix(context) {
            context.workspace.crop(area);
        }
    }
}
