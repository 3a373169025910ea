//! Guesses how far a grid has shifted, along both axes at once, from where its landmarks are.
//!
//! A landmark is a cell that differs from the cell on its left and from the one above: a pillar, an item, a corner.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use glam::IVec2;

use super::lines::Lines;
use crate::cub::Cell;
use crate::editor::Alignment;

/// Two landmarks look alike if the cells up to this far from them are the same.
const PATCH_RADIUS: i32 = 2;
/// About this many of the old grid's landmarks are looked for in the new grid.
const MAX_LANDMARKS: usize = 2_000;
/// Of old landmarks that look alike, only this many are looked for.
const MAX_LOOK_ALIKES: usize = 64;
/// The vote ends after this many pairs of landmarks.
const MAX_VOTES: usize = 200_000;

pub(super) fn count_landmarks(rows: &Lines) -> usize {
    let mut count = 0;
    for y in 1..rows.count() {
        let row = rows.line(y);
        let neighbours = row.iter().zip(rows.line(y - 1).iter().skip(1));
        for (cell, (left, above)) in row.iter().skip(1).zip(neighbours) {
            // With `&` there is no branch, so the loop runs in vector lanes.
            count += u32::from((cell != left) & (cell != above));
        }
    }
    count as usize
}

/// Counts the old landmarks that the alignment takes to a cell of the same kind.
pub(super) fn count_kept_landmarks(old_rows: &Lines, new_rows: &Lines, alignment: &Alignment) -> usize {
    let mut count = 0;
    for y in 1..old_rows.count() {
        for old_at in landmarks_in_row(old_rows, y) {
            if let Some(new_at) = alignment.new_cell(old_at) {
                let new_cell = new_rows.line(new_at.y as usize)[new_at.x as usize];
                count += usize::from(new_cell == old_rows.line(y)[old_at.x as usize]);
            }
        }
    }
    count
}

/// The old cells that lie in the patch of a landmark and have moved with it, if each grid has that patch just once.
pub(super) fn cells_by_unique_landmarks(
    old_rows: &Lines,
    new_rows: &Lines,
    alignment: &Alignment,
) -> HashSet<IVec2> {
    let new_landmarks = unique_landmarks_by_patch(new_rows);
    let mut cells = HashSet::new();
    for (patch, old_at) in unique_landmarks_by_patch(old_rows) {
        let Some(&new_at) = new_landmarks.get(&patch) else {
            continue;
        };
        for y in -PATCH_RADIUS..=PATCH_RADIUS {
            for x in -PATCH_RADIUS..=PATCH_RADIUS {
                let offset = IVec2::new(x, y);
                if alignment.new_cell(old_at + offset) == Some(new_at + offset) {
                    cells.insert(old_at + offset);
                }
            }
        }
    }
    cells
}

fn unique_landmarks_by_patch(rows: &Lines) -> HashMap<u64, IVec2> {
    let mut landmarks = HashMap::new();
    let mut repeated_patches = HashSet::new();
    for at in (1..rows.count()).flat_map(|y| landmarks_in_row(rows, y)) {
        let patch = patch_hash(rows, at);
        if landmarks.insert(patch, at).is_some() {
            repeated_patches.insert(patch);
        }
    }
    landmarks.retain(|patch, _| !repeated_patches.contains(patch));
    landmarks
}

/// Each old landmark votes for the shifts that take it to a new one that looks alike. The likeliest comes first.
pub(super) fn likely_shifts(old_rows: &Lines, new_rows: &Lines) -> Vec<IVec2> {
    let row_step = count_landmarks(old_rows) / MAX_LANDMARKS + 1;
    let mut old_landmarks_by_patch: HashMap<u64, Vec<IVec2>> = HashMap::new();
    for y in (1..old_rows.count()).step_by(row_step) {
        for at in landmarks_in_row(old_rows, y) {
            let look_alikes = old_landmarks_by_patch.entry(patch_hash(old_rows, at)).or_default();
            if look_alikes.len() < MAX_LOOK_ALIKES {
                look_alikes.push(at);
            }
        }
    }

    let mut scores: HashMap<IVec2, usize> = HashMap::new();
    let mut vote_count = 0;
    for new_at in (1..new_rows.count()).flat_map(|y| landmarks_in_row(new_rows, y)) {
        let Some(look_alikes) = old_landmarks_by_patch.get(&patch_hash(new_rows, new_at)) else {
            continue;
        };
        for &old_at in look_alikes {
            // The rarer the landmark, the more its vote counts.
            *scores.entry(new_at - old_at).or_default() += MAX_LOOK_ALIKES / look_alikes.len();
        }
        vote_count += look_alikes.len();
        if vote_count > MAX_VOTES {
            break;
        }
    }

    let mut shifts: Vec<IVec2> = scores.keys().copied().collect();
    shifts.sort_by_cached_key(|shift| (Reverse(scores[shift]), shift.abs().element_sum(), shift.to_array()));
    shifts
}

/// The top row and the left column have no landmarks.
fn landmarks_in_row(rows: &Lines, y: usize) -> impl Iterator<Item = IVec2> {
    let row = rows.line(y);
    let row_above = rows.line(y - 1);
    let columns = (1..row.len()).filter(|&x| row[x] != row[x - 1] && row[x] != row_above[x]);
    columns.map(move |x| IVec2::new(x as i32, y as i32))
}

fn patch_hash(rows: &Lines, centre: IVec2) -> u64 {
    /// Any odd number would do. A collision only casts a stray vote.
    const FACTOR: u64 = 0x0100_0000_01b3;
    let size = rows.size();
    let mut hash = 0u64;
    for y in centre.y - PATCH_RADIUS..=centre.y + PATCH_RADIUS {
        for x in centre.x - PATCH_RADIUS..=centre.x + PATCH_RADIUS {
            let is_inside = (0..size.x).contains(&x) && (0..size.y).contains(&y);
            let cell = if is_inside { rows.line(y as usize)[x as usize] } else { Cell::VOID };
            hash = hash.wrapping_mul(FACTOR).wrapping_add(cell.index() as u64);
        }
    }
    hash
}
