//! What `page.js` reports, and what that means to the app.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2};
use serde::Deserialize;

use super::host::StoredTexts;
use crate::app::keymap::{Device, Key, KeyPress, Keyboard, Modifiers, PadButton};
use crate::app::{Button, Input, Mouse, PadAxis, PadInput, Touch};
use crate::format::geometry::Compass;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Event {
    /// The browser is ready for a frame.
    Tick,
    Drawn {
        milliseconds: f64,
    },
    Resize {
        size: [i32; 2],
        density: f64,
    },
    Stored(StoredTexts),
    NotStored,
    NoFullScreen,
    /// The sounds so far cannot be played, and must not all come at once later.
    NoSpeaker,
    #[serde(untagged)]
    Input(BrowserInput),
}

/// Keys and buttons have the browser's names and numbers. A place goes from 0 to 1 across the window and down it.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum BrowserInput {
    Key {
        key: String,
        code: String,
        is_down: bool,
        is_repeat: bool,
        has_shift: bool,
        has_alt: bool,
    },
    /// The character of each key, by its code.
    Layout(BTreeMap<String, String>),
    MouseMove {
        place: [f64; 2],
        motion: [i32; 2],
    },
    MouseButton {
        place: [f64; 2],
        button: u8,
        is_down: bool,
    },
    MouseLost,
    TouchScreen,
    FingerDown(i32, [f64; 2]),
    FingerMove(i32, [f64; 2]),
    FingerUp(i32),
    FingerLost(i32),
    PadButton {
        pad: u32,
        button: usize,
        is_down: bool,
    },
    PadAxis {
        pad: u32,
        axis: usize,
        value: f64,
    },
    PadUnplugged(u32),
    Focus(bool),
    FullScreen(bool),
}

/// In the order of the browser's standard gamepad. The game has no use for a press of the right stick.
const PAD_BUTTONS: [Option<PadButton>; 16] = {
    use PadButton::*;
    [
        Some(A),
        Some(B),
        Some(X),
        Some(Y),
        Some(LeftShoulder),
        Some(RightShoulder),
        Some(LeftTrigger),
        Some(RightTrigger),
        Some(Back),
        Some(Start),
        Some(LeftStick),
        None,
        Some(DPad(Compass::North)),
        Some(DPad(Compass::South)),
        Some(DPad(Compass::West)),
        Some(DPad(Compass::East)),
    ]
};
const PAD_AXES: [PadAxis; 4] = [PadAxis::LeftX, PadAxis::LeftY, PadAxis::RightX, PadAxis::RightY];
const MOUSE_BUTTONS: [Button; 3] = [Button::Left, Button::Middle, Button::Right];

impl BrowserInput {
    pub fn translate(self, frame_size: IVec2) -> Vec<Input> {
        if let Self::Key { key, code, is_down, is_repeat, has_shift, has_alt } = self {
            let press = KeyPress { key: key_named(&key), position: position_of(&code) };
            let input = match (is_down, is_repeat) {
                (false, _) => Input::KeyUp(press),
                (true, false) => Input::KeyDown(press),
                (true, true) => Input::KeyRepeat(press),
            };
            return vec![
                Input::Modifiers(Modifiers { shift: has_shift, control: false, alt: has_alt }),
                input,
            ];
        }
        Vec::from_iter(self.input(frame_size))
    }

    fn input(self, frame_size: IVec2) -> Option<Input> {
        let pixel_at = |place: [f64; 2]| (DVec2::from(place) * frame_size.as_dvec2()).as_ivec2();
        Some(match self {
            Self::Layout(characters) => Input::Keyboard(Keyboard::new(|position| {
                let found = characters.iter().find(|(code, _)| position_of(code) == Some(position));
                found.map_or(Key::Other, |(_, character)| key_named(character))
            })),
            Self::MouseMove { place, motion } => {
                Input::Mouse(Mouse::Move { to: pixel_at(place), motion: motion.into() })
            }
            Self::MouseButton { place, button, is_down } => {
                let button = *MOUSE_BUTTONS.get(usize::from(button))?;
                Input::Mouse(if is_down { Mouse::Down(button, pixel_at(place)) } else { Mouse::Up(button) })
            }
            Self::MouseLost => Input::MouseLost,
            Self::TouchScreen => Input::Device(Device::Touch),
            Self::FingerDown(finger, place) => Input::Touch(finger, Touch::Down(place.into())),
            Self::FingerMove(finger, place) => Input::Touch(finger, Touch::Move(place.into())),
            Self::FingerUp(finger) => Input::Touch(finger, Touch::Up),
            Self::FingerLost(finger) => Input::Touch(finger, Touch::Lost),
            Self::PadButton { pad, button, is_down } => {
                let button = (*PAD_BUTTONS.get(button)?)?;
                Input::Gamepad(pad, if is_down { PadInput::Down(button) } else { PadInput::Up(button) })
            }
            Self::PadAxis { pad, axis, value } => {
                Input::Gamepad(pad, PadInput::Axis(*PAD_AXES.get(axis)?, value))
            }
            Self::PadUnplugged(pad) => Input::Gamepad(pad, PadInput::Unplugged),
            Self::Focus(true) => Input::FocusGained,
            Self::Focus(false) => Input::FocusLost,
            Self::FullScreen(is_on) => Input::FullScreenChanged(is_on),
            Self::Key { .. } => return None,
        })
    }
}

fn key_named(name: &str) -> Key {
    match name {
        "ArrowUp" => Key::Up,
        "ArrowDown" => Key::Down,
        "ArrowLeft" => Key::Left,
        "ArrowRight" => Key::Right,
        " " => Key::Space,
        "Enter" => Key::Enter,
        "Escape" => Key::Escape,
        "Backspace" => Key::Backspace,
        "PageUp" => Key::PageUp,
        "PageDown" => Key::PageDown,
        _ => {
            let function_key = name.strip_prefix('F').and_then(|number| number.parse().ok()).map(Key::F);
            function_key.or(name.to_lowercase().parse().ok().map(Key::Character)).unwrap_or(Key::Other)
        }
    }
}

/// Of the keys that are no letters, only that of AZERTY's M matters to a player.
fn position_of(code: &str) -> Option<char> {
    if code == "Semicolon" {
        return Some(';');
    }
    code.strip_prefix("Key")?.to_ascii_lowercase().parse().ok()
}
