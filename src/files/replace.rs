//! Saves a map only over the text that the caller has seen, even if another program saves at the same moment.
//!
//! To look first and rename afterwards would leave a gap between the two. So the new file and the old one trade
//! places, and the old one is looked at once nobody else can open it by its name. If it is a surprise, it goes back.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{fs, mem};

use tempfile::TempPath;

use super::read::read_file;
use super::save::{
    draft_beside, folder_of, free_name_for_version, hidden_names, link_target, sync_folder_of,
};
use super::writers::is_open_for_writing;
use crate::cub::{self, Encoding, Map};

#[derive(Debug, PartialEq, Eq)]
pub enum Replacement {
    Done,
    /// Another program has changed the file, or is writing it. The file is as that program left it.
    Refused {
        /// If two other saves fell within ours, the file has one, and the other is kept under this name.
        other_save: Option<PathBuf>,
    },
}

/// The moments between the steps of a replacement. A test places another program's save at each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    BeforeDraft,
    BeforeTrade,
    AfterTrade,
    BeforeTradeBack,
    AfterTradeBack,
}

#[derive(Clone, Copy)]
pub(super) struct Contents<'a> {
    pub text: &'a str,
    pub encoding: Encoding,
}

const REFUSED: Replacement = Replacement::Refused { other_save: None };

/// `expected` is the map that the file should hold, or none if there should be no file.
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
    reach(Moment::BeforeDraft);
    let draft = draft_beside(&target, text.as_bytes())?.into_temp_path();
    reach(Moment::BeforeTrade);
    let outcome = match expected {
        Some(expected) => replace_existing(draft, &target, expected, text),
        None => create_missing(draft, &target),
    };
    sync_folder_of(&target);
    outcome
}

fn create_missing(draft: TempPath, target: &Path) -> io::Result<Replacement> {
    match draft.persist_noclobber(target) {
        Ok(()) => Ok(Replacement::Done),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(REFUSED),
        Err(failure) => Err(failure.error),
    }
}

/// `in_hand` is the hidden name. At first it holds our draft, and after each trade what the target held.
fn replace_existing(
    mut in_hand: TempPath,
    target: &Path,
    expected: Contents,
    text: &str,
) -> io::Result<Replacement> {
    match trade_places(&mut in_hand, target) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(REFUSED),
        outcome => outcome?,
    }
    reach(Moment::AfterTrade);
    if is_finished_and_holds(&in_hand, expected) {
        return Ok(Replacement::Done);
    }

    reach(Moment::BeforeTradeBack);
    if trade_places(&mut in_hand, target).is_err() {
        return keep_other_save(in_hand, target);
    }
    reach(Moment::AfterTradeBack);
    if is_finished_and_holds(&in_hand, Contents { text, encoding: Encoding::Utf8 }) {
        return Ok(REFUSED);
    }
    // A second save came while ours stood in the file's place. It is the newer one, so it gets the name.
    _ = trade_places(&mut in_hand, target);
    keep_other_save(in_hand, target)
}

/// The writer is looked for first: one that is gone by then has written all that it will.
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

fn keep_other_save(in_hand: TempPath, target: &Path) -> io::Result<Replacement> {
    let hidden_name = in_hand.keep()?;
    let kept = match free_name_for_version(target, "disk", folder_of(target)) {
        Ok(name) if fs::rename(&hidden_name, &name).is_ok() => name,
        _ => hidden_name,
    };
    Ok(Replacement::Refused { other_save: Some(kept) })
}

/// Afterwards the target is the file that was in hand, and the target's old file is in hand.
fn trade_places(in_hand: &mut TempPath, target: &Path) -> io::Result<()> {
    match exchange(in_hand, target) {
        Err(error) if matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput) => {
            trade_places_in_two_steps(in_hand, target)
        }
        outcome => outcome,
    }
}

/// NFS and Windows cannot exchange two files. There, a save by rename that falls between these two steps is lost.
fn trade_places_in_two_steps(in_hand: &mut TempPath, target: &Path) -> io::Result<()> {
    let link_or_copy = |name: &Path| match fs::hard_link(target, name) {
        Err(error) if error.kind() != ErrorKind::AlreadyExists => fs::copy(target, name).map(drop),
        outcome => outcome,
    };
    let old_file = hidden_names().make_in(folder_of(target), link_or_copy)?.into_temp_path();
    fs::rename(&in_hand, target)?;
    drop(mem::replace(in_hand, old_file));
    Ok(())
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(one: &Path, other: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    use rustix::io::Errno;

    #[cfg(test)]
    if !seam::CAN_EXCHANGE.get() {
        return Err(ErrorKind::Unsupported.into());
    }
    match renameat_with(CWD, one, CWD, other, RenameFlags::EXCHANGE) {
        Err(Errno::NOTSUP) => Err(ErrorKind::Unsupported.into()),
        outcome => Ok(outcome?),
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(ErrorKind::Unsupported.into())
}

#[cfg(not(test))]
fn reach(_: Moment) {}

#[cfg(test)]
use seam::reach;

/// Lets a test act at an exact moment of a replacement that runs on its own thread.
#[cfg(test)]
pub mod seam {
    use std::cell::{Cell, RefCell};

    use super::Moment;

    type Action = Box<dyn FnOnce()>;

    thread_local! {
        pub static CAN_EXCHANGE: Cell<bool> = const { Cell::new(true) };
        static PLANNED: RefCell<Vec<(Moment, Action)>> = const { RefCell::new(Vec::new()) };
    }

    /// The action runs once, when the moment is next reached.
    pub fn at(moment: Moment, action: impl FnOnce() + 'static) {
        PLANNED.with_borrow_mut(|planned| planned.push((moment, Box::new(action))));
    }

    pub fn has_every_action_run() -> bool {
        PLANNED.with_borrow(Vec::is_empty)
    }

    pub(super) fn reach(moment: Moment) {
        let index = PLANNED.with_borrow(|planned| planned.iter().position(|(other, _)| *other == moment));
        if let Some(index) = index {
            let (_, action) = PLANNED.with_borrow_mut(|planned| planned.remove(index));
            action();
        }
    }
}
