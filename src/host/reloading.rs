//! Looks at the disk when it may have changed, and decides what the app is told.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use super::worker::{Loaded, Worker};
use crate::app::Reply;
use crate::cub::Map;
use crate::files::{self, Change};

impl Worker {
    /// Tells the app of a change. One with errors, or that needs a merge, counts only once it has settled.
    pub fn look(&mut self, change: Change) {
        if let Some(versions) = self.held_save.take_if(|_| change == Change::Settled) {
            self.save(versions, true);
        }
        let map = match self.source().read() {
            Ok(Map { oversize: Some(limit), .. }) => Err(format!("is too large: {limit}")),
            Ok(map) => Ok(self.shared(map)),
            Err(error) => Err(unreadable(&error)),
        };
        match map {
            Ok(map) => {
                let loaded = self.load(map);
                let is_doubtful = loaded.level.report.has_errors() || self.keeper.has_unsaved_edits();
                if change == Change::Settled || !is_doubtful {
                    self.tell(loaded);
                } else {
                    self.unsettled = Some(loaded);
                }
                self.rewatch();
            }
            Err(why) if change == Change::Settled && self.told_unreadable.as_ref() != Some(&why) => {
                self.told_unreadable = Some(why.clone());
                self.replies.push(Reply::Unreadable(why));
            }
            Err(_) => {}
        }
    }

    fn tell(&mut self, loaded: Loaded) {
        let is_told = self.told.as_ref().is_some_and(|told| Arc::ptr_eq(&told.level, &loaded.level));
        let is_unchanged = |Loaded { level, .. }: &Loaded| {
            self.loader.textures(self.source(), &level.map, &mut Vec::new()) == level.textures
        };
        if self.told_unreadable.is_some() || !is_told || !self.document.as_ref().is_none_or(is_unchanged) {
            self.replies.push(Reply::Disk(loaded.level.clone()));
        }
        (self.told, self.told_unreadable, self.unsettled) = (Some(loaded), None, None);
    }
}

pub(super) fn unreadable(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "is not there any more".into(),
        _ => format!("cannot be read: {}", files::reason(error)),
    }
}
