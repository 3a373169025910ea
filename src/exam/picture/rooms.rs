//! The rooms that an engine is looked at in, and how they should look.

use glam::{DVec2, IVec2};

use crate::exam::textures::{self, CEILING, CELLS, FLOOR, INK};
use crate::format::geometry::Compass;
use crate::format::texture::Image;

/// The rows are given with the player facing up. They are turned to suit each heading.
pub struct Room {
    name: &'static str,
    rows: &'static [&'static str],
}

/// Only one way shows a corridor, and it is on the right. So the heading can be told without the textures.
pub const CORRIDOR: Room = Room {
    name: "corridor",
    rows: &[
        "11111", "11101", "11101", "11101", "11101", "10001", "10001", "10001", "10P01", "10001", "11111",
    ],
};

/// The pillar grows or shifts as the player moves. The wall behind it tilts only if the player turns.
pub const PILLAR: Room = Room {
    name: "pillar",
    rows: &[
        "111111111111111",
        "100000000000001",
        "100000000000001",
        "100000010000001",
        "100000000000001",
        "100000000000001",
        "100000000000001",
        "1000000P0000001",
        "100000000000001",
        "100000000000001",
        "100000000000001",
        "111111111111111",
    ],
};

/// A wall is never far.
pub const CELL: Room = Room { name: "small", rows: &["11111", "10001", "10P01", "10001", "11111"] };

/// The subject does not say which wall is the north one. The names are those of the setting `wall-sides`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reading {
    /// A player who looks north sees `NO`.
    Room,
    /// `NO` is the north side of a block, so that player sees `SO`.
    Block,
}

impl Reading {
    pub fn texture_seen(self, looking: Compass) -> Compass {
        if self == Self::Block { looking.clockwise().clockwise() } else { looking }
    }
}

/// Where the player is, measured from the spawn as the player sees it: x to the right, and y backwards.
#[derive(Clone, Copy)]
pub struct Eye {
    pub offset: DVec2,
    /// Radians to the right.
    pub turn: f64,
    /// The tangent of half the field of view.
    pub spread: f64,
}

impl Eye {
    pub const AT_SPAWN: Self = Self { offset: DVec2::ZERO, turn: 0.0, spread: 0.66 };
}

impl Room {
    pub fn path(&self, heading: Compass) -> String {
        format!("window/{}_{}.cub", self.name, heading.name())
    }

    /// The map's text, for `Kit::fill_in`.
    pub fn template(&self, heading: Compass) -> String {
        let mut rows: Vec<String> = self.rows.iter().map(|&row| row.into()).collect();
        for _ in 0..heading as usize {
            rows = (0..rows[0].len()).map(|x| rows.iter().rev().map(|row| &row[x..=x]).collect()).collect();
        }
        format!("<keys>\n{}\n", rows.join("\n").replace('P', &textures::key(heading)[..1]))
    }

    /// What a sound engine shows.
    pub fn draw(&self, heading: Compass, reading: Reading, eye: Eye, size: IVec2) -> Image {
        let (y, x) =
            self.rows.iter().enumerate().find_map(|(y, row)| Some((y, row.find('P')?))).unwrap_or_default();
        let position = DVec2::new(x as f64, y as f64) + 0.5 + eye.offset;
        let hits: Vec<Hit> = (0..size.x)
            .map(|x| {
                let across = (2.0 * (f64::from(x) + 0.5) / f64::from(size.x) - 1.0) * eye.spread;
                self.cast(position, DVec2::from_angle(eye.turn).rotate(DVec2::new(across, -1.0)))
            })
            .collect();
        Image::from_fn(size.x as usize, size.y as usize, |x, y| {
            let hit = &hits[x];
            let down = ((y as f64 + 0.5) / f64::from(size.y) - 0.5) * hit.depth + 0.5;
            let side = reading.texture_seen(Compass::ALL[(heading as usize + hit.way as usize) % 4]);
            let cell = |fraction: f64| ((fraction * CELLS as f64) as usize).min(CELLS - 1);
            let color = match down {
                ..0.0 => CEILING,
                1.0.. => FLOOR,
                _ if textures::is_ink(side, cell(hit.along), cell(down)) => INK,
                _ => textures::ground(side),
            };
            0xFF00_0000 | color
        })
    }

    fn cast(&self, position: DVec2, ray: DVec2) -> Hit {
        let mut cell = position.floor();
        loop {
            let depths = (cell + (ray.signum() + 1.0) / 2.0 - position).abs() / ray.abs();
            let (depth, way) = if depths.x < depths.y {
                (depths.x, if ray.x > 0.0 { Compass::East } else { Compass::West })
            } else {
                (depths.y, if ray.y > 0.0 { Compass::South } else { Compass::North })
            };
            cell += way.step().as_dvec2();
            if self.rows[cell.y as usize].as_bytes()[cell.x as usize] == b'1' {
                let along = (position + ray * depth).dot(way.clockwise().step().as_dvec2()).rem_euclid(1.0);
                return Hit { depth, way, along };
            }
        }
    }
}

struct Hit {
    depth: f64,
    /// The way that the ray went through the wall's face.
    way: Compass,
    /// From 0 at the face's left edge to 1 at its right.
    along: f64,
}
