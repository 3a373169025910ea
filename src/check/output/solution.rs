//! A way to win, as `cub3d solve` prints it. JSON fields may be added, but never renamed or removed.

use serde::Serialize;

use super::{describe_leg, escape_unprintable, shown_path};
use crate::check::proof::name_and_place;
use crate::check::routes::legs_of;
use crate::check::wording::quoted;
use crate::check::{Action, Puzzle, Step, Tokens, Verdict, Walk, counted};
use crate::format::cub::{Map, TextPosition};

/// What is known about winning one map.
pub struct Solution<'a> {
    pub path: &'a str,
    pub map: &'a Map,
    pub puzzle: &'a Puzzle,
    /// `None` if the map has other errors.
    pub verdict: Option<&'a Verdict>,
    /// The walk, or why there is none.
    pub walk: Result<&'a Walk, String>,
}

#[derive(Serialize)]
struct JsonSolution<'a> {
    path: &'a str,
    verdict: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    steps: Vec<JsonStep<'a>>,
    route: Vec<TextPosition>,
}

#[derive(Serialize)]
struct JsonStep<'a> {
    action: &'a str,
    name: &'a str,
    #[serde(flatten)]
    position: Option<TextPosition>,
    route_index: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    gives: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<TextPosition>,
}

impl Solution<'_> {
    pub fn text(&self) -> String {
        let path = shown_path(self.path);
        let walk = match (&self.walk, self.verdict) {
            (Ok(walk), _) => walk,
            (Err(reason), Some(Verdict::Unwinnable(_))) => {
                return format!("{path} cannot be won: {reason}\n");
            }
            (Err(reason), Some(Verdict::NothingToWin)) => {
                return format!("{path} has nothing to solve: {reason}\n");
            }
            (Err(reason), _) => return format!("{path} is not solved: {reason}\n"),
        };
        let length = counted(walk.length(), "step");
        let mut text =
            format!("{path} can be won in {length} from {}:\n", name_and_place(self.map, walk.path[0]));
        let width = walk.steps.len().to_string().len();
        let mut walked_to = 0;
        for (number, (step, gains)) in (1..).zip(steps_with_gains(walk)) {
            let legs = legs_of(&walk.path[walked_to..=step.index], &[]);
            let legs = Vec::from_iter(legs.iter().map(|leg| describe_leg(self.map, leg)));
            let way = if legs.is_empty() { String::new() } else { format!("go {}, and ", legs.join(", ")) };
            text += &format!("  {number:>width$}. {way}{}\n", self.describe_step(step, gains));
            walked_to = step.index + usize::from(matches!(step.action, Action::Teleport { .. }));
        }
        match self.verdict {
            Some(Verdict::Trap(_)) => text + "The player can also get stuck. `cub3d check` shows how.\n",
            Some(Verdict::NotProved { .. }) => text + "It is not proved that the player cannot get stuck.\n",
            _ => text,
        }
    }

    fn describe_step(&self, step: &Step, gains: Tokens) -> String {
        let thing = name_and_place(self.map, step.cell);
        let text = match step.action {
            Action::Take => format!("take {thing}"),
            Action::Open => format!("open {thing}"),
            Action::Use => format!("use {thing}"),
            Action::Press => format!("step on {thing}"),
            Action::Teleport { to } => match self.map.text_position(to) {
                Some(position) => format!("travel by {thing} to {position}"),
                None => format!("travel by {thing}"),
            },
            Action::Exit => format!("finish at {thing}"),
        };
        if gains.is_empty() {
            return text;
        }
        format!(
            "{text}, which gives {}",
            Vec::from_iter(self.puzzle.names_of(gains).map(quoted)).join(" and ")
        )
    }

    pub fn json(&self) -> String {
        let walk = self.walk.as_ref().ok();
        let verdict = match self.verdict {
            None => "invalid",
            Some(Verdict::NothingToWin) => "nothing-to-win",
            Some(Verdict::Winnable) => "winnable",
            Some(Verdict::Trap(_)) => "trap",
            Some(Verdict::Unwinnable(_)) => "unwinnable",
            Some(Verdict::NotProved { .. }) => "not-proved",
        };
        let steps = walk.into_iter().flat_map(|walk| steps_with_gains(walk));
        let cells = walk.into_iter().flat_map(|walk| &walk.path);
        let solution = JsonSolution {
            path: self.path,
            verdict,
            reason: self.walk.as_ref().err().map(String::as_str),
            length: walk.map(|walk| walk.length()),
            steps: steps.map(|(step, gains)| self.json_step(step, gains)).collect(),
            route: cells.filter_map(|&at| self.map.text_position(at)).collect(),
        };
        escape_unprintable(&serde_json::to_string(&solution).expect("strings and numbers always serialise"))
            + "\n"
    }

    fn json_step(&self, step: &Step, gains: Tokens) -> JsonStep<'_> {
        let (action, to) = match step.action {
            Action::Take => ("take", None),
            Action::Open => ("open", None),
            Action::Use => ("use", None),
            Action::Press => ("press", None),
            Action::Teleport { to } => ("teleport", self.map.text_position(to)),
            Action::Exit => ("exit", None),
        };
        JsonStep {
            action,
            name: self.map.grid.kind(step.cell).noun(),
            position: self.map.text_position(step.cell),
            route_index: step.index,
            gives: self.puzzle.names_of(gains).collect(),
            to,
        }
    }
}

/// Each step, with the tokens that are new after it.
fn steps_with_gains(walk: &Walk) -> impl Iterator<Item = (&Step, Tokens)> {
    let tokens_before = std::iter::once(Tokens::NONE).chain(walk.steps.iter().map(|step| step.tokens));
    walk.steps.iter().zip(tokens_before).map(|(step, before)| (step, step.tokens.without(before)))
}
