//! A decoded texture.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::usage::UsageCache;
use super::{Flat, Format, Image, Mipmaps, Placement, Quirk};

/// The longest side of the image that `laid_out` keeps.
const ICON_SIDE: usize = 64;

pub(super) struct AnimationFrame {
    pub image: Image,
    pub duration: Duration,
}

/// One image, or the frames of an animation.
#[derive(Debug)]
pub struct Picture {
    pub format: Format,
    /// The width and height of the first frame.
    pub size: [usize; 2],
    /// The first thing in the file that miniLibX or MLX42 would refuse or misread.
    pub quirk: Option<Quirk>,
    frames: Vec<Image>,
    frame_end_times: Vec<Duration>,
    derived: Derived,
}

/// Each of these is made when it is first asked for, and kept.
#[derive(Debug, Default)]
struct Derived {
    walls: OnceLock<Vec<Arc<Mipmaps>>>,
    cutouts: OnceLock<Vec<Arc<Mipmaps>>>,
    flats: OnceLock<Vec<Flat>>,
    mean_color: OnceLock<u32>,
    icons: [OnceLock<Image>; 3],
    background: OnceLock<Option<u32>>,
    usages: UsageCache,
}

impl Picture {
    /// There must be at least one frame.
    pub(super) fn from_frames(format: Format, timed_frames: Vec<AnimationFrame>) -> Self {
        let mut frames = Vec::new();
        let mut frame_end_times = Vec::new();
        let mut time = Duration::ZERO;
        for frame in timed_frames {
            time += frame.duration;
            frame_end_times.push(time);
            frames.push(frame.image);
        }
        let size = [frames[0].width, frames[0].height];
        Self { format, size, quirk: None, frames, frame_end_times, derived: Derived::default() }
    }

    pub(super) fn from_image(format: Format, image: Image) -> Self {
        Self::from_frames(format, vec![AnimationFrame { image, duration: Duration::MAX }])
    }

    /// Lays out each frame and frees it, so `image` is only an icon, and the picture serves only this placement.
    /// There must be at least one frame.
    pub(super) fn laid_out(placement: Placement, frames: impl Iterator<Item = AnimationFrame>) -> Self {
        let mut frames = frames.peekable();
        let first = &frames.peek().expect("there is a frame").image;
        let size = [first.width, first.height];
        let mean_color = first.mean_visible_color().into();
        let icon = first.shrunk_to_fit(ICON_SIDE, ICON_SIDE);
        let mut time = Duration::ZERO;
        let mut frame_end_times = Vec::new();
        let images = frames.map(|frame| {
            time += frame.duration;
            frame_end_times.push(time);
            frame.image
        });
        let mut derived = Derived { mean_color, ..Derived::default() };
        match placement {
            Placement::Wall => derived.walls = Vec::from_iter(images.map(|image| as_wall(&image))).into(),
            Placement::Flat => derived.flats = Vec::from_iter(images.map(|image| Flat::new(&image))).into(),
            Placement::Door | Placement::Upright => {
                derived.cutouts = Vec::from_iter(images.map(|image| as_cutout(&image))).into();
            }
        }
        Self { size, frame_end_times, derived, ..Self::from_image(Format::Generated, icon) }
    }

    /// A picture that the program has made itself.
    pub fn still(image: Image) -> Arc<Self> {
        Arc::new(Self::from_image(Format::Generated, image))
    }

    /// Keeps the facts about the file and its `samples`, and frees the texels, for a caller that draws nothing.
    pub fn without_texels(self) -> Self {
        Self { size: self.size, quirk: self.quirk, ..Self::from_image(self.format, self.samples()) }
    }

    /// A coarse copy of the first frame, which `without_texels` does not change.
    pub fn samples(&self) -> Image {
        let image = self.image();
        let [width, height] = [image.width.min(256), image.height.min(32)];
        Image::from_fn(width, height, |x, y| image.row(y * image.height / height)[x * image.width / width])
    }

    /// The first frame.
    pub fn image(&self) -> &Image {
        &self.frames[0]
    }

    /// A small copy of the first frame without its transparent margins, to be drawn about this many pixels wide.
    pub fn icon(&self, side: usize) -> &Image {
        let index = usize::from(side > 32) + usize::from(side > 64);
        self.derived.icons[index]
            .get_or_init(|| self.image().thinned().trimmed().shrunk_to_fit(32 << index, 32 << index))
    }

    /// Each frame, and how long it shows.
    pub(super) fn timed_frames(&self) -> impl Iterator<Item = (&Image, Duration)> {
        let start_times = [&Duration::ZERO].into_iter().chain(&self.frame_end_times);
        self.frames.iter().zip(self.frame_end_times.iter().zip(start_times).map(|(&end, &start)| end - start))
    }

    /// The mean colour of the first frame's visible texels, as `0xRRGGBB`.
    pub fn mean_color(&self) -> u32 {
        *self.derived.mean_color.get_or_init(|| self.image().mean_visible_color())
    }

    /// The frame that shows at this time, opaque, laid out for a wall. The first call lays out every frame.
    #[inline]
    pub fn wall(&self, time: Duration) -> &Arc<Mipmaps> {
        &self.derived.walls.get_or_init(|| self.frames.iter().map(as_wall).collect())[self.index_at(time)]
    }

    pub fn is_laid_out_for_a_wall(&self) -> bool {
        self.derived.walls.get().is_some()
    }

    /// Like `wall`, for a floor or a ceiling.
    #[inline]
    pub fn flat(&self, time: Duration) -> &Flat {
        &self.derived.flats.get_or_init(|| self.frames.iter().map(Flat::new).collect())[self.index_at(time)]
    }

    /// Like `wall`, but with its transparency, for a door, an item or a prop.
    #[inline]
    pub fn cutout(&self, time: Duration) -> &Arc<Mipmaps> {
        &self.derived.cutouts.get_or_init(|| self.frames.iter().map(as_cutout).collect())[self.index_at(time)]
    }

    #[inline]
    fn index_at(&self, time: Duration) -> usize {
        self.time_in_loop(time).map_or(0, |time_in_loop| self.frame_index_at(time_in_loop))
    }

    /// How long after this time the next frame comes, if the picture is an animation.
    #[inline]
    pub fn next_frame_in(&self, time: Duration) -> Option<Duration> {
        let time_in_loop = self.time_in_loop(time)?;
        Some(self.frame_end_times[self.frame_index_at(time_in_loop)] - time_in_loop)
    }

    /// A picture of one frame has no loop.
    #[inline]
    fn time_in_loop(&self, time: Duration) -> Option<Duration> {
        let [_, .., loop_duration] = self.frame_end_times[..] else { return None };
        // A floor asks for each of its cells, and 64 bits divide much faster than 128.
        Some(Duration::from_nanos(time.as_nanos() as u64 % loop_duration.as_nanos() as u64))
    }

    fn frame_index_at(&self, time_in_loop: Duration) -> usize {
        self.frame_end_times.partition_point(|&end_time| end_time <= time_in_loop)
    }

    /// The key colour of the first frame.
    pub(super) fn background(&self) -> Option<u32> {
        *self.derived.background.get_or_init(|| self.image().background())
    }

    pub(super) fn usage_cache(&self) -> &UsageCache {
        &self.derived.usages
    }
}

fn as_wall(image: &Image) -> Arc<Mipmaps> {
    Arc::new(Mipmaps::without_transparency(image))
}

fn as_cutout(image: &Image) -> Arc<Mipmaps> {
    Arc::new(Mipmaps::with_transparency(image))
}
