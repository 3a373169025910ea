//! The text being edited, the text that the file has, and the history that leads back.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Alignment;
use crate::cub::{self, Edit, Map, Painted, Refusal, Run};

/// While nothing else has been done, only this many reloads are kept, so that a day of watching takes no memory.
const MAX_LEADING_RELOADS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    Stroke,
    Fix,
    Setting,
    Reload,
    Recovery,
}

/// The edits that take the text to its neighbour in the history, and how that moves the cells.
struct Step {
    kind: StepKind,
    edits: Vec<Edit>,
    alignment: Alignment,
}

impl Step {
    fn bytes(&self) -> usize {
        let edit_bytes: usize = self.edits.iter().map(|edit| size_of::<Edit>() + edit.text.len()).sum();
        size_of::<Self>() + edit_bytes
    }
}

pub struct Document {
    map: Arc<Map>,
    /// The text as last read or saved. Undo never changes it.
    base: Arc<Map>,
    /// This is kept, since it is asked in every frame and the texts may be huge.
    is_unsaved: bool,
    undo_steps: VecDeque<Step>,
    redo_steps: Vec<Step>,
}

impl Document {
    pub fn new(map: Arc<Map>) -> Self {
        Self {
            base: map.clone(),
            map,
            is_unsaved: false,
            undo_steps: VecDeque::new(),
            redo_steps: Vec::new(),
        }
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    pub fn base(&self) -> &Arc<Map> {
        &self.base
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    pub fn set_base(&mut self, base: Arc<Map>) {
        self.base = base;
        self.set_map(self.map.clone());
    }

    /// A document with no unsaved edits shares its base's memory.
    fn set_map(&mut self, map: Arc<Map>) {
        self.is_unsaved = map.text != self.base.text;
        self.map = if self.is_unsaved { map } else { self.base.clone() };
    }

    pub fn paint(&mut self, runs: &[Run]) -> Result<Alignment, Refusal> {
        Ok(self.take_painted(super::paint(&self.map, runs)?))
    }

    pub fn take_painted(&mut self, painted: Painted) -> Alignment {
        let alignment = Alignment::shifted(painted.shift);
        self.change(StepKind::Stroke, Arc::new(painted.map), &painted.edits, &alignment);
        alignment
    }

    /// Goes back one step, and forgets it. `map` must be the one from before that step.
    pub fn take_back_last_step(&mut self, map: Arc<Map>) {
        self.undo_steps.pop_back();
        self.set_map(map);
    }

    pub fn edit(&mut self, kind: StepKind, edits: &[Edit], alignment: &Alignment) {
        self.change(kind, self.map_after(edits), edits, alignment);
    }

    /// `map` is the text with the edits made. With no edits it may still be in a new dialect, and that is no step.
    pub fn change(&mut self, kind: StepKind, map: Arc<Map>, edits: &[Edit], alignment: &Alignment) {
        if !edits.is_empty() {
            let edits = cub::revert(&self.map.text, edits);
            self.undo_steps.push_back(Step { kind, edits, alignment: alignment.reversed() });
            self.redo_steps.clear();
            self.forget_old_reloads();
        }
        self.set_map(map);
    }

    fn forget_old_reloads(&mut self) {
        let leading_reloads = self.undo_steps.iter().take_while(|step| step.kind == StepKind::Reload).count();
        if leading_reloads > MAX_LEADING_RELOADS {
            self.undo_steps.pop_front();
        }
    }

    pub fn undo(&mut self) -> Option<(StepKind, Alignment)> {
        let step = self.undo_steps.pop_back()?;
        let step_back = self.take_step(&step);
        self.redo_steps.push(step_back);
        Some((step.kind, step.alignment))
    }

    pub fn redo(&mut self) -> Option<(StepKind, Alignment)> {
        let step = self.redo_steps.pop()?;
        let step_back = self.take_step(&step);
        self.undo_steps.push_back(step_back);
        Some((step.kind, step.alignment))
    }

    /// Gives the step that leads back.
    fn take_step(&mut self, step: &Step) -> Step {
        let edits_back = cub::revert(&self.map.text, &step.edits);
        self.set_map(self.map_after(&step.edits));
        Step { kind: step.kind, edits: edits_back, alignment: step.alignment.reversed() }
    }

    fn map_after(&self, edits: &[Edit]) -> Arc<Map> {
        Arc::new(self.map.with_edits(edits))
    }

    /// The memory that undo and redo take.
    pub fn history_bytes(&self) -> usize {
        self.undo_steps.iter().chain(&self.redo_steps).map(Step::bytes).sum()
    }
}
