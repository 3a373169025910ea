//! Presses keys, and sees what they do.

use std::time::{Duration, Instant};

use glam::IVec2;
use rayon::prelude::*;

use super::Engine;
use super::session::Session;
use crate::cli::Failure;
use crate::cli::test::suite_folder::SuiteFolder;
use crate::exam::checklist::{Check, Finding, Status, Topic};
use crate::exam::picture::motion::{Change, Landmarks, Motion, is_same_place};
use crate::exam::picture::rooms::{PILLAR, Reading};
use crate::exam::picture::{Comparison, View};
use crate::exam::verdict::Ending;
use crate::format::geometry::Compass;
use crate::platform::examine::Keysym;

pub const LEFT_ARROW: Keysym = 0xFF51;
pub const RIGHT_ARROW: Keysym = 0xFF53;

/// The first press is too short for the fastest engine to overshoot. Each later one may be twice as long.
const SHORTEST_HOLD: Duration = Duration::from_millis(1);
const LONGEST_HOLD: Duration = Duration::from_millis(4096);
/// The server times a hold up to this. A longer one must not keep it from answering.
const LONGEST_TAP: Duration = Duration::from_millis(64);
const MAX_TAPS: u128 = 16;
/// One frame may be under way when a key is read, and the next shows its effect.
const FRAMES_TO_SHOW_A_KEY: u64 = 2;
const TIME_TO_DRAW: Duration = Duration::from_millis(25);
/// A key that has changed nothing by then does nothing. One that changes little gets `SLOW_FACTOR` times as long.
const TIME_TO_MOVE: Duration = Duration::from_secs(3);
const SLOW_FACTOR: u32 = 5;
const TIME_AT_REST: Duration = Duration::from_millis(250);

#[derive(Clone, Copy)]
struct Key {
    name: &'static str,
    keysym: Keysym,
    /// The key in the same place on a French keyboard.
    azerty: Option<Keysym>,
    motion: Motion,
}

const fn letter(name: &'static str, azerty: Option<Keysym>, motion: Motion) -> Key {
    Key { name, keysym: name.as_bytes()[0].to_ascii_lowercase() as Keysym, azerty, motion }
}

const WALKING: [Key; 4] = [
    letter("W", Some(b'z' as Keysym), Motion::Forward),
    letter("A", Some(b'q' as Keysym), Motion::Left),
    letter("S", None, Motion::Back),
    letter("D", None, Motion::Right),
];
const TURNING: [Key; 2] = [
    Key { name: "the left arrow", keysym: LEFT_ARROW, azerty: None, motion: Motion::TurnLeft },
    Key { name: "the right arrow", keysym: RIGHT_ARROW, azerty: None, motion: Motion::TurnRight },
];

#[derive(Clone, PartialEq)]
enum Effect {
    Moves(Motion),
    NeverStops,
    Nothing,
    /// Says how.
    Ends(String),
    Unclear(&'static str),
}

struct Trial {
    key: Key,
    heading: Compass,
    effect: Effect,
    /// Before the key and after it.
    views: Option<(View, View)>,
}

impl Engine<'_> {
    /// A wrong sign in one axis shows only at some headings, so walking is tried at two.
    pub fn check_keys(&self, topic: Topic, folder: &SuiteFolder, reading: Reading) -> Result<Check, Failure> {
        let (keys, headings): (&[Key], &[Compass]) = match topic {
            Topic::Walking => (&WALKING, &[Compass::North, Compass::East]),
            _ => (&TURNING, &[Compass::North]),
        };
        let try_at_each_heading = |&key: &Key| {
            for &heading in headings {
                let trial = self.try_with_care(key, heading, folder)?;
                if trial.effect != Effect::Moves(key.motion) {
                    return Ok(Some(trial));
                }
            }
            Ok(None)
        };
        let trials: Vec<Option<Trial>> =
            keys.par_iter().map(try_at_each_heading).collect::<Result<_, Failure>>()?;
        let trials: Vec<Trial> = trials.into_iter().flatten().collect();
        let findings: Vec<Finding> = trials.iter().filter_map(Trial::finding).collect();
        let shown = trials.iter().find(|trial| trial.finding().is_some()).or(trials.first());
        let check = match shown {
            Some(Trial { effect: Effect::Unclear(reason), .. }) => {
                Check::new(topic, Status::NotTested, *reason)
            }
            _ => Check::of_findings(topic, findings),
        };
        Ok(check.showing(shown.and_then(|trial| trial.comparison(reading))))
    }

    /// A key fails only if it does the same wrong thing twice. The second try gives the engine more time to draw.
    fn try_with_care(&self, key: Key, heading: Compass, folder: &SuiteFolder) -> Result<Trial, Failure> {
        let right = Effect::Moves(key.motion);
        let first = self.try_key(key, heading, folder, 1)?;
        if first.effect == right {
            return Ok(first);
        }
        if let (Effect::Nothing, Some(keysym)) = (&first.effect, key.azerty) {
            let french = self.try_key(Key { keysym, ..key }, heading, folder, 1)?;
            if french.effect == right {
                return Ok(french);
            }
        }
        let second = self.try_key(key, heading, folder, 4)?;
        let was_wrong = matches!(first.effect, Effect::Moves(_) | Effect::Ends(_) | Effect::NeverStops);
        if second.effect == first.effect || second.effect == right && !was_wrong {
            return Ok(second);
        }
        let third = self.try_key(key, heading, folder, 8)?;
        if third.effect == first.effect || third.effect == second.effect {
            return Ok(third);
        }
        Ok(Trial { effect: Effect::Unclear("a key did something else each time"), ..third })
    }

    fn try_key(
        &self,
        key: Key,
        heading: Compass,
        folder: &SuiteFolder,
        slowness: u32,
    ) -> Result<Trial, Failure> {
        let name = PILLAR.path(heading);
        let mut session = Session::start(self, &name, &[&folder.path(&name)])?;
        let mut trial =
            Trial { key, heading, effect: Effect::Unclear("the room could not be recognised"), views: None };
        let Some(before) = session.enter_the_game()?.filter(|_| !session.has_ended()) else {
            if session.finish(Ending::StillRunning)?.has_crashed() {
                trial.effect = Effect::Unclear("the engine crashes as it opens the room with the pillar");
            }
            return Ok(trial);
        };
        let mut after = None;
        if Landmarks::of(&before).is_at_spawn() {
            (trial.effect, after) = press_until_clear(&mut session, key, &before, slowness)?;
            if trial.effect != Effect::Nothing && !comes_to_rest(&mut session)? {
                trial.effect = Effect::NeverStops;
            }
        }
        trial.views = after.or_else(|| session.view()).map(|after| (before, after));
        let run = session.finish(Ending::Opened)?;
        if run.ending != Ending::Opened {
            let deed = if run.has_crashed() { "crashes" } else { "ends" };
            trial.effect =
                Effect::Ends(format!("{} {deed} the engine ({})", key.name, run.describe_ending()));
        }
        Ok(trial)
    }
}

/// Engines move on a press, on a release, or in each frame while a key is down, and at any speed. So the presses
/// grow until something happens. An answer must show in two pictures, since one may be half drawn.
fn press_until_clear(
    session: &mut Session,
    key: Key,
    before: &View,
    slowness: u32,
) -> Result<(Effect, Option<View>), Failure> {
    let start = Landmarks::of(before);
    let is_drawn =
        |view: &View| view.picture.width.abs_diff(before.picture.width) < 8 && view.wall_share() > 0.4;
    let time_to_draw = session.engine.scaled(TIME_TO_DRAW * slowness);
    let time_to_move = session.engine.scaled(TIME_TO_MOVE);
    let mut pressing_time = Duration::ZERO;
    let mut hold = session.frame_time.map_or(SHORTEST_HOLD, |time| SHORTEST_HOLD.max(time / 16));
    let mut last = Change::Small(0.0);
    let mut most_progress = 0.0;
    let deadline = Instant::now() + time_to_move * SLOW_FACTOR;
    let mut lost_since = None;
    let mut is_in_sight = false;
    while !session.has_ended() && Instant::now() < deadline {
        if matches!(last, Change::Small(_)) {
            let press_start = Instant::now();
            press(session, key.keysym, hold)?;
            pressing_time += press_start.elapsed();
        }
        if session.frame_time.is_some() {
            session.wait_for_frames(FRAMES_TO_SHOW_A_KEY, time_to_move)?;
        }
        session.pause(time_to_draw)?;
        let view = session.view().filter(is_drawn);
        is_in_sight = view.is_some();
        let Some(view) = view else { continue };
        let landmarks = Landmarks::of(&view);
        let mut change = start.change_to(&landmarks);
        if change == Change::Lost && start.turn_to_a_corner(&landmarks) == Some(key.motion) {
            change = Change::Clear(key.motion);
        }
        match change {
            Change::Clear(motion) if change == last => return Ok((Effect::Moves(motion), Some(view))),
            Change::Lost if lost_since.get_or_insert_with(Instant::now).elapsed() > time_to_move / 3 => break,
            Change::Small(progress) => {
                if progress - most_progress < 0.25 {
                    hold = LONGEST_HOLD.min(2 * hold);
                }
                most_progress = progress.max(most_progress);
                lost_since = None;
                if most_progress == 0.0 && pressing_time > time_to_move {
                    return Ok((Effect::Nothing, Some(view)));
                }
            }
            _ => (),
        }
        last = change;
    }
    Ok(match last {
        _ if !is_in_sight => (Effect::Unclear("the room went out of sight"), None),
        Change::Small(..0.05) => (Effect::Nothing, None),
        Change::Small(_) => (Effect::Unclear("a key moves the player too slowly to judge"), None),
        _ => (Effect::Unclear("one short press changes the view too much to judge"), None),
    })
}

fn press(session: &mut Session, key: Keysym, hold: Duration) -> Result<(), Failure> {
    if hold <= LONGEST_TAP {
        session.tap(key, hold);
        return Ok(());
    }
    // These are for an engine that takes one small step for each press, however long.
    for _ in 0..MAX_TAPS.min(hold.as_millis() / LONGEST_TAP.as_millis()) {
        session.tap(key, SHORTEST_HOLD);
    }
    session.hold(&[key], hold)
}

fn comes_to_rest(session: &mut Session) -> Result<bool, Failure> {
    let time_at_rest = TIME_AT_REST.max(3 * session.frame_time.unwrap_or_default());
    let deadline = Instant::now() + 2 * session.engine.scaled(TIME_TO_MOVE) + 4 * time_at_rest;
    let mut rest: Option<(View, Instant)> = None;
    while !session.has_ended() && Instant::now() < deadline {
        // An engine may clear its window before each frame.
        if let Some(view) = session.view().filter(|view| view.wall_share() > 0.4) {
            match rest.as_ref().filter(|(first, _)| is_same_place(first, &view)) {
                Some((_, start)) if start.elapsed() >= time_at_rest => {
                    return Ok(true);
                }
                Some(_) => (),
                None => rest = Some((view, Instant::now())),
            }
        }
        session.pause(TIME_AT_REST / 2)?;
    }
    Ok(rest.is_none())
}

impl Trial {
    fn message(&self) -> String {
        let name = self.key.name;
        match &self.effect {
            Effect::Moves(motion) => format!("facing {}, {name} {}", self.heading.name(), motion.describe()),
            Effect::NeverStops => format!("the view keeps moving after {name} is released"),
            Effect::Nothing => format!("facing {}, {name} does nothing", self.heading.name()),
            Effect::Ends(message) => message.clone(),
            Effect::Unclear(reason) => (*reason).into(),
        }
    }

    fn finding(&self) -> Option<Finding> {
        let is_clear = !matches!(self.effect, Effect::Unclear(_));
        is_clear.then(|| Finding::new(&PILLAR.path(self.heading), self.message()))
    }

    fn comparison(&self, reading: Reading) -> Option<Comparison> {
        let (before, after) = self.views.as_ref()?;
        let Key { name, motion, .. } = self.key;
        let size = IVec2::new(before.picture.width as i32, before.picture.height as i32);
        Some(Comparison {
            heading: format!(
                "{}\n{}\nexpected: {name} {}",
                PILLAR.path(self.heading),
                self.message(),
                motion.describe()
            ),
            panels: vec![
                ("Your engine, at the start".into(), before.picture.clone()),
                (format!("Your engine, after {name}"), after.picture.clone()),
                (format!("Expected after {name}"), PILLAR.draw(self.heading, reading, motion.eye(), size)),
            ],
        })
    }
}
