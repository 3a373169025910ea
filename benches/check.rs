//! How the time of `cub3d check` grows with its input. Each size is ten times the last, so linear growth reads 10.
//!
//! Memory is read on Linux only. `cargo bench --bench check -- proof` runs only the second table, of levels with puzzles.

mod common;

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use common::puzzles::{self, Bands};
use common::{FRAME, median, mix, timed, walled, with_settings};
use cub3d::internal::{Level, Map, Options, Textures};

/// With this set, the benchmark is the program itself, and ends by telling its own peak memory.
const AS_PROGRAM: &str = "CUB3D_BENCH_CHILD";
const MAX_ROUNDS: usize = 9;
/// No round starts after this time, so that a slow machine or an unoptimised build takes little longer.
const TIME_FOR_A_WORKLOAD: Duration = Duration::from_secs(15);
const SIDES: &[usize] = &[400, 1265, 4000];

struct Workload {
    name: &'static str,
    /// For a square map this is its side, and otherwise a count.
    sizes: &'static [usize],
    flags: &'static [&'static str],
    /// This writes the maps of one size into a folder.
    write: fn(&Path, usize),
}

const WORKLOADS: [Workload; 6] = [
    Workload { name: "hall", sizes: SIDES, flags: &[], write: write_hall },
    Workload { name: "maze", sizes: SIDES, flags: &[], write: write_maze },
    Workload { name: "noise", sizes: SIDES, flags: &[], write: write_noise },
    Workload { name: "many holes", sizes: &[648, 2048], flags: &[], write: write_many_holes },
    Workload { name: "many maps", sizes: &[500, 5000], flags: &[], write: write_many_maps },
    Workload { name: "many fixes", sizes: &[3000, 30_000], flags: &["--fix"], write: write_many_fixes },
];

fn write_map(folder: &Path, rows: &str) {
    fs::write(folder.join("a.cub"), with_settings(rows)).unwrap();
}

fn write_hall(folder: &Path, side: usize) {
    write_map(folder, &walled(side, |_, _| '0'));
}

/// Each room opens to the north or to the west, so there is one way to anywhere.
fn write_maze(folder: &Path, side: usize) {
    let opens_north = |x: usize, y: usize| x == 1 || y > 1 && mix(x, y) & 1 == 0;
    let is_open = |x: usize, y: usize| match (x % 2, y % 2) {
        (1, 1) => true,
        (1, 0) => opens_north(x, y + 1),
        (0, 1) => !opens_north(x + 1, y),
        _ => false,
    };
    write_map(folder, &walled(side, |x, y| if is_open(x, y) { '0' } else { '1' }));
}

fn write_noise(folder: &Path, side: usize) {
    write_map(folder, &common::rows(side, side, |x, y| noise_cell(side, x, y)));
}

/// The spawn is in a clearing in the middle. Of the other cells, 5% are void and 20% are walls.
fn noise_cell(side: usize, x: usize, y: usize) -> char {
    const CLEARING_RADIUS: usize = 9;
    let distance_from_spawn = x.abs_diff(side / 2).max(y.abs_diff(side / 2));
    if distance_from_spawn == 0 {
        return 'N';
    }
    if distance_from_spawn < CLEARING_RADIUS {
        return '0';
    }
    match mix(x, y) % 100 {
        0..5 => ' ',
        5..25 => '1',
        _ => '0',
    }
}

/// Each hole is a slit down the whole map, so its fix touches every row.
fn write_many_holes(folder: &Path, side: usize) {
    let is_in_a_slit = |x: usize, y: usize| x % 4 == 2 && x < side - 2 && (2..side - 2).contains(&y);
    write_map(folder, &walled(side, |x, y| if is_in_a_slit(x, y) { ' ' } else { '0' }));
}

/// Each map names missing textures of its own.
fn write_many_maps(folder: &Path, count: usize) {
    for number in 0..count {
        let walls = ["NO", "SO", "WE", "EA"].map(|key| format!("{key} ./{key}-{number}.xpm\n")).concat();
        fs::write(folder.join(format!("map-{number}.cub")), walls + "F 1,2,3\nC 1,2,3\n111\n1N1\n111\n")
            .unwrap();
    }
}

/// A setting follows every row.
fn write_many_fixes(folder: &Path, count: usize) {
    write_map(folder, &"111\nR 640 480\n".repeat(count));
}

struct Measurement {
    milliseconds: f64,
    peak_megabytes: f64,
}

fn measure(workload: &Workload, folder: &Path) -> Measurement {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.env(AS_PROGRAM, "1").arg("check").args(workload.flags).arg(folder).stdout(Stdio::null());
    let start = Instant::now();
    let output = command.output().unwrap();
    let milliseconds = start.elapsed().as_secs_f64() * 1e3;
    let stderr = String::from_utf8_lossy(&output.stderr);
    // Any other status means that the maps were not checked.
    assert!(matches!(output.status.code(), Some(0 | 1)), "{}: {stderr}", workload.name);
    let peak_kilobytes = parse_peak_kilobytes(&stderr).unwrap_or(f64::NAN);
    Measurement { milliseconds, peak_megabytes: peak_kilobytes * 1024.0 / 1e6 }
}

fn parse_peak_kilobytes(status: &str) -> Option<f64> {
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

/// The sizes take turns, so that a busy moment of the machine slows them all alike.
fn run(workload: &Workload) {
    let folders: Vec<_> = workload.sizes.iter().map(|_| tempfile::tempdir().unwrap()).collect();
    let mut measurements: Vec<Vec<Measurement>> = workload.sizes.iter().map(|_| Vec::new()).collect();
    let changes_its_maps = workload.flags.contains(&"--fix");
    let start = Instant::now();
    for round in 0..MAX_ROUNDS {
        if start.elapsed() > TIME_FOR_A_WORKLOAD {
            break;
        }
        for (index, folder) in folders.iter().enumerate() {
            if round == 0 || changes_its_maps {
                (workload.write)(folder.path(), workload.sizes[index]);
            }
            measurements[index].push(measure(workload, folder.path()));
        }
    }
    let mut smaller_time = None;
    for (size, measurements) in workload.sizes.iter().zip(measurements) {
        let times: Vec<f64> = measurements.iter().map(|measurement| measurement.milliseconds).collect();
        let time = median(&times);
        let growth = smaller_time.map(|smaller: f64| format!("{:.1}", time / smaller)).unwrap_or_default();
        let peak = measurements[0].peak_megabytes;
        println!("{:<10} {size:>13} {time:>8.1} {growth:>13} {peak:>8.1}", workload.name);
        smaller_time = Some(time);
    }
}

const PROOF_ROUNDS: usize = 5;
const PROOF_SIDES: [usize; 4] = [100, 316, 1000, 3162];

/// Times all the rules on a parsed map, as after a stroke in the editor, and then the solution. The best round counts.
fn run_proofs(name: &str, maps: &[Arc<Map>], expected_rule: Option<&str>) {
    let mut best_times = vec![[f64::INFINITY; 2]; maps.len()];
    for _ in 0..PROOF_ROUNDS {
        for (map, best) in maps.iter().zip(&mut best_times) {
            let mut level = None;
            let check_time =
                timed(|| level = Some(Level::new(None, map.clone(), Textures::new(), &Options::default())));
            let level = level.unwrap();
            let rules = Vec::from_iter(level.report.problems.iter().map(|problem| problem.rule.name));
            assert_eq!(rules, expected_rule.as_slice(), "{name}");
            let solution_time =
                timed(|| assert!(level.solution().is_ok() || expected_rule == Some("not-proved")));
            *best = [best[0].min(check_time), best[1].min(solution_time)];
        }
    }
    let mut smaller_time = None;
    for (map, [time, solution_time]) in maps.iter().zip(best_times) {
        let growth = smaller_time.map(|smaller: f64| format!("{:.1}", time / smaller)).unwrap_or_default();
        let frames = time / (FRAME.as_secs_f64() * 1e3);
        let size = format!("{}x{}", map.grid.size().x, map.grid.size().y);
        let finding = expected_rule.unwrap_or("none");
        println!(
            "{name:<16} {size:>9} {time:>8.2} {frames:>7.2} {growth:>13} {solution_time:>12.2}  {finding}"
        );
        smaller_time = Some(time);
    }
}

fn run_all_proofs() {
    println!(
        "{:<16} {:>9} {:>8} {:>7} {:>13} {:>12}  problem",
        "puzzle", "cells", "ms", "frames", "x the smaller", "solution, ms"
    );
    let bands = |sides: &[usize], sort| Vec::from_iter(sides.iter().map(|&side| puzzles::bands(side, sort)));
    run_proofs("16 locks", &bands(&PROOF_SIDES, Bands::Doors), None);
    run_proofs("16 one-way", &bands(&PROOF_SIDES, Bands::Teleporters), None);
    run_proofs("16 with a trap", &bands(&PROOF_SIDES[..3], Bands::TeleportersWithATrap), Some("trap"));
    run_proofs("too many choices", &[puzzles::too_many_choices()], Some("not-proved"));
    run_proofs("too many plays", &[puzzles::too_many_plays()], Some("not-proved"));
}

fn run_all_workloads() {
    println!(
        "{:<10} {:>13} {:>8} {:>13} {:>8}",
        "workload", "side or count", "ms", "x the smaller", "peak MB"
    );
    for workload in &WORKLOADS {
        run(workload);
    }
    println!("A square map may take 20 MB, and 16 bytes for each cell.\n");
}

fn main() -> ExitCode {
    if std::env::var_os(AS_PROGRAM).is_some() {
        let exit_code = cub3d::main();
        eprint!("{}", fs::read_to_string("/proc/self/status").unwrap_or_default());
        return exit_code;
    }
    if !std::env::args().any(|argument| argument == "proof") {
        run_all_workloads();
    }
    run_all_proofs();
    ExitCode::SUCCESS
}
