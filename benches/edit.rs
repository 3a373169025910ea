//! What editing and reloading cost the frame's thread, against one frame at 60 Hz. There is no window.

mod common;

use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use common::{FRAME, median, mix, timed, walled, with_settings};
use cub3d::internal::*;
use glam::IVec2;

const SIZE: IVec2 = IVec2::new(1732, 1000);

struct Bench {
    app: App,
    host: Host,
    woken: Receiver<()>,
    pixels: Vec<u32>,
    /// Milliseconds of each turn that the frame's thread took.
    turns: Vec<f64>,
}

impl Bench {
    fn turn(&mut self, inputs: &[Input]) {
        self.turns.push(timed(|| {
            inputs.iter().for_each(|input| self.app.input(input.clone()));
            self.host.exchange(&mut self.app).unwrap();
            self.app.draw(&mut Frame::new(&mut self.pixels, SIZE, SIZE.x as usize));
        }));
    }

    fn until(&mut self, holds: impl Fn(&App) -> bool) {
        while !holds(&self.app) {
            self.woken.recv_timeout(Duration::from_secs(60)).unwrap();
            self.turn(&[]);
        }
    }

    fn longest_turn(&mut self) -> f64 {
        self.turns.drain(..).fold(0.0, f64::max)
    }
}

fn in_frames(milliseconds: f64) -> String {
    format!("{milliseconds:6.1} ms = {:5.2} frames", milliseconds / (FRAME.as_secs_f64() * 1e3))
}

fn main() {
    for side in [300, 4000] {
        let folder = tempfile::tempdir().unwrap();
        let (path, rows) = (
            folder.path().join("a.cub"),
            walled(side, |x, y| if x % 4 + y % 4 == 0 && mix(x, y).is_multiple_of(3) { '1' } else { '0' }),
        );
        std::fs::write(&path, with_settings(&rows)).unwrap();
        let folders = Folders { working: folder.path().into(), state: Some(folder.path().join("state")) };
        let mut worker = Worker::new(vec![Source::File(path.clone())], Options::default(), folders);
        let app = App::new(
            worker.open(0, worker.read_level(0, Purpose::Playing).unwrap()),
            Settings { edit: true, ..Settings::default() },
        );
        let (wake, woken) = channel();
        let host = Host::start(worker, move || _ = wake.send(()));
        let mut bench =
            Bench { app, host, woken, pixels: vec![0; SIZE.element_product() as usize], turns: Vec::new() };
        println!("{side}x{side}");

        // A row more each time, and then a texture of 3,000 pixels a side.
        for added in 1..=5 {
            std::fs::write(&path, with_settings(&(rows[..=side].repeat(added) + &rows))).unwrap();
            bench.until(|app| app.world().grid().size().y as usize == side + added);
        }
        let row = |y| {
            format!("\"{}\",\n", (0..3000).map(|x| ['a', 'b'][mix(x, y) as usize & 1]).collect::<String>())
        };
        std::fs::write(
            folder.path().join("big.xpm"),
            "\"3000 3000 2 1\" \"a c red\" \"b c blue\"".to_owned() + &(0..3000).map(row).collect::<String>(),
        )
        .unwrap();
        std::fs::write(&path, "DO big.xpm\n".to_owned() + &with_settings(&rows)).unwrap();
        bench.until(|app| {
            app.world().look().picture_of(Legend::built_in().cell_of('D')).unwrap().size == [3000, 3000]
        });
        println!("  the longest turn over six reloads      {}", in_frames(bench.longest_turn()));

        // Every check reads a texture again until it is two seconds old.
        std::thread::sleep(Duration::from_millis(2100));
        let mut strokes = Vec::new();
        for stroke in 0..30 {
            let (from, start) = (IVec2::new(100, 100 + 24 * stroke), Instant::now());
            bench.turn(&[
                Input::Mouse(Mouse::Down(Button::Left, from)),
                Input::Mouse(Mouse::Move { to: from + IVec2::X * 240, sideways: 0 }),
                Input::Mouse(Mouse::Up(Button::Left)),
            ]);
            bench.until(|app| app.workspace().is_checked());
            strokes.push(start.elapsed().as_secs_f64() * 1e3);
        }
        assert!(bench.app.workspace().document().is_unsaved());
        println!("  a stroke, its check and the new frame  {}", in_frames(median(&strokes)));
        println!("  the longest turn over 30 strokes       {}", in_frames(bench.longest_turn()));
        println!(
            "  the history of all that                {} bytes",
            bench.app.workspace().document().history_bytes()
        );
    }
}
