//! `cub3d check` on maps of three kinds, each in three sizes a factor of ten apart. Memory is read on Linux only.

mod common;

use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use common::{median, mix, timed, walled, with_settings};

const SIDES: [usize; 3] = [400, 1265, 4000];
/// With this set, the benchmark is the program itself, and ends by telling its own peak memory.
const AS_PROGRAM: &str = "CUB3D_BENCH_CHILD";

/// Each room opens to the north or to the west, so there is one way to anywhere.
fn maze(x: usize, y: usize) -> char {
    let opens_north = |x: usize, y: usize| x == 1 || y > 1 && mix(x, y) & 1 == 0;
    let is_open = match (x % 2, y % 2) {
        (1, 1) => true,
        (1, 0) => opens_north(x, y + 1),
        (0, 1) => !opens_north(x + 1, y),
        _ => false,
    };
    if is_open { '0' } else { '1' }
}

fn noise(side: usize) -> String {
    let cell = |x: usize, y: usize| match mix(x, y) % 100 {
        _ if (x, y) == (side / 2, side / 2) => 'N',
        _ if x.abs_diff(side / 2).max(y.abs_diff(side / 2)) < 9 => '0',
        0..5 => ' ',
        5..25 => '1',
        _ => '0',
    };
    common::rows(side, side, cell)
}

/// Milliseconds, and megabytes.
fn check(path: &Path) -> (f64, f64) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(AS_PROGRAM, "1").arg("check").arg(path).stdout(Stdio::null());
    let mut said = Vec::new();
    let time = timed(|| said = command.output().unwrap().stderr);
    (
        time,
        String::from_utf8_lossy(&said)
            .split_whitespace()
            .nth(1)
            .map_or(f64::NAN, |kilobytes| kilobytes.parse::<f64>().unwrap() * 1024.0 / 1e6),
    )
}

fn main() -> ExitCode {
    if std::env::var_os(AS_PROGRAM).is_some() {
        let status = cub3d::main();
        let facts = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        eprint!("{}", facts.lines().find(|line| line.starts_with("VmHWM")).unwrap_or_default());
        return status;
    }
    let folder = tempfile::tempdir().unwrap();
    let kinds = [
        ("hall", (|side| walled(side, |_, _| '0')) as fn(usize) -> String),
        ("maze", |side| walled(side, maze)),
        ("noise", noise),
    ];
    println!(
        "{:<6} {:>11} {:>8} {:>13} {:>8} {:>11}",
        "map", "cells", "ms", "x the smaller", "peak MB", "allowed MB"
    );
    for (name, rows) in kinds {
        let paths = SIDES.map(|side| folder.path().join(format!("{side}.cub")));
        SIDES
            .iter()
            .zip(&paths)
            .for_each(|(&side, path)| std::fs::write(path, with_settings(&rows(side))).unwrap());
        let rounds: Vec<[(f64, f64); 3]> = (0..9).map(|_| paths.each_ref().map(|path| check(path))).collect();
        let time = |size: usize| median(&rounds.iter().map(|round| round[size].0).collect::<Vec<_>>());
        for (size, side) in SIDES.into_iter().enumerate() {
            let growth = size
                .checked_sub(1)
                .map(|smaller| format!("{:.1}", time(size) / time(smaller)))
                .unwrap_or_default();
            let (peak, allowed) = (rounds[0][size].1, (16 * side * side) as f64 / 1e6 + 20.0);
            println!(
                "{name:<6} {:>11} {:>8.1} {growth:>13} {peak:>8.1} {allowed:>11.1}",
                format!("{side}x{side}"),
                time(size)
            );
        }
    }
    ExitCode::SUCCESS
}
