//! The fixes that close a map with walls.

use glam::IVec2;

use super::gaps::Gap;
use crate::check::zones::Zone;
use crate::check::{Fix, Zones};
use crate::format::cub::{LineKind, Map, Oversize, Role};
use crate::format::geometry::Compass;

/// The cells to make walls, in file order.
///
/// Where a wall stops short, it is carried on through the void. Otherwise the gap lies in the line of the wall, and
/// its plain floor is filled.
pub fn walls_to_seal(map: &Map, zones: &Zones, gap: &Gap) -> Vec<IVec2> {
    let floors = gap.floors.iter().map(|&index| zones.cell(index));
    let voids_beside = |floor: IVec2| neighbours(floor).into_iter().filter(|&at| zones.at(at) == gap.void);
    let fills_the_void =
        gap.void == Zone::Hole || floors.clone().flat_map(voids_beside).any(|void| touches_a_wall(map, void));
    let mut walls = Vec::new();
    for floor in floors {
        if fills_the_void || map.grid.role(floor) != Role::Floor {
            walls.extend(voids_beside(floor));
        } else {
            walls.push(floor);
        }
    }
    walls.sort_unstable_by_key(|at| (at.y, at.x));
    walls.dedup();
    walls
}

pub fn neighbours(at: IVec2) -> [IVec2; 4] {
    Compass::ALL.map(|side| at + side.step())
}

fn touches_a_wall(map: &Map, at: IVec2) -> bool {
    neighbours(at).into_iter().any(|neighbour| map.grid.role(neighbour).closes_the_map())
}

/// What suggests that a gap is not real, and that the text around it has been misread. Such a gap gets no fix.
pub struct Doubts {
    /// The first or last row, if the line beyond it may be a row of unknown walls, as `XXXX` and `####` may.
    rows: Vec<i32>,
    has_several_spawns: bool,
}

impl Doubts {
    pub fn new(map: &Map) -> Self {
        let mut rows = Vec::new();
        let rows_span = map.rows_span();
        let below = map.rows.last().map(|row| row.next);
        for (line, kind) in map.lines() {
            let has_no_letters = || !map.text[line.span.clone()].contains(char::is_alphabetic);
            if kind == LineKind::Other || kind == LineKind::Comment && has_no_letters() {
                if line.next == rows_span.start {
                    rows.push(0);
                } else if Some(line.span.start) == below {
                    rows.push(map.grid.size().y - 1);
                }
            }
        }
        Self { rows, has_several_spawns: map.grid.spawns().nth(1).is_some() }
    }

    /// Whether this open floor may be closed after all, or may be a letter of a word.
    pub fn cover(&self, map: &Map, floor: IVec2) -> bool {
        let role = map.grid.role(floor);
        let is_beside_unknown =
            [IVec2::X, -IVec2::X].iter().any(|&step| map.grid.role(floor + step) == Role::Unknown);
        self.rows.contains(&floor.y)
            || role == Role::Spawn && self.has_several_spawns
            || matches!(role, Role::Spawn | Role::Door) && is_beside_unknown
    }
}

/// Returns `None` if the walls cannot be added. The test does not depend on the size of the map.
pub fn wall_fix(map: &Map, title: &str, walls: Vec<IVec2>) -> Option<Fix> {
    if !map.can_be_painted() || walls.iter().any(|&wall| is_just_before_a_remark(map, wall)) {
        return None;
    }
    let mut corner = IVec2::ZERO;
    let mut end = map.grid.size();
    for &wall in &walls {
        corner = corner.min(wall);
        end = end.max(wall + 1);
    }
    let new_size = end - corner;
    Oversize::check(new_size.x as usize, new_size.y as usize).ok()?;
    Some(Fix::walls(title, walls))
}

/// The space before a remark may be what makes it one. With a wall there, its letters would become cells.
fn is_just_before_a_remark(map: &Map, at: IVec2) -> bool {
    let next = at + IVec2::X;
    if map.grid.role(next) != Role::Unknown {
        return false;
    }
    map.remark_span(next.y as usize).is_some_and(|remark| remark.contains(&map.cell_span(next).start))
}
