//! What F3 shows.

use std::time::Duration;

use glam::IVec2;

use super::{Canvas, theme};

/// Each time is a running mean over the last frames.
#[derive(Clone, Copy, Debug, Default)]
pub struct Statistics {
    render: Duration,
    present: Duration,
    interval: Duration,
}

impl Statistics {
    /// `interval` is the time since the frame before, if this one followed straight on.
    pub fn add_frame(&mut self, render: Duration, present: Duration, interval: Option<Duration>) {
        add_to_mean(&mut self.render, render);
        add_to_mean(&mut self.present, present);
        if let Some(interval) = interval {
            add_to_mean(&mut self.interval, interval);
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, at: IVec2, kernel_name: &str) {
        let render = self.render.as_secs_f64() * 1e3;
        let present = self.present.as_secs_f64() * 1e3;
        let times =
            canvas.label(at, theme::TEXT, format_args!("render {render:5.2} ms  present {present:5.2} ms"));
        let rate = if self.interval.is_zero() { 0.0 } else { self.interval.as_secs_f64().recip() };
        let size = canvas.rect().size();
        let facts = format_args!("{rate:.0} fps  {}x{}  {kernel_name}", size.x, size.y);
        canvas.label(at.with_y(times.bottom()), theme::DIM, facts);
    }
}

fn add_to_mean(mean: &mut Duration, new: Duration) {
    *mean = if mean.is_zero() { new } else { (*mean * 15 + new) / 16 };
}
