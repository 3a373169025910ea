//! Things to use and to read. What has been used differs by its shape, and not only by a colour.

use glam::{Quat, Vec2, Vec3, vec2, vec3};

use crate::model::{Part, ball, block, mottled, rod, turned};
use crate::paint::{
    Point, bulge, distance_to_line, from_middle, inside, noise, random, rgb, shadowed, smooth,
};
use crate::surfaces::{brushed, hazard, stone};
use crate::walls::reactor::plate;

const BRASS: u32 = 0xE0B048;
const RED: u32 = 0xD83828;

pub fn on_a_wall(at: Vec2, is_pulled: bool) -> Point {
    let off = from_middle(at, 0.5);
    let tip = vec2(0.0, if is_pulled { 0.26 } else { -0.26 });
    if let Some(height) = bulge(off.distance(tip), 0.072) {
        let shine = smooth(0.035, 0.005, off.distance(tip - 0.024));
        return Some(((rgb(RED) * (0.55 + 0.45 * height)).lerp(Vec3::ONE, shine * 0.7), 1.6 + height * 0.6));
    }
    let from_arm = distance_to_line(off, Vec2::ZERO, tip);
    if let Some(height) = bulge(from_arm, 0.026) {
        return Some((brushed(at, 0xD0D4DC) * (0.6 + 0.4 * height), 1.5 + height * 0.5));
    }
    let depth = inside(off, vec2(-0.17, -0.27), vec2(0.17, 0.27)).min((0.39 - off.abs().element_sum()) * 0.7);
    let rivet = smooth(0.022, 0.008, off.abs().distance(vec2(0.1, 0.17)));
    let behind = match bulge(off.y, 0.05).filter(|_| off.x.abs() < 0.085) {
        Some(height) => Some((brushed(at, BRASS) * (0.6 + 0.4 * height), 1.1 + height * 0.5)),
        None if depth < 0.0 => shadowed(stone(at), -depth),
        None if depth < 0.024 => Some((brushed(at, BRASS), 1.1)),
        None if off.x.abs() < 0.036 && off.y.abs() < 0.2 => Some((rgb(0x0C0C10), 0.2)),
        None => Some((brushed(at, 0x44464E).lerp(rgb(BRASS), rivet), 0.8 + rivet * 0.6)),
    };
    shadowed(behind, (from_arm - 0.01).min((off - 0.015).distance(tip) - 0.06))
}

/// A handle that slides up to turn on the lamp above it.
pub fn switch(at: Vec2, is_on: bool) -> Point {
    let off = from_middle(at, 0.44);
    let depth = inside(off, vec2(-0.27, -0.35), vec2(0.27, 0.35));
    if depth < 0.0 {
        return shadowed(plate(at, 0x74849A), -depth);
    }
    if depth < 0.05 {
        return Some((hazard(at), 1.1));
    }
    let from_lamp = off.distance(vec2(0.0, -0.18));
    let grip = vec2(off.x, off.y - if is_on { 0.0 } else { 0.21 });
    if let Some(height) = bulge(grip.y, 0.04).filter(|_| grip.x.abs() < 0.165) {
        let color = if grip.x.abs() < 0.11 { RED } else { 0xD0D4DC };
        return Some((rgb(color) * (0.6 + 0.4 * height), 1.3 + height * 0.6));
    }
    let is_slot = (off.x.abs() - 0.135).abs() < 0.016 && (off.y - 0.105).abs() < 0.15;
    let glow = if is_on { rgb(0x206878) * smooth(0.24, 0.06, from_lamp) } else { Vec3::ZERO };
    Some(match from_lamp {
        ..0.07 if is_on => (rgb(0xFFFFFF).lerp(rgb(0x50E8FF), smooth(0.02, 0.07, from_lamp)), 1.0),
        ..0.07 => (rgb(0x18242C), 1.3 - from_lamp * 6.0),
        ..0.09 => (brushed(at, 0x9AA4B0), 1.1),
        _ if is_slot => (rgb(0x08080C), 0.2),
        _ => (brushed(at, 0x343A44) + glow, 0.6),
    })
}

pub fn on_a_post(at: Vec3, is_pulled: bool) -> Part {
    let plinth = block(at, [0.0, 0.03, 0.0], [0.19, 0.03, 0.15])
        .min(block(at, [0.0, 0.15, 0.0], [0.14, 0.12, 0.11]))
        .min(block(at, [0.0, 0.27, 0.0], [0.18, 0.022, 0.14]));
    let off = (at - vec3(0.0, 0.3, 0.0)).truncate();
    let tooth = 0.012 * smooth(-0.4, 0.4, (off.to_angle() * 16.0).cos());
    let wheel = (off.length() - 0.115 - tooth).max(at.z.abs() - 0.03).max(-off.y - 0.02);
    let tip = if is_pulled { [0.3, 0.41, 0.06] } else { [-0.12, 0.64, 0.06] };
    let arm = rod(at, [0.0, 0.32, 0.06], tip, [0.02, 0.015]).min(ball(at, [0.0, 0.32, 0.06], 0.036));
    Part::matte(plinth, mottled(at, 0xA8A49C))
        .and(Part::matte(wheel, mottled(at, BRASS)))
        .and(Part::matte(arm, rgb(0xB8BCC8)))
        .and(Part::matte(ball(at, tip, 0.052), rgb(RED)))
}

/// Whether a place is on a word. Lines are one unit apart, and a word is about one unit long.
fn is_writing(place: Vec2) -> bool {
    let line = place.y.floor();
    let along = place.x + random(vec2(0.0, line), 250) * 4.0;
    place.y.rem_euclid(1.0) < 0.45 && along.rem_euclid(1.0) > 0.2
}

pub fn sign(at: Vec3) -> Part {
    let post = block(at, [0.0, 0.33, 0.0], [0.028, 0.33, 0.028]);
    let on_board = Quat::from_rotation_z(0.04) * (at - vec3(0.0, 0.47, 0.04));
    let board = block(on_board, [0.0; 3], [0.25, 0.15, 0.016]);
    let face = on_board.truncate();
    let grain = 1.0 + 0.3 * noise(face, vec2(5.0, 70.0), 251);
    let is_ink = face.x.abs() < 0.17 && face.y.abs() < 0.085 && is_writing(face * vec2(8.5, 16.0) + 8.25);
    let color = match inside(face, vec2(-0.25, -0.15), vec2(0.25, 0.15)) {
        _ if face.abs().distance(vec2(0.225, 0.125)) < 0.012 => 0xC8CCD4,
        ..0.035 => 0x84552C,
        _ if is_ink => 0x3A2410,
        _ => 0xF4D8A0,
    };
    let stones = ball(at, [-0.06, 0.0, 0.04], 0.06).min(ball(at, [0.06, -0.005, 0.06], 0.05));
    Part::matte(post, mottled(at, 0x84552C))
        .and(Part::matte(board, rgb(color) * grain))
        .and(Part::matte(stones, mottled(at, 0x8C8C88)))
}

pub fn terminal(at: Vec3) -> Part {
    let stand = turned(at, &[[0.16, 0.0], [0.16, 0.03], [0.06, 0.07], [0.05, 0.4]]);
    let case = block(at, [0.0, 0.51, 0.0], [0.21, 0.155, 0.07]);
    let on_desk = Quat::from_rotation_x(-0.6) * (at - vec3(0.0, 0.31, 0.11));
    let desk = block(on_desk, [0.0; 3], [0.21, 0.014, 0.075]);
    let is_key = on_desk.x.abs() < 0.18
        && on_desk.z.abs() < 0.055
        && (vec2(on_desk.x, on_desk.z) * 25.0).fract_gl().min_element() > 0.3;
    let face = (at - vec3(0.0, 0.51, 0.0)).truncate();
    let is_text = face.x.abs() < 0.14 && face.y.abs() < 0.09 && is_writing(face * vec2(11.0, 20.0) + 8.75);
    let screen = rgb(0x0A2C1A).lerp(rgb(0x1C6838), smooth(0.2, 0.0, face.length()));
    Part::matte(stand, mottled(at, 0x565E6A))
        .and(Part::matte(case, mottled(at, 0x94A4BA)))
        .and(Part::matte(desk, rgb(if is_key { 0xD8DCE4 } else { 0x3C4450 })))
        .and(Part::glowing(
            block(at, [0.0, 0.51, 0.06], [0.178, 0.124, 0.016]),
            if is_text { rgb(0x90FFB0) } else { screen },
        ))
}
