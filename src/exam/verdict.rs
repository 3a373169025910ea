//! What one run of an engine says about a map.

use super::memory::{MemoryFault, MemoryReport};
use super::output::{Output, WrongForm};

/// A shell script ends with this plus the signal, if the program that it ran has crashed.
const SHELL_SIGNAL_BASE: i32 = 128;
const CRASH_SIGNALS: [&str; 5] = ["SIGSEGV", "SIGABRT", "SIGBUS", "SIGFPE", "SIGILL"];

/// How an engine shows that it accepts a map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Sign {
    Window,
    KeepsRunning,
    Exits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The engine had no window when the time ran out.
    StillRunning,
    /// The engine showed a window, and stayed until it was told to go.
    Opened,
    /// The engine showed a window, and then did not answer.
    Frozen,
    Status(i32),
    Signal(i32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Accepted,
    Refused,
    RefusedWithoutError,
    RefusedInWrongForm,
    Crashed,
    Hung,
}

impl Verdict {
    pub fn is_refusal(self) -> bool {
        matches!(self, Self::Refused | Self::RefusedWithoutError | Self::RefusedInWrongForm)
    }
}

pub struct Run {
    pub ending: Ending,
    pub output: Output,
}

impl Run {
    pub fn verdict(&self, sign: Sign) -> Verdict {
        if self.has_crashed() {
            return Verdict::Crashed;
        }
        // A sanitizer puts its own status in place of the engine's.
        let has_ended_well = self.ending == Ending::Status(0) || self.output.has_sanitizer_report();
        match (self.ending, self.output.wrong_form()) {
            (Ending::Opened, _) => Verdict::Accepted,
            (Ending::StillRunning, _) if sign == Sign::KeepsRunning => Verdict::Accepted,
            (Ending::StillRunning | Ending::Frozen, _) => Verdict::Hung,
            (_, None) => Verdict::Refused,
            (_, Some(WrongForm::NoErrorWord)) if sign == Sign::Exits && has_ended_well => Verdict::Accepted,
            (_, Some(WrongForm::NoErrorWord)) => Verdict::RefusedWithoutError,
            (_, Some(_)) => Verdict::RefusedInWrongForm,
        }
    }

    pub fn has_crashed(&self) -> bool {
        self.signal().is_some() || self.crash_report().is_some() || self.output.has_x_error()
    }

    /// The name of the signal that ended the engine.
    pub fn signal(&self) -> Option<String> {
        match self.ending {
            Ending::Signal(signal) => Some(name_of(signal)),
            Ending::Status(status) => Some(name_of(status - SHELL_SIGNAL_BASE))
                .filter(|name| CRASH_SIGNALS.contains(&name.as_str())),
            _ => None,
        }
    }

    /// A program that crashes has had no chance to free anything, so its leaks are left out.
    pub fn memory_reports(&self) -> &[MemoryReport] {
        let reports = self.output.memory_reports();
        let is_kept = |report: &MemoryReport| !self.has_crashed() || report.kind <= MemoryFault::Error;
        &reports[..reports.partition_point(is_kept)]
    }

    pub fn memory_report(&self) -> Option<&MemoryReport> {
        self.output.memory_reports().first()
    }

    fn crash_report(&self) -> Option<&MemoryReport> {
        self.memory_report().filter(|report| report.kind == MemoryFault::Crash)
    }

    pub fn describe_ending(&self) -> String {
        match (self.signal(), self.ending) {
            (Some(signal), _) => signal,
            _ if self.crash_report().is_some() => "a sanitizer caught it".into(),
            _ if self.output.has_x_error() => "an X11 error".into(),
            (_, Ending::Status(status)) => format!("status {status}"),
            (_, Ending::Opened) => "a window opened".into(),
            (_, Ending::Frozen) => "its window stopped answering".into(),
            _ => "still running at the timeout".into(),
        }
    }

    /// The lines that best say why the engine ended.
    pub fn reason(&self) -> &[String] {
        match self.memory_report() {
            Some(report) if report.kind <= MemoryFault::Error => &report.lines,
            _ => self.output.excerpt(),
        }
    }

    /// As in "it crashed (SIGSEGV)".
    pub fn describe(&self, sign: Sign) -> String {
        let deed = match self.verdict(sign) {
            Verdict::Accepted => "accepted it",
            Verdict::Crashed => "crashed",
            Verdict::Hung => "hung",
            Verdict::RefusedWithoutError => "exited",
            Verdict::Refused | Verdict::RefusedInWrongForm => "refused it",
        };
        format!("the engine {deed} ({})", self.describe_ending())
    }
}

fn name_of(signal: i32) -> String {
    #[cfg(unix)]
    if let Some(name) = signal_hook::low_level::signal_name(signal) {
        return name.into();
    }
    format!("signal {signal}")
}
