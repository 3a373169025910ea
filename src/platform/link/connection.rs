//! One connection: a reader thread, a writer thread, and an outbox that never blocks.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io::{BufReader, Write};
use std::net::Shutdown;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use crossbeam_channel::{Receiver, Sender};

use super::UnixStream;
use super::messages::Message;
use super::wire::{self, WireError};
use crate::app::PeerId;

/// An event on a connection. Each peer's events come in the order of the variants.
pub enum Event<Incoming, Outgoing> {
    Connected(Peer<Outgoing>),
    Received(PeerId, Incoming),
    Disconnected(PeerId),
    /// The peer runs a different version. No other event is sent for it.
    OtherVersion,
}

/// A handle for sending messages to the other process. Dropping it closes the connection.
pub struct Peer<Outgoing> {
    id: PeerId,
    outbox: Outbox<Outgoing>,
    wake_writer: Sender<()>,
}

type Outbox<Outgoing> = Arc<Mutex<VecDeque<Outgoing>>>;

impl<Outgoing: Message> Peer<Outgoing> {
    pub fn id(&self) -> PeerId {
        self.id
    }

    /// Queues a message without blocking. Only the newest message of each kind is kept for a stalled peer.
    pub fn send(&self, message: Outgoing) {
        let mut outbox = lock(&self.outbox);
        outbox.retain(|older| !message.replaces(older));
        outbox.push_back(message);
        // If a wake-up is already pending, the writer will find this message too.
        _ = self.wake_writer.try_send(());
    }
}

/// Reads messages on the current thread until the connection closes.
pub(super) fn run_connection<Incoming: Message, Outgoing: Message>(
    stream: &UnixStream,
    on_event: &dyn Fn(Event<Incoming, Outgoing>),
) {
    let mut input = BufReader::new(stream);
    let error = match handshake(stream, &mut input) {
        Ok(peer) => {
            let id = peer.id;
            on_event(Event::Connected(peer));
            let Err(error) = read_messages(&mut input, |message| on_event(Event::Received(id, message)));
            on_event(Event::Disconnected(id));
            error
        }
        Err(error) => error,
    };
    _ = stream.shutdown(Shutdown::Both);
    match error {
        WireError::Closed(_) => {}
        WireError::OtherVersion => on_event(Event::OtherVersion),
        _ => log::warn!("Closed a live link: {error}"),
    }
}

fn handshake<Outgoing: Message>(
    mut stream: &UnixStream,
    input: &mut BufReader<&UnixStream>,
) -> Result<Peer<Outgoing>, WireError> {
    // Ignore a failed write: a peer that has already disconnected may have sent a greeting that says why.
    _ = stream.write_all(wire::GREETING.as_bytes());
    wire::read_greeting(input)?;

    let (wake_writer, wakeups) = crossbeam_channel::bounded(1);
    let peer = Peer { id: PeerId::unique(), outbox: Outbox::default(), wake_writer };
    let outbox = peer.outbox.clone();
    let output = stream.try_clone()?;
    thread::Builder::new().spawn(move || {
        _ = write_messages(&output, &outbox, &wakeups);
        // This ends the reading thread too.
        _ = output.shutdown(Shutdown::Both);
    })?;
    Ok(peer)
}

fn read_messages<Incoming: Message>(
    input: &mut BufReader<&UnixStream>,
    on_message: impl Fn(Incoming),
) -> Result<Infallible, WireError> {
    loop {
        on_message(wire::read_message(input)?);
    }
}

fn write_messages<Outgoing: Message>(
    mut output: &UnixStream,
    outbox: &Outbox<Outgoing>,
    wakeups: &Receiver<()>,
) -> std::io::Result<()> {
    // Release the lock before each write, which can block forever.
    let next_message = || lock(outbox).pop_front();
    while wakeups.recv().is_ok() {
        while let Some(message) = next_message() {
            wire::write_message(&mut output, &message)?;
        }
    }
    Ok(())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
