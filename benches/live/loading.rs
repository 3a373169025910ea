//! The time from the start of the game to its first frame, on a map with four XPMs.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use crate::common::{median, mix, timed, walled};
use crate::processes::Game;
use crate::wait_until;
use crate::xvfb::Display;

const MAP_NAME: &str = "xpm.cub";
const STARTS: usize = 9;
/// Every texel has this much red, so a wall shows it from any distance, and a stand-in does not.
const RED: u32 = 200;
const CODE_CHARACTERS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-";

struct XpmShape {
    side: usize,
    color_count: usize,
    code_length: u32,
}

pub fn report_loading(display: &Display, folder: &Path) {
    // The smallest shows what a start costs whatever the textures.
    for shape in [
        XpmShape { side: 64, color_count: 16, code_length: 1 },
        XpmShape { side: 1024, color_count: 256, code_length: 2 },
        XpmShape { side: 2048, color_count: 20_000, code_length: 3 },
    ] {
        save_map(folder, &shape);
        let times: Vec<f64> = (0..STARTS).map(|_| time_to_first_frame(display, folder)).collect();
        let XpmShape { side, color_count, .. } = shape;
        println!(
            "first frame with four XPMs of {side}x{side}, {color_count} colours: {:.0} ms",
            median(&times)
        );
    }
}

fn time_to_first_frame(display: &Display, folder: &Path) -> f64 {
    // The pixel lies just beside the crosshair.
    let is_wall_shown = || display.pixel(900, 520) >> 16 == RED;
    wait_until(|| !is_wall_shown());
    let mut game = None;
    timed(|| {
        game = Some(Game::spawn(display, folder, &[MAP_NAME]));
        wait_until(is_wall_shown);
    })
}

fn save_map(folder: &Path, shape: &XpmShape) {
    let mut map = String::new();
    for (number, key) in ["NO", "SO", "WE", "EA"].into_iter().enumerate() {
        fs::write(folder.join(format!("{key}.xpm")), xpm_of_noise(shape, number)).unwrap();
        writeln!(map, "{key} ./{key}.xpm").unwrap();
    }
    writeln!(map, "F 0,0,0\nC 0,0,0\n").unwrap();
    map.push_str(&walled(9, |_, _| '0'));
    fs::write(folder.join(MAP_NAME), map).unwrap();
}

fn xpm_of_noise(&XpmShape { side, color_count, code_length }: &XpmShape, seed: usize) -> String {
    let codes: Vec<String> = (0..color_count).map(|index| code_of_color(index, code_length)).collect();
    let mut text =
        format!("/* XPM */\nstatic char *noise[] = {{\n\"{side} {side} {color_count} {code_length}\",\n");
    for (index, code) in codes.iter().enumerate() {
        writeln!(text, "\"{code} c #{RED:02X}{:04X}\",", mix(index, seed) & 0xFFFF).unwrap();
    }
    for y in 0..side {
        let row: String =
            (0..side).map(|x| codes[mix(x, y + seed) as usize % color_count].as_str()).collect();
        writeln!(text, "\"{row}\",").unwrap();
    }
    text + "};\n"
}

fn code_of_color(index: usize, code_length: u32) -> String {
    let base = CODE_CHARACTERS.len();
    (0..code_length).map(|place| char::from(CODE_CHARACTERS[index / base.pow(place) % base])).collect()
}
