//! How a command fails: `Error` alone on the first line, as the subject demands, and then why.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use crate::check::output::{Format, shown_path};
use crate::cub::printable;
use crate::level::Level;

pub const HAS_ERRORS: u8 = 1;
pub const COULD_NOT_RUN: u8 = 2;

pub enum Failure {
    Usage(clap::Error),
    CouldNotRun(String),
    /// The problems, as they are to be printed.
    Broken(String),
}

impl Failure {
    pub fn could_not_run(why: impl Display) -> Self {
        Self::CouldNotRun(printable(why))
    }

    /// As in "a.cub cannot be read: permission denied".
    pub fn io(what: impl Display, done: &str, error: &io::Error) -> Self {
        Self::CouldNotRun(format!(
            "{} cannot be {done}: {}",
            shown_path(&what.to_string()),
            crate::files::reason(error)
        ))
    }

    pub fn broken(path: &str, level: &Level) -> Self {
        let (problems, shown) = (Format::Full.file(path, &level.map, &level.report), shown_path(path));
        let advice = match level.report.too_large() {
            Some(_) => "Not even `--edit` opens a map that is past a limit.".into(),
            None => format!("To see and mend it in the editor: cub3d --edit {shown}"),
        };
        Self::Broken(format!("{problems}{shown} has {}. {advice}", level.report.summary()))
    }

    pub fn report(self) -> ExitCode {
        let (text, status) = match self {
            // What it quotes of the arguments is the user's text too.
            Self::Usage(error) => {
                (error.to_string().lines().map(printable).collect::<Vec<_>>().join("\n"), COULD_NOT_RUN)
            }
            Self::CouldNotRun(why) => (why, COULD_NOT_RUN),
            Self::Broken(problems) => (problems, HAS_ERRORS),
        };
        _ = writeln!(anstream::stderr(), "Error\n{}", text.strip_prefix("error: ").unwrap_or(&text));
        ExitCode::from(status)
    }
}
