//! An unexpected verdict, and how it is printed.

use serde::Serialize;

use super::cases::Expectation;
use super::engine::{Ending, Run};
use crate::check::output::{escape_unprintable, shown_path};
use crate::check::{Problem, counted};
use crate::format::cub::printable;

/// Fields may be added to the JSON without a new version, but never renamed or removed.
const JSON_VERSION: u32 = 1;
const MAX_SHOWN_LINES: usize = 3;
const MAX_SHOWN_CHARACTERS: usize = 160;

/// A shell script ends with this plus the signal, if the program that it ran has crashed.
const SHELL_SIGNAL_BASE: i32 = 128;
const CRASH_SIGNALS: [&str; 5] = ["SIGSEGV", "SIGABRT", "SIGBUS", "SIGFPE", "SIGILL"];

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
enum Verdict {
    Accepted,
    Refused,
    RefusedWithoutError,
    Crashed,
}

/// One error that cub3d finds in a map.
#[derive(Serialize)]
pub struct MapError {
    rule: &'static str,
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
}

impl Surprise {
    /// The verdict is the engine's if there is a run, and otherwise cub3d's own.
    pub fn find(
        path: String,
        expected: Expectation,
        errors: Vec<MapError>,
        run: Option<Run>,
    ) -> Option<Self> {
        let verdict = match &run {
            Some(run) => verdict_of(run),
            None if errors.is_empty() => Verdict::Accepted,
            None => Verdict::Refused,
        };
        let expected_verdict = match expected {
            Expectation::Good => Verdict::Accepted,
            Expectation::Bad => Verdict::Refused,
        };
        if verdict == expected_verdict {
            return None;
        }
        Some(Self { path, expected, verdict, errors, engine: run.as_ref().map(EngineReport::of) })
    }

    pub fn describe(&self) -> String {
        let path = shown_path(&self.path);
        let mut text = format!("{path}: {}\n", self.headline());
        if let Some(MapError { rule, message, line, column }) = self.errors.first() {
            text += &format!("  {path}:{line}:{column}: error[{rule}]: {message}");
            if self.errors.len() > 1 {
                text += &format!(" (and {})", counted(self.errors.len() - 1, "more error"));
            }
            text += "\n";
        } else if self.engine.is_some() && self.expected == Expectation::Bad {
            text += "  `cub3d check --strict` finds no error in it either\n";
        }
        if let Some(engine) = &self.engine
            && self.verdict != Verdict::Accepted
        {
            text += &engine.quote_output();
        }
        text
    }

    fn headline(&self) -> String {
        let map = match self.expected {
            Expectation::Good => "a good map",
            Expectation::Bad => "a bad map",
        };
        let Some(engine) = &self.engine else {
            return format!("{map} {}", if self.verdict == Verdict::Accepted { "passes" } else { "fails" });
        };
        let ending = engine.describe_ending();
        match self.verdict {
            Verdict::Accepted => format!("{map} was accepted ({ending})"),
            Verdict::Refused => format!("{map} was refused ({ending})"),
            Verdict::RefusedWithoutError => format!("{map} was refused without printing `Error` ({ending})"),
            Verdict::Crashed => format!("the engine crashed on {map} ({ending})"),
        }
    }
}

fn verdict_of(run: &Run) -> Verdict {
    if crash_signal(run.ending).is_some() {
        return Verdict::Crashed;
    }
    match run.ending {
        Ending::StillRunning => Verdict::Accepted,
        _ if run.output.has_error_word() => Verdict::Refused,
        Ending::Status(0) => Verdict::Accepted,
        _ => Verdict::RefusedWithoutError,
    }
}

/// The name of the signal that ended the engine.
fn crash_signal(ending: Ending) -> Option<String> {
    match ending {
        Ending::StillRunning => None,
        Ending::Signal(signal) => Some(name_of(signal)),
        Ending::Status(status) => {
            Some(name_of(status - SHELL_SIGNAL_BASE)).filter(|name| CRASH_SIGNALS.contains(&name.as_str()))
        }
    }
}

fn name_of(signal: i32) -> String {
    #[cfg(unix)]
    if let Some(name) = signal_hook::low_level::signal_name(signal) {
        return name.into();
    }
    format!("signal {signal}")
}

impl EngineReport {
    fn of(run: &Run) -> Self {
        Self {
            timed_out: run.ending == Ending::StillRunning,
            status: if let Ending::Status(status) = run.ending { Some(status) } else { None },
            signal: crash_signal(run.ending),
            output: run.output.text(),
        }
    }

    fn describe_ending(&self) -> String {
        match (&self.signal, self.status) {
            (Some(signal), _) => signal.clone(),
            (None, Some(status)) => format!("status {status}"),
            (None, None) => "still running at the timeout".into(),
        }
    }

    fn quote_output(&self) -> String {
        let mut text = String::new();
        for line in self.output.lines().filter(|line| !line.trim().is_empty()).take(MAX_SHOWN_LINES) {
            let shown: String = line.chars().take(MAX_SHOWN_CHARACTERS).collect();
            text += &format!("  | {}\n", printable(shown));
        }
        text
    }
}

pub fn json_document(tested_count: usize, surprises: &[Surprise]) -> String {
    let document =
        serde_json::json!({ "version": JSON_VERSION, "tested": tested_count, "surprises": surprises });
    escape_unprintable(&document.to_string()) + "\n"
}
