//! Finds the parts of a map where a change did more than its simplest readings say: it moved or redrew them.
//!
//! A cell is *lost* if it is solid in the old grid, and the likeliest reading retypes or removes it. It is *gained*
//! if it is solid in the new grid, and was retyped or added. Whatever moves is both lost and gained.

use std::collections::{BTreeMap, HashMap};

use glam::IVec2;

use super::sheet::Sheet;
use crate::editor::alignment::{Alignment, Axis};
use crate::editor::trail::{Move, Orientation};
use crate::format::cub::Cell;
use crate::format::geometry::Rect;

/// If more cells than this are lost and as many are gained, the map is too much changed to look closer.
const MAX_EXCHANGED_CELLS: usize = 2_000;
/// The search for moves gives up after this many pairs of a lost cell and a gained one that look alike.
const MAX_SIMILAR_PAIRS: usize = 1_000_000;
const MAX_MOVES: usize = 8;
/// A part is redrawn if this many cells are lost, and as many gained, within `REDRAWN_RADIUS` of one cell.
const REDRAWN_CELLS: usize = 4;
const REDRAWN_RADIUS: i32 = 3;
/// The whole map is redrawn if one in this many of its inner solid cells is lost, and as many are gained.
const REDRAWN_SHARE: usize = 5;
/// With enough gaps and retyped cells, any map lines up with any other. So where lines came or went, and cells were
/// both lost and gained, a reading is trusted only up to this many of the two together.
const MAX_MIXED_CHANGES: usize = 4;

/// Every position here is in the old grid.
#[derive(Default)]
pub(in crate::editor) struct Rearrangement {
    is_everywhere: bool,
    areas: Vec<Rect>,
    /// For a row that was made longer or shorter on its own, the first cell that may have slid along it.
    sliding_rows: HashMap<i32, i32>,
    /// The blocks that seem to have moved, the clearest first.
    pub moves: Vec<Move>,
    /// Whether some kind of cell was both lost and gained.
    pub exchanges_cells: bool,
}

impl Rearrangement {
    pub(super) fn everywhere() -> Self {
        Self { is_everywhere: true, exchanges_cells: true, ..Self::default() }
    }

    pub(super) fn find(old: &Sheet, new: &Sheet, likeliest: &Alignment, simplest: &[Alignment]) -> Self {
        let lost = cells_not_kept(old, new, likeliest);
        let gained = cells_not_kept(new, old, &likeliest.reversed());
        let exchanged = lost.len().min(gained.len());
        if exchanged > MAX_EXCHANGED_CELLS {
            return Self::everywhere();
        }
        let mut found = Self { sliding_rows: sliding_rows(old, new, likeliest), ..Self::default() };
        for reading in simplest {
            let [top, bottom] = slid_lines(&reading.rows, old.size().y, new.size().y);
            let [left, right] = slid_lines(&reading.columns, old.size().x, new.size().x);
            found.areas.push(Rect::new(0, top, old.size().x, bottom - top));
            found.areas.push(Rect::new(left, 0, right - left, old.size().y));
        }
        found.areas.retain(|area| !area.is_empty());
        found.areas.dedup();
        let found_slid_lines = !found.areas.is_empty();
        if exchanged == 0 {
            return found;
        }

        let mut is_lost = [false; 256];
        lost.iter().for_each(|&at| is_lost[old.get(at).index()] = true);
        found.exchanges_cells = gained.iter().any(|&at| is_lost[new.get(at).index()]);
        let Some(moves) = find_moves(old, new, &lost, &gained) else { return Self::everywhere() };
        found.areas.extend(moves.iter().map(|block| block.from));
        found.moves = moves;

        // Cells that came or went with their lines redraw nothing, and nor do those that are drawn on void.
        let origins = likeliest.reversed();
        let erased = Vec::from_iter(lost.into_iter().filter(|&at| likeliest.new_cell(at).is_some()));
        let drawn = gained.into_iter().filter_map(|at| origins.new_cell(at));
        let drawn = Vec::from_iter(drawn.filter(|&at| old.get(at) != Cell::VOID));
        let gaps = likeliest.count_gaps(old.size(), new.size());
        let has_shrunk_much = new.cells().len() * 3 < old.cells().len() * 2;
        let max_changes = if has_shrunk_much {
            1
        } else if found_slid_lines {
            2
        } else {
            MAX_MIXED_CHANGES
        };
        let is_tangled = gaps > 0 && gaps + erased.len() + drawn.len() > max_changes;
        found.is_everywhere = is_tangled || is_redrawn(old, &erased, &drawn);
        found.areas.extend(redrawn_areas(&erased, &drawn));
        found
    }

    pub fn is_nowhere(&self) -> bool {
        !self.is_everywhere && self.areas.is_empty() && self.sliding_rows.is_empty()
    }

    pub fn touches(&self, area: Rect) -> bool {
        let slides = |y| self.sliding_rows.get(&y).is_some_and(|&first| first < area.right());
        self.is_everywhere
            || self.areas.iter().any(|other| !other.intersect(area).is_empty())
            || (area.y..area.bottom()).any(slides)
    }
}

/// The solid cells of one sheet that the other lacks, or has retyped.
fn cells_not_kept(one: &Sheet, other: &Sheet, alignment: &Alignment) -> Vec<IVec2> {
    let mut cells = Vec::new();
    for y in 0..one.size().y {
        let other_row = alignment.rows.new_line(y).map(|y| other.row(y));
        let kept = alignment.columns.carried_back(other_row, one.size().x);
        if kept != one.row(y) {
            let columns = (0..).zip(one.row(y).iter().zip(&kept));
            let changed = columns.filter(|&(_, (&cell, &kept))| cell != kept && one.is_solid(cell));
            cells.extend(changed.map(|(x, _)| IVec2::new(x, y)));
        }
    }
    cells
}

/// If lines were both added and removed, those in between may have been cut and pasted. Returns their range.
fn slid_lines(axis: &Axis, old_count: i32, new_count: i32) -> [i32; 2] {
    let kept_count = axis.pairs().count() as i32;
    if kept_count == old_count.min(new_count) {
        return [0, 0];
    }
    let head = (0..old_count).take_while(|&line| axis.new_line(line) == Some(line)).count();
    let tail = (1..=old_count).take_while(|back| axis.new_line(old_count - back) == Some(new_count - back));
    [head as i32, old_count - tail.count() as i32]
}

/// Finds the rows that end as they did, but not where their last column now is.
fn sliding_rows(old: &Sheet, new: &Sheet, alignment: &Alignment) -> HashMap<i32, i32> {
    let mut rows = HashMap::new();
    for (old_y, new_y) in alignment.rows.pairs() {
        let [old_row, new_row] = [old.row(old_y), new.row(new_y)]
            .map(|row| &row[..row.iter().rposition(|&cell| cell != Cell::VOID).map_or(0, |last| last + 1)]);
        let head = old_row.iter().zip(new_row).take_while(|(old, new)| old == new).count();
        let tail = old_row.iter().rev().zip(new_row.iter().rev()).take_while(|(old, new)| old == new).count();
        let is_in_step =
            alignment.columns.new_line(old_row.len() as i32 - 1) == Some(new_row.len() as i32 - 1);
        let is_retyped = || {
            let cells =
                |(old_x, new_x): (i32, i32)| (old.row(old_y)[old_x as usize], new.row(new_y)[new_x as usize]);
            alignment.columns.pairs().map(cells).any(|(old, new)| old != new)
        };
        // Nearly every row ends in a wall, so one matching cell means nothing.
        if tail > 1 && !is_in_step && is_retyped() {
            rows.insert(old_y, head.min(old_row.len() - tail) as i32);
        }
    }
    rows
}

/// Erasing one wall and drawing another does not count as redrawing, however empty the map is.
fn is_redrawn(old: &Sheet, erased: &[IVec2], drawn: &[IVec2]) -> bool {
    let is_scattered = |cells: &[IVec2]| {
        let area = Rect::spanning(cells[0], cells[cells.len() - 1]);
        area.points().ne(cells.iter().copied())
    };
    let solid_cells = old.cells().iter().filter(|&&cell| old.is_solid(cell)).count();
    let inner_cells = solid_cells.saturating_sub(2 * old.size().element_sum() as usize);
    let redrawn = erased.len().min(drawn.len());
    redrawn >= REDRAWN_CELLS
        && redrawn * REDRAWN_SHARE > inner_cells
        && is_scattered(erased)
        && is_scattered(drawn)
}

fn redrawn_areas(erased: &[IVec2], drawn: &[IVec2]) -> Vec<Rect> {
    let (fewer, more) = if erased.len() < drawn.len() { (erased, drawn) } else { (drawn, erased) };
    // Both lists are in file order, so the cells of a few rows are found by bisection.
    let count = |cells: &[IVec2], area: Rect| {
        let below = cells[cells.partition_point(|at| at.y < area.y)..].iter();
        below.take_while(|at| at.y < area.bottom()).filter(|&&at| area.contains(at)).count()
    };
    let areas = fewer.iter().map(|&at| Rect::spanning(at - REDRAWN_RADIUS, at + REDRAWN_RADIUS));
    areas.filter(|&area| count(fewer, area).min(count(more, area)) >= REDRAWN_CELLS).collect()
}

/// Finds lost cells that were gained elsewhere, all by one move, flip or turn. `None` if the search gives up.
fn find_moves(old: &Sheet, new: &Sheet, lost: &[IVec2], gained: &[IVec2]) -> Option<Vec<Move>> {
    // Walls are so common that only those with the same neighbours count as alike.
    let surroundings = |sheet: &Sheet, at: IVec2, orientation: Orientation| {
        let reach = i32::from(sheet.get(at) == sheet.wall);
        let steps = [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
        steps.map(|step| sheet.get(at + reach * orientation.apply(step)).index())
    };
    let mut budget = MAX_SIMILAR_PAIRS.checked_sub(lost.len().max(gained.len()))?;
    let mut lost_by_look: HashMap<_, Vec<IVec2>> = HashMap::new();
    for &at in lost {
        lost_by_look.entry(surroundings(old, at, Orientation::default())).or_default().push(at);
    }
    let mut candidates = Vec::new();
    for orientation in Orientation::all() {
        let mut cells_by_offset: BTreeMap<[i32; 2], (usize, Rect)> = BTreeMap::new();
        for &to in gained {
            for &from in lost_by_look.get(&surroundings(new, to, orientation)).into_iter().flatten() {
                budget = budget.checked_sub(1)?;
                let cell = Rect::at(from, IVec2::ONE);
                let entry = cells_by_offset.entry((to - orientation.apply(from)).into());
                let (count, area) = entry.or_insert((0, cell));
                *count += 1;
                *area = Rect::spanning(area.corner().min(from), (area.corner() + area.size() - 1).max(from));
            }
        }
        // Among many changes, two or three match by chance.
        for (offset, (count, area)) in cells_by_offset {
            if count >= 5 || (count >= 2 && count * 3 > lost.len().min(gained.len())) {
                candidates.push((count, Move { from: area, orientation, offset: offset.into() }));
            }
        }
    }
    candidates.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
    candidates.truncate(MAX_MOVES);
    Some(candidates.into_iter().filter_map(|(count, block)| whole_block(old, new, block, count)).collect())
}

/// Widens a move of `count` cells to all that may have gone with them. `None` if what lies between them did not.
fn whole_block(old: &Sheet, new: &Sheet, block: Move, count: usize) -> Option<Move> {
    let count_mismatches =
        |area: Rect| area.points().filter(|&at| old.get(at) != new.get(block.carry(at))).count();
    let core = block.from;
    if count_mismatches(core) + 2 > count {
        return None;
    }
    // One pillar or one straight wall takes only its neighbours along.
    let is_one_thing = count == core.size().element_product() as usize;
    let limit = if is_one_thing { 1 } else { i32::MAX };
    let reach = |edge: Rect, step: IVec2| {
        let mut mismatches = 0;
        let lines = (1..=limit).map(|distance| Rect::at(edge.corner() + step * distance, edge.size()));
        let fitting = lines.take_while(|&line| {
            mismatches += count_mismatches(line);
            mismatches < 2 && Rect::at(IVec2::ZERO, old.size()).contains(line.corner())
        });
        step * fitting.count() as i32
    };
    let [top, left] = [Rect { height: 1, ..core }, Rect { width: 1, ..core }];
    let [bottom, right] = [Rect { y: core.bottom() - 1, ..top }, Rect { x: core.right() - 1, ..left }];
    let first = core.corner() + reach(top, IVec2::NEG_Y) + reach(left, IVec2::NEG_X);
    let last = core.corner() + core.size() - 1 + reach(bottom, IVec2::Y) + reach(right, IVec2::X);
    Some(block.of_area(Rect::spanning(first, last)))
}
