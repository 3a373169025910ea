//! Fits the table of commands to one keyboard layout.
//!
//! A layout may lack a command's character, or have it at a position that walks. That command takes a spare key.

use super::entry::{Binding, Entry, Trigger};
use super::{Key, Keyboard};

/// The positions that are tried after the one that a US keyboard has for the character, the easiest to reach first.
const SPARE_POSITIONS: &str = "rfghjklvcxzuiopymnb;,./'[]-=\\`";

/// Binds a spare key to each command whose keys are all unreachable. The entries are those of one scope.
pub(super) fn rebind_unreachable_commands(entries: &mut [Entry], keyboard: &Keyboard) {
    while let Some(lost) = first_unreachable_binding(entries, keyboard) {
        let Some(spare) = spare_position(entries, keyboard, lost) else {
            return;
        };
        // N and Shift+N move together. The old bindings stay, since a keypad may still have their character.
        for entry in entries.iter_mut() {
            for (binding, command) in entry.bindings.clone() {
                if binding.trigger == lost.trigger && binding.modifiers.control == lost.modifiers.control {
                    entry.bindings.push((Binding { trigger: Trigger::Position(spare), ..binding }, command));
                }
            }
        }
    }
}

/// Whether some key of the keyboard gives this binding, and not one by position that hides it.
pub(super) fn is_reachable(binding: Binding, entries: &[Entry], keyboard: &Keyboard) -> bool {
    if !matches!(binding.trigger, Trigger::Key(Key::Character(_))) {
        return true;
    }
    keyboard.keys().iter().any(|&press| {
        let is_hidden = bindings(entries).any(|other| {
            matches!(other.trigger, Trigger::Position(_)) && other.matches(press, binding.modifiers)
        });
        binding.matches(press, binding.modifiers) && !is_hidden
    })
}

fn bindings(entries: &[Entry]) -> impl Iterator<Item = Binding> {
    entries.iter().flat_map(|entry| &entry.bindings).map(|&(binding, _)| binding)
}

fn first_unreachable_binding(entries: &[Entry], keyboard: &Keyboard) -> Option<Binding> {
    for entry in entries {
        for &(binding, command) in &entry.bindings {
            let mut own_bindings = entry.bindings.iter().filter(|&&(_, other)| other == command);
            if !own_bindings.any(|&(own, _)| is_reachable(own, entries, keyboard)) {
                return Some(binding);
            }
        }
    }
    None
}

fn spare_position(entries: &[Entry], keyboard: &Keyboard, lost: Binding) -> Option<char> {
    let Trigger::Key(Key::Character(character)) = lost.trigger else {
        return None;
    };
    let mut candidates = std::iter::once(character).chain(SPARE_POSITIONS.chars());
    candidates.find(|&position| is_spare(position, entries, keyboard, lost))
}

fn is_spare(position: char, entries: &[Entry], keyboard: &Keyboard, lost: Binding) -> bool {
    let Some(character) = keyboard.character_at(position) else {
        return false;
    };
    let triggers = [Trigger::Position(position), Trigger::Key(Key::Character(character))];
    let is_in_the_way = |other: Binding| {
        other.modifiers.control == lost.modifiers.control && triggers.contains(&other.trigger)
    };
    !bindings(entries).any(is_in_the_way)
}
