//! "Play from here" starts this same program on the saved file.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, Stdio};

use crossbeam_channel::Sender;

use super::transport::Event;
use crate::check::Options;
use crate::cub::Place;

pub const COMMAND: &str = "cub3d.play";
pub const IS_BUILT: bool = cfg!(feature = "window");
const MAX_COMPLAINT: u64 = 2000;

pub fn start(map: &Path, at: Place, options: &Options, events: Sender<Event>) -> io::Result<()> {
    let mut game = Command::new(std::env::current_exe()?);
    game.args(options.strict.then_some("--strict"))
        .args(options.allow.iter().flat_map(|rule| ["--allow", rule.name]));
    game.args(["--at", &at.to_string(), "--"]).arg(map);
    // Our standard input and output are the protocol's.
    let mut game = game.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
    std::thread::spawn(move || {
        let mut said = Vec::new();
        if let Some(mut log) = game.stderr.take() {
            _ = log
                .by_ref()
                .take(MAX_COMPLAINT)
                .read_to_end(&mut said)
                .and_then(|_| io::copy(&mut log, &mut io::sink()));
        }
        if let (Ok(false), Some(why)) =
            (game.wait().map(|status| status.success()), said.strip_prefix(b"Error\n"))
        {
            _ = events.send(Event::Complaint(format!(
                "cub3d cannot play the saved file: {}",
                String::from_utf8_lossy(why)
            )));
        }
    });
    Ok(())
}
