//! Shortest paths from the spawn. The search keeps one direction a cell, and a path is traced only when shown.

use std::sync::Arc;

use glam::IVec2;

use super::zones::{Zone, Zones};
use super::{Action, Step, Walk};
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

impl Trail {
    fn step_back(&self, at: IVec2) -> IVec2 {
        let index = (at.y + 1) as usize * self.pitch + (at.x + 1) as usize;
        at - Compass::ALL[usize::from(self.marks[index] & DIRECTION_BITS)].step()
    }
}

#[derive(Clone, Debug)]
pub struct Route {
    /// The number of cells walked.
    pub steps: usize,
    path: Path,
}

#[derive(Clone, Debug)]
enum Path {
    /// All such routes of one map share the trail.
    Traced { end: IVec2, trail: Arc<Trail> },
    /// A route that may use switches and teleporters.
    Listed(Arc<Walk>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leg {
    Straight {
        direction: Compass,
        length: usize,
        end: IVec2,
    },
    Teleport {
        end: IVec2,
    },
    /// The player uses the switch in this cell.
    Use(IVec2),
}

impl Route {
    pub fn of_walk(walk: Walk) -> Self {
        Self { steps: walk.length(), path: Path::Listed(Arc::new(walk)) }
    }

    /// Every cell, from the end back to the spawn. At a teleporter, two cells in a row may be far apart.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> {
        let (traced, listed) = match &self.path {
            Path::Traced { end, trail } => {
                let cells = std::iter::successors(Some(*end), |&at| Some(trail.step_back(at)));
                (Some(cells.take(self.steps + 1)), &[][..])
            }
            Path::Listed(walk) => (None, &walk.path[..]),
        };
        traced.into_iter().flatten().chain(listed.iter().rev().copied())
    }

    /// The legs, in order from the spawn.
    pub fn legs(&self) -> Vec<Leg> {
        let mut path = Vec::from_iter(self.cells());
        path.reverse();
        match &self.path {
            Path::Traced { .. } => legs_of(&path, &[]),
            Path::Listed(walk) => legs_of(&path, &walk.steps),
        }
    }
}

/// The steps' indices are into this path.
pub(super) fn legs_of(path: &[IVec2], steps: &[Step]) -> Vec<Leg> {
    let mut legs = Vec::new();
    let mut steps = steps.iter().peekable();
    for (index, &at) in path.iter().enumerate() {
        let mut has_teleported = false;
        while let Some(step) = steps.next_if(|step| step.index == index) {
            match step.action {
                Action::Use => legs.push(Leg::Use(step.cell)),
                Action::Teleport { to } => {
                    has_teleported = true;
                    legs.push(Leg::Teleport { end: to });
                }
                _ => {}
            }
        }
        let Some(&next) = path.get(index + 1).filter(|_| !has_teleported) else { continue };
        let Some(way) = Compass::ALL.into_iter().find(|way| at + way.step() == next) else { continue };
        match legs.last_mut() {
            Some(Leg::Straight { direction, length, end }) if *direction == way => {
                (*length, *end) = (*length + 1, next)
            }
            _ => legs.push(Leg::Straight { direction: way, length: 1, end: next }),
        }
    }
    legs
}

/// A route to each goal from the nearest spawn, by a breadth-first search that stops at the last goal.
///
/// The map must have no teleporter.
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
    goals
        .iter()
        .zip(steps_to_goals)
        .map(|(&end, steps)| Route { steps, path: Path::Traced { end, trail: trail.clone() } })
        .collect()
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
