//! The pause menu.

use super::levels::Levels;
use super::settings::Settings;
use super::{close_if_the_pause_ends, hints_and_messages, run_while_paused, side_panel, side_panel_row};
use crate::app::Effect;
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::keymap::{Command, HintLine, Scope};
use crate::app::screens::{Destination, Handling, Screen, leave};
use crate::app::widgets::{List, Ui};

type Action = fn(&mut Context);

fn rows(context: &Context) -> [(&'static str, Action); 4] {
    [
        ("Resume", Context::close_screen),
        ("Levels", |context| context.open(Levels::at(context.workspace.index()))),
        ("Settings", |context| context.open(Settings::default())),
        if context.has_an_editor() {
            ("Quit", |context| leave(Destination::Quit, context))
        } else {
            ("Licences", |context| context.ask_window(Effect::ShowLicences))
        },
    ]
}

pub fn pause(context: &mut Context) {
    context.notices.remove_info();
    context.open(Pause { goal: context.workspace.level().goal(), list: List::default() });
}

struct Pause {
    goal: String,
    list: List,
}

impl Screen for Pause {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        if ui.take_go_back() {
            context.close_screen();
        }
        let number = context.level_number();
        let caption = if context.workspace.map_count() > 1 {
            format_args!("PAUSED · {number}")
        } else {
            format_args!("PAUSED")
        };
        let rows = rows(context);
        let grid = side_panel(ui, caption, context.level_title(), &self.goal, rows.len());
        let choice = ui.list(&mut self.list, &grid, |ui, index, rect, is_chosen| {
            side_panel_row(ui, rect, rows[index].0, is_chosen);
        });
        if let Some(index) = choice {
            rows[index].1(context);
        }
        hints_and_messages(ui, HintLine::Menu, context);
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        run_while_paused(command, context)
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        close_if_the_pause_ends(event, context);
        if matches!(event, Event::Reloaded(_)) {
            self.goal = context.workspace.level().goal();
        }
    }
}
