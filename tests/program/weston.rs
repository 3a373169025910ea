//! A headless Weston of the test's own, which takes keys and clicks, and whose pixels can be read.

use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use image::RgbImage;

use crate::support::*;

/// Each point of the desktop is this many pixels wide and high.
pub const SCALE: u32 = 2;
/// The whole desktop has this colour.
pub const BACKGROUND: u32 = 0xFF00FF;

const SOCKET: &str = "wayland-test";
/// `BTN_LEFT` of `linux/input-event-codes.h`.
const LEFT_BUTTON: u32 = 0x110;

/// The values are those of `linux/input-event-codes.h`.
#[derive(Clone, Copy)]
pub enum Key {
    Escape = 1,
    Tab = 15,
    W = 17,
    R = 19,
    Control = 29,
    S = 31,
}

pub struct Weston {
    server: Running,
    folder: Project,
}

impl Weston {
    /// The size is in points.
    pub fn new(width: u32, height: u32) -> Self {
        let folder = Project::new();
        build_seat_module(&folder);
        let shell_settings = "panel-position=none\nstartup-animation=none\nlocking=false";
        let settings = format!(
            "[shell]\n{shell_settings}\nbackground-color=0xFF{BACKGROUND:06X}\n[input-method]\npath=\n"
        );
        folder.write("weston.ini", settings);

        let mut command = folder.command("weston");
        command.env("XDG_RUNTIME_DIR", folder.path(""));
        // Only with `--debug` may a client take a screenshot.
        command.args(["--backend=headless-backend.so", "--use-pixman", "--debug", "--idle-time=0"]);
        command.args([format!("--width={width}"), format!("--height={height}"), format!("--scale={SCALE}")]);
        command.arg(format!("--socket={SOCKET}"));
        command.arg(format!("--config={}", folder.path("weston.ini").display()));
        command.arg(format!("--modules={}", folder.path("seat.so").display()));
        command.stdin(Stdio::piped()).stderr(File::create(folder.path("log")).unwrap());

        let weston = Self { server: Running(command.spawn().expect("Weston is needed")), folder };
        eventually(|| weston.socket().exists());
        eventually(|| weston.screenshot().pixels().next().map(packed) == Some(BACKGROUND));
        weston
    }

    fn socket(&self) -> PathBuf {
        self.folder.path(SOCKET)
    }

    /// Makes the command a client of this Weston.
    pub fn connect(&self, command: &mut Command) {
        command.env("XDG_RUNTIME_DIR", self.folder.path("")).env("WAYLAND_DISPLAY", SOCKET);
    }

    pub fn screenshot(&self) -> RgbImage {
        let pictures = tempfile::tempdir().unwrap();
        let mut command = self.folder.command("weston-screenshooter");
        self.connect(&mut command);
        let shot = outcome(command.env("XDG_PICTURES_DIR", pictures.path()).current_dir(pictures.path()));
        assert_eq!(shot.status, 0, "{}{}", shot.err, self.folder.read("log"));
        let file = fs::read_dir(pictures.path()).unwrap().next().unwrap().unwrap();
        image::open(file.path()).unwrap().into_rgb8()
    }

    pub fn press(&self, key: Key) {
        self.send("key", key as u32, 1);
    }

    pub fn release(&self, key: Key) {
        self.send("key", key as u32, 0);
    }

    pub fn tap(&self, key: Key) {
        self.press(key);
        self.release(key);
    }

    /// The place is given in the pixels of a screenshot.
    pub fn click(&self, x: u32, y: u32) {
        self.send("move", x / SCALE, y / SCALE);
        self.send("button", LEFT_BUTTON, 1);
        self.send("button", LEFT_BUTTON, 0);
    }

    fn send(&self, kind: &str, first: u32, second: u32) {
        let mut input = self.server.0.stdin.as_ref().unwrap();
        input.write_all(format!("{kind} {first} {second}\n").as_bytes()).unwrap();
    }
}

fn build_seat_module(folder: &Project) {
    // This prints "weston 10.0.1", and the library is named for the first number.
    let version = outcome(folder.command("weston").arg("--version")).out;
    let library = format!("libweston-{}", version.split([' ', '.']).nth(1).unwrap());
    let flags =
        outcome(folder.command("pkg-config").args(["--cflags", "--libs", &library, "wayland-server"]));
    assert_eq!(flags.status, 0, "{}", flags.err);

    folder.write("seat.c", include_str!("weston_seat.c"));
    let mut compiler = folder.command("cc");
    compiler.args(["-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "seat.c", "-o", "seat.so"]);
    let compiled = outcome(compiler.args(flags.out.split_whitespace()));
    assert_eq!(compiled.status, 0, "{}", compiled.err);
}
