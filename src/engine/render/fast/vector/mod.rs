//! The kernel for vectors of four lanes or of eight. It is written once, in the operations of `Simd`.
//!
//! It gathers no texels one by one. It loads a few that lie side by side, and then picks from them.
//!
//! The functions here run inside `Simd::vectorize`, and must be inlined into it. So must their closures.

mod floor;
mod floor_walk;
mod light;
mod tiles;
mod upright;

use std::hint::black_box;
use std::ops::Range;
use std::sync::Arc;

use super::kernel::{Band, KernelOperations};
use super::simd::{Quad, Simd};
use super::strip::Strip;
use crate::engine::render::floor::TexturedRow;
use crate::engine::render::light::{RowLight, Shade};
use crate::format::texture::Mipmaps;

const MAX_LANES: usize = 8;

#[derive(Clone, Copy)]
pub struct Vectors<S>(pub S);

impl<S: Simd> KernelOperations for Vectors<S> {
    #[inline(always)]
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R {
        self.0.vectorize(code)
    }

    #[inline(always)]
    fn draw_tiles<const IS_CUTOUT: bool, const IS_LIT: bool>(
        self,
        strips: &[Strip],
        textures: &[Arc<Mipmaps>],
        band: &mut Band,
    ) {
        tiles::draw::<S, IS_CUTOUT, IS_LIT>(self.0, strips, textures, band);
    }

    fn draw_floors<const ROWS: usize>(
        self,
        rows: [&mut [u32]; ROWS],
        textures: [TexturedRow; ROWS],
        light: Option<&RowLight>,
        first_column: usize,
    ) {
        match light {
            Some(light) => apart(
                self.0,
                #[inline(always)]
                move || floor::draw_lit(self.0, rows, &textures, light, first_column),
            ),
            None => floor::draw(self.0, rows, &textures, first_column),
        }
    }

    fn shade_floors<const ROWS: usize>(
        self,
        rows: [&mut [u32]; ROWS],
        light: &RowLight,
        first_column: usize,
    ) {
        apart(
            self.0,
            #[inline(always)]
            move || light::shade_floors(self.0, rows, light, first_column),
        );
    }

    fn scale_rows(self, rows: &mut [u32], texels: &[u32], offsets: &[u32], shade: Option<Shade>) {
        apart(
            self.0,
            #[inline(always)]
            move || upright::scale_rows(self.0, rows, texels, offsets, shade),
        );
    }

    #[inline(always)]
    fn overlay_row(self, pixels: &mut [u32], texels: &[u32], pitch: usize) {
        upright::overlay_row(self.0, pixels, texels, pitch);
    }
}

/// Runs `code` in a function of its own, so that it can use all the registers.
#[inline(never)]
fn apart<R>(simd: impl Simd, code: impl FnOnce() -> R) -> R {
    simd.vectorize(code)
}

/// The values from `start` on. In a loop, the check of the bounds takes one instruction.
#[inline(always)]
fn window<const LENGTH: usize>(values: &[u32], start: u32) -> &[u32; LENGTH] {
    assert!(values.len() >= LENGTH && start as usize <= values.len() - LENGTH);
    values[start as usize..start as usize + LENGTH].try_into().expect("the range has that length")
}

/// Loads four texels from each lane's start. The first vector has each lane's first texel, and so on.
#[inline(always)]
fn four_rows_of_texels<S: Simd>(simd: S, texels: &[u32], starts: &[u32]) -> [S::Vector; 4] {
    let mut columns: [&Quad; MAX_LANES] = [&[0; 4]; MAX_LANES];
    for lane in 0..S::LANES {
        columns[lane] = window(texels, starts[lane]);
    }
    let mut vectors = [simd.splat(0); 4];
    for (lane, vector) in vectors.iter_mut().enumerate() {
        *vector = simd.load_quads(columns[lane], columns[lane + S::LANES - 4]);
    }
    simd.transpose(vectors)
}

/// A `select` that does not compile to a masked store, which is many times slower on AMD. It prevents that by adding a
/// zero that the compiler cannot see.
#[derive(Clone, Copy)]
struct Blender<S: Simd> {
    simd: S,
    hidden_zero: S::Vector,
}

impl<S: Simd> Blender<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        // Only AVX has masked stores.
        let hidden_zero = if S::LANES > 4 { black_box(simd.splat(0)) } else { simd.splat(0) };
        Self { simd, hidden_zero }
    }

    #[inline(always)]
    fn blend(self, is_shown: S::Vector, texels: S::Vector, behind: S::Vector) -> S::Vector {
        self.simd.add(self.simd.select(is_shown, texels, behind), self.hidden_zero)
    }
}

/// The same columns of each row.
#[inline(always)]
fn columns_of<'a, const ROWS: usize>(
    rows: &'a mut [&mut [u32]; ROWS],
    columns: Range<usize>,
) -> [&'a mut [u32]; ROWS] {
    rows.each_mut().map(
        #[inline(always)]
        |row| &mut row[columns.clone()],
    )
}
