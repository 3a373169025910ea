//! Fixes are data, so the command line, the editor and the language server apply the same ones.

use std::collections::BTreeMap;

use glam::IVec2;

use super::Problem;
use crate::format::cub::{self, Edit, Map, printable};

#[derive(Clone, Debug)]
pub struct Fix {
    /// The title is safe to print, whatever the map holds.
    pub title: String,
    /// A safe fix keeps the level as it was meant. Any other is applied only when the user asks for it.
    pub safe: bool,
    /// The old cells move this far, if the map grows at the top or the left.
    pub shift: IVec2,
    change: Change,
}

#[derive(Clone, Debug)]
enum Change {
    Edits(Vec<Edit>),
    /// The cells that become walls. The edits are made only when asked for, since one wall can move every row.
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

/// Which fixes are applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FixScope {
    Safe,
    SafeAndOffered,
}

/// All that `apply_fixes` needs of a problem.
pub struct FoundFix {
    problem_start: usize,
    is_safe: bool,
    change: Change,
}

impl FoundFix {
    pub(super) fn of(problem: Problem, scope: FixScope) -> Option<Self> {
        let Fix { safe, change, .. } = problem.fix?;
        if scope == FixScope::Safe && !safe {
            return None;
        }
        Some(Self { problem_start: problem.span.start, is_safe: safe, change })
    }

    pub(super) fn problem_start(&self) -> usize {
        self.problem_start
    }
}

/// A map's text after its fixes.
pub struct FixedText {
    pub text: String,
    pub fix_count: usize,
    /// The old cells have moved this far, if the map grew at the top or the left.
    pub shift: IVec2,
}

/// Applies fixes in rounds, until `find_fixes` finds none that changes the text.
pub fn apply_fixes(map: &Map, mut find_fixes: impl FnMut(&Map) -> Vec<FoundFix>) -> FixedText {
    let mut fixed_map: Option<Map> = None;
    let mut fix_count = 0;
    let mut shift = IVec2::ZERO;
    loop {
        let current_map = fixed_map.as_ref().unwrap_or(map);
        let Some(round) = apply_one_round(current_map, &find_fixes(current_map)) else {
            let text = fixed_map.map_or_else(|| map.text.clone(), |fixed_map| fixed_map.text);
            return FixedText { text, fix_count, shift };
        };
        fix_count += round.fix_count;
        shift += round.shift;
        fixed_map = Some(map.with_text(round.text));
    }
}

/// The milder fixes go first, since a leak may be gone once the text is read as it was meant.
fn apply_one_round(map: &Map, fixes: &[FoundFix]) -> Option<FixedText> {
    let safe_fixes = fixes.iter().filter(|fix| fix.is_safe);
    let offered_fixes = fixes.iter().filter(|fix| !fix.is_safe);
    apply_edits(map, safe_fixes)
        .or_else(|| apply_edits(map, offered_fixes))
        .or_else(|| build_walls(map, fixes))
}

fn apply_edits<'a>(map: &Map, fixes: impl Iterator<Item = &'a FoundFix>) -> Option<FixedText> {
    let mut round = Round::default();
    for fix in fixes {
        if let Change::Edits(edits) = &fix.change {
            round.add_unless_in_conflict(edits);
        }
    }
    let edits: Vec<Edit> = round.edits.into_values().collect();
    changed_text(map, &edits, round.fix_count, IVec2::ZERO)
}

/// All the walls are one paint, so that the rows move only once.
fn build_walls(map: &Map, fixes: &[FoundFix]) -> Option<FixedText> {
    let mut all_walls = Vec::new();
    let mut fix_count = 0;
    for fix in fixes {
        if let Change::Walls(walls) = &fix.change {
            all_walls.extend_from_slice(walls);
            fix_count += 1;
        }
    }
    if all_walls.is_empty() {
        return None;
    }
    let (edits, shift) = map.wall_edits(all_walls.into_iter()).ok()?;
    changed_text(map, &edits, fix_count, shift)
}

fn changed_text(map: &Map, edits: &[Edit], fix_count: usize, shift: IVec2) -> Option<FixedText> {
    if edits.is_empty() {
        return None;
    }
    let text = cub::apply(&map.text, edits);
    if text == map.text { None } else { Some(FixedText { text, fix_count, shift }) }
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
    fn add_unless_in_conflict(&mut self, edits: &[Edit]) {
        if edits.iter().any(|edit| self.conflicts_with(edit)) {
            return;
        }
        for edit in edits {
            self.edits.insert((edit.span.start, self.edits.len()), edit.clone());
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
