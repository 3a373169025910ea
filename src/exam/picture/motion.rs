//! How the player moved between two views of the pillar's room.

use glam::DVec2;

use super::rooms::Eye;
use super::view::{View, median};
use crate::format::geometry::Compass;

/// A move is judged once the pillar has shifted by this part of the picture, or grown by this logarithm.
const CLEAR_SHIFT: f64 = 0.1;
const CLEAR_GROWTH: f64 = 0.12;
/// In a turn the far wall tilts by at least this times the pillar's shift, down to a field of view of 40 degrees.
const MIN_TILT_PER_SHIFT: f64 = 0.15;
const CLEAR_TILT: f64 = 0.08;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Forward,
    Back,
    Left,
    Right,
    TurnLeft,
    TurnRight,
    Diagonal,
}

impl Motion {
    /// Follows the name of a key.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Forward => "moves the player forward",
            Self::Back => "moves the player back",
            Self::Left => "moves the player to the left",
            Self::Right => "moves the player to the right",
            Self::TurnLeft => "turns the view to the left",
            Self::TurnRight => "turns the view to the right",
            Self::Diagonal => "moves the player diagonally",
        }
    }

    /// Where the player is after a little of this motion.
    pub fn eye(self) -> Eye {
        let (offset, turn) = match self {
            Self::Forward => (DVec2::NEG_Y, 0.0),
            Self::Back => (DVec2::Y, 0.0),
            Self::Left => (DVec2::NEG_X, 0.0),
            Self::Right => (DVec2::X, 0.0),
            Self::TurnLeft => (DVec2::ZERO, -0.3),
            Self::TurnRight => (DVec2::ZERO, 0.3),
            Self::Diagonal => (DVec2::ONE, 0.0),
        };
        Eye { offset, turn, ..Eye::AT_SPAWN }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    /// From 0 for none, to 1 for enough to judge.
    Small(f64),
    Clear(Motion),
    /// The view has changed, and its landmarks are gone.
    Lost,
}

#[derive(Clone, Copy)]
pub struct Landmarks {
    pillar: Option<Pillar>,
    /// Positive if the far wall is taller on the right.
    tilt: Option<f64>,
    texture_ahead: Option<Compass>,
    /// At the left and right edges of the picture.
    outer_textures: [Option<Compass>; 2],
}

#[derive(Clone, Copy)]
struct Pillar {
    left: f64,
    right: f64,
    reach: f64,
}

impl Pillar {
    /// How far its middle is to the right of the picture's.
    fn offset(self) -> f64 {
        (self.left + self.right) / 2.0 - 0.5
    }
}

impl Landmarks {
    pub fn of(view: &View) -> Self {
        let edges = view.edges();
        let pillars = edges.windows(2).filter(|pair| pair[0].rises() && !pair[1].rises()).map(|pair| {
            Pillar { left: pair[0].x, right: pair[1].x, reach: pair[0].right_reach.max(pair[1].left_reach) }
        });
        let area = |pillar: &Pillar| pillar.reach * (pillar.right - pillar.left);
        let pillar = pillars.max_by(|one, other| area(one).total_cmp(&area(other)));
        let hidden = view.columns_in(match (pillar, &edges[..]) {
            (Some(pillar), _) => pillar.left..pillar.right,
            // The pillar is partly out of the picture.
            (None, [edge]) if edge.rises() => edge.x..1.0,
            (None, [edge]) => 0.0..edge.x,
            (None, _) => 0.0..0.0,
        });
        let texture_ahead = view.texture_in(pillar.map_or(0.45..0.55, |pillar| pillar.left..pillar.right));
        // A wide view also shows the side walls, which tilt the other way.
        let wall: Vec<(f64, f64)> = (0..view.picture.width)
            .filter(|&x| !hidden.contains(&x) && view.texture_of(x..x + 1) == texture_ahead)
            .filter_map(|x| Some((x as f64 / view.picture.width as f64, view.reaches[x]?)))
            .collect();
        let outer_textures = [view.texture_in(0.0..0.1), view.texture_in(0.9..1.0)];
        Self { pillar, tilt: tilt_of(&wall), texture_ahead, outer_textures }
    }

    /// Whether the pillar is about straight ahead.
    pub fn is_at_spawn(&self) -> bool {
        self.pillar.is_some_and(|pillar| pillar.offset().abs() < 0.2) && self.tilt.is_some()
    }

    /// A long turn brings a side wall into view. A step of many cells would too, so this can only confirm a turn.
    pub fn turn_to_a_corner(&self, after: &Self) -> Option<Motion> {
        let [left, right] = after.outer_textures;
        match (left? == self.texture_ahead?, right? == self.texture_ahead?) {
            (false, true) => Some(Motion::TurnLeft),
            (true, false) => Some(Motion::TurnRight),
            _ => None,
        }
    }

    pub fn change_to(&self, after: &Self) -> Change {
        let (Some(old), Some(old_tilt), Some(new_tilt)) = (self.pillar, self.tilt, after.tilt) else {
            return Change::Lost;
        };
        let tilt = new_tilt - old_tilt;
        let turn = if tilt > 0.0 { Motion::TurnLeft } else { Motion::TurnRight };
        let Some(new) = after.pillar else {
            // One step of a fast turn can take the pillar out of sight.
            let is_turn = tilt.abs() > CLEAR_TILT && after.texture_ahead == self.texture_ahead;
            return if is_turn { Change::Clear(turn) } else { Change::Lost };
        };
        let growth = (new.reach / old.reach).ln();
        // Walking towards a pillar that is off the middle also shifts it. This takes that part out.
        let shift = new.offset() * old.reach / new.reach - old.offset();
        let (sideways, ahead) = (shift.abs() / CLEAR_SHIFT, growth.abs() / CLEAR_GROWTH);
        if sideways.max(ahead) < 1.0 {
            return Change::Small(sideways.max(ahead));
        }
        if sideways >= 0.5 && tilt / shift > MIN_TILT_PER_SHIFT {
            return Change::Clear(turn);
        }
        if tilt.abs() > CLEAR_TILT / 2.0 {
            return Change::Lost;
        }
        Change::Clear(if sideways.min(ahead) > sideways.max(ahead) / 2.0 {
            Motion::Diagonal
        } else if ahead > sideways {
            if growth > 0.0 { Motion::Forward } else { Motion::Back }
        } else if shift > 0.0 {
            Motion::Left
        } else {
            Motion::Right
        })
    }
}

/// Whether two views are the same, but for a bobbing head.
pub fn is_same_place(one: &View, other: &View) -> bool {
    one.has_the_walls_of(other)
        || matches!(Landmarks::of(one).change_to(&Landmarks::of(other)), Change::Small(..0.1))
}

/// Compares the wall's two ends, at equal distances from the middle. So a fisheye's curve cancels out.
fn tilt_of(wall: &[(f64, f64)]) -> Option<f64> {
    let extent = (0.5 - wall.first()?.0).min(wall.last()?.0 - 0.5).min(0.45);
    let reach_towards = |sign: f64| {
        let band = wall.iter().filter(|(x, _)| (extent / 3.0..extent).contains(&((x - 0.5) * sign)));
        median(band.map(|column| column.1))
    };
    let (left, right) = (reach_towards(-1.0)?, reach_towards(1.0)?);
    // The bands lie 4/3 of the extent apart. The result is for bands that are 0.6 apart.
    Some((right - left) / (right + left) * 0.45 / extent)
}
