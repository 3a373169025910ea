//! Shortest paths from the spawn. The search keeps one direction a cell, and a path is traced only when shown.

use std::sync::Arc;

use glam::IVec2;

use super::zones::{Zone, Zones};
use crate::geometry::Compass;

/// The low bits of a cell hold the way by which the search came to it.
const WAY: u8 = 3;
const OPEN: u8 = 4;
const GOAL: u8 = 8;

#[derive(Debug)]
struct Ways {
    ways: Vec<u8>,
    pitch: usize,
}

#[derive(Clone, Debug)]
pub struct Route {
    pub steps: usize,
    end: IVec2,
    ways: Arc<Ways>,
}

impl Route {
    /// Every cell, from the end back to the spawn.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        std::iter::successors(Some(self.end), |&at| Some(at - self.way_into(at).step())).take(self.steps + 1)
    }

    /// The straight stretches, from the spawn: each one's way, length and last cell.
    pub fn legs(&self) -> Vec<(Compass, usize, IVec2)> {
        let mut legs: Vec<(Compass, usize, IVec2)> = Vec::new();
        for at in self.cells().take(self.steps) {
            match legs.last_mut() {
                Some((way, length, _)) if *way == self.way_into(at) => *length += 1,
                _ => legs.push((self.way_into(at), 1, at)),
            }
        }
        legs.reverse();
        legs
    }

    fn way_into(&self, at: IVec2) -> Compass {
        let index = (at.y + 1) as usize * self.ways.pitch + (at.x + 1) as usize;
        Compass::ALL[usize::from(self.ways.ways[index] & WAY)]
    }
}

/// A route to each goal, from the nearest spawn. The search stops at the last goal.
pub(super) fn routes(zones: &Zones, spawns: impl Iterator<Item = IVec2>, goals: &[IVec2]) -> Vec<Route> {
    let mut ways: Vec<u8> =
        zones.zones.iter().map(|&zone| if zone == Zone::Reached { OPEN } else { 0 }).collect();
    goals.iter().for_each(|&goal| ways[zones.index(goal)] |= GOAL);
    let mut front: Vec<u32> = spawns.map(|at| zones.index(at) as u32).collect();
    front.iter().for_each(|&index| ways[index as usize] &= !OPEN);

    let mut steps: Vec<Option<usize>> = vec![None; goals.len()];
    let (mut next, mut distance, mut left) = (Vec::new(), 0, goals.len());
    while left > 0 && !front.is_empty() {
        for index in front.drain(..).map(|index| index as usize) {
            if ways[index] & GOAL != 0 {
                for (steps, _) in steps.iter_mut().zip(goals).filter(|&(_, &goal)| zones.index(goal) == index)
                {
                    *steps = Some(distance);
                    left -= 1;
                }
            }
            for (way, beside) in (0..).zip(zones.neighbours(index)) {
                if ways[beside] & OPEN != 0 {
                    ways[beside] = ways[beside] & GOAL | way;
                    next.push(beside as u32);
                }
            }
        }
        std::mem::swap(&mut front, &mut next);
        distance += 1;
    }
    let ways = Arc::new(Ways { ways, pitch: zones.pitch });
    goals
        .iter()
        .zip(steps)
        .map(|(&end, steps)| Route { steps: steps.unwrap_or(0), end, ways: ways.clone() })
        .collect()
}
