//! Floors and ceilings.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use crate::paint::{Point, blocks, inside, noise, patches, random, rgb, rough, smooth};
use crate::surfaces::{brushed, crags, hazard, jointed, planks};

pub fn boards(at: Vec2) -> Point {
    Some(planks(vec2(at.y, at.x), 4.0))
}

pub fn flagstones(at: Vec2) -> Point {
    let (block, edge) = blocks(at, vec2(2.0, 2.0), 0.5);
    let face = rgb(0x5C5852).lerp(rgb(0x767068), random(block, 37));
    Some(jointed(
        face,
        rgb(0x302D2A),
        smooth(0.0, 0.03, edge + rough(at, 8.0, 38) * 0.014),
        rough(at, 6.0, 42) * 0.8,
    ))
}

pub fn gravel(at: Vec2) -> Point {
    let (pebble, edge) = patches(at, vec2(14.0, 14.0), 46);
    let (color, height) = jointed(
        rgb(0xA8987A).lerp(rgb(0xC8BCA0), pebble),
        rgb(0x8E8064),
        smooth(0.0, 0.35, edge),
        rough(at, 3.0, 49) * 0.4,
    );
    Some((color, height * 0.4))
}

pub fn grating(at: Vec2) -> Point {
    let edge = inside(at, Vec2::ZERO, Vec2::ONE);
    let (cell, within) = ((at * 8.0).floor(), (at * 8.0).fract() - 0.5);
    let slant = if (cell.x + cell.y) % 2.0 == 0.0 { within } else { vec2(-within.x, within.y) };
    let tread = smooth(1.0, 0.6, vec2((slant.x + slant.y) / 0.7, (slant.x - slant.y) / 0.2).length());
    let (color, height) = jointed(brushed(at, 0x50565E), rgb(0x1C1F24), smooth(0.0, 0.025, edge), 0.0);
    Some((color * (1.0 + tread * 0.2), height + tread * 0.35))
}

pub fn lamps(at: Vec2) -> Point {
    let from_lamp = -inside(at, vec2(0.38, 0.38), vec2(0.62, 0.62));
    let plate = jointed(
        brushed(at, 0x30363F),
        rgb(0x14171C),
        smooth(0.0, 0.025, inside(at, Vec2::ZERO, Vec2::ONE)),
        0.0,
    );
    Some(match from_lamp {
        ..0.0 => (rgb(0xCDEBF5), 0.9),
        ..0.025 => (rgb(0x66727E), 0.9),
        _ => (plate.0 + rgb(0x1C2A32) * smooth(0.42, 0.1, at.distance(Vec2::splat(0.5))), plate.1),
    })
}

pub fn mosaic(at: Vec2) -> Point {
    let (tile, edge) = blocks(at, vec2(8.0, 8.0), 0.0);
    let color = match (tile - 3.5).abs().element_sum() {
        ..1.5 => 0xA8542F,
        2.5..3.5 => 0x2C7478,
        _ => 0x9E8660,
    };
    Some(jointed(
        rgb(color) * (0.92 + 0.14 * random(tile, 53)),
        rgb(0x625038),
        smooth(0.0, 0.014, edge),
        rough(at, 8.0, 54) * 0.4,
    ))
}

pub fn cave_roof(at: Vec2) -> Point {
    Some(crags(at))
}

pub fn water(at: Vec2) -> Point {
    swaying_water(at, Vec2::ZERO)
}

pub fn flowing_water(at: Vec2, turn: f32) -> Point {
    swaying_water(at, waves(at, turn) * 0.014)
}

/// Two trains of waves that cross, and that tile.
fn waves(at: Vec2, turn: f32) -> Vec2 {
    (vec2(2.0 * at.y + at.x + turn, 2.0 * at.x - at.y + turn) * TAU).map(f32::sin)
}

fn swaying_water(at: Vec2, sway: Vec2) -> Point {
    let (_, edge) = patches(at + sway + rough(at, 4.0, 80) * 0.09, vec2(4.0, 4.0), 84);
    let deep = rgb(0x123A56).lerp(rgb(0x1C5C78), 0.5 + rough(at, 2.0, 87));
    Some((deep.lerp(rgb(0x78B8CC), 0.35 * smooth(0.16, 0.0, edge)), 0.0))
}

pub fn lilies(at: Vec2) -> Point {
    for (middle, radius) in [(vec2(0.27, 0.3), 0.16), (vec2(0.72, 0.7), 0.13), (vec2(0.74, 0.2), 0.08)] {
        let off = (at - middle) / radius;
        let petals = 0.42 + 0.14 * (off.to_angle() * 8.0).cos();
        if radius > 0.1 && off.length() < petals {
            return Some((rgb(0xFFF0A0).lerp(rgb(0xF898C0), smooth(0.05, 0.3, off.length())), 1.0));
        }
        let is_in_the_notch = (off.to_angle() - radius * 14.0).abs() < 0.22;
        if off.length() < 1.0 && !is_in_the_notch {
            return Some((rgb(0x407E3C) * (0.95 + 0.06 * (off.to_angle() * 11.0).cos()), 0.5));
        }
    }
    water(at)
}

pub fn coolant(at: Vec2) -> Point {
    swaying_coolant(at, Vec2::ZERO)
}

pub fn flowing_coolant(at: Vec2, turn: f32) -> Point {
    let (color, height) = swaying_coolant(at, waves(at, turn) * 0.06)?;
    Some(((color * 24.0).round() / 24.0, height))
}

fn swaying_coolant(at: Vec2, sway: Vec2) -> Point {
    let (_, edge) = blocks(at, vec2(4.0, 4.0), 0.0);
    if edge < 0.022 {
        return Some((brushed(at, 0x2A3036), 0.8));
    }
    let glow = rgb(0x1C7A38).lerp(rgb(0x98D060), 0.45 + rough(at + sway, 3.0, 90));
    Some((glow * (0.6 + 0.4 * smooth(0.02, 0.07, edge)), 0.0))
}

pub fn stripes(at: Vec2) -> Point {
    if inside(at, Vec2::ZERO, Vec2::ONE) < 0.125 { Some((hazard(at) * 0.85, 0.7)) } else { grating(at) }
}

pub fn paving(at: Vec2) -> Point {
    let (block, edge) = blocks(at, vec2(2.0, 2.0), 0.0);
    let face = rgb(if block.x == block.y { 0xA8906A } else { 0x927A58 });
    Some(jointed(face, rgb(0x5A4830), smooth(0.0, 0.018, edge), rough(at, 6.0, 94) * 0.5))
}

pub fn stars(at: Vec2) -> Point {
    let place = at * 4.0;
    let off = place.fract() - 0.5;
    let size = 0.3 + 0.16 * random(place.floor(), 98);
    if off.abs().powf(0.55).element_sum() < size {
        return Some((rgb(0xF4D070), 0.2));
    }
    Some((rgb(0x1C2C5C) * (1.0 + 0.3 * rough(at, 4.0, 99)), 0.0))
}

pub fn grass(at: Vec2) -> Point {
    let (daisy, middle) = patches(at, vec2(26.0, 26.0), 103);
    if daisy > 0.995 && middle > 0.3 {
        return Some((rgb(0xE8ECD0), 0.3));
    }
    let blades = noise(at, vec2(64.0, 64.0), 106) + noise(at, vec2(32.0, 32.0), 107);
    Some((rgb(0x2C5A34).lerp(rgb(0x4C7C44), 0.5 + 0.5 * rough(at, 3.0, 108) + blades * 0.4), blades * 0.15))
}

pub fn cobbles(at: Vec2) -> Point {
    let (cobble, edge) = patches(at, vec2(5.0, 5.0), 112);
    let face = rgb(0x6E6C68).lerp(rgb(0x928C80), cobble);
    Some(jointed(face, rgb(0x34442E), smooth(0.0, 0.3, edge), rough(at, 8.0, 115) * 0.5))
}
