//! The short messages on screen, and how long each stays.

use std::fmt::Display;
use std::time::Duration;

use crate::app::overlay::{Notice, Tone};
use crate::format::cub::printable;

const MAX_NOTICES: usize = 3;
const READING_TIME_PER_BYTE: Duration = Duration::from_millis(45);

#[derive(Default)]
pub struct Notices {
    notices: Vec<Notice>,
    now: Duration,
}

impl Notices {
    pub fn all(&self) -> &[Notice] {
        &self.notices
    }

    pub(super) fn advance(&mut self, now: Duration) {
        self.now = now;
    }

    pub(super) fn remove_expired(&mut self) {
        self.notices.retain(|notice| notice.until.is_none_or(|until| until > self.now));
    }

    pub(super) fn next_expiry(&self) -> Option<Duration> {
        self.notices.iter().filter_map(|notice| notice.until).min()
    }

    /// A longer or more serious message stays longer.
    pub(super) fn show(&mut self, tone: Tone, text: impl Display) {
        let text = printable(text);
        let reading_time = READING_TIME_PER_BYTE * text.len() as u32;
        let until = match tone {
            Tone::Plain | Tone::Good => Some(self.now + Duration::from_millis(1500) + reading_time),
            Tone::Warning => Some(self.now + Duration::from_millis(3500) + reading_time),
            Tone::Waiting | Tone::Alarm => None,
        };
        self.notices.retain(|old| old.text != text && !replaces(tone, old.tone));
        if self.notices.len() >= MAX_NOTICES {
            let oldest_that_expires = self.notices.iter().position(|old| old.until.is_some());
            self.notices.remove(oldest_that_expires.unwrap_or(0));
        }
        self.notices.push(Notice { text, tone, until });
    }

    pub(super) fn show_and_log(&mut self, tone: Tone, text: impl Display) {
        let level = match tone {
            Tone::Plain | Tone::Good => log::Level::Info,
            Tone::Warning | Tone::Waiting => log::Level::Warn,
            Tone::Alarm => log::Level::Error,
        };
        log::log!(level, "{}", printable(&text));
        self.show(tone, text);
    }

    pub(super) fn remove_info(&mut self) {
        self.notices.retain(|notice| !is_info(notice.tone));
    }

    pub(super) fn remove_waiting(&mut self) {
        self.notices.retain(|notice| notice.tone != Tone::Waiting);
    }

    /// The notices that stay until their cause is gone are all about a save.
    pub(super) fn remove_save_notices(&mut self) {
        self.notices.retain(|notice| notice.until.is_some());
    }
}

fn is_info(tone: Tone) -> bool {
    matches!(tone, Tone::Plain | Tone::Good)
}

/// An info notice replaces the last one, so that several saves or undos show as one line. So does the state of a save.
fn replaces(new: Tone, old: Tone) -> bool {
    let is_about_saving = |tone| matches!(tone, Tone::Waiting | Tone::Alarm);
    (is_info(new) && is_info(old)) || (is_about_saving(new) && is_about_saving(old))
}
