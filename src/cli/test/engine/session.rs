//! One run of an engine, from its start to its end.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use glam::IVec2;

use super::Engine;
use super::lab::lost_display;
use crate::cli::Failure;
use crate::exam::map_checks::Sighting;
use crate::exam::picture::{MAX_WIDTH, View};
use crate::exam::verdict::{Ending, Run};
use crate::platform::examine::{Display, Keysym, Process};
use crate::platform::files;

/// The pause between two looks at an engine doubles from the first to the second.
const SHORTEST_PAUSE: Duration = Duration::from_micros(200);
const LONGEST_PAUSE: Duration = Duration::from_millis(15);
const LONGEST_FRAME: Duration = Duration::from_millis(500);
const FIRST_FRAMES: u32 = 2;
/// Without these, valgrind names no leak, cuts a stack short, and leaves files behind when it is killed.
const VALGRIND_FLAGS: &str = "--leak-check=full --num-callers=50 --error-limit=no --vgdb=no";

pub struct Session<'a> {
    pub engine: &'a Engine<'a>,
    /// The longest wait for any one answer.
    pub limit: Duration,
    /// It is `None` for an engine that draws only when something happens.
    pub frame_time: Option<Duration>,
    /// Named beside a report from valgrind, so that the user can repeat it.
    pub action: Option<&'static str>,
    name: String,
    process: Process,
    display: Option<Display>,
}

impl<'a> Session<'a> {
    pub fn start(engine: &'a Engine, name: &str, arguments: &[&Path]) -> Result<Self, Failure> {
        engine.lab.fail_if_interrupted()?;
        let program = &engine.words[0];
        let mut command = Command::new(program);
        if let Some(folder) = &engine.habits.working_folder {
            // A path such as `../cub3D` leads nowhere from there.
            if program.contains('/') {
                command = Command::new(files::absolute(Path::new(program)));
            }
            command.current_dir(folder);
        }
        command.args(&engine.words[1..]);
        for &path in arguments {
            let looks_like_a_flag = path.as_os_str().as_encoded_bytes().starts_with(b"-");
            command.arg(if looks_like_a_flag { Path::new(".").join(path) } else { path.into() });
        }
        let own_flags = std::env::var("VALGRIND_OPTS").unwrap_or_default();
        // With the second, valgrind would download the symbols of every library.
        command.env("VALGRIND_OPTS", format!("{VALGRIND_FLAGS} {own_flags}")).env_remove("DEBUGINFOD_URLS");
        let mut display = engine.lab.borrow_display()?;
        if let Some(display) = &mut display {
            display.prepare_for(&mut command).map_err(lost_display)?;
        }
        let process = Process::start(command, engine.lab.create_log(name)?).map_err(|error| {
            let advice =
                if error.kind() == ErrorKind::NotFound { advice_for_missing(program) } else { String::new() };
            Failure::could_not_run(format!(
                "the engine `{program}` cannot be run: {}{advice}",
                files::reason(&error)
            ))
        })?;
        Ok(Self {
            engine,
            limit: engine.habits.limit,
            frame_time: None,
            action: None,
            name: name.into(),
            process,
            display,
        })
    }

    /// Returns false if the engine ends, or the time runs out, before the condition holds.
    pub fn wait_until(
        &mut self,
        time: Duration,
        mut condition: impl FnMut(&Self) -> bool,
    ) -> Result<bool, Failure> {
        let deadline = Instant::now() + time;
        let mut pause = SHORTEST_PAUSE;
        loop {
            self.engine.lab.fail_if_interrupted()?;
            let time_left = deadline.saturating_duration_since(Instant::now());
            if let Some(display) = &mut self.display {
                display.serve().map_err(lost_display)?;
            }
            if condition(self) {
                return Ok(true);
            }
            if self.has_ended() || time_left.is_zero() {
                return Ok(false);
            }
            std::thread::sleep(pause.min(time_left));
            pause = LONGEST_PAUSE.min(2 * pause);
        }
    }

    pub fn pause(&mut self, time: Duration) -> Result<(), Failure> {
        self.wait_until(time, |_| false).map(drop)
    }

    /// Of an engine that never draws, only the window is waited for.
    pub fn wait_for_picture(&mut self) -> Result<bool, Failure> {
        let draws = self.engine.habits.draws;
        self.wait_until(self.limit, |session| {
            if draws { session.has_picture() } else { session.window_size().is_some() }
        })
    }

    /// Returns false if they are not drawn in time.
    pub fn wait_for_frames(&mut self, count: u64, time: Duration) -> Result<bool, Failure> {
        let frame_count = |session: &Self| session.display.as_ref().map_or(0, |display| display.frame_count);
        // What was drawn before now does not count.
        self.pause(Duration::ZERO)?;
        let goal = frame_count(self) + count;
        self.wait_until(time, |session| frame_count(session) >= goal)
    }

    /// This also lets the first frames pass, in which an engine may still be changing its size.
    pub fn measure_frames(&mut self) -> Result<(), Failure> {
        let start = Instant::now();
        for _ in 0..FIRST_FRAMES {
            if !self.wait_for_frames(1, self.engine.scaled(LONGEST_FRAME))? {
                return Ok(());
            }
        }
        self.frame_time = Some(start.elapsed() / FIRST_FRAMES);
        Ok(())
    }

    pub fn has_ended(&self) -> bool {
        self.process.has_ended()
    }

    pub fn has_picture(&self) -> bool {
        self.display.as_ref().is_some_and(Display::has_picture)
    }

    pub fn window_size(&self) -> Option<IVec2> {
        self.display.as_ref()?.window_size()
    }

    pub fn view(&self) -> Option<View> {
        self.display.as_ref()?.screenshot(MAX_WIDTH).map(View::of)
    }

    /// Does nothing if there is no private display.
    pub fn on_display(&self, action: impl FnOnce(&Display)) {
        if let Some(display) = &self.display {
            action(display);
        }
    }

    pub fn tap(&self, key: Keysym, hold: Duration) {
        self.on_display(|display| display.tap(key, hold));
    }

    pub fn hold(&mut self, keys: &[Keysym], time: Duration) -> Result<(), Failure> {
        self.on_display(|display| keys.iter().for_each(|&key| display.set_key(key, true)));
        self.pause(time)?;
        self.on_display(|display| keys.iter().for_each(|&key| display.set_key(key, false)));
        Ok(())
    }

    /// `otherwise` is the ending if the engine is still running.
    pub fn finish(mut self, otherwise: Ending) -> Result<Run, Failure> {
        let (ending, output) =
            self.process.finish().map_err(|error| Failure::cannot_write("the engine's log", &error))?;
        if let Some(mut display) = self.display.take() {
            // An engine that lost its display is not to blame for ending.
            display.serve().map_err(lost_display)?;
            self.engine.lab.return_display(display);
        }
        let run = Run { ending: ending.unwrap_or(otherwise), output };
        self.engine.sightings.lock().expect("no holder panics").extend(Sighting::all_in(
            &self.name,
            self.action,
            &run,
        ));
        Ok(run)
    }
}

fn advice_for_missing(program: &str) -> String {
    if !program.contains('/') && Path::new(program).is_file() {
        return format!("; write `./{program}`");
    }
    if program.contains(['~', '$', '=']) {
        return "; there is no shell, so `~`, `$NAME` and `NAME=value` are not expanded".into();
    }
    String::new()
}
