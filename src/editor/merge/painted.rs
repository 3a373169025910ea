//! Works out which cells were painted, from the base and the document alone.
//!
//! The history cannot tell, because it holds text edits, and because a recovery file has none.

use glam::IVec2;

use crate::cub::{self, Cell, Map, Run, VOID_SYMBOL};
use crate::editor::align::{GridPair, Lines, count_differences};
use crate::editor::alignment::Axis;

/// Painting moves all cells alike, so only the first few stretches of an alignment are asked how far.
const MAX_PROPOSED_OFFSETS: usize = 3;

pub(super) struct PaintedCells {
    /// The cells that differ, in file order and in the grid of the base. They may lie beyond its edges.
    pub runs: Vec<Run>,
    /// How far the base's cells moved, as rows and columns came or went at the top and the left.
    pub shift: IVec2,
}

impl PaintedCells {
    pub fn between(base: &Map, mine: &Map) -> Self {
        let shift = likeliest_shift(base, mine);
        let overlay = Overlay::new(base, mine, shift);
        let mut runs = Vec::new();
        for y in overlay.top_left.y..overlay.bottom_right.y {
            let [base_row, my_row] = overlay.rows(y);
            // Two unknown cells may be different characters.
            if count_differences(&base_row, &my_row) == 0 && !my_row.contains(&Cell::UNKNOWN) {
                continue;
            }
            let base_symbols = base.row_symbols(y);
            let my_symbols = mine.row_symbols(y + shift.y);
            for x in overlay.top_left.x..overlay.bottom_right.x {
                let symbol = symbol_in_row(&my_symbols, x + shift.x);
                if symbol != symbol_in_row(&base_symbols, x) {
                    push_cell(&mut runs, IVec2::new(x, y), symbol);
                }
            }
        }
        Self { runs, shift }
    }

    /// Each painted cell, with its new symbol.
    pub fn cells(&self) -> impl Iterator<Item = (IVec2, char)> {
        self.runs.iter().flat_map(|run| run.cells().map(|at| (at, run.symbol)))
    }

    /// Whether painting these cells is all that happened to the rows. A fix may also change what lies between them.
    pub fn explain_the_rows(&self, base: &Map, mine: &Map) -> bool {
        if base.line_end() != mine.line_end() {
            return false;
        }
        let Ok(repainted) = base.paint(&self.runs) else {
            return false;
        };
        // Erasing and cropping can take the indent away.
        let lost_indent = (repainted.shift.x - self.shift.x).max(0) as usize;
        let lines = lines_of_the_rows(&repainted.map);
        lines.map(|line| Some(line?.get(lost_indent..).unwrap_or_default())).eq(lines_of_the_rows(mine))
    }
}

/// Each line without its trailing blanks. An empty line is none, since it is no row and a line of blanks is one.
fn lines_of_the_rows(map: &Map) -> impl Iterator<Item = Option<&str>> {
    let text = &map.text[map.rows_span()];
    cub::lines(text).map(|line| if line.span.is_empty() { None } else { Some(text[line.span].trim_end()) })
}

/// Of the shifts that painting could have made, the one that leaves the fewest cells painted.
fn likeliest_shift(base: &Map, mine: &Map) -> IVec2 {
    let alignment = GridPair::new(Lines::rows_of(&base.grid), Lines::rows_of(&mine.grid)).best_alignment();
    let growth = mine.grid.size() - base.grid.size();
    let mut shifts = Vec::new();
    for x in proposed_offsets(&alignment.columns, growth.x) {
        for y in proposed_offsets(&alignment.rows, growth.y) {
            shifts.push(IVec2::new(x, y));
        }
    }
    if shifts.len() > 1 {
        shifts.sort_by_cached_key(|&shift| Overlay::new(base, mine, shift).count_differences());
    }
    shifts[0]
}

/// The first is zero.
fn proposed_offsets(axis: &Axis, growth: i32) -> Vec<i32> {
    let aligned_offsets = axis.stretches().iter().take(MAX_PROPOSED_OFFSETS).map(|stretch| stretch.offset());
    let mut offsets = vec![0];
    for offset in aligned_offsets.chain([growth]) {
        if !offsets.contains(&offset) {
            offsets.push(offset);
        }
    }
    offsets
}

/// The two grids laid over each other, in the coordinates of the base.
struct Overlay<'a> {
    base: &'a Map,
    mine: &'a Map,
    shift: IVec2,
    top_left: IVec2,
    /// This is the first cell beyond both grids.
    bottom_right: IVec2,
}

impl<'a> Overlay<'a> {
    fn new(base: &'a Map, mine: &'a Map, shift: IVec2) -> Self {
        let top_left = IVec2::ZERO.min(-shift);
        let bottom_right = base.grid.size().max(mine.grid.size() - shift);
        Self { base, mine, shift, top_left, bottom_right }
    }

    /// The row of the base and mine, each filled out with void to the overlay's width.
    fn rows(&self, y: i32) -> [Vec<Cell>; 2] {
        [
            self.padded(self.base.grid.row(y), 0),
            self.padded(self.mine.grid.row(y + self.shift.y), -self.shift.x),
        ]
    }

    fn padded(&self, row: &[Cell], first_x: i32) -> Vec<Cell> {
        let mut cells = vec![Cell::VOID; (self.bottom_right.x - self.top_left.x) as usize];
        cells[(first_x - self.top_left.x) as usize..][..row.len()].copy_from_slice(row);
        cells
    }

    fn count_differences(&self) -> usize {
        let mut count = 0;
        for y in self.top_left.y..self.bottom_right.y {
            let [base_row, my_row] = self.rows(y);
            count += count_differences(&base_row, &my_row);
        }
        count
    }
}

fn symbol_in_row(symbols: &[char], x: i32) -> char {
    let symbol = usize::try_from(x).ok().and_then(|x| symbols.get(x));
    symbol.copied().unwrap_or(VOID_SYMBOL)
}

/// Adds a cell to the last run if it continues that one, and as a run of its own if not.
pub(super) fn push_cell(runs: &mut Vec<Run>, at: IVec2, symbol: char) {
    if let Some(run) = runs.last_mut()
        && run.symbol == symbol
        && run.start + IVec2::new(run.length, 0) == at
    {
        run.length += 1;
        return;
    }
    runs.push(Run::one(at, symbol));
}

/// Reads the characters of a map's cells, also those that its legend lacks. It is quick along a row.
pub(super) struct SymbolReader<'a> {
    map: &'a Map,
    /// The last row in which an unknown cell was read, and its symbols.
    cached_row: Option<(i32, Vec<char>)>,
}

impl<'a> SymbolReader<'a> {
    pub fn new(map: &'a Map) -> Self {
        Self { map, cached_row: None }
    }

    pub fn symbol(&mut self, at: IVec2) -> char {
        if self.map.grid.get(at) != Cell::UNKNOWN {
            return self.map.grid.kind(at).symbol;
        }
        self.cached_row.take_if(|(y, _)| *y != at.y);
        let (_, symbols) = self.cached_row.get_or_insert_with(|| (at.y, self.map.row_symbols(at.y)));
        symbol_in_row(symbols, at.x)
    }
}
