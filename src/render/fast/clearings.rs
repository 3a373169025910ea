//! Lets a ray leap over open floor, so that a huge hall costs little more than a room.

use glam::{DVec2, IVec2};

use crate::cub::Grid;
use crate::render::ray::{Hit, Walk};

const BLOCK: i32 = 16;

/// For each block of 16x16 cells, how many blocks away the nearest with a solid cell is, along either axis.
#[derive(Clone, Debug, Default)]
pub struct Clearings {
    distances: Vec<u16>,
    size: IVec2,
}

impl Clearings {
    pub fn new(grid: &Grid) -> Self {
        // A block that is not whole counts as solid.
        let size = grid.size() / BLOCK;
        let mut this = Self { distances: vec![u16::MAX; size.element_product() as usize], size };
        for (blocks, top) in
            this.distances.chunks_mut(size.x.max(1) as usize).zip((0..).step_by(BLOCK as usize))
        {
            for y in top..top + BLOCK {
                for (block, cells) in blocks.iter_mut().zip(grid.row(y).as_chunks::<{ BLOCK as usize }>().0) {
                    *block = if grid.legend().cells_with_floor().contains_all(cells) { *block } else { 0 };
                }
            }
        }
        this.spread();
        this
    }

    /// For cells that have become solid. Those that become floor need nothing: a shorter leap is still right.
    pub fn mark_solid(&mut self, cells: impl Iterator<Item = IVec2>) {
        let mut has_changed = false;
        for block in cells.map(|cell| cell >> BLOCK.ilog2()) {
            if self.distance(block) > 0 {
                self.distances[(block.y * self.size.x + block.x) as usize] = 0;
                has_changed = true;
            }
        }
        if has_changed {
            self.spread();
        }
    }

    /// Lowers each distance to one more than its neighbours', in one pass each way.
    fn spread(&mut self) {
        let size = self.size;
        let blocks = || (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        for (block, way) in blocks().map(|block| (block, 1)).chain(blocks().rev().map(|block| (block, -1))) {
            let behind = [(-1, 0), (-1, -1), (0, -1), (1, -1)]
                .into_iter()
                .map(|step| self.distance(block + IVec2::from(step) * way));
            let nearest = behind.fold(u16::MAX, u16::min);
            let own = &mut self.distances[(block.y * size.x + block.x) as usize];
            *own = (nearest + 1).min(*own);
        }
    }

    #[inline]
    fn distance(&self, block: IVec2) -> u16 {
        let inside = (block.x as u32) < self.size.x as u32 && (block.y as u32) < self.size.y as u32;
        if inside { self.distances[(block.y * self.size.x + block.x) as usize] } else { 0 }
    }

    /// The same hit as `ray::cast`.
    pub fn cast(&self, grid: &Grid, position: DVec2, ray: DVec2) -> Hit {
        let mut walk = Walk::new(position, ray);
        loop {
            let block = walk.cell >> BLOCK.ilog2();
            if let distance @ 1.. = i32::from(self.distance(block)) {
                let far_block = block + walk.step * (distance - 1);
                let last = far_block * BLOCK + walk.step.max(IVec2::ZERO) * (BLOCK - 1);
                leap(&mut walk, last, position, ray);
            }
            if let Some(hit) = walk.advance(grid) {
                return hit;
            }
        }
    }
}

/// Moves to the last cell that the walk would reach before it passes `last` on either axis.
fn leap(walk: &mut Walk, last: IVec2, position: DVec2, ray: DVec2) {
    let out = usize::from(walk.exit_distance(0, last.x) >= walk.exit_distance(1, last.y));
    let (other, distance) = (1 - out, walk.exit_distance(out, last[out]));
    let (first, step) = (walk.cell[other], walk.step[other]);
    // With `Walk::advance`'s own comparison, where a tie goes to the rows.
    let has_left = |index| {
        if other == 0 {
            walk.exit_distance(0, index) < distance
        } else {
            walk.exit_distance(1, index) <= distance
        }
    };
    let estimate = (position[other] + ray[other] * distance) as i32;
    let mut index = estimate.clamp(first.min(last[other]), first.max(last[other]));
    while index != first && !has_left(index - step) {
        index -= step;
    }
    while has_left(index) {
        index += step;
    }
    (walk.cell[out], walk.cell[other]) = (last[out], index);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cub::Map;

    #[test]
    fn closing_a_cell_is_as_good_as_starting_again() {
        let mut grid = Map::parse(("0".repeat(160) + "\n").repeat(160)).grid;
        let (mut clearings, at) = (Clearings::new(&grid), IVec2::new(70, 90));
        grid.set(at, '1');
        clearings.mark_solid([at, -at, at * 9].into_iter());
        assert_eq!(clearings.distances, Clearings::new(&grid).distances);
    }
}
