//! Draws an item or a prop. It faces the camera, so all its columns show the same rows of texels.
//!
//! It is drawn by rows, without tiles: each texel row is scaled once, and copied to every frame row that shows it.

use std::ops::Range;

use super::kernel::{KernelOperations, ROWS_SCALED_AT_ONCE};
use crate::engine::render::column::{Column, FRACTION_BITS};
use crate::engine::render::light::Shade;
use crate::engine::render::sprite::Sprite;
use crate::engine::render::{Camera, Frame};
use crate::format::texture::Mipmaps;

/// Marks a column in which a wall hides the sprite.
const HIDDEN: u32 = u32::MAX;

/// Buffers that are reused for every sprite.
#[derive(Default)]
pub struct UprightPainter {
    /// For each column of the frame, where its column of texels starts.
    offsets: Vec<u32>,
    /// A few rows of texels, at the width that they have in the frame.
    scaled_rows: Vec<u32>,
}

impl UprightPainter {
    pub fn prepare(&mut self, frame_width: usize) {
        self.offsets.resize(frame_width, HIDDEN);
        self.scaled_rows.resize(ROWS_SCALED_AT_ONCE * frame_width, 0);
    }

    /// Draws the sprite. Returns whether any of it is in front of the walls.
    #[inline(always)]
    pub fn draw(
        &mut self,
        kernel: impl KernelOperations,
        (sprite, mipmaps): (&Sprite, &Mipmaps),
        shade: Option<Shade>,
        camera: &Camera,
        wall_distances: &[f64],
        frame: &mut Frame,
    ) -> bool {
        let Some(part) = sprite.visible_part(camera, mipmaps) else { return false };
        let first_column = part.columns.start;
        let offsets = &mut self.offsets[part.columns.clone()];
        let wall_distances = &wall_distances[part.columns];
        if !wall_distances.iter().any(|&wall_distance| part.distance < wall_distance) {
            return false;
        }
        // With a copy, the compiler can see that no store changes the sprite, and vectorizes the loop.
        let sprite = sprite.clone();
        for (x, (offset, &wall_distance)) in
            (first_column as i32..).zip(offsets.iter_mut().zip(wall_distances))
        {
            let (crossing, is_seen) = sprite.crossing(camera, x, wall_distance);
            let offset_if_seen = Column::offset_of(mipmaps, part.column.mipmap_level, crossing);
            *offset = if is_seen { offset_if_seen as u32 } else { HIDDEN };
        }

        let texels = &mipmaps.texels()[mipmaps.level_start(part.column.mipmap_level) as usize..];
        let mut x = first_column;
        for run in offsets.chunk_by(|&left, &right| (left == HIDDEN) == (right == HIDDEN)) {
            if run[0] != HIDDEN {
                let source = Source { texels, offsets: run, column: part.column, shade };
                draw_run(kernel, &source, x, part.rows.clone(), &mut self.scaled_rows, frame);
            }
            x += run.len();
        }
        true
    }
}

/// The texels for a run of adjacent columns.
struct Source<'a> {
    texels: &'a [u32],
    offsets: &'a [u32],
    column: Column,
    shade: Option<Shade>,
}

#[inline(always)]
fn draw_run(
    kernel: impl KernelOperations,
    source: &Source,
    x: usize,
    rows: Range<i32>,
    scaled_rows: &mut [u32],
    frame: &mut Frame,
) {
    let width = source.offsets.len();
    let pitch = frame.pitch;
    let mut scaled_texel_rows = 0..0;
    for y in rows {
        let column = &source.column;
        let texel_row = ((column.first_texel_row + (y - column.top) * column.step) >> FRACTION_BITS) as usize;
        if texel_row >= scaled_texel_rows.end {
            scaled_texel_rows = texel_row..texel_row + ROWS_SCALED_AT_ONCE;
            kernel.scale_rows(scaled_rows, &source.texels[texel_row..], source.offsets, source.shade);
        }
        let scaled_row = &scaled_rows[(texel_row - scaled_texel_rows.start) * width..][..width];
        kernel.overlay_row(&mut frame.row(y as usize)[x..][..width], scaled_row, pitch);
    }
}
