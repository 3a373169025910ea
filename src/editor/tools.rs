//! Each tool gives the runs of cells to paint, and changes nothing itself.

use glam::IVec2;

use crate::cub::{self, Cell, Grid, Legend, Map, Oversize, Run};
use crate::geometry::{Compass, Rect};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Brush {
    Floor,
    #[default]
    Wall,
    Item,
    Door,
    Spawn,
    Void,
}

impl Brush {
    /// In the order of their keys, 0 to 5.
    pub const ALL: [Self; 6] = [Self::Floor, Self::Wall, Self::Item, Self::Door, Self::Spawn, Self::Void];

    pub fn symbol(self) -> char {
        ['0', '1', '2', 'D', 'N', ' '][self as usize]
    }

    pub fn fill(self, area: Rect) -> Vec<Run> {
        (area.y..area.bottom())
            .map(|y| Run { start: IVec2::new(area.x, y), length: area.width, symbol: self.symbol() })
            .collect()
    }
}

/// What the user has in hand.
#[derive(Default)]
pub struct Editor {
    pub cursor: IVec2,
    pub brush: Brush,
    /// The selection's other corner.
    pub anchor: Option<IVec2>,
    pub stroke: Option<Stroke>,
}

impl Editor {
    pub fn selection(&self) -> Option<Rect> {
        self.anchor.map(|anchor| Rect::spanning(anchor, self.cursor))
    }

    /// The selection, or else the cell under the cursor.
    pub fn area(&self) -> Rect {
        Rect::spanning(self.anchor.unwrap_or(self.cursor), self.cursor)
    }
}

/// What is painted from a press to its release. The grid's rows stay fixed until it ends.
pub struct Stroke {
    pub brush: Brush,
    last: IVec2,
    pub runs: Vec<Run>,
}

impl Stroke {
    pub fn begin(grid: &Grid, brush: Brush, at: IVec2) -> Self {
        let runs = match grid.kind(at).facing {
            Some(facing) if brush == Brush::Spawn && grid.spawns().nth(1).is_none() => {
                vec![Run::one(at, cub::spawn_symbol(facing.clockwise()))]
            }
            _ if brush == Brush::Spawn => move_spawn(grid, at),
            _ => vec![Run::one(at, brush.symbol())],
        };
        Self { brush, last: at, runs }
    }

    /// `grid` is as the stroke found it. Gives the runs that bring a picture of the stroke up to date.
    pub fn extend(&mut self, grid: &Grid, to: IVec2) -> Vec<Run> {
        let from = std::mem::replace(&mut self.last, to);
        if from == to {
            return Vec::new();
        }
        if self.brush == Brush::Spawn {
            self.runs = move_spawn(grid, to);
            return std::iter::once(Run::one(from, grid.kind(from).symbol))
                .chain(self.runs.iter().copied())
                .collect();
        }
        let added: Vec<Run> = line(from, to).map(|at| Run::one(at, self.brush.symbol())).collect();
        self.runs.extend(&added);
        added
    }
}

fn move_spawn(grid: &Grid, to: IVec2) -> Vec<Run> {
    let facing = grid.kind(to).facing.or(grid.start().map(|(_, facing)| facing)).unwrap_or(Compass::North);
    grid.spawns()
        .map(|old| Run::one(old, cub::FLOOR_SYMBOL))
        .chain([Run::one(to, cub::spawn_symbol(facing))])
        .collect()
}

/// The cells after `from`, up to `to`. Each shares a side with the last, so floor connects and walls have no seam.
fn line(from: IVec2, to: IVec2) -> impl Iterator<Item = IVec2> {
    let (length, step) = ((to - from).abs().as_i64vec2(), (to - from).signum());
    let mut at = from;
    (0..length.element_sum()).map(move |_| {
        let done = (at - from).abs().as_i64vec2();
        let axis = usize::from((2 * done.x + 1) * length.y > (2 * done.y + 1) * length.x);
        at[axis] += step[axis];
        at
    })
}

/// Walls round floor. A spawn on that floor stays.
pub fn room(grid: &Grid, area: Rect) -> Vec<Run> {
    let inside = area.inset(1);
    let spawns = grid.spawns().filter(|&at| inside.contains(at)).map(|at| Run::one(at, grid.kind(at).symbol));
    let floor = if inside.is_empty() { Vec::new() } else { Brush::Floor.fill(inside) };
    Brush::Wall.fill(area).into_iter().chain(floor).chain(spawns).collect()
}

/// The patch of like cells round `start`, within the grid.
pub fn flood_fill(grid: &Grid, start: IVec2, symbol: char) -> Vec<Run> {
    let cell = grid.legend().cell_of(symbol);
    let (kind, mut runs) = (grid.get(start), Vec::new());
    let mut seeds = Vec::from_iter(grid.index(start).filter(|_| kind != cell).map(|_| start));
    let mut done = vec![false; grid.size().element_product() as usize];
    while let Some(seed) = seeds.pop() {
        let (west, east) = grid.row(seed.y).split_at(seed.x as usize);
        let left = west.len() - west.iter().rev().take_while(|&&other| other == kind).count();
        let right = west.len() + east.iter().take_while(|&&other| other == kind).count();
        let start = seed.with_x(left as i32);
        if grid.index(start).is_none_or(|index| std::mem::replace(&mut done[index], true)) {
            continue;
        }
        runs.push(Run { start, length: (right - left) as i32, symbol });
        for y in [seed.y - 1, seed.y + 1] {
            let mut x = left;
            for stretch in grid.row(y).get(left..right).unwrap_or_default().chunk_by(|a, b| a == b) {
                seeds.extend((stretch[0] == kind).then_some(IVec2::new(x as i32, y)));
                x += stretch.len();
            }
        }
    }
    runs
}

pub fn copy(map: &Map, area: Rect) -> String {
    let area = area.intersect(Rect::at(IVec2::ZERO, map.grid.size()));
    let row =
        |y| map.row_symbols(y).into_iter().take(area.right() as usize).skip(area.x as usize).chain(['\n']);
    (area.y..area.bottom()).flat_map(row).collect()
}

/// Leaves floor within the map, and void where the area reaches the map's edge.
pub fn cut(grid: &Grid, area: Rect) -> Vec<Run> {
    let round = area.inset(-1);
    let is_within = round == round.intersect(Rect::at(IVec2::ZERO, grid.size()))
        && (round.y..round.bottom())
            .all(|y| !grid.row(y)[round.x as usize..round.right() as usize].contains(&Cell::VOID));
    if is_within { Brush::Floor } else { Brush::Void }.fill(area)
}

#[derive(Debug, thiserror::Error)]
pub enum Unpastable {
    #[error("the clipboard holds {0:?}, which is no cell")]
    NoCell(char),
    #[error("the clipboard holds more than a map can")]
    TooLarge,
}

pub fn paste(text: &str, corner: IVec2) -> Result<Vec<Run>, Unpastable> {
    let (width, height) =
        cub::lines(text).fold((0, 0), |(width, _), line| (line.span.len().max(width), line.number));
    Oversize::check(width, height).map_err(|_| Unpastable::TooLarge)?;
    let mut runs = Vec::new();
    for (y, line) in (corner.y..).zip(cub::lines(text)) {
        let row = &text[line.span];
        if let Some(unknown) = row.chars().find(|&c| c == '\t' || !Legend::built_in().knows(c)) {
            return Err(Unpastable::NoCell(unknown));
        }
        let mut start = corner.with_y(y);
        for like in row.as_bytes().chunk_by(|a, b| a == b) {
            runs.push(Run { start, length: like.len() as i32, symbol: char::from(like[0]) });
            start.x += like.len() as i32;
        }
    }
    Ok(runs)
}
