//! How a command fails: `Error` alone on the first line, as the subject demands, and then why.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ContextValue;

use super::guessing::hints_to_open;
use crate::check::output::{Format, shown_path};
use crate::format::cub::printable;
use crate::level::Level;
use crate::level::project::BrokenFile;
use crate::platform::files::{self, Loader, Source};

// The program's exit statuses.
pub const SUCCESS: u8 = 0;
pub const HAS_ERRORS: u8 = 1;
pub const COULD_NOT_RUN: u8 = 2;

/// The text of each failure is printed as it stands, so it must be safe to print already.
pub enum Failure {
    Usage(clap::Error),
    CouldNotRun(String),
    /// A map has errors, and this text lists them.
    Broken(String),
}

impl Failure {
    /// The reason may hold the user's text, even at its start.
    pub fn could_not_run(reason: impl Display) -> Self {
        Self::CouldNotRun(shown_path(&reason.to_string()))
    }

    pub fn cannot_read(path: impl Display, error: &io::Error) -> Self {
        Self::could_not_run(format!("{path} cannot be read: {}", files::reason(error)))
    }

    pub fn cannot_write(path: impl Display, error: &io::Error) -> Self {
        Self::could_not_run(format!("{path} cannot be written: {}", files::reason(error)))
    }

    pub fn broken(source: &Source, level: &Level, loader: &Loader) -> Self {
        let path = shown_path(&source.label());
        if level.map.is_binary() {
            return Self::Broken(format!("{path} is not a text file, so it cannot be a map"));
        }
        if level.map.text.starts_with("<!doctype html>") {
            return Self::Broken(format!("{path} is a web page, and not a map; open it in a browser"));
        }
        let problems = Format::Full.file(&source.label(), &level.map, &level.report);
        let advice = match level.report.too_large() {
            Some(_) => "A map that exceeds a limit cannot be opened, even with `--edit`.".into(),
            None => format!("To fix it in the editor: cub3d --edit {path}"),
        };
        let mut text = format!("{problems}{path} has {}. {advice}", level.report.summary());
        for clause in &level.setup.assumptions {
            text += &format!("\nnote: --guess assumed that {clause}");
        }
        for offer in hints_to_open(source, level, loader) {
            text += &format!("\nnote: {}", printable(offer));
        }
        Self::Broken(text)
    }

    /// Fails if the level's project file has a mistake.
    pub fn require_good_project_file(level: &Level) -> Result<(), Self> {
        match &level.setup.project.broken_file {
            Some(broken_file) => Err(Self::bad_project_file(broken_file)),
            None => Ok(()),
        }
    }

    pub fn bad_project_file(broken_file: &BrokenFile) -> Self {
        Self::CouldNotRun(broken_file.formatted(Format::Full).trim_end().into())
    }

    /// Prints the failure, and returns the exit status.
    pub fn report(self) -> ExitCode {
        let status = match self {
            Self::Usage(_) | Self::CouldNotRun(_) => COULD_NOT_RUN,
            Self::Broken(_) => HAS_ERRORS,
        };
        let text = match self {
            Self::Usage(error) => describe_usage_error(error),
            Self::CouldNotRun(text) | Self::Broken(text) => text,
        };
        // If standard error is closed, only the status can tell of the failure.
        let _ = writeln!(anstream::stderr(), "Error\n{text}");
        ExitCode::from(status)
    }
}

fn describe_usage_error(mut error: clap::Error) -> String {
    // The arguments are escaped before the message is laid out, while their line ends can be told from its own.
    let escaped_context: Vec<_> = error.context().map(|(kind, value)| (kind, escape(value))).collect();
    for (kind, value) in escaped_context {
        error.insert(kind, value);
    }
    let message = error.to_string();
    let message = message.strip_prefix("error: ").unwrap_or(&message);
    let lines: Vec<String> = message.lines().map(printable).collect();
    lines.join("\n")
}

fn escape(value: &ContextValue) -> ContextValue {
    match value {
        ContextValue::String(text) => ContextValue::String(printable(text)),
        ContextValue::Strings(texts) => ContextValue::Strings(texts.iter().map(printable).collect()),
        ContextValue::StyledStrs(tips) => {
            ContextValue::StyledStrs(tips.iter().map(|tip| printable(tip).into()).collect())
        }
        // What remains is numbers, and the lines of usage, which quote no argument.
        _ => value.clone(),
    }
}
