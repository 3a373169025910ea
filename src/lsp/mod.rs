//! `cub3d lsp`: a language server that checks the text in an editor's buffer as `cub3d check` does a file.

mod actions;
mod buffer;
mod capabilities;
mod client_process;
mod colors;
mod completion;
mod diagnostics;
mod hover;
mod linked_buffer;
mod links;
mod live_link;
mod parameters;
mod play;
mod positions;
mod project_files;
mod requests;
mod server;
mod thumbnail;
mod tokens;
mod transport;
mod uri;
mod workspace_folders;

use std::process::ExitCode;

use lsp_server::Message;

use crate::check::Options;
use server::{Phase, Server};
use transport::MalformedMessage;

/// What the other threads tell the server's thread.
enum Event {
    Message(Message),
    MalformedMessage(MalformedMessage),
    Link(crate::link::ServerEvent),
    /// A game that the server started has ended. If it refused to run, the text says why.
    GameEnded(crate::link::MapId, Option<String>),
    /// The input has ended, or the client's process has.
    ClientGone,
}

pub fn run(options: Options, client_process_id: Option<u32>) -> ExitCode {
    let (event_sender, events) = crossbeam_channel::unbounded();
    let reader_sender = event_sender.clone();
    std::thread::spawn(move || transport::read_messages(&mut std::io::stdin().lock(), &reader_sender));
    if let Some(process_id) = client_process_id {
        client_process::watch(process_id, event_sender.clone());
    }
    match Server::new(options, event_sender).run(&events) {
        Phase::ShutDown => ExitCode::SUCCESS,
        // The protocol wants status 1 for an exit with no `shutdown` request before it.
        Phase::Uninitialized | Phase::Running => ExitCode::FAILURE,
    }
}
