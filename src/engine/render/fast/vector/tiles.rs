//! Walls and doors. A tile is drawn in blocks that are one vector wide.
//!
//! A block is as high as it can be while each column shows at most four texels. Those take one load for each column and
//! a transpose. They are lit, and then each row selects from them. So a near wall costs little more than its stores.

use std::hint::black_box;
use std::sync::Arc;

use bytemuck::cast_ref;

use super::light::Shades;
use super::{Blender, apart, four_rows_of_texels};
use crate::engine::render::column::FRACTION_BITS;
use crate::engine::render::fast::kernel::Band;
use crate::engine::render::fast::simd::Simd;
use crate::engine::render::fast::strip::{Strip, TILE};
use crate::format::texture::{MARGIN, Mipmaps};

const _: () =
    assert!(MARGIN >= 2 * TILE, "a column that starts within a block reads from before its first texel");

/// Moves a position so that its top two bits count the texels of a block.
const POSITION_SHIFT: u32 = 30 - FRACTION_BITS as u32;

/// The largest texture that stays in the cache. Prefetching it would only waste time.
const MAX_TEXELS_IN_CACHE: usize = 64 << 10;
const PIXELS_TO_PREFETCH_AHEAD: usize = 3 * TILE;

#[inline(always)]
pub fn draw<S: Simd, const IS_CUTOUT: bool, const IS_LIT: bool>(
    simd: S,
    strips: &[Strip],
    textures: &[Arc<Mipmaps>],
    band: &mut Band,
) {
    let rows = band.rows.clone();
    for strip in strips.iter().filter(|strip| strip.touches(&rows)) {
        // Stores that miss the cache would delay texel loads that miss too.
        for row in 0..TILE {
            simd.prefetch(band.pixels, row * band.pitch + strip.x + PIXELS_TO_PREFETCH_AHEAD);
        }
        let tile = Tile::<S, IS_CUTOUT, IS_LIT> { simd, strip, texels: textures[strip.texture].texels() };
        if strip.shows_at_most(2, 8) {
            tile.draw::<2, 8, 2>(band);
        } else if strip.shows_at_most(4, 8) {
            tile.draw::<4, 8, 2>(band);
        } else if strip.shows_at_most(4, 4) {
            tile.draw::<4, 4, 4>(band);
        } else {
            tile.draw::<3, 2, 8>(band);
        }
    }
}

/// Where each column starts in its texture, for one row of blocks.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
struct Starts {
    texel_indices: [u32; TILE],
    /// How far into that texel the block's first row lies, moved by `POSITION_SHIFT`.
    positions: [u32; TILE],
}

#[derive(Clone, Copy)]
struct Tile<'a, S, const IS_CUTOUT: bool, const IS_LIT: bool> {
    simd: S,
    strip: &'a Strip,
    texels: &'a [u32],
}

impl<S: Simd, const IS_CUTOUT: bool, const IS_LIT: bool> Tile<'_, S, IS_CUTOUT, IS_LIT> {
    /// No column may show more than `TEXELS` texels in `ROWS` rows. A tile is `BLOCKS` blocks high.
    #[inline(always)]
    fn draw<const TEXELS: usize, const ROWS: usize, const BLOCKS: usize>(self, band: &mut Band) {
        if !IS_CUTOUT && self.strip.covers_a_tile_in(&band.rows) {
            apart(
                self.simd,
                #[inline(always)]
                move || self.draw_whole::<TEXELS, ROWS, BLOCKS>(band),
            );
        } else {
            apart(
                self.simd,
                #[inline(always)]
                move || self.draw_part::<TEXELS, ROWS>(band),
            );
        }
    }

    #[inline(always)]
    fn draw_whole<const TEXELS: usize, const ROWS: usize, const BLOCKS: usize>(self, band: &mut Band) {
        // With 32 bits, the compiler can prove that no index overflows, and checks the bounds less often.
        let pitch = band.pitch as u32 as usize;
        let texels_ahead = band.texels_to_prefetch_ahead();
        let (first_row, pixels) = (band.rows.start, &mut band.pixels[self.strip.x..]);
        // All are found first, so that no load waits for its address.
        let mut all_starts = [Starts::default(); BLOCKS];
        for (index, starts) in all_starts.iter_mut().enumerate() {
            *starts = self.starts_in_row(first_row + index * ROWS);
        }
        // `black_box` keeps these in memory, where reading one lane is cheapest.
        let all_starts = black_box(&all_starts);
        self.prefetch_texels(&all_starts[0], texels_ahead);
        // Such a column crosses more than one cache line in a tile.
        if ROWS == 2 {
            self.prefetch_texels(&all_starts[BLOCKS / 2], texels_ahead);
        }
        for (index, starts) in all_starts.iter().enumerate() {
            let top = index * ROWS;
            let pixels = &mut pixels[top * pitch..][..(ROWS - 1) * pitch + TILE];
            for block in 0..TILE / S::LANES {
                let first_lane = block * S::LANES;
                let rows = self.rows_of_block::<TEXELS, ROWS>(starts, first_lane);
                for (index, row) in rows.into_iter().enumerate() {
                    self.simd.store(&mut pixels[index * pitch..index * pitch + TILE][first_lane..], row);
                }
            }
        }
    }

    #[inline(always)]
    fn draw_part<const TEXELS: usize, const ROWS: usize>(self, band: &mut Band) {
        let Self { simd, strip, .. } = self;
        let blender = Blender::new(simd);
        let (pitch, band_rows) = (band.pitch, band.rows.clone());
        for top in band_rows.clone().step_by(ROWS).filter(|&top| strip.touches(&(top..top + ROWS))) {
            let starts = self.starts_in_row(top);
            let starts = black_box(&starts);
            for block in 0..TILE / S::LANES {
                let first_lane = block * S::LANES;
                let rows = self.rows_of_block::<TEXELS, ROWS>(starts, first_lane);
                let pixels = &mut band.pixels[(top - band_rows.start) * pitch + strip.x + first_lane..];
                let tops = self.lanes_of(&strip.top, first_lane);
                let bottoms = self.lanes_of(&strip.bottom, first_lane);
                let mut y = simd.splat(top as u32);
                for (index, row) in rows.into_iter().enumerate() {
                    if top + index == band_rows.end {
                        break;
                    }
                    let next_y = simd.add(y, simd.splat(1));
                    let is_in_column = simd.and(simd.is_greater(next_y, tops), simd.is_greater(bottoms, y));
                    // A texel is visible if its top bit is set.
                    let is_shown = if IS_CUTOUT { simd.and(is_in_column, row) } else { is_in_column };
                    let pixels = &mut pixels[index * pitch..];
                    simd.store(pixels, blender.blend(is_shown, row, simd.load(pixels)));
                    y = next_y;
                }
            }
        }
    }

    /// A column that misses the block reads from any valid index.
    #[inline(always)]
    fn starts_in_row(self, y: usize) -> Starts {
        let last_index = (self.texels.len() - 4) as u32;
        let mut starts = Starts { texel_indices: [0; TILE], positions: [0; TILE] };
        for lane in 0..TILE {
            let texel_row = self.strip.texel_row(lane, y as i32);
            let index = self.strip.offset[lane] + (texel_row >> FRACTION_BITS);
            starts.texel_indices[lane] = (index as u32).min(last_index);
            starts.positions[lane] = u32::from(texel_row as u16) << POSITION_SHIFT;
        }
        starts
    }

    #[inline(always)]
    fn prefetch_texels(self, starts: &Starts, texels_ahead: isize) {
        if self.texels.len() > MAX_TEXELS_IN_CACHE {
            for index in starts.texel_indices {
                self.simd.prefetch_for_later(self.texels, (index as usize).wrapping_add_signed(texels_ahead));
            }
        }
    }

    #[inline(always)]
    fn lanes_of(self, values: &[i32; TILE], first_lane: usize) -> S::Vector {
        self.simd.load(&cast_ref::<_, [u32; TILE]>(values)[first_lane..])
    }

    #[inline(always)]
    fn rows_of_block<const TEXELS: usize, const ROWS: usize>(
        self,
        starts: &Starts,
        first_lane: usize,
    ) -> [S::Vector; ROWS] {
        let Self { simd, strip, .. } = self;
        let shades =
            Shades::new(simd, simd.load(&strip.light[first_lane..]), simd.load(&strip.fog[first_lane..]));
        let mut texels = four_rows_of_texels(simd, self.texels, &starts.texel_indices[first_lane..]);
        if IS_LIT && TEXELS < ROWS {
            shades.apply_to_all(&mut texels[..TEXELS]);
        }
        let step = simd.shift_left(self.lanes_of(&strip.step, first_lane), POSITION_SHIFT);
        let mut position = simd.load(&starts.positions[first_lane..]);
        let mut rows = [texels[0]; ROWS];
        // Doubled, its top bit is the low bit of the count.
        let mut is_odd = simd.add(position, position);
        let double_step = simd.add(step, step);
        for (index, row) in rows.iter_mut().enumerate().skip(1) {
            position = simd.add(position, step);
            is_odd = simd.add(is_odd, double_step);
            let from_first_two = simd.select(is_odd, texels[1], texels[0]);
            let farthest_texel = (index * (TEXELS - 1)).div_ceil(ROWS - 1);
            *row = match farthest_texel {
                1 => from_first_two,
                2 => simd.select(position, texels[2], from_first_two),
                _ => simd.select(position, simd.select(is_odd, texels[3], texels[2]), from_first_two),
            };
        }
        if IS_LIT && TEXELS >= ROWS {
            shades.apply_to_all(&mut rows);
        }
        rows
    }
}
