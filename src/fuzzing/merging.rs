//! Three versions of a map are merged.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::input::{setup_from, split_into_files};
use crate::editor::{self, Difference, Merge, Side, Trail, merge};
use crate::format::cub::{self, FLOOR_SYMBOL, Map, VOID_SYMBOL};

/// The input is the base, my version and the disk's, and then a project file.
pub fn fuzz_merging(input: &[u8]) {
    let [base_file, my_file, disk_file, project_file] = split_into_files(input);
    let Some(setup) = setup_from(project_file) else { return };
    let [base, mine, disk] =
        [base_file, my_file, disk_file].map(|bytes| Arc::new(Map::from_bytes_in(bytes, &setup.dialect)));
    let trail = Trail::unknown();
    let text_of = |maps| merge(maps, &trail, &[]).map(|merge| merge.map.text.clone());
    assert_eq!(text_of([&base, &base, &disk]).as_ref(), Some(&disk.text));
    assert_eq!(text_of([&base, &mine, &base]).as_ref(), Some(&mine.text));
    assert_eq!(text_of([&base, &mine, &mine]).as_ref(), Some(&mine.text));
    assert_difference_is_sound(&base, &disk);

    let maps = [&*base, &*mine, &*disk];
    let certain = |choices: &[Side]| {
        merge([&base, &mine, &disk], &trail, choices).filter(|merge| merge.doubts.is_empty())
    };
    let Some(Merge { map, clashes, .. }) = certain(&[]) else { return };
    if clashes.is_empty() {
        return assert_merged(maps, &map, &[Side::Mine, Side::Disk]);
    }
    for side in [Side::Mine, Side::Disk] {
        // The cells that are chosen may be such as no text can hold.
        if let Some(merge) = certain(&vec![side; clashes.len()]) {
            assert_eq!(merge.clashes, clashes);
            assert_merged(maps, &merge.map, &[side]);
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
fn assert_merged([base, mine, disk]: [&Map; 3], merged: &Map, winners: &[Side]) {
    let text = &merged.text;
    if mine.grid.spawns().count() == 1 && disk.grid.spawns().count() == 1 {
        assert_eq!(merged.grid.spawns().count(), 1, "the spawns of {text:?}");
    }

    let [in_base, in_mine, on_disk, in_merged] = [base, mine, disk, merged].map(count_symbols);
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
