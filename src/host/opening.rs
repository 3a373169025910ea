//! Opens a map, at the start and on a change of level, and starts a new one.

use std::io::{self, ErrorKind};
use std::sync::Arc;

use super::keeper::Keeper;
use super::reloading::unreadable;
use super::worker::{Loaded, Worker};
use crate::app::{Opened, Reply};
use crate::check::output;
use crate::cub::Map;
use crate::files;
use crate::level::Level;

impl Worker {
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
        (self.told, self.unsettled, self.document, self.held_save) = (known, None, None, None);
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

    /// Under `--strict`, the only folder from which textures are looked for.
    fn strict_folder(&self) -> Option<&std::path::Path> {
        if self.loader.options.strict { Some(&self.folders.working) } else { None }
    }

    pub(super) fn create(&mut self) -> Reply {
        match self.source().path().map(|path| files::new_map(path, self.strict_folder())) {
            Some(Err(error)) if error.kind() != ErrorKind::AlreadyExists => Reply::NotOpened(format!(
                "{} cannot be created: {}",
                self.source().label(),
                files::reason(&error)
            )),
            _ => self.open_another(self.index, true),
        }
    }

    pub(super) fn starter_settings(&self, map: Arc<Map>) -> Reply {
        match files::starter_settings(&self.place(), &map, self.strict_folder()) {
            Ok(lines) => Reply::Settings { map, lines },
            Err(error) => Reply::Warned(format!("The textures cannot be written: {}", files::reason(&error))),
        }
    }

    pub(super) fn open_another(&mut self, index: usize, even_if_broken: bool) -> Reply {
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
}
