//! The flags that several commands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::{DVec2, IVec2};

use super::Failure;
use crate::check::{Options, RULES, Rule};
use crate::cub::{Map, Place};
use crate::geometry::{Compass, Pose};
use crate::render::{self};

#[derive(clap::Args)]
pub struct Rules {
    /// Accept only what the current 42 subject has, with textures found from the working directory
    #[arg(long)]
    strict: bool,
    /// Drop that rule's problems; may be repeated (`cub3d explain` lists the rules)
    #[arg(long, value_name = "RULE", value_parser = rule(), hide_possible_values = true)]
    allow: Vec<&'static Rule>,
}

impl Rules {
    pub fn options(&self) -> Options {
        Options { strict: self.strict, allow: self.allow.clone() }
    }
}

pub fn rule() -> impl TypedValueParser<Value = &'static Rule> {
    PossibleValuesParser::new(RULES.map(|rule| rule.name))
        .try_map(|name| Rule::named(&name).ok_or("no such rule"))
}

#[derive(clap::Args)]
pub struct View {
    /// The frame's size [default: the map's R line, else 1732x1000]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<IVec2>,
    /// The horizontal field of view at the default shape, from 1 to 179 [default: about 66]
    #[arg(long, value_name = "DEGREES", value_parser = fov)]
    fov: Option<f64>,
    /// Stand on the cell at that place in the file
    #[arg(long, value_name = "LINE:COL", value_parser = place, conflicts_with = "pose")]
    at: Option<Place>,
    /// Stand exactly there: cells from the map's top left corner, and degrees clockwise from north
    #[arg(long, value_name = "X,Y,HEADING", value_parser = pose, allow_hyphen_values = true)]
    pose: Option<Pose>,
}

impl View {
    pub fn zoom(&self) -> f64 {
        self.fov.map_or(1.0, render::zoom_for)
    }

    /// With no display to clamp it to, an `R` line gets at most 4K.
    pub fn size_for(&self, map: &Map) -> IVec2 {
        let asked =
            map.resolution().map(|size| glam::UVec2::from(size).min(glam::UVec2::new(3840, 2160)).as_ivec2());
        self.size.or(asked).unwrap_or(render::DEFAULT_SIZE)
    }

    /// Where `--at` or `--pose` puts the player, if either is given.
    pub fn start(&self, map: &Map) -> Result<Option<Pose>, Failure> {
        let (pose, flag) = match (self.at, self.pose) {
            (Some(place), _) => {
                let cell = map.cell_at(place).ok_or_else(|| {
                    let rows = map.rows.first().zip(map.rows.last());
                    let rows = rows.map(|(first, last)| {
                        format!("; the map is on lines {} to {}", first.number, last.number)
                    });
                    Failure::could_not_run(format!(
                        "--at {place} is not in the map{}",
                        rows.unwrap_or_default()
                    ))
                })?;
                (
                    Pose::on(cell, map.grid.start().map_or(Compass::North, |(_, facing)| facing)),
                    format!("--at {place}"),
                )
            }
            (_, Some(pose)) => (pose, format!("--pose {},{}", pose.position.x, pose.position.y)),
            _ => return Ok(None),
        };
        match map.grid.role(pose.cell()) {
            cell if cell.is_walkable() => Ok(Some(pose)),
            cell => Err(Failure::could_not_run(format!(
                "the player can only stand on floor, and {flag} is {}",
                cell.name()
            ))),
        }
    }
}

fn size(text: &str) -> Result<IVec2, &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|&side: &i32| side > 0);
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some(IVec2::new(side(width)?, side(height)?)));
    size.ok_or("give a width and a height above 0, as in 1280x720")
}

fn fov(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|degrees| (1.0..=179.0).contains(degrees)).ok_or("give degrees from 1 to 179")
}

fn place(text: &str) -> Result<Place, &'static str> {
    let number = |number: &str| number.trim().parse().ok().filter(|&number: &usize| number > 0);
    let place = text
        .split_once(':')
        .and_then(|(line, column)| Some(Place { line: number(line)?, column: number(column)? }));
    place.ok_or("give a line and a column, both from 1, as in 12:5")
}

fn pose(text: &str) -> Result<Pose, &'static str> {
    let numbers: Option<Vec<f64>> =
        text.split(',').map(|part| part.trim().parse().ok().filter(|n: &f64| n.is_finite())).collect();
    match numbers.as_deref() {
        Some(&[x, y, heading]) => {
            Ok(Pose { position: DVec2::new(x, y), heading: heading.rem_euclid(360.0).to_radians() })
        }
        _ => Err("give three numbers, as in 2.5,3.5,90"),
    }
}
