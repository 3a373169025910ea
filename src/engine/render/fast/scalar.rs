//! The kernel for any processor.

use std::array;
use std::hint::black_box;
use std::sync::Arc;

use super::kernel::{Band, KernelOperations, ROWS_SCALED_AT_ONCE};
use super::strip::{Strip, TILE};
use crate::engine::render::column::FRACTION_BITS;
use crate::engine::render::floor::TexturedRow;
use crate::engine::render::light::{MAX_SPAN_BITS, RowLight, Shade};
use crate::format::texture::{Mipmaps, is_visible};

const HALF_TILE: usize = TILE / 2;

#[derive(Clone, Copy)]
pub struct Scalar;

impl KernelOperations for Scalar {
    #[inline(always)]
    fn vectorize<R>(self, code: impl FnOnce() -> R) -> R {
        code()
    }

    fn draw_tiles<const IS_CUTOUT: bool, const IS_LIT: bool>(
        self,
        strips: &[Strip],
        textures: &[Arc<Mipmaps>],
        band: &mut Band,
    ) {
        let rows = band.rows.clone();
        for strip in strips.iter().filter(|strip| strip.touches(&rows)) {
            let texels = textures[strip.texture].texels();
            if IS_CUTOUT || !strip.covers(&rows) {
                draw_part_of_tile::<IS_CUTOUT, IS_LIT>(strip, texels, band);
            } else if strip.shows_two_texels_at_most_in(HALF_TILE) {
                draw_whole_tile_of_near_wall::<IS_LIT>(strip, texels, band);
            } else {
                draw_whole_tile::<IS_LIT>(strip, texels, band);
            }
        }
    }

    #[inline(always)]
    fn draw_floor(self, pixels: &mut [u32], row: &TexturedRow, first_column: usize) {
        let texels = row.level.lines_along(0);
        let pitch = row.level.pitch();
        let shift = u32::BITS - row.level.side_bits();
        let [mut u, mut v] = row.position(first_column);
        let [u_step, v_step] = row.step;
        for pixel in pixels {
            *pixel = texels[(u64::from(v) >> shift) as usize * pitch + (u64::from(u) >> shift) as usize];
            u = u.wrapping_add_signed(u_step);
            v = v.wrapping_add_signed(v_step);
        }
    }

    #[inline(always)]
    fn shade_floor(self, mut pixels: &mut [u32], light: &RowLight, first_column: usize) {
        let span_length = 1 << light.span_bits();
        let mut span = first_column >> light.span_bits();
        let mut offset = first_column % span_length;
        let [mut start_light] = light.at_starts_of_spans(span);
        while !pixels.is_empty() {
            let [end_light] = light.at_starts_of_spans(span + 1);
            let (in_this_span, rest) = pixels.split_at_mut((span_length - offset).min(pixels.len()));
            shade_span(in_this_span, light, [start_light, end_light], offset);
            start_light = end_light;
            span += 1;
            offset = 0;
            pixels = rest;
        }
    }

    fn scale_rows(self, rows: &mut [u32], texels: &[u32], offsets: &[u32]) {
        let width = offsets.len();
        let (first, rest) = rows.split_at_mut(width);
        let (second, rest) = rest.split_at_mut(width);
        let (third, rest) = rest.split_at_mut(width);
        let fourth = &mut rest[..width];
        for (x, &offset) in offsets.iter().enumerate() {
            let column = &texels[offset as usize..][..ROWS_SCALED_AT_ONCE];
            [first[x], second[x], third[x], fourth[x]] = [column[0], column[1], column[2], column[3]];
        }
    }

    #[inline(always)]
    fn overlay_row(self, pixels: &mut [u32], texels: &[u32], shade: Option<Shade>, _pitch: usize) {
        for (pixel, &texel) in pixels.iter_mut().zip(texels) {
            if is_visible(texel) {
                *pixel = shade.map_or(texel, |shade| shade.apply(texel));
            }
        }
    }
}

/// Shades one span. Works on 16-bit channels of several pixels at once, so that any processor can vectorize it.
fn shade_span(pixels: &mut [u32], row: &RowLight, [start_light, end_light]: [u32; 2], offset: usize) {
    const GROUP: usize = 8;
    const CHANNELS: usize = 4 * GROUP;
    let in_each_pixel = |color: u32| -> [u8; CHANNELS] { bytemuck::cast([color; GROUP]) };
    let start = in_each_pixel(start_light).map(u16::from);
    let end = in_each_pixel(end_light).map(u16::from);
    let fog = in_each_pixel(row.fog());
    // The light is multiplied by the longest span's length, so that each step is an integer.
    let mut lights = [0; CHANNELS];
    let mut steps = [0; CHANNELS];
    for channel in 0..CHANNELS {
        let slope = end[channel].wrapping_sub(start[channel]) << (MAX_SPAN_BITS - row.span_bits());
        let gain = slope.wrapping_mul((offset + channel / 4) as u16);
        lights[channel] = (start[channel] << MAX_SPAN_BITS).wrapping_add(gain);
        steps[channel] = slope.wrapping_mul(GROUP as u16);
    }
    let (groups, rest) = pixels.as_chunks_mut::<GROUP>();
    let mut last_group = [0; GROUP];
    for (copy, pixel) in last_group.iter_mut().zip(&*rest) {
        *copy = *pixel;
    }
    for index in 0..groups.len() + usize::from(!rest.is_empty()) {
        let channels: &mut [u8; CHANNELS] =
            bytemuck::cast_mut(groups.get_mut(index).unwrap_or(&mut last_group));
        for channel in 0..CHANNELS {
            let doubled = u16::from(channels[channel]) * 2;
            let lit = ((u32::from(doubled) * u32::from(lights[channel])) >> u16::BITS) as i16;
            channels[channel] = (lit.clamp(0, 255) as u8).saturating_add(fog[channel]);
            lights[channel] = lights[channel].wrapping_add(steps[channel]);
        }
    }
    for (pixel, copy) in rest.iter_mut().zip(last_group) {
        *pixel = copy;
    }
}

#[inline(always)]
fn shaded<const IS_LIT: bool>(texel: u32, strip: &Strip, lane: usize) -> u32 {
    if IS_LIT { Shade { light: strip.light[lane], fog: strip.fog[lane] }.apply(texel) } else { texel }
}

/// The index of the texel that a lane shows in this row of the frame, in fixed point.
fn texel_position(strip: &Strip, lane: usize, y: i32) -> u64 {
    let texel_row = strip.texel_row(lane, y);
    ((strip.offset[lane] as u64) << FRACTION_BITS) + u64::from(texel_row as u32)
}

fn draw_whole_tile<const IS_LIT: bool>(strip: &Strip, texels: &[u32], band: &mut Band) {
    // The number of columns that stay in registers and are stored together.
    const GROUP: usize = 4;
    let top = band.rows.start as i32;
    for first_lane in (0..TILE).step_by(GROUP) {
        let mut positions: [u64; GROUP] =
            array::from_fn(|index| texel_position(strip, first_lane + index, top));
        let steps: [u64; GROUP] = array::from_fn(|index| strip.step[first_lane + index] as u64);
        for row in band.pixels.chunks_mut(band.pitch) {
            let pixels = &mut row[strip.x + first_lane..][..GROUP];
            let texel_of = |index: usize| texels[(positions[index] >> FRACTION_BITS) as usize];
            pixels.copy_from_slice(&array::from_fn::<_, GROUP, _>(|index| {
                shaded::<IS_LIT>(texel_of(index), strip, first_lane + index)
            }));
            positions = array::from_fn(|index| positions[index] + steps[index]);
        }
    }
}

/// Draws a tile where each column shows at most two texels per half, so that each row is one vector select.
fn draw_whole_tile_of_near_wall<const IS_LIT: bool>(strip: &Strip, texels: &[u32], band: &mut Band) {
    for (half, top) in
        band.pixels.chunks_mut(HALF_TILE * band.pitch).zip(band.rows.clone().step_by(HALF_TILE))
    {
        let mut upper = [0; TILE];
        let mut lower = [0; TILE];
        // After the shift below, a position is negative once it reaches the next texel.
        let mut positions = [0; TILE];
        for lane in 0..TILE {
            let position = texel_position(strip, lane, top as i32);
            let pair = &texels[(position >> FRACTION_BITS) as usize..][..2];
            upper[lane] = shaded::<IS_LIT>(pair[0], strip, lane);
            lower[lane] = shaded::<IS_LIT>(pair[1], strip, lane);
            positions[lane] = i32::from(position as u16) << (31 - FRACTION_BITS);
        }
        // Without `black_box`, the compiler keeps each lane in a register of its own.
        let (upper, lower, positions) = black_box((&upper, &lower, &mut positions));
        for row in half.chunks_mut(band.pitch) {
            blend_and_step(&mut row[strip.x..][..TILE], [upper, lower], positions, &strip.step);
        }
    }
}

#[inline(always)]
fn blend_and_step(
    pixels: &mut [u32],
    [upper, lower]: [&[u32; TILE]; 2],
    positions: &mut [i32; TILE],
    steps: &[i32; TILE],
) {
    let row: [u32; TILE] = array::from_fn(|lane| {
        let mask_of_lower = (positions[lane] >> 31) as u32;
        (upper[lane] & !mask_of_lower) | (lower[lane] & mask_of_lower)
    });
    *positions = array::from_fn(|lane| positions[lane].wrapping_add(steps[lane] << (31 - FRACTION_BITS)));
    pixels.copy_from_slice(&row);
}

fn draw_part_of_tile<const IS_CUTOUT: bool, const IS_LIT: bool>(
    strip: &Strip,
    texels: &[u32],
    band: &mut Band,
) {
    let band_top = band.rows.start as i32;
    let band_bottom = band.rows.end as i32;
    for lane in 0..TILE {
        let top = strip.top[lane].max(band_top);
        let bottom = strip.bottom[lane].min(band_bottom);
        let mut position = texel_position(strip, lane, top);
        for y in top..bottom {
            let texel = texels[(position >> FRACTION_BITS) as usize];
            if !IS_CUTOUT || is_visible(texel) {
                band.pixels[(y - band_top) as usize * band.pitch + strip.x + lane] =
                    shaded::<IS_LIT>(texel, strip, lane);
            }
            position += strip.step[lane] as u64;
        }
    }
}
