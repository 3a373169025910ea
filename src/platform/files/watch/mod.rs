//! Reports when files may have changed, and when they have stopped changing. It reads none of them.
//!
//! Changes are found in two ways. The system sends events for the files' folders. Events can go missing, as
//! on a network mount or through a hard link, so the files are also polled.

mod folders;
mod schedule;
mod stamps;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Instant;

use crossbeam_channel::{Receiver, Sender};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, Watcher};

use super::paths::absolute;
use super::writers::writer_of_any;
use folders::WatchedFolders;
use schedule::{Disk, Schedule};
use stamps::Stamps;

type EventSender = Sender<notify::Result<Event>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// The files can be read, but an error may only mean that a writer has not finished. `Settled` follows.
    Fresh,
    /// The files are complete: they have stopped changing, and no writer has a changed one open.
    Settled,
}

/// Why `Watch::wait` returned.
pub enum Woken<T> {
    Message(T),
    Change(Change),
    Timeout,
    /// The sender of messages is gone.
    Closed,
}

pub struct Watch {
    files: WatchedFiles,
    schedule: Schedule,
    events: Receiver<notify::Result<Event>>,
    /// Keeps the event channel open when there is no watcher.
    _event_sender: EventSender,
}

impl Watch {
    pub fn new() -> Self {
        // Opening and reading are left out, so that our own reads raise no event.
        let config = Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        Self::with(|event_sender| {
            let forward_event = move |event| {
                _ = event_sender.send(event);
            };
            RecommendedWatcher::new(forward_event, config)
        })
    }

    pub(crate) fn with(
        start_watcher: impl FnOnce(EventSender) -> notify::Result<RecommendedWatcher>,
    ) -> Self {
        let (event_sender, events) = crossbeam_channel::unbounded();
        let folders = WatchedFolders::new(start_watcher(event_sender.clone()));
        Self {
            files: WatchedFiles { stamps: Stamps::default(), folders },
            schedule: Schedule::new(Instant::now()),
            events,
            _event_sender: event_sender,
        }
    }

    /// Returns a warning, once, if the system sends no events.
    pub fn take_trouble(&mut self) -> Option<String> {
        let cause = self.files.folders.take_failure()?;
        Some(format!("Files cannot be watched ({cause}), so they are checked four times a second instead"))
    }

    /// Replaces the watched paths, which need not exist. A folder changes when an entry comes or goes.
    ///
    /// A new path causes a `Settled`, in case it changed after the caller read it.
    pub fn set(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        let paths: HashSet<PathBuf> = paths.into_iter().map(|path| absolute(&path)).collect();
        let has_new_path = paths.iter().any(|path| !self.files.stamps.contains(path));
        if !has_new_path && paths.len() == self.files.stamps.len() {
            return;
        }
        self.files.stamps.set_paths(paths);
        self.files.folders.update(self.files.stamps.paths());
        if has_new_path {
            self.expect_change();
        }
    }

    /// Makes sure that a `Settled` comes, whether or not an event does.
    pub fn expect_change(&mut self) {
        self.schedule.expect_change(Instant::now());
    }

    /// Sleeps until there is a message or a change, or until the deadline.
    pub fn wait<T>(&mut self, messages: &Receiver<T>, deadline: Option<Instant>) -> Woken<T> {
        loop {
            while let Ok(event) = self.events.try_recv() {
                self.record_event(event);
            }
            // Messages go first, so that a storm of saves cannot starve them.
            if messages.is_empty()
                && let Some(change) = self.schedule.step(Instant::now(), &mut self.files)
            {
                return Woken::Change(change);
            }

            let mut wake_at = self.schedule.next_step_at();
            if let Some(deadline) = deadline {
                wake_at = wake_at.min(deadline);
            }
            crossbeam_channel::select_biased! {
                recv(messages) -> message => {
                    return message.map_or(Woken::Closed, Woken::Message);
                }
                recv(self.events) -> event => {
                    if let Ok(event) = event {
                        self.record_event(event);
                    }
                }
                default(wake_at.saturating_duration_since(Instant::now())) => {}
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Woken::Timeout;
            }
        }
    }

    /// Sleeps until a change has settled.
    pub fn wait_until_settled(&mut self) {
        let no_messages = crossbeam_channel::never::<()>();
        loop {
            if let Woken::Change(Change::Settled) = self.wait(&no_messages, None) {
                return;
            }
        }
    }

    fn record_event(&mut self, event: notify::Result<Event>) {
        // Polling finds any change that a failed event was about.
        let Ok(event) = event else { return };
        if let Some(activity) = self.files.folders.interpret(&event) {
            self.schedule.record(activity, Instant::now());
        }
    }
}

/// The real disk, as the schedule sees it.
struct WatchedFiles {
    stamps: Stamps,
    folders: WatchedFolders,
}

impl WatchedFiles {
    /// A path that has changed may now lead through other links and folders.
    fn update_folders(&mut self, changed_paths: &[PathBuf]) {
        if !changed_paths.is_empty() || self.folders.are_outdated() {
            self.folders.update(self.stamps.paths());
        }
    }
}

impl Disk for WatchedFiles {
    fn poll_some(&mut self) -> Vec<PathBuf> {
        let changed_paths = self.stamps.poll_next_batch();
        self.update_folders(&changed_paths);
        changed_paths
    }

    fn poll_all(&mut self) -> Vec<PathBuf> {
        let changed_paths = self.stamps.poll_all();
        self.update_folders(&changed_paths);
        changed_paths
    }

    fn has_writer(&mut self, paths: &HashSet<PathBuf>) -> bool {
        writer_of_any(paths.iter().map(PathBuf::as_path)).is_some()
    }
}
