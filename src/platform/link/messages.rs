//! The messages between a game and a language server. Any change needs a new `wire::GREETING`.

use std::mem::discriminant;
use std::path::Path;

use percent_encoding::{AsciiSet, CONTROLS, percent_encode};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::app::LinkUpdate;
use crate::format::cub::{MAX_FILE_BYTES, TextPosition};
use crate::platform::files;

/// The bytes to escape, besides all non-ASCII ones. JSON must be UTF-8, but a path may not be.
const ESCAPED: &AsciiSet = &CONTROLS.add(b'%');

pub trait Message: Serialize + DeserializeOwned + Send + Sync + 'static {
    const MAX_BYTES: u32;

    /// Whether this message makes an older one obsolete. A slow peer gets only the newer one.
    fn replaces(&self, older: &Self) -> bool;
}

/// Identifies a map's file in every process, whichever path was used to open it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct MapId(String);

impl MapId {
    /// Returns the id of a path. The file does not have to exist.
    pub fn of(path: &Path) -> Self {
        Self(percent_encode(files::resolved(path).as_os_str().as_encoded_bytes(), ESCAPED).to_string())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromGame {
    /// The game has reset its link state, and wants updates for this map. A built-in level has no id.
    Opened(Option<MapId>),
    /// Asks the text editor to move its cursor here.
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
    /// The map that the message is about. The game may have opened another one by the time it arrives.
    pub map: MapId,
    pub news: LinkUpdate,
}

impl Message for FromServer {
    /// Enough for two texts of the maximum size, even if JSON escapes each byte as six.
    const MAX_BYTES: u32 = 13 * MAX_FILE_BYTES as u32;

    fn replaces(&self, older: &Self) -> bool {
        discriminant(&self.news) == discriminant(&older.news)
    }
}
