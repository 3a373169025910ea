//! Plain walls with a hint of a secret door. Their edges match the plain ones.

use glam::{Vec2, vec2};

use crate::paint::{Material, Point, distance_to_line, from_middle, noise, rgb, rough, smooth};
use crate::surfaces;

/// Each stroke has two ends and a half-width.
const CRACK: [([f32; 2], [f32; 2], f32); 9] = [
    ([0.58, 0.1], [0.49, 0.24], 0.006),
    ([0.49, 0.24], [0.57, 0.4], 0.01),
    ([0.57, 0.4], [0.42, 0.57], 0.014),
    ([0.42, 0.57], [0.47, 0.7], 0.011),
    ([0.47, 0.7], [0.37, 0.86], 0.007),
    ([0.57, 0.4], [0.7, 0.46], 0.008),
    ([0.7, 0.46], [0.76, 0.6], 0.005),
    ([0.42, 0.57], [0.3, 0.53], 0.008),
    ([0.3, 0.53], [0.23, 0.42], 0.005),
];

fn from_crack(at: Vec2) -> f32 {
    let bumps = Vec2::splat(22.0);
    let at = at + vec2(noise(at, bumps, 270), noise(at, bumps, 271)) * 0.028;
    let from_stroke =
        |(from, to, width): ([f32; 2], [f32; 2], f32)| distance_to_line(at, from.into(), to.into()) - width;
    CRACK.map(from_stroke).into_iter().fold(1.0, f32::min)
}

pub fn cracked(at: Vec2, plain: Material) -> Point {
    let (color, height) = plain(at)?;
    let gap = from_crack(at);
    let depth = smooth(0.004, -0.003, gap);
    let chipped = color.lerp(rgb(0xD8D0C0), 0.42 * smooth(0.04, 0.005, gap));
    Some((chipped.lerp(rgb(0x100C0A), depth), height - depth * 0.6))
}

/// A hedge does not crack. It withers, and its branches show.
pub fn hedge(at: Vec2) -> Point {
    let (color, height) = surfaces::hedge(at)?;
    let gap = from_crack(at);
    if gap < 0.003 {
        return Some((rgb(0x9A7448) * (1.0 + 0.5 * rough(at, 16.0, 272)), 0.7));
    }
    let from_middle = (from_middle(at, 0.52) * vec2(1.0, 0.85)).length() + rough(at, 6.0, 276) * 0.12;
    let withered = color.lerp(rgb(0xE0A040) * color.y * 1.3, smooth(0.38, 0.22, from_middle));
    Some((withered * (0.35 + 0.65 * smooth(0.0, 0.05, gap)), height))
}
