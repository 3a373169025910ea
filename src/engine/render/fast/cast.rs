//! Finds every column's wall while casting few rays, and packs the columns into strips.

use std::ops::Range;
use std::sync::Arc;

use super::Clearings;
use super::kernel::KernelOperations;
use super::strip::{Strip, TILE, greatest, lanes_at, least};
use crate::engine::render::column::{Column, Crossing};
use crate::engine::render::look::WallTextureIndex;
use crate::engine::render::ray::{Face, Hit};
use crate::engine::render::{Camera, Light, Scene};
use crate::format::texture::Mipmaps;

/// Marks a lane that needs no strip: it already has one, or is past the edge of a very narrow frame.
const NO_TEXTURE: WallTextureIndex = WallTextureIndex::MAX;
/// A cell can reach into the end of the wedge between two rays by its diagonal, and rounding can add a cell to a leap.
const WEDGE_END_MARGIN: f64 = 2.5;

/// The walls of one frame. The buffers are reused for the next.
///
/// Each field of a column's face has its own vector, so that sixteen values can be loaded at once.
/// The vectors are at least one tile long.
#[derive(Default)]
pub struct Walls {
    strips: Vec<Strip>,
    /// The current frame of each of the look's wall textures.
    mipmaps: Vec<Arc<Mipmaps>>,
    distances: Vec<f64>,
    face_axes: Vec<u8>,
    face_planes: Vec<f64>,
    face_starts: Vec<f64>,
    textures: Vec<WallTextureIndex>,
}

#[derive(Clone, Copy)]
struct ColumnHit {
    x: usize,
    hit: Hit,
    distance: f64,
}

struct Caster<'a> {
    scene: &'a Scene<'a>,
    clearings: &'a Clearings,
    camera: &'a Camera,
    unit_wall_width: f64,
}

impl Caster<'_> {
    fn cast(&self, x: usize, clear_distance: f64) -> ColumnHit {
        let origin = self.camera.position;
        let ray = self.camera.ray(x as i32);
        let hit = self.clearings.cast_beyond(clear_distance, self.scene, origin, ray);
        ColumnHit { x, hit, distance: hit.distance(origin, ray) }
    }

    /// Casts the middle ray. It skips ahead to where the outer rays are a cell apart, since no cell fits between them
    /// before.
    fn cast_between(&self, left: ColumnHit, right: ColumnHit) -> ColumnHit {
        let distance_when_a_cell_apart = self.unit_wall_width / (right.x - left.x) as f64;
        let wedge_end = distance_when_a_cell_apart.min(left.distance).min(right.distance);
        self.cast(left.x.midpoint(right.x), wedge_end - WEDGE_END_MARGIN)
    }
}

impl Walls {
    /// The strips, from left to right. Where sixteen columns show several textures, each texture has a strip.
    pub fn strips(&self) -> &[Strip] {
        &self.strips
    }

    /// The textures that the strips refer to.
    pub fn mipmaps(&self) -> &[Arc<Mipmaps>] {
        &self.mipmaps
    }

    /// The distance of the wall in each column.
    pub fn distances(&self) -> &[f64] {
        &self.distances
    }

    pub fn cast(
        &mut self,
        kernel: impl KernelOperations,
        scene: &Scene,
        clearings: &Clearings,
        camera: &Camera,
    ) {
        let width = camera.size.x as usize;
        self.prepare(width, scene);
        let caster = Caster { scene, clearings, camera, unit_wall_width: camera.unit_wall_width() };
        let leftmost = caster.cast(0, 0.0);
        let rightmost = caster.cast(width - 1, 0.0);
        self.bisect(&caster, leftmost, rightmost);
        self.set_columns(scene, rightmost.x..width, rightmost.hit);
        kernel.vectorize(
            #[inline(always)]
            || {
                self.fill_strips(camera);
                if let Some(light) = &scene.light {
                    self.shade_strips(light, camera);
                }
            },
        );
    }

    #[inline(always)]
    fn shade_strips(&mut self, light: &Light, camera: &Camera) {
        let camera = *camera;
        for strip in &mut self.strips {
            let axes = lanes_at(&self.face_axes, strip.x);
            let planes = lanes_at(&self.face_planes, strip.x);
            let distances = lanes_at(&self.distances, strip.x);
            [strip.light, strip.fog] = light.on_faces(
                &camera,
                strip.x as i32,
                0.0,
                #[inline(always)]
                |lane| (Face { axis: axes[lane], plane: planes[lane], start: 0.0 }, distances[lane]),
            );
        }
    }

    /// Skips what an opaque door hides: the walls in its columns, and the floor and ceiling in its covered rows.
    pub fn cull_behind(&mut self, door: &Strip) {
        let first = self.strips.partition_point(|strip| strip.x < door.x);
        for strip in self.strips[first..].iter_mut().take_while(|strip| strip.x == door.x) {
            strip.touched_rows = 0..0;
            strip.rows_without_backdrop = door.covered_rows.clone();
        }
    }

    /// Reserves enough memory for any view of this width, so that later frames do not allocate.
    fn prepare(&mut self, width: usize, scene: &Scene) {
        self.mipmaps.clear();
        self.mipmaps
            .extend(scene.look.wall_textures().iter().map(|picture| picture.wall(scene.time).clone()));
        let padded_width = width.max(TILE);
        self.distances.resize(padded_width, 0.0);
        self.face_axes.resize(padded_width, 0);
        self.face_planes.resize(padded_width, 0.0);
        self.face_starts.resize(padded_width, 0.0);
        self.textures.resize(padded_width, NO_TEXTURE);
        self.textures[width..].fill(NO_TEXTURE);
        let most_textures_in_a_tile = self.mipmaps.len().min(TILE);
        self.strips.clear();
        self.strips.reserve(width.div_ceil(TILE) * most_textures_in_a_tile);
    }

    /// Sets the columns from `left` up to `right`.
    ///
    /// If two rays hit the same face of one cell, so do all between them: no cell fits in the wedge that they enclose.
    fn bisect(&mut self, caster: &Caster, left: ColumnHit, right: ColumnHit) {
        if left.hit == right.hit || right.x - left.x <= 1 {
            self.set_columns(caster.scene, left.x..right.x, left.hit);
            return;
        }
        let middle = caster.cast_between(left, right);
        self.bisect(caster, left, middle);
        self.bisect(caster, middle, right);
    }

    fn set_columns(&mut self, scene: &Scene, columns: Range<usize>, hit: Hit) {
        let face = hit.face();
        let texture = scene.wall_texture_index(hit);
        self.face_axes[columns.clone()].fill(face.axis);
        self.face_planes[columns.clone()].fill(face.plane);
        self.face_starts[columns.clone()].fill(face.start);
        self.textures[columns].fill(texture);
    }

    #[inline(always)]
    fn fill_strips(&mut self, camera: &Camera) {
        // With a copy, the compiler can see that no store changes the camera.
        let camera = *camera;
        let width = camera.size.x as usize;
        for first_column in (0..width).step_by(TILE) {
            self.add_strips_at(Strip::left_edge(first_column, width), &camera);
        }
    }

    /// Adds a strip for each texture that the sixteen columns from `x` show. Other textures cost nothing.
    #[inline(always)]
    fn add_strips_at(&mut self, x: usize, camera: &Camera) {
        let axes = lanes_at(&self.face_axes, x);
        let planes = lanes_at(&self.face_planes, x);
        let starts = lanes_at(&self.face_starts, x);
        let mut remaining_textures = lanes_at(&self.textures, x);
        let mut distances = [0.0; TILE];
        let mut tops = [0; TILE];
        let mut bottoms = [0; TILE];
        loop {
            let texture = remaining_textures.into_iter().fold(NO_TEXTURE, WallTextureIndex::min);
            if texture == NO_TEXTURE {
                break;
            }
            let mipmaps = &*self.mipmaps[usize::from(texture)];
            let mut strip = Strip { texture: texture.into(), ..Strip::default() };
            strip.fill(
                x,
                mipmaps,
                #[inline(always)]
                |lane| {
                    let face = Face { axis: axes[lane], plane: planes[lane], start: starts[lane] };
                    let crossing = Crossing::of_wall(camera, (x + lane) as i32, face);
                    distances[lane] = crossing.distance;
                    let column = Column::new(camera, mipmaps, crossing);
                    tops[lane] = column.top;
                    bottoms[lane] = column.bottom;
                    (column, remaining_textures[lane] == texture)
                },
            );
            strip.rows_without_backdrop = greatest(tops) as usize..least(bottoms) as usize;
            self.strips.push(strip);
            for remaining in &mut remaining_textures {
                *remaining = if *remaining == texture { NO_TEXTURE } else { *remaining };
            }
        }
        self.distances[x..][..TILE].copy_from_slice(&distances);
    }
}
