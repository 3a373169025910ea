//! Brings what is on disk into the document.

use std::sync::Arc;

use super::Worker;
use crate::app::{Choices, Merged, Reply, Versions};
use crate::cub::Map;
use crate::editor::{self, Conflict, Difference, Side};
use crate::files;
use crate::level::Level;

impl Worker {
    pub(super) fn merge(
        &mut self,
        versions: &Versions,
        disk: &Level,
        shown: &Arc<Map>,
        choices: &Choices,
    ) -> Result<Merged, Conflict> {
        let (Versions { base, mine }, disk) = (versions, &disk.map);
        let (map, kept) = match choices.whole_file {
            Some(Side::Mine) => (mine.clone(), self.keep_aside("disk", disk)?),
            Some(Side::Disk) => (disk.clone(), self.keep_aside("mine", mine)?),
            None if Arc::ptr_eq(base, mine) => (disk.clone(), None),
            None => match editor::merge(base, mine, disk, &choices.cells)? {
                text if text == disk.text => (disk.clone(), None),
                text if text == mine.text => (mine.clone(), None),
                text => (Arc::new(Map { encoding: disk.encoding, ..Map::parse(text) }), None),
            },
        };
        let difference = Difference::between(shown, &map);
        let alignment = if Arc::ptr_eq(shown, mine) {
            difference.alignment.clone()
        } else {
            Difference::between(mine, &map).alignment
        };
        Ok(Merged {
            level: self.set_document(&map),
            edits: editor::text_edits(&mine.text, &map.text),
            alignment,
            difference,
            kept,
        })
    }

    /// If the losing side cannot be kept, the question stands.
    fn keep_aside(&mut self, label: &str, map: &Map) -> Result<Option<std::path::PathBuf>, Conflict> {
        files::keep_beside(&self.place(), label, map.text.as_bytes(), self.folders.state.as_deref())
            .map(Some)
            .map_err(|error| {
                self.replies.push(Reply::Warned(format!(
                    "The other version cannot be kept: {}",
                    files::reason(&error)
                )));
                Conflict::Unsure
            })
    }
}
