//! Counts the sorts of places in which the cells with one symbol stand.

use glam::IVec2;

use crate::format::cub::{Cell, Grid, Role, flood};
use crate::format::geometry::Compass;

#[derive(Clone, Copy, Default)]
pub(super) struct Places {
    pub count: usize,
    pub beside_outside: usize,
    pub is_beside_spawn: bool,
    /// Between two opposite walls, alone or as one of a pair, with a way in on both other sides.
    pub in_doorway: usize,
    /// The doorways that open on a room, and are not deep in a passage.
    pub at_room: usize,
    /// In a room, a bend or a junction, where no door can stand.
    pub in_the_open: usize,
    /// Where only a wall makes sense: beside the outside, shut in by walls, or in a line that joins two walls across a room.
    pub in_wall: usize,
    /// Where a wall is likely: in a line or a block of its kind, or set into the face of a room's wall.
    pub like_wall: usize,
    /// At the side of a door that has no other pair of walls.
    pub holding_door: usize,
    /// With no wall and none of its kind beside it.
    pub alone: usize,
}

impl Places {
    pub fn is_majority(self, part: usize) -> bool {
        part * 2 > self.count
    }
}

/// A grid, with the cells that count as walls so far. All others but void are open.
pub(super) struct Layout<'a> {
    pub grid: &'a Grid,
    /// Indexed by `Cell::index`.
    is_wall: Vec<bool>,
}

impl<'a> Layout<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, is_wall: grid.legend().kinds().iter().map(|kind| kind.role.closes_the_map()).collect() }
    }

    pub fn set_wall(&mut self, symbol: char, is_wall: bool) {
        self.is_wall[self.grid.legend().cell_of(symbol).index()] = is_wall;
    }

    fn is_wall(&self, at: IVec2) -> bool {
        self.is_wall[self.grid.get(at).index()]
    }

    fn is_open(&self, at: IVec2) -> bool {
        self.grid.get(at) != Cell::VOID && !self.is_wall(at)
    }

    /// The symbol must be open.
    pub fn places_of(&self, symbol: char) -> Places {
        // Each place takes many looks at the grid, so on a huge map one stands for several.
        const MAX_SAMPLES: usize = 1 << 16;
        let weight = self.grid.find_symbol(symbol).count().div_ceil(MAX_SAMPLES).max(1);
        let is_beside = |spawn: IVec2| {
            Compass::ALL.iter().any(|side| self.grid.kind(spawn + side.step()).symbol == symbol)
        };
        let mut places = Places { is_beside_spawn: self.grid.spawns().any(is_beside), ..Places::default() };
        for at in self.grid.find_symbol(symbol).step_by(weight) {
            self.count_place(at, weight, &mut places);
        }
        places
    }

    fn count_place(&self, at: IVec2, weight: usize, places: &mut Places) {
        let is_same = |other: IVec2| self.grid.get(other) == self.grid.get(at);
        let is_way_in = |other: IVec2| self.is_open(other) && !is_same(other);
        let steps = Compass::ALL.map(Compass::step);
        let count_beside =
            |test: &dyn Fn(IVec2) -> bool| steps.iter().filter(|&&step| test(at + step)).count();
        let wall_count = count_beside(&|other| self.is_wall(other));
        let is_outer = count_beside(&|other| self.grid.get(other) == Cell::VOID) > 0;

        let mut is_in_doorway = false;
        let mut joins_walls = false;
        let mut is_in_line = false;
        for along in IVec2::AXES {
            let across = along.perp();
            let [(ahead, ends_ahead), (behind, ends_behind)] =
                [along, -along].map(|step| self.line_from(at, step));
            let is_long = ahead + behind >= 2;
            let is_between_walls = ends_ahead && ends_behind;
            let is_passable = is_way_in(at + across) && is_way_in(at - across);
            // Things lie in a row along a passage too.
            let is_in_passage = self.is_wall(at + across) && self.is_wall(at - across);
            is_in_doorway |= is_between_walls && is_passable && !is_long;
            joins_walls |= is_between_walls && is_passable && is_long;
            is_in_line |= is_long && !is_in_passage;
        }
        let is_in_block = steps.iter().any(|&step| {
            [step, step.perp(), step + step.perp()].map(|offset| is_same(at + offset)) == [true; 3]
        });
        let faces_room = |step: IVec2| {
            [step, step + step.perp(), step - step.perp()].map(|offset| is_way_in(at + offset)) == [true; 3]
        };
        let is_set_in_wall =
            count_beside(&is_way_in) == 1 && wall_count > 0 && steps.into_iter().any(faces_room);
        // Beyond a way in lies a corner of a room, or a passage that crosses. A bend is not enough.
        let widens = |step: IVec2, side: IVec2| {
            let are_open = |offsets: [IVec2; 2]| offsets.iter().all(|&offset| self.is_open(at + offset));
            are_open([step, step + side])
                && (self.is_open(at + step - side) || are_open([step * 2, step * 2 + side]))
        };
        let is_at_room = steps.iter().any(|&step| widens(step, step.perp()) || widens(step, -step.perp()));
        let holds_door = steps.iter().any(|&step| {
            let (door, beyond) = (at + step, at + step * 2);
            self.grid.role(door) == Role::Door
                && (self.is_wall(beyond) || is_same(beyond))
                && is_way_in(door + step.perp())
                && is_way_in(door - step.perp())
        });
        let is_in_wall = is_outer || wall_count == steps.len() || joins_walls;

        places.count += weight;
        places.beside_outside += weight * usize::from(is_outer);
        places.in_doorway += weight * usize::from(is_in_doorway);
        places.at_room += weight * usize::from(is_in_doorway && is_at_room);
        places.in_the_open += weight * usize::from(!is_in_doorway && wall_count < 3);
        places.in_wall += weight * usize::from(is_in_wall);
        places.like_wall += weight * usize::from(is_in_wall || is_in_line || is_in_block || is_set_in_wall);
        places.holding_door += weight * usize::from(holds_door);
        places.alone += weight * usize::from(wall_count == 0 && count_beside(&is_same) == 0);
    }

    /// How many more cells of the same kind follow in this direction, and whether a wall comes after them.
    fn line_from(&self, at: IVec2, step: IVec2) -> (i32, bool) {
        // The limit keeps the work in proportion to the map's size. A longer line counts as one that ends in a wall.
        const MAX_LENGTH: i32 = 16;
        match (1..=MAX_LENGTH).find(|&distance| self.grid.get(at + step * distance) != self.grid.get(at)) {
            Some(distance) => (distance - 1, self.is_wall(at + step * distance)),
            None => (MAX_LENGTH, true),
        }
    }

    /// Whether walls in place of these cells would shut the player out of any other cell.
    ///
    /// Authors do not wall up their floor. And such a wall could hide a leak behind it.
    pub fn is_needed_as_way(&self, is_closed: impl Fn(usize) -> bool) -> bool {
        const SHUT: u8 = 0;
        const OPEN: u8 = 1;
        const REACHED: u8 = 2;
        let Some(start) = self.grid.spawns().next().and_then(|spawn| self.grid.index(spawn)) else {
            return false;
        };
        let reached_count = |is_shut: &dyn Fn(usize) -> bool| {
            let is_open = |(index, cell): (usize, &Cell)| {
                *cell != Cell::VOID && !self.is_wall[cell.index()] && !is_shut(index)
            };
            let mut marks: Vec<u8> = self
                .grid
                .cells()
                .iter()
                .enumerate()
                .map(|cell| if is_open(cell) { OPEN } else { SHUT })
                .collect();
            let mut count = 0;
            let width = self.grid.size().x as usize;
            flood(&mut marks, width, start, REACHED, |stretch| {
                count += stretch.filter(|&index| !is_closed(index)).count()
            });
            count
        };
        reached_count(&is_closed) < reached_count(&|_| false)
    }
}
