//! Keeps the document and the two files in step: merges and saves. docs/architecture.md draws both sets of states.

use std::mem;
use std::sync::Arc;

use glam::IVec2;

use super::{Workspace, printable_name};
use crate::app::event::{Event, Reload};
use crate::app::protocol::{
    Answers, CopyName, Disk, MapName, MergeConflict, MergeRequest, Merged, Request, Revision, Versions,
};
use crate::editor::{Difference, StepKind};
use crate::format::cub::{Edit, Map};
use crate::level::project;
use crate::level::{Level, Texts};

/// How far a change on disk has come on its way into the document.
pub(super) enum SyncState {
    InStep,
    /// The merge is asked for as soon as no stroke and no save is under way.
    MergeWanted {
        disk: Disk,
        answers: Answers,
    },
    /// A newer change waits for this merge, so that the screen still updates during a burst of saves.
    Merging {
        disk: Disk,
        answers: Answers,
        newer_disk: Option<Disk>,
    },
    /// The user is being asked. Nothing has changed yet, so there is no half-merged document.
    InConflict {
        disk: Disk,
        answers: Answers,
        conflict: MergeConflict,
    },
}

impl SyncState {
    fn newest_disk(&self) -> Option<&Disk> {
        match self {
            Self::InStep => None,
            Self::Merging { newer_disk: Some(disk), .. } => Some(disk),
            Self::MergeWanted { disk, .. } | Self::Merging { disk, .. } | Self::InConflict { disk, .. } => {
                Some(disk)
            }
        }
    }

    fn merge_wanted(disk: Disk) -> Self {
        Self::MergeWanted { disk, answers: Answers::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum SaveState {
    Idle,
    /// The save is asked for as soon as the document has all that is on disk, and no stroke is under way.
    Wanted,
    CopyWanted(CopyName),
    Writing,
    WritingAndWantedAgain,
    /// Another program is writing the file. The host says when it has finished.
    WaitingForTheDisk,
}

impl Workspace {
    pub(super) fn request_merge_or_save(&mut self, last_good_map: Option<&Arc<Map>>) {
        if self.stroke.is_some() || self.is_writing() || self.awaits_an_edit() {
            return;
        }
        match (&self.sync, &self.save) {
            (SyncState::MergeWanted { disk, answers }, _) => {
                self.request_merge(disk.clone(), answers.clone(), last_good_map);
            }
            (SyncState::InStep, SaveState::Wanted) => {
                self.requests.push(Request::Save(self.versions()));
                self.trail_of_the_save = self.trail();
                self.save = SaveState::Writing;
            }
            (SyncState::InStep, SaveState::CopyWanted(name)) => {
                self.requests
                    .push(Request::SaveCopy { texts: self.document.texts().clone(), name: name.clone() });
                self.trail_of_the_save = self.trail();
                self.save = SaveState::Writing;
            }
            _ => {}
        }
    }

    fn request_merge(&mut self, disk: Disk, answers: Answers, last_good_map: Option<&Arc<Map>>) {
        self.older_base = match answers.restores_saved_edits {
            Some(false) => None,
            _ => self.earlier_texts.older_base(&self.document, &disk),
        };
        self.requests.push(Request::Merge(Box::new(MergeRequest {
            revision: self.revision,
            versions: self.versions(),
            trail: self.trail(),
            floating: self.placed.as_ref().map(|placed| placed.floating().clone()),
            disk: disk.clone(),
            last_good_map: last_good_map.cloned(),
            answers: answers.clone(),
        })));
        self.sync = SyncState::Merging { disk, answers, newer_disk: None };
    }

    pub(in crate::app) fn take_disk_change(&mut self, mut disk: Disk) {
        if disk.map.is_none() {
            // The last text that the map had may still be waiting for its merge.
            disk.map = self.sync.newest_disk().and_then(|earlier| earlier.map.clone());
            if disk.map.is_none() && disk.project == self.document.base().project {
                return;
            }
        }
        match &mut self.sync {
            SyncState::Merging { newer_disk, .. } => *newer_disk = Some(disk),
            _ => self.sync = SyncState::merge_wanted(disk),
        }
        self.events.push(Event::DiskQuestionsExpired);
    }

    pub(in crate::app) fn take_merge(&mut self, revision: Revision, outcome: Result<Merged, MergeConflict>) {
        let SyncState::Merging { disk, answers, newer_disk } =
            mem::replace(&mut self.sync, SyncState::InStep)
        else {
            return;
        };
        let is_stale = self.is_stale(revision) || self.is_closed;
        if is_stale {
            self.sync = SyncState::merge_wanted(newer_disk.unwrap_or(disk));
            return;
        }
        let overwritten = self.overwritten_saves().filter(|_| answers.restores_saved_edits.is_none());
        match overwritten.map_or(outcome, Err) {
            Ok(merged) => self.apply_merge(disk, merged),
            Err(conflict) if newer_disk.is_none() => self.enter_conflict(disk, answers, conflict),
            Err(_) => {}
        }
        if let Some(newer_disk) = newer_disk {
            self.sync = SyncState::merge_wanted(newer_disk);
        }
    }

    fn apply_merge(&mut self, disk: Disk, merged: Merged) {
        let texts = merged.level.texts();
        let only_restores =
            self.restored_revision == Some(self.revision) && !texts.differ_from(self.document.texts());
        let reload = Reload {
            level: merged.level,
            difference_from_document: merged.difference_from_document,
            difference_from_last_good_map: merged.difference_from_last_good_map,
            has_new_text: !merged.edits.is_empty(),
            is_expected: disk.is_own_copy || only_restores,
            had_unsaved_edits: self.is_unsaved(),
            had_errors: self.is_checked() && self.level.report.is_broken(),
            other_version: merged.other_version,
        };
        let kind = if disk.is_own_copy { StepKind::NewPaths } else { StepKind::Reload };
        if !merged
            .floating
            .is_some_and(|floating| self.merge_under_the_selection(kind, texts.clone(), floating))
        {
            let Difference { alignment, trail, .. } = &reload.difference_from_document;
            self.document.change(kind, texts, &merged.edits, alignment, trail.clone());
            self.interrupt_the_floating_selection();
        }
        let map = disk.map.unwrap_or_else(|| self.document.base().map.clone());
        let base = Texts { map, project: disk.project };
        self.earlier_texts.add_reload(self.document.base(), &base);
        self.older_base = None;
        self.document.set_base(base, merged.trail);
        self.next_revision();
        // The merge has brought its own check.
        self.level = reload.level.clone();
        self.mark_as_checked();
        self.events.push(Event::Reloaded(Box::new(reload)));
        self.announce_the_floating_selection();
    }

    fn overwritten_saves(&self) -> Option<MergeConflict> {
        let (older, base) = (&self.older_base.as_ref()?.texts, self.document.base());
        let map = (older.map.text != base.map.text).then_some(self.file_name());
        let project = (older.project.text() != base.project.text()).then_some(project::FILE_NAME);
        let file_names = Vec::from_iter(map.into_iter().chain(project)).join(" and ");
        Some(MergeConflict::SavedEditsOverwritten { file_names })
    }

    fn enter_conflict(&mut self, disk: Disk, answers: Answers, conflict: MergeConflict) {
        if let MergeConflict::SavedEditsOverwritten { file_names } = &conflict {
            log::warn!(
                "Saved edits were overwritten: another program saved an older version of {file_names}"
            );
            // The recovery file must now have the older base.
            self.revision_in_recovery = None;
        }
        self.sync = SyncState::InConflict { disk, answers, conflict: conflict.clone() };
        self.give_up_save_for_conflict();
        self.events.push(Event::ConflictFound(conflict));
    }

    /// The user should see the outcome of their answers before it is written.
    fn give_up_save_for_conflict(&mut self) {
        if self.save == SaveState::Idle {
            log::warn!("{} changed on disk where it has unsaved edits", self.path());
            return;
        }
        log::warn!("Not saved: {} changed on disk where it has unsaved edits", self.path());
        self.give_up_save();
    }

    /// The merge that the user is being asked to accept, and its doubtful cells.
    pub fn proposal(&self) -> Option<(&Level, &[IVec2])> {
        match &self.sync {
            SyncState::InConflict {
                conflict: MergeConflict::Proposal { level, doubtful_cells, .. }, ..
            } => Some((level, doubtful_cells)),
            _ => None,
        }
    }

    pub fn is_in_conflict(&self) -> bool {
        matches!(self.sync, SyncState::InConflict { .. })
    }

    /// Tries the merge again, with one more answer.
    pub(in crate::app) fn answer_conflict(&mut self, add_answer: impl FnOnce(&mut Answers)) {
        if let SyncState::InConflict { disk, answers, .. } = &mut self.sync {
            add_answer(answers);
            self.sync = SyncState::MergeWanted { disk: disk.clone(), answers: answers.clone() };
        }
    }

    /// The document has changed, so questions and answers about its clashes are about another text.
    pub(super) fn forget_answers(&mut self) {
        if self.is_in_conflict() {
            self.events.push(Event::DiskQuestionsExpired);
        }
        if let SyncState::MergeWanted { disk, .. } | SyncState::InConflict { disk, .. } = &self.sync {
            self.sync = SyncState::merge_wanted(disk.clone());
        }
    }

    /// Restores the document and base of an earlier run. The files then come in as a change on disk.
    pub(in crate::app) fn restore(&mut self, recovered: Versions, map_exists: bool) {
        if let SyncState::InStep = self.sync {
            let mut disk = Disk::from(self.document.base().clone());
            disk.map.take_if(|_| !map_exists);
            self.sync = SyncState::merge_wanted(disk);
        }
        let edits = Edit::between(0, &self.map().text, &recovered.mine.map.text);
        let Difference { alignment, trail, .. } = Difference::between(self.map(), &recovered.mine.map);
        self.document.change(StepKind::Recovery, recovered.mine, &edits, &alignment, trail);
        let trail = Difference::between(&recovered.base.map, self.map()).trail;
        self.document.set_base(recovered.base, trail);
        self.revision_in_recovery = Some(self.revision);
        self.announce_edit(alignment);
        self.restored_revision = Some(self.revision);
    }

    pub(in crate::app) fn save(&mut self) {
        self.end_stroke();
        if self.is_writing() {
            self.save = SaveState::WritingAndWantedAgain;
        } else if !matches!(self.save, SaveState::CopyWanted(_)) {
            self.save = SaveState::Wanted;
        }
    }

    /// Returns false if another save is being written.
    pub(in crate::app) fn save_copy(&mut self, name: CopyName) -> bool {
        if self.is_writing() {
            return false;
        }
        self.save = SaveState::CopyWanted(name);
        true
    }

    fn is_writing(&self) -> bool {
        matches!(self.save, SaveState::Writing | SaveState::WritingAndWantedAgain)
    }

    /// A save that is already being written is not cancelled.
    pub(in crate::app) fn cancel_save(&mut self) {
        self.save = if self.is_writing() { SaveState::Writing } else { SaveState::Idle };
    }

    /// The copy may have other paths and sections than the original, so it comes in as a change on disk.
    pub(in crate::app) fn finish_copy(&mut self, name: &MapName, mut original: Texts, copy: Texts) {
        self.name = printable_name(name);
        // The copy does not hold edits to the campaign, so those stay unsaved.
        if let Ok(project) = original.project.with_project_values_of(&self.document.base().project) {
            original.project = project;
        }
        self.finish_save(original);
        self.earlier_texts = Default::default();
        self.sync = SyncState::merge_wanted(Disk { is_own_copy: true, ..copy.into() });
    }

    /// `texts` are what the files now hold. The document may have moved on since.
    pub(in crate::app) fn finish_save(&mut self, texts: Texts) {
        self.save = match self.save {
            SaveState::WritingAndWantedAgain => SaveState::Wanted,
            _ => SaveState::Idle,
        };
        // Any change on disk that came in meanwhile is older than this save.
        self.sync = SyncState::InStep;
        self.earlier_texts.add_save(self.document.base(), &texts, &self.trail_of_the_save);
        self.document.set_base(texts, self.trail_of_the_save.reversed().then(self.document.trail()));
        // That change may have been to a texture, which the new check brings.
        self.next_revision();
        self.events.push(Event::Saved);
    }

    pub(in crate::app) fn wait_for_the_disk(&mut self) {
        self.save = SaveState::WaitingForTheDisk;
    }

    pub(in crate::app) fn resume_save(&mut self) {
        if self.save == SaveState::WaitingForTheDisk {
            self.save = SaveState::Wanted;
        }
    }

    /// Nothing was written, and the user is asked what to do instead.
    pub(in crate::app) fn end_save_with_a_question(&mut self) {
        self.save = SaveState::Idle;
    }

    pub(in crate::app) fn give_up_save(&mut self) {
        self.save = SaveState::Idle;
        self.events.push(Event::SaveGivenUp);
    }
}
