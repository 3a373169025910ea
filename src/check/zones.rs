//! Which floor the player can reach, and which void joins the outside.

use std::collections::HashSet;
use std::ops::Range;

use glam::IVec2;

use super::Puzzle;
use crate::format::cub::{Cell, CellSet, Grid, Kind, Role, flood};

/// The search for floor beside void rules out this many cells at once.
const STRETCH_LENGTH: usize = 256;

/// The void comes first and the floor last, so that one comparison identifies each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(u8)]
pub(super) enum Zone {
    /// Void that is connected to the outside.
    Outside,
    /// Void that is not connected to the outside.
    Hole,
    Wall,
    /// The player can reach this floor, with the doors open.
    Reached,
    Unreached,
}

impl Zone {
    pub fn is_void(self) -> bool {
        self as u8 <= Self::Hole as u8
    }

    pub fn is_floor(self) -> bool {
        self as u8 >= Self::Reached as u8
    }
}

/// The zone of each cell, with a border of outside, so that each cell of the map has all its neighbours.
#[derive(Clone, Debug)]
pub struct Zones {
    pub(super) zones: Vec<Zone>,
    /// The length of a row of `zones`, with its border.
    pub(super) pitch: usize,
    pub(super) has_spawn: bool,
    /// The zones with solid props counted as walls, or `None` if the legend has no such prop.
    zones_for_walking: Option<Vec<Zone>>,
    /// The number of needed items that the player can get to, with the doors open.
    pub items: usize,
}

impl Zones {
    pub fn new(puzzle: &Puzzle) -> Self {
        let grid = &puzzle.grid;
        let pitch = grid.size().x as usize + 2;
        let has_spawn = grid.spawns().next().is_some();
        let mut zones = Self { zones: Vec::new(), pitch, has_spawn, zones_for_walking: None, items: 0 };
        zones.zones = zones.flooded_from_spawns(puzzle, grid.legend().cells_with_floor());
        flood(&mut zones.zones, pitch, 0, Zone::Outside, |_| ());
        if grid.legend().kinds().iter().any(|kind| kind.role == Role::SolidProp) {
            zones.zones_for_walking = Some(zones.flooded_from_spawns(puzzle, grid.legend().walkable_cells()));
        }
        let mut item_kinds = grid.legend().kinds().iter().filter(|kind| kind.role == Role::Item);
        let are_all_needed = item_kinds.all(Kind::is_needed_item);
        let counts =
            |&at: &IVec2| (are_all_needed || grid.kind(at).is_needed_item()) && zones.can_be_walked_to(at);
        zones.items = grid.find_role(Role::Item).filter(counts).count();
        zones
    }

    fn flooded_from_spawns(&self, puzzle: &Puzzle, with_floor: CellSet) -> Vec<Zone> {
        let grid = &puzzle.grid;
        let mut zones = zones_before_flooding(grid, self.pitch, with_floor);
        // Every spawn counts, so that a second one sets off no other problem.
        let starts = grid.spawns().chain(grid.start().map(|(at, _)| at));
        if puzzle.has_teleporters() {
            self.flood_through_teleporters(puzzle, &mut zones, starts.collect());
        } else {
            starts.for_each(|start| flood(&mut zones, self.pitch, self.index(start), Zone::Reached, |_| ()));
        }
        zones
    }

    /// A teleporter is reached by stepping on it, but only a player who arrives on it can walk on from there.
    fn flood_through_teleporters(&self, puzzle: &Puzzle, zones: &mut [Zone], mut arrivals: Vec<IVec2>) {
        let mut teleporters = Vec::from_iter(puzzle.teleporters().map(|(at, _)| self.index(at)));
        teleporters.retain(|&index| std::mem::replace(&mut zones[index], Zone::Wall).is_floor());
        let mut known_targets = HashSet::new();
        let mut touched = Vec::new();
        while let Some(arrival) = arrivals.pop() {
            let mut stretches = Vec::new();
            let index = self.index(arrival);
            let mut starts = vec![index];
            if puzzle.effect_at(arrival).target.is_some() {
                touched.push(index);
                stretches.push(index..index + 1);
                starts.extend(self.neighbours(index));
            }
            for start in starts {
                if zones[start] == Zone::Unreached {
                    flood(zones, self.pitch, start, Zone::Reached, |stretch| stretches.push(stretch));
                }
            }
            let neighbours = stretches.into_iter().flatten().flat_map(|index| self.neighbours(index));
            for neighbour in neighbours.filter(|&index| zones[index] == Zone::Wall) {
                let Some(target) = puzzle.effect_at(self.cell(neighbour)).target else { continue };
                touched.push(neighbour);
                if known_targets.insert(target) {
                    arrivals.push(target);
                }
            }
        }
        teleporters.into_iter().for_each(|index| zones[index] = Zone::Unreached);
        for index in touched {
            if zones[index] == Zone::Unreached {
                zones[index] = Zone::Reached;
            }
        }
    }

    pub fn is_reached(&self, at: IVec2) -> bool {
        let width = self.pitch - 2;
        if at.min_element() < 0 || at.x as usize >= width {
            return false;
        }
        self.zones.get(self.index(at)) == Some(&Zone::Reached)
    }

    /// Whether the legend has a solid prop. The map may have none.
    pub(super) fn has_solid_props(&self) -> bool {
        self.zones_for_walking.is_some()
    }

    /// A solid prop does not close the map, so what lies behind one is reached. But the player cannot get there.
    pub fn can_be_walked_to(&self, at: IVec2) -> bool {
        self.is_reached(at)
            && self.zones_for_walking.as_ref().is_none_or(|zones| zones[self.index(at)] == Zone::Reached)
    }

    /// The cell must be in the map or in the border.
    pub(super) fn at(&self, at: IVec2) -> Zone {
        self.zones[self.index(at)]
    }

    pub(super) fn index(&self, at: IVec2) -> usize {
        (at.y + 1) as usize * self.pitch + (at.x + 1) as usize
    }

    pub(super) fn cell(&self, index: usize) -> IVec2 {
        IVec2::new((index % self.pitch) as i32 - 1, (index / self.pitch) as i32 - 1)
    }

    /// The index of each floor cell that has this void beside it, in file order.
    pub(super) fn floor_beside(&self, void: Zone) -> impl Iterator<Item = usize> {
        let end = self.zones.len() - self.pitch;
        let starts = (self.pitch..end).step_by(STRETCH_LENGTH);
        let stretches = starts.map(move |start| start..end.min(start + STRETCH_LENGTH));
        // Most stretches have no such void near, and those are passed at vector speed.
        let candidates = stretches.filter(move |stretch| self.is_near(stretch, void)).flatten();
        // A plain `&` makes one branch for each cell, where `&&` would make two that are hard to predict.
        candidates.filter(move |&index| self.zones[index].is_floor() & self.is_beside(index, void))
    }

    fn is_near(&self, stretch: &Range<usize>, zone: Zone) -> bool {
        let above = stretch.start - self.pitch..stretch.end - self.pitch;
        let along = stretch.start - 1..stretch.end + 1;
        let below = stretch.start + self.pitch..stretch.end + self.pitch;
        [above, along, below].into_iter().any(|range| find(&self.zones[range], zone).is_some())
    }

    /// Uses no early exit, since four comparisons cost less than four branches.
    pub(super) fn is_beside(&self, index: usize, zone: Zone) -> bool {
        self.neighbours(index).iter().fold(false, |any, &neighbour| any | (self.zones[neighbour] == zone))
    }

    /// The indices to the north, east, south and west of a cell of the map.
    pub(super) fn neighbours(&self, index: usize) -> [usize; 4] {
        [index - self.pitch, index + 1, index + self.pitch, index - 1]
    }
}

/// All the void and the border are holes, and all the floor is unreached.
fn zones_before_flooding(grid: &Grid, pitch: usize, with_floor: CellSet) -> Vec<Zone> {
    let zone_of = |&cell: &Cell| {
        let unless_void = if with_floor.contains(cell) { Zone::Unreached } else { Zone::Wall };
        if cell == Cell::VOID { Zone::Hole } else { unless_void }
    };
    let length = pitch * (grid.size().y as usize + 2);
    let mut zones = Vec::with_capacity(length);
    zones.resize(pitch + 1, Zone::Hole);
    for y in 0..grid.size().y {
        // Written as one `extend`, this runs in vector lanes.
        zones.extend(grid.row(y).iter().map(zone_of));
        // These are the right border of this row and the left border of the next.
        zones.extend([Zone::Hole; 2]);
    }
    zones.resize(length, Zone::Hole);
    zones
}

/// The index of the first cell of that zone.
pub(super) fn find(zones: &[Zone], wanted: Zone) -> Option<usize> {
    memchr::memchr(wanted as u8, bytemuck::cast_slice(zones))
}
