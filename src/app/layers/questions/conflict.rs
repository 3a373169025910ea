//! The questions of a merge that cannot be done without the user.

use super::project_clash::ChooseEachValue;
use super::{Question, Standing, Wording, ask};
use crate::app::MergeConflict;
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::check::counted;
use crate::cub::Map;
use crate::editor::{Clash, Conflict, Side, SpawnClash};
use crate::keymap::Command;
use crate::overlay::LargeView;

pub fn ask_about_conflict(conflict: &MergeConflict, context: &mut Context) {
    match conflict {
        MergeConflict::Project(clashes) => {
            ask(ChooseEachValue { clashes: clashes.clone(), keeps_mine: Vec::new() }, context)
        }
        MergeConflict::Map(Conflict::Unsure) => ask(ChooseWholeFile, context),
        MergeConflict::Map(Conflict::Cells(clashes)) => {
            // Clashes are marked on the plan.
            context.switch_to(View::Editing);
            context.show_large(LargeView::Plan);
            let question = ChooseEachCell { clashes: clashes.clone(), chosen: Vec::new() };
            question.point_at_the_next_clash(context);
            ask(question, context);
        }
    }
}

fn standing_after(event: &Event) -> Standing {
    match event {
        Event::QuestionsAboutTheDiskExpired => Standing::Closed,
        _ => Standing::Open,
    }
}

struct ChooseEachCell {
    clashes: Vec<Clash>,
    /// While the question is open, there are fewer of these than clashes.
    chosen: Vec<Side>,
}

impl ChooseEachCell {
    fn next_clash(&self) -> Clash {
        self.clashes[self.chosen.len()]
    }

    fn point_at_the_next_clash(&self, context: &mut Context) {
        context.announce(Event::CellNeedsAttention(self.next_clash().at));
    }
}

fn describe_clash(clash: Clash, map: &Map) -> String {
    let at = |cell| map.text_position(cell).map(|position| format!(" at {position}")).unwrap_or_default();
    if let Some(SpawnClash { mine, disk }) = clash.spawn.filter(|spawn| spawn.mine != spawn.disk) {
        return format!(
            "The spawn was moved on disk too. Yours is{}, and the file's is{}.",
            at(mine),
            at(disk)
        );
    }
    let kind = |symbol| format!("{} `{symbol}`", map.grid.legend().kind_of(symbol).name());
    format!(
        "The marked cell{} was changed on disk too. You made it {}, and the file has {}.",
        at(clash.at),
        kind(clash.mine),
        kind(clash.disk)
    )
}

impl Question for ChooseEachCell {
    fn wording(&self, context: &Context) -> Wording {
        Wording {
            title: format!("Clash {} of {}", self.chosen.len() + 1, self.clashes.len()),
            text: describe_clash(self.next_clash(), context.workspace.map()),
            answers: &[
                (Command::KeepMine, "keep mine"),
                (Command::TakeTheFiles, "take the file's"),
                (Command::KeepAllMine, "keep all of mine"),
                (Command::TakeAllTheFiles, "take all the file's"),
            ],
        }
    }

    fn answer(&mut self, command: Command, context: &mut Context) -> Standing {
        match command {
            Command::KeepMine => self.chosen.push(Side::Mine),
            Command::TakeTheFiles => self.chosen.push(Side::Disk),
            Command::KeepAllMine => self.chosen.resize(self.clashes.len(), Side::Mine),
            Command::TakeAllTheFiles => self.chosen.resize(self.clashes.len(), Side::Disk),
            _ => return Standing::Open,
        }
        if self.chosen.len() < self.clashes.len() {
            self.point_at_the_next_clash(context);
            return Standing::Open;
        }
        context.workspace.answer_conflict(|answers| answers.for_each_clash.clone_from(&self.chosen));
        Standing::Closed
    }

    fn notify(&mut self, event: &Event, _: &mut Context) -> Standing {
        standing_after(event)
    }

    fn what_a_save_waits_for(&self) -> String {
        format!("choose a side for the {} first", counted(self.clashes.len(), "clashing cell"))
    }

    fn clashes(&self) -> &[Clash] {
        &self.clashes[self.chosen.len()..]
    }
}

struct ChooseWholeFile;

impl Question for ChooseWholeFile {
    fn wording(&self, context: &Context) -> Wording {
        Wording {
            title: format!("{} changed on disk", context.workspace.file_name()),
            text: "There is no telling where your unsaved edits belong in it. The version that you do not choose is \
                kept in a file beside it."
                .into(),
            answers: &[(Command::KeepMine, "keep mine"), (Command::TakeTheFiles, "take the file's")],
        }
    }

    fn answer(&mut self, command: Command, context: &mut Context) -> Standing {
        let side = match command {
            Command::KeepMine | Command::KeepAllMine => Side::Mine,
            Command::TakeTheFiles | Command::TakeAllTheFiles => Side::Disk,
            _ => return Standing::Open,
        };
        context.workspace.answer_conflict(|answers| answers.for_the_whole_map = Some(side));
        Standing::Closed
    }

    fn notify(&mut self, event: &Event, _: &mut Context) -> Standing {
        standing_after(event)
    }

    fn what_a_save_waits_for(&self) -> String {
        "choose between your version and the file's first".into()
    }
}
