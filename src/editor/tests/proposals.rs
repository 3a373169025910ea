//! Changes to the file that leave the place of an edit open, and their neighbours that do not.

use std::sync::Arc;

use glam::IVec2;

use super::{Editing, Question, hall, map, merged, proposal};
use crate::editor::Doubt;
use crate::format::cub::Run;

/// A room with a spawn in a niche, so that only the three rows below it are twins.
fn room(rows: [&str; 3]) -> String {
    let wall = "1".repeat(rows[0].len());
    format!("{wall}/1N{}/{}/{wall}", &wall[2..], rows.join("/"))
}

#[test]
fn a_wall_across_a_room_that_was_widened_is_proposed_with_no_gap() {
    let [floor, wide] = ["1000001", "100000001"];
    let mut editing = Editing::of(Arc::new(map(&room([floor; 3]))));
    editing.paint(&[Run { start: IVec2::new(1, 3), length: 5, symbol: '1' }]).unwrap();
    assert_eq!(editing.merged(&room([wide; 3])), proposal(Doubt::Twins, &room([wide, "111111111", wide])));
    let merge = editing.merge_with(&map(&room([wide; 3])).text, &[]).unwrap();
    assert_eq!(merge.doubtful_cells, Vec::from_iter((2..8).map(|x| IVec2::new(x, 3))));
}

#[test]
fn twins_do_not_ask_if_every_reading_gives_one_text() {
    let floor = "1000001";
    let [base, mine] = [room([floor; 3]), room([floor, "1111111", floor])];
    assert_eq!(merged(&base, &mine, &room(["10001"; 3]), &[]), Ok(room(["10001", "11111", "10001"])));
    let beside_the_twins = room([floor, "1D00001", floor]);
    let wide = "100000001";
    assert_eq!(merged(&base, &beside_the_twins, &room([wide; 3]), &[]), Ok(room([wide, "1D0000001", wide])));
}

#[test]
fn among_twins_an_edit_is_proposed_by_the_nearer_wall() {
    let floor = "1000001";
    let [base, mine] = [room([floor; 3]), room([floor, "10000D1", floor])];
    for (other, edited) in [("100000001", "1000000D1"), ("10001", "100D1")] {
        assert_eq!(
            merged(&base, &mine, &room([other; 3]), &[]),
            proposal(Doubt::Twins, &room([other, edited, other]))
        );
    }
}

const BASE: &str = "1111111111/1N00100001/1020100201/1000000001/1100100001/1111111111";
const MINE: &str = "1111111111/1N0D100001/1020100201/1000000001/1100100001/1111111111";

fn mirrored(rows: &str) -> String {
    Vec::from_iter(rows.split('/').map(|row| String::from_iter(row.chars().rev()))).join("/")
}

#[test]
fn an_edit_is_proposed_in_its_own_room_after_a_flip_outside() {
    assert_eq!(merged(BASE, MINE, &mirrored(BASE), &[]), proposal(Doubt::Rearranged, &mirrored(MINE)));
}

#[test]
fn an_edit_is_proposed_in_its_own_room_after_the_room_is_moved_outside() {
    let with_room_at = |left: i32, inside: char| {
        let area = crate::format::geometry::Rect::new(left, 3, 9, 9);
        let walls = area.points().filter(|&at| !area.inset(1).contains(at)).map(|at| (at.x, at.y, '1'));
        let others =
            [(left + 4, 7, inside), (1, 1, 'N'), (20, 13, '2'), (3, 13, '2'), (9, 1, '2'), (14, 13, '2')];
        hall(24, 16, &Vec::from_iter(walls.chain(others)))
    };
    let outcome = merged(&with_room_at(3, '0'), &with_room_at(3, 'D'), &with_room_at(5, '0'), &[]);
    assert_eq!(outcome, proposal(Doubt::Rearranged, &with_room_at(5, 'D')));
}

#[test]
fn rows_that_are_cut_and_pasted_widened_or_rewritten_ask() {
    for disk in [
        "1111111111/1020100201/1000000001/1N00100001/1100100001/1111111111",
        "111111111111/1N0000100001/1020100201/1000000001/1100100001/1111111111",
        "1111111111/100N00100001/1020100201/1000000001/1100100001/1111111111",
        "1111111111/  1N00100001/  1020100201/1000000001/1100100001/1111111111",
        "1111111111/1000001021/1011001001/10010N0001/1000001101/1111111111",
    ] {
        let outcome = merged(BASE, MINE, disk, &[]);
        assert!(matches!(outcome, Err(Question::Proposal(..))), "{disk}: {outcome:?}");
    }
}

#[test]
fn an_edit_follows_an_indent_of_every_row() {
    let indented = |rows: &str| format!("    {}", rows.replace('/', "/    "));
    assert_eq!(merged(BASE, MINE, &indented(BASE), &[]), Ok(indented(MINE)));
}

#[test]
fn much_retyping_elsewhere_does_not_ask() {
    let things = [(2, 2, 'N'), (9, 4, '2'), (20, 15, '1')];
    let wall = |y: i32, columns: std::ops::Range<i32>| Vec::from_iter(columns.map(|x| (x, y, '1')));
    let block = Vec::from_iter((10..18).flat_map(|y| wall(y, 10..19)));
    for (before, after) in [
        (vec![], wall(9, 1..29)),
        (wall(9, 1..29), vec![]),
        (vec![], block),
        (wall(9, 10..14), wall(12, 15..19)),
    ] {
        let with =
            |more: &[(i32, i32, char)], symbol| hall(30, 20, &[&things, more, &[(5, 6, symbol)]].concat());
        assert_eq!(
            merged(&with(&before, '0'), &with(&before, 'D'), &with(&after, '0'), &[]),
            Ok(with(&after, 'D'))
        );
    }
}

#[test]
fn new_rows_and_a_new_wall_in_one_save_need_no_question() {
    let with = |new_rows: i32, more: &[(i32, i32, char)]| {
        let pillars = (4..30).map(|y| (2 + y * 7 % 19, y + new_rows, '1'));
        hall(30, 40 + new_rows as usize, &Vec::from_iter(pillars.chain(more.iter().copied())))
    };
    let wall = Vec::from_iter((10..15).map(|x| (x, 36, '1')));
    let outcome = merged(&with(0, &[]), &with(0, &[(27, 20, 'D')]), &with(3, &wall), &[]);
    assert_eq!(outcome, Ok(with(3, &[&wall[..], &[(27, 23, 'D')]].concat())));
}

#[test]
fn a_change_past_the_budget_of_the_search_asks() {
    let with = |height: usize, symbol| hall(4, height, &[(1, 1, 'N'), (2, 1, symbol)]);
    assert_eq!(
        merged(&with(20_000, '0'), &with(20_000, 'D'), &with(20_002, '0'), &[]),
        Ok(with(20_002, 'D'))
    );
    let outcome = merged(&with(20_000, '0'), &with(20_000, 'D'), &with(30_000, '0'), &[]);
    assert!(outcome == proposal(Doubt::Rearranged, &with(30_000, 'D')));
}
