//! Mashes the keyboard, and walks into the walls.

use std::time::Duration;

use super::Engine;
use super::keys::{LEFT_ARROW, RIGHT_ARROW};
use super::session::Session;
use crate::cli::Failure;
use crate::cli::test::suite_folder::SuiteFolder;
use crate::exam::checklist::{Check, Finding, Status, Topic};
use crate::exam::picture::rooms::CELL;
use crate::exam::verdict::Ending;
use crate::format::geometry::Compass;
use crate::platform::examine::Keysym;

/// Q is left out, since some engines quit on it.
const CHARACTERS: &str = "abcdefghijklmnoprstuvwxyz0123456789 -=[];',./";
/// Backspace, Tab, Enter, Home, the four arrows, Page Up and Down, keypad plus, F1, Shift, Ctrl and Delete.
const OTHER_KEYS: [Keysym; 15] = [
    0xFF08, 0xFF09, 0xFF0D, 0xFF50, 0xFF51, 0xFF52, 0xFF53, 0xFF54, 0xFF55, 0xFF56, 0xFFAB, 0xFFBE, 0xFFE1,
    0xFFE3, 0xFFFF,
];
const KEYS_AT_ONCE: usize = 3;
const MASH_HOLD: Duration = Duration::from_millis(20);
const WALK_HOLD: Duration = Duration::from_millis(350);
/// Each is a few presses and a hold. The player starts a cell and a half from each wall.
const WALKS: [&str; 9] = ["w", "w", "w", "wa", "s", "s", "s", "sd", "d"];
const PRESSES_PER_WALK: usize = 8;

impl Engine<'_> {
    pub fn check_random_keys(&self, folder: &SuiteFolder) -> Result<Check, Failure> {
        let name = CELL.path(Compass::North);
        let mut session = Session::start(self, &name, &[&folder.path(&name)])?;
        let Some(view) = session.enter_the_game()?.filter(|_| !session.has_ended()) else {
            session.finish(Ending::Opened)?;
            return Ok(Check::new(Topic::RandomKeys, Status::NotTested, "the window did not stay open"));
        };
        session.action = Some("walking and random keys");
        walk_into_walls(&mut session)?;
        let mut activity = "while the player walked into the walls";
        if !session.has_ended() {
            activity = "while random keys were pressed";
            mash(&mut session)?;
        }
        let has_ended_early = session.has_ended();
        // An engine that draws a frame for each press may be far behind.
        session.limit *= 4;
        let run = match self.habits.way_out {
            Some(way_out) => {
                way_out.take(&mut session)?;
                session.finish(Ending::Frozen)?
            }
            None => session.finish(Ending::Opened)?,
        };
        let message = match run.ending {
            _ if run.has_crashed() => format!("the engine crashed {activity} ({})", run.describe_ending()),
            Ending::Frozen => "the engine stopped answering".into(),
            _ if has_ended_early => {
                let reason = format!("the engine exited {activity}, with {}", run.describe_ending());
                return Ok(Check::new(Topic::RandomKeys, Status::NotTested, reason));
            }
            _ if !view.shows_a_room() => {
                return Ok(Check::new(
                    Topic::RandomKeys,
                    Status::NotTested,
                    "the game was never seen to start",
                ));
            }
            _ => return Ok(Check::new(Topic::RandomKeys, Status::Passed, "")),
        };
        Ok(Check::of_findings(Topic::RandomKeys, vec![Finding::new(&name, message).quoting(run.reason())]))
    }
}

fn walk_into_walls(session: &mut Session) -> Result<(), Failure> {
    for walk in WALKS {
        let keys: Vec<Keysym> = walk.bytes().map(Keysym::from).collect();
        for &key in keys.iter().cycle().take(PRESSES_PER_WALK) {
            session.tap(key, Duration::from_millis(2));
        }
        session.hold(&keys, WALK_HOLD)?;
    }
    session.hold(&[b'w'.into(), RIGHT_ARROW], WALK_HOLD)?;
    session.hold(&[b'a'.into(), LEFT_ARROW], WALK_HOLD)
}

/// Presses every key twice. The order is always the same, so that a crash can be repeated.
fn mash(session: &mut Session) -> Result<(), Failure> {
    let mut keys: Vec<Keysym> = CHARACTERS.bytes().map(Keysym::from).chain(OTHER_KEYS).collect();
    for seed in 0..2 {
        keys.sort_by_key(|key| xxhash_rust::xxh3::xxh3_64_with_seed(&key.to_le_bytes(), seed));
        for group in keys.chunks(KEYS_AT_ONCE) {
            session.hold(group, session.engine.scaled(MASH_HOLD).min(WALK_HOLD))?;
        }
    }
    session.pause(session.engine.scaled(WALK_HOLD))
}
