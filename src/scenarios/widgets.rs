//! The text field and the tooltips.

use glam::IVec2;

use super::game::{Game, ROOM};
use crate::app::{Button, Input, Mouse, View};

fn naming_a_map(typed: &str) -> Game {
    let mut game = Game::editing(ROOM);
    game.keys("Ctrl+n").types(typed);
    game
}

fn field_text(game: &Game) -> String {
    game.app.widgets()[0].texts.concat()
}

#[test]
fn the_caret_moves_selects_and_erases() {
    for (keys, text) in [
        ("Home", "|old/hallé"),
        ("Left*2 Backspace", "old/ha|lé"),
        ("Home Right Delete End", "od/hallé|"),
        ("Ctrl+Left", "old/|hallé"),
        ("Home Ctrl+Right*2", "old/hallé|"),
        ("Shift+Left*2", "old/hal|"),
        ("Ctrl+Shift+Left Left", "old/|hallé"),
        ("Left Shift+Home", "|é"),
        ("Ctrl+a", "|"),
        ("Left Ctrl+Backspace", "|"),
        ("Ctrl+Shift+Left Ctrl+x Home Ctrl+v", "hallé|old/"),
        ("Home Left Backspace End Right Delete", "old/hallé|"),
    ] {
        assert_eq!(field_text(naming_a_map("old/hallé").keys(keys).types("|")), text, "{keys}");
    }
}

#[test]
fn a_click_places_the_caret_and_a_drag_selects() {
    let mut game = naming_a_map("abcdef");
    let field = game.app.widgets()[0].rect;
    let before = |position: i32| IVec2::new(field.x + (position + 1) * 8, field.centre().y);
    game.click(before(2));
    assert_eq!(field_text(game.types("|")), "ab|cdef");
    game.mouse(Mouse::Down(Button::Left, before(4)));
    game.mouse(Mouse::Move { to: IVec2::new(799, 599), motion: IVec2::ZERO });
    game.mouse(Mouse::Up(Button::Left));
    assert_eq!(field_text(game.types("!")), "ab|c!");
}

#[test]
fn an_input_methods_unfinished_text_shows_at_the_caret_and_is_not_typed() {
    let mut game = naming_a_map("ab");
    game.keys("Left").input(Input::Composing("にほ".into()));
    assert_eq!((field_text(&game), game.chosen()), ("aにほb".into(), "ab.cub".into()));
    assert_eq!(game.types("日本").chosen(), "a日本b.cub");
    assert_eq!(field_text(&game), "a日本b");
    assert_eq!(game.app.text_field_rect(), Some(game.app.widgets()[0].rect));
}

#[test]
fn a_long_text_scrolls_to_the_caret() {
    let mut game = naming_a_map(&format!("start{}end", "x".repeat(5000)));
    assert!(field_text(&game).starts_with("xxx"));
    assert!(field_text(game.keys("Home")).starts_with("start"));
}

#[test]
fn a_tooltip_appears_after_a_rest_and_goes_with_the_pointer() {
    let mut game = Game::in_project("cells.7 = { is = 'wall', texture = 'wall.xpm' }", ROOM, View::Editing);
    let point_at = |game: &mut Game, to| game.mouse(Mouse::Move { to, motion: IVec2::ZERO });
    let (open, kind) = (game.app.widget("open").unwrap(), game.app.button_of_brush('7').unwrap());
    point_at(&mut game, open.centre());
    assert_eq!(game.app.tooltip(), "open a map (Ctrl+O)");
    let at_once = game.frame();
    assert_eq!(game.app.redraw_at().unwrap().as_millis(), 500);
    game.wait(500);
    assert_ne!(game.frame(), at_once);
    assert_eq!(game.app.redraw_at(), None);
    point_at(&mut game, kind.centre());
    assert!(game.app.tooltip().starts_with("wall `7`\nwall of the project"));
    point_at(&mut game, IVec2::new(5, 400));
    assert_eq!(game.app.tooltip(), "");
}
