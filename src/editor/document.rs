//! The text being edited, the text that the file has, and the way back.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Alignment;
use crate::cub::{self, Edit, Map, Refusal, Run};

/// While nothing else has been done, only this many reloads are kept, so that a day of watching takes no memory.
const MAX_LEADING_RELOADS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    Stroke,
    Fix,
    Reload,
    Recovery,
}

/// The edits that take the text to its neighbour in the history, and how that moves the cells.
struct Step {
    kind: StepKind,
    edits: Vec<Edit>,
    alignment: Alignment,
}

/// Every change makes a new `map`, so its address serves as the revision.
pub struct Document {
    map: Arc<Map>,
    /// As last read or written. Undo never changes it.
    base: Arc<Map>,
    is_unsaved: bool,
    undo: VecDeque<Step>,
    redo: VecDeque<Step>,
}

impl Document {
    pub fn new(map: Arc<Map>) -> Self {
        Self { base: map.clone(), map, is_unsaved: false, undo: VecDeque::new(), redo: VecDeque::new() }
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

    fn set_map(&mut self, map: Arc<Map>) {
        self.is_unsaved = !Arc::ptr_eq(&map, &self.base) && map.text != self.base.text;
        self.map = if self.is_unsaved { map } else { self.base.clone() };
    }

    pub fn paint(&mut self, runs: &[Run]) -> Result<Alignment, Refusal> {
        let painted = self.map.paint(runs)?;
        let alignment = Alignment::shifted(painted.shift);
        self.change(StepKind::Stroke, Arc::new(painted.map), &painted.edits, &alignment);
        Ok(alignment)
    }

    pub fn edit(&mut self, kind: StepKind, edits: &[Edit], alignment: &Alignment) {
        self.change(kind, self.edited(edits), edits, alignment);
    }

    /// One step. `map` is the text with the edits made.
    pub fn change(&mut self, kind: StepKind, map: Arc<Map>, edits: &[Edit], alignment: &Alignment) {
        if edits.is_empty() {
            return;
        }
        self.undo.push_back(Step {
            kind,
            edits: cub::revert(&self.map.text, edits),
            alignment: alignment.reversed(),
        });
        if self.undo.iter().take_while(|step| step.kind == StepKind::Reload).count() > MAX_LEADING_RELOADS {
            self.undo.pop_front();
        }
        self.redo.clear();
        self.set_map(map);
    }

    pub fn undo(&mut self) -> Option<(StepKind, Alignment)> {
        let step = self.undo.pop_back()?;
        let back = self.take(&step);
        self.redo.push_back(back);
        Some((step.kind, step.alignment))
    }

    pub fn redo(&mut self) -> Option<(StepKind, Alignment)> {
        let step = self.redo.pop_back()?;
        let back = self.take(&step);
        self.undo.push_back(back);
        Some((step.kind, step.alignment))
    }

    /// Takes a step, and gives the step back.
    fn take(&mut self, step: &Step) -> Step {
        let edits = cub::revert(&self.map.text, &step.edits);
        self.set_map(self.edited(&step.edits));
        Step { kind: step.kind, edits, alignment: step.alignment.reversed() }
    }

    fn edited(&self, edits: &[Edit]) -> Arc<Map> {
        Arc::new(Map { encoding: self.base.encoding, ..Map::parse(cub::apply(&self.map.text, edits)) })
    }

    /// The memory that undo and redo take.
    pub fn history_bytes(&self) -> usize {
        let size = |step: &Step| {
            size_of::<Step>() + step.edits.iter().map(|e| size_of::<Edit>() + e.text.len()).sum::<usize>()
        };
        self.undo.iter().chain(&self.redo).map(size).sum()
    }
}
