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

use glam::IVec2;

use super::{Handling, Screen, is_about_the_window};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::keymap::{Command, KeyRow, Scope};
use crate::app::overlay::{Tone, theme};
use crate::app::widgets::Ui;
use crate::editor::Clash;
use crate::format::cub::printable;
use crate::format::geometry::Rect;

const COLUMNS: i32 = 56;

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
    context.open(QuestionScreen { question, dialog });
}

fn dialog_for(question: &impl Question, context: &Context) -> Dialog {
    let Wording { title, text, answers } = question.wording(context);
    let with_key = |&(command, description): &(Command, &'static str)| KeyRow {
        keys: context.keymap.label(command).into(),
        description,
        command: Some(command),
    };
    Dialog {
        title: printable(title),
        text: Vec::from_iter(text.lines().map(printable)).join("\n"),
        answers: answers.iter().map(with_key).collect(),
    }
}

/// A question's wording, with the keys that answer it.
#[derive(Debug)]
pub struct Dialog {
    pub title: String,
    pub text: String,
    pub answers: Vec<KeyRow>,
}

struct QuestionScreen<Q> {
    question: Q,
    dialog: Dialog,
}

impl Dialog {
    /// Returns the answer that was clicked.
    fn show(&self, ui: &mut Ui, area: Rect) -> Option<Command> {
        let character = ui.canvas.character_size();
        let padding = character.y * 3 / 4;
        let width = (character.x * COLUMNS).min(area.width - 3 * padding);
        let indent = self.answers.iter().map(|answer| ui.canvas.text_width(&answer.keys)).max().unwrap_or(0)
            + 2 * character.x;
        let answer_height = |ui: &Ui, answer: &KeyRow| {
            ui.canvas.paragraph_height(width - indent, answer.description) + padding / 2
        };
        let text_height: i32 = [&self.title, &self.text]
            .map(|text| ui.canvas.paragraph_height(width, text) + padding)
            .iter()
            .sum();
        let answers_height: i32 = self.answers.iter().map(|answer| answer_height(ui, answer)).sum();
        // The answers must stay in the window, so a text that is too long is cut short.
        let height = (text_height + answers_height).min(ui.window().height - 3 * padding);
        let mut rest = area.centred(IVec2::new(width, height));
        rest.y = rest.y.min(ui.window().height - height - padding).max(padding);
        ui.panel(rest.inset(-padding), theme::ACCENT);

        let mut answers = rest.cut_bottom(answers_height);
        rest = ui.canvas.paragraph(rest, theme::ACCENT, &self.title);
        rest.cut_top(padding);
        ui.canvas.paragraph(rest, theme::TEXT, &self.text);
        let mut clicked = None;
        for answer in &self.answers {
            let mut row = answers.cut_top(answer_height(ui, answer));
            if ui.row(row.inset_x(-padding / 2)).is_clicked() {
                clicked = answer.command;
            }
            row.cut_top(padding / 4);
            ui.canvas.text(row.cut_left(indent).corner(), theme::ACCENT, &answer.keys);
            ui.canvas.paragraph(row, theme::TEXT, answer.description);
        }
        clicked
    }
}

impl<Q: Question> Screen for QuestionScreen<Q> {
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
        match self.question.answer(command, context) {
            Standing::Open => self.dialog = dialog_for(&self.question, context),
            Standing::Closed => context.close_screen(),
        }
        Handling::Taken
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        if self.question.notify(event, context) == Standing::Closed {
            context.close_screen();
        }
        if matches!(event, Event::DeviceChanged) {
            self.dialog = dialog_for(&self.question, context);
        }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        // Clashes and proposals are shown on the plan, so their questions must not cover it.
        let needs_the_plan = !self.clashes().is_empty() || context.workspace.proposal().is_some();
        let area = if needs_the_plan { context.editor_layout().side } else { ui.window() };
        if let Some(command) = self.dialog.show(ui, area) {
            self.run(command, context);
        }
    }

    fn take_dropped_file(&mut self, _: &Path, context: &mut Context) -> Handling {
        context.notices.show(Tone::Warning, "Answer the question first, and then drop the file again");
        Handling::Taken
    }

    fn clashes(&self) -> &[Clash] {
        self.question.clashes()
    }

    #[cfg(test)]
    fn dialog(&self) -> Option<&Dialog> {
        Some(&self.dialog)
    }
}
