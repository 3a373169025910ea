//! Animated items. A picture is a cell high, so each floats in its lower half, above a shadow.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};
use image::RgbaImage;

use crate::paint::{distance_to_line, pixel, rgb, smooth};

/// Takes a place, with the item within the unit circle, and how far the animation has turned.
pub type Item = fn(Vec2, f32) -> Option<Vec3>;

const FRAMES: u32 = 16;

pub fn frames(item: Item) -> impl Iterator<Item = RgbaImage> {
    (0..FRAMES).map(move |frame| {
        let turn = frame as f32 / FRAMES as f32;
        RgbaImage::from_fn(64, 128, |x, y| {
            let at = vec2(x as f32 - 31.5, y as f32);
            let shadow = ((at - vec2(0.0, 125.0)) / vec2(13.0, 2.6)).length() < 1.0;
            let color = item((at - vec2(0.0, 86.0 + 2.5 * (turn * TAU).sin())) / 22.0, turn);
            // Few colours, so that a GIF holds them exactly.
            pixel(color.map(|color| (color * 20.0).round() / 20.0).or(shadow.then(|| rgb(0x24221F))))
        })
    })
}

pub fn coin(at: Vec2, turn: f32) -> Option<Vec3> {
    let (side, front) = (turn * TAU / 2.0).sin_cos();
    let half = 0.09 * side * front.signum();
    let on_face = |shift: f32| vec2((at.x - shift) / front.abs().max(0.02), at.y);
    let face = on_face(half);
    if face.length() > 1.0 {
        let is_rim = on_face(at.x.clamp(-half.abs(), half.abs())).length() <= 1.0;
        return is_rim.then(|| rgb(if (at.y * 6.0).rem_euclid(1.0) < 0.5 { 0xB87E14 } else { 0x94620E }));
    }
    let star = face.abs().powf(0.6).element_sum() < 0.78;
    let color = match face.length() {
        0.84.. => 0xFFD54A,
        0.74.. => 0xB8821A,
        _ if star => 0xFFF0A0,
        _ => 0xE8B028,
    };
    Some(rgb(color) * (0.92 - 0.14 * (face.x + face.y)))
}

pub fn gem(at: Vec2, turn: f32) -> Option<Vec3> {
    let is_crown = at.y < -0.3;
    let width = if is_crown { 0.9 + (at.y + 0.3) * 0.8 } else { 0.9 * (1.0 - at.y) / 1.3 };
    if at.y < -0.8 || at.x.abs() >= width {
        return None;
    }
    let facet = TAU / 8.0;
    let spin = turn * 2.0 * facet;
    let angle = (((at.x / width).asin() + spin) / facet).round() * facet - spin;
    let light = 0.5 + 0.5 * (angle + 0.6).cos();
    Some(
        rgb(0x70082A)
            .lerp(rgb(0xFF3860), light * light)
            .lerp(rgb(0xFFD0DC), if is_crown { 0.5 * light.powi(4) } else { 0.0 }),
    )
}

pub fn spark(at: Vec2, turn: f32) -> Option<Vec3> {
    let on_ring = |angle: f32| {
        (Vec2::from_angle(angle).rotate(at) / vec2(1.0, 0.36)).length().mul_add(1.0, -1.0).abs() < 0.13
    };
    let radius = 0.46 + 0.05 * (turn * TAU * 2.0).sin();
    if at.length() < radius {
        return Some(rgb(0xFFFFFF).lerp(rgb(0x20B8F0), (at.length() / radius).powi(2)));
    }
    (0..3).any(|ring| on_ring((ring as f32 + turn) * TAU / 6.0)).then(|| rgb(0x8CF0FF))
}

pub fn sun_disc(at: Vec2, turn: f32) -> Option<Vec3> {
    let spike = 1.0 - (at.to_angle() * 12.0 / TAU - turn).rem_euclid(1.0).mul_add(2.0, -1.0).abs();
    let color = match at.length() {
        ..0.3 => rgb(0x18A8B0).lerp(rgb(0xD0FFF8), smooth(0.25, 0.0, at.distance(vec2(-0.1, -0.1)))),
        ..0.38 => rgb(0x94620E),
        ..0.56 => rgb(0xFFE070),
        ..0.62 => rgb(0xB8821A),
        radius if radius < 0.62 + 0.42 * spike => rgb(0xF8C030),
        _ => return None,
    };
    Some(color * (0.95 - 0.12 * (at.x + at.y)))
}

pub fn firefly(at: Vec2, turn: f32) -> Option<Vec3> {
    let mirrored = vec2(at.x.abs(), at.y);
    let from_tail = ((at - vec2(0.0, 0.3)) / vec2(0.36, 0.46)).length();
    let wing_angle = 0.25 + 0.35 * (turn * TAU * 4.0).sin();
    let along_wing = Vec2::from_angle(wing_angle).rotate(mirrored - vec2(0.1, -0.25));
    let is_feeler = distance_to_line(mirrored, vec2(0.05, -0.6), vec2(0.24, -0.9)) < 0.03;
    let sparkle = Vec2::from_angle(turn * TAU / 5.0).rotate(at - vec2(0.0, 0.25));
    let is_sparkle = (sparkle.length() - 0.85).abs() < 0.05 && (sparkle.to_angle() * 5.0).cos() > 0.95;
    if at.distance(vec2(0.0, -0.52)) < 0.15 || is_feeler {
        return Some(rgb(0xE08838));
    }
    if at.distance(vec2(0.0, -0.24)) < 0.21 {
        return Some(rgb(0x7A4A24));
    }
    if from_tail < 1.0 || is_sparkle {
        return Some(rgb(0xFFFFE0).lerp(rgb(0xD0F030), from_tail.min(1.0).powi(2)));
    }
    (((along_wing - vec2(0.42, 0.0)) / vec2(0.44, 0.17)).length() < 1.0).then(|| rgb(0xD0E8F8))
}
