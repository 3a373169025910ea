//! Opens maps, looks at the disk when it changes, and hands each request on.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::Arc;

use crossbeam_channel::Receiver;

use super::keeper::Keeper;
use crate::app::{Opened, Reply, Request};
use crate::check::{Options, output};
use crate::cub::{Map, Run};
use crate::files::{self, Change, Loader, Source, Watch, Woken};
use crate::level::Level;

pub struct Folders {
    /// For screenshots, and copies of built-in levels.
    pub working: PathBuf,
    /// For recovery files.
    pub state: Option<PathBuf>,
}

/// A level, and the paths where a change would change its textures.
#[derive(Clone)]
pub(super) struct Loaded {
    pub level: Arc<Level>,
    paths: Vec<PathBuf>,
}

pub struct Worker {
    pub(super) sources: Vec<Source>,
    pub(super) index: usize,
    pub(super) folders: Folders,
    pub(super) keeper: Keeper,
    pub(super) replies: Vec<Reply>,
    pub(crate) watch: Watch,
    loader: Loader,
    /// The file as the app knows it.
    pub(super) told: Option<Loaded>,
    /// What the app was told instead, if the file has been unreadable since.
    pub(super) told_unreadable: Option<String>,
    /// The file as last read, while that waits to settle.
    unsettled: Option<Loaded>,
    /// The app's document, whose textures may be others than the file's.
    pub(super) document: Option<Loaded>,
}

impl Worker {
    pub fn new(sources: Vec<Source>, options: Options, folders: Folders) -> Self {
        Self {
            keeper: Keeper::new(None, &Source::Unnamed),
            sources,
            index: 0,
            folders,
            replies: Vec::new(),
            watch: Watch::new(),
            loader: Loader::for_drawing(options),
            told: None,
            told_unreadable: None,
            unsettled: None,
            document: None,
        }
    }

    pub(super) fn source(&self) -> &Source {
        &self.sources[self.index]
    }

    /// Until the sender of requests is gone.
    pub(super) fn run(mut self, requests: &Receiver<Request>, reply: impl Fn(Reply)) {
        loop {
            self.take_replies().for_each(&reply);
            match self.watch.wait(requests, self.keeper.due_at()) {
                Woken::Message(request) => self.serve(request),
                Woken::Change(change) => self.look(change),
                Woken::Timeout => self.write_recovery(),
                Woken::Closed => return,
            }
        }
    }

    pub fn take_replies(&mut self) -> impl Iterator<Item = Reply> {
        self.replies.extend(self.watch.take_trouble().map(Reply::Warned));
        self.replies.drain(..)
    }

    pub fn write_recovery(&mut self) {
        self.replies.extend(self.keeper.write().map(Reply::Warned));
    }

    pub fn serve(&mut self, request: Request) {
        let reply =
            match request {
                Request::Open { index, even_if_broken } => self.open_another(index, even_if_broken),
                Request::Create => match self.source().path().map(files::new_map) {
                    Some(Err(error)) if error.kind() != ErrorKind::AlreadyExists => Reply::NotOpened(
                        format!("{} cannot be created: {}", self.source().label(), files::reason(&error)),
                    ),
                    _ => self.open_another(self.index, true),
                },
                Request::Check { map, stroke } => Reply::Checked { level: self.check(&map, &stroke), map },
                Request::Merge { versions, disk, shown, choices } => {
                    Reply::Merged { outcome: self.merge(&versions, &disk, &shown, &choices), versions, disk }
                }
                Request::Save(versions) => Reply::Saved(self.save(&versions)),
                Request::SaveCopy(map) => Reply::Saved(self.save_copy(&map)),
                Request::Keep(unsaved) => return self.keeper.keep(unsaved),
                Request::Screenshot { pixels, size } => {
                    match files::save_screenshot(&self.folders.working, &pixels, size) {
                        Ok(path) => Reply::Told(format!("Saved {}", path.display())),
                        Err(error) => {
                            Reply::Warned(format!("The screenshot is not saved: {}", files::reason(&error)))
                        }
                    }
                }
            };
        self.replies.push(reply);
    }

    /// Reads a map and its textures, and changes nothing. With `may_be_new`, a path that is not there gives none.
    pub fn peek(&self, index: usize, may_be_new: bool) -> io::Result<Option<Arc<Level>>> {
        match self.sources[index].read() {
            Ok(map) => Ok(Some(Arc::new(self.loader.level(&self.sources[index], Arc::new(map))))),
            Err(error) if may_be_new && error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Makes what `peek` gave the open map.
    pub fn open(&mut self, index: usize, level: Option<Arc<Level>>) -> Opened {
        self.index = index;
        self.keeper = Keeper::new(self.folders.state.as_deref(), self.source());
        let exists = level.is_some();
        let known = level.map(|level| Loaded { level, paths: Vec::new() });
        (self.told, self.unsettled, self.document) = (known, None, None);
        let loaded = self.load(self.told.as_ref().map(|told| told.level.map.clone()).unwrap_or_default());
        let level = loaded.level.clone();
        self.told = Some(loaded);
        self.told_unreadable = (!exists).then(|| unreadable(&ErrorKind::NotFound.into()));
        self.set_document(&level.map);
        let recovered = self.keeper.recovered(&level.map).unwrap_or_else(|warning| {
            self.replies.push(Reply::Warned(warning));
            None
        });
        let (label, name) = (self.source().label(), self.source().file_name().unwrap_or_default());
        Opened { index, count: self.sources.len(), label, name, level, exists, recovered }
    }

    fn open_another(&mut self, index: usize, even_if_broken: bool) -> Reply {
        let label = self.sources[index].label();
        let level = match self.peek(index, even_if_broken) {
            Ok(level) => level,
            Err(error) => return Reply::NotOpened(format!("{label} {}", unreadable(&error))),
        };
        let report = level.as_ref().map(|level| &level.report);
        match report
            .and_then(|report| report.too_large().or(report.errors().next().filter(|_| !even_if_broken)))
        {
            Some(problem) => Reply::NotOpened(format!("Not opened: {}", output::short(&label, problem))),
            None => Reply::Opened(self.open(index, level)),
        }
    }

    /// Checks the map only if it or its textures differ from every level at hand.
    pub(super) fn load(&self, map: Arc<Map>) -> Loaded {
        let mut paths = Vec::new();
        let textures = self.loader.textures(self.source(), &map, &mut paths);
        let known = self.known().find(|level| Arc::ptr_eq(&level.map, &map) && level.textures == textures);
        let level =
            known.cloned().unwrap_or_else(|| Arc::new(self.loader.assemble(self.source(), map, textures)));
        // So that the frame's thread finds the textures laid out.
        level.look();
        Loaded { level, paths }
    }

    fn known(&self) -> impl Iterator<Item = &Arc<Level>> {
        [&self.told, &self.unsettled, &self.document].into_iter().flatten().map(|loaded| &loaded.level)
    }

    /// The map at hand that has this text, if there is one.
    pub(super) fn shared(&self, map: Map) -> Arc<Map> {
        let same =
            self.known().find(|level| level.map.encoding == map.encoding && level.map.text == map.text);
        same.map_or_else(|| Arc::new(map), |level| level.map.clone())
    }

    pub(super) fn set_document(&mut self, map: &Arc<Map>) -> Arc<Level> {
        let level = self.document.insert(self.load(map.clone())).level.clone();
        self.rewatch();
        level
    }

    pub(super) fn rewatch(&mut self) {
        let textures = [&self.told, &self.unsettled, &self.document]
            .into_iter()
            .flatten()
            .flat_map(|loaded| &loaded.paths);
        let paths: Vec<PathBuf> = textures.cloned().chain(self.source().path().map(PathBuf::from)).collect();
        self.watch.set(paths);
        self.loader.forget_unused_textures();
    }

    fn check(&mut self, map: &Arc<Map>, stroke: &[Run]) -> Option<Arc<Level>> {
        if stroke.is_empty() {
            return Some(self.set_document(map));
        }
        // The problems of a shifted grid would be marked on the wrong cells.
        let painted = map.paint(stroke).ok().filter(|painted| painted.shift == glam::IVec2::ZERO)?;
        Some(self.load(Arc::new(painted.map)).level)
    }

    /// Tells the app of a change. One with errors, or that needs a merge, counts only once it has settled.
    pub fn look(&mut self, change: Change) {
        let map = match self.source().read() {
            Ok(Map { oversize: Some(limit), .. }) => Err(format!("is too large: {limit}")),
            Ok(map) => Ok(self.shared(map)),
            Err(error) => Err(unreadable(&error)),
        };
        match map {
            Ok(map) => {
                let loaded = self.load(map);
                let is_doubtful = loaded.level.report.has_errors() || self.keeper.has_unsaved_edits();
                if change == Change::Settled || !is_doubtful {
                    self.tell(loaded);
                } else {
                    self.unsettled = Some(loaded);
                }
                self.rewatch();
            }
            Err(why) if change == Change::Settled && self.told_unreadable.as_ref() != Some(&why) => {
                self.told_unreadable = Some(why.clone());
                self.replies.push(Reply::Unreadable(why));
            }
            Err(_) => {}
        }
    }

    fn tell(&mut self, loaded: Loaded) {
        let is_told = self.told.as_ref().is_some_and(|told| Arc::ptr_eq(&told.level, &loaded.level));
        let is_unchanged = |Loaded { level, .. }: &Loaded| {
            self.loader.textures(self.source(), &level.map, &mut Vec::new()) == level.textures
        };
        if self.told_unreadable.is_some() || !is_told || !self.document.as_ref().is_none_or(is_unchanged) {
            self.replies.push(Reply::Disk(loaded.level.clone()));
        }
        (self.told, self.told_unreadable, self.unsettled) = (Some(loaded), None, None);
    }
}

fn unreadable(error: &io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "is not there any more".into(),
        _ => format!("cannot be read: {}", files::reason(error)),
    }
}
