//! Passes the host's replies to the workspace, and tells the user the result.

use std::sync::Arc;
use std::time::Duration;

use super::context::Context;
use super::event::Event;
use super::jobs::Callback;
use super::protocol::{Disk, MergeConflict, Merged, Opened, PlaylistPlace, Preview, Revision, SaveOutcome};
use super::screens::pickers;
use super::screens::questions;
use super::workspace::Workspace;
use super::{App, LevelTile, View};
use crate::app::keymap::Command;
use crate::app::overlay::{Banner, Tone};
use crate::check;
use crate::format::cub::printable;
use crate::level::Level;

pub enum Reply {
    Opened(Opened),
    /// The campaign's list of levels has changed.
    PlaceChanged(PlaylistPlace),
    /// The text is a whole sentence.
    NotOpened(String),
    /// The map, its project file or one of its textures has changed.
    DiskChanged(Disk),
    /// The text follows the file's name, as in "is not there any more".
    Unreadable(String),
    /// `None` if the stroke could not be painted on.
    Checked(Option<Arc<Level>>),
    Merged {
        revision: Revision,
        outcome: Result<Merged, MergeConflict>,
    },
    Previewed(Box<Preview>),
    Saved(SaveOutcome),
    /// The files have come to rest after a `SaveOutcome::DiskIsBusy`. What they hold was sent just before this.
    DiskIsAtRest,
    RunRecorded {
        time: Duration,
        earlier_best: Option<Duration>,
    },
    /// `None` if other maps are being played by now.
    Tile(Option<LevelTile>),
    Finished(Callback),
    Warning(String),
}

impl App {
    pub fn reply(&mut self, reply: Reply) {
        let context = &mut self.context;
        match reply {
            Reply::Opened(opened) => {
                context.workspace = Workspace::new(&opened);
                context.shown.open(opened.level.clone());
                context.notices.remove_save_notices();
                if opened.level.report.is_broken() {
                    context.view = View::Editing;
                }
                // The mouse goes on looking around from one level to the next.
                if context.view == View::Playing {
                    self.release_keys();
                } else {
                    self.release_everything();
                }
                self.on_map_opened(opened);
            }
            Reply::RunRecorded { time, earlier_best } => {
                context.announce(Event::EarlierBestTime { of_run: time, best_time: earlier_best })
            }
            Reply::Tile(Some(tile)) => context.announce(Event::LevelTileMade(tile)),
            Reply::Tile(None) => {}
            Reply::Warning(text) => context.notices.show_and_log(Tone::Warning, text),
            _ if !context.has_an_editor() => {}
            Reply::PlaceChanged(place) => context.workspace.place = place,
            Reply::NotOpened(why) => {
                context.workspace.stay_open();
                context.notices.show_and_log(Tone::Warning, why);
            }
            Reply::DiskChanged(disk) => {
                if disk.map.is_some() && context.shown.unreadable_banner.take().is_some() {
                    context.notices.show_and_log(
                        Tone::Plain,
                        format!("{} can be read again", context.workspace.file_name()),
                    );
                }
                context.workspace.take_disk_change(disk);
            }
            Reply::Unreadable(why) => show_unreadable(&why, context),
            Reply::Checked(level) => context.workspace.take_check(level),
            Reply::Merged { revision, outcome } => context.workspace.take_merge(revision, outcome),
            Reply::Previewed(preview) => {
                if preview.unsaved.is_some() {
                    context.announce(Event::ViewNeedsAttention);
                }
                super::previewing::take_preview(*preview, context);
            }
            Reply::Saved(outcome) => take_save_outcome(outcome, context),
            Reply::DiskIsAtRest => context.workspace.resume_save(),
            Reply::Finished(callback) => (callback.0)(context),
        }
        self.redraw();
        self.settle();
    }

    /// Introduces a map that has just been opened, and asks what must be asked first.
    pub(super) fn on_map_opened(&mut self, opened: Opened) {
        self.announce(&Event::MapOpened);
        let context = &mut self.context;
        if !context.has_an_editor() {
            return;
        }
        if opened.exists {
            log_problems(&context.workspace);
        }
        if let Some(clauses) = opened.guess {
            questions::offer_a_guess(&clauses, context);
        }
        match opened.recovered {
            Some(recovered) => questions::offer_to_restore(recovered, opened.exists, context),
            None if !opened.exists => questions::offer_to_create(context),
            None => {}
        }
    }
}

fn show_unreadable(why: &str, context: &mut Context) {
    let headline = printable(format!("{} {why}", context.workspace.path()));
    log::error!("{headline}");
    let advice =
        format!("The last version is still open. Press {} to save it.", context.keymap.label(Command::Save));
    context.shown.unreadable_banner = Some(Banner::plain(headline, &advice));
}

fn take_save_outcome(outcome: SaveOutcome, context: &mut Context) {
    match outcome {
        SaveOutcome::Done { texts, message } => {
            context.workspace.finish_save(texts);
            show_saved(&message, context);
        }
        SaveOutcome::Moved { name, original, copy, message } => {
            context.workspace.finish_copy(&name, original, copy);
            show_saved(&message, context);
        }
        SaveOutcome::DiskIsBusy(why) => {
            context.workspace.wait_for_the_disk();
            context.notices.show_and_log(Tone::Waiting, format!("Waiting to save: {why}"));
        }
        SaveOutcome::NeedsAName => {
            context.workspace.end_save_with_a_question();
            pickers::choose_a_name_to_save_as(context);
        }
        SaveOutcome::OnlyAsCopy(why) => {
            log::warn!("Not saved: {}", printable(&why));
            context.workspace.end_save_with_a_question();
            context.notices.remove_save_notices();
            questions::offer_a_copy(&why, context);
        }
        SaveOutcome::Failed(why) => {
            context.workspace.give_up_save();
            let text = format!("NOT SAVED: {}: {why}. Your edits are still here.", context.workspace.path());
            context.notices.show_and_log(Tone::Alarm, text);
        }
    }
}

fn show_saved(message: &str, context: &mut Context) {
    context.shown.unreadable_banner = None;
    context.notices.remove_save_notices();
    context.notices.show_and_log(Tone::Good, message);
}

/// Brings the level on screen, its banner and the notices up to date with an event.
pub(super) fn show_event(event: &Event, context: &mut Context) {
    let Context { workspace, shown, notices, now, view, .. } = context;
    match event {
        Event::ViewChanged(View::Editing) => shown.catch_up(*now, notices),
        Event::StrokeGrew(runs) => shown.show_stroke(runs, notices),
        Event::NotPainted(why) => notices.show_and_log(Tone::Warning, format!("Not painted: {why}")),
        Event::Edited { map, alignment } => {
            shown.catch_up(*now, notices);
            shown.show_edit(map, alignment, notices);
        }
        Event::Checked => shown.show_check(workspace.level()),
        Event::Reloaded(reload) => {
            let was_reported = shown.take_reload(reload, workspace.file_name(), *view, *now, notices);
            if was_reported {
                log_problems(workspace);
            }
            if let Some(path) = &reload.other_version {
                notices
                    .show_and_log(Tone::Warning, format!("The other version is kept in {}", path.display()));
            }
        }
        Event::ConflictFound(conflict) => {
            notices.remove_waiting();
            questions::ask_about_conflict(conflict, context);
        }
        _ => {}
    }
    if matches!(event, Event::MapOpened | Event::ViewChanged(_) | Event::Checked | Event::Reloaded(_)) {
        let editor_key = context.keymap.label(Command::OpenEditor);
        context.shown.update_error_banner(
            context.workspace.file_name(),
            context.workspace.level(),
            editor_key,
        );
    }
}

fn log_problems(workspace: &Workspace) {
    for problem in &workspace.level().report.problems {
        let level = if problem.is_error() { log::Level::Error } else { log::Level::Warn };
        log::log!(level, "{}", check::output::short(workspace.path(), problem));
    }
}
