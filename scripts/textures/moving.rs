//! Saves an animated wall or floor as a small GIF.

use std::fs::File;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use glam::Vec2;

use crate::paint::{Point, lit};

/// Takes a place in the unit square, and how far the animation has turned.
pub type Material = fn(Vec2, f32) -> Point;

const SIDE: u16 = 128;
const AREA: usize = SIDE as usize * SIDE as usize;

/// The delay is in hundredths of a second.
pub fn save(path: &str, material: Material, frame_count: u32, delay: u16) -> anyhow::Result<()> {
    let mut channels = Vec::new();
    for frame in 0..frame_count {
        let image = lit(|at| material(at, frame as f32 / frame_count as f32), SIDE.into(), 1.0);
        // Runs of one colour pack well.
        channels.extend(image.iter().map(|channel| channel.saturating_add(2) / 5 * 5));
    }
    // The frames share one palette, or what stands still would flicker.
    let all = Frame::from_rgba(SIDE, SIDE * frame_count as u16, &mut channels);
    let mut encoder = Encoder::new(File::create(path)?, SIDE, SIDE, &all.palette.unwrap_or_default())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut previous = None;
    for indices in all.buffer.chunks(AREA) {
        encoder.write_frame(&Frame {
            delay,
            dispose: DisposalMethod::Keep,
            ..changed_rows(previous, indices)
        })?;
        previous = Some(indices);
    }
    Ok(())
}

fn changed_rows<'a>(previous: Option<&[u8]>, indices: &'a [u8]) -> Frame<'a> {
    let side = usize::from(SIDE);
    let has_changed = |&index: &usize| previous.is_none_or(|previous| previous[index] != indices[index]);
    let top = (0..AREA).find(has_changed).unwrap_or(0) / side;
    let bottom = (0..AREA).rfind(has_changed).unwrap_or(0) / side + 1;
    let buffer = indices[top * side..bottom * side].into();
    Frame { top: top as u16, width: SIDE, height: (bottom - top) as u16, buffer, ..Frame::default() }
}
