//! One connection: a thread that reads, a thread that writes, and an outbox that never fills.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io::{BufReader, Write};
use std::net::Shutdown;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use crossbeam_channel::{Receiver, Sender};

use super::UnixStream;
use super::messages::Message;
use super::wire::{self, WireError};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct PeerId(u64);

impl PeerId {
    pub fn unique() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self(COUNT.fetch_add(1, Ordering::Relaxed))
    }
}

/// The events of one peer come in this order.
pub enum Event<Incoming, Outgoing> {
    Joined(Peer<Outgoing>),
    Said(PeerId, Incoming),
    Left(PeerId),
    /// This comes in place of all the others.
    OtherVersion,
}

/// The way to speak to the other side. To drop it ends the connection.
pub struct Peer<Outgoing> {
    id: PeerId,
    outbox: Outbox<Outgoing>,
    doorbell: Sender<()>,
}

type Outbox<Outgoing> = Arc<Mutex<VecDeque<Outgoing>>>;

impl<Outgoing: Message> Peer<Outgoing> {
    pub fn id(&self) -> PeerId {
        self.id
    }

    /// This never waits. However long the peer stalls, no more than one message of each sort is kept for it.
    pub fn send(&self, message: Outgoing) {
        let mut outbox = lock(&self.outbox);
        outbox.retain(|older| !message.replaces(older));
        outbox.push_back(message);
        // If the bell has rung already, the writer will find this message too.
        _ = self.doorbell.try_send(());
    }
}

/// Runs on the reading thread until the connection ends.
pub(super) fn converse<Incoming: Message, Outgoing: Message>(
    stream: &UnixStream,
    report: &dyn Fn(Event<Incoming, Outgoing>),
) {
    let mut input = BufReader::new(stream);
    let error = match greet(stream, &mut input) {
        Ok(peer) => {
            let id = peer.id;
            report(Event::Joined(peer));
            let Err(error) = read_messages(&mut input, |message| report(Event::Said(id, message)));
            report(Event::Left(id));
            error
        }
        Err(error) => error,
    };
    _ = stream.shutdown(Shutdown::Both);
    match error {
        WireError::Closed(_) => {}
        WireError::OtherVersion => report(Event::OtherVersion),
        _ => log::warn!("A live link is closed: {error}"),
    }
}

fn greet<Outgoing: Message>(
    mut stream: &UnixStream,
    input: &mut BufReader<&UnixStream>,
) -> Result<Peer<Outgoing>, WireError> {
    // A peer that has hung up already may have left a greeting that says why.
    _ = stream.write_all(wire::GREETING.as_bytes());
    wire::read_greeting(input)?;

    let (doorbell, rings) = crossbeam_channel::bounded(1);
    let peer = Peer { id: PeerId::unique(), outbox: Outbox::default(), doorbell };
    let outbox = peer.outbox.clone();
    let output = stream.try_clone()?;
    thread::Builder::new().spawn(move || {
        _ = write_messages(&output, &outbox, &rings);
        // This ends the reading thread too.
        _ = output.shutdown(Shutdown::Both);
    })?;
    Ok(peer)
}

fn read_messages<Incoming: Message>(
    input: &mut BufReader<&UnixStream>,
    take: impl Fn(Incoming),
) -> Result<Infallible, WireError> {
    loop {
        take(wire::read_message(input)?);
    }
}

fn write_messages<Outgoing: Message>(
    mut output: &UnixStream,
    outbox: &Outbox<Outgoing>,
    rings: &Receiver<()>,
) -> std::io::Result<()> {
    // The lock is let go before each write, which may wait for ever.
    let next_message = || lock(outbox).pop_front();
    while rings.recv().is_ok() {
        while let Some(message) = next_message() {
            wire::write_message(&mut output, &message)?;
        }
    }
    Ok(())
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
