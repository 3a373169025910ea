//! The live link: local sockets between the games and the language servers of one user.
//!
//! Every process listens on its own socket in one private folder. A game connects to each server that it finds there. A
//! server that starts later pings each game's socket, which makes the game search again. Nothing polls.
//!
//! Each connection has its own threads, so a peer that stalls or sends invalid data does not block the others.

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

pub use connection::{Event, Peer};
pub use endpoint::{Endpoint, GameEvent, ServerEvent};
pub use folder::private_folder;
pub use messages::{FromGame, FromServer, MapId};
#[cfg(any(test, feature = "fuzzing"))]
pub use {
    messages::Message,
    wire::{GREETING, WireError, read_greeting, read_message, write_message},
};
