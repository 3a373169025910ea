//! A strip is sixteen columns side by side that show one texture. Each column is one lane of a vector.

use std::ops::Range;

use crate::engine::render::column::{Column, FRACTION_BITS};
use crate::format::texture::Mipmaps;

/// The width of a strip, and the side of a tile, in pixels.
pub const TILE: usize = 16;

#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub struct Strip {
    /// Each column fills the rows `top..bottom` of the frame. The range is empty for a column that is not drawn.
    pub top: [i32; TILE],
    pub bottom: [i32; TILE],
    /// The index of the first texel of each column of the texture.
    pub offset: [i32; TILE],
    /// The texel row that row 0 of the frame would show, in fixed point. May have wrapped around.
    pub origin: [i32; TILE],
    /// Texel rows per pixel row, in fixed point.
    pub step: [i32; TILE],
    /// The two parts of each column's shade. They are set only in a scene with light.
    pub light: [u32; TILE],
    pub fog: [u32; TILE],
    /// The column of the frame that the first lane is in.
    pub x: usize,
    /// The rows that at least one column fills.
    pub touched_rows: Range<usize>,
    /// The rows that every column fills.
    pub covered_rows: Range<usize>,
    /// The rows where none of the sixteen columns shows floor or ceiling. Set only for walls.
    pub rows_without_backdrop: Range<usize>,
    pub max_step: i32,
    /// An index into the textures that the strip is drawn with.
    pub texture: usize,
}

impl Strip {
    /// Returns where the strip for `first_column` starts. At the right edge it starts earlier, to stay in the frame.
    pub fn left_edge(first_column: usize, frame_width: usize) -> usize {
        first_column.min(frame_width.saturating_sub(TILE))
    }

    /// Fills the strip. `column_in_lane` returns a lane's column, and whether it is drawn.
    #[inline(always)]
    pub fn fill(
        &mut self,
        x: usize,
        mipmaps: &Mipmaps,
        mut column_in_lane: impl FnMut(usize) -> (Column, bool),
    ) {
        let mut mipmap_levels = [0; TILE];
        for (lane, mipmap_level) in mipmap_levels.iter_mut().enumerate() {
            let (column, is_drawn) = column_in_lane(lane);
            self.top[lane] = if is_drawn { column.top } else { i32::MAX };
            self.bottom[lane] = if is_drawn { column.bottom } else { 0 };
            *mipmap_level = column.mipmap_level;
            self.offset[lane] = column.offset;
            self.origin[lane] = column.first_texel_row.wrapping_sub(column.top.wrapping_mul(column.step));
            self.step[lane] = if is_drawn { column.step } else { 0 };
        }
        // A separate loop, since the table lookup would stop the loop above from being vectorized.
        for (offset, mipmap_level) in self.offset.iter_mut().zip(mipmap_levels) {
            *offset += mipmaps.level_start(mipmap_level);
        }
        self.touched_rows = least(self.top) as usize..greatest(self.bottom) as usize;
        self.covered_rows = greatest(self.top) as usize..least(self.bottom) as usize;
        self.max_step = greatest(self.step);
        self.x = x;
    }

    /// The row of texels that a lane shows in this row of the frame, in fixed point.
    #[inline(always)]
    pub fn texel_row(&self, lane: usize, y: i32) -> i32 {
        self.origin[lane].wrapping_add(y.wrapping_mul(self.step[lane]))
    }

    /// Whether each column shows at most this many texels in any `row_count` consecutive rows.
    #[inline(always)]
    pub fn shows_at_most(&self, texel_count: i32, row_count: i32) -> bool {
        self.max_step * (row_count - 1) <= (texel_count - 1) << FRACTION_BITS
    }

    /// The rows that the strip affects. A wall behind a door touches none, but still has rows that need no backdrop.
    pub fn affected_rows(&self) -> &Range<usize> {
        if self.touched_rows.is_empty() { &self.rows_without_backdrop } else { &self.touched_rows }
    }

    #[inline(always)]
    pub fn touches(&self, rows: &Range<usize>) -> bool {
        self.touched_rows.start < rows.end && rows.start < self.touched_rows.end
    }

    #[inline(always)]
    pub fn hides_backdrop_in(&self, rows: &Range<usize>) -> bool {
        rows.is_empty()
            || self.rows_without_backdrop.start <= rows.start && rows.end <= self.rows_without_backdrop.end
    }

    /// Whether these rows are as many as a tile has, and every column fills them.
    #[inline(always)]
    pub fn covers_a_tile_in(&self, rows: &Range<usize>) -> bool {
        rows.len() == TILE && self.covered_rows.start <= rows.start && rows.end <= self.covered_rows.end
    }
}

/// The values of the sixteen columns from `x`.
#[inline(always)]
pub fn lanes_at<T: Copy>(columns: &[T], x: usize) -> [T; TILE] {
    columns[x..x + TILE].try_into().expect("the range has that length")
}

#[inline(always)]
pub fn least(lanes: [i32; TILE]) -> i32 {
    lanes.into_iter().fold(i32::MAX, i32::min)
}

/// Returns the greatest value, but at least 0.
#[inline(always)]
pub fn greatest(lanes: [i32; TILE]) -> i32 {
    lanes.into_iter().fold(0, i32::max)
}
