//! The flags that several commands share.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use glam::{DVec2, IVec2, UVec2};

use super::Failure;
use crate::check::{Options, ProjectFileChoice, RULES, Rule};
use crate::engine::render;
use crate::format::cub::{Map, TextPosition};
use crate::format::geometry::{Compass, Pose};
use crate::platform::files;

/// With no display to clamp it to, the size on a map's `R` line is held to 4K.
const MAX_RESOLUTION: UVec2 = UVec2::new(3840, 2160);
const FIELD_OF_VIEW_DEGREES: RangeInclusive<f64> = 1.0..=179.0;
const FULL_TURN_DEGREES: f64 = 360.0;

#[derive(clap::Args)]
pub struct RuleFlags {
    /// Accept only the current 42 subject and what cub3d.toml declares; find textures from the working directory
    #[arg(long)]
    strict: bool,
    /// Ignore a rule; may be repeated (`cub3d explain` lists the rules)
    #[arg(long, value_name = "RULE", value_parser = rule_parser(), hide_possible_values = true)]
    allow: Vec<&'static Rule>,
    /// Use this project file [default: the nearest cub3d.toml in or above the map's folder]
    #[arg(long, value_name = "FILE", conflicts_with = "no_config")]
    config: Option<PathBuf>,
    /// Use no project file
    #[arg(long)]
    no_config: bool,
    /// Guess the project's custom cells and keys from its maps, and print the assumptions
    #[arg(long)]
    guess: bool,
}

impl RuleFlags {
    pub fn options(&self) -> Options {
        let project_file = match &self.config {
            Some(path) => ProjectFileChoice::Named(files::absolute(path)),
            None if self.no_config => ProjectFileChoice::None,
            None => ProjectFileChoice::Nearest,
        };
        Options {
            strict: self.strict,
            allow: self.allow.clone(),
            project_file,
            guess: self.guess,
            ..Options::default()
        }
    }
}

pub fn rule_parser() -> impl TypedValueParser<Value = &'static Rule> {
    let names = RULES.iter().map(|rule| rule.name);
    PossibleValuesParser::new(names).try_map(|name| Rule::named(&name).ok_or("no such rule"))
}

#[derive(clap::Args)]
pub struct ViewFlags {
    /// The frame's size [default: the map's R line, else 1732x1000]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub size: Option<IVec2>,
    /// The horizontal field of view at the default shape, from 1 to 179 [default: about 66]
    #[arg(long, value_name = "DEGREES", value_parser = parse_field_of_view)]
    pub fov: Option<f64>,
    /// Start on the cell at this line and column of the file
    #[arg(long, value_name = "LINE:COL", value_parser = parse_text_position, conflicts_with = "pose")]
    at: Option<TextPosition>,
    /// Start at this position: cells from the map's top left corner, degrees clockwise from north, and degrees up
    #[arg(long, value_name = "X,Y,HEADING[,PITCH]", value_parser = parse_pose, allow_hyphen_values = true)]
    pose: Option<Pose>,
}

impl ViewFlags {
    pub fn zoom(&self) -> f64 {
        self.fov.map_or(1.0, render::zoom_for)
    }

    /// The size that the flag or the map asks for.
    pub fn size_for(&self, map: &Map) -> Option<IVec2> {
        self.size.or_else(|| Some(UVec2::from(map.resolution()?).min(MAX_RESOLUTION).as_ivec2()))
    }

    /// The flags that affect only the 3D view, and whether each is given.
    pub fn camera_flags(&self) -> [(&'static str, bool); 3] {
        [("--fov", self.fov.is_some()), ("--at", self.at.is_some()), ("--pose", self.pose.is_some())]
    }

    pub fn has_a_start(&self) -> bool {
        self.at.is_some() || self.pose.is_some()
    }

    /// Where `--at` or `--pose` puts the player, if either is given.
    pub fn start(&self, map: &Map) -> Result<Option<Pose>, Failure> {
        if let Some(text_position) = self.at {
            let pose = pose_at(map, text_position)?;
            require_floor(map, pose, &format!("--at {text_position}"))?;
            return Ok(Some(pose));
        }
        if let Some(pose) = self.pose {
            require_floor(map, pose, &format!("--pose {},{}", pose.position.x, pose.position.y))?;
        }
        Ok(self.pose)
    }
}

/// The player stands on the cell at that text position, and faces as the spawn does.
fn pose_at(map: &Map, text_position: TextPosition) -> Result<Pose, Failure> {
    let Some(cell) = map.cell_at(text_position) else {
        let mut message = format!("--at {text_position} is not in the map");
        if let Some((first, last)) = map.rows.first().zip(map.rows.last()) {
            message += &format!("; the map is on lines {} to {}", first.number, last.number);
        }
        return Err(Failure::could_not_run(message));
    };
    let facing = map.grid.start().map_or(Compass::North, |(_, facing)| facing);
    Ok(Pose::on(cell, facing))
}

fn require_floor(map: &Map, pose: Pose, flag: &str) -> Result<(), Failure> {
    let role = map.grid.role(pose.cell());
    if role.is_walkable() {
        return Ok(());
    }
    Err(Failure::could_not_run(format!("the player can only stand on floor, and {flag} is {}", role.name())))
}

fn parse_size(text: &str) -> Result<IVec2, &'static str> {
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Ok(width @ 1..) = width.trim().parse()
        && let Ok(height @ 1..) = height.trim().parse()
    {
        return Ok(IVec2::new(width, height));
    }
    Err("expected a width and a height above 0, as in 1280x720")
}

fn parse_field_of_view(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(degrees) if FIELD_OF_VIEW_DEGREES.contains(&degrees) => Ok(degrees),
        _ => Err("expected degrees from 1 to 179"),
    }
}

fn parse_text_position(text: &str) -> Result<TextPosition, &'static str> {
    if let Some((line, column)) = text.split_once(':')
        && let Ok(line @ 1..) = line.trim().parse()
        && let Ok(column @ 1..) = column.trim().parse()
    {
        return Ok(TextPosition { line, column });
    }
    Err("expected a line and a column, both from 1, as in 12:5")
}

fn parse_pose(text: &str) -> Result<Pose, &'static str> {
    let numbers: Option<Vec<f64>> = text.split(',').map(parse_finite_number).collect();
    let [x, y, heading, pitch] = match numbers.as_deref() {
        Some(&[x, y, heading]) => [x, y, heading, 0.0],
        Some(&[x, y, heading, pitch]) => [x, y, heading, pitch],
        _ => return Err("expected three numbers, as in 2.5,3.5,90, or four to look up or down"),
    };
    if pitch.to_radians().abs() > Pose::STEEPEST_PITCH {
        return Err("the fourth number is degrees up, from -25 to 25");
    }
    let heading = heading.rem_euclid(FULL_TURN_DEGREES).to_radians();
    Ok(Pose { position: DVec2::new(x, y), heading, pitch: pitch.to_radians() })
}

fn parse_finite_number(text: &str) -> Option<f64> {
    let number: f64 = text.trim().parse().ok()?;
    if number.is_finite() { Some(number) } else { None }
}
