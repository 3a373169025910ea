//! Esc and the close button.

use std::path::Path;
use std::time::{Duration, Instant};

use super::Engine;
use super::session::Session;
use crate::cli::Failure;
use crate::exam::checklist::{Check, Finding, Status, Topic};
use crate::exam::verdict::{Ending, Run};
use crate::platform::examine::{Display, Keysym};

const ESCAPE: Keysym = 0xFF1B;
const SHORTEST_HOLD: Duration = Duration::from_millis(30);

/// A way to end the engine, as a user would.
#[derive(Clone, Copy)]
pub struct WayOut {
    topic: Topic,
    /// Some engines leave through the function that prints their errors.
    pub prints_error: bool,
    has_memory_report: bool,
}

impl WayOut {
    /// Returns when the engine has ended, or the time has run out.
    pub fn take(self, session: &mut Session) -> Result<(), Failure> {
        if self.topic == Topic::CloseButton {
            session.action.get_or_insert("the close button");
            session.on_display(Display::close_window);
            return session.pause(session.limit);
        }
        session.action.get_or_insert("Esc");
        // One engine acts on the release. Another looks at the key once in each slow frame.
        let deadline = Instant::now() + session.limit;
        let mut hold = SHORTEST_HOLD;
        while !session.has_ended() && Instant::now() < deadline {
            session.hold(&[ESCAPE], hold.min(session.limit / 3))?;
            session.pause(SHORTEST_HOLD)?;
            hold *= 2;
        }
        Ok(())
    }
}

impl Engine<'_> {
    /// Tries both ways, and keeps one that works for the later runs.
    pub fn try_exits(&mut self, name: &str, map: &Path) -> Result<[Check; 2], Failure> {
        let try_way = |topic| {
            let mut session = Session::start(self, name, &[map])?;
            session.enter_the_game()?;
            if session.has_ended() || session.window_size().is_none() {
                return Ok((Check::new(topic, Status::NotTested, "the window did not stay open"), None));
            }
            WayOut { topic, prints_error: false, has_memory_report: false }.take(&mut session)?;
            let has_window = session.window_size().is_some();
            let run = session.finish(if has_window { Ending::Opened } else { Ending::StillRunning })?;
            let check = judge(topic, name, &run);
            let way_out = WayOut {
                topic,
                prints_error: run.output.has_error_word(),
                has_memory_report: run.memory_report().is_some(),
            };
            let works = check.status == Status::Passed;
            Ok::<_, Failure>((check, works.then_some(way_out)))
        };
        let (escape, close) = rayon::join(|| try_way(Topic::Escape), || try_way(Topic::CloseButton));
        let (escape, close) = (escape?, close?);
        // A way that leaks must not be hidden by the other. Otherwise the button is best, since a slow engine may miss a key.
        self.habits.way_out =
            [close.1, escape.1].into_iter().flatten().min_by_key(|way| !way.has_memory_report);
        Ok([escape.0, close.0])
    }
}

fn judge(topic: Topic, map: &str, run: &Run) -> Check {
    let finding = match run.ending {
        _ if run.has_crashed() => {
            Finding::new(map, format!("the engine crashed ({})", run.describe_ending())).quoting(run.reason())
        }
        // A sanitizer puts its own status in place of the engine's.
        Ending::Status(status) if status != 0 && !run.output.has_sanitizer_report() => {
            return Check::new(topic, Status::Passed, format!("with status {status}"));
        }
        Ending::Status(_) => return Check::new(topic, Status::Passed, ""),
        Ending::Opened => Finding::new(map, "the window stays open"),
        _ => Finding::new(map, "the window closes, but the engine keeps running"),
    };
    Check::of_findings(topic, vec![finding])
}
