//! The light along one row of floor or ceiling. It is computed at the ends of spans, and interpolated between them.

use super::field::{FieldPosition, field_position};
use super::shade::{LIGHT_BITS, Light, LightAtDistance};
use crate::engine::render::Camera;
use crate::engine::render::floor::FloorLine;

/// The bounds on log2 of a span's length in pixels.
pub const MIN_SPAN_BITS: u32 = 5;
pub const MAX_SPAN_BITS: u32 = 8;
/// Limits a span's length. The light has only four samples per cell side, so more spans would add nothing.
const MIN_SPANS_PER_CELL: f64 = 6.0;

#[derive(Clone, Copy)]
pub struct RowLight<'a> {
    light: LightAtDistance<'a>,
    /// Where the first span starts, and how far it is from one span to the next.
    start: FieldPosition,
    step: FieldPosition,
    span_bits: u32,
}

impl<'a> RowLight<'a> {
    #[inline(always)]
    pub fn new(light: &Light<'a>, camera: &Camera, line: &FloorLine) -> Self {
        let longest_span = camera.unit_wall_width() / line.distance / MIN_SPANS_PER_CELL;
        let span_bits = (longest_span as u32).max(1).ilog2().clamp(MIN_SPAN_BITS, MAX_SPAN_BITS);
        let start = field_position(line.position(0));
        let second_start = field_position(line.position(1 << span_bits));
        let step = [second_start[0].wrapping_sub(start[0]), second_start[1].wrapping_sub(start[1])];
        Self { light: light.at_distance(camera, line.distance), start, step, span_bits }
    }

    #[inline(always)]
    pub fn fog(&self) -> u32 {
        self.light.fog
    }

    /// The log2 of the length of this row's spans, in pixels.
    #[inline(always)]
    pub fn span_bits(&self) -> u32 {
        self.span_bits
    }

    /// Returns the light at the starts of several consecutive spans.
    #[inline(always)]
    pub fn at_starts_of_spans<const COUNT: usize>(&self, first_span: usize) -> [u32; COUNT] {
        self.light.colors_at(|index| {
            let span = (first_span as u32).wrapping_add(index as u32);
            let coordinate = |axis: usize| self.start[axis].wrapping_add(self.step[axis].wrapping_mul(span));
            [coordinate(0), coordinate(1)]
        })
    }

    /// Shades one pixel of the row. This defines what the kernels must do.
    pub fn shade(&self, texel: u32, x: usize) -> u32 {
        self.shade_between(self.at_ends_of_span(x), texel, x)
    }

    /// Returns the light at both ends of the span that holds column `x`.
    #[inline]
    pub fn at_ends_of_span(&self, x: usize) -> [u32; 2] {
        self.at_starts_of_spans(x >> self.span_bits)
    }

    #[inline(always)]
    pub fn shade_between(&self, ends: [u32; 2], texel: u32, x: usize) -> u32 {
        let span_length = 1 << self.span_bits;
        let offset = x as u32 % span_length;
        let [start, end] = ends.map(u32::to_le_bytes);
        let texel = texel.to_le_bytes();
        let fog = self.fog().to_le_bytes();
        u32::from_le_bytes(std::array::from_fn(|channel| {
            let light_times_span_length =
                u32::from(start[channel]) * (span_length - offset) + u32::from(end[channel]) * offset;
            let lit =
                (u32::from(texel[channel]) * light_times_span_length) >> (self.span_bits + LIGHT_BITS as u32);
            (lit.min(255) as u8).saturating_add(fog[channel])
        }))
    }
}
