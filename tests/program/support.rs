use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::{Duration, Instant};

pub const CUB3D: &str = env!("CARGO_BIN_EXE_cub3d");
pub const NORTH: u32 = 0xC02020;
pub const EAST: u32 = 0x20C020;

/// The first row is line 8.
pub fn map(rows: &str) -> String {
    format!(
        "NO north.xpm\nSO east.xpm\nWE east.xpm\nEA east.xpm\nF 0,0,64\nC 0,0,128\n\n{}\n",
        rows.replace('/', "\n")
    )
}

pub fn xpm(color: u32) -> String {
    format!("\"1 1 1 1\",\n\". c #{color:06X}\",\n\".\"\n")
}

pub const ROOM: &str = "1111111/1000001/1000001/100N001/1111111";
pub const LEAKY: &str = "1111111/1000000/1000001/100N001/1111111";

/// A folder with two textures, where the program runs with no display.
pub struct Project(tempfile::TempDir);

pub struct Outcome {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Project {
    pub fn new() -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        project.write("north.xpm", xpm(NORTH));
        project.write("east.xpm", xpm(EAST));
        project
    }

    pub fn with(rows: &str) -> Self {
        let project = Self::new();
        project.write("a.cub", map(rows));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    /// With `cub3d` on its path.
    pub fn command(&self, program: &str) -> Command {
        let others = std::env::var_os("PATH").unwrap_or_default();
        let path = std::env::join_paths(
            [Path::new(CUB3D).parent().unwrap().into()].into_iter().chain(std::env::split_paths(&others)),
        );
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("PATH", path.unwrap());
        for name in ["XDG_STATE_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
            command.env(name, self.path("state"));
        }
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "RUST_LOG", "CLICOLOR_FORCE"] {
            command.env_remove(name);
        }
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        outcome(self.command(CUB3D).args(arguments.split_whitespace()))
    }

    pub fn picture(&self, name: &str) -> image::RgbImage {
        image::open(self.path(name)).unwrap().into_rgb8()
    }
}

pub fn outcome(command: &mut Command) -> Outcome {
    let output =
        command.output().unwrap_or_else(|error| panic!("{:?} is needed: {error}", command.get_program()));
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Outcome { status: output.status.code().unwrap_or(-1), out, err }
}

pub fn packed(pixel: &image::Rgb<u8>) -> u32 {
    u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]])
}

/// The deadline only ends a test that has failed.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !holds() {
        assert!(Instant::now() < deadline, "it never came about");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Ends with the test, however that ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}
