//! Animations that are put together from still pictures: from several files, or from a strip of frames side by side.

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use super::limits::MAX_FRAMES;
use super::picture::AnimationFrame;
use super::{Format, Picture};

const FRAME_DURATION: Duration = Duration::from_millis(125);

/// The animations that start with one picture. A level asks for them again after every edit.
#[derive(Debug, Default)]
pub(super) struct AnimationCache(Mutex<Vec<CachedAnimation>>);

#[derive(Debug)]
struct CachedAnimation {
    /// These are weak, so that the cache keeps no replaced texture alive.
    sources: Vec<Weak<Picture>>,
    frames_in_each: usize,
    animation: Arc<Picture>,
}

impl CachedAnimation {
    fn is_made_of(&self, sources: &[Arc<Picture>], frames_in_each: usize) -> bool {
        let has_same_sources = self.sources.iter().map(Weak::as_ptr).eq(sources.iter().map(Arc::as_ptr));
        has_same_sources && self.frames_in_each == frames_in_each
    }

    fn can_be_asked_for_again(&self) -> bool {
        self.sources.iter().all(|source| source.strong_count() > 0)
    }
}

impl Picture {
    /// Cuts each source into frames from left to right, and plays them all in turn. There must be a source.
    ///
    /// One source of one frame is given back as it is, so an animated file keeps its own frames and timing.
    pub fn animation(sources: &[Arc<Self>], frames_in_each: usize) -> Arc<Self> {
        if sources.len() == 1 && frames_in_each <= 1 {
            return sources[0].clone();
        }
        let mut cache = sources[0].animation_cache().0.lock().unwrap_or_else(PoisonError::into_inner);
        cache.retain(CachedAnimation::can_be_asked_for_again);
        if let Some(cached) = cache.iter().find(|cached| cached.is_made_of(sources, frames_in_each)) {
            return cached.animation.clone();
        }
        let animation = Arc::new(Self::from_frames(Format::Generated, cut_frames(sources, frames_in_each)));
        let sources = sources.iter().map(Arc::downgrade).collect();
        cache.push(CachedAnimation { sources, frames_in_each, animation: animation.clone() });
        animation
    }
}

fn cut_frames(sources: &[Arc<Picture>], frames_in_each: usize) -> Vec<AnimationFrame> {
    let mut frames = Vec::new();
    for source in sources {
        let strip = source.image();
        let frame_count = frames_in_each.clamp(1, strip.width);
        for index in 0..frame_count {
            if frames.len() == MAX_FRAMES {
                return frames;
            }
            frames.push(AnimationFrame {
                image: strip.part_of_strip(index, frame_count),
                duration: FRAME_DURATION,
            });
        }
    }
    frames
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::texture::{Image, MARGIN};

    /// Each texel is `first` plus its column.
    fn strip(first: u32, width: usize) -> Arc<Picture> {
        Picture::still(Image::from_fn(width, 2, |x, _| first + x as u32))
    }

    fn top_left_texels_in_turn(animation: &Picture) -> [u32; 5] {
        [0, 1, 2, 3, 4].map(|turn| animation.cutout(FRAME_DURATION * turn).texels()[MARGIN])
    }

    #[test]
    fn a_strip_is_cut_from_left_to_right() {
        let animation = Picture::animation(&[strip(0, 12)], 4);
        assert_eq!(animation.size, [3, 2]);
        assert_eq!(top_left_texels_in_turn(&animation), [0, 3, 6, 9, 0]);
    }

    #[test]
    fn a_strip_that_does_not_divide_evenly_is_cut_as_nearly_as_it_can_be() {
        assert_eq!(top_left_texels_in_turn(&Picture::animation(&[strip(0, 10)], 4)), [0, 2, 5, 7, 0]);
        assert_eq!(top_left_texels_in_turn(&Picture::animation(&[strip(0, 2)], 9)), [0, 1, 0, 1, 0]);
    }

    #[test]
    fn several_pictures_play_in_turn_whatever_their_sizes() {
        let animation = Picture::animation(&[strip(10, 1), strip(20, 5), strip(30, 2)], 1);
        assert_eq!(top_left_texels_in_turn(&animation), [10, 20, 30, 10, 20]);
    }

    #[test]
    fn an_animation_is_made_again_only_when_a_source_is_replaced() {
        let mut sources = [strip(10, 4), strip(20, 4)];
        let animation = Picture::animation(&sources, 2);
        assert!(Arc::ptr_eq(&animation, &Picture::animation(&sources, 2)));
        sources[1] = strip(30, 4);
        assert_eq!(top_left_texels_in_turn(&Picture::animation(&sources, 2)), [10, 12, 30, 32, 10]);
        assert_eq!(Arc::strong_count(&animation), 1);
    }
}
