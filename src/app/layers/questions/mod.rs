//! What the app must ask before it goes on. A question takes all the keys, and lists its own.

mod conflict;
mod export;
mod grid_fix;
mod leaving;
mod opening;
mod save_copy;

pub use conflict::ask_about_conflict;
pub use export::export;
pub use grid_fix::FixGrid;
pub use leaving::{Destination, leave};
pub use opening::{CreateMap, OfferGuess, RestoreEdits};
pub use save_copy::SaveCopy;

use std::path::Path;

use super::{Handling, Layer, Painter, is_about_the_window};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::{Button, Mouse};
use crate::cub::printable;
use crate::editor::Clash;
use crate::keymap::{Command, KeyRow, Scope};
use crate::overlay::{Dialog, PlacedDialog, Tone};

pub struct Wording {
    title: String,
    text: String,
    /// Each command that answers the question, and what it does.
    answers: &'static [(Command, &'static str)],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Open,
    Closed,
}

pub trait Question {
    fn wording(&self, context: &Context) -> Wording;

    /// The command may be any at all. One that is no answer leaves the question open.
    fn answer(&mut self, command: Command, context: &mut Context) -> Standing;

    /// An event may settle the question, or make it pointless.
    fn notify(&mut self, _event: &Event, _context: &mut Context) -> Standing {
        Standing::Open
    }

    /// What the user must do before they can save, as the end of a sentence.
    fn what_a_save_waits_for(&self) -> String {
        "answer the question first".into()
    }

    fn clashes(&self) -> &[Clash] {
        &[]
    }
}

pub fn ask(question: impl Question + 'static, context: &mut Context) {
    let dialog = dialog_for(&question, context);
    context.open(QuestionLayer { question, dialog, standing: Standing::Open });
}

fn dialog_for(question: &impl Question, context: &Context) -> Dialog {
    let Wording { title, text, answers } = question.wording(context);
    let with_key = |&(command, description): &(Command, &'static str)| KeyRow {
        keys: context.keymap.label(command).into(),
        description,
        command: Some(command),
    };
    Dialog { title: printable(title), text: printable(text), answers: answers.iter().map(with_key).collect() }
}

struct QuestionLayer<Q> {
    question: Q,
    dialog: Dialog,
    standing: Standing,
}

impl<Q: Question> QuestionLayer<Q> {
    fn placed(&self, context: &Context) -> PlacedDialog<'_> {
        // Clashes and proposals are shown on the plan, so their questions keep off it.
        let needs_the_plan = !self.clashes().is_empty() || context.workspace.proposal().is_some();
        let area = if needs_the_plan { context.editor_layout().side } else { context.frame_rect() };
        PlacedDialog { dialog: &self.dialog, area, character_size: context.character_size }
    }
}

impl<Q: Question> Layer for QuestionLayer<Q> {
    fn scope(&self) -> Scope {
        Scope::Question
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        if is_about_the_window(command) {
            return Handling::PassedDown;
        }
        if command == Command::Save {
            let text = format!("Not saved: {}", self.question.what_a_save_waits_for());
            context.notices.show_and_log(Tone::Warning, text);
            return Handling::Taken;
        }
        self.standing = self.question.answer(command, context);
        if self.standing == Standing::Open {
            self.dialog = dialog_for(&self.question, context);
        }
        Handling::Taken
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        self.standing = self.question.notify(event, context);
        if matches!(event, Event::DeviceChanged) {
            self.dialog = dialog_for(&self.question, context);
        }
    }

    fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        if let Mouse::Down(Button::Left, pixel) = mouse
            && let Some(command) = self.placed(context).command_at(pixel)
        {
            self.run(command, context);
        }
        Handling::Taken
    }

    fn take_dropped_file(&mut self, _: &Path, context: &mut Context) -> Handling {
        context.notices.show(Tone::Warning, "Answer the question first, and then drop the file again");
        Handling::Taken
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        self.placed(context).draw(&mut painter.canvas, context.pointer);
    }

    fn is_closed(&self) -> bool {
        self.standing == Standing::Closed
    }

    fn clashes(&self) -> &[Clash] {
        self.question.clashes()
    }

    #[cfg(test)]
    fn dialog(&self, context: &Context) -> Option<PlacedDialog<'_>> {
        Some(self.placed(context))
    }
}
