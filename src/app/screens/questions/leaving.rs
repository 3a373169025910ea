//! Leaving a map, and the question about its unsaved edits.

use super::Question;
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::Command::{Cancel, Confirm, Discard};
use crate::app::overlay::Tone;
use crate::app::{Effect, FileChoice, LevelAction, Purpose, Request};

#[derive(Clone, Debug)]
pub enum Destination {
    Quit,
    /// The index counts among the maps being played.
    Level(usize),
    File(FileChoice),
    /// The map is created first, under this name.
    NewFile(String),
    /// The level that this action writes under this name.
    ChangedLevel(LevelAction, String),
}

pub fn leave(destination: Destination, context: &mut Context) {
    context.workspace.end_stroke();
    let has_edits = context.workspace.is_unsaved() || context.workspace.awaits_an_edit();
    if !context.has_an_editor() || !has_edits {
        go_to(destination, context);
        return;
    }
    context.announce(Event::LeavingAskedAgain);
    ask_to_save(destination, false, context);
}

/// Any unsaved edits are given up.
fn go_to(destination: Destination, context: &mut Context) {
    match destination {
        Destination::Quit => {
            context.workspace.close();
            context.ask_window(Effect::Quit);
        }
        Destination::Level(index) => {
            let is_editing = context.view == View::Editing || context.settings.edit;
            let purpose = if is_editing { Purpose::Editing } else { Purpose::Playing };
            context.workspace.close_for(Request::Open { index, purpose });
        }
        Destination::File(file) => context.workspace.close_for(Request::OpenFile(file)),
        Destination::ChangedLevel(action, name) => {
            context.workspace.close_for(Request::ChangeLevels(action, name));
            context.switch_to(View::Editing);
        }
        Destination::NewFile(name) => {
            context.workspace.close_for(Request::CreateFile(name));
            context.switch_to(View::Editing);
        }
    }
}

/// The question is shown again while the save runs, so the user can still go back if it has to wait.
fn ask_to_save(destination: Destination, is_saving: bool, context: &mut Context) {
    let (after_saving, after_discarding) = (destination.clone(), destination.clone());
    let document = context.workspace.document();
    let (texts, saved) = (document.texts(), document.base());
    let text = match (texts.map.text != saved.map.text, texts.project.text() != saved.project.text()) {
        (_, false) => "It has unsaved edits.",
        (true, true) => "The map and cub3d.toml have unsaved edits.",
        (false, true) => {
            "cub3d.toml has unsaved edits. It holds the kinds, the settings and the order of the levels."
        }
    };
    Question::new(format!("Save {}?", context.workspace.file_name()), text)
        .answer(&[Confirm], "save and continue", |context| {
            if context.workspace.is_in_conflict() {
                let text = "Not saved: the file changed on disk, so choose which changes to keep first";
                context.notices.show_and_log(Tone::Warning, text);
                return;
            }
            context.workspace.save();
            ask_to_save(destination, true, context);
        })
        .answer(&[Discard], "discard the edits", |context| go_to(after_discarding, context))
        .answer(&[Cancel], "go back", move |context| {
            if is_saving {
                context.workspace.cancel_save();
                context.notices.remove_waiting();
            }
        })
        .on_event(move |event, context| match event {
            Event::Saved if !context.workspace.is_unsaved() => {
                go_to(after_saving.clone(), context);
                context.close_screen();
            }
            Event::SaveGivenUp | Event::LeavingAskedAgain => context.close_screen(),
            _ => {}
        })
        .ask(context);
}
