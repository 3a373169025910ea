//! Doors. Each has a window or a gap, to see what lies behind.

use glam::{Vec2, vec2};

use crate::paint::{Point, from_middle, inside, rgb, rough, smooth};
use crate::surfaces::{brushed, hazard, planks};

fn iron(at: Vec2, height: f32) -> Point {
    Some((rgb(0x44464E) * (1.0 + 0.4 * rough(at, 16.0, 60)), height))
}

/// How high a round bar stands, with `count` of them across.
fn bar(across: f32, count: f32, radius: f32) -> Option<f32> {
    let off = ((across * count).fract() - 0.5).abs() / count / radius;
    (off < 1.0).then(|| (1.0 - off * off).sqrt())
}

pub fn wood(at: Vec2) -> Point {
    let window = inside(at, vec2(0.36, 0.26), vec2(0.64, 0.48));
    let strap = 0.04 - (at.y - 0.15).abs().min((at.y - 0.8).abs());
    let ring = 0.012 - ((at - vec2(0.16, 0.58)) * vec2(1.3, 1.0)).length().mul_add(1.0, -0.055).abs();
    if window > 0.025 {
        iron(at, bar(at.x + 0.05, 10.0, 0.012)?)
    } else if window > 0.0 || inside(at, Vec2::ZERO, Vec2::ONE) < 0.03 {
        iron(at, 1.1)
    } else if strap > 0.0 {
        iron(at, 1.1 + smooth(0.02, 0.005, vec2(((at.x * 7.0).fract() - 0.5) / 7.0, strap - 0.04).length()))
    } else if ring > 0.0 {
        Some((rgb(0xD8B04A), 1.2))
    } else {
        Some(planks(at, 7.0))
    }
}

pub fn bars(at: Vec2) -> Point {
    let lock = inside(at, vec2(0.04, 0.44), vec2(0.22, 0.62));
    if lock > 0.0 {
        let keyhole =
            at.distance(vec2(0.13, 0.51)) < 0.02 || inside(at, vec2(0.12, 0.51), vec2(0.14, 0.57)) > 0.0;
        return Some(if keyhole { (rgb(0x101010), 0.5) } else { (brushed(at, 0xB08C3A), 1.4) });
    }
    let is_rail = [0.14, 0.53, 0.9].iter().any(|middle| (at.y - middle).abs() < 0.022);
    iron(at, if is_rail || inside(at, Vec2::ZERO, Vec2::ONE) < 0.035 { 1.2 } else { bar(at.x, 8.0, 0.018)? })
}

pub fn steel(at: Vec2) -> Point {
    let (edge, window) = (inside(at, Vec2::ZERO, Vec2::ONE), inside(at, vec2(0.24, 0.2), vec2(0.76, 0.44)));
    Some(match () {
        () if window > 0.03 => return None,
        () if window > 0.0 || edge < 0.05 => (brushed(at, 0x343A44), 1.0),
        () if (at.y - 0.8).abs() < 0.06 => (hazard(at), 0.5),
        () if at.distance(vec2(0.14, 0.58)) < 0.025 => (rgb(0x66FF99), 0.9),
        () => (
            brushed(at, 0xB4532E),
            0.5 - 0.4 * smooth(0.012, 0.0, inside(at, vec2(0.24, 0.52), vec2(0.76, 0.66)).abs()),
        ),
    })
}

pub fn gold(at: Vec2) -> Point {
    let from_sun = (at - vec2(0.5, 0.42)) * vec2(1.3, 1.0);
    let (radius, ray) = (from_sun.length(), (from_sun.to_angle() * 12.0).cos());
    let gilt = |height| Some((brushed(at, 0xDDB045), height));
    match radius {
        _ if inside(at, Vec2::ZERO, Vec2::ONE) < 0.05 => gilt(1.0),
        ..0.1 => gilt(1.4 - radius * radius * 60.0),
        ..0.3 if ray < 0.1 => None,
        ..0.3 => gilt(ray * 0.7),
        ..0.34 => gilt(1.0),
        _ if (at.y - 0.85).abs() < 0.015 => gilt(0.9),
        _ => Some((brushed(at, 0x1F6C74), 0.3)),
    }
}

pub fn gate(at: Vec2) -> Point {
    let off = from_middle(at, 0.5);
    let arch = 0.1 + 0.55 * off.x * off.x;
    let scroll = vec2((at.x * 4.0).fract() - 0.5, (at.y - 0.62) * 3.1).length();
    let is_rail = [arch, 0.48, 0.76, 0.95].iter().any(|middle| (at.y - middle).abs() < 0.014);
    let is_scroll = (scroll - 0.36).abs() < 0.05 || scroll < 0.1;
    let paint = |height| Some((brushed(at, 0xD8DCD0), height));
    if off.x.abs() > 0.61 || is_rail || is_scroll {
        return paint(1.2);
    }
    if at.y < arch - 0.06 || (0.48..0.76).contains(&at.y) {
        return None;
    }
    paint(bar(at.x, 10.0, 0.01)?)
}
