//! Questions that the app must ask before it continues. A question takes all the keys, and lists its own.

mod conflict;
mod export;
mod leaving;
mod offers;
mod opening;
mod pack;

pub use conflict::ask_about_conflict;
pub use export::export;
pub use leaving::{Destination, leave};
pub use offers::{offer_a_copy, offer_to_fix_the_grid};
pub use opening::{offer_a_guess, offer_to_create, offer_to_restore};
pub use pack::pack;

use std::fmt::Display;
use std::path::Path;

use glam::IVec2;

use super::{Handling, Screen, is_about_the_window};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::keymap::{Command, Keymap, Scope};
use crate::app::overlay::{Tone, theme};
use crate::app::widgets::Ui;
use crate::editor::Clash;
use crate::format::cub::printable;
use crate::format::geometry::Rect;

const COLUMNS: i32 = 56;

/// Any answer closes the question.
pub struct Question {
    pub title: String,
    pub text: String,
    answers: Vec<Answer>,
    on_event: Box<OnEvent>,
    clashes: Vec<Clash>,
}

type OnEvent = dyn Fn(&Event, &mut Context);

struct Answer {
    /// Each of them gives this answer. Only the key of the first is shown.
    commands: &'static [Command],
    label: &'static str,
    action: Box<dyn FnOnce(&mut Context)>,
}

impl Question {
    fn new(title: impl Display, text: impl Display) -> Self {
        Self {
            title: printable(title),
            text: Vec::from_iter(text.to_string().lines().map(printable)).join("\n"),
            answers: Vec::new(),
            on_event: Box::new(|_, _| {}),
            clashes: Vec::new(),
        }
    }

    fn answer(
        mut self,
        commands: &'static [Command],
        label: &'static str,
        action: impl FnOnce(&mut Context) + 'static,
    ) -> Self {
        self.answers.push(Answer { commands, label, action: Box::new(action) });
        self
    }

    /// The callback may close the question, if the event has answered it or made it pointless.
    fn on_event(self, callback: impl Fn(&Event, &mut Context) + 'static) -> Self {
        Self { on_event: Box::new(callback), ..self }
    }

    fn until_the_disk_changes(self) -> Self {
        self.on_event(|event, context| {
            if matches!(event, Event::DiskQuestionsExpired) {
                context.close_screen();
            }
        })
    }

    fn ask(self, context: &mut Context) {
        context.open(self);
    }

    /// Returns the answer that was clicked.
    fn show_panel(&self, ui: &mut Ui, area: Rect, keymap: &Keymap) -> Option<Command> {
        let character = ui.canvas.character_size();
        let padding = character.y * 3 / 4;
        let width = (character.x * COLUMNS).min(area.width - 3 * padding);
        let key = |answer: &Answer| keymap.label(answer.commands[0]);
        let indent = self.answers.iter().map(|answer| ui.canvas.text_width(key(answer))).max().unwrap_or(0)
            + 2 * character.x;
        let answer_height =
            |ui: &Ui, answer: &Answer| ui.canvas.paragraph_height(width - indent, answer.label) + padding / 2;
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
                clicked = Some(answer.commands[0]);
            }
            row.cut_top(padding / 4);
            ui.canvas.text(row.cut_left(indent).corner(), theme::ACCENT, key(answer));
            ui.canvas.paragraph(row, theme::TEXT, answer.label);
        }
        clicked
    }
}

impl Screen for Question {
    fn scope(&self) -> Scope {
        Scope::Question
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        if is_about_the_window(command) {
            return Handling::PassedDown;
        }
        if command == Command::Save {
            context.notices.show_and_log(Tone::Warning, "Not saved: answer the question first");
        } else if let Some(index) = self.answers.iter().position(|answer| answer.commands.contains(&command))
        {
            (self.answers.remove(index).action)(context);
            context.close_screen();
        }
        Handling::Taken
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        (self.on_event)(event, context);
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        // Clashes and proposals are shown on the plan, so their questions must not cover it.
        let needs_the_plan = !self.clashes.is_empty() || context.workspace.proposal().is_some();
        let area = if needs_the_plan { context.editor_layout().side } else { ui.window() };
        if let Some(command) = self.show_panel(ui, area, &context.keymap) {
            self.run(command, context);
        }
    }

    fn take_dropped_file(&mut self, _: &Path, context: &mut Context) -> Handling {
        context.notices.show(Tone::Warning, "Answer the question first, then drop the file again");
        Handling::Taken
    }

    fn clashes(&self) -> &[Clash] {
        &self.clashes
    }

    #[cfg(test)]
    fn question(&self) -> Option<&Question> {
        Some(self)
    }
}
