//! Brings what is on disk into the document.

use std::path::PathBuf;
use std::sync::Arc;

use super::Worker;
use crate::app::{Answers, MergeRequest, Merged, Reply, Versions};
use crate::cub::Map;
use crate::editor::{self, Conflict, Difference, Side};
use crate::files;

impl Worker {
    pub(super) fn merge(&mut self, request: &MergeRequest) -> Result<Merged, Conflict> {
        let mine = &request.versions.mine;
        let disk = &request.disk.map;
        let (map, other_version) = match &request.answers {
            Answers::None => (merged_map(&request.versions, disk, &[])?, None),
            Answers::ForEachClash(sides) => (merged_map(&request.versions, disk, sides)?, None),
            Answers::ForTheWholeFile(Side::Mine) => {
                (Arc::new(disk.with_text(mine.text.clone())), Some(self.keep_other_version("disk", disk)?))
            }
            Answers::ForTheWholeFile(Side::Disk) => {
                (disk.clone(), Some(self.keep_other_version("mine", mine)?))
            }
        };
        let difference_from_last_good_map =
            request.last_good_map.as_ref().map(|last_good_map| Difference::between(last_good_map, &map));
        Ok(Merged {
            edits: editor::text_edits(&mine.text, &map.text),
            difference_from_document: Difference::between(mine, &map),
            difference_from_last_good_map,
            other_version,
            level: self.set_document(map),
        })
    }

    /// If the version that lost cannot be kept, the question stands.
    fn keep_other_version(&mut self, label: &str, map: &Map) -> Result<PathBuf, Conflict> {
        let state_folder = self.folders.state.as_deref();
        files::keep_beside(&self.map_path(), label, map.text.as_bytes(), state_folder).map_err(|error| {
            self.replies
                .push(Reply::Warning(format!("The other version cannot be kept: {}", files::reason(&error))));
            Conflict::Unsure
        })
    }
}

fn merged_map(versions: &Versions, disk: &Arc<Map>, sides: &[Side]) -> Result<Arc<Map>, Conflict> {
    if versions.mine.text == versions.base.text {
        return Ok(disk.clone());
    }
    let base = versions.base.shared_in_dialect(disk.dialect());
    let mine = versions.mine.shared_in_dialect(disk.dialect());
    let text = editor::merge(&base, &mine, disk, sides)?;
    if text == disk.text {
        return Ok(disk.clone());
    }
    Ok(Arc::new(disk.with_text(text)))
}
