//! Finds the wall in each column of a screenshot, by the hues of the examination's textures.

use std::ops::Range;

use crate::exam::textures::{self, CEILING, FLOOR, INK};
use crate::format::geometry::Compass;
use crate::format::texture::Image;

/// A wider window is sampled down to this.
pub const MAX_WIDTH: usize = 640;

const HUE_TOLERANCE: i32 = 8;
/// The hue of a colour that is darker or greyer than this means nothing.
const MIN_CHROMA: i32 = 12;
/// A crosshair or a line of text may cross a wall. The gap is at most the picture's height over this.
const GAP_DIVISOR: usize = 30;
/// Between neighbouring columns, a wall that is this much taller is another wall.
const MIN_STEP: f64 = 1.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Ground(Compass),
    Ink,
    Floor,
    Ceiling,
    Other,
}

impl Paint {
    pub fn is_wall(self) -> bool {
        matches!(self, Self::Ground(_) | Self::Ink)
    }
}

pub struct View {
    pub picture: Image,
    paints: Vec<Paint>,
    pub(super) horizon: f64,
    /// For each column, how far the wall reaches above and below the horizon.
    pub(super) reaches: Vec<Option<f64>>,
}

/// A place where one wall hides another.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// From 0 at the left of the picture to 1 at its right.
    pub x: f64,
    pub left_reach: f64,
    pub right_reach: f64,
}

impl Edge {
    pub fn rises(self) -> bool {
        self.right_reach > self.left_reach
    }
}

impl View {
    pub fn of(picture: Image) -> Self {
        let paints = paints_of(&picture);
        if let Some(part) = part_with_the_game(&picture, &paints) {
            return Self::of(part);
        }
        let mut view = Self { picture, paints, horizon: 0.0, reaches: Vec::new() };
        let spans: Vec<_> = (0..view.picture.width).map(|x| view.wall_span(x)).collect();
        let walls = || spans.iter().enumerate().filter_map(|(x, span)| Some((x, span.as_ref()?)));
        let middle = |(_, span): (usize, &Range<usize>)| (span.start + span.end) as f64 / 2.0;
        let whole_walls = walls().filter(|&(x, span)| view.shows_top(x, span) && view.shows_foot(x, span));
        view.horizon =
            median(whole_walls.map(middle)).or_else(|| median(walls().map(middle))).unwrap_or_default();
        view.reaches = spans.iter().enumerate().map(|(x, span)| view.reach(x, span.as_ref()?)).collect();
        view
    }

    pub(super) fn paint(&self, x: usize, y: usize) -> Paint {
        self.paints
            .get(y.saturating_mul(self.picture.width).saturating_add(x))
            .copied()
            .unwrap_or(Paint::Other)
    }

    /// The rows of the wall that is nearest to the middle. A minimap in the same hues lies apart from it.
    fn wall_span(&self, x: usize) -> Option<Range<usize>> {
        let height = self.picture.height;
        let rows: Vec<usize> = (0..height).filter(|&y| self.paint(x, y).is_wall()).collect();
        let groups = rows.chunk_by(|above, below| below - above <= 1 + height / GAP_DIVISOR);
        let spans = groups.filter(|group| group.len() > 2).map(|group| group[0]..group[group.len() - 1] + 1);
        spans.min_by_key(|span| (height / 2).clamp(span.start, span.end).abs_diff(height / 2))
    }

    fn shows_top(&self, x: usize, span: &Range<usize>) -> bool {
        self.paint(x, span.start.wrapping_sub(2)) == Paint::Ceiling
    }

    fn shows_foot(&self, x: usize, span: &Range<usize>) -> bool {
        self.paint(x, span.end + 1) == Paint::Floor
    }

    /// A minimap may hide the wall's top, and a weapon its foot. One end is enough.
    fn reach(&self, x: usize, span: &Range<usize>) -> Option<f64> {
        let up = self.horizon - span.start as f64;
        let down = span.end as f64 - self.horizon;
        let reach = if (up - down).abs() <= 2.0 {
            (up + down) / 2.0
        } else if self.shows_top(x, span) {
            up
        } else if self.shows_foot(x, span) {
            down
        } else {
            up.max(down)
        };
        let is_near_the_horizon = up.min(down) > -reach / 2.0;
        (reach > 0.0 && is_near_the_horizon).then_some(reach)
    }

    /// How many columns show a wall.
    pub fn wall_width(&self) -> usize {
        self.reaches.iter().flatten().count()
    }

    pub fn wall_share(&self) -> f64 {
        self.wall_width() as f64 / self.reaches.len() as f64
    }

    /// Ink alone, or one hue alone, may be a title screen or a wall of plain colour.
    pub fn has_walls(&self) -> bool {
        self.wall_share() > 0.4 && self.texture_in(0.0..1.0).is_some() && self.paints.contains(&Paint::Ink)
    }

    /// Whether this is the game, even with wrong walls, and not a title screen.
    pub fn shows_a_room(&self) -> bool {
        let has_much =
            |wanted| self.paints.iter().filter(|&&paint| paint == wanted).count() > self.paints.len() / 20;
        self.has_walls() || has_much(Paint::Floor) && has_much(Paint::Ceiling)
    }

    pub fn has_the_walls_of(&self, other: &Self) -> bool {
        self.reaches == other.reaches
    }

    /// The band's ends go from 0 at the left of the picture to 1 at its right.
    pub(super) fn columns_in(&self, band: Range<f64>) -> Range<usize> {
        let column = |x: f64| (x.clamp(0.0, 1.0) * self.picture.width as f64) as usize;
        column(band.start)..column(band.end)
    }

    /// The texture that covers most of the walls in the band.
    pub(super) fn texture_in(&self, band: Range<f64>) -> Option<Compass> {
        self.texture_of(self.columns_in(band))
    }

    pub(super) fn texture_of(&self, columns: Range<usize>) -> Option<Compass> {
        let mut counts = [0; 4];
        for x in columns {
            let reach = self.reaches[x].unwrap_or_default();
            for y in (self.horizon - reach) as usize..(self.horizon + reach) as usize {
                if let Paint::Ground(side) = self.paint(x, y) {
                    counts[side as usize] += 1;
                }
            }
        }
        Compass::ALL
            .into_iter()
            .filter(|&side| counts[side as usize] > 0)
            .max_by_key(|&side| counts[side as usize])
    }

    pub(super) fn edges(&self) -> Vec<Edge> {
        // A median of this many columns on each side hides stray ones.
        const SIDE: usize = 5;
        let known: Vec<(usize, f64)> =
            self.reaches.iter().enumerate().filter_map(|(x, reach)| Some((x, (*reach)?))).collect();
        let reach_of =
            |columns: &[(usize, f64)]| median(columns.iter().map(|column| column.1)).unwrap_or(1.0);
        let candidates: Vec<Option<Edge>> = known
            .windows(2 * SIDE)
            .map(|columns| {
                let (left_reach, right_reach) = (reach_of(&columns[..SIDE]), reach_of(&columns[SIDE..]));
                let x = columns[SIDE].0 as f64 / self.picture.width as f64;
                let is_step = left_reach.max(right_reach) >= MIN_STEP * left_reach.min(right_reach);
                is_step.then_some(Edge { x, left_reach, right_reach })
            })
            .collect();
        let groups = candidates.chunk_by(|one, next| one.map(Edge::rises) == next.map(Edge::rises));
        groups.filter_map(|group| group[group.len() / 2]).collect()
    }
}

/// Some engines give one side of the window to a plan or a panel. Returns `None` if there is nothing to cut off.
fn part_with_the_game(picture: &Image, paints: &[Paint]) -> Option<Image> {
    let shows_the_game = |&x: &usize| {
        let column = || paints[x..].iter().step_by(picture.width);
        let has_ground = column().any(|paint| matches!(paint, Paint::Ground(_)));
        let has = |wanted| column().any(|&paint| paint == wanted);
        has_ground && has(Paint::Ink) || has(Paint::Floor) && has(Paint::Ceiling)
    };
    let left = (0..picture.width).find(shows_the_game)?;
    let width = (0..picture.width).rfind(shows_the_game)? + 1 - left;
    let is_a_part = (picture.width / 3..picture.width * 9 / 10).contains(&width);
    is_a_part.then(|| Image::from_fn(width, picture.height, |x, y| picture.row(y)[left + x]))
}

fn paints_of(picture: &Image) -> Vec<Paint> {
    let mut palette = vec![(INK, Paint::Ink), (FLOOR, Paint::Floor), (CEILING, Paint::Ceiling)];
    palette.extend(Compass::ALL.map(|side| (textures::ground(side), Paint::Ground(side))));
    let mut by_hue = [Paint::Other; 360];
    for (color, paint) in palette {
        for offset in -HUE_TOLERANCE..=HUE_TOLERANCE {
            by_hue[(hue(color).unwrap_or_default() + offset).rem_euclid(360) as usize] = paint;
        }
    }
    let mut paints = Vec::with_capacity(picture.texels.len());
    for run in picture.texels.chunk_by(|one, next| one == next) {
        let paint = hue(run[0]).map_or(Paint::Other, |hue| by_hue[hue as usize]);
        paints.resize(paints.len() + run.len(), paint);
    }
    paints
}

/// In degrees, from 0 to 359.
fn hue(color: u32) -> Option<i32> {
    let [_, red, green, blue] = color.to_be_bytes().map(i32::from);
    let highest = red.max(green).max(blue);
    let chroma = highest - red.min(green).min(blue);
    if chroma < MIN_CHROMA.max(highest / 3) {
        return None;
    }
    let (start, slope) = if highest == red {
        (0, green - blue)
    } else if highest == green {
        (120, blue - red)
    } else {
        (240, red - green)
    };
    Some((start + 60 * slope / chroma).rem_euclid(360))
}

pub(super) fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}
