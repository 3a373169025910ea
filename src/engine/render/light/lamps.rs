//! The light at one point of the floor, from visible lamps and from the shading of nearby walls.
//!
//! Points are on a regular grid, so some are on a wall's face. Doors always count as closed, so the light never has to
//! be recomputed when one opens. A secret door always counts as a wall.

use glam::{DVec2, IVec2, Vec3};

use crate::engine::render::ray::{Walk, X_AXIS, Y_AXIS};
use crate::format::cub::{DoorShape, Grid, Rgb, Role};
use crate::format::geometry::{Compass, Rect};

/// The number of sample points along one side of a cell.
pub(super) const POINTS_PER_CELL: i32 = 4;
/// The range of a lamp, in cells.
pub(super) const RANGE: i32 = 7;
/// The brightness that a white lamp adds directly below it.
const PEAK_BRIGHTNESS: f32 = 1.5;
/// The most lamps used for one cell. With more, it is already at full brightness.
const MAX_LAMPS_PER_CELL: usize = 16;
/// The points in its cell that a lamp shines from. Using several gives shadows soft edges.
const LAMP_SAMPLE_POINTS: [DVec2; 4] =
    [DVec2::new(0.3, 0.4), DVec2::new(0.6, 0.3), DVec2::new(0.7, 0.6), DVec2::new(0.4, 0.7)];
/// Ambient occlusion: the range in cells at which walls darken the floor, and the largest fraction that they remove.
const CORNER_REACH: f64 = 0.45;
const CORNER_DARKNESS: f64 = 0.6;
const NUDGE: f64 = 1e-3;

pub(super) fn brightness_of(color: Rgb) -> Vec3 {
    Vec3::from(color.0.map(f32::from)) / 255.0
}

#[derive(Clone, Copy)]
struct Lamp {
    cell: IVec2,
    brightness: Vec3,
    /// Whether nothing is between the lamp and the selected cell.
    is_unobstructed: bool,
}

/// The lamps near a chunk. The buffers are reused, so that a frame allocates nothing.
pub(super) struct Lamps {
    near_chunk: Vec<Lamp>,
    selected_cell: IVec2,
    near_cell: Vec<Lamp>,
}

impl Lamps {
    pub fn new(capacity: usize) -> Self {
        Self {
            near_chunk: Vec::with_capacity(capacity),
            selected_cell: IVec2::ZERO,
            near_cell: Vec::with_capacity(capacity),
        }
    }

    pub fn find(&mut self, grid: &Grid, area: Rect) {
        self.near_chunk.clear();
        for cell in area.points() {
            if let Some(color) = grid.kind(cell).light {
                let brightness = brightness_of(color) * PEAK_BRIGHTNESS;
                self.near_chunk.push(Lamp { cell, brightness, is_unobstructed: false });
            }
        }
    }

    /// Chooses the lamps for the points of one cell.
    pub fn select_cell(&mut self, grid: &Grid, cell: IVec2) {
        self.selected_cell = cell;
        self.near_cell.clear();
        let is_in_range = |lamp: &&Lamp| lamp.cell.distance_squared(cell) < (RANGE + 1) * (RANGE + 1);
        self.near_cell.extend(self.near_chunk.iter().filter(is_in_range));
        self.near_cell.sort_unstable_by_key(|lamp| (lamp.cell.distance_squared(cell), lamp.cell.to_array()));
        self.near_cell.truncate(MAX_LAMPS_PER_CELL);
        let lets_light_pass = |at| is_open(grid, at) && grid.role(at) != Role::Door;
        for lamp in &mut self.near_cell {
            lamp.is_unobstructed = Rect::spanning(cell, lamp.cell).points().all(lets_light_pass);
        }
    }

    /// Returns the brightness at a point of the selected cell. Each ray to a lamp adds to `work`.
    pub fn brightness_at(&self, grid: &Grid, point: IVec2, ambient: Vec3, work: &mut usize) -> Vec3 {
        *work += 1;
        // A point just inside a wall takes the light of the wall's face, since interpolation may use it. A point on a
        // cell's corner does not, since two rooms may touch there.
        let neighbours = Compass::ALL.map(|direction| point + direction.step());
        let neighbour_count = if point % POINTS_PER_CELL == IVec2::ZERO { 0 } else { neighbours.len() };
        let mut candidates = [point].into_iter().chain(neighbours.into_iter().take(neighbour_count));
        let Some(position) = candidates.find_map(|candidate| floor_position(grid, candidate)) else {
            return ambient * (1.0 - CORNER_DARKNESS / 2.0) as f32;
        };
        let mut brightness = ambient;
        for lamp in &self.near_cell {
            let falloff = falloff_at(position.distance_squared(lamp.cell.as_dvec2() + 0.5));
            if falloff <= 0.0 {
                continue;
            }
            if lamp.is_unobstructed && position.floor().as_ivec2() == self.selected_cell {
                brightness += lamp.brightness * falloff;
                continue;
            }
            *work += LAMP_SAMPLE_POINTS.len();
            let visible_points =
                LAMP_SAMPLE_POINTS.iter().filter(|&&place| can_see(grid, position, lamp.cell, place));
            brightness +=
                lamp.brightness * falloff * visible_points.count() as f32 / LAMP_SAMPLE_POINTS.len() as f32;
        }
        brightness * (1.0 - CORNER_DARKNESS * wall_coverage(grid, position).powi(2)) as f32
    }
}

fn is_open(grid: &Grid, at: IVec2) -> bool {
    grid.legend().looks_open(grid.get(at))
}

/// The distance at which the lamp's strongest channel adds only a twentieth of full brightness.
pub(super) fn visible_reach(color: Rgb) -> f64 {
    const FAINTEST: f32 = 0.05;
    let peak = brightness_of(color).max_element() * PEAK_BRIGHTNESS;
    let mut distances = (0..RANGE * 10).map(|tenths| f64::from(tenths) / 10.0);
    distances.find(|distance| peak * falloff_at(distance * distance) < FAINTEST).unwrap_or(RANGE.into())
}

fn falloff_at(distance_squared: f64) -> f32 {
    let remaining = (1.0 - distance_squared / f64::from(RANGE * RANGE)).max(0.0);
    (remaining * remaining / (1.0 + 0.12 * distance_squared)) as f32
}

/// Returns the point's position, moved slightly off any wall. Returns `None` inside a wall, or where two rooms touch at
/// a corner.
fn floor_position(grid: &Grid, point: IVec2) -> Option<DVec2> {
    let position = point.as_dvec2() / f64::from(POINTS_PER_CELL);
    let mut way_out = DVec2::ZERO;
    let mut open_count = 0;
    for quadrant in
        [DVec2::new(1.0, 1.0), DVec2::new(-1.0, 1.0), DVec2::new(1.0, -1.0), DVec2::new(-1.0, -1.0)]
    {
        if is_open(grid, (position + quadrant * NUDGE).floor().as_ivec2()) {
            way_out += quadrant;
            open_count += 1;
        }
    }
    if way_out == DVec2::ZERO && open_count < 4 {
        return None;
    }
    Some(position + way_out * NUDGE)
}

fn can_see(grid: &Grid, from: DVec2, lamp_cell: IVec2, sample_point: DVec2) -> bool {
    let to = lamp_cell.as_dvec2() + sample_point;
    let mut walk = Walk::new(from, to - from);
    while walk.cell != lamp_cell {
        if grid.role(walk.cell) == Role::Door && is_door_between(grid, walk.cell, from, to) {
            return false;
        }
        if let Some(hit) = walk.advance(grid) {
            return hit.cell == lamp_cell;
        }
    }
    true
}

/// Whether the door's panel blocks the line. A point on the panel is in shadow from both sides.
fn is_door_between(grid: &Grid, door: IVec2, from: DVec2, to: DVec2) -> bool {
    let axis = match grid.door_shape(door) {
        DoorShape::NorthToSouth => X_AXIS,
        DoorShape::WestToEast => Y_AXIS,
        DoorShape::Loose => return from.floor().as_ivec2() != door,
    };
    let panel = f64::from(door[axis]) + 0.5;
    (from[axis] - panel) * (to[axis] - panel) <= 0.0
}

/// Returns the fraction of the nearby area that is wall: 1/2 on a wall's face, and 3/4 in the corner of a room.
fn wall_coverage(grid: &Grid, position: DVec2) -> f64 {
    let start = position - CORNER_REACH;
    let end = position + CORNER_REACH;
    let mut area = 0.0;
    for cell in Rect::spanning(start.floor().as_ivec2(), end.floor().as_ivec2()).points() {
        if !is_open(grid, cell) {
            area += (end.min(cell.as_dvec2() + 1.0) - start.max(cell.as_dvec2())).element_product();
        }
    }
    area / (2.0 * CORNER_REACH).powi(2)
}
