//! The user's own program, and what one run of it says about a map.

#![cfg_attr(not(unix), allow(dead_code, reason = "only Unix can run an engine"))]

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use crate::cli::Failure;
use crate::platform::files::{self, Signals};

/// The subject has an engine print this when it refuses a map.
const ERROR_WORD: &[u8] = b"Error";
/// Only this much of the output is kept. The rest is searched for `ERROR_WORD`, and dropped.
const MAX_KEPT_BYTES: usize = 2048;

pub struct Engine<'a> {
    program: String,
    arguments: Vec<String>,
    timeout: Duration,
    signals: &'a Signals,
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    StillRunning,
    Status(i32),
    Signal(i32),
}

pub struct Run {
    pub ending: Ending,
    pub output: Output,
}

/// Standard output and standard error together.
#[derive(Default)]
pub struct Output {
    start: Vec<u8>,
    /// The word may be split between two reads, so the end of the last one is kept.
    last_bytes: Vec<u8>,
    has_error_word: bool,
}

impl<'a> Engine<'a> {
    /// The command is split into words as a shell would split it, but nothing in it is expanded.
    pub fn new(command: &str, timeout: Duration, signals: &'a Signals) -> Result<Self, Failure> {
        let is_one_path = Path::new(command).is_file();
        let words = if is_one_path { Some(vec![command.to_owned()]) } else { shlex::split(command) };
        let Some(words) = words else {
            return Err(Failure::could_not_run("--engine has an unclosed quote"));
        };
        let Some((program, arguments)) = words.split_first() else {
            return Err(Failure::could_not_run("--engine needs a program, as in `--engine ./cub3D`"));
        };
        Ok(Self { program: program.clone(), arguments: arguments.into(), timeout, signals })
    }

    /// Fails if the program cannot be started, or if the user has pressed Ctrl+C.
    pub fn run(&self, map_path: &Path) -> Result<Run, Failure> {
        let mut command = Command::new(&self.program);
        let looks_like_a_flag = map_path.as_os_str().as_encoded_bytes().starts_with(b"-");
        let map_argument = if looks_like_a_flag { Path::new(".").join(map_path) } else { map_path.into() };
        command.args(&self.arguments).arg(map_argument);
        let outcome = run_to_its_end(command, self.timeout, self.signals);
        outcome.map_err(|error| {
            let mut message =
                format!("the engine `{}` cannot be run: {}", self.program, files::reason(&error));
            if error.kind() == ErrorKind::NotFound {
                message += &self.advice_for_missing_program();
            }
            Failure::could_not_run(message)
        })
    }

    fn advice_for_missing_program(&self) -> String {
        if !self.program.contains('/') && Path::new(&self.program).is_file() {
            return format!("; write `./{}`", self.program);
        }
        if self.program.contains(['~', '$', '=']) {
            return "; there is no shell, so `~`, `$NAME` and `NAME=value` are not expanded".into();
        }
        String::new()
    }
}

#[cfg(unix)]
use super::process::run_to_its_end;

#[cfg(not(unix))]
fn run_to_its_end(_: Command, _: Duration, _: &Signals) -> std::io::Result<Run> {
    Err(std::io::Error::other("--engine works only on Linux and macOS"))
}

impl Output {
    pub fn push(&mut self, bytes: &[u8]) {
        let room = MAX_KEPT_BYTES - self.start.len();
        self.start.extend_from_slice(&bytes[..room.min(bytes.len())]);
        self.last_bytes.extend_from_slice(bytes);
        self.has_error_word |= memchr::memmem::find(&self.last_bytes, ERROR_WORD).is_some();
        self.last_bytes.drain(..self.last_bytes.len().saturating_sub(ERROR_WORD.len()));
    }

    pub fn has_error_word(&self) -> bool {
        self.has_error_word
    }

    /// The start of the output, without its colour codes.
    pub fn text(&self) -> String {
        anstream::adapter::strip_str(&String::from_utf8_lossy(&self.start)).to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_word_is_found_however_it_is_split_and_only_the_start_is_kept() {
        let mut output = Output::default();
        output.push(&[b'x'; 2 * MAX_KEPT_BYTES]);
        for piece in ["E", "rr", "o"] {
            output.push(piece.as_bytes());
            assert!(!output.has_error_word());
        }
        output.push(b"r\n");
        assert!(output.has_error_word());
        assert_eq!(output.text().len(), MAX_KEPT_BYTES);
    }
}
