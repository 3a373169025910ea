//! Reads the files again when they may have changed, and reports changes to the app.

use std::io::{self, ErrorKind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::Worker;
use super::levels::{LoadedLevel, have_the_same_text};
use crate::app::{Disk, Reply};
use crate::format::cub::Map;
use crate::level::Texts;
use crate::platform::files::{self, Change};

/// How often a file is checked while a program keeps it open.
const WRITER_POLL: Duration = Duration::from_secs(1);

impl Worker {
    /// A change that has errors or needs a merge may be an unfinished save, so it is reported only once it has settled.
    pub fn look_at_the_disk(&mut self, change: Change) {
        match self.source().read() {
            Ok(Map { oversize: Some(limit), .. }) => {
                self.report_unreadable(format!("is too large: {limit}"), change)
            }
            Ok(map) => self.report_if_complete(Arc::new(map), change),
            Err(error) => self.report_unreadable(describe_read_error(&error), change),
        }
    }

    fn report_if_complete(&mut self, map: Arc<Map>, change: Change) {
        let project = self.read_project();
        let loaded = self.load(Texts { map, project });
        let may_be_incomplete =
            loaded.level.report.is_broken() || self.recovery.has_unsaved_edits() || self.is_save_waiting;
        if !may_be_incomplete || self.is_at_rest(&loaded.level.texts(), change) {
            self.report(loaded);
        } else {
            self.levels.unsettled = Some(loaded);
        }
        self.update_watch();
    }

    /// Whether the texts that were just read are complete.
    fn is_at_rest(&mut self, texts: &Texts, change: Change) -> bool {
        if change != Change::Settled {
            return false;
        }
        let is_known =
            self.levels.reported.as_ref().is_some_and(|reported| !reported.level.texts().differ_from(texts));
        if is_known && !self.is_save_waiting {
            return true;
        }
        let Some(path) = self.source().path() else {
            return true;
        };
        if files::is_open_for_writing(path) || files::is_open_for_writing(&texts.project.location.path) {
            self.recheck_at = Some(Instant::now() + WRITER_POLL);
            return false;
        }
        // A writer may have finished between the read and the search for writers.
        let has_the_same_map = self.source().read().is_ok_and(|again| have_the_same_text(&again, &texts.map));
        if !has_the_same_map || self.read_project().text() != texts.project.text() {
            self.watch.expect_change();
            return false;
        }
        true
    }

    fn report(&mut self, loaded: LoadedLevel) {
        if self.is_save_waiting || self.has_changed(&loaded) {
            self.replies.push(Reply::DiskChanged(loaded.level.texts().into()));
        }
        self.levels.reported = Some(loaded);
        self.levels.unsettled = None;
        self.reported_as_unreadable = None;
        self.resume_save();
    }

    fn has_changed(&self, loaded: &LoadedLevel) -> bool {
        let is_as_reported = self.levels.reported.as_ref().is_some_and(|reported| {
            let old = &reported.level;
            let new = &loaded.level;
            have_the_same_text(&old.map, &new.map) && old.setup == new.setup && old.textures == new.textures
        });
        let mut levels_in_use = self.levels.document.iter().chain(&self.levels.unsaved_text);
        let is_one_outdated = levels_in_use.any(|in_use| {
            !self.loader.is_current_with(
                self.source(),
                &in_use.level,
                &in_use.level.setup.project,
                &mut Vec::new(),
            )
        });
        !is_as_reported || is_one_outdated || self.reported_as_unreadable.is_some()
    }

    fn report_unreadable(&mut self, why: String, change: Change) {
        if change != Change::Settled {
            return;
        }
        let mut project = self.read_project();
        project.guessed = self.document_level().setup.project.guessed.clone();
        self.replies.push(Reply::DiskChanged(Disk { map: None, project, is_own_copy: false }));
        if self.reported_as_unreadable.as_ref() != Some(&why) {
            self.reported_as_unreadable = Some(why.clone());
            self.replies.push(Reply::Unreadable(why));
        }
        self.resume_save();
    }

    fn resume_save(&mut self) {
        if self.is_save_waiting {
            self.is_save_waiting = false;
            self.replies.push(Reply::DiskIsAtRest);
        }
    }
}

/// Returns the words that follow the file's name in a message.
pub(super) fn describe_read_error(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "is not there any more".into(),
        _ => format!("cannot be read: {}", files::reason(error)),
    }
}
