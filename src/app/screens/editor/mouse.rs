//! What the mouse does in the editor.

use glam::IVec2;

use super::drawing::GROWING_TIME;
use super::{EditorScreen, three_d};
use crate::app::Button;
use crate::app::context::Context;
use crate::editor::{Brush, Motion, Tool};
use crate::format::cub::FLOOR_SYMBOL;
use crate::format::geometry::Compass;

/// What a button that is down is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drag {
    Paint(Button),
    Select,
    /// If the selection never moves, the press was a click, which deselects.
    MoveSelection {
        held_cell: IVec2,
        has_moved: bool,
    },
    Pan {
        button: Button,
        last_pixel: IVec2,
    },
    /// A press in the 3D view is a click until the pointer has gone some way.
    ClickOrLook {
        first_pixel: IVec2,
    },
    Look {
        last_pixel: IVec2,
    },
}

impl Drag {
    fn is_ended_by(self, released: Button) -> bool {
        match self {
            Self::Paint(pressed) | Self::Pan { button: pressed, .. } => released == pressed,
            _ => released != Button::Middle,
        }
    }
}

impl EditorScreen {
    pub fn release_mouse(&mut self) {
        self.drag = None;
    }

    pub(super) fn mouse_move(&mut self, context: &mut Context) {
        let pointer = context.pointer;
        match self.drag {
            Some(Drag::Pan { button, last_pixel }) => {
                let viewport = self.viewport_to_zoom_or_pan(context);
                viewport.centre -= (pointer - last_pixel).as_dvec2() / viewport.zoom;
                self.drag = Some(Drag::Pan { button, last_pixel: pointer });
            }
            Some(Drag::ClickOrLook { first_pixel })
                if (pointer - first_pixel).abs().max_element() < context.character_size.x => {}
            Some(Drag::ClickOrLook { first_pixel: last_pixel } | Drag::Look { last_pixel }) => {
                three_d::look_around(pointer - last_pixel, context);
                self.drag = Some(Drag::Look { last_pixel: pointer });
            }
            Some(Drag::MoveSelection { held_cell, .. }) => self.drag_the_selection(held_cell, context),
            None if !self.cursor_follows_pointer(context) => {}
            None | Some(Drag::Paint(_) | Drag::Select) => {
                self.move_cursor(self.cell_under_pointer(context), context)
            }
        }
    }

    fn drag_the_selection(&mut self, held_cell: IVec2, context: &mut Context) {
        let cell = self.cell_under_pointer(context);
        if cell == held_cell || self.selection_anchor.is_none() {
            return;
        }
        if self.move_selection(Motion::By(cell - held_cell), context) {
            self.drag = Some(Drag::MoveSelection { held_cell: cell, has_moved: true });
        }
    }

    fn cursor_follows_pointer(&self, context: &Context) -> bool {
        // Opening the window, or setting the mouse free, moves the pointer too. The cursor must stay on the player.
        let has_just_opened = context.now < GROWING_TIME || self.growth(context).is_some();
        // A selection stays as it is until it is used or cleared.
        let has_selection = self.selection_anchor.is_some();
        !has_just_opened && !has_selection && context.editor_layout().plan.contains(context.pointer)
    }

    /// A drag that leaves the plan goes on along its edge, so nothing is painted out of sight.
    fn cell_under_pointer(&self, context: &Context) -> IVec2 {
        let plan = context.editor_layout().plan;
        let pixel = (context.pointer - plan.corner()).min(plan.size() - 1).max(IVec2::ZERO);
        self.viewport(context).cell_at(pixel)
    }

    pub(super) fn mouse_down(&mut self, button: Button, context: &mut Context) {
        if self.drag.is_some() {
            return;
        }
        // A stroke by the keyboard may grow the map as it ends, and this press would then be on another cell.
        if context.workspace.stroke().is_some() {
            context.workspace.end_stroke();
            return;
        }
        let layout = context.editor_layout();
        if layout.plan.contains(context.pointer) {
            self.press_on_the_plan(button, context);
        } else if layout.view.contains(context.pointer) {
            self.press_in_the_3d_view(button, context);
        }
    }

    fn press_on_the_plan(&mut self, button: Button, context: &mut Context) {
        if button == Button::Middle || (button == Button::Left && context.modifiers.control) {
            self.drag = Some(Drag::Pan { button, last_pixel: context.pointer });
            return;
        }
        let cell = self.cell_under_pointer(context);
        let is_left = button == Button::Left;
        let is_on_the_selection = self.selection().is_some_and(|selection| selection.contains(cell));
        if context.modifiers.alt {
            self.deselect(context);
            self.move_cursor(cell, context);
            self.pick_brush_at_cursor(context);
        } else if is_left && is_on_the_selection && !context.modifiers.shift {
            self.drag = Some(Drag::MoveSelection { held_cell: cell, has_moved: false });
        } else if context.modifiers.shift || (is_left && self.toolbox.tool == Tool::Select) {
            self.select_cell(cell, context);
            self.drag = Some(Drag::Select);
        } else {
            self.move_cursor(cell, context);
            self.drag = Some(Drag::Paint(button));
            let brush = if is_left { self.toolbox.brush() } else { Brush::Kind(FLOOR_SYMBOL) };
            self.begin_stroke(brush, context);
        }
    }

    fn press_in_the_3d_view(&mut self, button: Button, context: &mut Context) {
        match (button, three_d::cell_under_the_pointer(context)) {
            (Button::Left, _) => self.drag = Some(Drag::ClickOrLook { first_pixel: context.pointer }),
            (Button::Right, Some(cell)) => {
                self.deselect(context);
                self.move_cursor_and_reveal(cell, context);
                self.toggle_wall(cell, context);
            }
            _ => {}
        }
    }

    fn click_in_the_3d_view(&mut self, context: &mut Context) {
        let Some(cell) = three_d::cell_under_the_pointer(context) else {
            return;
        };
        if context.modifiers.shift {
            self.extend_selection(cell - self.cursor, context);
            return;
        }
        self.select_cell(cell, context);
        self.reveal_cursor(context);
        if context.modifiers.alt {
            self.pick_brush_at_cursor(context);
        }
    }

    pub(super) fn mouse_up(&mut self, button: Button, context: &mut Context) {
        match self.drag.take_if(|drag| drag.is_ended_by(button)) {
            Some(Drag::ClickOrLook { .. }) => self.click_in_the_3d_view(context),
            Some(Drag::MoveSelection { held_cell, has_moved: false }) => {
                self.deselect(context);
                self.move_cursor(held_cell, context);
            }
            Some(_) => context.workspace.end_stroke(),
            None => {}
        }
        self.keep_the_map_in_view(context);
    }

    pub(super) fn wheel(&mut self, steps: i32, context: &mut Context) {
        let layout = context.editor_layout();
        let pointer = context.pointer;
        if layout.view.contains(pointer) {
            three_d::walk(steps, context);
        } else if context.modifiers.shift {
            for _ in 0..steps.abs() {
                self.pan(if steps > 0 { Compass::North } else { Compass::South }, context);
            }
        } else {
            let pixel = if layout.plan.contains(pointer) { pointer } else { layout.plan.centre() };
            self.viewport_to_zoom_or_pan(context).zoom_by(steps, (pixel - layout.plan.corner()).as_dvec2());
        }
    }
}
