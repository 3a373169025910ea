//! A bowl of fire. Places are in texels, from the middle of the picture's top edge.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};
use image::RgbaImage;

use crate::paint::{pixel, rgb};

const FRAMES: u32 = 16;
const RIM: f32 = 76.0;

/// The colours of a flame, from its heart to its edge.
pub const ORANGE: [u32; 4] = [0xFFF4C0, 0xFFD040, 0xFF8C1A, 0xD8400E];
pub const BLUE: [u32; 4] = [0xF0FCFF, 0x98E0FF, 0x4898F8, 0x2850D0];

pub fn frames(flame: [u32; 4]) -> impl Iterator<Item = RgbaImage> {
    (0..FRAMES).map(move |frame| {
        let turn = frame as f32 / FRAMES as f32;
        RgbaImage::from_fn(64, 128, |x, y| {
            let at = vec2(x as f32 - 31.5, y as f32);
            // Few colours, so that a GIF holds them exactly.
            pixel(iron(at).or_else(|| fire(at, turn, flame)).map(|color| (color * 20.0).round() / 20.0))
        })
    })
}

fn iron(at: Vec2) -> Option<Vec3> {
    let below_the_rim = at.y - RIM;
    let half_width = match below_the_rim {
        ..0.0 => return None,
        ..3.0 => 19.0,
        ..14.0 => 17.0 * (1.0 - ((below_the_rim - 3.0) / 11.5).powi(2)).sqrt(),
        24.0..28.0 => 4.5,
        ..44.0 => 2.5,
        _ => 3.0 + (below_the_rim - 44.0) * 1.5,
    };
    if at.x.abs() >= half_width {
        return None;
    }
    let glow = if below_the_rim < 3.0 { 0.6 } else { 0.0 };
    let roundness = 0.55 + 0.6 * (1.0 - (at.x / half_width + 0.3).abs()).max(0.0);
    Some(rgb(0x4A4440).lerp(rgb(0xC87832), glow) * roundness)
}

/// Three tongues rise and sway out of step. The heat is greatest at the foot of each.
fn fire(at: Vec2, turn: f32, flame: [u32; 4]) -> Option<Vec3> {
    let mut heat: f32 = 0.0;
    for (foot, full_height, phase) in [(-8.0, 24.0, 0.0), (0.0, 40.0, 0.37), (8.0, 27.0, 0.71)] {
        let rise = (RIM - at.y) / (full_height * (1.0 + 0.14 * (TAU * (2.0 * turn + phase)).sin()));
        if !(0.0..1.0).contains(&rise) {
            continue;
        }
        let sway = 3.5 * rise * (TAU * (1.1 * rise - 2.0 * turn + phase)).sin();
        let half_width = 9.5 * (1.0 - rise).powf(0.8) * (0.75 + rise.min(0.25));
        heat = heat.max((1.0 - (at.x - foot - sway).abs() / half_width) * (1.0 - 0.55 * rise));
    }
    match heat {
        0.66.. => Some(rgb(flame[0])),
        0.42.. => Some(rgb(flame[1])),
        0.2.. => Some(rgb(flame[2])),
        0.01.. => Some(rgb(flame[3])),
        _ => None,
    }
}
