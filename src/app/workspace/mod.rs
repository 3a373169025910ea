//! The open map and its project file: their document, its last check, and all the traffic with the host about them.
//!
//! Every change to the document goes through here: `edits` and `floating` have the user's own, and `disk` the rest.

mod disk;
mod edits;
mod floating;
mod overwritten;

use std::mem;
use std::path::Path;
use std::sync::Arc;

use super::event::Event;
use super::latest::Latest;
use super::protocol::{MapName, Opened, PlaylistPlace, Request, Revision, Versions};
use crate::app::keymap::CAN_HAVE_AN_EDITOR;
use crate::editor::{Document, Stroke, Trail};
use crate::format::cub::{Map, printable};
use crate::level::Level;
use disk::{SaveState, SyncState};
pub use edits::LiveEdit;
use floating::Placed;
use overwritten::{EarlierTexts, OlderBase};

pub struct Workspace {
    pub place: PlaylistPlace,
    /// Both parts of the name are safe to print.
    name: MapName,

    document: Document,
    stroke: Option<Stroke>,
    /// Any other edit puts this selection down. A change on disk does not.
    placed: Option<Placed>,
    /// The host is working out this many edits.
    awaited_edit_count: usize,
    revision: Revision,
    /// The last check. For a moment after each change, it is older than the document.
    level: Arc<Level>,

    /// Counts the times that a stroke has grown.
    stroke_growth: u64,
    check: Latest<(Revision, u64)>,
    sync: SyncState,
    save: SaveState,
    /// The document's trail when the last save was asked for.
    trail_of_the_save: Trail,
    earlier_texts: EarlierTexts,
    /// Set while the files lack edits that were saved, and the user has not yet restored them or given them up.
    older_base: Option<OlderBase>,
    /// The revision that the recovery file was last told to hold, if it holds any.
    revision_in_recovery: Option<Revision>,
    /// The revision that restoring recovered edits has made.
    restored_revision: Option<Revision>,
    /// The user has left this map, so nothing more is asked about it.
    is_closed: bool,

    requests: Vec<Request>,
    events: Vec<Event>,
}

impl Workspace {
    pub(super) fn new(opened: &Opened) -> Self {
        let mut workspace = Self {
            place: opened.place,
            name: printable_name(&opened.name),
            document: Document::new(opened.level.texts()),
            stroke: None,
            placed: None,
            awaited_edit_count: 0,
            revision: Revision::default(),
            level: opened.level.clone(),
            stroke_growth: 0,
            check: Latest::default(),
            sync: SyncState::InStep,
            save: SaveState::Idle,
            trail_of_the_save: Trail::default(),
            earlier_texts: EarlierTexts::default(),
            older_base: None,
            revision_in_recovery: None,
            restored_revision: None,
            is_closed: false,
            requests: Vec::new(),
            events: Vec::new(),
        };
        workspace.mark_as_checked();
        workspace
    }

    /// The map's place among those being played, counted from 0.
    pub fn index(&self) -> usize {
        self.place.index
    }

    pub fn map_count(&self) -> usize {
        self.place.count
    }

    pub fn path(&self) -> &str {
        &self.name.path
    }

    pub fn file_name(&self) -> &str {
        &self.name.file_name
    }

    pub fn file(&self) -> Option<&Path> {
        self.name.file.as_deref()
    }

    pub(super) fn revision(&self) -> Revision {
        self.revision
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn map(&self) -> &Arc<Map> {
        self.document.map()
    }

    pub fn is_unsaved(&self) -> bool {
        self.document.is_unsaved() || self.older_base.is_some()
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// Whether `level` is of the document as it is now.
    pub fn is_checked(&self) -> bool {
        self.check.is_answered(&self.state_to_check()) && self.stroke.is_none()
    }

    pub fn stroke(&self) -> Option<&Stroke> {
        self.stroke.as_ref()
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub(super) fn take_events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    /// Whether a reply about this revision may no longer change the document.
    fn is_stale(&self, revision: Revision) -> bool {
        revision != self.revision || self.stroke.is_some()
    }

    /// Every reply that is on its way becomes stale.
    fn next_revision(&mut self) {
        self.revision = self.revision.next();
    }

    fn state_to_check(&self) -> (Revision, u64) {
        (self.revision, self.stroke_growth)
    }

    fn mark_as_checked(&mut self) {
        self.check.set_answered(Some(self.state_to_check()));
    }

    /// A check of an earlier part of the same stroke is still shown.
    pub(super) fn take_check(&mut self, level: Option<Arc<Level>>) {
        let Some(state) = self.check.finish().filter(|(revision, _)| *revision == self.revision) else {
            return;
        };
        self.check.set_answered(Some(state));
        if let Some(level) = level {
            self.level = level;
            self.events.push(Event::Checked);
        }
    }

    /// Any unsaved edits are given up.
    pub(super) fn close(&mut self) {
        if self.revision_in_recovery.take().is_some() {
            self.requests.push(Request::RemoveRecoveryFile);
        }
        self.cancel_save();
        self.is_closed = true;
    }

    /// The request is one that opens another map.
    pub(super) fn close_for(&mut self, request: Request) {
        self.close();
        self.requests.push(request);
    }

    /// The other map could not be opened, so this one stays open, with its edits.
    pub(super) fn stay_open(&mut self) {
        self.is_closed = false;
    }

    pub(super) fn discard_recovered_edits(&mut self) {
        self.requests.push(Request::RemoveRecoveryFile);
    }

    /// Asks for whatever is out of date. This runs after every input and reply, so nothing else need remember to.
    pub(super) fn take_requests(&mut self, last_good_map: Option<&Arc<Map>>) -> Vec<Request> {
        if CAN_HAVE_AN_EDITOR && !self.is_closed {
            self.request_merge_or_save(last_good_map);
            self.request_check();
            self.request_recovery();
        }
        mem::take(&mut self.requests)
    }

    fn request_check(&mut self) {
        // A merge brings its own check. One sent after it would leave the host with the texts from before the merge.
        if matches!(self.sync, SyncState::Merging { .. }) || !self.check.start(&self.state_to_check()) {
            return;
        }
        let stroke = self.stroke.as_ref().map(|stroke| stroke.runs().to_vec()).unwrap_or_default();
        self.requests.push(Request::Check { texts: self.document.texts().clone(), stroke });
    }

    fn request_recovery(&mut self) {
        if !self.is_unsaved() {
            if self.revision_in_recovery.take().is_some() {
                self.requests.push(Request::RemoveRecoveryFile);
            }
            return;
        }
        if self.revision_in_recovery != Some(self.revision) {
            self.revision_in_recovery = Some(self.revision);
            self.requests.push(Request::KeepForRecovery(self.versions()));
        }
    }

    pub(super) fn versions(&self) -> Versions {
        let base = self.older_base.as_ref().map_or(self.document.base(), |older| &older.texts);
        Versions { base: base.clone(), mine: self.document.texts().clone() }
    }

    /// Leads from one of the `versions` to the other.
    pub(super) fn trail(&self) -> Trail {
        let earlier = self.older_base.as_ref().map(|older| older.trail.clone()).unwrap_or_default();
        earlier.then(self.document.trail())
    }
}

fn printable_name(name: &MapName) -> MapName {
    MapName { path: printable(&name.path), file_name: printable(&name.file_name), file: name.file.clone() }
}
