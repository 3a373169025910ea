//! What a reload changed, in cells and in text.

use std::sync::Arc;

use glam::IVec2;
use proptest::prelude::*;

use super::map;
use super::sheet::{Dice, Sheet, Style};
use crate::editor::{Difference, text_edits};
use crate::format::cub::{self, Dialect, Map, Role};
use crate::testing::seeded;

#[test]
fn only_new_and_changed_cells_are_listed() {
    let old = Arc::new(map("11111/10N01/10001/11111"));
    let difference = Difference::between(&old, &map("111/11111/10N01/12001/11111"));
    assert_eq!(difference.cells, [[0, 0], [1, 0], [2, 0], [1, 3]].map(IVec2::from));
    assert_eq!(difference.count, 4);
    assert_eq!(difference.alignment.moved(IVec2::new(2, 1)), IVec2::new(2, 2));
}

#[test]
fn maps_with_different_legends_are_compared_by_their_symbols() {
    let dialect = Arc::new(Dialect::declaring(&[('5', Role::Wall), ('L', Role::Prop)], &[]));
    let plain = Arc::new(map("11111/1N2L1/11111"));
    let declared = Arc::new(plain.in_dialect(&dialect));
    assert_eq!(Difference::between(&plain, &declared).cells, [IVec2::new(3, 1)]);
    assert_eq!(Difference::between(&declared, &plain).count, 0);
}

#[test]
fn a_map_with_no_rows_can_be_compared() {
    let room = "111/1N1/111";
    assert_eq!(Difference::between(&Arc::new(map("")), &map(room)).count, 9);
    assert_eq!(Difference::between(&Arc::new(map(room)), &map("")).count, 0);
}

#[test]
fn the_player_follows_the_contents_of_a_hall_through_a_shift_of_any_size() {
    for shift in [[0, 9], [9, 0], [9, 9], [40, 37]].map(IVec2::from) {
        let [old, new] = [IVec2::ZERO, shift].map(|shift| {
            let things = [(8, 9, 'N'), (3, 4, '1'), (12, 6, '1'), (9, 13, '2'), (5, 11, '1')];
            super::hall(60, 60, &things.map(|(x, y, symbol)| (x + shift.x, y + shift.y, symbol)))
        });
        let player = IVec2::new(9, 9);
        assert_eq!(Difference::between(&map(&old), &map(&new)).alignment.moved(player), player + shift);
    }
}

#[test]
fn text_edits_stay_small_when_far_apart_in_a_text_of_like_lines() {
    let floor = "1000000001\n".repeat(1500);
    let old = format!("1200000001\n{floor}1N00000001\n{floor}1000000021\n");
    let new = format!("{floor}1N00000001\n{floor}1000000001\n1000000001\n1111111111\n");
    let edits = text_edits(&old, &new);
    assert_eq!(cub::apply(&old, &edits), new);
    assert!(edits.iter().map(|edit| edit.span.len() + edit.text.len()).sum::<usize>() < 60);
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn the_spawn_is_followed_through_inserted_rows_and_columns(side in 12..24usize, seed: u64) {
        let dice = &mut Dice(seed);
        let mut sheet = Sheet::generate(Style::Dense, side, side, dice);
        let old = Arc::new(Map::parse(sheet.text()));
        for _ in 0..dice.between(1, 3) {
            sheet.change_rows_or_columns(dice, |sheet, dice| {
                sheet.insert_new_rows(dice.between(1, side - 1), dice.between(1, 12), dice);
            });
        }
        let new = Map::parse(sheet.text());
        let moved = Difference::between(&old, &new).alignment.moved(old.grid.spawns().next().unwrap());
        prop_assert_eq!(new.grid.kind(moved).symbol, 'N');
    }
}
