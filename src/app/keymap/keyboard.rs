//! The user's keyboard layout: which character lies at each position.

use super::{Key, KeyPress};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keyboard {
    /// There is one key for each of `Keyboard::POSITIONS`.
    keys: Vec<KeyPress>,
}

impl Keyboard {
    /// The positions of the character keys, row by row, each named by what a US keyboard has there.
    pub const POSITIONS: &str = "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./";

    pub fn new(key_at: impl Fn(char) -> Key) -> Self {
        let press_at = |position| KeyPress { key: key_at(position), position: Some(position) };
        Self { keys: Self::POSITIONS.chars().map(press_at).collect() }
    }

    pub(super) fn keys(&self) -> &[KeyPress] {
        &self.keys
    }

    /// The character by which the user knows the key at this position. A dead key may have none.
    pub(super) fn character_at(&self, position: char) -> Option<char> {
        let press = self.keys.iter().find(|press| press.position == Some(position))?;
        match press.latin_key() {
            Key::Character(character) => Some(character),
            _ => None,
        }
    }
}

impl Default for Keyboard {
    fn default() -> Self {
        Self::new(Key::Character)
    }
}
