//! The walls of the temple.

use glam::{Vec2, vec2};

use crate::paint::{Point, bulge, distance_to_line, from_middle, inside, random, rgb, rough, smooth};
use crate::surfaces::{brushed, limestone, wall};

/// The distance from the strokes of a made-up sign, which is about one unit across.
fn from_sign(off: Vec2, sign: u32) -> f32 {
    let mirrored = vec2(off.x.abs(), off.y);
    let line = |from: [f32; 2], to: [f32; 2]| distance_to_line(mirrored, from.into(), to.into());
    let ring = |y: f32, radius: f32| (off.distance(vec2(0.0, y)) - radius).abs();
    match sign {
        0 => ring(-0.18, 0.14).min(line([0.0, 0.0], [0.0, 0.34])).min(line([0.0, 0.04], [0.22, 0.04])),
        1 => ring(0.0, 0.27).min(off.length()),
        2 => (vec2(off.x, off.y.abs() + 0.22).length() - 0.42).abs().min(off.length() - 0.04),
        3 => line([0.0, -0.28], [0.3, 0.26]).min(line([0.0, 0.26], [0.3, 0.26])),
        4 => {
            (off.y.abs() - 0.15 + 0.06 * (off.x * 22.0).sin() * off.y.signum()).abs().max(off.x.abs() - 0.28)
        }
        _ => line([0.0, -0.32], [0.0, 0.34]).min(line([0.0, 0.12], [0.25, -0.2])),
    }
}

pub fn glyphs(at: Vec2) -> Point {
    let depth = inside(at, vec2(0.1, 0.11), vec2(0.9, 0.83));
    if depth < -0.025 {
        return limestone(at);
    }
    let grain = 1.0 + 0.2 * rough(at, 8.0, 160);
    if depth < 0.0 {
        return wall(at, (rgb(0xB4552E) * grain, 0.9));
    }
    let place = (at - vec2(0.1, 0.11)) / vec2(0.2, 0.24);
    let sign = (place.x as u32 + place.y as u32 * 4) * 5 % 6;
    let cut = smooth(0.085, 0.04, from_sign(place.fract() - 0.5, sign));
    let ink = rgb(if random(place.floor(), 164) < 0.5 { 0x14666E } else { 0x8A3418 });
    wall(at, (rgb(0xE4CC98).lerp(ink, cut) * grain, 0.5 - cut * 0.3))
}

/// A gilt frame round a coloured panel, and a gilt emblem wherever it has a height.
fn panel(at: Vec2, color: u32, emblem: Option<(u32, f32)>) -> Point {
    match (inside(at, vec2(0.06, 0.06), vec2(0.94, 0.9)), emblem) {
        (..0.0, _) => limestone(at),
        (..0.03, _) => Some((brushed(at, 0xDDB045), 1.0)),
        (_, Some((metal, height))) => Some((brushed(at, metal), 0.6 + height)),
        (_, None) => Some((rgb(color) * (1.0 + 0.3 * rough(at, 6.0, 165)), 0.2)),
    }
}

pub fn sun(at: Vec2) -> Point {
    let off = from_middle(at, 0.48);
    let ray = (off.to_angle() * 8.0).cos();
    let spike = 1.0 - ray.abs().acos() / 1.57;
    let reach = 0.19 + spike * if ray > 0.0 { 0.19 } else { 0.11 };
    let rays = (0.185..reach).contains(&off.length()).then_some(spike * 0.5);
    let disc = bulge(off.length(), 0.16).map(|height| height * 2.0);
    panel(at, 0x8C2418, disc.or(rays).map(|height| (0xF4C848, height)))
}

pub fn moon(at: Vec2) -> Point {
    let off = from_middle(at, 0.48);
    let crescent = bulge(off.length(), 0.28).filter(|_| off.distance(vec2(0.12, -0.05)) > 0.23);
    let is_near = |star: &Vec2| (off - *star).abs().powf(0.6).element_sum() < 0.2;
    let stars =
        [vec2(0.16, -0.06), vec2(0.4, 0.22), vec2(-0.41, -0.24), vec2(0.38, -0.26), vec2(-0.39, 0.25)];
    let star = stars.iter().any(is_near).then_some(0.0);
    panel(at, 0x1C3480, crescent.or(star).map(|height| (0xE0E8F4, height)))
}
