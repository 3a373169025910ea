//! Things that grew.

use glam::{Quat, Vec3, vec2, vec3};

use crate::model::{Part, ball, bearing, blend, egg, mottled, repeated_round, rod, turned};
use crate::paint::{patches, random, rgb, rough, smooth};

/// Breaks a smooth shape up into leaves, of colours between the two.
fn foliage(at: Vec3, distance: f32, dark: u32, light: u32) -> Part {
    // The pattern is costly, and matters only near the surface.
    if distance > 0.06 {
        return Part::matte(distance - 0.03, Vec3::ZERO);
    }
    let (leaf, edge) = patches(at.truncate(), vec2(30.0, 30.0), 210);
    let clumps = rough(at.truncate(), 9.0, 213);
    Part::matte(distance + clumps * 0.035 - edge * 0.012, rgb(dark).lerp(rgb(light), leaf))
}

pub fn cherry_tree(at: Vec3) -> Part {
    let fork = [0.02, 0.34, 0.0];
    let mut wood = rod(at, [-0.02, 0.0, 0.1], fork, [0.055, 0.035]);
    let mut crown = egg(at, [0.0, 0.84, 0.0], [0.25, 0.15, 0.2]);
    for end in [[-0.29, 0.64, 0.0], [0.3, 0.67, 0.0], [-0.12, 0.73, 0.12], [0.14, 0.72, -0.1]] {
        wood = blend(wood, rod(at, fork, end, [0.026, 0.01]));
        crown = crown.min(egg(at, end, [0.19, 0.13, 0.16]));
    }
    Part::matte(wood, mottled(at, 0x6A4834)).and(foliage(at, crown, 0xF088B0, 0xFFE4F0))
}

pub fn topiary(at: Vec3) -> Part {
    let pot = turned(at, &[[0.1, 0.0], [0.135, 0.15], [0.155, 0.15], [0.155, 0.19]]);
    let balls = ball(at, [0.0, 0.41, 0.0], 0.185).min(ball(at, [0.0, 0.7, 0.0], 0.125)).min(ball(
        at,
        [0.0, 0.9, 0.0],
        0.07,
    ));
    Part::matte(pot, mottled(at, 0xC0744C))
        .and(Part::matte(rod(at, [0.0; 3], [0.0, 0.9, 0.0], [0.016; 2]), rgb(0x5A3C24)))
        .and(foliage(at, balls, 0x3C8034, 0x80BC50))
}

pub fn flowers(at: Vec3) -> Part {
    let mut plant = foliage(at, egg(at, [0.0, 0.0, 0.1], [0.3, 0.11, 0.14]), 0x2F6A28, 0x6FA83E);
    for (index, color) in [0xFFE070, 0xF8F4F0, 0xF06890, 0xA888F8].into_iter().cycle().take(13).enumerate() {
        let x = index as f32 * 0.05 - 0.3;
        let head = [x, 0.17 + 0.17 * random(vec2(index as f32, 0.0), 217) - x * x * 0.6, 0.15];
        plant = plant
            .and(Part::matte(rod(at, [x * 0.6, 0.0, 0.1], head, [0.005; 2]), rgb(0x5C9440)))
            .and(Part::matte(egg(at, head, [0.026, 0.033, 0.026]), rgb(color) * 1.15));
    }
    plant
}

pub fn palm(at: Vec3) -> Part {
    let pot = turned(at, &[[0.1, 0.0], [0.16, 0.12], [0.14, 0.2], [0.16, 0.22]]);
    let trunk = rod(at, [0.0; 3], [0.0, 0.7, 0.0], [0.04, 0.026]) + 0.004 * (at.y * 130.0).sin();
    let mut fronds = f32::MAX;
    for (count, rise, length) in [(7.0, 0.75, 0.45), (5.0, 1.9, 0.33)] {
        let round = repeated_round(at, count);
        let share = (round.z / length).min(1.0);
        let spine = 0.7 + rise * round.z - 3.2 * round.z * round.z;
        let half_width = 0.07 * (share * (1.0 - share)).sqrt() * (1.7 + 0.5 * (round.z * 150.0).sin());
        let from_blade = (round.y - spine + round.x.abs()).abs() - 0.014;
        fronds = fronds.min(from_blade.max(round.x.abs() - half_width).max(round.z - length) * 0.4);
    }
    Part::matte(pot, mottled(at, 0x238C92))
        .and(Part::matte(trunk, mottled(at, 0x9A7444)))
        .and(Part::matte(fronds, mottled(at, 0x68C050)))
}

pub fn stalagmites(at: Vec3) -> Part {
    let spikes = [
        rod(at, [-0.05, 0.0, 0.1], [-0.03, 0.55, 0.1], [0.13, 0.018]),
        rod(at, [0.16, 0.0, 0.15], [0.18, 0.28, 0.15], [0.08, 0.012]),
        rod(at, [-0.21, 0.0, 0.18], [-0.22, 0.17, 0.18], [0.06, 0.01]),
        rod(at, [-0.02, 1.05, 0.1], [-0.03, 0.65, 0.1], [0.11, 0.008]),
        rod(at, [0.15, 1.05, 0.1], [0.16, 0.8, 0.1], [0.06, 0.006]),
    ];
    let ripples = 0.018 * rough(at.truncate() * vec2(0.5, 1.5), 12.0, 218);
    Part::matte(spikes.into_iter().fold(1.0, blend) + ripples, mottled(at, 0x8C847C))
}

pub fn mushrooms(at: Vec3) -> Part {
    let mushroom = |x: f32, height: f32, z: f32| {
        let radius = 0.04 + height * 0.3;
        let stem = rod(at, [x * 0.6, 0.0, z], [x, height, z], [radius * 0.25, radius * 0.15]);
        let cap = egg(at, [x, height, z], [radius, radius * 0.65, radius]).max(height - at.y);
        let (spot, middle) = patches(at.truncate(), vec2(24.0, 30.0), 222);
        let skin = rgb(0x70F8B0).lerp(rgb(0x109C78), smooth(0.0, radius * 0.6, at.y - height));
        let color = if spot > 0.55 && middle > 0.35 { rgb(0xE8FFE8) } else { skin };
        Part::matte(stem, rgb(0xB0E0C8)).and(Part::glowing(cap, color))
    };
    mushroom(-0.03, 0.38, 0.05)
        .and(mushroom(0.2, 0.22, 0.15))
        .and(mushroom(-0.22, 0.15, 0.2))
        .and(mushroom(0.06, 0.08, 0.25))
}

pub fn crystals(at: Vec3) -> Part {
    let mut cluster = Part::matte(egg(at, [0.0, 0.0, 0.1], [0.3, 0.07, 0.18]), mottled(at, 0x5E5A60));
    for (lean, length, z) in [
        (0.05, 0.8, 0.0),
        (-0.42, 0.56, 0.08),
        (0.5, 0.5, 0.1),
        (-0.95, 0.33, 0.17),
        (1.0, 0.3, 0.18),
        (-0.1, 0.27, 0.2),
    ] {
        let upright = Quat::from_rotation_z(lean) * (at - vec3(lean * 0.06, 0.0, z));
        let radius = 0.03 + length * 0.075;
        let from_axis = repeated_round(upright, 6.0).z;
        let from_tip = (from_axis + (upright.y - length) * 0.6) * 0.85;
        let face = (bearing(upright) * 0.955).round();
        let light = 0.2 + 0.45 * upright.y / length - 0.2 * face
            + if from_tip > from_axis - radius { 0.25 } else { 0.0 };
        let color = rgb(0x7038D0).lerp(rgb(0xF0D8FF), light.clamp(-0.3, 1.0));
        cluster = cluster.and(Part::glowing((from_axis - radius).max(from_tip).max(-upright.y), color));
    }
    cluster
}
