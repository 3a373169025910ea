//! What the benchmarks share.

#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod puzzles;

use std::time::{Duration, Instant};

/// The time from one frame to the next at 60 Hz.
pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// Gives the milliseconds that the work takes.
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

/// A number that looks random, and is always the same for its inputs.
pub fn mix(x: usize, y: usize) -> u32 {
    let scramble = |bits: u64| (bits ^ bits >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let bits = (x as u64) << 32 | y as u64;
    (scramble(scramble(bits)) >> 32) as u32
}

/// The text of a grid of cells.
pub fn rows(width: usize, height: usize, symbol_at: impl Fn(usize, usize) -> char) -> String {
    let mut text = String::new();
    for y in 0..height {
        for x in 0..width {
            text.push(symbol_at(x, y));
        }
        text.push('\n');
    }
    text
}

/// The text of a square grid with walls all round, and a spawn in the middle.
pub fn walled(side: usize, inner_symbol_at: impl Fn(usize, usize) -> char) -> String {
    // The mazes of the benchmarks have floor wherever both coordinates are odd.
    let odd_middle = (side / 2) | 1;
    rows(side, side, |x, y| {
        if x.min(y) == 0 || x.max(y) == side - 1 {
            return '1';
        }
        if x == odd_middle && y == odd_middle {
            return 'N';
        }
        inner_symbol_at(x, y)
    })
}

/// A whole map file. It names one of the project's own textures by its full path, so it works from any folder.
pub fn with_settings(rows: &str) -> String {
    let texture = concat!(env!("CARGO_MANIFEST_DIR"), "/textures/brick.png");
    format!("NO {texture}\nSO {texture}\nWE {texture}\nEA {texture}\nF 90,80,70\nC 130,200,230\n\n{rows}")
}
