//! Spaces frames evenly.

use std::time::{Duration, Instant};

/// A gap that exceeds the frame period by this much counts as a pause, and not as a slow frame.
const PAUSE: Duration = Duration::from_millis(50);

pub struct Pacer {
    period: Duration,
    next_frame_at: Instant,
    last_frame_at: Option<Instant>,
}

impl Pacer {
    /// Caps the frame rate. 0 means no cap.
    pub fn capped_at(frames_per_second: u32) -> Self {
        Self::with_period(Duration::from_secs(1).checked_div(frames_per_second).unwrap_or_default())
    }

    /// Paces frames for a display, given SDL's whole-number refresh rate.
    ///
    /// Many displays run a thousandth slower than a round rate, and SDL may cut their 59.94 down to 59.
    pub fn for_display(reported_rate: u32) -> Self {
        let is_round = |rate: u32| rate.is_multiple_of(5) || rate.is_multiple_of(6);
        let was_cut_down = !is_round(reported_rate) && is_round(reported_rate + 1);
        if was_cut_down {
            return Self::with_period(Duration::from_millis(1001) / (reported_rate + 1));
        }
        Self::capped_at(reported_rate)
    }

    /// Lets vsync set the pace.
    ///
    /// The cap is just above the display's real rate, so it adds no wait while vsync works.
    /// It is there because a driver can claim vsync and not wait.
    pub fn for_display_with_vsync(reported_rate: u32) -> Self {
        Self::capped_at(reported_rate + 1)
    }

    fn with_period(period: Duration) -> Self {
        Self { period, next_frame_at: Instant::now(), last_frame_at: None }
    }

    /// The earliest time at which a frame that is wanted at `wanted_at` may start.
    pub fn earliest_start(&self, wanted_at: Instant) -> Instant {
        wanted_at.max(self.next_frame_at)
    }

    /// Starts a frame. Returns the time since the last one, unless there was a pause.
    pub fn begin_frame(&mut self, now: Instant) -> Option<Duration> {
        // A slightly late frame keeps the schedule. A later one resets it, so frames never rush to catch up.
        let is_on_beat = now < self.next_frame_at + self.period / 2;
        if !is_on_beat {
            self.next_frame_at = now;
        }
        self.next_frame_at += self.period;

        let interval = now - self.last_frame_at.replace(now)?;
        if interval < self.period + PAUSE { Some(interval) } else { None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_frame_does_not_shift_the_beat_and_a_pause_starts_a_new_one() {
        let mut pacer = Pacer::capped_at(100);
        let start = pacer.next_frame_at;
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        pacer.begin_frame(at(0));
        assert_eq!(pacer.begin_frame(at(12)), Some(Duration::from_millis(12)));
        assert_eq!(pacer.earliest_start(at(13)), at(20));
        assert_eq!(pacer.begin_frame(at(503)), None);
        assert_eq!(pacer.earliest_start(at(504)), at(513));
    }

    #[test]
    fn a_rate_that_was_cut_down_is_made_exact() {
        let rate_for = |reported| format!("{:.2}", 1.0 / Pacer::for_display(reported).period.as_secs_f64());
        assert_eq!([29, 59, 119, 143].map(rate_for), ["29.97", "59.94", "119.88", "143.86"]);
        assert_eq!([24, 60, 144, 165].map(rate_for), ["24.00", "60.00", "144.00", "165.00"]);
    }

    #[test]
    fn with_vsync_every_frame_may_begin_as_soon_as_the_display_has_taken_the_last() {
        for (reported_rate, true_rate) in [(59, 59.94), (60, 59.94), (60, 60.0), (60, 60.4), (143, 143.98)] {
            let mut pacer = Pacer::for_display_with_vsync(reported_rate);
            let mut refresh_at = pacer.next_frame_at;
            for _ in 0..10_000 {
                assert_eq!(pacer.earliest_start(refresh_at), refresh_at, "at {true_rate} Hz");
                pacer.begin_frame(refresh_at);
                refresh_at += Duration::from_secs_f64(1.0 / true_rate);
            }
        }
    }
}
