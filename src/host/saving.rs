//! A save writes only over a text that the app has seen. Otherwise it waits, and the app merges first.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Worker;
use crate::app::{CopyName, Reply, SaveOutcome, Versions};
use crate::cub::{Encoding, Map};
use crate::files::{self, Replacement, Source};

impl Worker {
    pub(super) fn save(&mut self, versions: &Versions) -> SaveOutcome {
        self.is_save_waiting = false;
        let Some(path) = self.source().path().map(PathBuf::from) else {
            let copy = files::copy_built_in(&self.folders.working, &self.source().label(), &versions.mine);
            return self.go_on_in_copy(copy, &versions.mine);
        };
        if let Some(writer) = files::writer_of(&path) {
            return self.wait_for_the_disk(Some(writer.to_string()));
        }
        let disk = self.source().read();
        let is_unreadable = !disk.as_ref().is_ok_and(|disk| disk.oversize.is_none());
        // A file that has only just gone may be half way through "delete, then create".
        if is_unreadable && self.reported_as_unreadable.is_none() {
            return self.wait_for_the_disk(None);
        }
        match disk {
            Ok(disk) => self.save_over(&path, disk, versions),
            Err(error) if error.kind() == ErrorKind::NotFound => self.write(&path, None, &versions.mine),
            Err(error) => SaveOutcome::Failed(files::reason(&error)),
        }
    }

    fn save_over(&mut self, path: &Path, disk: Map, versions: &Versions) -> SaveOutcome {
        let label = self.source().label();
        if disk.oversize.is_some() {
            return SaveOutcome::OnlyAsCopy(format!("{label} is now too large to read"));
        }
        if disk.text == versions.mine.text {
            return self.saved(
                Arc::new(disk).shared_in_dialect(versions.mine.dialect()),
                format!("{label} has no changes to save"),
            );
        }
        if disk.text != versions.base.text {
            return self.wait_for_the_disk(None);
        }
        if disk.encoding == Encoding::Undecodable {
            return SaveOutcome::OnlyAsCopy(format!("{label} has bytes that are not UTF-8"));
        }
        self.write(path, Some(&disk), &versions.mine)
    }

    fn write(&mut self, path: &Path, disk: Option<&Map>, mine: &Arc<Map>) -> SaveOutcome {
        match files::replace_if_unchanged(path, disk, &mine.text) {
            Ok(Replacement::Done) => {
                let was_utf16 = disk.is_some_and(|disk| disk.encoding == Encoding::Utf16);
                let remark = if was_utf16 { " as UTF-8; it was UTF-16" } else { "" };
                self.saved(as_utf8(mine), format!("Saved {}{remark}", self.source().label()))
            }
            Ok(Replacement::Refused { other_save }) => {
                if let Some(kept) = other_save {
                    let text =
                        format!("Two other saves came at the same moment. One is kept in {}", kept.display());
                    self.replies.push(Reply::Warning(text));
                }
                self.wait_for_the_disk(files::writer_of(path).map(|writer| writer.to_string()))
            }
            Err(error) => SaveOutcome::Failed(files::reason(&error)),
        }
    }

    /// The next look at a settled file tells the app what it holds, and that the save may go on.
    fn wait_for_the_disk(&mut self, writer: Option<String>) -> SaveOutcome {
        self.is_save_waiting = true;
        self.watch.expect_change();
        SaveOutcome::DiskIsBusy { writer }
    }

    #[cfg(test)]
    pub fn is_save_waiting(&self) -> bool {
        self.is_save_waiting
    }

    pub(super) fn save_copy(&mut self, map: &Arc<Map>, name: &CopyName) -> SaveOutcome {
        let CopyName::Chosen(name) = name else {
            let copy = files::keep_beside(
                &self.map_path(),
                "copy",
                map.text.as_bytes(),
                Some(&self.folders.working),
            );
            return self.go_on_in_copy(copy, map);
        };
        let path = self.path_beside_the_map(name);
        match files::save_as(&path, map, self.source()) {
            Ok(()) => self.go_on_in_copy(Ok(path), map),
            Err(error) => SaveOutcome::Failed(format!("as {}: {}", path.display(), files::reason(&error))),
        }
    }

    fn go_on_in_copy(&mut self, copy: io::Result<PathBuf>, map: &Arc<Map>) -> SaveOutcome {
        let path = match copy {
            Ok(path) => path,
            Err(error) => return SaveOutcome::Failed(files::reason(&error)),
        };
        let declared = match self.source() {
            Source::BuiltIn(name) => files::declare_copy_of_built_in(name, &path),
            _ => files::declare_copy(&self.map_path(), &path, &self.loader.options.project_file),
        };
        if let Err(error) = declared {
            let why = files::reason(&error);
            self.replies.push(Reply::Warning(format!(
                "The copy lacks its kinds of cells and its light, since cub3d.toml cannot be written: {why}"
            )));
        }
        self.recovery.remove();
        self.sources[self.index] = Source::File(path);
        self.start_recovery_writer();
        // The levels at hand were checked under the old name.
        self.levels = Default::default();
        self.replies.push(Reply::Moved(self.map_name()));
        let label = self.source().label();
        self.saved(
            as_utf8(map),
            format!("Saved a copy as {label}, which is now the file being edited and watched"),
        )
    }

    /// The app knows this text, so the watcher's news of it is no change on disk.
    fn saved(&mut self, map: Arc<Map>, mut message: String) -> SaveOutcome {
        self.levels.reported = Some(self.load(map.clone()));
        self.reported_as_unreadable = None;
        let level = self.set_document(map.clone());
        if level.report.has_errors() {
            message += &format!(" ({})", level.report.summary());
        }
        SaveOutcome::Done { map, message }
    }
}

fn as_utf8(map: &Arc<Map>) -> Arc<Map> {
    if map.encoding == Encoding::Utf8 {
        return map.clone();
    }
    let mut copy = Map::clone(map);
    copy.encoding = Encoding::Utf8;
    Arc::new(copy)
}
