//! All the problems of one map.

use std::fmt::{self, Display};

use super::wording::Counted;
use super::{FixScope, Problem, Rule, Severity, TOO_LARGE};

/// Past this many problems of one rule in one file, the rest are only counted.
pub(super) const MAX_LISTED: usize = 100;

/// How many problems a rule found, whether or not they are listed.
#[derive(Clone, Debug)]
struct Tally {
    rule: &'static Rule,
    severity: Severity,
    count: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// The problems are in file order.
    pub problems: Vec<Problem>,
    tallies: Vec<Tally>,
}

impl Report {
    /// Counts one more problem of the rule, and returns how many it has now.
    pub(super) fn tally(&mut self, rule: &'static Rule, severity: Severity) -> usize {
        if let Some(tally) = self.tallies.iter_mut().find(|tally| tally.rule == rule) {
            tally.count += 1;
            return tally.count;
        }
        self.tallies.push(Tally { rule, severity, count: 1 });
        1
    }

    pub fn count(&self, severity: Severity) -> usize {
        self.tallies.iter().filter(|tally| tally.severity == severity).map(|tally| tally.count).sum()
    }

    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error())
    }

    /// The errors that keep the map from being played.
    pub fn breaking_errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_breaking())
    }

    /// Whether the map cannot be played.
    pub fn is_broken(&self) -> bool {
        self.breaking_errors().next().is_some()
    }

    /// Whether the map fails `check`. It may still be playable: see `is_broken`.
    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    /// If this is false, the map has no fix in this scope. A problem that is only counted may or may not have one.
    pub fn may_have_fixes(&self, scope: FixScope) -> bool {
        let has_fix = |problem: &Problem| match scope {
            FixScope::Safe => problem.has_safe_fix(),
            FixScope::SafeAndOffered => problem.fix.is_some(),
        };
        self.problems.iter().any(has_fix) || self.unlisted().any(|(rule, _)| rule.has_fix_in(scope))
    }

    /// A limit that keeps even the editor from opening the map.
    pub fn too_large(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| *problem.rule == TOO_LARGE && !problem.can_be_edited)
    }

    /// Each rule that found more than is listed, and how many more.
    pub fn unlisted(&self) -> impl Iterator<Item = (&'static Rule, usize)> {
        let overflowing = self.tallies.iter().filter(|tally| tally.count > MAX_LISTED);
        overflowing.map(|tally| (tally.rule, tally.count - MAX_LISTED))
    }

    pub fn summary(&self) -> Summary {
        Summary { errors: self.count(Severity::Error), warnings: self.count(Severity::Warning) }
    }
}

/// Reads as in "2 errors, 1 warning".
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    pub errors: usize,
    pub warnings: usize,
}

impl Display for Summary {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        // The editor draws this in every frame, so it must not allocate.
        let errors = Counted(self.errors, "error");
        let warnings = Counted(self.warnings, "warning");
        match (self.errors, self.warnings) {
            (0, 0) => write!(formatter, "no problems"),
            (_, 0) => write!(formatter, "{errors}"),
            (0, _) => write!(formatter, "{warnings}"),
            _ => write!(formatter, "{errors}, {warnings}"),
        }
    }
}
