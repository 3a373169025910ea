//! The light along one row of floor or ceiling. It is worked out at the ends of spans, and runs evenly between them.

use super::{Light, LightAtDistance, Shade};
use crate::render::Camera;
use crate::render::floor::FloorLine;

/// A span is this many pixels long.
pub const SPAN: usize = 32;

#[derive(Clone, Copy)]
pub struct RowLight<'a> {
    light: LightAtDistance<'a>,
    line: FloorLine,
}

impl<'a> RowLight<'a> {
    #[inline(always)]
    pub fn new(light: &Light<'a>, camera: &Camera, y: i32) -> Self {
        let line = FloorLine::of_row(camera, y);
        Self { light: light.at_distance(camera, line.distance, 1.0), line }
    }

    #[inline(always)]
    pub fn fog(&self) -> u32 {
        self.light.fog
    }

    #[inline(always)]
    pub fn at_start_of_span(&self, span: usize) -> u32 {
        self.light.light_at(self.line.position(span * SPAN)).light()
    }

    /// Shades some pixels of the row, one at a time. This defines what the kernels must do.
    #[inline(always)]
    pub fn shade(&self, mut pixels: &mut [u32], mut first_column: usize) {
        while !pixels.is_empty() {
            let start = self.at_start_of_span(first_column / SPAN).to_le_bytes().map(usize::from);
            let end = self.at_start_of_span(first_column / SPAN + 1).to_le_bytes().map(usize::from);
            let (in_this_span, rest) = pixels.split_at_mut((SPAN - first_column % SPAN).min(pixels.len()));
            for (pixel, offset) in in_this_span.iter_mut().zip(first_column % SPAN..) {
                let channel =
                    |index: usize| ((start[index] * (SPAN - offset) + end[index] * offset) / SPAN) as u8;
                *pixel = Shade { light: u32::from_le_bytes(std::array::from_fn(channel)), fog: self.fog() }
                    .apply(*pixel);
            }
            first_column += in_this_span.len();
            pixels = rest;
        }
    }
}
