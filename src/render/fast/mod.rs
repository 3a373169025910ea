//! The renderer that the game and `render` use: few rays, then 16x16 tiles in bands of rows.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod cast;
mod clearings;
mod kernel;
mod scalar;
mod strip;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::rc::Rc;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

pub use clearings::Clearings;
pub use kernel::Kernel;

use super::column::Column;
use super::floor::Backdrop;
use super::sprite::{self, Sprite};
use super::{Camera, Frame, Scene};
use crate::texture::Mipmaps;
use cast::Walls;
use kernel::{Band, KernelOperations};
use std::sync::Arc;
use strip::{Strip, TILE, lanes_at};

/// Below this, waking another thread costs as much as it saves.
const PIXELS_FOR_THREADS: usize = 3_000_000;

thread_local! {
    /// The drawing thread is one of its own: to hand work to a pool from outside allocates.
    static POOL: Option<Rc<ThreadPool>> = ThreadPoolBuilder::new().use_current_thread().build().ok().map(Rc::new);
}

/// Keeps its working memory, so that a steady frame allocates nothing.
pub struct Renderer {
    kernel: Kernel,
    threads: bool,
    walls: Walls,
    sprites: Vec<Sprite>,
    sprite_strips: Vec<Strip>,
    next_animation_time: Option<std::time::Duration>,
}

impl Renderer {
    /// With the best kernel that this processor has.
    pub fn new() -> Self {
        Self { threads: true, ..Self::on_one_thread(Kernel::supported()[0]) }
    }

    pub fn on_one_thread(kernel: Kernel) -> Self {
        Self {
            kernel,
            threads: false,
            walls: Walls::default(),
            sprites: Vec::new(),
            sprite_strips: Vec::new(),
            next_animation_time: None,
        }
    }

    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// How long until an animation in the last frame moves on, if any was in view.
    pub fn next_change(&self, scene: &Scene) -> Option<std::time::Duration> {
        Some(self.next_animation_time?.saturating_sub(scene.time))
    }

    /// `clearings` are those of the scene's grid, and the camera is of the frame's size.
    pub fn draw(&mut self, scene: &Scene, clearings: &Clearings, camera: &Camera, frame: &mut Frame) {
        match self.kernel {
            _ if frame.pixels.is_empty() => {}
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512(kernel) if frame.width >= TILE => {
                self.draw_with(kernel, scene, clearings, camera, frame)
            }
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(kernel) if frame.width >= TILE => {
                self.draw_with(kernel, scene, clearings, camera, frame)
            }
            _ => self.draw_with(scalar::Scalar, scene, clearings, camera, frame),
        }
    }

    fn draw_with(
        &mut self,
        kernel: impl KernelOperations,
        scene: &Scene,
        clearings: &Clearings,
        camera: &Camera,
        frame: &mut Frame,
    ) {
        self.walls.cast(kernel, scene, clearings, camera);

        let strips = self.walls.strips();
        let textures = scene.look.wall_textures();
        let (width, pitch) = (frame.width, frame.pitch);
        let top = strips.iter().map(|strip| strip.touched.start).min().unwrap_or(0);
        let bottom = strips.iter().map(|strip| strip.touched.end).max().unwrap_or(0);
        let draw = |(index, pixels)| {
            let band = &mut Band::new(pixels, index * TILE, width, pitch);
            let strips = if top < band.rows.end && band.rows.start < bottom { strips } else { &[] };
            kernel.vectorize(
                #[inline(always)]
                || draw_band(kernel, scene, camera, strips, textures, band),
            );
        };
        let wants_threads = self.threads && width * frame.height >= PIXELS_FOR_THREADS;
        match wants_threads.then(|| POOL.with(Option::clone)).flatten() {
            Some(pool) => {
                let bands = frame.pixels.par_chunks_mut(TILE * pitch).enumerate().with_min_len(4);
                pool.install(|| bands.for_each(draw));
            }
            None => frame.pixels.chunks_mut(TILE * pitch).enumerate().for_each(draw),
        }
        kernel.vectorize(
            #[inline(always)]
            || self.draw_sprites(kernel, scene, camera, frame),
        );
    }

    #[inline(always)]
    fn draw_sprites(
        &mut self,
        kernel: impl KernelOperations,
        scene: &Scene,
        camera: &Camera,
        frame: &mut Frame,
    ) {
        // Distances are never negative, so their bits are in order, and integers compare in vector lanes.
        let deepest = f64::from_bits(
            self.walls.distances()[..frame.width].iter().fold(0, |most, depth| most.max(depth.to_bits())),
        );
        let range = (deepest * camera.edges()[0].length() + 2.0).min(sprite::MAX_RANGE.into());
        sprite::collect(scene, camera, range as i32, &mut self.sprites);
        self.next_animation_time = None;
        let (camera, strips) = (*camera, &mut self.sprite_strips);
        strips.resize_with(frame.width.div_ceil(TILE), Strip::default);
        for sprite in &self.sprites {
            let (mipmaps, mut count, mut rows) =
                (sprite.picture(scene.look).cutout(scene.time), 0, frame.height..0);
            for first in sprite.columns.clone().step_by(TILE) {
                let (strip, x) = (&mut strips[count], Strip::left_edge(first as usize, frame.width));
                let (depths, end) = (lanes_at(self.walls.distances(), x), sprite.columns.end);
                strip.fill(
                    x,
                    mipmaps,
                    #[inline(always)]
                    |lane| {
                        let x = (x + lane) as i32;
                        let (crossing, is_seen) = sprite.crossing(&camera, x, depths[lane]);
                        (Column::new(&camera, mipmaps, crossing), is_seen & (x >= first) & (x < end))
                    },
                );
                count += usize::from(!strip.touched.is_empty());
                rows = rows.start.min(strip.touched.start)..rows.end.max(strip.touched.end);
            }
            if count > 0
                && let Some(wait) = sprite.picture(scene.look).next_frame_in(scene.time)
            {
                let time = scene.time + wait;
                self.next_animation_time =
                    Some(self.next_animation_time.map_or(time, |known| known.min(time)));
            }
            for y in rows.step_by(TILE) {
                let end = ((y + TILE) * frame.pitch).min(frame.pixels.len());
                let mut band =
                    Band::new(&mut frame.pixels[y * frame.pitch..end], y, frame.width, frame.pitch);
                kernel.tiles::<true>(&strips[..count], std::slice::from_ref(mipmaps), &mut band);
            }
        }
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

/// Floor and ceiling first, in runs as long as the walls leave, and then the walls over them.
#[inline(always)]
fn draw_band(
    kernel: impl KernelOperations,
    scene: &Scene,
    camera: &Camera,
    strips: &[Strip],
    textures: &[Arc<Mipmaps>],
    band: &mut Band,
) {
    let rows = band.rows.clone();
    let mut backdrops = None;
    let runs = strips.chunk_by(|a, b| a.covers(&rows) == b.covers(&rows)).filter(|run| !run[0].covers(&rows));
    let width = band.width;
    let runs = runs.map(|run| run[0].x..(run[run.len() - 1].x + TILE).min(width));
    for columns in runs.chain(strips.is_empty().then_some(0..width)) {
        let backdrops: &[Backdrop; TILE] = backdrops.get_or_insert_with(|| {
            std::array::from_fn(|row| Backdrop::of_row(camera, scene.look, (rows.start + row) as i32))
        });
        for (pixels, backdrop) in band.pixels.chunks_mut(band.pitch).zip(backdrops) {
            match backdrop {
                Backdrop::Color(color) => fill(&mut pixels[columns.clone()], *color),
                Backdrop::Texture(row) => kernel.floor(&mut pixels[columns.clone()], row, columns.start),
            }
        }
    }
    kernel.tiles::<false>(strips, textures, band);
}

/// In aligned vectors, with one overlapping at each end: most runs are too short for `fill`'s own loop to get going.
#[inline(always)]
fn fill(pixels: &mut [u32], color: u32) {
    let (length, vector) = (pixels.len(), [color; TILE]);
    if length < TILE {
        return pixels.fill(color);
    }
    let aligned = pixels.as_ptr().align_offset(size_of_val(&vector)) % TILE;
    pixels[..TILE].copy_from_slice(&vector);
    pixels[aligned..].as_chunks_mut().0.fill(vector);
    pixels[length - TILE..].copy_from_slice(&vector);
}
