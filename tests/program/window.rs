//! The real program in a real window, which fills an 800x600 display.

use std::fs::File;

use crate::support::*;
use crate::xvfb::{Display, signal};

const FLOOR: u32 = 64;
/// On the editor's plan.
const PLAN_WALL: u32 = 0xB9C0CC;
const PLAN_ITEM: u32 = 0xFFD25A;

struct Window {
    game: Running,
    display: Display,
    project: Project,
}

impl Window {
    fn on(rows: &str, flags: &[&str]) -> Self {
        Self::open(Project::with(rows), Display::new(800, 600), flags)
    }

    fn open(project: Project, display: Display, flags: &[&str]) -> Self {
        let log = File::create(project.path("log")).unwrap();
        let game = project
            .command(CUB3D)
            .env("DISPLAY", &display.name)
            .arg("a.cub")
            .args(flags)
            .stderr(log)
            .spawn()
            .unwrap();
        let window = Self { game: Running(game), display, project };
        window.until_title("a.cub - cub3d");
        eventually(|| window.display.pixel(400, 590) != 0);
        window
    }

    fn send(&self, words: &str) {
        self.display.xdotool(words);
    }

    #[track_caller]
    fn until_title(&self, title: &str) {
        eventually(|| self.display.xdotool("search --onlyvisible --name cub3d getwindowname") == title);
    }

    #[track_caller]
    fn until_pixel(&self, (x, y): (u64, u64), color: u32) {
        eventually(|| self.display.pixel(x, y) == color);
    }

    #[track_caller]
    fn until_saved(&self, rows: &str) {
        eventually(|| self.project.read("a.cub") == map(rows));
    }

    #[track_caller]
    fn until_logged(&self, words: &str) {
        eventually(|| self.project.read("log").contains(words));
    }
}

/// The middle of a cell of `ROOM`, on the plan: 27 pixels a cell, centred on (244, 294).
fn on_plan(x: u64, y: u64) -> (u64, u64) {
    (163 + 27 * x, 240 + 27 * y)
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn play_reload_paint_and_save() {
    let mut window = Window::on(ROOM, &[]);
    // The north wall is 2.5 cells away, on rows 180 to 420.
    window.until_pixel((400, 415), NORTH);
    window.until_pixel((400, 425), FLOOR);
    window.send("keydown w");
    window.until_pixel((400, 20), NORTH);
    window.send("keyup w keydown Right");
    window.until_pixel((400, 280), EAST);
    window.send("keyup Right key r");
    window.until_pixel((400, 425), FLOOR);

    window.project.write("a.cub", map(&ROOM.replacen("1000001", "1111111", 1)));
    window.until_pixel((400, 425), NORTH);
    window.project.write("north.xpm", xpm(0x808000));
    window.until_pixel((400, 425), 0x808000);
    window.project.write("a.cub", map(LEAKY));
    window.until_logged("a.cub:9:7: error[leak]");
    window.until_pixel((400, 425), 0x808000);
    window.project.write("a.cub", map(ROOM));
    window.until_pixel((400, 425), FLOOR);

    window.send("key Tab Up space");
    window.until_title("*a.cub - cub3d");
    // The 3D view beside the plan is all wall now.
    window.until_pixel((644, 40), 0x808000);
    window.send("key ctrl+s");
    window.until_saved("1111111/1000001/1001001/100N001/1111111");
    window.until_title("a.cub - cub3d");
    window.send("key Escape Escape");
    eventually(|| window.game.0.try_wait().unwrap().is_some_and(|status| status.success()));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_mouse_turns_and_a_resize_keeps_the_proportions() {
    let window = Window::on(ROOM, &[]);
    window.send("search --name cub3d windowsize 600 300");
    // Half as high: rows 90 to 210.
    window.until_pixel((300, 95), NORTH);
    window.until_pixel((300, 215), FLOOR);
    window.send("mousemove 300 150 click 1");
    eventually(|| {
        window.send("mousemove_relative 60 0");
        window.display.pixel(300, 130) == EAST
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_mouse_drag_paints_and_merges_with_a_save_from_outside() {
    let window = Window::on(ROOM, &["--edit"]);
    let [(x, y), (end, _)] = [on_plan(1, 2), on_plan(4, 2)];
    window.send(&format!("mousemove {x} {y} mousedown 1 mousemove {end} {y} mouseup 1"));
    window.until_title("*a.cub - cub3d");
    window.until_pixel(on_plan(2, 2), PLAN_WALL);
    window.project.write("a.cub", map("1111111/1010101/1000001/1000021/100N001/1111111"));
    window.until_logged("Merged with a.cub");
    window.send("key ctrl+s");
    window.until_saved("1111111/1010101/1000001/1111121/100N001/1111111");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn unsaved_edits_come_back_after_each_signal() {
    for name in ["KILL", "TERM", "INT"] {
        let window = Window::on(ROOM, &["--edit"]);
        window.send("key Left 2 space");
        window.until_pixel(on_plan(2, 3), PLAN_ITEM);
        window.until_title("*a.cub - cub3d");
        let Window { mut game, display, project } = window;
        let is_kept = || {
            std::fs::read_dir(project.path("state/cub3d"))
                .into_iter()
                .flatten()
                .flatten()
                .any(|file| file.path().extension() == Some("json".as_ref()))
        };
        eventually(|| name != "KILL" || is_kept());
        signal(&game.0, name);
        eventually(|| game.0.try_wait().unwrap().is_some());
        assert_eq!(project.read("a.cub"), map(ROOM));

        let window = Window::open(project, display, &[]);
        window.send("key Return");
        window.until_title("*a.cub - cub3d");
        window.send("key ctrl+s");
        window.until_saved(&ROOM.replace("100N", "102N"));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn azerty_walks_by_position_and_undoes_by_letter() {
    let (project, display) = (Project::with(ROOM), Display::new(800, 600));
    // The layout is set on the device that xdotool types with, which a first key brings into use.
    display.xdotool("key shift");
    assert_eq!(outcome(project.command("setxkbmap").env("DISPLAY", &display.name).arg("fr")).status, 0);
    let window = Window::open(project, display, &[]);
    window.send("keydown z");
    window.until_pixel((400, 20), NORTH);
    window.send("keyup z key Tab Left space");
    window.until_title("*a.cub - cub3d");
    window.send("key ctrl+z");
    window.until_title("a.cub - cub3d");
}
