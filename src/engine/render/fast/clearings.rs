//! Lets a ray leap over open floor, so that a huge hall costs little more than a room.

use glam::{DVec2, IVec2};

use crate::engine::render::Scene;
use crate::engine::render::ray::{Hit, Walk, X_AXIS, Y_AXIS, other_axis};
use crate::format::cub::Grid;

/// The grid is divided into square blocks, with this many cells a side.
const BLOCK_SIDE: i32 = 16;
/// A leap takes about as long as a walk of this many cells.
const SHORTEST_USEFUL_LEAP: f64 = 4.0;

/// For each block of cells, the Chebyshev distance in blocks to the nearest block with a solid cell.
///
/// A secret door counts as solid. So does a block that is not wholly in the grid, which is not stored.
#[derive(Clone, Debug, Default)]
pub struct Clearings {
    distances: Vec<u16>,
    size_in_blocks: IVec2,
}

impl Clearings {
    pub fn new(grid: &Grid) -> Self {
        let size_in_blocks = grid.size() / BLOCK_SIDE;
        let blocks_in_a_row = size_in_blocks.x as usize;
        let cells_with_floor = grid.legend().cells_with_floor();
        let secret_doors = grid.legend().secret_doors();
        let mut distances = vec![u16::MAX; size_in_blocks.element_product() as usize];
        for y in 0..size_in_blocks.y * BLOCK_SIDE {
            let row_of_blocks =
                &mut distances[(y / BLOCK_SIDE) as usize * blocks_in_a_row..][..blocks_in_a_row];
            let (cells_by_block, _) = grid.row(y).as_chunks::<{ BLOCK_SIDE as usize }>();
            for (distance, cells) in row_of_blocks.iter_mut().zip(cells_by_block) {
                let is_open = cells_with_floor.contains_all(cells) & !secret_doors.contains_any(cells);
                *distance = if is_open { *distance } else { 0 };
            }
        }
        let mut clearings = Self { distances, size_in_blocks };
        clearings.spread_distances();
        clearings
    }

    /// Records cells that have become solid. Cells that become floor need no update, since a shorter leap is still
    /// correct.
    pub fn mark_solid(&mut self, cells: impl Iterator<Item = IVec2>) {
        let mut has_changed = false;
        for block in cells.map(block_of) {
            if self.distance(block) > 0 {
                let index = self.index(block);
                self.distances[index] = 0;
                has_changed = true;
            }
        }
        if has_changed {
            self.spread_distances();
        }
    }

    /// Lowers each distance to one more than its neighbours'. One pass forwards and one backwards are enough.
    fn spread_distances(&mut self) {
        const EARLIER_NEIGHBOURS: [IVec2; 4] =
            [IVec2::new(-1, 0), IVec2::new(-1, -1), IVec2::new(0, -1), IVec2::new(1, -1)];
        let later_neighbours = EARLIER_NEIGHBOURS.map(|offset| -offset);
        let size = self.size_in_blocks;
        let blocks = || (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        for block in blocks() {
            self.lower_distance(block, EARLIER_NEIGHBOURS);
        }
        for block in blocks().rev() {
            self.lower_distance(block, later_neighbours);
        }
    }

    #[inline]
    fn lower_distance(&mut self, block: IVec2, neighbour_offsets: [IVec2; 4]) {
        let mut nearest = u16::MAX;
        for offset in neighbour_offsets {
            nearest = nearest.min(self.distance(block + offset));
        }
        let index = self.index(block);
        self.distances[index] = self.distances[index].min(nearest + 1);
    }

    #[inline]
    fn index(&self, block: IVec2) -> usize {
        (block.y * self.size_in_blocks.x + block.x) as usize
    }

    #[inline]
    fn distance(&self, block: IVec2) -> u16 {
        // A negative coordinate wraps to a huge one, so one comparison checks both edges.
        let size = self.size_in_blocks;
        let is_inside = (block.x as u32) < size.x as u32 && (block.y as u32) < size.y as u32;
        if is_inside { self.distances[self.index(block)] } else { 0 }
    }

    /// Returns the same hit as `ray::cast`.
    pub fn cast(&self, scene: &Scene, origin: DVec2, ray: DVec2) -> Hit {
        self.cast_beyond(0.0, scene, origin, ray)
    }

    /// Like `cast`, for a ray that is known to hit no solid cell within `clear_distance`, in ray lengths.
    pub fn cast_beyond(&self, clear_distance: f64, scene: &Scene, origin: DVec2, ray: DVec2) -> Hit {
        let mut walk = Walk::new(origin, ray);
        if clear_distance > SHORTEST_USEFUL_LEAP {
            leap(&mut walk, (origin + ray * clear_distance).floor().as_ivec2(), origin, ray);
        }
        loop {
            let block = block_of(walk.cell);
            let distance = i32::from(self.distance(block));
            if distance > 0 {
                let last_clear_block = block + walk.step * (distance - 1);
                let far_corner_in_block = walk.step.max(IVec2::ZERO) * (BLOCK_SIDE - 1);
                leap(&mut walk, last_clear_block * BLOCK_SIDE + far_corner_in_block, origin, ray);
            }
            if let Some(hit) = walk.advance_in(scene) {
                return hit;
            }
        }
    }
}

#[inline]
fn block_of(cell: IVec2) -> IVec2 {
    cell >> BLOCK_SIDE.ilog2()
}

/// Moves to the last cell that the walk would reach before it passes `far_corner` on either axis.
fn leap(walk: &mut Walk, far_corner: IVec2, origin: DVec2, ray: DVec2) {
    let leaves_along_y = walk.exit_distance(X_AXIS, far_corner.x) >= walk.exit_distance(Y_AXIS, far_corner.y);
    let exit_axis = if leaves_along_y { Y_AXIS } else { X_AXIS };
    let exit_distance = walk.exit_distance(exit_axis, far_corner[exit_axis]);

    // Estimate the other coordinate, and then correct it with the same comparison as `Walk::advance`, where the y axis
    // wins a tie.
    let side_axis = other_axis(exit_axis);
    let is_passed = |coordinate| {
        if side_axis == X_AXIS {
            walk.exit_distance(X_AXIS, coordinate) < exit_distance
        } else {
            walk.exit_distance(Y_AXIS, coordinate) <= exit_distance
        }
    };
    let first = walk.cell[side_axis];
    let last = far_corner[side_axis];
    let step = walk.step[side_axis];
    let estimate = (origin[side_axis] + ray[side_axis] * exit_distance) as i32;
    let mut coordinate = estimate.clamp(first.min(last), first.max(last));
    while coordinate != first && !is_passed(coordinate - step) {
        coordinate -= step;
    }
    while is_passed(coordinate) {
        coordinate += step;
    }
    walk.cell[exit_axis] = far_corner[exit_axis];
    walk.cell[side_axis] = coordinate;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::cub::{Map, Run};

    #[test]
    fn mark_solid_matches_a_rebuild() {
        let mut grid = Map::parse(("0".repeat(160) + "\n").repeat(160)).grid;
        let mut clearings = Clearings::new(&grid);
        let at = IVec2::new(70, 90);
        grid.paint(Run::one(at, '1'));
        clearings.mark_solid([at, -at, at * 9].into_iter());
        assert_eq!(clearings.distances, Clearings::new(&grid).distances);
    }
}
