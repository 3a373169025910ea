//! Three versions of a map are merged.

use std::collections::BTreeMap;

use super::input::{setup_from, split_into_files};
use crate::cub::{self, FLOOR_SYMBOL, Map, VOID_SYMBOL};
use crate::editor::{self, Conflict, Difference, Side, merge};

/// The input is the base, my version and the disk's, and then a project file.
pub fn fuzz_merging(input: &[u8]) {
    let [base_file, my_file, disk_file, project_file] = split_into_files(input);
    let Some(setup) = setup_from(project_file) else { return };
    let [base, mine, disk] =
        [base_file, my_file, disk_file].map(|bytes| Map::from_bytes_in(bytes, &setup.dialect));

    assert_eq!(merge(&base, &base, &disk, &[]).as_ref(), Ok(&disk.text));
    assert_eq!(merge(&base, &mine, &base, &[]).as_ref(), Ok(&mine.text));
    assert_eq!(merge(&base, &mine, &mine, &[]).as_ref(), Ok(&mine.text));
    assert_difference_is_sound(&base, &disk);

    let clashes = match merge(&base, &mine, &disk, &[]) {
        Ok(text) => return assert_merged([&base, &mine, &disk], text, &[Side::Mine, Side::Disk]),
        Err(Conflict::Unsure) => return,
        Err(Conflict::Cells(clashes)) => clashes,
    };
    assert!(!clashes.is_empty());
    for clash in &clashes {
        assert!(clash.mine != clash.disk || clash.spawn.is_some(), "{clash:?}");
    }
    for side in [Side::Mine, Side::Disk] {
        match merge(&base, &mine, &disk, &vec![side; clashes.len()]) {
            Ok(text) => assert_merged([&base, &mine, &disk], text, &[side]),
            // The cells that are chosen may be such as no text can hold.
            Err(Conflict::Unsure) => {}
            Err(Conflict::Cells(_)) => panic!("every clash has its answer, and yet there are more"),
        }
    }
}

fn assert_difference_is_sound(old: &Map, new: &Map) {
    assert_eq!(cub::apply(&old.text, &editor::text_edits(&old.text, &new.text)), new.text);
    let difference = Difference::between(old, new);
    assert!(difference.cells.len() <= difference.count);
    assert!(difference.cells.iter().all(|&at| new.grid.contains(at)), "{difference:?}");
    assert!(old.grid != new.grid || difference.count == 0, "{difference:?}");
}

/// `winners` are the sides that have lost no clash.
fn assert_merged([base, mine, disk]: [&Map; 3], text: String, winners: &[Side]) {
    let merged = disk.with_text(text);
    let text = &merged.text;
    if mine.grid.spawns().count() == 1 && disk.grid.spawns().count() == 1 {
        assert_eq!(merged.grid.spawns().count(), 1, "the spawns of {text:?}");
    }

    let [in_base, in_mine, on_disk, in_merged] = [base, mine, disk, &merged].map(count_symbols);
    for symbol in in_merged.keys() {
        assert!(in_mine.contains_key(symbol) || on_disk.contains_key(symbol), "{symbol:?} is in {text:?}");
    }
    // A symbol that only one side has can be counted, wherever its cells end up.
    for winner in winners {
        let (own, other) = if *winner == Side::Mine { (&in_mine, &on_disk) } else { (&on_disk, &in_mine) };
        for (symbol, count) in own {
            if !in_base.contains_key(symbol) && !other.contains_key(symbol) {
                assert_eq!(in_merged.get(symbol), Some(count), "{symbol:?} of {winner:?} in {text:?}");
            }
        }
    }
}

/// Void and floor are left out, since a merge makes them where a row grows and where a spawn leaves.
fn count_symbols(map: &Map) -> BTreeMap<char, usize> {
    let mut counts = BTreeMap::new();
    for symbol in (0..map.grid.size().y).flat_map(|y| map.row_symbols(y)) {
        if symbol != VOID_SYMBOL && symbol != FLOOR_SYMBOL {
            *counts.entry(symbol).or_default() += 1;
        }
    }
    counts
}
