//! One row of floor or ceiling, in true perspective.
//!
//! Positions on the map are in fixed point. The high 32 bits are the cell, and the low 32 are the place within it.

use std::time::Duration;

use glam::IVec2;

use super::{Camera, Look, Surface};
use crate::format::texture::{Flat, FlatLevel};

const FRACTION_BITS: u32 = 32;

/// How many texels in depth one row may cover. A pixel covers more floor in depth than in width, and a mipmap chosen
/// for the depth would blur the width.
const MAX_TEXELS_IN_DEPTH: f64 = 3.0;

/// What a row of the frame shows where no wall hides it.
#[derive(Clone, Copy)]
pub enum Backdrop<'a> {
    Color(u32),
    Texture(TexturedRow<'a>),
}

impl<'a> Backdrop<'a> {
    #[inline]
    pub fn new(surface: &'a Surface, line: &FloorLine, time: Duration) -> Self {
        match surface {
            Surface::Color(color) => Self::Color(*color),
            Surface::Texture(picture) => Self::Texture(line.textured(picture.flat(time))),
        }
    }

    #[inline]
    pub fn color_at(&self, x: usize) -> u32 {
        match self {
            Self::Color(color) => *color,
            Self::Texture(row) => row.texel(x),
        }
    }
}

/// The line across the map that one row of the frame shows. Column `x` shows the position `start + x * step`.
#[derive(Clone, Copy)]
pub struct FloorLine {
    pub distance: f64,
    start: [i64; 2],
    step: [i64; 2],
    /// Selects the mipmap level.
    cells_per_pixel: f64,
}

impl FloorLine {
    #[inline]
    pub fn of_row(camera: &Camera, y: i32) -> Self {
        let rows_from_horizon = (f64::from(y) + 0.5 - camera.horizon()).abs().max(0.5);
        let distance = camera.unit_wall_height / 2.0 / rows_from_horizon;
        let start = camera.position + camera.ray(0) * distance;
        let step = camera.plane * (camera.column_width * distance);
        let depth_of_row = distance / rows_from_horizon;
        Self {
            distance,
            start: start.to_array().map(to_fixed_point),
            step: step.to_array().map(to_fixed_point),
            cells_per_pixel: step.length().max(depth_of_row / MAX_TEXELS_IN_DEPTH),
        }
    }

    /// Returns the line used to find floor kinds with their own texture, or `None` if the row cannot show any.
    ///
    /// Uses the line of the row below. A wall's height is rounded down, so the row just under a wall can look into
    /// the wall's own cell, and would draw a dotted line of the level's floor there.
    #[inline]
    pub fn for_floor_kinds(camera: &Camera, look: &Look, y: i32) -> Option<Self> {
        if !look.has_floor_kinds() || y < camera.first_floor_row() {
            return None;
        }
        Some(Self::of_row(camera, y + 1))
    }

    #[inline]
    pub fn cell_at(&self, x: usize) -> IVec2 {
        IVec2::from_array(self.position(x).map(|coordinate| (coordinate >> FRACTION_BITS) as i32))
    }

    /// The first column to the right of `x` that shows another cell. It may be far beyond the frame.
    #[inline]
    pub fn end_of_cell_at(&self, x: usize) -> usize {
        let mut steps_within_cell = u64::from(u32::MAX);
        for (coordinate, step) in self.position(x).into_iter().zip(self.step) {
            if step == 0 {
                continue;
            }
            let fraction = coordinate as u32;
            let room_ahead = if step > 0 { u32::MAX - fraction } else { fraction };
            steps_within_cell = steps_within_cell.min(u64::from(room_ahead) / step.unsigned_abs());
        }
        (x + 1).saturating_add(steps_within_cell as usize)
    }

    #[inline]
    pub fn position(&self, x: usize) -> [i64; 2] {
        [0, 1].map(|axis| self.start[axis].wrapping_add(self.step[axis].wrapping_mul(x as i64)))
    }

    /// Returns the row with this texture on every cell.
    #[inline]
    pub fn textured<'a>(&self, flat: &'a Flat) -> TexturedRow<'a> {
        TexturedRow {
            level: flat.level_for(self.cells_per_pixel),
            start: self.start.map(|coordinate| coordinate as u32),
            step: self.step.map(|step| step as i32),
        }
    }
}

#[inline(always)]
pub fn to_fixed_point(cells: f64) -> i64 {
    const ONE_CELL: f64 = (1u64 << FRACTION_BITS) as f64;
    (cells * ONE_CELL) as i64
}

/// A row of a textured floor. Column `x` shows the texel at `start + x * step`; both are fractions, so they wrap in
/// each cell.
#[derive(Clone, Copy)]
pub struct TexturedRow<'a> {
    pub level: &'a FlatLevel,
    pub start: [u32; 2],
    pub step: [i32; 2],
}

impl TexturedRow<'_> {
    #[inline(always)]
    pub fn position(&self, x: usize) -> [u32; 2] {
        [0, 1].map(|axis| self.start[axis].wrapping_add((self.step[axis] as u32).wrapping_mul(x as u32)))
    }

    /// Whether both rows show the same places of their textures, in every column.
    #[inline(always)]
    pub fn is_aligned_with(&self, other: &Self) -> bool {
        (self.start, self.step, self.level.side_bits()) == (other.start, other.step, other.level.side_bits())
    }

    /// The column or row of texels that a coordinate falls in.
    #[inline(always)]
    fn texel_coordinate(&self, coordinate: u32) -> usize {
        (u64::from(coordinate) >> (FRACTION_BITS - self.level.side_bits())) as usize
    }

    #[inline(always)]
    pub fn texel(&self, x: usize) -> u32 {
        let [u, v] = self.position(x);
        let row_start = self.texel_coordinate(v) * self.level.pitch();
        self.level.lines_along(0)[row_start + self.texel_coordinate(u)]
    }
}
