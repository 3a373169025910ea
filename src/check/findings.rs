//! Collects what the rules find, and applies the options to it.

use super::report::MAX_LISTED;
use super::{FixScope, FoundFix, Options, Problem, Report, Rule, Severity, TOO_LARGE};
use crate::format::cub::TextPositions;

#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    /// The first problems of each rule are listed, and the rest are counted.
    Reporting,
    /// No problem is listed, but every fix in this scope is kept, so that one round can apply them all.
    Fixing(FixScope),
}

pub(super) struct Findings<'a> {
    options: &'a Options,
    purpose: Purpose,
    report: Report,
    fixes: Vec<FoundFix>,
}

impl<'a> Findings<'a> {
    pub fn for_reporting(options: &'a Options) -> Self {
        Self { options, purpose: Purpose::Reporting, report: Report::default(), fixes: Vec::new() }
    }

    pub fn for_fixing(options: &'a Options, scope: FixScope) -> Self {
        Self { purpose: Purpose::Fixing(scope), ..Self::for_reporting(options) }
    }

    /// The severity that the options give the rule, or `None` if they drop its problems.
    pub fn severity_of(&self, rule: &'static Rule) -> Option<Severity> {
        // A limit cannot be allowed.
        if self.options.allow.contains(&rule) && *rule != TOO_LARGE {
            return None;
        }
        if self.options.strict { Some(rule.levels.under_strict) } else { rule.levels.by_default }
    }

    /// Whether the options keep the rule's problems.
    pub fn is_enabled(&self, rule: &'static Rule) -> bool {
        self.severity_of(rule).is_some()
    }

    /// If this is false, only fixes are wanted.
    pub fn is_for_reporting(&self) -> bool {
        self.purpose == Purpose::Reporting
    }

    /// Whether any problem of the rule is listed so far.
    pub fn has(&self, rule: &'static Rule) -> bool {
        self.report.problems.iter().any(|problem| problem.rule == rule)
    }

    /// Calls `describe` only if the problem is wanted, since a map can have millions.
    pub fn add(&mut self, rule: &'static Rule, describe: impl FnOnce() -> Problem) {
        let Some(severity) = self.severity_of(rule) else {
            return;
        };
        if let Purpose::Fixing(scope) = self.purpose {
            if rule.has_fix_in(scope) {
                self.fixes.extend(FoundFix::of(describe(), scope));
            }
            return;
        }
        if self.report.tally(rule, severity) <= MAX_LISTED {
            self.report.problems.push(Problem { rule, severity, ..describe() });
        }
    }

    pub fn problems_of(&mut self, rule: &'static Rule) -> Vec<&mut Problem> {
        self.report.problems.iter_mut().filter(|problem| problem.rule == rule).collect()
    }

    pub fn into_report(self, text: &str) -> Report {
        let mut report = self.report;
        // A map with no problems needs no index of its lines.
        if report.problems.is_empty() {
            return report;
        }
        report.problems.sort_by_key(|problem| problem.span.start);
        let places = TextPositions::new(text);
        for problem in &mut report.problems {
            problem.start = places.of(problem.span.start);
            problem.end = places.of(problem.span.end);
        }
        report
    }

    pub fn into_fixes(mut self) -> Vec<FoundFix> {
        self.fixes.sort_by_key(FoundFix::problem_start);
        self.fixes
    }
}
