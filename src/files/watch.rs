//! Tells when some files may have changed, and when they have come to rest. Reads none of them.
//!
//! A watch on a file dies with the first save that renames over it, so folders are watched. Events also go
//! missing (a removed folder, a full queue, a network mount, a hard link), so every path is `stat`ed too.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, Sender};
use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use super::read::Stamp;
use super::save::links;

const POLL: Duration = Duration::from_millis(250);
/// With no word that the writer is done, a file is read once it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(50);
/// Long enough for "delete, then create", and for a script that appends row by row.
const SETTLE: Duration = Duration::from_millis(200);
/// While a writer has the file open, or no event says whether one has.
const SETTLE_WHILE_OPEN: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    /// Worth reading, though a fault may only mean that the writer is not done. `Settled` follows.
    Fresh,
    /// What is read now can be believed.
    Settled,
}

/// What `Watch::wait` woke for.
pub enum Woken<T> {
    Message(T),
    Change(Change),
    Timeout,
    /// The sender of messages is gone.
    Closed,
}

pub struct Watch {
    /// None when the system gives no watches.
    watcher: Option<RecommendedWatcher>,
    events: Receiver<notify::Result<Event>>,
    /// Keeps the channel open when there is no watcher.
    _sender: Sender<notify::Result<Event>>,
    stamps: HashMap<PathBuf, Option<Stamp>>,
    /// The paths that events name, with their folders resolved.
    names: HashSet<PathBuf>,
    /// The identity of each watched folder, to notice one that was made anew.
    folders: HashMap<PathBuf, (u64, u64)>,
    /// Files that were written to and not yet closed.
    open: HashSet<PathBuf>,
    /// The working directory, as last seen.
    working: PathBuf,
    next_poll: Instant,
    fresh_at: Option<Instant>,
    settled_at: Option<Instant>,
    trouble: Option<String>,
    has_had_trouble: bool,
}

impl Watch {
    pub fn new() -> Self {
        // Our own reads must raise no event.
        let config = Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        Self::with(|sender| RecommendedWatcher::new(move |event| _ = sender.send(event), config))
    }

    pub(crate) fn with(
        start: impl FnOnce(Sender<notify::Result<Event>>) -> notify::Result<RecommendedWatcher>,
    ) -> Self {
        let (sender, events) = crossbeam_channel::unbounded();
        let watcher = start(sender.clone());
        let trouble = watcher.as_ref().err().map(ToString::to_string);
        Self {
            watcher: watcher.ok(),
            events,
            _sender: sender,
            stamps: HashMap::new(),
            names: HashSet::new(),
            folders: HashMap::new(),
            open: HashSet::new(),
            working: std::env::current_dir().unwrap_or_default(),
            next_poll: Instant::now() + POLL,
            fresh_at: None,
            settled_at: None,
            has_had_trouble: trouble.is_some(),
            trouble,
        }
    }

    /// Says once that watches cannot be had.
    pub fn take_trouble(&mut self) -> Option<String> {
        let trouble = self.trouble.take()?;
        Some(format!("Files cannot be watched ({trouble}), so they are checked four times a second instead"))
    }

    /// The paths need not exist. A new one brings a `Settled`, in case it changed after the caller read it.
    pub fn set(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        self.follow_working_directory();
        let absolute = |path| std::path::absolute(self.working.join(path)).ok();
        let paths: HashSet<PathBuf> = paths.into_iter().filter_map(absolute).collect();
        if paths.len() == self.stamps.len() && paths.iter().all(|path| self.stamps.contains_key(path)) {
            return;
        }
        self.stamps.retain(|path, _| paths.contains(path));
        for path in paths {
            if let Entry::Vacant(entry) = self.stamps.entry(path) {
                let stamp = Stamp::of(entry.key());
                entry.insert(stamp);
                self.expect_change();
            }
        }
        self.arm();
    }

    /// Makes sure that a `Settled` comes, whether or not an event does.
    pub fn expect_change(&mut self) {
        self.settled_at.get_or_insert(Instant::now() + SETTLE);
    }

    /// Sleeps until there is a message or a change, or until the deadline.
    pub fn wait<T>(&mut self, messages: &Receiver<T>, deadline: Option<Instant>) -> Woken<T> {
        loop {
            while let Ok(event) = self.events.try_recv() {
                self.note(event);
            }
            // Messages go first, so that a storm of saves cannot starve them.
            if messages.is_empty()
                && let Some(change) = self.due()
            {
                return Woken::Change(change);
            }
            let wake = [self.fresh_at, self.settled_at, deadline]
                .into_iter()
                .flatten()
                .fold(self.next_poll, Instant::min);
            crossbeam_channel::select_biased! {
                recv(messages) -> message => return message.map_or(Woken::Closed, Woken::Message),
                recv(self.events) -> event => event.into_iter().for_each(|event| self.note(event)),
                default(wake.saturating_duration_since(Instant::now())) => {}
            }
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Woken::Timeout;
            }
        }
    }

    /// Sleeps until a change has settled.
    pub fn wait_until_settled(&mut self) {
        let no_messages = crossbeam_channel::never::<()>();
        while !matches!(self.wait(&no_messages, None), Woken::Change(Change::Settled)) {}
    }

    fn note(&mut self, event: notify::Result<Event>) {
        let Ok(event) = event else { return };
        if matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))) {
            // A new folder can have the old one's inode, so its identity would not tell.
            event.paths.iter().for_each(|path| self.unwatch(path));
        }
        let Some(path) = event.paths.iter().rfind(|path| self.names.contains(*path)) else { return };
        let is_done = match event.kind {
            EventKind::Access(AccessKind::Close(AccessMode::Write)) => true,
            EventKind::Modify(ModifyKind::Name(RenameMode::To)) => true,
            // It repeats the event of each side.
            EventKind::Modify(ModifyKind::Name(RenameMode::Both)) => return,
            _ => false,
        };
        match event.kind {
            // Only Linux tells when the file is closed.
            EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => {
                _ = self.open.insert(path.clone())
            }
            EventKind::Modify(ModifyKind::Metadata(_)) => {}
            _ => _ = self.open.remove(path),
        }
        let now = Instant::now();
        self.fresh_at = if is_done { Some(now) } else { Some(now + QUIET).filter(|_| self.open.is_empty()) };
        self.settled_at = Some(now + if self.open.is_empty() { SETTLE } else { SETTLE_WHILE_OPEN });
    }

    fn due(&mut self) -> Option<Change> {
        let now = Instant::now();
        let is_due = |time: Option<Instant>| time.is_some_and(|time| now >= time);
        if is_due(self.fresh_at) {
            self.fresh_at = None;
            self.restamp();
            return Some(Change::Fresh);
        }
        if now >= self.next_poll || is_due(self.settled_at) {
            self.next_poll = now + POLL;
            if self.restamp() && self.open.is_empty() {
                self.settled_at = Some(now + SETTLE_WHILE_OPEN);
                return Some(Change::Fresh);
            }
        }
        self.settled_at.take_if(|time| now >= *time).map(|_| {
            self.open.clear();
            Change::Settled
        })
    }

    /// A git checkout can remove the working directory and make it anew, which leaves the process in the dead one.
    fn follow_working_directory(&mut self) {
        match std::env::current_dir() {
            Ok(working) => self.working = working,
            Err(_) => _ = std::env::set_current_dir(&self.working),
        }
    }

    /// Whether any stamp has changed.
    fn restamp(&mut self) -> bool {
        let mut changed = false;
        for (path, stamp) in &mut self.stamps {
            let now = Stamp::of(path);
            changed |= std::mem::replace(stamp, now) != now;
        }
        if changed {
            self.follow_working_directory();
            self.arm();
        }
        changed
    }

    /// Watches the folder of each file that exists or did, and of each link on the way to it.
    fn arm(&mut self) {
        let mut wanted = HashMap::new();
        self.names.clear();
        for (path, stamp) in &self.stamps {
            for link in links(path) {
                let folder = link.parent().and_then(|folder| folder.canonicalize().ok());
                let Some((folder, name)) = folder.zip(link.file_name()) else { continue };
                self.names.insert(folder.join(name));
                // Not every folder where a file might turn up: macOS allows few watches.
                if stamp.is_some() || self.folders.contains_key(&folder) {
                    wanted.extend(Stamp::of(&folder).map(|stamp| (folder, stamp.identity)));
                }
            }
        }
        let stale = self.folders.iter().filter(|&(folder, identity)| wanted.get(folder) != Some(identity));
        for folder in stale.map(|(folder, _)| folder.clone()).collect::<Vec<_>>() {
            self.unwatch(&folder);
        }
        let Some(watcher) = &mut self.watcher else { return };
        for (folder, identity) in wanted {
            if self.folders.contains_key(&folder) {
                continue;
            }
            match watcher.watch(&folder, RecursiveMode::NonRecursive) {
                Ok(()) => _ = self.folders.insert(folder, identity),
                Err(error) if folder.exists() && !self.has_had_trouble => {
                    (self.trouble, self.has_had_trouble) =
                        (Some(error.set_paths(Vec::new()).to_string()), true);
                }
                Err(_) => {}
            }
        }
    }

    fn unwatch(&mut self, folder: &Path) {
        if let (Some(_), Some(watcher)) = (self.folders.remove(folder), &mut self.watcher) {
            _ = watcher.unwatch(folder);
        }
    }
}
