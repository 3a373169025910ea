//! Locks recovery files, to tell a running game's file from one that a crashed game left.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tempfile::TempPath;

use crate::platform::files::save::{
    draft_beside, open_for_locking, put_in_free_place, put_in_place, sync_folder_of,
};

/// A recovery file that this game holds open, and locked if the file system can.
pub(super) struct Claim {
    path: PathBuf,
    /// `None` if the file had to be closed, and another game has taken it since.
    file: Option<File>,
}

pub(super) enum Attempt {
    Locked(Claim),
    HeldByAnotherGame,
    /// The file system has no locks, so another game may have the file.
    CannotLock(Claim, io::Error),
}

impl Attempt {
    /// The open file, even if it could not be locked. Other games then check its `Owner` instead.
    fn into_file(self) -> Option<File> {
        match self {
            Self::Locked(mut claim) | Self::CannotLock(mut claim, _) => claim.file.take(),
            Self::HeldByAnotherGame => None,
        }
    }
}

impl Claim {
    pub fn attempt(path: &Path) -> io::Result<Attempt> {
        let file = open_for_locking().open(path)?;
        let lock = try_lock(&file);
        let claim = Self { path: path.into(), file: Some(file) };
        Ok(match lock {
            Ok(()) if claim.is_still_in_place() => Attempt::Locked(claim),
            // Its game has just put a newer file there, and let go of this one.
            Ok(()) | Err(TryLockError::WouldBlock) => Attempt::HeldByAnotherGame,
            Err(TryLockError::Error(error)) => Attempt::CannotLock(claim, error),
        })
    }

    /// Writes a new recovery file. Fails if another game has just taken the name.
    pub fn create(path: PathBuf, bytes: &[u8]) -> io::Result<Self> {
        let mut claim = Self { path, file: None };
        claim.write(bytes, put_in_free_place)?;
        Ok(claim)
    }

    pub fn rewrite(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.write(bytes, put_in_place)
    }

    fn write(&mut self, bytes: &[u8], rename: fn(&mut TempPath, &Path) -> io::Result<()>) -> io::Result<()> {
        let mut draft = draft_beside(&self.path, bytes)?;
        // The lock is taken before the file has its name, so that no other game finds it free.
        let mut new = Self { path: self.path.clone(), file: Self::attempt(&draft)?.into_file() };
        if rename(&mut draft, &self.path).is_ok() {
            *self = new;
            sync_folder_of(&self.path);
            return Ok(());
        }
        // Windows and its shared folders may refuse to rename a file that is open, or to replace one.
        let had_a_file = self.file.is_some();
        new.close();
        self.close();
        let outcome = rename(&mut draft, &self.path);
        if outcome.is_ok() || had_a_file {
            self.file = Self::attempt(&self.path)?.into_file();
        }
        sync_folder_of(&self.path);
        outcome
    }

    pub fn read(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.as_ref().ok_or(io::ErrorKind::NotFound)?.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Whether the path still names the file that is held. The folder may have been cleared meanwhile.
    pub fn is_still_in_place(&self) -> bool {
        match (self.file.as_ref().map(File::metadata), fs::metadata(&self.path)) {
            (Some(Ok(held)), Ok(named)) => are_the_same_file(&held, &named),
            _ => false,
        }
    }

    pub fn remove_file(mut self) {
        if self.is_still_in_place() && fs::remove_file(&self.path).is_err() {
            self.close();
            _ = fs::remove_file(&self.path);
        }
    }

    /// Unlocks and closes the file. A child process that is starting has a copy of the handle, and would keep the lock.
    fn close(&mut self) {
        if let Some(file) = self.file.take() {
            _ = file.unlock();
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.close();
    }
}

#[cfg(unix)]
fn are_the_same_file(one: &fs::Metadata, other: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    one.dev() == other.dev() && one.ino() == other.ino()
}

#[cfg(not(unix))]
fn are_the_same_file(one: &fs::Metadata, other: &fs::Metadata) -> bool {
    one.len() == other.len() && one.modified().ok() == other.modified().ok()
}

#[cfg(not(test))]
fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}

#[cfg(test)]
thread_local!(pub static CAN_LOCK: std::cell::Cell<bool> = const { std::cell::Cell::new(true) });

/// In tests, locks behave as on NFS: they need a file that is open for writing, and the server may have none.
#[cfg(test)]
fn try_lock(mut file: &File) -> Result<(), TryLockError> {
    if !CAN_LOCK.get() {
        return Err(TryLockError::Error(io::Error::other("no locks available")));
    }
    io::Write::write(&mut file, &[]).map_err(TryLockError::Error)?;
    file.try_lock()
}

/// A process on one machine.
#[derive(Serialize, Deserialize)]
pub(super) struct Owner {
    host: String,
    process: u32,
}

#[cfg(unix)]
impl Owner {
    pub fn this_process() -> Option<Self> {
        let host = rustix::system::uname().nodename().to_string_lossy().into();
        Some(Self { host, process: std::process::id() })
    }

    /// False for a process on another machine, since it cannot be checked.
    pub fn is_known_to_have_ended(&self) -> bool {
        use rustix::process::{Pid, test_kill_process};

        let is_on_this_machine = Self::this_process().is_some_and(|own| own.host == self.host);
        let process = i32::try_from(self.process).ok().and_then(Pid::from_raw);
        is_on_this_machine
            && process.is_none_or(|process| test_kill_process(process) == Err(rustix::io::Errno::SRCH))
    }
}

#[cfg(not(unix))]
impl Owner {
    pub fn this_process() -> Option<Self> {
        None
    }

    pub fn is_known_to_have_ended(&self) -> bool {
        false
    }
}
