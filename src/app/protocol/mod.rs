//! What the app asks its host to do off the frame's thread, and what it hears back. Both keep their order.

mod preview;
mod text_editor;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

pub use preview::{BufferPositions, Obstacle, Preview, PreviewRequest, UnsavedLevel};
pub use text_editor::{BufferState, BufferText, LinkUpdate, PeerId, Visit};

use super::browsing::FileChoice;
use super::profile::Preference;
use crate::editor::{Clash, Difference, Doubt, Floating, Side, Trail};
use crate::format::cub::{Edit, Map, Run};
use crate::level::project::ProjectFile;
use crate::level::{Level, Texts};

/// Counts the changes to what a check or a merge depends on: the texts, their bases and the textures.
///
/// A reply about an older revision is stale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Clone, Debug)]
pub struct Versions {
    /// The texts last read from the files, or saved to them.
    pub base: Texts,
    /// The texts being edited.
    pub mine: Texts,
}

/// What the two files hold now.
#[derive(Clone, Debug)]
pub struct Disk {
    /// `None` while the map cannot be read.
    pub map: Option<Arc<Map>>,
    pub project: ProjectFile,
    /// "Save as" has just written these texts, so the user needs no notice of them.
    pub is_own_copy: bool,
}

impl From<Texts> for Disk {
    fn from(texts: Texts) -> Self {
        Self { map: Some(texts.map), project: texts.project, is_own_copy: false }
    }
}

/// Why a merge needs the user. The questions are asked in this order.
#[derive(Clone, Debug)]
pub enum MergeConflict {
    /// Another program has saved an older version of these files.
    SavedEditsOverwritten {
        file_names: String,
    },
    ProjectClashes(Vec<Clash>),
    Proposal {
        level: Arc<Level>,
        doubts: BTreeSet<Doubt>,
        doubtful_cells: Vec<IVec2>,
    },
    MapClashes(Vec<Clash>),
    /// No text can hold both sides' changes.
    NoMerge,
}

/// The user's answers to the conflicts from earlier attempts at the same merge.
#[derive(Clone, Debug, Default)]
pub struct Answers {
    pub restores_saved_edits: Option<bool>,
    pub keeps_my_values: Vec<bool>,
    pub accepts_the_proposal: bool,
    pub for_each_clash: Vec<Side>,
    pub for_the_whole_map: Option<Side>,
}

/// A map with errors cannot be played, but it can be edited. So can one that does not exist yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Playing,
    Editing,
}

pub enum Request {
    /// The index counts among the maps being played.
    Open {
        index: usize,
        purpose: Purpose,
    },
    /// Opens a map that need not be among those being played.
    OpenFile(FileChoice),
    /// Writes a new map where the open one does not exist.
    Create,
    /// Writes a new map under this name, beside the open one, and opens it.
    CreateFile(String),
    /// Writes a level's file under this name, updates the campaign on disk, and opens that level.
    ChangeLevels(LevelAction, String),
    /// If a stroke is under way, the map is checked with that painted on.
    Check {
        texts: Texts,
        stroke: Vec<Run>,
    },
    Merge(Box<MergeRequest>),
    Preview(Box<PreviewRequest>),
    Save(Versions),
    /// Carries the level to a new file, which becomes the open one.
    SaveCopy {
        texts: Texts,
        name: CopyName,
    },
    KeepForRecovery(Versions),
    RemoveRecoveryFile,
    StorePreference(Preference),
    RecordRun(FinishedRun),
    /// The size is that of the tile's picture.
    DrawTile {
        index: usize,
        size: IVec2,
    },
}

/// The player has won the open level.
pub struct FinishedRun {
    pub level: Arc<Level>,
    pub time: Duration,
    pub counts_for_a_best_time: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum CopyName {
    AnyFreeOne,
    /// A relative path starts from the open map's folder.
    Chosen(String),
}

pub struct MergeRequest {
    pub revision: Revision,
    pub versions: Versions,
    /// Leads from the base to mine.
    pub trail: Trail,
    pub floating: Option<Floating>,
    pub disk: Disk,
    /// While a broken save is held back, this is the older map that is on the screen.
    pub last_good_map: Option<Arc<Map>>,
    pub answers: Answers,
}

#[derive(Clone, Debug)]
pub struct MapName {
    /// The path is as the user gave it.
    pub path: String,
    pub file_name: String,
    /// `None` for a built-in level.
    pub file: Option<PathBuf>,
}

/// Where the open map is among those being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaylistPlace {
    pub index: usize,
    pub count: usize,
    /// The maps being played are the levels of the project's campaign.
    pub is_campaign: bool,
}

/// What to do with a level's file. A level is named by its path from the project file's folder.
#[derive(Clone, Debug)]
pub enum LevelAction {
    Add,
    Duplicate(String),
    Rename(String),
}

pub struct Opened {
    pub place: PlaylistPlace,
    pub name: MapName,
    pub level: Arc<Level>,
    pub exists: bool,
    /// An earlier run left these edits unsaved.
    pub recovered: Option<Versions>,
    /// The map has errors, and would have none if these clauses were assumed.
    pub guess: Option<Vec<String>>,
}

pub struct Merged {
    pub level: Arc<Level>,
    /// The edits that turn the document's map into the merged one.
    pub edits: Vec<Edit>,
    /// Leads from the disk's map to the merged one.
    pub trail: Trail,
    /// The selection that was floating, as it now floats in the merged map.
    pub floating: Option<Floating>,
    pub difference_from_document: Difference,
    pub difference_from_last_good_map: Option<Difference>,
    /// If the user chose a whole version, the other one is kept in this file.
    pub other_version: Option<PathBuf>,
}

pub enum SaveOutcome {
    /// The texts are as the files now have them.
    Done {
        texts: Texts,
        message: String,
    },
    /// The level that had the texts `original` now lives in another file, with the texts `copy`.
    Moved {
        name: Box<MapName>,
        original: Texts,
        copy: Texts,
        message: String,
    },
    /// A file has changes that the app has not seen, or a program is still writing it. The text says which.
    DiskIsBusy(String),
    /// A built-in level has no file to save to.
    NeedsAName,
    /// The files must stay as they are. The text says why.
    OnlyAsCopy(String),
    Failed(String),
}
