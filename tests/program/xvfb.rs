//! A display of its own, which xdotool types into and whose pixels can be read. The `live` benchmark uses it too.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

pub struct Display {
    server: Child,
    pub name: String,
    folder: tempfile::TempDir,
}

impl Display {
    pub fn new(width: u32, height: u32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-screen",
            "0",
            &format!("{width}x{height}x24"),
            "-fbdir",
        ]);
        let mut server = server
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("Xvfb is needed");
        let number =
            BufReader::new(server.stdout.take().unwrap()).lines().next().expect("Xvfb starts").unwrap();
        Self { server, name: format!(":{number}"), folder }
    }

    /// Gives what it prints.
    pub fn xdotool(&self, words: &str) -> String {
        let output =
            Command::new("xdotool").env("DISPLAY", &self.name).args(words.split_whitespace()).output();
        String::from_utf8_lossy(&output.expect("xdotool is needed").stdout).trim().into()
    }

    /// From the XWD file in which Xvfb keeps its screen.
    pub fn pixel(&self, x: u64, y: u64) -> u32 {
        use std::os::unix::fs::FileExt;
        let screen = std::fs::File::open(self.folder.path().join("Xvfb_screen0")).unwrap();
        let read = |at: u64| {
            let mut bytes = [0; 4];
            screen.read_exact_at(&mut bytes, at).unwrap();
            bytes
        };
        let [header, pitch, colors] = [0, 12, 19].map(|field| u64::from(u32::from_be_bytes(read(4 * field))));
        u32::from_le_bytes(read(header + 12 * colors + y * pitch + 4 * x)) & 0xFF_FFFF
    }
}

/// Not by SIGKILL, which would leave its socket behind.
impl Drop for Display {
    fn drop(&mut self) {
        signal(&self.server, "TERM");
        _ = self.server.wait();
    }
}

pub fn signal(process: &Child, name: &str) {
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", process.id())])
            .status()
            .unwrap()
            .success()
    );
}
