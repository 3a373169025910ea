//! What the screen says of the link.

use std::time::Duration;

use super::Obstacle;
use crate::app::context::Context;
use crate::app::overlay::{LinkMarks, LinkStatus};

/// A text that was changed less long ago than this is still being typed, so its error is not worth a word.
const TYPING_PAUSE: Duration = Duration::from_millis(800);

pub(in crate::app) fn marks(context: &Context) -> LinkMarks {
    let link = &context.link;
    if link.positions.is_none() {
        return LinkMarks::default();
    }
    let status = match link.obstacle {
        Some(Obstacle::Error(position)) if next_change(context).is_none() => LinkStatus::Broken(position),
        Some(Obstacle::Clashes(count)) => LinkStatus::Clashing(count),
        Some(Obstacle::NoMerge) => LinkStatus::CannotBeCombined,
        Some(Obstacle::CellsMoved) => LinkStatus::OnlyWhilePlaying,
        _ if !context.shown.has_unsaved_text() => LinkStatus::InStep,
        _ if context.workspace.is_unsaved() => LinkStatus::BothUnsaved,
        _ => LinkStatus::UnsavedText,
    };
    LinkMarks { status: Some(status), text_cursor: link.marked_cell }
}

/// When the marks will next change by themselves.
pub(in crate::app) fn next_change(context: &Context) -> Option<Duration> {
    let end_of_the_pause = context.link.typed_at + TYPING_PAUSE;
    let has_an_error = matches!(context.link.obstacle, Some(Obstacle::Error(_)));
    if has_an_error && context.now < end_of_the_pause { Some(end_of_the_pause) } else { None }
}
