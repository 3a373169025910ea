//! Draws the floor and the ceiling, wherever the walls may not cover them.
//!
//! Two rows that are equally far from the horizon show the same line of the map, in the same light. So they are drawn
//! together, and all but their texels is worked out once.

use std::ops::Range;

use super::kernel::{Band, KernelOperations};
use super::next_frame::NextFrame;
use super::strip::{Strip, TILE};
use crate::engine::render::floor::{Backdrop, FloorLine};
use crate::engine::render::light::RowLight;
use crate::engine::render::{Camera, Scene, Surface};
use crate::format::texture::Picture;

#[derive(Clone, Copy)]
pub struct BackdropPainter<'a, K> {
    pub kernel: K,
    pub scene: &'a Scene<'a>,
    pub camera: &'a Camera,
    pub next_frame: &'a NextFrame,
}

impl<'a, K: KernelOperations> BackdropPainter<'a, K> {
    /// Draws two bands that mirror each other. Where the frame ends, one has fewer rows, or none.
    ///
    /// `strips` are the walls from left to right, or empty if no wall reaches either band.
    #[inline(always)]
    pub fn draw(self, strips: &[Strip], upper: &mut Band, lower: &mut Band) {
        let Self { scene, camera, .. } = self;
        let rows = [upper.rows.clone(), lower.rows.clone()];
        let mut runs = uncovered_columns(strips, &rows, lower.width).peekable();
        if runs.peek().is_none() {
            return;
        }
        for (surface, rows) in [scene.look.ceiling(), scene.look.floor()].into_iter().zip(&rows) {
            if let Surface::Texture(picture) = surface
                && !rows.is_empty()
            {
                self.next_frame.include(picture, scene.time);
            }
        }

        let mut pairs = [None; TILE];
        for (y, pair) in (lower.rows.start as i32..).zip(&mut pairs[..rows[0].len().max(rows[1].len())]) {
            let line = FloorLine::of_row(camera, y);
            *pair = Some(RowPair {
                ceiling: Backdrop::new(scene.look.ceiling(), &line, scene.time),
                floor: Backdrop::new(scene.look.floor(), &line, scene.time),
                light: scene.light.as_ref().map(
                    #[inline(always)]
                    |light| RowLight::new(light, camera, &line),
                ),
                line_for_floor_kinds: FloorLine::for_floor_kinds(camera, scene.look, y),
            });
        }
        for columns in runs {
            for (index, pair) in pairs.iter().flatten().enumerate() {
                let ceiling = upper
                    .rows
                    .len()
                    .checked_sub(index + 1)
                    .and_then(|index| upper.part_of_row(index, &columns));
                self.draw_pair(pair, ceiling, lower.part_of_row(index, &columns), columns.start);
            }
        }
    }

    #[inline(always)]
    fn draw_pair(
        self,
        pair: &RowPair<'a>,
        ceiling: Option<&mut [u32]>,
        mut floor: Option<&mut [u32]>,
        x: usize,
    ) {
        let floor_backdrop = match (&mut floor, &pair.line_for_floor_kinds) {
            (Some(pixels), Some(line)) => self.draw_patches(line, &pair.floor, pixels, x),
            _ => Some(pair.floor),
        };
        let light = pair.light.as_ref();
        match (ceiling, floor) {
            (Some(ceiling), Some(floor)) => {
                self.draw_rows([ceiling, floor], [Some(pair.ceiling), floor_backdrop], light, x)
            }
            (Some(ceiling), None) => self.draw_rows([ceiling], [Some(pair.ceiling)], light, x),
            (None, Some(floor)) => self.draw_rows([floor], [floor_backdrop], light, x),
            (None, None) => {}
        }
    }

    /// A row with no backdrop has been drawn, and lacks only its light.
    #[inline(always)]
    fn draw_rows<const ROWS: usize>(
        self,
        mut rows: [&mut [u32]; ROWS],
        backdrops: [Option<Backdrop>; ROWS],
        light: Option<&RowLight>,
        x: usize,
    ) {
        if let (Some(Backdrop::Texture(first)), Some(Backdrop::Texture(last))) =
            (backdrops[0], backdrops[ROWS - 1])
            && first.is_aligned_with(&last)
        {
            let mut textures = [first; ROWS];
            textures[ROWS - 1] = last;
            self.kernel.draw_floors(rows, textures, light, x);
            return;
        }
        for (pixels, backdrop) in rows.iter_mut().zip(&backdrops) {
            if let Some(backdrop) = backdrop {
                self.draw_unlit(backdrop, pixels, x);
            }
        }
        if let Some(light) = light {
            self.kernel.shade_floors(rows, light, x);
        }
    }

    #[inline(always)]
    fn draw_unlit(self, backdrop: &Backdrop, pixels: &mut [u32], x: usize) {
        match *backdrop {
            Backdrop::Color(color) => fill(pixels, color),
            Backdrop::Texture(texture) => self.kernel.draw_floors([pixels], [texture], None, x),
        }
    }

    /// Draws a row cell by cell, with no light. Adjacent cells with the same floor form one patch.
    ///
    /// If one patch fills the row, it is returned instead, since it can be drawn faster together with its light.
    #[inline(always)]
    fn draw_patches(
        self,
        line: &FloorLine,
        level_floor: &Backdrop<'a>,
        pixels: &mut [u32],
        first_column: usize,
    ) -> Option<Backdrop<'a>> {
        let scene = self.scene;
        let end_column = first_column + pixels.len();
        let mut start = first_column;
        let mut next_floor = scene.own_floor_at(line.cell_at(start));
        while start < end_column {
            let own_floor = next_floor;
            let mut end = line.end_of_cell_at(start);
            while end < end_column {
                next_floor = scene.own_floor_at(line.cell_at(end));
                if !is_same_floor(next_floor, own_floor) {
                    break;
                }
                end = line.end_of_cell_at(end);
            }
            let mut backdrop = *level_floor;
            if let Some(picture) = own_floor {
                self.next_frame.include(picture, scene.time);
                backdrop = Backdrop::Texture(line.textured(picture.flat(scene.time)));
            }
            if start == first_column && end >= end_column {
                return Some(backdrop);
            }
            self.draw_unlit(
                &backdrop,
                &mut pixels[start - first_column..end.min(end_column) - first_column],
                start,
            );
            start = end;
        }
        None
    }
}

/// What a row of floor and its mirror image show.
#[derive(Clone, Copy)]
struct RowPair<'a> {
    ceiling: Backdrop<'a>,
    floor: Backdrop<'a>,
    light: Option<RowLight<'a>>,
    line_for_floor_kinds: Option<FloorLine>,
}

/// The longest runs of columns in which the walls do not fill both of these ranges of rows.
#[inline(always)]
fn uncovered_columns(
    strips: &[Strip],
    rows: &[Range<usize>; 2],
    width: usize,
) -> impl Iterator<Item = Range<usize>> {
    let is_covered = |strip: &Strip| strip.hides_backdrop_in(&rows[0]) && strip.hides_backdrop_in(&rows[1]);
    let runs = strips.chunk_by(move |left, right| is_covered(left) == is_covered(right));
    let uncovered_runs = runs.filter(move |run| !is_covered(&run[0]));
    let columns_of_runs = uncovered_runs.map(move |run| run[0].x..(run[run.len() - 1].x + TILE).min(width));
    let whole_width = if strips.is_empty() { Some(0..width) } else { None };
    columns_of_runs.chain(whole_width)
}

#[inline(always)]
fn is_same_floor(one: Option<&Picture>, other: Option<&Picture>) -> bool {
    one.map(std::ptr::from_ref) == other.map(std::ptr::from_ref)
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
