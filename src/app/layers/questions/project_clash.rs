//! The question about values of the project file that both sides changed.

use super::{Question, Standing, Wording};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::keymap::Command;
use crate::project::ValueClash;

pub struct ChooseEachValue {
    pub clashes: Vec<ValueClash>,
    /// While the question is open, there are fewer of these than clashes.
    pub keeps_mine: Vec<bool>,
}

impl Question for ChooseEachValue {
    fn wording(&self, context: &Context) -> Wording {
        let ValueClash { name, mine, disk } = &self.clashes[self.keeps_mine.len()];
        let [mine, disk] = [mine, disk].map(|value| value.as_deref().unwrap_or("none (removed)"));
        let label = &context.workspace.document().texts().project.location.label;
        Wording {
            title: format!("Clash {} of {} in {label}", self.keeps_mine.len() + 1, self.clashes.len()),
            text: format!("{name} was also changed on disk. Yours is {mine}, and the file's is {disk}."),
            answers: &[
                (Command::KeepMine, "keep mine"),
                (Command::TakeTheFiles, "use the file's"),
                (Command::KeepAllMine, "keep mine for all"),
                (Command::TakeAllTheFiles, "use the file's for all"),
            ],
        }
    }

    fn answer(&mut self, command: Command, context: &mut Context) -> Standing {
        match command {
            Command::KeepMine => self.keeps_mine.push(true),
            Command::TakeTheFiles => self.keeps_mine.push(false),
            Command::KeepAllMine => self.keeps_mine.resize(self.clashes.len(), true),
            Command::TakeAllTheFiles => self.keeps_mine.resize(self.clashes.len(), false),
            _ => return Standing::Open,
        }
        if self.keeps_mine.len() < self.clashes.len() {
            return Standing::Open;
        }
        context.workspace.answer_conflict(|answers| answers.keeps_my_values.clone_from(&self.keeps_mine));
        Standing::Closed
    }

    fn notify(&mut self, event: &Event, _: &mut Context) -> Standing {
        if matches!(event, Event::QuestionsAboutTheDiskExpired) { Standing::Closed } else { Standing::Open }
    }
}
