//! The whole examination, for `--engine` with no maps.

use std::path::{Path, PathBuf};

use super::{Engine, Lab};
use crate::cli::progress::Progress;
use crate::cli::test::Arguments;
use crate::cli::test::report::{EngineFacts, Report};
use crate::cli::test::suite_folder::SuiteFolder;
use crate::cli::{Failure, in_order};
use crate::exam::checklist::{Check, Finding, Status, Topic};
use crate::exam::map_checks::{self, Sighting};
use crate::exam::picture::rooms::{CORRIDOR, Reading};
use crate::exam::picture::view_checks::{self, NO_WALLS, Sight};
use crate::exam::suite::{self, Case, PLAIN_MAP};
use crate::exam::textures::Format;
use crate::exam::verdict::Sign;
use crate::format::geometry::Compass;

/// For the progress bar, the window's checks weigh as much as this many maps.
const WINDOW_STEP: usize = 12;
const WINDOW_STEP_COUNT: usize = 5;

impl Arguments {
    fn wants(&self, topic: Topic) -> bool {
        self.only.is_empty() || self.only.contains(&topic)
    }

    fn wants_only_derived_checks(&self) -> bool {
        self.only
            .iter()
            .all(|topic| matches!(topic, Topic::ErrorMessage | Topic::MemoryErrors | Topic::Leaks))
    }

    /// The checks of the memory and of the message are made from the runs of other checks. Given with some of
    /// those, they use only their runs.
    fn wants_runs_of(&self, topic: Topic) -> bool {
        let is_refusal = (Topic::BadKeys..=Topic::UnclearMaps).contains(&topic);
        let needs_all =
            self.wants_only_derived_checks() && (is_refusal || self.only != [Topic::ErrorMessage]);
        // The keys' own checks are too slow for valgrind, but the random keys include theirs.
        let stands_in = topic == Topic::RandomKeys
            && self.memory
            && (self.wants(Topic::Walking) || self.wants(Topic::Turning));
        self.wants(topic) || needs_all || stands_in
    }

    /// Any run that opens a window is ended as a user would end it.
    fn needs_the_exits(&self) -> bool {
        use Topic::{CloseButton, Escape, GoodMaps, Leaks, MemoryErrors, RandomKeys, UnclearMaps};
        [GoodMaps, UnclearMaps, Escape, CloseButton, RandomKeys, MemoryErrors, Leaks]
            .into_iter()
            .any(|topic| self.wants_runs_of(topic))
    }
}

struct Examination<'a> {
    arguments: &'a Arguments,
    folder: SuiteFolder,
    checks: Vec<Check>,
    progress: Progress,
    done_count: usize,
    total_count: usize,
}

pub fn examine(arguments: &Arguments, lab: &Lab, command: &str) -> Result<Report, Failure> {
    let mut progress = Progress::new("Testing");
    let mut engine = Engine::new(lab, command, false)?;
    let slow_engine = arguments.memory.then(|| Engine::new(lab, command, true)).transpose()?;
    let trials = engine.trial_folders(arguments.textures, arguments.texture_size())?;
    let mut folder = engine.calibrate(&[], &[], trials)?.folder.expect("only the suite's maps were given");
    let mut wrong_size = None;
    if engine.habits.sign == Sign::Window {
        let formats = arguments.textures.map_or(Format::ALL.into(), |format| vec![format]);
        (folder, wrong_size) = engine.choose_textures(folder, &formats, arguments.texture_size.is_none())?;
    }
    if let Some(root) = &arguments.write_suite {
        // The examination keeps to its own copy, since the engine may refuse this folder's name.
        folder.copy_to(root)?;
    }
    folder.write_all()?;
    let cases: Vec<Case> =
        suite::cases().into_iter().filter(|case| arguments.wants_runs_of(case.topic)).collect();
    let total_count = cases.len() + WINDOW_STEP * WINDOW_STEP_COUNT;
    progress.show(0, total_count);

    // Valgrind is too slow for the checks of the picture, so those use the plain engine.
    let mut watched = slow_engine.map(|slow_engine| prepare(slow_engine, &engine, &folder));
    lab.fail_if_interrupted()?;
    let mut exam =
        Examination { arguments, folder, checks: Vec::new(), progress, done_count: 0, total_count };
    // The trials had textures that this engine cannot use.
    engine.take_sightings();
    let slow_engine = watched.as_mut().and_then(|watched| watched.as_mut().ok());
    exam.check_runs(slow_engine.unwrap_or(&mut engine), &cases)?;
    let reading = exam.check_pictures(&engine, wrong_size)?;
    exam.check_memory(&engine, watched.as_ref());

    let mut checks = exam.checks;
    // Under valgrind a double free is no crash, so its report must show whatever was asked for.
    let is_memory_fault = |check: &Check| check.name >= Topic::MemoryErrors && check.status == Status::Failed;
    checks.retain(|check| arguments.wants(check.name) || is_memory_fault(check));
    checks.sort_by_key(|check| check.name);
    let engine = EngineFacts {
        accepts_by: engine.habits.sign,
        seconds: (engine.habits.start_time.as_secs_f64() * 100.0).round() / 100.0,
        window: engine.habits.window_size.map(Into::into),
        textures: exam.folder.kit.format,
        texture_size: exam.folder.kit.size,
        wall_sides: reading,
    };
    Ok(Report { engine, checks, needs_own_textures: exam.folder.working_folder().is_some() })
}

/// Calibrates the engine that runs under valgrind. The error is why the memory cannot be tested.
fn prepare<'a>(mut engine: Engine<'a>, plain: &Engine, folder: &SuiteFolder) -> Result<Engine<'a>, String> {
    if !super::has_valgrind() {
        return Err("valgrind is not installed".into());
    }
    let failure = |_| "the engine opens no map under valgrind; build it without -fsanitize".to_owned();
    engine.calibrate(&[], &[], vec![folder.clone()]).map_err(failure)?;
    engine.habits.shows_walls = plain.habits.shows_walls;
    if engine.habits.sign != plain.habits.sign {
        return Err("the engine is too slow under valgrind; raise --timeout".into());
    }
    Ok(engine)
}

impl Examination<'_> {
    fn advance(&mut self, count: usize) {
        self.done_count += count;
        self.progress.show(self.done_count, self.total_count);
    }

    /// The suite, the exits and the random keys.
    fn check_runs(&mut self, engine: &mut Engine, cases: &[Case]) -> Result<(), Failure> {
        let folder = self.folder.clone();
        let sign = engine.habits.sign;
        if sign == Sign::Window && self.arguments.needs_the_exits() {
            self.checks.extend(engine.try_exits(PLAIN_MAP, &folder.path(PLAIN_MAP))?);
        }
        self.advance(WINDOW_STEP);
        let run_case = |case: &Case| {
            let paths: Vec<PathBuf> = case.arguments.iter().map(|name| folder.path(name)).collect();
            let paths: Vec<&Path> = paths.iter().map(PathBuf::as_path).collect();
            let may_open = matches!(case.topic, Topic::GoodMaps | Topic::UnclearMaps);
            engine.run(&case.arguments.join(" "), &paths, !may_open)
        };
        let mut runs = Vec::new();
        in_order::for_each_result(cases, run_case, |run| {
            runs.push((&cases[runs.len()], run?));
            self.advance(1);
            Ok(())
        })?;
        let topics = Topic::all().filter(|&topic| topic < Topic::ErrorMessage);
        self.checks.extend(topics.map(|topic| map_checks::answers(topic, &runs, sign)));
        self.checks.push(map_checks::error_messages(&runs, sign));
        if sign == Sign::Window && self.arguments.wants_runs_of(Topic::RandomKeys) {
            self.checks.push(engine.check_random_keys(&folder)?);
        }
        self.advance(WINDOW_STEP);
        Ok(())
    }

    /// Returns which wall the engine takes for `NO`, if that is certain.
    fn check_pictures(
        &mut self,
        engine: &Engine,
        wrong_size: Option<usize>,
    ) -> Result<Option<Reading>, Failure> {
        if engine.habits.sign != Sign::Window {
            self.do_without_a_window(engine);
            return Ok(None);
        }
        if !Topic::all()
            .any(|topic| (Topic::Window..=Topic::Turning).contains(&topic) && self.arguments.wants(topic))
        {
            return Ok(None);
        }
        let (mut sights, mut findings) = (Vec::new(), Vec::new());
        for sight in engine.look_every_way(&self.folder)? {
            match sight {
                Ok(sight) => sights.push(sight),
                Err(finding) => findings.push(finding),
            }
        }
        let reading = view_checks::reading(&sights);
        self.checks.push(window_check(engine, &sights, findings, reading));
        let mut checks = view_checks::checks(&sights);
        let is_certain =
            checks.iter().any(|check| check.name == Topic::Sides && check.status == Status::Passed);
        if let Some(check) = checks.iter_mut().find(|check| check.name == Topic::WholeTextures) {
            view_checks::qualify_by_size(check, self.folder.kit.size, wrong_size);
        }
        self.checks.extend(checks);
        self.advance(WINDOW_STEP);

        if self.arguments.wants(Topic::Covering) {
            self.checks.push(engine.check_covering(&self.folder, reading)?);
        }
        for topic in [Topic::Walking, Topic::Turning].into_iter().filter(|&topic| self.arguments.wants(topic))
        {
            self.checks.push(if engine.habits.shows_walls {
                engine.check_keys(topic, &self.folder, reading)?
            } else {
                Check::new(topic, Status::NotTested, NO_WALLS)
            });
            self.advance(WINDOW_STEP);
        }
        Ok(is_certain.then_some(reading))
    }

    fn do_without_a_window(&mut self, engine: &Engine) {
        let lack = engine.lab.lack_of_display.as_deref();
        let status = if self.arguments.no_xvfb { Status::Skipped } else { Status::NotTested };
        for topic in Topic::all().filter(|topic| topic.needs_a_window()) {
            self.checks.push(match (topic, lack, engine.habits.sign) {
                (Topic::Window, None, Sign::Exits) => Check::of_findings(
                    topic,
                    vec![Finding::new(PLAIN_MAP, "the engine exits, and opens no window")],
                ),
                (Topic::Window, None, _) => Check::of_findings(
                    topic,
                    vec![Finding::new(PLAIN_MAP, "the engine runs on, and opens no window")],
                ),
                _ => Check::new(topic, status, lack.unwrap_or("there is no window")),
            });
        }
    }

    fn check_memory(&mut self, engine: &Engine, watched: Option<&Result<Engine, String>>) {
        let slow_engine = watched.and_then(|watched| watched.as_ref().ok());
        let mut sightings: Vec<Sighting> =
            [engine].into_iter().chain(slow_engine).flat_map(Engine::take_sightings).collect();
        sightings.sort_by(|one, other| one.map.cmp(&other.map));
        let has_not_played = self
            .checks
            .iter()
            .any(|check| check.name == Topic::RandomKeys && check.status == Status::NotTested);
        for topic in [Topic::MemoryErrors, Topic::Leaks] {
            let findings = map_checks::memory_findings(topic, &sightings);
            self.checks.push(match watched {
                _ if !findings.is_empty() => Check::of_findings(topic, findings),
                None => Check::new(topic, Status::Skipped, "add --memory"),
                Some(Err(reason)) => Check::new(topic, Status::NotTested, reason),
                Some(Ok(engine)) if topic == Topic::Leaks && !engine.can_be_ended() => Check::new(
                    topic,
                    Status::NotTested,
                    "the engine could not be made to exit after a good map",
                ),
                Some(Ok(_)) if has_not_played => {
                    Check::new(topic, Status::NotTested, "the game could not be played")
                }
                Some(Ok(_)) if self.arguments.wants_only_derived_checks() => {
                    Check::new(topic, Status::Passed, "")
                }
                Some(Ok(_)) => Check::new(topic, Status::Passed, "only in the runs of these checks"),
            });
        }
    }
}

fn window_check(engine: &Engine, sights: &[Sight], mut findings: Vec<Finding>, reading: Reading) -> Check {
    if engine.habits.draws {
        return Check::of_findings(Topic::Window, findings);
    }
    let message = "the window opens, but stays blank";
    findings.insert(0, Finding::new(&CORRIDOR.path(Compass::North), message));
    let blank = sights.first().filter(|sight| !sight.view.has_walls());
    Check::of_findings(Topic::Window, findings)
        .showing(blank.map(|sight| view_checks::compare(sight, reading, message)))
}
