//! What a kind of cell does in a puzzle.

use std::path::PathBuf;

use super::{Kind, Role};

/// A cell that can be walked on acts when the player steps on it. A wall or a solid prop acts when it is used.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Behavior {
    /// Tokens that the player gets, and keeps to the end of the level.
    pub gives: Vec<String>,
    /// Tokens that the player must all have.
    pub needs: Vec<String>,
    pub exit: bool,
    /// Makes the cell a teleporter to the one cell with this symbol.
    pub leads_to: Option<char>,
    /// Whether the door is drawn as a wall.
    pub secret: bool,
    /// Text for the player. It is safe to print.
    pub says: Option<String>,
    /// Whether the level can be won without this item. By default, it can if the item gives a token.
    pub optional: Option<bool>,
    /// The picture of a switch that has been used.
    pub used_texture: Option<PathBuf>,
}

impl Behavior {
    /// Whether the cell can change what the player holds, where they are, or where they can go.
    pub fn has_an_effect(&self) -> bool {
        !self.gives.is_empty() || !self.needs.is_empty() || self.exit || self.leads_to.is_some()
    }
}

impl Kind {
    /// Whether the level is won only after such an item is taken, if it can be reached.
    pub fn is_needed_item(&self) -> bool {
        self.role == Role::Item && !self.behavior.optional.unwrap_or(!self.behavior.gives.is_empty())
    }

    /// Whether this is a door that needs a token.
    pub fn is_lock(&self) -> bool {
        self.role == Role::Door && !self.behavior.needs.is_empty()
    }

    /// The kind's own name, or else a word for what it does.
    pub fn noun(&self) -> &str {
        if self.name.is_some() {
            return self.name();
        }
        if self.behavior.exit {
            return "exit";
        }
        if self.behavior.leads_to.is_some() {
            return "teleporter";
        }
        match self.role {
            _ if self.behavior.gives.is_empty() => self.name(),
            Role::Item => "key",
            Role::Door => "door",
            _ => "switch",
        }
    }
}
