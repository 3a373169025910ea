//! The walls of the dungeon.

use glam::{Vec2, vec2};

use crate::paint::{Point, bulge, from_middle, inside, noise, patches, random, rgb, rough, shadowed, smooth};
use crate::surfaces::{brushed, mossy_stone, rock, stone, wall};

pub fn banner(at: Vec2) -> Point {
    let off = from_middle(at, 0.4);
    if let Some(height) = bulge(at.y - 0.08, 0.018).filter(|_| off.x.abs() < 0.34) {
        return Some((brushed(at, 0xC8A040), 1.0 + height));
    }
    let depth = (0.27 - off.x.abs()).min(at.y - 0.08).min((0.88 - at.y - off.x.abs() * 0.55) * 0.85);
    if depth < 0.0 {
        return shadowed(stone(at), -depth);
    }
    let top_of_crown = -0.13 + ((off.x + 0.065).rem_euclid(0.13) - 0.065).abs() * 1.9;
    let is_crown = off.x.abs() < 0.145 - off.y.max(0.0) * 0.25 && off.y > top_of_crown && off.y < 0.12;
    let is_gilt = (is_crown && (off.y - 0.07).abs() > 0.008) || (0.022..0.042).contains(&depth);
    let folds = (off.x * 34.0).sin() * (0.3 + at.y);
    Some((rgb(if is_gilt { 0xE8BC48 } else { 0x9C1C2C }) * (1.0 + 0.13 * folds), 1.0 + 0.15 * folds))
}

pub fn chains(at: Vec2) -> Point {
    let off = from_middle(at, 0.0);
    let beside = vec2(off.x.abs() - 0.24 + 0.1 * at.y, at.y);
    let link = vec2(beside.x, at.y.rem_euclid(0.09) - 0.045);
    let from_links = ((link * vec2(1.0, 0.68)).length() - 0.021).abs().min(
        // Every other link is seen edge on.
        vec2(link.x, (0.022 - link.y.abs()).max(0.0)).length(),
    );
    let from_chain = if (0.16..0.58).contains(&at.y) { from_links } else { 1.0 };
    let from_cuff = (beside.distance(vec2(0.0, 0.63)) - 0.055).abs() - 0.005;
    let from_bolt = beside.distance(vec2(0.0, 0.15)) - 0.03;
    let gap = from_chain.min(from_cuff).min(from_bolt) - 0.011;
    if gap > 0.0 {
        return shadowed(mossy_stone(at), gap);
    }
    Some((rgb(0xA8ACB4).lerp(rgb(0xA86838), smooth(-0.1, 0.3, rough(at, 12.0, 140))), 1.3))
}

pub fn skulls(at: Vec2) -> Point {
    let row = if at.y < 0.46 { 0.27 } else { 0.65 };
    let depth = inside(at, vec2(0.08, row - 0.14), vec2(0.92, row + 0.14));
    if depth < 0.0 {
        return stone(at);
    }
    let place = (at.x - 0.08) / 0.21;
    let off = vec2((place.fract() - 0.5) * 0.273, at.y - row - 0.015);
    let off = Vec2::from_angle(random(vec2(place, row * 4.0).floor(), 144) * 0.5 - 0.25).rotate(off);
    let is_hollow = vec2(off.x.abs(), off.y).distance(vec2(0.04, 0.012)) < 0.027
        || off.distance(vec2(0.0, 0.055)) < 0.012
        || (off.y > 0.09 && (off.x * 45.0).rem_euclid(1.0) < 0.3);
    let jaw = (inside(off, vec2(-0.055, 0.0), vec2(0.055, 0.125)) > 0.0).then_some(0.5);
    match bulge(off.distance(vec2(0.0, -0.01)), 0.095).or(jaw) {
        Some(height) if !is_hollow => wall(at, (brushed(at, 0xE0D4B0) * (0.6 + 0.4 * height), height * 0.6)),
        _ => Some((rgb(0x18161A), -0.3)),
    }
}

pub fn crystal_vein(at: Vec2) -> Point {
    let (facet, edge) = patches(at, vec2(11.0, 7.0), 145);
    let off = from_middle(at, 0.5);
    let gap = (off * vec2(0.75, 1.0)).length() - 0.3 + noise(at, vec2(7.0, 7.0), 148) * 0.25;
    if gap > 0.0 {
        return shadowed(rock(at), gap);
    }
    let color = rgb(0x4A2098).lerp(rgb(0xC890F8), facet).lerp(rgb(0xF4E4FF), 0.6 * smooth(0.1, 0.0, edge));
    Some((color * (0.6 + 0.4 * smooth(0.0, -0.1, gap)), edge * 1.6))
}
