//! The window's input to the app, and the app's effects on the window. Neither depends on a window system.

use std::path::PathBuf;

use glam::{DVec2, IVec2};

use crate::app::keymap::{Device, KeyPress, Keyboard, Modifiers, PadButton};
use crate::engine::sound::Cue;

/// A wheel that spins freely can report many steps at once.
pub(super) const MAX_WHEEL_STEPS: i32 = 8;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Modifiers(Modifiers),
    KeyDown(KeyPress),
    /// The keyboard repeats a key that stays down.
    KeyRepeat(KeyPress),
    KeyUp(KeyPress),
    /// The window sends this at the start, and whenever the user changes the layout.
    Keyboard(Keyboard),
    Mouse(Mouse),
    /// Steps of a touchpad or a tilting wheel, positive to the right.
    ScrollSideways(i32),
    /// The number identifies the pad.
    Gamepad(u32, PadInput),
    /// The text is the pad's name.
    GamepadPlugged(String),
    /// The number identifies the finger.
    Touch(i32, Touch),
    /// The player is likely to use this one, so the hints should be for it.
    Device(Device),
    /// The browser has taken the mouse back, as it does on Esc.
    MouseLost,
    FocusGained,
    FocusLost,
    Resize {
        size: IVec2,
        /// How many times larger than usual text should be, in pixels.
        density: f64,
    },
    /// The window sends this only while the app `takes_text`.
    Typed(String),
    /// An input method's unfinished text. An empty one ends it.
    Composing(String),
    /// A file has been dropped on the window.
    Dropped(PathBuf),
    /// The reply to `Effect::Paste`.
    Pasted(String),
    /// The reply to `Effect::Paste` if the system's clipboard cannot be read. The text says why.
    PasteFailed(String),
    /// The reply to `Effect::Copy` if the system's clipboard cannot carry the text.
    CopyFailed,
    /// The reply to `Effect::EnterFullScreen` if the window stays as it was.
    FullScreenFailed,
    /// The window has entered or left full screen, perhaps because of the window manager.
    FullScreenChanged(bool),
    /// The user has asked to close the window.
    Close,
}

/// Positions are in the frame's pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mouse {
    Move {
        to: IVec2,
        /// The motion is in the mouse's own units, and goes on at the window's edge.
        motion: IVec2,
    },
    Down(Button, IVec2),
    Up(Button),
    /// The steps are positive away from the user.
    Wheel(i32),
}

/// Positions go from 0 to 1 across and down, since the frame may change its size under a finger.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Touch {
    Down(DVec2),
    Move(DVec2),
    Up,
    /// The system has taken the finger for a gesture of its own.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadInput {
    Down(PadButton),
    Up(PadButton),
    /// A stick goes from -1 to 1, positive to the right and downwards. A trigger goes from 0 to 1.
    Axis(PadAxis, f64),
    Unplugged,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PadAxis {
    LeftX,
    LeftY,
    RightX,
    RightY,
    /// The trigger counts as this button once it is pulled far enough.
    Trigger(PadButton),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    EnterFullScreen,
    LeaveFullScreen,
    /// Brings the window to the front, with the keyboard's focus.
    Raise,
    Copy(String),
    Paste,
    Play(Cue),
    /// Only a page is asked this.
    ShowLicences,
}
