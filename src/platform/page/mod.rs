//! The game in a web page. `page.js` reports events, and does what the status that it gets back asks for.

mod events;
mod exports;
mod host;
mod resolution;
#[cfg(test)]
mod tests;

use std::mem;
use std::time::Duration;

use glam::IVec2;
use serde::Serialize;

use crate::app::keymap::Edition;
use crate::app::{App, Effect, Input, Reply, Settings, Task};
use crate::engine::render::Frame;
use crate::engine::sound::Mixer;
use crate::level::pack::Pack;
use events::Event;
use host::{Host, StoredTexts};
use resolution::Resolution;

/// `page.js` has the same.
const SAMPLES_PER_SECOND: u32 = 48_000;
/// Frames that are this far apart say nothing about the frame rate.
const PAUSE: Duration = Duration::from_millis(80);

struct Page {
    app: App,
    host: Host,
    /// These wait for the next frame, so that slow ones do not pile up in one.
    tasks: Vec<Task>,
    resolution: Resolution,
    last_frame_at: Duration,
    pixels: Vec<u32>,
    mixer: Mixer,
    samples: Vec<f32>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Status {
    size: [i32; 2],
    /// In milliseconds. `None` while nothing changes by itself.
    frame_due_in: Option<f64>,
    wants_the_mouse: bool,
    has_volume: bool,
    is_sounding: bool,
    wants_full_screen: Option<bool>,
    shows_licences: bool,
    to_store: StoredTexts,
}

impl Page {
    fn new(pack: Pack, stored: &StoredTexts) -> Self {
        let mut host = Host::new(pack, stored);
        let mut preferences = host.preferences();
        // A browser goes full screen only on a key or a tap.
        preferences.is_full_screen = false;
        let settings = Settings { edition: Edition::Page, ..Settings::with_preferences(preferences) };
        Self {
            app: App::new(host.open_the_level_reached(), settings),
            host,
            tasks: Vec::new(),
            resolution: Resolution::default(),
            last_frame_at: Duration::ZERO,
            pixels: Vec::new(),
            mixer: Mixer::new(SAMPLES_PER_SECOND),
            samples: Vec::new(),
        }
    }

    fn take(&mut self, event: Event, now: Duration) -> Status {
        self.app.advance(now);
        let old_frame = self.resolution.frame();
        match event {
            Event::Tick => {
                for task in mem::take(&mut self.tasks) {
                    if let Some(reply) = self.host.serve(task) {
                        self.app.reply(reply);
                    }
                }
            }
            Event::Drawn { milliseconds } => {
                self.resolution.add_frame(milliseconds);
                let time = Duration::from_secs_f64(milliseconds / 1000.0);
                let interval = now.saturating_sub(mem::replace(&mut self.last_frame_at, now));
                self.app.statistics_mut().add_frame(
                    time,
                    Duration::ZERO,
                    (interval < PAUSE).then_some(interval),
                );
            }
            Event::Resize { size, density } => self.resolution.set_window(size.into(), density),
            Event::Stored(texts) => self.host.take_stored(&texts),
            Event::NotStored => self.warn("This browser does not let the game remember your progress"),
            Event::NoFullScreen => {
                self.app.input(Input::FullScreenChanged(false));
                self.warn("This browser does not allow full screen here");
            }
            Event::NoSpeaker => self.mixer = Mixer::new(SAMPLES_PER_SECOND),
            Event::Input(input) => {
                input.translate(old_frame.0).into_iter().for_each(|input| self.app.input(input))
            }
        }
        self.resolution.is_for_a_menu = self.app.has_overlay();
        let (size, density) = self.resolution.frame();
        if (size, density) != old_frame {
            self.app.input(Input::Resize { size, density });
        }
        self.status(now)
    }

    fn warn(&mut self, text: &str) {
        self.app.reply(Reply::Warning(text.into()));
    }

    fn status(&mut self, now: Duration) -> Status {
        self.tasks.extend(self.app.take_tasks());
        self.mixer.listen_from(self.app.world().player().unwrap_or_default(), self.app.volume());
        let (mut wants_full_screen, mut shows_licences) = (None, false);
        while let Some(effect) = self.app.next_effect() {
            match effect {
                Effect::Play(cue) => self.mixer.play(cue),
                Effect::EnterFullScreen => wants_full_screen = Some(true),
                Effect::LeaveFullScreen => wants_full_screen = Some(false),
                Effect::ShowLicences => shows_licences = true,
                Effect::Quit | Effect::Raise | Effect::Copy(_) | Effect::Paste => {}
            }
        }
        let frame_due_at = if self.tasks.is_empty() { self.app.redraw_at() } else { Some(now) };
        Status {
            size: self.resolution.frame().0.into(),
            frame_due_in: frame_due_at.map(|due_at| due_at.saturating_sub(now).as_secs_f64() * 1000.0),
            wants_the_mouse: self.app.has_mouse(),
            has_volume: self.app.volume() > 0.0,
            is_sounding: !self.mixer.is_silent(),
            wants_full_screen,
            shows_licences,
            to_store: self.host.take_texts_to_store(),
        }
    }

    /// Returns rows of red, green, blue and alpha bytes, as a canvas takes them.
    fn draw(&mut self) -> &[u32] {
        let size: IVec2 = self.resolution.frame().0;
        self.pixels.resize(size.element_product() as usize, 0);
        self.app.draw(&mut Frame::new(&mut self.pixels, size, size.x as usize));
        for pixel in &mut self.pixels {
            let [blue, green, red, _] = pixel.to_le_bytes();
            *pixel = u32::from_le_bytes([red, green, blue, u8::MAX]);
        }
        &self.pixels
    }

    /// Returns the next samples, left and right by turns.
    fn mix(&mut self, pair_count: usize) -> &[f32] {
        self.samples.resize(pair_count * 2, 0.0);
        self.mixer.fill(&mut self.samples);
        &self.samples
    }
}
