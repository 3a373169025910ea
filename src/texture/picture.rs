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

impl Image {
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
    wall: OnceLock<Mipmaps>,
    cutouts: OnceLock<Vec<Mipmaps>>,
    flat: OnceLock<Flat>,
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
            cutouts: OnceLock::new(),
            flat: OnceLock::new(),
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
    pub fn wall(&self) -> &Mipmaps {
        self.wall.get_or_init(|| Mipmaps::new(self.image(), false))
    }

    /// The first frame, opaque, for a floor or a ceiling.
    pub fn flat(&self) -> &Flat {
        self.flat.get_or_init(|| Flat::new(self.image()))
    }

    /// The frame that shows at `time`, with its transparency.
    pub fn cutout(&self, time: Duration) -> &Mipmaps {
        let cutouts =
            self.cutouts.get_or_init(|| self.frames.iter().map(|frame| Mipmaps::new(frame, true)).collect());
        &cutouts[self.frame_at(time).map_or(0, |(index, _)| index)]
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
