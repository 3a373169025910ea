//! Fixes are data, so the command line, the editor and the language server apply the same ones.

use std::collections::BTreeMap;

use glam::IVec2;

use super::Report;
use crate::cub::{self, Edit};

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    /// A safe fix keeps the level as it was meant. Only a person applies any other.
    pub safe: bool,
    /// In order, and not overlapping.
    pub edits: Vec<Edit>,
    /// How far the old cells move, if the map grows at the top or the left.
    pub shift: IVec2,
}

impl Fix {
    pub(super) fn safe(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { title: title.into(), safe: true, edits, shift: IVec2::ZERO }
    }

    pub(super) fn offered(title: impl Into<String>, edits: Vec<Edit>) -> Self {
        Self { safe: false, ..Self::safe(title, edits) }
    }
}

/// Applies safe fixes until `check` finds none. Gives the text, and how many were applied.
pub fn apply_safe_fixes(mut text: String, mut check: impl FnMut(&str) -> Report) -> (String, usize) {
    let mut applied = 0;
    loop {
        let report = check(&text);
        // By where each starts, and then by the order that they came in.
        let mut edits: BTreeMap<(usize, usize), &Edit> = BTreeMap::new();
        for fix in report.problems.iter().filter_map(|problem| problem.fix.as_ref()).filter(|fix| fix.safe) {
            // A fix that touches an earlier one waits for the next round, unless both only insert there.
            let touches = |Edit { span, .. }: &Edit| {
                let before = edits.range(..=(span.end, usize::MAX)).next_back().map(|(_, other)| &other.span);
                before.is_some_and(|other| other.end >= span.start && !(other.is_empty() && span.is_empty()))
            };
            if !fix.edits.iter().any(touches) {
                for edit in &fix.edits {
                    edits.insert((edit.span.start, edits.len()), edit);
                }
                applied += 1;
            }
        }
        let fixed = cub::apply(&text, &edits.into_values().cloned().collect::<Vec<_>>());
        if fixed == text {
            return (text, applied);
        }
        text = fixed;
    }
}
