//! The map condensed to places and the moves between them.
//!
//! A place is a patch of cells that are alike to the puzzle: all the plain floor of some rooms, or one double door.

use std::ops::Range;

use glam::IVec2;

use super::{Puzzle, Tokens};
use crate::format::cub::{Cell, Kind, Role, flood};
use crate::format::geometry::Compass;

/// The place of a cell in which the player cannot stand.
const NOWHERE: u32 = u32::MAX;

/// Touching cells of one class are one place. Any other class is a kind's `Cell::index`, which is smaller than these.
const NO_CLASS: u8 = 255;
const PLAIN: u8 = 254;
const ALONE: u8 = 253;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    /// A player who enters a place does all that can be done there. That is enough to find a way to win.
    Coarse,
    /// Each needed item is a place of its own, so a player can leave it behind. That is needed to find a trap.
    Fine,
}

/// A step onto a cell, or the use of one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub from: u32,
    pub to: u32,
    pub kind: Cell,
    /// A map is at most 32,768 cells a side.
    at: [u16; 2],
}

impl Move {
    /// One of the cells that can be stepped on or used to make the move.
    pub fn cell(&self) -> IVec2 {
        IVec2::new(self.at[0].into(), self.at[1].into())
    }
}

#[derive(Debug)]
pub(super) struct Graph {
    /// The place of each cell, by `Grid::index`.
    places: Vec<u32>,
    width: i32,
    pub start: u32,
    /// Sorted by `from`.
    pub moves: Vec<Move>,
    /// Where each place's moves start in `moves`, and then their number.
    move_starts: Vec<u32>,
    /// Indices into `moves`, sorted by `to`.
    arrivals: Vec<u32>,
    arrival_starts: Vec<u32>,
    /// For each place that holds needed items, the first of them.
    pub items: Vec<IVec2>,
    /// Each place's index in `items`.
    item_of_place: Vec<Option<u32>>,
    /// The number of cells with a needed item.
    pub item_count: usize,
}

impl Graph {
    /// Returns `None` if the map has no cell to start on.
    pub fn new(puzzle: &Puzzle, detail: Detail) -> Option<Self> {
        let grid = &puzzle.grid;
        let (start, _) = grid.start()?;
        let classes = Vec::from_iter(grid.legend().kinds().iter().map(|kind| class_of(puzzle, kind, detail)));
        let (places, place_count) = find_places(puzzle, &classes);
        let mut graph = Self {
            start: places[grid.index(start)?],
            places,
            width: grid.size().x,
            moves: Vec::new(),
            move_starts: Vec::new(),
            arrivals: Vec::new(),
            arrival_starts: Vec::new(),
            items: Vec::new(),
            item_of_place: vec![None; place_count],
            item_count: 0,
        };
        // With no spawn, the first walkable cell may be a teleporter.
        graph.place_at(start)?;
        graph.add_moves(puzzle, &classes);
        graph.add_items(puzzle);
        Some(graph)
    }

    pub fn place_count(&self) -> usize {
        self.item_of_place.len()
    }

    /// What one pass over the whole graph costs.
    pub fn size(&self) -> usize {
        self.place_count() + self.moves.len()
    }

    pub fn place_at(&self, at: IVec2) -> Option<u32> {
        if at.min_element() < 0 || at.x >= self.width {
            return None;
        }
        let place = *self.places.get(at.y as usize * self.width as usize + at.x as usize)?;
        (place != NOWHERE).then_some(place)
    }

    /// The places in which the player is on the cell, or can use it.
    pub fn places_to_use(&self, puzzle: &Puzzle, at: IVec2) -> impl Iterator<Item = u32> {
        let is_beside_it_enough = self.place_at(at).is_none() || puzzle.effect_at(at).target.is_some();
        let neighbours =
            Compass::ALL.map(|side| at + side.step()).into_iter().filter(move |_| is_beside_it_enough);
        neighbours.chain([at]).filter_map(|at| self.place_at(at))
    }

    pub fn item_at(&self, place: u32) -> Option<u32> {
        self.item_of_place[place as usize]
    }

    /// Indices into `moves`.
    pub fn indices_from(&self, place: u32) -> Range<usize> {
        self.move_starts[place as usize] as usize..self.move_starts[place as usize + 1] as usize
    }

    pub fn moves_from(&self, place: u32) -> &[Move] {
        &self.moves[self.indices_from(place)]
    }

    pub fn moves_to(&self, place: u32) -> impl ExactSizeIterator<Item = &Move> {
        let range =
            self.arrival_starts[place as usize] as usize..self.arrival_starts[place as usize + 1] as usize;
        self.arrivals[range].iter().map(|&index| &self.moves[index as usize])
    }

    /// The teleporter that a move enters or steps off, unless the player can plainly come back by it.
    ///
    /// Any other move can always be taken back.
    pub fn risky_teleporter(&self, puzzle: &Puzzle, step: &Move) -> Option<IVec2> {
        let entered = puzzle.effect(step.kind).target.map(|_| step.cell());
        let is_its_start =
            |&at: &IVec2| puzzle.effect_at(at).target.is_some() && self.place_at(at) == Some(step.from);
        let left = Compass::ALL.into_iter().map(|side| step.cell() + side.step()).find(is_its_start);
        let is_between_two = entered.is_some() && left.is_some();
        entered.or(left).filter(|&at| is_between_two || !puzzle.is_two_way(at))
    }

    /// Which places can be reached from these by a player who has these tokens and gets no more.
    pub fn reach(&self, puzzle: &Puzzle, starts: impl IntoIterator<Item = u32>, tokens: Tokens) -> Vec<bool> {
        let mut is_reached = vec![false; self.place_count()];
        let mut stack = Vec::from_iter(starts);
        while let Some(place) = stack.pop() {
            if !std::mem::replace(&mut is_reached[place as usize], true) {
                let possible =
                    self.moves_from(place).iter().filter(|step| puzzle.can_enter(step.kind, tokens));
                stack.extend(possible.map(|step| step.to));
            }
        }
        is_reached
    }

    fn add_moves(&mut self, puzzle: &Puzzle, classes: &[u8]) {
        let grid = &puzzle.grid;
        let is_special = |cell: Cell| match classes[cell.index()] {
            NO_CLASS => !puzzle.effect(cell).is_inert(),
            class => class != PLAIN,
        };
        let mut moves = Vec::new();
        for y in 0..grid.size().y {
            for (x, _) in (0..).zip(grid.row(y)).filter(|&(_, &cell)| is_special(cell)) {
                let at = IVec2::new(x, y);
                for neighbour in Compass::ALL.map(|side| at + side.step()) {
                    moves.extend(self.move_between(puzzle, neighbour, at));
                    if !is_special(grid.get(neighbour)) {
                        moves.extend(self.move_between(puzzle, at, neighbour));
                    }
                }
            }
        }
        let identity = |step: &Move| (step.from, step.to, is_special(step.kind).then(|| step.kind.index()));
        moves.sort_by_key(identity);
        moves.dedup_by_key(|step| identity(step));

        self.move_starts = starts_of(self.place_count(), moves.iter().map(|step| step.from));
        self.arrival_starts = starts_of(self.place_count(), moves.iter().map(|step| step.to));
        self.arrivals = (0..moves.len() as u32).collect();
        self.arrivals.sort_by_key(|&index| moves[index as usize].to);
        self.moves = moves;
    }

    fn move_between(&self, puzzle: &Puzzle, from: IVec2, at: IVec2) -> Option<Move> {
        Some(Move {
            from: self.place_at(from)?,
            to: self.place_at(puzzle.destination(from, at)?)?,
            kind: puzzle.grid.get(at),
            at: [at.x as u16, at.y as u16],
        })
    }

    /// An item counts if it can be reached with every door open, from any spawn, as in `Zones`.
    fn add_items(&mut self, puzzle: &Puzzle) {
        let grid = &puzzle.grid;
        let starts = grid.spawns().filter_map(|at| self.place_at(at)).chain([self.start]);
        let is_reached = self.reach(puzzle, starts, Tokens::ALL);
        for at in grid.find_role(Role::Item).filter(|&at| grid.kind(at).is_needed_item()) {
            let Some(place) = self.place_at(at).filter(|&place| is_reached[place as usize]) else { continue };
            self.item_count += 1;
            if self.item_at(place).is_none() {
                self.item_of_place[place as usize] = Some(self.items.len() as u32);
                self.items.push(at);
            }
        }
    }
}

fn class_of(puzzle: &Puzzle, kind: &Kind, detail: Detail) -> u8 {
    let cell = puzzle.grid.legend().cell_of(kind.symbol);
    let effect = puzzle.effect(cell);
    if !kind.role.is_walkable() || effect.target.is_some() {
        return NO_CLASS;
    }
    // On a wide plate that needs a token, the player may get the token and then be made to step on the plate again.
    let may_act_later = !effect.needs.is_empty() && !effect.is_lock;
    if detail == Detail::Fine && (kind.is_needed_item() || may_act_later) {
        return ALONE;
    }
    if effect.is_inert() { PLAIN } else { cell.index() as u8 }
}

/// The place of each cell, and the number of places.
fn find_places(puzzle: &Puzzle, class_of_kind: &[u8]) -> (Vec<u32>, usize) {
    let grid = &puzzle.grid;
    let mut classes = Vec::from_iter(grid.cells().iter().map(|cell| class_of_kind[cell.index()]));
    // The player stands on a teleporter only by arriving there.
    for target in puzzle.targets().filter(|&at| puzzle.effect_at(at).target.is_some()) {
        classes[grid.index(target).expect("a target is a cell of the map")] = ALONE;
    }
    let mut places = vec![NOWHERE; classes.len()];
    let mut count = 0;
    for index in 0..classes.len() {
        match classes[index] {
            NO_CLASS => continue,
            ALONE => places[index] = count,
            _ => flood(&mut classes, grid.size().x as usize, index, NO_CLASS, |cells| {
                places[cells].fill(count)
            }),
        }
        count += 1;
    }
    (places, count as usize)
}

/// Where each place's entries start in a list that is sorted by place, and then the length of the list.
fn starts_of(place_count: usize, places: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut starts = vec![0; place_count + 1];
    for place in places {
        starts[place as usize + 1] += 1;
    }
    for place in 0..place_count {
        starts[place + 1] += starts[place];
    }
    starts
}
