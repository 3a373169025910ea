//! An X display of the test's own, which xdotool types into and whose pixels can be read.
//!
//! The `live` benchmark uses it too.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::process::{Child, Command, Stdio};

/// Xvfb keeps its screen in an XWD file. These are the offsets of three big-endian numbers in its header.
const HEADER_SIZE_OFFSET: u64 = 0;
const BYTES_PER_ROW_OFFSET: u64 = 48;
const COLOR_COUNT_OFFSET: u64 = 76;
/// A table of colours lies between the header and the pixels.
const BYTES_PER_COLOR: u64 = 12;
const BYTES_PER_PIXEL: u64 = 4;

pub struct Display {
    server: Child,
    /// The value for `DISPLAY`.
    pub name: String,
    screen_folder: tempfile::TempDir,
}

impl Display {
    pub fn new(width: u32, height: u32) -> Self {
        Self::with_depth(width, height, 24)
    }

    pub fn with_depth(width: u32, height: u32, bits: u32) -> Self {
        let screen_folder = tempfile::tempdir().unwrap();
        let mut command = Command::new("Xvfb");
        // With `-displayfd 1`, Xvfb picks a free display and prints its number when it is ready.
        command.args(["-displayfd", "1", "-nolisten", "tcp", "-noreset"]);
        command.args(["-screen", "0", &format!("{width}x{height}x{bits}")]);
        command.arg("-fbdir").arg(screen_folder.path());
        let mut server =
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb is needed");

        let mut output_lines = BufReader::new(server.stdout.take().unwrap()).lines();
        let display_number = output_lines.next().expect("Xvfb starts").unwrap();
        Self { server, name: format!(":{display_number}"), screen_folder }
    }

    /// Returns what xdotool prints.
    pub fn xdotool(&self, words: &str) -> String {
        let mut command = Command::new("xdotool");
        command.env("DISPLAY", &self.name).args(words.split_whitespace());
        let output = command.output().expect("xdotool is needed");
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    /// The colour as `0xRRGGBB`.
    pub fn pixel(&self, x: u64, y: u64) -> u32 {
        self.pixels_from::<1>(x, y)[0]
    }

    /// The colours of some pixels that lie side by side.
    pub fn pixels_from<const COUNT: usize>(&self, x: u64, y: u64) -> [u32; COUNT] {
        let screen = File::open(self.screen_folder.path().join("Xvfb_screen0")).unwrap();
        let four_bytes_at = |offset: u64| {
            let mut bytes = [0; 4];
            read_at(&screen, offset, &mut bytes);
            bytes
        };
        let header_field = |offset| u64::from(u32::from_be_bytes(four_bytes_at(offset)));
        let pixels_start =
            header_field(HEADER_SIZE_OFFSET) + BYTES_PER_COLOR * header_field(COLOR_COUNT_OFFSET);
        let pixel_offset = pixels_start + y * header_field(BYTES_PER_ROW_OFFSET) + x * BYTES_PER_PIXEL;
        let mut pixels = [[0; 4]; COUNT];
        read_at(&screen, pixel_offset, pixels.as_flattened_mut());
        pixels.map(|bytes| u32::from_le_bytes(bytes) & 0xFF_FFFF)
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        // SIGKILL would leave the server's socket behind.
        signal(&self.server, "TERM");
        _ = self.server.wait();
    }
}

fn read_at(mut file: &File, offset: u64, bytes: &mut [u8]) {
    file.seek(SeekFrom::Start(offset)).unwrap();
    file.read_exact(bytes).unwrap();
}

/// Sends the signal with this name, such as `TERM`.
pub fn signal(process: &Child, name: &str) {
    let status = Command::new("sh").args(["-c", &format!("kill -{name} {}", process.id())]).status().unwrap();
    assert!(status.success());
}
