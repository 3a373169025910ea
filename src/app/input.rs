//! What the user does, in terms that belong to no window system.

use glam::IVec2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    /// By the user's layout, in lower case.
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    Home,
    PageUp,
    PageDown,
    F(u8),
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub name: Name,
    /// What a US keyboard has there, for the keys that go by position: W A S D, Q E, and 0 to 5.
    pub position: Option<char>,
}

impl Key {
    /// The name can change between a press and its release, with Shift or the layout.
    pub(super) fn is(self, other: Self) -> bool {
        self.position == other.position && (self.position.is_some() || self.name == other.name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    /// Cmd on macOS.
    pub control: bool,
    pub alt: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// Places are in the frame's pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Modifiers(Modifiers),
    KeyDown {
        key: Key,
        repeat: bool,
    },
    KeyUp(Key),
    /// `by` is the sideways motion in the mouse's own units, which goes on at the window's edge.
    MouseMove {
        to: IVec2,
        by: i32,
    },
    MouseDown(Button, IVec2),
    MouseUp(Button),
    Wheel(i32),
    Focus(bool),
    Resize {
        size: IVec2,
        density: f64,
    },
    /// The answer to `Effect::Paste`.
    Pasted(String),
    Close,
}

/// What the app asks of its window.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Quit,
    ToggleFullScreen,
    Copy(String),
    Paste,
}
