//! What differs between processors.

#[cfg(target_arch = "x86_64")]
use fearless_simd::{Avx2, Avx512, Level};

use super::strip::{Strip, Textures};
use crate::render::floor::FloorRow;

#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    /// Plain code, for any processor.
    Fallback,
}

impl Kernel {
    /// Those that this processor can run, the best first.
    pub fn supported() -> Vec<Self> {
        let mut kernels = Vec::new();
        #[cfg(target_arch = "x86_64")]
        kernels.extend([Level::new().as_avx512().map(Self::Avx512), Level::new().as_avx2().map(Self::Avx2)]);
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
    pub y: usize,
    pub rows: usize,
    pub width: usize,
    pub pitch: usize,
}

impl<'a> Band<'a> {
    pub fn new(pixels: &'a mut [u32], y: usize, width: usize, pitch: usize) -> Self {
        Self { rows: pixels.len().div_ceil(pitch), pixels, y, width, pitch }
    }
}

pub trait Draw: Copy + Sync {
    /// Runs plain code with this kernel's instructions allowed. It must be inlined to gain from that.
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R;

    /// Draws the part of a strip that lies in the band. With `CUTOUT`, only the texels that show.
    fn tile<const CUTOUT: bool>(self, strip: &Strip, textures: &Textures, band: &mut Band);

    /// `pixels` start at column `x`.
    fn floor(self, pixels: &mut [u32], row: &FloorRow, x: usize);

    fn fill(self, pixels: &mut [u32], color: u32) {
        self.vectorize(
            #[inline(always)]
            || pixels.fill(color),
        );
    }

    fn walls(self, strips: &[Strip], textures: &Textures, band: &mut Band) {
        let rows = band.y..band.y + band.rows;
        for strip in strips.iter().filter(|strip| strip.touches(&rows)) {
            self.tile::<false>(strip, textures, band);
        }
    }
}

/// For a row whose every `PIXELS` pixels lie within 4x4 texels: the window of each such group, and its first texel.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn windows<'a, const PIXELS: usize>(
    row: &FloorRow<'a>,
) -> Option<impl Fn(usize) -> (&'a [u32; 16], [i32; 2])> {
    let row = *row;
    let reach = row.step.map(|step| i64::from(step) * (PIXELS as i64 - 1));
    let fits = reach.iter().all(|reach| reach.abs() << row.level.bits <= 3 << 32);
    let least =
        FloorRow { start: [0, 1].map(|axis| row.start[axis].wrapping_add(reach[axis].min(0) as u32)), ..row };
    let (texels, pitch) = (&row.level.windows[..], (1 << row.level.bits) + 3);
    (fits && !texels.is_empty()).then_some(
        #[inline(always)]
        move |x| {
            let [u, v] = least.position(x).map(|coordinate| least.whole(coordinate));
            (super::strip::window(texels, (v * pitch + u) * 4), [u as i32, v as i32])
        },
    )
}
