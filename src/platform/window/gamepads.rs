//! Opens gamepads as they are plugged in, and says when they must next be read.
//!
//! By default SDL wakes a thousand times a second while any joystick is plugged in.
//! So that is turned off, and they are read here: often while one is in use, and seldom otherwise.

use std::time::{Duration, Instant};

use sdl2::controller::{Button, GameController};
use sdl2::event::{Event, EventType, WindowEvent};
use sdl2::{EventPump, GameControllerSubsystem, Sdl, hint};

use super::events::PAD_BUTTONS;
use super::guard::catch_panic;
use crate::format::cub::printable;

/// Most pads report no more often than this.
const PERIOD_IN_USE: Duration = Duration::from_millis(8);
/// The longest delay of the first input after a rest. Linux queues presses, so none is lost there.
const PERIOD_AT_REST: Duration = Duration::from_millis(100);
/// Where buttons are polled, a press must not fit between two readings.
const PERIOD_AT_REST_WHILE_POLLING: Duration = Duration::from_millis(30);
/// How often to look for new pads when there is no pad or no focus.
const SCAN_PERIOD: Duration = Duration::from_secs(2);
const TIME_UNTIL_REST: Duration = Duration::from_secs(10);

pub struct Gamepads {
    /// A pad sends events only while it is open.
    open_pads: Vec<GameController>,
    subsystem: GameControllerSubsystem,
    /// sdl2-compat passes on buttons that SDL2 never had, and the `sdl2` crate may abort on their events.
    /// So there the events are turned off, and made here from the buttons' states.
    polls_buttons: bool,
    held_buttons: Vec<(u32, Button)>,
    read_at: Instant,
    used_at: Instant,
}

impl Gamepads {
    /// Starts gamepad support. Returns `None` if that fails, and the game runs without pads.
    pub fn start(sdl: &Sdl, event_pump: &mut EventPump) -> Option<Self> {
        hint::set("SDL_AUTO_UPDATE_JOYSTICKS", "0");
        // Some laptops' tilt sensors would count as a joystick.
        hint::set("SDL_ACCELEROMETER_AS_JOYSTICK", "0");
        let subsystem = sdl
            .game_controller()
            .inspect_err(|error| log::warn!("Gamepads cannot be used: {}", printable(error)))
            .ok()?;
        // The patch numbers of sdl2-compat start at 50.
        let polls_buttons = sdl2::version::version().patch >= 50;
        if polls_buttons {
            event_pump.disable_event(EventType::ControllerButtonDown);
            event_pump.disable_event(EventType::ControllerButtonUp);
        }
        let now = Instant::now();
        Some(Self {
            open_pads: Vec::new(),
            subsystem,
            polls_buttons,
            held_buttons: Vec::new(),
            read_at: now,
            used_at: now,
        })
    }

    pub fn next_reading_while_focused(&self) -> Instant {
        let period = if self.open_pads.is_empty() {
            SCAN_PERIOD
        } else if self.read_at.saturating_duration_since(self.used_at) < TIME_UNTIL_REST {
            PERIOD_IN_USE
        } else if self.polls_buttons {
            PERIOD_AT_REST_WHILE_POLLING
        } else {
            PERIOD_AT_REST
        };
        self.read_at + period
    }

    pub fn next_reading_while_unfocused(&self) -> Instant {
        self.read_at + SCAN_PERIOD
    }

    /// Reads the pads. SDL queues most of the events; the rest are returned.
    pub fn read(&mut self) -> Vec<Event> {
        self.read_at = Instant::now();
        self.subsystem.update();
        if self.polls_buttons { self.poll_buttons() } else { Vec::new() }
    }

    fn poll_buttons(&mut self) -> Vec<Event> {
        let mut events = Vec::new();
        for pad in &self.open_pads {
            let which = pad.instance_id();
            for (button, _) in PAD_BUTTONS {
                match (self.held_buttons.iter().position(|&held| held == (which, button)), pad.button(button))
                {
                    (None, true) => {
                        self.held_buttons.push((which, button));
                        events.push(Event::ControllerButtonDown { timestamp: 0, which, button });
                    }
                    (Some(index), false) => {
                        self.held_buttons.remove(index);
                        events.push(Event::ControllerButtonUp { timestamp: 0, which, button });
                    }
                    _ => {}
                }
            }
        }
        events
    }

    /// Discards the presses that were made while another window had the focus.
    fn drop_earlier_presses(&mut self) {
        self.read();
        if let Ok(event_queue) = self.subsystem.sdl().event() {
            event_queue.flush_event(EventType::ControllerButtonDown);
        }
    }

    /// Records that a pad is in use. The app decides this, since a stick jitters inside its dead zone.
    pub fn record_use(&mut self) {
        self.used_at = Instant::now();
    }

    /// Handles plugging, unplugging and focus. Returns the name of a newly opened pad.
    pub fn handle_event(&mut self, event: &Event) -> Option<String> {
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
                self.record_use();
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
        // A device names itself, and not always in UTF-8.
        let name = catch_panic(|| pad.name()).unwrap_or_else(|_| "unnamed".into());
        self.open_pads.push(pad);
        self.record_use();
        Some(name)
    }
}
