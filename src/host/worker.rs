//! Hands each request on, and keeps the levels at hand, so that nothing is checked twice.

use std::path::PathBuf;
use std::sync::Arc;

use crossbeam_channel::Receiver;

use super::keeper::Keeper;
use crate::app::{Reply, Request, Versions};
use crate::check::Options;
use crate::cub::{Map, Run};
use crate::files::{self, Loader, Source, Watch, Woken};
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
    pub paths: Vec<PathBuf>,
}

pub struct Worker {
    pub(super) sources: Vec<Source>,
    pub(super) index: usize,
    pub(super) folders: Folders,
    pub(super) keeper: Keeper,
    pub(super) replies: Vec<Reply>,
    pub(crate) watch: Watch,
    pub(super) loader: Loader,
    /// The file as the app knows it.
    pub(super) told: Option<Loaded>,
    /// What the app was told instead, if the file has been unreadable since.
    pub(super) told_unreadable: Option<String>,
    /// The file as last read, while that waits to settle.
    pub(super) unsettled: Option<Loaded>,
    /// The app's document, whose textures may be others than the file's.
    pub(super) document: Option<Loaded>,
    /// A save that waits for the file to settle.
    pub(crate) held_save: Option<Versions>,
}

impl Worker {
    pub fn loader(&self) -> &Loader {
        &self.loader
    }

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
            held_save: None,
        }
    }

    pub(super) fn source(&self) -> &Source {
        &self.sources[self.index]
    }

    /// The map's path, or where a copy of a built-in level would go.
    pub(super) fn place(&self) -> PathBuf {
        self.source().path().map_or_else(|| self.folders.working.join(self.source().label()), Into::into)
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
        let reply = match request {
            Request::Open { index, even_if_broken } => self.open_another(index, even_if_broken),
            Request::Create => self.create(),
            Request::Settings(map) => self.starter_settings(map),
            Request::Check { map, stroke } => Reply::Checked { level: self.check(&map, &stroke), map },
            Request::Merge { versions, disk, shown, choices } => {
                Reply::Merged { outcome: self.merge(&versions, &disk, &shown, &choices), versions, disk }
            }
            Request::Save(versions) => return self.save(versions, false),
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

    /// Checks the map only if it or its textures differ from every level at hand.
    pub(super) fn load(&self, map: Arc<Map>) -> Loaded {
        let mut paths = Vec::new();
        let textures = self.loader.textures(self.source(), &map, &mut paths);
        let known = self.known().find(|level| Arc::ptr_eq(&level.map, &map) && level.textures == textures);
        let level =
            known.cloned().unwrap_or_else(|| Arc::new(self.loader.assemble(self.source(), map, textures)));
        // So that the frame's thread finds these ready.
        level.look();
        level.clearings();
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
}
