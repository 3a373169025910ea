//! The live link: local sockets between the games and the language servers of one user.
//!
//! Every process listens on a socket of its own in one private folder. A game connects to each server that it finds
//! there. A server that starts later knocks on each game's socket, which has the game look again. So nothing polls.
//!
//! Each connection has its own threads. A peer that stalls or talks nonsense therefore holds up nobody else.

mod connection;
mod endpoint;
mod folder;
mod messages;
mod wire;

#[cfg(test)]
mod tests;

#[cfg(unix)]
use std::os::unix::net::{UnixListener, UnixStream};

#[cfg(windows)]
use uds_windows::{UnixListener, UnixStream};

pub use connection::{Event, Peer, PeerId};
pub use endpoint::{Endpoint, GameEvent, ServerEvent};
pub use folder::private_folder;
pub use messages::{BufferState, BufferText, FromGame, FromServer, MapId, News, Visit};
#[cfg(any(test, feature = "fuzzing"))]
pub use {
    messages::Message,
    wire::{GREETING, WireError, read_greeting, read_message, write_message},
};
