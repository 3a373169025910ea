//! What the rules find.

use std::fmt::{self, Display};

use glam::IVec2;

use super::{EMPTY_FILE, Fix, MISSING_KEY, Options, Route, Rule, Severity, TOO_LARGE};
use crate::cub::{Place, Places, Span, printable};

/// Past this many problems of one rule in one file, the rest are only counted.
const MAX_LISTED: usize = 100;

/// The message and the help are safe to print, whatever the map holds.
#[derive(Clone, Debug)]
pub struct Problem {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub span: Span,
    pub start: Place,
    pub end: Place,
    pub message: String,
    pub help: String,
    /// Other places that belong to the same mistake, each with a label.
    pub related: Vec<(Span, String)>,
    /// The cells to mark on a plan. The first is where the problem stands.
    pub cells: Vec<IVec2>,
    pub route: Option<Route>,
    pub fix: Option<Fix>,
}

impl Problem {
    /// `Findings` fills in the rule, the severity and the places.
    pub(super) fn new(span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            rule: &TOO_LARGE,
            severity: Severity::Error,
            span,
            start: Place::START,
            end: Place::START,
            message: printable(message.into()),
            help: printable(help.into()),
            related: Vec::new(),
            cells: Vec::new(),
            route: None,
            fix: None,
        }
    }

    pub(super) fn of_file(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new(0..0, message, help)
    }

    pub(super) fn related(mut self, spans: impl IntoIterator<Item = Span>, label: &str) -> Self {
        self.related.extend(spans.into_iter().map(|span| (span, printable(label))));
        self
    }

    pub(super) fn cells(self, cells: impl IntoIterator<Item = IVec2>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }

    pub(super) fn fix(self, fix: impl Into<Option<Fix>>) -> Self {
        Self { fix: fix.into().map(|fix| Fix { title: printable(fix.title), ..fix }), ..self }
    }

    /// Settings that name new textures mend it. That writes files, so it is no `Fix`.
    pub fn wants_settings(&self) -> bool {
        [&EMPTY_FILE, &MISSING_KEY].contains(&self.rule)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// How many problems a rule found, listed or not.
#[derive(Clone, Debug)]
struct Tally {
    rule: &'static Rule,
    severity: Severity,
    count: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Report {
    /// In file order.
    pub problems: Vec<Problem>,
    tallies: Vec<Tally>,
}

impl Report {
    pub fn count(&self, severity: Severity) -> usize {
        self.tallies.iter().filter(|tally| tally.severity == severity).map(|tally| tally.count).sum()
    }

    pub fn errors(&self) -> impl Iterator<Item = &Problem> {
        self.problems.iter().filter(|problem| problem.is_error())
    }

    pub fn has_errors(&self) -> bool {
        self.errors().next().is_some()
    }

    pub fn has_safe_fixes(&self) -> bool {
        self.problems.iter().any(|problem| problem.fix.as_ref().is_some_and(|fix| fix.safe))
    }

    pub fn too_large(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| *problem.rule == TOO_LARGE)
    }

    /// The rules that found more than is listed, and how many more.
    pub fn unlisted(&self) -> impl Iterator<Item = (&'static Rule, usize)> {
        self.tallies
            .iter()
            .filter(|tally| tally.count > MAX_LISTED)
            .map(|tally| (tally.rule, tally.count - MAX_LISTED))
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
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (errors, warnings) = (counted(self.errors, "error"), counted(self.warnings, "warning"));
        match (self.errors, self.warnings) {
            (0, 0) => f.write_str("no problems"),
            (_, 0) => errors.fmt(f),
            (0, _) => warnings.fmt(f),
            _ => write!(f, "{errors}, {warnings}"),
        }
    }
}

pub(super) struct Findings<'a> {
    options: &'a Options,
    report: Report,
}

impl<'a> Findings<'a> {
    pub fn new(options: &'a Options) -> Self {
        Self { options, report: Report::default() }
    }

    /// Calls `describe` only for a problem that will be listed.
    pub fn add(&mut self, rule: &'static Rule, describe: impl FnOnce() -> Problem) {
        let Some(severity) = rule.severity(self.options.strict) else { return };
        if self.options.allow.contains(&rule) && *rule != TOO_LARGE {
            return;
        }
        let tallies = &mut self.report.tallies;
        let index = tallies.iter().position(|tally| tally.rule == rule).unwrap_or_else(|| {
            tallies.push(Tally { rule, severity, count: 0 });
            tallies.len() - 1
        });
        tallies[index].count += 1;
        if tallies[index].count <= MAX_LISTED {
            self.report.problems.push(Problem { rule, severity, ..describe() });
        }
    }

    pub fn of_rule(&mut self, rule: &'static Rule) -> Vec<&mut Problem> {
        self.report.problems.iter_mut().filter(|problem| problem.rule == rule).collect()
    }

    pub fn into_report(mut self, text: &str) -> Report {
        if !self.report.problems.is_empty() {
            let places = Places::new(text);
            self.report.problems.sort_by_key(|problem| problem.span.start);
            for problem in &mut self.report.problems {
                (problem.start, problem.end) = (places.of(problem.span.start), places.of(problem.span.end));
            }
        }
        self.report
    }
}

/// Reads as in "1 wall" and "2 walls".
pub struct Counted(usize, &'static str);

pub fn counted(count: usize, noun: &'static str) -> Counted {
    Counted(count, noun)
}

impl Display for Counted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}{}", self.0, self.1, if self.0 == 1 { "" } else { "s" })
    }
}

/// The user's text in backticks, cut to a length that fits a message.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(100) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}
