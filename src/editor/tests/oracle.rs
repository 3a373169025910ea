//! A slow and exact oracle for merges, which shares no code with the merge. It works on plain characters.
//!
//! It finds every simplest reading of the file's change by trying each pairing of the columns, and then does what
//! the game did on the cells that each reading points to.

use std::collections::BTreeMap;

pub type Symbols = Vec<Vec<char>>;
/// A column and a row.
pub type Point = (i32, i32);
/// Every cell but the void.
pub type Cells = BTreeMap<Point, char>;
/// The new number of each old line that is kept.
pub type Pairing = Vec<Option<usize>>;

/// The steps, and then the retyped cells among them.
type Cost = (usize, usize);

fn sum(one: Cost, other: Cost) -> Cost {
    (one.0 + other.0, one.1 + other.1)
}

fn ink(symbol: char) -> usize {
    usize::from(symbol != '0')
}

/// What the columns that have been paired so far cost, for each way to treat a row.
#[derive(Clone)]
struct RowCosts {
    paired: Vec<Vec<usize>>,
    removed: Vec<usize>,
    added: Vec<usize>,
}

impl RowCosts {
    /// The ways to go on from old row `i` and new row `j`: the next two rows, and the cost.
    fn ways(&self, i: usize, j: usize) -> impl Iterator<Item = (usize, usize, Cost)> {
        let paired =
            self.paired.get(i).and_then(|row| row.get(j)).map(|&cells| (i + 1, j + 1, (cells, cells)));
        let removed = self.removed.get(i).map(|&steps| (i + 1, j, (steps, 0)));
        let added = self.added.get(j).map(|&steps| (i, j + 1, (steps, 0)));
        [paired, removed, added].into_iter().flatten()
    }

    /// The least cost from each pair of rows to the end.
    fn table(&self) -> Vec<Vec<Cost>> {
        let mut table = vec![vec![(0, 0); self.added.len() + 1]; self.removed.len() + 1];
        for i in (0..=self.removed.len()).rev() {
            for j in (0..=self.added.len()).rev() {
                table[i][j] =
                    self.ways(i, j).map(|(i, j, cost)| sum(cost, table[i][j])).min().unwrap_or((0, 0));
            }
        }
        table
    }

    fn cheapest_pairings(&self, table: &[Vec<Cost>], rows: Pairing, j: usize, found: &mut Vec<Pairing>) {
        let i = rows.len();
        if i == self.removed.len() {
            return found.push(rows);
        }
        for (next_i, next_j, cost) in self.ways(i, j) {
            if sum(cost, table[next_i][next_j]) == table[i][j] {
                let mut rows = rows.clone();
                rows.resize(next_i, (next_j > j).then_some(j));
                self.cheapest_pairings(table, rows, next_j, found);
            }
        }
    }
}

struct Search<'a> {
    old: &'a Symbols,
    new: &'a Symbols,
    /// What the columns cost if only the count of cells that are not floor is looked at. None costs less.
    columns: RowCosts,
    least_for_the_rest: Vec<Vec<Cost>>,
    bound: Cost,
    /// Each pairing of the columns, with the pairings of the rows that go with it.
    found: Vec<(Pairing, Vec<Pairing>)>,
}

impl Search<'_> {
    fn search_from(&mut self, columns: Pairing, j: usize, steps: usize, rows: &RowCosts) {
        let i = columns.len();
        let table = rows.table();
        let cost = sum(table[0][0], (steps, 0));
        if sum(cost, (self.least_for_the_rest[i][j].0, 0)) > self.bound {
            return;
        }
        let ways = Vec::from_iter(self.columns.ways(i, j));
        if ways.is_empty() {
            if cost < self.bound {
                self.bound = cost;
                self.found.clear();
            }
            let mut pairings = Vec::new();
            rows.cheapest_pairings(&table, Vec::new(), 0, &mut pairings);
            return self.found.push((columns, pairings));
        }
        for (next_i, next_j, (line_steps, _)) in ways {
            let mut columns = columns.clone();
            columns.resize(next_i, (next_j > j).then_some(j));
            if next_i == i || next_j == j {
                self.search_from(columns, next_j, steps + line_steps, rows);
                continue;
            }
            let mut rows = rows.clone();
            for (y, old_row) in self.old.iter().enumerate() {
                rows.removed[y] += ink(old_row[i]);
                for (cells, new_row) in rows.paired[y].iter_mut().zip(self.new) {
                    *cells += usize::from(old_row[i] != new_row[j]);
                }
            }
            for (steps, new_row) in rows.added.iter_mut().zip(self.new) {
                *steps += ink(new_row[j]);
            }
            self.search_from(columns, next_j, steps, &rows);
        }
    }
}

/// Each pairing of the columns in a simplest reading, with every pairing of the rows that completes one.
pub fn simplest_readings(old: &Symbols, new: &Symbols) -> Vec<(Pairing, Vec<Pairing>)> {
    let [old_ink, new_ink]: [Vec<usize>; 2] =
        [old, new].map(|rows| (0..rows[0].len()).map(|x| rows.iter().map(|row| ink(row[x])).sum()).collect());
    let columns = RowCosts {
        paired: old_ink.iter().map(|old| new_ink.iter().map(|new| old.abs_diff(*new)).collect()).collect(),
        removed: old_ink.iter().map(|cells| cells + 1).collect(),
        added: new_ink.iter().map(|cells| cells + 1).collect(),
    };
    let rows = RowCosts {
        paired: vec![vec![0; new.len()]; old.len()],
        removed: vec![1; old.len()],
        added: vec![1; new.len()],
    };
    let least_for_the_rest = columns.table();
    let mut steps = least_for_the_rest[0][0].0 + old.len().abs_diff(new.len());
    let mut search = Search { old, new, columns, least_for_the_rest, bound: (0, 0), found: Vec::new() };
    while search.found.is_empty() {
        search.bound = (steps, usize::MAX);
        search.search_from(Vec::new(), 0, 0, &rows);
        steps += 3;
    }
    search.found
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    None,
    FlipSideways,
    FlipUpsideDown,
    Clockwise,
}

/// What is done in the game after painting. An area is given by its first and its last cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Nothing,
    TurnAll(Turn),
    Move { area: [Point; 2], turn: Turn, corner: Point },
    Crop([Point; 2]),
}

#[derive(Clone, Debug)]
pub struct Session {
    pub painted: Vec<(Point, char)>,
    pub operation: Operation,
}

impl Session {
    /// The map if this session had been on `disk`, where `place` finds the cells of `base`. `None` on a clash.
    pub fn on(
        &self,
        base: &Symbols,
        disk: &Symbols,
        place: impl Fn(Point) -> Option<Point>,
    ) -> Option<Cells> {
        let base_cells = cells_of(base);
        let mut cells = cells_of(disk);
        for &(at, symbol) in &self.painted {
            let within = (at.0.clamp(0, base[0].len() as i32 - 1), at.1.clamp(0, base.len() as i32 - 1));
            let Some((x, y)) = place(within) else { continue };
            let there = cells.insert((x + at.0 - within.0, y + at.1 - within.1), symbol);
            if there != Some(symbol) && there != base_cells.get(&at).copied() {
                return None;
            }
        }
        match self.operation {
            Operation::Nothing => {}
            Operation::TurnAll(turn) => cells = cells.into_iter().map(|cell| turned(cell, turn)).collect(),
            Operation::Crop([first, last]) => {
                let area = [place(first)?, place(last)?];
                cells.retain(|&at, _| is_in(area, at));
            }
            Operation::Move { area: [first, last], turn, corner } => {
                move_block(&mut cells, [place(first)?, place(last)?], turn, place(corner)?);
            }
        }
        Some(at_the_origin(cells))
    }
}

fn is_in([first, last]: [Point; 2], (x, y): Point) -> bool {
    (first.0..=last.0).contains(&x) && (first.1..=last.1).contains(&y)
}

fn turned(((x, y), symbol): (Point, char), turn: Turn) -> (Point, char) {
    let (at, facings) = match turn {
        Turn::None => ((x, y), "NESW"),
        Turn::FlipSideways => ((-x, y), "NWSE"),
        Turn::FlipUpsideDown => ((x, -y), "SENW"),
        Turn::Clockwise => ((-y, x), "ESWN"),
    };
    (at, "NESW".find(symbol).map_or(symbol, |index| char::from(facings.as_bytes()[index])))
}

/// A block leaves floor, or void if it touches any. Its void covers nothing, and its floor does not cover a spawn.
fn move_block(cells: &mut Cells, [first, last]: [Point; 2], turn: Turn, corner: Point) {
    let mut around = (first.0 - 1..=last.0 + 1).flat_map(|x| (first.1 - 1..=last.1 + 1).map(move |y| (x, y)));
    let leaves_floor = around.all(|at| cells.contains_key(&at));
    let block = Vec::from_iter(cells.extract_if(.., |&at, _| is_in([first, last], at)));
    if leaves_floor {
        cells.extend(block.iter().map(|&(at, _)| (at, '0')));
    }
    let [one, other] = [first, last].map(|at| turned((at, '0'), turn).0);
    for ((x, y), symbol) in block.into_iter().map(|cell| turned(cell, turn)) {
        let at = (corner.0 + x - one.0.min(other.0), corner.1 + y - one.1.min(other.1));
        if symbol != '0' || cells.get(&at) != Some(&'N') {
            cells.insert(at, symbol);
        }
    }
}

pub fn cells_of(rows: &Symbols) -> Cells {
    let cells = (0..).zip(rows).flat_map(|(y, row)| (0..).zip(row).map(move |(x, &symbol)| ((x, y), symbol)));
    cells.filter(|&(_, symbol)| symbol != ' ').collect()
}

/// The same cells with no void above them or to their left.
pub fn at_the_origin(cells: Cells) -> Cells {
    let left = cells.keys().map(|at| at.0).min().unwrap_or(0);
    let top = cells.keys().map(|at| at.1).min().unwrap_or(0);
    cells.into_iter().map(|((x, y), symbol)| ((x - left, y - top), symbol)).collect()
}
