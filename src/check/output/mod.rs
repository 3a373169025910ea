//! Problems and rules as text. Whatever comes from a map or a file name stays text in every form.

mod full;
mod json;
mod manual;

use std::fmt::Write;

pub use json::{JSON_END, JSON_START};
pub use manual::{explanation, rule_list, rules_page};

use super::{Problem, Report};
use crate::cub::{Map, printable};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The excerpt, a caret and a line of help
    #[default]
    Full,
    /// One line a problem, as Vim's quickfix list reads it
    Short,
    /// One JSON document
    Json,
    /// GitHub workflow annotations
    Github,
}

impl Format {
    /// One file's part of the output. `Full` holds colour codes, for the stream to keep or strip.
    pub fn file(self, path: &str, map: &Map, report: &Report) -> String {
        let shown = shown_path(path);
        let lines =
            |line: &dyn Fn(&Problem) -> String| report.problems.iter().map(|p| line(p) + "\n").collect();
        let mut out = match self {
            Self::Json => return json::file(path, map, report),
            Self::Full => full::problems(&shown, map, &report.problems),
            Self::Short => lines(&|problem| short(path, problem)),
            Self::Github => lines(&|problem| github(path, problem)),
        };
        for (rule, count) in report.unlisted() {
            let note = format!("and {count} more of this rule, not listed");
            _ = writeln!(out, "{shown}:1:1: note[{}]: {note}", rule.name);
        }
        out
    }
}

pub fn short(path: &str, problem: &Problem) -> String {
    let Problem { start, severity, rule, message, .. } = problem;
    format!("{}:{start}: {}[{}]: {message}", shown_path(path), severity.name(), rule.name)
}

/// A line that starts with `::` would be a command to GitHub's runner.
pub fn shown_path(path: &str) -> String {
    let path = printable(path);
    if path.trim_start().starts_with("::") { format!("./{path}") } else { path }
}

fn github(path: &str, problem: &Problem) -> String {
    let Problem { start, end, severity, rule, message, help, .. } = problem;
    let data = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let file = printable(data(path).replace(':', "%3A").replace(',', "%2C"));
    format!(
        "::{} file={file},line={},col={},endLine={},endColumn={},title={}::{}",
        severity.name(),
        start.line,
        start.column,
        end.line,
        end.column,
        rule.name,
        data(&format!("{message}\nhelp: {help}")),
    )
}

/// A longer route is given by its length alone.
const MAX_TRACED_STEPS: usize = 20_000;

/// As in "the shortest path from the spawn at 9:2 is 5 steps: 3 east, 2 north".
pub fn route_note(map: &Map, problem: &Problem) -> Option<String> {
    const MAX_LEGS: usize = 8;
    let route = problem.route.as_ref().filter(|route| route.steps > 0)?;
    let steps = super::counted(route.steps, "step");
    if route.steps > MAX_TRACED_STEPS {
        return Some(format!("the shortest path from the spawn is {steps}"));
    }
    let (spawn, legs) = (map.place(route.cells().last()?)?, route.legs());
    let told: Vec<_> =
        legs.iter().take(MAX_LEGS).map(|(way, length, _)| format!("{length} {}", way.name())).collect();
    let rest = if legs.len() > MAX_LEGS { ", … (`cub3d render --plan` draws it)" } else { "" };
    Some(format!("the shortest path from the spawn at {spawn} is {steps}: {}{rest}", told.join(", ")))
}
