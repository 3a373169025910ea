//! The commands that move the game to a cell, and the launcher that starts a game if none is running.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use crossbeam_channel::Sender;
use gen_lsp_types::Uri;
use serde::Deserialize;

use super::event::Event;
use crate::app::Visit;
use crate::check::{Options, ProjectFileChoice};
use crate::format::cub::TextPosition;
use crate::platform::link::MapId;

pub const PLAY: GameCommand = GameCommand { name: "cub3d.play", title: "Play from here", visit: Visit::Play };
pub const LOOK: GameCommand = GameCommand { name: "cub3d.look", title: "Look at this", visit: Visit::Look };
const EDIT: GameCommand =
    GameCommand { name: "cub3d.edit", title: "Edit this in the game", visit: Visit::Edit };
pub const COMMANDS: [GameCommand; 3] = [PLAY, LOOK, EDIT];
pub const IS_AVAILABLE: bool = cfg!(feature = "window");

/// The limit on how much of a game's error message is shown.
const MAX_MESSAGE_BYTES: u64 = 2000;

pub struct GameCommand {
    pub name: &'static str,
    pub title: &'static str,
    pub visit: Visit,
}

impl GameCommand {
    pub fn at(&self, uri: &Uri, position: TextPosition) -> gen_lsp_types::Command {
        gen_lsp_types::Command {
            title: self.title.into(),
            command: self.name.into(),
            arguments: Some(vec![uri.0.clone().into(), position.line.into(), position.column.into()]),
            ..Default::default()
        }
    }
}

/// The command's arguments, in the order in which `GameCommand::at` lists them.
#[derive(Deserialize)]
pub struct Arguments {
    pub uri: Uri,
    line: usize,
    column: usize,
}

impl Arguments {
    pub fn position(&self) -> TextPosition {
        TextPosition { line: self.line, column: self.column }
    }
}

pub struct Launcher {
    /// The program's path, read when the server starts. After an upgrade, Linux would report `PATH (deleted)`.
    executable: Option<PathBuf>,
    flags: Vec<OsString>,
    event_sender: Sender<Event>,
}

impl Launcher {
    pub fn new(options: &Options, event_sender: Sender<Event>) -> Self {
        Self { executable: std::env::current_exe().ok(), flags: flags_for(options), event_sender }
    }

    pub fn start_game(&self, map_path: &Path, flags: &[String], working_folder: &Path) -> io::Result<()> {
        let mut command = Command::new(self.program());
        command.args(&self.flags).args(flags).arg("--").arg(map_path);
        if working_folder.is_dir() {
            command.current_dir(working_folder);
        }
        // Our own standard input and output carry the protocol, so the game must not share them.
        let game = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let event_sender = self.event_sender.clone();
        let map = MapId::of(map_path);
        std::thread::spawn(move || {
            _ = event_sender.send(Event::GameEnded(map, wait_for_failure(game).unwrap_or_default()));
        });
        Ok(())
    }

    fn program(&self) -> &Path {
        match &self.executable {
            Some(program) if program.exists() => program,
            // An upgrade has removed our folder, so search `PATH`.
            _ => Path::new("cub3d"),
        }
    }
}

/// Returns the flags that make the game read a map the same way as the server.
fn flags_for(options: &Options) -> Vec<OsString> {
    let mut flags: Vec<OsString> = Vec::new();
    if options.strict {
        flags.push("--strict".into());
    }
    if options.guess {
        flags.push("--guess".into());
    }
    for rule in &options.allow {
        flags.push(format!("--allow={}", rule.name).into());
    }
    match &options.project_file {
        ProjectFileChoice::Nearest => {}
        ProjectFileChoice::Named(path) => flags.extend(["--config".into(), path.into()]),
        ProjectFileChoice::None => flags.push("--no-config".into()),
    }
    flags
}

/// Waits for the game to end, and returns its error message if it refused to start.
fn wait_for_failure(mut game: Child) -> io::Result<Option<String>> {
    let mut log_start = Vec::new();
    if let Some(mut log) = game.stderr.take() {
        log.by_ref().take(MAX_MESSAGE_BYTES).read_to_end(&mut log_start)?;
        // Drain the rest, or the game would block on a full pipe.
        io::copy(&mut log, &mut io::sink())?;
    }
    if game.wait()?.success() {
        return Ok(None);
    }
    // Notes about a guess may come before the error.
    let log = format!("\n{}", String::from_utf8_lossy(&log_start));
    Ok(log.split_once("\nError\n").map(|(_, message)| message.to_owned()))
}
