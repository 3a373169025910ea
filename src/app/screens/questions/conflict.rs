//! The questions of a merge that cannot be done without the user.

use std::rc::Rc;

use super::Question;
use crate::app::MergeConflict;
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::Command::{Confirm, KeepMine, KeepMineForAll, UseDisk, UseDiskForAll};
use crate::app::overlay::LargeView;
use crate::editor::{CellClash, Clash, Doubt, SettingClash, Side, SpawnClash};
use crate::format::cub::Map;

pub fn ask_about_conflict(conflict: &MergeConflict, context: &mut Context) {
    match conflict {
        MergeConflict::SavedEditsOverwritten { file_names } => offer_saved_edits(file_names, context),
        MergeConflict::ProjectClashes(clashes) => {
            ask_about_next_clash(clashes[..].into(), true, Vec::new(), context)
        }
        MergeConflict::MapClashes(clashes) => {
            ask_about_next_clash(clashes[..].into(), false, Vec::new(), context)
        }
        MergeConflict::Proposal { doubts, .. } => ask_for_a_version(doubts.first().copied(), context),
        MergeConflict::NoMerge => ask_for_a_version(None, context),
    }
}

fn show_the_plan(context: &mut Context) {
    context.switch_to(View::Editing);
    context.show_large(LargeView::Plan);
}

/// `chosen` has the answers so far. Once it has one for each clash, the merge is tried again.
fn ask_about_next_clash(clashes: Rc<[Clash]>, is_in_project: bool, chosen: Vec<Side>, context: &mut Context) {
    let remaining = &clashes[chosen.len()..];
    let Some(clash) = remaining.first() else {
        context.workspace.answer_conflict(|answers| {
            if is_in_project {
                answers.keeps_my_values = chosen.iter().map(|&side| side == Side::Mine).collect();
            } else {
                answers.for_each_clash = chosen;
            }
        });
        return;
    };
    let mut title = format!("Clash {} of {}", chosen.len() + 1, clashes.len());
    if is_in_project {
        title += &format!(" in {}", context.workspace.document().texts().project.location.label);
    }
    let question = match clash {
        Clash::Cell(clash) => {
            show_the_plan(context);
            context.announce(Event::CellNeedsAttention(clash.at));
            let text = describe_cell(clash, context.workspace.map());
            Question { clashes: remaining.to_vec(), ..Question::new(title, text) }
        }
        Clash::Setting(clash) => Question::new(title, describe_setting(clash)),
    };
    let choose = |side, count| {
        let (clashes, mut chosen) = (clashes.clone(), chosen.clone());
        chosen.resize(chosen.len() + count, side);
        move |context: &mut Context| ask_about_next_clash(clashes, is_in_project, chosen, context)
    };
    question
        .answer(&[KeepMine], "keep mine", choose(Side::Mine, 1))
        .answer(&[UseDisk], "use the file's", choose(Side::Disk, 1))
        .answer(&[KeepMineForAll], "keep mine for all", choose(Side::Mine, remaining.len()))
        .answer(&[UseDiskForAll], "use the file's for all", choose(Side::Disk, remaining.len()))
        .until_the_disk_changes()
        .ask(context);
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

/// With no doubt, there is no proposal. The question is beside the plan, where there is room for only one doubt.
fn ask_for_a_version(doubt: Option<Doubt>, context: &mut Context) {
    let title = format!("{} changed on disk", context.workspace.file_name());
    let question = match doubt {
        Some(doubt) => {
            show_the_plan(context);
            let text = format!("The plan shows a proposed merge. {}", describe_doubt(doubt));
            Question::new(title, text).answer(&[Confirm], "accept this merge", |context| {
                context.workspace.answer_conflict(|answers| answers.accepts_the_proposal = true)
            })
        }
        None => Question::new(
            title,
            "It cannot be merged with your edits. Choose one version. The other is saved in the same folder.",
        ),
    };
    let keep_only = |side| {
        move |context: &mut Context| {
            context.workspace.answer_conflict(|answers| {
                answers.accepts_the_proposal = false;
                answers.for_the_whole_map = Some(side);
            })
        }
    };
    question
        .answer(&[KeepMine, KeepMineForAll], "keep only mine", keep_only(Side::Mine))
        .answer(&[UseDisk, UseDiskForAll], "use only the file's", keep_only(Side::Disk))
        .until_the_disk_changes()
        .ask(context);
}

fn describe_doubt(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Twins => {
            "Identical rows or columns were added or removed, so the marked edits could go in several places."
        }
        Doubt::Removed => "The file no longer has the row or column of a marked edit.",
        Doubt::Rearranged => {
            "Cells in the file were moved or redrawn, so the marked edits may be in the wrong place."
        }
        Doubt::Covered => "The file changed the marked cells, which you had cut, cropped or covered.",
        Doubt::NoHistory => {
            "Your edits may have moved cells, so the file's marked changes may be in the wrong place."
        }
        Doubt::OtherText => "One of your changes to the text, such as a fix, cannot be kept.",
    }
}

fn offer_saved_edits(file_names: &str, context: &mut Context) {
    let text = format!(
        "Another program saved an older version of {file_names}, without edits that you had saved here. \
         If you restore them, that program's changes are kept too."
    );
    let restore = |restores| {
        move |context: &mut Context| {
            context.workspace.answer_conflict(|answers| answers.restores_saved_edits = Some(restores))
        }
    };
    Question::new("Saved edits were overwritten on disk", text)
        .answer(&[Confirm, KeepMine, KeepMineForAll], "restore my edits", restore(true))
        .answer(&[UseDisk, UseDiskForAll], "use the file's version", restore(false))
        .until_the_disk_changes()
        .ask(context);
}
