//! The questions of a merge that cannot be done without the user.

use super::{Question, Standing, Wording, ask};
use crate::app::MergeConflict;
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::Command;
use crate::app::overlay::LargeView;
use crate::editor::{CellClash, Clash, Doubt, SettingClash, Side, SpawnClash};
use crate::format::cub::Map;

pub fn ask_about_conflict(conflict: &MergeConflict, context: &mut Context) {
    match conflict {
        MergeConflict::SavedEditsOverwritten { file_names } => {
            ask(RestoreSavedEdits { file_names: file_names.clone() }, context)
        }
        MergeConflict::ProjectClashes(clashes) | MergeConflict::MapClashes(clashes) => {
            let is_in_project = matches!(conflict, MergeConflict::ProjectClashes(_));
            let question = ChooseEachClash { clashes: clashes.clone(), is_in_project, chosen: Vec::new() };
            question.point_at_the_next_clash(context);
            ask(question, context);
        }
        MergeConflict::Proposal { doubts, .. } => {
            show_the_plan(context);
            ask(ChooseVersion { doubts: doubts.iter().copied().collect() }, context);
        }
        MergeConflict::NoMerge => ask(ChooseVersion { doubts: Vec::new() }, context),
    }
}

fn show_the_plan(context: &mut Context) {
    context.switch_to(View::Editing);
    context.show_large(LargeView::Plan);
}

fn standing_after(event: &Event) -> Standing {
    match event {
        Event::QuestionsAboutTheDiskExpired => Standing::Closed,
        _ => Standing::Open,
    }
}

struct ChooseEachClash {
    /// Those of cells come first.
    clashes: Vec<Clash>,
    is_in_project: bool,
    /// While the question is open, there are fewer of these than clashes.
    chosen: Vec<Side>,
}

impl ChooseEachClash {
    fn next_clash(&self) -> &Clash {
        &self.clashes[self.chosen.len()]
    }

    fn point_at_the_next_clash(&self, context: &mut Context) {
        if let Clash::Cell(clash) = self.next_clash() {
            show_the_plan(context);
            context.announce(Event::CellNeedsAttention(clash.at));
        }
    }
}

fn describe_cell(clash: &CellClash, map: &Map) -> String {
    let at = |cell| map.text_position(cell).map(|position| format!(" at {position}")).unwrap_or_default();
    if let Some(SpawnClash { mine, disk }) = clash.spawn.filter(|spawn| spawn.mine != spawn.disk) {
        return format!(
            "The spawn was also moved on disk. Yours is{}, and the file's is{}.",
            at(mine),
            at(disk)
        );
    }
    let kind = |symbol| format!("{} `{symbol}`", map.grid.legend().kind_of(symbol).name());
    format!(
        "The marked cell{} was also changed on disk. Yours is {}, and the file's is {}.",
        at(clash.at),
        kind(clash.mine),
        kind(clash.disk)
    )
}

fn describe_setting(SettingClash { name, mine, disk }: &SettingClash) -> String {
    let [mine, disk] = [mine, disk].map(|value| value.as_deref().unwrap_or("none (removed)"));
    format!("{name} was also changed on disk. Yours is {mine}, and the file's is {disk}.")
}

impl Question for ChooseEachClash {
    fn wording(&self, context: &Context) -> Wording {
        let mut title = format!("Clash {} of {}", self.chosen.len() + 1, self.clashes.len());
        if self.is_in_project {
            title += &format!(" in {}", context.workspace.document().texts().project.location.label);
        }
        Wording {
            title,
            text: match self.next_clash() {
                Clash::Cell(clash) => describe_cell(clash, context.workspace.map()),
                Clash::Setting(clash) => describe_setting(clash),
            },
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
        context.workspace.answer_conflict(|answers| {
            if self.is_in_project {
                answers.keeps_my_values = self.chosen.iter().map(|&side| side == Side::Mine).collect();
            } else {
                answers.for_each_clash.clone_from(&self.chosen);
            }
        });
        Standing::Closed
    }

    fn notify(&mut self, event: &Event, _: &mut Context) -> Standing {
        standing_after(event)
    }

    fn what_a_save_waits_for(&self) -> String {
        "choose a side for each clash first".into()
    }

    fn clashes(&self) -> &[Clash] {
        if matches!(self.next_clash(), Clash::Cell(_)) { &self.clashes[self.chosen.len()..] } else { &[] }
    }
}

/// Offers the proposed merge, or a whole version. With no doubts, there is no proposal.
struct ChooseVersion {
    doubts: Vec<Doubt>,
}

fn describe_doubt(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Twins => {
            "Equal rows or columns were added or removed, so the marked edits could go in several places."
        }
        Doubt::Removed => "The file no longer has the row or column of a marked edit.",
        Doubt::Rearranged => {
            "The file has moved or redrawn cells, so the marked edits may be in the wrong place."
        }
        Doubt::Covered => "The file changed the marked cells, which you had cut, cropped or covered.",
        Doubt::NoHistory => {
            "Your edits may have moved cells, so the file's marked changes may be in the wrong place."
        }
        Doubt::OtherText => "One of your changes to the text, such as a fix, cannot be kept.",
    }
}

impl Question for ChooseVersion {
    fn wording(&self, context: &Context) -> Wording {
        const ANSWERS: &[(Command, &str)] = &[
            (Command::Confirm, "accept this merge"),
            (Command::KeepMine, "keep only mine"),
            (Command::TakeTheFiles, "use only the file's"),
        ];
        let title = format!("{} changed on disk", context.workspace.file_name());
        if self.doubts.is_empty() {
            let text =
                "It cannot be merged with your edits. The version that you do not choose is kept beside it.";
            return Wording { title, text: text.into(), answers: &ANSWERS[1..] };
        }
        // The dialog stands beside the plan, where there is room for only one reason.
        let text = format!("The plan shows a proposed merge. {}", describe_doubt(self.doubts[0]));
        Wording { title, text, answers: ANSWERS }
    }

    fn answer(&mut self, command: Command, context: &mut Context) -> Standing {
        let side = match command {
            Command::Confirm if !self.doubts.is_empty() => None,
            Command::KeepMine | Command::KeepAllMine => Some(Side::Mine),
            Command::TakeTheFiles | Command::TakeAllTheFiles => Some(Side::Disk),
            _ => return Standing::Open,
        };
        context.workspace.answer_conflict(|answers| {
            answers.accepts_the_proposal = side.is_none();
            answers.for_the_whole_map = side;
        });
        Standing::Closed
    }

    fn notify(&mut self, event: &Event, _: &mut Context) -> Standing {
        standing_after(event)
    }

    fn what_a_save_waits_for(&self) -> String {
        "choose a version first".into()
    }
}

struct RestoreSavedEdits {
    file_names: String,
}

impl Question for RestoreSavedEdits {
    fn wording(&self, _: &Context) -> Wording {
        Wording {
            title: "Saved edits were taken back on disk".into(),
            text: format!(
                "Another program saved an older version of {}, without edits that you had saved here. \
                 If you restore them, its own changes are kept too.",
                self.file_names
            ),
            answers: &[
                (Command::Confirm, "restore my edits"),
                (Command::TakeTheFiles, "use the file's version"),
            ],
        }
    }

    fn answer(&mut self, command: Command, context: &mut Context) -> Standing {
        let restores = match command {
            Command::Confirm | Command::KeepMine | Command::KeepAllMine => true,
            Command::TakeTheFiles | Command::TakeAllTheFiles => false,
            _ => return Standing::Open,
        };
        context.workspace.answer_conflict(|answers| answers.restores_saved_edits = Some(restores));
        Standing::Closed
    }

    fn notify(&mut self, event: &Event, _: &mut Context) -> Standing {
        standing_after(event)
    }
}
