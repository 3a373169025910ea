//! Walls with something on them, by the level that they were drawn for.

pub mod cellar;
pub mod cracked;
pub mod dungeon;
pub mod garden;
pub mod reactor;
pub mod temple;

use glam::Vec2;

use crate::paint::{Point, rgb, rough, smooth};

/// The wedges of stone round an arch whose centre is the origin.
fn arch_stones(at: Vec2, off: Vec2) -> Point {
    let along = if off.y < 0.0 { off.to_angle() * 2.865 } else { off.y * 9.0 };
    let rise = smooth(0.5, 0.4, (along.rem_euclid(1.0) - 0.5).abs());
    Some((rgb(0x9A9488) * (0.55 + 0.45 * rise + 0.3 * rough(at, 8.0, 120)), 0.8 + rise * 0.4))
}
