//! Groups the floor that lies beside void into gaps, so that one mistake is one problem.

use crate::check::Zones;
use crate::check::zones::Zone;
use crate::format::cub::flood;

/// A gap of more cells than this is marked only in part, and has no fix.
const MAX_LISTED_FLOORS: usize = 65_536;

/// Floor cells that lie open, side by side or around one hole.
pub struct Gap {
    /// The void that the floor lies beside.
    pub void: Zone,
    /// Indices into the zones. The first is the first in the file.
    pub floors: Vec<usize>,
    pub floor_count: usize,
}

impl Gap {
    pub fn is_listed_in_full(&self) -> bool {
        self.floor_count == self.floors.len()
    }

    fn add(&mut self, floor: usize) {
        self.floor_count += 1;
        if self.floor_count <= MAX_LISTED_FLOORS {
            self.floors.push(floor);
        }
    }
}

/// Reports each gap beside that void, in file order.
pub fn for_each_gap(zones: &Zones, void: Zone, mut report: impl FnMut(&Gap)) {
    // A closed map is spared the search's copy of the zones.
    let mut search = None;
    for floor in zones.floor_beside(void) {
        let search = search.get_or_insert_with(|| GapSearch::new(zones, void));
        if search.remaining[floor] != Zone::Wall {
            report(search.gap_from(floor));
        }
    }
}

/// The lists are kept from gap to gap, since a map can have millions of gaps.
struct GapSearch<'a> {
    zones: &'a Zones,
    /// Floor that is in a gap already, and a hole that has been followed, become wall in this copy.
    remaining: Vec<Zone>,
    floors_to_visit: Vec<u32>,
    gap: Gap,
}

impl<'a> GapSearch<'a> {
    fn new(zones: &'a Zones, void: Zone) -> Self {
        Self {
            zones,
            remaining: zones.zones.clone(),
            floors_to_visit: Vec::new(),
            gap: Gap { void, floors: Vec::new(), floor_count: 0 },
        }
    }

    fn gap_from(&mut self, first_floor: usize) -> &Gap {
        self.gap.floors.clear();
        self.gap.floor_count = 0;
        self.join(first_floor);
        while let Some(floor) = self.floors_to_visit.pop() {
            let floor = floor as usize;
            self.gap.add(floor);
            if self.gap.void == Zone::Hole {
                self.join_floor_around_holes(floor);
            } else {
                self.join_open_floor_nearby(floor);
            }
        }
        &self.gap
    }

    fn join(&mut self, floor: usize) {
        self.remaining[floor] = Zone::Wall;
        self.floors_to_visit.push(floor as u32);
    }

    /// Joins all the floor around each hole that this floor lies beside.
    fn join_floor_around_holes(&mut self, floor: usize) {
        let mut stretches = Vec::new();
        for neighbour in self.zones.neighbours(floor) {
            if self.remaining[neighbour] == Zone::Hole {
                flood(&mut self.remaining, self.zones.pitch, neighbour, Zone::Wall, |stretch| {
                    stretches.push(stretch)
                });
            }
        }
        for hole in stretches.into_iter().flatten() {
            for neighbour in self.zones.neighbours(hole) {
                if self.remaining[neighbour].is_floor() {
                    self.join(neighbour);
                }
            }
        }
    }

    /// Joins the open floor that touches this floor, even at a corner, or faces it across one cell of the outside.
    fn join_open_floor_nearby(&mut self, floor: usize) {
        let zone = self.zones.zones[floor];
        for middle in [floor - self.zones.pitch, floor, floor + self.zones.pitch] {
            for other in [middle - 1, middle, middle + 1] {
                self.join_if_open(other, zone);
            }
        }
        for neighbour in self.zones.neighbours(floor) {
            if self.zones.zones[neighbour] == Zone::Outside
                && let Some(across) = (2 * neighbour).checked_sub(floor)
            {
                self.join_if_open(across, zone);
            }
        }
    }

    /// The index may lie past the end of the zones.
    fn join_if_open(&mut self, index: usize, zone_of_the_gap: Zone) {
        if self.remaining.get(index) == Some(&zone_of_the_gap) && self.zones.is_beside(index, Zone::Outside) {
            self.join(index);
        }
    }
}
