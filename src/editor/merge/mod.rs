//! The three-way merge of the document ("mine") and the file ("disk"), which both came from the base.
//!
//! The cells that were painted here are painted again on the text that is now on disk. The text above and below
//! the rows merges by line.

mod cells;
mod painted;
mod placement;
mod settings;

use std::collections::HashSet;

use glam::IVec2;
use similar::TextMerge;

use self::cells::merge_cells;
use self::painted::{PaintedCells, SymbolReader};
use self::settings::{merge_settings, repeats_a_setting};
use crate::cub::{self, Line, LineKind, Map};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Mine,
    Disk,
}

/// A cell that both sides changed, differently, or a spawn about which they disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clash {
    /// The cell, in my grid.
    pub at: IVec2,
    /// The symbol that each side has in that cell.
    pub mine: char,
    pub disk: char,
    /// With this, the choice is of whose spawn stays. The other side's goes.
    pub spawn: Option<SpawnClash>,
}

/// Where each side has its spawn. Both cells are in my grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SpawnClash {
    pub mine: IVec2,
    pub disk: IVec2,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Conflict {
    Cells(Vec<Clash>),
    /// There is no telling where the edits belong, so the choice is of the whole file.
    Unsure,
}

/// Gives the merged text. The three maps must share one dialect.
///
/// `choices` settles the clashes that a call without them gave, in their order.
pub fn merge(base: &Map, mine: &Map, disk: &Map, choices: &[Side]) -> Result<String, Conflict> {
    if let Some(text) = changed_on_one_side(&base.text, &mine.text, &disk.text) {
        return Ok(text.into());
    }
    if base.rows.is_empty() {
        return merge_without_base_rows(base, mine, disk);
    }
    let painted = PaintedCells::between(base, mine);
    if !disk.can_be_painted() || !painted.explain_the_rows(base, mine) {
        return merge_whole_text_by_line(base, mine, disk, &painted);
    }

    let merged_cells = merge_cells([base, mine, disk], &painted, choices)?;
    let above = merge_settings(text_above_rows(base), text_above_rows(mine), text_above_rows(disk))?;
    let below = merge_settings(text_below_rows(base), text_below_rows(mine), text_below_rows(disk))?;
    let disk_rows = text_above_rows(disk).len()..disk.text.len() - text_below_rows(disk).len();
    let unpainted = disk.with_text([&above, &disk.text[disk_rows], &below].concat());
    if unpainted.grid != disk.grid || repeats_a_setting(&unpainted, mine, disk) {
        return Err(Conflict::Unsure);
    }
    let Ok(merged) = unpainted.paint(&merged_cells.runs) else {
        return Err(Conflict::Unsure);
    };
    if merged_cells.clashes.len() > choices.len() {
        return Err(Conflict::Cells(merged_cells.clashes));
    }
    Ok(merged.map.text)
}

fn merge_without_base_rows(base: &Map, mine: &Map, disk: &Map) -> Result<String, Conflict> {
    if mine.rows.is_empty() || mine.grid == disk.grid {
        return merge_lines(&base.text, &mine.text, &disk.text);
    }
    if !disk.rows.is_empty() {
        return Err(Conflict::Unsure);
    }
    // Only this side has rows, so they go below whatever the two sides have above them.
    let (my_settings, my_rows) = mine.text.split_at(mine.rows_span().start);
    let settings = merge_lines(base.text.trim_end(), my_settings.trim_end(), disk.text.trim_end())?;
    let line_end = disk.line_end();
    let rows = my_rows.replace(mine.line_end(), line_end);
    let merged = disk.with_text([&settings, line_end, line_end, &rows].concat());
    if merged.grid != mine.grid {
        return Err(Conflict::Unsure);
    }
    Ok(merged.text)
}

/// Serves where painting cannot. A merge by line can mistake one row for another, so the cells must bear it out.
fn merge_whole_text_by_line(
    base: &Map,
    mine: &Map,
    disk: &Map,
    painted: &PaintedCells,
) -> Result<String, Conflict> {
    let merged = disk.with_text(merge_lines(&base.text, &mine.text, &disk.text)?);
    if disk.grid == base.grid && merged.grid == mine.grid {
        return Ok(merged.text);
    }
    if changes_what_a_line_is(&merged, mine, disk) {
        return Err(Conflict::Unsure);
    }
    let merged_cells = merge_cells([base, mine, disk], painted, &[])?;
    if !merged_cells.clashes.is_empty() {
        return Err(Conflict::Unsure);
    }
    let mut merged_symbols = SymbolReader::new(&merged);
    for run in merged_cells.runs {
        if run.cells().any(|at| merged_symbols.symbol(at + painted.shift) != run.symbol) {
            return Err(Conflict::Unsure);
        }
    }
    Ok(merged.text)
}

/// Between rows a doubtful line is a row. So one side's new row can make cells of the other side's title, and
/// the loss of a row can make text of cells.
fn changes_what_a_line_is(merged: &Map, mine: &Map, disk: &Map) -> bool {
    let lines_of_the_sides: HashSet<(&str, bool)> = lines_as_read(mine).chain(lines_as_read(disk)).collect();
    lines_as_read(merged).any(|line| !lines_of_the_sides.contains(&line))
}

/// Each line that is not blank, and whether it is a row.
fn lines_as_read(map: &Map) -> impl Iterator<Item = (&str, bool)> {
    let lines = map.lines().filter(|(line, _)| !is_blank(map, line));
    lines.map(|(line, kind)| (&map.text[line.span], kind == LineKind::Row))
}

/// The text that stands, if no more than one side changed it or both changed it alike.
fn changed_on_one_side<'a>(base: &str, mine: &'a str, disk: &'a str) -> Option<&'a str> {
    if mine == base || mine == disk {
        return Some(disk);
    }
    if disk == base {
        return Some(mine);
    }
    None
}

fn merge_lines(base: &str, mine: &str, disk: &str) -> Result<String, Conflict> {
    if let Some(text) = changed_on_one_side(base, mine, disk) {
        return Ok(text.into());
    }
    let merge = TextMerge::from_lines(base, mine, disk);
    if merge.is_conflicted() {
        return Err(Conflict::Unsure);
    }
    Ok(merge.to_string())
}

/// This leaves out the blank lines next to the rows, which painting may turn into rows.
fn text_above_rows(map: &Map) -> &str {
    let lines_above = cub::lines(&map.text[..map.rows_span().start]);
    match lines_above.filter(|line| !is_blank(map, line)).last() {
        Some(line) => &map.text[..line.next],
        None => "",
    }
}

/// This too leaves out the blank lines next to the rows.
fn text_below_rows(map: &Map) -> &str {
    let rows_end = map.rows_span().end;
    match cub::lines(&map.text).find(|line| line.span.start >= rows_end && !is_blank(map, line)) {
        Some(line) => &map.text[line.span.start..],
        None => "",
    }
}

fn is_blank(map: &Map, line: &Line) -> bool {
    map.text[line.span.clone()].trim().is_empty()
}
