//! Three-way merge: the cells painted here are painted again on the text that is now on disk.

use glam::IVec2;
use similar::TextMerge;

use super::align::{Fit, align, differing, fewest_cells};
use crate::cub::{self, Cell, Grid, Map, Role, Run, Span, VOID_SYMBOL};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Mine,
    Disk,
}

/// A cell that both sides changed, differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    /// In the grid of `mine`.
    pub at: IVec2,
    /// The symbol that each side gave the cell.
    pub mine: char,
    pub disk: char,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conflict {
    Cells(Vec<Clash>),
    /// There is no telling where the edits belong, so the choice is of the whole file.
    Unsure,
}

/// `choices` settles the clashes that a call without them gave, in their order.
pub fn merge(base: &Map, mine: &Map, disk: &Map, choices: &[Side]) -> Result<String, Conflict> {
    if let Some(text) = one_sided(&base.text, &mine.text, &disk.text) {
        return Ok(text.into());
    }
    if base.rows.is_empty() && disk.rows.is_empty() && !mine.rows.is_empty() {
        return merge_first_rows(base, mine, disk);
    }
    let Some((shift, painted)) = painted_cells(base, mine).filter(|_| !disk.tabbed && !disk.spaced) else {
        return merge_lines(&base.text, &mine.text, &disk.text);
    };
    let Fit { alignment, changed, .. } = align(&base.grid, &disk.grid);
    // With over half its cells changed it is another map. A few cells are an edit, however small the map.
    let is_rewritten = changed > 8
        && changed * 2
            > base.grid.size().element_product() as usize - base.grid.find_role(Role::Void).count();

    let (mut runs, mut clashes) = (Vec::<Run>::new(), Vec::new());
    for (at, cell) in painted.iter().flat_map(|run| run.cells().map(|at| (at, run.symbol))) {
        let is_gone = |axis: usize, kept: bool| (0..base.grid.size()[axis]).contains(&at[axis]) && !kept;
        if is_rewritten || is_gone(0, alignment.columns.keeps(at.x)) || is_gone(1, alignment.rows.keeps(at.y))
        {
            return Err(Conflict::Unsure);
        }
        let target = alignment.moved(at);
        let found = symbol_at(disk, target);
        if found != cell && found != symbol_at(base, at) {
            clashes.push(Clash { at: at + shift, mine: cell, disk: found });
            if choices.get(clashes.len() - 1) == Some(&Side::Disk) {
                continue;
            }
        }
        extend(&mut runs, target, cell);
    }

    let [above, below] = [0, 1].map(|part| {
        let [base, mine, disk] = [base, mine, disk].map(|map| &map.text[outside_the_grid(map)[part].clone()]);
        merge_lines(base, mine, disk)
    });
    let [head, tail] = outside_the_grid(disk);
    let framed = Map::parse([&above?, &disk.text[head.end..tail.start], &below?].concat());
    if framed.grid != disk.grid {
        return Err(Conflict::Unsure);
    }
    let merged = framed.paint(&runs).map_err(|_| Conflict::Unsure)?;
    if clashes.len() > choices.len() { Err(Conflict::Cells(clashes)) } else { Ok(merged.map.text) }
}

/// Only this side has rows, so they go below whatever the two have above them.
fn merge_first_rows(base: &Map, mine: &Map, disk: &Map) -> Result<String, Conflict> {
    let end = disk.line_end();
    let [base, above, disk] = [base, mine, disk].map(|map| map.text[..map.rows_span().start].trim_end());
    let rows = mine.text[mine.rows_span().start..].replace(mine.line_end(), end);
    let merged = Map::parse([&merge_lines(base, above, disk)?, end, end, &rows].concat());
    if merged.grid == mine.grid { Ok(merged.text) } else { Err(Conflict::Unsure) }
}

fn one_sided<'a>(base: &str, mine: &'a str, disk: &'a str) -> Option<&'a str> {
    if mine == base || mine == disk { Some(disk) } else { (disk == base).then_some(mine) }
}

fn merge_lines(base: &str, mine: &str, disk: &str) -> Result<String, Conflict> {
    if let Some(text) = one_sided(base, mine, disk) {
        return Ok(text.into());
    }
    let merge = TextMerge::from_lines(base, mine, disk);
    if merge.is_conflicted() { Err(Conflict::Unsure) } else { Ok(merge.to_string()) }
}

/// The text above the rows and below them, without the blank lines next to the rows.
fn outside_the_grid(map: &Map) -> [Span; 2] {
    let rows = map.rows_span();
    let is_filled = |line: &cub::Line| !map.text[line.span.clone()].trim().is_empty();
    let above = cub::lines(&map.text[..rows.start]).filter(is_filled).last().map_or(0, |line| line.next);
    let below = cub::lines(&map.text).find(|line| line.span.start >= rows.end && is_filled(line));
    [0..above, below.map_or(map.text.len(), |line| line.span.start)..map.text.len()]
}

/// What was painted, in the grid of `base`, and how far that shifted it. None if the rows changed in any other way.
fn painted_cells(base: &Map, mine: &Map) -> Option<(IVec2, Vec<Run>)> {
    if base.rows.is_empty() || base.line_end() != mine.line_end() {
        return None;
    }
    // Painting moves all cells alike. The alignment only proposes by how much.
    let alignment = fewest_cells(&base.grid, &mine.grid).alignment;
    let offsets = |axis: &super::alignment::Axis| -> Vec<i32> {
        std::iter::once(0).chain(axis.0.iter().take(3).map(|stretch| stretch.to - stretch.from)).collect()
    };
    let (across, down) = (offsets(&alignment.columns), offsets(&alignment.rows));
    let shifts = across.iter().flat_map(|&x| down.iter().map(move |&y| IVec2::new(x, y)));
    let count = |shift: &IVec2| {
        rows(&base.grid, &mine.grid, *shift).map(|(_, old, new)| differing(&old, &new)).sum::<usize>()
    };
    let shift = shifts.min_by_key(count)?;

    let mut runs = Vec::new();
    for (start, old, new) in rows(&base.grid, &mine.grid, shift) {
        if old == new && !new.contains(&Cell::UNKNOWN) {
            continue;
        }
        let old_symbols = base.row_symbols(start.y);
        let new_symbols = mine.row_symbols(start.y + shift.y);
        for x in start.x..start.x + old.len() as i32 {
            let symbol = symbol_in(&new_symbols, x + shift.x);
            if symbol != symbol_in(&old_symbols, x) {
                extend(&mut runs, start.with_x(x), symbol);
            }
        }
    }
    let repainted = base.paint(&runs).ok()?.map;
    let [one, other] = [&repainted, mine].map(|map| {
        let text = &map.text[map.rows_span()];
        cub::lines(text).map(|line| (line.span.is_empty(), text[line.span].trim_end()))
    });
    one.eq(other).then_some((shift, runs))
}

/// Each row that either grid has, as both have it, with its first cell in the old grid.
fn rows(old: &Grid, new: &Grid, shift: IVec2) -> impl Iterator<Item = (IVec2, Vec<Cell>, Vec<Cell>)> {
    let (low, high) = (IVec2::ZERO.min(-shift), old.size().max(new.size() - shift));
    let padded = move |row: &[Cell], left: i32| {
        let mut cells = vec![Cell::VOID; (high.x - low.x) as usize];
        cells[(left - low.x) as usize..][..row.len()].copy_from_slice(row);
        cells
    };
    (low.y..high.y)
        .map(move |y| (low.with_y(y), padded(old.row(y), 0), padded(new.row(y + shift.y), -shift.x)))
}

fn symbol_in(row: &[char], x: i32) -> char {
    row.get(x as usize).copied().unwrap_or(VOID_SYMBOL)
}

fn symbol_at(map: &Map, at: IVec2) -> char {
    if map.grid.get(at) == Cell::UNKNOWN {
        return symbol_in(&map.row_symbols(at.y), at.x);
    }
    map.grid.kind(at).symbol
}

fn extend(runs: &mut Vec<Run>, at: IVec2, cell: char) {
    match runs.last_mut() {
        Some(run) if run.symbol == cell && run.start + IVec2::new(run.length, 0) == at => run.length += 1,
        _ => runs.push(Run::one(at, cell)),
    }
}
