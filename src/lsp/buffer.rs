//! A text that is open in the editor, and what checking it has found.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::Uri;

use super::capabilities::ClientCapabilities;
use super::parameters::{ContentChange, OpenedDocument};
use super::positions::{LineIndex, PositionEncoding};
use super::uri;
use super::workspace_folders::WorkspaceFolders;
use crate::check::Options;
use crate::cub::Map;
use crate::files::{Loader, Source};
use crate::level::Level;
use crate::project::BrokenFile;

pub struct Buffer {
    uri: Uri,
    version: Option<i32>,
    text: String,
    source: Source,
    loader: Loader,
    /// This is `None` until the text is checked, and again when the result is out of date.
    level: Option<Arc<Level>>,
    /// The paths where a change could change the level.
    watched_paths: Vec<PathBuf>,
    /// What a guess would assume, if the level has errors and a guess would open it.
    guess_that_would_open: Option<Vec<String>>,
}

/// A checked buffer, with all that is needed to answer a request about it.
pub struct Snapshot<'a> {
    pub uri: &'a Uri,
    pub version: Option<i32>,
    pub source: &'a Source,
    pub loader: &'a Loader,
    pub level: &'a Level,
    pub guess_that_would_open: Option<&'a [String]>,
    pub lines: LineIndex<'a>,
    pub client: &'a ClientCapabilities,
}

impl Buffer {
    pub fn new(document: OpenedDocument, options: &Options, workspace_folders: &WorkspaceFolders) -> Self {
        let source = match uri::to_path(&document.uri) {
            // Neovim gives a buffer with no file a `file:` URI with no name in it.
            Some(path) if path.file_name().is_some() => Source::File(path),
            _ => Source::Unnamed,
        };
        let mut buffer = Self {
            uri: document.uri,
            version: document.version,
            text: document.text,
            source,
            loader: Loader::for_checking(options.clone()),
            level: None,
            watched_paths: Vec::new(),
            guess_that_would_open: None,
        };
        buffer.choose_working_folder(workspace_folders);
        buffer
    }

    pub fn path(&self) -> Option<&Path> {
        self.source.path()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn watched_paths(&self) -> &[PathBuf] {
        &self.watched_paths
    }

    pub fn is_checked(&self) -> bool {
        self.level.is_some()
    }

    pub fn broken_project_file(&self) -> Option<Arc<BrokenFile>> {
        self.level.as_ref()?.setup.broken_file.clone()
    }

    pub fn choose_working_folder(&mut self, workspace_folders: &WorkspaceFolders) {
        self.loader.options.working_folder = Some(workspace_folders.working_folder_for(self.source.path()));
        self.level = None;
    }

    pub fn edit(&mut self, changes: Vec<ContentChange>, version: Option<i32>, encoding: PositionEncoding) {
        for change in changes {
            let span = match change.range {
                Some(range) => LineIndex::new(&self.text, encoding).span(range.into()),
                None => 0..self.text.len(),
            };
            self.text.replace_range(span, &change.text);
        }
        self.version = version;
        self.level = None;
    }

    /// Drops the level if a file that it was made from has changed.
    pub fn compare_with_disk(&mut self) {
        let Some(level) = &self.level else { return };
        self.watched_paths.clear();
        if !self.loader.is_current(&self.source, level, &mut self.watched_paths) {
            self.level = None;
        }
    }

    /// Checks the text first, unless it is checked already.
    pub fn snapshot<'a>(&'a mut self, client: &'a ClientCapabilities) -> Snapshot<'a> {
        let level = match self.level.take() {
            Some(level) => level,
            None => self.check(),
        };
        let level = self.level.insert(level);
        Snapshot {
            uri: &self.uri,
            version: self.version,
            source: &self.source,
            loader: &self.loader,
            level,
            guess_that_would_open: self.guess_that_would_open.as_deref(),
            lines: LineIndex::new(&level.map.text, client.position_encoding),
            client,
        }
    }

    fn check(&mut self) -> Arc<Level> {
        let map = Arc::new(Map::parse(self.text.clone()));
        self.watched_paths.clear();
        // Under `--guess` the verdict must be the one that `cub3d check --guess` gives this very text.
        self.loader.forget_guesses();
        let level = self.loader.load(&self.source, map, &mut self.watched_paths);
        if !self.loader.options.guess {
            self.guess_that_would_open = self.loader.guess_that_would_open(&self.source, &level);
        }
        self.loader.forget_unused_textures();
        Arc::new(level)
    }
}
