//! Opens a map, at the start and on a change of level, and creates a new one.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Worker;
use super::levels::{Levels, LoadedLevel};
use super::paths::{index_in, source_of};
use super::recovery_writer::RecoveryWriter;
use super::reloading::describe_read_error;
use crate::app::{FileChoice, Opened, Purpose, Reply};
use crate::check::{Problem, output};
use crate::level::{Level, Texts};
use crate::platform::files::{self, Source};

impl Worker {
    /// Reads a map and its textures, and changes nothing. When editing, returns `None` for a map that does not exist.
    pub fn read_level(&self, index: usize, purpose: Purpose) -> io::Result<Option<Arc<Level>>> {
        let source = &self.sources[index];
        match source.read() {
            Ok(map) => Ok(Some(Arc::new(self.loader.level(source, Arc::new(map))))),
            Err(error) if purpose == Purpose::Editing && error.kind() == ErrorKind::NotFound => Ok(None),
            Err(error) => Err(error),
        }
    }

    /// Opens the level that `read_level` returned.
    pub fn open(&mut self, index: usize, level: Option<Arc<Level>>) -> Opened {
        self.index = index;
        self.start_recovery_writer();
        self.is_save_waiting = false;
        let exists = level.is_some();
        self.reported_as_unreadable =
            if exists { None } else { Some(describe_read_error(&ErrorKind::NotFound.into())) };

        // The level is cached, so loading it again only finds the paths to watch.
        let map = level.as_ref().map(|level| level.map.clone()).unwrap_or_default();
        let cached = level.map(|level| LoadedLevel { level, paths: Vec::new() });
        self.levels = Levels { reported: cached, ..Levels::default() };
        let texts = Texts { map, project: self.read_project() };
        self.levels.reported = Some(self.load(texts.clone()));
        let level = self.set_document(texts);

        let recovered = self.recovery.take_over_recovered(&level.texts()).unwrap_or_else(|warning| {
            self.replies.push(Reply::Warning(warning));
            None
        });
        let guess = self.loader.working_guess(self.source(), &level).filter(|_| !self.loader.options.guess);
        Opened { guess, place: self.place(), name: self.map_name(), level, exists, recovered }
    }

    pub(super) fn start_recovery_writer(&mut self) {
        self.recovery = RecoveryWriter::new(self.folders.state.as_deref(), self.source(), self.map_path());
    }

    /// Under `--strict`, the only folder from which textures are looked for.
    pub(super) fn strict_folder(&self) -> Option<&Path> {
        if self.loader.options.strict { Some(&self.folders.working) } else { None }
    }

    pub(super) fn create(&mut self) -> Reply {
        match files::new_map(&self.map_path(), self.strict_folder()) {
            // If the file has appeared meanwhile, it is opened as it is.
            Err(error) if error.kind() != ErrorKind::AlreadyExists => {
                not_opened(&self.source().label(), "created", &error)
            }
            _ => self.open_another(self.index, Purpose::Editing),
        }
    }

    pub(super) fn path_beside_the_map(&self, name: &str) -> PathBuf {
        let source = source_of(&FileChoice::OnDisk(name.into()), &self.map_path());
        source.path().expect("the choice is on disk").into()
    }

    pub(super) fn create_file(&mut self, name: String) -> Reply {
        let path = self.path_beside_the_map(&name);
        match files::new_map(&path, self.strict_folder()) {
            Ok(()) => self.open_source(Source::File(path)),
            Err(error) => not_opened(&path.display().to_string(), "created", &error),
        }
    }

    pub(super) fn open_file(&mut self, file: &FileChoice) -> Reply {
        self.open_source(source_of(file, &self.map_path()))
    }

    /// Opens a map. If it is not being played, it and the other levels of its campaign replace the maps that are.
    pub(super) fn open_source(&mut self, source: Source) -> Reply {
        let level = match source.read() {
            Ok(map) => Arc::new(self.loader.level(&source, Arc::new(map))),
            Err(error) => return not_opened(&source.label(), "read", &error),
        };
        if let Some(problem) = blocking_problem(&level, Purpose::Editing) {
            return Reply::NotOpened(format!("Not opened: {}", output::short(&source.label(), problem)));
        }
        let index = index_in(&self.sources, &source);
        if index.is_none() {
            (self.sources, self.follows_the_campaign, self.is_campaign) = (vec![source], true, false);
        }
        Reply::Opened(self.open(index.unwrap_or(0), Some(level)))
    }

    pub(super) fn open_another(&mut self, index: usize, purpose: Purpose) -> Reply {
        // The list may have become shorter since the app asked.
        let index = index.min(self.sources.len() - 1);
        let label = self.sources[index].label();
        let level = match self.read_level(index, purpose) {
            Ok(level) => level,
            Err(error) => return Reply::NotOpened(format!("{label} {}", describe_read_error(&error))),
        };
        if let Some(problem) = level.as_ref().and_then(|level| blocking_problem(level, purpose)) {
            return Reply::NotOpened(format!("Not opened: {}", output::short(&label, problem)));
        }
        let opened = self.open(index, level);
        if purpose == Purpose::Playing {
            self.store_updates(self.reached(self.index));
        }
        Reply::Opened(opened)
    }
}

fn not_opened(name: &str, participle: &str, error: &io::Error) -> Reply {
    Reply::NotOpened(format!("{name} cannot be {participle}: {}", files::reason(error)))
}

fn blocking_problem(level: &Level, purpose: Purpose) -> Option<&Problem> {
    match purpose {
        Purpose::Editing => level.report.too_large(),
        Purpose::Playing => level.report.too_large().or(level.report.breaking_errors().next()),
    }
}
