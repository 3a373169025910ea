//! What the tests of the whole program share.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

pub const CUB3D: &str = env!("CARGO_BIN_EXE_cub3d");

/// The colours of a map that `map` makes. Every wall but the north one has the colour `EAST`.
pub const NORTH: u32 = 0xC02020;
pub const EAST: u32 = 0x20C020;
pub const FLOOR: u32 = 0x000040;
pub const CEILING: u32 = 0x000080;

pub const ROOM: &str = "1111111/1000001/1000001/100N001/1111111";
pub const LEAKY: &str = "1111111/1000000/1000001/100N001/1111111";

/// A whole map, from rows that have a `/` between them. The first row is line 8.
pub fn map(rows: &str) -> String {
    let settings = "NO north.xpm\nSO east.xpm\nWE east.xpm\nEA east.xpm\nF 0,0,64\nC 0,0,128\n";
    format!("{settings}\n{}\n", rows.replace('/', "\n"))
}

/// A texture of one pixel.
pub fn xpm(color: u32) -> String {
    format!("\"1 1 1 1\",\n\". c #{color:06X}\",\n\".\"\n")
}

/// A folder with two textures, in which the program runs with no display.
pub struct Project {
    folder: tempfile::TempDir,
}

/// How a program ended, and what it wrote to standard output and standard error.
pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Project {
    pub fn new() -> Self {
        let project = Self { folder: tempfile::tempdir().unwrap() };
        project.write("north.xpm", xpm(NORTH));
        project.write("east.xpm", xpm(EAST));
        project
    }

    /// A project whose `a.cub` has these rows.
    pub fn with(rows: &str) -> Self {
        let project = Self::new();
        project.write("a.cub", map(rows));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// A file that is not there yet reads as empty.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// The command runs in the project, finds `cub3d` by name, and keeps away from the user's display, speakers and files.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.folder.path()).env("PATH", search_path_with_cub3d());
        for name in
            ["XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"]
        {
            command.env(name, self.path("state"));
        }
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "RUST_LOG", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command.env("SDL_AUDIODRIVER", "dummy");
        command
    }

    /// Runs `cub3d` with arguments that have spaces between them.
    pub fn run(&self, arguments: &str) -> Outcome {
        outcome(self.command(CUB3D).args(arguments.split_whitespace()))
    }

    pub fn picture(&self, name: &str) -> image::RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }
}

fn search_path_with_cub3d() -> OsString {
    let mut folders = vec![Path::new(CUB3D).parent().unwrap().to_path_buf()];
    folders.extend(std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()));
    std::env::join_paths(folders).unwrap()
}

/// Runs the command to its end. One that a signal ends has the status -1.
pub fn outcome(command: &mut Command) -> Outcome {
    let output = match command.output() {
        Ok(output) => output,
        Err(error) => panic!("{:?} is needed: {error}", command.get_program()),
    };
    Outcome {
        status: output.status.code().unwrap_or(-1),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// A pixel as 0xRRGGBB.
pub fn packed(pixel: &image::Rgb<u8>) -> u32 {
    let [red, green, blue] = pixel.0;
    u32::from_be_bytes([0, red, green, blue])
}

/// Waits until the condition holds. The deadline only ends a test that has failed.
#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !condition() {
        assert!(Instant::now() < deadline, "it never came about");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A process that ends with the test, however the test ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        // Both fail if the process has ended already, which is fine.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
