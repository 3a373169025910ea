//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::time::{Duration, Instant};

/// In milliseconds.
pub fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

pub fn median(times: &[f64]) -> f64 {
    let mut times = times.to_vec();
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// A well-mixed number that is always the same for its inputs.
pub fn mix(x: usize, y: usize) -> u32 {
    let bits = (x as u64) << 32 | y as u64;
    ((0..2).fold(bits, |bits, _| (bits ^ bits >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15)) >> 32) as u32
}

pub fn rows(width: usize, height: usize, cell: impl Fn(usize, usize) -> char) -> String {
    let cell = &cell;
    (0..height).flat_map(|y| (0..width).map(move |x| cell(x, y)).chain(['\n'])).collect()
}

/// Walls all round, and a spawn in the middle.
pub fn walled(side: usize, inside: impl Fn(usize, usize) -> char) -> String {
    rows(side, side, |x, y| match () {
        () if x.min(y) == 0 || x.max(y) == side - 1 => '1',
        () if x == (side / 2) | 1 && y == x => 'N',
        () => inside(x, y),
    })
}

/// With the project's own textures, by their full paths.
pub fn with_settings(rows: &str) -> String {
    let walls = ["NO", "SO", "WE", "EA"]
        .map(|key| format!("{key} {}/textures/brick.png\n", env!("CARGO_MANIFEST_DIR")));
    walls.concat() + "F 90,80,70\nC 130,200,230\n\n" + rows
}
