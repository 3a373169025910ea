//! The state of the live link to text editors. `previewing` and `pointing` act on it.

use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use glam::IVec2;

use super::View;
use super::latest::Latest;
use super::overlay::{LinkMarks, LinkStatus};
use super::protocol::{BufferPositions, Obstacle, PeerId, Revision, Visit};
use super::shown::Shown;
use super::text_editors::TextEditors;
use super::workspace::Workspace;
use crate::format::cub::TextPosition;

/// An error in a text that changed less than this long ago is not shown, since the user is still typing.
const TYPING_PAUSE: Duration = Duration::from_millis(800);

#[derive(Default)]
pub struct Link {
    /// All else here is about this file.
    pub file: Option<PathBuf>,
    pub text_editors: TextEditors,
    pub preview: Latest<Situation>,

    pub obstacle: Option<Obstacle>,
    pub positions: Option<BufferPositions>,
    pub typed_at: Duration,
    pub marked_cell: Option<IVec2>,

    /// Waits for the preview of the text that its position refers to.
    pub wanted_visit: Option<(Visit, TextPosition)>,
    pub positions_to_show: Vec<(PeerId, TextPosition)>,
}

/// All that a preview depends on. When any of it changes, a new one is asked for.
#[derive(Clone, Copy, PartialEq)]
pub struct Situation {
    pub text_number: Option<u64>,
    pub revision: Revision,
    pub view: View,
    pub screen_version: u64,
}

impl Link {
    pub fn marks(&self, shown: &Shown, workspace: &Workspace, now: Duration) -> LinkMarks {
        if self.positions.is_none() {
            return LinkMarks::default();
        }
        let status = match self.obstacle {
            Some(Obstacle::Error(position)) if self.next_change(now).is_none() => {
                LinkStatus::Broken(position)
            }
            Some(Obstacle::Clashes(count)) => LinkStatus::Clashing(count),
            Some(Obstacle::NoMerge) => LinkStatus::CannotBeCombined,
            Some(Obstacle::CellsMoved) => LinkStatus::OnlyWhilePlaying,
            _ if !shown.has_unsaved_text() => LinkStatus::InStep,
            _ if workspace.is_unsaved() => LinkStatus::BothUnsaved,
            _ => LinkStatus::UnsavedText,
        };
        LinkMarks { status: Some(status), text_cursor: self.marked_cell }
    }

    /// When the marks will next change by themselves.
    pub fn next_change(&self, now: Duration) -> Option<Duration> {
        let end_of_the_pause = self.typed_at + TYPING_PAUSE;
        let has_an_error = matches!(self.obstacle, Some(Obstacle::Error(_)));
        (has_an_error && now < end_of_the_pause).then_some(end_of_the_pause)
    }

    /// Returns whether the mark has moved.
    pub fn mark_the_cursor(&mut self) -> bool {
        let cell = self.text_editors.current().and_then(|text_editor| self.cell_at(text_editor.cursor?));
        mem::replace(&mut self.marked_cell, cell) != cell
    }

    pub fn cell_at(&self, position: TextPosition) -> Option<IVec2> {
        self.positions.as_ref()?.cell_at(position)
    }
}
