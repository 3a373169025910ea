//! What the AVX-512 and AVX2 kernels share.

use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};

use super::kernel::Band;
use super::strip::{Strip, TILE};
use crate::render::floor::FloorRow;

const _: () =
    assert!(crate::texture::MARGIN >= 2 * TILE + 2, "a tile reads up to 32 texels outside its column");

/// Texels. A smaller texture stays in the cache, and prefetching it only costs.
pub const LARGE: usize = 64 << 10;

#[inline(always)]
pub fn window<const LENGTH: usize>(texels: &[u32], start: usize) -> &[u32; LENGTH] {
    texels[start..start + LENGTH].try_into().expect("the range has that length")
}

/// Where each column of a tile starts in its texture.
#[repr(C, align(64))]
pub struct Starts {
    pub texel: [u32; TILE],
    /// How far into that texel the tile's first row lies, in 16.16.
    pub fraction: [i32; TILE],
}

impl Starts {
    /// A column that starts within the tile reads from before its first texel, and one that misses the tile reads
    /// from wherever is in bounds. The textures' margins allow both.
    #[inline(always)]
    pub fn of(strip: &Strip, y: usize) -> Self {
        let mut starts = Self { texel: [0; TILE], fraction: [0; TILE] };
        for lane in 0..TILE {
            let y = (y as i32).min(strip.bottom[lane]).max(strip.top[lane] - TILE as i32);
            let row = strip.origin[lane].wrapping_add(y.wrapping_mul(strip.step[lane]));
            starts.texel[lane] =
                (strip.offset[lane] + if strip.bottom[lane] > 0 { row >> 16 } else { 0 }) as u32;
            starts.fraction[lane] = row & 0xFFFF;
        }
        starts
    }
}

/// How many texels or pixels ahead to ask for.
const AHEAD: usize = 3 * TILE;

/// Asks for the texels of a tile further down.
#[inline]
#[target_feature(enable = "sse")]
pub fn prefetch_texels(texels: &[u32], starts: &Starts) {
    for start in starts.texel {
        _mm_prefetch::<_MM_HINT_T0>(texels.as_ptr().wrapping_add(start as usize + AHEAD).cast());
    }
}

/// Asks for the pixels of a tile further right. Stores that miss the cache would hold up texels that do too.
#[inline]
#[target_feature(enable = "sse")]
pub fn prefetch_pixels(band: &Band, x: usize) {
    for row in 0..TILE {
        _mm_prefetch::<_MM_HINT_T0>(band.pixels.as_ptr().wrapping_add(row * band.pitch + x + AHEAD).cast());
    }
}

/// For a row whose every `PIXELS` pixels lie within 4x4 texels: the window of each such group, and its first texel.
#[inline(always)]
pub fn floor_windows<'a, const PIXELS: usize>(
    row: &FloorRow<'a>,
) -> Option<impl Fn(usize) -> (&'a [u32; 16], [i32; 2])> {
    let row = *row;
    let reach = row.step.map(|step| i64::from(step) * (PIXELS as i64 - 1));
    let fits = reach.iter().all(|reach| reach.abs() << row.level.side_bits() <= 3 << 32);
    let least =
        FloorRow { start: [0, 1].map(|axis| row.start[axis].wrapping_add(reach[axis].min(0) as u32)), ..row };
    let (texels, pitch) = (row.level.windows(), (1 << row.level.side_bits()) + 3);
    (fits && !texels.is_empty()).then_some(
        #[inline(always)]
        move |x| {
            let [u, v] = least.position(x).map(|coordinate| least.whole(coordinate));
            (window(texels, (v * pitch + u) * 4), [u as i32, v as i32])
        },
    )
}
