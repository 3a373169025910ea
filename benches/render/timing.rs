//! Times a fill, the reference and the fast renderers in turns, so that a busy machine slows them all alike.

use std::collections::{HashMap, HashSet};
use std::hint::black_box;
use std::thread::sleep;
use std::time::{Duration, Instant};

use cub3d::internal::{Camera, Clearings, Frame, Renderer, Scene, draw_reference};

use crate::cases::{BACKDROP_COLOR, Case};
use crate::common::{FRAME, median, timed};

const MIN_ROUNDS: usize = 3;
const FRAMES_IN_A_TURN: usize = 5;
/// The reference is slow, so its turns are shorter.
const FRAMES_IN_A_REFERENCE_TURN: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Pacing {
    FlatOut,
    /// The caches go cold between frames, as they do in the game.
    At60Hz,
}

/// Each time is for one frame, in milliseconds: the median of the turns' best frames.
pub struct Timings {
    pub fill: f64,
    pub reference: f64,
    pub renderers: Vec<f64>,
    /// The share of the last frame's pixels that show anything but a plain floor or ceiling.
    pub share_of_wall: f64,
}

/// The rounds are bounded by time, so that a slow processor takes no longer.
pub fn measure(case: &Case, renderers: &mut [Renderer], seconds: f64, pacing: Pacing) -> Timings {
    let grid = &case.map.grid;
    let clearings = Clearings::new(grid);
    let scene = Scene {
        grid,
        look: &case.look(),
        doors: &HashMap::new(),
        taken: &HashSet::new(),
        light: None,
        time: Duration::ZERO,
    };
    measure_scene(case, (&scene, &clearings), renderers, seconds, pacing)
}

/// The case gives only the frame's size and the camera.
pub fn measure_scene(
    case: &Case,
    (scene, clearings): (&Scene, &Clearings),
    renderers: &mut [Renderer],
    seconds: f64,
    pacing: Pacing,
) -> Timings {
    let size = case.frame_size;
    let pitch = size.x as usize;
    let mut turns = Turns { case, pacing, pixels: vec![0; size.element_product() as usize], round: 0 };

    let mut fill_times = Vec::new();
    let mut reference_times = Vec::new();
    let mut renderer_times = vec![Vec::new(); renderers.len()];
    let start = Instant::now();
    while turns.round < MIN_ROUNDS || start.elapsed().as_secs_f64() < seconds {
        let mut color = BACKDROP_COLOR;
        fill_times.push(turns.take(FRAMES_IN_A_TURN, |pixels, _| {
            black_box(pixels).fill(black_box(color));
            color += 1;
        }));
        reference_times.push(turns.take(FRAMES_IN_A_REFERENCE_TURN, |pixels, camera| {
            draw_reference(scene, camera, &mut Frame::new(pixels, size, pitch));
        }));
        for (renderer, times) in renderers.iter_mut().zip(&mut renderer_times) {
            times.push(turns.take(FRAMES_IN_A_TURN, |pixels, camera| {
                renderer.draw(scene, clearings, camera, &mut Frame::new(pixels, size, pitch));
            }));
        }
        turns.round += 1;
    }

    let wall_pixels = turns.pixels.iter().filter(|&&pixel| pixel != BACKDROP_COLOR).count();
    Timings {
        fill: median(&fill_times),
        reference: median(&reference_times),
        renderers: renderer_times.iter().map(|times| median(times)).collect(),
        share_of_wall: wall_pixels as f64 / turns.pixels.len() as f64,
    }
}

/// Every turn in a round draws the same views into the same pixels.
struct Turns<'a> {
    case: &'a Case,
    pacing: Pacing,
    pixels: Vec<u32>,
    round: usize,
}

impl Turns<'_> {
    /// Gives the best time, since a busy machine interrupts some frames. The first frame only warms the caches.
    fn take(&mut self, frame_count: usize, mut draw: impl FnMut(&mut [u32], &Camera)) -> f64 {
        let mut times = Vec::new();
        for index in 0..frame_count {
            let camera = self.case.camera(self.round * FRAMES_IN_A_TURN + index);
            let start = Instant::now();
            times.push(timed(|| draw(&mut self.pixels, &camera)));
            if self.pacing == Pacing::At60Hz {
                sleep(FRAME.saturating_sub(start.elapsed()));
            }
        }
        times[1..].iter().copied().fold(f64::INFINITY, f64::min)
    }
}
