//! A kernel is the part of the renderer that differs between processors.

use std::ops::Range;
use std::sync::Arc;

#[cfg(target_arch = "x86_64")]
use archmage::{SimdToken, X64V3Token, X64V4Token};

use super::strip::{Strip, TILE};
use crate::engine::render::floor::TexturedRow;
use crate::engine::render::light::{RowLight, Shade};
use crate::engine::render::{Frame, Scene};
use crate::format::texture::Mipmaps;

const AVX512_NAME: &str = "avx512";
const AVX2_NAME: &str = "avx2";

/// The choice of kernel. A token proves that the processor has the instructions.
#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx512(X64V4Token),
    #[cfg(target_arch = "x86_64")]
    Avx2(X64V3Token),
    /// Portable code for any processor.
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
            Some(Self::Fallback),
        ];
        candidates.into_iter().flatten().collect()
    }

    /// The kernels that this processor cannot run, so that tests and benchmarks can say what they leave out.
    pub fn unsupported_names() -> Vec<&'static str> {
        let mut names = vec![AVX512_NAME, AVX2_NAME];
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
            Self::Fallback => "fallback",
        }
    }
}

/// Up to 16 whole rows of the frame.
pub struct Band<'a> {
    /// The first pixel is that of column 0 in the band's first row.
    pub pixels: &'a mut [u32],
    pub rows: Range<usize>,
    pub width: usize,
    pub pitch: usize,
}

impl<'a> Band<'a> {
    pub fn new(pixels: &'a mut [u32], first_row: usize, width: usize, pitch: usize) -> Self {
        Self { rows: first_row..first_row + pixels.len().div_ceil(pitch), pixels, width, pitch }
    }

    #[inline]
    pub fn of_frame(frame: &'a mut Frame, first_row: usize) -> Self {
        let end = ((first_row + TILE) * frame.pitch).min(frame.pixels.len());
        Self::new(&mut frame.pixels[first_row * frame.pitch..end], first_row, frame.width, frame.pitch)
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

    /// Draws part of a row of floor or ceiling.
    fn draw_floor(self, pixels: &mut [u32], row: &TexturedRow, first_column: usize);

    /// Applies light to part of a row of floor or ceiling that has just been drawn.
    fn shade_floor(self, pixels: &mut [u32], light: &RowLight, first_column: usize);

    /// Combines `draw_floor` and `shade_floor`. A kernel may do both faster in one pass.
    #[inline(always)]
    fn draw_lit_floor(self, pixels: &mut [u32], row: &TexturedRow, light: &RowLight, first_column: usize) {
        self.draw_floor(pixels, row, first_column);
        self.shade_floor(pixels, light, first_column);
    }

    /// Fills `ROWS_SCALED_AT_ONCE` rows, one after another, from the columns of texels that start at the offsets.
    fn scale_rows(self, rows: &mut [u32], texels: &[u32], offsets: &[u32]);

    /// Draws the visible texels over the same number of pixels in a row. The next row starts `pitch` pixels later.
    fn overlay_row(self, pixels: &mut [u32], texels: &[u32], shade: Option<Shade>, pitch: usize);

    #[inline(always)]
    fn draw_tiles_of<const IS_CUTOUT: bool>(
        self,
        scene: &Scene,
        strips: &[Strip],
        textures: &[Arc<Mipmaps>],
        band: &mut Band,
    ) {
        if scene.light.is_some() {
            self.draw_tiles::<IS_CUTOUT, true>(strips, textures, band);
        } else {
            self.draw_tiles::<IS_CUTOUT, false>(strips, textures, band);
        }
    }
}
