//! Draws an item or a prop. It faces the camera, so all its columns show the same rows of texels.
//!
//! So it is drawn along rows, with no tiles: a row of texels is scaled once, and laid on each row that shows it.

use std::ops::Range;

use super::kernel::KernelOperations;
use crate::render::column::{Column, FRACTION_BITS};
use crate::render::light::Shade;
use crate::render::sprite::Sprite;
use crate::render::{Camera, Frame};
use crate::texture::Mipmaps;

/// Texels are looked up this many at a time, so that the loop is unrolled.
const GROUP: usize = 8;
/// This marks a column in which a wall hides the sprite.
const HIDDEN: u32 = u32::MAX;

/// The memory is kept from sprite to sprite.
#[derive(Default)]
pub struct UprightPainter {
    /// For each column of the frame, where its column of texels starts.
    offsets: Vec<u32>,
    /// One row of texels, at the size that it has in the frame.
    scaled_row: Vec<u32>,
}

impl UprightPainter {
    pub fn prepare(&mut self, frame_width: usize) {
        self.offsets.resize(frame_width, HIDDEN);
        self.scaled_row.resize(frame_width, 0);
    }

    /// Gives whether the walls left any of the sprite in view.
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
        // With a copy, the compiler can see that no store changes the sprite, and the loop runs in vector lanes.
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
                draw_run(kernel, &source, x, part.rows.clone(), &mut self.scaled_row, frame);
            }
            x += run.len();
        }
        true
    }
}

/// What some columns side by side show.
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
    scaled_row: &mut [u32],
    frame: &mut Frame,
) {
    let width = source.offsets.len();
    let pitch = frame.pitch;
    let scaled_row = &mut scaled_row[..width];
    let mut scaled_texel_row = None;
    for y in rows {
        let column = &source.column;
        let texel_row = (column.first_texel_row + (y - column.top) * column.step) >> FRACTION_BITS;
        if scaled_texel_row.replace(texel_row) != Some(texel_row) {
            look_up_texels(scaled_row, &source.texels[texel_row as usize..], source.offsets);
        }
        kernel.lay_over(&mut frame.row(y as usize)[x..][..width], scaled_row, source.shade, pitch);
    }
}

/// Inlined into a kernel, this might be turned into gathers, which on some processors are several times slower.
#[inline(never)]
fn look_up_texels(scaled_row: &mut [u32], texels: &[u32], offsets: &[u32]) {
    let (offset_groups, last_offsets) = offsets.as_chunks::<GROUP>();
    let (groups, _) = scaled_row.as_chunks_mut::<GROUP>();
    for (group, offsets) in groups.iter_mut().zip(offset_groups) {
        for (texel, &offset) in group.iter_mut().zip(offsets) {
            *texel = texels[offset as usize];
        }
    }
    for (texel, &offset) in scaled_row[offset_groups.len() * GROUP..].iter_mut().zip(last_offsets) {
        *texel = texels[offset as usize];
    }
}
