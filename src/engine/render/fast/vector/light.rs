//! Light and fog. Each channel of a light takes 16 bits, so a vector of pixels has two vectors of light.

use std::ops::Range;

use super::{MAX_LANES, apart, columns_of};
use crate::engine::render::fast::simd::Simd;
use crate::engine::render::light::{LIGHT_BITS, MAX_SPAN_BITS, MIN_SPAN_BITS, RowLight};

const _: () = assert!(LIGHT_BITS as u32 + MAX_SPAN_BITS == 15, "`Simd::scale_channels` shifts by that much");

/// The most pixels of a row that are lit at a time.
const MAX_SEGMENT: usize = 2048;
const MAX_SPANS: usize = (MAX_SEGMENT >> MIN_SPAN_BITS) + MAX_LANES;

#[inline(always)]
fn in_each_half<S: Simd>(simd: S, value: usize) -> S::Vector {
    simd.splat(value as u32 * 0x0001_0001)
}

/// A `Shade` in each lane.
#[derive(Clone, Copy)]
pub struct Shades<S: Simd> {
    simd: S,
    /// The light is multiplied by the longest span's length, so that each step within a span is an integer.
    light: [S::Vector; 2],
    fog: S::Vector,
}

impl<S: Simd> Shades<S> {
    #[inline(always)]
    pub fn new(simd: S, light: S::Vector, fog: S::Vector) -> Self {
        let even = simd.multiply_halves(light, in_each_half(simd, 1 << MAX_SPAN_BITS));
        Self { simd, light: [even, simd.and(light, simd.splat(0xFF00_FF00))], fog }
    }

    #[inline(always)]
    pub fn apply(&self, texels: S::Vector) -> S::Vector {
        self.simd.add_channels(self.simd.scale_channels(texels, self.light), self.fog)
    }

    #[inline(always)]
    pub fn apply_to_all(&self, rows: &mut [S::Vector]) {
        for row in rows {
            *row = self.apply(*row);
        }
    }
}

#[inline(always)]
pub fn shade_floors<S: Simd, const ROWS: usize>(
    simd: S,
    mut rows: [&mut [u32]; ROWS],
    light: &RowLight,
    first_column: usize,
) {
    for segment in segments(rows[0].len()) {
        let column = first_column + segment.start;
        let mut spans = Spans::new(light, column);
        spans.find_lights(simd, light, first_column + segment.end);
        spans.shade(simd, columns_of(&mut rows, segment), column);
    }
}

/// Splits this many pixels into parts that each fit in one `Spans`.
#[inline(always)]
pub fn segments(length: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(MAX_SEGMENT).map(move |start| start..length.min(start + MAX_SEGMENT))
}

/// The light along one segment of a row. Each value holds two channels: blue and red, or green and alpha.
pub struct Spans {
    /// The light at the start of each span, in the scale of `Shades`.
    starts: [[u32; MAX_SPANS]; 2],
    /// How much it grows from one pixel to the next.
    slopes: [[u32; MAX_SPANS]; 2],
    span_bits: u32,
    first_span: usize,
    fog: u32,
}

impl Spans {
    #[inline(always)]
    pub fn new(row: &RowLight, first_column: usize) -> Self {
        let span_bits = row.span_bits();
        Self {
            starts: [[0; _]; 2],
            slopes: [[0; _]; 2],
            span_bits,
            first_span: first_column >> span_bits,
            fog: row.fog(),
        }
    }

    /// Finds the light up to this column. It is not a part of `new`, which would then copy the arrays.
    #[inline(always)]
    pub fn find_lights<S: Simd>(&mut self, simd: S, row: &RowLight, end_column: usize) {
        apart(
            simd,
            #[inline(always)]
            move || {
                let row = *row;
                let span_count = end_column.div_ceil(1 << self.span_bits) - self.first_span;
                let mut lights = [0; MAX_SPANS + MAX_LANES];
                let groups =
                    lights.as_chunks_mut::<MAX_LANES>().0.iter_mut().take(span_count / MAX_LANES + 1);
                for (index, lights) in groups.enumerate() {
                    *lights = row.at_starts_of_spans(self.first_span + index * MAX_LANES);
                }
                for span in (0..span_count.min(MAX_SPANS)).step_by(S::LANES) {
                    self.set_lights(simd, span, simd.load(&lights[span..]), simd.load(&lights[span + 1..]));
                }
            },
        );
    }

    /// Sets one span for each lane, from the light at its two ends.
    #[inline(always)]
    fn set_lights<S: Simd>(&mut self, simd: S, span: usize, at_start: S::Vector, at_end: S::Vector) {
        let scale = in_each_half(simd, 1 << (MAX_SPAN_BITS - self.span_bits));
        let low_bytes = simd.splat(0x00FF_00FF);
        for (half, shift) in [0, 8].into_iter().enumerate() {
            let start = simd.and(simd.shift_right(at_start, shift), low_bytes);
            let end = simd.and(simd.shift_right(at_end, shift), low_bytes);
            let slope = simd.multiply_halves(simd.subtract_halves(end, start), scale);
            simd.store(&mut self.starts[half][span..], simd.shift_left(start, MAX_SPAN_BITS));
            simd.store(&mut self.slopes[half][span..], slope);
        }
    }

    /// Shades pixels of the segment that are already drawn.
    #[inline(always)]
    pub fn shade<S: Simd, const ROWS: usize>(
        &self,
        simd: S,
        mut rows: [&mut [u32]; ROWS],
        first_column: usize,
    ) {
        let length = rows[0].len();
        let mut start = 0;
        while start < length {
            let end = length.min(start + self.rest_of_span(first_column + start));
            let ramp = self.ramp_from(simd, first_column + start);
            for row in &mut rows {
                ramp.shade(&mut row[start..end]);
            }
            start = end;
        }
    }

    /// The number of pixels from this column of the frame to the end of its span.
    #[inline(always)]
    pub fn rest_of_span(&self, column: usize) -> usize {
        (1 << self.span_bits) - column % (1 << self.span_bits)
    }

    /// Returns the light from this column of the frame to the end of its span.
    #[inline(always)]
    pub fn ramp_from<S: Simd>(&self, simd: S, column: usize) -> Ramp<S> {
        const LANE_NUMBERS: [[u16; 2]; MAX_LANES] =
            [[0; 2], [1; 2], [2; 2], [3; 2], [4; 2], [5; 2], [6; 2], [7; 2]];
        let span = (column >> self.span_bits) - self.first_span;
        let lane_numbers = simd.load(bytemuck::cast_ref::<_, [u32; MAX_LANES]>(&LANE_NUMBERS));
        let offsets = simd.add_halves(lane_numbers, in_each_half(simd, column % (1 << self.span_bits)));
        let fog = simd.splat(self.fog);
        let mut ramp = Ramp { shades: Shades { simd, light: [fog; 2], fog }, step: [fog; 2] };
        for half in 0..2 {
            let slope = simd.splat(self.slopes[half][span]);
            ramp.shades.light[half] =
                simd.add_halves(simd.splat(self.starts[half][span]), simd.multiply_halves(slope, offsets));
            ramp.step[half] = simd.multiply_halves(slope, in_each_half(simd, S::LANES));
        }
        ramp
    }
}

/// The light within one span.
#[derive(Clone, Copy)]
pub struct Ramp<S: Simd> {
    /// The shades of the next vector of pixels, and how much the light grows from one vector to the next.
    pub shades: Shades<S>,
    step: [S::Vector; 2],
}

impl<S: Simd> Ramp<S> {
    #[inline(always)]
    fn shade(mut self, pixels: &mut [u32]) {
        let simd = self.shades.simd;
        let mut groups = pixels.chunks_exact_mut(S::LANES);
        for group in &mut groups {
            simd.store(group, self.shades.apply(simd.load(group)));
            self.advance();
        }
        let rest = groups.into_remainder();
        let Some(last) = rest.len().checked_sub(1) else { return };
        // Loops of a fixed length are faster here than calls to copy. The spare lanes are overwritten.
        let mut group = [0; MAX_LANES];
        for lane in 0..S::LANES {
            group[lane] = rest[lane.min(last)];
        }
        let shaded = self.shades.apply(simd.load(&group));
        simd.store(&mut group, shaded);
        for lane in (0..S::LANES).rev() {
            rest[lane.min(last)] = group[lane];
        }
    }

    /// Moves on to the next vector.
    #[inline(always)]
    pub fn advance(&mut self) {
        for half in 0..2 {
            self.shades.light[half] = self.shades.simd.add_halves(self.shades.light[half], self.step[half]);
        }
    }
}
