//! Problems and the summary go to standard output; progress, notes and troubles to standard error.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use super::job::Checked;
use crate::check::output::{Format, JSON_END, JSON_START, shown_path};
use crate::check::{Summary, counted};
use crate::cli::failure::{COULD_NOT_RUN, HAS_ERRORS};

/// A run that is over by then shows no progress.
const PROGRESS_AFTER: Duration = Duration::from_millis(300);

pub struct Printer {
    format: Format,
    deny_warnings: bool,
    start: Instant,
    shows_progress: bool,
    is_cut_short: bool,
    has_trouble: bool,
    maps: usize,
    broken: usize,
    fixed: usize,
    summary: Summary,
}

impl Printer {
    pub fn new(format: Format, deny_warnings: bool) -> Self {
        Self {
            format,
            deny_warnings,
            start: Instant::now(),
            shows_progress: false,
            is_cut_short: false,
            has_trouble: false,
            maps: 0,
            broken: 0,
            fixed: 0,
            summary: Summary::default(),
        }
    }

    pub fn file(&mut self, checked: &Checked, done: usize, total: usize) -> io::Result<()> {
        self.clear_progress();
        self.is_cut_short = done < total;
        if let Some(note) = &checked.note {
            say("note", note);
        }
        if let Some(trouble) = &checked.trouble {
            self.trouble(trouble);
        }
        if let Some(output) = &checked.output {
            let separator = match (self.format, self.maps) {
                (Format::Json, 0) => JSON_START,
                (Format::Json, _) => ",",
                _ => "",
            };
            self.maps += 1;
            self.broken += usize::from(checked.summary.errors > 0);
            self.fixed += checked.fixed;
            self.summary.errors += checked.summary.errors;
            self.summary.warnings += checked.summary.warnings;
            write!(anstream::stdout().lock(), "{separator}{output}")?;
        }
        // Not over a line of JSON that is still open on the same terminal.
        let has_room = self.format != Format::Json || !io::stdout().is_terminal();
        if done < total && has_room && self.start.elapsed() > PROGRESS_AFTER && io::stderr().is_terminal() {
            _ = write!(io::stderr(), "{}\r", progress(done, total));
            self.shows_progress = true;
        }
        Ok(())
    }

    fn clear_progress(&mut self) {
        if std::mem::take(&mut self.shows_progress) {
            _ = write!(io::stderr(), "\x1b[K");
        }
    }

    fn trouble(&mut self, trouble: &str) {
        self.has_trouble = true;
        say("error", trouble);
    }

    pub fn finish(&mut self, troubles: &[String]) -> io::Result<()> {
        self.clear_progress();
        troubles.iter().for_each(|trouble| self.trouble(trouble));
        let mut out = io::stdout().lock();
        if self.format == Format::Json {
            return writeln!(out, "{}{JSON_END}", if self.maps == 0 { JSON_START } else { "" });
        }
        if self.maps == 0 {
            return Ok(());
        }
        write!(out, "Checked {}: {}", counted(self.maps, "map"), self.summary)?;
        match self.broken {
            1.. if self.maps > 1 => {
                write!(out, "; {} failed and {} passed", self.broken, self.maps - self.broken)?
            }
            0 if self.deny_warnings && self.summary.warnings > 0 => {
                write!(out, ", which --deny-warnings fails")?
            }
            _ => {}
        }
        if self.fixed > 0 {
            write!(out, "; fixed {}", counted(self.fixed, "problem"))?;
        }
        writeln!(out)
    }

    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    pub fn status(&self) -> u8 {
        let fails = self.summary.errors > 0 || self.deny_warnings && self.summary.warnings > 0;
        if self.has_trouble { COULD_NOT_RUN } else { HAS_ERRORS * u8::from(fails) }
    }
}

fn progress(done: usize, total: usize) -> String {
    const WIDTH: usize = 24;
    format!("Checking [{:<WIDTH$}] {done}/{total}", "=".repeat(WIDTH * done / total))
}

fn say(kind: &str, text: &str) {
    _ = writeln!(io::stderr(), "{kind}: {}", shown_path(text));
}
