//! The walls of the reactor.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};

use crate::paint::{Point, bulge, from_middle, inside, noise, random, rgb, rough, shadowed, smooth};
use crate::surfaces::{brushed, hazard, metal, wall};

/// Bare plate, above the same striped skirting as `metal` has.
pub fn plate(at: Vec2, color: u32) -> Point {
    if at.y > 0.875 {
        return metal(at);
    }
    let rise = smooth(0.0, 0.018, inside(at, Vec2::ZERO, vec2(1.0, 0.875)));
    wall(at, (brushed(at, color) * (0.4 + 0.6 * rise), rise * 0.6))
}

pub fn pipes(at: Vec2) -> Point {
    let is_clamp = (at.x - 0.5).abs() < 0.035;
    let mut gap: f32 = 1.0;
    for (y, radius, color) in [(0.17, 0.075, 0xC06A38), (0.36, 0.04, 0x3C9AA8), (0.62, 0.115, 0x9AA4B0)] {
        let off = at.y - y;
        if let Some(height) = bulge(off, if is_clamp { radius + 0.018 } else { radius }) {
            let shine = smooth(0.4, 0.0, (off / radius + 0.4).abs());
            let paint = brushed(at, if is_clamp { 0x565E6A } else { color });
            return Some((paint * (0.4 + 0.55 * height + 0.35 * shine), 1.0 + f32::from(is_clamp) * 0.5));
        }
        gap = gap.min(off.abs() - radius);
    }
    shadowed(plate(at, 0x48525F), gap)
}

pub fn console(at: Vec2) -> Point {
    let depth = inside(at, vec2(0.14, 0.14), vec2(0.86, 0.54));
    if depth > 0.0 {
        let wave = 0.35 + 0.12 * (at.x * 34.0).sin() * smooth(0.05, 0.6, at.x);
        let is_trace = at.x < 0.62 && (at.y - wave).abs() < 0.016;
        let line_length = 0.03 + 0.14 * random(vec2(0.0, (at.y * 21.0).floor()), 150);
        let is_text = (0.66..0.66 + line_length).contains(&at.x) && (at.y * 21.0).fract() < 0.45;
        let is_grid = (at * 16.0).fract().min_element() < 0.12;
        let color = match () {
            () if depth > 0.02 && (is_trace || is_text) => 0x90FFB0,
            () if is_grid => 0x14502C,
            () => 0x0A2C1A,
        };
        return Some((rgb(color), 0.1));
    }
    if depth > -0.03 {
        return Some((brushed(at, 0x282C34), 1.1));
    }
    if inside(at, vec2(0.125, 0.625), vec2(0.875, 0.8125)) < 0.0 {
        return plate(at, 0x74849A);
    }
    let place = (at - vec2(0.125, 0.625)) * vec2(16.0, 32.0 / 3.0);
    if inside(place.fract(), Vec2::ZERO, Vec2::ONE) < 0.2 {
        return Some((rgb(0x22262C), 0.3));
    }
    let colors = [0xF05040, 0xF0C040, 0x58E080, 0x8892A0, 0x8892A0];
    Some((rgb(colors[(random(place.floor(), 151) * 5.0) as usize]), 0.7))
}

pub fn core(at: Vec2) -> Point {
    pulsing_core(at, 0.0)
}

pub fn pulsing_core(at: Vec2, turn: f32) -> Point {
    let from_ends = at.y.min(1.0 - at.y);
    if from_ends < 0.06 {
        return Some((hazard(at), 1.0));
    }
    let across = (at.x * 3.0).fract() - 0.5;
    let Some(height) = bulge(across, 0.38).filter(|_| from_ends > 0.13) else {
        return Some((brushed(at, 0x303844), 1.0));
    };
    let arc = (across + noise(at + vec2(0.0, turn), vec2(3.0, 12.0), 152) * 0.4).abs();
    let pulse = 1.0 + 0.25 * (turn * TAU).sin();
    let glow = rgb(0x0C50A8).lerp(rgb(0x38D0F8), height * height * (1.0 + rough(at, 6.0, 153) * 0.6) * pulse);
    Some((glow.lerp(rgb(0xFFFFFF), smooth(0.13, 0.02, arc)), 0.3))
}

pub fn warning(at: Vec2) -> Point {
    let off = from_middle(at, 0.43);
    let is_blade = (off.to_angle() * 3.0).sin() < 0.0;
    let color = match off.length() {
        ..0.04 => 0x1C1C20,
        0.065..0.24 if is_blade => 0x1C1C20,
        ..0.275 => 0xF0C028,
        ..0.3 => 0x1C1C20,
        radius => return shadowed(plate(at, 0xA04430), radius - 0.28),
    };
    Some((brushed(at, color), 1.0))
}

pub fn computers(at: Vec2) -> Point {
    let place = vec2(at.x * 2.0, (at.y - 0.035) / 0.105);
    let within = place.fract();
    if !(0.0..8.0).contains(&place.y) || (within.x - 0.5).abs() > 0.44 {
        return plate(at, 0x505A68);
    }
    let diode = (at.x * 32.0).floor();
    let is_diode = within.x > 0.55 && (at.x * 32.0).fract() < 0.6 && (within.y - 0.5).abs() < 0.13;
    let is_slot = (0.12..0.46).contains(&within.x) && (within.y * 3.0).fract() > 0.65;
    match random(vec2(diode, place.y.floor()), 157) {
        0.82.. if is_diode => Some((rgb(0xFFB040), 0.5)),
        0.4.. if is_diode => Some((rgb(0x70F0FF), 0.5)),
        _ if within.y < 0.12 || is_slot => Some((rgb(0x101318), 0.2)),
        _ => Some((brushed(at, 0x363E4C), 0.5)),
    }
}
