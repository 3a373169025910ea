//! Cells as plain text, so that they paste into a text editor and back.

use glam::IVec2;

use super::fill;
use crate::cub::{self, Cell, FLOOR_SYMBOL, Grid, Legend, Map, Oversize, Run, VOID_SYMBOL};
use crate::geometry::Rect;

/// Characters that the legend does not know are copied as they stand.
pub fn copy(map: &Map, area: Rect) -> String {
    let area = area.intersect(Rect::at(IVec2::ZERO, map.grid.size()));
    let mut text = String::new();
    if area.is_empty() {
        return text;
    }
    for y in area.y..area.bottom() {
        text.extend(&map.row_symbols(y)[area.x as usize..area.right() as usize]);
        text.push('\n');
    }
    text
}

/// A cut leaves floor within the map, and void where the area reaches the map's edge.
pub fn cut(grid: &Grid, area: Rect) -> Vec<Run> {
    if has_void(grid, area.inset(-1)) { fill(area, VOID_SYMBOL) } else { fill(area, FLOOR_SYMBOL) }
}

fn has_void(grid: &Grid, area: Rect) -> bool {
    if area != area.intersect(Rect::at(IVec2::ZERO, grid.size())) {
        return true;
    }
    let columns = area.x as usize..area.right() as usize;
    (area.y..area.bottom()).any(|y| grid.row(y)[columns.clone()].contains(&Cell::VOID))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnknownSymbols {
    /// The text was copied from a map's rows, so all of it is cells.
    Keep,
    /// The text may be anything at all.
    Refuse,
}

#[derive(Debug, thiserror::Error)]
pub enum Unpastable {
    #[error("the clipboard holds {0:?}, which is no cell")]
    NoCell(char),
    #[error("the clipboard holds more than a map can")]
    TooLarge,
}

pub fn paste(
    text: &str,
    corner: IVec2,
    legend: &Legend,
    unknown: UnknownSymbols,
) -> Result<Vec<Run>, Unpastable> {
    let rows = || cub::lines(text).map(|line| &text[line.span]);
    let width = rows().map(|row| row.chars().count()).max().unwrap_or(0);
    Oversize::check(width, rows().count()).map_err(|_| Unpastable::TooLarge)?;

    let mut runs: Vec<Run> = Vec::new();
    for (y, row) in (corner.y..).zip(rows()) {
        for (x, symbol) in (corner.x..).zip(row.chars()) {
            // A tab has no width that could be relied on.
            let is_refused = symbol.is_control() || !legend.knows(symbol);
            if is_refused && unknown == UnknownSymbols::Refuse {
                return Err(Unpastable::NoCell(symbol));
            }
            match runs.last_mut() {
                Some(run) if run.symbol == symbol && run.start.y == y => run.length += 1,
                _ => runs.push(Run::one(IVec2::new(x, y), symbol)),
            }
        }
    }
    Ok(runs)
}
