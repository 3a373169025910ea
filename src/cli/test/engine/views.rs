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
use crate::exam::textures::{Format, OTHER_SIZES};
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
        let hold = self.engine.scaled(TITLE_HOLD);
        let mut view = self.settled_view()?;
        for key in [Some(ENTER), Some(SPACE), None] {
            if view.as_ref().is_none_or(View::has_walls) {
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
    pub fn settled_view(&mut self) -> Result<Option<View>, Failure> {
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
            self.pause(TIME_BETWEEN_LOOKS)?;
        }
        Ok(best)
    }
}

impl Engine<'_> {
    /// The run stands in for the sight if the engine ends or shows no window.
    fn look(&self, name: &str, map: &Path, heading: Compass) -> Result<Result<Sight, Run>, Failure> {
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

    /// Returns whether the textures of `folder` are seen at all, and whether they are whole.
    fn try_textures(&self, folder: &SuiteFolder, heading: Compass) -> Result<(bool, bool), Failure> {
        let name = format!("trial_{}_{}.cub", folder.kit.format.extension(), folder.kit.size);
        folder.write_textures()?;
        folder.write_map(&name, &CORRIDOR.template(heading))?;
        let sight = self.look(&name, &folder.path(&name), heading)?;
        Ok(sight.map_or((false, false), |sight| (sight.view.has_walls(), sight.walls.placement.is_some())))
    }

    /// An engine may assume one size of texture, or open a map whose textures it could not read.
    /// Returns the textures that it draws best, and a size that it does not draw whole if there is one.
    pub fn choose_textures(
        &mut self,
        first: SuiteFolder,
        formats: &[Format],
        may_resize: bool,
    ) -> Result<(SuiteFolder, Option<usize>), Failure> {
        let (format, size) = (first.kit.format, first.kit.size);
        let (mut has_walls, is_whole) = self.try_textures(&first, Compass::North)?;
        let sizes = OTHER_SIZES.into_iter().filter(|&other| may_resize && other != size);
        let mut others: Vec<SuiteFolder> = sizes.map(|size| first.with(format, size)).collect();
        if is_whole {
            let Some(other) = others.first() else { return Ok((first, None)) };
            let is_fine =
                self.try_textures(other, Compass::North)?.1 || self.try_textures(other, Compass::North)?.1;
            return Ok((first, (!is_fine).then_some(other.kit.size)));
        }
        if !has_walls {
            others.splice(
                ..0,
                formats.iter().filter(|&&other| other != format).map(|&format| first.with(format, size)),
            );
        }
        // The first is tried again, in case its picture was half drawn.
        others.insert(0, first.clone());
        for group in others.chunks(rayon::current_num_threads()) {
            let results: Vec<_> = group
                .par_iter()
                .map(|other| self.try_textures(other, Compass::North))
                .collect::<Result<_, _>>()?;
            if let Some((other, _)) = group.iter().zip(&results).find(|(_, result)| result.1) {
                return Ok((other.clone(), Some(size).filter(|&size| size != other.kit.size)));
            }
            has_walls |= results.iter().any(|result| result.0);
        }
        self.habits.shows_walls = has_walls;
        Ok((first, None))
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
