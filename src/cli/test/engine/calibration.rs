//! Finds out that an engine can open a good map, how it shows that, and how long it takes.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::session::Session;
use super::{Engine, SHORT_GRACE};
use crate::check::output::shown_path;
use crate::cli::Failure;
use crate::cli::test::suite_folder::SuiteFolder;
use crate::exam::checklist::quoted;
use crate::exam::suite::{self, PLAIN_MAP, PLAINLY_BAD_MAPS};
use crate::exam::textures::{Format, OTHER_SIZES, USUAL_SIZE};
use crate::exam::verdict::{Ending, Run, Sign, Verdict};

/// The limit is this, plus so many times the first map's time. Several engines share the processor later.
const BASE_LIMIT: Duration = Duration::from_secs(5);
const LIMIT_FACTOR: u32 = 8;
/// With no window to wait for, every good map takes the whole limit. So it is shorter.
const MIN_BLIND_LIMIT: Duration = Duration::from_secs(2);
const BLIND_LIMIT_FACTOR: u32 = 5;
const MAX_GIVEN_MAPS: usize = 8;
const MAX_GIVEN_CONTROLS: usize = 2;

/// A good map to try.
struct Candidate {
    label: String,
    path: PathBuf,
    /// Unless the map is the user's.
    folder: Option<SuiteFolder>,
}

/// The map that the engine opened.
pub struct Opened {
    pub path: PathBuf,
    /// Unless the map is the user's.
    pub folder: Option<SuiteFolder>,
}

impl Engine<'_> {
    /// The user's good maps are tried first, and then the suite's plain one with each of `folders`.
    pub fn calibrate(
        &mut self,
        good: &[&Path],
        bad: &[&Path],
        folders: Vec<SuiteFolder>,
    ) -> Result<Opened, Failure> {
        let given = good.iter().take(MAX_GIVEN_MAPS).map(|&path| Candidate {
            label: path.display().to_string(),
            path: path.into(),
            folder: None,
        });
        let own = folders.into_iter().map(|folder| Candidate {
            label: format!("a room with {} textures", folder.kit.format.extension().to_uppercase()),
            path: folder.path(PLAIN_MAP),
            folder: Some(folder),
        });
        let Candidate { path, folder, .. } = self.open_one(given.chain(own))?;
        self.habits.working_folder = folder.as_ref().and_then(SuiteFolder::working_folder);
        // If the user has bad maps, an engine that exits alike on all will fail on those.
        if self.habits.sign == Sign::KeepsRunning || self.habits.sign == Sign::Exits && bad.is_empty() {
            self.require_a_refusal(bad, folder.as_ref())?;
        }
        let limit = match self.habits.sign {
            Sign::KeepsRunning => MIN_BLIND_LIMIT.max(BLIND_LIMIT_FACTOR * self.habits.start_time),
            _ => BASE_LIMIT + LIMIT_FACTOR * self.habits.start_time,
        };
        self.habits.limit = self.lab.timeout.unwrap_or(limit);
        Ok(Opened { path, folder })
    }

    fn open_one(&mut self, candidates: impl Iterator<Item = Candidate>) -> Result<Candidate, Failure> {
        let mut refusals: Vec<(String, Run)> = Vec::new();
        let mut quiet_exit = None;
        for (index, candidate) in candidates.enumerate() {
            // An exit with no `Error` may also be a poor refusal, so the other formats get their turn first.
            if quiet_exit.as_ref().is_some_and(|(first_index, _, _)| index >= first_index + Format::ALL.len())
            {
                break;
            }
            if let Some(folder) = &candidate.folder {
                write_maps(folder, &[PLAIN_MAP])?;
            }
            self.habits.working_folder = candidate.folder.as_ref().and_then(SuiteFolder::working_folder);
            let start = Instant::now();
            let mut session = Session::start(self, "calibration", &[&candidate.path])?;
            let mut window_time = None;
            let draws = session.wait_until(session.limit, |session| {
                window_time = window_time.or_else(|| session.window_size().map(|_| start.elapsed()));
                session.has_picture()
            })?;
            let time = window_time.filter(|_| !draws).unwrap_or_else(|| start.elapsed());
            session.pause(3 * SHORT_GRACE + if draws { time / 2 } else { Duration::ZERO })?;
            let window_size = session.window_size();
            let run =
                session.finish(if window_size.is_some() { Ending::Opened } else { Ending::StillRunning })?;
            match run.ending {
                Ending::Opened | Ending::StillRunning if !run.has_crashed() => {
                    self.habits.sign = if window_size.is_some() { Sign::Window } else { Sign::KeepsRunning };
                    (self.habits.window_size, self.habits.draws, self.habits.start_time) =
                        (window_size, draws, time);
                    return Ok(candidate);
                }
                _ if window_time.is_none() && run.verdict(Sign::Exits) == Verdict::Accepted => {
                    quiet_exit.get_or_insert((index, candidate, time));
                }
                _ if refusals.iter().all(|(label, _)| *label != candidate.label) => {
                    refusals.push((candidate.label, run))
                }
                _ => (),
            }
        }
        let Some((_, candidate, time)) = quiet_exit else { return Err(self.opens_nothing(&refusals)) };
        (self.habits.sign, self.habits.start_time) = (Sign::Exits, time);
        Ok(candidate)
    }

    /// With no window, only the difference from a bad map shows that a good one was opened.
    fn require_a_refusal(&mut self, given: &[&Path], folder: Option<&SuiteFolder>) -> Result<(), Failure> {
        let usual = SuiteFolder::new(&self.lab.scratch().join("controls"), Format::Xpm, USUAL_SIZE);
        let folder = folder.unwrap_or(&usual);
        write_maps(folder, &PLAINLY_BAD_MAPS)?;
        let mut paths: Vec<PathBuf> = PLAINLY_BAD_MAPS.map(|name| folder.path(name)).into();
        paths.extend(given.iter().take(MAX_GIVEN_CONTROLS).map(PathBuf::from));
        let time_to_refuse = |path: &PathBuf| {
            let start = Instant::now();
            let mut session = Session::start(self, "calibration", &[path])?;
            session.pause(session.limit)?;
            let is_refused =
                session.finish(Ending::StillRunning)?.verdict(self.habits.sign) != Verdict::Accepted;
            Ok(is_refused.then(|| start.elapsed()))
        };
        let times: Vec<_> = paths.par_iter().map(time_to_refuse).collect::<Result<_, Failure>>()?;
        if let Some(slowest) = times.into_iter().flatten().max() {
            self.habits.start_time = slowest;
            return Ok(());
        }
        let seconds = self.habits.limit.as_secs_f64();
        Err(Failure::could_not_run(match (self.habits.sign, &self.lab.lack_of_display) {
            (Sign::Exits, _) => {
                "the engine exits with 0 on a good map and on an empty file alike, and opens no window".into()
            }
            (_, None) => format!(
                "the engine opens no window and refuses no map: it is still running after {seconds} s, \
                 even on an empty file. If it is only slow, raise --timeout"
            ),
            (_, Some(reason)) => format!(
                "the engine is still running after {seconds} s, even on an empty file, and its window cannot \
                 be seen: {reason}. If it is only slow, raise --timeout"
            ),
        }))
    }

    fn opens_nothing(&self, refusals: &[(String, Run)]) -> Failure {
        let mut text = String::from("the engine opens no good map, so nothing can be tested\n");
        let answer_of = |run: &Run| {
            format!(
                "{}
{}",
                run.describe(Sign::Window),
                quoted(run.reason(), "    ")
            )
        };
        for group in refusals.chunk_by(|one, next| answer_of(&one.1) == answer_of(&next.1)) {
            let labels: Vec<String> = group.iter().map(|(label, _)| shown_path(label)).collect();
            text += &format!("  {}: {}", labels.join(", "), answer_of(&group[0].1));
        }
        let has_own_display =
            ["DISPLAY", "WAYLAND_DISPLAY"].iter().any(|name| std::env::var_os(name).is_some());
        text += &match &self.lab.lack_of_display {
            Some(reason) if !has_own_display && cfg!(target_os = "linux") => {
                format!("note: there is no display, and {}", shown_path(reason))
            }
            _ => "note: run cub3d from the folder that you run the engine from\n\
                  note: to try such a room by hand, `cub3d test --write-suite suite` writes suite/good/plain.cub".into(),
        };
        Failure::CouldNotRun(text)
    }

    /// The ways to give textures to an engine, from the likeliest down.
    pub fn trial_folders(
        &self,
        format: Option<Format>,
        size: Option<usize>,
    ) -> Result<Vec<SuiteFolder>, Failure> {
        let formats = format.map_or(Format::ALL.into(), |format| vec![format]);
        let first_size = size.unwrap_or(USUAL_SIZE);
        let absolute = SuiteFolder::new(&self.lab.scratch().join("suite"), formats[0], first_size);
        let relative =
            SuiteFolder::as_working_folder(&self.lab.scratch().join("work"), formats[0], first_size)?;
        let mut places = vec![(&absolute, first_size), (&relative, first_size)];
        if size.is_none() {
            places.extend(OTHER_SIZES.map(|size| (&absolute, size)));
        }
        Ok(places
            .iter()
            .flat_map(|(folder, size)| formats.iter().map(|&format| folder.with(format, *size)))
            .collect())
    }
}

fn write_maps(folder: &SuiteFolder, names: &[&str]) -> Result<(), Failure> {
    folder.write_textures()?;
    for case in suite::cases() {
        if let (Some(template), [name]) = (case.template, &case.arguments[..])
            && names.contains(name)
        {
            folder.write_map(name, template)?;
        }
    }
    Ok(())
}
