//! The light on the floor round the player, worked out ahead of the frame at four points to a cell's side.
//!
//! The field covers 128x128 cells and wraps round, so its size does not depend on the map's. It is made of chunks, and
//! a chunk is worked out again only if the player has come near it, or a cell that can light it has changed.

use glam::{DVec2, IVec2, Vec3};

use super::color::{color_of_brightness, mix};
use super::lamps::{self, Lamps};
use crate::cub::{Cell, Grid, Rgb};
use crate::geometry::Rect;

pub(super) const POINTS_IN_A_CELL: i32 = 4;
const CELLS_IN_A_CHUNK: i32 = 8;
const CHUNKS_ACROSS: i32 = 16;
const POINTS_IN_A_CHUNK: i32 = POINTS_IN_A_CELL * CELLS_IN_A_CHUNK;
const POINTS_ACROSS: usize = (POINTS_IN_A_CHUNK * CHUNKS_ACROSS) as usize;
/// The first row and column come again after the last, so that a point's neighbours always lie beside it.
const PITCH: usize = POINTS_ACROSS + 1;
/// The field holds the light up to this many cells from its centre.
pub(super) const VALID_DISTANCE: f64 = 52.0;

/// A chunk's light depends on the cells up to this far round it.
const MARGIN: i32 = lamps::RANGE + 1;
const CELLS_THAT_MATTER: usize = ((CELLS_IN_A_CHUNK + 2 * MARGIN) * (CELLS_IN_A_CHUNK + 2 * MARGIN)) as usize;
/// The work is counted in rays to lamps, and this many take a few milliseconds.
const WORK_FOR_A_FRAME: usize = 60_000;

/// A place in the field. The 32 bits of each coordinate span the field once, so they wrap round as it does.
pub(super) type FieldPosition = [u32; 2];

/// Takes a position, or a step, in the fixed point of `floor`.
#[inline(always)]
pub(super) fn field_position(position: [i64; 2]) -> FieldPosition {
    position.map(|coordinate| (coordinate >> (CELLS_IN_A_CHUNK * CHUNKS_ACROSS).ilog2()) as u32)
}

struct Chunk {
    /// The chunk's place on the map, counted in chunks.
    place: Option<IVec2>,
    /// The light was worked out from these cells. There are none while it has not been.
    cells: Option<[Cell; CELLS_THAT_MATTER]>,
    is_current: bool,
}

pub struct LightField {
    ambient: Vec3,
    ambient_color: u32,
    samples: Box<[u32; PITCH * PITCH]>,
    chunks: Vec<Chunk>,
    /// These lead from the centre's chunk to each one in the field, the nearest first.
    offsets: Vec<IVec2>,
    lamps: Lamps,
}

impl LightField {
    /// An ambient of white leaves the textures as they are. Every grid that the field is given must have one legend.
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
            lamps: Lamps::new(CELLS_THAT_MATTER),
        }
    }

    #[inline(always)]
    pub(super) fn ambient(&self) -> u32 {
        self.ambient_color
    }

    /// Call this whenever a cell has changed. The next update finds out which.
    pub fn mark_as_outdated(&mut self) {
        for chunk in &mut self.chunks {
            chunk.is_current = false;
        }
    }

    /// Does as much as one frame has time for, nearest to the centre first. Gives whether that was all.
    pub fn update(&mut self, grid: &Grid, centre: DVec2) -> bool {
        let middle = centre.floor().as_ivec2().div_euclid(IVec2::splat(CELLS_IN_A_CHUNK));
        let mut work = 0;
        let mut is_finished = true;
        for index in 0..self.offsets.len() {
            let place = middle + self.offsets[index];
            let slot = place.rem_euclid(IVec2::splat(CHUNKS_ACROSS));
            let slot = (slot.y * CHUNKS_ACROSS + slot.x) as usize;
            if self.chunks[slot].place != Some(place) {
                self.clear_chunk(slot, place);
            }
            if !self.chunks[slot].is_current && work < WORK_FOR_A_FRAME {
                work += self.update_chunk(slot, place, grid);
            }
            is_finished &= self.chunks[slot].is_current;
        }
        is_finished
    }

    /// Until it is worked out, a chunk has only the ambient, and not the light of the place that it last stood for.
    fn clear_chunk(&mut self, slot: usize, place: IVec2) {
        if self.chunks[slot].cells.is_some() {
            for point in Rect::at(place * POINTS_IN_A_CHUNK, IVec2::splat(POINTS_IN_A_CHUNK)).points() {
                self.set_sample(point, self.ambient_color);
            }
        }
        self.chunks[slot] = Chunk { place: Some(place), cells: None, is_current: false };
    }

    /// Gives how much work that was.
    fn update_chunk(&mut self, slot: usize, place: IVec2, grid: &Grid) -> usize {
        let area = Rect::at(place * CELLS_IN_A_CHUNK, IVec2::splat(CELLS_IN_A_CHUNK));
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
            self.lamps.aim_at(grid, cell);
            for point in Rect::at(cell * POINTS_IN_A_CELL, IVec2::splat(POINTS_IN_A_CELL)).points() {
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

    /// The light at each position, between its four nearest points.
    ///
    /// The three loops are kept apart, so that the first and the last run in vector lanes.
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

fn cells_in(grid: &Grid, area: Rect) -> [Cell; CELLS_THAT_MATTER] {
    let mut cells = [Cell::VOID; CELLS_THAT_MATTER];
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
