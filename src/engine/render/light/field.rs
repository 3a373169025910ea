//! The light on the floor around the player, precomputed at four points per cell side.
//!
//! The field covers 128x128 cells and wraps around, so its size does not depend on the map. It is made of chunks. A
//! chunk is recomputed only when the player comes near it, or when a cell that affects its light changes.

use glam::{DVec2, IVec2, Vec3};

use super::color::{color_of_brightness, mix};
use super::lamps::{self, Lamps, POINTS_PER_CELL};
use crate::format::cub::{Cell, Grid, Rgb};
use crate::format::geometry::Rect;

const CELLS_PER_CHUNK: i32 = 8;
const CHUNKS_ACROSS: i32 = 16;
const POINTS_PER_CHUNK: i32 = POINTS_PER_CELL * CELLS_PER_CHUNK;
const POINTS_ACROSS: usize = (POINTS_PER_CHUNK * CHUNKS_ACROSS) as usize;
/// The row length. The first row and column are repeated after the last, so a point's neighbours are always adjacent.
const PITCH: usize = POINTS_ACROSS + 1;
/// The distance in cells from its centre up to which the field is valid.
pub(super) const VALID_DISTANCE: f64 = 52.0;

/// The distance around a chunk within which cells affect its light.
const MARGIN: i32 = lamps::RANGE + 1;
const INPUT_CELL_COUNT: usize = ((CELLS_PER_CHUNK + 2 * MARGIN) * (CELLS_PER_CHUNK + 2 * MARGIN)) as usize;
/// The budget for one frame, in rays cast to lamps. It takes a few milliseconds.
const WORK_PER_FRAME: usize = 60_000;

/// A position in the field. Each coordinate's 32 bits span the field exactly once, so they wrap with it.
pub(super) type FieldPosition = [u32; 2];

/// Converts a position or a step from the fixed point of `floor`.
#[inline(always)]
pub(super) fn field_position(position: [i64; 2]) -> FieldPosition {
    position.map(|coordinate| (coordinate >> (CELLS_PER_CHUNK * CHUNKS_ACROSS).ilog2()) as u32)
}

/// Converts a point of the map. Adding 1.5 * 2^52 leaves an integer in the low bits, with no cast that cannot be
/// vectorized.
#[inline(always)]
pub(super) fn field_position_of(point: DVec2) -> FieldPosition {
    const UNITS_PER_CELL: f64 = (1u64 << u32::BITS) as f64 / (CELLS_PER_CHUNK * CHUNKS_ACROSS) as f64;
    let convert = |cells: f64| ((cells * UNITS_PER_CELL).floor() + (3u64 << 51) as f64).to_bits() as u32;
    [convert(point.x), convert(point.y)]
}

struct Chunk {
    /// The chunk's place on the map, counted in chunks.
    place: Option<IVec2>,
    /// The cells that the light was computed from. `None` until it is computed.
    cells: Option<[Cell; INPUT_CELL_COUNT]>,
    is_current: bool,
}

pub struct LightField {
    ambient: Vec3,
    ambient_color: u32,
    samples: Box<[u32; PITCH * PITCH]>,
    chunks: Vec<Chunk>,
    /// The offsets from the centre chunk to every chunk in the field, nearest first.
    offsets: Vec<IVec2>,
    lamps: Lamps,
}

impl LightField {
    /// Creates a field. A white ambient leaves textures unchanged. All grids passed to the field must have the same
    /// legend.
    pub fn new(ambient: Rgb) -> Self {
        let ambient = lamps::brightness_of(ambient);
        let ambient_color = color_of_brightness(ambient);
        let reach = CHUNKS_ACROSS / 2 - 1;
        let mut offsets: Vec<IVec2> =
            Rect::spanning(IVec2::splat(-reach), IVec2::splat(reach)).points().collect();
        offsets.sort_by_key(|offset| offset.length_squared());
        let samples = vec![ambient_color; PITCH * PITCH].into_boxed_slice();
        Self {
            ambient,
            ambient_color,
            samples: samples.try_into().expect("the vector has that length"),
            chunks: (0..CHUNKS_ACROSS * CHUNKS_ACROSS)
                .map(|_| Chunk { place: None, cells: None, is_current: false })
                .collect(),
            offsets,
            lamps: Lamps::new(INPUT_CELL_COUNT),
        }
    }

    #[inline(always)]
    pub(super) fn ambient(&self) -> u32 {
        self.ambient_color
    }

    /// Marks every chunk as outdated. Call it when a cell changes; the next update finds out which one.
    pub fn mark_as_outdated(&mut self) {
        for chunk in &mut self.chunks {
            chunk.is_current = false;
        }
    }

    /// Updates as many chunks as fit in one frame, nearest first. Returns whether all are up to date.
    pub fn update(&mut self, grid: &Grid, centre: DVec2) -> bool {
        let middle = centre.floor().as_ivec2().div_euclid(IVec2::splat(CELLS_PER_CHUNK));
        let mut work = 0;
        let mut is_finished = true;
        for index in 0..self.offsets.len() {
            let place = middle + self.offsets[index];
            let slot = place.rem_euclid(IVec2::splat(CHUNKS_ACROSS));
            let slot = (slot.y * CHUNKS_ACROSS + slot.x) as usize;
            if self.chunks[slot].place != Some(place) {
                self.clear_chunk(slot, place);
            }
            if !self.chunks[slot].is_current && work < WORK_PER_FRAME {
                work += self.update_chunk(slot, place, grid);
            }
            is_finished &= self.chunks[slot].is_current;
        }
        is_finished
    }

    /// Resets a chunk to the ambient light, so that it does not show the light of its previous place.
    fn clear_chunk(&mut self, slot: usize, place: IVec2) {
        if self.chunks[slot].cells.is_some() {
            for point in Rect::at(place * POINTS_PER_CHUNK, IVec2::splat(POINTS_PER_CHUNK)).points() {
                self.set_sample(point, self.ambient_color);
            }
        }
        self.chunks[slot] = Chunk { place: Some(place), cells: None, is_current: false };
    }

    /// Recomputes a chunk if its cells have changed. Returns the work done.
    fn update_chunk(&mut self, slot: usize, place: IVec2, grid: &Grid) -> usize {
        let area = Rect::at(place * CELLS_PER_CHUNK, IVec2::splat(CELLS_PER_CHUNK));
        let chunk = &mut self.chunks[slot];
        chunk.is_current = true;
        if chunk.cells.is_none() && area.inset(-1).intersect(grid.rect()).is_empty() {
            return 0;
        }
        let cells = cells_in(grid, area.inset(-MARGIN));
        if chunk.cells.replace(cells) == Some(cells) {
            return 0;
        }
        self.lamps.find(grid, area.inset(-MARGIN));
        let mut work = 0;
        for cell in area.points() {
            self.lamps.select_cell(grid, cell);
            for point in Rect::at(cell * POINTS_PER_CELL, IVec2::splat(POINTS_PER_CELL)).points() {
                let brightness = self.lamps.brightness_at(grid, point, self.ambient, &mut work);
                self.set_sample(point, color_of_brightness(brightness));
            }
        }
        work
    }

    fn set_sample(&mut self, point: IVec2, color: u32) {
        for y in (point.y as usize % POINTS_ACROSS..PITCH).step_by(POINTS_ACROSS) {
            for x in (point.x as usize % POINTS_ACROSS..PITCH).step_by(POINTS_ACROSS) {
                self.samples[y * PITCH + x] = color;
            }
        }
    }

    /// Returns the light at each position, interpolated between the four nearest points.
    ///
    /// The three loops are separate, so that the first and the last are vectorized.
    #[inline(always)]
    pub(super) fn sample<const COUNT: usize>(
        &self,
        position_of: impl Fn(usize) -> FieldPosition,
    ) -> [u32; COUNT] {
        const SHIFT_TO_POINTS: u32 = u32::BITS - POINTS_ACROSS.ilog2();
        let mut indices = [0; COUNT];
        for (lane, index) in indices.iter_mut().enumerate() {
            let [x, y] = position_of(lane);
            *index = (y >> SHIFT_TO_POINTS) * PITCH as u32 + (x >> SHIFT_TO_POINTS);
        }
        let mut northern_pairs = [[0; 2]; COUNT];
        let mut southern_pairs = [[0; 2]; COUNT];
        for lane in 0..COUNT {
            let samples = &self.samples[indices[lane] as usize..][..PITCH + 2];
            northern_pairs[lane].copy_from_slice(&samples[..2]);
            southern_pairs[lane].copy_from_slice(&samples[PITCH..]);
        }
        let mut colors = [0; COUNT];
        for lane in 0..COUNT {
            let [x, y] = position_of(lane);
            let eastwards = x >> (SHIFT_TO_POINTS - 8) & 0xFF;
            let southwards = y >> (SHIFT_TO_POINTS - 8) & 0xFF;
            let north = mix(northern_pairs[lane][0], northern_pairs[lane][1], eastwards);
            let south = mix(southern_pairs[lane][0], southern_pairs[lane][1], eastwards);
            colors[lane] = mix(north, south, southwards);
        }
        colors
    }
}

fn cells_in(grid: &Grid, area: Rect) -> [Cell; INPUT_CELL_COUNT] {
    let mut cells = [Cell::VOID; INPUT_CELL_COUNT];
    let within = area.intersect(grid.rect());
    if within.is_empty() {
        return cells;
    }
    for y in within.y..within.bottom() {
        let start = ((y - area.y) * area.width + within.x - area.x) as usize;
        cells[start..][..within.width as usize]
            .copy_from_slice(&grid.row(y)[within.x as usize..within.right() as usize]);
    }
    cells
}
