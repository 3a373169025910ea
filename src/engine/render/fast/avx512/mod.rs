//! The AVX-512 kernel. A vector has sixteen lanes, so it holds a whole row or column of a tile.
//!
//! Each column of a tile is one load of texels and one permute. A transpose in registers then gives the rows.

mod light;
mod starts;

use std::arch::x86_64::*;
use std::hint::black_box;
use std::sync::Arc;

use archmage::{X64V4Token, arcane};
use bytemuck::cast;

use self::light::shade;
use self::starts::{ColumnStarts, ONE_TEXEL, prefetch_pixels, prefetch_texels, window};
use crate::engine::render::column::FRACTION_BITS;
use crate::engine::render::fast::kernel::{Band, KernelOperations};
use crate::engine::render::fast::strip::{Strip, TILE};
use crate::engine::render::fast::vector::Vectors;
use crate::engine::render::floor::TexturedRow;
use crate::engine::render::light::{RowLight, Shade};
use crate::format::texture::Mipmaps;

const LANE_NUMBERS: [i32; TILE] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
const SHIFT_TO_WHOLE_TEXELS: u32 = FRACTION_BITS as u32;

/// Builds an array from the expression for 0 to 15. The compiler does not unroll such a long loop, and spills vectors.
macro_rules! unrolled {
    (|$index:ident| $value:expr) => { unrolled!($index, $value, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15) };
    ($index:ident, $value:expr, $($each:literal)*) => { [$({ let $index: usize = $each; $value }),*] };
}

impl KernelOperations for X64V4Token {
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

    fn draw_floors<const ROWS: usize>(
        self,
        rows: [&mut [u32]; ROWS],
        textures: [TexturedRow; ROWS],
        light: Option<&RowLight>,
        first_column: usize,
    ) {
        // A floor's windows are too small to gain from wider vectors.
        Vectors(self.v3()).draw_floors(rows, textures, light, first_column);
    }

    fn shade_floors<const ROWS: usize>(
        self,
        rows: [&mut [u32]; ROWS],
        light: &RowLight,
        first_column: usize,
    ) {
        Vectors(self.v3()).shade_floors(rows, light, first_column);
    }

    #[inline(always)]
    fn scale_rows(self, rows: &mut [u32], texels: &[u32], offsets: &[u32], shade: Option<Shade>) {
        Vectors(self.v3()).scale_rows(rows, texels, offsets, shade);
    }

    #[inline(always)]
    fn overlay_row(self, pixels: &mut [u32], texels: &[u32], pitch: usize) {
        // Most sprites are too narrow to gain from wider vectors.
        Vectors(self.v3()).overlay_row(pixels, texels, pitch);
    }
}

#[arcane]
fn vectorize<R>(_cpu: X64V4Token, code: impl FnOnce() -> R) -> R {
    code()
}

/// Draws tiles in a single function, so that a tile's sixteen vectors stay in registers from load to store.
#[arcane]
fn draw_tiles<const IS_CUTOUT: bool, const IS_LIT: bool>(
    _cpu: X64V4Token,
    strips: &[Strip],
    textures: &[Arc<Mipmaps>],
    band: &mut Band,
) {
    let rows = band.rows.clone();
    for strip in strips.iter().filter(|strip| strip.touches(&rows)) {
        let texels = textures[strip.texture].texels();
        prefetch_pixels(band, strip.x);
        let is_whole_tile = !IS_CUTOUT && strip.covers_a_tile_in(&rows);
        if is_whole_tile && try_draw_magnified_tile::<IS_LIT>(strip, texels, band) {
            continue;
        }

        // `black_box` keeps these in memory, where broadcasting one lane to a vector is free.
        let starts = &ColumnStarts::new(strip, rows.start);
        let starts = black_box(starts);
        prefetch_texels(texels, starts, band);
        let picks_of = |lane: usize| {
            let steps = _mm512_mullo_epi32(cast(LANE_NUMBERS), _mm512_set1_epi32(strip.step[lane]));
            let positions = _mm512_add_epi32(steps, _mm512_set1_epi32(starts.fraction[lane]));
            _mm512_srli_epi32::<SHIFT_TO_WHOLE_TEXELS>(positions)
        };
        let columns = if strip.max_step <= ONE_TEXEL {
            unrolled!(|lane| {
                let picks = picks_of(lane);
                _mm512_permutexvar_epi32(
                    picks,
                    cast(*window::<16>(texels, starts.texel_index[lane] as usize)),
                )
            })
        } else {
            unrolled!(|lane| {
                let [low, high]: [__m512i; 2] =
                    cast(*window::<32>(texels, starts.texel_index[lane] as usize));
                _mm512_permutex2var_epi32(low, picks_of(lane), high)
            })
        };
        let tile_rows = transpose(columns);
        let tile_rows = unrolled!(|index| shaded::<IS_LIT>(tile_rows[index], strip));

        let pixels = &mut band.pixels[strip.x..];
        let mut update_row = |index: usize, draw_over: &dyn Fn(__m512i) -> __m512i| {
            let row = &mut pixels[index * band.pitch..][..TILE];
            let row: &mut [u32; TILE] = row.try_into().expect("the range has that length");
            *row = cast(draw_over(cast(*row)));
        };
        if is_whole_tile {
            unrolled!(|index| update_row(index, &|_| tile_rows[index]));
            continue;
        }
        unrolled!(|index| if index < rows.len() {
            let y = _mm512_set1_epi32((rows.start + index) as i32);
            let is_below_top = _mm512_cmple_epi32_mask(cast(strip.top), y);
            let is_above_bottom = _mm512_cmplt_epi32_mask(y, cast(strip.bottom));
            let mut is_shown = is_below_top & is_above_bottom;
            if IS_CUTOUT {
                // A texel is visible if its top bit is set, which makes it negative.
                is_shown &= _mm512_cmplt_epi32_mask(tile_rows[index], _mm512_setzero_si512());
            }
            update_row(index, &|behind| _mm512_mask_mov_epi32(behind, is_shown, tile_rows[index]));
        });
    }
}

#[inline]
#[target_feature(enable = "avx512bw")]
fn shaded<const IS_LIT: bool>(row: __m512i, strip: &Strip) -> __m512i {
    if IS_LIT { shade(row, cast(strip.light), cast(strip.fog)) } else { row }
}

/// Draws a tile of a near wall straight from an 8x8 block of texels, with no transpose. Returns `false` if the tile's
/// texels do not fit in such a block.
#[inline]
#[target_feature(enable = "avx512bw,popcnt")]
fn try_draw_magnified_tile<const IS_LIT: bool>(strip: &Strip, texels: &[u32], band: &mut Band) -> bool {
    const BLOCK_SIDE: usize = 8;
    const MAX_STEP: i32 = (BLOCK_SIDE as i32 - 1) * ONE_TEXEL / TILE as i32;
    if strip.max_step > MAX_STEP {
        return false;
    }
    let [offsets, origins, steps]: [__m512i; 3] = cast([strip.offset, strip.origin, strip.step]);
    // One bit for each lane that shows a different texture column than the previous lane.
    let column_changes = _mm512_cmpneq_epi32_mask(offsets, _mm512_alignr_epi32::<15>(offsets, offsets)) & !1;
    if column_changes.count_ones() >= BLOCK_SIDE as u32 {
        return false;
    }
    let first_rows =
        _mm512_add_epi32(origins, _mm512_mullo_epi32(steps, _mm512_set1_epi32(band.rows.start as i32)));
    let block_top = _mm512_reduce_min_epi32(first_rows) >> FRACTION_BITS;
    let first_rows_in_block = _mm512_sub_epi32(first_rows, _mm512_set1_epi32(block_top << FRACTION_BITS));
    let fifteen_steps = _mm512_sub_epi32(_mm512_slli_epi32::<4>(steps), steps);
    let last_rows_in_block = _mm512_add_epi32(first_rows_in_block, fifteen_steps);
    if _mm512_cmpge_epi32_mask(last_rows_in_block, _mm512_set1_epi32(BLOCK_SIDE as i32 * ONE_TEXEL)) != 0 {
        return false;
    }

    // The column of the block that each lane shows is a running count of the changes.
    let zero = _mm512_setzero_si512();
    let mut block_columns = _mm512_maskz_set1_epi32(column_changes, 1);
    block_columns = _mm512_add_epi32(block_columns, _mm512_alignr_epi32::<15>(block_columns, zero));
    block_columns = _mm512_add_epi32(block_columns, _mm512_alignr_epi32::<14>(block_columns, zero));
    block_columns = _mm512_add_epi32(block_columns, _mm512_alignr_epi32::<12>(block_columns, zero));
    block_columns = _mm512_add_epi32(block_columns, _mm512_alignr_epi32::<8>(block_columns, zero));
    let column_starts = _mm512_slli_epi32::<{ SHIFT_TO_WHOLE_TEXELS + BLOCK_SIDE.ilog2() }>(block_columns);
    let mut positions = _mm512_add_epi32(first_rows_in_block, column_starts);
    let mut picks_of_next_row = || {
        let picks = _mm512_srli_epi32::<SHIFT_TO_WHOLE_TEXELS>(positions);
        positions = _mm512_add_epi32(positions, steps);
        picks
    };

    // When these run out, lane 0 is loaded again, and nothing is picked from it.
    let mut lanes_to_load = column_changes | 1;
    let mut load_column = || {
        let lane = lanes_to_load.trailing_zeros() as usize % TILE;
        lanes_to_load &= lanes_to_load.wrapping_sub(1);
        cast::<_, __m256i>(*window::<BLOCK_SIDE>(texels, (strip.offset[lane] + block_top) as usize))
    };
    let mut load_two_columns =
        || _mm512_inserti64x4::<1>(_mm512_castsi256_si512(load_column()), load_column());
    let pitch = band.pitch;
    let pixels = &mut band.pixels[strip.x..];
    let mut store_row = |index: usize, row: __m512i| {
        pixels[index * pitch..][..TILE]
            .copy_from_slice(&cast::<_, [u32; TILE]>(shaded::<IS_LIT>(row, strip)));
    };

    let columns_0_1 = load_two_columns();
    let columns_2_3 = load_two_columns();
    if column_changes.count_ones() < 4 {
        unrolled!(|index| {
            let picks = picks_of_next_row();
            store_row(index, _mm512_permutex2var_epi32(columns_0_1, picks, columns_2_3));
        });
        return true;
    }
    let columns_4_5 = load_two_columns();
    let columns_6_7 = load_two_columns();
    let is_in_right_half = _mm512_cmpge_epi32_mask(block_columns, _mm512_set1_epi32(4));
    unrolled!(|index| {
        let picks = picks_of_next_row();
        let from_left_half = _mm512_permutex2var_epi32(columns_0_1, picks, columns_2_3);
        let from_right_half = _mm512_permutex2var_epi32(columns_4_5, picks, columns_6_7);
        store_row(index, _mm512_mask_mov_epi32(from_left_half, is_in_right_half, from_right_half));
    });
    true
}

/// Transposes 16x16 values: first within each 4x4 block, and then the blocks themselves.
#[inline]
#[target_feature(enable = "avx512f")]
fn transpose([a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]: [__m512i; TILE]) -> [__m512i; TILE] {
    let transpose_blocks = |a, b, c, d| {
        let ab_low = _mm512_unpacklo_epi32(a, b);
        let ab_high = _mm512_unpackhi_epi32(a, b);
        let cd_low = _mm512_unpacklo_epi32(c, d);
        let cd_high = _mm512_unpackhi_epi32(c, d);
        [
            _mm512_unpacklo_epi64(ab_low, cd_low),
            _mm512_unpackhi_epi64(ab_low, cd_low),
            _mm512_unpacklo_epi64(ab_high, cd_high),
            _mm512_unpackhi_epi64(ab_high, cd_high),
        ]
    };
    let first = transpose_blocks(a, b, c, d);
    let second = transpose_blocks(e, f, g, h);
    let third = transpose_blocks(i, j, k, l);
    let fourth = transpose_blocks(m, n, o, p);
    let even_blocks = |left, right| _mm512_shuffle_i32x4::<0b10_00_10_00>(left, right);
    let odd_blocks = |left, right| _mm512_shuffle_i32x4::<0b11_01_11_01>(left, right);
    let mut rows = [a; TILE];
    for row in 0..4 {
        let left_even = even_blocks(first[row], second[row]);
        let left_odd = odd_blocks(first[row], second[row]);
        let right_even = even_blocks(third[row], fourth[row]);
        let right_odd = odd_blocks(third[row], fourth[row]);
        rows[row] = even_blocks(left_even, right_even);
        rows[row + 4] = even_blocks(left_odd, right_odd);
        rows[row + 8] = odd_blocks(left_even, right_even);
        rows[row + 12] = odd_blocks(left_odd, right_odd);
    }
    rows
}
