//! Merges the files on disk into the document.

use std::path::PathBuf;
use std::sync::Arc;

use super::Worker;
use crate::app::{MergeConflict, MergeRequest, Merged, Reply, Versions};
use crate::editor::{self, Clash, Difference, Merge, SettingClash, Side, Trail};
use crate::format::cub::Map;
use crate::level::Texts;
use crate::level::project;
use crate::level::project::ValueClash;
use crate::platform::files;

impl Worker {
    pub(super) fn merge(&mut self, request: &MergeRequest) -> Result<Merged, MergeConflict> {
        let MergeRequest { versions: Versions { base, mine }, disk, answers, .. } = request;
        let project = project::merge(&base.project, &mine.project, &disk.project, &answers.keeps_my_values)
            .map_err(|clashes| {
            MergeConflict::ProjectClashes(clashes.into_iter().map(as_clash).collect())
        })?;
        let disk = base.with_map(disk.map.as_ref().unwrap_or(&base.map).clone()).with_project(project);
        let (map, trail, other_version) = match answers.for_the_whole_map {
            None => {
                let Merge { map, trail, .. } = self.merge_maps(request, &disk)?;
                (map, trail, None)
            }
            Some(Side::Mine) => {
                let map = Arc::new(disk.map.with_text(mine.map.text.clone()));
                (map, Trail::unknown(), Some(self.keep_other_version("disk", &disk.map)?))
            }
            Some(Side::Disk) => {
                (disk.map.clone(), Trail::default(), Some(self.keep_other_version("mine", &mine.map)?))
            }
        };
        let level = self.set_document(Texts { map, ..disk });
        let difference_from = |old: &Arc<Map>| Difference::between(old, &level.map);
        let floating = request.floating.as_ref().filter(|_| answers.for_the_whole_map != Some(Side::Disk));
        Ok(Merged {
            edits: editor::text_edits(&mine.map.text, &level.map.text),
            difference_from_document: difference_from(&mine.map),
            difference_from_last_good_map: request.last_good_map.as_ref().map(difference_from),
            floating: floating.and_then(|floating| floating.carried_over_to(&level.map)),
            trail,
            other_version,
            level,
        })
    }

    fn merge_maps(&self, request: &MergeRequest, disk: &Texts) -> Result<Merge, MergeConflict> {
        let MergeRequest { versions, trail, answers, .. } = request;
        let [base, mine] =
            [&versions.base, &versions.mine].map(|texts| texts.map.shared_in_dialect(disk.map.dialect()));
        let mut merge = editor::merge([&base, &mine, &disk.map], trail, &answers.for_each_clash)
            .ok_or(MergeConflict::NoMerge)?;
        if merge.map.encoding != disk.map.encoding {
            merge.map = Arc::new(disk.map.with_text(merge.map.text.clone()));
        }
        if !merge.doubts.is_empty() && !answers.accepts_the_proposal {
            let level = self.load(disk.with_map(merge.map)).level;
            return Err(MergeConflict::Proposal {
                level,
                doubts: merge.doubts,
                doubtful_cells: merge.doubtful_cells,
            });
        }
        if merge.clashes.len() > answers.for_each_clash.len() {
            return Err(MergeConflict::MapClashes(merge.clashes));
        }
        Ok(merge)
    }

    /// Saves the version that was not chosen. If that fails, the user is asked again.
    fn keep_other_version(&mut self, label: &str, map: &Map) -> Result<PathBuf, MergeConflict> {
        let state_folder = self.folders.state.as_deref();
        files::keep_beside(&self.map_path(), label, map.text.as_bytes(), state_folder).map_err(|error| {
            self.replies.push(Reply::Warning(format!(
                "Cannot save a copy of the other version: {}",
                files::reason(&error)
            )));
            MergeConflict::NoMerge
        })
    }
}

fn as_clash(ValueClash { name, mine, disk }: ValueClash) -> Clash {
    Clash::Setting(SettingClash { name, mine, disk })
}
