use std::fmt::Write;

use super::entry::Trigger;
use super::*;

/// Each layout's characters, in the order of `Keyboard::POSITIONS`. A space stands for a dead key.
const LAYOUTS: [(&str, &str); 8] = [
    ("QWERTY", "`1234567890-=qwertyuiop[]\\asdfghjkl;'zxcvbnm,./"),
    ("AZERTY", "²1234567890)=azertyuiop $*qsdfghjklmùwxcvbn,;:!"),
    ("AZERTY, as older SDL gives its digits", "²&é\"'(-è_çà)=azertyuiop $*qsdfghjklmùwxcvbn,;:!"),
    ("QWERTZ", " 1234567890ß qwertzuiopü+#asdfghjklöäyxcvbnm,.-"),
    ("Dvorak", "`1234567890[]',.pyfgcrl/=\\aoeuidhtns-;qjkxbmwvz"),
    ("Colemak", "`1234567890-=qwfpgjluy;[]\\arstdhneio'zxcvbkm,./"),
    ("Russian", "ё1234567890-=йцукенгшщзхъ\\фывапролджэячсмитьбю."),
    ("BÉPO", "$\"«»()@+-/*=%bépoè vdljzwçauie,ctsrnmàyx.k'qghf"),
];

fn keyboard(name: &str) -> Keyboard {
    let (_, characters) = LAYOUTS.iter().find(|(other, _)| *other == name).unwrap();
    assert_eq!(characters.chars().count(), Keyboard::POSITIONS.len(), "{name}");
    Keyboard::new(|position| {
        match characters.chars().nth(Keyboard::POSITIONS.find(position).unwrap()).unwrap() {
            ' ' => Key::Other,
            character => Key::Character(character),
        }
    })
}

/// Presses what a label says, as someone who looks for it on their keyboard would.
fn presses_for(label: &str, keyboard: &Keyboard) -> Vec<(KeyPress, Modifiers)> {
    let modifiers = Modifiers {
        shift: label.contains("Shift+"),
        control: label.contains("Ctrl+") || label.contains("Cmd+"),
        alt: label.contains("Alt+"),
    };
    let name = label.replace("Shift+", "").replace("Ctrl+", "").replace("Cmd+", "").replace("Alt+", "");
    let mut presses = Vec::new();
    for &press in keyboard.keys() {
        let position = press.position.unwrap();
        let character = keyboard.character_at(position).unwrap_or(position);
        let is_digit = position.is_ascii_digit() && name == position.to_string();
        if is_digit || name.to_lowercase() == character.to_string() || (name == "+" && character == '=') {
            presses.push((press, modifiers));
        }
    }
    presses
}

#[test]
fn on_every_layout_the_key_that_is_shown_gives_its_command() {
    for (name, _) in LAYOUTS {
        let keyboard = keyboard(name);
        let keymap = Keymap::new(&keyboard, Edition::Desktop);
        for scope in Scope::ALL {
            for (binding, command) in scope.entries().into_iter().flat_map(|entry| entry.bindings) {
                let presses = match binding.trigger {
                    Trigger::Key(Key::Character(_)) => presses_for(keymap.label(command), &keyboard),
                    Trigger::Key(key) => vec![(KeyPress { key, position: None }, binding.modifiers)],
                    Trigger::Position(position) => {
                        let mut keys = keyboard.keys().iter();
                        vec![(
                            *keys.find(|press| press.position == Some(position)).unwrap(),
                            binding.modifiers,
                        )]
                    }
                };
                let gives_it = |&(press, held): &(KeyPress, Modifiers)| {
                    keymap.command_for(scope, press, held).is_some_and(|(found, _)| found == command)
                };
                assert!(presses.iter().any(gives_it), "{name}: {command:?} on {}", keymap.label(command));
            }
        }
    }
}

#[test]
fn a_hidden_command_takes_another_key_and_the_help_shows_it() {
    for (name, command, description, label) in [
        ("QWERTY", Command::FloodFill, "flood fill", "F"),
        ("Russian", Command::FloodFill, "flood fill", "F"),
        ("Colemak", Command::FloodFill, "flood fill", "E"),
        ("Dvorak", Command::MakeRoom, "make it a room", "D"),
        ("AZERTY", Command::ZoomOut, "zoom", ")"),
    ] {
        let keymap = Keymap::new(&keyboard(name), Edition::Desktop);
        assert_eq!(keymap.label(command), label, "{name}");
        let row = keymap.rows(Scope::Editing).iter().find(|row| row.description == description).unwrap();
        assert!(row.keys.contains(label), "{name}: {row:?}");
    }
}

#[test]
fn walking_is_labelled_as_the_keyboard_is() {
    let keymap = Keymap::new(&keyboard("AZERTY"), Edition::Desktop);
    assert_eq!(
        keymap.hints(HintLine::Playing)[1],
        KeyRow { keys: "Z Q S D".into(), description: "walk", command: None }
    );
}

#[test]
fn each_listed_command_has_a_title_of_its_own_and_a_key() {
    for (name, _) in LAYOUTS {
        let keymap = Keymap::new(&keyboard(name), Edition::Desktop);
        for view in [Scope::Playing, Scope::Editing] {
            let mut titles = std::collections::HashSet::new();
            for listed in keymap.commands(view).into_iter().chain(keymap.commands(Scope::Everywhere)) {
                assert!(!listed.key.is_empty(), "{name}: {}", listed.title);
                assert!(titles.insert(listed.title), "{:?}", listed.command);
            }
        }
    }
}

#[test]
fn every_hint_for_the_gamepad_names_a_button() {
    let mut keymap = Keymap::new(&Keyboard::default(), Edition::Desktop);
    keymap.set_device(Device::Gamepad);
    assert_eq!(keymap.hints(HintLine::Card)[0].keys, "B");
    for line in HintLine::ALL {
        assert!(keymap.hints(line).iter().all(|hint| hint.keys != "?"), "{line:?}");
    }
}

fn keys_page() -> String {
    let mut keymap = Keymap::new(&Keyboard::default(), Edition::Desktop);
    let mut page = String::from(
        "# Keys\n\n\
         <!-- Made from src/app/keymap/table.rs by `UPDATE_DOCS=1 cargo test --lib keymap`. Edit the keys there. -->\n\n\
         These are the keys on a US keyboard. In the game, F1 shows the keys for your own layout.\n\n\
         Walking, turning and the digits use key positions, so on AZERTY you walk with Z Q S D. Other keys use letters.\n\
         If your layout lacks a letter, or uses it for walking, that command gets another key. On macOS, use Cmd for Ctrl.\n",
    );
    let scopes = [
        Scope::Playing,
        Scope::Menu,
        Scope::Card,
        Scope::Editing,
        Scope::Everywhere,
        Scope::Picker,
        Scope::Levels,
        Scope::Question,
    ];
    for scope in scopes {
        write!(page, "\n## {}\n\n| keys | action |\n|---|---|\n", scope.title()).unwrap();
        for KeyRow { keys, description, .. } in keymap.rows(scope) {
            writeln!(page, "| {} | {description} |", keys.replace("Cmd+", "Ctrl+")).unwrap();
        }
    }
    page += "\n## With a gamepad\n\nThe buttons are named as on an Xbox pad. L3 is a press on the left stick.\n\n";
    page += "| where | buttons | action |\n|---|---|---|\n";
    keymap.set_device(Device::Gamepad);
    for scope in scopes {
        for (index, KeyRow { keys, description, .. }) in keymap.rows(scope).iter().enumerate() {
            let place = if index == 0 { scope.title() } else { "" };
            writeln!(page, "| {place} | {keys} | {description} |").unwrap();
        }
    }
    page
}

#[test]
fn the_keys_page_is_not_stale() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/keys.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, keys_page()).unwrap();
    }
    assert!(
        std::fs::read_to_string(path).unwrap() == keys_page(),
        "run: UPDATE_DOCS=1 cargo test --lib keymap"
    );
}
