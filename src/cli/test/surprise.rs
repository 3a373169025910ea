//! An unexpected verdict, and how it is printed.

use serde::Serialize;

use super::cases::Expectation;
use super::maps::CheckedMap;
use crate::check::output::{escape_unprintable, shown_path};
use crate::check::{Problem, counted};
use crate::exam::checklist::quoted;
use crate::exam::memory::MemoryReport;
use crate::exam::output::WrongForm;
use crate::exam::verdict::{Ending, Run, Sign, Verdict};

/// Fields may be added to the JSON without a new version, but never renamed or removed.
const JSON_VERSION: u32 = 1;

/// One error that cub3d finds in a map.
#[derive(Clone, Serialize)]
pub struct MapError {
    pub rule: &'static str,
    message: String,
    line: usize,
    column: usize,
}

impl MapError {
    pub fn of(problem: &Problem) -> Self {
        let Problem { rule, message, start, .. } = problem;
        Self { rule: rule.name, message: message.clone(), line: start.line, column: start.column }
    }

    pub fn unreadable(reason: &str) -> Self {
        Self { rule: "unreadable", message: format!("the file cannot be read: {reason}"), line: 1, column: 1 }
    }
}

#[derive(Serialize)]
pub struct Surprise {
    path: String,
    expected: Expectation,
    verdict: Verdict,
    errors: Vec<MapError>,
    #[serde(skip_serializing_if = "Option::is_none")]
    engine: Option<EngineReport>,
}

#[derive(Serialize)]
struct EngineReport {
    timed_out: bool,
    status: Option<i32>,
    signal: Option<String>,
    output: String,
    excerpt: Vec<String>,
    memory: Vec<MemoryReport>,
    #[serde(skip)]
    ending: String,
    /// Only for a bad map that was refused.
    #[serde(skip)]
    wrong_form: Option<WrongForm>,
}

impl Surprise {
    /// The verdict is the engine's if there is a run, and otherwise cub3d's own.
    pub fn find(map: &CheckedMap, run: Option<(Run, Sign)>) -> Option<Self> {
        let verdict = match &run {
            Some((run, sign)) => run.verdict(*sign),
            None if map.errors.is_empty() => Verdict::Accepted,
            None => Verdict::Refused,
        };
        let expected = map.expectation;
        let engine =
            run.map(|(run, _)| EngineReport::of(&run, verdict.is_refusal() && expected == Expectation::Bad));
        let surprise =
            Self { path: map.label.clone(), expected, verdict, errors: map.errors.clone(), engine };
        (!surprise.has_the_right_answer() || surprise.wrong_form().is_some() || !surprise.memory().is_empty())
            .then_some(surprise)
    }

    fn has_the_right_answer(&self) -> bool {
        match self.expected {
            Expectation::Good => self.verdict == Verdict::Accepted,
            Expectation::Bad => self.verdict.is_refusal(),
        }
    }

    fn wrong_form(&self) -> Option<WrongForm> {
        self.engine.as_ref()?.wrong_form
    }

    fn memory(&self) -> &[MemoryReport] {
        self.engine.as_ref().map_or(&[], |engine| &engine.memory)
    }

    /// Whether this has only the earlier one's wrong message, or its faults of memory.
    pub fn repeats(&self, earlier: &Self) -> bool {
        let places = self.memory().iter().map(MemoryReport::place);
        self.has_the_right_answer()
            && earlier.has_the_right_answer()
            && self.wrong_form() == earlier.wrong_form()
            && places.eq(earlier.memory().iter().map(MemoryReport::place))
    }

    pub fn describe(&self) -> String {
        let path = shown_path(&self.path);
        let mut text = format!("{path}: {}\n", self.headline());
        if !self.has_the_right_answer() {
            text += &self.describe_errors(&path);
        }
        if let Some(engine) = &self.engine
            && (self.wrong_form().is_some()
                || !self.has_the_right_answer() && self.verdict != Verdict::Accepted)
        {
            text += &quoted(&engine.excerpt, "  ");
        }
        for report in self.memory() {
            text += &format!("  {}:\n{}", report.kind.describe(), quoted(&report.lines, "  "));
        }
        text
    }

    fn describe_errors(&self, path: &str) -> String {
        match &self.errors[..] {
            [MapError { rule, message, line, column }, others @ ..] => {
                let more = if others.is_empty() {
                    String::new()
                } else {
                    format!(" (and {})", counted(others.len(), "more error"))
                };
                format!("  {path}:{line}:{column}: error[{rule}]: {message}{more}\n")
            }
            [] if self.engine.is_some() && self.expected == Expectation::Bad => {
                "  `cub3d check --strict` finds no error in it either\n".into()
            }
            [] => String::new(),
        }
    }

    fn headline(&self) -> String {
        let map = match self.expected {
            Expectation::Good => "a good map",
            Expectation::Bad => "a bad map",
        };
        let Some(EngineReport { ending, .. }) = &self.engine else {
            return format!("{map} {}", if self.verdict == Verdict::Accepted { "passes" } else { "fails" });
        };
        match (self.verdict, self.wrong_form()) {
            (_, Some(form)) => format!("{map} was refused {} ({ending})", form.describe()),
            _ if self.has_the_right_answer() => {
                format!("{map} got the right answer, but with a memory problem")
            }
            (Verdict::Accepted, _) => format!("{map} was accepted ({ending})"),
            (Verdict::Crashed, _) => format!("the engine crashed on {map} ({ending})"),
            (Verdict::Hung, _) => format!("the engine hung on {map} ({ending})"),
            (Verdict::RefusedWithoutError, _) => {
                format!("{map} was refused without printing `Error` ({ending})")
            }
            _ => format!("{map} was refused ({ending})"),
        }
    }
}

impl EngineReport {
    fn of(run: &Run, has_a_form: bool) -> Self {
        Self {
            timed_out: matches!(run.ending, Ending::StillRunning | Ending::Opened | Ending::Frozen),
            status: if let Ending::Status(status) = run.ending { Some(status) } else { None },
            signal: run.signal(),
            output: run.output.start(),
            excerpt: run.output.excerpt().into(),
            memory: run.memory_reports().into(),
            ending: run.describe_ending(),
            wrong_form: run.output.wrong_form().filter(|_| has_a_form),
        }
    }
}

/// Counts the surprises that were not printed.
pub fn describe_repeats(surprises: &[Surprise]) -> String {
    let mut firsts: Vec<(&Surprise, usize)> = Vec::new();
    for surprise in surprises.iter().filter(|surprise| surprise.has_the_right_answer()) {
        match firsts.iter_mut().find(|(first, _)| surprise.repeats(first)) {
            Some((_, count)) => *count += 1,
            None => firsts.push((surprise, 0)),
        }
    }
    let describe = |(first, count): (&Surprise, usize)| {
        format!("{}: the same surprise came with {}\n", shown_path(&first.path), counted(count, "more map"))
    };
    firsts.into_iter().filter(|(_, count)| *count > 0).map(describe).collect()
}

pub fn json_document(tested_count: usize, surprises: &[Surprise]) -> String {
    let document =
        serde_json::json!({ "version": JSON_VERSION, "tested": tested_count, "surprises": surprises });
    escape_unprintable(&document.to_string()) + "\n"
}
