//! The messages on screen.

use std::time::Duration;

use super::App;
use crate::cub::printable;
use crate::overlay::{Notice, Tone};

const MAX_NOTICES: usize = 3;

#[derive(Default)]
pub struct Notices(pub Vec<Notice>);

fn is_news(tone: Tone) -> bool {
    matches!(tone, Tone::Plain | Tone::Good)
}

impl Notices {
    pub(super) fn end_news(&mut self) {
        self.0.retain(|notice| !is_news(notice.tone));
    }

    pub(super) fn end_alarm(&mut self) {
        self.0.retain(|notice| notice.tone != Tone::Alarm);
    }
}

impl App {
    /// On screen only. A longer or graver message stays longer.
    pub(super) fn show(&mut self, tone: Tone, text: impl std::fmt::Display) {
        let text = printable(text);
        let lasts =
            Duration::from_millis(if tone == Tone::Warning { 3500 } else { 1500 } + 45 * text.len() as u64);
        let until = if tone == Tone::Alarm { Duration::MAX } else { self.now + lasts };
        // News replaces news, so that a run of saves or undos shows as one line.
        let notices = &mut self.notices.0;
        notices.retain(|old| {
            old.text != text
                && !(is_news(old.tone) && is_news(tone))
                && (old.tone, tone) != (Tone::Alarm, Tone::Alarm)
        });
        if notices.len() >= MAX_NOTICES {
            notices.remove(usize::from(notices[0].tone == Tone::Alarm));
        }
        notices.push(Notice { text, tone, until });
    }

    /// On screen and in the log.
    pub(super) fn tell(&mut self, tone: Tone, text: impl std::fmt::Display) {
        let level = match tone {
            Tone::Plain | Tone::Good => log::Level::Info,
            Tone::Warning => log::Level::Warn,
            Tone::Alarm => log::Level::Error,
        };
        log::log!(level, "{}", printable(&text));
        self.show(tone, text);
    }

    pub(super) fn log_problems(&self) {
        for problem in &self.session.level.report.problems {
            let level = if problem.is_error() { log::Level::Error } else { log::Level::Warn };
            log::log!(level, "{}", crate::check::output::short(&self.session.label, problem));
        }
    }
}
