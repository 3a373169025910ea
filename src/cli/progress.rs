//! A bar on standard error, if that is a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use super::terminal;

/// A run that is over by then shows no progress.
const DELAY: Duration = Duration::from_millis(300);
const BAR_WIDTH: usize = 24;
const CLEAR_LINE: &str = "\x1b[K";

pub struct Progress {
    activity: &'static str,
    start_time: Instant,
    is_showing: bool,
}

impl Progress {
    /// `activity` stands before the bar, as in "Checking".
    pub fn new(activity: &'static str) -> Self {
        Self { activity, start_time: Instant::now(), is_showing: false }
    }

    pub fn show(&mut self, done_count: usize, total_count: usize) {
        if done_count >= total_count || self.start_time.elapsed() <= DELAY || !io::stderr().is_terminal() {
            return;
        }
        let bar = "=".repeat(BAR_WIDTH * done_count / total_count);
        terminal::print_to_stderr(&format!(
            "{} [{bar:<BAR_WIDTH$}] {done_count}/{total_count}\r",
            self.activity
        ));
        self.is_showing = true;
    }

    /// Erases the bar. Call it before printing anything else.
    pub fn clear(&mut self) {
        if self.is_showing {
            terminal::print_to_stderr(CLEAR_LINE);
            self.is_showing = false;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
