//! The types and builders for the table of commands.

use super::{Command, Key, KeyPress, Modifiers};

/// What happens while a command's key stays down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Repeat {
    /// The command runs once.
    Never,
    /// The command runs again at the keyboard's own rate.
    WithTheKeyboard,
    /// The command lasts until the key is released.
    WhileHeld,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Trigger {
    /// The key with this meaning, wherever the user's layout has it.
    Key(Key),
    /// The key at this position, whatever the user's layout has there.
    Position(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Binding {
    pub trigger: Trigger,
    pub modifiers: Modifiers,
}

impl Binding {
    /// Ctrl must be as the binding has it. A Shift that the binding does not ask for is ignored.
    ///
    /// Alt is also ignored on a key that may walk or need AltGr. Other chords, such as Alt+F4, mean something else.
    pub fn matches(self, press: KeyPress, held: Modifiers) -> bool {
        let is_the_key = match self.trigger {
            Trigger::Key(key) => press.latin_key() == key,
            Trigger::Position(position) => press.position == Some(position),
        };
        let lacks_shift = self.modifiers.shift && !held.shift;
        let lacks_alt = self.modifiers.alt && !held.alt;
        let ignores_alt = press.position.is_some()
            || matches!(press.key, Key::Character(_) | Key::Up | Key::Down | Key::Left | Key::Right);
        let has_stray_alt = held.alt && !self.modifiers.alt && !ignores_alt;
        is_the_key && held.control == self.modifiers.control && !lacks_shift && !lacks_alt && !has_stray_alt
    }

    /// If several bindings match one press, the one with the highest precedence wins.
    pub fn precedence(self) -> impl Ord {
        let is_by_position = matches!(self.trigger, Trigger::Position(_));
        (is_by_position, self.modifiers.alt, self.modifiers.shift)
    }
}

pub(super) fn key(key: Key) -> Binding {
    Binding { trigger: Trigger::Key(key), modifiers: Modifiers::default() }
}

pub(super) fn letter(character: char) -> Binding {
    key(Key::Character(character))
}

pub(super) fn position(on_a_us_keyboard: char) -> Binding {
    Binding { trigger: Trigger::Position(on_a_us_keyboard), modifiers: Modifiers::default() }
}

pub(super) fn ctrl(mut binding: Binding) -> Binding {
    binding.modifiers.control = true;
    binding
}

pub(super) fn shift(mut binding: Binding) -> Binding {
    binding.modifiers.shift = true;
    binding
}

pub(super) fn alt(mut binding: Binding) -> Binding {
    binding.modifiers.alt = true;
    binding
}

/// One line of the help: a command, or a few that belong together, such as the four ways to walk.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub description: &'static str,
    /// A command may have several bindings.
    pub bindings: Vec<(Binding, Command)>,
    /// How to do the same with the mouse, or with a modifier alone, in words.
    pub gesture: Option<&'static str>,
    pub repeat: Repeat,
    titles: Titles,
}

/// What the list of all commands calls each command of an entry, in the order in which they are first bound.
#[derive(Clone, Copy, Debug)]
enum Titles {
    /// The entry has one command, or is never listed.
    Description,
    /// Each title is the description and one of these words.
    Endings(&'static [&'static str]),
    Whole(&'static [&'static str]),
}

pub(super) fn entry(description: &'static str) -> Entry {
    Entry {
        description,
        bindings: Vec::new(),
        gesture: None,
        repeat: Repeat::Never,
        titles: Titles::Description,
    }
}

impl Entry {
    pub fn on(mut self, binding: Binding, command: Command) -> Self {
        self.bindings.push((binding, command));
        self
    }

    pub fn titled(self, titles: &'static [&'static str]) -> Self {
        Self { titles: Titles::Whole(titles), ..self }
    }

    pub fn ending_in(self, endings: &'static [&'static str]) -> Self {
        Self { titles: Titles::Endings(endings), ..self }
    }

    /// Each of the entry's commands once, with its title.
    pub fn titled_commands(&self) -> Vec<(Command, String)> {
        let mut commands: Vec<(Command, String)> = Vec::new();
        for &(_, command) in &self.bindings {
            if commands.iter().any(|(earlier, _)| *earlier == command) {
                continue;
            }
            let title = match self.titles {
                Titles::Description => self.description.into(),
                Titles::Endings(endings) => format!("{} {}", self.description, endings[commands.len()]),
                Titles::Whole(titles) => titles[commands.len()].into(),
            };
            commands.push((command, title));
        }
        commands
    }

    pub fn or_by(self, gesture: &'static str) -> Self {
        Self { gesture: Some(gesture), ..self }
    }

    pub fn repeating(self) -> Self {
        Self { repeat: Repeat::WithTheKeyboard, ..self }
    }

    pub fn while_held(self) -> Self {
        Self { repeat: Repeat::WhileHeld, ..self }
    }
}
