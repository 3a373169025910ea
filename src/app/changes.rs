//! Each way that the user changes the document, and how the world and the cursor follow it.

use std::sync::Arc;

use glam::IVec2;

use super::{App, Request};
use crate::cub::{Map, Run};
use crate::editor::{Alignment, Brush, StepKind, Stroke};
use crate::overlay::{Tone, editor_help};

impl App {
    pub(super) fn begin_stroke(&mut self, brush: Brush) {
        if self.offer_grid_fix() {
            return;
        }
        let stroke = Stroke::begin(&self.session.document.map().grid, brush, self.session.editor.cursor);
        self.sketch(&stroke.runs);
        self.session.editor.stroke = Some(stroke);
    }

    pub(super) fn extend_stroke(&mut self, to: IVec2) {
        if let Some(stroke) = &mut self.session.editor.stroke {
            let runs = stroke.extend(&self.session.document.map().grid, to);
            self.sketch(&runs);
        }
    }

    fn sketch(&mut self, runs: &[Run]) {
        if !runs.is_empty() {
            self.session.is_stroke_unchecked = true;
            let had_to_move =
                self.session.world.preview_stroke(runs) == crate::game::EffectOnPlayer::MovedToNearestFloor;
            self.tell_if_moved(had_to_move);
        }
    }

    pub(super) fn end_stroke(&mut self) {
        let Some(stroke) = self.session.editor.stroke.take() else { return };
        let spawn = |app: &Self| app.session.document.map().grid.spawns().next();
        let is_first_spawn = stroke.brush == Brush::Spawn && spawn(self).is_none();
        self.paint(&stroke.runs);
        // Until then the player stood on any floor.
        if is_first_spawn && spawn(self).is_some() {
            self.session.world.restart();
        }
    }

    /// One step of the history.
    pub(super) fn paint(&mut self, runs: &[Run]) {
        if self.offer_grid_fix() {
            return;
        }
        self.session.editor.anchor = None;
        let alignment = self.session.document.paint(runs).unwrap_or_else(|refusal| {
            self.tell(Tone::Warning, format!("Not painted: {refusal}"));
            Alignment::default()
        });
        self.follow(&alignment);
    }

    pub(super) fn apply_fix(&mut self, index: usize) {
        let level = self.session.level.clone();
        let Some(problem) = level.report.problems.get(index) else { return };
        match &problem.fix {
            _ if !self.session.is_checked() => self.show(Tone::Plain, "Still checking the last edit"),
            None if problem.wants_settings() => self.requests.push(Request::Settings(level.map.clone())),
            None => self.show(Tone::Plain, format!("This has no automatic fix: {}", editor_help(problem))),
            Some(fix) => {
                let alignment = Alignment::shifted(fix.shift);
                self.session.document.edit(StepKind::Fix, &fix.edits, &alignment);
                self.follow(&alignment);
                self.show(Tone::Good, format!("Fixed {}: {}", problem.rule.name, fix.title));
            }
        }
    }

    pub(super) fn add_settings(&mut self, map: &Arc<Map>, lines: &str) {
        if Arc::ptr_eq(map, self.session.document.map()) && self.session.editor.stroke.is_none() {
            self.session.document.edit(StepKind::Fix, &[map.adding_settings(lines)], &Alignment::default());
            self.follow(&Alignment::default());
            self.show(Tone::Good, "Added the missing settings");
        }
    }

    pub(super) fn undo(&mut self) {
        self.end_stroke();
        self.catch_up();
        let Some((kind, alignment)) = self.session.document.undo() else {
            return self.show(Tone::Plain, "Nothing to undo");
        };
        self.follow(&alignment);
        match kind {
            StepKind::Reload => {
                self.show(Tone::Warning, "Undid a reload. The file on disk stays as it is until you save.")
            }
            StepKind::Recovery => self.show(Tone::Plain, "Undid the recovered edits"),
            _ if self.is_editing => {}
            StepKind::Stroke => self.show(Tone::Plain, "Undid a stroke"),
            StepKind::Fix => self.show(Tone::Plain, "Undid a fix"),
        }
    }

    pub(super) fn redo(&mut self) {
        self.end_stroke();
        self.catch_up();
        match self.session.document.redo() {
            Some((_, alignment)) => self.follow(&alignment),
            None => self.show(Tone::Plain, "Nothing to redo"),
        }
    }

    /// Shows the document, if a broken save was held back.
    pub(super) fn catch_up(&mut self) {
        if let Some(difference) = self.session.held_back.take() {
            self.follow(&difference.alignment);
            self.session.flash = (difference.cells, self.now);
            self.session.set_level(self.session.level.clone());
        }
    }

    /// Shows the document, and keeps the player, the cursor and the view on their cells.
    pub(super) fn follow(&mut self, alignment: &Alignment) {
        let session = &mut self.session;
        let editor = &mut session.editor;
        let shift = alignment.moved(editor.cursor) - editor.cursor;
        editor.cursor += shift;
        editor.anchor = editor.anchor.map(|anchor| alignment.moved(anchor));
        if let Some(viewport) = &mut session.viewport {
            viewport.centre += shift.as_dvec2();
        }
        session.flash.0.clear();
        let had_to_move =
            session.world.replace_map(session.document.map().clone(), |cell| alignment.moved(cell))
                == crate::game::EffectOnPlayer::MovedToNearestFloor;
        self.tell_if_moved(had_to_move);
    }

    fn tell_if_moved(&mut self, had_to_move: bool) {
        if had_to_move {
            self.show(Tone::Warning, "You were walled in, so you have moved to the nearest floor");
        }
    }
}
