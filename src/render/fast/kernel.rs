//! What differs between processors.

#[cfg(target_arch = "x86_64")]
use archmage::{SimdToken, X64V3Token, X64V4Token};

use super::strip::Strip;
use crate::render::floor::FloorRow;
use crate::texture::Mipmaps;
use std::sync::Arc;

#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx512(X64V4Token),
    #[cfg(target_arch = "x86_64")]
    Avx2(X64V3Token),
    /// Plain code, for any processor.
    Fallback,
}

impl Kernel {
    /// Those that this processor can run, the best first.
    pub fn supported() -> Vec<Self> {
        let mut kernels = Vec::new();
        #[cfg(target_arch = "x86_64")]
        kernels.extend([X64V4Token::summon().map(Self::Avx512), X64V3Token::summon().map(Self::Avx2)]);
        kernels.push(Some(Self::Fallback));
        kernels.into_iter().flatten().collect()
    }

    pub fn name(self) -> &'static str {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            Self::Fallback => "fallback",
        }
    }
}

/// Up to 16 whole rows of the frame.
pub struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub rows: std::ops::Range<usize>,
    pub width: usize,
    pub pitch: usize,
}

impl<'a> Band<'a> {
    pub fn new(pixels: &'a mut [u32], y: usize, width: usize, pitch: usize) -> Self {
        Self { rows: y..y + pixels.len().div_ceil(pitch), pixels, width, pitch }
    }
}

pub trait KernelOperations: Copy + Sync {
    /// Runs plain code with this kernel's instructions allowed. It must be inlined to gain from that.
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R;

    /// Draws the part of each strip that lies in the band. With `CUTOUT`, only the texels that show.
    fn tiles<const CUTOUT: bool>(self, strips: &[Strip], textures: &[Arc<Mipmaps>], band: &mut Band);

    /// `pixels` start at column `x`.
    fn floor(self, pixels: &mut [u32], row: &FloorRow, x: usize);
}
