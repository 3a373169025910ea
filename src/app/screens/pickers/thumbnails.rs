//! The thumbnails of one picker. Only those in view are asked for, so a folder of any size opens at once.

use std::collections::{HashMap, HashSet};

use glam::IVec2;

use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::{FileChoice, FileKind, Thumbnail};

/// Few are requested at once, so that thumbnails that were scrolled past do not delay those in view.
const MAX_PENDING: usize = 3;
/// Past this many, all are dropped, and those in view are made again.
const MAX_KEPT: usize = 1000;

#[derive(Default)]
pub struct Thumbnails {
    made: HashMap<FileChoice, Thumbnail>,
    pending: HashSet<FileChoice>,
}

impl Thumbnails {
    pub fn get_or_ask(
        &mut self,
        file: &FileChoice,
        kind: FileKind,
        size: IVec2,
        context: &mut Context,
    ) -> Option<&Thumbnail> {
        let can_ask = self.pending.len() < MAX_PENDING && !self.pending.contains(file);
        if can_ask && !self.made.contains_key(file) {
            self.pending.insert(file.clone());
            let file = file.clone();
            context.run_errand(
                move |browser| (browser.thumbnail(kind, &file, size), file),
                |(thumbnail, file), context| context.announce(Event::ThumbnailMade(file, thumbnail)),
            );
        }
        self.made.get(file)
    }

    /// A thumbnail that another picker asked for may have the wrong size.
    pub fn add_if_asked_for(&mut self, file: &FileChoice, thumbnail: &Thumbnail) {
        if self.made.len() >= MAX_KEPT {
            self.made.clear();
        }
        if self.pending.remove(file) {
            self.made.insert(file.clone(), thumbnail.clone());
        }
    }
}
