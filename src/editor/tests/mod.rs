mod document;

use std::sync::Arc;

use glam::IVec2;
use proptest::prelude::*;

use super::*;
use crate::cub::{Map, Run};
use crate::testing::{ragged_rows, seeded};

fn map(rows: &str) -> Map {
    Map::parse(rows.replace('/', "\n"))
}

/// Rows are written with `/` between them.
fn merged(base: &str, mine: &str, disk: &str, choices: &[Side]) -> Result<String, Conflict> {
    merge(&map(base), &map(mine), &map(disk), choices).map(|text| text.replace('\n', "/"))
}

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
    let (bare, with_door) = ("10001010001", "10001D10001");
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
    let (floor, wall, item) = ("10000001", "11111111", "10020001");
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
    let clash = Clash { at: IVec2::new(1, 3), mine: '2', disk: '1' };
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

/// The file with rows and columns put in and taken out, and some cells changed, as in a text editor.
fn retyped(base: &Map, changes: &[(u8, usize, usize)]) -> Map {
    let mut rows: Vec<Vec<char>> = (0..base.grid.size().y)
        .map(|y| base.grid.row(y).iter().map(|cell| base.grid.legend().kind(*cell).symbol).collect())
        .collect();
    for &(kind, x, y) in changes {
        let (x, y, count) = (2 + x % (rows[0].len() - 1), y % rows.len(), rows.len());
        match kind {
            0 => rows.insert(y, rows[(x + y) % count].clone()),
            1 if count > 1 => _ = rows.remove(y),
            2 => rows.iter_mut().for_each(|row| row.insert(x, '0')),
            3 if x < rows[0].len() => rows.iter_mut().for_each(|row| _ = row.remove(x)),
            _ => rows[y].iter_mut().skip(x).take(1).for_each(|cell| *cell = 'D'),
        }
    }
    Map::parse(rows.into_iter().map(|row| String::from_iter(row) + "\n").collect())
}

proptest! {
    #![proptest_config(seeded(1000))]

    /// Only this side paints items and only that side doors, so each edit can be counted wherever it ends up.
    #[test]
    fn a_merge_drops_no_edit_without_a_clash(
        rows in ragged_rows("0001", 12),
        items in prop::collection::vec((-1..13, 0..12), 1..4),
        changes in prop::collection::vec((0..7u8, 0..99usize, 0..99usize), 1..5),
    ) {
        let base = Map::parse(rows);
        let runs: Vec<Run> = items.into_iter().map(|at| Run::one(at.into(), '2')).collect();
        let Ok(mine) = base.paint(&runs).map(|painted| painted.map) else { return Ok(()) };
        let disk = retyped(&base, &changes);
        let count = |map: &Map, symbol: char| map.grid.find(map.grid.legend().cell_of(symbol).into()).count();
        match merge(&base, &mine, &disk, &[]) {
            Ok(text) => {
                let merged = Map::parse(text);
                prop_assert_eq!([count(&merged, '2'), count(&merged, 'D')], [count(&mine, '2'), count(&disk, 'D')]);
                prop_assert!(merged.grid.size().cmpge(disk.grid.size()).all());
            }
            Err(Conflict::Cells(clashes)) => {
                let merged = Map::parse(merge(&base, &mine, &disk, &vec![Side::Disk; clashes.len()]).unwrap_or(mine.text.clone()));
                prop_assert!(count(&merged, '2') + clashes.len() >= count(&mine, '2'));
            }
            // Only when a line went, or much changed.
            Err(Conflict::Unsure) => prop_assert!(changes.len() > 1 || !matches!(changes[0].0, 4..)),
        }
    }

    #[test]
    fn a_cell_is_followed_through_inserted_rows_and_columns(side in 8..40usize, seed: u32, changes in prop::collection::vec((prop_oneof![Just(0u8), Just(2)], 0..99usize, 0..99usize), 1..4)) {
        let noise = |x: usize, y: usize| ((seed ^ (y * 64 + x) as u32).wrapping_mul(0x9E37_79B1).rotate_left(13).wrapping_mul(0x85EB_CA6B)) >> 31;
        let cell = |x, y| if (x, y) == (5, 5) { 'N' } else if x < 2 || noise(x, y) == 0 { '1' } else { '0' };
        let base = Arc::new(Map::parse((0..side).flat_map(|y| (0..side).map(move |x| cell(x, y)).chain(['\n'])).collect()));
        let disk = retyped(&base, &changes);
        let moved = Difference::between(&base, &disk).alignment.moved(IVec2::new(5, 5));
        prop_assert_eq!(disk.grid.kind(moved).symbol, 'N');
    }
}
