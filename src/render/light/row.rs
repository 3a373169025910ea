//! The light along one row of floor or ceiling. It is worked out at the ends of spans, and runs evenly between them.

use super::{Light, LightAtDistance, Shade};
use crate::render::Camera;
use crate::render::floor::FloorLine;

/// A span's length in pixels is a power of two within these bounds.
const MIN_SPAN_BITS: u32 = 5;
pub const MAX_SPAN_BITS: u32 = 8;
/// A span is as long as this allows. The light is known at four points to a cell's side, so more would add nothing.
const MIN_SPANS_IN_A_CELL: f64 = 6.0;

#[derive(Clone, Copy)]
pub struct RowLight<'a> {
    light: LightAtDistance<'a>,
    line: FloorLine,
    span_bits: u32,
}

impl<'a> RowLight<'a> {
    #[inline(always)]
    pub fn new(light: &Light<'a>, camera: &Camera, y: i32) -> Self {
        let line = FloorLine::of_row(camera, y);
        let longest_span = camera.unit_wall_width() / line.distance / MIN_SPANS_IN_A_CELL;
        let span_bits = (longest_span as u32).max(1).ilog2().clamp(MIN_SPAN_BITS, MAX_SPAN_BITS);
        Self { light: light.at_distance(camera, line.distance, 1.0), line, span_bits }
    }

    #[inline(always)]
    pub fn fog(&self) -> u32 {
        self.light.fog
    }

    /// The spans of this row are `1 << span_bits` pixels long.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn span_bits(&self) -> u32 {
        self.span_bits
    }

    #[inline(always)]
    pub fn at_start_of_span(&self, span: usize) -> u32 {
        self.light.light_at(self.line.position(span << self.span_bits)).light()
    }

    /// Shades some pixels of the row, one at a time. This defines what the kernels must do.
    #[inline(always)]
    pub fn shade(&self, mut pixels: &mut [u32], mut first_column: usize) {
        let span_length = 1 << self.span_bits;
        while !pixels.is_empty() {
            let span = first_column >> self.span_bits;
            let first_offset = first_column % span_length;
            let start = self.at_start_of_span(span).to_le_bytes().map(usize::from);
            let end = self.at_start_of_span(span + 1).to_le_bytes().map(usize::from);
            let (in_this_span, rest) = pixels.split_at_mut((span_length - first_offset).min(pixels.len()));
            for (pixel, offset) in in_this_span.iter_mut().zip(first_offset..) {
                let channel = |index: usize| {
                    ((start[index] * (span_length - offset) + end[index] * offset) >> self.span_bits) as u8
                };
                *pixel = Shade { light: u32::from_le_bytes(std::array::from_fn(channel)), fog: self.fog() }
                    .apply(*pixel);
            }
            first_column += in_this_span.len();
            pixels = rest;
        }
    }
}
