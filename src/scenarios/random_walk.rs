//! Keys, mouse events, resizes and saves from outside, in any order, with the worker's answers coming late.

use std::fs;

use glam::IVec2;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::game::{Game, MAP, ROOM, file, parse_chord};
use crate::app::keymap::Command;
use crate::app::{Button, Input, Mouse};
use crate::platform::files::Change;
use crate::platform::files::recovery::Recovery;
use crate::testing::{ragged_rows, seeded};

const CHORDS: &str = "Up Down Left Right Shift+Up Shift+Right Shift+Down Alt+Left Space Space Space 0 1 2 3 4 5 b o f t k \
    n Shift+n Shift+k Enter Escape Tab Home = - m r F1 F3 PageDown Ctrl+z Ctrl+y Ctrl+s Ctrl+c Ctrl+x Ctrl+v \
    g l p u r i h c v x y z Ctrl+a Ctrl+d Ctrl+k Ctrl+Left Ctrl+Down Delete Shift+Enter Shift+Tab F2 \
    F7 F8 F9 j Shift+l Ctrl+r Down Enter";

#[derive(Clone, Debug)]
enum Step {
    Chord(&'static str),
    KeyDown(&'static str),
    Input(Input),
    Resize(i32, i32),
    WriteOutside(String),
    DeleteOutside,
    RetypeOneCharacter(Index, char),
    DoubleTheRestOfALine(Index),
    LookAtTheDisk(Change),
    Exchange,
    Wait(u64),
}

fn any_mouse() -> impl Strategy<Value = Mouse> {
    let pixel = || (-20..420, -20..320).prop_map(IVec2::from);
    let button = || select(&[Button::Left, Button::Middle, Button::Right][..]);
    prop_oneof![
        3 => pixel().prop_map(|to| Mouse::Move { to, motion: to }),
        3 => (button(), pixel()).prop_map(|(button, pixel)| Mouse::Down(button, pixel)),
        4 => button().prop_map(Mouse::Up),
        1 => (-30..30).prop_map(Mouse::Wheel),
    ]
}

fn any_outside_change() -> impl Strategy<Value = Step> {
    prop_oneof![
        1 => ragged_rows("00012DN \t", 7).prop_map(|rows| Step::WriteOutside(file(&rows))),
        1 => Just(Step::WriteOutside(file(ROOM))),
        1 => Just(Step::WriteOutside(String::new())),
        1 => Just(Step::DeleteOutside),
        4 => (any::<Index>(), select(&['0', '1', 'D', ' '][..])).prop_map(|(at, new)| Step::RetypeOneCharacter(at, new)),
        4 => any::<Index>().prop_map(Step::DoubleTheRestOfALine),
    ]
}

fn any_step() -> impl Strategy<Value = Step> {
    let size = prop_oneof![(1..30, 1..30), (1..420, 1..320)];
    prop_oneof![
        24 => select(CHORDS.split_whitespace().collect::<Vec<_>>()).prop_map(Step::Chord),
        2 => select(&["w", "d", "e", "Space", "Right"][..]).prop_map(Step::KeyDown),
        11 => any_mouse().prop_map(|mouse| Step::Input(Input::Mouse(mouse))),
        1 => select(vec![Input::FocusGained, Input::FocusLost]).prop_map(Step::Input),
        1 => select(&["2", "x", "brass"][..]).prop_map(|text| Step::Input(Input::Typed(text.into()))),
        1 => size.prop_map(|(width, height)| Step::Resize(width, height)),
        3 => any_outside_change(),
        3 => select(&[Change::Fresh, Change::Settled][..]).prop_map(Step::LookAtTheDisk),
        14 => Just(Step::Exchange),
        3 => (0..700u64).prop_map(Step::Wait),
    ]
}

fn change_outside(game: &Game, change: impl FnOnce(&mut String)) {
    let mut text = fs::read_to_string(game.folder.path(MAP)).unwrap_or_default();
    if !text.is_empty() {
        change(&mut text);
    }
    game.folder.write(MAP, text);
}

fn take_step(game: &mut Game, step: Step) {
    match step {
        Step::Chord(chord) => game.press(chord),
        Step::KeyDown(name) => game.app.input(Input::KeyDown(parse_chord(name).1)),
        Step::Input(input) => game.app.input(input),
        Step::Resize(width, height) => {
            game.size = IVec2::new(width, height);
            game.app.input(Input::Resize { size: game.size, density: 1.0 });
        }
        Step::WriteOutside(text) => fs::write(game.folder.path(MAP), text).unwrap(),
        Step::DeleteOutside => fs::remove_file(game.folder.path(MAP)).unwrap_or_default(),
        Step::RetypeOneCharacter(at, new) => change_outside(game, |text| {
            let at = at.index(text.len());
            text.replace_range(at..=at, &new.to_string());
        }),
        Step::DoubleTheRestOfALine(at) => change_outside(game, |text| {
            let at = at.index(text.len());
            let rest_of_the_line = text[at..].split_inclusive('\n').next().unwrap().to_owned();
            text.insert_str(at, &rest_of_the_line);
        }),
        Step::LookAtTheDisk(change) => game.worker.look_at_the_disk(change),
        Step::Exchange => {
            game.exchange();
        }
        Step::Wait(milliseconds) => {
            game.wait(milliseconds);
            game.frame();
        }
    }
}

/// These buttons could lead to another file, or give the edits up. The walk follows neither.
fn would_leave_the_map(step: &Step, game: &Game) -> bool {
    let Step::Input(Input::Mouse(Mouse::Down(_, pixel))) = step else {
        return false;
    };
    let buttons = [Command::ListCommands, Command::OpenMap, Command::Discard]
        .map(|command| game.app.button_of_command(command));
    buttons.into_iter().flatten().any(|button| button.contains(*pixel))
}

fn asks_for_a_save(step: &Step, game: &Game) -> bool {
    match step {
        Step::Chord("Ctrl+s") => game.question().is_none(),
        Step::Chord("Enter" | "Shift+Enter") => game.question() == Some("Save a.cub?"),
        Step::Input(Input::Mouse(Mouse::Down(_, pixel))) => {
            let saves = if game.question() == Some("Save a.cub?") { Command::Confirm } else { Command::Save };
            game.app.button_of_command(saves).is_some_and(|button| button.contains(*pixel))
        }
        _ => false,
    }
}

/// Gives false if the game has quit.
fn walk(game: &mut Game, steps: Vec<Step>) -> Result<bool, TestCaseError> {
    // Each save that is asked for allows one write, and no more.
    let mut writes_allowed = 0;
    for step in steps {
        if would_leave_the_map(&step, game) {
            continue;
        }
        if asks_for_a_save(&step, game) {
            writes_allowed += 1;
        }
        let is_the_games_turn = matches!(step, Step::Exchange | Step::LookAtTheDisk(_));
        let before = fs::read(game.folder.path(MAP)).ok();
        take_step(game, step);
        if is_the_games_turn && fs::read(game.folder.path(MAP)).ok() != before {
            prop_assert!(writes_allowed > 0, "written unasked");
            writes_allowed -= 1;
        }
        if game.app.workspace().is_closed() {
            // No step discards edits, so the game leaves only what is saved.
            prop_assert!(!game.app.workspace().is_unsaved());
            return Ok(false);
        }
        let world = game.app.world();
        prop_assert!(world.player().is_none_or(|player| world.grid().role(player.cell()).is_walkable()));
    }
    Ok(true)
}

fn text_in_the_recovery_file(game: &mut Game) -> Option<String> {
    game.worker.write_recovery();
    let bytes = fs::read(game.recovery_path()).ok()?;
    Some(serde_json::from_slice::<Recovery>(&bytes).unwrap().text.into_owned())
}

fn answer_every_question(game: &mut Game) {
    for _ in 0..9 {
        // A question that interrupts typing takes no letter until there is a pause.
        game.wait(1000);
        match game.question() {
            Some(title) if title.starts_with("Clash") || title.ends_with("on disk") => game.keys("Shift+k"),
            Some(_) => game.keys("Escape"),
            None if game.app.overlay().is_some_and(|name| name != "card") => game.keys("Escape"),
            None => return,
        };
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn nothing_panics_sticks_or_is_lost(steps in prop::collection::vec(any_step(), 1..150)) {
        let mut game = Game::editing(ROOM);
        game.resize(400, 300);
        if !walk(&mut game, steps)? {
            return Ok(());
        }

        // At rest, any unsaved edits are in the recovery file.
        game.input(Input::FocusLost);
        game.notice_the_disk();
        let unsaved_text = if game.app.workspace().is_unsaved() { Some(game.text().to_owned()) } else { None };
        prop_assert_eq!(text_in_the_recovery_file(&mut game), unsaved_text);

        // The questions can be answered, and a save then makes the disk, the document and the screen agree.
        answer_every_question(&mut game);
        prop_assume!(!game.has_quit);
        game.keys("Ctrl+s");
        prop_assert_eq!(game.question(), None);
        prop_assert_eq!(game.on_disk(), game.text());
        prop_assert!(game.app.workspace().is_checked() && !game.app.workspace().is_unsaved());
        prop_assert!(game.banner().is_some() || game.rows_on_screen() == game.rows());
    }
}
