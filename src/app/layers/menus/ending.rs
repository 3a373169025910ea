//! The screen after the last level.

use std::time::Duration;

use super::level_tiles::LevelTiles;
use super::{closes_every_menu, draw_hints_and_messages, use_the_mouse_on_a_card};
use crate::app::Mouse;
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::layers::{Destination, Handling, Layer, Painter, leave};
use crate::keymap::{Command, HintLine, Scope};
use crate::overlay::{Ending, EndingLayout, KeyButton};

const BUTTONS: [(Command, &str); 2] = [(Command::Confirm, "play again"), (Command::Pause, "menu")];

pub(super) fn show_ending(context: &mut Context) {
    let mut layer = EndingLayer::default();
    layer.ask_for_tiles(context);
    context.open(layer);
}

#[derive(Default)]
struct EndingLayer {
    tiles: LevelTiles,
    hovered_button: Option<Command>,
    is_closed: bool,
}

fn layout(context: &Context) -> EndingLayout {
    EndingLayout::new(context.frame_size, context.character_size.y, context.workspace.map_count())
}

impl EndingLayer {
    fn ask_for_tiles(&mut self, context: &mut Context) {
        let layout = layout(context);
        self.tiles.keep_up_with(layout.shown_levels(), layout.picture_size(), context);
    }

    fn sum_of_best_times(&self, context: &Context) -> Option<Duration> {
        let best_time_of = |index| {
            let summary = self.tiles.summary_of(index)?;
            if summary.has_an_end { summary.best_time } else { Some(Duration::ZERO) }
        };
        (0..context.workspace.map_count()).map(best_time_of).sum()
    }
}

impl Layer for EndingLayer {
    fn scope(&self) -> Scope {
        Scope::Card
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        match command {
            Command::Confirm | Command::FinishLevel => leave(Destination::Level(0), context),
            Command::GoBack => self.is_closed = true,
            Command::UseDoor => {}
            Command::RestartLevel => {
                self.is_closed = true;
                return Handling::PassedDown;
            }
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        let buttons = layout(context).buttons.into_iter().zip(BUTTONS.map(|(command, _)| command));
        use_the_mouse_on_a_card(mouse, buttons, &mut self.hovered_button, context)
    }

    fn is_a_menu(&self) -> bool {
        true
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        self.is_closed |= closes_every_menu(event);
        if let Event::LevelTileMade(tile) = event {
            self.tiles.add(tile);
        }
        self.ask_for_tiles(context);
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        let ending = Ending {
            layout: layout(context),
            summary_of: &|index| self.tiles.summary_of(index),
            sum_of_best_times: self.sum_of_best_times(context).filter(|sum| !sum.is_zero()),
            buttons: BUTTONS.map(|(command, label)| KeyButton { key: context.keymap.label(command), label }),
            pointer: context.pointer,
        };
        ending.draw(&mut painter.menu_canvas());
        draw_hints_and_messages(HintLine::Card, painter, context);
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }

    #[cfg(test)]
    fn menu(&self, context: &Context) -> Option<super::ShownMenu> {
        let items =
            BUTTONS.map(|(_, label)| label.to_string()).into_iter().zip(layout(context).buttons).collect();
        Some(super::ShownMenu {
            name: "ending",
            items,
            text: format!("{:?}", self.sum_of_best_times(context)),
        })
    }
}
