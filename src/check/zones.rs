//! Which floor the player can reach, and which void joins the outside.

use std::ops::Range;

use glam::IVec2;

use crate::cub::{Cell, Grid, Role};

/// Cells that are searched at once.
const STRIDE: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::NoUninit)]
#[repr(u8)]
pub(super) enum Zone {
    /// Void that joins the outside.
    Outside,
    /// Void that does not.
    Hole,
    Wall,
    /// Floor that the player can reach, with the doors open.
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

/// One byte a cell, with a border of outside, so that each cell of the map has all its neighbours.
#[derive(Clone, Debug)]
pub struct Zones {
    pub(super) zones: Vec<Zone>,
    pub(super) pitch: usize,
    pub(super) has_spawn: bool,
    /// How many items the player can reach.
    pub items: usize,
}

impl Zones {
    pub fn new(grid: &Grid) -> Self {
        let pitch = grid.size().x as usize + 2;
        let mut zones = Vec::with_capacity(pitch * (grid.size().y as usize + 2));
        zones.resize(pitch + 1, Zone::Hole);
        let with_floor = grid.legend().cells_with_floor();
        for y in 0..grid.size().y {
            let unless_void =
                |cell: Cell| if with_floor.contains(cell) { Zone::Unreached } else { Zone::Wall };
            zones.extend(
                grid.row(y)
                    .iter()
                    .map(|&cell| if cell == Cell::VOID { Zone::Hole } else { unless_void(cell) }),
            );
            zones.extend([Zone::Hole; 2]);
        }
        zones.resize(zones.len() + pitch - 1, Zone::Hole);
        flood(&mut zones, pitch, 0, Zone::Outside, |_| ());

        let mut this = Self { zones, pitch, has_spawn: grid.spawns().next().is_some(), items: 0 };
        // From every spawn, so that a second one sets off no other problem.
        for start in grid.spawns().chain(grid.start().map(|(at, _)| at)) {
            let index = this.index(start);
            flood(&mut this.zones, pitch, index, Zone::Reached, |_| ());
        }
        this.items = grid.find_role(Role::Item).filter(|&at| this.is_reached(at)).count();
        this
    }

    pub fn is_reached(&self, at: IVec2) -> bool {
        let inside = at.min_element() >= 0 && (at.x as usize) < self.pitch - 2;
        inside && self.zones.get(self.index(at)) == Some(&Zone::Reached)
    }

    pub(super) fn index(&self, at: IVec2) -> usize {
        (at.y + 1) as usize * self.pitch + (at.x + 1) as usize
    }

    pub(super) fn cell(&self, index: usize) -> IVec2 {
        IVec2::new((index % self.pitch) as i32 - 1, (index / self.pitch) as i32 - 1)
    }

    /// In file order, the floor that has this void beside it.
    pub(super) fn floor_beside(&self, void: Zone) -> impl Iterator<Item = usize> {
        let (zones, pitch) = (&self.zones[..], self.pitch);
        let end = zones.len() - pitch;
        let stretches = (pitch..end).step_by(STRIDE).map(move |start| start..end.min(start + STRIDE));
        // Most stretches have no such void near, and those are passed at vector speed.
        let has_void_near = move |stretch: &Range<usize>| {
            let near = [
                stretch.start - pitch..stretch.end - pitch,
                stretch.start - 1..stretch.end + 1,
                stretch.start + pitch..stretch.end + pitch,
            ];
            near.into_iter().any(|near| find(&zones[near], void).is_some())
        };
        stretches
            .filter(has_void_near)
            .flatten()
            .filter(move |&index| zones[index].is_floor() & self.is_beside(index, void))
    }

    pub(super) fn is_beside(&self, index: usize, zone: Zone) -> bool {
        self.neighbours(index).iter().fold(false, |any, &beside| any | (self.zones[beside] == zone))
    }

    /// North, east, south and west of a cell of the map.
    pub(super) fn neighbours(&self, index: usize) -> [usize; 4] {
        [index - self.pitch, index + 1, index + self.pitch, index - 1]
    }
}

pub(super) fn find(zones: &[Zone], wanted: Zone) -> Option<usize> {
    memchr::memchr(wanted as u8, bytemuck::cast_slice(zones))
}

/// How many at the start are of this zone, compared eight at a time.
fn leading(zones: &[Zone], zone: Zone) -> usize {
    let (words, rest) = bytemuck::cast_slice::<_, u8>(zones).as_chunks::<8>();
    for (index, &word) in words.iter().enumerate() {
        let differs = u64::from_le_bytes(word) ^ u64::from_le_bytes([zone as u8; 8]);
        if differs != 0 {
            return 8 * index + differs.trailing_zeros() as usize / 8;
        }
    }
    8 * words.len() + rest.iter().take_while(|&&other| other == zone as u8).count()
}

/// Turns the patch that holds `start` into `to`, a stretch of a row at a time, and reports each stretch.
///
/// Only the outside touches the border, and it is all one patch, so a stretch may run on into the next row.
pub(super) fn flood(
    zones: &mut [Zone],
    pitch: usize,
    start: usize,
    to: Zone,
    mut filled: impl FnMut(Range<usize>),
) {
    let from = zones[start];
    let (mut next, mut seeds) = ((from != to).then_some(start as u32), Vec::new());
    while let Some(seed) = next.take().or_else(|| seeds.pop()) {
        let seed = seed as usize;
        if zones[seed] != from {
            continue;
        }
        let left = seed - zones[..seed].iter().rev().take_while(|&&zone| zone == from).count();
        let right = seed + leading(&zones[seed..], from);
        zones[left..right].fill(to);
        filled(left..right);
        for beside in [
            left.saturating_sub(pitch)..right.saturating_sub(pitch),
            left + pitch..zones.len().min(right + pitch),
        ] {
            let mut at = beside.start;
            while let Some(start) = zones.get(at..beside.end).and_then(|rest| find(rest, from)) {
                seeds.push((at + start) as u32);
                at += start + leading(&zones[at + start..beside.end], from);
            }
        }
    }
}
