//! The list of the levels being played. None is locked.

use glam::IVec2;

use super::level_tiles::LevelTiles;
use super::{direction_of, draw_hints_and_messages, ends_the_pause, run_while_paused};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::layers::{Destination, Handling, Layer, Painter, leave};
use crate::app::{Button, Mouse};
use crate::keymap::{Command, HintLine, Scope};
use crate::overlay::{GridButton, LevelGrid, LevelGridLayout};

const PAGE: isize = LevelGridLayout::TILES_TO_A_PAGE as isize;

pub(super) fn show_levels(context: &mut Context) {
    let mut layer = LevelsLayer { chosen: context.workspace.index(), ..LevelsLayer::default() };
    layer.ask_for_tiles(context);
    context.open(layer);
}

#[derive(Default)]
struct LevelsLayer {
    chosen: usize,
    tiles: LevelTiles,
    hovered_button: Option<GridButton>,
    is_closed: bool,
}

fn layout(context: &Context) -> LevelGridLayout {
    LevelGridLayout::new(context.frame_size, context.character_size.y, context.workspace.map_count())
}

impl LevelsLayer {
    fn ask_for_tiles(&mut self, context: &mut Context) {
        let layout = layout(context);
        self.tiles.keep_up_with(layout.page_of(self.chosen), layout.picture_size(), context);
    }

    fn move_by(&mut self, steps: isize, context: &mut Context) {
        self.chosen = self.chosen.saturating_add_signed(steps).min(context.workspace.map_count() - 1);
        self.ask_for_tiles(context);
    }

    fn level_at(&self, pixel: IVec2, context: &Context) -> Option<usize> {
        let layout = layout(context);
        layout.page_of(self.chosen).find(|&index| layout.tile(index).contains(pixel))
    }
}

impl Layer for LevelsLayer {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        if let Some(direction) = direction_of(command) {
            let step = direction.step();
            let is_at_the_top = step.y < 0 && self.chosen < LevelGridLayout::COLUMNS;
            if !is_at_the_top {
                self.move_by(step.x as isize + step.y as isize * LevelGridLayout::COLUMNS as isize, context);
            }
            return Handling::Taken;
        }
        match command {
            Command::PreviousPage | Command::PreviousLevel => self.move_by(-PAGE, context),
            Command::NextPage | Command::NextLevel => self.move_by(PAGE, context),
            Command::Confirm => leave(Destination::Level(self.chosen), context),
            Command::GoBack => self.is_closed = true,
            other => return run_while_paused(other, context),
        }
        Handling::Taken
    }

    fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        let level = self.level_at(context.pointer, context);
        let mut buttons = layout(context).buttons();
        let button = buttons.find(|(_, rect)| rect.contains(context.pointer)).map(|(button, _)| button);
        match (mouse, level, button) {
            (Mouse::Move { .. }, _, _) if button != self.hovered_button => self.hovered_button = button,
            (Mouse::Move { .. }, Some(level), _) if level != self.chosen => self.chosen = level,
            (Mouse::Down(Button::Left, _), Some(level), _) => {
                self.chosen = level;
                leave(Destination::Level(level), context);
            }
            (Mouse::Down(Button::Left, _), _, Some(GridButton::PreviousPage)) => self.move_by(-PAGE, context),
            (Mouse::Down(Button::Left, _), _, Some(GridButton::NextPage)) => self.move_by(PAGE, context),
            (Mouse::Down(Button::Left, _), _, Some(GridButton::Back))
            | (Mouse::Down(Button::Right, _), _, _) => {
                self.is_closed = true;
            }
            (Mouse::Wheel(steps), _, _) => self.move_by(-steps.signum() as isize * PAGE, context),
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn is_a_menu(&self) -> bool {
        true
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        self.is_closed |= ends_the_pause(event);
        if let Event::LevelTileMade(tile) = event {
            self.tiles.add(tile);
        }
        self.ask_for_tiles(context);
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        let grid = LevelGrid {
            layout: layout(context),
            chosen: self.chosen,
            summary_of: &|index| self.tiles.summary_of(index),
            pointer: context.pointer,
        };
        grid.draw(&mut painter.menu_canvas());
        draw_hints_and_messages(HintLine::Menu, painter, context);
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }

    #[cfg(test)]
    fn menu(&self, context: &Context) -> Option<super::ShownMenu> {
        let layout = layout(context);
        let title_of =
            |index| self.tiles.summary_of(index).map_or(String::new(), |summary| summary.title.clone());
        let mut items: Vec<_> =
            layout.page_of(self.chosen).map(|index| (title_of(index), layout.tile(index))).collect();
        items.extend(layout.buttons().map(|(button, rect)| (format!("{button:?}"), rect)));
        let best_time = self.tiles.summary_of(self.chosen).and_then(|summary| summary.best_time);
        Some(super::ShownMenu {
            name: "levels",
            items,
            text: format!("{}, best {best_time:?}", title_of(self.chosen)),
        })
    }
}
