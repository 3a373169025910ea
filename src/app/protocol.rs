//! What the app asks its host to do off the frame's thread, and what it hears back. Both keep their order.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use super::browsing::{BrowseReply, BrowseRequest, FileChoice};
use crate::cub::{Edit, Key, Map, Role, Run};
use crate::editor::{Alignment, Conflict, Difference, Side};
use crate::export::{ExistingFiles, TextureFormat};
use crate::level::Level;
use crate::profile::Preference;

/// Counts the changes to what a check or a merge depends on: the text, its base, the textures and the dialect.
///
/// A request carries the revision that it is about, and its reply repeats it. A reply with an older one is stale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

impl Revision {
    pub(super) fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Clone, Debug)]
pub struct Versions {
    /// The text last read from the file, or saved to it.
    pub base: Arc<Map>,
    /// The text being edited.
    pub mine: Arc<Map>,
}

/// The user's answers to the conflict that an earlier try at the same merge gave.
#[derive(Clone, Debug, Default)]
pub enum Answers {
    #[default]
    None,
    ForEachClash(Vec<Side>),
    ForTheWholeFile(Side),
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
    /// Writes a new map under this name, beside the open one, and opens it.
    CreateFile(String),
    Browse(BrowseRequest),
    /// Makes sure that the map can find the picture, and asks for the path that leads to it.
    PathOfPicture {
        key: Key,
        file: FileChoice,
    },
    /// Writes a kind of cell, or its new picture, to the project file.
    DeclareKind {
        symbol: char,
        role: Role,
        picture: Option<FileChoice>,
    },
    /// `Reply::CaughtUp` follows the replies to all earlier requests, whatever those are.
    CatchUp,
    Export(ExportRequest),
    /// Asks for the edits of every fix.
    FixAll {
        revision: Revision,
        map: Arc<Map>,
    },
    /// Writes a new map where the open one does not exist.
    Create,
    /// Asks for the settings that the map lacks, and puts their textures beside it.
    StarterSettings {
        revision: Revision,
        map: Arc<Map>,
    },
    /// If a stroke is under way, the map is checked with that painted on.
    Check {
        revision: Revision,
        map: Arc<Map>,
        stroke: Vec<Run>,
    },
    /// Guesses the dialect from this map. The outcome comes as a change on disk.
    Guess(Arc<Map>),
    Merge(MergeRequest),
    Preview(super::PreviewRequest),
    Save(Versions),
    /// Writes the map to a new file, which becomes the open one.
    SaveCopy {
        map: Arc<Map>,
        name: CopyName,
    },
    KeepForRecovery(Versions),
    RemoveRecoveryFile,
    Screenshot {
        pixels: Vec<u32>,
        size: IVec2,
    },
    StorePreference(Preference),
    /// `Reply::EarlierBestTime` answers this.
    NoteFinishedRun(FinishedRun),
}

/// The player has taken the last item of the open map.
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
    pub disk: Arc<Level>,
    /// While a broken save is held back, this is the older map that is on the screen.
    pub last_good_map: Option<Arc<Map>>,
    pub answers: Answers,
}

pub enum Reply {
    Opened(Opened),
    /// The text is a whole sentence.
    NotOpened(String),
    /// The file or one of its textures has changed, and now gives this level.
    DiskChanged(Arc<Level>),
    /// The text follows the file's name, as in "is not there any more".
    Unreadable(String),
    StarterSettings {
        revision: Revision,
        lines: String,
    },
    /// There is no level if the stroke could not be painted on.
    Checked {
        revision: Revision,
        level: Option<Arc<Level>>,
    },
    Merged {
        revision: Revision,
        outcome: Result<Merged, Conflict>,
    },
    Previewed(Box<super::Preview>),
    Saved(SaveOutcome),
    /// The file has come to rest after a `SaveOutcome::DiskIsBusy`. What it holds was sent just before this.
    DiskIsAtRest,
    Browse(BrowseReply),
    PathOfPicture {
        key: Key,
        path: String,
    },
    /// The new dialect comes as a change on disk.
    KindDeclared(char),
    CaughtUp,
    Exported(ExportOutcome),
    FixedAll {
        revision: Revision,
        fixes: AllFixes,
    },
    /// The best time from before the run that took this long.
    EarlierBestTime {
        of_run: Duration,
        best_time: Option<Duration>,
    },
    /// The map now lives in another file.
    Moved(MapName),
    Success(String),
    Warning(String),
}

#[derive(Clone, Debug)]
pub struct MapName {
    /// The path is as the user gave it.
    pub path: String,
    pub file_name: String,
    /// A built-in level has none.
    pub file: Option<PathBuf>,
}

pub struct Opened {
    pub index: usize,
    pub map_count: usize,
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
    /// These turn the document into the merged text.
    pub edits: Vec<Edit>,
    pub difference_from_document: Difference,
    pub difference_from_last_good_map: Option<Difference>,
    /// If the user chose a whole version, the other one is kept in this file.
    pub other_version: Option<PathBuf>,
}

#[derive(Clone)]
pub struct ExportRequest {
    pub map: Arc<Map>,
    /// A relative path starts from the open map's folder.
    pub folder: String,
    pub format: TextureFormat,
    pub existing_files: ExistingFiles,
}

/// Each text here is a clause that is safe to print.
pub enum ExportOutcome {
    Done {
        map_path: String,
        changes: Vec<String>,
    },
    /// The same request would go ahead if it could overwrite files.
    InTheWay {
        why: String,
        request: ExportRequest,
    },
    Failed(String),
}

pub struct AllFixes {
    pub count: usize,
    pub edits: Vec<Edit>,
    pub alignment: Alignment,
}

pub enum SaveOutcome {
    Done {
        /// The map is as the file now has it.
        map: Arc<Map>,
        message: String,
    },
    /// The file has changes that the app has not seen, or a program is still writing it. Nothing was written.
    DiskIsBusy {
        writer: Option<String>,
    },
    /// To overwrite the file would destroy something in it. The text says what.
    OnlyAsCopy(String),
    Failed(String),
}
