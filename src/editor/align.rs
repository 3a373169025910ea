//! Works out which rows and columns were inserted or removed between two grids.
//!
//! A line diff cannot: one new column changes every row, and a hall's rows are all alike. So this takes the
//! least edit distance in cells along one axis while the other is held, and then turns about.

use glam::IVec2;

use super::alignment::{Alignment, Axis, Stretch};
use crate::cub::{Cell, Grid};

/// How many lines, beyond the change in size, may have been inserted in one place and removed in another.
const SLACK: i32 = 8;
/// Cells compared in one pass. Past it, lines are compared by a sample of their cells.
const BUDGET: usize = 200_000_000;
/// Pairs of lines in one pass. Past it, all new lines are taken to be at one end.
const MAX_PAIRS: usize = 16_000_000;

/// The cost of a changed cell. It outweighs a tie-break on every line.
const CELL: usize = 1 << 16;

pub(super) struct Fit {
    pub alignment: Alignment,
    /// Cells that differ, among those that both grids have.
    pub changed: usize,
    /// That, and the cells of the lines that only one has.
    cost: usize,
}

impl Fit {
    fn of(old: &Grid, new: &Grid, alignment: Alignment) -> Self {
        let mut changed = 0;
        for (from, to) in alignment.rows.pairs() {
            for &Stretch { from: x, to: new_x, length } in &alignment.columns.0 {
                changed += differing(
                    &old.row(from)[x as usize..][..length as usize],
                    &new.row(to)[new_x as usize..],
                );
            }
        }
        let kept = alignment.rows.pairs().count() * alignment.columns.pairs().count();
        let cells = |grid: &Grid| grid.size().element_product() as usize;
        Self { alignment, changed, cost: changed + cells(old) + cells(new) - 2 * kept }
    }
}

/// What it costs to insert or remove a line.
#[derive(Clone, Copy, PartialEq)]
enum Gap {
    AllItsCells,
    /// Little more than what tells it from a neighbour, as for someone who doubles or deletes a line of text.
    AsTyped,
}

pub(super) fn align(old: &Grid, new: &Grid) -> Fit {
    /// One cell that moves changes two, and says nothing of its row.
    const CONVINCING: usize = 4;
    let mut best = fewest_cells(old, new);
    // In a sparse hall, a row added here and a row removed there change few cells, and yet all between has moved.
    for axis in [1, 0] {
        if best.changed < CONVINCING {
            break;
        }
        let mut alignment = best.alignment.clone();
        let (along, across) = match axis {
            0 => (&mut alignment.columns, &alignment.rows),
            _ => (&mut alignment.rows, &alignment.columns),
        };
        *along = align_axis(old, new, axis, across, Gap::AsTyped);
        // A lone line that seems to have moved may as well have been retyped.
        let has_lone_line =
            along.0.iter().rev().skip(1).any(|stretch| stretch.length == 1 && stretch.from > 0);
        let fit = Fit::of(old, new, alignment);
        if !has_lone_line && fit.changed + CONVINCING <= best.changed {
            best = fit;
        }
    }
    best
}

/// The alignment with the fewest cells changed, inserted and removed.
pub(super) fn fewest_cells(old: &Grid, new: &Grid) -> Fit {
    let align_axis = |old, new, axis, across: &Axis| align_axis(old, new, axis, across, Gap::AllItsCells);
    let growth = new.size() - old.size();
    let shifted = |axis: usize, by: i32| {
        let (from, to) = ((-by).max(0), by.max(0));
        let length = (old.size()[axis] - from).min(new.size()[axis] - to);
        Axis(Vec::from_iter((length > 0).then_some(Stretch { from, to, length })))
    };
    let mut best = Fit::of(old, new, Alignment { columns: shifted(0, 0), rows: shifted(1, 0) });
    // No other alignment could save more than the lines that it would add and remove.
    let is_best = |fit: &Fit, growth: IVec2| {
        fit.changed == 0 || growth == IVec2::ZERO && fit.changed <= 2 * old.size().min_element() as usize
    };
    if is_best(&best, growth) {
        return best;
    }
    if growth.x == 0 {
        let rows = align_axis(old, new, 1, &shifted(0, 0));
        best = Fit::of(old, new, Alignment { columns: shifted(0, 0), rows });
        if is_best(&best, IVec2::ZERO) {
            return best;
        }
    }
    // Any start that has some of the rows right leads to the right columns.
    let by_spawn = old.spawns().next().zip(new.spawns().next()).map_or(0, |(old, new)| new.y - old.y);
    let mut starts = vec![0, growth.y, growth.y / 2, by_spawn];
    starts.sort_unstable();
    starts.dedup();
    for start in starts {
        let columns = align_axis(old, new, 0, &shifted(1, start));
        let rows = align_axis(old, new, 1, &columns);
        let fit = Fit::of(old, new, Alignment { columns: align_axis(old, new, 0, &rows), rows });
        best = std::cmp::min_by_key(best, fit, |fit| fit.cost);
        if best.changed == 0 {
            break;
        }
    }
    best
}

pub(super) fn differing(one: &[Cell], other: &[Cell]) -> usize {
    // Sums of at most 255 stay in byte lanes.
    let count = |(a, b): (&[Cell], &[Cell])| a.iter().zip(b).map(|(a, b)| u8::from(a != b)).sum::<u8>();
    one.chunks(128).zip(other.chunks(128)).map(|pair| usize::from(count(pair))).sum()
}

/// Aligns the columns (axis 0) or the rows (axis 1), comparing only cells that `across` pairs up.
fn align_axis(old: &Grid, new: &Grid, axis: usize, across: &Axis, gap: Gap) -> Axis {
    let (count, new_count) = (old.size()[axis], new.size()[axis]);
    let (least, most) = ((new_count - count).min(0) - SLACK, (new_count - count).max(0) + SLACK);
    let (band, paired) = ((most - least + 1) as usize, across.pairs().count());
    let pairs = band * (count as usize + 1);
    if pairs > MAX_PAIRS || paired == 0 {
        return Axis::shifted(0, count.min(new_count));
    }
    let sample: Vec<(i32, i32)> = across.pairs().step_by((pairs * paired).div_ceil(BUDGET)).collect();
    let lines = |grid: &Grid, pick: fn(&(i32, i32)) -> i32| -> Vec<Cell> {
        let cell =
            |line, other| grid.get(if axis == 0 { IVec2::new(line, other) } else { IVec2::new(other, line) });
        let mut cells = Vec::with_capacity(grid.size()[axis] as usize * sample.len());
        (0..grid.size()[axis])
            .for_each(|line| cells.extend(sample.iter().map(|pair| cell(line, pick(pair)))));
        cells
    };
    let (old_lines, new_lines, length) = (lines(old, |pair| pair.0), lines(new, |pair| pair.1), sample.len());

    #[derive(Clone, Copy)]
    enum Move {
        Keep,
        Remove,
        Insert,
    }
    let [removals, insertions] = [&old_lines, &new_lines].map(|lines| gap.costs(lines, length));
    // Where all else is equal, a line came or went at an edge rather than in the middle, and few lines moved.
    let gap_at =
        |costs: &[usize], line: i32, is_at_edge: bool| costs[line as usize] + usize::from(!is_at_edge);
    let drift = |offset: i32| usize::from(gap == Gap::AsTyped && offset != 0);
    let mut moves = vec![Move::Keep; pairs];
    let (mut above, mut costs) = (vec![usize::MAX; band + 1], vec![usize::MAX; band + 1]);
    for from in 0..=count {
        costs.fill(usize::MAX);
        for (slot, to) in
            (from + least..=from + most).enumerate().filter(|(_, to)| (0..=new_count).contains(to))
        {
            let keep = if from > 0 && to > 0 {
                let old_line = &old_lines[(from - 1) as usize * length..][..length];
                let changed = differing(old_line, &new_lines[(to - 1) as usize * length..]);
                above[slot].saturating_add(CELL * changed + drift(to - from))
            } else if from == to {
                0
            } else {
                usize::MAX
            };
            let remove = above[slot + 1].saturating_add(gap_at(&removals, from, to == 0 || to == new_count));
            let insert = slot.checked_sub(1).map_or(usize::MAX, |left| {
                costs[left].saturating_add(gap_at(&insertions, to, from == 0 || from == count))
            });
            // A tie goes to the gap, so among like lines the last is the new one.
            let options = [(insert, Move::Insert), (remove, Move::Remove), (keep, Move::Keep)];
            (costs[slot], moves[from as usize * band + slot]) =
                options.into_iter().fold(options[0], |a, b| if b.0 < a.0 { b } else { a });
        }
        std::mem::swap(&mut above, &mut costs);
    }

    let (mut from, mut to) = (count, new_count);
    let mut kept = vec![Stretch { from, to, length: 0 }];
    while from > 0 && to > 0 {
        match moves[from as usize * band + (to - from - least) as usize] {
            Move::Remove => from -= 1,
            Move::Insert => to -= 1,
            Move::Keep => {
                (from, to) = (from - 1, to - 1);
                kept.push(Stretch { from, to, length: 1 });
            }
        }
    }
    joined(kept.into_iter().rev())
}

impl Gap {
    /// For each line, counted from 1.
    fn costs(self, cells: &[Cell], length: usize) -> Vec<usize> {
        let lines: Vec<&[Cell]> = cells.chunks(length).collect();
        let cost = |line: usize| match self {
            Self::AllItsCells => CELL * length,
            Self::AsTyped => {
                let neighbours =
                    [line.wrapping_sub(1), line + 1].into_iter().filter_map(|other| lines.get(other));
                let apart = neighbours.map(|other| differing(lines[line], other)).min().unwrap_or(length);
                // So that two gaps cost just under four cells.
                CELL * apart + CELL * 7 / 4
            }
        };
        std::iter::once(0).chain((0..lines.len()).map(cost)).collect()
    }
}

/// Lines that were removed just where others were inserted are the same lines, retyped.
fn joined(stretches: impl Iterator<Item = Stretch>) -> Axis {
    let (mut done, mut last) = (Vec::new(), Stretch { from: 0, to: 0, length: 0 });
    for next in stretches {
        last.length = (next.from - last.from).min(next.to - last.to);
        if next.to - next.from == last.to - last.from {
            last.length += next.length;
        } else {
            done.push(std::mem::replace(&mut last, next));
        }
    }
    Axis(done.into_iter().chain([last]).filter(|stretch| stretch.length > 0).collect())
}
