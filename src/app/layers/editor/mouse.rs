//! What the mouse does in the editor.

use glam::IVec2;

use super::EditorLayer;
use super::drawing::GROWING_TIME;
use crate::app::Button;
use crate::app::context::Context;
use crate::cub::FLOOR_SYMBOL;

/// A wheel that spins freely can report many steps at once.
const MAX_WHEEL_STEPS: i32 = 8;

/// What a button that is down is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drag {
    Paint(Button),
    Select,
    Pan,
}

impl Drag {
    fn is_ended_by(self, released: Button) -> bool {
        match self {
            Self::Paint(pressed) => released == pressed,
            Self::Select => released != Button::Middle,
            Self::Pan => released == Button::Middle,
        }
    }
}

impl EditorLayer {
    pub fn release_mouse(&mut self) {
        self.drag = None;
    }

    pub(super) fn mouse_move(&mut self, to: IVec2, context: &mut Context) {
        let from = std::mem::replace(&mut self.pointer, to);
        if self.drag == Some(Drag::Pan) {
            let viewport = self.viewport_mut(context);
            viewport.centre -= (to - from).as_dvec2() / viewport.zoom;
        } else if self.drag.is_some() || self.does_the_cursor_follow_the_pointer(context) {
            self.move_cursor(self.cell_under_pointer(context), context);
        }
    }

    fn does_the_cursor_follow_the_pointer(&self, context: &Context) -> bool {
        // Opening the window, or setting the mouse free, moves the pointer too. The cursor must stay on the player.
        let has_just_opened = context.now < GROWING_TIME || self.growth(context).is_some();
        // A selection stays as it is until it is used or cleared.
        let has_selection = self.selection_anchor.is_some();
        !has_just_opened && !has_selection && context.editor_layout().plan.contains(self.pointer)
    }

    /// A drag that leaves the plan goes on along its edge, so nothing is painted out of sight.
    fn cell_under_pointer(&self, context: &Context) -> IVec2 {
        let plan = context.editor_layout().plan;
        let pixel = (self.pointer - plan.corner()).min(plan.size() - 1).max(IVec2::ZERO);
        self.viewport(context).cell_at(pixel)
    }

    pub(super) fn mouse_down(&mut self, button: Button, pixel: IVec2, context: &mut Context) {
        self.pointer = pixel;
        if self.drag.is_some() {
            return;
        }
        let layout = context.editor_layout();
        if let Some(symbol) = self.palette(&layout, context).brush_at(pixel) {
            self.brush = symbol;
        } else if let Some(index) = self.problem_list(&layout, context).problem_at(pixel) {
            self.go_to_problem(index, context);
        } else if layout.plan.contains(pixel) {
            self.begin_drag(button, context);
        }
    }

    fn begin_drag(&mut self, button: Button, context: &mut Context) {
        // A stroke by the keyboard may grow the map as it ends, and this press would then be on another cell.
        if context.workspace.stroke().is_some() {
            context.workspace.end_stroke();
            return;
        }
        if button == Button::Middle {
            self.drag = Some(Drag::Pan);
            return;
        }
        self.move_cursor(self.cell_under_pointer(context), context);
        if context.modifiers.shift {
            self.selection_anchor = Some(self.cursor);
            self.drag = Some(Drag::Select);
            return;
        }
        self.drag = Some(Drag::Paint(button));
        let symbol = if button == Button::Right { FLOOR_SYMBOL } else { self.brush };
        self.begin_stroke(symbol, context);
    }

    pub(super) fn mouse_up(&mut self, button: Button, context: &mut Context) {
        if self.drag.is_some_and(|drag| drag.is_ended_by(button)) {
            self.drag = None;
            context.workspace.end_stroke();
        }
    }

    pub(super) fn wheel(&mut self, steps: i32, context: &mut Context) {
        let steps = steps.clamp(-MAX_WHEEL_STEPS, MAX_WHEEL_STEPS);
        let layout = context.editor_layout();
        if layout.kinds.contains(self.pointer) {
            self.step_brush(-steps, context);
            return;
        }
        let pixel = if layout.plan.contains(self.pointer) { self.pointer } else { layout.plan.centre() };
        self.viewport_mut(context).zoom_by(steps, (pixel - layout.plan.corner()).as_dvec2());
    }
}
