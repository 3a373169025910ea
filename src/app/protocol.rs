//! What the app asks to have done off the frame's thread, and what it hears back. Both keep their order.
//!
//! A reply names the map that it is about. If the document has moved on since, the reply is stale.

use std::path::PathBuf;
use std::sync::Arc;

use glam::IVec2;

use crate::cub::{Edit, Map, Run};
use crate::editor::{Alignment, Conflict, Difference, Side};
use crate::level::Level;

/// The text last read or written, and the text being edited.
#[derive(Clone, Debug)]
pub struct Versions {
    pub base: Arc<Map>,
    pub mine: Arc<Map>,
}

#[derive(Clone, Debug, Default)]
pub struct Choices {
    pub cells: Vec<Side>,
    pub whole_file: Option<Side>,
}

pub enum Request {
    /// By its place among the maps being played.
    Open {
        index: usize,
        even_if_broken: bool,
    },
    /// Writes a new map where the open one does not exist.
    Create,
    /// The settings that this map lacks, with their textures put beside it.
    Settings(Arc<Map>),
    /// With an unfinished stroke painted on, if there is one.
    Check {
        map: Arc<Map>,
        stroke: Vec<Run>,
    },
    Merge {
        versions: Versions,
        disk: Arc<Level>,
        shown: Arc<Map>,
        choices: Choices,
    },
    Save(Versions),
    SaveCopy(Arc<Map>),
    /// What the recovery file should hold. None removes it.
    Keep(Option<Versions>),
    Screenshot {
        pixels: Vec<u32>,
        size: IVec2,
    },
}

pub struct Opened {
    pub index: usize,
    pub count: usize,
    /// The path as the user gave it.
    pub label: String,
    pub name: String,
    pub level: Arc<Level>,
    pub exists: bool,
    pub recovered: Option<Versions>,
}

pub struct Merged {
    pub level: Arc<Level>,
    /// From the document to the merged text.
    pub edits: Vec<Edit>,
    pub alignment: Alignment,
    /// From the map that is shown to the merged one.
    pub difference: Difference,
    /// Where the side that was not chosen is kept.
    pub kept: Option<PathBuf>,
}

pub enum Saved {
    /// The map as the file now has it, and what to tell the user.
    Done {
        map: Arc<Map>,
        message: String,
    },
    /// The file has changes that the app has not seen: these.
    Outdated(Arc<Level>),
    /// Writing would destroy what is in the file, for this reason.
    OnlyAsCopy(String),
    Failed(String),
}

pub enum Reply {
    Opened(Opened),
    NotOpened(String),
    /// The file or a texture has changed.
    Disk(Arc<Level>),
    /// The file is gone, or cannot be read, for this reason.
    Unreadable(String),
    Settings {
        map: Arc<Map>,
        lines: String,
    },
    Checked {
        map: Arc<Map>,
        level: Option<Arc<Level>>,
    },
    Merged {
        versions: Versions,
        disk: Arc<Level>,
        outcome: Result<Merged, Conflict>,
    },
    Saved(Saved),
    /// The map now lives in another file.
    Moved {
        label: String,
        name: String,
    },
    Told(String),
    Warned(String),
}
