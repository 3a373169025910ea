//! Leaving a map, and the question about its unsaved edits.

use super::{Question, Standing, Wording, ask};
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::Command;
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
    if !context.workspace.is_unsaved() && !context.workspace.awaits_an_edit() {
        go_to(destination, context);
        return;
    }
    context.announce(Event::LeavingAskedAgain);
    ask(SaveBeforeLeaving { destination, has_asked_for_a_save: false }, context);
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

/// The question stays open until the save is done, so the user can still go back while it waits.
struct SaveBeforeLeaving {
    destination: Destination,
    has_asked_for_a_save: bool,
}

impl Question for SaveBeforeLeaving {
    fn wording(&self, context: &Context) -> Wording {
        Wording {
            title: format!("Save {}?", context.workspace.file_name()),
            text: "It has unsaved edits.".into(),
            answers: &[
                (Command::Confirm, "save, and continue"),
                (Command::Discard, "discard the edits, and continue"),
                (Command::Cancel, "go back"),
            ],
        }
    }

    fn answer(&mut self, command: Command, context: &mut Context) -> Standing {
        match command {
            Command::Confirm if context.workspace.is_in_conflict() => {
                context.notices.show_and_log(
                    Tone::Warning,
                    "Not saved: the file changed on disk, so choose a side first",
                );
                Standing::Closed
            }
            Command::Confirm => {
                context.workspace.save();
                self.has_asked_for_a_save = true;
                Standing::Open
            }
            Command::Discard => {
                go_to(self.destination.clone(), context);
                Standing::Closed
            }
            Command::Cancel => {
                if self.has_asked_for_a_save {
                    context.workspace.call_off_any_save();
                    context.notices.remove_waiting();
                }
                Standing::Closed
            }
            _ => Standing::Open,
        }
    }

    fn notify(&mut self, event: &Event, context: &mut Context) -> Standing {
        match event {
            Event::Saved if !context.workspace.is_unsaved() => {
                go_to(self.destination.clone(), context);
                Standing::Closed
            }
            Event::SaveGivenUp | Event::LeavingAskedAgain => Standing::Closed,
            _ => Standing::Open,
        }
    }
}
