//! The walls of the cellar.

use glam::{Vec2, vec2};

use super::arch_stones;
use crate::paint::{
    Point, bulge, from_middle, inside, inside_arch, noise, random, rgb, rough, shadowed, smooth,
};
use crate::surfaces::{brick, brushed, planks, wall};

pub fn wine_rack(at: Vec2) -> Point {
    let timber = |height| wall(at, (rgb(0xA06C3C) * (1.0 + 0.4 * noise(at, vec2(6.0, 64.0), 124)), height));
    if inside(at, vec2(0.0, 0.01), vec2(1.0, 0.97)) < 0.05 {
        return timber(1.4);
    }
    let place = (at - vec2(0.05, 0.06)) / vec2(0.15, 0.172);
    let off = (place.fract() - vec2(0.5, 0.48)) * vec2(1.13, 1.0);
    if place.fract().y > 0.84 {
        return timber(1.0);
    }
    let bottle = random(place.floor(), 125);
    let (glass, foil) = if bottle > 0.6 { (0x3C9850, 0xE0B848) } else { (0x902848, 0xD03838) };
    match bulge(off.length(), 0.37) {
        Some(_) if bottle > 0.16 && off.length() < 0.14 => Some((rgb(foil), 1.2)),
        Some(height) if bottle > 0.16 => {
            let glint = smooth(0.12, 0.03, off.distance(vec2(-0.17, -0.18)));
            Some(((rgb(glass) * (0.4 + 0.6 * height)).lerp(rgb(0xE0F0E0), glint * 0.7), height * 0.6))
        }
        _ => Some((rgb(0x2C1C12), 0.0)),
    }
}

pub fn cask(at: Vec2) -> Point {
    let off = from_middle(at, 0.5);
    let is_tap = inside(off, vec2(-0.018, 0.17), vec2(0.018, 0.32)) > 0.0
        || inside(off, vec2(-0.055, 0.19), vec2(0.055, 0.22)) > 0.0;
    let is_cradle = at.y > 0.8 && off.x.abs() < 0.2 + (at.y - 0.6) * 0.8;
    let (wood, height) = planks(at, 10.0);
    let is_brand = ((off + vec2(0.0, 0.07)).abs().element_sum() - 0.12).abs() < 0.018;
    match off.length() {
        _ if is_tap => Some((brushed(at, 0xE0B848), 1.5)),
        ..0.37 if is_brand => Some((wood * 0.45, height - 0.2)),
        radius @ ..0.37 => Some((wood * (0.6 + 0.55 * smooth(0.37, 0.3, radius)), height)),
        ..0.42 => {
            Some((rgb(0xB88850) * (0.85 + 0.15 * smooth(-1.0, -0.7, (off.to_angle() * 24.0).cos())), 1.3))
        }
        ..0.455 => Some((brushed(at, 0x4A4C54), 1.1)),
        _ if is_cradle => wall(at, (brushed(at, 0x5A381C), 0.9)),
        radius => shadowed(brick(at), (radius - 0.455) * 0.5),
    }
}

pub fn moon_window(at: Vec2) -> Point {
    let off = from_middle(at, 0.34);
    let depth = inside_arch(off, 0.23, 0.26);
    if depth < -0.07 {
        return shadowed(brick(at), -0.06 - depth);
    }
    if depth < 0.0 {
        return arch_stones(at, off);
    }
    if let Some(height) = bulge(off.x, 0.011).or(bulge(off.y - 0.08, 0.011)) {
        return Some((rgb(0x1C1E28), height * 0.4));
    }
    let from_moon = off.distance(vec2(0.1, -0.05));
    let is_star = random((at * 128.0).floor(), 126) > 0.988;
    if from_moon < 0.065 || is_star {
        return Some((rgb(0xF4F4E4) * (1.0 + 0.15 * rough(at, 16.0, 127)), 0.0));
    }
    Some((rgb(0x142450).lerp(rgb(0x5878B0), smooth(0.3, 0.0, from_moon)), 0.0))
}

pub fn hearth(at: Vec2) -> Point {
    burning_hearth(at, 0.0)
}

pub fn burning_hearth(at: Vec2, turn: f32) -> Point {
    let off = from_middle(at, 0.62);
    if inside(at, vec2(0.08, 0.13), vec2(0.92, 0.19)) > 0.0 {
        return Some((brushed(at, 0x6B4020), 1.5));
    }
    let depth = inside_arch(off, 0.33, 1.0);
    if depth < -0.09 {
        return shadowed(brick(at), -0.08 - depth);
    }
    if depth < 0.0 {
        return arch_stones(at, off);
    }
    if let Some(height) = bulge(off.y - 0.35 + off.x.abs() * 0.16, 0.028).filter(|_| off.x.abs() < 0.25) {
        return Some((rgb(0x3A2010).lerp(rgb(0xF06018), smooth(0.1, 0.4, rough(at, 16.0, 131))), height));
    }
    let tongues = noise(at + vec2(noise(at, vec2(4.0, 8.0), 135) * 0.05, turn), vec2(18.0, 3.0), 136);
    let color = match off.y * 2.2 + 0.3 - (off.x * 3.2).powi(2) + tongues * 0.7 {
        0.7.. => rgb(0xFFF4C0),
        0.48.. => rgb(0xFFD040),
        0.26.. => rgb(0xFF8C1A),
        0.1.. => rgb(0xD8400E),
        heat => rgb(0x140C0A).lerp(rgb(0x58200C), smooth(-0.7, 0.1, heat)),
    };
    Some((color, 0.0))
}
