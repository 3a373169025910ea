//! The table of commands on one keyboard layout. Its labels are made once, so that a frame allocates nothing.

use std::fmt::{self, Display};

use super::entry::{Binding, Entry};
use super::fitting::{is_reachable, rebind_unreachable_commands};
use super::gamepad::first_button_of;
use super::hints::{Hint, TOUCH_HINTS};
use super::labels::label_of;
use super::{Command, Device, Edition, HintLine, KeyPress, KeyRow, Keyboard, Modifiers, Repeat, Scope};

pub struct Keymap {
    keyboard: Keyboard,
    edition: Edition,
    device: Device,
    /// One item for each of `Scope::ALL`.
    entries: Vec<Vec<Entry>>,
    rows: Vec<Vec<KeyRow>>,
    pad_rows: Vec<Vec<KeyRow>>,
    /// One item for each of `HintLine::ALL`.
    hints: Vec<Vec<KeyRow>>,
    pad_hints: Vec<Option<Vec<KeyRow>>>,
    touch_hints: [KeyRow; 3],
    /// Each command's first key that is within reach.
    first_keys: Vec<FirstKey>,
}

pub struct ListedCommand {
    pub command: Command,
    pub title: String,
    pub key: String,
}

struct FirstKey {
    command: Command,
    binding: Binding,
    label: String,
}

impl Keymap {
    pub fn new(keyboard: &Keyboard, edition: Edition) -> Self {
        let mut keymap = Self {
            keyboard: keyboard.clone(),
            edition,
            entries: Vec::new(),
            rows: Vec::new(),
            device: Device::Keyboard,
            pad_rows: Scope::ALL.map(Scope::pad_rows).into(),
            hints: Vec::new(),
            pad_hints: HintLine::ALL.map(pad_hint_rows).into(),
            touch_hints: TOUCH_HINTS.map(|(keys, description)| KeyRow {
                keys: keys.into(),
                description,
                command: None,
            }),
            first_keys: Vec::new(),
        };
        for scope in Scope::ALL {
            let mut entries = edition.entries(scope);
            rebind_unreachable_commands(&mut entries, keyboard);
            let rows = entries.iter().map(|entry| keymap.list_entry(entry, &entries, keyboard)).collect();
            keymap.rows.push(rows);
            keymap.entries.push(entries);
        }
        for line in HintLine::ALL {
            let hints = line.hints().iter().map(|hint| keymap.hint_row(hint, keyboard));
            keymap.hints.push(hints.filter(|hint| !hint.keys.is_empty()).collect());
        }
        keymap
    }

    /// Notes the first key of each of the entry's commands, and returns the entry's row.
    fn list_entry(&mut self, entry: &Entry, scope_entries: &[Entry], keyboard: &Keyboard) -> KeyRow {
        let mut reachable = Vec::new();
        for &(binding, command) in &entry.bindings {
            if !is_reachable(binding, scope_entries, keyboard) {
                continue;
            }
            reachable.push(binding);
            if self.first_key(command).is_none() {
                self.first_keys.push(FirstKey { command, binding, label: label_of(&[binding], keyboard) });
            }
        }
        let mut keys = label_of(&reachable, keyboard);
        if let Some(gesture) = entry.gesture {
            if !keys.is_empty() {
                keys += ", ";
            }
            keys += gesture;
        }
        KeyRow { keys, description: entry.description, command: None }
    }

    fn hint_row(&self, hint: &Hint, keyboard: &Keyboard) -> KeyRow {
        match *hint {
            Hint::Gesture(gesture, description) => {
                KeyRow { keys: gesture.into(), description, command: None }
            }
            Hint::AtTheCursor(command, description) => {
                KeyRow { keys: self.label(command).into(), description, command: None }
            }
            Hint::Keys(commands, description) => {
                let first_keys = commands.iter().filter_map(|&command| self.first_key(command));
                let bindings: Vec<Binding> = first_keys.map(|first| first.binding).collect();
                let command = if let [only] = commands { Some(*only) } else { None };
                KeyRow { keys: label_of(&bindings, keyboard), description, command }
            }
        }
    }

    fn first_key(&self, command: Command) -> Option<&FirstKey> {
        self.first_keys.iter().find(|first| first.command == command)
    }

    pub fn command_for(&self, scope: Scope, press: KeyPress, held: Modifiers) -> Option<(Command, Repeat)> {
        let mut best: Option<(Binding, (Command, Repeat))> = None;
        for entry in &self.entries[scope as usize] {
            for &(binding, command) in &entry.bindings {
                let wins = best.is_none_or(|(other, _)| binding.precedence() > other.precedence());
                if binding.matches(press, held) && wins {
                    best = Some((binding, (command, entry.repeat)));
                }
            }
        }
        best.map(|(_, found)| found)
    }

    pub fn edition(&self) -> Edition {
        self.edition
    }

    pub fn device(&self) -> Device {
        self.device
    }

    /// From now on, labels, rows and hints are for this device.
    pub fn set_device(&mut self, device: Device) {
        self.device = device;
    }

    /// The command's first key or button, as in `Ctrl+S`, for a message that names it.
    pub fn label(&self, command: Command) -> &str {
        if self.device == Device::Touch {
            return if command == Command::UseDoor { "A tap" } else { "" };
        }
        if self.device == Device::Gamepad
            && let Some(button) = first_button_of(command)
        {
            return button.label();
        }
        self.first_key(command).map_or("?", |first| &first.label)
    }

    /// The command's title and key in the editor, for a tooltip. They are looked up only when it is written.
    pub fn describe(&self, command: Command) -> impl Display {
        fmt::from_fn(move |formatter| {
            let mut commands =
                [Scope::Editing, Scope::Everywhere].into_iter().flat_map(|scope| self.commands(scope));
            let listed = commands.find(|listed| listed.command == command).ok_or(fmt::Error)?;
            write!(formatter, "{} ({})", listed.title, listed.key)
        })
    }

    /// Every command of the scope, with the first key that it has there.
    pub fn commands(&self, scope: Scope) -> Vec<ListedCommand> {
        let entries = &self.entries[scope as usize];
        let mut commands = Vec::new();
        for entry in entries {
            for (command, title) in entry.titled_commands() {
                let own_bindings = entry.bindings.iter().filter(|(_, other)| *other == command);
                let mut bindings = own_bindings.map(|&(binding, _)| binding);
                let first = bindings.find(|&binding| is_reachable(binding, entries, &self.keyboard));
                commands.push(ListedCommand {
                    command,
                    title,
                    key: label_of(first.as_slice(), &self.keyboard),
                });
            }
        }
        commands
    }

    pub fn rows(&self, scope: Scope) -> &[KeyRow] {
        match self.device {
            Device::Keyboard | Device::Touch => &self.rows[scope as usize],
            Device::Gamepad => &self.pad_rows[scope as usize],
        }
    }

    pub fn hints(&self, line: HintLine) -> &[KeyRow] {
        match (self.device, &self.pad_hints[line as usize]) {
            (Device::Gamepad, Some(pad_hints)) => pad_hints,
            (Device::Touch, _) if line == HintLine::Playing => &self.touch_hints,
            (Device::Touch, _) => &[],
            _ => &self.hints[line as usize],
        }
    }
}

fn pad_hint_rows(line: HintLine) -> Option<Vec<KeyRow>> {
    let label_of = |command| first_button_of(command).map_or("?", |button| button.label());
    let row_of = |hint: &Hint| {
        let (keys, description) = match *hint {
            Hint::Keys(commands, description) => (label_of(commands[0]), description),
            Hint::AtTheCursor(command, description) => (label_of(command), description),
            Hint::Gesture(gesture, description) => (gesture, description),
        };
        KeyRow { keys: keys.into(), description, command: None }
    };
    Some(line.pad_hints()?.iter().map(row_of).collect())
}
