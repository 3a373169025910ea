//! Spaces frames evenly. Vsync can be reported on and not be, so it is never relied on.

use std::time::{Duration, Instant};

pub struct Pacer {
    period: Duration,
    next: Instant,
    last: Option<Instant>,
}

impl Pacer {
    /// A rate of 0 is no cap.
    pub fn new(rate: u32) -> Self {
        Self {
            period: Duration::from_secs(1).checked_div(rate).unwrap_or_default(),
            next: Instant::now(),
            last: None,
        }
    }

    /// When a frame that is wanted at that time may begin.
    pub fn slot(&self, wanted: Instant) -> Instant {
        wanted.max(self.next)
    }

    /// Gives the time since the last frame, if this one follows straight on.
    pub fn begin_frame(&mut self, now: Instant) -> Option<Duration> {
        // Keep to the beat after a slightly late frame, but never hurry to catch up.
        let is_on_beat = now < self.next + self.period / 2;
        self.next = if is_on_beat { self.next } else { now } + self.period;
        let interval = self.last.replace(now).map(|last| now - last);
        interval.filter(|&interval| interval < self.period + Duration::from_millis(50))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_frame_does_not_shift_the_beat_and_a_pause_starts_a_new_one() {
        let mut pacer = Pacer::new(100);
        let start = pacer.next;
        let at = |milliseconds| start + Duration::from_millis(milliseconds);
        pacer.begin_frame(at(0));
        assert_eq!(pacer.begin_frame(at(12)), Some(Duration::from_millis(12)));
        assert_eq!(pacer.slot(at(13)), at(20));
        assert_eq!(pacer.begin_frame(at(503)), None);
        assert_eq!(pacer.slot(at(504)), at(513));
    }
}
