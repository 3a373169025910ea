//! Works out which rows and columns were inserted or removed between two grids, and how sure that is.
//!
//! A line diff cannot do it: one new column changes every row, and the rows of a hall are all alike. Instead:
//!
//! 1. Each kind of change has a cost (`cost`), and the best alignment is the cheapest.
//! 2. While the columns are held, the cheapest alignment of the rows can be found exactly (`paths`), and the other
//!    way round. The search takes turns at the two until neither changes.
//! 3. That only finds what is near its start, so it also starts from the shifts that `landmarks` suggests.
//! 4. An alignment that costs little more than the best is a rival. A line that a rival puts elsewhere is in doubt.
//!    So is a retyped line that may have been moved instead.
//! 5. If the best alignment needs several gaps and still loses many landmarks, every line is in doubt.
//! 6. Unless the change is a plain one, a cell is also in doubt if no unique landmark beside it has moved with it.
//! 7. Unless the change is a plain one with one gap at most, every retyped line is in doubt.
//!
//! On a large map, `comparison` keeps the work within a budget by comparing only a `band` of the pairs of lines.

mod band;
mod comparison;
mod cost;
mod landmarks;
mod lines;
mod paths;

use std::cell::OnceCell;
use std::collections::HashSet;

use glam::IVec2;

use self::comparison::Comparison;
use self::cost::{Cost, GAP, INSERTED_CELL, RETYPED_CELL, rival_margin};
pub(super) use self::lines::{Lines, count_differences};
use super::alignment::{Alignment, Axis};

/// With no more changed cells than this, one thing moved at most, and that is no sign of a shift.
const FEW_CHANGED_CELLS: usize = 3;
/// The search aligns one axis and then the other, this many times in all at most.
const MAX_TURNS: usize = 5;
/// The search starts again from this many likely shifts at most.
const MAX_RESTARTS: usize = 4;
/// On a map with no more cells than this, restarts take so little time that they are always made.
const SMALL_MAP_CELLS: i32 = 64 * 64;
/// On a larger map, an alignment needs no restarts if the map has this many landmarks for each changed cell.
const LANDMARKS_PER_CHANGED_CELL: usize = 8;

/// An old grid and a new one, in one legend.
pub(super) struct GridPair<'a> {
    old_rows: Lines<'a>,
    new_rows: Lines<'a>,
    /// The columns are copies, and most reloads never need them.
    old_columns: OnceCell<Lines<'static>>,
    new_columns: OnceCell<Lines<'static>>,
}

/// An alignment, and how well it explains the new grid.
struct Fit {
    alignment: Alignment,
    /// This counts only cells that both grids have.
    changed_cells: usize,
    /// This counts the blocks of rows and of columns that were inserted or removed.
    gaps: usize,
    cost: Cost,
}

/// The best alignment, and the rows and columns of the old grid about which it is sure.
pub(super) struct JudgedAlignment {
    pub alignment: Alignment,
    /// This counts only cells that both grids have.
    pub changed_cells: usize,
    is_row_sure: Vec<bool>,
    is_column_sure: Vec<bool>,
    /// If the change is not a plain one, these are the only cells of the old grid that can be sure.
    cells_by_unique_landmarks: Option<HashSet<IVec2>>,
}

impl JudgedAlignment {
    /// A plain change leaves next to nothing unexplained.
    pub fn is_plain_change(&self) -> bool {
        self.cells_by_unique_landmarks.is_none()
    }

    /// The cell must lie in the old grid.
    pub fn is_sure_of(&self, cell: IVec2) -> bool {
        self.is_column_sure[cell.x as usize]
            && self.is_row_sure[cell.y as usize]
            && self.cells_by_unique_landmarks.as_ref().is_none_or(|cells| cells.contains(&cell))
    }
}

impl<'a> GridPair<'a> {
    pub fn new(old_rows: Lines<'a>, new_rows: Lines<'a>) -> Self {
        Self { old_rows, new_rows, old_columns: OnceCell::new(), new_columns: OnceCell::new() }
    }

    pub fn old_rows(&self) -> &Lines<'a> {
        &self.old_rows
    }

    pub fn best_alignment(&self) -> Alignment {
        self.search().swap_remove(0).alignment
    }

    pub fn judged_alignment(&self) -> JudgedAlignment {
        let mut fits = self.search();
        let best = fits.remove(0);
        let Alignment { columns, rows } = &best.alignment;
        let row_comparison = self.compare_rows(columns);
        let column_comparison = self.compare_columns(rows);
        let margin = rival_margin(best.changed_cells, best.gaps);
        let mut is_row_sure = row_comparison.sure_lines(rows, margin);
        let mut is_column_sure = column_comparison.sure_lines(columns, margin);
        // A rival that differs along both axes at once is seen only by a search that started elsewhere.
        for rival in fits.iter().filter(|fit| fit.cost < best.cost + margin) {
            row_comparison.doubt_where_they_differ(rows, &rival.alignment.rows, &mut is_row_sure);
            column_comparison.doubt_where_they_differ(columns, &rival.alignment.columns, &mut is_column_sure);
        }
        // One thing that moves along a hall also swaps two lines, and that is no reason to ask.
        if best.changed_cells > FEW_CHANGED_CELLS {
            row_comparison.doubt_lines_that_may_have_moved(rows, &mut is_row_sure);
            column_comparison.doubt_lines_that_may_have_moved(columns, &mut is_column_sure);
        }
        if self.may_be_a_chance_likeness(&best) {
            is_row_sure.fill(false);
        }
        let is_plain_change = self.is_plain_change(&best);
        // With several gaps, a retyped line may as well be a new one that stands where the old one stood.
        if !is_plain_change || best.gaps > 1 {
            row_comparison.doubt_retyped_lines(rows, &mut is_row_sure);
            column_comparison.doubt_retyped_lines(columns, &mut is_column_sure);
        }
        let cells_by_unique_landmarks = (!is_plain_change)
            .then(|| landmarks::cells_by_unique_landmarks(&self.old_rows, &self.new_rows, &best.alignment));
        JudgedAlignment {
            alignment: best.alignment,
            changed_cells: best.changed_cells,
            is_row_sure,
            is_column_sure,
            cells_by_unique_landmarks,
        }
    }

    /// A plain change leaves next to nothing unexplained. The more gaps it has, the less it may leave.
    fn is_plain_change(&self, fit: &Fit) -> bool {
        if fit.gaps == 0 || (fit.gaps == 1 && fit.changed_cells == 0) {
            return true;
        }
        let old_landmarks = landmarks::count_landmarks(&self.old_rows);
        let kept_landmarks = landmarks::count_kept_landmarks(&self.old_rows, &self.new_rows, &fit.alignment);
        // New rows and new columns may come with any number of new things, if all that was there is still there.
        if fit.gaps <= 2 && kept_landmarks == old_landmarks {
            return true;
        }
        if fit.gaps == 1 {
            return fit.changed_cells <= FEW_CHANGED_CELLS && kept_landmarks * 3 >= old_landmarks * 2;
        }
        fit.changed_cells == 0 && kept_landmarks == old_landmarks && self.loses_only_twins(&fit.alignment)
    }

    /// A straight wall has no landmarks, yet its loss is a sign that lines were moved.
    fn loses_only_twins(&self, Alignment { columns, rows }: &Alignment) -> bool {
        self.compare_rows(columns).loses_only_twins(rows)
            && self.compare_columns(rows).loses_only_twins(columns)
    }

    /// With enough gaps, some part of any map lines up with some part of another. Only the landmarks tell more.
    fn may_be_a_chance_likeness(&self, fit: &Fit) -> bool {
        if fit.gaps <= 1 {
            return false;
        }
        let kept_landmarks = landmarks::count_kept_landmarks(&self.old_rows, &self.new_rows, &fit.alignment);
        let keeps_two_thirds = kept_landmarks * 3 >= landmarks::count_landmarks(&self.old_rows) * 2;
        !keeps_two_thirds || kept_landmarks < fit.changed_cells
    }

    /// The alignments that the search ends on from each of its starts, cheapest first. There is at least one.
    fn search(&self) -> Vec<Fit> {
        let growth = self.new_rows.size() - self.old_rows.size();
        let unmoved = self.overlapping(IVec2::ZERO);
        if growth == IVec2::ZERO {
            let fit = self.fit(unmoved.clone());
            if fit.changed_cells <= FEW_CHANGED_CELLS {
                return vec![fit];
            }
        }

        let mut fits = vec![self.improve(unmoved)];
        if self.needs_restarts(&fits[0]) {
            let mut shifts = landmarks::likely_shifts(&self.old_rows, &self.new_rows);
            shifts.truncate(MAX_RESTARTS);
            shifts.retain(|&shift| shift != IVec2::ZERO && shift != growth);
            if growth != IVec2::ZERO {
                shifts.push(growth);
            }
            for shift in shifts {
                fits.push(self.improve(self.overlapping(shift)));
                fits.sort_by_key(|fit| fit.cost);
                if !self.needs_restarts(&fits[0]) {
                    break;
                }
            }
        }
        fits
    }

    fn needs_restarts(&self, best: &Fit) -> bool {
        if self.old_rows.size().max(self.new_rows.size()).element_product() <= SMALL_MAP_CELLS {
            return true;
        }
        let unexplained_cells = (best.cost / RETYPED_CELL) as usize;
        best.changed_cells > FEW_CHANGED_CELLS
            && unexplained_cells * LANDMARKS_PER_CHANGED_CELL > landmarks::count_landmarks(&self.old_rows)
    }

    /// Aligns the rows and the columns in turn, each by the other, until one of them stays as it is.
    fn improve(&self, mut alignment: Alignment) -> Fit {
        // An axis whose size has changed is surely wrong at the start, so the other must not be aligned by it.
        let has_same_width = self.old_rows.length() == self.new_rows.length();
        let mut is_turn_of_rows = has_same_width;
        for turn in 0..MAX_TURNS {
            let before = alignment.clone();
            if is_turn_of_rows {
                alignment.rows = self.compare_rows(&before.columns).best_axis(&before.rows);
            } else {
                alignment.columns = self.compare_columns(&before.rows).best_axis(&before.columns);
            }
            if turn > 0 && alignment == before {
                break;
            }
            // Most reloads change only rows, and stopping here spares them the copy of the columns.
            if turn == 0 && has_same_width && alignment.columns == self.overlapping(IVec2::ZERO).columns {
                let fit = self.fit(alignment.clone());
                if fit.changed_cells == 0 {
                    return fit;
                }
            }
            is_turn_of_rows = !is_turn_of_rows;
        }
        self.fit(alignment)
    }

    fn overlapping(&self, shift: IVec2) -> Alignment {
        let old_size = self.old_rows.size();
        let new_size = self.new_rows.size();
        Alignment {
            columns: Axis::overlapping(shift.x, old_size.x, new_size.x),
            rows: Axis::overlapping(shift.y, old_size.y, new_size.y),
        }
    }

    fn compare_rows(&self, columns: &Axis) -> Comparison<'_> {
        Comparison::new(&self.old_rows, &self.new_rows, columns)
    }

    fn compare_columns(&self, rows: &Axis) -> Comparison<'_> {
        let old_columns = self.old_columns.get_or_init(|| self.old_rows.transposed());
        let new_columns = self.new_columns.get_or_init(|| self.new_rows.transposed());
        Comparison::new(old_columns, new_columns, rows)
    }

    /// Prices an alignment over the whole grid, so that those from different starts can be compared.
    fn fit(&self, alignment: Alignment) -> Fit {
        let old_size = self.old_rows.size();
        let new_size = self.new_rows.size();
        let inserted_columns = alignment.columns.inserted_lines(new_size.x);
        let mut changed_cells = 0;
        let mut inserted_cells = 0;
        for (old_y, new_y) in alignment.rows.pairs() {
            let old_row = self.old_rows.line(old_y);
            let new_row = self.new_rows.line(new_y);
            for stretch in alignment.columns.stretches() {
                changed_cells +=
                    count_differences(&old_row[stretch.old_lines()], &new_row[stretch.new_lines()]);
            }
            for &x in &inserted_columns {
                inserted_cells += usize::from(new_row.get(paths::copied_line(x)) != Some(&new_row[x]));
            }
        }
        for y in alignment.rows.inserted_lines(new_size.y) {
            inserted_cells += paths::inserted_cells(&self.new_rows, y);
        }
        let gaps = alignment.columns.count_gaps(old_size.x, new_size.x)
            + alignment.rows.count_gaps(old_size.y, new_size.y);
        let cost = RETYPED_CELL * changed_cells as Cost
            + INSERTED_CELL * inserted_cells as Cost
            + GAP * gaps as Cost;
        Fit { alignment, changed_cells, gaps, cost }
    }
}
