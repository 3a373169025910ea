//! The game's end of the live link. It shows a text editor's unsaved text, and the two point at cells for each other.
//!
//! The text goes to the level on screen and nowhere else: this module only ever reads the workspace.

mod marks;
mod pointing;
mod protocol;
mod text_editors;

use std::mem;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use glam::IVec2;

pub(super) use marks::{marks, next_change};
pub(super) use pointing::{show_aimed_cell_in_text_editor, show_in_text_editor};
pub use protocol::{BufferPositions, Obstacle, Preview, PreviewRequest, UnsavedLevel};

use super::context::Context;
use super::protocol::Revision;
use super::{App, Request, Versions, View};
use crate::cub::{Map, TextPosition};
use crate::keymap::Command;
use crate::link::{BufferText, News, PeerId, Visit};
use crate::overlay::Tone;
use text_editors::TextEditors;

#[derive(Default)]
pub struct Link {
    /// All else here is about this file.
    file: Option<PathBuf>,
    text_editors: TextEditors,
    /// Only one preview is made at a time, so fast typing cannot flood the host.
    asked_about: Option<Situation>,
    answered_for: Option<Situation>,

    shown_text: Option<Arc<BufferText>>,
    obstacle: Option<Obstacle>,
    positions: Option<BufferPositions>,
    typed_at: Duration,
    marked_cell: Option<IVec2>,

    /// This waits for the preview of the text that its position counts in.
    wanted_visit: Option<(Visit, TextPosition)>,
    positions_to_show: Vec<(PeerId, TextPosition)>,
}

/// All that a preview depends on. When any of it changes, a new one is asked for.
struct Situation {
    text: Option<Arc<BufferText>>,
    revision: Revision,
    view: View,
    screen: Arc<Map>,
}

impl Situation {
    fn of(context: &Context) -> Self {
        // The question about a conflict marks cells of the document, so no other text is shown under it.
        let text_editor =
            if context.workspace.is_in_conflict() { None } else { context.link.text_editors.current() };
        Self {
            text: text_editor.map(|text_editor| text_editor.text.clone()),
            revision: context.workspace.revision(),
            view: context.view,
            screen: context.shown.world.map().clone(),
        }
    }

    fn has_the_game_of(&self, other: &Self) -> bool {
        self.revision == other.revision && self.view == other.view && Arc::ptr_eq(&self.screen, &other.screen)
    }

    fn is_the_same_as(&self, other: &Self) -> bool {
        self.has_the_game_of(other)
            && self.text.as_ref().map(Arc::as_ptr) == other.text.as_ref().map(Arc::as_ptr)
    }
}

impl App {
    /// This asks for no frame by itself: one of the old text would hold up the one of the new.
    pub fn hear_from_text_editor(&mut self, server: PeerId, news: News) {
        let link = &mut self.context.link;
        match news {
            News::Buffer(Some(state)) => {
                link.text_editors.update(server, state);
                link.typed_at = self.context.now;
            }
            News::Buffer(None) => link.text_editors.remove(server),
            News::Cursor(position) => _ = link.text_editors.move_cursor(server, position),
            News::Visit(visit, position) => {
                if link.text_editors.move_cursor(server, position) {
                    link.wanted_visit = Some((visit, position));
                }
            }
        }
        self.settle();
    }

    pub fn warn_about_the_link(&mut self, text: &str) {
        self.context.notices.show_and_log(Tone::Warning, text);
        self.redraw();
    }

    /// Each is a position to which that server should move its text editor's cursor.
    pub fn take_positions_to_show(&mut self) -> Vec<(PeerId, TextPosition)> {
        mem::take(&mut self.context.link.positions_to_show)
    }

    /// Asks for a preview if one is due. Otherwise the screen has the newest text, and its cells can be pointed at.
    pub(super) fn settle_link(&mut self) {
        let context = &mut self.context;
        if context.link.file.as_deref() != context.workspace.file() {
            // A preview of the old file may be on its way, and must not pass for one of the new.
            let asked_about = context.link.asked_about.take();
            context.link =
                Link { file: context.workspace.file().map(PathBuf::from), asked_about, ..Link::default() };
        }
        let is_busy = context.link.asked_about.is_some() || context.workspace.stroke().is_some();
        if is_busy || context.workspace.is_closed() {
            return;
        }
        let situation = Situation::of(context);
        if needs_a_preview(&situation, context) {
            self.requests.push(Request::Preview(preview_request(&situation, context)));
            context.link.asked_about = Some(situation);
            return;
        }
        self.point_at_cells();
    }
}

fn needs_a_preview(situation: &Situation, context: &Context) -> bool {
    let is_unlinked = situation.text.is_none() && context.link.positions.is_none();
    if is_unlinked {
        return context.shown.has_unsaved_text();
    }
    !context.link.answered_for.as_ref().is_some_and(|answered_for| answered_for.is_the_same_as(situation))
}

fn preview_request(situation: &Situation, context: &Context) -> PreviewRequest {
    let document = context.workspace.document();
    let levels = [context.shown.world.level(), context.workspace.level()];
    PreviewRequest {
        text: situation.text.clone(),
        shown_text: if context.shown.has_unsaved_text() { context.link.shown_text.clone() } else { None },
        versions: Versions { base: document.base().clone(), mine: document.map().clone() },
        screen: situation.screen.clone(),
        has_a_good_level: levels.iter().any(|level| !level.report.has_errors()),
        view: situation.view,
    }
}

/// A preview of an older text is still shown, so that fast typing shows as it goes.
pub(super) fn take_preview(preview: Preview, context: &mut Context) {
    let Some(situation) = context.link.asked_about.take() else { return };
    if !situation.has_the_game_of(&Situation::of(context)) || context.workspace.stroke().is_some() {
        return;
    }
    let Context { link, shown, workspace, notices, now, view, keymap, .. } = context;
    match &preview.unsaved {
        Some(unsaved) => shown.show_unsaved_text(unsaved, workspace, preview.way_back, *now, notices),
        None => shown.drop_unsaved_text(workspace, preview.way_back, *view, *now, notices),
    }
    shown.update_error_banner(workspace.file_name(), workspace.level(), keymap.label(Command::OpenEditor));
    link.shown_text = preview.unsaved.map(|unsaved| unsaved.text);
    link.obstacle = preview.obstacle;
    link.positions = preview.positions;
    link.answered_for = Some(Situation { screen: shown.world.map().clone(), ..situation });
    link.mark_the_cursor();
}

#[cfg(test)]
impl App {
    pub fn link_marks(&self) -> crate::overlay::LinkMarks {
        marks(&self.context)
    }
}

impl Link {
    /// Gives whether the mark has moved.
    fn mark_the_cursor(&mut self) -> bool {
        let cell = self.text_editors.current().and_then(|text_editor| self.cell_at(text_editor.cursor?));
        mem::replace(&mut self.marked_cell, cell) != cell
    }

    fn cell_at(&self, position: TextPosition) -> Option<IVec2> {
        self.positions.as_ref()?.cell_at(position)
    }
}
