//! Decides when to report a change. The time and the disk are passed in, so a test controls every step.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::Change;

const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// How long a file must be unchanged before it is read, if no event says that its writer has finished.
const FRESH_DELAY: Duration = Duration::from_millis(50);
/// Long enough for "delete, then create", and for a script that appends row by row.
const SETTLE_DELAY: Duration = Duration::from_millis(200);
/// The wait while a writer has a file open, or while that is unknown.
const SETTLE_DELAY_WHILE_OPEN: Duration = Duration::from_secs(1);

/// What an event says has happened.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Activity {
    /// A writer wrote to the file. `Finished` follows when it closes the file, unless that event is lost.
    Written(PathBuf),
    /// A writer closed the file, or another file was renamed over it.
    Finished(PathBuf),
    /// The file's times or permissions changed, which says nothing of its writer.
    Touched(PathBuf),
    /// The file was created, removed or changed, and no `Finished` will follow.
    Replaced(PathBuf),
    /// A folder, or an entry of a watched folder, was created or removed.
    FolderChanged,
}

/// What the schedule asks about the watched paths. A poll returns the paths that changed since the last one.
pub(super) trait Disk {
    /// A cheap poll of some of the paths. Repeated calls cover them all.
    fn poll_some(&mut self) -> Vec<PathBuf>;
    fn poll_all(&mut self) -> Vec<PathBuf>;
    /// Whether a process has one of these files open for writing.
    fn has_writer(&mut self, paths: &HashSet<PathBuf>) -> bool;
}

pub(super) struct Schedule {
    next_poll_at: Instant,
    fresh_at: Option<Instant>,
    settled_at: Option<Instant>,
    /// The files that have changed since the last `Settled`.
    unsettled_files: HashSet<PathBuf>,
    /// The files that, by their events, have been written to and not closed.
    unclosed_files: HashSet<PathBuf>,
    /// Something has changed since the last report.
    has_unreported_change: bool,
}

impl Schedule {
    pub fn new(now: Instant) -> Self {
        Self {
            next_poll_at: now + POLL_INTERVAL,
            fresh_at: None,
            settled_at: None,
            unsettled_files: HashSet::new(),
            unclosed_files: HashSet::new(),
            has_unreported_change: false,
        }
    }

    pub fn expect_change(&mut self, now: Instant) {
        self.settled_at.get_or_insert(now + SETTLE_DELAY);
    }

    pub fn record(&mut self, activity: Activity, now: Instant) {
        let is_finished = matches!(activity, Activity::Finished(_));
        match activity {
            Activity::Written(path) => {
                self.unclosed_files.insert(path.clone());
                self.unsettled_files.insert(path);
            }
            Activity::Finished(path) | Activity::Replaced(path) => {
                self.unclosed_files.remove(&path);
                self.unsettled_files.insert(path);
            }
            Activity::Touched(path) => {
                self.unsettled_files.insert(path);
            }
            Activity::FolderChanged => {}
        }
        self.has_unreported_change = true;

        if self.unclosed_files.is_empty() {
            self.fresh_at = Some(now + FRESH_DELAY);
            self.settled_at = Some(now + SETTLE_DELAY);
        } else {
            self.fresh_at = None;
            self.settled_at = Some(now + SETTLE_DELAY_WHILE_OPEN);
        }
        if is_finished {
            self.fresh_at = Some(now);
        }
    }

    /// The next time at which `step` has work, unless there is new activity.
    pub fn next_step_at(&self) -> Instant {
        [self.fresh_at, self.settled_at].into_iter().flatten().fold(self.next_poll_at, Instant::min)
    }

    /// Does what is due by now, and returns the change to report, if there is one.
    pub fn step(&mut self, now: Instant, disk: &mut impl Disk) -> Option<Change> {
        if self.fresh_at.is_some_and(|fresh_at| now >= fresh_at) {
            return Some(self.report_fresh(disk));
        }
        if self.settled_at.is_some_and(|settled_at| now >= settled_at) {
            return self.try_to_settle(now, disk);
        }
        if now >= self.next_poll_at {
            self.next_poll_at = now + POLL_INTERVAL;
            return self.record_polled_changes(disk.poll_some(), now);
        }
        None
    }

    fn report_fresh(&mut self, disk: &mut impl Disk) -> Change {
        // The caller is about to read the files, so a later poll must not report these changes again.
        self.unsettled_files.extend(disk.poll_all());
        self.fresh_at = None;
        self.has_unreported_change = false;
        Change::Fresh
    }

    fn try_to_settle(&mut self, now: Instant, disk: &mut impl Disk) -> Option<Change> {
        if !self.unsettled_files.is_empty() && disk.has_writer(&self.unsettled_files) {
            self.settled_at = Some(now + SETTLE_DELAY_WHILE_OPEN);
            // A program may keep a whole map open for as long as it runs, and that map should be shown.
            if self.has_unreported_change {
                return Some(self.report_fresh(disk));
            }
            return None;
        }
        // No writer is left, so any close event has been lost.
        self.unclosed_files.clear();

        let changed_paths = disk.poll_all();
        if !changed_paths.is_empty() {
            return self.record_polled_changes(changed_paths, now);
        }
        self.unsettled_files.clear();
        self.settled_at = None;
        self.has_unreported_change = false;
        Some(Change::Settled)
    }

    fn record_polled_changes(&mut self, changed_paths: Vec<PathBuf>, now: Instant) -> Option<Change> {
        if changed_paths.is_empty() {
            return None;
        }
        self.unsettled_files.extend(changed_paths);
        self.settled_at = Some(now + SETTLE_DELAY_WHILE_OPEN);
        // While a writer is at work, the files are read when it closes them or pauses.
        let is_writer_at_work = !self.unclosed_files.is_empty();
        self.has_unreported_change = is_writer_at_work;
        if is_writer_at_work {
            return None;
        }
        Some(Change::Fresh)
    }
}
