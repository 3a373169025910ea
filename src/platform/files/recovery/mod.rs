//! Unsaved edits, kept in the user's state folder against a crash. docs/saving.md gives the format.

mod claim;

use std::borrow::Cow;
use std::fs::{self, DirBuilder};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::{Deserialize, Serialize};

use super::identity::lasting_name_of;
use super::save::{folder_of, is_free, numbered};
use super::{Source, reason};
use crate::app::profile::fnv1a;
use crate::level::Texts;
#[cfg(test)]
pub use claim::CAN_LOCK;
use claim::{Attempt, Claim, Owner};

/// Every later release must still read these versions. Fields may be added, as long as they can be left out.
const VERSION_OF_A_MAP: u32 = 1;
/// It has `project` too. An older cub3d sets such a file aside, and does not restore half of it.
const VERSION_WITH_A_PROJECT: u32 = 2;
/// One map has at most this many recovery files, so this many games can edit it at once.
const MAX_FILES: usize = 32;

#[derive(Serialize, Deserialize)]
pub struct Recovery<'a> {
    version: u32,
    /// The map's path is here for a person who looks into the folder.
    map: String,
    /// The game that wrote the file. It counts only where files cannot be locked.
    #[serde(default)]
    owner: Option<Owner>,
    /// The text last read from the map's file, or written to it.
    pub base: Cow<'a, str>,
    pub text: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub project: Option<RecoveredProject<'a>>,
}

/// The project file, if it has unsaved edits.
#[derive(Serialize, Deserialize)]
pub struct RecoveredProject<'a> {
    pub path: Cow<'a, str>,
    /// The map's path from the project file's folder.
    pub map: Option<String>,
    pub base: Cow<'a, str>,
    pub text: Cow<'a, str>,
}

pub fn state_folder() -> Option<PathBuf> {
    let folders = etcetera::choose_base_strategy().ok()?;
    Some(folders.state_dir().unwrap_or_else(|| folders.data_dir()).join("cub3d"))
}

/// A game's recovery file for one map. The game locks it, so that another game on that map takes the next name.
pub struct RecoveryFile {
    first_name: PathBuf,
    map: String,
    claim: Option<Claim>,
}

impl RecoveryFile {
    pub fn new(state_folder: &Path, source: &Source) -> Self {
        let map = lasting_name_of(source);
        let first_name = state_folder.join(format!("recovery-{:016x}.json", fnv1a(map.bytes())));
        Self { first_name, map, claim: None }
    }

    pub fn first_name(&self) -> &Path {
        &self.first_name
    }

    /// Whether any run of the game has left unsaved edits of the map.
    pub fn exists(&self) -> bool {
        self.names().any(|name| name.is_file())
    }

    fn names(&self) -> impl Iterator<Item = PathBuf> {
        numbered(&self.first_name).take(MAX_FILES)
    }

    pub fn write(&mut self, base: &Texts, mine: &Texts) -> io::Result<()> {
        let project = (mine.project.text() != base.project.text()).then(|| RecoveredProject {
            path: mine.project.location.path.to_string_lossy(),
            map: mine.project.map_path.clone(),
            base: base.project.text().into(),
            text: mine.project.text().into(),
        });
        let recovery = Recovery {
            version: if project.is_some() { VERSION_WITH_A_PROJECT } else { VERSION_OF_A_MAP },
            map: self.map.clone(),
            owner: Owner::this_process(),
            base: base.map.text.as_str().into(),
            text: mine.map.text.as_str().into(),
            project,
        };
        let bytes = serde_json::to_vec(&recovery)?;
        create_private_folder(folder_of(&self.first_name))?;
        match &mut self.claim {
            Some(claim) if claim.is_still_in_place() => claim.rewrite(&bytes),
            _ => {
                let name = self.names().find(|name| is_free(name)).ok_or(ErrorKind::AlreadyExists)?;
                self.claim = Some(Claim::create(name, &bytes)?);
                Ok(())
            }
        }
    }

    /// Takes over a file that no running game has. An error is a sentence for the user.
    pub fn take_over(&mut self) -> Result<Option<Recovery<'static>>, String> {
        let mut first_error = None;
        let names: Vec<PathBuf> = self.names().filter(|name| name.is_file()).collect();
        for name in names {
            match self.take_over_file(&name) {
                Ok(Some(recovery)) => return Ok(Some(recovery)),
                Ok(None) => {}
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        first_error.map_or(Ok(None), Err)
    }

    fn take_over_file(&mut self, name: &Path) -> Result<Option<Recovery<'static>>, String> {
        let unreadable = |error: io::Error| format!("{} cannot be read: {}", name.display(), reason(&error));
        let (mut claim, lock_error) = match Claim::attempt(name).map_err(unreadable)? {
            Attempt::Locked(claim) => (claim, None),
            Attempt::CannotLock(claim, error) => (claim, Some(error)),
            Attempt::HeldByAnotherGame => return Ok(None),
        };
        let bytes = claim.read().map_err(unreadable)?;
        let recovery = serde_json::from_slice::<Recovery>(&bytes)
            .ok()
            .filter(|found| (VERSION_OF_A_MAP..=VERSION_WITH_A_PROJECT).contains(&found.version));
        if let Some(error) = lock_error {
            let owner = recovery.as_ref().and_then(|recovery| recovery.owner.as_ref());
            if !owner.is_some_and(Owner::is_known_to_have_ended) {
                return Err(format!(
                    "{} holds unsaved edits, but cannot be locked ({}). Another game may have it, so it is left alone.",
                    name.display(),
                    reason(&error)
                ));
            }
        }
        if recovery.is_none() {
            let kept = self.move_aside(name);
            return Err(format!(
                "A recovery file is damaged, or from a newer cub3d. It is kept as {}",
                kept.display()
            ));
        }
        self.claim = Some(claim);
        Ok(recovery)
    }

    /// Returns where the file now is.
    fn move_aside(&self, name: &Path) -> PathBuf {
        match numbered(&self.first_name.with_extension("unread.json")).find(|aside| is_free(aside)) {
            Some(aside) if fs::rename(name, &aside).is_ok() => aside,
            _ => name.into(),
        }
    }

    pub fn remove(&mut self) {
        if let Some(claim) = self.claim.take() {
            claim.remove_file();
        }
    }
}

/// The maps in the folder may be private.
pub(super) fn create_private_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}
