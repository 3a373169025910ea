//! What F3 shows.

use std::time::Duration;

use glam::IVec2;

use super::{Canvas, theme};

/// Means over the last frames.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    pub render: Duration,
    pub present: Duration,
    /// From one frame to the next, while they follow each other.
    pub interval: Duration,
}

impl Statistics {
    pub fn draw(&self, canvas: &mut Canvas, at: IVec2, kernel: &str) {
        let [render, present, interval] =
            [self.render, self.present, self.interval].map(|time| time.as_secs_f64() * 1e3);
        let (size, rate) = (canvas.rect().size(), if interval > 0.0 { 1e3 / interval } else { 0.0 });
        let first =
            canvas.label(at, theme::TEXT, format_args!("render {render:5.2} ms  present {present:5.2} ms"));
        canvas.label(
            at.with_y(first.bottom()),
            theme::DIM,
            format_args!("{rate:.0} fps  {}x{}  {kernel}", size.x, size.y),
        );
    }
}
