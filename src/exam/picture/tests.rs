use glam::{DVec2, IVec2};

use super::View;
use super::motion::{Change, Landmarks, Motion};
use super::rooms::{CORRIDOR, Eye, PILLAR, Reading};
use super::view_checks::{self, Sight};
use crate::exam::checklist::{Status, Topic};
use crate::exam::textures::{CEILING, FLOOR, INK};
use crate::format::geometry::Compass;
use crate::format::texture::Image;

const READING: Reading = Reading::Room;

/// Sizes, fields of view from 50 to 125 degrees, and spawns near the corners of their cells.
fn engines() -> impl Iterator<Item = (IVec2, Eye)> {
    [
        (320, 240, 0.47, 0.0),
        (640, 360, 0.66, 0.0),
        (400, 400, 1.0, 0.45),
        (640, 270, 1.9, 0.0),
        (512, 384, 0.58, -0.45),
    ]
    .into_iter()
    .map(|(width, height, spread, offset)| {
        (IVec2::new(width, height), Eye { offset: DVec2::splat(offset), turn: 0.0, spread })
    })
}

/// Shades the picture, and adds a minimap with a dot of ink, a crosshair and a weapon.
fn decorated(image: &Image) -> Image {
    Image::from_fn(image.width, image.height, |x, y| {
        let texel = image.row(y)[x];
        match (100 * x / image.width, 100 * y / image.height) {
            (5..8, 5..8) => INK,
            (..25, ..40) => 0x202020,
            (50, 48..52) | (49..52, 50) => 0xFFFFFF,
            (47..62, 58..) => 0x505050,
            _ if [FLOOR, CEILING].contains(&(texel & 0xFF_FFFF)) => texel,
            _ => (texel >> 1) & 0x7F7F7F,
        }
    })
}

fn unpassed(draw: impl Fn(Compass) -> Image) -> Vec<(Topic, Status)> {
    let sights = Compass::ALL.map(|heading| Sight::new(heading, View::of(decorated(&draw(heading)))));
    let checks = view_checks::checks(&sights).into_iter();
    checks.filter(|check| check.status != Status::Passed).map(|check| (check.name, check.status)).collect()
}

#[test]
fn a_sound_view_passes_in_any_engine() {
    for (index, (size, eye)) in engines().enumerate() {
        let reading = [READING, Reading::Block][index % 2];
        assert_eq!(unpassed(|heading| CORRIDOR.draw(heading, reading, eye, size)), [], "{size}");
    }
}

#[test]
fn a_wrong_heading_fails_in_any_engine() {
    for (size, eye) in engines() {
        for degrees in [90.0, 180.0, 270.0_f64] {
            let eye = Eye { turn: degrees.to_radians(), ..eye };
            let results = unpassed(|heading| CORRIDOR.draw(heading, READING, eye, size));
            assert_eq!(results[0], (Topic::Heading, Status::Failed), "{size} {degrees}");
        }
    }
}

#[test]
fn a_flipped_picture_fails() {
    let flipped = |flip: fn(usize, usize) -> (usize, usize)| {
        unpassed(|heading| {
            let image = CORRIDOR.draw(heading, READING, Eye::AT_SPAWN, IVec2::new(400, 300));
            Image::from_fn(400, 300, |x, y| image.row(flip(x, y).1)[flip(x, y).0])
        })
    };
    assert_eq!(
        flipped(|x, y| (399 - x, y)),
        [(Topic::Heading, Status::Failed), (Topic::Mirroring, Status::Failed)]
    );
    assert_eq!(
        flipped(|x, y| (x, 299 - y)),
        [(Topic::Mirroring, Status::Failed), (Topic::Colors, Status::Failed)]
    );
}

#[test]
fn a_plan_beside_the_view_is_left_out() {
    let results = unpassed(|heading| {
        let image = CORRIDOR.draw(heading, READING, Eye::AT_SPAWN, IVec2::new(300, 300));
        Image::from_fn(600, 300, |x, y| image.row(y).get(x).copied().unwrap_or(0))
    });
    assert_eq!(results, []);
}

#[test]
fn a_title_screen_neither_passes_nor_fails() {
    let results = unpassed(|_| Image::from_fn(320, 240, |x, y| (x * y) as u32 % 200 * 0x010101));
    assert_eq!(Vec::from_iter(results.iter().map(|result| result.1)), [Status::NotTested; 5]);
}

#[test]
fn a_turn_past_the_pillar_is_known_by_the_corner() {
    let landmarks = |turn| {
        let eye = Eye { turn, ..Eye::AT_SPAWN };
        Landmarks::of(&View::of(PILLAR.draw(Compass::North, READING, eye, IVec2::new(320, 200))))
    };
    let turns = [-0.9, 0.0, 0.9, 3.1].map(|turn| landmarks(0.0).turn_to_a_corner(&landmarks(turn)));
    assert_eq!(turns, [Some(Motion::TurnLeft), None, Some(Motion::TurnRight), None]);
}

#[test]
fn no_motion_of_any_length_is_taken_for_another() {
    use Motion::*;
    for (size, start) in engines() {
        let landmarks =
            |eye| Landmarks::of(&View::of(decorated(&PILLAR.draw(Compass::North, READING, eye, size))));
        let before = landmarks(start);
        assert_eq!(before.change_to(&before), Change::Small(0.0));
        for motion in [Forward, Back, Left, Right, TurnLeft, TurnRight] {
            let mut is_recognised = false;
            for length in [0.3, 0.6, 0.9, 1.3, 1.8, 2.3] {
                let Eye { offset, turn, .. } = motion.eye();
                let eye = Eye { offset: start.offset + offset * length, turn: turn * length, ..start };
                if let Change::Clear(seen) = before.change_to(&landmarks(eye)) {
                    assert_eq!(seen, motion, "{size}, by {length}");
                    is_recognised = true;
                }
            }
            assert!(is_recognised, "{size} {motion:?}");
        }
    }
}
