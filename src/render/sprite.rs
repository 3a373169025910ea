//! Doors and items. Rays pass through them, and they are drawn over the walls, from far to near.

use std::ops::Range;

use glam::{DVec2, IVec2};

use super::column::Crossing;
use super::ray::Face;
use super::{Camera, Scene};
use crate::cub::{DoorShape, Role};
use crate::texture::Mipmaps;

/// Doors and items more cells away than this, along either axis, are not drawn. They would be 4 pixels high.
pub const RANGE: i32 = 256;
/// An item nearer than this would only hide the view.
const NEAREST_ITEM: f64 = 0.1;

#[derive(Clone, Debug)]
enum Shape {
    /// Faces the camera. `left` and `width` are in columns.
    Item { distance: f64, left: f64, width: f64 },
    /// It has slid on by `open`, and what has left the cell does not show.
    Panel { face: Face, open: f64 },
}

#[derive(Clone, Debug)]
pub struct Sprite {
    /// Each sprite keeps within its cell, and along any ray the steps from the camera's cell only grow.
    order: (i32, u32),
    /// It shows in no other columns.
    pub columns: Range<i32>,
    shape: Shape,
}

impl Sprite {
    pub fn is_item(&self) -> bool {
        matches!(self.shape, Shape::Item { .. })
    }

    pub fn mipmaps<'a>(&self, scene: &Scene<'a>) -> &'a Mipmaps {
        if self.is_item() { &scene.look.item } else { &scene.look.door }.cutout(scene.time)
    }

    /// Where a column's ray meets it, and whether it does so before it meets the wall at `depth`.
    #[inline(always)]
    pub fn crossing(&self, camera: &Camera, x: i32, depth: f64) -> (Crossing, bool) {
        let (crossing, end) = match self.shape {
            Shape::Item { distance, left, width } => {
                (Crossing { distance, across: (f64::from(x) - left) / width, reversed: false }, 1.0)
            }
            Shape::Panel { face, open } => (Crossing::new(camera, x, face), 1.0 - open),
        };
        let Crossing { distance, across, .. } = crossing;
        (crossing, (distance > 0.0) & (distance < depth) & (across >= 0.0) & (across < end))
    }
}

/// Fills `sprites` with what may be in view within `range` cells, the farthest first.
pub fn collect(scene: &Scene, camera: &Camera, range: i32, sprites: &mut Vec<Sprite>) {
    sprites.clear();
    let eye = camera.position.floor().as_ivec2();
    let (low, high) = ((eye - range).max(IVec2::ZERO), (eye + range + 1).min(scene.grid.size()));
    for y in low.y..high.y {
        let row = scene.grid.row(y).get(low.x as usize..high.x.max(0) as usize).unwrap_or_default();
        let things = scene.grid.legend().cells_with_a_thing();
        if !things.contains_any(row) {
            continue;
        }
        for x in (0..row.len()).filter(|&x| things.contains(row[x])) {
            let cell = IVec2::new(low.x + x as i32, y);
            let mut add = |(columns, shape): (Range<f64>, Shape)| {
                let columns =
                    (columns.start as i32).max(0)..(columns.end as i32).saturating_add(1).min(camera.size.x);
                let order = (-(cell - eye).abs().element_sum(), sprites.len() as u32);
                sprites.extend((!columns.is_empty()).then_some(Sprite { order, columns, shape }));
            };
            if scene.grid.role(cell) == Role::Door {
                panels(scene, camera, cell).for_each(add);
            } else if let Some(item) = item(scene, camera, cell).filter(|_| !scene.taken.contains(&cell)) {
                add(item);
            }
        }
    }
    sprites.sort_unstable_by_key(|sprite| sprite.order);
}

/// A cell high, in its picture's proportions, but never wider than its cell.
fn item(scene: &Scene, camera: &Camera, cell: IVec2) -> Option<(Range<f64>, Shape)> {
    let (distance, aside) = camera.project(cell.as_dvec2() + 0.5);
    let [columns, rows] = scene.look.item.size.map(|side| side as f64);
    let width = (camera.scale * columns / rows).min(1.0 / (camera.plane.length() * camera.stride)) / distance;
    let left = f64::from(camera.size.x) / 2.0 + aside / distance - width / 2.0;
    (distance > NEAREST_ITEM).then_some((left..left + width, Shape::Item { distance, left, width }))
}

/// One across the middle of the cell or, for a loose door, one on each side that faces the camera.
fn panels(scene: &Scene, camera: &Camera, cell: IVec2) -> impl Iterator<Item = (Range<f64>, Shape)> {
    let (corner, open) = (cell.as_dvec2(), scene.doors.get(&cell).copied().unwrap_or(0.0));
    let facing_side = |axis: usize| match camera.position[axis] - corner[axis] {
        ..0.0 => Some((axis, corner[axis])),
        1.0.. => Some((axis, corner[axis] + 1.0)),
        _ => None,
    };
    let planes = match scene.grid.door_shape(cell) {
        _ if open >= 1.0 => [None, None],
        DoorShape::NorthToSouth => [Some((0, corner.x + 0.5)), None],
        DoorShape::WestToEast => [Some((1, corner.y + 0.5)), None],
        DoorShape::Loose => [facing_side(0), facing_side(1)],
    };
    planes.into_iter().flatten().filter_map(move |(axis, plane)| {
        let start = corner[1 - axis];
        let point = |along: f64| if axis == 0 { DVec2::new(plane, along) } else { DVec2::new(along, plane) };
        let ends = [start + open, start + 1.0].map(|along| camera.project(point(along)));
        let columns = match ends
            .map(|(distance, aside)| (distance > 1e-6, f64::from(camera.size.x) / 2.0 + aside / distance))
        {
            [(true, one), (true, other)] => one.min(other) - 1.0..one.max(other) + 1.0,
            _ if ends.iter().all(|&(distance, _)| distance <= 0.0) => return None,
            _ => 0.0..f64::MAX,
        };
        Some((columns, Shape::Panel { face: Face { axis: axis as u8, plane, start: start + open }, open }))
    })
}
