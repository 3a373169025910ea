//! The AVX2 kernel, and what its parts share.

mod floor;
mod floor_walk;
mod light;
mod quarter;
mod tiles;
mod upright;

use std::arch::x86_64::*;
use std::hint::black_box;
use std::sync::Arc;

use archmage::{X64V3Token, arcane};
use bytemuck::cast;

use self::floor::{draw_floor, draw_lit_floor};
use self::light::shade_floor;
use self::tiles::draw_tiles;
use self::upright::{overlay_row, scale_rows};
use super::kernel::{Band, KernelOperations};
use super::strip::Strip;
use crate::engine::render::floor::TexturedRow;
use crate::engine::render::light::{RowLight, Shade};
use crate::format::texture::Mipmaps;

const LANES: usize = 8;
const LANE_NUMBERS: [i32; LANES] = [0, 1, 2, 3, 4, 5, 6, 7];

impl KernelOperations for X64V3Token {
    #[inline(always)]
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R {
        vectorize(self, code)
    }

    fn draw_tiles<const IS_CUTOUT: bool, const IS_LIT: bool>(
        self,
        strips: &[Strip],
        textures: &[Arc<Mipmaps>],
        band: &mut Band,
    ) {
        draw_tiles::<IS_CUTOUT, IS_LIT>(self, strips, textures, band);
    }

    fn draw_floor(self, pixels: &mut [u32], row: &TexturedRow, first_column: usize) {
        draw_floor(self, pixels, row, first_column);
    }

    fn shade_floor(self, pixels: &mut [u32], light: &RowLight, first_column: usize) {
        shade_floor(self, pixels, light, first_column);
    }

    fn draw_lit_floor(self, pixels: &mut [u32], row: &TexturedRow, light: &RowLight, first_column: usize) {
        draw_lit_floor(self, pixels, row, light, first_column);
    }

    fn scale_rows(self, rows: &mut [u32], texels: &[u32], offsets: &[u32]) {
        scale_rows(self, rows, texels, offsets);
    }

    #[inline(always)]
    fn overlay_row(self, pixels: &mut [u32], texels: &[u32], shade: Option<Shade>, pitch: usize) {
        overlay_row(self, pixels, texels, shade, pitch);
    }
}

#[arcane]
fn vectorize<R>(_cpu: X64V3Token, code: impl FnOnce() -> R) -> R {
    code()
}

/// Selects each lane by the top bit of the mask.
#[inline]
#[target_feature(enable = "avx2")]
fn select(mask: __m256i, if_set: __m256i, if_clear: __m256i) -> __m256i {
    cast(_mm256_blendv_ps(cast(if_clear), cast(if_set), cast(mask)))
}

/// A `select` that does not compile to a masked store, which is many times slower on AMD. It prevents that by adding a
/// zero that the compiler cannot see.
#[derive(Clone, Copy)]
struct Blender {
    hidden_zero: __m256i,
}

impl Blender {
    #[inline(always)]
    pub fn new() -> Self {
        Self { hidden_zero: black_box(cast([0u32; LANES])) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn blend(self, is_shown: __m256i, texels: __m256i, behind: __m256i) -> __m256i {
        _mm256_add_epi32(select(is_shown, texels, behind), self.hidden_zero)
    }
}
