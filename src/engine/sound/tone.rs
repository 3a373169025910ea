//! The one thing that every sound is made of: a wave that rises, and then dies away.

use std::f64::consts::TAU;

/// A faster rise would be heard as a click.
const SHORTEST_RISE: f64 = 0.005;

/// Times are in seconds, and pitches in hertz.
#[derive(Clone, Copy)]
pub struct Tone {
    timbre: Timbre,
    start: f64,
    rise: f64,
    length: f64,
    first_pitch: f64,
    last_pitch: f64,
    level: f64,
}

#[derive(Clone, Copy)]
enum Timbre {
    Pure,
    /// It has two weak overtones, which die away first.
    Bell,
    /// A band of noise round the pitch.
    Noise,
}

pub const fn pure(start: f64, length: f64, pitch: f64, level: f64) -> Tone {
    let timbre = Timbre::Pure;
    Tone { timbre, start, rise: SHORTEST_RISE, length, first_pitch: pitch, last_pitch: pitch, level }
}

pub const fn bell(start: f64, length: f64, pitch: f64, level: f64) -> Tone {
    Tone { timbre: Timbre::Bell, ..pure(start, length, pitch, level) }
}

pub const fn noise(start: f64, length: f64, pitch: f64, level: f64) -> Tone {
    Tone { timbre: Timbre::Noise, ..pure(start, length, pitch, level) }
}

impl Tone {
    pub const fn gliding_to(self, last_pitch: f64) -> Self {
        Self { last_pitch, ..self }
    }

    pub const fn rising_for(self, rise: f64) -> Self {
        Self { rise, ..self }
    }

    pub fn end(&self) -> f64 {
        self.start + self.length
    }

    /// Returns a wave from -1 to 1, and the level to multiply it by. The seed chooses the noise.
    pub fn at(&self, time: f64, seed: u32) -> Option<(f64, f64)> {
        let time = time - self.start;
        if time < 0.0 || time >= self.length {
            return None;
        }
        let remaining = ((self.length - time) / (self.length - self.rise)).min(1.0);
        let level = self.level * ease((time / self.rise).min(1.0)) * remaining * remaining * remaining;
        let cycles =
            time * (self.first_pitch + (self.last_pitch - self.first_pitch) * time / self.length / 2.0);
        let sine = |multiple: f64| (cycles * multiple * TAU).sin();
        let wave = match self.timbre {
            Timbre::Pure => sine(1.0),
            Timbre::Bell => 0.78 * sine(1.0) + remaining.powi(3) * (0.17 * sine(2.0) + 0.05 * sine(3.0)),
            Timbre::Noise => sine(1.0) * wander(cycles * 0.83, seed),
        };
        Some((wave, level))
    }
}

fn ease(share: f64) -> f64 {
    share * share * (3.0 - 2.0 * share)
}

/// Moves smoothly from one random value to the next, as `place` passes each whole number.
fn wander(place: f64, seed: u32) -> f64 {
    let index = place as u32;
    let [from, to] = [index, index + 1].map(|index| random(index ^ (seed << 16)));
    from + (to - from) * ease(place - f64::from(index))
}

/// From -1 to 1, and fixed for each seed.
pub fn random(seed: u32) -> f64 {
    f64::from(xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes()) as i32) / -f64::from(i32::MIN)
}
