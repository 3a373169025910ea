//! The game's end of the live link. It shows a text editor's unsaved text, and the two point at cells for each other.
//!
//! The text goes to the level on screen and nowhere else: this module only ever reads the workspace.

mod marks;
mod messages;
mod pointing;
mod protocol;
mod text_editors;

use std::mem;
use std::path::PathBuf;
use std::time::Duration;

use glam::IVec2;

pub(super) use marks::{marks, next_change};
pub use messages::{BufferState, BufferText, News, PeerId, Visit};
pub(super) use pointing::{show_aimed_cell_in_text_editor, show_in_text_editor};
pub use protocol::{BufferPositions, Obstacle, Preview, PreviewRequest, UnsavedLevel};

use super::context::Context;
use super::latest::Latest;
use super::protocol::Revision;
use super::{App, Request, View};
use crate::app::keymap::Command;
use crate::app::overlay::Tone;
use crate::format::cub::TextPosition;
use text_editors::{TextEditor, TextEditors};

#[derive(Default)]
pub struct Link {
    /// All else here is about this file.
    file: Option<PathBuf>,
    text_editors: TextEditors,
    preview: Latest<Situation>,

    obstacle: Option<Obstacle>,
    positions: Option<BufferPositions>,
    typed_at: Duration,
    marked_cell: Option<IVec2>,

    /// This waits for the preview of the text that its position counts in.
    wanted_visit: Option<(Visit, TextPosition)>,
    positions_to_show: Vec<(PeerId, TextPosition)>,
}

/// All that a preview depends on. When any of it changes, a new one is asked for.
#[derive(Clone, Copy, PartialEq)]
struct Situation {
    text_number: Option<u64>,
    revision: Revision,
    view: View,
    screen_version: u64,
}

impl Situation {
    fn of(context: &Context) -> Self {
        Self {
            text_number: text_editor_to_follow(context).map(|text_editor| text_editor.text_number),
            revision: context.workspace.revision(),
            view: context.view,
            screen_version: context.shown.version(),
        }
    }
}

/// The question about a conflict marks cells of the document, so no other text is shown under it.
fn text_editor_to_follow(context: &Context) -> Option<&TextEditor> {
    context.link.text_editors.current().filter(|_| !context.workspace.is_in_conflict())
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
            let mut preview = mem::take(&mut context.link.preview);
            preview.set_answered(None);
            context.link =
                Link { file: context.workspace.file().map(PathBuf::from), preview, ..Link::default() };
        }
        let is_busy = context.link.preview.is_running() || context.workspace.stroke().is_some();
        if is_busy || context.workspace.is_closed() {
            return;
        }
        let situation = Situation::of(context);
        let is_linked = situation.text_number.is_some()
            || context.link.positions.is_some()
            || context.shown.has_unsaved_text();
        if is_linked && context.link.preview.start(&situation) {
            self.requests.push(Request::Preview(Box::new(preview_request(context))));
            return;
        }
        self.point_at_cells();
    }
}

fn preview_request(context: &Context) -> PreviewRequest {
    let levels = [context.shown.world.level(), context.workspace.level()];
    PreviewRequest {
        text: text_editor_to_follow(context).map(|text_editor| text_editor.text.clone()),
        shown_text: context.shown.unsaved_text().cloned(),
        versions: context.workspace.versions(),
        trail: context.workspace.trail(),
        screen: context.shown.world.map().clone(),
        shows_the_document: context.shown.shows_the_document(),
        has_a_good_level: levels.iter().any(|level| !level.report.is_broken()),
        view: context.view,
    }
}

/// A preview of an older text is still shown, so that fast typing shows as it goes.
pub(super) fn take_preview(preview: Preview, context: &mut Context) {
    let Some(situation) = context.link.preview.finish() else { return };
    let with_that_text = Situation { text_number: situation.text_number, ..Situation::of(context) };
    if situation != with_that_text || context.workspace.stroke().is_some() {
        return;
    }
    let Context { link, shown, workspace, notices, now, view, keymap, .. } = context;
    match &preview.unsaved {
        Some(unsaved) => shown.show_unsaved_text(unsaved, workspace, preview.way_back, *now, notices),
        None => shown.drop_unsaved_text(workspace, preview.way_back, *view, *now, notices),
    }
    shown.update_error_banner(workspace.file_name(), workspace.level(), keymap.label(Command::OpenEditor));
    link.obstacle = preview.obstacle;
    link.positions = preview.positions;
    link.preview.set_answered(Some(Situation { screen_version: shown.version(), ..situation }));
    link.mark_the_cursor();
}

#[cfg(test)]
impl App {
    pub fn link_marks(&self) -> crate::app::overlay::LinkMarks {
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
