//! From gamepads to commands and to controls. All the pads that are plugged in work as one.

mod pad;

use std::collections::BTreeMap;
use std::time::Duration;

use glam::DVec2;

use super::screens::Handling;
use super::{App, PadInput};
use crate::app::keymap::{Command, Device, PadButton};
use crate::app::profile::Preferences;
use crate::engine::game::Controls;
use pad::{Crossing, Pad};

const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(110);
/// A stick has only so much travel, so it follows the sensitivity only this far.
const MIN_STICK_SENSITIVITY: f64 = 0.4;
const MAX_STICK_SENSITIVITY: f64 = 2.5;

#[derive(Default)]
pub(super) struct Gamepads {
    pads: BTreeMap<u32, Pad>,
    held_buttons: Vec<HeldButton>,
    repeat: Option<Repeat>,
}

struct HeldButton {
    pad_id: u32,
    button: PadButton,
    command: Command,
}

/// A direction that is held in a menu repeats.
struct Repeat {
    pad_id: u32,
    command: Command,
    due_at: Duration,
}

impl Gamepads {
    /// The sticks keep their positions, since no event would restore them.
    pub fn release_buttons(&mut self) {
        self.held_buttons.clear();
        self.repeat = None;
    }

    pub fn next_repeat(&self) -> Option<Duration> {
        self.repeat.as_ref().map(|repeat| repeat.due_at)
    }

    fn sticks(&self) -> [DVec2; 2] {
        [0, 1]
            .map(|side| self.pads.values().map(|pad| pad.sticks()[side]).sum::<DVec2>().clamp_length_max(1.0))
    }

    pub fn controls(&self, preferences: Preferences) -> Controls {
        let is_held = |wanted| self.held_buttons.iter().any(|held| held.command == wanted);
        let axis = |positive, negative| f64::from(is_held(positive)) - f64::from(is_held(negative));
        let [walking, looking] = self.sticks();
        // The square of the strength leaves more of the travel for fine aim.
        let sensitivity = preferences.sensitivity.clamp(MIN_STICK_SENSITIVITY, MAX_STICK_SENSITIVITY);
        let looking = looking * looking.length() * sensitivity;
        Controls {
            forward: axis(Command::WalkForward, Command::WalkBack) - walking.y,
            right: walking.x,
            turn: axis(Command::TurnRight, Command::TurnLeft) + looking.x,
            tilt: if preferences.inverts_look { looking.y } else { -looking.y },
            is_running: is_held(Command::Run),
            is_editing: false,
        }
    }

    fn stop_repeating(&mut self, pad_id: u32) {
        self.repeat.take_if(|repeat| repeat.pad_id == pad_id);
    }

    fn release(&mut self, pad_id: u32, button: PadButton) {
        self.held_buttons.retain(|held| held.pad_id != pad_id || held.button != button);
        if matches!(button, PadButton::DPad(_)) {
            self.stop_repeating(pad_id);
        }
    }

    fn unplug(&mut self, pad_id: u32) {
        self.pads.remove(&pad_id);
        self.held_buttons.retain(|held| held.pad_id != pad_id);
        self.stop_repeating(pad_id);
    }
}

impl App {
    /// While true, the window should read the pads often.
    pub fn is_a_gamepad_held(&self) -> bool {
        self.gamepads.sticks() != [DVec2::ZERO; 2] || !self.gamepads.held_buttons.is_empty()
    }

    /// Returns `Taken` if the picture may have changed. A stick at rest jitters, and that must not cause a frame.
    pub(super) fn gamepad(&mut self, pad_id: u32, input: PadInput) -> Handling {
        match input {
            PadInput::Unplugged => {
                self.gamepads.unplug(pad_id);
                self.use_device(Device::Keyboard);
            }
            _ if !self.is_focused => return Handling::PassedDown,
            PadInput::Down(button) => self.press_button(pad_id, button),
            PadInput::Up(button) => self.gamepads.release(pad_id, button),
            PadInput::Axis(axis, value) => {
                let crossing = self.gamepads.pads.entry(pad_id).or_default().move_axis(axis, value);
                if self.gamepads.sticks() != [DVec2::ZERO; 2] {
                    self.use_device(Device::Gamepad);
                }
                let Some(crossing) = crossing else { return Handling::PassedDown };
                self.follow_crossing(pad_id, crossing);
            }
        }
        Handling::Taken
    }

    fn follow_crossing(&mut self, pad_id: u32, crossing: Crossing) {
        match crossing {
            Crossing::TriggerPulled(trigger) => self.press_button(pad_id, trigger),
            Crossing::TriggerReleased(trigger) => self.gamepads.release(pad_id, trigger),
            Crossing::StickPushed(direction) if self.screens.has_overlay() => {
                self.run_button(pad_id, PadButton::DPad(direction));
            }
            Crossing::StickPushed(_) | Crossing::StickReleased => self.gamepads.stop_repeating(pad_id),
        }
    }

    fn press_button(&mut self, pad_id: u32, button: PadButton) {
        self.use_device(Device::Gamepad);
        if let Some(command) = self.run_button(pad_id, button) {
            self.gamepads.held_buttons.push(HeldButton { pad_id, button, command });
        }
    }

    fn run_button(&mut self, pad_id: u32, button: PadButton) -> Option<Command> {
        let command = self.screens.command_for_button(button, &self.context)?;
        self.gamepads.repeat = match command {
            Command::MoveCursor(_) => {
                Some(Repeat { pad_id, command, due_at: self.context.now + REPEAT_DELAY })
            }
            _ => None,
        };
        self.screens.run(command, &mut self.context);
        Some(command)
    }

    pub(super) fn repeat_held_direction(&mut self) {
        let now = self.context.now;
        let Some(repeat) = self.gamepads.repeat.take_if(|repeat| repeat.due_at <= now) else { return };
        if self.screens.has_overlay() {
            self.screens.run(repeat.command, &mut self.context);
            self.gamepads.repeat = Some(Repeat { due_at: now + REPEAT_INTERVAL, ..repeat });
            self.redraw();
        }
    }
}
