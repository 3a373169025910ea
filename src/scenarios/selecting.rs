//! Map, keys, map after, for selections. The cursor starts on the spawn.

use super::game::{Game, ROOM, assert_edits, file};
use crate::app::Button;
use crate::app::keymap::Command;
use crate::editor::{Tool, Transform};
use crate::format::geometry::Rect;

const THINGS: &str = "11111111/1N2D0001/10000201/11111111";

#[test]
fn a_selection_passes_over_things_without_harming_them() {
    let select = "Right Shift+Right";
    assert_edits(THINGS, &format!("{select} Ctrl+Right"), "11111111/1N02D001/10000201/11111111");
    assert_edits(THINGS, &format!("{select} Ctrl+Down Ctrl+Right*3"), "11111111/1N000001/100002D1/11111111");
    assert_edits(
        THINGS,
        &format!("{select} Ctrl+Right*3 Ctrl+Down*4 Ctrl+Up*4"),
        "11111111/1N0002D1/10000201/11111111",
    );
    assert_edits(THINGS, &format!("{select} Ctrl+Up*5 Ctrl+Left*5 Ctrl+Right*5 Ctrl+Down*5"), THINGS);
}

#[test]
fn once_it_is_put_down_what_it_covered_is_gone() {
    let keys = "Right*2 Ctrl+Down Ctrl+Right*2 Escape Ctrl+Up";
    assert_edits(THINGS, keys, "11111111/1N200D01/10000001/11111111");
}

#[test]
fn a_whole_move_is_one_step_and_a_move_back_is_none() {
    let mut game = Game::editing(THINGS);
    game.keys("Down Space Up Right Ctrl+Right*3 z Ctrl+Down Ctrl+z");
    assert_eq!(game.rows(), THINGS.replace("/10", "/11"));
    game.keys("Escape Up Left*3 Ctrl+Right Ctrl+Left Ctrl+z");
    assert_eq!(game.text(), file(THINGS));
}

#[test]
fn flips_and_turns_take_the_spawns_heading_along() {
    let map = "11111/1E201/10D01/10001/11111";
    let select = "Shift+Right*2 Shift+Down*2";
    assert_edits(map, &format!("{select} x"), "11111/102W1/10D01/10001/11111");
    assert_edits(map, &format!("{select} y"), "11111/10001/10D01/1E201/11111");
    assert_edits(map, &format!("{select} z"), "11111/100S1/10D21/10001/11111");
    assert_edits("1111/1N21/1111", "Ctrl+a z", "111/1E1/121/111");
}

#[test]
fn what_is_moved_off_the_edge_leaves_void() {
    assert_edits(
        "111111/1N1101/111111",
        "Right*2 Up Shift+Right*2 Shift+Down*2 Ctrl+Down*3",
        "111/1N1/111/   111/   101/   111",
    );
}

#[test]
fn a_wing_is_mirrored_in_three_keys() {
    assert_edits("1111/1N20/1111", "Ctrl+a Ctrl+d x", "11111111/1N200201/11111111");
}

#[test]
fn delete_leaves_floor_within_and_takes_a_paste_back() {
    assert_edits(THINGS, "Right Shift+Right Delete", "11111111/1N000001/10000201/11111111");
    assert_edits(THINGS, "Right*2 Ctrl+c Down Right*2 Ctrl+v Delete", THINGS);
    assert_edits(THINGS, "Ctrl+a Delete", "");
}

#[test]
fn a_paste_stays_selected_and_its_void_is_transparent() {
    let mut game = Game::editing(THINGS);
    game.clipboard = "1 1\n N".into();
    assert_eq!(game.keys("Right Ctrl+v").rows(), "11111111/1N1D1001/10000201/11111111");
    assert_eq!(game.app.selection(), Some(Rect::new(2, 1, 3, 2)));
    assert_eq!(game.keys("Ctrl+Right*2").rows(), "11111111/1N2D1011/10000001/11111111");
}

#[test]
fn a_pasted_spawn_counts_only_in_a_map_without_one() {
    assert_edits(THINGS, "Ctrl+x Down Ctrl+v Escape Right Ctrl+v", "11111111/102D0001/1N000201/11111111");
}

#[test]
fn a_room_and_a_copy_keep_the_selection() {
    let mut game = Game::editing(ROOM);
    game.keys("Right*3 Shift+Right*2 Shift+Down*2 o Ctrl+c");
    assert_eq!(game.app.selection(), Some(Rect::new(6, 2, 3, 3)));
}

#[test]
fn crop_keeps_only_the_selection_at_the_top_left() {
    let mut game = Game::editing("1111111/1011111/1010N01/1011111/1111111");
    game.keys("Left*2 Up Shift+Right*4 Shift+Down*2 Ctrl+k");
    assert_eq!(game.text(), file("11111/10N01/11111"));
    assert_eq!(game.player(), [2.5, 1.5]);
    assert_eq!(Game::editing("   111 /   1N1/   111").keys("Ctrl+k").text(), file("111/1N1/111"));
}

#[test]
fn the_mouse_alone_selects_drags_and_flips() {
    let mut game = Game::editing(THINGS);
    game.click_button(Command::ChooseTool(Tool::Select));
    game.drag(Button::Left, (2, 1), (3, 1));
    game.drag(Button::Left, (3, 1), (3, 2));
    game.click_button(Command::TransformSelection(Transform::FlipSideways));
    assert_eq!(game.rows(), "11111111/1N000001/10D20201/11111111");
    game.drag(Button::Left, (3, 2), (3, 2));
    assert_eq!(game.app.selection(), None);
    game.click_button(Command::Undo);
    assert_eq!(game.rows(), THINGS);
}

#[test]
fn a_floating_block_is_cut_without_what_shows_through_and_undo_brings_it_back() {
    let mut game = Game::editing(THINGS);
    game.clipboard = "1 1".into();
    let pasted = game.keys("Right Ctrl+v").rows();
    assert_eq!(game.keys("Ctrl+x").rows(), THINGS);
    assert_eq!(game.clipboard, "1 1\n");
    assert_eq!(game.keys("Ctrl+z").rows(), pasted);
}

#[test]
fn a_remark_is_cut_and_pasted_with_its_row() {
    for remark in ["# dim", "# north wall", "(n)", "<- level 1"] {
        let rows = format!("1111111/1000001 {remark}/1N00001/1111111");
        assert_edits(&rows, "Ctrl+a Ctrl+x Ctrl+v", &rows);

        let mut other_window = Game::editing("111/1N1/111");
        other_window.clipboard = Game::editing(&rows).keys("Ctrl+a Ctrl+x").clipboard.clone();
        assert_eq!(other_window.keys("Ctrl+a Delete Ctrl+v").rows(), rows);
    }
}

#[test]
fn a_remark_keeps_its_letters_when_its_row_is_flipped() {
    assert_edits("1111/1001 # ns/1N01/1111", "Ctrl+a y", "1111/1S01/1001 # ns/1111");
}
