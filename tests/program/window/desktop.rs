//! The real program under a real window manager.
//!
//! `make test-sdl2-compat` runs these again, with the SDL2 in the folder that `CUB3D_TEST_SDL` names.

use std::fs::File;
use std::process::{Command, Stdio};

use crate::support::*;
use crate::xvfb::Display;

const SMALL: &str = "--size 800x600";

struct Desktop {
    game: Option<Running>,
    _window_manager: Running,
    display: Display,
    project: Project,
}

impl Desktop {
    fn new() -> Self {
        Self::on(Display::new(1366, 768))
    }

    fn on(display: Display) -> Self {
        let project = Project::with(ROOM);
        // A click would miss a window that is still flying back from its icon.
        let settings = std::fs::read_to_string("/etc/xdg/openbox/rc.xml").expect("openbox is needed");
        project.write("state/openbox/rc.xml", settings.replace("<animateIconify>yes", "<animateIconify>no"));
        let mut openbox = project.command("openbox");
        openbox.env("DISPLAY", &display.name).env("HOME", project.path(""));
        openbox.args(["--sm-disable", "--startup", "touch ready"]);
        let window_manager =
            Running(openbox.stdout(Stdio::null()).stderr(Stdio::null()).spawn().expect("openbox is needed"));
        eventually(|| project.path("ready").exists());
        // A pointer in the middle of the display would move the editor's cursor.
        display.xdotool("mousemove 0 0");
        Self { game: None, _window_manager: window_manager, display, project }
    }

    fn command(&self, command_line: &str) -> Command {
        let mut command = self.project.command("env");
        command.args(command_line.split_whitespace()).env("DISPLAY", &self.display.name);
        command
    }

    fn run(&self, command_line: &str) -> String {
        let outcome = outcome(&mut self.command(command_line));
        assert_eq!(outcome.status, 0, "{command_line}: {}", outcome.err);
        outcome.out
    }

    /// Returns once the game has drawn a frame.
    fn start(&mut self, command_line: &str) {
        let mut command = self.command(command_line);
        if let Some(folder) = std::env::var_os("CUB3D_TEST_SDL") {
            command.env("LD_LIBRARY_PATH", folder);
        }
        // SDL would drop a click that comes within 10 ms of the focus.
        command.env("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1").env("RUST_LOG", "cub3d=trace");
        command.stderr(File::create(self.project.path("log")).unwrap());
        self.game = Some(Running(command.spawn().unwrap()));
        self.wait_for_log("frame: ");
        self.wait_until(|| self.send("getactivewindow getwindowname").ends_with("cub3d"));
    }

    /// Compiles C that replaces functions of a library, and returns the words that load it.
    fn preload(&self, source: &str) -> &'static str {
        self.project.write("preload.c", source);
        self.run("cc -shared -fPIC preload.c -o preload.so");
        "LD_PRELOAD=./preload.so"
    }

    fn send(&self, xdotool_words: &str) -> String {
        self.display.xdotool(xdotool_words)
    }

    /// The left, top, width and height of what lies inside the window's frame.
    fn geometry(&self) -> [i64; 4] {
        let text = self.run(&format!("xwininfo -id {}", self.send("search --onlyvisible --name cub3d$")));
        ["Absolute upper-left X:", "Absolute upper-left Y:", "Width:", "Height:"].map(|label| {
            text.lines().find_map(|line| line.trim().strip_prefix(label)).unwrap().trim().parse().unwrap()
        })
    }

    fn pixel(&self, x: i64, y: i64) -> u32 {
        let [left, top, ..] = self.geometry();
        self.display.pixel((left + x) as u64, (top + y) as u64)
    }

    /// The middle of a cell of `ROOM` on the display, on the plan of a `SMALL` window.
    fn on_plan(&self, x: i64, y: i64) -> (u64, u64) {
        let [left, top, ..] = self.geometry();
        let is_wall = |y: &i64| self.display.pixel((left + 163) as u64, *y as u64) == NORTH;
        let top_of_room = || (top + 150..top + 400).find(is_wall);
        self.wait_until(|| top_of_room().is_some());
        ((left + 163 + 27 * x) as u64, (top_of_room().unwrap() + 27 * y + 13) as u64)
    }

    #[track_caller]
    fn wait_until(&self, condition: impl Fn() -> bool) {
        eventually(|| {
            let log = self.project.read("log");
            assert!(!log.contains("panicked"), "{log}");
            condition()
        });
    }

    #[track_caller]
    fn wait_for_log(&self, words: &str) {
        self.wait_until(|| self.project.read("log").contains(words));
    }

    #[track_caller]
    fn save_and_expect(&self, rows: &str) {
        self.wait_until(|| {
            self.send("key ctrl+s");
            self.project.read("a.cub") == map(rows)
        });
    }

    #[track_caller]
    fn wait_for_size(&self, width: i64, height: i64) {
        self.wait_until(|| self.geometry()[2..] == [width, height]);
        // The game has heard of it once the floor reaches the new corner.
        self.wait_until(|| self.pixel(width - 3, height - 3) == FLOOR);
    }
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn the_window_and_its_frame_fit_a_small_display() {
    let mut desktop = Desktop::new();
    desktop.start("cub3d a.cub");
    desktop.wait_until(|| {
        let [left, top, width, height] = desktop.geometry();
        left >= 0 && top > 10 && left + width <= 1366 && top + height <= 768 && height > 700
    });
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn the_window_grows_with_the_desktops_scale() {
    let mut desktop = Desktop::on(Display::new(2800, 1600));
    desktop.project.write("resources", "Xft.dpi: 144\n");
    desktop.run("xrdb -nocpp -merge resources");
    desktop.start("cub3d a.cub");
    assert_eq!(desktop.geometry()[2..], [2598, 1500]);
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn the_screen_saver_starts_while_the_game_is_open() {
    let mut desktop = Desktop::new();
    desktop.start(&format!("cub3d a.cub {SMALL}"));
    desktop.wait_for_size(800, 600);
    let [left, top, ..] = desktop.geometry();
    desktop.run("xset s noblank s 1");
    desktop.wait_until(|| desktop.display.pixel(left as u64 + 797, top as u64 + 597) != FLOOR);
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn the_first_drag_counts_after_the_focus_has_left_during_a_stroke() {
    let mut desktop = Desktop::new();
    desktop.start(&format!("cub3d --edit a.cub {SMALL}"));
    let window = desktop.send("getactivewindow");
    let (x, y) = desktop.on_plan(1, 3);
    desktop.send(&format!("mousemove {x} {y} mousedown 1 mousemove_relative 27 0"));
    desktop.wait_until(|| desktop.display.pixel(x, y) == NORTH);
    desktop.send(&format!("windowminimize --sync {window}"));
    desktop.wait_until(|| desktop.send(&format!("getwindowname {window}")).starts_with('*'));
    desktop.send(&format!("mouseup 1 windowactivate --sync {window}"));
    let (x, y) = desktop.on_plan(4, 2);
    desktop.send(&format!("mousemove {x} {y} mousedown 1 mousemove_relative 27 0 mouseup 1"));
    desktop.save_and_expect("1111111/1000001/1000111/111N001/1111111");
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn one_key_toggles_full_screen_after_the_window_manager_has() {
    let mut desktop = Desktop::new();
    desktop.start(&format!("cub3d a.cub {SMALL}"));
    let toggle = "wmctrl -r :ACTIVE: -b toggle,fullscreen";
    desktop.run(toggle);
    desktop.wait_for_size(1366, 768);
    assert_eq!(desktop.project.read("state/cub3d/settings.toml"), "");
    desktop.send("key F11");
    desktop.wait_for_size(800, 600);

    desktop.send("key alt+Return");
    desktop.wait_for_size(1366, 768);
    desktop.run(toggle);
    desktop.wait_for_size(800, 600);
    desktop.send("key F11");
    desktop.wait_for_size(1366, 768);
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn caps_lock_is_ctrl_only_where_the_layout_makes_it_so() {
    for (option, rows) in [("caps:ctrl_modifier", ROOM.to_owned()), ("", ROOM.replace("100N", "102N"))] {
        let mut desktop = Desktop::new();
        // The layout is set on the device that xdotool types with, which a first key brings into use.
        desktop.send("key shift");
        desktop.run(&format!("setxkbmap us -option {option}"));
        desktop.start(&format!("cub3d --edit a.cub {SMALL}"));
        // These are the codes of Caps Lock and Z.
        desktop.send("key Left 2 space keydown 66 key 52 keyup 66 key Escape");
        desktop.send("key ctrl+s");
        desktop.wait_for_log(if rows == ROOM { "no changes" } else { "Saved" });
        assert_eq!(desktop.project.read("a.cub"), map(&rows));
    }
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn in_wsl_the_pointer_stays_free_and_a_drag_turns() {
    let mut desktop = Desktop::new();
    desktop.start(&format!("WSL_DISTRO_NAME=Ubuntu cub3d a.cub {SMALL}"));
    desktop.send("mousemove 400 400 click 1 mousemove 1000 400 key m");
    desktop.wait_until(|| desktop.project.read("state/cub3d/settings.toml").contains("minimap"));
    desktop.send("mousemove 5 5");
    assert!(desktop.send("getmouselocation").starts_with("x:5 y:5 "));
    assert_eq!(desktop.pixel(400, 280), NORTH);
    desktop.send("mousemove 400 400 mousedown 1 mousemove 1000 400 mouseup 1");
    desktop.wait_until(|| desktop.pixel(400, 280) == EAST);
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn a_screen_of_30_bits_is_drawn_on() {
    let mut desktop = Desktop::on(Display::with_depth(1366, 768, 30));
    desktop.start(&format!("cub3d a.cub {SMALL}"));
    let is_red = "import -window root -crop 1x1+600+340 -format %[fx:r>0.7&&g<0.2] info:";
    desktop.wait_until(|| desktop.run(is_red) == "1");
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn a_long_text_from_an_input_method_gives_its_whole_characters() {
    // The key A commits eleven kana, which is two bytes more than an event holds. SDL2 itself has room for ten.
    const INPUT_METHOD: &str = r#"
        #define _GNU_SOURCE
        #include <dlfcn.h>
        #include <string.h>
        #include <X11/Xlib.h>
        int Xutf8LookupString(XIC context, XKeyEvent *event, char *text, int room, KeySym *key, Status *status) {
            strcpy(text, event->keycode != 38 ? "" : room > 33 ? "あいうえおかきくけこさ" : "あいうえおかきくけこ");
            return strlen(text);
        }
        void *dlsym(void *library, const char *name) {
            void *(*real)(void *, const char *) = dlvsym(RTLD_NEXT, "dlsym", "GLIBC_2.34");
            return strcmp(name, "Xutf8LookupString") ? real(library, name) : (void *)Xutf8LookupString;
        }"#;
    let mut desktop = Desktop::new();
    let preload = desktop.preload(INPUT_METHOD);
    desktop.start(&format!("{preload} cub3d a.cub {SMALL}"));
    desktop.send("key ctrl+shift+s");
    desktop.wait_until(|| desktop.pixel(797, 597) != FLOOR);
    desktop.send("key ctrl+BackSpace a");
    desktop.send("key Return");
    desktop.wait_until(|| desktop.project.path("あいうえおかきくけこ.cub").exists());
}

#[test]
#[ignore = "needs Xvfb and openbox"]
fn a_pad_with_more_buttons_than_sdl2_knows_still_works() {
    // A virtual pad holds its buttons 21 to 25, and then Start, which pauses.
    const PAD: &str = r#"
        #define _GNU_SOURCE
        #include <dlfcn.h>
        int SDL_JoystickAttachVirtual(int type, int axes, int buttons, int hats);
        void *SDL_JoystickOpen(int index);
        int SDL_JoystickSetVirtualButton(void *pad, int button, unsigned char is_down);
        void SDL_GameControllerUpdate(void) {
            static void *pad;
            static int readings;
            if (!pad) pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(1, 6, 26, 0));
            readings++;
            for (int button = 21; button < 26; button++) SDL_JoystickSetVirtualButton(pad, button, readings > 5);
            SDL_JoystickSetVirtualButton(pad, 6, readings > 10);
            ((void (*)(void))dlsym(RTLD_NEXT, "SDL_GameControllerUpdate"))();
        }"#;
    let mut desktop = Desktop::new();
    let preload = desktop.preload(PAD);
    desktop.start(&format!("{preload} cub3d a.cub {SMALL}"));
    desktop.wait_for_log("Gamepad: ");
    desktop.wait_until(|| ![FLOOR, 0].contains(&desktop.pixel(2, 500)));
}
