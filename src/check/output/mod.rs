//! Problems and rules as text. Whatever comes from a map or a file name stays text in every form.

mod diff;
mod full;
mod github;
mod json;
mod manual;
mod solution;

pub use diff::unified_diff;
pub use github::annotation;
pub use json::{JSON_END, JSON_START, escape_unprintable, json_end_with_statistics};
pub use manual::{explanation, rule_list, rules_page};
pub use solution::Solution;

use super::routes::Leg;
use super::rules::TRAP;
use super::{Problem, Report, counted};
use crate::format::cub::{Map, printable};

/// A longer route is given by its length alone.
const MAX_TRACED_STEPS: usize = 20_000;
const MAX_DESCRIBED_LEGS: usize = 8;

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
        let problems = report.problems.iter();
        let mut output = match self {
            Self::Json => return json::file(path, map, report),
            Self::Full => full::problems(&shown_path(path), map, &report.problems),
            Self::Short => problems.map(|problem| short(path, problem) + "\n").collect(),
            Self::Github => problems.map(|problem| annotation(path, problem) + "\n").collect(),
        };
        for (rule, count) in report.unlisted() {
            let note = format!("and {count} more of this rule, not shown");
            output += &format!("{}:1:1: note[{}]: {note}\n", shown_path(path), rule.name);
        }
        output
    }
}

/// A problem as one line of `--format short`.
pub fn short(path: &str, problem: &Problem) -> String {
    let Problem { start, severity, rule, message, .. } = problem;
    format!("{}:{start}: {}[{}]: {message}", shown_path(path), severity.name(), rule.name)
}

/// Makes a path safe to print, even at the start of a line, where `::` would be a command to GitHub's runner.
pub fn shown_path(path: &str) -> String {
    let path = printable(path);
    if path.trim_start().starts_with("::") { format!("./{path}") } else { path }
}

/// Reads as in "the shortest path from the spawn at 9:2 is 5 steps: 3 east, 2 north".
pub fn route_note(map: &Map, problem: &Problem) -> Option<String> {
    let route = problem.route.as_ref()?;
    let path = if *problem.rule == TRAP { "one such path" } else { "the shortest path" };
    let steps = counted(route.steps, "step");
    if route.steps > MAX_TRACED_STEPS {
        return Some(format!("{path} from the spawn is {steps}"));
    }
    let spawn = map.text_position(route.cells().last()?)?;
    let legs = route.legs();
    if legs.is_empty() {
        return None;
    }
    let mut directions =
        Vec::from_iter(legs.iter().take(MAX_DESCRIBED_LEGS).map(|leg| describe_leg(map, leg)));
    if legs.len() > MAX_DESCRIBED_LEGS {
        directions.push("… (`cub3d render --plan` draws it)".into());
    }
    Some(format!("{path} from the spawn at {spawn} is {steps}: {}", directions.join(", ")))
}

fn describe_leg(map: &Map, leg: &Leg) -> String {
    match *leg {
        Leg::Straight { direction, length, .. } => format!("{length} {}", direction.name()),
        Leg::Teleport { .. } => "teleport".into(),
        Leg::Use(at) => format!("use the {}", map.grid.kind(at).noun()),
    }
}
