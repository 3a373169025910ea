//! SDL's events, as the app's input.

use glam::DVec2;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::mouse::MouseButton;

use crate::app::{Button, Input, Key, Modifiers, Name};
use crate::overlay::KeyLabels;

const POSITIONS: [(Scancode, char); 18] = {
    use Scancode::*;
    [
        (W, 'w'),
        (A, 'a'),
        (S, 's'),
        (D, 'd'),
        (Q, 'q'),
        (E, 'e'),
        (Num0, '0'),
        (Num1, '1'),
        (Num2, '2'),
        (Num3, '3'),
        (Num4, '4'),
        (Num5, '5'),
        (Kp0, '0'),
        (Kp1, '1'),
        (Kp2, '2'),
        (Kp3, '3'),
        (Kp4, '4'),
        (Kp5, '5'),
    ]
};

/// `density` is pixels for each point.
pub fn translate(event: &Event, density: f64) -> impl Iterator<Item = Input> {
    let pixel = |x: i32, y: i32| (DVec2::new(x.into(), y.into()) * density).as_ivec2();
    let modifiers = match *event {
        Event::KeyDown { keymod, .. } | Event::KeyUp { keymod, .. } => {
            Some(Input::Modifiers(modifiers(keymod)))
        }
        _ => None,
    };
    let input = match *event {
        Event::KeyDown { keycode, scancode, repeat, .. } => {
            Some(Input::KeyDown { key: key(keycode, scancode), repeat })
        }
        Event::KeyUp { keycode, scancode, .. } => Some(Input::KeyUp(key(keycode, scancode))),
        Event::MouseMotion { x, y, xrel, .. } => Some(Input::MouseMove { to: pixel(x, y), by: xrel }),
        Event::MouseButtonDown { mouse_btn, x, y, .. } => {
            button(mouse_btn).map(|button| Input::MouseDown(button, pixel(x, y)))
        }
        Event::MouseButtonUp { mouse_btn, .. } => button(mouse_btn).map(Input::MouseUp),
        Event::MouseWheel { y, .. } => Some(Input::Wheel(y)),
        Event::Window { win_event: WindowEvent::FocusGained, .. } => Some(Input::Focus(true)),
        Event::Window { win_event: WindowEvent::FocusLost, .. } => Some(Input::Focus(false)),
        Event::Quit { .. } => Some(Input::Close),
        _ => None,
    };
    modifiers.into_iter().chain(input)
}

fn modifiers(held: Mod) -> Modifiers {
    let control =
        if cfg!(target_os = "macos") { Mod::LGUIMOD | Mod::RGUIMOD } else { Mod::LCTRLMOD | Mod::RCTRLMOD };
    Modifiers {
        shift: held.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD),
        control: held.intersects(control),
        alt: held.intersects(Mod::LALTMOD | Mod::RALTMOD),
    }
}

fn button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Right => Some(Button::Right),
        _ => None,
    }
}

/// A printable key's code is its character.
fn character(keycode: Keycode) -> Option<char> {
    char::from_u32(keycode.into_i32() as u32)
}

fn key(keycode: Option<Keycode>, scancode: Option<Scancode>) -> Key {
    let name = match keycode {
        Some(Keycode::UP) => Name::Up,
        Some(Keycode::DOWN) => Name::Down,
        Some(Keycode::LEFT) => Name::Left,
        Some(Keycode::RIGHT) => Name::Right,
        Some(Keycode::SPACE) => Name::Space,
        Some(Keycode::RETURN | Keycode::KP_ENTER) => Name::Enter,
        Some(Keycode::ESCAPE) => Name::Escape,
        Some(Keycode::TAB) => Name::Tab,
        Some(Keycode::BACKSPACE) => Name::Backspace,
        Some(Keycode::HOME) => Name::Home,
        Some(Keycode::PAGEUP) => Name::PageUp,
        Some(Keycode::PAGEDOWN) => Name::PageDown,
        Some(Keycode::KP_PLUS) => Name::Char('+'),
        Some(Keycode::KP_MINUS) => Name::Char('-'),
        Some(Keycode::F1) => Name::F(1),
        Some(Keycode::F3) => Name::F(3),
        Some(Keycode::F11) => Name::F(11),
        Some(Keycode::F12) => Name::F(12),
        // On a layout with no Latin letters, shortcuts are where a US keyboard has them.
        _ => {
            let us_letter = || {
                scancode.and_then(|code| code.name().parse::<char>().ok()).filter(char::is_ascii_alphabetic)
            };
            keycode
                .and_then(character)
                .filter(char::is_ascii)
                .or_else(us_letter)
                .map_or(Name::Other, |c| Name::Char(c.to_ascii_lowercase()))
        }
    };
    Key {
        name,
        position: POSITIONS.iter().find(|(code, _)| Some(*code) == scancode).map(|&(_, position)| position),
    }
}

pub fn key_labels() -> KeyLabels {
    KeyLabels(KeyLabels::POSITIONS.map(|position| {
        let scancode = POSITIONS.iter().find(|(_, other)| *other == position).map(|&(code, _)| code);
        let label = scancode.and_then(Keycode::from_scancode).and_then(character).unwrap_or(position);
        label.to_uppercase().next().unwrap_or(label)
    }))
}
