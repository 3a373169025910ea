//! Unsaved edits, kept in the user's state folder against a crash. docs/editing.md gives the format.

use std::borrow::Cow;
use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::Source;
use super::save::{is_free, numbered, save};

/// Every later release must still read this version.
const VERSION: u32 = 1;
/// For one map, so this many games can edit it at once.
const MAX_NAMES: usize = 32;

#[derive(Serialize, Deserialize)]
pub struct Recovery<'a> {
    version: u32,
    /// For a person who looks into the folder.
    map: String,
    /// The text last read from the map's file, or written to it.
    pub base: Cow<'a, str>,
    pub text: Cow<'a, str>,
}

pub fn state_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("cub3d"))
}

/// A game's recovery file for one map. The game locks it, so that another game on that map takes the next name.
pub struct RecoveryFile {
    /// The first of its names.
    pub path: PathBuf,
    map: String,
    claim: Option<Claim>,
}

struct Claim {
    path: PathBuf,
    file: File,
}

impl Claim {
    /// None if another game has it. A file system with no locks lets every claim through.
    fn of(path: &Path) -> io::Result<Option<Self>> {
        let file = File::open(path)?;
        let is_taken = matches!(file.try_lock(), Err(TryLockError::WouldBlock));
        Ok((!is_taken).then(|| Self { path: path.into(), file }))
    }
}

/// Closing alone would leave the lock with a child process that is just starting.
impl Drop for Claim {
    fn drop(&mut self) {
        _ = self.file.unlock();
    }
}

impl RecoveryFile {
    pub fn new(state_folder: &Path, source: &Source) -> Self {
        let map = match source.path() {
            Some(path) => resolved(path).display().to_string(),
            None => format!("built-in:{}", source.label()),
        };
        // FNV-1a. The standard hasher may change between releases, and the name must not.
        let hash = map
            .bytes()
            .fold(0xcbf2_9ce4_8422_2325_u64, |hash, b| (hash ^ u64::from(b)).wrapping_mul(0x100_0000_01b3));
        Self { path: state_folder.join(format!("recovery-{hash:016x}.json")), map, claim: None }
    }

    fn names(&self) -> impl Iterator<Item = PathBuf> {
        numbered(&self.path).take(MAX_NAMES)
    }

    pub fn write(&mut self, base: &str, text: &str) -> io::Result<()> {
        let recovery =
            Recovery { version: VERSION, map: self.map.clone(), base: base.into(), text: text.into() };
        let own = self.claim.as_ref().map(|claim| claim.path.clone());
        let path = own.or_else(|| self.names().find(|path| is_free(path))).ok_or(ErrorKind::AlreadyExists)?;
        let mut folder = DirBuilder::new();
        // The maps in it may be private.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
        folder.recursive(true).create(path.with_file_name(""))?;
        save(&path, &serde_json::to_vec(&recovery)?)?;
        // Saving makes a new file, and the old one has the lock.
        self.claim = Claim::of(&path)?;
        Ok(())
    }

    /// Takes over a file that no running game has.
    ///
    /// One that cannot be understood is moved aside, so that it is not written over, and the error says where.
    pub fn read(&mut self) -> Result<Option<Recovery<'static>>, String> {
        let unreadable =
            |path: &Path, error| format!("{} cannot be read: {}", path.display(), super::reason(&error));
        let claim = |path: PathBuf| Claim::of(&path).map_err(|error| unreadable(&path, error)).transpose();
        let Some(mut claim) = self.names().filter(|path| path.is_file()).find_map(claim).transpose()? else {
            return Ok(None);
        };
        let mut bytes = Vec::new();
        claim.file.read_to_end(&mut bytes).map_err(|error| unreadable(&claim.path, error))?;
        if let Some(recovery) =
            serde_json::from_slice::<Recovery>(&bytes).ok().filter(|found| found.version == VERSION)
        {
            self.claim = Some(claim);
            return Ok(Some(recovery));
        }
        let aside = numbered(&self.path.with_extension("unread.json"))
            .find(|path| is_free(path))
            .filter(|aside| fs::rename(&claim.path, aside).is_ok());
        let kept = aside.as_ref().unwrap_or(&claim.path).display();
        Err(format!("A recovery file is damaged, or from a newer cub3d. It is kept as {kept}"))
    }

    pub fn remove(&mut self) {
        if let Some(claim) = self.claim.take() {
            _ = fs::remove_file(&claim.path);
        }
    }
}

/// The same for every way of naming the file, even once it is deleted.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let through_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(through_folder).unwrap_or(path)
}
