//! Follows the solver's route by keys. It knows where the player is from a twin of the game, which gets the same keys.

use std::time::Duration;

use cub3d::internal::{Controls, Folders, Options, Purpose, Source, Worker, World};
use glam::{DVec2, IVec2};
use serde_json::Value;

use crate::browser::Browser;
use crate::support::{CUB3D, Project, outcome};

const KEYS: [&str; 3] = ["w", "ArrowLeft", "ArrowRight"];
const MOST_FRAMES_FOR_A_CELL: usize = 600;

/// The page must have the manual clock.
pub fn win_the_first_level(browser: &mut Browser, project: &Project) {
    let map = concat!(env!("CARGO_MANIFEST_DIR"), "/maps/1-cellar.cub");
    let folders = Folders { working: project.path(""), state: None };
    let worker = Worker::new(vec![Source::File(map.into())], Options::default(), folders);
    let level = worker.read_level(0, Purpose::Playing).unwrap().unwrap();
    let first_line = level.map.rows[0].number as i64;
    let solution = outcome(project.command(CUB3D).args(["solve", map, "--format", "json"])).out;
    let solution: Value = serde_json::from_str(&solution).unwrap();

    let mut twin = World::new(level);
    let mut held = [false; 3];
    for place in solution["route"].as_array().unwrap() {
        let [column, line] = ["column", "line"].map(|name| place[name].as_i64().unwrap());
        let cell = IVec2::new(column as i32 - 1, (line - first_line) as i32);
        for frame in 0.. {
            assert!(frame < MOST_FRAMES_FOR_A_CELL, "stuck before {place}");
            let player = twin.player().unwrap();
            let way: DVec2 = cell.as_dvec2() + 0.5 - player.position;
            if way.length() < 0.3 || twin.progress().is_complete() {
                break;
            }
            if twin.cell_ahead() == Some(cell)
                && twin.door(cell).is_some_and(|door| door.is_shut_or_shutting())
            {
                twin.use_what_is_ahead();
                browser.press(" ");
            }
            let angle = player.direction().angle_to(way);
            let wanted = [angle.abs() < 0.3, angle < -0.05, angle > 0.05];
            for index in (0..KEYS.len()).filter(|&index| wanted[index] != held[index]) {
                browser.key(KEYS[index], wanted[index]);
            }
            held = wanted;
            let [forward, left, right] = wanted.map(f64::from);
            twin.advance(
                Duration::from_millis(16),
                Controls { forward, turn: right - left, ..Controls::default() },
            )
            .for_each(drop);
            browser.value_of("step(1)");
        }
    }
}
