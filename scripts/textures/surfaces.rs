//! Plain walls, which others are painted over.

use glam::{Vec2, Vec3, vec2};

use crate::paint::{Point, blocks, inside, noise, patches, random, rgb, rough, smooth};

/// Walls darken towards the floor, which seats them on it.
fn grounded(at: Vec2) -> f32 {
    1.0 - 0.3 * smooth(0.8, 1.0, at.y) - 0.1 * smooth(0.1, 0.0, at.y)
}

pub fn jointed(face: Vec3, joint: Vec3, rise: f32, grain: f32) -> (Vec3, f32) {
    (joint.lerp(face, smooth(0.1, 0.5, rise)) * (1.0 + grain * 0.3), rise * 0.6 + grain * 0.3)
}

pub fn wall(at: Vec2, (color, height): (Vec3, f32)) -> Point {
    Some((color * grounded(at), height))
}

pub fn brick(at: Vec2) -> Point {
    let (block, edge) = blocks(at, vec2(4.0, 8.0), 0.5);
    let face = rgb(0x8E3B2A).lerp(rgb(0xC06A42), random(block, 1)) * (0.85 + 0.2 * random(block, 2));
    let rise = smooth(0.003, 0.02, edge + rough(at, 16.0, 3) * 0.006);
    wall(at, jointed(face, rgb(0x8C8274), rise, rough(at, 8.0, 4)))
}

pub fn stone(at: Vec2) -> Point {
    let (block, edge) = blocks(at, vec2(2.0, 4.0), 0.5);
    let face = rgb(0x787E88).lerp(rgb(0xA39E92), random(block, 5));
    let rise = smooth(0.003, 0.035, edge + rough(at, 8.0, 6) * 0.014);
    wall(at, jointed(face, rgb(0x3C3A38), rise, rough(at, 6.0, 7) * 1.2))
}

pub fn mossy_stone(at: Vec2) -> Point {
    let (patch, edge) = patches(at + rough(at, 8.0, 8) * 0.015, vec2(4.0, 5.0), 9);
    let (color, height) = jointed(
        rgb(0x5E6A72).lerp(rgb(0x8C9088), patch),
        rgb(0x23282A),
        smooth(0.0, 0.24, edge),
        rough(at, 8.0, 12),
    );
    let moss = smooth(0.15, 0.45, rough(at, 4.0, 13) + (at.y - 0.55) * 0.6 + (0.2 - edge).max(0.0));
    wall(at, (color.lerp(rgb(0x4A7034) * (1.0 + rough(at, 32.0, 14)), moss * 0.8), height))
}

pub fn planks(at: Vec2, count: f32) -> (Vec3, f32) {
    let (plank, within) = ((at.x * count).floor(), (at.x * count).fract());
    let along = at + vec2(noise(at, vec2(4.0, 3.0), 15) * 0.02, random(vec2(plank, 0.0), 16));
    let grain = noise(along, vec2(64.0, 3.0), 17) + 0.6 * noise(along, vec2(128.0, 8.0), 18);
    let face = rgb(0x84552C).lerp(rgb(0xAE7A42), random(vec2(plank, 0.0), 19));
    jointed(face, rgb(0x2E1C10), smooth(0.0, 0.016, within.min(1.0 - within) / count), grain * 0.7)
}

pub fn wood(at: Vec2) -> Point {
    let rail = [0.06, 0.68].into_iter().map(|middle: f32| 0.055 - (at.y - middle).abs()).fold(-1.0, f32::max);
    if rail < 0.0 {
        let (color, height) = planks(at, 6.0);
        return wall(at, (color * (0.7 + 0.3 * smooth(0.0, 0.03, -rail)), height));
    }
    let nail = smooth(0.016, 0.008, vec2(((at.x * 6.0).fract() - 0.5) / 6.0, rail - 0.055).length());
    let color = rgb(0x6B4020) * (1.0 + 0.35 * noise(at, vec2(3.0, 96.0), 20));
    wall(at, (color.lerp(rgb(0x3A3A40), nail), 0.8 + smooth(0.0, 0.015, rail) * 0.6 + nail * 0.5))
}

pub fn brushed(at: Vec2, color: u32) -> Vec3 {
    rgb(color) * (1.0 + 0.12 * noise(at, vec2(4.0, 128.0), 21) + 0.16 * rough(at, 3.0, 22))
}

pub fn hazard(at: Vec2) -> Vec3 {
    rgb(if ((at.x + at.y) * 8.0).fract() < 0.5 { 0xD9A520 } else { 0x24242A })
        * (1.0 + 0.3 * rough(at, 16.0, 23))
}

pub fn metal(at: Vec2) -> Point {
    if at.y > 0.875 {
        return wall(at, (hazard(at), 0.9));
    }
    let panel = vec2((at.x * 2.0).fract() * 0.5, (at.y / 0.4375).fract() * 0.4375);
    let edge = inside(panel, Vec2::ZERO, vec2(0.5, 0.4375));
    let rivet = smooth(0.02, 0.008, ((panel - vec2(0.25, 0.219)).abs() - vec2(0.2, 0.17)).length());
    if at.y < 0.4375 && at.x > 0.5 && edge > 0.1 {
        let slat = (at.y * 21.0).fract();
        return wall(at, (brushed(at, 0x6A7686) * (0.3 + 0.7 * slat), slat * 0.3));
    }
    let (color, height) = jointed(brushed(at, 0x74849A), rgb(0x1E232B), smooth(0.0, 0.018, edge), 0.0);
    wall(at, (color * (1.0 + rivet * 0.2), height + rivet * 0.6))
}

pub fn hedge(at: Vec2) -> Point {
    let (leaf, edge) = patches(at, vec2(18.0, 18.0), 24);
    let (bloom, middle) = patches(at, vec2(24.0, 24.0), 27);
    if bloom > 0.965 && middle > 0.3 && at.y < 0.8 {
        return wall(at, (rgb(if bloom > 0.985 { 0xF6EEDC } else { 0xEE8FA8 }), 0.6 + middle * 0.4));
    }
    let depth = 0.95 + rough(at, 4.0, 30) * 0.5;
    wall(
        at,
        jointed(
            rgb(0x2F6A28).lerp(rgb(0x6FA83E), leaf * leaf) * depth,
            rgb(0x173A18),
            smooth(-0.05, 0.4, edge),
            0.0,
        ),
    )
}

pub fn sandstone(at: Vec2) -> Point {
    let grain = rough(at, 8.0, 31) * 0.6 + noise(at, vec2(2.0, 32.0), 35) * 0.3;
    let band = 0.125 - (at.y - 0.375).abs();
    if band < 0.0 {
        let (block, edge) = blocks(at, vec2(2.0, 4.0), 0.5);
        let face = rgb(0xD2AC6E).lerp(rgb(0xE4C892), random(block, 36));
        return wall(at, jointed(face, rgb(0x86643A), smooth(0.0, 0.022, edge + grain * 0.008), grain));
    }
    // A frieze of inlaid diamonds.
    let diamond = ((at.x * 4.0).fract() - 0.5).abs() / 4.0 + (at.y - 0.375).abs();
    let (color, height) = match diamond {
        _ if band < 0.025 => (0xB4552E, 0.8),
        ..0.035 => (0xF0CC58, 0.8),
        ..0.085 => (0x238C92, 0.5),
        _ => (0xC9A366, 0.2),
    };
    wall(at, (rgb(color) * (1.0 + grain * 0.3), height + grain * 0.2))
}

pub fn crags(at: Vec2) -> (Vec3, f32) {
    let (crag, edge) = patches(at + rough(at, 4.0, 70) * 0.06, vec2(3.0, 4.0), 74);
    let relief = rough(at, 5.0, 77);
    let color =
        rgb(0x5E5A60).lerp(rgb(0x7E766E), crag) * (0.7 + 0.3 * smooth(0.0, 0.2, edge) + relief * 0.35);
    (color, smooth(0.0, 0.6, edge) * 1.6 + relief * 1.1)
}

pub fn rock(at: Vec2) -> Point {
    wall(at, crags(at))
}

pub fn limestone(at: Vec2) -> Point {
    let grain = rough(at, 8.0, 31) * 0.6 + noise(at, vec2(2.0, 32.0), 35) * 0.3;
    let (block, edge) = blocks(at, vec2(2.0, 4.0), 0.5);
    let face = rgb(0xD2AC6E).lerp(rgb(0xE4C892), random(block, 36));
    wall(at, jointed(face, rgb(0x86643A), smooth(0.0, 0.022, edge + grain * 0.008), grain))
}
