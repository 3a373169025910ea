//! What each sound is made of. A tone is given by its start, length, pitch and level.
//!
//! All notes are from one scale of five, so any two sound well together. Every thud has a part above 300 Hz, since a
//! laptop plays nothing lower.

use super::Sound;
use super::tone::{Tone, bell, noise, pure, random};

const C4: f64 = 261.63;
const G4: f64 = 392.0;
const A4: f64 = 440.0;
const C5: f64 = 523.25;
const D5: f64 = 587.33;
const E5: f64 = 659.26;
const G5: f64 = 783.99;
const A5: f64 = 880.0;
const C6: f64 = 1046.5;

/// A heel, and then a toe.
const STEP: &[Tone] = &[
    pure(0.0, 0.1, 125.0, 0.06).gliding_to(70.0),
    noise(0.0, 0.09, 340.0, 0.07),
    noise(0.035, 0.11, 900.0, 0.022).rising_for(0.02),
];

/// A latch, and then a slide that lasts as long as the door moves.
const DOOR_OPENS: &[Tone] = &[
    bell(0.0, 0.07, 420.0, 0.13),
    noise(0.0, 0.05, 1000.0, 0.07),
    noise(0.02, 0.75, 150.0, 0.2).gliding_to(210.0).rising_for(0.2),
    noise(0.02, 0.7, 420.0, 0.09).gliding_to(680.0).rising_for(0.25),
];

const DOOR_SHUTS: &[Tone] = &[
    noise(0.0, 0.65, 200.0, 0.18).gliding_to(140.0).rising_for(0.15),
    noise(0.0, 0.6, 640.0, 0.08).gliding_to(380.0).rising_for(0.18),
    pure(0.48, 0.22, 115.0, 0.22).gliding_to(70.0),
    bell(0.48, 0.1, 310.0, 0.13),
    noise(0.48, 0.07, 700.0, 0.06),
];

/// A chain runs over a wheel. It starts late, so that the lever does not drown it.
const GATE: &[Tone] = &[
    noise(0.2, 1.4, 110.0, 0.3).gliding_to(160.0).rising_for(0.35),
    noise(0.2, 1.2, 380.0, 0.1).gliding_to(520.0).rising_for(0.4),
    bell(0.28, 0.1, 470.0, 0.12),
    bell(0.39, 0.1, 560.0, 0.13),
    bell(0.49, 0.1, 490.0, 0.15),
    bell(0.58, 0.1, 590.0, 0.15),
    bell(0.67, 0.1, 510.0, 0.14),
    bell(0.77, 0.1, 610.0, 0.12),
    pure(0.92, 0.4, 98.0, 0.22),
    bell(0.92, 0.6, 330.0, 0.2),
];

const ITEM: &[Tone] = &[bell(0.0, 0.25, G5, 0.13), bell(0.07, 0.5, C6, 0.13)];

const KEY: &[Tone] = &[
    bell(0.0, 0.5, C5, 0.16),
    bell(0.08, 0.5, E5, 0.15),
    bell(0.16, 0.6, G5, 0.14),
    bell(0.24, 0.9, C6, 0.14),
];

/// Two dull knocks, the second lower.
const REFUSAL: &[Tone] = &[
    bell(0.0, 0.14, 330.0, 0.22).gliding_to(290.0),
    noise(0.0, 0.06, 600.0, 0.08),
    bell(0.14, 0.22, 247.0, 0.26).gliding_to(210.0),
    noise(0.14, 0.07, 480.0, 0.08),
];

/// Two teeth of a ratchet, and a clunk.
const LEVER: &[Tone] = &[
    bell(0.0, 0.05, 720.0, 0.11),
    bell(0.055, 0.05, 640.0, 0.11),
    noise(0.0, 0.14, 800.0, 0.05).rising_for(0.04),
    pure(0.13, 0.2, 140.0, 0.2).gliding_to(85.0),
    bell(0.13, 0.16, G4, 0.16),
    noise(0.13, 0.06, 900.0, 0.07),
];

const TELEPORT: &[Tone] = &[
    pure(0.0, 0.6, C4, 0.13).gliding_to(C6).rising_for(0.06),
    pure(0.03, 0.6, G4, 0.08).gliding_to(1.5 * C6).rising_for(0.08),
    noise(0.0, 0.7, 400.0, 0.08).gliding_to(1500.0).rising_for(0.12),
    bell(0.26, 0.7, G5, 0.06).rising_for(0.04),
    bell(0.34, 0.7, C6, 0.05).rising_for(0.04),
];

/// Stone slides, under a chord that is left open.
const SECRET: &[Tone] = &[
    noise(0.0, 0.9, 120.0, 0.24).rising_for(0.12),
    noise(0.0, 0.8, 360.0, 0.09).rising_for(0.15),
    bell(0.2, 1.0, A4, 0.12).rising_for(0.02),
    bell(0.36, 1.0, E5, 0.11).rising_for(0.02),
    bell(0.52, 1.0, D5, 0.11).rising_for(0.02),
    bell(0.68, 1.3, A5, 0.11).rising_for(0.02),
];

const SIGN: &[Tone] =
    &[bell(0.0, 0.25, D5, 0.09).rising_for(0.012), noise(0.0, 0.16, 1200.0, 0.02).rising_for(0.05)];

/// It starts late, since the last item may chime at the same moment.
const VICTORY: &[Tone] = &[
    bell(0.15, 0.6, G4, 0.15),
    bell(0.28, 0.6, C5, 0.15),
    bell(0.41, 0.6, E5, 0.15),
    bell(0.54, 0.8, G5, 0.14),
    bell(0.8, 1.7, C6, 0.13),
    bell(0.8, 1.7, E5, 0.08),
    pure(0.7, 2.0, C4, 0.1).rising_for(0.15),
    pure(0.7, 2.0, G4, 0.07).rising_for(0.2),
];

impl Sound {
    pub(super) fn tones(self) -> &'static [Tone] {
        match self {
            Self::Step => STEP,
            Self::DoorOpens => DOOR_OPENS,
            Self::DoorShuts => DOOR_SHUTS,
            Self::Gate => GATE,
            Self::Item => ITEM,
            Self::Key => KEY,
            Self::Refusal => REFUSAL,
            Self::Lever => LEVER,
            Self::Teleport => TELEPORT,
            Self::Secret => SECRET,
            Self::Sign => SIGN,
            Self::Victory => VICTORY,
        }
    }

    /// How fast, and so how high, to play it this time. What is heard often would tire the ear if it never varied.
    pub(super) fn speed(self, seed: u32) -> f64 {
        match self {
            Self::Step => 1.0 + 0.12 * random(seed),
            Self::DoorOpens | Self::DoorShuts | Self::Gate => 1.0 + 0.04 * random(seed),
            // Each of these keeps both notes in the scale.
            Self::Item => [D5, E5, G5, A5][seed as usize % 4] / G5,
            _ => 1.0,
        }
    }
}
