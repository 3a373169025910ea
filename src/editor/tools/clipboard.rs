//! Cells as plain text, so that they paste into a text editor and back.

use super::{Block, fill};
use crate::format::cub::{self, Cell, FLOOR_SYMBOL, Grid, Legend, Map, Oversize, Run, VOID_SYMBOL};
use crate::format::geometry::Rect;

/// Characters that the legend does not know are copied as they stand.
pub fn copy(map: &Map, area: Rect) -> String {
    let area = area.intersect(map.grid.rect());
    if area.is_empty() { String::new() } else { Block::of_area(map, area).to_text() }
}

/// A cut leaves floor within the map, and void where the area reaches the map's edge.
pub fn cut(grid: &Grid, area: Rect) -> Vec<Run> {
    if has_void(grid, area.inset(-1)) { fill(area, VOID_SYMBOL) } else { fill(area, FLOOR_SYMBOL) }
}

fn has_void(grid: &Grid, area: Rect) -> bool {
    if area != area.intersect(grid.rect()) {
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
    #[error("the clipboard has the unknown cell {0:?}")]
    UnknownCell(char),
    #[error("the clipboard's text is too large for a map")]
    TooLarge,
}

pub fn read_block(text: &str, legend: &Legend, unknown: UnknownSymbols) -> Result<Block, Unpastable> {
    let rows = || cub::lines(text).map(|line| &text[line.span]);
    let width = rows().map(|row| row.chars().count()).max().unwrap_or(0);
    Oversize::check(width, rows().count()).map_err(|_| Unpastable::TooLarge)?;
    if unknown == UnknownSymbols::Refuse {
        let cells = rows().map(|row| &row[..cub::remark_start(row.trim_end(), legend).unwrap_or(row.len())]);
        // A tab has no width that could be relied on.
        let control = rows().flat_map(str::chars).find(|symbol| symbol.is_control());
        if let Some(symbol) =
            control.or_else(|| cells.flat_map(str::chars).find(|&symbol| !legend.knows(symbol)))
        {
            return Err(Unpastable::UnknownCell(symbol));
        }
    }
    Ok(Block::of_rows(rows(), width))
}
