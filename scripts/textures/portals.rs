//! Ways out and across. Each takes a place, and how far the animation has turned.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use crate::model::{Part, ball, block, mirrored, turned};
use crate::paint::{inside_arch, random, rgb, smooth};

/// A flat shape with no thickness to speak of, given the distance to it in the picture's plane.
fn sheet(at: Vec3, distance: f32) -> f32 {
    distance.max(at.z.abs() - 0.004)
}

/// Rounds a share to a few steps, so that a GIF holds the colours exactly and stays small.
fn banded(share: f32) -> f32 {
    (share.clamp(0.0, 1.0) * 8.0).round() / 8.0
}

/// An arch of stone that is full of daylight.
pub fn exit(at: Vec3, turn: f32) -> Part {
    let off = vec2(at.x, 0.6 - at.y);
    let depth = inside_arch(off, 0.29, 1.0);
    let along = if off.y < 0.0 { off.to_angle() * 2.865 } else { off.y * 7.0 };
    let joint = if (along.rem_euclid(1.0) - 0.5).abs() > 0.44 { 0.55 } else { 1.0 };
    let arch = ((depth + 0.05).abs() - 0.045).max(0.0).hypot((at.z.abs() - 0.05).max(0.0)) - 0.008;
    let trim = block(mirrored(at), [0.345, 0.04, 0.0], [0.08, 0.04, 0.09])
        .min(block(mirrored(at), [0.345, 0.59, 0.0], [0.072, 0.022, 0.08]))
        .min(block(at, [0.0, 0.95, 0.0], [0.05, 0.07, 0.08]));
    let from_sun = vec2(at.x, at.y - 0.46);
    let rays = (from_sun.to_angle() * 9.0 - turn * TAU).sin();
    let heat =
        banded(smooth(0.52, 0.05, from_sun.length() * (1.0 + 0.25 * rays)) * smooth(-0.05, 0.09, depth));
    let light =
        rgb(0xF8A030).lerp(rgb(0xFFE890), (heat * 2.0).min(1.0)).lerp(Vec3::ONE, (heat * 2.0 - 1.0).max(0.0));
    Part::matte(arch, rgb(0xC8C0B0) * joint * (0.9 + 0.15 * random(vec2(along.floor(), at.x.signum()), 260)))
        .and(Part::matte(trim, rgb(0xF0C040)))
        .and(Part::glowing(sheet(at, -depth), light))
}

/// An outline with ripples in it, above a pad. `size` is 1 on the outline and 0 in its middle.
fn shimmer(at: Vec3, size: f32, ripple: f32, turn: f32, color: u32) -> Part {
    let outline = (size - 1.0).abs() - 0.06;
    let ripples = ((ripple.rem_euclid(1.0) - 0.5).abs() / 3.5 - 0.045).max(size - 1.0).min(size - 0.14);
    let whiteness = if outline < ripples { smooth(0.0, -0.06, outline) * 0.85 } else { 1.0 - size };
    let mut distance = sheet(at, outline.min(ripples) * 0.15);
    for spark in 0..7 {
        let rise = (turn + random(Vec2::splat(spark as f32), 261)).fract();
        let place = [(spark as f32 - 3.0) * 0.075, 0.08 + rise * 0.2, 0.1];
        distance = distance.min(ball(at, place, 0.014 * (1.0 - rise) + 0.003));
    }
    Part::glowing(distance, rgb(color).lerp(Vec3::ONE, banded(whiteness)))
}

/// A spiral in a ring, over a round pad.
pub fn teleporter(at: Vec3, turn: f32) -> Part {
    let off = vec2(at.x, at.y - 0.55) / vec2(0.29, 0.34);
    let spiral = off.length() * 2.4 + off.to_angle() * 2.0 / TAU + turn;
    let pad = turned(at, &[[0.33, 0.0], [0.33, 0.035], [0.28, 0.07]]);
    shimmer(at, off.length(), spiral, turn, 0x20B8F0)
        .and(Part::matte(pad, rgb(0x788498)))
        .and(Part::glowing(turned(at, &[[0.24, 0.06], [0.24, 0.085]]), rgb(0x8CF0FF)))
}

/// Diamonds within a diamond, over a square pad.
pub fn teleporter_return(at: Vec3, turn: f32) -> Part {
    let size = (vec2(at.x, at.y - 0.56) / vec2(0.31, 0.4)).abs().element_sum();
    let pad =
        block(at, [0.0, 0.02, 0.0], [0.33, 0.02, 0.26]).min(block(at, [0.0, 0.05, 0.0], [0.27, 0.02, 0.21]));
    shimmer(at, size, size * 3.0 - turn, turn, 0xE858D8)
        .and(Part::matte(pad, rgb(0x788498)))
        .and(Part::glowing(block(at, [0.0, 0.075, 0.0], [0.22, 0.012, 0.17]), rgb(0xFFB8F4)))
}
