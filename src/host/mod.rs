//! Carries out the app's requests and watches its files, on one thread of its own.
//!
//! One thread keeps reads, merges and saves in order, so none of them can overtake another.

mod levels;
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only a game with a window is linked"))]
mod link;
mod merging;
mod opening;
mod previewing;
mod recovery_writer;
mod reloading;
mod saving;
mod worker;

use std::panic::{self, AssertUnwindSafe};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, TryRecvError};

#[cfg(feature = "window")]
pub use link::GameLink;
pub use worker::{Folders, Worker};

use crate::app::{App, Reply, Request};

/// The worker has panicked. To go on would only gather edits that cannot be saved.
#[derive(Debug, thiserror::Error)]
#[error(
    "a bug has stopped cub3d from reading and saving files; any unsaved edits are offered at the next start"
)]
pub struct WorkerStopped;

pub struct Host {
    /// This is none only while the host is dropped.
    worker: Option<RunningWorker>,
    replies: Receiver<Reply>,
}

struct RunningWorker {
    requests: Sender<Request>,
    thread: JoinHandle<()>,
}

impl Host {
    /// The worker's thread calls `wake` after each reply, and once more when it ends.
    pub fn start(worker: Worker, wake: impl Fn() + Send + 'static) -> Self {
        let (requests, request_receiver) = crossbeam_channel::unbounded();
        let (reply_sender, replies) = crossbeam_channel::unbounded();
        let thread = thread::spawn(move || {
            let send_reply = |reply| {
                // Nobody listens once the game has quit.
                _ = reply_sender.send(reply);
                wake();
            };
            // The panic has been printed. The closed channel tells the frame's thread.
            _ = panic::catch_unwind(AssertUnwindSafe(|| worker.run(&request_receiver, send_reply)));
            drop(reply_sender);
            wake();
        });
        Self { worker: Some(RunningWorker { requests, thread }), replies }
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
        for request in app.take_requests() {
            self.send(request)?;
        }
        Ok(())
    }

    pub fn send(&self, request: Request) -> Result<(), WorkerStopped> {
        let worker = self.worker.as_ref().ok_or(WorkerStopped)?;
        worker.requests.send(request).map_err(|_| WorkerStopped)
    }
}

/// This waits until any save and the recovery file are written.
impl Drop for Host {
    fn drop(&mut self) {
        if let Some(RunningWorker { requests, thread }) = self.worker.take() {
            drop(requests);
            _ = thread.join();
        }
    }
}
