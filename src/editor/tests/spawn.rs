//! Merges in which one side or both changed the spawn.

use glam::IVec2;

use super::{Question, map, merged};
use crate::editor::{CellClash, Clash, Side, SpawnClash};
use crate::format::cub::{Map, Run};

/// The text of a room with these three rows inside its walls.
fn room(inside: &str) -> String {
    format!("1111111/1{}1/1111111", inside.replace('/', "1/1"))
}

/// Checks that there is one clash, about the spawn, and what each answer gives. All are the insides of a room.
#[track_caller]
fn assert_spawn_clash([base, mine, disk]: [&str; 3], if_mine: &str, if_disk: &str) {
    let merge = |choices: &[Side]| merged(&room(base), &room(mine), &room(disk), choices);
    let Err(Question::Clashes(clashes)) = merge(&[]) else {
        panic!("there is no clash, but {:?}", merge(&[]));
    };
    assert_eq!(clashes.len(), 1);
    assert!(matches!(clashes[0], Clash::Cell(CellClash { spawn: Some(_), .. })));
    assert_eq!(merge(&[Side::Mine]), Ok(room(if_mine)));
    assert_eq!(merge(&[Side::Disk]), Ok(room(if_disk)));
}

const BASE: &str = "00000/00N00/00000";

#[test]
fn both_sides_move_it() {
    let versions = [BASE, "N0000/00000/20000", "0000D/00000/00N00"];
    assert_spawn_clash(versions, "N000D/00000/20000", "0000D/00000/20N00");

    let spawn = Some(SpawnClash { mine: IVec2::new(1, 1), disk: IVec2::new(3, 3) });
    let clash = CellClash { at: IVec2::new(1, 1), mine: 'N', disk: '0', spawn };
    let [base, mine, disk] = versions.map(room);
    assert_eq!(merged(&base, &mine, &disk, &[]), Err(Question::Clashes(vec![Clash::Cell(clash)])));
}

#[test]
fn one_side_moves_it_and_the_other_turns_it() {
    let moved = "00000/00000/N0000";
    let turned = "00000/00E00/00000";
    assert_spawn_clash([BASE, moved, turned], moved, turned);
    assert_spawn_clash([BASE, turned, moved], turned, moved);
}

#[test]
fn both_sides_add_a_first_one() {
    let mine = "N0000/00000/00000";
    let disk = "00000/00000/000S0";
    assert_spawn_clash(["00000/00000/00000", mine, disk], mine, disk);
}

#[test]
fn one_side_moves_it_onto_a_cell_that_the_other_walls() {
    let moved = "N0000/00000/00000";
    let walled = "10000/00N00/00000";
    assert_spawn_clash([BASE, moved, walled], moved, walled);
    assert_spawn_clash([BASE, walled, moved], walled, moved);
}

#[test]
fn a_move_on_one_side_merges_with_no_question() {
    let moved = room("00N00/00000/00000");
    let with_item = room("00000/00N00/20000");
    let both = Ok(room("00N00/00000/20000"));
    assert_eq!(merged(&room(BASE), &moved, &with_item, &[]), both);
    assert_eq!(merged(&room(BASE), &with_item, &moved, &[]), both);
}

/// The spawn is turned or on another cell, and one more cell may be a wall.
fn every_change(base: &Map) -> Vec<Map> {
    let cells = [[2, 2], [3, 2], [4, 3], [3, 1]].map(IVec2::from);
    let mut maps = Vec::new();
    for wall in cells {
        for spawn in cells {
            for symbol in ['N', 'E'] {
                let runs = [Run::one(cells[1], '0'), Run::one(wall, '1'), Run::one(spawn, symbol)];
                maps.push(base.paint(&runs).unwrap().map);
            }
        }
    }
    maps
}

#[test]
fn no_answers_leave_two_spawns_or_none() {
    let base = map(&room("2000D/00N00/02000"));
    let changes = every_change(&base);
    let answers = [Side::Mine, Side::Disk];
    for mine in &changes {
        for disk in &changes {
            for choices in answers.into_iter().flat_map(|first| answers.map(|second| [first, second])) {
                let text = merged(&base.text, &mine.text, &disk.text, &choices);
                let spawns = text.map(|text| map(&text).grid.spawns().count());
                assert_eq!(spawns, Ok(1), "\n{}\n\n{}\n{choices:?}", mine.text, disk.text);
            }
        }
    }
}
