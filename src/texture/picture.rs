//! A decoded texture.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Flat, Mipmaps};

/// Rows of `0xAARRGGBB`. Never empty.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    pub width: usize,
    pub height: usize,
    pub texels: Vec<u32>,
}

/// On doors, items and props, a texel shows if it is at least half opaque.
#[inline(always)]
pub fn is_visible(texel: u32) -> bool {
    texel >= 0x8000_0000
}

impl Image {
    fn mean_visible_color(&self) -> u32 {
        let mut sums = [0u64; 4];
        let mut count = 0;
        for &texel in &self.texels {
            if is_visible(texel) {
                for (sum, channel) in sums.iter_mut().zip(texel.to_be_bytes()) {
                    *sum += u64::from(channel);
                }
                count += 1;
            }
        }
        u32::from_be_bytes(sums.map(|sum| ((sum + count / 2) / count.max(1)) as u8)) & 0xFF_FFFF
    }

    pub fn from_fn(width: usize, height: usize, texel: impl Fn(usize, usize) -> u32) -> Self {
        Self { width, height, texels: (0..width * height).map(|at| texel(at % width, at / width)).collect() }
    }
}

/// The frames of one file. Each layout is made when first asked for, and kept.
#[derive(Debug)]
pub struct Picture {
    pub format: &'static str,
    pub size: [usize; 2],
    frames: Vec<Image>,
    /// When each frame ends.
    ends: Vec<Duration>,
    wall: OnceLock<Arc<Mipmaps>>,
    mean_color: OnceLock<u32>,
    cutouts: OnceLock<Vec<Arc<Mipmaps>>>,
    flat: OnceLock<Flat>,
    keyed: OnceLock<Option<Arc<Self>>>,
}

impl Picture {
    /// Takes at least one frame, with how long each lasts.
    pub(super) fn new(format: &'static str, frames: Vec<(Image, Duration)>) -> Self {
        let mut time = Duration::ZERO;
        let mut end = |lasts: Duration| {
            time += lasts;
            time
        };
        let (frames, ends): (Vec<Image>, _) =
            frames.into_iter().map(|(image, lasts)| (image, end(lasts))).unzip();
        let size = [frames[0].width, frames[0].height];
        Self {
            format,
            size,
            frames,
            ends,
            wall: OnceLock::new(),
            mean_color: OnceLock::new(),
            cutouts: OnceLock::new(),
            flat: OnceLock::new(),
            keyed: OnceLock::new(),
        }
    }

    pub fn still(image: Image) -> Arc<Self> {
        Arc::new(Self::new("built-in", vec![(image, Duration::MAX)]))
    }

    /// Keeps the facts and frees the texels, for a caller that draws nothing.
    pub fn without_texels(self) -> Self {
        Self { frames: vec![Image::from_fn(1, 1, |_, _| 0)], ends: vec![Duration::MAX], ..self }
    }

    pub fn image(&self) -> &Image {
        &self.frames[0]
    }

    /// The first frame, opaque.
    pub fn wall(&self) -> &Arc<Mipmaps> {
        self.wall.get_or_init(|| Arc::new(Mipmaps::new(self.image(), false)))
    }

    /// The first frame, opaque, for a floor or a ceiling.
    pub fn flat(&self) -> &Flat {
        self.flat.get_or_init(|| Flat::new(self.image()))
    }

    /// miniLibX draws no transparency, so the 2020 edition's items stand on black, which its engines leave out.
    pub fn as_item(self: &Arc<Self>) -> Arc<Self> {
        const BLACK: u32 = 0xFF00_0000;
        let keyed = self.keyed.get_or_init(|| {
            let [image @ Image { width, texels, .. }] = &self.frames[..] else { return None };
            let corners = [0, width - 1, texels.len() - width, texels.len() - 1];
            let stands_on_black = corners.iter().all(|&at| texels[at] == BLACK)
                && texels.iter().all(|&texel| texel >= BLACK)
                && texels.iter().any(|&texel| texel != BLACK);
            let clear = |&texel: &u32| if texel == BLACK { 0 } else { texel };
            stands_on_black
                .then(|| Self::still(Image { texels: texels.iter().map(clear).collect(), ..*image }))
        });
        keyed.as_ref().unwrap_or(self).clone()
    }

    /// Every frame, with its transparency.
    pub fn cutouts(&self) -> &[Arc<Mipmaps>] {
        self.cutouts
            .get_or_init(|| self.frames.iter().map(|frame| Arc::new(Mipmaps::new(frame, true))).collect())
    }

    /// The mean colour of the first frame's visible texels, as `0xRRGGBB`.
    pub fn mean_color(&self) -> u32 {
        *self.mean_color.get_or_init(|| self.image().mean_visible_color())
    }

    /// The frame that shows at `time`, with its transparency.
    pub fn cutout(&self, time: Duration) -> &Arc<Mipmaps> {
        &self.cutouts()[self.frame_at(time).map_or(0, |(index, _)| index)]
    }

    /// How long after `time` the next frame comes, if this is an animation.
    pub fn next_frame_in(&self, time: Duration) -> Option<Duration> {
        self.frame_at(time).map(|(_, left)| left)
    }

    fn frame_at(&self, time: Duration) -> Option<(usize, Duration)> {
        let [_, .., total] = self.ends[..] else { return None };
        let time = Duration::from_nanos((time.as_nanos() % total.as_nanos()) as u64);
        let index = self.ends.partition_point(|&end| end <= time);
        Some((index, self.ends[index] - time))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn black_is_left_out_only_round_an_item_with_no_transparency_of_its_own() {
        let (black, red) = (0xFF00_0000, 0xFFFF_0000);
        let item = |texels: [u32; 4]| {
            Picture::still(Image { width: 4, height: 1, texels: texels.into() })
                .as_item()
                .image()
                .texels
                .clone()
        };
        assert_eq!(item([black, red, black, black]), [0, red, 0, 0]);
        for kept in [[black, red, 0, black], [black, black, black, red], [black; 4]] {
            assert_eq!(item(kept), kept);
        }
    }
}
