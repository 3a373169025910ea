//! What a kind of cell does in a puzzle.

use std::path::PathBuf;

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
