//! The renderer that the game and `render` use. It casts few rays, and fills the frame sixteen pixels at a time.
//!
//! - A **strip** is sixteen columns side by side that show one texture. A **lane** is one of those columns.
//! - A **band** is sixteen whole rows of the frame. Bands are counted from the horizon, in pairs that mirror each other.
//! - A **tile** is the 16x16 pixels where a strip crosses a band.
//! - A **kernel** is the code that fills tiles and rows of floor with one processor's vector instructions.

#[cfg(target_arch = "x86_64")]
mod avx512;
mod backdrop;
mod cast;
mod clearings;
#[cfg_attr(not(has_vectors), expect(dead_code, reason = "parts serve only the vector kernels"))]
mod kernel;
mod next_frame;
mod scalar;
#[cfg(has_vectors)]
mod simd;
mod sprites;
#[cfg_attr(not(has_vectors), expect(dead_code, reason = "parts serve only the vector kernels"))]
mod strip;
mod upright;
#[cfg(has_vectors)]
mod vector;

use std::rc::Rc;
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

pub use clearings::Clearings;
pub use kernel::Kernel;

use super::{Camera, Frame, Scene};
use backdrop::BackdropPainter;
use cast::Walls;
use kernel::{Band, KernelOperations, OPAQUE};
use next_frame::NextFrame;
use sprites::Sprites;
use strip::TILE;

/// The smallest frame that uses threads. Below it, waking a thread costs as much as it saves.
const MIN_PIXELS_FOR_THREADS: usize = 3_000_000;
const MIN_PAIRS_FOR_THREADS: usize = 4;

thread_local! {
    /// The drawing thread is itself a member of the pool, because handing work to a pool from outside allocates.
    static POOL: Option<Rc<ThreadPool>> = ThreadPoolBuilder::new().use_current_thread().build().ok().map(Rc::new);
}

/// The fast renderer. Reuses its buffers, so that a steady frame allocates nothing.
pub struct Renderer {
    kernel: Kernel,
    may_use_threads: bool,
    walls: Walls,
    sprites: Sprites,
    next_frame: NextFrame,
}

impl Renderer {
    /// Creates a renderer with the best kernel for this processor. It uses several threads for large frames.
    pub fn new() -> Self {
        Self { may_use_threads: true, ..Self::on_one_thread(Kernel::supported()[0]) }
    }

    pub fn on_one_thread(kernel: Kernel) -> Self {
        Self {
            kernel,
            may_use_threads: false,
            walls: Walls::default(),
            sprites: Sprites::default(),
            next_frame: NextFrame::never(),
        }
    }

    pub fn kernel(&self) -> Kernel {
        self.kernel
    }

    /// Returns the time until the next animation frame, if the last frame showed an animation.
    pub fn next_change(&self, scene: &Scene) -> Option<Duration> {
        Some(self.next_frame.time()?.saturating_sub(scene.time))
    }

    /// Draws a frame. `clearings` must match the scene's grid, and the camera must have the frame's size.
    pub fn draw(&mut self, scene: &Scene, clearings: &Clearings, camera: &Camera, frame: &mut Frame) {
        self.next_frame = NextFrame::never();
        if frame.pixels.is_empty() {
            return;
        }
        // The vector kernels store whole rows of a tile.
        let kernel = if frame.width >= TILE { self.kernel } else { Kernel::Fallback };
        match kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512(kernel) => self.draw_with(kernel, scene, clearings, camera, frame),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2(simd) => self.draw_with(vector::Vectors(simd), scene, clearings, camera, frame),
            #[cfg(has_vectors)]
            Kernel::Simd128(simd) => self.draw_with(vector::Vectors(simd), scene, clearings, camera, frame),
            Kernel::Fallback => self.draw_with(scalar::Scalar, scene, clearings, camera, frame),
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
        kernel.vectorize(
            #[inline(always)]
            || self.sprites.collect(scene, camera, &mut self.walls),
        );
        for strip in self.walls.strips().iter().filter(|strip| !strip.touched_rows.is_empty()) {
            self.next_frame.include(&scene.look.wall_textures()[strip.texture], scene.time);
        }
        self.draw_bands(kernel, scene, camera, frame);
        kernel.vectorize(
            #[inline(always)]
            || self.sprites.draw(kernel, scene, camera, self.walls.distances(), &self.next_frame, frame),
        );
    }

    /// Draws each band: first its floor or ceiling, and then the walls on top.
    fn draw_bands(&self, kernel: impl KernelOperations, scene: &Scene, camera: &Camera, frame: &mut Frame) {
        let all_strips = self.walls.strips();
        let textures = self.walls.mipmaps();
        let top_of_walls = all_strips.iter().map(|strip| strip.affected_rows().start).min().unwrap_or(0);
        let bottom_of_walls = all_strips.iter().map(|strip| strip.affected_rows().end).max().unwrap_or(0);
        let painter = BackdropPainter { kernel, scene, camera, next_frame: &self.next_frame };
        let draw_pair = |mut upper: Band, mut lower: Band| {
            upper.is_going_up = true;
            let has_walls = top_of_walls < upper.rows.end || lower.rows.start < bottom_of_walls;
            let strips = if has_walls { all_strips } else { &[] };
            kernel.vectorize(
                #[inline(always)]
                || {
                    painter.draw(strips, &mut upper, &mut lower);
                    kernel.draw_tiles_of::<OPAQUE>(scene, strips, textures, &mut upper);
                    kernel.draw_tiles_of::<OPAQUE>(scene, strips, textures, &mut lower);
                },
            );
        };

        let pool = self.pool_for(frame);
        let whole = Band::new(frame.pixels, 0, frame.width, frame.pitch);
        let (upper, rest) = whole.split_at(camera.first_floor_row() as usize);
        // In a frame of odd height, the row on the horizon has no mirror image.
        let (middle, lower) = rest.split_at(frame.height % 2);
        if !middle.rows.is_empty() {
            draw_pair(Band::new(&mut [], middle.rows.start, frame.width, frame.pitch), middle);
        }
        match pool {
            Some(pool) => pool.install(|| for_each_pair_of_bands(upper, lower, true, &draw_pair)),
            None => for_each_pair_of_bands(upper, lower, false, &draw_pair),
        }
    }

    fn pool_for(&self, frame: &Frame) -> Option<Rc<ThreadPool>> {
        if !self.may_use_threads || frame.width * frame.height < MIN_PIXELS_FOR_THREADS {
            return None;
        }
        POOL.with(Option::clone)
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

/// Cuts the rows above the horizon and those below it into bands, which are drawn from the horizon outwards.
fn for_each_pair_of_bands(upper: Band, lower: Band, uses_threads: bool, draw: &(impl Fn(Band, Band) + Sync)) {
    let pair_count = upper.rows.len().max(lower.rows.len()).div_ceil(TILE);
    if pair_count <= 1 {
        draw(upper, lower);
        return;
    }
    let inner_rows = pair_count / 2 * TILE;
    let outer_rows_above = upper.rows.len().saturating_sub(inner_rows);
    let (outer_upper, inner_upper) = upper.split_at(outer_rows_above);
    let (inner_lower, outer_lower) = lower.split_at(inner_rows);
    let inner = || for_each_pair_of_bands(inner_upper, inner_lower, uses_threads, draw);
    let outer = || for_each_pair_of_bands(outer_upper, outer_lower, uses_threads, draw);
    if uses_threads && pair_count >= MIN_PAIRS_FOR_THREADS {
        rayon::join(inner, outer);
    } else {
        inner();
        outer();
    }
}
