//! Converts between byte offsets and LSP positions, whose lines and columns start at 0.

use gen_lsp_types::{Position, PositionEncodingKind, Range};

use crate::format::cub::{Span, TextPosition, TextPositions};

/// The unit in which the client counts columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PositionEncoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl PositionEncoding {
    pub fn from_kind(kind: &PositionEncodingKind) -> Option<Self> {
        [Self::Utf8, Self::Utf16, Self::Utf32].into_iter().find(|encoding| encoding.kind() == *kind)
    }

    pub fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
            Self::Utf32 => PositionEncodingKind::UTF32,
        }
    }

    /// The number of columns that the text takes.
    pub fn width(self, text: &str) -> u32 {
        let width = match self {
            Self::Utf8 => text.len(),
            Self::Utf16 => text.encode_utf16().count(),
            Self::Utf32 => text.chars().count(),
        };
        width as u32
    }
}

pub struct LineIndex<'a> {
    text: &'a str,
    places: TextPositions<'a>,
    encoding: PositionEncoding,
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str, encoding: PositionEncoding) -> Self {
        Self { text, places: TextPositions::new(text), encoding }
    }

    /// The line and column that `cub3d check` would print for the offset.
    pub fn text_position(&self, offset: usize) -> TextPosition {
        self.places.of(offset)
    }

    /// The span of the line that the offset is on, without a byte-order mark or a line end.
    pub fn line_around(&self, offset: usize) -> Span {
        self.places.line(self.places.line_of(offset)).unwrap_or(offset..offset)
    }

    /// The span of a line as the client sees it, where a byte-order mark is an ordinary character.
    pub fn client_line(&self, line: u32) -> Option<Span> {
        let span = self.places.line((line as usize).saturating_add(1))?;
        if line == 0 {
            return Some(0..span.end);
        }
        Some(span)
    }

    pub fn position(&self, offset: usize) -> Position {
        let line = (self.places.line_of(offset) - 1) as u32;
        let line_start = self.client_line(line).map_or(offset, |span| span.start);
        Position { line, character: self.encoding.width(&self.text[line_start..offset]) }
    }

    pub fn range(&self, span: &Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    /// Converts a position to a byte offset. A position past the end of its line, or of the text, is clamped.
    /// A position inside a character moves to the character's start.
    pub fn offset(&self, position: Position) -> usize {
        let Some(line) = self.client_line(position.line) else { return self.text.len() };
        let mut column = 0;
        for (offset_in_line, character) in self.text[line.clone()].char_indices() {
            column += self.encoding.width(character.encode_utf8(&mut [0; 4]));
            if column > position.character {
                return line.start + offset_in_line;
            }
        }
        line.end
    }

    /// Like `offset`, for a line and column that start at 1.
    pub fn offset_of_text_position(&self, position: TextPosition) -> usize {
        let Some(line) = self.places.line(position.line.max(1)) else { return self.text.len() };
        let character = self.text[line.clone()].char_indices().nth(position.column.saturating_sub(1));
        character.map_or(line.end, |(offset_in_line, _)| line.start + offset_in_line)
    }

    /// Converts a range to a span. The range may be reversed.
    pub fn span(&self, range: Range) -> Span {
        let start = self.offset(range.start);
        let end = self.offset(range.end);
        start.min(end)..start.max(end)
    }
}
