//! Map, keys, map after, for digging, lines, fixing and the 3D view. The cursor starts on the spawn.

use glam::IVec2;

use super::game::{Game, ROOM, assert_edits, file};
use crate::app::keymap::Modifiers;
use crate::app::{Button, Input, Mouse, View};
use crate::format::geometry::Rect;

const CELL: &str = "111/1N1/111";

fn stroke(game: &mut Game, keys: &str) {
    game.key_down("Space");
    game.keys(keys).key_up("Space");
}

#[test]
fn a_dug_corridor_brings_its_own_walls() {
    let mut game = Game::editing(CELL);
    stroke(game.keys("g"), "Right*3 Up*2");
    assert_eq!(game.rows(), "   111/   101/111101/1N0001/111111");
    assert!(game.problem_rules().is_empty());
}

#[test]
fn dug_rooms_that_overlap_join_and_keep_their_things() {
    assert_edits("1111/1N21/1111", "g Right Shift+Right*2 Shift+Down Space", "111111/1N2001/110001/ 11111");
}

#[test]
fn a_line_is_straight_whatever_way_the_cursor_took() {
    let mut game = Game::editing(ROOM);
    stroke(game.keys("l 2 Up Left*2"), "Down*2 Right*4 Up*2");
    assert_eq!(game.rows(), "1111111/1222221/100N001/1000001/1111111");
    assert_eq!(game.rows_on_screen(), game.rows());
}

#[test]
fn a_box_is_dug_in_one_drag_and_may_shrink_on_the_way() {
    let mut game = Game::editing(CELL);
    stroke(game.keys("g u Right"), "Right*4 Down*3 Left*3 Up*2");
    assert_eq!(game.rows(), "11111/1N001/11001/ 1111");
}

#[test]
fn a_selection_larger_than_any_map_is_refused_at_once() {
    let mut game = Game::editing(CELL);
    let plan = game.app.editor_layout().plan;
    game.keys("g r -*40").mouse(Mouse::Down(Button::Left, plan.corner()));
    game.mouse(Mouse::Move { to: plan.size(), motion: IVec2::ZERO });
    game.mouse(Mouse::Up(Button::Left));
    game.keys("Space").assert_says("larger than a map can be");
}

#[test]
fn the_eyedropper_takes_the_brush_under_the_cursor() {
    assert_edits("11111/1N201/11111", "Right i Right Space", "11111/1N221/11111");
}

#[test]
fn erasing_what_was_grown_leaves_the_file_as_it_was() {
    let mut game = Game::editing(ROOM);
    game.keys("Up*4 Left*5 Space Down*9 Right*12 Space 5 Space Up*9 Left*12 Space");
    assert_eq!(game.text(), file(ROOM));
    assert_eq!(game.player(), [3.5, 2.5]);
}

#[test]
fn an_erased_edge_merges_with_a_save_from_outside() {
    let mut game = Game::editing("1111111/1110N01/1110001/1111111");
    game.keys("Left*4 Up Shift+Right Shift+Down*3 Delete");
    assert_eq!(game.rows(), "11111/10N01/10001/11111");
    game.save_outside(file("1111111/1110N01/1110021/1111111"));
    assert_eq!(game.question(), None);
    assert_eq!(game.rows().replace(' ', ""), "11111/10N01/10021/11111");
}

#[test]
fn fix_all_is_one_step() {
    let leaky = "1011111/100N001/1111101";
    let mut game = Game::editing(leaky);
    assert_eq!(game.keys("Shift+Enter").rows(), "1111111/100N001/1111111");
    game.assert_says("Fixed 2 problems");
    game.keys("Shift+Enter").assert_says("None of these problems has an automatic fix");
    assert_eq!(game.keys("Ctrl+z").rows(), leaky);
}

#[test]
fn the_editor_can_open_on_the_wall_ahead() {
    let mut game = Game::playing(ROOM);
    assert_eq!(game.keys("Shift+Tab").cursor(), [3, 0]);
    assert_eq!(game.app.view(), View::Editing);
    assert_eq!(game.keys("Tab Tab").cursor(), [3, 2]);
}

fn in_the_3d_view(game: &Game, percent_across: i32, percent_down: i32) -> IVec2 {
    let view = game.app.editor_layout().view;
    view.corner() + view.size() * IVec2::new(percent_across, percent_down) / 100
}

const HALL: &str = "11111/10001/10001/10001/10N01/11111";

#[test]
fn a_click_in_3d_selects_the_wall_or_the_floor_that_is_there() {
    let mut game = Game::editing(HALL);
    for (percent_down, cell) in [(50, (2, 0)), (67, (2, 1)), (75, (2, 2)), (99, (2, 3)), (25, (2, 2))] {
        game.click(in_the_3d_view(&game, 50, percent_down));
        assert_eq!(game.app.selection(), Some(Rect::at(cell.into(), IVec2::ONE)), "{percent_down}");
    }
}

#[test]
fn the_3d_view_marks_the_cursor_unless_a_wall_hides_it() {
    let mut game = Game::editing("1111111/1000001/1001001/1000001/1000001/100N001/1111111");
    game.wait(1000);
    let pixels_of_the_view = |game: &mut Game| {
        let view = game.app.editor_layout().view;
        let rows: Vec<Vec<u32>> =
            game.frame().chunks(800).map(|row| row[view.x as usize..].to_vec()).collect();
        rows[view.y as usize..view.bottom() as usize].concat()
    };
    let behind_the_player = pixels_of_the_view(game.keys("Down"));
    assert!(pixels_of_the_view(game.keys("Up*3")) != behind_the_player, "floor");
    assert!(pixels_of_the_view(game.keys("Up")) != behind_the_player, "wall");
    assert!(pixels_of_the_view(game.keys("Up")) == behind_the_player, "hidden floor");
}

#[test]
fn a_drag_in_3d_looks_around_and_selects_nothing() {
    let mut game = Game::editing(HALL);
    game.mouse(Mouse::Down(Button::Left, in_the_3d_view(&game, 20, 50)));
    game.mouse(Mouse::Move { to: in_the_3d_view(&game, 80, 50), motion: IVec2::ZERO });
    game.mouse(Mouse::Up(Button::Left));
    assert!((1.3..1.6).contains(&game.app.world().player().unwrap().heading));
    assert_eq!(game.app.selection(), None);
    // Up is now east.
    assert_eq!(game.keys("v Up").cursor(), [3, 4]);
}

#[test]
fn walls_are_built_and_removed_in_3d_without_a_leak() {
    let mut game = Game::editing(HALL);
    game.keys("v");
    game.mouse(Mouse::Down(Button::Right, in_the_3d_view(&game, 50, 50)));
    assert_eq!(game.rows(), " 111/11011/10001/10001/10001/10N01/11111");
    game.mouse(Mouse::Down(Button::Right, in_the_3d_view(&game, 50, 68)));
    assert_eq!(game.rows(), " 111/11011/10001/10101/10001/10N01/11111");
    assert_eq!(game.keys("c h").rows(), " 111/11011/10001/10001/10001/10N01/11111");
}

fn shows_the_whole_map(game: &Game) -> bool {
    let visible = game.app.viewport().visible_cells();
    visible.contains(IVec2::ZERO) && visible.contains(game.app.world().grid().size() - 1)
}

#[test]
fn the_plan_refits_a_map_that_outgrows_it_unless_the_user_has_zoomed() {
    let wide_room = file(&ROOM.replace("1/", &format!("{}/", "1".repeat(30))));
    let mut game = Game::editing(ROOM);
    game.save_outside(&wide_room);
    assert!(shows_the_whole_map(&game));

    let mut game = Game::editing(ROOM);
    stroke(game.keys("g"), "Right*25");
    assert!(shows_the_whole_map(&game));

    let mut game = Game::editing(ROOM);
    let chosen = game.keys("+").app.viewport();
    game.save_outside(&wide_room);
    assert_eq!(game.app.viewport(), chosen);
}

#[test]
fn a_touchpad_pans_the_plan() {
    let mut game = Game::editing(ROOM);
    let start = game.app.viewport();
    game.input(Input::Modifiers(Modifiers { control: true, ..Modifiers::default() }));
    game.drag(Button::Left, (3, 2), (1, 1));
    assert_eq!(game.app.viewport().centre - start.centre, [2.0, 1.0].into());
    assert_eq!(game.rows(), ROOM);

    let by_keys = game.keys("Home Alt+Right Alt+Down").app.viewport();
    game.keys("Home").input(Input::ScrollSideways(1));
    game.input(Input::Modifiers(Modifiers { shift: true, ..Modifiers::default() }));
    game.mouse(Mouse::Wheel(-1));
    assert_eq!(game.app.viewport(), by_keys);
}

#[test]
fn a_chord_with_alt_does_not_run_the_plain_keys_command() {
    const LEAKY: &str = "1011111/100N001/1111111";
    let mut game = Game::editing(LEAKY);
    assert!(game.keys("n Alt+Enter").is_full_screen);
    assert_eq!(game.keys("Alt+Space Alt+F4").rows(), LEAKY);
    assert_eq!(game.clipboard, "");
}
