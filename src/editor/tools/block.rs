//! A rectangle of cells that has been lifted off the map, or read from the clipboard.

use glam::IVec2;

use crate::format::cub::{self, Cell, Grid, Legend, Map, Role, Run, VOID_SYMBOL, spawn_symbol};
use crate::format::geometry::{Compass, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transform {
    /// West and east change places.
    FlipSideways,
    /// North and south change places.
    FlipUpsideDown,
    TurnClockwise,
}

impl Transform {
    fn facing_after(self, facing: Compass) -> Compass {
        let is_north_or_south = matches!(facing, Compass::North | Compass::South);
        match self {
            Self::TurnClockwise => facing.clockwise(),
            Self::FlipSideways if is_north_or_south => facing,
            Self::FlipUpsideDown if !is_north_or_south => facing,
            Self::FlipSideways | Self::FlipUpsideDown => facing.clockwise().clockwise(),
        }
    }
}

/// A block holds symbols and not cells, so it can carry characters that the legend does not know.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Block {
    size: IVec2,
    symbols: Vec<char>,
}

impl Block {
    /// The area must lie within the grid.
    pub fn of_area(map: &Map, area: Rect) -> Self {
        let mut symbols = Vec::with_capacity(area.size().element_product() as usize);
        for y in area.y..area.bottom() {
            symbols.extend(&map.row_symbols(y)[area.x as usize..area.right() as usize]);
        }
        Self { size: area.size(), symbols }
    }

    /// Short rows are filled out with void.
    pub(super) fn of_rows<'a>(rows: impl Iterator<Item = &'a str>, width: usize) -> Self {
        let mut symbols = Vec::new();
        let mut height = 0;
        for row in rows {
            height += 1;
            symbols.extend(row.chars());
            symbols.resize(height * width, VOID_SYMBOL);
        }
        Self { size: IVec2::new(width as i32, height as i32), symbols }
    }

    pub fn size(&self) -> IVec2 {
        self.size
    }

    pub fn is_all_void(&self) -> bool {
        self.symbols.iter().all(|&symbol| symbol == VOID_SYMBOL)
    }

    /// Everything beyond the block is void.
    pub fn symbol(&self, at: IVec2) -> char {
        if !Rect::at(IVec2::ZERO, self.size).contains(at) {
            return VOID_SYMBOL;
        }
        self.symbols[(at.y * self.size.x + at.x) as usize]
    }

    /// Whether this run would add a spawn, with the block's top left cell on `corner` of the grid.
    ///
    /// A letter of a remark does not, unless the remark would run into the grid's cells.
    pub fn adds_spawn(&self, run: Run, corner: IVec2, grid: &Grid) -> bool {
        if grid.legend().kind_of(run.symbol).role != Role::Spawn {
            return false;
        }
        let Some(start) = self.start_of_remark_at(run.start - corner, grid.legend()) else { return true };
        let mut cells_from_the_gap =
            grid.row(run.start.y).iter().skip((corner.x + start - 1).max(0) as usize);
        cells_from_the_gap.any(|&cell| cell != Cell::VOID)
    }

    /// The first column of the remark that covers this position, if one does.
    fn start_of_remark_at(&self, at: IVec2, legend: &Legend) -> Option<i32> {
        let row = String::from_iter(self.rows().nth(at.y as usize)?);
        let start = row[..cub::remark_start(row.trim_end(), legend)?].chars().count() as i32;
        (start <= at.x).then_some(start)
    }

    pub fn to_text(&self) -> String {
        self.rows().flat_map(|row| row.iter().chain(&['\n'])).collect()
    }

    fn rows(&self) -> impl Iterator<Item = &[char]> {
        self.symbols.chunks(self.size.x.max(1) as usize)
    }

    /// A spawn turns with the rest.
    pub fn transformed(&self, transform: Transform, legend: &Legend) -> Self {
        let last = self.size - 1;
        let size = match transform {
            Transform::TurnClockwise => IVec2::new(self.size.y, self.size.x),
            Transform::FlipSideways | Transform::FlipUpsideDown => self.size,
        };
        let mut symbols = Vec::with_capacity(self.symbols.len());
        for y in 0..size.y {
            for x in 0..size.x {
                let from = match transform {
                    Transform::FlipSideways => IVec2::new(last.x - x, y),
                    Transform::FlipUpsideDown => IVec2::new(x, last.y - y),
                    Transform::TurnClockwise => IVec2::new(y, last.y - x),
                };
                let symbol = self.symbol(from);
                symbols.push(match legend.kind_of(symbol).facing {
                    Some(facing) if self.start_of_remark_at(from, legend).is_none() => {
                        spawn_symbol(transform.facing_after(facing))
                    }
                    _ => symbol,
                });
            }
        }
        Self { size, symbols }
    }

    /// The runs that put the block down with its top left cell on `corner`. Its void paints nothing.
    pub fn runs(&self, corner: IVec2) -> Vec<Run> {
        let mut runs = Vec::new();
        for (y, row) in (corner.y..).zip(self.rows()) {
            let mut start = corner.with_y(y);
            for stretch in row.chunk_by(|one, other| one == other) {
                let length = stretch.len() as i32;
                if stretch[0] != VOID_SYMBOL {
                    runs.push(Run { start, length, symbol: stretch[0] });
                }
                start.x += length;
            }
        }
        runs
    }
}
