//! Shortest paths from the spawn. The search keeps one direction a cell, and a path is traced only when shown.

use std::sync::Arc;

use glam::IVec2;

use super::zones::{Zone, Zones};
use crate::format::geometry::Compass;

/// The search has one byte for each cell. These bits hold the direction of the step that came to it.
const DIRECTION_BITS: u8 = 0b0011;
/// The player can reach the cell, and the search has not come to it yet.
const UNVISITED: u8 = 0b0100;
const GOAL: u8 = 0b1000;

/// What the search left in each cell, laid out as `Zones` is.
#[derive(Debug)]
struct Trail {
    marks: Vec<u8>,
    pitch: usize,
}

#[derive(Clone, Debug)]
pub struct Route {
    pub steps: usize,
    end: IVec2,
    /// All the routes of one map share this.
    trail: Arc<Trail>,
}

/// A straight stretch of a route.
pub struct Leg {
    pub direction: Compass,
    pub length: usize,
    pub end: IVec2,
}

impl Route {
    /// Every cell, from the end back to the spawn.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        let step_back = |&at: &IVec2| Some(at - self.direction_into(at).step());
        std::iter::successors(Some(self.end), step_back).take(self.steps + 1)
    }

    /// The legs, in order from the spawn.
    pub fn legs(&self) -> Vec<Leg> {
        let mut legs: Vec<Leg> = Vec::new();
        for at in self.cells().take(self.steps) {
            let direction = self.direction_into(at);
            match legs.last_mut() {
                Some(leg) if leg.direction == direction => leg.length += 1,
                _ => legs.push(Leg { direction, length: 1, end: at }),
            }
        }
        legs.reverse();
        legs
    }

    fn direction_into(&self, at: IVec2) -> Compass {
        let index = (at.y + 1) as usize * self.trail.pitch + (at.x + 1) as usize;
        Compass::ALL[usize::from(self.trail.marks[index] & DIRECTION_BITS)]
    }
}

/// A route to each goal from the nearest spawn, by a breadth-first search that stops at the last goal.
pub(super) fn routes(zones: &Zones, spawns: impl Iterator<Item = IVec2>, goals: &[IVec2]) -> Vec<Route> {
    let mut marks: Vec<u8> =
        zones.zones.iter().map(|&zone| if zone == Zone::Reached { UNVISITED } else { 0 }).collect();
    for &goal in goals {
        marks[zones.index(goal)] |= GOAL;
    }
    let mut front: Vec<u32> = spawns.map(|at| zones.index(at) as u32).collect();
    for &index in &front {
        marks[index as usize] &= !UNVISITED;
    }

    let mut steps_to_goals = vec![0; goals.len()];
    let mut remaining_goals = goals.len();
    let mut next_front = Vec::new();
    let mut distance = 0;
    while remaining_goals > 0 && !front.is_empty() {
        for index in front.drain(..) {
            let index = index as usize;
            if marks[index] & GOAL != 0 {
                remaining_goals -= record_arrival(zones.cell(index), distance, goals, &mut steps_to_goals);
            }
            for (direction, neighbour) in (0..).zip(zones.neighbours(index)) {
                if marks[neighbour] & UNVISITED != 0 {
                    marks[neighbour] = (marks[neighbour] & GOAL) | direction;
                    next_front.push(neighbour as u32);
                }
            }
        }
        std::mem::swap(&mut front, &mut next_front);
        distance += 1;
    }
    let trail = Arc::new(Trail { marks, pitch: zones.pitch });
    goals.iter().zip(steps_to_goals).map(|(&end, steps)| Route { steps, end, trail: trail.clone() }).collect()
}

/// Notes the distance of each goal on this cell, and returns how many those are.
fn record_arrival(cell: IVec2, distance: usize, goals: &[IVec2], steps_to_goals: &mut [usize]) -> usize {
    let mut count = 0;
    for (&goal, steps) in goals.iter().zip(steps_to_goals) {
        if goal == cell {
            *steps = distance;
            count += 1;
        }
    }
    count
}
