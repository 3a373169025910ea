//! What the AVX-512 and AVX2 kernels share.
//!
//! Neither gathers texels one by one. Both load a run of neighbouring texels, called a window, and then pick from it.

use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};

use super::kernel::Band;
use super::strip::{Strip, TILE};
use crate::render::column::FRACTION_BITS;
use crate::texture::MARGIN;

const _: () = assert!(MARGIN >= 2 * TILE + 2, "a tile reads up to 32 texels outside its column");

/// Rows of texels are counted in fixed point, and this is one of them.
pub const ONE_TEXEL: i32 = 1 << FRACTION_BITS;

/// A texture with no more texels than this stays in the cache, and prefetching it only costs.
const MAX_TEXELS_IN_CACHE: usize = 64 << 10;

/// Down a column of texels, prefetching asks for what lies this far ahead.
const TEXELS_TO_PREFETCH_AHEAD: usize = 2 * TILE;
/// Along a row of the frame, it asks for what lies this far ahead, with tiles and with floors.
const PIXELS_TO_PREFETCH_FOR_TILES: usize = 3 * TILE;
pub const PIXELS_TO_PREFETCH_FOR_FLOORS: usize = 256;

#[inline(always)]
pub fn window<const LENGTH: usize>(texels: &[u32], start: usize) -> &[u32; LENGTH] {
    texels[start..start + LENGTH].try_into().expect("the range has that length")
}

/// The same, for a loop over many windows. There its check is one instruction, and the compiler needs no other.
#[inline(always)]
pub fn one_of_many_windows<const LENGTH: usize>(texels: &[u32], start: u32) -> &[u32; LENGTH] {
    assert!(texels.len() >= LENGTH && start as usize <= texels.len() - LENGTH);
    window(texels, start as usize)
}

/// Where each column of a tile starts in its texture.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct ColumnStarts {
    pub texel_index: [u32; TILE],
    /// How far into that texel the tile's first row lies, in fixed point.
    pub fraction: [i32; TILE],
}

impl ColumnStarts {
    /// A column that starts within the tile reads from before its first texel, and one that misses the tile reads
    /// from wherever is in bounds. The textures' margins allow both.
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

/// Asks for the texels of a tile further down. A whole band comes before that, so they wait in the second cache.
#[inline]
#[target_feature(enable = "sse")]
pub fn prefetch_texels(texels: &[u32], starts: &ColumnStarts) {
    if texels.len() <= MAX_TEXELS_IN_CACHE {
        return;
    }
    for start in starts.texel_index {
        let texel = texels.as_ptr().wrapping_add(start as usize + TEXELS_TO_PREFETCH_AHEAD);
        _mm_prefetch::<_MM_HINT_T1>(texel.cast());
    }
}

/// Asks for the pixels of a tile further right. Stores that miss the cache would hold up texels that do too.
#[inline]
#[target_feature(enable = "sse")]
pub fn prefetch_pixels(band: &Band, x: usize) {
    for row in 0..TILE {
        prefetch(band.pixels, row * band.pitch + x + PIXELS_TO_PREFETCH_FOR_TILES);
    }
}

/// Asks for what lies this far after the start of some pixels or texels. It need not be among them.
#[inline]
#[target_feature(enable = "sse")]
pub fn prefetch(pixels: &[u32], index: usize) {
    _mm_prefetch::<_MM_HINT_T0>(pixels.as_ptr().wrapping_add(index).cast());
}

/// Asks for as many pixels as these, further along their row, so that the stores do not wait for them.
#[inline]
#[target_feature(enable = "sse")]
pub fn prefetch_ahead_in_row(pixels: &[u32]) {
    for index in (0..pixels.len()).step_by(TILE) {
        prefetch(pixels, PIXELS_TO_PREFETCH_FOR_FLOORS + index);
    }
}
