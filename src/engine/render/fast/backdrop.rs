//! Draws the floor and ceiling of one band, wherever the walls may not cover them.

use std::ops::Range;

use super::kernel::{Band, KernelOperations};
use super::next_frame::NextFrame;
use super::strip::{Strip, TILE};
use crate::engine::render::floor::{Backdrop, FloorLine, surface_of_row};
use crate::engine::render::light::RowLight;
use crate::engine::render::{Camera, Scene, Surface};
use crate::format::texture::Picture;

/// Draws the band's backdrop. `strips` are the walls from left to right, or empty if no wall reaches the band.
#[inline(always)]
pub fn draw(
    kernel: impl KernelOperations,
    scene: &Scene,
    camera: &Camera,
    strips: &[Strip],
    next_frame: &NextFrame,
    band: &mut Band,
) {
    let rows = band.rows.clone();
    // Computed lazily, since a band that the walls cover does not need them.
    let mut backdrops = None;
    let mut lights = None;
    let may_show_floor_kinds = scene.look.has_floor_kinds() && rows.end as i32 > camera.first_floor_row();
    for columns in uncovered_columns(strips, &rows, band.width) {
        let backdrops: &[Backdrop; TILE] = backdrops.get_or_insert_with(|| {
            for y in [rows.start, rows.end - 1] {
                if let Surface::Texture(picture) = surface_of_row(camera, scene.look, y as i32) {
                    next_frame.include(picture, scene.time);
                }
            }
            std::array::from_fn(|index| Backdrop::of_row(camera, scene, (rows.start + index) as i32))
        });
        if let Some(light) = &scene.light {
            let lights = lights.get_or_insert_with(|| {
                std::array::from_fn(|index| RowLight::new(light, camera, (rows.start + index) as i32))
            });
            draw_with_light(kernel, scene, camera, (backdrops, lights), columns, next_frame, band);
        } else if may_show_floor_kinds {
            draw_with_floor_kinds(kernel, scene, camera, backdrops, columns, next_frame, band);
        } else {
            for (row, backdrop) in band.pixels.chunks_mut(band.pitch).zip(backdrops) {
                draw_part_of_row(kernel, backdrop, row, columns.clone());
            }
        }
    }
}

/// The longest runs of columns in which the walls do not fill all of these rows.
#[inline(always)]
fn uncovered_columns(
    strips: &[Strip],
    rows: &Range<usize>,
    width: usize,
) -> impl Iterator<Item = Range<usize>> {
    let runs = strips.chunk_by(|left, right| left.hides_backdrop_in(rows) == right.hides_backdrop_in(rows));
    let uncovered_runs = runs.filter(|run| !run[0].hides_backdrop_in(rows));
    let columns_of_runs = uncovered_runs.map(move |run| run[0].x..(run[run.len() - 1].x + TILE).min(width));
    let whole_width = if strips.is_empty() { Some(0..width) } else { None };
    columns_of_runs.chain(whole_width)
}

/// Draws rows with several kinds of floor. A separate function keeps the loop for a single floor small.
#[inline(never)]
fn draw_with_floor_kinds(
    kernel: impl KernelOperations,
    scene: &Scene,
    camera: &Camera,
    level_backdrops: &[Backdrop; TILE],
    columns: Range<usize>,
    next_frame: &NextFrame,
    band: &mut Band,
) {
    kernel.vectorize(
        #[inline(always)]
        || {
            let rows = band.pixels.chunks_mut(band.pitch).zip(level_backdrops);
            for (y, (row, level_backdrop)) in band.rows.clone().zip(rows) {
                match FloorLine::for_floor_kinds(camera, scene.look, y as i32) {
                    Some(line) => {
                        draw_patches(kernel, scene, &line, level_backdrop, row, columns.clone(), next_frame)
                    }
                    None => draw_part_of_row(kernel, level_backdrop, row, columns.clone()),
                }
            }
        },
    );
}

/// Draws and shades one row at a time, while its pixels are still in the L1 cache.
#[inline(never)]
fn draw_with_light(
    kernel: impl KernelOperations,
    scene: &Scene,
    camera: &Camera,
    (backdrops, lights): (&[Backdrop; TILE], &[RowLight; TILE]),
    columns: Range<usize>,
    next_frame: &NextFrame,
    band: &mut Band,
) {
    kernel.vectorize(
        #[inline(always)]
        || {
            for (index, row) in band.pixels.chunks_mut(band.pitch).enumerate() {
                let light = &lights[index];
                let y = (band.rows.start + index) as i32;
                match (FloorLine::for_floor_kinds(camera, scene.look, y), &backdrops[index]) {
                    (None, Backdrop::Texture(textured_row)) => {
                        kernel.draw_lit_floor(&mut row[columns.clone()], textured_row, light, columns.start);
                        continue;
                    }
                    (None, Backdrop::Color(color)) => fill(&mut row[columns.clone()], *color),
                    (Some(line), backdrop) => {
                        draw_patches(kernel, scene, &line, backdrop, row, columns.clone(), next_frame)
                    }
                }
                kernel.shade_floor(&mut row[columns.clone()], light, columns.start);
            }
        },
    );
}

/// Draws a row cell by cell. Adjacent cells with the same floor form one patch, and no pixel is drawn twice.
#[inline(always)]
fn draw_patches(
    kernel: impl KernelOperations,
    scene: &Scene,
    line: &FloorLine,
    level_backdrop: &Backdrop,
    row: &mut [u32],
    columns: Range<usize>,
    next_frame: &NextFrame,
) {
    let own_floor_at = |x| scene.own_floor_at(line.cell_at(x));
    let mut start = columns.start;
    while start < columns.end {
        let own_floor = own_floor_at(start);
        let mut end = line.end_of_cell_at(start);
        while end < columns.end && is_same_floor(own_floor_at(end), own_floor) {
            end = line.end_of_cell_at(end);
        }
        let backdrop = match own_floor {
            Some(picture) => {
                next_frame.include(picture, scene.time);
                Backdrop::Texture(line.textured(picture.flat(scene.time)))
            }
            None => *level_backdrop,
        };
        draw_part_of_row(kernel, &backdrop, row, start..end.min(columns.end));
        start = end;
    }
}

#[inline(always)]
fn is_same_floor(one: Option<&Picture>, other: Option<&Picture>) -> bool {
    one.map(std::ptr::from_ref) == other.map(std::ptr::from_ref)
}

#[inline(always)]
fn draw_part_of_row(
    kernel: impl KernelOperations,
    backdrop: &Backdrop,
    row: &mut [u32],
    columns: Range<usize>,
) {
    let first_column = columns.start;
    match backdrop {
        Backdrop::Color(color) => fill(&mut row[columns], *color),
        Backdrop::Texture(textured_row) => kernel.draw_floor(&mut row[columns], textured_row, first_column),
    }
}

/// Fills with aligned vectors, plus one at each end. Most runs are too short for `slice::fill` to be fast.
#[inline(always)]
fn fill(pixels: &mut [u32], color: u32) {
    let length = pixels.len();
    if length < TILE {
        pixels.fill(color);
        return;
    }
    let vector = [color; TILE];
    let first_aligned = pixels.as_ptr().align_offset(size_of_val(&vector)) % TILE;
    pixels[..TILE].copy_from_slice(&vector);
    pixels[first_aligned..].as_chunks_mut().0.fill(vector);
    pixels[length - TILE..].copy_from_slice(&vector);
}
