//! The questions that come before a map can be used.

use super::{Question, Standing, Wording, ask};
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::Command;
use crate::app::overlay::Tone;
use crate::app::{Effect, Request, Versions};
use crate::level::guess;

/// The map that the user named does not exist.
pub struct CreateMap;

impl Question for CreateMap {
    fn wording(&self, context: &Context) -> Wording {
        Wording {
            title: format!("Create {}?", context.workspace.path()),
            text: "There is no such file. It can start as one small room, with textures beside it.".into(),
            answers: &[(Command::Confirm, "create it"), (Command::Cancel, "quit")],
        }
    }

    fn answer(&mut self, command: Command, context: &mut Context) -> Standing {
        match command {
            Command::Confirm => context.workspace.close_for(Request::Create),
            Command::Cancel => context.ask_window(Effect::Quit),
            _ => return Standing::Open,
        }
        Standing::Closed
    }

    fn notify(&mut self, event: &Event, _: &mut Context) -> Standing {
        match event {
            Event::QuestionsAboutTheDiskExpired => Standing::Closed,
            _ => Standing::Open,
        }
    }
}

/// An earlier run left unsaved edits in a recovery file.
pub struct RestoreEdits {
    pub recovered: Versions,
    pub map_exists: bool,
}

impl RestoreEdits {
    fn restore(&self, context: &mut Context) {
        context.workspace.restore(self.recovered.clone(), self.map_exists);
        context.switch_to(View::Editing);
        let text = format!("Restored your edits. {} saves them.", context.keymap.label(Command::Save));
        context.notices.show_and_log(Tone::Good, text);
    }
}

impl Question for RestoreEdits {
    fn wording(&self, context: &Context) -> Wording {
        Wording {
            title: "Restore your unsaved edits?".into(),
            text: format!(
                "cub3d ended while {} had edits that were not saved. Restoring them writes nothing to the file.",
                context.workspace.file_name()
            ),
            answers: &[
                (Command::Confirm, "restore them"),
                (Command::Discard, "discard them"),
                (Command::Cancel, "quit, and keep them for later"),
            ],
        }
    }

    fn answer(&mut self, command: Command, context: &mut Context) -> Standing {
        match command {
            Command::Confirm => self.restore(context),
            Command::Discard => {
                context.workspace.discard_recovered_edits();
                if !self.map_exists {
                    ask(CreateMap, context);
                }
            }
            Command::Cancel => context.ask_window(Effect::Quit),
            _ => return Standing::Open,
        }
        Standing::Closed
    }

    fn notify(&mut self, event: &Event, _: &mut Context) -> Standing {
        if matches!(event, Event::Reloaded(reload) if reload.has_new_text) {
            self.map_exists = true;
        }
        Standing::Open
    }
}

/// The map has errors that a guess at its dialect would explain.
pub struct OfferGuess {
    pub clauses: Vec<String>,
}

impl Question for OfferGuess {
    fn wording(&self, _: &Context) -> Wording {
        Wording {
            title: "Read it as another project's map?".into(),
            text: format!(
                "It has no errors if {}. Nothing is written; `cub3d init` keeps a guess for good.",
                guess::listed(&self.clauses)
            ),
            answers: &[(Command::Confirm, "read it so"), (Command::Cancel, "read it as it stands")],
        }
    }

    fn answer(&mut self, command: Command, context: &mut Context) -> Standing {
        match command {
            Command::Confirm => {
                let map = context.workspace.map().clone();
                context.run_job(move |host| host.start_guessing(&map), |(), _| {});
            }
            Command::Cancel => {}
            _ => return Standing::Open,
        }
        Standing::Closed
    }
}
