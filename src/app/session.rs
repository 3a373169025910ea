//! All that belongs to the one open map.

use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use super::question::{Asked, Destination, Question};
use super::{Choices, Opened, Versions};
use crate::cub::printable;
use crate::editor::{Difference, Document, Editor};
use crate::game::World;
use crate::level::Level;
use crate::overlay::{Banner, Viewport};

/// What is on disk and not yet in the document.
pub(super) struct Incoming {
    pub disk: Arc<Level>,
    pub choices: Choices,
}

/// What was asked for and is not yet answered. There is never more than one of each.
#[derive(Default)]
pub(super) struct Awaited {
    pub check: bool,
    pub merge: bool,
    pub save: bool,
    pub open: bool,
}

pub struct Session {
    pub(super) index: usize,
    pub(super) count: usize,
    /// The path as the user gave it, and its last part. Both are safe to print.
    pub(super) label: String,
    pub name: String,

    pub document: Document,
    /// The last check of the document.
    pub level: Arc<Level>,
    /// What is drawn. It lags behind the document while a broken save is held back.
    pub world: World,
    /// While it lags: from what is drawn to the document.
    pub(super) held_back: Option<Difference>,
    pub(super) incoming: Option<Incoming>,
    /// Why the file cannot be read.
    pub(super) unreadable: Option<Banner>,
    /// The first error of `level`.
    pub(super) broken: Option<Banner>,

    pub(super) awaited: Awaited,
    /// The stroke has grown since it was last sent for a check.
    pub(super) is_stroke_unchecked: bool,
    /// A save is to follow as soon as the document has all that is on disk.
    pub(super) wants_save: bool,
    pub(super) after_save: Option<Destination>,
    /// What the recovery file was last told to hold.
    pub(super) kept: Option<Versions>,

    pub editor: Editor,
    /// None until the editor next needs one.
    pub(super) viewport: Option<Viewport>,
    pub(super) chosen_problem: usize,
    /// Whether the user has gone to the chosen problem, so that N goes on from it.
    pub(super) is_at_problem: bool,
    pub(super) question: Option<Asked>,
    /// The cells that a reload changed, and when.
    pub(super) flash: (Vec<IVec2>, Duration),
}

impl Session {
    pub(super) fn new(opened: &Opened) -> Self {
        Self {
            index: opened.index,
            count: opened.count,
            label: printable(&opened.label),
            name: printable(&opened.name),
            document: Document::new(opened.level.map.clone()),
            level: opened.level.clone(),
            world: World::new(opened.level.clone()),
            held_back: None,
            incoming: None,
            unreadable: None,
            broken: None,
            awaited: Awaited::default(),
            is_stroke_unchecked: false,
            wants_save: false,
            after_save: None,
            kept: None,
            editor: Editor::default(),
            viewport: None,
            chosen_problem: 0,
            is_at_problem: false,
            question: None,
            flash: Default::default(),
        }
    }

    pub(super) fn versions(&self) -> Versions {
        Versions { base: self.document.base().clone(), mine: self.document.map().clone() }
    }

    pub(super) fn is_current(&self, versions: &Versions) -> bool {
        Arc::ptr_eq(&versions.base, self.document.base()) && Arc::ptr_eq(&versions.mine, self.document.map())
    }

    /// Whether `level` is of the document as it is now.
    pub fn is_checked(&self) -> bool {
        Arc::ptr_eq(&self.level.map, self.document.map())
    }

    pub fn banner(&self) -> Option<&Banner> {
        self.unreadable.as_ref().or(self.broken.as_ref())
    }

    pub fn question(&self) -> Option<&crate::overlay::Dialog> {
        self.question.as_ref().map(|asked| &asked.dialog)
    }

    pub(super) fn leaving_for(&self) -> Option<Destination> {
        match self.question.as_ref()?.question {
            Question::Leave(destination, _) => Some(destination),
            _ => None,
        }
    }

    /// Takes a check of the document.
    pub(super) fn set_level(&mut self, level: Arc<Level>) {
        let advice = match self.held_back {
            Some(_) => "This is the last good level. Mend the file, or press Tab to edit it here.",
            None => "Mend the file, or press Tab to edit it here.",
        };
        self.broken = Banner::of(&self.name, &level, advice);
        if self.held_back.is_none() {
            self.world.apply_level(level.clone());
        }
        // Stay with the same problem if it is still there.
        let (chosen, problems) =
            (self.level.report.problems.get(self.chosen_problem), &level.report.problems);
        let same = chosen
            .and_then(|old| problems.iter().position(|new| (new.rule, new.start) == (old.rule, old.start)));
        self.is_at_problem &= same.is_some();
        self.chosen_problem =
            same.or_else(|| problems.iter().position(|problem| problem.is_error())).unwrap_or(0);
        self.level = level;
    }
}
