//! Doors, items and props. Rays pass through them, and they are drawn over the walls, from far to near.

use std::ops::Range;
use std::sync::Arc;

use glam::IVec2;

use super::column::{Column, Crossing, FRACTION_BITS};
use super::door::{self, Panel};
use super::light::Shade;
use super::look::WallTextureIndex;
use super::ray::Hit;
use super::{Appearance, Camera, Light, Scene};
use crate::format::cub::{Cell, Role};
use crate::format::texture::{Mipmaps, Picture};

/// A sprite more cells away than this, along either axis, is not drawn. It would be 4 pixels high.
pub const MAX_RANGE: i32 = 256;
/// An item or prop nearer than this would only hide the view.
const MIN_UPRIGHT_DISTANCE: f64 = 0.1;
/// A point nearer than this to the camera plane cannot be projected reliably.
const MIN_PROJECTED_DISTANCE: f64 = 1e-6;

/// How far in front of a door its light is sampled, since the panel itself is in shadow.
const DOOR_LIGHT_OFFSET: f64 = 0.25;

#[derive(Clone, Copy, Debug)]
enum Shape {
    /// The picture faces the camera. `left` and `width` are counted in columns of the frame.
    Upright {
        cell: IVec2,
        distance: f64,
        left: f64,
        width: f64,
    },
    Panel(Panel),
}

/// Where a sprite's picture comes from.
#[derive(Clone, Copy, Debug)]
enum Skin {
    Kind(Cell),
    UsedSwitch(Cell),
    /// A secret door that is on the move.
    Wall(WallTextureIndex),
}

#[derive(Clone, Debug)]
pub struct Sprite {
    /// The frame columns in which the sprite may appear.
    pub columns: Range<i32>,
    shape: Shape,
    skin: Skin,
    /// The sort key. It is exact, since each sprite stays within its cell and this count only grows along a ray.
    steps_from_camera: i32,
    /// Breaks ties, since a stable sort would allocate.
    serial_number: u32,
}

/// The bounding box, in the frame, of the visible texels of an item or prop.
pub struct VisiblePart {
    pub columns: Range<usize>,
    pub rows: Range<i32>,
    pub distance: f64,
    /// The column that all of the sprite's columns share, apart from the offset.
    pub column: Column,
}

impl Sprite {
    /// Returns the sprite's picture. `scene` must be the one that the sprite was collected from.
    pub fn picture<'a>(&self, scene: &Scene<'a>) -> &'a Picture {
        let picture = match self.skin {
            Skin::Kind(kind) => scene.look.picture_of(kind).map(Arc::as_ref),
            Skin::UsedSwitch(kind) => scene.look.used_upright_of(kind),
            Skin::Wall(index) => Some(&*scene.look.wall_textures()[usize::from(index)]),
        };
        picture.expect("only a kind with a picture becomes a sprite")
    }

    /// The frame of the picture that shows now.
    pub fn mipmaps<'a>(&self, scene: &Scene<'a>) -> &'a Arc<Mipmaps> {
        let picture = self.picture(scene);
        if matches!(self.skin, Skin::Wall(_)) { picture.wall(scene.time) } else { picture.cutout(scene.time) }
    }

    pub fn is_door(&self) -> bool {
        matches!(self.shape, Shape::Panel(_))
    }

    /// Returns the shade in column `x`. Only a door's shade varies by column.
    #[inline(always)]
    pub fn shade(&self, light: &Light, scene: &Scene, camera: &Camera, x: i32) -> Shade {
        let [[light], [fog]] = self.shades(light, scene, camera, x);
        Shade { light, fog }
    }

    /// Returns the light and the fog in several columns, from `x` on.
    #[inline(always)]
    pub fn shades<const COUNT: usize>(
        &self,
        light: &Light,
        scene: &Scene,
        camera: &Camera,
        x: i32,
    ) -> [[u32; COUNT]; 2] {
        let shade = match self.shape {
            Shape::Upright { cell, distance, .. } if scene.grid.kind(cell).light.is_some() => {
                light.on_lamp(camera, distance)
            }
            Shape::Upright { cell, distance, .. } => light.on_sprite(camera, cell.as_dvec2() + 0.5, distance),
            Shape::Panel(Panel { face, .. }) => {
                let gap = if matches!(self.skin, Skin::Wall(_)) { 0.0 } else { DOOR_LIGHT_OFFSET };
                return light.on_faces(
                    camera,
                    x,
                    gap,
                    #[inline(always)]
                    |lane| (face, Crossing::of_column(camera, x + lane as i32, face).distance),
                );
            }
        };
        [[shade.light; COUNT], [shade.fog; COUNT]]
    }

    /// Returns `None` for a door, or if no visible texel is in the frame.
    #[inline(always)]
    pub fn visible_part(&self, camera: &Camera, mipmaps: &Mipmaps) -> Option<VisiblePart> {
        let Shape::Upright { distance, left, width, .. } = self.shape else { return None };
        let column = Column::new(camera, mipmaps, Crossing { distance, across: 0.0, is_reversed: false });
        let [texel_columns, texel_rows] = mipmaps.visible_texels(column.mipmap_level);
        let texel_width = width / f64::from((mipmaps.width() >> column.mipmap_level).max(1));
        let column_of = |texel_column: i32| (left + f64::from(texel_column) * texel_width) as i32;
        let row_of = |texel_row: i32| {
            column.top + ((texel_row << FRACTION_BITS) - column.first_texel_row) / column.step.max(1)
        };
        // A spare pixel allows for rounding.
        let columns = column_of(texel_columns.start).max(self.columns.start)
            ..column_of(texel_columns.end).saturating_add(2).min(self.columns.end);
        let end_row = if column.step == 0 { column.bottom } else { row_of(texel_rows.end) + 1 };
        let rows = row_of(texel_rows.start).max(column.top)..end_row.min(column.bottom);
        if columns.is_empty() || rows.is_empty() {
            return None;
        }
        Some(VisiblePart { columns: columns.start as usize..columns.end as usize, rows, distance, column })
    }

    /// Where a column's ray meets the sprite's plane, and whether it meets the sprite there, in front of the wall.
    #[inline(always)]
    pub fn crossing(&self, camera: &Camera, x: i32, wall_distance: f64) -> (Crossing, bool) {
        let (crossing, width) = match self.shape {
            Shape::Upright { distance, left, width, .. } => {
                let across = (f64::from(x) - left) / width;
                (Crossing { distance, across, is_reversed: false }, 1.0)
            }
            Shape::Panel(panel) => (Crossing::of_column(camera, x, panel.face), panel.width_in_cell),
        };
        // `&` does not branch, unlike `&&`, so a loop over columns is vectorized.
        let is_before_wall = (crossing.distance > 0.0) & (crossing.distance < wall_distance);
        let is_within_width = (crossing.across >= 0.0) & (crossing.across < width);
        (crossing, is_before_wall & is_within_width)
    }
}

/// Fills `sprites` with those that may be in view within `range` cells, the farthest first.
pub fn collect(scene: &Scene, camera: &Camera, range: i32, sprites: &mut Vec<Sprite>) {
    sprites.clear();
    let eye = camera.position.floor().as_ivec2();
    let first = (eye - range).max(IVec2::ZERO);
    let end = (eye + range + 1).min(scene.grid.size());
    if end.x <= first.x {
        return;
    }
    let cells_with_a_thing = scene.grid.legend().cells_with_a_thing();
    let mut collector = Collector { scene, camera, eye, sprites };
    for y in first.y..end.y {
        let row = &scene.grid.row(y)[first.x as usize..end.x as usize];
        if !cells_with_a_thing.contains_any(row) {
            continue;
        }
        for (x, &kind) in (first.x..).zip(row) {
            if cells_with_a_thing.contains(kind) {
                collector.add_cell(IVec2::new(x, y), kind);
            }
        }
    }
    sprites.sort_unstable_by_key(|sprite| (-sprite.steps_from_camera, sprite.serial_number));
}

struct Collector<'a> {
    scene: &'a Scene<'a>,
    camera: &'a Camera,
    /// The cell that the camera is in.
    eye: IVec2,
    sprites: &'a mut Vec<Sprite>,
}

impl Collector<'_> {
    fn add_cell(&mut self, at: IVec2, kind: Cell) {
        match self.scene.look.appearance_of(kind) {
            Appearance::Upright(picture) => self.add_upright(at, kind, picture),
            Appearance::Door(_) => self.add_door(at, kind),
            _ if self.scene.is_secret_door(at) => self.add_door(at, kind),
            _ => {}
        }
    }

    /// Adds an item or prop. It is one cell high and keeps its picture's proportions, but is never wider than a cell.
    fn add_upright(&mut self, at: IVec2, kind: Cell, picture: &Picture) {
        let camera = self.camera;
        let centre = camera.project(at.as_dvec2() + 0.5);
        if centre.distance <= MIN_UPRIGHT_DISTANCE {
            return;
        }
        let (mut picture, mut skin) = (picture, Skin::Kind(kind));
        if self.scene.taken.contains(&at) {
            if self.scene.grid.role(at) == Role::Item {
                return;
            }
            if let Some(used_picture) = self.scene.look.used_upright_of(kind) {
                (picture, skin) = (used_picture, Skin::UsedSwitch(kind));
            }
        }
        let [picture_width, picture_height] = picture.size;
        let width_in_proportion = camera.unit_wall_height * picture_width as f64 / picture_height as f64;
        let width = width_in_proportion.min(camera.unit_wall_width()) / centre.distance;
        let left = centre.column - width / 2.0;
        self.add(
            at,
            skin,
            left..left + width,
            Shape::Upright { cell: at, distance: centre.distance, left, width },
        );
    }

    fn add_door(&mut self, at: IVec2, kind: Cell) {
        for panel in door::panels(self.scene, at, self.camera.position).into_iter().flatten() {
            let [one, other] = panel.ends().map(|end| self.camera.project(end));
            if one.distance <= 0.0 && other.distance <= 0.0 {
                continue;
            }
            let columns = if one.distance.min(other.distance) > MIN_PROJECTED_DISTANCE {
                // A spare column on each side allows for rounding.
                one.column.min(other.column) - 1.0..one.column.max(other.column) + 1.0
            } else {
                0.0..f64::MAX
            };
            let skin = if self.scene.is_secret_door(at) {
                let direction = panel.direction_from(self.camera.position);
                Skin::Wall(self.scene.wall_texture_index(Hit { cell: at, direction }))
            } else {
                Skin::Kind(kind)
            };
            self.add(at, skin, columns, Shape::Panel(panel));
        }
    }

    fn add(&mut self, at: IVec2, skin: Skin, columns: Range<f64>, shape: Shape) {
        let first_column = (columns.start as i32).max(0);
        let end_column = (columns.end as i32).saturating_add(1).min(self.camera.size.x);
        if first_column >= end_column {
            return;
        }
        self.sprites.push(Sprite {
            columns: first_column..end_column,
            shape,
            skin,
            steps_from_camera: (at - self.eye).abs().element_sum(),
            serial_number: self.sprites.len() as u32,
        });
    }
}
