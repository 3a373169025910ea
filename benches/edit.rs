//! What editing and reloading cost the frame's thread, against one frame at 60 Hz. There is no window.

mod common;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use common::{FRAME, median, mix, timed, walled, with_settings};
use cub3d::internal::*;
use glam::IVec2;

const SIZE: IVec2 = IVec2::new(1732, 1000);
const STROKE_COUNT: i32 = 30;

struct Bench {
    app: App,
    host: Host,
    woken: Receiver<()>,
    map_path: PathBuf,
    pixels: Vec<u32>,
    /// The longest that one turn of the frame's thread has taken, in milliseconds.
    longest_turn: f64,
}

impl Bench {
    fn editing(folder: &Path, rows: &str) -> Self {
        let map_path = folder.join("a.cub");
        fs::write(&map_path, with_settings(rows)).unwrap();
        let folders = Folders { working: folder.into(), state: Some(folder.join("state")) };
        let mut worker = Worker::new(vec![Source::File(map_path.clone())], Options::default(), folders);
        let opened = worker.open(0, worker.read_level(0, Purpose::Playing).unwrap());
        let app = App::new(opened, Settings { edit: true, ..Settings::default() });
        let (wake, woken) = channel();
        let host = Host::start(worker, move || _ = wake.send(()));
        Self {
            app,
            host,
            woken,
            map_path,
            pixels: vec![0; SIZE.element_product() as usize],
            longest_turn: 0.0,
        }
    }

    /// Takes the inputs and the host's replies, and draws a frame. Gives the milliseconds that this took.
    fn turn(&mut self, inputs: &[Mouse]) -> f64 {
        let milliseconds = timed(|| {
            for &mouse in inputs {
                self.app.input(Input::Mouse(mouse));
            }
            self.host.exchange(&mut self.app).unwrap();
            self.app.draw(&mut Frame::new(&mut self.pixels, SIZE, SIZE.x as usize));
        });
        self.longest_turn = self.longest_turn.max(milliseconds);
        milliseconds
    }

    fn turn_until(&mut self, holds: impl Fn(&App) -> bool) {
        while !holds(&self.app) {
            self.woken.recv_timeout(Duration::from_secs(60)).unwrap();
            self.turn(&[]);
        }
    }

    /// The map gains a row five times, and then a texture of 3,000 pixels a side.
    fn time_reloads(&mut self, rows: &str, side: usize) {
        for added in 1..=5 {
            fs::write(&self.map_path, with_settings(&(rows[..=side].repeat(added) + rows))).unwrap();
            self.turn_until(|app| app.world().grid().size().y as usize == side + added);
        }
        fs::write(self.map_path.with_file_name("big.xpm"), large_xpm()).unwrap();
        fs::write(&self.map_path, "DO big.xpm\n".to_owned() + &with_settings(rows)).unwrap();
        let door = Legend::built_in().cell_of('D');
        self.turn_until(|app| app.world().look().picture_of(door).unwrap().size == [3000, 3000]);
        report("the longest turn over six reloads", self.longest_turn);
    }

    /// A stroke is pressed, moved and released between two frames.
    fn time_quick_strokes(&mut self) {
        let mut times = Vec::new();
        for number in 0..STROKE_COUNT {
            let [press, motion, release] = stroke_from(IVec2::new(100, 150 + 24 * number));
            let start = Instant::now();
            self.turn(&[press, motion, release]);
            self.turn_until(|app| app.workspace().is_checked());
            times.push(start.elapsed().as_secs_f64() * 1e3);
        }
        report("a stroke, its check and the new frame", median(&times));
    }

    fn time_starts_and_ends(&mut self) {
        let mut starts = Vec::new();
        let mut ends = Vec::new();
        for number in 0..STROKE_COUNT {
            let [press, motion, release] = stroke_from(IVec2::new(500, 150 + 24 * number));
            starts.push(self.turn(&[press, motion]));
            ends.push(self.turn(&[release]));
            self.turn_until(|app| app.workspace().is_checked());
        }
        report("the start of a stroke, with its frame", median(&starts));
        report("the end of a stroke, with its frame", median(&ends));
        report("the longest end of a stroke", ends.into_iter().fold(0.0, f64::max));
    }
}

fn stroke_from(pixel: IVec2) -> [Mouse; 3] {
    let motion = Mouse::Move { to: pixel + IVec2::X * 240, motion: IVec2::ZERO };
    [Mouse::Down(Button::Left, pixel), motion, Mouse::Up(Button::Left)]
}

fn large_xpm() -> String {
    let mut text = String::from("\"3000 3000 2 1\" \"a c red\" \"b c blue\"");
    for y in 0..3000 {
        let row: String = (0..3000).map(|x| ['a', 'b'][mix(x, y) as usize & 1]).collect();
        text += &format!("\"{row}\",\n");
    }
    text
}

fn report(what: &str, milliseconds: f64) {
    println!(
        "  {what:<38} {milliseconds:6.1} ms = {:5.2} frames",
        milliseconds / (FRAME.as_secs_f64() * 1e3)
    );
}

fn main() {
    for side in [300, 4000] {
        let folder = tempfile::tempdir().unwrap();
        let has_a_pillar = |x, y| x % 4 + y % 4 == 0 && mix(x, y).is_multiple_of(3);
        let rows = walled(side, |x, y| if has_a_pillar(x, y) { '1' } else { '0' });
        let mut bench = Bench::editing(folder.path(), &rows);
        println!("{side}x{side}");
        bench.time_reloads(&rows, side);

        // Every check reads a texture again until it is two seconds old.
        std::thread::sleep(Duration::from_millis(2100));
        bench.time_quick_strokes();
        bench.time_starts_and_ends();
        let document = bench.app.workspace().document();
        assert!(document.is_unsaved());
        println!("  {:<38} {} bytes", "the history of all that", document.history_bytes());
    }
}
