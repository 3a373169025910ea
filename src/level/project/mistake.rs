//! A mistake in a project file, shown in the same form as a problem in a map.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::check::output::{self, Format};
pub(super) use crate::check::quoted;
use crate::check::{self, Problem, Report};
use crate::format::cub::{Map, Span};

/// Only the start of a longer word is compared with the known names.
const MAX_COMPARED_CHARACTERS: usize = 60;
/// A name is suggested if it is at most one typo away for this many letters.
const LETTERS_PER_TYPO: usize = 3;

#[derive(Debug)]
pub(super) struct Mistake {
    pub span: Span,
    pub message: String,
    pub help: String,
}

impl Mistake {
    pub fn new(span: Span, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: help.into() }
    }

    /// `what` is the sort of word that was expected, as in "rule".
    pub fn unknown_name(span: Span, word: &str, what: &str, names: &[&str]) -> Self {
        let help = match nearest_name(word, names) {
            Some(name) => format!("did you mean `{name}`?"),
            None => format!("write one of: {}", names.join(", ")),
        };
        Self::new(span, format!("unknown {what} {}", quoted(word)), help)
    }
}

fn nearest_name<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(MAX_COMPARED_CHARACTERS).collect();
    let typos = |name: &str| strsim::osa_distance(&word, &name.to_lowercase());
    let nearest = names.iter().copied().min_by_key(|name| typos(name))?;
    if typos(nearest) <= nearest.len().div_ceil(LETTERS_PER_TYPO) { Some(nearest) } else { None }
}

/// Where a project file is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileLocation {
    /// An absolute path. The file's own paths and patterns start from its folder.
    pub path: PathBuf,
    /// What messages call the file.
    pub label: String,
}

impl FileLocation {
    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

/// A project file with its first mistake. It displays as one line, as in `--format short`.
#[derive(Debug)]
pub struct BrokenFile {
    location: FileLocation,
    text: String,
    /// Boxed, to keep a `Result` with this error small.
    report: Box<Report>,
}

impl BrokenFile {
    pub(super) fn new(location: &FileLocation, text: String, mistake: Mistake) -> Self {
        let report = check::report_bad_config(&text, mistake.span, mistake.message, mistake.help);
        Self { location: location.clone(), text, report: Box::new(report) }
    }

    pub fn unreadable(location: &FileLocation, reason: &str) -> Self {
        let message = format!("the project file cannot be read: {reason}");
        Self::new(
            location,
            String::new(),
            Mistake::new(0..0, message, "fix it, or pass `--no-config` to use none"),
        )
    }

    pub fn label(&self) -> &str {
        &self.location.label
    }

    pub fn path(&self) -> &Path {
        &self.location.path
    }

    /// The text has LF line ends and no byte-order mark, whatever the file has.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The problem's span and text positions are in the project file, not in a map.
    pub fn problem(&self) -> &Problem {
        &self.report.problems[0]
    }

    /// The file's part of the output of `check`.
    pub fn formatted(&self, format: Format) -> String {
        format.file(self.label(), &Map::parse(self.text.clone()), &self.report)
    }
}

impl fmt::Display for BrokenFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&output::short(self.label(), self.problem()))
    }
}

impl PartialEq for BrokenFile {
    fn eq(&self, other: &Self) -> bool {
        self.location == other.location
            && self.text == other.text
            && self.problem().message == other.problem().message
    }
}
