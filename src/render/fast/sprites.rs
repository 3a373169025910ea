//! Draws doors, items and props over the walls, in strips of sixteen columns as the walls are.

use std::ops::Range;
use std::slice;
use std::time::Duration;

use super::kernel::{Band, CUTOUT, KernelOperations};
use super::strip::{Strip, TILE, lanes_at};
use crate::render::column::Column;
use crate::render::sprite::{self, Sprite};
use crate::render::{Camera, Frame, Scene};
use crate::texture::Mipmaps;

/// The sprites of one frame. The memory is kept for the next.
#[derive(Default)]
pub struct Sprites {
    sprites: Vec<Sprite>,
    /// These are filled again for each sprite.
    strips: Vec<Strip>,
    next_animation_time: Option<Duration>,
}

impl Sprites {
    /// The scene's time at which one of the sprites that were last drawn shows its next frame.
    pub fn next_animation_time(&self) -> Option<Duration> {
        self.next_animation_time
    }

    #[inline(always)]
    pub fn draw(
        &mut self,
        kernel: impl KernelOperations,
        scene: &Scene,
        camera: &Camera,
        wall_distances: &[f64],
        frame: &mut Frame,
    ) {
        let range = range_in_view(camera, &wall_distances[..frame.width]);
        sprite::collect(scene, camera, range, &mut self.sprites);
        self.next_animation_time = None;
        self.strips.resize_with(frame.width.div_ceil(TILE), Strip::default);
        // With a copy, the compiler can see that no store changes the camera.
        let camera = *camera;
        for sprite in &self.sprites {
            let picture = sprite.picture(scene.look);
            let mipmaps = picture.cutout(scene.time);
            let (strips, rows) = fill_strips(&mut self.strips, sprite, mipmaps, &camera, wall_distances);
            if strips.is_empty() {
                continue;
            }
            for y in rows.step_by(TILE) {
                kernel.draw_tiles::<CUTOUT>(strips, slice::from_ref(mipmaps), &mut Band::of_frame(frame, y));
            }
            if let Some(wait) = picture.next_frame_in(scene.time) {
                let time = scene.time + wait;
                self.next_animation_time = Some(self.next_animation_time.unwrap_or(time).min(time));
            }
        }
    }
}

/// A sprite that is more cells away than this is behind the farthest wall, or too small to draw.
#[inline(always)]
fn range_in_view(camera: &Camera, wall_distances: &[f64]) -> i32 {
    // Both the camera and the sprite may be anywhere in their cells.
    const SPARE_CELLS: f64 = 2.0;
    // Distances are never negative, so their bits are in order, and integers compare in vector lanes.
    let greatest_bits = wall_distances.iter().fold(0, |greatest, distance| greatest.max(distance.to_bits()));
    let longest_ray = camera.edges()[0].length();
    let range = f64::from_bits(greatest_bits) * longest_ray + SPARE_CELLS;
    range.min(sprite::MAX_RANGE.into()) as i32
}

/// Gives the strips in which the walls do not hide the sprite, and the rows of the frame that those touch.
#[inline(always)]
fn fill_strips<'a>(
    strips: &'a mut [Strip],
    sprite: &Sprite,
    mipmaps: &Mipmaps,
    camera: &Camera,
    wall_distances: &[f64],
) -> (&'a [Strip], Range<usize>) {
    let end_column = sprite.columns.end;
    let mut strip_count = 0;
    let mut top = camera.size.y as usize;
    let mut bottom = 0;
    for first_column in sprite.columns.clone().step_by(TILE) {
        let strip = &mut strips[strip_count];
        let left_edge = Strip::left_edge(first_column as usize, camera.size.x as usize);
        let distances = lanes_at(wall_distances, left_edge);
        strip.fill(
            left_edge,
            mipmaps,
            #[inline(always)]
            |lane| {
                let x = (left_edge + lane) as i32;
                let (crossing, is_seen) = sprite.crossing(camera, x, distances[lane]);
                let is_drawn = is_seen & (x >= first_column) & (x < end_column);
                (Column::new(camera, mipmaps, crossing), is_drawn)
            },
        );
        // A hidden strip is overwritten by the next.
        strip_count += usize::from(!strip.touched_rows.is_empty());
        top = top.min(strip.touched_rows.start);
        bottom = bottom.max(strip.touched_rows.end);
    }
    (&strips[..strip_count], top..bottom)
}
