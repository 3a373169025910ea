//! The thumbnails of one picker. Only those in view are asked for, so a folder of any size opens at once.

use std::collections::{HashMap, HashSet};

use glam::IVec2;

use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::{FileChoice, FileKind, Thumbnail};

/// With few on their way, those that the user has scrolled past do not hold up those in view.
const MAX_ON_THEIR_WAY: usize = 3;
/// Past this many, all are dropped, and those in view are made again.
const MAX_KEPT: usize = 1000;

#[derive(Default)]
pub struct Thumbnails {
    made: HashMap<FileChoice, Thumbnail>,
    on_their_way: HashSet<FileChoice>,
}

impl Thumbnails {
    pub fn get_or_ask(
        &mut self,
        file: &FileChoice,
        kind: FileKind,
        size: IVec2,
        context: &mut Context,
    ) -> Option<&Thumbnail> {
        let can_ask = self.on_their_way.len() < MAX_ON_THEIR_WAY && !self.on_their_way.contains(file);
        if can_ask && !self.made.contains_key(file) {
            self.on_their_way.insert(file.clone());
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
        if self.on_their_way.remove(file) {
            self.made.insert(file.clone(), thumbnail.clone());
        }
    }
}
