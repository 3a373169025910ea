//! Merges worked by hand, and a count of the edits that come through.

use std::num::NonZeroU8;
use std::sync::Arc;

use glam::IVec2;
use proptest::prelude::*;

use super::sheet::{Dice, Sheet, Style};
use super::{Editing, Question, merged, merged_without_history, proposal};
use crate::editor::{CellClash, Clash, Doubt, SettingClash, Side};
use crate::format::cub::{Dialect, InnerSpace, Map, Role, Run};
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
fn it_is_proposed_that_edits_follow_a_halls_contents_when_one_line_comes_and_another_goes() {
    let hall = |above: usize, pillars: &str, below: usize| {
        let floor = |rows: usize| "10000000001/".repeat(rows);
        format!("11111111111/{}{pillars}/{}10000N00001/{}11111111111", floor(above), floor(1), floor(below))
    };
    let bare = "10001010001";
    let with_door = "10001D10001";
    let outcome = merged(&hall(2, bare, 3), &hall(2, with_door, 3), &hall(3, bare, 2), &[]);
    assert_eq!(outcome, proposal(Doubt::Rearranged, &hall(3, with_door, 2)));

    let transposed = |rows: String| {
        let column = |x| rows.split('/').map(|row| &row[x..=x]).collect::<String>();
        (0..11).map(column).collect::<Vec<_>>().join("/")
    };
    let [base, mine, disk] = [hall(2, bare, 3), hall(2, with_door, 3), hall(3, bare, 2)].map(transposed);
    assert_eq!(
        merged(&base, &mine, &disk, &[]),
        proposal(Doubt::Rearranged, &transposed(hall(3, with_door, 2)))
    );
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
    let disk = "111111/100021/10N001/100001/111111";
    let mut editing = Editing::of(Arc::new(super::map(BASE)));
    editing.paint(&[Run::one(IVec2::NEG_ONE, '1')]).unwrap();
    assert_eq!(editing.merged(disk).as_deref(), Ok(expected));
    assert_eq!(merged_without_history(BASE, mine, disk).as_deref(), Ok(expected));
}

#[test]
fn one_cell_changed_two_ways_is_a_clash_and_the_same_way_is_none() {
    let disk = "111111/100001/100001/10N001/110001/111111";
    let clash = CellClash { at: IVec2::new(1, 3), mine: '2', disk: '1', spawn: None };
    assert_eq!(merged(BASE, MINE, disk, &[]), Err(Question::Clashes(vec![Clash::Cell(clash)])));
    assert_eq!(merged(BASE, MINE, disk, &[Side::Disk]).as_deref(), Ok(disk));
    assert_eq!(merged(BASE, MINE, disk, &[Side::Mine]), Ok(disk.replace("110001", "120001")));
    assert_eq!(merged(BASE, MINE, &MINE.replace("10N0", "10S0"), &[]), Ok(MINE.replace("10N0", "10S0")));
}

#[test]
fn an_edit_with_nowhere_to_go_asks() {
    for disk in ["111111/100001/10N001/111111", "", "111/1S1/111"] {
        assert!(matches!(merged(BASE, MINE, disk, &[]), Err(Question::Proposal(..))), "{disk}");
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
    let clash = CellClash { at: IVec2::new(1, 3), mine: 'Y', disk: 'Z', spawn: None };
    assert_eq!(merged(&base, &mine, &disk, &[]), Err(Question::Clashes(vec![Clash::Cell(clash)])));
    assert_eq!(merged(&base, &mine, &disk, &[Side::Mine]), Ok(mine));
}

/// Paints a lamp to the west of the spawn, and merges. Rows are written with `/` between them.
fn merged_with_a_lamp(dialect: Dialect, base: &str, disk: &str) -> Result<String, Question> {
    let base = Map::parse_in(base.replace('/', "\n"), &Arc::new(dialect));
    let beside_spawn = base.grid.spawns().next().unwrap() - IVec2::X;
    let mut editing = Editing::of(Arc::new(base));
    editing.paint(&[Run::one(beside_spawn, 'L')]).unwrap();
    editing.merged(disk)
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
fn a_fix_between_the_rows_merges_with_cells() {
    // The empty line between the rows is gone from mine, which no painting can do.
    let base = "11111/10001/12001//10021/11001/10011/10001/11111";
    let mine = "11111/1N001/12001/10021/11001/10011/10001/11111";
    let disk = "11111/10001/12001//10021/11001/10011/100S1/11111";
    assert!(matches!(merged(base, mine, disk, &[]), Err(Question::Clashes(_))));
    let disk_with_item = disk.replace('S', "2");
    assert_eq!(merged(base, mine, &disk_with_item, &[]), Ok(mine.replace("10001", "10021")));
}

#[test]
fn changes_to_different_settings_merge_however_near_they_are() {
    let merged = |mine: &str, disk: &str| merged("NO a/SO a/F 1/", mine, disk, &[]).unwrap();
    assert_eq!(merged("NO b/SO a/F 1/", "NO a/SO c/F 1/"), "NO b/SO c/F 1/");
    assert_eq!(merged("NO b/SO b/F 1/", "NO a/SO b/F 2/"), "NO b/SO b/F 2/");
    assert_eq!(merged("NO a/SO a/F 1/FT x/", "NO a/SO a/F 1/CT y/"), "NO a/SO a/F 1/CT y/FT x/");
    assert_eq!(merged("NO a/F 1/", "NO c/SO a/F 1/"), "NO c/F 1/");
    assert_eq!(merged("NO b/SO a/F 1/", "F 1/SO a/NO  a/"), "F 1/SO a/NO  b/");
}

#[test]
fn a_clashing_setting_is_named_and_either_answer_keeps_all_else() {
    let base = format!("F 1,1,1/C 1,1,1/NO a//{BASE}");
    let mine = format!("F 2,2,2/C 2,2,2/NO a//{MINE}");
    let disk = format!("F 3,3,3/C 1,1,1/NO b//{}", BASE.replace("N001", "N011"));
    let clash = SettingClash {
        name: "F (the floor's colour)".into(),
        mine: Some("2,2,2".into()),
        disk: Some("3,3,3".into()),
    };
    assert_eq!(merged(&base, &mine, &disk, &[]), Err(Question::Clashes(vec![Clash::Setting(clash)])));
    for (side, floor) in [(Side::Mine, "2,2,2"), (Side::Disk, "3,3,3")] {
        let expected = format!("F {floor}/C 2,2,2/NO b//{}", MINE.replace("N001", "N011"));
        assert_eq!(merged(&base, &mine, &disk, &[side]), Ok(expected));
    }
}

#[test]
fn a_setting_clashes_when_it_is_removed_or_spelled_in_two_ways() {
    for (base, mine, disk, if_mine) in [
        ("F 1/NO a/", "F 1/", "F 1/NO c/", "F 1/"),
        ("F 1/NO a/", "F 1/NO b/", "F 1/", "F 1/NO b/"),
        ("F 1/111/", "F 1/DO x/111/", "door y/F 1/111/", "door x/F 1/111/"),
    ] {
        assert!(matches!(merged(base, mine, disk, &[]), Err(Question::Clashes(_))), "{mine}");
        assert_eq!(merged(base, mine, disk, &[Side::Mine]).as_deref(), Ok(if_mine));
        assert_eq!(merged(base, mine, disk, &[Side::Disk]).as_deref(), Ok(disk));
    }
}

#[test]
fn other_text_merges_unless_both_sides_changed_it() {
    let file = |note: &str, floor: &str| format!("# {note}/F {floor}//{BASE}");
    assert_eq!(merged(&file("a", "1"), &file("b", "1"), &file("a", "2"), &[]), Ok(file("b", "2")));
    let outcome = merged(&file("a", "1"), &file("b", "2"), &file("c", "1"), &[]);
    assert_eq!(outcome, proposal(Doubt::OtherText, &file("c", "2")));
}

#[test]
fn an_edit_cannot_merge_into_rows_with_tabs_of_unknown_width() {
    assert_eq!(merged(BASE, MINE, &format!("\t{BASE}"), &[]), Err(Question::NoMerge));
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
        let mut editing = Editing::of(Arc::new(Map::parse(sheet.text())));
        let runs: Vec<Run> = my_cells.into_iter().map(|at| Run::one(at.into(), 'X')).collect();
        if editing.paint(&runs).is_none() {
            return Ok(());
        }
        for (x, y) in disk_cells {
            sheet.rows[y][x].symbol = 'Y';
        }
        sheet.double_row(dice.between(0, 7), dice.between(0, 1));
        let disk = sheet.text();

        let Some(if_mine) = editing.merge_with(&disk, &[]).filter(|merge| merge.doubts.is_empty()) else {
            return Ok(());
        };
        let clash_count = if_mine.clashes.len();
        let my_edits = count(&editing.map.text, 'X');
        let disk_edits = count(&disk, 'Y');
        prop_assert_eq!(count(&if_mine.map.text, 'X'), my_edits);
        prop_assert!(count(&if_mine.map.text, 'Y') + clash_count >= disk_edits);
        let if_disk = editing.merge_with(&disk, &vec![Side::Disk; clash_count]).unwrap();
        prop_assert_eq!(count(&if_disk.map.text, 'X'), my_edits - clash_count);
        prop_assert_eq!(count(&if_disk.map.text, 'Y'), disk_edits);
    }
}

/// A short text of rows, blank lines, settings and words, in any order.
fn any_text() -> impl Strategy<Value = String> {
    let pieces = ["/", "/", "/", "11", "10", "0", "1", " ", "N", "2", "é", "/F 1,2,3/", "/# a/", "\t"];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_silent_merge_of_any_texts_has_only_symbols_of_the_two_sides(texts in [any_text(), any_text(), any_text()]) {
        let [base, mine, disk] = &texts;
        for outcome in [merged(base, mine, disk, &[]), merged_without_history(base, mine, disk)] {
            let text = outcome.unwrap_or_default();
            prop_assert!(text.chars().all(|symbol| format!("{mine}{disk}/ 0").contains(symbol)), "{text:?}");
        }
    }
}
