//! Adds up the sounds that are playing, each from its own side.

use glam::{DVec2, IVec2};

use super::Cue;
use super::tone::Tone;
use crate::format::geometry::Pose;

/// One lever can open any number of gates. Only the nearest few are played.
const MOST_VOICES_OF_ONE_SOUND: usize = 4;
/// No sample goes beyond this, however many sounds overlap.
const CEILING: f64 = 0.9;
/// About how long a level takes to follow a turn or a change of volume. A jump would click.
const SECONDS_TO_FOLLOW: f64 = 0.008;

/// A sound is at half its level this many cells away.
const HALF_LEVEL_DISTANCE: f64 = 8.0;
/// A sound never falls below this level, so that a gate is heard from anywhere.
const FAINTEST: f64 = 0.25;
/// A sound in one ear alone is unpleasant on headphones.
const WIDEST_PAN: f64 = 0.85;

pub struct Mixer {
    seconds_per_sample: f64,
    voices: Vec<Voice>,
    cues_played: u32,
    listener: Pose,
    volume: f64,
}

struct Voice {
    cue: Cue,
    seed: u32,
    speed: f64,
    time: f64,
    length: f64,
    /// The left ear is x, and the right is y.
    gains: DVec2,
    wanted_gains: DVec2,
}

impl Mixer {
    pub fn new(samples_per_second: u32) -> Self {
        Self {
            seconds_per_sample: 1.0 / f64::from(samples_per_second),
            voices: Vec::with_capacity(64),
            cues_played: 0,
            listener: Pose::default(),
            volume: 0.0,
        }
    }

    /// The volume goes from 0 to 1. Sounds that are playing follow both.
    pub fn listen_from(&mut self, listener: Pose, volume: f64) {
        self.listener = listener;
        self.volume = volume;
        for voice in &mut self.voices {
            voice.wanted_gains = gains(listener, voice.cue.cell) * volume;
        }
    }

    pub fn play(&mut self, cue: Cue) {
        self.cues_played = self.cues_played.wrapping_add(1);
        let gains = gains(self.listener, cue.cell) * self.volume;
        let voice = Voice {
            cue,
            seed: self.cues_played,
            speed: cue.sound.speed(self.cues_played),
            time: 0.0,
            length: cue.sound.tones().iter().map(Tone::end).fold(0.0, f64::max),
            gains,
            wanted_gains: gains,
        };
        let is_alike = |other: &Voice| other.cue.sound == cue.sound;
        if self.voices.iter().filter(|other| is_alike(other)).count() < MOST_VOICES_OF_ONE_SOUND {
            self.voices.push(voice);
            return;
        }
        // To stop a voice that has begun would click.
        let waiting = self.voices.iter_mut().filter(|other| is_alike(other) && other.time == 0.0);
        if let Some(faintest) = waiting.min_by(|a, b| a.gains.length().total_cmp(&b.gains.length()))
            && faintest.gains.length() < gains.length()
        {
            *faintest = voice;
        }
    }

    pub fn fade_out(&mut self) {
        self.listen_from(self.listener, 0.0);
    }

    pub fn is_silent(&self) -> bool {
        self.voices.is_empty()
    }

    /// Writes the next samples, left and right by turns.
    pub fn fill(&mut self, samples: &mut [f32]) {
        if self.is_silent() {
            samples.fill(0.0);
            return;
        }
        for pair in samples.as_chunks_mut().0 {
            *pair = self.next_pair().as_vec2().to_array();
        }
        self.voices.retain(|voice| voice.time < voice.length);
    }

    fn next_pair(&mut self) -> DVec2 {
        let mut sum = DVec2::ZERO;
        let mut greatest_possible = DVec2::ZERO;
        for voice in &mut self.voices {
            voice.gains = voice.gains.lerp(voice.wanted_gains, self.seconds_per_sample / SECONDS_TO_FOLLOW);
            for (index, tone) in voice.cue.sound.tones().iter().enumerate() {
                let Some((wave, level)) = tone.at(voice.time, voice.seed << 4 | index as u32) else {
                    continue;
                };
                sum += voice.gains * (wave * level);
                greatest_possible += voice.gains * level;
            }
            voice.time += self.seconds_per_sample * voice.speed;
        }
        // This turns a crowd down by its levels, which change slowly. To bend the wave itself would distort it.
        sum / (1.0 + (greatest_possible.max_element() / CEILING).powi(4)).sqrt().sqrt()
    }
}

/// The level in each ear, which is 1 for a sound that is with the listener.
fn gains(listener: Pose, cell: Option<IVec2>) -> DVec2 {
    let Some(cell) = cell else { return DVec2::ONE };
    let offset = cell.as_dvec2() + 0.5 - listener.position;
    // What is less than a cell away is partly on both sides.
    let pan = WIDEST_PAN * offset.dot(listener.direction().perp()) / offset.length().max(1.0);
    let level = (1.0 / (1.0 + offset.length() / HALF_LEVEL_DISTANCE)).max(FAINTEST);
    DVec2::new(1.0 - pan, 1.0 + pan).map(f64::sqrt) * level
}
