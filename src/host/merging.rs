//! Brings what is on disk into the document.

use std::path::PathBuf;
use std::sync::Arc;

use super::Worker;
use crate::app::{MergeConflict, MergeRequest, Merged, Reply, Versions};
use crate::cub::Map;
use crate::editor::{self, Conflict, Difference, Side};
use crate::level::Texts;
use crate::{files, project};

impl Worker {
    pub(super) fn merge(&mut self, request: &MergeRequest) -> Result<Merged, MergeConflict> {
        let MergeRequest { versions: Versions { base, mine }, disk, answers, .. } = request;
        let project = project::merge(&base.project, &mine.project, &disk.project, &answers.keeps_my_values)
            .map_err(MergeConflict::Project)?;
        let disk = base.with_map(disk.map.as_ref().unwrap_or(&base.map).clone()).with_project(project);
        let (map, other_version) = self.merge_maps(request, &disk.map).map_err(MergeConflict::Map)?;
        let level = self.set_document(Texts { map, ..disk });
        let difference_from = |old: &Arc<Map>| Difference::between(old, &level.map);
        Ok(Merged {
            edits: editor::text_edits(&mine.map.text, &level.map.text),
            difference_from_document: difference_from(&mine.map),
            difference_from_last_good_map: request.last_good_map.as_ref().map(difference_from),
            other_version,
            level,
        })
    }

    /// Also returns the file that keeps the other version, if the user chose a whole one.
    fn merge_maps(
        &mut self,
        request: &MergeRequest,
        disk: &Arc<Map>,
    ) -> Result<(Arc<Map>, Option<PathBuf>), Conflict> {
        let mine = &request.versions.mine.map;
        Ok(match request.answers.for_the_whole_map {
            None => (merged_map(&request.versions, disk, &request.answers.for_each_clash)?, None),
            Some(Side::Mine) => {
                (Arc::new(disk.with_text(mine.text.clone())), Some(self.keep_other_version("disk", disk)?))
            }
            Some(Side::Disk) => (disk.clone(), Some(self.keep_other_version("mine", mine)?)),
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
    if versions.mine.map.text == versions.base.map.text {
        return Ok(disk.clone());
    }
    let base = versions.base.map.shared_in_dialect(disk.dialect());
    let mine = versions.mine.map.shared_in_dialect(disk.dialect());
    let text = editor::merge(&base, &mine, disk, sides)?;
    if text == disk.text {
        return Ok(disk.clone());
    }
    Ok(Arc::new(disk.with_text(text)))
}
