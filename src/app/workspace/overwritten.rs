//! Notices when another program saves an old copy of a file over edits that the game has saved.

use std::sync::Arc;

use crate::app::protocol::Disk;
use crate::editor::{Document, Trail, text_edits};
use crate::format::cub::Map;
use crate::level::Texts;
use crate::level::project::ProjectFile;

/// Each file's oldest text is kept, and the newest of the others, up to this many in all.
const MAX_TEXTS: usize = 8;

/// What each file held before each save, back to its last change from outside. A text editor may still have any of them.
#[derive(Default)]
pub(super) struct EarlierTexts {
    /// Each has the trail from it to the document's base.
    maps: Vec<(Arc<Map>, Trail)>,
    projects: Vec<ProjectFile>,
}

/// The texts that the files on disk really started from.
pub(super) struct OlderBase {
    pub texts: Texts,
    /// The trail from these texts to the document's base.
    pub trail: Trail,
}

impl EarlierTexts {
    /// `trail` leads from the texts `before` the save to those `after` it.
    pub fn add_save(&mut self, before: &Texts, after: &Texts, trail: &Trail) {
        if before.map.text != after.map.text {
            push(&mut self.maps, (before.map.clone(), Trail::default()));
        }
        for (_, earlier) in &mut self.maps {
            *earlier = earlier.then(trail);
        }
        if before.project.text() != after.project.text() {
            push(&mut self.projects, before.project.clone());
        }
    }

    /// Forgets the texts of each file that has been changed from outside.
    pub fn add_reload(&mut self, before: &Texts, after: &Texts) {
        if before.map.text != after.map.text {
            self.maps.clear();
        }
        if before.project.text() != after.project.text() {
            self.projects.clear();
        }
    }

    /// `None` unless a file on disk lacks edits that were saved to it, and that the document still has.
    pub fn older_base(&self, document: &Document, disk: &Disk) -> Option<OlderBase> {
        let base = document.base();
        let ours = [base, document.texts()];
        let map = disk.map.as_ref().and_then(|disk| {
            source_of(&disk.text, ours.map(|texts| texts.map.text.as_str()), &self.maps, |(map, _)| &map.text)
        });
        let project = source_of(
            disk.project.text(),
            ours.map(|texts| texts.project.text()),
            &self.projects,
            ProjectFile::text,
        )
        .filter(|project| project.location.path == disk.project.location.path);
        if map.is_none() && project.is_none() {
            return None;
        }
        let (map, trail) = map.cloned().unwrap_or_else(|| (base.map.clone(), Trail::default()));
        Some(OlderBase { texts: Texts { map, project: project.unwrap_or(&base.project).clone() }, trail })
    }
}

fn push<T>(texts: &mut Vec<T>, newest: T) {
    if texts.len() == MAX_TEXTS {
        texts.remove(1);
    }
    texts.push(newest);
}

/// The earlier text that `disk` is nearest to, if it also lacks most of what was saved since that one.
fn source_of<'a, T>(
    disk: &str,
    [base, mine]: [&str; 2],
    earlier: &'a [T],
    text: impl Fn(&T) -> &str,
) -> Option<&'a T> {
    let nearest = earlier.iter().min_by_key(|earlier| distance(text(earlier), disk))?;
    let saved = distance(text(nearest), base);
    let taken_back =
        distance(base, disk).min(distance(mine, disk)).saturating_sub(distance(text(nearest), disk));
    (taken_back * 2 > saved).then_some(nearest)
}

/// About how many bytes must be typed or deleted to turn one text into the other.
fn distance(old: &str, new: &str) -> usize {
    let bytes_changed = |old: &str, new: &str| {
        if old.len() == new.len() {
            old.bytes().zip(new.bytes()).filter(|(old, new)| old != new).count()
        } else {
            old.len().max(new.len())
        }
    };
    text_edits(old, new).iter().map(|edit| bytes_changed(&old[edit.span.clone()], &edit.text)).sum()
}
