//! The solution on the editor's plan.

use glam::IVec2;

use super::game::Game;
use crate::app::{Button, Mouse, View};

const ROOMS: &str = "1111111/1001001/1N00001/1001001/1111111";

fn place(game: &mut Game, name: &str, cell: (i32, i32)) {
    game.click_on("library");
    game.click_item(name);
    game.wait(500);
    game.click(game.pixel_of_cell(cell));
}

#[test]
fn a_lock_and_its_key_take_only_clicks_and_the_plan_follows_each() {
    let mut game = Game::in_project("", ROOMS, View::Editing);
    assert!(game.app.solution().is_none());
    place(&mut game, "exit", (5, 1));
    game.assert_shows("can be won in 5 steps");
    place(&mut game, "brass door", (3, 2));
    assert!(game.problem_rules().contains(&"unwinnable"));
    place(&mut game, "brass key", (1, 3));
    game.assert_shows("can be won in 7 steps");
    assert_eq!(game.app.solution().unwrap().unlocks, [[IVec2::new(1, 3), IVec2::new(3, 2)]]);

    let color_of = |game: &mut Game, cell| {
        let pixel = game.pixel_of_cell(cell) + 6;
        game.frame()[(pixel.y * game.size.x + pixel.x) as usize]
    };
    assert!(color_of(&mut game, (2, 3)) != color_of(&mut game, (4, 3)), "the two rooms have their own tints");
    game.keys("m");
    assert!(color_of(&mut game, (2, 3)) == color_of(&mut game, (4, 3)));
}

#[test]
fn the_solution_follows_a_stroke_that_has_not_ended() {
    let mut game = Game::in_project(
        "[cells]\nX = { is = 'floor', exit = true }",
        "1111111/1000001/1N000X1/1000001/1111111",
        View::Editing,
    );
    game.mouse(Mouse::Down(Button::Left, game.pixel_of_cell((3, 1))));
    game.mouse(Mouse::Move { to: game.pixel_of_cell((3, 2)), motion: IVec2::ZERO });
    game.assert_shows("can be won in 6 steps");
    game.mouse(Mouse::Move { to: game.pixel_of_cell((3, 3)), motion: IVec2::ZERO });
    assert!(game.app.solution().unwrap().level.solution().is_err());
}
