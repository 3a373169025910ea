//! The walls of the garden.

use glam::{Vec2, vec2};

use super::arch_stones;
use crate::paint::{
    Point, bulge, from_middle, inside_arch, noise, patches, random, rgb, rough, shadowed, smooth,
};
use crate::surfaces::{hedge, stone, wall};

pub fn roses(at: Vec2) -> Point {
    let place = at * vec2(6.0, 5.0);
    let chance = |seed| random(place.floor(), seed);
    let off = place.fract() - 0.3 - vec2(chance(170), chance(171)) * 0.4;
    match bulge(off.length(), 0.22 + 0.08 * chance(172)) {
        Some(height) if at.y < 0.8 && chance(173) > 0.2 => {
            let whorl = (off.length() * 42.0 + off.to_angle()).sin();
            let petal = rgb(0xE02850).lerp(rgb(0xFF9CB8), chance(174));
            wall(at, (petal * (0.75 + 0.2 * height + 0.14 * whorl), 0.6 + height * 0.5))
        }
        _ => hedge(at),
    }
}

pub fn wisteria(at: Vec2) -> Point {
    let across = at.x * 7.0;
    let length = 0.4 + 0.4 * random(vec2(across.floor(), 0.0), 175);
    let half_width = 0.55 * (1.0 - at.y / length).max(0.0).sqrt();
    let (petal, edge) = patches(at, vec2(34.0, 30.0), 176);
    let is_under_leaves = at.y < 0.1 + 0.15 * noise(at, vec2(12.0, 1.0), 179);
    if is_under_leaves || (across.fract() - 0.5).abs() + 0.2 * petal > half_width {
        return hedge(at);
    }
    let color = rgb(0x8058D0).lerp(rgb(0xE0CCFF), petal * 0.6 + at.y * 0.5);
    Some((color * (0.75 + 0.25 * smooth(0.0, 0.3, edge)), 0.8 + edge * 0.4))
}

pub fn ivy(at: Vec2) -> Point {
    let (leaf, edge) = patches(at, vec2(16.0, 14.0), 180);
    let gap = at.y - 0.3 - 0.6 * noise(at, vec2(5.0, 2.0), 183) - 0.3 * (leaf - 0.5);
    if gap > 0.0 {
        return shadowed(stone(at), gap * 0.4);
    }
    let color = rgb(0x2C6830).lerp(rgb(0x68A848), leaf) * (0.5 + 0.5 * smooth(0.0, 0.3, edge));
    Some((color, 0.9 + edge * 0.6))
}

pub fn lit_window(at: Vec2) -> Point {
    let off = from_middle(at, 0.36);
    let depth = inside_arch(off, 0.22, 0.38);
    if depth < -0.06 {
        return ivy(at);
    }
    if depth < 0.0 {
        return arch_stones(at, off);
    }
    if depth < 0.02 || off.x.abs() < 0.012 || off.y.abs() < 0.012 {
        return Some((rgb(0x3A2814), 0.5));
    }
    let pane = vec2(off.x * 1.4 + off.y, off.x * 1.4 - off.y) * 7.0;
    let lead = if pane.fract_gl().min_element() < 0.12 { 0.6 } else { 1.0 };
    let glow = smooth(0.45, 0.0, off.distance(vec2(0.0, 0.2))) + 0.3 * rough(at, 8.0, 184);
    Some((rgb(0xE89030).lerp(rgb(0xFFECA8), glow) * lead, 0.2))
}
