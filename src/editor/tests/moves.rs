//! The game's own moves, flips, turns and crops meet a change to the file.

use std::sync::Arc;

use glam::IVec2;

use super::{Editing, Question, map, merged_without_history, proposal};
use crate::editor::{Action, Doubt, Motion, Trail, Transform};
use crate::format::cub::Run;
use crate::format::geometry::Rect;

const TWO_ROOMS: &str = "111111111/1N0010001/100000001/111111111";
const FLIP: Motion = Motion::Transform(Transform::FlipSideways);
const STAY: Motion = Motion::By(IVec2::ZERO);

fn editing(rows: &str) -> Editing {
    Editing::of(Arc::new(map(rows)))
}

fn with_all(motion: Motion) -> Editing {
    let mut editing = editing(TWO_ROOMS);
    editing.move_area(editing.map.grid.rect(), motion, IVec2::ZERO).unwrap();
    editing
}

#[test]
fn an_item_from_the_file_is_flipped_and_turned_with_its_room() {
    let disk = TWO_ROOMS.replace("1N00", "1N20");
    assert_eq!(with_all(FLIP).merged(&disk).unwrap(), "111111111/1000102N1/100000001/111111111");
    let turned = with_all(Motion::Transform(Transform::TurnClockwise)).merged(&disk).unwrap();
    assert_eq!(turned, "1111/10E1/1021/1001/1011/1001/1001/1001/1111");
}

#[test]
fn new_lines_are_flipped_with_the_whole_map() {
    let disk = "1111111111/1N00010001/1000000001/1220000001/1111111111";
    assert_eq!(
        with_all(FLIP).merged(disk).unwrap(),
        "1111111111/10001000N1/1000000001/1000000221/1111111111"
    );
}

#[test]
fn with_no_history_a_flip_is_not_taken_for_a_spawn_that_moved() {
    let mine = with_all(FLIP).map.text.replace('\n', "/");
    let outcome = merged_without_history(TWO_ROOMS, &mine, &TWO_ROOMS.replace("1N00", "1N20"));
    assert!(matches!(outcome, Err(Question::Proposal(Doubt::NoHistory, _))), "{outcome:?}");
}

#[test]
fn the_trail_of_one_merge_serves_the_next() {
    let first_disk = format!("111111111/{TWO_ROOMS}");
    let first = with_all(FLIP).merge_with(&map(&first_disk).text, &[]).unwrap();
    let editing = Editing { base: Arc::new(map(&first_disk)), map: first.map, trail: first.trail };
    let merged = editing.merged(&first_disk.replace("1N00", "1N20")).unwrap();
    assert_eq!(merged, "111111111/111111111/1000102N1/100000001/111111111");
}

#[test]
fn a_turn_that_was_saved_and_then_undone_turns_the_files_edit_back() {
    let saved = with_all(Motion::Transform(Transform::TurnClockwise));
    let editing = Editing { base: saved.map, map: saved.base, trail: saved.trail.reversed() };
    let merged = editing.merged("1111/10E1/1021/1001/1011/1001/1001/1001/1111");
    assert_eq!(merged, Ok(TWO_ROOMS.replace("1N00", "1N20")));
    assert_eq!(saved.trail.then(&editing.trail), Trail::default());
}

const HALL: &str = "11111111/1D0D0001/10000001/1N000001/11111111";

#[test]
fn a_moved_block_takes_the_files_edit_along_and_covers_none_in_silence() {
    let mut editing = editing(HALL);
    editing.move_area(Rect::new(1, 1, 3, 1), STAY, IVec2::new(4, 2)).unwrap();
    let merged = editing.merged(&HALL.replace("D0D", "D2D")).unwrap();
    assert_eq!(merged, "11111111/10000001/1000D2D1/1N000001/11111111");
    let outcome = editing.merged(&HALL.replace("/10000001", "/10000201"));
    assert_eq!(outcome, proposal(Doubt::Covered, "11111111/10000001/1000D0D1/1N000001/11111111"));
}

#[test]
fn an_edit_in_an_area_that_was_cut_asks() {
    let mut editing = editing("1111111/1000001/10D0D01/1N00001/1111111");
    let area = Rect::new(2, 2, 3, 1);
    editing.paint(&crate::editor::cut(&editing.map.grid, area)).unwrap();
    editing.trail = Trail::of([Action::Cut(area)]);
    let outcome = editing.merged("1111111/1000001/10D2D01/1N00001/1111111");
    assert_eq!(outcome, proposal(Doubt::Covered, "1111111/1000001/1002001/1N00001/1111111"));
}

#[test]
fn a_crop_leaves_no_blanks_and_crops_a_new_row_too() {
    let base = "F 1,2,3//1111111/1000001/1011101/101N101/1011101/1000001/1111111/";
    let mut editing = editing(base);
    editing.crop(Rect::new(2, 2, 3, 3)).unwrap();
    assert_eq!(editing.merged(&base.replace("1,2,3", "4,5,6")).unwrap(), "F 4,5,6//111/1N1/111/");
    assert_eq!(
        editing.merged(&base.replace("101N101", "101N101/1012101")).unwrap(),
        "F 1,2,3//111/1N1/121/111/"
    );
    let outcome = editing.merged(&base.replace("101N101", "121N101"));
    assert_eq!(outcome, proposal(Doubt::Covered, "F 1,2,3//111/1N1/111/"));
}

#[test]
fn an_erased_edge_leaves_no_blanks() {
    let mut editing = editing("1111/1N11/1011/1111/1111");
    let erased = [Rect::new(3, 0, 1, 5), Rect::new(0, 4, 4, 1)];
    editing.paint(&erased.map(|area| crate::editor::fill(area, ' ')).concat()).unwrap();
    assert_eq!(editing.merged("1111/1N11/1211/1111/1111").unwrap(), "111/1N1/121/111");
}

#[test]
fn a_move_after_growth_is_made_in_the_right_place() {
    let mut editing = editing(HALL);
    editing.paint(&[Run::one(IVec2::new(-2, 0), '1')]).unwrap();
    editing.move_area(Rect::new(3, 1, 3, 1), STAY, IVec2::new(6, 2)).unwrap();
    let merged = editing.merged(&HALL.replace("D0D", "D2D")).unwrap();
    assert_eq!(merged, "1 11111111/  10000001/  1000D2D1/  1N000001/  11111111");
}
