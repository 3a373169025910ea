//! Finds the cheapest pairings of the rows while that of the columns is held. This is an edit distance.

use super::sheet::{Sheet, count_differences};
use crate::editor::alignment::Axis;

/// The steps of a reading are in the high bits, and its retyped cells in the low ones.
pub(super) type Cost = u64;
const STEP: Cost = 1 << 25;
const RETYPED_CELL: Cost = STEP + 1;

pub(super) fn count_retyped_cells(cost: Cost) -> usize {
    (cost % STEP) as usize
}

/// A place in the table costs about as much time as it takes to compare this many cells.
const CELLS_PER_PLACE: usize = 128;
/// The same, for copying and counting a cell before the table is filled.
const CELLS_PER_COPY: usize = 24;

/// The ways in which a place in the table is reached at the least cost.
const PAIRED: u8 = 1;
const ADDED: u8 = 2;
const REMOVED: u8 = 4;

pub(super) struct Pairings {
    /// The cost of the whole reading, with that of the held columns.
    pub cost: Cost,
    /// Every pairing of that cost lies between these two, so it has each pair that they both have.
    pub extremes: [Axis; 2],
    /// False if a cheaper pairing may lie further out than there was time to look.
    pub is_certain: bool,
}

impl Pairings {
    /// The result is the cheapest unless that costs more than `cost_to_beat`. `None` if the budget runs out.
    pub fn best(
        old: &Sheet,
        new: &Sheet,
        columns: &Axis,
        cost_to_beat: Cost,
        budget: &mut u64,
    ) -> Option<Self> {
        *budget = budget.checked_sub((old.cells().len().max(new.cells().len()) * CELLS_PER_COPY) as u64)?;
        let (old_columns, new_columns): (Vec<_>, Vec<_>) =
            columns.stretches().iter().map(|stretch| (stretch.old_lines(), stretch.new_lines())).unzip();
        let old = Rows::new(old, old.with_columns(&old_columns));
        let new = Rows::new(new, new.with_columns(&new_columns));

        // Each row by which a pairing strays from the shortest way takes one more added row and one more removed.
        let detour_cost = old.cheapest_row() + new.cheapest_row();
        let first = Self::within(&old, &new, 1, budget)?;
        let affordable = first.cost.min(cost_to_beat).saturating_sub(old.columns_cost + new.columns_cost);
        let reach = (affordable / detour_cost) as i32;
        if reach <= 1 {
            return Some(first);
        }
        // A bad start has a long reach, and must leave some of the budget to better ones.
        let mut share = *budget / 8;
        let Some(second) = Self::within(&old, &new, reach, &mut share) else {
            return Some(Self { is_certain: false, ..first });
        };
        *budget -= *budget / 8 - share;
        Some(second)
    }

    /// Looks only at pairings that move no row by over `reach` more than the change in height calls for.
    fn within(old: &Rows, new: &Rows, reach: i32, budget: &mut u64) -> Option<Self> {
        let [old_count, new_count] = [old, new].map(|rows| rows.sheet.size().y);
        let lowest = ((new_count - old_count).min(0) - reach).max(-old_count);
        let highest = ((new_count - old_count).max(0) + reach).min(new_count);
        let band = (highest - lowest + 1) as usize;
        let places = (old_count as usize + 1) * band;
        *budget = budget.checked_sub((places * (old.sheet.size().x as usize + CELLS_PER_PLACE)) as u64)?;

        // The place (i, j) stands for the first i old rows and the first j new ones.
        let place = |i: i32, j: i32| i as usize * band + (j - i - lowest) as usize;
        let mut ways = vec![0; places];
        let mut above = vec![0; new_count as usize + 1];
        let mut costs = above.clone();
        for i in 0..=old_count {
            std::mem::swap(&mut above, &mut costs);
            for j in (i + lowest).max(0)..=(i + highest).min(new_count) {
                let at = j as usize;
                let [mut paired, mut added, mut removed] = [Cost::MAX; 3];
                if i > 0 && j > 0 {
                    let retyped = count_differences(old.sheet.row(i - 1), new.sheet.row(j - 1));
                    paired = above[at - 1] + RETYPED_CELL * retyped as Cost;
                }
                if j > 0 && j - i > lowest {
                    added = costs[at - 1] + new.row_costs[at - 1];
                }
                if i > 0 && j - i < highest {
                    removed = above[at] + old.row_costs[i as usize - 1];
                }
                let least = if i + j == 0 { 0 } else { paired.min(added).min(removed) };
                costs[at] = least;
                ways[place(i, j)] = PAIRED * u8::from(paired == least)
                    + ADDED * u8::from(added == least)
                    + REMOVED * u8::from(removed == least);
            }
        }

        let extremes = [[ADDED, PAIRED, REMOVED], [REMOVED, PAIRED, ADDED]].map(|preferred| {
            let mut pairs = Vec::new();
            let (mut i, mut j) = (old_count, new_count);
            while let Some(&way) = preferred.iter().find(|&way| ways[place(i, j)] & way != 0) {
                i -= i32::from(way != ADDED);
                j -= i32::from(way != REMOVED);
                if way == PAIRED {
                    pairs.push((i, j));
                }
            }
            pairs.into_iter().rev().collect()
        });
        Some(Self {
            cost: old.columns_cost + new.columns_cost + costs[new_count as usize],
            extremes,
            is_certain: true,
        })
    }
}

/// The rows of one grid, cut down to the columns that both grids have.
struct Rows {
    sheet: Sheet,
    /// The cost of adding or removing each row.
    row_costs: Vec<Cost>,
    /// The cost of adding or removing all the other columns.
    columns_cost: Cost,
}

impl Rows {
    fn new(whole: &Sheet, sheet: Sheet) -> Self {
        let row_cost = |y| STEP * (1 + sheet.count_all_but_floor(sheet.row(y))) as Cost;
        let columns = (whole.size().x - sheet.size().x) as usize;
        let cells = whole.count_all_but_floor(whole.cells()) - sheet.count_all_but_floor(sheet.cells());
        Self {
            row_costs: (0..sheet.size().y).map(row_cost).collect(),
            columns_cost: STEP * (columns + cells) as Cost,
            sheet,
        }
    }

    fn cheapest_row(&self) -> Cost {
        self.row_costs.iter().copied().min().unwrap_or(STEP)
    }
}
