//! The light at one point of the floor: the lamps that it can see, and the walls that stand close round it.
//!
//! Points lie on a lattice, so some are on a wall's face. A door always counts as shut, so the light never has to
//! be worked out again when one opens.

use glam::{DVec2, IVec2, Vec3};

use super::field::POINTS_IN_A_CELL;
use crate::cub::{DoorShape, Grid, Rgb, Role};
use crate::geometry::{Compass, Rect};
use crate::render::ray::{Walk, X_AXIS, Y_AXIS};

/// A lamp lights nothing that is more cells away than this.
pub(super) const RANGE: i32 = 7;
/// Right under it, a white lamp adds this much.
const PEAK_BRIGHTNESS: f32 = 1.5;
/// Among more lamps than this, a cell is as bright as can be already.
const MAX_LAMPS_FOR_A_CELL: usize = 16;
/// A lamp shines from these places in its cell, which gives a shadow a soft edge.
const PLACES_IN_A_LAMP: [DVec2; 4] =
    [DVec2::new(0.3, 0.4), DVec2::new(0.6, 0.3), DVec2::new(0.7, 0.6), DVec2::new(0.4, 0.7)];
/// Walls within this many cells take away up to this share of the light.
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
    /// Nothing at all stands between the lamp and the cell that is aimed at.
    is_in_plain_sight: bool,
}

/// The memory is kept from chunk to chunk, so that a frame allocates nothing.
pub(super) struct Lamps {
    near_the_chunk: Vec<Lamp>,
    aimed_cell: IVec2,
    near_the_cell: Vec<Lamp>,
}

impl Lamps {
    pub fn new(most_lamps: usize) -> Self {
        Self {
            near_the_chunk: Vec::with_capacity(most_lamps),
            aimed_cell: IVec2::ZERO,
            near_the_cell: Vec::with_capacity(most_lamps),
        }
    }

    pub fn find(&mut self, grid: &Grid, area: Rect) {
        self.near_the_chunk.clear();
        for cell in area.points() {
            if let Some(color) = grid.kind(cell).light {
                let brightness = brightness_of(color) * PEAK_BRIGHTNESS;
                self.near_the_chunk.push(Lamp { cell, brightness, is_in_plain_sight: false });
            }
        }
    }

    /// Chooses the lamps for the points of one cell.
    pub fn aim_at(&mut self, grid: &Grid, cell: IVec2) {
        self.aimed_cell = cell;
        self.near_the_cell.clear();
        let is_in_range = |lamp: &&Lamp| lamp.cell.distance_squared(cell) < (RANGE + 1) * (RANGE + 1);
        self.near_the_cell.extend(self.near_the_chunk.iter().filter(is_in_range));
        self.near_the_cell
            .sort_unstable_by_key(|lamp| (lamp.cell.distance_squared(cell), lamp.cell.to_array()));
        self.near_the_cell.truncate(MAX_LAMPS_FOR_A_CELL);
        let lets_light_pass = |at| grid.role(at).has_floor() && grid.role(at) != Role::Door;
        for lamp in &mut self.near_the_cell {
            lamp.is_in_plain_sight = Rect::spanning(cell, lamp.cell).points().all(lets_light_pass);
        }
    }

    /// The point is one of the cell that is aimed at. Each ray to a lamp adds to `work`.
    pub fn brightness_at(&self, grid: &Grid, point: IVec2, ambient: Vec3, work: &mut usize) -> Vec3 {
        *work += 1;
        // A point just inside a wall takes the light of the wall's face, since a sample there may be mixed in.
        // A corner of cells does not, since two rooms may touch there.
        let neighbours = Compass::ALL.map(|direction| point + direction.step());
        let neighbour_count = if point % POINTS_IN_A_CELL == IVec2::ZERO { 0 } else { neighbours.len() };
        let mut candidates = [point].into_iter().chain(neighbours.into_iter().take(neighbour_count));
        let Some(position) = candidates.find_map(|candidate| position_on_the_floor(grid, candidate)) else {
            return ambient * (1.0 - CORNER_DARKNESS / 2.0) as f32;
        };
        let mut brightness = ambient;
        for lamp in &self.near_the_cell {
            let falloff = falloff_at(position.distance_squared(lamp.cell.as_dvec2() + 0.5));
            if falloff <= 0.0 {
                continue;
            }
            if lamp.is_in_plain_sight && position.floor().as_ivec2() == self.aimed_cell {
                brightness += lamp.brightness * falloff;
                continue;
            }
            *work += PLACES_IN_A_LAMP.len();
            let seen_places =
                PLACES_IN_A_LAMP.iter().filter(|&&place| can_see(grid, position, lamp.cell, place));
            brightness +=
                lamp.brightness * falloff * seen_places.count() as f32 / PLACES_IN_A_LAMP.len() as f32;
        }
        brightness * (1.0 - CORNER_DARKNESS * share_of_wall_round(grid, position).powi(2)) as f32
    }
}

fn falloff_at(distance_squared: f64) -> f32 {
    let remaining = (1.0 - distance_squared / f64::from(RANGE * RANGE)).max(0.0);
    (remaining * remaining / (1.0 + 0.12 * distance_squared)) as f32
}

/// A point on a wall's face is nudged out of it. One where two rooms touch by their corners belongs to neither.
fn position_on_the_floor(grid: &Grid, point: IVec2) -> Option<DVec2> {
    let position = point.as_dvec2() / f64::from(POINTS_IN_A_CELL);
    let mut way_out = DVec2::ZERO;
    let mut open_count = 0;
    for quadrant in
        [DVec2::new(1.0, 1.0), DVec2::new(-1.0, 1.0), DVec2::new(1.0, -1.0), DVec2::new(-1.0, -1.0)]
    {
        if grid.role((position + quadrant * NUDGE).floor().as_ivec2()).has_floor() {
            way_out += quadrant;
            open_count += 1;
        }
    }
    if way_out == DVec2::ZERO && open_count < 4 {
        return None;
    }
    Some(position + way_out * NUDGE)
}

fn can_see(grid: &Grid, from: DVec2, lamp_cell: IVec2, place_in_the_lamp: DVec2) -> bool {
    let to = lamp_cell.as_dvec2() + place_in_the_lamp;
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

/// A point on the door's panel is in the shade from both sides.
fn is_door_between(grid: &Grid, door: IVec2, from: DVec2, to: DVec2) -> bool {
    let axis = match grid.door_shape(door) {
        DoorShape::NorthToSouth => X_AXIS,
        DoorShape::WestToEast => Y_AXIS,
        DoorShape::Loose => return from.floor().as_ivec2() != door,
    };
    let panel = f64::from(door[axis]) + 0.5;
    (from[axis] - panel) * (to[axis] - panel) <= 0.0
}

/// The share is a half on the face of a wall, and three quarters in the corner of a room.
fn share_of_wall_round(grid: &Grid, position: DVec2) -> f64 {
    let start = position - CORNER_REACH;
    let end = position + CORNER_REACH;
    let mut area = 0.0;
    for cell in Rect::spanning(start.floor().as_ivec2(), end.floor().as_ivec2()).points() {
        if !grid.role(cell).has_floor() {
            area += (end.min(cell.as_dvec2() + 1.0) - start.max(cell.as_dvec2())).element_product();
        }
    }
    area / (2.0 * CORNER_REACH).powi(2)
}
