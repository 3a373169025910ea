//! Events that other threads send to the server's main loop.

use lsp_server::Message;

use super::transport::MalformedMessage;
use crate::platform::link::{MapId, ServerEvent};

pub enum Event {
    Message(Message),
    MalformedMessage(MalformedMessage),
    Link(ServerEvent),
    /// A game that the server started has exited. Has its error message if it failed to start.
    GameEnded(MapId, Option<String>),
    /// The input was closed, or the client's process has exited.
    ClientGone,
}
