//! How large a texture may be. Each limit is held against the file's headers, before the memory is taken.

use super::Fault;

pub const MAX_FILE_BYTES: u64 = 128 << 20;
const MAX_SIDE: usize = 8192;
const MAX_PIXELS_IN_ALL_FRAMES: usize = 67_108_864;
/// Even a frame of one pixel takes about a kilobyte once it is laid out for drawing.
pub(super) const MAX_FRAMES: usize = 10_000;

pub(super) fn check_size(width: usize, height: usize) -> Result<(), Fault> {
    if width.max(height) > MAX_SIDE {
        return Err(Fault::SideTooLarge(width, height));
    }
    if width.min(height) == 0 {
        return Err(Fault::Damaged(format!("it is {width} by {height} pixels")));
    }
    Ok(())
}

pub(super) fn check_animation(frame_count: usize, pixels_in_all_frames: usize) -> Result<(), Fault> {
    if frame_count > MAX_FRAMES {
        return Err(Fault::TooManyFrames);
    }
    if pixels_in_all_frames > MAX_PIXELS_IN_ALL_FRAMES {
        return Err(Fault::TooManyPixels);
    }
    Ok(())
}
