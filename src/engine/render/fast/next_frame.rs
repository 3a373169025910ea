//! Finds when the first of the animations in view moves on.

use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::format::texture::Picture;

const NEVER: u64 = u64::MAX;

/// The scene's time in nanoseconds. It is atomic, since the threads that draw the floor all report to it.
pub struct NextFrame(AtomicU64);

impl NextFrame {
    pub fn never() -> Self {
        Self(NEVER.into())
    }

    /// Records that a picture is in view at this time of the scene.
    #[inline]
    pub fn include(&self, picture: &Picture, time: Duration) {
        let Some(wait) = picture.next_frame_in(time) else { return };
        let due = (time + wait).as_nanos() as u64;
        // Reading first keeps the threads from fighting over the cache line.
        if due < self.0.load(Ordering::Relaxed) {
            self.0.fetch_min(due, Ordering::Relaxed);
        }
    }

    pub fn time(&self) -> Option<Duration> {
        Some(self.0.load(Ordering::Relaxed)).filter(|&due| due != NEVER).map(Duration::from_nanos)
    }
}
