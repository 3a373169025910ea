//! An open text, and the protocol's way of naming places in it: lines from 0, and UTF-16 units.

use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use url::Url;

use crate::cub::{Map, Places, Span};
use crate::files::{Loader, Source};
use crate::level::Level;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub character: usize,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Range {
    pub start: Position,
    pub end: Position,
}

#[derive(Deserialize)]
pub struct Change {
    range: Option<Range>,
    text: String,
}

pub struct Buffer {
    pub source: Source,
    pub version: Option<i64>,
    text: String,
    /// None when the text has changed since.
    level: Option<Arc<Level>>,
    /// Where a change would change its textures.
    pub paths: Vec<PathBuf>,
    pub is_published: bool,
}

impl Buffer {
    pub fn new(uri: &str, text: String) -> Self {
        let path =
            Url::parse(uri).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok());
        // Neovim names a buffer with no file `file://`.
        let source = path.filter(|path| path.file_name().is_some()).map_or(Source::Unnamed, Source::File);
        Self { source, version: None, text, level: None, paths: Vec::new(), is_published: false }
    }

    pub fn change(&mut self, Change { range, text }: Change) {
        let span = range.map_or(0..self.text.len(), |range| Index::new(&self.text).span(range));
        self.text.replace_range(span, &text);
        (self.level, self.is_published) = (None, false);
    }

    pub fn level(&mut self, loader: &Loader) -> Arc<Level> {
        let check = || {
            let map = Arc::new(Map::parse(self.text.clone()));
            self.paths.clear();
            let textures = loader.textures(&self.source, &map, &mut self.paths);
            Arc::new(loader.assemble(&self.source, map, textures))
        };
        self.level.get_or_insert_with(check).clone()
    }

    pub fn look_at_textures(&mut self, loader: &Loader) {
        let is_stale = |level: &mut Arc<Level>| {
            loader.textures(&self.source, &level.map, &mut Vec::new()) != level.textures
        };
        self.is_published &= self.level.take_if(is_stale).is_none();
    }
}

/// Turns offsets into positions and back.
pub struct Index<'a> {
    text: &'a str,
    pub places: Places<'a>,
}

impl<'a> Index<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, places: Places::new(text) }
    }

    /// To a client, a byte-order mark that it sent is a character like any other.
    pub fn line(&self, line: usize) -> Option<Span> {
        self.places.line(line.saturating_add(1)).map(|span| if line == 0 { 0..span.end } else { span })
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = self.places.line_of(offset) - 1;
        let start = self.line(line).map_or(offset, |span| span.start);
        Position { line, character: self.text[start..offset].encode_utf16().count() }
    }

    pub fn range(&self, span: &Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    /// A position past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, position: Position) -> usize {
        let Some(line) = self.line(position.line) else { return self.text.len() };
        let mut units = 0;
        let is_reached = |c: char| {
            units += c.len_utf16();
            units > position.character
        };
        self.text[line.clone()].find(is_reached).map_or(line.end, |at| line.start + at)
    }

    pub fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..end.max(start)
    }
}

/// What a request is answered from.
pub struct Context<'a> {
    pub uri: &'a str,
    pub source: &'a Source,
    pub level: &'a Level,
    pub index: Index<'a>,
    pub loader: &'a Loader,
}
