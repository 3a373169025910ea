//! Where the columns of a tile start in their texture, and what to prefetch for later tiles.

use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};

use crate::engine::render::column::FRACTION_BITS;
use crate::engine::render::fast::kernel::Band;
use crate::engine::render::fast::strip::{Strip, TILE};
use crate::format::texture::MARGIN;

const _: () = assert!(MARGIN >= 2 * TILE + 2, "a tile reads up to 32 texels outside its column");

/// One texel row, in fixed point.
pub const ONE_TEXEL: i32 = 1 << FRACTION_BITS;

/// The largest texture that stays in the cache. Prefetching it would only waste time.
const MAX_TEXELS_IN_CACHE: usize = 64 << 10;

/// The prefetch distance along a row of the frame.
const PIXELS_TO_PREFETCH_AHEAD: usize = 3 * TILE;

#[inline(always)]
pub fn window<const LENGTH: usize>(texels: &[u32], start: usize) -> &[u32; LENGTH] {
    texels[start..start + LENGTH].try_into().expect("the range has that length")
}

/// Where each column of a tile starts in its texture.
#[repr(C, align(64))]
pub struct ColumnStarts {
    pub texel_index: [u32; TILE],
    /// How far into that texel the tile's first row lies, in fixed point.
    pub fraction: [i32; TILE],
}

impl ColumnStarts {
    /// Computes the starts. A column that begins inside the tile reads from before its first texel, and one that misses
    /// the tile reads from any valid index. The textures' margins allow both.
    #[inline(always)]
    pub fn new(strip: &Strip, first_row: usize) -> Self {
        let mut starts = Self { texel_index: [0; TILE], fraction: [0; TILE] };
        for lane in 0..TILE {
            let y = (first_row as i32).min(strip.bottom[lane]).max(strip.top[lane] - TILE as i32);
            let texel_row = strip.texel_row(lane, y);
            let is_drawn = strip.bottom[lane] > 0;
            let whole_texels = if is_drawn { texel_row >> FRACTION_BITS } else { 0 };
            starts.texel_index[lane] = (strip.offset[lane] + whole_texels) as u32;
            starts.fraction[lane] = texel_row & (ONE_TEXEL - 1);
        }
        starts
    }
}

/// Prefetches the texels of a later tile into the L2 cache, since a whole band is drawn before they are needed.
#[inline]
#[target_feature(enable = "sse")]
pub fn prefetch_texels(texels: &[u32], starts: &ColumnStarts, band: &Band) {
    if texels.len() <= MAX_TEXELS_IN_CACHE {
        return;
    }
    for start in starts.texel_index {
        let texel =
            texels.as_ptr().wrapping_add(start as usize).wrapping_offset(band.texels_to_prefetch_ahead());
        _mm_prefetch::<_MM_HINT_T1>(texel.cast());
    }
}

/// Prefetches the pixels of a tile further right. Stores that miss the cache would delay texel loads that miss too.
#[inline]
#[target_feature(enable = "sse")]
pub fn prefetch_pixels(band: &Band, x: usize) {
    for row in 0..TILE {
        let pixel = band.pixels.as_ptr().wrapping_add(row * band.pitch + x + PIXELS_TO_PREFETCH_AHEAD);
        _mm_prefetch::<_MM_HINT_T0>(pixel.cast());
    }
}
