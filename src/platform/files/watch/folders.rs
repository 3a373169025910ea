//! Asks the system for events, and picks out those that concern the watched paths.
//!
//! A watch on a file ends when a save renames another over it, so folders are watched instead.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use notify::event::{AccessKind, AccessMode, ModifyKind, RenameMode};
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::schedule::Activity;
use crate::platform::files::read::Stamp;
use crate::platform::files::save::links;

/// Only Linux reports that a writer has closed a file.
const SYSTEM_REPORTS_CLOSING: bool = cfg!(target_os = "linux");
/// macOS allows few watches, so there a folder is not watched just because a file might appear in it.
const WATCHES_ARE_SCARCE: bool = cfg!(target_os = "macos");

/// A folder's device and inode. They tell it from a new folder at the same path.
type FolderIdentity = (u64, u64);

pub(super) struct WatchedFolders {
    /// `None` if the system cannot watch files.
    watcher: Option<RecommendedWatcher>,
    identities: HashMap<PathBuf, FolderIdentity>,
    targets: Targets,
    /// A folder was created or removed since the last update.
    are_outdated: bool,
    /// The cause of the first failure to watch, until it is reported. Later failures are not reported.
    failure: Option<String>,
    has_failed: bool,
}

/// The paths whose events count. Links in their folders are resolved, as they are in the paths of events.
#[derive(Default)]
struct Targets {
    /// The watched paths, and the links on the way to them.
    files: HashSet<PathBuf>,
    /// The watched paths that are folders.
    listed_folders: HashSet<PathBuf>,
    /// For each watched path whose folder is missing, the first folder that must be made.
    missing_folders: HashSet<PathBuf>,
    /// The folders in which a target exists, and the listed folders themselves.
    needed_folders: HashSet<PathBuf>,
    /// The folders in which a target might appear.
    optional_folders: HashSet<PathBuf>,
}

impl WatchedFolders {
    pub fn new(watcher: notify::Result<RecommendedWatcher>) -> Self {
        Self {
            failure: watcher.as_ref().err().map(ToString::to_string),
            has_failed: watcher.is_err(),
            watcher: watcher.ok(),
            identities: HashMap::new(),
            targets: Targets::default(),
            are_outdated: false,
        }
    }

    pub fn take_failure(&mut self) -> Option<String> {
        self.failure.take()
    }

    pub fn are_outdated(&self) -> bool {
        self.are_outdated
    }

    /// Watches the folders that send events about these paths, and no others.
    pub fn update<'a>(&mut self, paths: impl Iterator<Item = &'a Path>) {
        self.targets = Targets::of(paths);
        self.are_outdated = false;

        let mut wanted_folders = self.targets.needed_folders.clone();
        for folder in &self.targets.optional_folders {
            if !WATCHES_ARE_SCARCE || self.identities.contains_key(folder) {
                wanted_folders.insert(folder.clone());
            }
        }
        for (folder, identity) in self.identities.clone() {
            if !wanted_folders.contains(&folder) || identity_of(&folder) != Some(identity) {
                self.unwatch(&folder);
            }
        }
        for folder in wanted_folders {
            if !self.identities.contains_key(&folder) {
                self.watch(folder);
            }
        }
    }

    fn watch(&mut self, folder: PathBuf) {
        let Some(watcher) = &mut self.watcher else { return };
        let Some(identity) = identity_of(&folder) else { return };
        let Err(error) = watcher.watch(&folder, RecursiveMode::NonRecursive) else {
            self.identities.insert(folder, identity);
            return;
        };
        let is_worth_reporting = self.targets.needed_folders.contains(&folder) && folder.exists();
        if is_worth_reporting && !self.has_failed {
            self.has_failed = true;
            self.failure = Some(error.set_paths(Vec::new()).to_string());
        }
    }

    fn unwatch(&mut self, folder: &Path) {
        if self.identities.remove(folder).is_some()
            && let Some(watcher) = &mut self.watcher
        {
            // This fails for a folder that is gone, whose watch has ended already.
            _ = watcher.unwatch(folder);
        }
    }

    /// What the event means for the watched paths, if anything.
    pub fn interpret(&mut self, event: &Event) -> Option<Activity> {
        if event.need_rescan() {
            return Some(self.record_change_of_folders());
        }
        // A rename is reported for each of its sides, and then once more for both.
        if event.kind == EventKind::Modify(ModifyKind::Name(RenameMode::Both)) {
            return None;
        }
        let path = event.paths.last()?;
        let is_removal_or_rename =
            matches!(event.kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
        if is_removal_or_rename && self.identities.contains_key(path) {
            // A new folder can get the old one's inode, so its identity would not show the change.
            self.unwatch(path);
            return Some(self.record_change_of_folders());
        }
        if self.targets.files.contains(path) {
            return Some(activity_on_file(event.kind, path.clone()));
        }

        let changes_its_folder = is_removal_or_rename || event.kind.is_create();
        if !changes_its_folder {
            return None;
        }
        if self.targets.missing_folders.contains(path) {
            return Some(self.record_change_of_folders());
        }
        if self.targets.listed_folders.contains(path.parent()?) {
            return Some(Activity::FolderChanged);
        }
        None
    }

    fn record_change_of_folders(&mut self) -> Activity {
        self.are_outdated = true;
        Activity::FolderChanged
    }
}

fn activity_on_file(kind: EventKind, path: PathBuf) -> Activity {
    match kind {
        EventKind::Access(AccessKind::Close(AccessMode::Write))
        | EventKind::Modify(ModifyKind::Name(RenameMode::To)) => Activity::Finished(path),
        EventKind::Modify(ModifyKind::Data(_)) if SYSTEM_REPORTS_CLOSING => Activity::Written(path),
        EventKind::Modify(ModifyKind::Metadata(_)) => Activity::Touched(path),
        _ => Activity::Replaced(path),
    }
}

fn identity_of(folder: &Path) -> Option<FolderIdentity> {
    Some(Stamp::of(folder)?.identity)
}

impl Targets {
    fn of<'a>(paths: impl Iterator<Item = &'a Path>) -> Self {
        let mut targets = Self::default();
        let mut real_folders = RealFolders::default();
        for path in paths {
            if path.is_dir()
                && let Some(folder) = real_folders.resolve(path)
            {
                targets.listed_folders.insert(folder.clone());
                targets.needed_folders.insert(folder);
            }
            for link in links(path) {
                targets.add(&link, &mut real_folders);
            }
        }
        targets
    }

    /// Adds the path or, if its folder is missing, the first folder on the way that is missing.
    fn add(&mut self, path: &Path, real_folders: &mut RealFolders) {
        for ancestor in path.ancestors() {
            let Some(parent) = ancestor.parent() else { return };
            let Some(folder) = real_folders.resolve(parent) else { continue };
            let Some(name) = ancestor.file_name() else { return };
            if ancestor == path {
                self.files.insert(folder.join(name));
            } else {
                self.missing_folders.insert(folder.join(name));
            }
            if path.exists() {
                self.needed_folders.insert(folder);
            } else {
                self.optional_folders.insert(folder);
            }
            return;
        }
    }
}

/// Resolves the links in each folder's path once, however many files lie in the folder.
#[derive(Default)]
struct RealFolders(HashMap<PathBuf, Option<PathBuf>>);

impl RealFolders {
    /// Returns `None` if there is no folder at that path.
    fn resolve(&mut self, folder: &Path) -> Option<PathBuf> {
        let find_real_folder = || dunce::canonicalize(folder).ok().filter(|real_path| real_path.is_dir());
        self.0.entry(folder.to_path_buf()).or_insert_with(find_real_folder).clone()
    }
}
