//! The editor's keys, its cursor and its view. What changes the document is in `changes`.

use glam::IVec2;

use super::question::Question;
use super::{App, Effect, Key, Name, Session};
use crate::editor::{self, Brush};
use crate::geometry::Pose;
use crate::overlay::{EditorLayout, ProblemList, Tone, Viewport};

/// No map reaches further, so the cursor need not.
const CURSOR_LIMIT: IVec2 = IVec2::splat(32_768);

impl Session {
    pub(super) fn problem_list(&self, layout: &EditorLayout, line_height: i32) -> ProblemList<'_> {
        ProblemList {
            report: &self.level.report,
            chosen: self.chosen_problem,
            rect: layout.problems,
            line_height,
        }
    }
}

impl App {
    pub fn layout(&self) -> EditorLayout {
        EditorLayout::new(self.size, self.font.cell, self.session.level.map.settings.len())
    }

    fn fitted(&self) -> Viewport {
        // With room to paint round a small map, or to begin one.
        let grid = self.session.world.grid().size();
        let fit = Viewport::fit(
            grid.max(IVec2::new(14, 10)),
            2.0,
            self.layout().plan.size(),
            f64::from(self.font.cell.y * 3),
        );
        Viewport { centre: if grid == IVec2::ZERO { fit.centre } else { grid.as_dvec2() / 2.0 }, ..fit }
    }

    /// At first the whole map, unless its cells would be too small to paint.
    pub fn viewport(&mut self) -> &mut Viewport {
        let (fitted, least) = (self.fitted(), f64::from(self.font.cell.y / 2));
        let near = Viewport { centre: self.session.editor.cursor.as_dvec2() + 0.5, zoom: least, ..fitted };
        self.session.viewport.get_or_insert(if fitted.zoom >= least { fitted } else { near })
    }

    pub(super) fn set_editing(&mut self, is_editing: bool) {
        self.let_go();
        (self.is_editing, self.shows_help) = (is_editing, false);
        self.session.editor.anchor = None;
        if is_editing {
            self.grows_since = Some(self.now);
            self.enter_editor();
        } else if let Some(pose) = self.session.world.player() {
            // They may have walked into a shut door.
            self.session.world.move_player_to(pose);
        }
    }

    pub(super) fn enter_editor(&mut self) {
        self.catch_up();
        let cell = self.session.world.player().map_or(IVec2::ZERO, Pose::cell);
        self.session.editor.cursor = cell;
        if let Some(viewport) = &mut self.session.viewport {
            viewport.reveal(cell);
        }
        self.offer_grid_fix();
    }

    /// Gives whether the map cannot be painted until it is fixed.
    pub(super) fn offer_grid_fix(&mut self) -> bool {
        let map = self.session.document.map();
        let needs_fix = map.tabbed || map.spaced;
        if needs_fix && self.session.question.is_none() {
            self.ask(Question::GridFix);
        }
        needs_fix
    }

    pub(super) fn editing_key(&mut self, key: Key, repeat: bool) {
        let (session, shift) = (&mut self.session, self.modifiers.shift);
        let (grid, editor) = (&session.document.map().grid, &mut session.editor);
        match (key.position.and_then(|position| position.to_digit(10)), key.name) {
            (Some(digit), _) => editor.brush = Brush::ALL[digit as usize % Brush::ALL.len()],
            (_, Name::Up) => self.arrow(IVec2::NEG_Y),
            (_, Name::Down) => self.arrow(IVec2::Y),
            (_, Name::Left) => self.arrow(IVec2::NEG_X),
            (_, Name::Right) => self.arrow(IVec2::X),
            (_, Name::Char('+' | '=')) => self.zoom(1),
            (_, Name::Char('-')) => self.zoom(-1),
            (_, Name::Char('n')) => self.next_problem(shift),
            _ if repeat || editor.stroke.is_some() => {}
            (_, Name::Escape) if editor.anchor.is_some() => editor.anchor = None,
            (_, Name::Escape) => self.set_editing(false),
            (_, Name::Home) => self.session.viewport = Some(self.fitted()),
            (_, Name::Enter) => self.apply_fix(self.session.chosen_problem),
            (_, Name::Char('t')) => self.teleport(),
            // There is one spawn, so it fills nothing.
            (_, Name::Space) if editor.anchor.is_none() || editor.brush == Brush::Spawn => {
                editor.anchor = None;
                self.begin_stroke(self.session.editor.brush);
            }
            (_, Name::Space) => {
                let runs = editor.brush.fill(editor.area());
                self.paint(&runs);
            }
            (_, Name::Char('o')) if editor.area().size().min_element() < 3 => {
                self.show(
                    Tone::Plain,
                    "Select at least 3 x 3 cells first, with Shift and the arrows or a drag",
                );
            }
            (_, Name::Char('o')) => {
                let runs = editor::room(grid, editor.area());
                self.paint(&runs);
            }
            (_, Name::Char('f')) if editor.brush == Brush::Spawn => {
                self.show(Tone::Plain, "There is only one spawn")
            }
            (_, Name::Char('f')) if grid.index(editor.cursor).is_none() => {
                self.show(Tone::Plain, "There is nothing to fill beyond the map")
            }
            (_, Name::Char('f')) => {
                let runs = editor::flood_fill(grid, editor.cursor, editor.brush.symbol());
                self.paint(&runs);
            }
            _ => {}
        }
    }

    fn arrow(&mut self, step: IVec2) {
        if self.modifiers.alt {
            let viewport = self.viewport();
            viewport.centre +=
                step.as_dvec2() * (f64::from(viewport.size.min_element()) / viewport.zoom / 8.0).ceil();
            return;
        }
        let editor = &mut self.session.editor;
        editor.anchor =
            editor.anchor.or(Some(editor.cursor)).filter(|_| self.modifiers.shift && editor.stroke.is_none());
        self.reveal(self.session.editor.cursor + step);
    }

    /// Moves the cursor there, and the view as far as needed.
    pub(super) fn reveal(&mut self, cell: IVec2) {
        self.move_cursor(cell);
        let cursor = self.session.editor.cursor;
        self.viewport().reveal(cursor);
    }

    pub(super) fn move_cursor(&mut self, cell: IVec2) {
        let cell = cell.clamp(-CURSOR_LIMIT, CURSOR_LIMIT);
        self.session.editor.cursor = cell;
        self.extend_stroke(cell);
    }

    fn zoom(&mut self, steps: i32) {
        let cursor = self.session.editor.cursor;
        let viewport = self.viewport();
        viewport.zoom_by(steps, viewport.pixel_of(cursor.as_dvec2() + 0.5));
        viewport.reveal(cursor);
    }

    fn teleport(&mut self) {
        let (world, cursor) = (&mut self.session.world, self.session.editor.cursor);
        match world.player().filter(|_| world.grid().role(cursor).is_walkable()) {
            Some(player) => world.move_player_to(Pose { position: cursor.as_dvec2() + 0.5, ..player }),
            None => self.show(Tone::Plain, "The player can only stand on floor"),
        }
    }

    fn next_problem(&mut self, backwards: bool) {
        let Session { level, chosen_problem, is_at_problem, .. } = &self.session;
        match level.report.problems.len() {
            0 => self.show(Tone::Good, "There are no problems"),
            count if backwards => self.go_to_problem((chosen_problem + count - 1) % count),
            count => self.go_to_problem((chosen_problem + usize::from(*is_at_problem)) % count),
        }
    }

    pub(super) fn go_to_problem(&mut self, index: usize) {
        self.end_stroke();
        let session = &mut self.session;
        (session.chosen_problem, session.is_at_problem, session.editor.anchor) = (index, true, None);
        if let Some(&cell) =
            session.level.report.problems.get(index).and_then(|problem| problem.cells.first())
        {
            self.reveal(cell);
        }
    }

    pub(super) fn copy(&mut self, cut: bool) {
        self.end_stroke();
        let (grid, area) = (&self.session.document.map().grid, self.session.editor.area());
        let text = editor::copy(self.session.document.map(), area);
        if text.trim().is_empty() {
            return self.show(Tone::Plain, "There is nothing to copy here");
        }
        let runs = cut.then(|| editor::cut(grid, area));
        self.effects.push(Effect::Copy(text));
        self.session.editor.anchor = None;
        self.show(
            Tone::Plain,
            format!("{} {} x {} cells", if cut { "Cut" } else { "Copied" }, area.width, area.height),
        );
        if let Some(runs) = runs {
            self.paint(&runs);
        }
    }

    pub(super) fn paste(&mut self, text: &str) {
        if !self.is_editing || self.session.question.is_some() {
            return;
        }
        self.end_stroke();
        match editor::paste(text, self.session.editor.area().corner()) {
            Ok(runs) if runs.is_empty() => self.show(Tone::Plain, "The clipboard holds no cells"),
            Ok(runs) => self.paint(&runs),
            Err(why) => self.show(Tone::Warning, format!("Not pasted: {why}")),
        }
    }
}
