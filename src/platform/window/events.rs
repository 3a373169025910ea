//! Translates SDL's events into the app's input.

use glam::{DVec2, IVec2};
use sdl2::controller::{self, Axis};
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod, Scancode};
use sdl2::mouse::MouseButton;

use crate::app::keymap::{Key, KeyPress, Keyboard, Modifiers, PadButton};
use crate::app::{Button, Input, Mouse, PadAxis, PadInput};
use crate::format::geometry::Compass;

/// The `sdl2` crate has no variant of its own for this event.
const KEYMAP_CHANGED: u32 = sdl2::sys::SDL_EventType::SDL_KEYMAPCHANGED as u32;

/// Translates one event. `density` is the number of frame pixels per unit of mouse position.
pub fn translate(event: &Event, density: f64) -> impl Iterator<Item = Input> {
    [modifiers_in(event), sideways_scroll_in(event), input_for(event, density)].into_iter().flatten()
}

fn sideways_scroll_in(event: &Event) -> Option<Input> {
    match *event {
        Event::MouseWheel { x, .. } if x != 0 => Some(Input::ScrollSideways(x)),
        _ => None,
    }
}

fn modifiers_in(event: &Event) -> Option<Input> {
    let (Event::KeyDown { keymod: held, .. } | Event::KeyUp { keymod: held, .. }) = event else {
        return None;
    };
    let control =
        if cfg!(target_os = "macos") { Mod::LGUIMOD | Mod::RGUIMOD } else { Mod::LCTRLMOD | Mod::RCTRLMOD };
    Some(Input::Modifiers(Modifiers {
        shift: held.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD),
        control: held.intersects(control),
        alt: held.intersects(Mod::LALTMOD | Mod::RALTMOD),
    }))
}

fn input_for(event: &Event, density: f64) -> Option<Input> {
    let pixel = |x: i32, y: i32| -> IVec2 { (DVec2::new(x.into(), y.into()) * density).as_ivec2() };
    Some(match *event {
        Event::KeyDown { keycode, scancode, repeat: false, .. } => {
            Input::KeyDown(key_press(keycode, scancode))
        }
        Event::KeyDown { keycode, scancode, repeat: true, .. } => {
            Input::KeyRepeat(key_press(keycode, scancode))
        }
        Event::KeyUp { keycode, scancode, .. } => Input::KeyUp(key_press(keycode, scancode)),
        Event::Unknown { type_: KEYMAP_CHANGED, .. } => Input::Keyboard(keyboard()),
        Event::MouseMotion { x, y, xrel, yrel, .. } => {
            Input::Mouse(Mouse::Move { to: pixel(x, y), motion: IVec2::new(xrel, yrel) })
        }
        Event::MouseButtonDown { mouse_btn, x, y, .. } => {
            Input::Mouse(Mouse::Down(button(mouse_btn)?, pixel(x, y)))
        }
        Event::MouseButtonUp { mouse_btn, .. } => Input::Mouse(Mouse::Up(button(mouse_btn)?)),
        Event::MouseWheel { y, .. } if y != 0 => Input::Mouse(Mouse::Wheel(y)),
        Event::Window { win_event: WindowEvent::FocusGained, .. } => Input::FocusGained,
        Event::Window { win_event: WindowEvent::FocusLost, .. } => Input::FocusLost,
        Event::TextInput { ref text, .. } => Input::Typed(text.clone()),
        Event::TextEditing { ref text, .. } => Input::Composing(text.clone()),
        Event::DropFile { ref filename, .. } => Input::Dropped(filename.into()),
        Event::ControllerButtonDown { which, button, .. } => {
            Input::Gamepad(which, PadInput::Down(pad_button(button)?))
        }
        Event::ControllerButtonUp { which, button, .. } => {
            Input::Gamepad(which, PadInput::Up(pad_button(button)?))
        }
        Event::ControllerAxisMotion { which, axis, value, .. } => {
            Input::Gamepad(which, PadInput::Axis(pad_axis(axis), f64::from(value) / f64::from(i16::MAX)))
        }
        Event::ControllerDeviceRemoved { which, .. } => Input::Gamepad(which, PadInput::Unplugged),
        Event::Quit { .. } => Input::Close,
        _ => return None,
    })
}

fn button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Right => Some(Button::Right),
        _ => None,
    }
}

pub(super) const PAD_BUTTONS: [(controller::Button, PadButton); 13] = {
    use controller::Button as Sdl;
    [
        (Sdl::A, PadButton::A),
        (Sdl::B, PadButton::B),
        (Sdl::X, PadButton::X),
        (Sdl::Y, PadButton::Y),
        (Sdl::Back, PadButton::Back),
        (Sdl::Start, PadButton::Start),
        (Sdl::LeftShoulder, PadButton::LeftShoulder),
        (Sdl::RightShoulder, PadButton::RightShoulder),
        (Sdl::LeftStick, PadButton::LeftStick),
        (Sdl::DPadUp, PadButton::DPad(Compass::North)),
        (Sdl::DPadRight, PadButton::DPad(Compass::East)),
        (Sdl::DPadDown, PadButton::DPad(Compass::South)),
        (Sdl::DPadLeft, PadButton::DPad(Compass::West)),
    ]
};

fn pad_button(button: controller::Button) -> Option<PadButton> {
    PAD_BUTTONS.iter().find(|(other, _)| *other == button).map(|&(_, ours)| ours)
}

fn pad_axis(axis: Axis) -> PadAxis {
    match axis {
        Axis::LeftX => PadAxis::LeftX,
        Axis::LeftY => PadAxis::LeftY,
        Axis::RightX => PadAxis::RightX,
        Axis::RightY => PadAxis::RightY,
        Axis::TriggerLeft => PadAxis::Trigger(PadButton::LeftTrigger),
        Axis::TriggerRight => PadAxis::Trigger(PadButton::RightTrigger),
    }
}

/// The user's layout as it is now.
pub fn keyboard() -> Keyboard {
    Keyboard::new(|position| {
        let scancode = Scancode::from_name(&position.to_string());
        scancode.and_then(Keycode::from_scancode).map_or(Key::Other, key_for)
    })
}

fn key_press(keycode: Option<Keycode>, scancode: Option<Scancode>) -> KeyPress {
    KeyPress { key: keycode.map_or(Key::Other, key_for), position: scancode.and_then(position_of) }
}

/// SDL names a character key's scancode by what a US keyboard has there. The keypad's digits count as the top row's.
fn position_of(scancode: Scancode) -> Option<char> {
    let name = scancode.name();
    let keypad_digit = name.strip_prefix("Keypad ").filter(|rest| rest.parse::<u8>().is_ok());
    let character: char = keypad_digit.unwrap_or(name).parse().ok()?;
    Some(character.to_ascii_lowercase())
}

fn key_for(keycode: Keycode) -> Key {
    match keycode {
        Keycode::UP => Key::Up,
        Keycode::DOWN => Key::Down,
        Keycode::LEFT => Key::Left,
        Keycode::RIGHT => Key::Right,
        Keycode::SPACE => Key::Space,
        Keycode::RETURN | Keycode::KP_ENTER => Key::Enter,
        Keycode::ESCAPE => Key::Escape,
        Keycode::TAB => Key::Tab,
        Keycode::BACKSPACE => Key::Backspace,
        Keycode::DELETE => Key::Delete,
        Keycode::HOME => Key::Home,
        Keycode::END => Key::End,
        Keycode::PAGEUP => Key::PageUp,
        Keycode::PAGEDOWN => Key::PageDown,
        Keycode::KP_PLUS => Key::Character('+'),
        Keycode::KP_MINUS => Key::Character('-'),
        _ => function_key(keycode).or_else(|| character_key(keycode)).unwrap_or(Key::Other),
    }
}

fn function_key(keycode: Keycode) -> Option<Key> {
    let number = keycode.into_i32() - Keycode::F1.into_i32() + 1;
    if (1..=12).contains(&number) { Some(Key::F(number as u8)) } else { None }
}

/// A character key's code is its character. The codes of other keys lie beyond Unicode.
fn character_key(keycode: Keycode) -> Option<Key> {
    let character = char::from_u32(keycode.into_i32() as u32)?;
    if character.is_control() { None } else { Some(Key::Character(character.to_ascii_lowercase())) }
}
