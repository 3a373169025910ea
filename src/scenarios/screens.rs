//! The top screen takes the input.

use super::game::{Game, MAP, ROOM, file, parse_chord};
use crate::app::keymap::{Key, KeyPress, Keyboard, Modifiers};
use crate::app::{Button, Input, View};

#[test]
fn nothing_changes_the_map_under_the_help() {
    let mut game = Game::editing(ROOM);
    game.clipboard = "22".into();
    let edited = game.keys("Left Space Left").rows();
    game.keys("F1 Space f Up 2 Ctrl+v Ctrl+x Ctrl+z Enter");
    assert_eq!(game.rows(), edited);
    assert_eq!(game.cursor(), [1, 2]);

    // The click that closes the help paints nothing either.
    game.drag(Button::Left, (1, 1), (1, 1));
    assert_eq!(game.rows(), edited);
    assert_eq!(game.keys("Space").rows(), ROOM.replace("100N", "111N"));
}

#[test]
fn escape_closes_only_the_help() {
    for closing_key in ["Escape", "F1"] {
        let mut game = Game::playing(ROOM);
        let without_help = game.frame();
        assert!(game.keys("F1").frame() != without_help);
        assert!(game.keys(closing_key).frame() == without_help);
        assert!(!game.has_quit);
    }
}

#[test]
fn walking_off_closes_the_help() {
    let mut game = Game::playing(ROOM);
    game.keys("F1").hold("w", 100);
    assert!((game.player()[1] - 2.2).abs() < 1e-9);
}

#[test]
fn nothing_moves_or_paints_under_a_question() {
    let mut game = Game::editing(ROOM);
    let edited = game.keys("Left Space").rows();
    game.input(Input::Close);
    game.keys("Left Space Tab Ctrl+z F1").hold("w", 100);
    game.drag(Button::Left, (1, 1), (1, 1));
    assert_eq!(game.rows(), edited);
    assert_eq!(game.player(), [3.5, 2.5]);
    assert_eq!(game.app.view(), View::Editing);
    assert_eq!(game.question(), Some("Save a.cub?"));
}

#[test]
fn a_key_that_was_already_down_is_no_answer() {
    let mut game = Game::editing(ROOM);
    game.keys("Left Space").input(Input::Close);
    game.input(Input::KeyRepeat(parse_chord("Backspace").1));
    assert!(!game.has_quit);
}

#[test]
fn a_question_that_was_interrupted_comes_back_and_leaving_is_asked_only_once() {
    let mut game = Game::editing(ROOM);
    game.keys("Left 2 Space").save_outside(file(&ROOM.replace("100N", "101N")));
    game.input(Input::Close);
    game.input(Input::Close);
    assert_eq!(game.question(), Some("Save a.cub?"));
    assert_eq!(game.keys("Escape").question(), Some("Clash 1 of 1"));

    game.input(Input::Close);
    assert_eq!(game.keys("Enter").question(), Some("Clash 1 of 1"));
    game.assert_says("Not saved");
    assert!(!game.has_quit);
}

#[test]
fn on_azerty_walking_goes_by_position_and_shortcuts_by_letter() {
    let z_where_w_is = KeyPress { key: Key::Character('z'), position: Some('w') };
    let mut game = Game::editing(ROOM);
    game.keys("Left Space");
    for (control, expected_y) in [(true, 2.5), (false, 2.2)] {
        game.input(Input::Modifiers(Modifiers { control, ..Modifiers::default() }));
        game.input(Input::KeyDown(z_where_w_is));
        game.wait(100);
        game.input(Input::KeyUp(z_where_w_is));
        assert_eq!(game.rows(), ROOM);
        assert!((game.player()[1] - expected_y).abs() < 1e-9);
    }
}

#[test]
fn a_new_layout_moves_the_command_that_it_hides() {
    let mut game = Game::editing(ROOM);
    let swapped = |position| match position {
        'e' => 'f',
        'f' => 'e',
        other => other,
    };
    game.input(Input::Keyboard(Keyboard::new(|position| Key::Character(swapped(position)))));
    game.keys("Left 2").input(Input::KeyDown(KeyPress { key: Key::Character('e'), position: Some('f') }));
    assert_eq!(game.rows(), ROOM.replace('0', "2"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux can see a writer")]
fn going_back_cancels_a_save_that_waits() {
    let mut game = Game::editing(ROOM);
    game.keys("Left Space").input(Input::Close);
    let writer = std::fs::File::options().append(true).open(game.folder.path(MAP)).unwrap();
    game.press("Enter");
    game.exchange_all();
    game.assert_says("Waiting to save");
    game.press("Escape");
    drop(writer);
    game.settle();
    assert_eq!(game.on_disk(), file(ROOM));
}
