//! How large a texture may be. Each limit is checked against the file's header, before any pixel is decoded.

use super::Fault;

pub const MAX_FILE_BYTES: u64 = 128 << 20;
const MAX_SIDE: usize = 8192;
pub const MAX_PIXELS_IN_ALL_FRAMES: usize = 67_108_864;
pub(super) const MAX_FRAMES: usize = 10_000;

/// The size of a picture, as its file's header gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extent {
    pub width: usize,
    pub height: usize,
    pub frame_count: usize,
}

impl Extent {
    /// Fails if the picture is past a limit.
    pub(super) fn new(width: usize, height: usize, frame_count: usize) -> Result<Self, Fault> {
        if width.max(height) > MAX_SIDE {
            return Err(Fault::SideTooLarge(width, height));
        }
        if width.min(height) == 0 {
            return Err(Fault::Damaged(format!("it is {width} by {height} pixels")));
        }
        check_animation(frame_count, frame_count.saturating_mul(width * height))?;
        Ok(Self { width, height, frame_count })
    }

    pub fn pixels_in_all_frames(self) -> usize {
        self.width * self.height * self.frame_count
    }
}

pub fn check_animation(frame_count: usize, pixels_in_all_frames: usize) -> Result<(), Fault> {
    if frame_count > MAX_FRAMES {
        return Err(Fault::TooManyFrames);
    }
    if pixels_in_all_frames > MAX_PIXELS_IN_ALL_FRAMES {
        return Err(Fault::TooManyPixels);
    }
    Ok(())
}
