//! Things that shine and move. Each takes a place, and how far the animation has turned.

use std::f32::consts::TAU;

use glam::{Vec3, vec2, vec3};
use image::RgbaImage;

use crate::model::{self, Part, ball, bearing, block, egg, mirrored, repeated_round, rod, turned};
use crate::paint::{noise, rgb, smooth};

pub type Lamp = fn(Vec3, f32) -> Part;

const FRAMES: u32 = 8;
const IRON: u32 = 0x44464E;

pub fn frames(width: u32, lamp: Lamp) -> impl Iterator<Item = RgbaImage> {
    (0..FRAMES).map(move |frame| {
        let mut picture = model::picture(width, |at| lamp(at, frame as f32 / FRAMES as f32));
        // Few colours, so that a GIF holds them exactly.
        for channel in picture.iter_mut() {
            *channel = channel.saturating_add(7) / 15 * 15;
        }
        picture
    })
}

/// From -1 to 1, and uneven.
fn flicker(turn: f32) -> f32 {
    0.6 * (turn * TAU).sin() + 0.4 * (turn * TAU * 3.0 + 1.0).sin()
}

/// The origin is the middle of the glass.
fn lantern(at: Vec3, turn: f32) -> Part {
    let glass = turned(at, &[[0.05, -0.08], [0.08, 0.08]]);
    let heat = smooth(0.09 + 0.02 * flicker(turn), 0.0, (at.truncate() * vec2(1.5, 1.0)).length());
    let ribs =
        rod(repeated_round(vec3(at.z, at.y, at.x), 6.0), [0.0, -0.08, 0.052], [0.0, 0.08, 0.082], [0.006; 2]);
    let roof = turned(at, &[[0.105, 0.08], [0.04, 0.135], [0.012, 0.17]]);
    let foot = turned(at, &[[0.015, -0.12], [0.062, -0.09], [0.062, -0.08]]);
    Part::glowing(glass, rgb(0xF8A030).lerp(rgb(0xFFFCD8), heat))
        .and(Part::matte(ribs.min(roof).min(foot), rgb(IRON)))
}

pub fn hanging_lantern(at: Vec3, turn: f32) -> Part {
    let chain = rod(at, [0.0, 0.94, 0.0], [0.0, 1.1, 0.0], [0.008; 2]);
    lantern((at - vec3(0.0, 0.82, 0.0)) * 1.15, turn).and(Part::matte(chain, rgb(IRON)))
}

pub fn lamp_post(at: Vec3, turn: f32) -> Part {
    let post =
        turned(at, &[[0.08, 0.0], [0.07, 0.04], [0.035, 0.08], [0.03, 0.2], [0.016, 0.24], [0.014, 0.72]]);
    lantern(at - vec3(0.0, 0.83, 0.0), turn).and(Part::matte(post, rgb(IRON)))
}

pub fn paper_lanterns(at: Vec3, turn: f32) -> Part {
    let arms = rod(mirrored(at), [0.0, 0.88, 0.0], [0.15, 0.93, 0.0], [0.009; 2]);
    let mut pole = Part::matte(rod(at, [0.0; 3], [0.0, 0.9, 0.0], [0.018, 0.012]).min(arms), rgb(0x6A4834));
    for (x, y, phase) in [(-0.14, 0.76, 0.0), (0.14, 0.68, 0.4)] {
        let centre = [x + 0.008 * ((turn + phase) * TAU).sin(), y, 0.0];
        let off = (at - Vec3::from(centre)).truncate();
        let rib = if (off.y * 40.0).rem_euclid(1.0) < 0.3 { 0.88 } else { 1.0 };
        let paper = rgb(0xF04878).lerp(rgb(0xFFE8D0), smooth(0.1, 0.0, off.length())) * rib;
        pole = pole
            .and(Part::glowing(egg(at, centre, [0.085, 0.095, 0.085]), paper))
            .and(Part::matte(rod(at, [x, 0.93, 0.0], [centre[0], y - 0.13, 0.0], [0.005; 2]), rgb(0xC89838)));
    }
    pole
}

pub fn candle_table(at: Vec3, turn: f32) -> Part {
    let top = block(at, [0.0, 0.27, 0.0], [0.36, 0.02, 0.2]);
    let legs = block(vec3(at.x.abs(), at.y, at.z.abs()), [0.29, 0.13, 0.15], [0.025, 0.13, 0.025]);
    let bottle =
        turned(at - vec3(0.22, 0.29, 0.0), &[[0.036, 0.0], [0.036, 0.1], [0.012, 0.14], [0.012, 0.19]]);
    let mut table = Part::matte(top.min(legs), rgb(0x94602E))
        .and(Part::matte(bottle, rgb(0x2E7A3C)))
        .and(Part::matte(egg(at, [-0.21, 0.31, 0.05], [0.085, 0.045, 0.05]), rgb(0xD8A058)));
    for (x, height, phase) in [(-0.06, 0.39, 0.0), (0.0, 0.46, 0.3), (0.065, 0.36, 0.7)] {
        let sway = flicker(turn + phase);
        let flame = rod(
            at,
            [x, height + 0.035, 0.0],
            [x + 0.008 * sway, height + 0.08 + 0.012 * sway, 0.0],
            [0.015, 0.002],
        );
        table = table
            .and(Part::matte(rod(at, [x, 0.29, 0.0], [x, height, 0.0], [0.016; 2]), rgb(0xFFF0D0)))
            .and(Part::glowing(flame, rgb(0xFFF8C8).lerp(rgb(0xFF9820), smooth(0.03, 0.08, at.y - height))));
    }
    table
}

pub fn alarm(at: Vec3, turn: f32) -> Part {
    let beam = (bearing(at) * 2.0 - turn * TAU).cos();
    let color = rgb(0xB01010)
        .lerp(rgb(0xFF4028), smooth(-0.6, 0.5, beam))
        .lerp(rgb(0xFFE0C0), smooth(0.7, 1.0, beam));
    Part::glowing(rod(at, [0.0, 0.9, 0.0], [0.0, 1.0, 0.0], [0.07; 2]), color)
        .and(Part::matte(turned(at, &[[0.09, 0.96], [0.12, 1.0], [0.12, 1.1]]), rgb(0x68707C)))
}

pub fn plasma_tube(at: Vec3, turn: f32) -> Part {
    let from_nearer_end = at.with_y(at.y.min(1.0 - at.y));
    let caps =
        turned(from_nearer_end, &[[0.21, -0.1], [0.21, 0.06], [0.15, 0.1], [0.15, 0.16], [0.11, 0.17]]);
    let rings = (at.x.hypot(at.z) - 0.11).hypot(from_nearer_end.y - 0.38) - 0.012;
    let arc = (at.x + 0.13 * noise(vec2(turn, at.y - turn), vec2(4.0, 10.0), 230)).abs();
    let glow = rgb(0x1060C0).lerp(rgb(0x48D8F8), smooth(0.11, 0.02, at.x.abs()));
    let tube = Part::glowing(at.x.hypot(at.z) - 0.105, glow.lerp(rgb(0xFFFFFF), smooth(0.03, 0.005, arc)));
    tube.and(Part::matte(caps.min(rings), rgb(0x687890)))
}

pub fn sun_altar(at: Vec3, turn: f32) -> Part {
    let steps = block(at, [0.0, 0.04, 0.0], [0.34, 0.04, 0.24])
        .min(block(at, [0.0, 0.12, 0.0], [0.24, 0.04, 0.18]))
        .min(block(at, [0.0, 0.2, 0.0], [0.13, 0.05, 0.12]));
    let off = (at - vec3(0.0, 0.62, 0.0)).truncate();
    let spike = (off.to_angle() * 16.0 / TAU - turn).rem_euclid(1.0).mul_add(2.0, -1.0).abs();
    let rays = ((off.length() - 0.24 - 0.12 * spike) * 0.4).max(0.21 - off.length()).max(at.z.abs() - 0.01);
    let heat = smooth(0.19 + 0.015 * flicker(turn), 0.03, off.length());
    Part::matte(steps, rgb(if (at.y * 12.5).fract() > 0.7 { 0xF0C040 } else { 0x1F7C84 }))
        .and(Part::glowing(ball(at, [0.0, 0.62, 0.0], 0.17), rgb(0xFF9820).lerp(rgb(0xFFFCE0), heat)))
        .and(Part::glowing(rays, rgb(0xE88818).lerp(rgb(0xFFE878), spike)))
}

pub fn fountain(at: Vec3, turn: f32) -> Part {
    let basin = turned(at, &[[0.42, 0.0], [0.42, 0.1], [0.46, 0.12], [0.46, 0.15]]);
    let outline = [
        [0.1, 0.15],
        [0.05, 0.22],
        [0.06, 0.36],
        [0.22, 0.44],
        [0.23, 0.47],
        [0.035, 0.475],
        [0.03, 0.6],
        [0.1, 0.65],
        [0.1, 0.67],
    ];
    let is_pool = at.y > 0.145 && (0.11..0.4).contains(&at.x.hypot(at.z));
    let stone = Part::matte(basin.min(turned(at, &outline)), rgb(if is_pool { 0x58B8E0 } else { 0xC0CCD8 }));
    let round = repeated_round(at, 10.0);
    let lower_fall = 0.23 + 0.22 * (0.47 - at.y).max(0.0).sqrt();
    let upper_fall = 0.34 * (0.92 - at.y).max(0.0).sqrt();
    let stream = |radius: f32, bottom: f32, top: f32| {
        ((round.z - radius).hypot(round.x) - 0.007).max(bottom - at.y).max(at.y - top) * 0.6
    };
    let jet = rod(at, [0.0, 0.67, 0.0], [0.0, 0.91, 0.0], [0.008, 0.016]);
    let water = stream(lower_fall, 0.15, 0.47).min(stream(upper_fall, 0.47, 0.92)).min(jet);
    let glint = ((at.y * 7.0 + turn) * TAU + (bearing(at) * 1.6).round() * 2.0).sin();
    stone.and(Part::glowing(water, rgb(0x68B8F0).lerp(rgb(0xF0FCFF), smooth(-0.4, 0.8, glint))))
}
