//! An X server that shows nothing, and admits only those who can read its secret.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{Pid, Signal};
use x11rb::rust_connection::{DefaultStream, RustConnection};

pub const SCREEN_SIZE: (i16, i16) = (1920, 1080);

const PROTOCOL: &[u8] = b"MIT-MAGIC-COOKIE-1";
/// Left to itself, Xvfb would start at `:0`, which in a container may be the socket of the user's desktop.
const FIRST_NUMBER: u16 = 1000;
const NUMBER_COUNT: u16 = 50_000;
const ATTEMPTS: usize = 3;
const START_TIME: Timespec = Timespec { tv_sec: 60, tv_nsec: 0 };

pub struct Xvfb {
    server: Child,
    number: u16,
    secret: [u8; 16],
    authority_file: PathBuf,
}

impl Xvfb {
    /// Only the user may be able to read `folder`.
    pub fn start(folder: &Path) -> io::Result<Self> {
        let mut outcome = Self::start_once(folder);
        for _ in 1..ATTEMPTS {
            outcome = outcome.or_else(|_| Self::start_once(folder));
        }
        outcome
    }

    fn start_once(folder: &Path) -> io::Result<Self> {
        let secret = random_bytes()?;
        let number = FIRST_NUMBER + u16::from_le_bytes(random_bytes()?) % NUMBER_COUNT;
        if socket_path(number).exists() {
            return Err(io::Error::other("its display is taken"));
        }
        let authority_file = folder.join(format!("authority-{number}"));
        fs::write(&authority_file, authority_entry(&secret))?;
        let log_file = folder.join(format!("xvfb-{number}"));

        let mut command = Command::new("Xvfb");
        // With `-displayfd 1`, it prints a line when it is ready. With `-terminate`, it goes when its clients do.
        command.arg(format!(":{number}")).args(["-displayfd", "1", "-terminate", "-nolisten", "tcp", "-br"]);
        command.args(["-screen", "0", &format!("{}x{}x24", SCREEN_SIZE.0, SCREEN_SIZE.1)]);
        command.args(["-ardelay", "200", "-arinterval", "25", "-auth"]).arg(&authority_file);
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(File::create(&log_file)?).process_group(0);
        let mut xvfb = Self { server: command.spawn()?, number, secret, authority_file };

        let mut output = BufReader::new(xvfb.server.stdout.take().expect("it is piped"));
        let mut waits = [PollFd::new(output.get_ref(), PollFlags::IN)];
        let has_spoken = rustix::event::poll(&mut waits, Some(&START_TIME))? > 0;
        if has_spoken && output.read_line(&mut String::new())? > 0 {
            return Ok(xvfb);
        }
        let log = fs::read_to_string(log_file).unwrap_or_default();
        let mut lines = log.lines().map(|line| line.trim_start_matches("(EE)").trim());
        Err(io::Error::other(lines.find(|line| !line.is_empty()).unwrap_or("it gave no reason")))
    }

    pub fn connect(&self) -> io::Result<RustConnection> {
        let (stream, _) = DefaultStream::from_unix_stream(UnixStream::connect(socket_path(self.number))?)?;
        RustConnection::connect_to_stream_with_auth_info(stream, 0, PROTOCOL.into(), self.secret.into())
            .map_err(io::Error::other)
    }

    /// Makes this the only display that the command knows of.
    pub fn admit(&self, command: &mut Command) {
        command.env("DISPLAY", format!(":{}", self.number)).env("XAUTHORITY", &self.authority_file);
        command.env("XDG_SESSION_TYPE", "x11");
        for name in ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "XMODIFIERS"] {
            command.env_remove(name);
        }
        // Wayland has a default socket in the first. Mesa would leave files in the user's home.
        if let Some(folder) = self.authority_file.parent() {
            command.env("XDG_RUNTIME_DIR", folder).env("MESA_SHADER_CACHE_DIR", folder);
        }
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        // SIGKILL would leave the server's socket behind.
        _ = rustix::process::kill_process(Pid::from_child(&self.server), Signal::TERM);
        _ = self.server.wait();
    }
}

fn socket_path(number: u16) -> PathBuf {
    format!("/tmp/.X11-unix/X{number}").into()
}

fn random_bytes<const COUNT: usize>() -> io::Result<[u8; COUNT]> {
    let mut bytes = [0; COUNT];
    File::open("/dev/urandom")?.read_exact(&mut bytes)?;
    Ok(bytes)
}

/// An entry of an Xauthority file, for any host and any display.
fn authority_entry(secret: &[u8]) -> Vec<u8> {
    let mut entry = vec![0xFF, 0xFF];
    for field in [b"", b"", PROTOCOL, secret] {
        entry.extend((field.len() as u16).to_be_bytes());
        entry.extend(field);
    }
    entry
}
