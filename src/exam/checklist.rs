//! The report of an examination: one line for each thing that an evaluator checks.

use serde::Serialize;

use super::picture::Comparison;
use crate::check::counted;
use crate::check::output::shown_path;
use crate::format::cub::printable;

const MAX_SHOWN_FINDINGS: usize = 6;
const MAX_SHOWN_CHARACTERS: usize = 160;
const INDENT: &str = "        ";

/// In the order of an evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    GoodMaps,
    BadKeys,
    BadPaths,
    BadColors,
    BadRows,
    UnclearMaps,
    Arguments,
    ErrorMessage,
    Window,
    Covering,
    Heading,
    Sides,
    WholeTextures,
    Mirroring,
    Colors,
    Walking,
    Turning,
    Escape,
    CloseButton,
    RandomKeys,
    MemoryErrors,
    Leaks,
}

impl Topic {
    pub fn all() -> impl Iterator<Item = Self> {
        <Self as clap::ValueEnum>::value_variants().iter().copied()
    }

    pub fn name(self) -> String {
        clap::ValueEnum::to_possible_value(&self).map(|value| value.get_name().into()).unwrap_or_default()
    }

    pub fn needs_a_window(self) -> bool {
        (Self::Window..=Self::RandomKeys).contains(&self)
    }

    fn title(self) -> &'static str {
        match self {
            Self::GoodMaps => "Good maps are accepted",
            Self::BadKeys => "Wrong, doubled and missing keys are refused",
            Self::BadPaths => "Wrong paths of textures are refused",
            Self::BadColors => "Wrong colours are refused",
            Self::BadRows => "Open and wrong rows are refused",
            Self::UnclearMaps => "Unclear maps cause no crash",
            Self::Arguments => "Wrong arguments are refused",
            Self::ErrorMessage => "A refusal is the line `Error`, then a message",
            Self::Window => "A window opens",
            Self::Covering => "The picture comes back after the window is hidden",
            Self::Heading => "The player starts facing the right way",
            Self::Sides => "Each side has its own texture",
            Self::WholeTextures => "Textures are drawn whole",
            Self::Mirroring => "Textures are not mirrored",
            Self::Colors => "The floor and ceiling have the map's colours",
            Self::Walking => "W, A, S and D move the player",
            Self::Turning => "The left and right arrows turn the view",
            Self::Escape => "Esc exits cleanly",
            Self::CloseButton => "The close button exits cleanly",
            Self::RandomKeys => "Random keys and walking into walls crash nothing",
            Self::MemoryErrors => "There are no memory errors",
            Self::Leaks => "All memory is freed",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Passed,
    /// The subject allows it, but an evaluator may notice.
    Warning,
    Failed,
    /// It was tried, or should have been, and there is no answer.
    NotTested,
    /// The user did not ask for it.
    Skipped,
}

/// One thing that went wrong.
#[derive(Clone, Serialize)]
pub struct Finding {
    pub message: String,
    /// Paths within the suite. The first is the one that `output` comes from.
    pub maps: Vec<String>,
    pub output: Vec<String>,
}

impl Finding {
    pub fn new(map: &str, message: impl Into<String>) -> Self {
        let maps = if map.is_empty() { Vec::new() } else { vec![map.into()] };
        Self { message: message.into(), maps, output: Vec::new() }
    }

    pub fn quoting(self, lines: &[String]) -> Self {
        Self { output: lines.into(), ..self }
    }

    fn text(&self) -> String {
        let place = match &self.maps[..] {
            [] => String::new(),
            [map] => format!("{map}: "),
            [map, others @ ..] => format!("{map} and {} more: ", others.len()),
        };
        format!("{INDENT}{place}{}\n{}", self.message, quoted(&self.output, &format!("{INDENT}  ")))
    }
}

#[derive(Serialize)]
pub struct Check {
    pub name: Topic,
    title: &'static str,
    pub status: Status,
    pub note: String,
    pub findings: Vec<Finding>,
    /// The path that `comparison` was saved to.
    pub picture: Option<String>,
    #[serde(skip)]
    pub comparison: Option<Comparison>,
}

impl Check {
    pub fn new(name: Topic, status: Status, note: impl Into<String>) -> Self {
        let title = name.title();
        Self { name, title, status, note: note.into(), findings: Vec::new(), picture: None, comparison: None }
    }

    /// It passes if nothing was found.
    pub fn of_findings(name: Topic, findings: Vec<Finding>) -> Self {
        let status = if findings.is_empty() { Status::Passed } else { Status::Failed };
        Self { findings, ..Self::new(name, status, "") }
    }

    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: note.into(), ..self }
    }

    pub fn showing(self, comparison: Option<Comparison>) -> Self {
        Self { comparison, ..self }
    }

    fn text(&self, is_alone: bool) -> String {
        let mark = match self.status {
            Status::Passed => "ok",
            Status::Warning => "warn",
            Status::Failed => "FAIL",
            Status::NotTested => "?",
            Status::Skipped => "-",
        };
        let mut text = format!("{mark:<6}{}", self.title);
        if matches!(self.status, Status::NotTested | Status::Skipped) {
            text += &format!(" (not tested: {})", printable(&self.note));
        } else if !self.note.is_empty() {
            text += &format!(" ({})", printable(&self.note));
        }
        text.push('\n');
        let shown_count = if is_alone { usize::MAX } else { MAX_SHOWN_FINDINGS };
        text.extend(self.findings.iter().take(shown_count).map(Finding::text));
        if self.findings.len() > shown_count {
            let count = self.findings.len() - shown_count;
            text += &format!("{INDENT}and {count} more, which `--only {}` lists\n", self.name.name());
        }
        if let Some(path) = &self.picture {
            text += &format!("{INDENT}picture: {}\n", shown_path(path));
        }
        text
    }
}

pub fn count(checks: &[Check], statuses: &[Status]) -> usize {
    checks.iter().filter(|check| statuses.contains(&check.status)).count()
}

pub fn text(checks: &[Check]) -> String {
    let list: String = checks.iter().map(|check| check.text(checks.len() == 1)).collect();
    let mut summary = format!("{} passed", count(checks, &[Status::Passed]));
    summary += &format!(", {} failed", count(checks, &[Status::Failed]));
    match count(checks, &[Status::Warning]) {
        0 => (),
        warning_count => summary += &format!(", {}", counted(warning_count, "warning")),
    }
    match count(checks, &[Status::NotTested, Status::Skipped]) {
        0 => (),
        untested_count => summary += &format!(", {untested_count} not tested"),
    }
    format!("{list}\n{}: {summary}\n", counted(checks.len(), "check"))
}

/// An engine's lines, cut short and safe to print.
pub fn quoted(lines: &[String], indent: &str) -> String {
    let quote = |line: &String| {
        let shown: String = line.chars().take(MAX_SHOWN_CHARACTERS).collect();
        format!("{indent}| {}\n", printable(shown))
    };
    lines.iter().map(quote).collect()
}
