//! What a text editor tells the game. A change here needs a new `GREETING` in `platform/link/wire.rs`.

use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};

use crate::format::cub::TextPosition;

/// Identifies one connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PeerId(u64);

impl PeerId {
    pub fn unique() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// An update for a game. Positions refer to the buffer text that was sent last.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LinkUpdate {
    /// The buffer's state, or `None` once it is closed.
    Buffer(Option<BufferState>),
    Cursor(TextPosition),
    Visit(Visit, TextPosition),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BufferState {
    pub text: BufferText,
    pub cursor: Option<TextPosition>,
    /// Whether the text editor lets the server move its cursor.
    pub can_show_positions: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BufferText {
    pub current: String,
    /// The text before the unsaved edits, if there are any.
    ///
    /// Comparing with the file is not enough: the buffer also differs from a file that has changed on disk.
    pub before_edits: Option<String>,
}

/// What the game is asked to do at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visit {
    Play,
    Edit,
    Look,
    /// Like `Look`, but caused by a cursor move, so the game shows no message if it fails.
    Follow,
}
