//! Runs the user's own program.

mod calibration;
mod examination;
mod exits;
mod given_maps;
mod keys;
mod lab;
mod random_keys;
mod session;
mod texture_choice;
mod views;

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use glam::IVec2;

pub use examination::examine;
pub use given_maps::test_given_maps;
pub use lab::{Lab, with_lab};

use crate::cli::Failure;
use crate::exam::map_checks::Sighting;
use crate::exam::verdict::{Ending, Run, Sign};
use exits::WayOut;
use session::Session;

/// How long an engine may take to open its first map, unless `--timeout` is given.
const PATIENCE: Duration = Duration::from_secs(15);
const PATIENCE_UNDER_VALGRIND: Duration = Duration::from_secs(180);
/// A crash in the first frames comes within this.
const SHORT_GRACE: Duration = Duration::from_millis(100);
const LONG_GRACE: Duration = Duration::from_secs(1);
const STARTERS: [&str; 8] = ["sh", "bash", "zsh", "dash", "env", "nice", "timeout", "xvfb-run"];

pub struct Engine<'a> {
    lab: &'a Lab,
    words: Vec<String>,
    pub habits: Habits,
    has_hung: AtomicBool,
    /// What valgrind or a sanitizer has said in any run.
    sightings: Mutex<Vec<Sighting>>,
}

/// What calibration has found out.
pub struct Habits {
    pub sign: Sign,
    window_size: Option<IVec2>,
    /// Whether its window shows anything before a key is pressed.
    draws: bool,
    /// Whether it is worth waiting for walls with the suite's textures.
    shows_walls: bool,
    start_time: Duration,
    /// The longest wait for any one answer.
    limit: Duration,
    way_out: Option<WayOut>,
    /// Without one, the engine runs in the user's.
    working_folder: Option<PathBuf>,
}

impl<'a> Engine<'a> {
    /// The command is split into words as a shell would split it, but nothing in it is expanded.
    pub fn new(lab: &'a Lab, command: &str, under_valgrind: bool) -> Result<Self, Failure> {
        let is_one_path = Path::new(command).is_file();
        let words = if is_one_path { Some(vec![command.to_owned()]) } else { shlex::split(command) };
        let Some(mut words) = words else {
            return Err(Failure::could_not_run("--engine has an unclosed quote"));
        };
        if words.is_empty() {
            return Err(Failure::could_not_run("--engine needs a program, as in `--engine ./cub3D`"));
        }
        if under_valgrind {
            // Valgrind would watch the shell, find no fault, and let the engine run free.
            if !is_valgrind(&words[0]) && is_script(&words[0]) {
                return Err(Failure::could_not_run(
                    "--memory needs the engine itself, not a script that starts it",
                ));
            }
            let has_it = is_valgrind(&words[0]);
            let program = if has_it { words.remove(0) } else { "valgrind".into() };
            let flags = ["-q", "--show-leak-kinds=all"].map(String::from);
            words = [program].into_iter().chain(flags).chain(words).collect();
        }
        let patience =
            if words.iter().any(|word| is_valgrind(word)) { PATIENCE_UNDER_VALGRIND } else { PATIENCE };
        let habits = Habits {
            sign: Sign::Window,
            window_size: None,
            draws: true,
            shows_walls: true,
            start_time: Duration::ZERO,
            limit: lab.timeout.unwrap_or(patience),
            way_out: None,
            working_folder: None,
        };
        Ok(Self { lab, words, habits, has_hung: AtomicBool::new(false), sightings: Mutex::default() })
    }

    /// A time that suits a quick engine, made longer for a slow one.
    fn scaled(&self, time: Duration) -> Duration {
        time + time.mul_f64(self.habits.start_time.as_secs_f64())
    }

    /// `name` is for the log and the report. If the engine should refuse, an open window is given more time to close.
    pub fn run(&self, name: &str, arguments: &[&Path], should_refuse: bool) -> Result<Run, Failure> {
        let run = self.run_within(name, arguments, should_refuse, self.habits.limit)?;
        let is_late = matches!(run.ending, Ending::StillRunning | Ending::Frozen)
            && self.habits.sign != Sign::KeepsRunning;
        if !is_late || self.lab.timeout.is_some() || self.has_hung.load(Ordering::Relaxed) {
            return Ok(run);
        }
        // The machine may have been busy. Once one hang is certain, the others are believed.
        let run = self.run_within(name, arguments, should_refuse, 2 * self.habits.limit)?;
        self.has_hung
            .fetch_or(matches!(run.ending, Ending::StillRunning | Ending::Frozen), Ordering::Relaxed);
        Ok(run)
    }

    fn run_within(
        &self,
        name: &str,
        arguments: &[&Path],
        should_refuse: bool,
        limit: Duration,
    ) -> Result<Run, Failure> {
        let mut session = Session::start(self, name, arguments)?;
        session.limit = limit;
        session.wait_for_picture()?;
        if session.window_size().is_none() {
            return session.finish(Ending::StillRunning);
        }
        // Many engines open their window first, and only then find that a texture is wrong.
        let grace = if should_refuse || !self.habits.draws { LONG_GRACE } else { SHORT_GRACE };
        session.pause(self.scaled(grace))?;
        match self.habits.way_out {
            // Leaks are reported only at a proper exit.
            Some(way_out) if !should_refuse && !session.has_ended() => {
                let was_blank = !session.has_picture();
                way_out.take(&mut session)?;
                let run = session.finish(Ending::Frozen)?;
                // A refusal may have been on its way. But some engines print `Error` as a warning, and play on.
                let has_failed =
                    was_blank || run.ending != Ending::Status(0) && !run.output.has_sanitizer_report();
                let is_refusal = has_failed && run.output.has_error_word() && !way_out.prints_error;
                let is_exit = matches!(run.ending, Ending::Status(_)) && !run.has_crashed() && !is_refusal;
                Ok(if is_exit { Run { ending: Ending::Opened, ..run } } else { run })
            }
            _ => session.finish(Ending::Opened),
        }
    }

    /// Whether a run on a good map can reach its exit, where leaks are reported.
    fn can_be_ended(&self) -> bool {
        self.habits.sign == Sign::Exits || self.habits.way_out.is_some()
    }

    fn take_sightings(&self) -> Vec<Sighting> {
        std::mem::take(&mut self.sightings.lock().expect("no holder panics"))
    }
}

fn is_script(program: &str) -> bool {
    let mut start = [0; 2];
    let has_start = File::open(program).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    has_start && start == *b"#!" || STARTERS.iter().any(|name| Path::new(program).ends_with(name))
}

fn has_valgrind() -> bool {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders).any(|folder| folder.join("valgrind").is_file())
}

fn is_valgrind(word: &str) -> bool {
    Path::new(word).ends_with("valgrind")
}
