//! `cub3d lsp`: a thin layer over `check`, for the text in an editor's buffer.

mod actions;
mod buffer;
mod completion;
mod diagnostics;
mod hover;
mod play;
mod server;
mod tokens;
mod transport;

use std::process::ExitCode;

use crate::check::Options;

pub fn run(options: Options) -> ExitCode {
    let (sender, events) = crossbeam_channel::unbounded();
    let reader = sender.clone();
    std::thread::spawn(move || transport::read_all(&mut std::io::stdin().lock(), &reader));
    // The protocol wants status 1 for an exit with no shutdown before it.
    ExitCode::from(u8::from(!server::Server::new(options, sender).run(&events)))
}
