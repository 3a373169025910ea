//! Finds every column's wall while casting few rays.

use super::Clearings;
use super::kernel::Draw;
use super::strip::{Strip, TILE};
use crate::cub::Grid;
use crate::render::Camera;
use crate::render::column::{Column, Crossing};
use crate::render::ray::{Face, Hit};
use crate::texture::Mipmaps;

#[derive(Default)]
pub struct Walls {
    /// From left to right. Where 16 columns have several textures, each has a strip.
    pub strips: Vec<Strip>,
    /// The wall's distance in each column, for at least 16 columns.
    pub depths: Vec<f64>,
    /// The parts of each column's face, each in a row of its own for the sake of vectors.
    axes: Vec<u8>,
    planes: Vec<f64>,
    starts: Vec<f64>,
    textures: Vec<u8>,
}

const NO_TEXTURE: u8 = 7;

impl Walls {
    pub fn cast(
        &mut self,
        kernel: impl Draw,
        grid: &Grid,
        clearings: &Clearings,
        camera: &Camera,
        mipmaps: [&Mipmaps; 5],
    ) {
        let (width, padded) = (camera.size.x as usize, (camera.size.x as usize).max(TILE));
        [&mut self.depths, &mut self.planes, &mut self.starts]
            .into_iter()
            .for_each(|row| row.resize(padded, 0.0));
        [&mut self.axes, &mut self.textures].into_iter().for_each(|row| row.resize(padded, 0));
        self.textures[width..].fill(NO_TEXTURE);
        self.strips.clear();
        self.strips.reserve(width.div_ceil(TILE) * mipmaps.len());

        let cast = |x: usize| (x, clearings.cast(grid, camera.position, camera.ray(x as i32)));
        let (first, last) = (cast(0), cast(width - 1));
        self.bisect(first, last, &cast);
        self.set(last.0..width, last.1);
        kernel.vectorize(
            #[inline(always)]
            || self.fill_strips(camera, mipmaps),
        );
    }

    /// If two rays hit the same face of the same cell, so do all between: no cell fits in the sliver that they enclose.
    fn bisect(&mut self, left: (usize, Hit), right: (usize, Hit), cast: &impl Fn(usize) -> (usize, Hit)) {
        if left.1 == right.1 || right.0 - left.0 <= 1 {
            return self.set(left.0..right.0, left.1);
        }
        let middle = cast(left.0.midpoint(right.0));
        self.bisect(left, middle, cast);
        self.bisect(middle, right, cast);
    }

    fn set(&mut self, columns: std::ops::Range<usize>, hit: Hit) {
        let face = hit.face();
        self.axes[columns.clone()].fill(face.axis);
        self.planes[columns.clone()].fill(face.plane);
        self.starts[columns.clone()].fill(face.start);
        self.textures[columns].fill(hit.texture() as u8);
    }

    #[inline(always)]
    fn fill_strips(&mut self, camera: &Camera, mipmaps: [&Mipmaps; 5]) {
        let (camera, width) = (*camera, camera.size.x as usize);
        for x in (0..width).step_by(TILE).map(|first| Strip::start(first, width)) {
            let (axes, planes, starts) =
                (lanes(&self.axes, x), lanes(&self.planes, x), lanes(&self.starts, x));
            let (textures, mut depths) = (lanes(&self.textures, x), [0.0; TILE]);
            let present = textures.iter().fold(0u8, |present, texture| present | 1 << texture);
            for (texture, mipmaps) in (0..).zip(mipmaps).filter(|(texture, _)| present >> texture & 1 == 1) {
                let mut strip = Strip { texture: texture.into(), ..Strip::default() };
                strip.fill(
                    x,
                    mipmaps,
                    #[inline(always)]
                    |lane| {
                        let face = Face { axis: axes[lane], plane: planes[lane], start: starts[lane] };
                        let crossing = Crossing::of_wall(&camera, (x + lane) as i32, face);
                        depths[lane] = crossing.distance;
                        (Column::new(&camera, mipmaps, crossing), textures[lane] == texture)
                    },
                );
                self.strips.push(strip);
            }
            self.depths[x..][..TILE].copy_from_slice(&depths);
        }
    }
}

#[inline(always)]
pub fn lanes<T: Copy>(row: &[T], x: usize) -> [T; TILE] {
    row[x..x + TILE].try_into().expect("the range has that length")
}
