//! The gamepad, from SDL's own events onwards. The events are made here; no real pad is needed.

use sdl2::controller::{Axis, Button};
use sdl2::event::Event;

use super::finishing::{SPRINT, finish_after};
use super::game::{Game, ROOM, file};
use crate::app::{Input, View};
use crate::platform::window::translate;

const PAD: u32 = 3;
const OTHER_PAD: u32 = 4;
const HALL: &str =
    "111111111/100000001/100000001/100000001/100000001/100000001/100000001/1000N0001/111111111";

fn send(game: &mut Game, event: &Event) {
    for input in translate(event, 1.0) {
        game.input(input);
    }
}

fn push(game: &mut Game, axis: Axis, value: i16) {
    send(game, &Event::ControllerAxisMotion { timestamp: 0, which: PAD, axis, value });
}

fn hold(game: &mut Game, button: Button) {
    send(game, &Event::ControllerButtonDown { timestamp: 0, which: PAD, button });
}

fn press(game: &mut Game, buttons: &[Button]) {
    for &button in buttons {
        hold(game, button);
        send(game, &Event::ControllerButtonUp { timestamp: 0, which: PAD, button });
    }
}

/// Returns how far the player goes in a second, in hundredths of a cell.
fn motion(game: &mut Game) -> [f64; 2] {
    game.keys("r").wait(1000);
    let [x, y] = game.player();
    [x - 4.5, y - 7.5].map(|cells| (cells * 100.0).round())
}

#[test]
fn the_dead_zone_is_round_and_the_speed_follows_the_push() {
    let mut game = Game::playing(HALL);
    for (x, y, expected) in [
        (5000, -5000, [0.0, 0.0]),
        // Each axis alone would lie within the zone.
        (7000, -7000, [24.0, -24.0]),
        (0, -19_169, [0.0, -150.0]),
        (0, i16::MIN, [0.0, -300.0]),
        // A small push to the side still counts beside a large one.
        (3277, i16::MIN, [30.0, -299.0]),
        (i16::MAX, i16::MIN, [212.0, -212.0]),
    ] {
        push(&mut game, Axis::LeftX, x);
        push(&mut game, Axis::LeftY, y);
        assert_eq!(motion(&mut game), expected, "{x}, {y}");
    }
    push(&mut game, Axis::LeftX, 0);
    push(&mut game, Axis::TriggerRight, i16::MAX);
    assert_eq!(motion(&mut game), [0.0, -540.0]);
    push(&mut game, Axis::TriggerRight, 0);
    game.key_down("w");
    assert_eq!(motion(&mut game), [0.0, -300.0], "a key and a stick together are no faster");
}

#[test]
fn a_stick_that_trembles_at_rest_asks_for_no_frame() {
    let mut game = Game::playing(ROOM);
    game.wait(10_000);
    game.frame();
    for axis in [Axis::LeftX, Axis::RightY, Axis::TriggerLeft] {
        push(&mut game, axis, 4000);
    }
    game.wait(100);
    assert!(game.app.redraw_at().is_none() && !game.app.is_a_gamepad_held());
}

#[test]
fn the_right_stick_looks_around_and_follows_the_settings() {
    let mut game = Game::playing(ROOM);
    let look = |game: &mut Game, axis| {
        push(game.keys("r"), axis, i16::MAX);
        game.wait(200);
        push(game, axis, 0);
        let player = game.app.world().player().unwrap();
        [player.heading, player.pitch].map(|radians| (radians * 100.0).round())
    };
    assert_eq!([look(&mut game, Axis::RightX), look(&mut game, Axis::RightY)], [[50.0, 0.0], [0.0, -20.0]]);
    press(&mut game, &[Button::Start, Button::DPadDown, Button::DPadDown, Button::A, Button::DPadDown]);
    press(&mut game, &[Button::DPadRight, Button::DPadDown, Button::A, Button::B, Button::B]);
    assert_eq!([look(&mut game, Axis::RightX), look(&mut game, Axis::RightY)], [[60.0, 0.0], [0.0, 24.0]]);
}

#[test]
fn nothing_stays_held_once_its_pad_is_unplugged_or_the_focus_is_lost() {
    let mut game = Game::playing(HALL);
    push(&mut game, Axis::LeftX, i16::MAX);
    hold(&mut game, Button::DPadUp);
    send(&mut game, &Event::ControllerDeviceRemoved { timestamp: 0, which: OTHER_PAD });
    assert_eq!(motion(&mut game), [212.0, -212.0]);
    send(&mut game, &Event::ControllerDeviceRemoved { timestamp: 0, which: PAD });
    assert_eq!(motion(&mut game), [0.0, 0.0]);

    push(&mut game, Axis::LeftX, i16::MAX);
    game.input(Input::FocusLost);
    press(&mut game, &[Button::Start]);
    game.input(Input::FocusGained);
    assert_eq!((game.menu(), motion(&mut game)), (None, [0.0, 0.0]));
}

#[test]
fn the_pad_alone_plays_to_the_ending_and_quits() {
    let mut game = Game::playing_in_turn(&["1111111/1E0D021/1111111", SPRINT]);
    press(&mut game, &[Button::A]);
    push(&mut game, Axis::LeftY, i16::MIN);
    game.wait(3000);
    game.settle();
    assert_eq!(game.app.widgets()[0].texts, ["A", "next level"]);
    press(&mut game, &[Button::Y]);
    assert_eq!(game.player(), [1.5, 1.5]);
    press(&mut game, &[Button::Start, Button::DPadDown, Button::A, Button::DPadRight, Button::A]);
    game.wait(1000);
    press(&mut game, &[Button::B, Button::RightShoulder]);
    assert_eq!(game.menu(), Some("ending"));
    press(&mut game, &[Button::Start, Button::DPadUp, Button::A]);
    assert!(game.has_quit);
}

#[test]
fn in_a_menu_the_stick_moves_once_and_then_repeats() {
    let mut game = Game::playing(ROOM);
    press(&mut game, &[Button::Start]);
    for value in [25_000, 18_000, 26_000, 0, 25_000, 0] {
        push(&mut game, Axis::LeftY, value);
    }
    assert_eq!(game.chosen(), "Settings");
    press(&mut game, &[Button::A]);
    push(&mut game, Axis::LeftX, i16::MAX);
    game.wait(390);
    game.frame();
    assert_eq!(
        (game.app.preferences().field_of_view, game.app.redraw_at().unwrap().as_millis()),
        (70.0, 400)
    );
    game.wait(160);
    push(&mut game, Axis::LeftX, 0);
    game.wait(1000);
    assert_eq!(game.app.preferences().field_of_view, 80.0);
}

#[test]
fn a_question_names_the_pads_buttons_and_takes_them() {
    let mut game = Game::playing(ROOM);
    let keys_of = |game: &Game| Vec::from_iter(game.app.widgets().iter().map(|row| row.texts[0].clone()));
    game.keys("Tab Left 1 Space Tab Escape");
    assert_eq!(keys_of(&game), ["Enter", "Backspace", "Esc"]);
    press(&mut game, &[Button::LeftStick]);
    assert_eq!(keys_of(&game), ["A", "X", "B"]);
    press(&mut game, &[Button::B]);
    assert_eq!(game.question(), None);

    game.save_outside(file(&ROOM.replace("100N", "102N")));
    assert_eq!(keys_of(&game), ["LB", "RB", "LT", "Y"]);
    press(&mut game, &[Button::RightShoulder]);
    assert_eq!(game.rows(), ROOM.replace("100N", "102N"));
}

#[test]
fn a_press_for_a_door_or_the_minimap_does_not_close_a_card_that_has_just_come_up() {
    let mut game = Game::playing_in_turn(&[SPRINT, SPRINT]);
    finish_after(&mut game, 0);
    press(&mut game, &[Button::A, Button::Y]);
    assert_eq!(game.menu(), Some("card"));
    game.wait(1000);
    press(&mut game, &[Button::A]);
    assert_eq!(game.app.workspace().file_name(), "2.cub");
}

#[test]
fn a_stick_takes_over_from_the_solution_and_a_button_pulls_a_lever() {
    let kinds = "cells.L = { is = 'wall', gives = 'gate' }\ncells.G = { is = 'door', needs = 'gate' }";
    let mut game = Game::in_project(kinds, "1111111/12G0E0L/1111111", View::Playing);
    game.keys("F10");
    push(&mut game, Axis::LeftY, i16::MIN);
    game.wait(100);
    push(&mut game, Axis::LeftY, 0);
    game.wait(5000);
    assert!(game.app.world().tokens().is_empty());

    push(&mut game, Axis::LeftY, i16::MIN);
    game.wait(500);
    press(&mut game, &[Button::A]);
    assert!(game.app.world().are_doors_moving());
}
