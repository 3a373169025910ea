//! How much memory a picture will take, worked out from its size before it is decoded.

use super::{Extent, Flat, Mipmaps, Placement, Sheet, Usage};

const TEXEL_BYTES: u64 = size_of::<u32>() as u64;
/// What a frame takes apart from its texels, rounded up.
const FRAME_OVERHEAD: u64 = 512;

impl Extent {
    pub fn decoded_bytes(self) -> u64 {
        self.frame_count as u64 * frame_bytes(self.width * self.height)
    }
}

impl Usage {
    /// What `picture` and its layout for drawing add to the decoded sources. There must be at least one source.
    pub fn layout_bytes(self, sources: &[Extent]) -> u64 {
        let sizes_of_frames = |source: &Extent| {
            self.sheet.frames_in([source.width, source.height]).map(|ranges| ranges.map(|range| range.len()))
        };
        let layout_bytes = |[width, height]: [usize; 2]| match self.placement {
            Placement::Flat => frame_bytes(Flat::texel_count(width, height)),
            _ => frame_bytes(Mipmaps::texel_count(width, height)),
        };
        match sources {
            [only] if self.sheet == Sheet::WHOLE => {
                only.frame_count as u64 * layout_bytes([only.width, only.height])
            }
            _ => sources.iter().flat_map(sizes_of_frames).map(layout_bytes).sum(),
        }
    }
}

fn frame_bytes(texel_count: usize) -> u64 {
    texel_count as u64 * TEXEL_BYTES + FRAME_OVERHEAD
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::format::texture::image::OPAQUE_BLACK;
    use crate::format::texture::{Image, Picture};

    #[test]
    fn the_estimate_is_what_the_allocator_hands_out() {
        // An animation also keeps an icon, and a floor's levels have a few bytes of their own.
        const SLACK: u64 = 24_000;
        for placement in [Placement::Wall, Placement::Flat, Placement::Door, Placement::Upright] {
            for (width, height, count, sheet) in [
                (256, 256, 1, Sheet::WHOLE),
                (3, 2048, 1, Sheet::WHOLE),
                (300, 128, 3, Sheet::WHOLE),
                (500, 256, 2, Sheet::new(6, Some(3))),
            ] {
                let usage = Usage { placement, sheet };
                let extent = Extent { width, height, frame_count: 1 };
                let estimate =
                    count as u64 * extent.decoded_bytes() + usage.layout_bytes(&vec![extent; count]);
                let mut sources = Vec::new();
                let memory = allocation_counter::measure(|| {
                    let on_black = || Image::from_fn(width, height, |x, _| OPAQUE_BLACK + u32::from(x == 1));
                    sources.extend((0..count).map(|_| Picture::still(on_black())));
                    let picture = usage.picture(&sources);
                    match placement {
                        Placement::Wall => _ = picture.wall(Duration::ZERO),
                        Placement::Flat => _ = picture.flat(Duration::ZERO),
                        Placement::Door | Placement::Upright => _ = picture.cutout(Duration::ZERO),
                    }
                });
                let used = memory.bytes_current as u64;
                assert!(used.abs_diff(estimate) < SLACK, "{usage:?} {extent:?}: {used}, not {estimate}");
            }
        }
    }
}
