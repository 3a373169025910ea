//! The worker's loop, and the dispatch of requests.

use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crossbeam_channel::Receiver;
use glam::IVec2;

use super::browsing::{ErrandContext, ReadyErrand};
use super::levels::{Levels, LoadedLevel};
use super::paths::index_in;
use super::profile::Profile;
use super::recovery_writer::RecoveryWriter;
use crate::app::{MapName, Reply, Request, Task};
use crate::check::Options;
use crate::format::cub::Run;
use crate::level::project::ProjectFile;
use crate::level::{Level, Texts};
use crate::platform::files::{CopiedKinds, Loader, Source, Watch, Woken, campaign};

pub struct Folders {
    /// Screenshots and copies of built-in levels go here.
    pub working: PathBuf,
    /// Recovery files go here.
    pub state: Option<PathBuf>,
}

pub struct Worker {
    /// The maps being played, and the index of the open one.
    pub(super) sources: Vec<Source>,
    pub(super) index: usize,
    /// Whether `sources` follows the project's list of levels. It does not if the user named other maps to play.
    pub(super) follows_the_campaign: bool,
    /// Whether `sources` is that list now.
    pub(super) is_campaign: bool,
    pub(super) folders: Folders,
    pub(super) loader: Loader,
    pub(super) levels: Levels,
    pub(super) watch: Watch,
    pub(super) recovery: RecoveryWriter,
    pub(super) profile: Profile,
    pub(super) replies: Vec<Reply>,
    errands: Vec<ReadyErrand>,
    /// The kinds of the last copy, if they could not be shared with other games.
    pub(super) unshared_kinds: Option<CopiedKinds>,
    /// The reason, if the file was last reported as unreadable.
    pub(super) reported_as_unreadable: Option<String>,
    /// The app has a save that waits for `Reply::DiskIsAtRest`.
    pub(super) is_save_waiting: bool,
    /// When to check a file that a program was still writing. There may be no event when that program ends.
    pub(super) recheck_at: Option<Instant>,
}

impl Worker {
    pub fn loader(&self) -> &Loader {
        &self.loader
    }

    pub fn new(sources: Vec<Source>, options: Options, folders: Folders) -> Self {
        Self::with_watch(sources, options, folders, Watch::new())
    }

    pub fn with_watch(sources: Vec<Source>, options: Options, folders: Folders, watch: Watch) -> Self {
        let loader = Loader::for_drawing(options);
        let levels = campaign::levels(&loader.project_for(&sources[0], &mut Vec::new()));
        let is_campaign = levels.len() == sources.len()
            && levels.iter().zip(sources.chunks(1)).all(|(level, source)| index_in(source, level).is_some());
        Self {
            sources,
            index: 0,
            follows_the_campaign: is_campaign,
            is_campaign,
            folders,
            loader,
            levels: Levels::default(),
            watch,
            recovery: RecoveryWriter::without_a_map(),
            profile: Profile::default(),
            replies: Vec::new(),
            errands: Vec::new(),
            unshared_kinds: None,
            reported_as_unreadable: None,
            is_save_waiting: false,
            recheck_at: None,
        }
    }

    /// Runs until the sender of tasks is gone.
    pub(super) fn run(
        mut self,
        tasks: &Receiver<Task>,
        send_reply: impl Fn(Reply),
        send_errand: impl Fn(ReadyErrand),
    ) {
        self.inspect_profile();
        loop {
            for errand in self.take_errands() {
                send_errand(errand);
            }
            for reply in self.take_replies() {
                send_reply(reply);
            }
            let deadline = [self.recovery.due_at(), self.recheck_at].into_iter().flatten().min();
            match self.watch.wait(tasks, deadline) {
                Woken::Message(task) => self.run_task(task),
                Woken::Change(change) => self.look_at_the_disk(change),
                Woken::Timeout => {}
                Woken::Closed => return,
            }
            // Not only after a timeout: a steady stream of tasks must not delay these.
            if is_due(self.recovery.due_at()) {
                self.write_recovery();
            }
            if is_due(self.recheck_at) {
                self.recheck_at = None;
                self.watch.expect_change();
            }
        }
    }

    pub fn take_replies(&mut self) -> Vec<Reply> {
        if let Some(trouble) = self.watch.take_trouble() {
            self.replies.push(Reply::Warning(trouble));
        }
        mem::take(&mut self.replies)
    }

    /// The caller runs each errand, and passes its reply to the app.
    pub fn take_errands(&mut self) -> Vec<ReadyErrand> {
        mem::take(&mut self.errands)
    }

    pub fn write_recovery(&mut self) {
        if let Some(warning) = self.recovery.write() {
            self.replies.push(Reply::Warning(warning));
        }
    }

    pub fn run_task(&mut self, task: Task) {
        match task {
            Task::Request(request) => self.serve(request),
            Task::Job(job) => {
                let callback = job(self);
                self.replies.push(Reply::Finished(callback));
            }
            Task::Errand(errand) => self.start_errand(move |context| Reply::Finished(errand(context))),
        }
    }

    fn start_errand(&mut self, work: impl FnOnce(&ErrandContext) -> Reply + Send + 'static) {
        let context = ErrandContext {
            map_path: self.map_path(),
            level: self.document_level(),
            loader: self.loader.for_previews(),
            sources: self.sources.clone(),
            records: self.profile.records(),
        };
        self.errands.push(ReadyErrand { work: Box::new(work), context });
    }

    pub fn serve(&mut self, request: Request) {
        let reply = match request {
            Request::Open { index, purpose } => self.open_another(index, purpose),
            Request::Create => self.create(),
            Request::Check { texts, stroke } => Reply::Checked(self.check(texts, &stroke)),
            Request::Merge(request) => {
                Reply::Merged { revision: request.revision, outcome: self.merge(&request) }
            }
            Request::Preview(request) => Reply::Previewed(Box::new(self.preview(&request))),
            Request::Save(versions) => Reply::Saved(self.save(&versions)),
            Request::SaveCopy { texts, name } => Reply::Saved(self.save_copy(texts, &name)),
            Request::OpenFile(file) => self.open_file(&file),
            Request::CreateFile(name) => self.create_file(name),
            Request::ChangeLevels(action, name) => self.change_levels(&action, &name),
            Request::RecordRun(run) => {
                Reply::RunRecorded { time: run.time, earlier_best: self.record_finished_run(&run) }
            }
            Request::DrawTile { index, size } => {
                return self.start_errand(move |context| Reply::Tile(context.level_tile(index, size)));
            }
            Request::StorePreference(preference) => return self.write_preference(preference),
            Request::KeepForRecovery(versions) => return self.recovery.keep(versions),
            Request::RemoveRecoveryFile => return self.recovery.remove(),
        };
        self.replies.push(reply);
    }

    fn check(&mut self, texts: Texts, stroke: &[Run]) -> Option<Arc<Level>> {
        if stroke.is_empty() {
            return Some(self.set_document(texts));
        }
        let painted = texts.map.paint(stroke).ok()?;
        // The screen shows the grid unshifted until the stroke ends, so problems would be marked on the wrong cells.
        if painted.shift != IVec2::ZERO {
            return None;
        }
        Some(self.load(texts.with_map(Arc::new(painted.map))).level)
    }

    pub(super) fn source(&self) -> &Source {
        &self.sources[self.index]
    }

    pub(super) fn map_name(&self) -> MapName {
        MapName {
            path: self.source().label(),
            file_name: self.source().file_name().unwrap_or_default(),
            file: self.source().path().map(PathBuf::from),
        }
    }

    /// The map's path or, for a built-in level, where a copy of it would go.
    pub(super) fn map_path(&self) -> PathBuf {
        match self.source().path() {
            Some(path) => path.into(),
            None => self.folders.working.join(self.source().label()),
        }
    }

    pub(super) fn document_level(&self) -> Arc<Level> {
        self.levels.document.as_ref().expect("every open map is checked").level.clone()
    }

    /// Reads the project file from disk, and from now on watches every place where one could be.
    pub(super) fn read_project(&mut self) -> ProjectFile {
        self.levels.project_paths.clear();
        self.loader.project_for(&self.sources[self.index], &mut self.levels.project_paths)
    }

    pub(super) fn load(&self, texts: Texts) -> LoadedLevel {
        self.levels.load(&self.loader, self.source(), texts)
    }

    /// Checks the app's document, and from now on watches its textures too.
    pub(super) fn set_document(&mut self, texts: Texts) -> Arc<Level> {
        let loaded = self.load(texts);
        let level = loaded.level.clone();
        let old_place = self.place();
        let old_project = self.levels.document.replace(loaded).map(|old| old.level.setup.project.clone());
        if old_project.as_ref() != Some(&level.setup.project) {
            self.sync_with_campaign(&level.setup.project);
        }
        if self.place() != old_place {
            self.replies.push(Reply::PlaceChanged(self.place()));
        }
        self.update_watch();
        level
    }

    pub(super) fn update_watch(&mut self) {
        let mut paths: Vec<PathBuf> = self.levels.paths().cloned().collect();
        paths.extend(self.source().path().map(PathBuf::from));
        self.watch.set(paths);
        self.loader.forget_unused_textures();
    }
}

fn is_due(time: Option<Instant>) -> bool {
    time.is_some_and(|time| time <= Instant::now())
}
