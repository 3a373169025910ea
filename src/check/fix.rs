//! Fixes are data, so the command line, the editor and the language server apply the same ones.

use std::collections::BTreeMap;

use glam::IVec2;

use super::Problem;
use crate::cub::{self, Edit, Map, printable};

#[derive(Clone, Debug)]
pub struct Fix {
    /// The title is safe to print, whatever the map holds.
    pub title: String,
    /// A safe fix keeps the level as it was meant. Only a person applies any other.
    pub safe: bool,
    /// The old cells move this far, if the map grows at the top or the left.
    pub shift: IVec2,
    change: Change,
}

#[derive(Clone, Debug)]
enum Change {
    Edits(Vec<Edit>),
    /// These cells become walls. The edits are made only when asked for, since one wall can move every row.
    Walls(Vec<IVec2>),
}

impl Fix {
    pub(super) fn safe(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { safe: true, ..Self::offered(title, edits) }
    }

    pub(super) fn offered(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { title: printable(title.into()), safe: false, shift: IVec2::ZERO, change: Change::Edits(edits) }
    }

    /// The caller makes sure that the map can take these walls.
    pub(super) fn walls(title: impl Into<String>, walls: Vec<IVec2>) -> Self {
        let new_corner = walls.iter().copied().fold(IVec2::ZERO, IVec2::min);
        Self { shift: -new_corner, change: Change::Walls(walls), ..Self::offered(title, Vec::new()) }
    }

    /// The edits to the text of the map that was checked. They are in order, and do not overlap.
    pub fn edits(&self, map: &Map) -> Vec<Edit> {
        match &self.change {
            Change::Edits(edits) => edits.clone(),
            Change::Walls(walls) => match map.wall_edits(walls.iter().copied()) {
                Ok((edits, _shift)) => edits,
                Err(_) => Vec::new(),
            },
        }
    }
}

/// All that `apply_safe_fixes` needs of a problem.
pub struct SafeFix {
    problem_start: usize,
    edits: Vec<Edit>,
}

impl SafeFix {
    pub(super) fn of(problem: Problem) -> Option<Self> {
        let Fix { safe: true, change: Change::Edits(edits), .. } = problem.fix? else {
            return None;
        };
        Some(Self { problem_start: problem.span.start, edits })
    }

    pub(super) fn problem_start(&self) -> usize {
        self.problem_start
    }
}

/// Applies safe fixes in rounds, until `find_fixes` finds none. Returns the text, and the number of fixes.
pub fn apply_safe_fixes(
    mut text: String,
    mut find_fixes: impl FnMut(&str) -> Vec<SafeFix>,
) -> (String, usize) {
    let mut applied_count = 0;
    loop {
        let mut round = Round::default();
        for fix in find_fixes(&text) {
            round.add_unless_in_conflict(fix);
        }
        let edits: Vec<Edit> = round.edits.into_values().collect();
        let fixed_text = cub::apply(&text, &edits);
        if fixed_text == text {
            return (text, applied_count);
        }
        applied_count += round.fix_count;
        text = fixed_text;
    }
}

/// Fixes that can be applied together.
#[derive(Default)]
struct Round {
    /// The key is where the edit starts, and then the order in which it was added.
    edits: BTreeMap<(usize, usize), Edit>,
    fix_count: usize,
}

impl Round {
    /// A fix that is left out here is found again in the next round.
    fn add_unless_in_conflict(&mut self, fix: SafeFix) {
        if fix.edits.iter().any(|edit| self.conflicts_with(edit)) {
            return;
        }
        for edit in fix.edits {
            self.edits.insert((edit.span.start, self.edits.len()), edit);
        }
        self.fix_count += 1;
    }

    /// Edits conflict if they touch, unless both only insert.
    fn conflicts_with(&self, edit: &Edit) -> bool {
        let Some((_, nearest)) = self.edits.range(..=(edit.span.end, usize::MAX)).next_back() else {
            return false;
        };
        let both_insert = nearest.span.is_empty() && edit.span.is_empty();
        nearest.span.end >= edit.span.start && !both_insert
    }
}
