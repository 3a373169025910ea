//! Plays the mixer through SDL.
//!
//! An open device wakes many times a second, even while paused. So SDL's audio starts when the player moves in a level
//! that has sound, and stops after a rest.

use std::mem;
use std::time::{Duration, Instant};

use sdl2::Sdl;
use sdl2::audio::{AudioCallback, AudioDevice, AudioSpecDesired};

use super::guard::catch_panic;
use super::standard_error;
use crate::app::App;
use crate::engine::sound::{Cue, Mixer};
use crate::format::cub::printable;
use crate::format::geometry::Pose;

/// SDL converts this to whatever the device takes. With half the buffer, PulseAudio runs dry on a busy computer.
const FORMAT: AudioSpecDesired =
    AudioSpecDesired { freq: Some(48_000), channels: Some(2), samples: Some(2048) };
/// Longer than any sound.
const TIME_UNTIL_REST: Duration = Duration::from_secs(5);
/// Long enough for the device to ask for more samples, and to play them.
const TIME_TO_FADE: Duration = Duration::from_millis(130);

impl AudioCallback for Mixer {
    type Channel = f32;

    fn callback(&mut self, samples: &mut [f32]) {
        self.fill(samples);
    }
}

pub struct Speaker {
    sdl: Sdl,
    device: Option<AudioDevice<Mixer>>,
    /// A search for a device can be slow, so one that failed is repeated only after the sound has been off.
    has_failed: bool,
    used_at: Instant,
    listener: Pose,
    cues: Vec<Cue>,
}

impl Speaker {
    pub fn new(sdl: Sdl) -> Self {
        Self {
            sdl,
            device: None,
            has_failed: false,
            used_at: Instant::now(),
            listener: Pose::default(),
            cues: Vec::new(),
        }
    }

    /// The cue is played at the next `follow`.
    pub fn add(&mut self, cue: Cue) {
        self.cues.push(cue);
    }

    pub fn closes_at(&self) -> Option<Instant> {
        self.device.as_ref().map(|_| self.used_at + TIME_UNTIL_REST)
    }

    pub fn follow(&mut self, app: &App) {
        let listener = app.world().player().unwrap_or_default();
        let has_turned = mem::replace(&mut self.listener, listener) != listener;
        if app.volume() == 0.0 {
            self.has_failed = false;
        } else if app.may_soon_make_a_sound() || !self.cues.is_empty() {
            self.used_at = Instant::now();
            self.open();
        } else if has_turned {
            // Closing takes a few frames' time, which would show while the player looks around.
            self.used_at = Instant::now();
        }
        if self.closes_at().is_some_and(|closes_at| closes_at <= Instant::now()) {
            self.close();
        }
        let cues = self.cues.drain(..);
        let Some(device) = &mut self.device else { return };
        let mut mixer = device.lock();
        mixer.listen_from(listener, app.volume());
        for cue in cues {
            log::trace!("Playing {cue:?}");
            mixer.play(cue);
        }
    }

    fn open(&mut self) {
        if self.device.is_some() || self.has_failed {
            return;
        }
        let started_at = Instant::now();
        let open = || self.sdl.audio()?.open_playback(None, &FORMAT, |format| Mixer::new(format.freq as u32));
        // SDL's error may quote a variable that is not UTF-8.
        match quietly(|| catch_panic(open).flatten()) {
            Ok(device) => {
                let driver = device.subsystem().current_audio_driver();
                log::debug!("Sound started through {driver} in {:.1?}", started_at.elapsed());
                device.resume();
                self.device = Some(device);
            }
            Err(error) => {
                log::debug!("There is no sound: {}", printable(error));
                self.has_failed = true;
            }
        }
    }

    fn close(&mut self) {
        let Some(mut device) = self.device.take() else { return };
        let started_at = Instant::now();
        // To cut a sound short would click.
        if !device.lock().is_silent() {
            device.lock().fade_out();
            std::thread::sleep(TIME_TO_FADE);
        }
        quietly(|| drop(device));
        log::debug!("Sound stopped in {:.1?}", started_at.elapsed());
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.close();
    }
}

/// ALSA prints a complaint about each device that it lacks. Those go to the debug log.
fn quietly<T>(function: impl FnOnce() -> T) -> T {
    // The lock makes other threads' messages wait, or they would be captured too.
    let lock = std::io::stderr().lock();
    let (result, complaints) = standard_error::capture(function);
    drop(lock);
    for complaint in complaints.lines() {
        log::debug!("{}", printable(complaint));
    }
    result
}
