//! The map and the project file being edited, what the two files hold, and the one history of both.

use std::collections::VecDeque;
use std::sync::Arc;

use glam::IVec2;

use super::{Alignment, Trail, text_edits};
use crate::format::cub::{self, Edit, Map, Painted, Refusal, Run};
use crate::level::Texts;

/// While nothing else has been done, only this many reloads are kept, so that a day of watching takes no memory.
const MAX_LEADING_RELOADS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKind {
    Stroke,
    Fix,
    Setting,
    /// A kind of cell was declared or changed.
    Kind,
    /// Kinds were declared for the paste that follows. The two steps are undone and redone together.
    KindsOfAPaste,
    Reload,
    /// "Save as" changed the paths of textures. It is never undone, since the old paths do not work in the new place.
    NewPaths,
    Recovery,
}

/// The edits that take the texts to their neighbours in the history, and how that moves the cells.
struct Step {
    kind: StepKind,
    map_edits: Vec<Edit>,
    project_edits: Vec<Edit>,
    alignment: Alignment,
    trail: Trail,
}

impl Step {
    fn is_empty(&self) -> bool {
        self.map_edits.is_empty() && self.project_edits.is_empty()
    }

    fn bytes(&self) -> usize {
        let edits = self.map_edits.iter().chain(&self.project_edits);
        size_of::<Self>() + edits.map(|edit| size_of::<Edit>() + edit.text.len()).sum::<usize>()
    }
}

pub struct Document {
    texts: Texts,
    /// The texts as last read or saved. Undo never changes them.
    base: Texts,
    /// Leads from the base to the texts.
    trail: Trail,
    /// Cached, since it is asked in every frame and a map may be huge.
    is_unsaved: bool,
    undo_steps: VecDeque<Step>,
    redo_steps: Vec<Step>,
}

impl Document {
    pub fn new(texts: impl Into<Texts>) -> Self {
        let texts = texts.into();
        Self {
            base: texts.clone(),
            texts,
            trail: Trail::default(),
            is_unsaved: false,
            undo_steps: VecDeque::new(),
            redo_steps: Vec::new(),
        }
    }

    pub fn texts(&self) -> &Texts {
        &self.texts
    }

    pub fn map(&self) -> &Arc<Map> {
        &self.texts.map
    }

    pub fn base(&self) -> &Texts {
        &self.base
    }

    pub fn is_unsaved(&self) -> bool {
        self.is_unsaved
    }

    /// Leads from the base to the texts.
    pub fn trail(&self) -> &Trail {
        &self.trail
    }

    /// `trail` leads from the new base to the texts.
    pub fn set_base(&mut self, base: Texts, trail: Trail) {
        self.base = base;
        self.trail = trail;
        self.set_texts(self.texts.clone());
    }

    /// A document with no unsaved edits shares its base's memory.
    fn set_texts(&mut self, texts: Texts) {
        self.is_unsaved = texts.differ_from(&self.base);
        self.texts = texts;
        if !self.is_unsaved && self.map().dialect() == self.base.map.dialect() {
            self.texts.map = self.base.map.clone();
        }
    }

    pub fn paint(&mut self, runs: &[Run]) -> Result<Alignment, Refusal> {
        let painted = super::paint(self.map(), runs)?;
        let trail = Trail::shifted(painted.shift);
        Ok(self.take_painted(painted, trail))
    }

    pub fn take_painted(&mut self, painted: Painted, trail: Trail) -> Alignment {
        let alignment = Alignment::shifted(painted.shift);
        self.change(
            StepKind::Stroke,
            self.texts.with_map(Arc::new(painted.map)),
            &painted.edits,
            &alignment,
            trail,
        );
        alignment
    }

    /// Goes back one step, and forgets it. `texts` must be those from before that step.
    pub fn take_back_last_step(&mut self, texts: Texts) {
        if let Some(step) = self.undo_steps.pop_back() {
            self.trail = self.trail.then(&step.trail);
        }
        self.set_texts(texts);
    }

    /// `alignment` must move every cell by the same offset.
    pub fn edit(&mut self, kind: StepKind, edits: &[Edit], alignment: &Alignment) {
        let (old, new) = (self.map(), Arc::new(self.map().with_edits(edits)));
        // A fix may also remove rows, or line cells up. It does not say how that moves them.
        let shift = alignment.moved(IVec2::ZERO);
        let keeps_the_rows =
            old.can_be_painted() && (shift != IVec2::ZERO || old.rows.len() == new.rows.len());
        let trail =
            if keeps_the_rows || old.grid == new.grid { Trail::shifted(shift) } else { Trail::unknown() };
        self.change(kind, self.texts.with_map(new), edits, alignment, trail);
    }

    /// `map_edits` turn the present map into the new one. If neither text changes, there is no step.
    pub fn change(
        &mut self,
        kind: StepKind,
        texts: Texts,
        map_edits: &[Edit],
        alignment: &Alignment,
        trail: Trail,
    ) {
        let (old, new) = (&self.texts.project, &texts.project);
        let mut project_edits = Vec::new();
        if old.location.path != new.location.path || old.map_path != new.map_path {
            self.forget_project_edits();
        } else if old.text() != new.text() {
            project_edits = text_edits(new.text(), old.text());
        }
        let map_edits = cub::revert(&self.map().text, map_edits);
        let step =
            Step { kind, map_edits, project_edits, alignment: alignment.reversed(), trail: trail.reversed() };
        if !step.is_empty() {
            self.trail = self.trail.then(&trail);
            self.undo_steps.push_back(step);
            self.redo_steps.clear();
            self.forget_old_reloads();
        }
        self.set_texts(texts);
    }

    /// The map has another project file or section now. Undoing the old one's edits would damage it.
    fn forget_project_edits(&mut self) {
        let keeps_a_map_edit = |step: &mut Step| {
            step.project_edits.clear();
            !step.is_empty()
        };
        self.undo_steps.retain_mut(keeps_a_map_edit);
        self.redo_steps.retain_mut(keeps_a_map_edit);
    }

    fn forget_old_reloads(&mut self) {
        let leading_reloads = self.undo_steps.iter().take_while(|step| step.kind == StepKind::Reload).count();
        if leading_reloads > MAX_LEADING_RELOADS {
            self.undo_steps.pop_front();
        }
    }

    pub fn undo(&mut self) -> Option<(StepKind, Alignment)> {
        self.move_new_paths_below_the_last_step();
        let step = self.undo_steps.pop_back_if(|step| step.kind != StepKind::NewPaths)?;
        let step_back = self.take_step(&step);
        self.redo_steps.push(step_back);
        if self.undo_steps.back().is_some_and(|earlier| earlier.kind == StepKind::KindsOfAPaste) {
            self.undo();
        }
        Some((step.kind, step.alignment))
    }

    /// Rewrites the end of the history, as if "Save as" had changed the paths before the user's last step.
    fn move_new_paths_below_the_last_step(&mut self) {
        let Some(last) = self.undo_steps.iter().rposition(|step| step.kind != StepKind::NewPaths) else {
            return;
        };
        if last + 1 == self.undo_steps.len() {
            return;
        }
        let present = self.map().clone();
        let mut with_old_paths = present.with_edits(&[]);
        for step in self.undo_steps.drain(last + 1..).rev() {
            with_old_paths = with_old_paths.with_edits(&step.map_edits);
        }
        let earlier = with_old_paths.with_edits(&self.undo_steps[last].map_edits);
        let new_paths = earlier.settings.iter().filter_map(|setting| {
            let mut pairs = with_old_paths.settings.iter().zip(&present.settings);
            let value = &earlier.text[setting.value.clone()];
            let (_, new) = pairs.find(|(old, _)| {
                old.key == setting.key && with_old_paths.text[old.value.clone()] == *value
            })?;
            Some(Edit::new(setting.value.clone(), &present.text[new.value.clone()]))
        });
        let with_new_paths = cub::apply(&earlier.text, &Vec::from_iter(new_paths));
        self.undo_steps[last].map_edits = text_edits(&present.text, &with_new_paths);
        let step = Step {
            kind: StepKind::NewPaths,
            map_edits: text_edits(&with_new_paths, &earlier.text),
            project_edits: Vec::new(),
            alignment: Alignment::shifted(IVec2::ZERO),
            trail: Trail::default(),
        };
        self.undo_steps.insert(last, step);
    }

    pub fn redo(&mut self) -> Option<(StepKind, Alignment)> {
        let step = self.redo_steps.pop()?;
        let step_back = self.take_step(&step);
        self.undo_steps.push_back(step_back);
        if step.kind == StepKind::KindsOfAPaste {
            return self.redo();
        }
        Some((step.kind, step.alignment))
    }

    /// Returns the step that leads back.
    fn take_step(&mut self, step: &Step) -> Step {
        let Texts { map, project } = &self.texts;
        let step_back = Step {
            kind: step.kind,
            map_edits: cub::revert(&map.text, &step.map_edits),
            project_edits: cub::revert(project.text(), &step.project_edits),
            alignment: step.alignment.reversed(),
            trail: step.trail.reversed(),
        };
        self.trail = self.trail.then(&step.trail);
        let mut texts = self.texts.with_map(Arc::new(map.with_edits(&step.map_edits)));
        if !step.project_edits.is_empty()
            && let Ok(project) = project.with_text(&cub::apply(project.text(), &step.project_edits))
        {
            texts = texts.with_project(project);
        }
        self.set_texts(texts);
        step_back
    }

    /// The memory that undo and redo take.
    pub fn history_bytes(&self) -> usize {
        self.undo_steps.iter().chain(&self.redo_steps).map(Step::bytes).sum()
    }
}
