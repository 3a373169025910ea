//! Opens gamepads as they are plugged in, and says when they must next be read.
//!
//! Left to itself, SDL reads them by waking a thousand times a second for as long as any joystick is plugged in.
//! So that is turned off, and they are read here: often while one is in use, and seldom otherwise.

use std::time::{Duration, Instant};

use sdl2::controller::GameController;
use sdl2::event::{Event, EventType, WindowEvent};
use sdl2::{GameControllerSubsystem, Sdl, hint};

use crate::cub::printable;

/// Most pads report no more often than this.
const PERIOD_IN_USE: Duration = Duration::from_millis(8);
/// The first touch after a rest may be this late. Linux queues presses, so none is lost there.
const PERIOD_AT_REST: Duration = Duration::from_millis(100);
/// With no pad to read, or no focus, there are only new pads to look for.
const PERIOD_OF_LOOKING: Duration = Duration::from_secs(2);
const TIME_UNTIL_REST: Duration = Duration::from_secs(10);

pub struct Gamepads {
    /// A pad sends events only while it is open.
    open_pads: Vec<GameController>,
    subsystem: GameControllerSubsystem,
    read_at: Instant,
    used_at: Instant,
}

impl Gamepads {
    /// The game goes on without pads if this fails.
    pub fn start(sdl: &Sdl) -> Option<Self> {
        hint::set("SDL_AUTO_UPDATE_JOYSTICKS", "0");
        // Some laptops' tilt sensors would count as a joystick.
        hint::set("SDL_ACCELEROMETER_AS_JOYSTICK", "0");
        let subsystem = sdl
            .game_controller()
            .inspect_err(|error| log::warn!("Gamepads cannot be used: {}", printable(error)))
            .ok()?;
        let now = Instant::now();
        Some(Self { open_pads: Vec::new(), subsystem, read_at: now, used_at: now })
    }

    pub fn next_reading_while_focused(&self) -> Instant {
        self.read_at + period(self.open_pads.len(), self.read_at.saturating_duration_since(self.used_at))
    }

    pub fn next_reading_while_unfocused(&self) -> Instant {
        self.read_at + PERIOD_OF_LOOKING
    }

    /// Whatever has happened since the last reading becomes events.
    pub fn read(&mut self) {
        self.read_at = Instant::now();
        self.subsystem.update();
    }

    /// What was pressed for another window must not count once the focus is back.
    fn drop_earlier_presses(&mut self) {
        self.read();
        if let Ok(event_queue) = self.subsystem.sdl().event() {
            event_queue.flush_event(EventType::ControllerButtonDown);
        }
    }

    /// A stick that trembles within its dead zone is not in use, so the app says when one is.
    pub fn note_use(&mut self) {
        self.used_at = Instant::now();
    }

    /// Gives the name of a pad that has just been opened.
    pub fn follow_event(&mut self, event: &Event) -> Option<String> {
        match *event {
            Event::ControllerDeviceAdded { which: device_index, .. } => self.open(device_index),
            Event::ControllerDeviceRemoved { which: id, .. } => {
                self.open_pads.retain(|pad| pad.instance_id() != id);
                None
            }
            Event::Window { win_event: WindowEvent::FocusGained, .. } => {
                self.drop_earlier_presses();
                None
            }
            Event::ControllerButtonDown { .. } => {
                self.note_use();
                None
            }
            _ => None,
        }
    }

    fn open(&mut self, device_index: u32) -> Option<String> {
        let pad = self
            .subsystem
            .open(device_index)
            .inspect_err(|error| log::warn!("A gamepad cannot be opened: {}", printable(error)))
            .ok()?;
        if self.open_pads.iter().any(|other| other.instance_id() == pad.instance_id()) {
            return None;
        }
        let name = pad.name();
        self.open_pads.push(pad);
        self.note_use();
        Some(name)
    }
}

fn period(pad_count: usize, unused_for: Duration) -> Duration {
    if pad_count == 0 {
        return PERIOD_OF_LOOKING;
    }
    if unused_for < TIME_UNTIL_REST { PERIOD_IN_USE } else { PERIOD_AT_REST }
}
