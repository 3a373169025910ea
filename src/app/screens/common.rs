//! The bottom screen: the commands that work both while playing and while editing.

use std::path::Path;

use glam::IVec2;

use super::help::HelpScreen;
use super::{Destination, Handling, Painter, Screen, leave, pickers, playing};
use crate::app::FileChoice;
use crate::app::context::{Action, Context, View};
use crate::app::keymap::{Command, Scope};
use crate::app::overlay::Tone;
use crate::app::profile::Preference;
use crate::editor::StepKind;
use crate::format::cub::has_map_extension;

#[derive(Default)]
pub struct CommonScreen {
    shows_statistics: bool,
}

impl Screen for CommonScreen {
    fn scope(&self) -> Scope {
        Scope::Everywhere
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        match command {
            Command::PreviousLevel => go_to_previous_level(context),
            Command::NextLevel => go_to_next_level(context),
            Command::ShowHelp => context.open(HelpScreen),
            Command::ToggleStatistics => self.shows_statistics = !self.shows_statistics,
            Command::ToggleFullScreen => context
                .change_preference(Preference::FullScreen(!context.settings.preferences.is_full_screen)),
            Command::ToggleSound => context.toggle_sound(),
            _ if !context.has_an_editor() => return Handling::PassedDown,
            Command::Undo => undo(context),
            Command::Redo => redo(context),
            Command::Save => context.workspace.save(),
            Command::SaveAs => pickers::choose_a_name_to_save_as(context),
            Command::Export => pickers::choose_an_export(context),
            Command::Pack(format) => pickers::choose_a_name_for_a_pack(format, context),
            Command::OpenMap => pickers::choose_a_map(context),
            Command::NewMap => pickers::choose_a_name_for_a_new_map(context),
            Command::ListCommands => pickers::choose_a_command(context),
            Command::WatchSolution => playing::watch_the_solution(context),
            Command::ToggleFog => context.light_switches.toggle_fog(&mut context.notices),
            Command::TakeScreenshot => context.actions.push(Action::TakeScreenshot),
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn take_dropped_file(&mut self, path: &Path, context: &mut Context) -> Handling {
        if !context.has_an_editor() {
            return Handling::PassedDown;
        }
        let file = FileChoice::OnDisk(path.into());
        if has_map_extension(path) {
            leave(Destination::File(file), context);
        } else {
            pickers::choose_a_use_for_a_picture(file, context);
        }
        Handling::Taken
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        if !self.shows_statistics {
            return;
        }
        let line_height = context.character_size.y;
        let corner = match context.view {
            View::Editing => context.editor_layout().large_view.corner(),
            // The count of items is above this, and any keys are to its left.
            View::Playing if !context.shown.world.givers().is_empty() => IVec2::new(24, 3) * line_height / 2,
            View::Playing => IVec2::new(0, line_height * 3 / 2),
        };
        painter.statistics.draw(
            &mut painter.ui.canvas,
            corner + line_height / 2,
            painter.renderer.kernel().name(),
        );
    }
}

fn undo(context: &mut Context) {
    let Some(kind) = context.workspace.undo() else {
        context.notices.show(Tone::Plain, "Nothing to undo");
        return;
    };
    // In the editor, the plan shows what was undone.
    let is_editing = context.view == View::Editing;
    match kind {
        StepKind::Reload => {
            context
                .notices
                .show(Tone::Warning, "Undid a reload. The file on disk does not change until you save.");
        }
        StepKind::Recovery => context.notices.show(Tone::Plain, "Undid the recovered edits"),
        StepKind::Kind | StepKind::KindsOfAPaste => {
            context.notices.show(Tone::Plain, "Undid a change to a kind of cell")
        }
        StepKind::Stroke | StepKind::Fix if is_editing => {}
        StepKind::Stroke => context.notices.show(Tone::Plain, "Undid a stroke"),
        StepKind::Fix => context.notices.show(Tone::Plain, "Undid a fix"),
        StepKind::Setting | StepKind::NewPaths => {
            context.notices.show(Tone::Plain, "Undid a change to a setting")
        }
    }
}

fn redo(context: &mut Context) {
    if context.workspace.redo().is_none() {
        context.notices.show(Tone::Plain, "Nothing to redo");
    }
}

fn go_to_previous_level(context: &mut Context) {
    match context.workspace.index().checked_sub(1) {
        Some(index) => leave(Destination::Level(index), context),
        None => say_there_is_no_such_level("first", context),
    }
}

pub(super) fn go_to_next_level(context: &mut Context) {
    let index = context.workspace.index() + 1;
    if index < context.workspace.map_count() {
        leave(Destination::Level(index), context);
    } else {
        say_there_is_no_such_level("last", context);
    }
}

fn say_there_is_no_such_level(first_or_last: &str, context: &mut Context) {
    let which = if context.workspace.map_count() == 1 { "only" } else { first_or_last };
    context.notices.show(Tone::Plain, format!("This is the {which} level"));
}
