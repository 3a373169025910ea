//! Carries out the app's requests and watches its files, on one thread of its own.
//!
//! One thread keeps reads, merges and saves in order, so none of them can overtake another.

mod keeper;
mod merging;
mod opening;
mod reloading;
mod saving;
mod worker;

use std::thread::{self, JoinHandle};

use crossbeam_channel::{Receiver, Sender};

pub use worker::{Folders, Worker};

use crate::app::{App, Reply, Request};

pub struct Host {
    /// None only while it is dropped.
    link: Option<(Sender<Request>, JoinHandle<()>)>,
    replies: Receiver<Reply>,
}

impl Host {
    /// `wake` is called from the worker's thread after each reply.
    pub fn start(worker: Worker, wake: impl Fn() + Send + 'static) -> Self {
        let (requests, inbox) = crossbeam_channel::unbounded();
        let (outbox, replies) = crossbeam_channel::unbounded();
        let reply = move |reply| _ = outbox.send(reply).map(|()| wake());
        Self { link: Some((requests, thread::spawn(move || worker.run(&inbox, reply)))), replies }
    }

    /// Hands the app its replies, and takes its requests.
    pub fn exchange(&self, app: &mut App) {
        self.replies.try_iter().for_each(|reply| app.reply(reply));
        if let Some((requests, _)) = &self.link {
            app.requests.drain(..).for_each(|request| _ = requests.send(request));
        }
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
