//! The pause menu.

use super::levels::show_levels;
use super::settings::show_settings;
use super::{direction_of, draw_hints_and_messages, ends_the_pause, row_towards, run_while_paused};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::layers::{Destination, Handling, Layer, Painter, leave};
use crate::app::{Button, Mouse};
use crate::keymap::{Command, HintLine, Scope};
use crate::overlay::{Control, MenuRow, SideMenu, SideMenuLayout};

#[derive(Clone, Copy)]
enum Choice {
    Resume,
    Levels,
    Settings,
    Quit,
}

const ROWS: [(Choice, &str); 4] = [
    (Choice::Resume, "Resume"),
    (Choice::Levels, "Levels"),
    (Choice::Settings, "Settings"),
    (Choice::Quit, "Quit"),
];

pub fn pause(context: &mut Context) {
    context.notices.remove_news();
    context.open(PauseLayer { goal: context.workspace.level().goal(), chosen: 0, is_closed: false });
}

struct PauseLayer {
    goal: String,
    chosen: usize,
    is_closed: bool,
}

pub(super) fn side_menu_layout(context: &Context) -> SideMenuLayout {
    SideMenuLayout::new(context.frame_size, context.character_size.y)
}

impl PauseLayer {
    fn choose(&mut self, context: &mut Context) {
        match ROWS[self.chosen].0 {
            Choice::Resume => self.is_closed = true,
            Choice::Levels => show_levels(context),
            Choice::Settings => show_settings(context),
            Choice::Quit => leave(Destination::Quit, context),
        }
    }
}

impl Layer for PauseLayer {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        if let Some(direction) = direction_of(command) {
            self.chosen = row_towards(direction, self.chosen, ROWS.len());
            return Handling::Taken;
        }
        match command {
            Command::Confirm => self.choose(context),
            Command::GoBack => self.is_closed = true,
            other => return run_while_paused(other, context),
        }
        Handling::Taken
    }

    fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        let row = side_menu_layout(context).row_at(context.pointer, ROWS.len());
        match (mouse, row) {
            (Mouse::Move { .. }, Some(row)) if row != self.chosen => self.chosen = row,
            (Mouse::Down(Button::Left, _), Some(row)) => {
                self.chosen = row;
                self.choose(context);
            }
            (Mouse::Down(Button::Right, _), _) => self.is_closed = true,
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn is_a_menu(&self) -> bool {
        true
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        self.is_closed |= ends_the_pause(event);
        if matches!(event, Event::Reloaded(_)) {
            self.goal = context.workspace.level().goal();
        }
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        let number = context.level_number();
        let with_the_number = format_args!("PAUSED · {number}");
        let menu = SideMenu {
            layout: side_menu_layout(context),
            caption: if number.count > 1 { &with_the_number } else { &"PAUSED" },
            heading: context.level_title(),
            text: &self.goal,
            rows: &ROWS.map(|(_, label)| MenuRow { label, control: Control::Button }),
            chosen: self.chosen,
        };
        menu.draw(&mut painter.menu_canvas());
        draw_hints_and_messages(HintLine::Menu, painter, context);
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }

    #[cfg(test)]
    fn menu(&self, context: &Context) -> Option<super::ShownMenu> {
        let item = |(index, (_, label)): (usize, &(Choice, &str))| {
            (label.to_string(), side_menu_layout(context).row(index))
        };
        let items = ROWS.iter().enumerate().map(item).collect();
        Some(super::ShownMenu { name: "pause", items, text: ROWS[self.chosen].1.into() })
    }
}
