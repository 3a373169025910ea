//! What a game and a language server say to each other. A change here needs a new `wire::GREETING`.

use std::mem::discriminant;
use std::path::Path;

use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::cub::{MAX_FILE_BYTES, TextPosition};

/// A path need not be UTF-8, and JSON must be. All that is not ASCII is escaped too.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');

pub trait Message: Serialize + DeserializeOwned + Send + Sync + 'static {
    const MAX_BYTES: u32;

    /// Whether this message makes an older one pointless. A peer that is behind gets only the newer.
    fn replaces(&self, older: &Self) -> bool;
}

/// Names a map's file alike in every process, however each has spelled its path.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MapId(String);

impl MapId {
    /// The path must be absolute. The file need not exist yet.
    pub fn of(path: &Path) -> Self {
        let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        let real_path = path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.into());
        Self(percent_encode(real_path.as_os_str().as_encoded_bytes(), ESCAPED).to_string())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromGame {
    /// The game has forgotten all that it was told, and wants news of this map. A built-in level has no id.
    Opened(Option<MapId>),
    /// Asks for the text cursor to be put here.
    Show(TextPosition),
}

impl Message for FromGame {
    const MAX_BYTES: u32 = 128 << 10;

    fn replaces(&self, older: &Self) -> bool {
        discriminant(self) == discriminant(older)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FromServer {
    /// The game may have gone on to another map while this was on its way.
    pub map: MapId,
    pub news: News,
}

impl Message for FromServer {
    /// This holds two of the largest texts, though JSON may write a byte as six.
    const MAX_BYTES: u32 = 13 * MAX_FILE_BYTES as u32;

    fn replaces(&self, older: &Self) -> bool {
        discriminant(&self.news) == discriminant(&older.news)
    }
}

/// Text positions count in the buffer's text, as it was last sent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum News {
    /// There is no state once the buffer is closed.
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
    /// If the buffer has unsaved edits, this is the text that they were made to.
    ///
    /// A comparison with the file cannot tell, since a buffer also differs from a file that has changed under it.
    pub before_edits: Option<String>,
}

/// What the game is asked to do at a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Visit {
    Play,
    Edit,
    Look,
    /// This is a look that the cursor causes by moving, so the game makes no fuss if it cannot be done.
    Follow,
}
