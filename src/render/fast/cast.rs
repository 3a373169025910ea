//! Finds every column's wall while casting few rays.

use super::Clearings;
use super::kernel::Draw;
use super::strip::{Strip, TILE};
use crate::cub::Grid;
use crate::render::Camera;
use crate::render::column::Column;
use crate::render::ray::Hit;
use crate::texture::Mipmaps;

#[derive(Default)]
pub struct Walls {
    pub strips: Vec<Strip>,
    /// The wall's distance in each column.
    pub depths: Vec<f64>,
    pub farthest: f64,
    /// Each face in view, from left to right, and the first column that shows it.
    faces: Vec<(i32, Hit)>,
}

impl Walls {
    pub fn cast(
        &mut self,
        kernel: impl Draw,
        grid: &Grid,
        clearings: &Clearings,
        camera: &Camera,
        mipmaps: [&Mipmaps; 5],
    ) {
        let width = camera.size.x as usize;
        self.strips.resize_with(width.div_ceil(TILE), Strip::default);
        self.depths.resize(width, 0.0);
        self.faces.clear();
        self.faces.reserve(width);

        let cast = |x| (x, clearings.cast(grid, camera.position, camera.ray(x)));
        let first = cast(0);
        self.faces.push(first);
        bisect(first, cast(camera.size.x - 1), &cast, &mut self.faces);
        kernel.vectorize(
            #[inline(always)]
            || self.fill_strips(camera, mipmaps),
        );
    }

    #[inline(always)]
    fn fill_strips(&mut self, camera: &Camera, mipmaps: [&Mipmaps; 5]) {
        let width = self.depths.len();
        let mut face = 0;
        for (index, strip) in self.strips.iter_mut().enumerate() {
            strip.clear(index * TILE, width);
            // The last strip may overlap the one before.
            while self.faces[face].0 as usize > strip.x {
                face -= 1;
            }
            for (lane, x) in (strip.x..width).take(TILE).enumerate() {
                face += usize::from(self.faces.get(face + 1).is_some_and(|next| next.0 as usize == x));
                let hit = self.faces[face].1;
                let (column, depth) = Column::of_wall(camera, x as i32, hit, mipmaps[hit.texture()]);
                strip.set(lane, column, hit.texture());
                self.depths[x] = depth;
            }
            strip.finish();
        }
        self.farthest = self.depths.iter().copied().fold(0.0, f64::max);
    }
}

/// If two rays hit the same face of the same cell, so do all between: no cell fits in the sliver that they enclose.
fn bisect(
    left: (i32, Hit),
    right: (i32, Hit),
    cast: &impl Fn(i32) -> (i32, Hit),
    faces: &mut Vec<(i32, Hit)>,
) {
    if left.1 == right.1 {
        return;
    }
    if right.0 - left.0 == 1 {
        return faces.push(right);
    }
    let middle = cast(left.0.midpoint(right.0));
    bisect(left, middle, cast, faces);
    bisect(middle, right, cast, faces);
}
