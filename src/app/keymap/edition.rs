//! The keys of a packed page, which has no editor and cannot quit.

use super::Command::{self, *};
use super::entry::{Entry, key};
use super::{Key, Scope};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    Desktop,
    Page,
}

/// The compiler leaves out the code that this guards, which makes every page smaller.
pub const CAN_HAVE_AN_EDITOR: bool = !cfg!(target_family = "wasm");

/// The commands of `Scope::Everywhere` that a page has too.
const COMMON_COMMANDS: [Command; 5] =
    [PreviousLevel, NextLevel, ShowHelp, ToggleStatistics, ToggleFullScreen];

impl Edition {
    pub fn has_an_editor(self) -> bool {
        CAN_HAVE_AN_EDITOR && self == Self::Desktop
    }

    pub(super) fn entries(self, scope: Scope) -> Vec<Entry> {
        if self.has_an_editor() {
            return scope.entries();
        }
        match scope {
            Scope::Playing => playing_in_a_page(),
            Scope::Help | Scope::Menu | Scope::Card => scope.entries(),
            _ => Vec::new(),
        }
    }
}

fn playing_in_a_page() -> Vec<Entry> {
    let mut entries = Vec::new();
    for entry in Scope::Playing.entries() {
        match entry.bindings.first() {
            Some((_, OpenEditor | OpenEditorAtTheCrosshair | Quit)) => {}
            Some((_, Pause)) => entries.push(entry.on(key(Key::Escape), Pause)),
            _ => entries.push(entry),
        }
    }
    let is_kept = |entry: &Entry| entry.bindings.iter().all(|(_, command)| COMMON_COMMANDS.contains(command));
    entries.extend(Scope::Everywhere.entries().into_iter().filter(is_kept));
    entries
}
