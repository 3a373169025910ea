//! Sends each input from the window to the part of the app that handles it.

use std::mem;
use std::time::Duration;

use super::event::Event;
use super::gamepad::Gamepads;
use super::input::MAX_WHEEL_STEPS;
use super::screens::{self, Destination, Handling};
use super::touch::Thumbs;
use super::widgets::UiInput;
use super::{App, Input, Mouse, View};
use crate::app::keymap::{Command, Device, Keymap, Modifiers};
use crate::app::overlay::Tone;
use crate::app::profile::Preference;
use crate::format::geometry::{Compass, Rect};

/// A frame drawn at the very start of a move would show none of it, and the next would be a whole frame later.
const HEAD_START: Duration = Duration::from_millis(1);

impl App {
    pub fn input(&mut self, input: Input) {
        let was_moving = self.is_moving();
        let mut is_visible = true;
        match input {
            Input::Modifiers(modifiers) => {
                is_visible = mem::replace(&mut self.context.modifiers, modifiers) != modifiers
            }
            Input::KeyDown(press) => self.key_down(press),
            Input::KeyRepeat(press) => self.key_repeat(press),
            Input::KeyUp(press) => self.key_up(press),
            Input::Keyboard(keyboard) => {
                let device = self.context.keymap.device();
                self.context.keymap = Keymap::new(&keyboard, self.context.settings.edition);
                self.context.keymap.set_device(device);
            }
            Input::Mouse(mouse) => is_visible = self.mouse(mouse) == Handling::Taken,
            Input::ScrollSideways(steps) => self.scroll_sideways(steps),
            Input::Gamepad(pad_id, input) => is_visible = self.gamepad(pad_id, input) == Handling::Taken,
            Input::GamepadPlugged(name) => {
                self.context.notices.show_and_log(Tone::Good, format!("Gamepad: {name}"))
            }
            Input::Touch(finger, touch) => self.touch(finger, touch),
            Input::Device(device) => self.use_device(device),
            Input::MouseLost if self.has_mouse() => self.run_once(Command::Pause),
            Input::MouseLost => {}
            Input::FocusGained => self.is_focused = true,
            Input::FocusLost => {
                self.is_focused = false;
                self.context.modifiers = Modifiers::default();
                self.gamepads = Gamepads::default();
                self.thumbs = Thumbs::default();
                self.release_everything();
            }
            Input::Resize { size, density } => self.resize(size, density),
            Input::Typed(text) | Input::Pasted(text) if self.takes_text() => {
                self.screens.show(Some(UiInput::Text(&text)), &mut self.context);
            }
            Input::Typed(_) => {}
            Input::Composing(text) => {
                _ = self.screens.show(Some(UiInput::Composing(&text)), &mut self.context)
            }
            Input::Dropped(path) => self.screens.drop_file(&path, &mut self.context),
            Input::Pasted(text) => self.announce(&Event::Pasted(text)),
            Input::PasteFailed(why) => self.announce(&Event::PasteFailed(why)),
            Input::CopyFailed => self.announce(&Event::CopyFailed),
            Input::FullScreenFailed => self.context.change_preference(Preference::FullScreen(false)),
            // Not stored, since a tiling window manager may fill the display unasked.
            Input::FullScreenChanged(is_on) => self.context.settings.preferences.is_full_screen = is_on,
            Input::Close => screens::leave(Destination::Quit, &mut self.context),
        }
        if !was_moving && self.is_running() && self.is_moving() {
            self.redraw_at = Some(self.context.now + HEAD_START);
        } else if is_visible {
            self.redraw();
        }
        self.settle();
    }

    /// The text field that is being typed in, in the frame's pixels. An input method shows its choices beside it.
    pub fn text_field_rect(&self) -> Option<Rect> {
        self.screens.kit.text_field()
    }

    fn mouse(&mut self, mut mouse: Mouse) -> Handling {
        if let Mouse::Wheel(steps) = &mut mouse {
            *steps = (*steps).clamp(-MAX_WHEEL_STEPS, MAX_WHEEL_STEPS);
        }
        if let Mouse::Move { to: pixel, .. } | Mouse::Down(_, pixel) = mouse {
            self.context.pointer = pixel;
        }
        if matches!(mouse, Mouse::Down(..)) {
            self.use_device(Device::Keyboard);
        }
        self.screens.mouse(mouse, &mut self.context)
    }

    fn scroll_sideways(&mut self, steps: i32) {
        if self.context.view != View::Editing || self.screens.has_overlay() {
            return;
        }
        let direction = if steps > 0 { Compass::East } else { Compass::West };
        for _ in 0..steps.unsigned_abs().min(MAX_WHEEL_STEPS as u32) {
            self.screens.run(Command::Pan(direction), &mut self.context);
        }
    }

    pub(super) fn use_device(&mut self, device: Device) {
        if self.context.keymap.device() != device {
            self.context.keymap.set_device(device);
            self.announce(&Event::DeviceChanged);
            self.redraw();
        }
    }
}
