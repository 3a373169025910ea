//! Light, fog and looking up, as a player and a designer meet them.

use glam::IVec2;

use super::game::Game;
use crate::app::{Mouse, View};

const HALL: &str = "11111/10001/10001/10001/10001/10N01/11111";
const WALL_COLOR: u32 = 0x804020;

/// The colour of the wall ahead, a little below the crosshair.
fn wall_ahead(game: &mut Game) -> u32 {
    let view =
        if game.app.view() == View::Editing { game.app.editor_layout().view.centre() } else { game.size / 2 };
    game.frame()[((view.y + 15) * game.size.x + view.x) as usize] & 0xFFFFFF
}

fn editing_in_the_dark() -> Game {
    let project = "look.ambient = [0, 0, 0]\ncells.6 = { is = 'prop', light = [255, 255, 255] }";
    let mut game = Game::in_project(project, HALL, View::Editing);
    game.keys("Down");
    game
}

#[test]
fn a_lamp_lights_the_room_while_it_is_still_being_painted() {
    let mut game = editing_in_the_dark();
    assert_eq!(wall_ahead(&mut game), 0);
    game.keys("6 Left Up*4").key_down("Space");
    assert!(wall_ahead(&mut game) > 0x600000);
    game.key_up("Space");
    assert_eq!(wall_ahead(game.keys("Ctrl+z Down*4")), 0);
}

#[test]
fn full_brightness_holds_only_in_the_editor() {
    let mut game = editing_in_the_dark();
    assert_eq!(wall_ahead(game.keys("F6")), WALL_COLOR);
    assert_eq!(wall_ahead(game.keys("Tab")), 0);
}

#[test]
fn a_changed_look_shows_and_a_map_without_one_is_drawn_plainly() {
    let mut game = editing_in_the_dark();
    game.save_project_outside("");
    assert_eq!(wall_ahead(&mut game), WALL_COLOR);
    assert_ne!(wall_ahead(game.keys("F5")), WALL_COLOR);
    assert_eq!(wall_ahead(game.keys("F5")), WALL_COLOR);
}

#[test]
fn the_mouse_looks_up_as_far_as_the_limit() {
    let mut game = Game::playing(HALL);
    game.click(game.size / 2);
    game.mouse(Mouse::Move { to: IVec2::ZERO, motion: IVec2::new(0, -5000) });
    assert_eq!(game.app.world().player().unwrap().pitch.to_degrees().round(), 25.0);
    assert_eq!(wall_ahead(&mut game), 0x82C8E6);
}

#[test]
fn the_first_frame_of_a_turn_is_put_off_until_it_can_show_the_turn() {
    let mut game = Game::playing(HALL);
    game.frame();
    game.key_down("Left");
    assert_eq!(game.app.redraw_at().unwrap().as_millis(), 1);
}
