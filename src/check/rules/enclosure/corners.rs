//! Finds floor that meets void only at a corner.

use glam::IVec2;

use super::sealing::{neighbours, wall_fix};
use super::{DIAGONAL_GAP, is_reported_as_open};
use crate::check::{Findings, Problem, Zones};
use crate::format::cub::{Map, Role};

/// A corner of a floor cell.
struct Corner {
    name: &'static str,
    /// The step from the cell that touches the corner to the floor.
    step_to_floor: IVec2,
}

const CORNERS: [Corner; 4] = [
    Corner { name: "north-west", step_to_floor: IVec2::new(1, 1) },
    Corner { name: "north-east", step_to_floor: IVec2::new(-1, 1) },
    Corner { name: "south-west", step_to_floor: IVec2::new(1, -1) },
    Corner { name: "south-east", step_to_floor: IVec2::new(-1, -1) },
];

pub fn check(map: &Map, zones: &Zones, findings: &mut Findings) {
    for void in map.grid.find_role(Role::Void) {
        // Void with floor beside it is for the other rules to report.
        if neighbours(void).into_iter().any(|at| zones.at(at).is_floor()) {
            continue;
        }
        if let Some(corner) = CORNERS.iter().find(|corner| is_gap(zones, void, corner, findings)) {
            findings.add(&DIAGONAL_GAP, || diagonal_gap(map, void, corner));
        }
    }
}

fn is_gap(zones: &Zones, void: IVec2, corner: &Corner, findings: &Findings) -> bool {
    let floor = void + corner.step_to_floor;
    if !zones.at(floor).is_floor() {
        return false;
    }
    let cells_between = [void.with_x(floor.x), void.with_y(floor.y)];
    if cells_between.into_iter().any(|at| zones.at(at).is_void()) {
        return false;
    }
    // Floor that lies open is an error already, and may well be meant as a wall.
    !is_reported_as_open(zones, floor, findings)
}

fn diagonal_gap(map: &Map, void: IVec2, corner: &Corner) -> Problem {
    let floor = void + corner.step_to_floor;
    let message = format!("void touches the {} corner of this cell, which some parsers refuse", corner.name);
    let help = map
        .text_position(void)
        .map(|text_position| format!("put a `1` at {text_position}"))
        .unwrap_or_default();
    let fix = wall_fix(map, "add a wall at the corner", vec![void]);
    Problem::new(map.cell_span(floor), message, help).cells([floor]).fix(fix)
}
