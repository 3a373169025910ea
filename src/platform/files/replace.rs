//! Saves a map only over the text that the caller has seen, even if another program saves at the same moment.
//!
//! Checking first and renaming afterwards would be a race. So the new file and the old one trade places, and
//! the old one is checked under its hidden name. If it has changed, it is put back.

#[cfg(all(test, unix))]
mod tests;

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::read::{read_file, reason};
use super::save::{
    draft_beside, folder_of, free_name_for_version, hidden_names, is_free, link_target, patiently,
    put_in_free_place, sync_folder_of,
};
use super::seam::{Moment, reach};
use super::writers::is_open_for_writing;
use crate::format::cub::{self, Encoding, Map};

#[derive(Debug, PartialEq, Eq)]
pub enum Replacement {
    Done,
    /// Another program has changed the file, or is writing it. The file is as that program left it.
    Refused {
        /// Where a second outside save was kept, if two happened during ours. The file has the other one.
        other_save: Option<PathBuf>,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Contents<'a> {
    pub text: &'a str,
    pub encoding: Encoding,
}

const REFUSED: Replacement = Replacement::Refused { other_save: None };

/// Writes the text if the file still holds `expected`. `None` means that there must be no file.
pub fn replace_if_unchanged(path: &Path, expected: Option<&Map>, text: &str) -> io::Result<Replacement> {
    let expected = expected.map(|map| Contents { text: &map.text, encoding: map.encoding });
    replace_contents_if_unchanged(path, expected, text)
}

pub(super) fn replace_contents_if_unchanged(
    path: &Path,
    expected: Option<Contents>,
    text: &str,
) -> io::Result<Replacement> {
    let target = link_target(path);
    let mut draft = draft_beside(&target, text.as_bytes())?;
    reach(Moment::BeforeTrade, &target)?;
    let outcome = match expected {
        Some(expected) => replace_existing(draft, &target, expected, text),
        None => put_in_free_place(&mut draft, &target).map(|()| Replacement::Done),
    };
    sync_folder_of(&target);
    match outcome {
        Err(error) if matches!(error.kind(), ErrorKind::AlreadyExists | ErrorKind::NotFound) => Ok(REFUSED),
        outcome => outcome,
    }
}

/// Replaces an existing file. `hidden` holds our draft at first, and after each trade the target's old file.
fn replace_existing(
    mut hidden: TempPath,
    target: &Path,
    expected: Contents,
    text: &str,
) -> io::Result<Replacement> {
    let ours = Contents { text, encoding: Encoding::Utf8 };
    match trade_places(&mut hidden, target) {
        Ok(()) => {}
        Err(FailedTrade { error, displaced: Some(old_file) }) if is_free(target) => {
            let kept = keep(old_file, target);
            return Err(io::Error::other(format!(
                "{}; the old file is now {}",
                reason(&error),
                kept.display()
            )));
        }
        Err(FailedTrade { displaced: Some(old_file), .. }) if !is_finished_and_holds(&old_file, expected) => {
            return Ok(keep_other_save(old_file, target));
        }
        Err(failure) => return Err(failure.error),
    }
    _ = reach(Moment::AfterTrade, target);
    if is_finished_and_holds(&hidden, expected) {
        return Ok(Replacement::Done);
    }

    _ = reach(Moment::BeforeTradeBack, target);
    let mut outcome = trade_places(&mut hidden, target);
    if outcome.is_ok() {
        _ = reach(Moment::AfterTradeBack, target);
        if is_finished_and_holds(&hidden, ours) {
            return Ok(REFUSED);
        }
        // A second outside save replaced ours. It is the newer one, so it gets the name.
        outcome = trade_places(&mut hidden, target);
    }
    if let Err(FailedTrade { displaced: Some(file), .. }) = outcome
        && !is_finished_and_holds(&file, ours)
    {
        keep(file, target);
    }
    Ok(keep_other_save(hidden, target))
}

/// Whether the file is complete and has these contents. Writers are checked first, so none can write after the read.
fn is_finished_and_holds(path: &Path, contents: Contents) -> bool {
    if is_open_for_writing(path) {
        return false;
    }
    let Ok(Some(bytes)) = read_file(path, cub::MAX_FILE_BYTES) else {
        return false;
    };
    let (found_text, found_encoding) = cub::decode(&bytes);
    found_text == contents.text && found_encoding == contents.encoding
}

fn keep_other_save(file: TempPath, target: &Path) -> Replacement {
    Replacement::Refused { other_save: Some(keep(file, target)) }
}

/// Renames the hidden file to a visible name beside the target, if it can. Returns where the file is.
fn keep(mut file: TempPath, target: &Path) -> PathBuf {
    file.disable_cleanup(true);
    match free_name_for_version(target, "disk", folder_of(target)) {
        Ok(name) if put_in_free_place(&mut file, &name).is_ok() => name,
        _ => file.to_path_buf(),
    }
}

struct FailedTrade {
    error: io::Error,
    /// The target's old file, if it has left its name and cannot go back.
    displaced: Option<TempPath>,
}

impl From<io::Error> for FailedTrade {
    fn from(error: io::Error) -> Self {
        Self { error, displaced: None }
    }
}

/// Exchanges the hidden file and the target.
fn trade_places(hidden: &mut TempPath, target: &Path) -> Result<(), FailedTrade> {
    if reach(Moment::Rename, target).and_then(|()| exchange(hidden, target)).is_ok() {
        return Ok(());
    }
    // Windows and network shares cannot exchange two files. Neither of these two steps overwrites a save.
    reach(Moment::Rename, target)?;
    // No empty file reserves the name: a watcher would open it, and Windows could then not replace it.
    let move_aside = |name: &Path| {
        if is_free(name) {
            patiently(|| fs::rename(target, name))
        } else {
            Err(ErrorKind::AlreadyExists.into())
        }
    };
    let mut old_file = hidden_names().make_in(folder_of(target), move_aside)?.into_temp_path();
    if let Err(error) = reach(Moment::WithinTrade, target).and_then(|()| put_in_free_place(hidden, target)) {
        let is_back = put_in_free_place(&mut old_file, target).is_ok();
        return Err(FailedTrade { error, displaced: if is_back { None } else { Some(old_file) } });
    }
    *hidden = old_file;
    Ok(())
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};

    #[cfg(test)]
    if !super::seam::CAN_EXCHANGE.get() {
        return Err(ErrorKind::Unsupported.into());
    }
    Ok(renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}
