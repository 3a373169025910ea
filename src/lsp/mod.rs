//! `cub3d lsp`: a language server that runs the checks of `cub3d check` on a text editor's buffers.

mod actions;
mod buffer;
mod capabilities;
mod client_process;
mod colors;
mod completion;
mod diagnostics;
mod event;
mod hover;
mod linked_buffer;
mod links;
mod live_link;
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

use crate::check::Options;
use event::Event;
use server::{Phase, Server};

pub fn run(options: Options, client_process_id: Option<u32>) -> ExitCode {
    let (event_sender, events) = crossbeam_channel::unbounded();
    let reader_sender = event_sender.clone();
    std::thread::spawn(move || {
        let mut input = std::io::stdin().lock();
        while let Some(message) = transport::read_message(&mut input) {
            _ = reader_sender.send(message.map_or_else(Event::MalformedMessage, Event::Message));
        }
        _ = reader_sender.send(Event::ClientGone);
    });
    if let Some(process_id) = client_process_id {
        client_process::watch(process_id, event_sender.clone());
    }
    match Server::new(options, event_sender).run(&events) {
        Phase::ShutDown => ExitCode::SUCCESS,
        // LSP requires status 1 when there was no `shutdown` request.
        Phase::Uninitialized | Phase::Running => ExitCode::FAILURE,
    }
}
