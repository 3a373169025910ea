//! The questions that come before a map can be used.

use std::cell::Cell;
use std::rc::Rc;

use super::Question;
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::Command::{Cancel, Confirm, Discard, Save};
use crate::app::overlay::Tone;
use crate::app::{Effect, Request, Versions};
use crate::level::guess;

/// The map that the user named does not exist.
pub fn offer_to_create(context: &mut Context) {
    let text = "This file does not exist. cub3d can create a map with one small room, and its textures.";
    Question::new(format!("Create {}?", context.workspace.path()), text)
        .answer(&[Confirm], "create it", |context| context.workspace.close_for(Request::Create))
        .answer(&[Cancel], "quit", |context| context.ask_window(Effect::Quit))
        .until_the_disk_changes()
        .ask(context);
}

/// An earlier run left unsaved edits in a recovery file.
pub fn offer_to_restore(recovered: Versions, map_exists: bool, context: &mut Context) {
    // The map may appear while the question is open.
    let map_exists = Rc::new(Cell::new(map_exists));
    let (exists_at_restore, exists_at_discard) = (map_exists.clone(), map_exists.clone());
    let text = format!(
        "cub3d closed while {} had unsaved edits. Restoring them does not change the file.",
        context.workspace.file_name()
    );
    Question::new("Restore your unsaved edits?", text)
        .answer(&[Confirm], "restore them", move |context| {
            context.workspace.restore(recovered, exists_at_restore.get());
            context.switch_to(View::Editing);
            let text = format!("Restored your edits. Press {} to save them.", context.keymap.label(Save));
            context.notices.show_and_log(Tone::Good, text);
        })
        .answer(&[Discard], "discard them", move |context| {
            context.workspace.discard_recovered_edits();
            if !exists_at_discard.get() {
                offer_to_create(context);
            }
        })
        .answer(&[Cancel], "quit, and keep them for later", |context| context.ask_window(Effect::Quit))
        .on_event(move |event, _| {
            if matches!(event, Event::Reloaded(reload) if reload.has_new_text) {
                map_exists.set(true);
            }
        })
        .ask(context);
}

/// The map has errors that a guess at its dialect would explain.
pub fn offer_a_guess(clauses: &[String], context: &mut Context) {
    let text = format!(
        "The map has no errors if {}. No file is changed. To keep the guess, run `cub3d init`.",
        guess::listed(clauses)
    );
    Question::new("Guess this map's dialect?", text)
        .answer(&[Confirm], "use the guess", |context| {
            let map = context.workspace.map().clone();
            context.run_job(move |host| host.start_guessing(&map), |(), _| {});
        })
        .answer(&[Cancel], "do not guess", |_| {})
        .ask(context);
}
