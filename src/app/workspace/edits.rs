//! The user's own changes to the document.

use glam::IVec2;

use super::Workspace;
use crate::app::event::Event;
use crate::app::keymap::CAN_HAVE_AN_EDITOR;
use crate::app::protocol::Revision;
use crate::check::Fix;
use crate::editor::{self, Action, Alignment, Brush, StepKind, Stroke, Tool, Trail};
use crate::format::cub::{Edit, Key, Painted, Refusal, Run, UnwritableValue};
use crate::format::geometry::Rect;
use crate::level::Texts;

/// An edit that is still being adjusted, by dragging or typing. However often it changes, it is one step of the history.
#[derive(Default)]
pub struct LiveEdit {
    /// The texts from before the step, and the revision that the step made.
    step: Option<(Texts, Revision)>,
    has_been_kept: bool,
}

impl LiveEdit {
    /// Whether an earlier result stays in the history, because a save or a reload came after it.
    pub fn has_been_kept(&self) -> bool {
        self.has_been_kept
    }
}

impl Workspace {
    /// Replaces the edit's earlier result. If `change` fails, the texts are as they were before the edit began.
    pub(in crate::app) fn adjust(
        &mut self,
        edit: &mut LiveEdit,
        change: impl FnOnce(&Texts) -> Result<Texts, String>,
    ) -> Result<(), String> {
        self.cancel(edit);
        let before = self.document.texts().clone();
        let texts = change(&before)?;
        if texts.differ_from(&before) {
            self.change_texts(StepKind::Setting, texts);
            edit.step = Some((before, self.revision));
        }
        Ok(())
    }

    /// Does nothing if the document has been saved or changed in another way since.
    pub(in crate::app) fn cancel(&mut self, edit: &mut LiveEdit) {
        let Some((before, revision)) = edit.step.take() else { return };
        if revision != self.revision {
            edit.has_been_kept = true;
            return;
        }
        self.document.take_back_last_step(before);
        self.announce_edit(Alignment::default());
    }

    pub(in crate::app) fn begin_stroke(&mut self, brush: Brush, tool: Tool, at: IVec2) {
        self.end_stroke();
        let stroke = Stroke::begin(&self.map().grid, brush, tool, at);
        self.events.push(Event::StrokeGrew(stroke.runs().to_vec()));
        self.stroke = Some(stroke);
        self.stroke_growth += 1;
    }

    pub(in crate::app) fn extend_stroke(&mut self, to: IVec2) {
        let Some(stroke) = &mut self.stroke else {
            return;
        };
        let runs = stroke.extend(&self.document.map().grid, to);
        if !runs.is_empty() {
            self.events.push(Event::StrokeGrew(runs));
            self.stroke_growth += 1;
        }
    }

    pub(in crate::app) fn end_stroke(&mut self) {
        if CAN_HAVE_AN_EDITOR && let Some(stroke) = self.stroke.take() {
            self.paint(stroke.runs());
        }
    }

    /// The runs become one step of the history.
    pub(in crate::app) fn paint(&mut self, runs: &[Run]) {
        let alignment = match self.document.paint(runs) {
            Ok(alignment) => alignment,
            Err(refusal) => {
                self.events.push(Event::NotPainted(refusal.to_string()));
                Alignment::default()
            }
        };
        // Even a refused stroke is announced, since the screen has been showing it.
        self.announce_edit(alignment);
    }

    pub(in crate::app) fn crop(&mut self, area: Rect) {
        self.take_painted(editor::crop(self.map(), area), Action::Crop(area));
    }

    /// `action` is what moved or removed cells, before the paint shifted the grid.
    pub(super) fn take_painted(&mut self, painted: Result<Painted, Refusal>, action: Action) {
        match painted {
            Ok(painted) => {
                let trail = Trail::of([action, Action::Shift(painted.shift)]);
                let alignment = self.document.take_painted(painted, trail);
                self.announce_edit(alignment);
            }
            Err(refusal) => self.events.push(Event::NotPainted(refusal.to_string())),
        }
    }

    /// Changes only the value, or else adds a line.
    pub(in crate::app) fn set_setting(&mut self, key: Key, value: &str) -> Result<(), UnwritableValue> {
        self.end_stroke();
        self.edit(StepKind::Setting, &self.map().set(key, value)?, Alignment::default());
        Ok(())
    }

    pub(in crate::app) fn remove_setting(&mut self, key: Key) {
        self.end_stroke();
        self.edit(StepKind::Setting, &self.map().unset(key), Alignment::default());
    }

    pub(in crate::app) fn apply_fix(&mut self, fix: &Fix) {
        self.edit(StepKind::Fix, &fix.edits(self.map()), Alignment::shifted(fix.shift));
    }

    /// Changes either text, or both, as one step. No cell moves.
    pub(in crate::app) fn change_texts(&mut self, kind: StepKind, texts: Texts) {
        self.end_stroke();
        let edits = editor::text_edits(&self.map().text, &texts.map.text);
        self.document.change(kind, texts, &edits, &Alignment::default(), Trail::default());
        self.announce_edit(Alignment::default());
    }

    pub(in crate::app) fn edit(&mut self, kind: StepKind, edits: &[Edit], alignment: Alignment) {
        self.document.edit(kind, edits, &alignment);
        self.announce_edit(alignment);
    }

    pub(in crate::app) fn undo(&mut self) -> Option<StepKind> {
        self.end_stroke();
        let (kind, alignment) = self.document.undo()?;
        self.announce_edit(alignment);
        Some(kind)
    }

    pub(in crate::app) fn redo(&mut self) -> Option<StepKind> {
        self.end_stroke();
        let (kind, alignment) = self.document.redo()?;
        self.announce_edit(alignment);
        Some(kind)
    }

    pub(in crate::app) fn start_waiting_for_an_edit(&mut self) {
        self.awaited_edit_count += 1;
    }

    pub(in crate::app) fn stop_waiting_for_an_edit(&mut self) {
        self.awaited_edit_count = self.awaited_edit_count.saturating_sub(1);
    }

    pub fn awaits_an_edit(&self) -> bool {
        self.awaited_edit_count > 0
    }

    pub(super) fn announce_edit(&mut self, alignment: Alignment) {
        self.interrupt_the_floating_selection();
        self.next_revision();
        self.forget_answers();
        self.events.push(Event::Edited { map: self.map().clone(), alignment });
    }
}
