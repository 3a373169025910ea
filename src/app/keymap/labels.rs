//! Keys in words, as the user's own keyboard has them.

use super::entry::{Binding, Trigger};
use super::{Command, Key, Keyboard, Modifiers};

/// Some keys and what they do, for the help, a hint line or the manual.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyRow {
    pub keys: String,
    pub description: &'static str,
    /// A hint that stands for one command can be clicked.
    pub command: Option<Command>,
}

/// Reads as in `X Y Z` and `Ctrl+O, Ctrl+N`. Only arrows share their modifiers, as in `Alt+←↑↓→`.
pub(super) fn label_of(bindings: &[Binding], keyboard: &Keyboard) -> String {
    let mut groups = Vec::new();
    let is_an_arrow = |binding: &Binding| {
        matches!(binding.trigger, Trigger::Key(Key::Left | Key::Up | Key::Down | Key::Right))
    };
    let can_share = |binding: &Binding| binding.modifiers == Modifiers::default() || is_an_arrow(binding);
    for group in
        bindings.chunk_by(|one, other| one.modifiers == other.modifiers && can_share(one) && can_share(other))
    {
        let mut names: Vec<String> = group.iter().map(|binding| name_of(binding.trigger, keyboard)).collect();
        names.dedup();
        groups.push(prefix_of(group[0].modifiers) + &names.join(" ").replace("← ↑ ↓ →", "←↑↓→"));
    }
    groups.join(", ")
}

fn prefix_of(modifiers: Modifiers) -> String {
    let mut prefix = String::new();
    if modifiers.control {
        prefix += if cfg!(target_os = "macos") { "Cmd+" } else { "Ctrl+" };
    }
    if modifiers.alt {
        prefix += "Alt+";
    }
    if modifiers.shift {
        prefix += "Shift+";
    }
    prefix
}

fn name_of(trigger: Trigger, keyboard: &Keyboard) -> String {
    match trigger {
        Trigger::Key(key) => key_name(key),
        // Every layout prints the digits on these keys, even where they take Shift.
        Trigger::Position(digit @ '0'..='9') => digit.into(),
        Trigger::Position(position) => {
            key_name(Key::Character(keyboard.character_at(position).unwrap_or(position)))
        }
    }
}

fn key_name(key: Key) -> String {
    match key {
        // The key has both signs on it, and this is the one that people look for.
        Key::Character('=') => "+".into(),
        Key::Character('ß') => "ß".into(),
        Key::Character(character) => character.to_uppercase().collect(),
        Key::F(number) => format!("F{number}"),
        Key::Up => "↑".into(),
        Key::Down => "↓".into(),
        Key::Left => "←".into(),
        Key::Right => "→".into(),
        Key::Escape => "Esc".into(),
        Key::Delete => "Del".into(),
        Key::PageUp => "PgUp".into(),
        Key::PageDown => "PgDn".into(),
        named => format!("{named:?}"),
    }
}
