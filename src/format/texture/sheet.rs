//! How the frames of an animation are arranged in one image.

use std::ops::Range;

use super::image::covered_range;

/// A grid of frames, which are read from left to right and then from top to bottom.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sheet {
    frames: usize,
    columns: usize,
}

impl Sheet {
    /// A picture that is not cut into frames.
    pub const WHOLE: Self = Self { frames: 1, columns: 1 };

    /// Without `columns`, the frames are all in one row.
    pub fn new(frames: u32, columns: Option<u32>) -> Self {
        let frames = frames.max(1);
        Self { frames: frames as usize, columns: columns.unwrap_or(frames).clamp(1, frames) as usize }
    }

    /// The pixel columns and rows of each frame. An image with too few pixels gives fewer frames, but never none.
    pub fn frames_in(self, [width, height]: [usize; 2]) -> impl ExactSizeIterator<Item = [Range<usize>; 2]> {
        let columns = self.columns.min(width);
        let rows = self.frames.div_ceil(self.columns).min(height);
        (0..self.frames.min(columns * rows)).map(move |index| {
            [covered_range(index % columns, columns, width), covered_range(index / columns, rows, height)]
        })
    }
}
