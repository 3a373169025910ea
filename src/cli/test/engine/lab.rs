//! What all the runs of one test share, and must give back however the test ends.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use tempfile::TempDir;

use crate::cli::Failure;
use crate::cli::test::Arguments;
use crate::platform::examine::{self, Display};
use crate::platform::files::{self, Signals};

const MAX_LOG_NAME_BYTES: usize = 200;

pub struct Lab {
    signals: Signals,
    idle_displays: Mutex<Vec<Display>>,
    /// Why the engine runs on the user's own display, if it does.
    pub lack_of_display: Option<String>,
    pub timeout: Option<Duration>,
    log_folder: Option<PathBuf>,
    log_counts: Mutex<HashMap<String, usize>>,
    scratch: TempDir,
}

/// A signal is held back until every process has ended and every temporary file is gone.
pub fn with_lab<T>(
    arguments: &Arguments,
    work: impl FnOnce(&Lab) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let signals = Signals::catch(|| ()).map_err(Failure::could_not_run)?;
    examine::forbid_core_files();
    #[cfg(target_os = "linux")]
    let strays = examine::Strays::adopt();
    let scratch =
        examine::scratch_folder().map_err(|error| Failure::cannot_write("a temporary folder", &error))?;
    let display = first_display(arguments, scratch.path());
    let lab = Lab {
        signals,
        lack_of_display: display.as_ref().err().cloned(),
        idle_displays: Mutex::new(display.into_iter().collect()),
        timeout: arguments.timeout,
        log_folder: arguments.logs.clone(),
        log_counts: Mutex::default(),
        scratch,
    };
    let outcome = work(&lab);
    drop(lab.idle_displays);
    #[cfg(target_os = "linux")]
    strays.end_all();
    drop(lab.scratch);
    lab.signals.die_if_caught();
    outcome
}

fn first_display(arguments: &Arguments, folder: &Path) -> Result<Display, String> {
    if arguments.no_xvfb {
        return Err("--no-xvfb was given".into());
    }
    if !cfg!(target_os = "linux") {
        return Err("windows can be examined only on Linux".into());
    }
    Display::start(folder).map_err(|error| match error.kind() {
        ErrorKind::NotFound => "Xvfb is not installed".into(),
        _ => format!("Xvfb did not start: {}", files::reason(&error)),
    })
}

impl Lab {
    pub(super) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    pub(super) fn fail_if_interrupted(&self) -> Result<(), Failure> {
        if self.signals.has_caught_one() { Err(Failure::could_not_run("interrupted")) } else { Ok(()) }
    }

    /// Each engine that runs has a display to itself, so no key can reach another.
    pub(super) fn borrow_display(&self) -> Result<Option<Display>, Failure> {
        if self.lack_of_display.is_some() {
            return Ok(None);
        }
        let idle = self.idle_displays.lock().expect("no holder panics").pop();
        idle.map_or_else(|| Display::start(self.scratch()), Ok).map(Some).map_err(lost_display)
    }

    pub(super) fn return_display(&self, display: Display) {
        self.idle_displays.lock().expect("no holder panics").push(display);
    }

    /// A second run of one map gets a number.
    pub(super) fn create_log(&self, name: &str) -> Result<Option<File>, Failure> {
        let Some(folder) = &self.log_folder else { return Ok(None) };
        let name = name.trim_start_matches(['.', '/']).replace(['/', ' '], "-");
        let name = &name[name.ceil_char_boundary(name.len().saturating_sub(MAX_LOG_NAME_BYTES))..];
        let name = if name.is_empty() { "no-argument" } else { name };
        let mut counts = self.log_counts.lock().expect("no holder panics");
        let path =
            folder.join(match *counts.entry(name.into()).and_modify(|count| *count += 1).or_insert(1) {
                1 => format!("{name}.log"),
                count => format!("{name}.{count}.log"),
            });
        let file = fs::create_dir_all(folder).and_then(|()| File::create(&path));
        file.map(Some).map_err(|error| Failure::cannot_write(path.display(), &error))
    }
}

pub(super) fn lost_display(error: std::io::Error) -> Failure {
    Failure::could_not_run(format!("the private display failed: {}", files::reason(&error)))
}
