//! What a view of the corridor's room says about the heading and the textures.

use super::view::{Edge, Paint, View, median};
use crate::exam::textures::{self, CELLS};
use crate::format::geometry::Compass;

/// A texture is recognised if this part of its cells can be seen, and at most this part of those is wrong.
const MIN_VISIBLE: f64 = 0.6;
const MAX_WRONG: f64 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    Right,
    /// The corridor is ahead, but on the left.
    Mirrored,
    Elsewhere,
    Unclear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Placement {
    Upright,
    Mirrored,
    UpsideDown,
    TurnedRound,
}

pub struct Walls {
    pub facing: Facing,
    pub front: Option<Compass>,
    /// The texture of the corridor's right wall.
    pub right: Option<Compass>,
    /// `None` if no whole texture is to be seen.
    pub placement: Option<Placement>,
}

impl Walls {
    pub fn of(view: &View) -> Self {
        let front = view.texture_in(0.42..0.58);
        let (facing, corner) = facing(view);
        let right = corner.and_then(|corner| view.texture_in(corner + 0.1..corner + 0.2));
        Self { facing, front, right, placement: front.and_then(|side| placement(view, side)) }
    }
}

/// Also returns where the corridor starts, if the facing is right.
fn facing(view: &View) -> (Facing, Option<f64>) {
    let mut edges = view.edges();
    edges.retain(|edge| (0.15..0.85).contains(&edge.x));
    let step = |edge: &Edge| (edge.left_reach - edge.right_reach).abs();
    let Some(edge) = edges.iter().max_by(|one, other| step(one).total_cmp(&step(other))) else {
        let is_all_seen = view.wall_share() > 0.9;
        return (if is_all_seen { Facing::Elsewhere } else { Facing::Unclear }, None);
    };
    // The corner is straight ahead if an engine puts the spawn at the edge of its cell.
    match (edge.rises(), edge.x) {
        _ if edges.iter().any(|other| other.rises() != edge.rises() && step(other) > step(edge) / 2.0) => {
            (Facing::Unclear, None)
        }
        (false, 0.47..) => (Facing::Right, Some(edge.x)),
        (true, ..0.53) => (Facing::Mirrored, None),
        _ => (Facing::Elsewhere, None),
    }
}

/// A column of a texture, with one bit for each cell.
#[derive(Clone, Copy, Default)]
struct Column {
    ink: u16,
    visible: u16,
}

/// Looks for the texture at every place and width.
fn placement(view: &View, side: Compass) -> Option<Placement> {
    let seen: Vec<Column> = (0..view.picture.width).map(|x| column_at(view, x, side)).collect();
    let upright: [u16; CELLS] =
        std::array::from_fn(|x| (0..CELLS).map(|y| u16::from(textures::is_ink(side, x, y)) << y).sum());
    let mirrored: [u16; CELLS] = std::array::from_fn(|x| upright[CELLS - 1 - x]);
    let designs = [
        (Placement::Upright, upright),
        (Placement::Mirrored, mirrored),
        (Placement::UpsideDown, upright.map(u16::reverse_bits)),
        (Placement::TurnedRound, mirrored.map(u16::reverse_bits)),
    ];
    let mut best = (MAX_WRONG, None);
    let mut width = CELLS;
    while width <= seen.len() {
        for left in (0..=seen.len() - width).step_by(1 + width / (3 * CELLS)) {
            let tile: [Column; CELLS] =
                std::array::from_fn(|x| seen[left + (2 * x + 1) * width / (2 * CELLS)]);
            let visible: u32 = tile.iter().map(|column| column.visible.count_ones()).sum();
            if f64::from(visible) < MIN_VISIBLE * (CELLS * CELLS) as f64 {
                continue;
            }
            for (placement, design) in &designs {
                let wrong: u32 = tile
                    .iter()
                    .zip(design)
                    .map(|(seen, ink)| ((seen.ink ^ ink) & seen.visible).count_ones())
                    .sum();
                let share = f64::from(wrong) / f64::from(visible);
                if share < best.0 {
                    best = (share, Some(*placement));
                }
            }
        }
        width += 1 + width / (3 * CELLS);
    }
    best.1
}

fn column_at(view: &View, x: usize, side: Compass) -> Column {
    let mut column = Column::default();
    let neighbours = &view.reaches[x.saturating_sub(2)..view.reaches.len().min(x + 3)];
    let Some(reach) = median(neighbours.iter().flatten().copied()) else { return column };
    for row in 0..CELLS {
        let y = view.horizon + reach * ((2 * row + 1) as f64 / CELLS as f64 - 1.0);
        let paint = view.paint(x, y as usize);
        column.ink |= u16::from(paint == Paint::Ink) << row;
        column.visible |= u16::from(paint == Paint::Ink || paint == Paint::Ground(side)) << row;
    }
    column
}
