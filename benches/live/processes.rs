//! The programs that the benchmark runs, and what they use.

use std::fs::{self, DirEntry, File};
use std::io::Write;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::xvfb::{self, Display};
use crate::{LOG_NAME, MAP_NAME, MEASURING_TIME};

pub struct Game {
    pub process: Child,
}

impl Game {
    /// Waits until the window is up.
    pub fn start(display: &Display, folder: &Path, arguments: &[&str]) -> Self {
        let mut game = Self::spawn(display, folder, arguments);
        sleep(Duration::from_secs(1));
        // The search below would wait for ever for a game that has ended.
        let log = || fs::read_to_string(folder.join(LOG_NAME)).unwrap();
        assert!(game.process.try_wait().unwrap().is_none(), "the game has ended: {}", log());
        display.xdotool("search --sync --onlyvisible --name cub3d");
        game
    }

    pub fn spawn(display: &Display, folder: &Path, arguments: &[&str]) -> Self {
        let program = std::env::var_os("CUB3D").unwrap_or(env!("CARGO_BIN_EXE_cub3d").into());
        let mut command = Command::new(program);
        command.args(arguments).current_dir(folder);
        command.env("DISPLAY", &display.name).env("RUST_LOG", "cub3d=trace").env("SDL_AUDIODRIVER", "dummy");
        command.envs(["XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"].map(|name| (name, folder)));
        command.stdout(Stdio::null()).stderr(File::create(folder.join(LOG_NAME)).unwrap());
        Self { process: command.spawn().unwrap() }
    }

    pub fn resources_in_use(&self) -> String {
        let status = fs::read_to_string(format!("/proc/{}/status", self.process.id())).unwrap();
        let memory = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap().trim();
        let threads = entries_in_proc(self.process.id(), "task").count();
        let open_files = entries_in_proc(self.process.id(), "fd").count();
        format!("{memory}, {threads} threads, {open_files} open files")
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        xvfb::signal(&self.process, "TERM");
        _ = self.process.wait();
    }
}

/// A Neovim with the project's plugin, which types each line that comes on its input.
pub struct Neovim {
    process: Child,
}

impl Neovim {
    pub fn start(folder: &Path) -> Self {
        let set_up = format!(
            "vim.opt.runtimepath:append({:?})
             vim.g.cub3d_command = {{ {:?}, 'lsp' }}
             vim.fn.stdioopen({{ on_stdin = function(_, lines) vim.api.nvim_input(table.concat(lines)) end }})",
            concat!(env!("CARGO_MANIFEST_DIR"), "/editors/nvim"),
            env!("CARGO_BIN_EXE_cub3d"),
        );
        fs::write(folder.join("init.lua"), set_up).unwrap();
        let mut command = Command::new("nvim");
        command.args(["--headless", "-n", "-i", "NONE", "-u", "init.lua", MAP_NAME]).current_dir(folder);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        Self { process: command.spawn().expect("Neovim is needed") }
    }

    pub fn type_keys(&self, keys: &str) {
        writeln!(self.process.stdin.as_ref().unwrap(), "{keys}").unwrap();
    }

    /// The language server is Neovim's only child.
    pub fn server_id(&self) -> u32 {
        let id = self.process.id();
        fs::read_to_string(format!("/proc/{id}/task/{id}/children")).unwrap().trim().parse().unwrap()
    }
}

impl Drop for Neovim {
    fn drop(&mut self) {
        xvfb::signal(&self.process, "TERM");
        _ = self.process.wait();
    }
}

/// An xdotool that stays running, so that a key does not wait for it to start.
pub struct Keyboard {
    process: Child,
}

impl Keyboard {
    pub fn start(display: &Display) -> Self {
        let mut command = Command::new("xdotool");
        command.arg("-").env("DISPLAY", &display.name).stdin(Stdio::piped());
        Self { process: command.spawn().expect("xdotool is needed") }
    }

    pub fn send(&self, xdotool_command: &str) {
        writeln!(self.process.stdin.as_ref().unwrap(), "{xdotool_command}").unwrap();
    }
}

impl Drop for Keyboard {
    /// Waiting closes its input, and so ends it.
    fn drop(&mut self) {
        _ = self.process.wait();
    }
}

fn entries_in_proc(process_id: u32, folder: &str) -> impl Iterator<Item = DirEntry> {
    fs::read_dir(format!("/proc/{process_id}/{folder}")).unwrap().flatten()
}

pub fn measure_percent_of_a_core(process_id: u32) -> f64 {
    let processor_time =
        || entries_in_proc(process_id, "task").filter_map(processor_time_of_thread).sum::<Duration>();
    let time_before = processor_time();
    sleep(MEASURING_TIME);
    100.0 * processor_time().saturating_sub(time_before).div_duration_f64(MEASURING_TIME)
}

/// There is none if the thread has just ended.
fn processor_time_of_thread(thread: DirEntry) -> Option<Duration> {
    let statistics = fs::read_to_string(thread.path().join("schedstat")).ok()?;
    let (nanoseconds, _) = statistics.split_once(' ')?;
    Some(Duration::from_nanos(nanoseconds.parse().ok()?))
}
