//! The worker's loop, and which request goes where.

use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use crossbeam_channel::Receiver;
use glam::IVec2;

use super::browsing::Errand;
use super::level_tiles::ListedLevel;
use super::levels::{Levels, LoadedLevel};
use super::profile::Profile;
use super::recovery_writer::RecoveryWriter;
use crate::app::{BrowseRequest, MapName, Reply, Request};
use crate::check::Options;
use crate::cub::{Map, Run};
use crate::files::{self, Loader, Source, Watch, Woken};
use crate::level::Level;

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
    pub(super) folders: Folders,
    pub(super) loader: Loader,
    pub(super) levels: Levels,
    pub(super) watch: Watch,
    pub(super) recovery: RecoveryWriter,
    pub(super) profile: Profile,
    pub(super) replies: Vec<Reply>,
    errands: Vec<Errand>,
    /// The app was last told that the file cannot be read, for this reason.
    pub(super) reported_as_unreadable: Option<String>,
    /// The app has a save that waits for `Reply::DiskIsAtRest`.
    pub(super) is_save_waiting: bool,
    /// A program was still writing the file. No event need come when it ends, so the file is looked at again then.
    pub(super) look_again_at: Option<Instant>,
}

impl Worker {
    pub fn loader(&self) -> &Loader {
        &self.loader
    }

    pub fn new(sources: Vec<Source>, options: Options, folders: Folders) -> Self {
        Self::with_watch(sources, options, folders, Watch::new())
    }

    pub fn with_watch(sources: Vec<Source>, options: Options, folders: Folders, watch: Watch) -> Self {
        Self {
            sources,
            index: 0,
            folders,
            loader: Loader::for_drawing(options),
            levels: Levels::default(),
            watch,
            recovery: RecoveryWriter::without_a_map(),
            profile: Profile::default(),
            replies: Vec::new(),
            errands: Vec::new(),
            reported_as_unreadable: None,
            is_save_waiting: false,
            look_again_at: None,
        }
    }

    /// Runs until the sender of requests is gone.
    pub(super) fn run(
        mut self,
        requests: &Receiver<Request>,
        send_reply: impl Fn(Reply),
        send_errand: impl Fn(Errand),
    ) {
        self.inspect_profile();
        loop {
            for errand in self.take_errands() {
                send_errand(errand);
            }
            for reply in self.take_replies() {
                send_reply(reply);
            }
            let deadline = [self.recovery.due_at(), self.look_again_at].into_iter().flatten().min();
            match self.watch.wait(requests, deadline) {
                Woken::Message(request) => self.serve(request),
                Woken::Change(change) => self.look_at_the_disk(change),
                Woken::Timeout => {}
                Woken::Closed => return,
            }
            // Not only after a timeout: a steady stream of requests must not put these off.
            if is_due(self.recovery.due_at()) {
                self.write_recovery();
            }
            if is_due(self.look_again_at) {
                self.look_again_at = None;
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

    /// Whoever takes an errand runs it, and hands its reply to the app.
    pub fn take_errands(&mut self) -> Vec<Errand> {
        mem::take(&mut self.errands)
    }

    pub fn write_recovery(&mut self) {
        if let Some(warning) = self.recovery.write() {
            self.replies.push(Reply::Warning(warning));
        }
    }

    pub fn serve(&mut self, request: Request) {
        let reply = match request {
            Request::Open { index, purpose } => self.open_another(index, purpose),
            Request::Create => self.create(),
            Request::StarterSettings { revision, map } => {
                match files::starter_settings(&self.map_path(), &map, self.strict_folder()) {
                    Ok(lines) => Reply::StarterSettings { revision, lines },
                    Err(error) => {
                        Reply::Warning(format!("The textures cannot be written: {}", files::reason(&error)))
                    }
                }
            }
            Request::Check { revision, map, stroke } => {
                Reply::Checked { revision, level: self.check(map, &stroke) }
            }
            Request::Merge(request) => {
                Reply::Merged { revision: request.revision, outcome: self.merge(&request) }
            }
            Request::Preview(request) => Reply::Previewed(Box::new(self.preview(&request))),
            Request::Save(versions) => Reply::Saved(self.save(&versions)),
            Request::SaveCopy { map, name } => Reply::Saved(self.save_copy(&map, &name)),
            Request::OpenFile(file) => self.open_file(&file),
            Request::CreateFile(name) => self.create_file(name),
            Request::PathOfPicture { key, file } => self.path_of_picture(key, &file),
            Request::DeclareKind { symbol, role, picture } => {
                self.declare_kind(symbol, role, picture.as_ref())
            }
            Request::CatchUp => Reply::CaughtUp,
            Request::Export(request) => Reply::Exported(self.export(request)),
            Request::FixAll { revision, map } => Reply::FixedAll { revision, fixes: self.all_fixes(map) },
            Request::Browse(request) => {
                self.errands.push(Errand {
                    listed_level: self.level_listed_by(&request),
                    request,
                    map_path: self.map_path(),
                    level: self.document_level(),
                    loader: self.loader.for_a_glance(),
                });
                return;
            }
            Request::Screenshot { pixels, size } => self.save_screenshot(&pixels, size),
            Request::NoteFinishedRun(run) => {
                Reply::EarlierBestTime { of_run: run.time, best_time: self.note_a_finished_run(&run) }
            }
            Request::StorePreference(preference) => {
                self.store_preference(preference);
                return;
            }
            Request::Guess(map) => {
                self.start_guessing(&map);
                return;
            }
            Request::KeepForRecovery(versions) => {
                self.recovery.keep(versions);
                return;
            }
            Request::RemoveRecoveryFile => {
                self.recovery.remove();
                return;
            }
        };
        self.replies.push(reply);
    }

    fn check(&mut self, map: Arc<Map>, stroke: &[Run]) -> Option<Arc<Level>> {
        if stroke.is_empty() {
            let level = self.set_document(map.clone());
            if level.map.dialect() != map.dialect() {
                self.report_the_disk_again();
            }
            return Some(level);
        }
        let painted = map.paint(stroke).ok()?;
        // The screen shows the grid unshifted until the stroke ends, so problems would be marked on the wrong cells.
        if painted.shift != IVec2::ZERO {
            return None;
        }
        Some(self.load(Arc::new(painted.map)).level)
    }

    fn level_listed_by(&self, request: &BrowseRequest) -> Option<ListedLevel> {
        let &BrowseRequest::LevelTile { index, .. } = request else { return None };
        let source = self.sources.get(index)?.clone();
        let best_time = self.profile.records().best_time(&files::lasting_name_of(&source)).cloned();
        Some(ListedLevel { index, source, best_time })
    }

    fn save_screenshot(&self, pixels: &[u32], size: IVec2) -> Reply {
        match files::save_screenshot(&self.folders.working, pixels, size) {
            Ok(path) => Reply::Success(format!("Saved {}", path.display())),
            Err(error) => Reply::Warning(format!("The screenshot is not saved: {}", files::reason(&error))),
        }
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

    pub(super) fn load(&self, map: Arc<Map>) -> LoadedLevel {
        self.levels.load(&self.loader, self.source(), map)
    }

    /// Checks the app's document, and from now on watches its textures too.
    pub(super) fn set_document(&mut self, map: Arc<Map>) -> Arc<Level> {
        let loaded = self.load(map);
        let level = loaded.level.clone();
        self.levels.document = Some(loaded);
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
