//! What has happened in the app. Each event reaches the level on screen first, and then every screen.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

use super::{FileChoice, LevelTile, Listing, MergeConflict, ProjectMap, Thumbnail, View};
use crate::app::keymap::InspectorTab;
use crate::app::overlay::Solution;
use crate::editor::{Alignment, Difference};
use crate::engine::game::Happening;
use crate::format::cub::{Map, Run};
use crate::format::geometry::Rect;
use crate::level::Level;

pub enum Event {
    MapOpened,
    ViewChanged(View),
    /// The window, or the room that the plan has in it, has changed its size.
    Resized,
    /// A stroke has grown by these runs. The document has them only once the stroke ends.
    StrokeGrew(Vec<Run>),
    /// The user has changed the document. The alignment says where each old cell now is.
    Edited {
        map: Arc<Map>,
        alignment: Alignment,
    },
    /// A floating selection now covers this area of the document.
    SelectionPlaced(Rect),
    /// Another change to the document has put the floating selection down where it was.
    SelectionPutDown,
    /// A stroke was not painted, for this reason.
    NotPainted(String),
    /// There is a new check of the document.
    Checked,
    /// A change on disk has come into the document.
    Reloaded(Box<Reload>),
    /// A merge needs the user.
    ConflictFound(MergeConflict),
    /// The file or the document has changed, so a question about either is out of date.
    DiskQuestionsExpired,
    Saved,
    /// A save that the user asked for will not happen. They have been told why.
    SaveGivenUp,
    /// The user has asked to leave again, so an earlier question about leaving closes.
    LeavingAskedAgain,
    /// The editor should bring this cell into view.
    CellNeedsAttention(IVec2),
    /// The brush should take the kind with this symbol.
    KindChosen(char),
    /// The inspector should open on the field with this path.
    FieldWanted(InspectorTab, Vec<&'static str>),
    Solved(Arc<Solution>),
    ProjectMapsListed(Vec<ProjectMap>),
    Listed(Listing),
    ThumbnailMade(FileChoice, Thumbnail),
    LevelTileMade(LevelTile),
    /// All that the player has done in the level at one moment, unless that was only a footstep.
    Happened(Vec<Happening>),
    /// The best time from before the run that took this long.
    EarlierBestTime {
        of_run: Duration,
        best_time: Option<Duration>,
    },
    /// The pause menu closes, with all that was opened from it.
    Resumed,
    /// A text editor has something to show in the 3D view, so no menu or card may cover that.
    ViewNeedsAttention,
    /// The player has gone from the keyboard to a gamepad, or back, so keys have other labels.
    DeviceChanged,
    Pasted(String),
    /// The system's clipboard could not be read, for this reason.
    PasteFailed(String),
    /// The system's clipboard could not carry the last copy.
    CopyFailed,
}

pub struct Reload {
    pub level: Arc<Level>,
    pub difference_from_document: Difference,
    pub difference_from_last_good_map: Option<Difference>,
    /// If this is false, only a texture or the dialect has changed.
    pub has_new_text: bool,
    /// The user caused the change, by "Save as" or by restoring edits, so it needs no notice.
    pub is_expected: bool,
    pub had_unsaved_edits: bool,
    pub had_errors: bool,
    /// If the user chose a whole version, the other one is kept in this file.
    pub other_version: Option<PathBuf>,
}
