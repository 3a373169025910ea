//! One thing that is wrong with a map.

use glam::IVec2;

use super::rules::{BAD_TELEPORTER, UNWINNABLE};
use super::{EMPTY_FILE, Fix, MISSING_KEY, Route, Rule, Severity, TOO_LARGE};
use crate::format::cub::{Span, TextPosition, printable};

/// A problem of the file as a whole has this span.
pub(super) const WHOLE_FILE: Span = 0..0;

/// The message, the help and the labels are safe to print, whatever the map holds.
#[derive(Clone, Debug)]
pub struct Problem {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub span: Span,
    pub start: TextPosition,
    pub end: TextPosition,
    pub message: String,
    pub help: String,
    /// Other spans of the same mistake, each with a label.
    pub related: Vec<(Span, String)>,
    /// The cells to mark on a plan. The first is the problem's position.
    pub cells: Vec<IVec2>,
    pub route: Option<Route>,
    pub fix: Option<Fix>,
    /// Identifies a cause outside the map, which other maps have too.
    pub shared_cause: Option<String>,
    /// For `too-large`: the editor can still hold the map, and so can be used to mend it.
    pub(super) can_be_edited: bool,
}

impl Problem {
    /// The rule, the severity and the text positions are stand-ins, until `Findings` fills them in.
    pub(super) fn new(span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            rule: &TOO_LARGE,
            severity: Severity::Error,
            span,
            start: TextPosition::START,
            end: TextPosition::START,
            message: printable(message.into()),
            help: printable(help.into()),
            related: Vec::new(),
            cells: Vec::new(),
            route: None,
            fix: None,
            shared_cause: None,
            can_be_edited: false,
        }
    }

    pub(super) fn of_file(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self::new(WHOLE_FILE, message, help)
    }

    pub(super) fn related(mut self, spans: impl IntoIterator<Item = Span>, label: &str) -> Self {
        for span in spans {
            self.related.push((span, printable(label)));
        }
        self
    }

    pub(super) fn cells(self, cells: impl IntoIterator<Item = IVec2>) -> Self {
        Self { cells: cells.into_iter().collect(), ..self }
    }

    pub(super) fn fix(self, fix: impl Into<Option<Fix>>) -> Self {
        Self { fix: fix.into(), ..self }
    }

    pub(super) fn with_shared_cause(self, cause: String) -> Self {
        Self { shared_cause: Some(cause), ..self }
    }

    pub fn has_safe_fix(&self) -> bool {
        self.fix.as_ref().is_some_and(|fix| fix.safe)
    }

    /// Whether settings that name new textures would fix it. That writes files, so it is not a `Fix`.
    pub fn wants_settings(&self) -> bool {
        *self.rule == EMPTY_FILE || *self.rule == MISSING_KEY
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Whether the problem keeps the map from being played. A half-built puzzle does not.
    pub fn is_breaking(&self) -> bool {
        self.is_error() && *self.rule != UNWINNABLE && *self.rule != BAD_TELEPORTER
    }
}
