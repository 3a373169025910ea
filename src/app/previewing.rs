//! Shows a text editor's unsaved text. The text only goes to the screen: this module never changes the workspace.

use std::mem;
use std::path::PathBuf;

use super::context::Context;
use super::jobs::Task;
use super::keymap::Command;
use super::link::{Link, Situation};
use super::overlay::Tone;
use super::text_editors::TextEditor;
use super::{App, LinkUpdate, PeerId, Preview, PreviewRequest, Request};
use crate::format::cub::TextPosition;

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
    /// Does not ask for a frame, since a frame with the old text would delay the one with the new text.
    pub fn on_link_update(&mut self, server: PeerId, update: LinkUpdate) {
        let link = &mut self.context.link;
        match update {
            LinkUpdate::Buffer(Some(state)) => {
                link.text_editors.update(server, state);
                link.typed_at = self.context.now;
            }
            LinkUpdate::Buffer(None) => link.text_editors.remove(server),
            LinkUpdate::Cursor(position) => _ = link.text_editors.move_cursor(server, position),
            LinkUpdate::Visit(visit, position) => {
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
            self.tasks.push(Task::Request(Request::Preview(Box::new(preview_request(context)))));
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

/// A preview of an older text is still shown, so that the screen keeps up with fast typing.
pub(super) fn take_preview(preview: Preview, context: &mut Context) {
    let Some(situation) = context.link.preview.finish() else { return };
    let with_that_text = Situation { text_number: situation.text_number, ..Situation::of(context) };
    if situation != with_that_text || context.workspace.stroke().is_some() {
        return;
    }
    let Context { link, shown, workspace, notices, now, view, keymap, .. } = context;
    match &preview.unsaved {
        Some(unsaved) => {
            shown.show_unsaved_text(unsaved, workspace, preview.difference_to_document, *now, notices)
        }
        None => shown.drop_unsaved_text(workspace, preview.difference_to_document, *view, *now, notices),
    }
    shown.update_error_banner(workspace.file_name(), workspace.level(), keymap.label(Command::OpenEditor));
    link.obstacle = preview.obstacle;
    link.positions = preview.positions;
    link.preview.set_answered(Some(Situation { screen_version: shown.version(), ..situation }));
    link.mark_the_cursor();
}
