//! Makes the picture that a kind of cell shows from the files that are named for it.

use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::time::Duration;

use super::image::TRANSPARENT;
use super::picture::AnimationFrame;
use super::{Image, Picture, Sheet};

const FRAME_DURATION: Duration = Duration::from_millis(125);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placement {
    Wall,
    /// A floor or a ceiling.
    Flat,
    Door,
    /// An item or a prop. miniLibX has no transparency, so these are often painted on black, which is left out.
    Upright,
}

/// Where some files are shown, and how each is cut into frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Usage {
    pub placement: Placement,
    pub sheet: Sheet,
}

/// The pictures that were made with one picture as their first source. A level asks for them after every edit.
#[derive(Debug, Default)]
pub(super) struct UsageCache(Mutex<Vec<CachedPicture>>);

#[derive(Debug)]
struct CachedPicture {
    /// Weak, so that the cache keeps no replaced texture alive.
    sources: Vec<Weak<Picture>>,
    usage: Usage,
    picture: Arc<Picture>,
}

impl Usage {
    /// Plays the frames of all the sources in turn. There must be at least one source.
    ///
    /// An animated file keeps its own frames and timing, if it is the only source and is not cut.
    pub fn picture(self, sources: &[Arc<Picture>]) -> Arc<Picture> {
        let is_one_whole_file = sources.len() == 1 && self.sheet == Sheet::WHOLE;
        if is_one_whole_file && self.color_to_clear(&sources[0]).is_none() {
            return sources[0].clone();
        }
        let mut cache = sources[0].usage_cache().0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_wanted = |cached: &&CachedPicture| {
            cached.usage == self
                && cached.sources.iter().map(Weak::as_ptr).eq(sources.iter().map(Arc::as_ptr))
        };
        if let Some(cached) = cache.iter().find(is_wanted) {
            return cached.picture.clone();
        }
        // Otherwise each edit to a list of frames would leave a whole animation behind.
        cache.retain(|cached| Arc::strong_count(&cached.picture) > 1);
        let frames = sources.iter().flat_map(|source| {
            let own_frame_count = if is_one_whole_file { usize::MAX } else { 1 };
            source.timed_frames().take(own_frame_count).flat_map(move |(image, duration)| {
                let duration = if is_one_whole_file { duration } else { FRAME_DURATION };
                self.cut(image, self.color_to_clear(source))
                    .map(move |image| AnimationFrame { image, duration })
            })
        });
        let picture = Arc::new(Picture::laid_out(self.placement, frames));
        let sources = sources.iter().map(Arc::downgrade).collect();
        cache.push(CachedPicture { sources, usage: self, picture: picture.clone() });
        picture
    }

    fn color_to_clear(self, source: &Picture) -> Option<u32> {
        if self.placement == Placement::Upright { source.background() } else { None }
    }

    fn cut(self, image: &Image, cleared: Option<u32>) -> impl Iterator<Item = Image> {
        self.sheet.frames_in([image.width, image.height]).map(move |[columns, rows]| {
            Image::from_fn(columns.len(), rows.len(), |x, y| {
                let texel = image.row(rows.start + y)[columns.start + x];
                if cleared == Some(texel) { TRANSPARENT } else { texel }
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::texture::MARGIN;
    use crate::format::texture::image::OPAQUE_BLACK;

    /// Each texel is `first`, plus its column, plus 100 times its row.
    fn numbered(first: u32, width: usize) -> Arc<Picture> {
        Picture::still(Image::from_fn(width, 2, |x, y| first + (x + 100 * y) as u32))
    }

    fn animation(sources: &[Arc<Picture>], frames: u32, columns: Option<u32>) -> Arc<Picture> {
        Usage { placement: Placement::Upright, sheet: Sheet::new(frames, columns) }.picture(sources)
    }

    fn top_left_texels_in_turn(animation: &Picture) -> [u32; 5] {
        [0, 1, 2, 3, 4].map(|turn| animation.cutout(FRAME_DURATION * turn).texels()[MARGIN])
    }

    #[test]
    fn a_sheet_is_read_like_text_and_cut_as_evenly_as_it_can_be() {
        for (width, frames, columns, size, expected) in [
            (12, 4, None, [3, 2], [0, 3, 6, 9, 0]),
            (10, 4, None, [2, 2], [0, 2, 5, 7, 0]),
            (2, 9, None, [1, 2], [0, 1, 0, 1, 0]),
            (12, 4, Some(2), [6, 1], [0, 6, 100, 106, 0]),
            (12, 3, Some(2), [6, 1], [0, 6, 100, 0, 6]),
            (12, 4, Some(1), [12, 1], [0, 100, 0, 100, 0]),
        ] {
            let animation = animation(&[numbered(0, width)], frames, columns);
            assert_eq!((animation.size, top_left_texels_in_turn(&animation)), (size, expected));
        }
    }

    #[test]
    fn several_pictures_play_in_turn_whatever_their_sizes() {
        let animation = animation(&[numbered(10, 1), numbered(20, 5), numbered(30, 2)], 1, None);
        assert_eq!(top_left_texels_in_turn(&animation), [10, 20, 30, 10, 20]);
    }

    #[test]
    fn an_animation_is_made_again_only_when_a_source_is_replaced_and_the_old_one_is_freed() {
        let mut sources = [numbered(10, 4), numbered(20, 4)];
        let first = Arc::downgrade(&animation(&sources, 2, None));
        assert_eq!(first.as_ptr(), Arc::as_ptr(&animation(&sources, 2, None)));
        sources[1] = numbered(30, 4);
        assert_eq!(top_left_texels_in_turn(&animation(&sources, 2, None)), [10, 12, 30, 32, 10]);
        assert!(first.upgrade().is_none());
    }

    #[test]
    fn a_key_color_is_left_out_only_round_an_item_with_no_transparency_of_its_own() {
        const BLACK: u32 = OPAQUE_BLACK;
        const RED: u32 = 0xFFFF_0000;
        let shown = |texels: [u32; 4]| {
            let source = Picture::still(Image { width: 4, height: 1, texels: texels.into() });
            animation(&[source], 1, None).cutout(Duration::ZERO).texels()[MARGIN..][..4].to_vec()
        };
        assert_eq!(shown([BLACK, RED, BLACK, BLACK]), [0, RED, 0, 0]);
        for key in [0xFFFF_00FF, 0xFF98_0088] {
            assert_eq!(shown([key, RED, BLACK, key]), [0, RED, BLACK, 0]);
        }
        for kept in [[RED, BLACK, BLACK, RED], [BLACK, RED, 0, BLACK], [BLACK, BLACK, BLACK, RED], [BLACK; 4]]
        {
            assert_eq!(shown(kept), kept);
        }
    }

    #[test]
    fn black_is_left_out_of_an_animated_file_too_and_its_timing_stays() {
        let frame = |color: u32| {
            let image =
                Image { width: 3, height: 1, texels: vec![OPAQUE_BLACK, OPAQUE_BLACK | color, OPAQUE_BLACK] };
            AnimationFrame { image, duration: Duration::from_secs(color.into()) }
        };
        let source =
            Arc::new(Picture::from_frames(crate::format::texture::Format::Gif, vec![frame(1), frame(2)]));
        let shown = animation(&[source], 1, None);
        for (second, color) in [(0, 1), (1, 2), (2, 2), (3, 1)] {
            let texels = &shown.cutout(Duration::from_secs(second)).texels()[MARGIN..][..3];
            assert_eq!(texels, [TRANSPARENT, OPAQUE_BLACK | color, TRANSPARENT]);
        }
    }
}
