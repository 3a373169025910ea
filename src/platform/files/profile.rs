//! The player's settings and progress files. Each change rereads the file under a lock, so games can share them.
//!
//! Warnings are complete sentences for the user.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use etcetera::BaseStrategy;

use super::read::read_file;
use super::reason;
use super::save::{folder_of, is_free, numbered, open_for_locking, save};
use crate::app::profile::{ParseError, Records, SettingsFile, Stored};

const MAX_FILE_BYTES: u64 = 16 << 20;
/// A game holds the lock for one write. The wait has a limit in case that game is suspended.
const LOCK_TIMEOUT: Duration = Duration::from_secs(2);
const RETRY_DELAY: Duration = Duration::from_millis(5);

pub struct ProfileFiles {
    pub settings: StoredFile<SettingsFile>,
    pub progress: StoredFile<Records>,
}

impl ProfileFiles {
    /// Returns `None` for a user with no home folder.
    pub fn in_the_usual_folders() -> Option<Self> {
        let folders = etcetera::choose_base_strategy().ok()?;
        Some(Self::in_folders(&folders.config_dir(), &folders.data_dir()))
    }

    pub fn in_folders(config_folder: &Path, data_folder: &Path) -> Self {
        Self {
            settings: StoredFile { path: config_folder.join("cub3d/settings.toml"), contents: PhantomData },
            progress: StoredFile { path: data_folder.join("cub3d/progress.json"), contents: PhantomData },
        }
    }
}

pub struct StoredFile<Contents> {
    path: PathBuf,
    contents: PhantomData<Contents>,
}

impl<Contents: Stored> StoredFile<Contents> {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Reads the file, or returns the defaults if it is missing or unusable. Changes nothing on disk.
    pub fn read_or_default(&self) -> Contents {
        match self.read() {
            Ok(Ok(contents)) => contents,
            _ => Contents::default(),
        }
    }

    fn read(&self) -> io::Result<Result<Contents, ParseError>> {
        let bytes = match read_file(&self.path, MAX_FILE_BYTES) {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return Ok(Err(ParseError::Damaged("it is too large".into()))),
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(Ok(Contents::default()));
            }
            Err(error) => return Err(error),
        };
        Ok(match str::from_utf8(&bytes) {
            Ok(text) => Contents::parse(text.trim_start_matches('\u{FEFF}')),
            Err(_) => Err(ParseError::Damaged("it is not UTF-8".into())),
        })
    }

    /// Renames the file if it is damaged or from a newer version, and warns if it cannot be used.
    pub fn inspect(&self, warnings: &mut Vec<String>) {
        let path = self.path.display();
        match self.read() {
            Ok(Ok(_)) => {}
            Ok(Err(flaw)) => {
                if let Err(error) = self.lock().and_then(|_lock| self.read_or_set_aside(warnings)) {
                    warnings.push(format!("{path} {flaw}, and cannot be renamed: {}", reason(&error)));
                }
            }
            Err(error) => warnings.push(format!("{path} cannot be read: {}", reason(&error))),
        }
    }

    pub fn update(&self, change: impl FnOnce(&mut Contents), warnings: &mut Vec<String>) -> io::Result<()> {
        let _lock = self.lock()?;
        let mut contents = self.read_or_set_aside(warnings)?;
        change(&mut contents);
        save(&self.path, contents.to_text().as_bytes())
    }

    /// Call this with the lock held, or it could rename a good file that another game has just written.
    fn read_or_set_aside(&self, warnings: &mut Vec<String>) -> io::Result<Contents> {
        let flaw = match self.read()? {
            Ok(contents) => return Ok(contents),
            Err(flaw) => flaw,
        };
        let extension = self.path.extension().unwrap_or_default().display();
        let first_choice = self.path.with_extension(format!("unread.{extension}"));
        let aside = numbered(&first_choice).find(|name| is_free(name)).ok_or(ErrorKind::AlreadyExists)?;
        fs::rename(&self.path, &aside)?;
        let name = self.path.file_name().unwrap_or_default().display();
        warnings.push(format!("{name} {flaw}. It is kept as {}", aside.display()));
        Ok(Contents::default())
    }

    /// Locks a separate file, since each write replaces the real one.
    fn lock(&self) -> io::Result<Lock> {
        fs::create_dir_all(folder_of(&self.path))?;
        let file = open_for_locking().create(true).open(self.path.with_extension("lock"))?;
        let deadline = Instant::now() + LOCK_TIMEOUT;
        // On a file system without locks, write anyway: the write itself is still atomic.
        while let Err(TryLockError::WouldBlock) = file.try_lock() {
            if Instant::now() >= deadline {
                return Err(io::Error::other("another game has it locked"));
            }
            std::thread::sleep(RETRY_DELAY);
        }
        Ok(Lock(file))
    }
}

struct Lock(File);

/// Unlocks explicitly, since a child process that is starting has a copy of the handle.
impl Drop for Lock {
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::profile::RecordUpdate;
    use crate::testing::Folder;

    #[cfg(unix)]
    #[test]
    fn the_lock_file_is_opened_in_a_way_that_windows_can_lock() {
        let folder = Folder::new();
        let lock = ProfileFiles::in_folders(folder.root(), folder.root()).progress.lock().unwrap();
        assert!(rustix::fs::fcntl_getfl(&lock.0).unwrap().contains(rustix::fs::OFlags::RDWR));
    }

    #[test]
    fn no_other_game_can_write_between_the_reading_and_the_writing_of_a_change() {
        let folder = Folder::new();
        let [one, other] = [(); 2].map(|()| ProfileFiles::in_folders(folder.root(), folder.root()).progress);
        let change = |records: &mut Records| {
            let refusal = other.update(|_| {}, &mut Vec::new()).unwrap_err();
            assert_eq!(refusal.to_string(), "another game has it locked");
            records.add(&RecordUpdate::Reached { campaign: None, level: "2-dungeon.cub".into() });
        };
        one.update(change, &mut Vec::new()).unwrap();
        other.update(|_| {}, &mut Vec::new()).unwrap();
        assert_eq!(one.read_or_default().level_reached(None), Some("2-dungeon.cub"));
    }
}
