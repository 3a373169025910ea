//! Keys, mouse events, resizes and saves from outside, in any order, with the worker's answers coming late.

use glam::IVec2;
use proptest::prelude::*;

use super::game::{Game, ROOM, file, parse};
use crate::app::{Button, Input};
use crate::files::Change;
use crate::files::recovery::Recovery;
use crate::testing::{ragged_rows, seeded};

#[derive(Clone, Debug)]
enum Event {
    Chord(&'static str),
    Down(&'static str),
    Input(Input),
    Resize(i32, i32),
    /// None deletes the file.
    Write(Option<String>),
    /// Changes one character of the file, or doubles its line.
    Retype(prop::sample::Index, Option<char>),
    Look(Change),
    Exchange,
    Wait(u64),
}

fn event() -> impl Strategy<Value = Event> {
    const CHORDS: &[&str] = &[
        "Up",
        "Down",
        "Left",
        "Right",
        "Shift+Up",
        "Shift+Right",
        "Shift+Down",
        "Alt+Left",
        "Space",
        "Space",
        "Space",
        "0",
        "1",
        "2",
        "3",
        "4",
        "5",
        "o",
        "f",
        "t",
        "k",
        "n",
        "Shift+n",
        "Shift+k",
        "Enter",
        "Escape",
        "Tab",
        "Home",
        "+",
        "-",
        "m",
        "r",
        "F1",
        "F3",
        "PageDown",
        "Ctrl+z",
        "Ctrl+y",
        "Ctrl+s",
        "Ctrl+c",
        "Ctrl+x",
        "Ctrl+v",
    ];
    let pixel = || (-20..420, -20..320).prop_map(IVec2::from);
    let button = || prop::sample::select(&[Button::Left, Button::Middle, Button::Right][..]);
    let text = prop_oneof![
        ragged_rows("00012DN \t", 7).prop_map(|rows| file(&rows)),
        Just(file(ROOM)),
        Just(String::new())
    ];
    prop_oneof![
        24 => prop::sample::select(CHORDS).prop_map(Event::Chord),
        2 => prop::sample::select(&["w", "d", "e", "Space", "Right"][..]).prop_map(Event::Down),
        3 => pixel().prop_map(|to| Event::Input(Input::MouseMove { to, by: to.x })),
        3 => (button(), pixel()).prop_map(|(button, at)| Event::Input(Input::MouseDown(button, at))),
        4 => button().prop_map(|button| Event::Input(Input::MouseUp(button))),
        1 => (-30..30).prop_map(|steps| Event::Input(Input::Wheel(steps))),
        1 => any::<bool>().prop_map(|focus| Event::Input(Input::Focus(focus))),
        1 => prop_oneof![(1..30, 1..30), (1..420, 1..320)].prop_map(|(width, height)| Event::Resize(width, height)),
        1 => prop::option::weighted(0.8, text).prop_map(Event::Write),
        2 => (any::<prop::sample::Index>(), prop::option::of(prop::sample::select(&['0', '1', 'D', ' '][..]))).prop_map(|(at, c)| Event::Retype(at, c)),
        3 => prop::sample::select(&[Change::Fresh, Change::Settled][..]).prop_map(Event::Look),
        14 => Just(Event::Exchange),
        3 => (0..700u64).prop_map(Event::Wait),
    ]
}

fn happen(game: &mut Game, event: Event) {
    let path = game.folder.path("a.cub");
    match event {
        Event::Chord(chord) => game.press(chord),
        Event::Down(name) => game.app.input(Input::KeyDown { key: parse(name).1, repeat: false }),
        Event::Input(input) => game.app.input(input),
        Event::Resize(width, height) => {
            game.size = IVec2::new(width, height);
            game.app.input(Input::Resize { size: game.size, density: 1.0 });
        }
        Event::Write(Some(text)) => _ = game.folder.write("a.cub", text),
        Event::Write(None) => _ = std::fs::remove_file(path),
        Event::Retype(at, c) => {
            let mut text = std::fs::read_to_string(&path).unwrap_or_default() + "1";
            let at = at.index(text.len());
            match c {
                Some(c) => text.replace_range(at..=at, &c.to_string()),
                None => {
                    text.insert_str(at, &text.clone()[at..][..text[at..].find('\n').map_or(0, |end| end + 1)])
                }
            }
            game.folder.write("a.cub", &text[..text.len() - 1]);
        }
        Event::Look(change) => game.worker.look(change),
        Event::Exchange => _ = game.exchange(),
        Event::Wait(milliseconds) => {
            game.wait(milliseconds);
            game.frame();
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn nothing_panics_sticks_or_is_lost(events in prop::collection::vec(event(), 1..150)) {
        let mut game = Game::editing(ROOM);
        game.resize(400, 300);
        let mut may_save = false;
        for event in events {
            may_save |= matches!(event, Event::Chord("Ctrl+s" | "Enter"));
            let (is_outside, before) = (matches!(event, Event::Write(_) | Event::Retype(..)), std::fs::read(game.folder.path("a.cub")).ok());
            happen(&mut game, event);
            prop_assert!(is_outside || may_save || std::fs::read(game.folder.path("a.cub")).ok() == before, "written unasked");
            if game.has_quit || game.app.effects.contains(&crate::app::Effect::Quit) {
                // Nothing here discards, so it leaves only what is saved.
                prop_assert!(!game.app.session.document.is_unsaved());
                return Ok(());
            }
            let world = &game.app.session.world;
            prop_assert!(world.player().is_none_or(|player| world.grid().role(player.cell()).is_walkable()));
        }

        // At rest, any unsaved edits are in the recovery file.
        game.input(Input::Focus(false));
        game.look();
        game.worker.write_recovery();
        let kept = std::fs::read(game.recovery_path()).ok().map(|bytes| serde_json::from_slice::<Recovery>(&bytes).unwrap().text.into_owned());
        prop_assert_eq!(kept, game.app.session.document.is_unsaved().then(|| game.text().to_owned()));

        // And the questions can be answered, and a save then makes the disk, the document and the screen agree.
        for _ in 0..4 {
            if let Some(title) = game.question() {
                let key = if title.starts_with("Clash") || title.ends_with("on disk") { "Shift+k" } else { "Escape" };
                game.keys(key);
            }
        }
        prop_assume!(!game.has_quit);
        game.keys("Ctrl+s");
        prop_assert_eq!((game.question(), game.on_disk()), (None, game.text().to_owned()));
        prop_assert!(game.app.session.is_checked() && !game.app.session.document.is_unsaved());
        prop_assert!(game.banner().is_some() || game.shown_rows() == game.rows());
    }
}
