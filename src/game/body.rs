//! The player is a disc that slides along whatever it meets.

use glam::{DVec2, IVec2};

/// Under half a cell, so that corridors are wide enough; over 0, so that corner seams are not.
pub const RADIUS: f64 = 0.25;
/// Well under the radius, so that no step can carry the centre into anything.
const MAX_STEP: f64 = 0.1;

/// A box, by its least and greatest corners.
#[derive(Clone, Copy)]
pub struct Obstacle(pub DVec2, pub DVec2);

impl Obstacle {
    pub fn whole(cell: IVec2) -> Self {
        Self(cell.as_dvec2(), cell.as_dvec2() + 1.0)
    }

    /// From its nearest point to the position.
    fn offset(self, position: DVec2) -> DVec2 {
        position - position.clamp(self.0, self.1)
    }

    pub fn touches(self, position: DVec2) -> bool {
        self.offset(position).length() < RADIUS - 1e-9
    }
}

/// Calls `passed` with each position on the way.
pub fn slide(
    mut position: DVec2,
    motion: DVec2,
    obstacle_in: impl Fn(IVec2) -> Option<Obstacle>,
    mut passed: impl FnMut(DVec2),
) -> DVec2 {
    // Sides before corners: along a flat wall, the next cell's corner would otherwise push back.
    const AROUND: [(i32, i32); 9] =
        [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];
    let steps = (motion.length() / MAX_STEP).ceil();
    for _ in 0..steps as usize {
        let mut next = position + motion / steps;
        let cell = next.floor().as_ivec2();
        for obstacle in AROUND.into_iter().filter_map(|step| obstacle_in(cell + IVec2::from(step))) {
            if obstacle.touches(next) {
                let offset = obstacle.offset(next);
                // Only a pose that was given starts so near that a step goes inside.
                next = offset.try_normalize().map_or(position, |away| next - offset + away * RADIUS);
            }
        }
        position = next;
        passed(position);
    }
    position
}
