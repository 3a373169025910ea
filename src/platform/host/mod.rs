//! Carries out the app's requests and watches its files, on one thread of its own.
//!
//! One thread keeps reads, merges and saves in order, so none of them can overtake another.
//! Listings, thumbnails, trials and pictures of levels are made on a second thread, so that they
//! delay none of those.

mod browsing;
mod campaign;
mod levels;
#[cfg_attr(not(feature = "window"), allow(dead_code, reason = "only a game with a window is linked"))]
mod link;
mod listing;
mod merging;
mod new_kinds;
mod opening;
mod paths;
mod pictures;
mod previewing;
mod profile;
mod recovery_writer;
mod reloading;
mod saving;
mod services;
mod worker;

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Weak};
use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender, TryRecvError};

#[cfg(feature = "window")]
pub use link::GameLink;
pub use worker::{Folders, Worker};

use crate::app::{App, Reply, Task};
use browsing::ReadyErrand;

/// The worker has panicked. The game must stop, since further edits could not be saved.
#[derive(Debug, thiserror::Error)]
#[error(
    "a bug has stopped cub3d from reading and saving files; any unsaved edits are offered at the next start"
)]
pub struct WorkerStopped;

pub struct Host {
    /// `None` only while the host is being dropped.
    worker: Option<RunningWorker>,
    replies: Receiver<Reply>,
}

struct RunningWorker {
    tasks: Sender<Task>,
    thread: JoinHandle<()>,
}

/// Sends the worker's replies. When the worker ends, it closes the channel and wakes the main thread.
struct Outbox {
    replies: Option<Sender<Reply>>,
    wake: Box<dyn Fn() + Send + Sync>,
}

impl Outbox {
    fn send(&self, reply: Reply) {
        if let Some(replies) = &self.replies {
            // Sending fails once the game has quit.
            _ = replies.send(reply);
        }
        (self.wake)();
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        self.replies = None;
        (self.wake)();
    }
}

/// The thread is never joined, so a large picture cannot delay the exit.
fn start_errand_thread(outbox: Weak<Outbox>) -> Sender<ReadyErrand> {
    let (sender, errands) = crossbeam_channel::unbounded::<ReadyErrand>();
    thread::spawn(move || {
        for errand in errands {
            let reply = errand.run();
            match outbox.upgrade() {
                Some(outbox) => outbox.send(reply),
                None => return,
            }
        }
    });
    sender
}

impl Host {
    /// The host's threads call `wake` after each reply, and the worker's once more when it ends.
    pub fn start(worker: Worker, wake: impl Fn() + Send + Sync + 'static) -> Self {
        let (tasks, task_receiver) = crossbeam_channel::unbounded();
        let (reply_sender, replies) = crossbeam_channel::unbounded();
        let outbox = Arc::new(Outbox { replies: Some(reply_sender), wake: Box::new(wake) });
        let errands = start_errand_thread(Arc::downgrade(&outbox));
        let thread = thread::spawn(move || {
            let send_errand = |errand| _ = errands.send(errand);
            // The panic has been printed. The main thread sees the closed channel.
            _ = panic::catch_unwind(AssertUnwindSafe(|| {
                worker.run(&task_receiver, |reply| outbox.send(reply), send_errand)
            }));
        });
        Self { worker: Some(RunningWorker { tasks, thread }), replies }
    }

    /// Hands the app its replies, and takes its tasks.
    pub fn exchange(&self, app: &mut App) -> Result<(), WorkerStopped> {
        loop {
            match self.replies.try_recv() {
                Ok(reply) => app.reply(reply),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Err(WorkerStopped),
            }
        }
        for task in app.take_tasks() {
            self.send(task)?;
        }
        Ok(())
    }

    pub fn send(&self, task: Task) -> Result<(), WorkerStopped> {
        let worker = self.worker.as_ref().ok_or(WorkerStopped)?;
        worker.tasks.send(task).map_err(|_| WorkerStopped)
    }
}

/// Waits until any save and the recovery file are written.
impl Drop for Host {
    fn drop(&mut self) {
        if let Some(RunningWorker { tasks, thread }) = self.worker.take() {
            drop(tasks);
            _ = thread.join();
        }
    }
}
