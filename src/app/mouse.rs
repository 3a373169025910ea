//! What the mouse does.

use glam::IVec2;

use super::draw::GROWING;
use super::{App, Button};
use crate::editor::Brush;

const RADIANS_A_COUNT: f64 = 0.0025;

/// What a button that is down is doing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Drag {
    Paint(Button),
    Select,
    Pan,
}

impl App {
    fn takes_mouse(&self) -> bool {
        self.session.question.is_none() && !self.session.awaited.open
    }

    /// A drag that leaves the plan goes on along its edge, so nothing is painted out of sight.
    fn cell_under_pointer(&mut self) -> IVec2 {
        let plan = self.layout().plan;
        let pixel = (self.pointer - plan.corner()).min(plan.size() - 1).max(IVec2::ZERO);
        self.viewport().cell_at(pixel)
    }

    pub(super) fn mouse_move(&mut self, to: IVec2, by: i32) {
        let from = std::mem::replace(&mut self.pointer, to);
        if self.has_mouse {
            return self
                .session
                .world
                .turn_player(f64::from(by) * RADIANS_A_COUNT * self.settings.sensitivity);
        }
        if !self.is_editing || !self.takes_mouse() {
            return;
        }
        // Opening the window, or setting the mouse free, moves it too. That must not take the cursor off the player.
        let is_meant = self.now >= GROWING && self.growth().is_none();
        // A selection stays as it is until it is used or cleared.
        let hovers = is_meant && self.layout().plan.contains(to) && self.session.editor.anchor.is_none();
        if self.drag == Some(Drag::Pan) {
            let viewport = self.viewport();
            viewport.centre -= (to - from).as_dvec2() / viewport.zoom;
        } else if self.drag.is_some() || hovers {
            let cell = self.cell_under_pointer();
            self.move_cursor(cell);
        }
    }

    pub(super) fn mouse_down(&mut self, button: Button, at: IVec2) {
        self.pointer = at;
        if !self.takes_mouse()
            || self.drag.is_some()
            || self.has_mouse
            || std::mem::take(&mut self.shows_help)
        {
            return;
        }
        if !self.is_editing {
            match self.minimap() {
                Some(minimap) if minimap.rect.contains(at) => self.set_editing(true),
                _ => self.has_mouse = true,
            }
            return;
        }
        let layout = self.layout();
        if let Some((brush, _)) = layout.buttons().find(|(_, rect)| rect.contains(at)) {
            self.session.editor.brush = brush;
        } else if let Some(index) = self.session.problem_list(&layout, self.font.cell.y).problem_at(at) {
            self.go_to_problem(index);
        } else if layout.plan.contains(at) {
            self.begin_drag(button);
        }
    }

    fn begin_drag(&mut self, button: Button) {
        self.end_stroke();
        if button == Button::Middle {
            self.drag = Some(Drag::Pan);
            return;
        }
        let cell = self.cell_under_pointer();
        self.move_cursor(cell);
        let editor = &mut self.session.editor;
        editor.anchor = self.modifiers.shift.then_some(editor.cursor);
        let brush = if button == Button::Right { Brush::Floor } else { editor.brush };
        if self.modifiers.shift {
            self.drag = Some(Drag::Select);
        } else {
            self.drag = Some(Drag::Paint(button));
            self.begin_stroke(brush);
        }
    }

    pub(super) fn mouse_up(&mut self, button: Button) {
        let ends = |drag: &mut Drag| match *drag {
            Drag::Paint(pressed) => pressed == button,
            Drag::Select => button != Button::Middle,
            Drag::Pan => button == Button::Middle,
        };
        if self.drag.take_if(ends).is_some() {
            self.end_stroke();
        }
    }

    pub(super) fn wheel(&mut self, steps: i32) {
        let plan = self.layout().plan;
        if self.is_editing && self.takes_mouse() {
            let pixel =
                if plan.contains(self.pointer) { self.pointer } else { plan.centre() } - plan.corner();
            self.viewport().zoom_by(steps.clamp(-8, 8), pixel.as_dvec2());
        }
    }
}
