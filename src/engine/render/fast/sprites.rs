//! Draws doors, items and props over the walls. A door is drawn in strips of sixteen columns, as the walls are.

use std::ops::Range;
use std::slice;
use std::sync::Arc;

use super::cast::Walls;
use super::kernel::{Band, CUTOUT, KernelOperations, OPAQUE};
use super::next_frame::NextFrame;
use super::strip::{Strip, TILE, lanes_at};
use super::upright::UprightPainter;
use crate::engine::render::column::Column;
use crate::engine::render::sprite::{self, Sprite};
use crate::engine::render::{Camera, Frame, Scene};
use crate::format::texture::Mipmaps;

/// The sprites of one frame. The buffers are reused for the next.
#[derive(Default)]
pub struct Sprites {
    sprites: Vec<Sprite>,
    /// Scratch space, refilled for each door.
    strips: Vec<Strip>,
    upright_painter: UprightPainter,
}

impl Sprites {
    /// Finds the sprites in view, and tells the walls what the opaque doors among them will hide.
    #[inline(always)]
    pub fn collect(&mut self, scene: &Scene, camera: &Camera, walls: &mut Walls) {
        let width = camera.size.x as usize;
        let range = range_in_view(camera, &walls.distances()[..width]);
        sprite::collect(scene, camera, range, &mut self.sprites);
        self.strips.resize_with(width.div_ceil(TILE), Strip::default);
        self.upright_painter.prepare(width);
        for door in self.sprites.iter().filter(|sprite| sprite.is_door()) {
            let mipmaps = door.mipmaps(scene);
            if !mipmaps.is_opaque() {
                continue;
            }
            let (strips, _) = fill_strips(&mut self.strips, door, mipmaps, camera, walls.distances());
            for strip in strips.iter().filter(|strip| !strip.covered_rows.is_empty()) {
                walls.cull_behind(strip);
            }
        }
    }

    #[inline(always)]
    pub fn draw(
        &mut self,
        kernel: impl KernelOperations,
        scene: &Scene,
        camera: &Camera,
        wall_distances: &[f64],
        next_frame: &NextFrame,
        frame: &mut Frame,
    ) {
        // With a copy, the compiler can see that no store changes the camera.
        let camera = *camera;
        for sprite in &self.sprites {
            let mipmaps = sprite.mipmaps(scene);
            let is_drawn = if sprite.is_door() {
                let (strips, rows) = fill_strips(&mut self.strips, sprite, mipmaps, &camera, wall_distances);
                if let Some(light) = &scene.light {
                    for strip in strips.iter_mut() {
                        [strip.light, strip.fog] = sprite.shades(light, scene, &camera, strip.x as i32);
                    }
                }
                draw_strips(kernel, scene, strips, mipmaps, rows, frame);
                !strips.is_empty()
            } else {
                let shade =
                    scene.light.map(|light| sprite.shade(&light, scene, &camera, sprite.columns.start));
                self.upright_painter.draw(kernel, (sprite, mipmaps), shade, &camera, wall_distances, frame)
            };
            // An animation frame may be blank, but the next one must still be scheduled.
            let is_in_sight = |x: i32| sprite.crossing(&camera, x, wall_distances[x as usize]).1;
            if is_drawn || sprite.columns.clone().step_by(TILE).any(is_in_sight) {
                next_frame.include(sprite.picture(scene), scene.time);
            }
        }
    }
}

#[inline(always)]
fn draw_strips(
    kernel: impl KernelOperations,
    scene: &Scene,
    strips: &[Strip],
    mipmaps: &Arc<Mipmaps>,
    rows: Range<usize>,
    frame: &mut Frame,
) {
    let textures = slice::from_ref(mipmaps);
    for y in rows.step_by(TILE) {
        let band = &mut Band::of_frame(frame, y);
        if mipmaps.is_opaque() {
            kernel.draw_tiles_of::<OPAQUE>(scene, strips, textures, band);
        } else {
            kernel.draw_tiles_of::<CUTOUT>(scene, strips, textures, band);
        }
    }
}

/// Returns the distance in cells beyond which a sprite is behind the farthest wall, or too small to draw.
#[inline(always)]
fn range_in_view(camera: &Camera, wall_distances: &[f64]) -> i32 {
    // Both the camera and the sprite may be anywhere in their cells.
    const SPARE_CELLS: f64 = 2.0;
    // Non-negative floats sort like their bits, and integer comparisons are vectorized.
    let greatest_bits = wall_distances.iter().fold(0, |greatest, distance| greatest.max(distance.to_bits()));
    let range = f64::from_bits(greatest_bits) * camera.longest_ray + SPARE_CELLS;
    range.min(sprite::MAX_RANGE.into()) as i32
}

/// Returns the strips in which the door is visible, and the frame rows that they touch.
#[inline(always)]
fn fill_strips<'a>(
    strips: &'a mut [Strip],
    door: &Sprite,
    mipmaps: &Mipmaps,
    camera: &Camera,
    wall_distances: &[f64],
) -> (&'a mut [Strip], Range<usize>) {
    let columns = &door.columns;
    let end_column = columns.end;
    // A door's strips line up with those of the walls, so that they can take their place.
    let start_column = columns.start - columns.start % TILE as i32;
    let mut strip_count = 0;
    let mut top = camera.size.y as usize;
    let mut bottom = 0;
    for first_column in (start_column..end_column).step_by(TILE) {
        let strip = &mut strips[strip_count];
        let left_edge = Strip::left_edge(first_column as usize, camera.size.x as usize);
        let distances = lanes_at(wall_distances, left_edge);
        strip.fill(
            left_edge,
            mipmaps,
            #[inline(always)]
            |lane| {
                let x = (left_edge + lane) as i32;
                let (crossing, is_seen) = door.crossing(camera, x, distances[lane]);
                let is_drawn = is_seen & (x >= first_column.max(columns.start)) & (x < end_column);
                (Column::new(camera, mipmaps, crossing), is_drawn)
            },
        );
        // A hidden strip is overwritten by the next.
        strip_count += usize::from(!strip.touched_rows.is_empty());
        top = top.min(strip.touched_rows.start);
        bottom = bottom.max(strip.touched_rows.end);
    }
    (&mut strips[..strip_count], top..bottom)
}
