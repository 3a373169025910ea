//! A document that is open in the text editor, and the result of checking it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gen_lsp_types::{Range, TextDocumentItem, Uri};
use serde::Deserialize;

use super::capabilities::ClientCapabilities;
use super::positions::{LineIndex, PositionEncoding};
use super::uri;
use super::workspace_folders::WorkspaceFolders;
use crate::check::Options;
use crate::format::cub::Map;
use crate::level::Level;
use crate::level::project::BrokenFile;
use crate::platform::files::{Loader, Source};

pub struct Buffer {
    uri: Uri,
    version: i32,
    text: String,
    source: Source,
    loader: Loader,
    /// The result of the check. `None` before the first check, and when the result is out of date.
    level: Option<Arc<Level>>,
    /// The files that the level depends on.
    watched_paths: Vec<PathBuf>,
    /// The assumptions of a guess, if the level has errors and that guess removes them.
    working_guess: Option<Vec<String>>,
}

/// One edit from the client. The type in `gen_lsp_types` would read an invalid range as "replace the whole text".
#[derive(Deserialize)]
pub struct ContentChange {
    /// `None` if the text replaces the whole document.
    pub range: Option<Range>,
    text: String,
}

/// A checked buffer, with everything that a request handler needs.
pub struct Snapshot<'a> {
    pub uri: &'a Uri,
    pub version: i32,
    pub source: &'a Source,
    pub loader: &'a Loader,
    pub level: &'a Level,
    pub working_guess: Option<&'a [String]>,
    pub lines: LineIndex<'a>,
    pub client: &'a ClientCapabilities,
}

impl Buffer {
    pub fn new(document: TextDocumentItem, options: &Options, workspace_folders: &WorkspaceFolders) -> Self {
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
            working_guess: None,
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

    /// Includes the campaign's levels, since a missing one is a mistake in the project file.
    pub fn watched_paths(&self) -> impl Iterator<Item = PathBuf> {
        let levels = self.level.iter().flat_map(|level| level.setup.project.project().campaign.paths());
        self.watched_paths.iter().cloned().chain(levels.map(PathBuf::from))
    }

    pub fn is_checked(&self) -> bool {
        self.level.is_some()
    }

    pub fn broken_project_file(&self) -> Option<Arc<BrokenFile>> {
        let setup = &self.level.as_ref()?.setup;
        setup
            .project
            .broken_file
            .clone()
            .or_else(|| crate::platform::files::campaign::missing_level(&setup.project))
    }

    pub fn choose_working_folder(&mut self, workspace_folders: &WorkspaceFolders) {
        self.loader.options.working_folder = Some(workspace_folders.working_folder_for(self.source.path()));
        self.level = None;
    }

    pub fn edit(&mut self, changes: Vec<ContentChange>, version: i32, encoding: PositionEncoding) {
        for change in changes {
            let span = match change.range {
                Some(range) => LineIndex::new(&self.text, encoding).span(range),
                None => 0..self.text.len(),
            };
            self.text.replace_range(span, &change.text);
        }
        self.version = version;
        self.level = None;
    }

    /// Discards the result of the check if a file that it depends on has changed.
    pub fn compare_with_disk(&mut self) {
        let Some(level) = &self.level else { return };
        self.watched_paths.clear();
        if !self.loader.is_current(&self.source, level, &mut self.watched_paths) {
            self.level = None;
        }
    }

    /// Returns the checked buffer. Runs the check if needed.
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
            working_guess: self.working_guess.as_deref(),
            lines: LineIndex::new(&level.map.text, client.position_encoding),
            client,
        }
    }

    fn check(&mut self) -> Arc<Level> {
        let map = Arc::new(Map::parse(self.text.clone()));
        self.watched_paths.clear();
        // With `--guess`, the result must match `cub3d check --guess` on this text, so earlier guesses must not count.
        self.loader.forget_guesses();
        let level = self.loader.load(&self.source, map, &mut self.watched_paths);
        if !self.loader.options.guess {
            self.working_guess = self.loader.working_guess(&self.source, &level);
        }
        self.loader.forget_unused_textures();
        Arc::new(level)
    }
}
