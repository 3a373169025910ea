//! A kernel is the part of the renderer that differs between processors.

use std::ops::Range;
use std::sync::Arc;

#[cfg(has_vectors)]
use archmage::SimdToken;
#[cfg(target_arch = "x86_64")]
use archmage::{X64V3Token, X64V4Token};

#[cfg(has_vectors)]
use super::simd::Token128;
use super::strip::{Strip, TILE};
use crate::engine::render::floor::TexturedRow;
use crate::engine::render::light::{RowLight, Shade};
use crate::engine::render::{Frame, Scene};
use crate::format::texture::Mipmaps;

const AVX512_NAME: &str = "avx512";
const AVX2_NAME: &str = "avx2";
const SIMD128_NAME: &str = "simd128";

/// The choice of kernel. A token proves that the processor has the instructions.
#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx512(X64V4Token),
    #[cfg(target_arch = "x86_64")]
    Avx2(X64V3Token),
    /// NEON, WebAssembly's vectors, or SSSE3.
    #[cfg(has_vectors)]
    Simd128(Token128),
    /// Plain code for any processor.
    Fallback,
}

impl Kernel {
    /// The kernels that this processor can run, the best first. There is always one.
    pub fn supported() -> Vec<Self> {
        let candidates = [
            #[cfg(target_arch = "x86_64")]
            X64V4Token::summon().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            X64V3Token::summon().map(Self::Avx2),
            #[cfg(has_vectors)]
            Token128::summon().map(Self::Simd128),
            Some(Self::Fallback),
        ];
        candidates.into_iter().flatten().collect()
    }

    /// The kernels that this processor cannot run, so that tests and benchmarks can say what they leave out.
    pub fn unsupported_names() -> Vec<&'static str> {
        let mut names = vec![AVX512_NAME, AVX2_NAME, SIMD128_NAME];
        for kernel in Self::supported() {
            names.retain(|&name| name != kernel.name());
        }
        names
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => AVX512_NAME,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => AVX2_NAME,
            #[cfg(has_vectors)]
            Self::Simd128(_) => SIMD128_NAME,
            Self::Fallback => "fallback",
        }
    }
}

/// Whole rows of the frame. A kernel is given up to 16.
pub struct Band<'a> {
    /// The first pixel is that of column 0 in the band's first row.
    pub pixels: &'a mut [u32],
    pub rows: Range<usize>,
    pub width: usize,
    pub pitch: usize,
    /// Whether the band that is drawn next lies above this one.
    pub is_going_up: bool,
}

impl<'a> Band<'a> {
    pub fn new(pixels: &'a mut [u32], first_row: usize, width: usize, pitch: usize) -> Self {
        Self {
            rows: first_row..first_row + pixels.len().div_ceil(pitch),
            pixels,
            width,
            pitch,
            is_going_up: false,
        }
    }

    #[inline]
    pub fn of_frame(frame: &'a mut Frame, first_row: usize) -> Self {
        let end = ((first_row + TILE) * frame.pitch).min(frame.pixels.len());
        Self::new(&mut frame.pixels[first_row * frame.pitch..end], first_row, frame.width, frame.pitch)
    }

    /// How far along a column of texels to prefetch for a later band.
    #[inline(always)]
    pub fn texels_to_prefetch_ahead(&self) -> isize {
        const DISTANCE: isize = 2 * TILE as isize;
        if self.is_going_up { -DISTANCE } else { DISTANCE }
    }

    /// `index` counts from the band's first row.
    #[inline(always)]
    pub fn part_of_row(&mut self, index: usize, columns: &Range<usize>) -> Option<&mut [u32]> {
        self.pixels.get_mut(index * self.pitch + columns.start..index * self.pitch + columns.end)
    }

    /// Splits the rows before the one at `index`, which may be past the last.
    pub fn split_at(self, index: usize) -> (Self, Self) {
        let (above, below) = self.pixels.split_at_mut((index * self.pitch).min(self.pixels.len()));
        (
            Self::new(above, self.rows.start, self.width, self.pitch),
            Self::new(below, self.rows.start + index, self.width, self.pitch),
        )
    }
}

/// Values for the `IS_CUTOUT` parameter of `draw_tiles`, since an enum cannot be a const parameter.
pub const OPAQUE: bool = false;
pub const CUTOUT: bool = true;

/// How many rows of a sprite one load provides, since a column's texels are contiguous in memory.
pub const ROWS_SCALED_AT_ONCE: usize = 4;

pub trait KernelOperations: Copy + Sync {
    /// Runs `code` with this kernel's instructions enabled. It must be inlined to benefit.
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R;

    /// Draws the part of each strip that lies in the band. A cutout leaves out its transparent texels.
    fn draw_tiles<const IS_CUTOUT: bool, const IS_LIT: bool>(
        self,
        strips: &[Strip],
        textures: &[Arc<Mipmaps>],
        band: &mut Band,
    );

    /// Draws the same columns of a row of floor or ceiling, or of two rows that mirror each other.
    ///
    /// The textures must differ in nothing but their texels.
    fn draw_floors<const ROWS: usize>(
        self,
        rows: [&mut [u32]; ROWS],
        textures: [TexturedRow; ROWS],
        light: Option<&RowLight>,
        first_column: usize,
    );

    /// Applies one light to the same columns of rows that have just been drawn.
    fn shade_floors<const ROWS: usize>(self, rows: [&mut [u32]; ROWS], light: &RowLight, first_column: usize);

    /// Fills `ROWS_SCALED_AT_ONCE` rows, one after another, from the columns of texels that start at the offsets.
    /// The shade keeps their transparency.
    fn scale_rows(self, rows: &mut [u32], texels: &[u32], offsets: &[u32], shade: Option<Shade>);

    /// Draws the visible texels over the same number of pixels in a row. The next row starts `pitch` pixels later.
    fn overlay_row(self, pixels: &mut [u32], texels: &[u32], pitch: usize);

    #[inline(always)]
    fn draw_tiles_of<const IS_CUTOUT: bool>(
        self,
        scene: &Scene,
        strips: &[Strip],
        textures: &[Arc<Mipmaps>],
        band: &mut Band,
    ) {
        if band.rows.is_empty() {
            return;
        }
        if scene.light.is_some() {
            self.draw_tiles::<IS_CUTOUT, true>(strips, textures, band);
        } else {
            self.draw_tiles::<IS_CUTOUT, false>(strips, textures, band);
        }
    }
}
