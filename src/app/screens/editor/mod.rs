//! The editor: its state, and where each of its commands goes.

mod bars;
mod clipboard;
mod drawing;
mod mouse;
mod navigation;
mod painting;
mod palette;
mod problems;
mod selection;
mod settings;
mod solving;
mod three_d;

use std::time::Duration;

use glam::IVec2;

use super::questions;
use super::{Handling, Painter, Screen, inspector, level_list, pickers};
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::{Command, InspectorTab, Scope};
use crate::app::overlay::{Tone, Viewport, theme};
use crate::app::widgets::Ui;
use crate::app::{Effect, Mouse, pointing};
use crate::editor::{Alignment, Motion};
use crate::format::cub::WALL_SYMBOL;
use crate::format::geometry::Pose;
pub use bars::show_hint_line;
use clipboard::Clipboard;
use mouse::Drag;
use painting::Toolbox;
pub use palette::Palette;
use problems::ChosenProblem;
use solving::Solving;

#[derive(Default)]
pub struct EditorScreen {
    cursor: IVec2,
    /// A selection spans from this cell to the cursor.
    selection_anchor: Option<IVec2>,
    toolbox: Toolbox,
    palette: Palette,
    shows_light: bool,
    solving: Solving,
    /// `None` until the editor is first shown at this size.
    viewport: Option<Viewport>,
    /// The user has zoomed or panned since the plan was last fitted.
    is_zoomed_or_panned: bool,
    /// The map's size when the plan last followed it.
    map_size: IVec2,
    chosen_problem: ChosenProblem,
    clipboard: Clipboard,
    drag: Option<Drag>,
    /// The minimap began to grow into the plan at this time.
    opened_at: Option<Duration>,
}

impl Screen for EditorScreen {
    fn scope(&self) -> Scope {
        Scope::Editing
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        if context.workspace.stroke().is_some() && must_wait_for_the_stroke(command) {
            return Handling::Taken;
        }
        match command {
            Command::DeselectOrCloseEditor if self.selection_anchor.is_some() => self.deselect(context),
            Command::DeselectOrCloseEditor | Command::CloseEditor => context.switch_to(View::Playing),
            Command::MoveCursor(arrow) => self.step_cursor(three_d::step_for(arrow, context), context),
            Command::MoveCursorToTheCrosshair => self.move_cursor_to_the_crosshair(context),
            Command::PutPlayerAtCursor => self.put_player_at_cursor(context),
            Command::SwapViews => three_d::swap_views(context),
            Command::ToggleFullBrightness => {
                context.light_switches.toggle_full_brightness(&mut context.notices)
            }
            Command::ZoomIn => self.zoom_at_cursor(1, context),
            Command::ZoomOut => self.zoom_at_cursor(-1, context),
            Command::Pan(direction) => self.pan(direction, context),
            Command::FitMap => self.fit_map(context),

            Command::ChooseBrush(role) => self.choose_brush(role, context),
            Command::ChooseKind(symbol) => self.choose_declared_kind(symbol, context),
            Command::ChooseDigBrush => self.choose_dig_brush(),
            Command::NextBrush => self.step_brush(1, context),
            Command::PreviousBrush => self.step_brush(-1, context),
            Command::PickBrush => self.pick_brush_at_cursor(context),
            Command::ChooseTool(tool) => self.toolbox.tool = tool,
            Command::Paint => self.paint_at_cursor_or_fill(context),
            Command::FloodFill => self.flood_fill(context),
            Command::MakeRoom => self.make_room(context),
            Command::ToggleWall => self.toggle_wall(self.cursor, context),

            Command::ExtendSelection(arrow) => {
                self.extend_selection(three_d::step_for(arrow, context), context)
            }
            Command::SelectAll => self.select_all(context),
            Command::MoveSelection(arrow) => {
                self.move_selection(Motion::By(three_d::step_for(arrow, context)), context);
            }
            Command::TransformSelection(transform) => {
                self.move_selection(Motion::Transform(transform), context);
            }
            Command::Duplicate => self.duplicate(context),
            Command::Delete => self.delete(context),
            Command::Crop => self.crop(context),
            Command::Copy => self.copy(context),
            Command::Cut => self.cut(context),
            Command::Paste => context.ask_window(Effect::Paste),

            Command::ShowInTextEditor => pointing::show_in_text_editor(self.cursor, context),
            Command::ListSettings => pickers::choose_a_setting(context),
            Command::NewKind => pickers::make_a_kind(None, context),
            Command::ChangeBrushTexture => {
                pickers::change_texture_of_kind(self.toolbox.textured_symbol(), context)
            }
            Command::OpenLibrary => pickers::open_the_library(context),
            Command::ReplaceAll => {
                pickers::replace_all(self.selection(), self.likely_symbols(context), context)
            }
            Command::Inspect(tab) => inspector::open(tab, &self.likely_symbols(context), &[], context),
            Command::ListLevels => level_list::open(context),
            Command::ToggleSolution => self.solving.toggle(context),
            Command::ToggleLightOnThePlan => self.toggle_light(context),
            Command::NextProblem => self.go_to_next_problem(context),
            Command::PreviousProblem => self.go_to_previous_problem(context),
            Command::FixProblem => self.fix_chosen_problem(context),
            Command::FixAllProblems => problems::fix_all_problems(context),
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn release(&mut self, command: Command, context: &mut Context) {
        if command == Command::Paint && !matches!(self.drag, Some(Drag::Paint(_))) {
            context.workspace.end_stroke();
        }
    }

    fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        match mouse {
            Mouse::Move { .. } => self.mouse_move(context),
            Mouse::Down(button, _) => self.mouse_down(button, context),
            Mouse::Up(button) => self.mouse_up(button, context),
            Mouse::Wheel(steps) => self.wheel(steps, context),
        }
        Handling::Taken
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        let is_shown = context.view == View::Editing;
        self.solving.notify(event, context);
        match event {
            Event::MapOpened => {
                *self = Self {
                    clipboard: std::mem::take(&mut self.clipboard),
                    shows_light: self.shows_light,
                    solving: std::mem::take(&mut self.solving),
                    ..Self::default()
                };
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
                self.is_zoomed_or_panned = false;
                if is_shown {
                    self.reveal_cursor(context);
                }
            }
            Event::Edited { alignment, .. } => {
                self.follow_cells(alignment);
                self.keep_the_map_in_view(context);
            }
            Event::SelectionPlaced(area) => self.follow_the_floating_selection(*area, context),
            Event::Reloaded(reload) => {
                self.follow_cells(&reload.difference_from_document.alignment);
                self.keep_the_map_in_view(context);
                self.take_check(context);
            }
            Event::SelectionPutDown => self.selection_anchor = None,
            Event::Checked => self.take_check(context),
            Event::KindChosen(symbol) => {
                self.choose_kind(context.workspace.map().grid.legend().kind_of(*symbol));
                self.take_check(context);
            }
            Event::FieldWanted(tab, path) => {
                inspector::open(*tab, &self.likely_symbols(context), path, context)
            }
            // A floating selection must outlast the questions of a merge.
            Event::CellNeedsAttention(cell)
                if context.workspace.is_in_conflict() && self.selection().is_some() =>
            {
                self.viewport_mut(context).reveal(*cell);
            }
            Event::CellNeedsAttention(cell) => {
                self.deselect(context);
                self.move_cursor_and_reveal(*cell, context);
            }
            Event::Pasted(text) if is_shown => self.paste(text, context),
            Event::PasteFailed(why) if is_shown => self.paste_own_copy(why, context),
            Event::CopyFailed => self.clipboard.keep_copy_in_this_window(context),
            _ => {}
        }
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        match self.growth(context) {
            Some(progress) => self.draw_growing_minimap(progress, painter, context),
            None => self.draw_editor(painter, context),
        }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        if ui.is_drawing() && self.growth(context).is_some() {
            return;
        }
        let layout = context.editor_layout();
        for bar in [layout.toolbar, layout.built_in_brushes, layout.kinds, layout.panel, layout.hints] {
            ui.canvas.fill(bar, theme::PANEL);
        }
        if context.viewpoint.is_some() {
            ui.canvas.fill(layout.side, theme::PANEL);
        }
        ui.canvas.fill(layout.status, theme::RAISED);
        let is_covered = !ui.is_enabled();
        if self.drag.is_some() || context.workspace.stroke().is_some() {
            ui.disable();
        }
        self.show_toolbar(ui, layout.toolbar, context);
        self.show_palette(ui, &layout, context);
        if context.workspace.proposal().is_none() {
            self.show_status(ui, layout.status, context);
        }
        // The inspector, or the question about a conflict, takes the panel's place.
        if !context.workspace.is_in_conflict() && context.viewpoint.is_none() {
            self.show_plan_switches(ui, layout.plan, context);
            bars::show_inspector_buttons(ui, layout.inspector_buttons, context);
            settings::show_settings(ui, layout.settings, context);
            self.show_problems(ui, layout.problems, context);
        }
        // Whatever lies over the editor has the keys.
        if !is_covered {
            self.show_hints(ui, layout.hints, context);
        }
    }

    fn next_change(&self, context: &Context) -> Option<Duration> {
        self.growth(context).map(|_| context.now)
    }
}

/// Whether the command would change the document or the view during a stroke.
fn must_wait_for_the_stroke(command: Command) -> bool {
    use Command::*;
    let paints = matches!(
        command,
        Paint | MakeRoom | FloodFill | ToggleWall | ReplaceAll | FixProblem | FixAllProblems
    );
    let is_for_a_selection =
        matches!(command, SelectAll | MoveSelection(_) | TransformSelection(_) | Duplicate | Delete | Crop);
    let uses_the_clipboard = matches!(command, Copy | Cut | Paste);
    let changes_the_view = matches!(
        command,
        DeselectOrCloseEditor | PutPlayerAtCursor | MoveCursorToTheCrosshair | FitMap | SwapViews
    );
    paints || is_for_a_selection || uses_the_clipboard || changes_the_view
}

impl EditorScreen {
    #[cfg(test)]
    pub fn cursor(&self) -> IVec2 {
        self.cursor
    }

    #[cfg(test)]
    pub fn solution(&self, context: &Context) -> Option<&crate::app::overlay::Solution> {
        self.solving.solution(context)
    }

    fn enter(&mut self, context: &mut Context) {
        self.deselect(context);
        self.cursor = context.shown.world.player().map_or(IVec2::ZERO, Pose::cell);
        self.keep_the_map_in_view(context);
        self.reveal_cursor(context);
        if !context.workspace.map().can_be_painted() {
            questions::offer_to_fix_the_grid(context);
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
        if let Some(Drag::MoveSelection { held_cell, .. }) = &mut self.drag {
            *held_cell += shift;
        }
    }

    fn take_check(&mut self, context: &Context) {
        self.chosen_problem.follow(&context.workspace.level().report);
        self.toolbox.follow_legend(context.workspace.map().grid.legend());
        self.palette = Palette::new(context.workspace.document().texts());
    }

    /// The kinds that a command is probably about: the brush's, unless that is the plain wall, and the one under the cursor.
    fn likely_symbols(&self, context: &Context) -> [char; 2] {
        let (brush, under_the_cursor) =
            (self.toolbox.textured_symbol(), context.workspace.map().grid.kind(self.cursor).symbol);
        if brush == WALL_SYMBOL { [under_the_cursor, brush] } else { [brush, under_the_cursor] }
    }

    fn toggle_light(&mut self, context: &mut Context) {
        self.shows_light = !self.shows_light;
        if self.shows_light && context.shown.world.scene().light.is_none() {
            let key = context.keymap.label(Command::Inspect(InspectorTab::Level));
            context.notices.show(
                Tone::Plain,
                format!("This level is evenly lit. Add a lamp, or press {key} to set its ambient light."),
            );
        }
    }
}

fn can_paint_or_offer_a_fix(context: &mut Context) -> bool {
    if context.workspace.map().can_be_painted() {
        return true;
    }
    questions::offer_to_fix_the_grid(context);
    false
}
