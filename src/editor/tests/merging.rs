//! Merges worked by hand, and a count of the edits that come through.

use std::num::NonZeroU8;
use std::sync::Arc;

use glam::IVec2;
use proptest::prelude::*;

use super::merged;
use super::sheet::{Dice, Sheet, Style};
use crate::cub::{Dialect, InnerSpace, Map, Role, Run};
use crate::editor::{Clash, Conflict, Side, merge};
use crate::testing::seeded;

const BASE: &str = "111111/100001/10N001/100001/111111";
const MINE: &str = "111111/100001/10N001/120001/111111";

#[test]
fn edits_follow_rows_and_columns_that_came_and_went() {
    for (disk, expected) in [
        ("111111/101101/100001/10N001/1000D1/111111", "111111/101101/100001/10N001/1200D1/111111"),
        ("111111/10N001/100001/111111", "111111/10N001/120001/111111"),
        ("  111111/  100001/  10N001/  100001/  111111", "  111111/  100001/  10N001/  120001/  111111"),
        (
            "1111111/1100001/110N001/1100001/1111111/1111111",
            "1111111/1100001/110N001/1120001/1111111/1111111",
        ),
        (
            "11111111/11111111/11000011/110N0011/11000011/11111111/11111111",
            "11111111/11111111/11000011/110N0011/11200011/11111111/11111111",
        ),
        (
            "F 1,2,3//111111/100001/10N001/100001/111111/# end",
            "F 1,2,3//111111/100001/10N001/120001/111111/# end",
        ),
    ] {
        assert_eq!(merged(BASE, MINE, disk, &[]).as_deref(), Ok(expected));
    }
}

#[test]
fn edits_follow_a_halls_contents_when_one_line_comes_and_another_goes() {
    let hall = |above: usize, pillars: &str, below: usize| {
        let floor = |rows: usize| "10000000001/".repeat(rows);
        format!("11111111111/{}{pillars}/{}10000N00001/{}11111111111", floor(above), floor(1), floor(below))
    };
    let bare = "10001010001";
    let with_door = "10001D10001";
    let outcome = merged(&hall(2, bare, 3), &hall(2, with_door, 3), &hall(3, bare, 2), &[]);
    assert_eq!(outcome, Ok(hall(3, with_door, 2)));

    let transposed = |rows: String| {
        let column = |x| rows.split('/').map(|row| &row[x..=x]).collect::<String>();
        (0..11).map(column).collect::<Vec<_>>().join("/")
    };
    let [base, mine, disk] = [hall(2, bare, 3), hall(2, with_door, 3), hall(3, bare, 2)].map(transposed);
    assert_eq!(merged(&base, &mine, &disk, &[]), Ok(transposed(hall(3, with_door, 2))));
}

#[test]
fn a_wall_that_is_made_thicker_moves_nothing() {
    let room = |second: &str, third: &str| format!("11111111/{second}/{third}/10000001/10000001/11111111");
    let floor = "10000001";
    let wall = "11111111";
    let item = "10020001";
    let outcome = merged(&room(floor, floor), &room(floor, item), &room(wall, floor), &[]);
    assert_eq!(outcome, Ok(room(wall, item)));
}

#[test]
fn growth_here_merges_with_an_edit_there() {
    let mine = "1/ 111111/ 100001/ 10N001/ 100001/ 111111";
    let expected = "1/ 111111/ 100021/ 10N001/ 100001/ 111111";
    assert_eq!(merged(BASE, mine, "111111/100021/10N001/100001/111111", &[]).as_deref(), Ok(expected));
}

#[test]
fn a_fix_to_the_settings_merges_by_line() {
    let file = |floor: &str, ceiling: &str, rows: &str| format!("F {floor}/# a note/C {ceiling}//{rows}");
    let outcome = merged(
        &file("#010203", "1,1,1", BASE),
        &file("1,2,3", "1,1,1", MINE),
        &file("#010203", "9,9,9", BASE),
        &[],
    );
    assert_eq!(outcome, Ok(file("1,2,3", "9,9,9", MINE)));
}

#[test]
fn one_cell_changed_two_ways_is_a_clash_and_the_same_way_is_none() {
    let disk = "111111/100001/100001/10N001/110001/111111";
    let clash = Clash { at: IVec2::new(1, 3), mine: '2', disk: '1', spawn: None };
    assert_eq!(merged(BASE, MINE, disk, &[]), Err(Conflict::Cells(vec![clash])));
    assert_eq!(merged(BASE, MINE, disk, &[Side::Disk]).as_deref(), Ok(disk));
    assert_eq!(merged(BASE, MINE, disk, &[Side::Mine]), Ok(disk.replace("110001", "120001")));
    assert_eq!(merged(BASE, MINE, &MINE.replace("10N0", "10S0"), &[]), Ok(MINE.replace("10N0", "10S0")));
}

#[test]
fn an_edit_with_nowhere_to_go_is_unsure() {
    for disk in ["111111/100001/10N001/111111", "", "111/1S1/111"] {
        assert_eq!(merged(BASE, MINE, disk, &[]), Err(Conflict::Unsure), "{disk}");
    }
}

#[test]
fn characters_that_the_legend_lacks_are_kept_from_both_sides() {
    let base = "111111/1X00é1/10N001/100001/111111";
    let mine = "111111/1Y00é1/10N001/1L0001/111111";
    let disk = "111111/1X00語1/10N001/1000Z1/111111";
    let expected = "111111/1Y00語1/10N001/1L00Z1/111111";
    assert_eq!(merged(base, mine, disk, &[]).as_deref(), Ok(expected));
}

#[test]
fn one_unknown_character_changed_two_ways_is_a_clash() {
    let [base, mine, disk] = ["X", "Y", "Z"].map(|symbol| MINE.replace('2', symbol));
    let clash = Clash { at: IVec2::new(1, 3), mine: 'Y', disk: 'Z', spawn: None };
    assert_eq!(merged(&base, &mine, &disk, &[]), Err(Conflict::Cells(vec![clash])));
    assert_eq!(merged(&base, &mine, &disk, &[Side::Mine]), Ok(mine));
}

/// Paints a lamp to the west of the spawn, and merges. Rows are written with `/` between them.
fn merged_with_a_lamp(dialect: Dialect, base: &str, disk: &str) -> Result<String, Conflict> {
    let base = Map::parse_in(base.replace('/', "\n"), &Arc::new(dialect));
    let beside_spawn = base.grid.spawns().next().unwrap() - IVec2::X;
    let mine = base.paint(&[Run::one(beside_spawn, 'L')]).unwrap().map;
    let text = merge(&base, &mine, &base.with_text(disk.replace('/', "\n")), &[])?;
    Ok(text.replace('\n', "/"))
}

#[test]
fn a_merge_keeps_the_cells_and_the_layout_of_a_dialect() {
    let kinds = || Dialect::declaring(&[('5', Role::Wall), ('L', Role::Prop)], &[]);
    let tabs = Dialect { tab_width: NonZeroU8::new(4), ..kinds() };
    let spaced = Dialect { spaced_cells: true, ..kinds() };
    let spaces_for_floor = Dialect { inner_space: InnerSpace::Floor, ..kinds() };
    for (dialect, base, disk, expected) in [
        (kinds(), "5555/50N5/5555", "5555/5005/50N5/5555", "5555/5005/5LN5/5555"),
        (tabs, "\t1111/\t10N1/\t1111", "\t1111/\t1021/\t10N1/\t1111", "\t1111/\t1021/\t1LN1/\t1111"),
        (
            spaced,
            "1 1 1 1/1 0 N 1/1 1 1 1",
            "1 1 1 1/1 0 2 1/1 0 N 1/1 1 1 1",
            "1 1 1 1/1 0 2 1/1 L N 1/1 1 1 1",
        ),
        (spaces_for_floor, "11111/1  N1/11111", "11111/1 2 1/1  N1/11111", "11111/1 2 1/1 LN1/11111"),
    ] {
        assert_eq!(merged_with_a_lamp(dialect, base, disk).as_deref(), Ok(expected));
    }
}

#[test]
fn a_merge_by_line_never_leaves_two_spawns() {
    // The empty line between the rows is gone from mine, which no painting can do.
    let base = "11111/10001/12001//10021/11001/10011/10001/11111";
    let mine = "11111/1N001/12001/10021/11001/10011/10001/11111";
    let disk = "11111/10001/12001//10021/11001/10011/100S1/11111";
    assert_eq!(merged(base, mine, disk, &[]), Err(Conflict::Unsure));
    let disk_with_item = disk.replace('S', "2");
    assert_eq!(merged(base, mine, &disk_with_item, &[]), Ok(mine.replace("10001", "10021")));
}

#[test]
fn a_merge_by_line_never_makes_a_row_of_a_title() {
    // The empty line below my new row is one that no painting can make.
    let mine = format!("111111//{BASE}");
    assert_eq!(merged(&format!("/{BASE}"), &mine, &format!("/p/{BASE}"), &[]), Err(Conflict::Unsure));
}

fn count(text: &str, symbol: char) -> usize {
    text.matches(symbol).count()
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Only this side paints `X` and only that side `Y`, so each edit can be counted wherever it ends up.
    #[test]
    fn each_edit_is_kept_unless_its_clash_is_given_to_the_other_side(
        my_cells in prop::collection::vec((-1..9, 0..9), 1..6),
        disk_cells in prop::collection::vec((1..7usize, 1..7usize), 1..6),
        seed: u64,
    ) {
        let dice = &mut Dice(seed);
        let mut sheet = Sheet::generate(Style::Dense, 8, 8, dice);
        let base = Map::parse(sheet.text());
        let runs: Vec<Run> = my_cells.into_iter().map(|at| Run::one(at.into(), 'X')).collect();
        let Ok(painted) = base.paint(&runs) else {
            return Ok(());
        };
        let mine = painted.map;
        for (x, y) in disk_cells {
            sheet.rows[y][x].symbol = 'Y';
        }
        sheet.double_row(dice.between(0, 7), dice.between(0, 1));
        let disk = Map::parse(sheet.text());

        let clash_count = match merge(&base, &mine, &disk, &[]) {
            Ok(_) => 0,
            Err(Conflict::Cells(clashes)) => clashes.len(),
            Err(Conflict::Unsure) => return Ok(()),
        };
        let my_edits = count(&mine.text, 'X');
        let disk_edits = count(&disk.text, 'Y');
        let if_mine = merge(&base, &mine, &disk, &vec![Side::Mine; clash_count]).unwrap();
        prop_assert_eq!(count(&if_mine, 'X'), my_edits);
        prop_assert!(count(&if_mine, 'Y') + clash_count >= disk_edits);
        let if_disk = merge(&base, &mine, &disk, &vec![Side::Disk; clash_count]).unwrap();
        prop_assert_eq!(count(&if_disk, 'X'), my_edits - clash_count);
        prop_assert_eq!(count(&if_disk, 'Y'), disk_edits);
    }
}
