//! Noise that tiles, and light that falls from the top left.

use glam::{Vec2, Vec3, vec2};
use image::{Rgba, RgbaImage};

/// A colour, and how high the surface stands there. None where it is transparent.
pub type Point = Option<(Vec3, f32)>;
/// Takes a place in the unit square.
pub type Material = fn(Vec2) -> Point;

pub fn rgb(hex: u32) -> Vec3 {
    let [_, r, g, b] = hex.to_be_bytes().map(|channel| f32::from(channel) / 255.0);
    Vec3::new(r, g, b)
}

pub fn pixel(color: Option<Vec3>) -> Rgba<u8> {
    color.map_or(Rgba([0; 4]), |color| {
        Rgba(color.extend(1.0).to_array().map(|channel| (channel * 255.0) as u8))
    })
}

pub fn lit(material: impl Fn(Vec2) -> Point, side: u32, light: f32) -> RgbaImage {
    RgbaImage::from_fn(side, side, |x, y| {
        let at = |offset: Vec2| {
            material(((vec2(x as f32, y as f32) + 0.5 + offset) / side as f32).rem_euclid(Vec2::ONE))
        };
        pixel(at(Vec2::ZERO).map(|(color, height)| {
            let beside = |offset| at(offset).map_or(height - 0.5, |(_, height)| height);
            let slope = beside(vec2(0.7, 1.0)) - beside(vec2(-0.7, -1.0));
            color * light * (1.0 + (slope * 0.55).clamp(-0.45, 0.4))
        }))
    })
}

/// From 0 to 1, fixed for each whole `cell` and seed.
pub fn random(cell: Vec2, seed: u32) -> f32 {
    let mut bits =
        (cell.x as i32 as u32).wrapping_mul(73_856_093) ^ (cell.y as i32 as u32).wrapping_mul(19_349_663);
    bits = bits.wrapping_add(seed.wrapping_mul(83_492_791));
    for _ in 0..3 {
        bits = (bits ^ bits >> 15).wrapping_mul(0x2C1B_3C6D);
    }
    (bits >> 8) as f32 / 16_777_216.0
}

pub fn smooth(low: f32, high: f32, value: f32) -> f32 {
    let t = ((value - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// From -0.5 to 0.5, with that many bumps across and down.
pub fn noise(at: Vec2, bumps: Vec2, seed: u32) -> f32 {
    let (cell, within) = ((at * bumps).floor(), (at * bumps).fract_gl());
    let corner = |x, y| random((cell + vec2(x, y)).rem_euclid(bumps), seed);
    let mix = |a: f32, b: f32, t: f32| a + (b - a) * smooth(0.0, 1.0, t);
    mix(
        mix(corner(0.0, 0.0), corner(1.0, 0.0), within.x),
        mix(corner(0.0, 1.0), corner(1.0, 1.0), within.x),
        within.y,
    ) - 0.5
}

pub fn rough(at: Vec2, bumps: f32, seed: u32) -> f32 {
    (0..4)
        .map(|octave| {
            noise(at, Vec2::splat(bumps * (1 << octave) as f32), seed + octave) * 0.62f32.powi(octave as i32)
        })
        .sum()
}

/// Courses of blocks, each shifted along by `shift`: the block, and the distance to its edge.
pub fn blocks(at: Vec2, count: Vec2, shift: f32) -> (Vec2, f32) {
    let place = at * count + vec2((at.y * count.y).floor() * shift, 0.0);
    let within = place.fract_gl();
    (place.floor().rem_euclid(count), (within.min(1.0 - within) / count).min_element())
}

/// Irregular patches: a number for each, and the distance to its edge.
pub fn patches(at: Vec2, count: Vec2, seed: u32) -> (f32, f32) {
    let mut near: Vec<(f32, f32)> = (0..9)
        .map(|index| {
            let cell = (at * count).floor() + vec2((index % 3 - 1) as f32, (index / 3 - 1) as f32);
            let random = |seed| random(cell.rem_euclid(count), seed);
            (
                (cell + 0.12 + vec2(random(seed), random(seed + 1)) * 0.76).distance(at * count),
                random(seed + 2),
            )
        })
        .collect();
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    (near[0].1, near[1].0 - near[0].0)
}

/// The distance inwards from the edge of a box; negative outside it.
pub fn inside(at: Vec2, low: Vec2, high: Vec2) -> f32 {
    (at - low).min(high - at).min_element()
}

/// The way from the middle of a wall, at this height, in units that are square on the screen.
pub fn from_middle(at: Vec2, y: f32) -> Vec2 {
    const WALL_WIDTH_ON_SCREEN: f32 = 1.3;
    (at - vec2(0.5, y)) * vec2(WALL_WIDTH_ON_SCREEN, 1.0)
}

/// The distance inwards from the edge of a round arch whose centre is the origin, and whose sill is `drop` below it.
pub fn inside_arch(off: Vec2, radius: f32, drop: f32) -> f32 {
    (radius - vec2(off.x, off.y.min(0.0)).length()).min(drop - off.y)
}

pub fn distance_to_line(at: Vec2, from: Vec2, to: Vec2) -> f32 {
    let share = ((at - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    at.distance(from.lerp(to, share))
}

/// How high a round thing stands this far from its middle. There is no height beyond its radius.
pub fn bulge(off: f32, radius: f32) -> Option<f32> {
    (off.abs() < radius).then(|| (1.0 - (off / radius).powi(2)).sqrt())
}

/// Darkens what lies this far outside something that hangs in front of it.
pub fn shadowed(point: Point, gap: f32) -> Point {
    point.map(|(color, height)| (color * (0.5 + 0.5 * smooth(0.0, 0.05, gap)), height))
}
