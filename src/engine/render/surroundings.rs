//! Cells that take their look from those around them: a thing's floor, and a secret door's wall.
//!
//! Both are read from the grid as they are needed, so they follow every change to it.

use glam::IVec2;

use super::{Appearance, Look};
use crate::format::cub::{Cell, FLOOR_SYMBOL, Grid, Role, WALL_SYMBOL};
use crate::format::geometry::Compass;

/// How many cells away a thing in a cluster looks for floor.
const FLOOR_REACH: i32 = 32;
/// How many cells to each side of a secret door have a say in its look.
const WALL_REACH: i32 = 4;

const STRAIGHT_STEPS: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
const DIAGONAL_STEPS: [IVec2; 4] = [IVec2::NEG_ONE, IVec2::new(1, -1), IVec2::ONE, IVec2::new(-1, 1)];

impl Look {
    /// The kind of floor that a cell shows. A floor or a wall is its own answer.
    ///
    /// An item, a prop, a door or a spawn stands on the commonest of the nearest floors.
    #[inline]
    pub fn floor_under(&self, grid: &Grid, at: IVec2) -> Cell {
        let cell = grid.get(at);
        let legend = grid.legend();
        if legend.cells_with_role(Role::Floor).contains(cell) || !legend.cells_with_floor().contains(cell) {
            return cell;
        }
        self.floor_around(grid, at).unwrap_or_else(|| legend.cell_of(FLOOR_SYMBOL))
    }

    /// Looks along eight lines, past other things, but not past a wall.
    fn floor_around(&self, grid: &Grid, at: IVec2) -> Option<Cell> {
        if !self.has_floor_kinds() {
            return None;
        }
        let is_open = |place| grid.legend().looks_open(grid.get(place));
        let mut rings = [STRAIGHT_STEPS, DIAGONAL_STEPS].map(|steps| steps.map(Some));
        for distance in 1..=FLOOR_REACH {
            for lines in &mut rings {
                let mut floors = [None; 4];
                for (line, floor) in lines.iter_mut().zip(&mut floors) {
                    let Some(step) = *line else { continue };
                    let place = at + step * distance;
                    // A diagonal line must not slip between two walls that touch at a corner.
                    if is_open(place) && (is_open(place - step.with_x(0)) || is_open(place - step.with_y(0)))
                    {
                        *floor = Some(grid.get(place)).filter(|&cell| self.is_ground(grid, cell));
                    } else {
                        *line = None;
                    }
                }
                if let Some(floor) = self.commonest(floors) {
                    return Some(floor);
                }
            }
        }
        None
    }

    fn is_ground(&self, grid: &Grid, cell: Cell) -> bool {
        grid.legend().cells_with_role(Role::Floor).contains(cell)
            && !matches!(self.appearance_of(cell), Appearance::Pad(_))
    }

    /// A kind of floor wins a tie with the level's own, so that a path one cell wide is not broken.
    fn commonest(&self, floors: [Option<Cell>; 4]) -> Option<Cell> {
        floors.into_iter().flatten().max_by_key(|&cell| {
            let count = floors.iter().filter(|&&other| other == Some(cell)).count();
            (count, self.own_floor_of(cell).is_some(), cell.index())
        })
    }
}

/// The kind of wall that a secret door passes for, to a ray that goes this way.
///
/// It is the wall to its left or right. If those differ, it is the one that is commoner nearby, so that a banner is not
/// copied. A switch never is.
pub fn wall_beside(grid: &Grid, at: IVec2, ray_direction: Compass) -> Cell {
    let is_plain_wall = |&cell: &Cell| {
        let kind = grid.legend().kind(cell);
        kind.role == Role::Wall && kind.behavior == Default::default()
    };
    let forwards = ray_direction.step().abs();
    for axis in [IVec2::ONE - forwards, forwards] {
        let cells_towards =
            |step: IVec2| (1..=WALL_REACH).map(move |distance| grid.get(at + step * distance));
        let nearest_walls = [axis, -axis].into_iter().filter_map(|step| {
            cells_towards(step).take_while(|&cell| !grid.legend().looks_open(cell)).find(is_plain_wall)
        });
        let count_of = |&wall: &Cell| {
            cells_towards(axis).chain(cells_towards(-axis)).filter(|&cell| cell == wall).count()
        };
        if let Some(wall) = nearest_walls.max_by_key(count_of) {
            return wall;
        }
    }
    grid.legend().cell_of(WALL_SYMBOL)
}
