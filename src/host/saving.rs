//! Saving looks at the disk first, and writes only over a text that the app has seen.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::Arc;

use super::Worker;
use super::keeper::Keeper;
use crate::app::{Reply, Saved, Versions};
use crate::cub::{Encoding, Map};
use crate::files::{self, Source};

impl Worker {
    /// A change on disk that has not settled may be half of someone's save. Then this one is held until it has.
    pub(super) fn save(&mut self, versions: Versions, is_settled: bool) {
        let disk = self.source().read();
        let is_known = match &disk {
            Ok(disk) => disk.text == versions.base.text || disk.text == versions.mine.text,
            Err(_) => self.told_unreadable.is_some(),
        };
        if !is_settled && !is_known {
            self.held_save = Some(versions);
            return self.watch.expect_change();
        }
        let saved = self.write(&versions, disk);
        self.replies.push(Reply::Saved(saved));
    }

    fn write(&mut self, Versions { base, mine }: &Versions, disk: io::Result<Map>) -> Saved {
        let label = self.source().label();
        let path = match self.source() {
            Source::File(path) => path.clone(),
            _ => return self.moved(files::copy_built_in(&self.folders.working, &label, mine), mine),
        };
        let mut notice = "";
        match disk {
            Ok(Map { oversize: Some(_), .. }) => {
                return Saved::OnlyAsCopy(format!("{label} is now too large to read"));
            }
            Ok(disk) if disk.text == mine.text => {
                return self.saved(self.shared(disk), format!("{label} has no changes to save"));
            }
            Ok(disk) if disk.text != base.text => {
                let loaded = self.load(self.shared(disk));
                self.told_unreadable = None;
                return Saved::Outdated(self.told.insert(loaded).level.clone());
            }
            Ok(disk) => match disk.encoding {
                Encoding::Undecodable => {
                    return Saved::OnlyAsCopy(format!("{label} has bytes that are not UTF-8"));
                }
                Encoding::Utf16 => notice = " as UTF-8; it was UTF-16",
                Encoding::Utf8 => {}
            },
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Saved::Failed(files::reason(&error)),
        }
        match files::save(&path, mine.text.as_bytes()) {
            Ok(()) => self.saved(as_utf8(mine), format!("Saved {label}{notice}")),
            Err(error) => Saved::Failed(files::reason(&error)),
        }
    }

    pub(super) fn save_copy(&mut self, map: &Arc<Map>) -> Saved {
        let path = self.source().path().ok_or(ErrorKind::NotFound.into());
        let copy = path.and_then(|path| {
            files::keep_beside(path, "copy", map.text.as_bytes(), Some(&self.folders.working))
        });
        self.moved(copy, map)
    }

    /// Goes on in the file that was just written.
    fn moved(&mut self, written: io::Result<PathBuf>, map: &Arc<Map>) -> Saved {
        let path = match written {
            Ok(path) => path,
            Err(error) => return Saved::Failed(files::reason(&error)),
        };
        self.keeper.keep(None);
        self.sources[self.index] = Source::File(path);
        self.keeper = Keeper::new(self.folders.state.as_deref(), self.source());
        let (label, name) = (self.source().label(), self.source().file_name().unwrap_or_default());
        self.replies.push(Reply::Moved { label: label.clone(), name });
        // A map of its own, so that the app has it checked again where it now is.
        let map = Arc::new(Map { encoding: Encoding::Utf8, ..Map::clone(map) });
        self.saved(map, format!("Saved a copy as {label}, which is now the file being edited and watched"))
    }

    /// Our own save is no change on disk.
    fn saved(&mut self, map: Arc<Map>, message: String) -> Saved {
        (self.told, self.told_unreadable) = (Some(self.load(map.clone())), None);
        let level = self.set_document(&map);
        let errors =
            if level.report.has_errors() { format!(" ({})", level.report.summary()) } else { String::new() };
        Saved::Done { map, message: message + &errors }
    }
}

fn as_utf8(map: &Arc<Map>) -> Arc<Map> {
    if map.encoding == Encoding::Utf8 {
        map.clone()
    } else {
        Arc::new(Map { encoding: Encoding::Utf8, ..Map::clone(map) })
    }
}
