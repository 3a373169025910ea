//! Keys, independent of the window system.

/// What a key means on the user's keyboard layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// The key types this character when Shift is up.
    Character(char),
    Up,
    Down,
    Left,
    Right,
    Space,
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    F(u8),
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct KeyPress {
    pub key: Key,
    /// Where the key lies, named by the character that a US keyboard has there. Only character keys have one.
    pub position: Option<char>,
}

impl KeyPress {
    /// A key's meaning can change between its press and its release, with the layout. Its position cannot.
    pub fn is_same_key_as(self, other: Self) -> bool {
        if self.position.is_some() || other.position.is_some() {
            return self.position == other.position;
        }
        self.key == other.key
    }

    /// On a layout with no Latin letters, each letter is where a US keyboard has it.
    pub(super) fn latin_key(self) -> Key {
        let is_ascii = matches!(self.key, Key::Character(character) if character.is_ascii());
        match self.position {
            Some(letter) if letter.is_ascii_alphabetic() && !is_ascii => Key::Character(letter),
            _ => self.key,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub shift: bool,
    /// On macOS this is Cmd.
    pub control: bool,
    pub alt: bool,
}
