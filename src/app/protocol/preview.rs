//! What the app and its host say about a text editor's buffer.

use std::sync::Arc;

use glam::IVec2;

use super::{BufferText, Versions};
use crate::app::View;
use crate::editor::{Alignment, Difference, Trail};
use crate::format::cub::{Map, TextPosition};
use crate::level::Level;

/// Asks what the screen should show, now that a text editor has this text.
pub struct PreviewRequest {
    /// `None` once no text editor has the map open.
    pub text: Option<Arc<BufferText>>,
    /// The text that is on the screen. It stays there while the newer one is broken.
    pub shown_text: Option<Arc<BufferText>>,
    pub versions: Versions,
    /// Leads from the base to the document.
    pub trail: Trail,
    pub screen: Arc<Map>,
    pub shows_the_document: bool,
    /// Whether the screen or the document is free of errors, so that a broken text need not be played.
    pub has_a_good_level: bool,
    pub view: View,
}

pub struct Preview {
    /// If `None`, the screen should go back to the document.
    pub unsaved: Option<UnsavedLevel>,
    /// Leads from the map that is then on the screen to the document.
    pub difference_to_document: Difference,
    /// Why the newest text is not what is shown, or not all of it.
    pub obstacle: Option<Obstacle>,
    pub positions: Option<BufferPositions>,
}

/// The document, with a buffer's unsaved edits made to it. This is only ever drawn.
pub struct UnsavedLevel {
    pub text: Arc<BufferText>,
    pub level: Arc<Level>,
    pub difference_from_screen: Difference,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The text has its first error here.
    Error(TextPosition),
    /// The two sets of edits disagree about this many cells.
    Clashes(usize),
    /// The two sets of edits cannot be merged.
    NoMerge,
    /// The game's editor paints the document, so it can show no text whose cells are in other places.
    CellsMoved,
}

/// Links the buffer's text positions to the cells on the screen, though either may have rows that the other lacks.
pub struct BufferPositions {
    pub buffer: Arc<Map>,
    pub to_screen: Alignment,
}

impl BufferPositions {
    pub fn cell_at(&self, position: TextPosition) -> Option<IVec2> {
        let cell = self.buffer.cell_at(position)?;
        if self.buffer.grid.contains(cell) { Some(self.to_screen.moved(cell)) } else { None }
    }

    pub fn text_position(&self, cell: IVec2) -> Option<TextPosition> {
        self.buffer.text_position(self.to_screen.reversed().moved(cell))
    }
}
