//! The editor: its state, and what each of its commands does.

mod clipboard;
mod drawing;
mod mouse;
mod navigation;
mod problems;

use std::time::Duration;

use glam::IVec2;

use super::questions::{self, FixGrid};
use super::{Handling, Layer, Painter};
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::{Effect, Mouse, link};
use crate::cub::{Role, Run, WALL_SYMBOL};
use crate::editor::{self, Alignment};
use crate::geometry::{Compass, Pose, Rect};
use crate::keymap::{Command, Scope};
use crate::overlay::{Tone, Viewport};
use clipboard::Clipboard;
use mouse::Drag;
use problems::ChosenProblem;

/// A smaller room would have no floor.
const SMALLEST_ROOM: i32 = 3;

pub struct EditorLayer {
    cursor: IVec2,
    /// A selection spans from this cell to the cursor.
    selection_anchor: Option<IVec2>,
    /// The brush is known by its kind's symbol.
    brush: char,
    /// There is none until the editor is first shown at this size.
    viewport: Option<Viewport>,
    chosen_problem: ChosenProblem,
    clipboard: Clipboard,
    pointer: IVec2,
    drag: Option<Drag>,
    /// The minimap began to grow into the plan at this time.
    opened_at: Option<Duration>,
}

impl Default for EditorLayer {
    fn default() -> Self {
        Self {
            cursor: IVec2::ZERO,
            selection_anchor: None,
            brush: WALL_SYMBOL,
            viewport: None,
            chosen_problem: ChosenProblem::default(),
            clipboard: Clipboard::default(),
            pointer: IVec2::ZERO,
            drag: None,
            opened_at: None,
        }
    }
}

impl Layer for EditorLayer {
    fn scope(&self) -> Scope {
        Scope::Editing
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        if context.workspace.stroke().is_some() && must_wait_for_the_stroke(command) {
            return Handling::Taken;
        }
        match command {
            Command::DeselectOrCloseEditor if self.selection_anchor.is_some() => self.selection_anchor = None,
            Command::DeselectOrCloseEditor | Command::CloseEditor => context.switch_to(View::Playing),
            Command::MoveCursor(direction) => self.step_cursor(direction, context),
            Command::ExtendSelection(direction) => self.extend_selection(direction, context),
            Command::ChooseBrush(role) => self.choose_brush(role, context),
            Command::NextBrush => self.step_brush(1, context),
            Command::PreviousBrush => self.step_brush(-1, context),
            Command::Paint => self.paint_at_cursor_or_fill(context),
            Command::MakeRoom => self.make_room(context),
            Command::FloodFill => self.flood_fill(context),
            Command::PutPlayerAtCursor => self.put_player_at_cursor(context),
            Command::ShowInTextEditor => link::show_in_text_editor(self.cursor, context),
            Command::Copy => self.copy(context),
            Command::Cut => self.cut(context),
            Command::Paste => context.ask_window(Effect::Paste),
            Command::ZoomIn => self.zoom_at_cursor(1, context),
            Command::ZoomOut => self.zoom_at_cursor(-1, context),
            Command::Pan(direction) => self.pan(direction, context),
            Command::FitMap => self.fit_map(context),
            Command::NextProblem => self.go_to_next_problem(context),
            Command::PreviousProblem => self.go_to_previous_problem(context),
            Command::FixProblem => self.fix_chosen_problem(context),
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn release(&mut self, command: Command, context: &mut Context) {
        if command == Command::Paint && self.drag.is_none() {
            context.workspace.end_stroke();
        }
    }

    fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        match mouse {
            Mouse::Move { to, .. } => self.mouse_move(to, context),
            Mouse::Down(button, pixel) => self.mouse_down(button, pixel, context),
            Mouse::Up(button) => self.mouse_up(button, context),
            Mouse::Wheel(steps) => self.wheel(steps, context),
        }
        Handling::Taken
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        let is_shown = context.view == View::Editing;
        match event {
            Event::MapOpened => {
                *self = Self { clipboard: std::mem::take(&mut self.clipboard), ..Self::default() };
                self.take_check(context);
                if is_shown {
                    self.enter(context);
                }
            }
            Event::ViewChanged(View::Editing) => {
                self.opened_at = Some(context.now);
                self.enter(context);
            }
            Event::Resized => {
                self.viewport = None;
                if is_shown {
                    self.reveal_cursor(context);
                }
            }
            Event::Edited { alignment, .. } => self.follow_cells(alignment),
            Event::Reloaded(reload) => {
                self.follow_cells(&reload.difference_from_document.alignment);
                self.take_check(context);
            }
            Event::Checked => self.take_check(context),
            Event::CellNeedsAttention(cell) => self.move_cursor_and_reveal(*cell, context),
            Event::Pasted(text) if is_shown => self.paste(text, context),
            Event::PasteFailed(why) if is_shown => self.paste_without_the_system(why, context),
            Event::CopyFailed => self.clipboard.keep_within_the_game(context),
            _ => {}
        }
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        match self.growth(context) {
            Some(progress) => self.draw_growing_minimap(progress, painter, context),
            None => self.draw_editor(painter, context),
        }
    }

    fn next_change(&self, context: &Context) -> Option<Duration> {
        self.growth(context).map(|_| context.now)
    }
}

/// These would change the document, or the view, under a stroke that is not finished.
fn must_wait_for_the_stroke(command: Command) -> bool {
    use Command::*;
    matches!(
        command,
        DeselectOrCloseEditor
            | Paint
            | MakeRoom
            | FloodFill
            | PutPlayerAtCursor
            | Copy
            | Cut
            | Paste
            | FitMap
            | FixProblem
    )
}

impl EditorLayer {
    #[cfg(test)]
    pub fn cursor(&self) -> IVec2 {
        self.cursor
    }

    fn enter(&mut self, context: &mut Context) {
        self.selection_anchor = None;
        self.cursor = context.shown.world.player().map_or(IVec2::ZERO, Pose::cell);
        self.reveal_cursor(context);
        if !context.workspace.map().can_be_painted() {
            questions::ask(FixGrid, context);
        }
    }

    /// Keeps the cursor, the selection and the view on their cells when rows or columns come and go.
    fn follow_cells(&mut self, alignment: &Alignment) {
        let shift = alignment.moved(self.cursor) - self.cursor;
        self.cursor += shift;
        self.selection_anchor = self.selection_anchor.map(|anchor| alignment.moved(anchor));
        if let Some(viewport) = &mut self.viewport {
            viewport.centre += shift.as_dvec2();
        }
    }

    fn take_check(&mut self, context: &Context) {
        self.chosen_problem.follow(&context.workspace.level().report);
        // The dialect may have lost the brush's kind.
        if !context.workspace.map().grid.legend().knows(self.brush) {
            self.brush = WALL_SYMBOL;
        }
    }

    fn selection(&self) -> Option<Rect> {
        self.selection_anchor.map(|anchor| Rect::spanning(anchor, self.cursor))
    }

    fn selection_or_cursor(&self) -> Rect {
        self.selection().unwrap_or(Rect::at(self.cursor, IVec2::ONE))
    }

    fn step_cursor(&mut self, direction: Compass, context: &mut Context) {
        self.selection_anchor = None;
        self.move_cursor_and_reveal(self.cursor + direction.step(), context);
    }

    fn extend_selection(&mut self, direction: Compass, context: &mut Context) {
        if self.selection_anchor.is_none() && context.workspace.stroke().is_none() {
            self.selection_anchor = Some(self.cursor);
        }
        self.move_cursor_and_reveal(self.cursor + direction.step(), context);
    }

    fn choose_brush(&mut self, role: Role, context: &mut Context) {
        match editor::brushes(context.workspace.map().grid.legend()).find(|kind| kind.role == role) {
            Some(kind) => self.brush = kind.symbol,
            None => context.notices.show(Tone::Plain, format!("This project has no {}", role.name())),
        }
    }

    fn step_brush(&mut self, steps: i32, context: &Context) {
        let legend = context.workspace.map().grid.legend();
        let symbols: Vec<char> = editor::brushes(legend).map(|kind| kind.symbol).collect();
        let index = symbols.iter().position(|&symbol| symbol == self.brush).unwrap_or(0) as i32;
        self.brush = symbols[(index + steps).rem_euclid(symbols.len() as i32) as usize];
    }

    fn has_the_spawn_brush(&self, context: &Context) -> bool {
        context.workspace.map().grid.legend().kind_of(self.brush).role == Role::Spawn
    }

    fn paint_at_cursor_or_fill(&mut self, context: &mut Context) {
        match self.selection() {
            // There is only one spawn, so that brush fills nothing.
            Some(area) if !self.has_the_spawn_brush(context) => {
                self.paint(&editor::fill(area, self.brush), context)
            }
            _ => self.begin_stroke(self.brush, context),
        }
    }

    fn begin_stroke(&mut self, symbol: char, context: &mut Context) {
        self.selection_anchor = None;
        if can_paint_or_offer_a_fix(context) {
            context.workspace.begin_stroke(symbol, self.cursor);
        }
    }

    fn paint(&mut self, runs: &[Run], context: &mut Context) {
        if can_paint_or_offer_a_fix(context) {
            self.selection_anchor = None;
            context.workspace.paint(runs);
        }
    }

    fn make_room(&mut self, context: &mut Context) {
        let area = self.selection_or_cursor();
        if area.size().min_element() < SMALLEST_ROOM {
            context
                .notices
                .show(Tone::Plain, "Select at least 3 x 3 cells first, with Shift and the arrows or a drag");
            return;
        }
        self.paint(&editor::room(&context.workspace.map().grid, area), context);
    }

    fn flood_fill(&mut self, context: &mut Context) {
        if self.has_the_spawn_brush(context) {
            context.notices.show(Tone::Plain, "There is only one spawn");
            return;
        }
        let grid = &context.workspace.map().grid;
        if !grid.contains(self.cursor) {
            context.notices.show(Tone::Plain, "There is nothing to fill beyond the map");
            return;
        }
        self.paint(&editor::flood_fill(grid, self.cursor, self.brush), context);
    }

    fn put_player_at_cursor(&self, context: &mut Context) {
        let world = &mut context.shown.world;
        match world.player() {
            Some(player) if world.grid().role(self.cursor).is_walkable() => {
                world.move_player_to(Pose { position: self.cursor.as_dvec2() + 0.5, ..player });
            }
            _ => context.notices.show(Tone::Plain, "The player can only stand on floor"),
        }
    }
}

fn can_paint_or_offer_a_fix(context: &mut Context) -> bool {
    if context.workspace.map().can_be_painted() {
        return true;
    }
    questions::ask(FixGrid, context);
    false
}
