//! Things that were made, and stand still.

use glam::{Quat, Vec3, vec3};

use crate::model::{Part, ball, bearing, blend, block, egg, mirrored, mottled, repeated_round, rod, turned};
use crate::paint::{patches, random, rgb};

const IRON: u32 = 0x585A64;
const GOLD: u32 = 0xF0C040;
const BONE: u32 = 0xE0D4B0;

fn barrel(at: Vec3) -> Part {
    let outline = [[0.125, 0.0], [0.15, 0.08], [0.16, 0.18], [0.15, 0.28], [0.125, 0.355]];
    let distance = turned(at, &outline);
    if [0.04, 0.115, 0.245, 0.32].iter().any(|hoop| (at.y - hoop).abs() < 0.012) {
        return Part::matte(distance, mottled(at, IRON));
    }
    let stave = bearing(at) * 3.2 + 20.0;
    let joint =
        if stave.fract() < 0.14 { 0.55 } else { 0.9 + 0.25 * random(Vec3::splat(stave).truncate(), 1) };
    Part::matte(distance, mottled(at, 0xA06C38) * joint)
}

/// Two stand on the floor, and one on top of them.
fn stack(at: Vec3, one: fn(Vec3) -> Part) -> Part {
    one(at - vec3(-0.17, 0.0, 0.08))
        .and(one(at - vec3(0.18, 0.0, 0.04)))
        .and(one(at - vec3(0.01, 0.36, 0.04)))
}

pub fn barrels(at: Vec3) -> Part {
    stack(at, barrel)
}

fn drum(at: Vec3) -> Part {
    let from_rib = [0.01, 0.12, 0.24, 0.345].map(|rib| (at.y - rib).abs()).into_iter().fold(1.0, f32::min);
    let distance = turned(at, &[[0.135, 0.0], [0.135, 0.35]]) - (0.012 - from_rib).max(0.0) * 0.7;
    let off = (at - vec3(0.0, 0.18, 0.0)).truncate();
    let is_sign = off.length() < 0.048 && (off.to_angle() * 3.0).sin() > 0.0;
    Part::matte(distance, mottled(at, if is_sign { 0x1C1C20 } else { 0xD8A824 }))
}

pub fn drums(at: Vec3) -> Part {
    stack(at, drum)
}

pub fn chest(at: Vec3) -> Part {
    let body = block(at, [0.0, 0.13, 0.0], [0.27, 0.13, 0.14]);
    let lid = block(at, [0.0, 0.41, -0.15], [0.27, 0.15, 0.035]);
    let is_band = (at.x.abs() - 0.2).abs() < 0.022 || (at.y - 0.245).abs() < 0.018 || at.y > 0.53;
    let joint = if (at.y * 14.0).fract() < 0.15 { 0.6 } else { 1.0 };
    let color = if is_band { mottled(at, 0xC89838) } else { mottled(at, 0x84482A) * joint };
    let (coin, edge) = patches(at.truncate(), [26.0, 52.0].into(), 204);
    let heap = egg(at, [0.0, 0.26, 0.0], [0.25, 0.13, 0.13])
        .min(egg(at, [-0.32, 0.0, 0.12], [0.16, 0.1, 0.12]))
        .min(egg(at, [0.3, 0.0, 0.16], [0.15, 0.06, 0.1]));
    let gold = rgb(0xE09C20).lerp(rgb(0xFFF0A0), coin * coin) * (0.7 + edge.min(0.3));
    Part::matte(body.min(lid), color)
        .and(Part::glowing(heap, gold))
        .and(Part::matte(block(at, [0.0, 0.19, 0.14], [0.035, 0.045, 0.015]), rgb(GOLD)))
        .and(Part::matte(ball(at, [0.08, 0.36, 0.08], 0.03), rgb(0xF03050)))
        .and(Part::matte(ball(at, [-0.11, 0.33, 0.1], 0.025), rgb(0x30C8A0)))
}

fn skull(at: Vec3) -> Part {
    let head = blend(ball(at, [0.0, 0.085, 0.0], 0.06), block(at, [0.0, 0.03, 0.02], [0.032, 0.03, 0.03]));
    let is_socket = mirrored(at).truncate().distance([0.025, 0.075].into()) < 0.018;
    Part::matte(head, mottled(at, if is_socket { 0x181410 } else { BONE }))
}

pub fn bones(at: Vec3) -> Part {
    let mut distance = f32::MAX;
    for (from, to) in [([-0.22, 0.02, 0.2], [0.0, 0.05, 0.1]), ([0.05, 0.02, 0.25], [0.22, 0.07, 0.1])] {
        distance =
            distance.min(rod(at, from, to, [0.012; 2])).min(ball(at, from, 0.024)).min(ball(at, to, 0.024));
    }
    Part::matte(distance, mottled(at, BONE)).and(skull(at - vec3(-0.02, 0.0, 0.2)))
}

pub fn cage(at: Vec3) -> Part {
    let round = repeated_round(at, 10.0);
    let bars = rod(round, [0.0, 0.5, 0.14], [0.0, 0.78, 0.14], [0.007; 2]).min(rod(
        round,
        [0.0, 0.78, 0.14],
        [0.0, 0.89, 0.0],
        [0.007; 2],
    ));
    let hoop = (at.x.hypot(at.z) - 0.14).hypot(at.y - 0.78) - 0.01;
    let chain = rod(at, [0.0, 0.89, 0.0], [0.0, 1.1, 0.0], [0.01; 2]) + 0.004 * (at.y * 170.0).sin();
    let floor = turned(at, &[[0.1, 0.47], [0.155, 0.49], [0.155, 0.51]]);
    Part::matte(bars.min(hoop).min(chain).min(floor), mottled(at, 0x7A6A60))
        .and(skull(at - vec3(0.0, 0.51, 0.0)))
}

pub fn column(at: Vec3) -> Part {
    let outline = [
        [0.23, 0.0],
        [0.23, 0.05],
        [0.15, 0.07],
        [0.165, 0.2],
        [0.135, 0.76],
        [0.16, 0.86],
        [0.24, 0.95],
        [0.2, 0.96],
        [0.2, 1.1],
    ];
    let flute = (bearing(at) * 14.0).cos();
    let color = match at.y {
        0.8..0.94 if flute > -0.3 => 0x238C92,
        0.76..0.94 => GOLD,
        0.72..0.76 | 0.17..0.2 => 0xB4552E,
        0.68..0.72 | 0.2..0.23 => 0x238C92,
        _ => 0xE0C48C,
    };
    let groove = if (0.23..0.68).contains(&at.y) { 0.003 * flute } else { 0.0 };
    Part::matte(turned(at, &outline) + groove, mottled(at, color))
}

pub fn cat(at: Vec3) -> Part {
    let side = mirrored(at);
    let body = [
        egg(at, [0.0, 0.5, 0.0], [0.1, 0.19, 0.1]),
        egg(side, [0.08, 0.32, -0.02], [0.075, 0.11, 0.11]),
        rod(side, [0.05, 0.5, 0.07], [0.04, 0.23, 0.12], [0.03, 0.024]),
        rod(at, [0.0, 0.6, 0.01], [0.0, 0.74, 0.03], [0.06, 0.05]),
        egg(at, [0.0, 0.77, 0.04], [0.082, 0.07, 0.075]),
        ball(at, [0.0, 0.745, 0.105], 0.025),
        rod(side, [0.05, 0.82, 0.03], [0.075, 0.92, 0.03], [0.026, 0.004]),
    ];
    let is_collar = (0.61..0.67).contains(&(at.y - at.x * at.x * 5.0));
    let plinth =
        block(at, [0.0, 0.09, 0.0], [0.19, 0.09, 0.17]).min(block(at, [0.0, 0.19, 0.0], [0.21, 0.022, 0.19]));
    let is_inlay = (at.y - 0.1).abs() < 0.02;
    Part::matte(body.into_iter().fold(1.0, blend), mottled(at, if is_collar { GOLD } else { 0x3C4658 }))
        .and(Part::glowing(egg(side, [0.036, 0.785, 0.105], [0.019, 0.011, 0.015]), rgb(0x90FFD0)))
        .and(Part::matte(plinth, mottled(at, if is_inlay { 0x238C92 } else { 0xD8BC84 })))
}

pub fn urn(at: Vec3) -> Part {
    let outline = [
        [0.08, 0.0],
        [0.06, 0.03],
        [0.13, 0.14],
        [0.16, 0.26],
        [0.14, 0.34],
        [0.06, 0.4],
        [0.06, 0.45],
        [0.09, 0.48],
    ];
    let handles = (mirrored(at).truncate().distance([0.11, 0.38].into()) - 0.055).hypot(at.z) - 0.012;
    let zigzag = 0.255 + 0.02 * (bearing(at) * 10.0).sin();
    let color = match at.y {
        y if (y - zigzag).abs() < 0.012 => GOLD,
        0.2..0.31 | 0.45.. => 0x1F6C74,
        _ => 0xC06C3C,
    };
    Part::matte(turned(at, &outline).min(handles), mottled(at, color))
}

pub fn sundial(at: Vec3) -> Part {
    let outline =
        [[0.19, 0.0], [0.19, 0.05], [0.08, 0.09], [0.11, 0.18], [0.055, 0.34], [0.15, 0.4], [0.15, 0.43]];
    let from_centre = at - vec3(0.0, 0.64, 0.0);
    let mut brass =
        rod(from_centre, [-0.15, -0.22, 0.0], [0.17, 0.25, 0.0], [0.009; 2]).min(from_centre.length() - 0.04);
    for (tilt, roll) in [(0.0, 0.0), (1.2, 0.6), (1.9, -0.9)] {
        let on_ring = Quat::from_rotation_x(tilt) * Quat::from_rotation_z(roll) * from_centre;
        brass = brass.min((on_ring.truncate().length() - 0.2).hypot(on_ring.z) - 0.013);
    }
    Part::matte(turned(at, &outline), mottled(at, 0xD0CCC0)).and(Part::matte(brass, rgb(GOLD)))
}
