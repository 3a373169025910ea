//! The real program in a real window, which fills an 800x600 display.

mod desktop;
mod sound;

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt;
use std::process::{ExitStatus, Stdio};

use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGTERM};

use crate::support::*;
use crate::xvfb::{Display, signal};

const SAVED_TITLE: &str = "a.cub - cub3d";
const UNSAVED_TITLE: &str = "*a.cub - cub3d";

struct Window {
    game: Running,
    display: Display,
    project: Project,
}

impl Window {
    fn playing(rows: &str) -> Self {
        Self::open(Project::with(rows), Display::new(800, 600), "cub3d a.cub")
    }

    fn editing(rows: &str) -> Self {
        Self::open(Project::with(rows), Display::new(800, 600), "cub3d --edit a.cub")
    }

    /// The command line must end by running `cub3d` in the same process.
    fn open(project: Project, display: Display, command_line: &str) -> Self {
        // The tests themselves may run with some signals ignored, which the game would inherit.
        let mut command = project.command("env");
        command.arg("--default-signal").args(command_line.split(' '));
        // SDL takes a click within 10 ms of the window's opening for the one that gave it the focus, and drops it.
        command.env("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1");
        command.env("DISPLAY", &display.name).stderr(File::create(project.path("log")).unwrap());
        let window = Self { game: Running(command.spawn().unwrap()), display, project };
        window.wait_for_title(SAVED_TITLE);
        eventually(|| window.display.pixel(400, 590) != 0);
        window
    }

    fn send(&self, xdotool_words: &str) {
        self.display.xdotool(xdotool_words);
    }

    /// Paints an item to the left of the spawn of `ROOM`.
    fn paint_an_item(&self) {
        self.send("key Left 2 space");
        let (x, y) = self.on_plan(2, 3);
        // The coin has more red than the floor.
        eventually(|| self.display.pixel(x, y) >> 16 > 0x80);
        self.wait_for_title(UNSAVED_TITLE);
    }

    /// The middle of a cell of `ROOM` on the plan. The toolbar's height is not assumed: the room's top is looked for.
    fn on_plan(&self, x: u64, y: u64) -> (u64, u64) {
        const CELL_SIDE: u64 = 27;
        const MIDDLE_OF_FIRST_COLUMN: u64 = 163;
        let top_of_room = || (150..400).find(|&y| self.display.pixel(MIDDLE_OF_FIRST_COLUMN, y) == NORTH);
        eventually(|| top_of_room().is_some());
        (MIDDLE_OF_FIRST_COLUMN + CELL_SIDE * x, top_of_room().unwrap() + CELL_SIDE * y + CELL_SIDE / 2)
    }

    #[track_caller]
    fn wait_for_title(&self, title: &str) {
        eventually(|| self.display.xdotool("search --onlyvisible --name cub3d getwindowname") == title);
    }

    #[track_caller]
    fn wait_for_pixel(&self, (x, y): (u64, u64), color: u32) {
        eventually(|| self.display.pixel(x, y) == color);
    }

    #[track_caller]
    fn wait_for_saved_rows(&self, rows: &str) {
        eventually(|| self.project.read("a.cub") == map(rows));
    }

    #[track_caller]
    fn wait_for_log(&self, words: &str) {
        eventually(|| self.project.read("log").contains(words));
    }

    #[track_caller]
    fn wait_for_exit(&mut self) -> ExitStatus {
        eventually(|| self.game.0.try_wait().unwrap().is_some());
        self.game.0.wait().unwrap()
    }

    fn has_recovery_file(&self) -> bool {
        let Ok(entries) = fs::read_dir(self.project.path("state/cub3d")) else { return false };
        entries.flatten().any(|entry| entry.path().extension() == Some("json".as_ref()))
    }

    /// Another program owns the clipboard, and offers these bytes, for as long as the result is kept.
    fn offer_on_clipboard(&self, bytes: &[u8]) -> Running {
        self.project.write("clipboard", bytes);
        let mut xclip = self.project.command("xclip");
        xclip.args(["-quiet", "-selection", "clipboard", "clipboard"]).env("DISPLAY", &self.display.name);
        let owner = Running(xclip.stderr(Stdio::null()).spawn().expect("xclip is needed"));
        eventually(|| self.clipboard() == bytes);
        owner
    }

    fn clipboard(&self) -> Vec<u8> {
        let mut xclip = self.project.command("xclip");
        xclip.args(["-out", "-selection", "clipboard"]).env("DISPLAY", &self.display.name);
        xclip.output().expect("xclip is needed").stdout
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn play_reload_paint_and_save() {
    const NEW_NORTH: u32 = 0x808000;
    let mut window = Window::playing(ROOM);
    // The north wall is 2.5 cells away, on rows 180 to 420.
    window.wait_for_pixel((400, 415), NORTH);
    window.wait_for_pixel((400, 425), FLOOR);
    window.send("keydown w");
    window.wait_for_pixel((400, 20), NORTH);
    window.send("keyup w keydown Right");
    window.wait_for_pixel((400, 280), EAST);
    window.send("keyup Right key r");
    window.wait_for_pixel((400, 425), FLOOR);

    window.project.write("a.cub", map(&ROOM.replacen("1000001", "1111111", 1)));
    window.wait_for_pixel((400, 425), NORTH);
    window.project.write("north.xpm", xpm(NEW_NORTH));
    window.wait_for_pixel((400, 425), NEW_NORTH);
    window.project.write("a.cub", map(LEAKY));
    window.wait_for_log("a.cub:9:7: error[leak]");
    window.wait_for_pixel((400, 425), NEW_NORTH);
    window.project.write("a.cub", map(ROOM));
    window.wait_for_pixel((400, 425), FLOOR);

    window.send("key Tab Up space");
    window.wait_for_title(UNSAVED_TITLE);
    // The 3D view beside the plan is all wall now.
    window.wait_for_pixel((644, 40), NEW_NORTH);
    window.send("key ctrl+s");
    window.wait_for_saved_rows("1111111/1000001/1001001/100N001/1111111");
    window.wait_for_title(SAVED_TITLE);
    window.send("key Escape Escape");
    assert!(window.wait_for_exit().success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_mouse_turns_and_a_resize_keeps_the_proportions() {
    let window = Window::playing(ROOM);
    window.send("search --name cub3d windowsize 600 300");
    // The wall is half as high now, on rows 90 to 210.
    window.wait_for_pixel((300, 95), NORTH);
    window.wait_for_pixel((300, 215), FLOOR);
    window.send("mousemove 300 150 click 1");
    eventually(|| {
        window.send("mousemove_relative 60 0");
        window.display.pixel(300, 130) == EAST
    });
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_mouse_drag_paints_and_merges_with_a_save_from_outside() {
    let window = Window::editing(ROOM);
    let (start_x, y) = window.on_plan(1, 2);
    let (end_x, _) = window.on_plan(4, 2);
    window.send(&format!("mousemove {start_x} {y} mousedown 1 mousemove {end_x} {y} mouseup 1"));
    window.wait_for_title(UNSAVED_TITLE);
    window.wait_for_pixel(window.on_plan(2, 2), NORTH);
    window.project.write("a.cub", map("1111111/1111111/1000001/1000001/100N021/1111111"));
    window.wait_for_log("Merged with a.cub");
    window.send("key ctrl+s");
    window.wait_for_saved_rows("1111111/1111111/1000001/1111101/100N021/1111111");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_game_dies_of_each_signal_and_its_unsaved_edits_come_back() {
    for (name, number) in [("KILL", SIGKILL), ("TERM", SIGTERM), ("INT", SIGINT), ("HUP", SIGHUP)] {
        let mut window = Window::editing(ROOM);
        window.paint_an_item();
        if number == SIGKILL {
            eventually(|| window.has_recovery_file());
        }
        signal(&window.game.0, name);
        assert_eq!(window.wait_for_exit().signal(), Some(number));
        assert_eq!(window.project.read("a.cub"), map(ROOM));

        let window = Window::open(window.project, window.display, "cub3d a.cub");
        window.send("key Return");
        window.wait_for_title(UNSAVED_TITLE);
        window.send("key ctrl+s");
        window.wait_for_saved_rows(&ROOM.replace("100N", "102N"));
    }
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let mut window = Window::open(Project::with(ROOM), Display::new(800, 600), "nohup cub3d a.cub");
    // The game dies of the first signal that it catches, and of two that are pending SIGHUP comes first.
    signal(&window.game.0, "HUP");
    signal(&window.game.0, "TERM");
    assert_eq!(window.wait_for_exit().signal(), Some(SIGTERM));
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_save_past_the_limit_on_file_size_fails_and_keeps_the_edits() {
    let project = Project::new();
    let text = format!("# {}\n{}", "-".repeat(20_000), map(ROOM));
    project.write("a.cub", &text);
    let window = Window::open(project, Display::new(800, 600), "prlimit --fsize=10000 cub3d --edit a.cub");
    window.paint_an_item();
    window.send("key ctrl+s");
    window.wait_for_log("file too large");
    window.send("key ctrl+z");
    window.wait_for_title(SAVED_TITLE);
    assert_eq!(window.project.read("a.cub"), text);
}

#[test]
fn a_command_that_writes_past_the_limit_on_file_size_says_so() {
    let project = Project::with(ROOM);
    let script = "ulimit -f 1; exec cub3d render a.cub -o a.bmp";
    let output = project.command("sh").args(["-c", script]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(String::from_utf8(output.stderr).unwrap(), "Error\na.bmp cannot be written: file too large\n");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_error_is_the_first_line_whatever_the_libraries_print() {
    for driver in ["", "wayland"] {
        let project = Project::with(ROOM);
        let mut command = project.command(CUB3D);
        command.arg("a.cub").env_remove("XDG_RUNTIME_DIR").env("SDL_VIDEODRIVER", driver);
        let message = String::from_utf8(command.output().unwrap().stderr).unwrap();
        assert!(message.starts_with("Error\nthere is no display"), "{message}");
    }
}

#[test]
#[cfg(not(feature = "bundled"))]
#[ignore = "needs a shared SDL2"]
fn an_sdl_that_was_built_with_no_desktop_driver_is_named_as_the_cause() {
    const CAUSE: &str = "built without X11 and Wayland";
    let project = Project::with(ROOM);
    assert!(!project.run("a.cub").err.contains(CAUSE));

    project.write("blind.c", "const char *SDL_GetVideoDriver(int index) { return \"dummy\"; }");
    let compiled = outcome(project.command("cc").args(["-shared", "-fPIC", "blind.c", "-o", "blind.so"]));
    assert_eq!(compiled.status, 0, "{}", compiled.err);
    let message = outcome(project.command(CUB3D).arg("a.cub").env("LD_PRELOAD", "./blind.so")).err;
    assert!(message.contains(CAUSE), "{message}");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_display_with_no_graphics_card_gets_the_software_copy() {
    let command_line = "RUST_LOG=cub3d=debug cub3d a.cub";
    let window = Window::open(Project::with(ROOM), Display::new(800, 600), command_line);
    window.wait_for_log("on x11: software");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn cells_go_to_the_clipboard_and_come_from_it() {
    let window = Window::editing(ROOM);
    window.send("key shift+Left ctrl+c");
    eventually(|| window.clipboard().trim_ascii_end() == b"0N");

    let _owner = window.offer_on_clipboard(b"121\n");
    window.send("key Up ctrl+v ctrl+s");
    window.wait_for_saved_rows("1111111/1000001/1012101/100N001/1111111");
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_clipboard_that_cannot_be_read_is_told_of_and_the_game_goes_on() {
    let huge_text = format!("{}\n", "1".repeat(1100)).repeat(1100);
    for (bytes, reason) in
        [(&b"// cr\xe9e\n111\n"[..], "not UTF-8"), (huge_text.as_bytes(), "its text is too large")]
    {
        let window = Window::editing(ROOM);
        let _owner = window.offer_on_clipboard(bytes);
        window.send("key ctrl+v");
        window.wait_for_log(reason);
        window.paint_an_item();
        assert!(!window.project.read("log").contains("panicked"));
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_copy_that_the_x_server_would_refuse_is_kept_within_the_game() {
    // With its line ends, the text is just over the 16 MB of one request.
    const SIDE: usize = 4096;
    let mut rows = vec!["1".repeat(SIDE); SIDE];
    rows[SIDE / 2].replace_range(SIDE / 2..=SIDE / 2, "N");
    let window = Window::editing(&rows.join("/"));
    // The map shrinks around the spawn, and the drag goes right across it.
    window.send("key Home minus minus minus minus");
    window.send(
        "mousemove 80 120 keydown shift mousedown 1 mousemove 799 599 mouseup 1 keyup shift key ctrl+c",
    );
    window.wait_for_log("Too many cells for the system's clipboard");
    eventually(|| window.clipboard().starts_with(b"(cub3d holds these cells"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn azerty_walks_by_position_and_undoes_by_letter() {
    let project = Project::with(ROOM);
    let display = Display::new(800, 600);
    // The layout is set on the device that xdotool types with, which a first key brings into use.
    display.xdotool("key shift");
    assert!(project.command("setxkbmap").env("DISPLAY", &display.name).arg("fr").status().unwrap().success());

    let window = Window::open(project, display, "cub3d a.cub");
    window.send("keydown z");
    window.wait_for_pixel((400, 20), NORTH);
    window.send("keyup z key Tab Left space");
    window.wait_for_title(UNSAVED_TITLE);
    window.send("key ctrl+z");
    window.wait_for_title(SAVED_TITLE);
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_setting_lasts_to_the_next_game_and_a_flag_wins_over_it() {
    const SETTINGS: &str = "state/cub3d/settings.toml";
    let mut window = Window::playing(ROOM);
    window.send("key p Down Down Return Right Right Right Right Right Escape");
    assert!(window.wait_for_exit().success());
    assert_eq!(window.project.read(SETTINGS), "version = 1\nfield_of_view = 90.0\n");

    // At 90 degrees the north wall ends on row 379, and at 50 on row 470.
    let window = Window::open(window.project, window.display, "cub3d a.cub");
    window.wait_for_pixel((400, 375), NORTH);
    window.wait_for_pixel((400, 385), FLOOR);
    drop(window.game);
    let window = Window::open(window.project, window.display, "cub3d . --fov 50");
    window.wait_for_pixel((400, 465), NORTH);
    window.send("key m");
    eventually(|| window.project.read(SETTINGS) == "version = 1\nfield_of_view = 90.0\nminimap = false\n");
}
