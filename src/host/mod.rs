//! Carries out the app's requests and watches its files, on one thread of its own.
//!
//! One thread keeps reads, merges and saves in order, so none of them can overtake another.

mod keeper;
mod merging;
mod opening;
mod reloading;
mod saving;
mod worker;

use std::panic::{self, AssertUnwindSafe};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, TryRecvError};

pub use worker::{Folders, Worker};

use crate::app::{App, Reply, Request};

/// After a panic. To go on would only gather edits that cannot be saved.
#[derive(Debug, thiserror::Error)]
#[error(
    "a bug has stopped cub3d from reading and saving files; any unsaved edits are offered at the next start"
)]
pub struct WorkerStopped;

pub struct Host {
    /// None only while it is dropped.
    link: Option<(Sender<Request>, JoinHandle<()>)>,
    replies: Receiver<Reply>,
}

impl Host {
    /// `wake` is called from the worker's thread after each reply, and when that thread ends.
    pub fn start(worker: Worker, wake: impl Fn() + Send + 'static) -> Self {
        let (requests, inbox) = crossbeam_channel::unbounded();
        let (outbox, replies) = crossbeam_channel::unbounded();
        let thread = thread::spawn(move || {
            let reply = |reply| {
                _ = outbox.send(reply);
                wake();
            };
            _ = panic::catch_unwind(AssertUnwindSafe(|| worker.run(&inbox, reply)));
            drop(outbox);
            wake();
        });
        Self { link: Some((requests, thread)), replies }
    }

    /// Hands the app its replies, and takes its requests.
    pub fn exchange(&self, app: &mut App) -> Result<(), WorkerStopped> {
        loop {
            match self.replies.try_recv() {
                Ok(reply) => app.reply(reply),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Err(WorkerStopped),
            }
        }
        if let Some((requests, _)) = &self.link {
            app.requests.drain(..).for_each(|request| _ = requests.send(request));
        }
        Ok(())
    }
}

/// Waits for saves and the recovery file to be written.
impl Drop for Host {
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.link.take() {
            drop(requests);
            _ = thread.join();
        }
    }
}
