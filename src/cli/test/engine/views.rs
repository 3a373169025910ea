//! Takes the pictures that `exam::picture` judges.

use std::path::Path;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::Engine;
use super::session::Session;
use crate::cli::Failure;
use crate::cli::test::suite_folder::SuiteFolder;
use crate::exam::checklist::{Check, Finding, Status, Topic};
use crate::exam::picture::View;
use crate::exam::picture::rooms::{CORRIDOR, Reading};
use crate::exam::picture::view_checks::{Sight, compare};
use crate::exam::verdict::{Ending, Run};
use crate::format::geometry::Compass;
use crate::platform::examine::{Display, Keysym};

const ENTER: Keysym = 0xFF0D;
const SPACE: Keysym = b' ' as Keysym;
const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(60);
/// A picture that has not come to rest by then is taken as it is.
const SETTLING_TIME: Duration = Duration::from_millis(1200);
const TITLE_HOLD: Duration = Duration::from_millis(100);

impl Session<'_> {
    /// Waits for the walls, past any title screen. If none come, it returns the last picture.
    pub fn enter_the_game(&mut self) -> Result<Option<View>, Failure> {
        self.wait_for_picture()?;
        if !self.engine.habits.shows_walls {
            self.pause(self.engine.scaled(TITLE_HOLD))?;
            return Ok(self.view());
        }
        self.measure_frames()?;
        let hold = self.engine.scaled(TITLE_HOLD).max(2 * self.frame_time.unwrap_or_default());
        let mut view = self.settled_view()?;
        for key in [Some(ENTER), Some(SPACE), None] {
            if view.as_ref().is_none_or(View::shows_a_room) {
                break;
            }
            match key {
                Some(key) => self.hold(&[key], hold)?,
                None => self.on_display(|display| display.click(TITLE_HOLD)),
            }
            view = self.settled_view()?.or(view);
        }
        Ok(view)
    }

    /// Some engines clear the window before each frame, or draw straight into it. The fullest picture is kept.
    fn settled_view(&mut self) -> Result<Option<View>, Failure> {
        let deadline = Instant::now() + self.engine.scaled(SETTLING_TIME);
        let mut best: Option<View> = None;
        while !self.has_ended() {
            let is_late = Instant::now() >= deadline;
            if let Some(view) = self.view() {
                let is_whole = view.has_walls() && view.wall_share() > 0.9;
                if is_whole && best.as_ref().is_some_and(|best| best.has_the_walls_of(&view)) {
                    return Ok(Some(view));
                }
                if best.as_ref().is_none_or(|best| view.wall_width() * 50 >= best.wall_width() * 49) {
                    best = Some(view);
                }
            }
            if is_late {
                break;
            }
            if self.frame_time.is_some() {
                self.wait_for_frames(1, self.engine.scaled(SETTLING_TIME))?;
            }
            self.pause(TIME_BETWEEN_LOOKS)?;
        }
        Ok(best)
    }
}

impl Engine<'_> {
    /// The run stands in for the sight if the engine ends or shows no window.
    pub(super) fn look(
        &self,
        name: &str,
        map: &Path,
        heading: Compass,
    ) -> Result<Result<Sight, Run>, Failure> {
        let mut session = Session::start(self, name, &[map])?;
        let view = session.enter_the_game()?;
        let run = session.finish(if view.is_some() { Ending::Opened } else { Ending::StillRunning })?;
        Ok(view.filter(|_| run.ending == Ending::Opened).map(|view| Sight::new(heading, view)).ok_or(run))
    }

    /// A flaw must show twice, in case the first picture was half drawn.
    pub fn look_every_way(&self, folder: &SuiteFolder) -> Result<Vec<Result<Sight, Finding>>, Failure> {
        let look = |heading| {
            let name = CORRIDOR.path(heading);
            let mut sight = self.look(&name, &folder.path(&name), heading)?;
            if self.habits.shows_walls && !sight.as_ref().is_ok_and(Sight::is_flawless) {
                sight = self.look(&name, &folder.path(&name), heading)?;
            }
            Ok(sight.map_err(|run| Finding::new(&name, run.describe(self.habits.sign)).quoting(run.reason())))
        };
        Compass::ALL.into_par_iter().map(look).collect()
    }

    pub fn check_covering(&self, folder: &SuiteFolder, reading: Reading) -> Result<Check, Failure> {
        let name = CORRIDOR.path(Compass::North);
        let mut session = Session::start(self, &name, &[&folder.path(&name)])?;
        let before = session.enter_the_game()?;
        let Some(before) = before.filter(|view| view.has_walls() || session.has_picture()) else {
            session.finish(Ending::Opened)?;
            return Ok(Check::new(Topic::Covering, Status::NotTested, "there was no picture to hide"));
        };
        session.on_display(Display::hide_and_show);
        let is_back = session.wait_until(session.limit, |session| {
            session.has_picture()
                && session.view().is_some_and(|view| view.wall_width() * 10 >= before.wall_width() * 9)
        })?;
        let after = session.view();
        let run = session.finish(Ending::Opened)?;
        if run.ending != Ending::Opened {
            let finding = Finding::new(&name, run.describe(self.habits.sign)).quoting(run.reason());
            return Ok(Check::of_findings(Topic::Covering, vec![finding]));
        }
        if is_back {
            return Ok(Check::new(Topic::Covering, Status::Passed, ""));
        }
        let message = "after the window is minimised and restored, it is not drawn again";
        let comparison = after.map(|view| compare(&Sight::new(Compass::North, view), reading, message));
        Ok(Check::of_findings(Topic::Covering, vec![Finding::new(&name, message)]).showing(comparison))
    }
}
