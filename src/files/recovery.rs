//! Unsaved edits, kept in the user's state folder against a crash. docs/editing.md gives the format.

use std::borrow::Cow;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::Source;
use super::save::{is_free, numbered, save};

/// Every later release must still read this version.
const VERSION: u32 = 1;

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

/// The recovery file of one map.
pub struct RecoveryFile {
    pub path: PathBuf,
    map: String,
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
        Self { path: state_folder.join(format!("recovery-{hash:016x}.json")), map }
    }

    pub fn write(&self, base: &str, text: &str) -> io::Result<()> {
        let recovery =
            Recovery { version: VERSION, map: self.map.clone(), base: base.into(), text: text.into() };
        self.path.parent().map(fs::create_dir_all).transpose()?;
        save(&self.path, &serde_json::to_vec(&recovery)?)
    }

    /// A file that cannot be understood is moved aside, so that it is not written over, and the error says where.
    pub fn read(&self) -> Result<Option<Recovery<'static>>, String> {
        let bytes = match fs::read(&self.path) {
            Ok(bytes) => bytes,
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            Err(error) => {
                return Err(format!("{} cannot be read: {}", self.path.display(), super::reason(&error)));
            }
        };
        if let Some(recovery) =
            serde_json::from_slice::<Recovery>(&bytes).ok().filter(|found| found.version == VERSION)
        {
            return Ok(Some(recovery));
        }
        let aside = numbered(&self.path)
            .find(|path| is_free(path))
            .filter(|aside| fs::rename(&self.path, aside).is_ok());
        let kept = aside.as_ref().unwrap_or(&self.path).display();
        Err(format!("A recovery file is damaged, or from a newer cub3d. It is kept as {kept}"))
    }

    pub fn remove(&self) {
        _ = fs::remove_file(&self.path);
    }
}

/// The same for every way of naming the file, even once it is deleted.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let through_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(through_folder).unwrap_or(path)
}
