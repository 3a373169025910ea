//! Keys and their doors. Each pair shares an emblem, so that nobody has to tell colours apart.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use crate::paint::{Point, bulge, from_middle, inside, rgb, rough, shadowed, smooth};
use crate::surfaces::{brushed, hazard, planks};

/// The distance inwards from the edge of a shape that about fills the unit circle.
type Emblem = fn(Vec2) -> f32;

const BRASS: u32 = 0xF0BC48;
const SILVER: u32 = 0xDCE6F4;
const IRON: u32 = 0xB0AAA2;
const VIOLET: u32 = 0x7448D0;

fn sun(at: Vec2) -> f32 {
    let spike = (at.to_angle() * 8.0 / TAU).rem_euclid(1.0).mul_add(2.0, -1.0).abs();
    (0.66 - at.length()).max((0.54 + 0.6 * spike - at.length()) * 0.45)
}

fn moon(at: Vec2) -> f32 {
    (1.0 - at.length()).min(at.distance(vec2(0.48, -0.26)) - 0.74)
}

fn square(at: Vec2) -> f32 {
    0.22 - (at.abs().max_element() - 0.62).abs()
}

fn triangle(at: Vec2) -> f32 {
    (0.6 - at.y).min(0.5 + 0.5 * at.y - 0.866 * at.x.abs())
}

/// A flat thing rocks on its upright axis, but never so far that its shape is lost.
fn rocked(at: Vec2, turn: f32) -> Vec2 {
    let angle = 0.6 * (turn * TAU).cos();
    vec2(at.x / angle.cos(), at.y - 0.2 * at.x * angle.sin())
}

/// A band of light that crosses an item once in each turn.
fn glint(at: Vec2, turn: f32) -> f32 {
    0.6 * smooth(0.3, 0.0, (at.y + at.x * 0.6 + 3.0 - turn * 6.0).abs())
}

fn key(at: Vec2, turn: f32, emblem: Emblem, metal: u32) -> Option<Vec3> {
    let depth = |at: Vec2| {
        let bow = emblem((at - vec2(0.0, -0.72)) / 0.68) * 0.68;
        let shaft = inside(at, vec2(-0.1, -0.24), vec2(0.1, 1.2));
        let collar = inside(at, vec2(-0.2, 0.1), vec2(0.2, 0.24));
        let teeth = inside(at, vec2(0.0, 0.62), vec2(0.42, 0.8));
        bow.max(shaft).max(collar).max(teeth).max(inside(at, vec2(0.0, 0.93), vec2(0.5, 1.11)))
    };
    let at = rocked(at, turn);
    if depth(at) < 0.0 {
        return (depth(at) > -0.05).then(|| rgb(metal) * 0.25);
    }
    let rise = |offset: f32| depth(at + offset).min(0.09);
    let bevel = (rise(0.03) - rise(-0.03)) * 4.5;
    Some((rgb(metal) * (0.92 + bevel)).min(Vec3::ONE).lerp(Vec3::ONE, glint(at, turn)))
}

pub fn brass_key(at: Vec2, turn: f32) -> Option<Vec3> {
    key(at, turn, sun, BRASS)
}

pub fn silver_key(at: Vec2, turn: f32) -> Option<Vec3> {
    key(at, turn, moon, SILVER)
}

pub fn iron_key(at: Vec2, turn: f32) -> Option<Vec3> {
    key(at, turn, square, IRON)
}

pub fn keycard(at: Vec2, turn: f32) -> Option<Vec3> {
    let at = rocked(at, turn);
    let depth = 0.16 - (at.abs() - vec2(0.56, 0.88)).max(Vec2::ZERO).length();
    let is_bar = inside(at, vec2(-0.46, 0.5), vec2(0.46, 0.78)) > 0.0 && (at.x * 4.0).rem_euclid(1.0) < 0.7;
    let color = match depth {
        ..0.0 => return None,
        ..0.08 => 0xE0D8F8,
        _ if triangle((at - vec2(0.0, -0.16)) / 0.56) > 0.0 => 0xFFFFFF,
        _ if is_bar => 0xF0C040,
        _ => VIOLET,
    };
    Some((rgb(color) * (0.95 - 0.08 * (at.x + at.y))).lerp(Vec3::ONE, glint(at, turn)))
}

/// Stained planks, bound in the key's metal.
fn door(at: Vec2, emblem: Emblem, metal: u32, stain: u32) -> Point {
    let off = from_middle(at, 0.37);
    let bound = |height: f32| Some((brushed(at, metal) * 0.88, height));
    let depth = emblem(off / 0.19) * 0.19;
    match off.length() {
        _ if depth > 0.0 => return Some((brushed(at, metal), 0.8 + depth.min(0.02) * 40.0)),
        ..0.245 => return shadowed(Some((rgb(stain) * 0.5, 0.3)), -depth),
        ..0.275 => return bound(1.2),
        _ => {}
    }
    let from_lock = from_middle(at, 0.77);
    if from_lock.distance(vec2(0.0, -0.018)) < 0.024
        || inside(from_lock, vec2(-0.012, 0.0), vec2(0.012, 0.05)) > 0.0
    {
        return Some((rgb(0x101010), 0.6));
    }
    if from_lock.length() < 0.082 {
        return bound(1.5);
    }
    let strap = 0.032 - (at.y - 0.37).abs().min((at.y - 0.77).abs());
    let frame = 0.04 - inside(at, Vec2::ZERO, Vec2::ONE);
    if frame > 0.0 {
        return Some((brushed(at, metal) * 0.65, 1.2));
    }
    if strap > 0.0 {
        let from_rivet = vec2(((at.x * 8.0).fract() - 0.5) / 6.2, strap - 0.032).length();
        return Some((brushed(at, metal) * 0.75, 1.0 + smooth(0.02, 0.005, from_rivet)));
    }
    let (wood, height) = planks(at, 7.0);
    let gap = (-strap).min(-frame).min(off.length() - 0.275).min(from_lock.length() - 0.082);
    shadowed(Some((rgb(stain) * wood.x * 1.7, height)), 0.012 + gap)
}

pub fn brass_door(at: Vec2) -> Point {
    door(at, sun, BRASS, 0x8C3420)
}

pub fn silver_door(at: Vec2) -> Point {
    door(at, moon, SILVER, 0x2C4884)
}

pub fn iron_door(at: Vec2) -> Point {
    door(at, square, IRON, 0x54483C)
}

pub fn keycard_door(at: Vec2) -> Point {
    let sign = triangle(from_middle(at, 0.38) / 0.24) * 0.24;
    let reader = inside(at, vec2(0.09, 0.47), vec2(0.21, 0.68));
    let groove = smooth(0.012, 0.0, inside(at, vec2(0.26, 0.1), vec2(0.74, 0.64)).abs());
    Some(match () {
        () if inside(at, Vec2::ZERO, Vec2::ONE) < 0.05 => (brushed(at, 0x343A44), 1.0),
        () if (at.y - 0.8).abs() < 0.06 => (hazard(at), 0.5),
        () if sign > 0.0 => (brushed(at, 0xF4F0FF), 0.9),
        () if reader > 0.025 && at.y < 0.53 => (rgb(0xFFB040), 1.0),
        () if reader > 0.025 && (at.x - 0.15).abs() < 0.01 && at.y > 0.55 => (rgb(0x08080C), 0.5),
        () if reader > 0.0 => (brushed(at, 0x343A44), 1.0),
        () => (brushed(at, VIOLET) * 0.8, 0.5 - 0.4 * groove),
    })
}

/// It has no lock and no handle, and its spikes hang just clear of the floor.
pub fn portcullis(at: Vec2) -> Point {
    let rust = smooth(0.0, 0.5, rough(at, 6.0, 240) + (at.y - 0.6) * 0.4);
    let color = rgb(0x747884).lerp(rgb(0x94603A), rust) * (1.0 + 0.3 * rough(at, 16.0, 244));
    let off = vec2(((at.x * 5.0).fract() - 0.5) / 5.0, ((at.y * 5.0).fract() - 0.5) / 5.0);
    if at.x.min(1.0 - at.x) < 0.025 {
        return Some((color * 0.6, 1.3));
    }
    let half_width = if at.y < 0.84 { 0.026 } else { (1.0 - at.y) * 0.3 };
    if let Some(height) = bulge(off.x, half_width) {
        let rivet = if at.y < 0.8 { smooth(0.022, 0.008, (off * vec2(1.3, 1.0)).length()) } else { 0.0 };
        return Some((color * (1.0 + 0.35 * rivet), 0.8 + 0.3 * height + 0.7 * rivet));
    }
    (at.y < 0.8 && off.y.abs() < 0.026).then_some((color * 0.78, 0.6))
}
