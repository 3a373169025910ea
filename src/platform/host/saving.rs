//! A save writes only over texts that the app has seen. Otherwise it waits, and the app merges first.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Worker;
use crate::app::{CopyName, Reply, SaveOutcome, Versions};
use crate::format::cub::{Encoding, Map};
use crate::level::Texts;
use crate::level::project::ProjectFile;
use crate::platform::files::{self, Replacement, Source};

/// The outcome of a save that stops early.
type Stop = Box<SaveOutcome>;

impl Worker {
    pub(super) fn save(&mut self, versions: &Versions) -> SaveOutcome {
        self.is_save_waiting = false;
        self.write_both_files(versions).unwrap_or_else(|outcome| *outcome)
    }

    /// The project file is written first, so that the map on disk never has a cell that is not declared.
    fn write_both_files(&mut self, versions: &Versions) -> Result<SaveOutcome, Stop> {
        let Versions { base, mine } = versions;
        let path = self.source().path().map(PathBuf::from).ok_or(SaveOutcome::NeedsAName)?;
        let old_map = self.map_to_replace(&path, versions)?;
        let has_a_new_map = old_map.as_ref().is_none_or(|old| old.text != mine.map.text);
        let has_a_new_project = mine.project.text() != base.project.text();
        if has_a_new_project {
            let old_project = self.project_to_replace(versions)?;
            // The game may be killed between the two files.
            self.recovery.keep(versions.clone());
            self.write_recovery();
            // Kinds that the save removes stay until the map that uses them is replaced.
            let interim = mine.project.with_kinds_and_keys_of(&old_project).ok().filter(|_| has_a_new_map);
            let interim = interim.as_ref().unwrap_or(&mine.project);
            let mut written = self.write_project(&old_project, interim)?;
            if has_a_new_map {
                self.write_map(&path, old_map.as_ref(), &mine.map)?;
                written = self.write_project(&written, &mine.project)?;
            }
            // Another program may have saved an older text over ours, and the map needs ours.
            if self.read_project().text() != written.text() {
                return Err(self.wait_for(&written.location.path));
            }
        } else if has_a_new_map {
            self.write_map(&path, old_map.as_ref(), &mine.map)?;
        }

        let label = self.source().label();
        let mut message = match (has_a_new_map || mine.map.text != base.map.text, has_a_new_project) {
            (true, true) => format!("Saved {label} and {}", mine.project.location.label),
            (true, false) => format!("Saved {label}"),
            (false, true) => format!("Saved {}", mine.project.location.label),
            (false, false) => format!("{label} has no changes to save"),
        };
        let mut texts = mine.clone();
        let old_encoding = old_map.map_or(Encoding::Utf8, |old| old.encoding);
        texts.map = with_encoding(&mine.map, if has_a_new_map { Encoding::Utf8 } else { old_encoding });
        if (has_a_new_map && old_encoding == Encoding::Utf16)
            || (has_a_new_project && mine.project.encoding == Encoding::Utf16)
        {
            message += " as UTF-8; it was UTF-16";
        }
        if has_a_new_project {
            texts.project.encoding = Encoding::Utf8;
        }
        self.record_save(&texts, &mut message);
        Ok(SaveOutcome::Done { texts, message })
    }

    /// Returns the map on disk if the save may go ahead, or `None` if the file is gone.
    fn map_to_replace(&mut self, path: &Path, versions: &Versions) -> Result<Option<Map>, Stop> {
        if files::is_open_for_writing(path) {
            return Err(self.wait_for(path));
        }
        let disk = self.source().read();
        let is_unreadable = !disk.as_ref().is_ok_and(|disk| disk.oversize.is_none());
        // A file that has only just gone may be half way through "delete, then create".
        if is_unreadable && self.reported_as_unreadable.is_none() {
            return Err(self.wait_for(path));
        }
        let disk = match disk {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            outcome => outcome.map_err(failure)?,
        };
        let label = self.source().label();
        if disk.oversize.is_some() {
            return Err(SaveOutcome::OnlyAsCopy(format!("{label} is now too large to read")).into());
        }
        if disk.text == versions.mine.map.text {
            return Ok(Some(disk));
        }
        if disk.text != versions.base.map.text {
            return Err(self.wait_for(path));
        }
        if disk.encoding == Encoding::Undecodable {
            return Err(SaveOutcome::OnlyAsCopy(format!("{label} has bytes that are not UTF-8")).into());
        }
        Ok(Some(disk))
    }

    /// Returns the project file on disk, if the save may go ahead.
    fn project_to_replace(&mut self, Versions { base, mine }: &Versions) -> Result<ProjectFile, Stop> {
        let disk = self.read_project();
        disk.require_writable().map_err(SaveOutcome::Failed)?;
        let is_known = [base, mine].iter().any(|texts| texts.project.text() == disk.text());
        if !is_known
            || !disk.is_in_the_place_of(&mine.project)
            || files::is_open_for_writing(&disk.location.path)
        {
            return Err(self.wait_for(&disk.location.path));
        }
        if files::would_be_new_in_home(&disk.location.path, &self.loader.options) {
            let why = "The level now needs a cub3d.toml, which does not belong in your home folder";
            return Err(SaveOutcome::OnlyAsCopy(why.into()).into());
        }
        Ok(disk)
    }

    fn write_map(&mut self, path: &Path, old: Option<&Map>, new: &Map) -> Result<(), Stop> {
        let replacement = files::replace_if_unchanged(path, old, &new.text);
        self.require_done(replacement, path)
    }

    /// Returns the file as it now is on disk.
    fn write_project(&mut self, old: &ProjectFile, new: &ProjectFile) -> Result<ProjectFile, Stop> {
        self.require_done(files::replace_project_file(old, new.text()), &old.location.path)?;
        let mut written = new.clone();
        written.encoding = if old.text() == new.text() { old.encoding } else { Encoding::Utf8 };
        Ok(written)
    }

    fn require_done(&mut self, replacement: io::Result<Replacement>, path: &Path) -> Result<(), Stop> {
        let Replacement::Refused { other_save } = replacement.map_err(failure)? else { return Ok(()) };
        if let Some(kept) = other_save {
            let text = format!("Two other saves came at the same moment. One is kept in {}", kept.display());
            self.replies.push(Reply::Warning(text));
        }
        Err(self.wait_for(path))
    }

    /// Pauses the save. Once the files have settled, the app gets their texts and resumes it.
    fn wait_for(&mut self, path: &Path) -> Stop {
        self.is_save_waiting = true;
        self.watch.expect_change();
        let name = path.file_name().unwrap_or_default().display();
        Box::new(SaveOutcome::DiskIsBusy(match files::writer_of(path) {
            Some(writer) => format!("{writer} is still writing {name}"),
            None => format!("{name} has just changed on disk"),
        }))
    }

    #[cfg(test)]
    pub fn is_save_waiting(&self) -> bool {
        self.is_save_waiting
    }

    pub(super) fn save_copy(&mut self, original: Texts, name: &CopyName) -> SaveOutcome {
        let (path, mut copy) = match self.write_copy(&original, name) {
            Ok(written) => written,
            Err(error) => return SaveOutcome::Failed(files::reason(&error)),
        };
        self.recovery.remove();
        self.sources[self.index] = Source::File(files::short_path(&path).into());
        self.start_recovery_writer();
        // The cached levels were checked under the old name.
        self.levels = Default::default();
        copy.map = with_encoding(&copy.map, Encoding::Utf8);
        let mut message = format!("Saved as {}", self.source().label());
        self.record_save(&copy, &mut message);
        SaveOutcome::Moved { name: Box::new(self.map_name()), original, copy, message }
    }

    fn write_copy(&self, texts: &Texts, name: &CopyName) -> io::Result<(PathBuf, Texts)> {
        let level = self.load(texts.clone()).level;
        let (source, loader) = (self.source(), &self.loader);
        let map_path = self.map_path();
        let CopyName::Chosen(name) = name else {
            if files::would_be_new_in_home(&texts.project.location.path, &loader.options)
                && !texts.project.text().is_empty()
            {
                return files::carry_to_a_new_folder(&level, source, &map_path, loader);
            }
            return files::carry_to_a_copy(&level, source, map_path.parent().unwrap_or(&map_path), loader)
                .or_else(|_| files::carry_to_a_copy(&level, source, &self.folders.working, loader));
        };
        let path = self.path_beside_the_map(name);
        // A built-in level has no folder, unless the name gives it one.
        let needs_a_folder = source.path().is_none() && !name.contains(std::path::is_separator);
        let carry = if needs_a_folder { files::carry_to_a_new_folder } else { files::carry };
        carry(&level, source, &path, loader)
            .map_err(|error| io::Error::other(format!("as {}: {}", path.display(), files::reason(&error))))
    }

    /// Remembers the saved texts, so that our own write is not reported as a change on disk.
    fn record_save(&mut self, texts: &Texts, message: &mut String) {
        self.levels.reported = Some(self.load(texts.clone()));
        self.reported_as_unreadable = None;
        // The app drops the changes on disk that it has not merged yet, so any change to the project file is reported again.
        self.read_project();
        self.watch.expect_change();
        let level = self.set_document(texts.clone());
        if level.report.has_errors() {
            *message += &format!(" ({})", level.report.summary());
        }
    }
}

fn failure(error: io::Error) -> SaveOutcome {
    SaveOutcome::Failed(files::reason(&error))
}

fn with_encoding(map: &Arc<Map>, encoding: Encoding) -> Arc<Map> {
    if map.encoding == encoding {
        return map.clone();
    }
    let mut copy = Map::clone(map);
    copy.encoding = encoding;
    Arc::new(copy)
}
