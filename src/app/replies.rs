//! Hands the host's replies to the workspace, and tells the user what came of them.

use super::context::Context;
use super::event::Event;
use super::layers::pickers;
use super::layers::questions::{self, CreateMap, OfferGuess, RestoreEdits, SaveCopy};
use super::protocol::{AllFixes, Opened, Reply, Revision, SaveOutcome};
use super::shown_level::ShownLevel;
use super::workspace::Workspace;
use super::{App, BrowseReply, View};
use crate::check::{self, counted};
use crate::cub::printable;
use crate::keymap::Command;
use crate::overlay::{Banner, Tone};

impl App {
    pub fn reply(&mut self, reply: Reply) {
        let context = &mut self.context;
        match reply {
            Reply::Opened(opened) => {
                context.workspace = Workspace::new(&opened);
                context.shown = ShownLevel::new(opened.level.clone());
                context.notices.remove_those_about_saving();
                context.trial.end();
                if opened.level.report.has_errors() {
                    context.view = View::Editing;
                }
                // The mouse goes on looking round from one level to the next.
                if context.view == View::Playing {
                    self.release_keys();
                } else {
                    self.release_everything();
                }
                self.welcome(opened);
            }
            Reply::NotOpened(why) => {
                context.workspace.stay_open();
                context.notices.show_and_log(Tone::Warning, why);
            }
            Reply::DiskChanged(disk) => {
                if context.shown.unreadable_banner().is_some() {
                    context.shown.set_unreadable_banner(None);
                    context
                        .notices
                        .show_and_log(Tone::Plain, format!("{} is back", context.workspace.file_name()));
                }
                context.workspace.take_disk_change(disk);
            }
            Reply::Unreadable(why) => show_unreadable(&why, context),
            Reply::StarterSettings { revision, lines } => {
                if context.workspace.take_starter_settings(revision, &lines) {
                    context.notices.show(Tone::Good, "Added the missing settings");
                }
            }
            Reply::Checked { revision, level } => context.workspace.take_check(revision, level),
            Reply::Merged { revision, outcome } => context.workspace.take_merge(revision, outcome),
            Reply::Previewed(preview) => {
                if preview.unsaved.is_some() {
                    context.announce(Event::ViewNeedsAttention);
                }
                super::link::take_preview(*preview, context);
            }
            Reply::Saved(outcome) => take_save_outcome(outcome, context),
            Reply::DiskIsAtRest => context.workspace.resume_save(),
            Reply::Browse(BrowseReply::Listed(listing)) => context.announce(Event::Listed(listing)),
            Reply::Browse(BrowseReply::Thumbnail(file, thumbnail)) => {
                context.announce(Event::ThumbnailMade(file, thumbnail))
            }
            Reply::Browse(BrowseReply::Trial(look)) => context.trial.take_reply(look),
            Reply::Browse(BrowseReply::LevelTile(Some(tile))) => context.announce(Event::LevelTileMade(tile)),
            Reply::Browse(BrowseReply::LevelTile(None)) => {}
            Reply::EarlierBestTime { of_run, best_time } => {
                context.announce(Event::EarlierBestTime { of_run, best_time })
            }
            Reply::PathOfPicture { key, path } => pickers::set_setting(key, &path, context),
            Reply::Exported(outcome) => questions::tell_of_export(outcome, context),
            Reply::KindDeclared(symbol) => context.announce(Event::KindDeclared(symbol)),
            Reply::FixedAll { revision, fixes } => take_all_fixes(revision, fixes, context),
            Reply::CaughtUp => context.workspace.note_that_an_edit_has_come(),
            Reply::Moved(name) => context.workspace.rename(&name),
            Reply::Success(text) => context.notices.show_and_log(Tone::Good, text),
            Reply::Warning(text) => context.notices.show_and_log(Tone::Warning, text),
        }
        self.redraw();
        self.settle();
    }

    /// Introduces a map that has just been opened, and asks what must be asked first.
    pub(super) fn welcome(&mut self, opened: Opened) {
        self.start_exploring();
        self.announce(&Event::MapOpened);
        let context = &mut self.context;
        if opened.exists {
            log_problems(&context.workspace);
        }
        if let Some(clauses) = opened.guess {
            questions::ask(OfferGuess { clauses }, context);
        }
        match opened.recovered {
            Some(recovered) => questions::ask(RestoreEdits { recovered, map_exists: opened.exists }, context),
            None if !opened.exists => questions::ask(CreateMap, context),
            None => {}
        }
    }
}

fn take_all_fixes(revision: Revision, fixes: AllFixes, context: &mut Context) {
    let count = fixes.count;
    if count == 0 {
        context.notices.show(Tone::Plain, "No problem here has an automatic fix");
    } else if context.workspace.take_all_fixes(revision, fixes) {
        context.notices.show(Tone::Good, format!("Fixed {}", counted(count, "problem")));
    } else {
        context.notices.show(Tone::Warning, "Not fixed: the map changed meanwhile");
    }
}

fn show_unreadable(why: &str, context: &mut Context) {
    let headline = printable(format!("{} {why}", context.workspace.path()));
    log::error!("{headline}");
    let advice = format!("The level stays as it was. {} saves it.", context.keymap.label(Command::Save));
    context.shown.set_unreadable_banner(Some(Banner::plain(headline, &advice)));
}

fn take_save_outcome(outcome: SaveOutcome, context: &mut Context) {
    match outcome {
        SaveOutcome::Done { map, message } => {
            context.workspace.finish_save(map);
            context.shown.set_unreadable_banner(None);
            context.notices.remove_those_about_saving();
            context.notices.show_and_log(Tone::Good, message);
        }
        SaveOutcome::DiskIsBusy { writer } => {
            context.workspace.wait_for_the_disk();
            let file_name = context.workspace.file_name();
            let why = match writer {
                Some(writer) => format!("{writer} is still writing {file_name}"),
                None => format!("{file_name} has just changed on disk"),
            };
            context.notices.show_and_log(Tone::Waiting, format!("Waiting to save: {why}"));
        }
        SaveOutcome::OnlyAsCopy(why) => {
            log::warn!("Not saved: {}", printable(&why));
            context.workspace.end_save_with_a_question();
            context.notices.remove_those_about_saving();
            questions::ask(SaveCopy { why }, context);
        }
        SaveOutcome::Failed(why) => {
            context.workspace.give_up_save();
            let text = format!("NOT SAVED: {}: {why}. Your edits are still here.", context.workspace.path());
            context.notices.show_and_log(Tone::Alarm, text);
        }
    }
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
            let is_news = shown.take_reload(reload, workspace.file_name(), *view, *now, notices);
            if is_news {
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
