//! Sixteen columns side by side, of one texture, laid out for vectors.

use std::ops::Range;

use crate::render::column::Column;
use crate::texture::Mipmaps;

pub const TILE: usize = 16;

#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub struct Strip {
    /// A column that is not drawn has no rows.
    pub top: [i32; TILE],
    pub bottom: [i32; TILE],
    pub offset: [i32; TILE],
    /// The 16.16 texel row that row 0 of the frame would show. It wraps, and only rows in the column count.
    pub origin: [i32; TILE],
    pub step: [i32; TILE],
    pub x: usize,
    /// The rows that any column has, and those that all have.
    pub touched: Range<usize>,
    pub covered: Range<usize>,
    pub max_step: i32,
    /// An index into `Look::walls`.
    pub texture: usize,
}

impl Strip {
    /// Where a strip for the columns from `first` starts. At the right edge that is earlier, to stay in the frame.
    pub fn left_edge(first: usize, frame_width: usize) -> usize {
        first.min(frame_width.saturating_sub(TILE))
    }

    /// `column` is given each lane, and says also whether it is drawn.
    #[inline(always)]
    pub fn fill(&mut self, x: usize, mipmaps: &Mipmaps, mut column: impl FnMut(usize) -> (Column, bool)) {
        let mut levels = [0; TILE];
        for (lane, level) in levels.iter_mut().enumerate() {
            let (column, is_drawn) = column(lane);
            self.top[lane] = if is_drawn { column.top } else { i32::MAX };
            self.bottom[lane] = if is_drawn { column.bottom } else { 0 };
            (*level, self.offset[lane]) = (column.mipmap_level, column.offset);
            self.origin[lane] = column.first_texel_row.wrapping_sub(column.top.wrapping_mul(column.step));
            self.step[lane] = if is_drawn { column.step } else { 0 };
        }
        // Apart, since a lookup would keep the loop above out of vectors.
        self.offset.iter_mut().zip(levels).for_each(|(offset, level)| *offset += mipmaps.level_start(level));
        let least = |lanes: [i32; TILE]| lanes.into_iter().fold(i32::MAX, i32::min);
        let most = |lanes: [i32; TILE]| lanes.into_iter().fold(0, i32::max);
        self.touched = least(self.top) as usize..most(self.bottom) as usize;
        self.covered = most(self.top) as usize..least(self.bottom) as usize;
        (self.x, self.max_step) = (x, most(self.step));
    }

    #[inline(always)]
    pub fn touches(&self, rows: &Range<usize>) -> bool {
        self.touched.start < rows.end && rows.start < self.touched.end
    }

    #[inline(always)]
    pub fn covers(&self, rows: &Range<usize>) -> bool {
        self.covered.start <= rows.start && rows.end <= self.covered.end
    }
}

#[inline(always)]
pub fn lanes_at<T: Copy>(row: &[T], x: usize) -> [T; TILE] {
    row[x..x + TILE].try_into().expect("the range has that length")
}
