//! The light on the floor round the player, worked out ahead of the frame at four points to a cell's side.
//!
//! The field covers 128x128 cells and wraps round, so its size does not depend on the map's. It is made of chunks, and
//! a chunk is worked out again only if the player has come near it, or a cell that can light it has changed.

use glam::{DVec2, IVec2, Vec3};

use super::FULL_LIGHT;
use super::lamps::{self, Lamps};
use crate::cub::{Cell, Grid, Rgb};
use crate::geometry::Rect;

pub(super) const POINTS_IN_A_CELL: i32 = 4;
const CELLS_IN_A_CHUNK: i32 = 8;
const CHUNKS_ACROSS: i32 = 16;
const POINTS_IN_A_CHUNK: i32 = POINTS_IN_A_CELL * CELLS_IN_A_CHUNK;
const POINTS_ACROSS: usize = (POINTS_IN_A_CHUNK * CHUNKS_ACROSS) as usize;
/// The field holds the light up to this many cells from its centre.
pub(super) const VALID_DISTANCE: f64 = 52.0;

/// A chunk's light depends on the cells up to this far round it.
const MARGIN: i32 = lamps::RANGE + 1;
const CELLS_THAT_MATTER: usize = ((CELLS_IN_A_CHUNK + 2 * MARGIN) * (CELLS_IN_A_CHUNK + 2 * MARGIN)) as usize;
/// The work is counted in rays to lamps, and this many take a few milliseconds.
const WORK_FOR_A_FRAME: usize = 60_000;

/// Three channels of light, far enough apart that one multiplication scales them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Sample(u64);

impl Sample {
    const CHANNEL_BITS: u32 = 21;
    const ONE_IN_EACH_CHANNEL: u64 = 1 | 1 << Self::CHANNEL_BITS | 1 << (2 * Self::CHANNEL_BITS);

    #[inline(always)]
    pub fn of_color(color: u32) -> Self {
        let [blue, green, red, _] = color.to_le_bytes().map(u64::from);
        Self(blue | green << Self::CHANNEL_BITS | red << (2 * Self::CHANNEL_BITS))
    }

    /// In each channel, 1 leaves a texel as it is.
    fn of_brightness(brightness: Vec3) -> Self {
        let [red, green, blue] = (brightness * 128.0 + 0.5).to_array().map(|channel| channel as u8);
        Self::of_color(u32::from_be_bytes([0, red, green, blue]))
    }

    #[inline(always)]
    pub fn scaled(self, in_256ths: u32) -> Self {
        Self((self.0 * u64::from(in_256ths)) >> 8 & (Self::ONE_IN_EACH_CHANNEL * 0x1FF))
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    /// A channel that has grown past 255 becomes 255.
    #[inline(always)]
    pub fn capped(self) -> Self {
        Self(self.0 | ((self.0 >> 8 & Self::ONE_IN_EACH_CHANNEL) * 0xFF))
    }

    #[inline(always)]
    pub fn color(self) -> u32 {
        let green = self.0 >> (Self::CHANNEL_BITS - 8) & 0xFF00;
        let red = self.0 >> (2 * Self::CHANNEL_BITS - 16) & 0xFF_0000;
        (self.0 & 0xFF | green | red) as u32
    }

    #[inline(always)]
    pub fn light(self) -> u32 {
        self.color() | FULL_LIGHT & 0xFF00_0000
    }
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
    ambient_sample: Sample,
    samples: Box<[Sample; POINTS_ACROSS * POINTS_ACROSS]>,
    chunks: Vec<Chunk>,
    /// These lead from the centre's chunk to each one in the field, the nearest first.
    offsets: Vec<IVec2>,
    lamps: Lamps,
}

impl LightField {
    /// An ambient of white leaves the textures as they are. Every grid that the field is given must have one legend.
    pub fn new(ambient: Rgb) -> Self {
        let ambient = lamps::brightness_of(ambient);
        let ambient_sample = Sample::of_brightness(ambient);
        let reach = CHUNKS_ACROSS / 2 - 1;
        let mut offsets: Vec<IVec2> =
            Rect::spanning(IVec2::splat(-reach), IVec2::splat(reach)).points().collect();
        offsets.sort_by_key(|offset| offset.length_squared());
        let samples = vec![ambient_sample; POINTS_ACROSS * POINTS_ACROSS].into_boxed_slice();
        Self {
            ambient,
            ambient_sample,
            samples: samples.try_into().expect("the vector has that length"),
            chunks: (0..CHUNKS_ACROSS * CHUNKS_ACROSS)
                .map(|_| Chunk { place: None, cells: None, is_current: false })
                .collect(),
            offsets,
            lamps: Lamps::new(CELLS_THAT_MATTER),
        }
    }

    #[inline(always)]
    pub(super) fn ambient(&self) -> Sample {
        self.ambient_sample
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
            let first_point = place * POINTS_IN_A_CHUNK;
            for y in first_point.y..first_point.y + POINTS_IN_A_CHUNK {
                self.samples[index_of(first_point.with_y(y))..][..POINTS_IN_A_CHUNK as usize]
                    .fill(self.ambient_sample);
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
                self.samples[index_of(point)] = Sample::of_brightness(brightness);
            }
        }
        work
    }

    /// The light between the four nearest points. The position is in the fixed point of `floor`.
    #[inline(always)]
    pub(super) fn sample(&self, position: [i64; 2]) -> Sample {
        const WEIGHT_BITS: u32 = 6;
        const WHOLE: u64 = 1 << WEIGHT_BITS;
        const SHIFT_TO_POINTS: u32 = 32 - POINTS_IN_A_CELL.ilog2();
        let point = IVec2::from_array(position.map(|coordinate| (coordinate >> SHIFT_TO_POINTS) as i32));
        let [east, south] =
            position.map(|coordinate| (coordinate >> (SHIFT_TO_POINTS - WEIGHT_BITS)) as u64 % WHOLE);
        let along_a_row = |west_point: IVec2| {
            self.samples[index_of(west_point)].0 * (WHOLE - east)
                + self.samples[index_of(west_point + IVec2::X)].0 * east
        };
        let sum = along_a_row(point) * (WHOLE - south) + along_a_row(point + IVec2::Y) * south;
        Sample(sum >> (2 * WEIGHT_BITS) & (Sample::ONE_IN_EACH_CHANNEL * 0xFF))
    }
}

#[inline(always)]
fn index_of(point: IVec2) -> usize {
    point.y as usize % POINTS_ACROSS * POINTS_ACROSS + point.x as usize % POINTS_ACROSS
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
