//! The real program in a real window, under Xvfb: how soon a keystroke or a save shows, and what the process uses.
//!
//! It needs Linux and Neovim. Its parts are `keystroke`, `turning`, `loading` and `saving`;
//! `cargo bench --bench live -- PART` runs one. `CUB3D` may name another build of the game, to compare the two.

#[path = "../common/mod.rs"]
mod common;
mod loading;
mod processes;
#[path = "../../tests/program/xvfb.rs"]
mod xvfb;

use std::fs;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use common::{FRAME, median, mix, timed, walled, with_settings};
use processes::{Game, Keyboard, Neovim, measure_percent_of_a_core};
use xvfb::Display;

const MAP_NAME: &str = "a.cub";
const LOG_NAME: &str = "log";
/// The share of a core that the game uses is measured over this time.
const MEASURING_TIME: Duration = Duration::from_secs(5);

fn main() {
    let display = Display::new(1732, 1000);
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    save_version(folder, 0);
    let chosen_part = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let is_wanted = |part: &str| chosen_part.as_ref().is_none_or(|chosen| chosen == part);
    if is_wanted("keystroke") {
        report_keystrokes_and_an_idle_link(&display, folder);
    }
    if is_wanted("turning") {
        report_turning(&display, folder, "a map with a plain floor", &[MAP_NAME]);
        report_turning(&display, folder, "the first built-in level", &[]);
        report_turns_from_rest(&display, folder);
    }
    if is_wanted("loading") {
        loading::report_loading(&display, folder);
    }
    if is_wanted("saving") {
        report_latency_and_idling(&display, folder);
        report_growth_over_many_reloads(&display, folder);
    }
}

/// The time runs from a key's reaching Neovim to the new pixel's being on the display.
fn report_keystrokes_and_an_idle_link(display: &Display, folder: &Path) {
    let game = Game::start(display, folder, &[MAP_NAME]);
    let neovim = Neovim::start(folder);
    let type_and_wait = |keys: &str| {
        let old_color = color_above_the_horizon(display);
        neovim.type_keys(keys);
        wait_until(|| color_above_the_horizon(display) != old_color);
    };
    // The cursor goes to the second cell ahead of the spawn. A wall there hides the ceiling.
    type_and_wait("157G152|r1");
    let mut latencies = Vec::new();
    for (number, keys) in ["r0", "r1"].iter().cycle().take(100).enumerate() {
        pause_out_of_step_with_the_frames(number);
        latencies.push(timed(|| type_and_wait(keys)));
    }
    print_latencies("keystroke in Neovim to screen", &latencies);

    // The line of hints has faded by then.
    sleep(Duration::from_secs(4));
    let [game_percent, server_percent] =
        [game.process.id(), neovim.server_id()].map(measure_percent_of_a_core);
    println!(
        "left alone while linked: the game {game_percent:.2}% of a core, the server {server_percent:.2}%"
    );
}

fn pause_out_of_step_with_the_frames(number: usize) {
    sleep(Duration::from_micros(60_000 + u64::from(mix(number, 0) % 17_000)));
}

fn print_latencies(title: &str, latencies: &[f64]) {
    let median = median(latencies);
    let frames = median / 1e3 / FRAME.as_secs_f64();
    let worst = latencies.iter().copied().fold(0.0, f64::max);
    println!("{title}, 300x300: median {median:.1} ms = {frames:.2} frames at 60 Hz; worst {worst:.1} ms");
}

fn report_latency_and_idling(display: &Display, folder: &Path) {
    let game = Game::start(display, folder, &[MAP_NAME]);
    let mut latencies = Vec::new();
    for version in 1..=100 {
        pause_out_of_step_with_the_frames(version);
        save_version(folder, version);
        latencies.push(timed(|| wait_until_shown(display, version)));
    }
    print_latencies("save to screen", &latencies);

    // The notice of the last reload has faded by then.
    sleep(Duration::from_secs(4));
    println!("left alone: {:.2}% of a core", measure_percent_of_a_core(game.process.id()));
}

fn report_turning(display: &Display, folder: &Path, title: &str, arguments: &[&str]) {
    let game = Game::start(display, folder, arguments);
    let frames_logged = || fs::read_to_string(folder.join(LOG_NAME)).unwrap().matches("frame:").count();
    display.xdotool("keydown Right");
    let frames_before = frames_logged();
    let percent = measure_percent_of_a_core(game.process.id());
    let frames_a_second = (frames_logged() - frames_before) as f64 / MEASURING_TIME.as_secs_f64();
    display.xdotool("keyup Right");
    println!("turning on {title}: {frames_a_second:.1} frames a second on {percent:.1}% of a core");
}

fn report_turns_from_rest(display: &Display, folder: &Path) {
    let _game = Game::start(display, folder, &[MAP_NAME]);
    let keyboard = Keyboard::start(display);
    let horizon = || display.pixels_from::<1024>(354, 500);
    // The line of hints has faded by then, so the game is at rest.
    sleep(Duration::from_secs(10));
    let mut latencies = Vec::new();
    for number in 0..60 {
        pause_out_of_step_with_the_frames(number);
        let horizon_at_rest = horizon();
        latencies.push(timed(|| {
            keyboard.send("keydown --delay 0 Right");
            wait_until(|| horizon() != horizon_at_rest);
        }));
        keyboard.send("keyup --delay 0 Right");
        sleep(Duration::from_millis(100));
    }
    print_latencies("a turn from rest to screen", &latencies);
}

fn report_growth_over_many_reloads(display: &Display, folder: &Path) {
    let game = Game::start(display, folder, &[MAP_NAME, "--max-fps", "0"]);
    for version in 1..=10_000 {
        save_version(folder, version);
        wait_until_shown(display, version);
        if [500, 5_000, 10_000].contains(&version) {
            println!("after {version:>5} reloads: {}", game.resources_in_use());
        }
    }
}

/// Each version moves one pillar, and has its own number as the colour of its ceiling.
fn save_version(folder: &Path, version: usize) {
    let rows = walled(300, |x, y| {
        let is_moving_pillar = x == 8 && y == 4 * (version % 70);
        let is_fixed_pillar = x.is_multiple_of(4) && y.is_multiple_of(4) && mix(x, y).is_multiple_of(9);
        if is_moving_pillar || is_fixed_pillar { '1' } else { '0' }
    });
    let ceiling = format!("C 0,{},{}", version / 256, version % 256);
    fs::write(folder.join(MAP_NAME), with_settings(&rows).replace("C 130,200,230", &ceiling)).unwrap();
}

fn wait_until_shown(display: &Display, version: usize) {
    wait_until(|| color_above_the_horizon(display) == version as u32);
}

fn color_above_the_horizon(display: &Display) -> u32 {
    display.pixel(866, 300)
}

fn wait_until(is_shown: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(20);
    while !is_shown() {
        assert!(Instant::now() < deadline, "a change never showed");
        sleep(Duration::from_micros(200));
    }
}
