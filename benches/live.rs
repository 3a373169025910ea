//! The real program in a real window, under Xvfb: how soon a save shows, and what the process uses. Linux only.

mod common;
#[path = "../tests/program/xvfb.rs"]
mod xvfb;

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use common::{FRAME, median, mix, timed, walled, with_settings};
use xvfb::Display;

struct Game(Child);

impl Game {
    fn start(display: &Display, folder: &Path, arguments: &[&str]) -> Self {
        let mut game = Command::new(env!("CARGO_BIN_EXE_cub3d"));
        game.args(arguments)
            .current_dir(folder)
            .env("DISPLAY", &display.name)
            .env("XDG_STATE_HOME", folder)
            .env("RUST_LOG", "cub3d=trace");
        let game = game
            .stdout(Stdio::null())
            .stderr(std::fs::File::create(folder.join("log")).unwrap())
            .spawn()
            .unwrap();
        display.xdotool("search --sync --onlyvisible --name cub3d");
        sleep(Duration::from_secs(1));
        Self(game)
    }

    fn entries(&self, folder: &str) -> impl Iterator<Item = std::fs::DirEntry> {
        std::fs::read_dir(format!("/proc/{}/{folder}", self.0.id())).unwrap().flatten()
    }

    /// Percent of one core over five seconds.
    fn load(&self) -> f64 {
        let busy = || -> f64 {
            let nanoseconds = |task: std::fs::DirEntry| {
                std::fs::read_to_string(task.path().join("schedstat"))
                    .ok()?
                    .split(' ')
                    .next()?
                    .parse::<f64>()
                    .ok()
            };
            self.entries("task").filter_map(nanoseconds).sum()
        };
        let before = busy();
        sleep(Duration::from_secs(5));
        (busy() - before) / 5e7
    }

    fn holdings(&self) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        let memory = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap().trim();
        format!(
            "{memory}, {} threads, {} open files",
            self.entries("task").count(),
            self.entries("fd").count()
        )
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        xvfb::signal(&self.0, "TERM");
        _ = self.0.wait();
    }
}

fn main() {
    let (display, folder) = (Display::new(1732, 1000), tempfile::tempdir().unwrap());
    let folder = folder.path();
    // Each save moves a pillar and changes the ceiling's colour, which is then looked for on the display.
    let save = |number: usize| {
        let rows = walled(300, |x, y| {
            if x % 4 + y % 4 == 0 && (x == 8 && y == 4 * (number % 70) || mix(x, y).is_multiple_of(9)) {
                '1'
            } else {
                '0'
            }
        });
        std::fs::write(
            folder.join("a.cub"),
            with_settings(&rows).replace("C 130,200,230", &format!("C 0,{},{}", number >> 8, number & 255)),
        )
        .unwrap();
    };
    let shown = |number: usize| {
        let deadline = Instant::now() + Duration::from_secs(20);
        while display.pixel(866, 2) != number as u32 {
            assert!(Instant::now() < deadline, "save {number} never showed");
            sleep(Duration::from_micros(200));
        }
    };

    save(0);
    let game = Game::start(&display, folder, &["a.cub"]);
    let mut latencies = Vec::new();
    for number in 1..=100 {
        sleep(Duration::from_micros(60_000 + u64::from(mix(number, 0) % 17_000)));
        save(number);
        latencies.push(timed(|| shown(number)));
    }
    let (middle, worst) = (median(&latencies), latencies.iter().copied().fold(0.0, f64::max));
    println!(
        "save to screen, 300x300: median {middle:.1} ms = {:.2} frames at 60 Hz; worst {worst:.1} ms",
        middle / 1e3 / FRAME.as_secs_f64()
    );
    sleep(Duration::from_secs(4));
    println!("left alone: {:.2}% of a core", game.load());
    drop(game);

    for (title, arguments) in [("that map", &["a.cub"][..]), ("the first built-in level", &[])] {
        let game = Game::start(&display, folder, arguments);
        let frames = || std::fs::read_to_string(folder.join("log")).unwrap().matches("frame:").count();
        display.xdotool("keydown Right");
        let (before, load) = (frames(), game.load());
        println!(
            "turning on {title}: {:.1} frames a second on {load:.1}% of a core",
            (frames() - before) as f64 / 5.0
        );
        display.xdotool("keyup Right");
    }

    let game = Game::start(&display, folder, &["a.cub", "--max-fps", "0"]);
    for number in 1..=10_000 {
        save(number);
        shown(number);
        if [500, 5_000, 10_000].contains(&number) {
            println!("after {number:>5} reloads: {}", game.holdings());
        }
    }
}
