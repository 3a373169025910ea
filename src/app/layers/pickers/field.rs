//! The line of text that the user types into a picker.

use crate::app::Effect;
use crate::app::context::Context;
use crate::keymap::Command;

/// No name or path is longer.
const MAX_BYTES: usize = 4096;

#[derive(Default)]
pub(super) struct Field {
    text: String,
}

impl Field {
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn clear(&mut self) {
        self.text.clear();
    }

    /// Of a paste, only the first line counts.
    pub fn add(&mut self, typed: &str) {
        let line = typed.lines().next().unwrap_or_default();
        self.text.extend(line.chars().filter(|character| !character.is_control()));
        self.text.truncate(self.text.floor_char_boundary(MAX_BYTES));
    }

    /// Gives whether the command was one for the field.
    pub fn run(&mut self, command: Command, context: &mut Context) -> bool {
        match command {
            Command::EraseCharacter => _ = self.text.pop(),
            Command::EraseAllTyped => self.clear(),
            Command::Paste => context.ask_window(Effect::Paste),
            _ => return false,
        }
        true
    }
}
