//! Finds changes without events, by comparing each path's `stat` data with the last.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::platform::files::read::Stamp;

/// The most paths that one routine poll checks, so that its cost is constant.
pub(super) const BATCH_SIZE: usize = 500;

#[derive(Default)]
pub(super) struct Stamps {
    /// A missing path has no stamp.
    stamps: HashMap<PathBuf, Option<Stamp>>,
    /// The paths that the routine polls have yet to look at in this round.
    unpolled_paths: Vec<PathBuf>,
}

impl Stamps {
    pub fn len(&self) -> usize {
        self.stamps.len()
    }

    pub fn contains(&self, path: &Path) -> bool {
        self.stamps.contains_key(path)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.stamps.keys().map(PathBuf::as_path)
    }

    /// Replaces the paths. One that stays keeps its stamp, so a change since the last poll is still found.
    pub fn set_paths(&mut self, paths: HashSet<PathBuf>) {
        self.stamps.retain(|path, _| paths.contains(path));
        for path in paths {
            self.stamps.entry(path).or_insert_with_key(|path| Stamp::of(path));
        }
        self.unpolled_paths.clear();
    }

    /// Returns the paths that have changed.
    pub fn poll_all(&mut self) -> Vec<PathBuf> {
        let mut changed_paths = Vec::new();
        for (path, stamp) in &mut self.stamps {
            let new_stamp = Stamp::of(path);
            if new_stamp != *stamp {
                *stamp = new_stamp;
                changed_paths.push(path.clone());
            }
        }
        changed_paths
    }

    /// Looks at the next batch of paths. If one has changed then others may have, so all are polled.
    pub fn poll_next_batch(&mut self) -> Vec<PathBuf> {
        if self.unpolled_paths.is_empty() {
            self.unpolled_paths.extend(self.stamps.keys().cloned());
        }
        let batch_start = self.unpolled_paths.len().saturating_sub(BATCH_SIZE);
        let batch = self.unpolled_paths.split_off(batch_start);
        if batch.iter().any(|path| Stamp::of(path) != self.stamps[path]) {
            return self.poll_all();
        }
        Vec::new()
    }
}
