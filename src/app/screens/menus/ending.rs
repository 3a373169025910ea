//! The screen after the last level.

use std::time::Duration;

use glam::IVec2;

use super::level_tiles::{LevelTiles, tile_size_within};
use super::{Stopwatch, closes_every_menu, command_buttons, hints_and_messages};
use crate::app::LevelSummary;
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::keymap::{Command, HintLine, Scope};
use crate::app::overlay::theme;
use crate::app::screens::{Destination, Handling, Screen, leave};
use crate::app::widgets::{Size, Ui};
use crate::format::geometry::Pose;

/// Of a longer list, only the last levels are shown.
const MAX_TILES: usize = 5;
const DARKNESS: u8 = 222;

pub(super) struct Ending {
    first_view: Option<Pose>,
    tiles: LevelTiles,
}

impl Ending {
    pub fn new(context: &Context) -> Self {
        let first_view = context.shown.world.grid().start().map(|(cell, facing)| Pose::on(cell, facing));
        Self { first_view, tiles: LevelTiles::default() }
    }

    /// `None` unless every level is shown and has a best time.
    fn sum_of_best_times(&self, level_count: usize) -> Option<Duration> {
        let best_time_of = |index| {
            let summary = self.tiles.summary_of(index)?;
            let time = if summary.has_an_end { summary.best_time? } else { Duration::ZERO };
            // The total must be that of the times as they are shown.
            Some(Duration::from_millis(time.as_millis() as u64 / 10 * 10))
        };
        (0..level_count).map(best_time_of).sum::<Option<Duration>>().filter(|sum| !sum.is_zero())
    }
}

impl Screen for Ending {
    fn scope(&self) -> Scope {
        Scope::Card
    }

    fn viewpoint(&self) -> Option<Pose> {
        self.first_view
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        if ui.take_go_back() {
            context.close_screen();
        }
        ui.darken(DARKNESS);
        let level_count = context.workspace.map_count();
        let shown = level_count.saturating_sub(MAX_TILES)..level_count;
        let (window, gap, tile_count) = (ui.window(), ui.canvas.line_height() / 2, shown.len() as i32);

        let text = context
            .campaign()
            .and_then(|campaign| campaign.ending.as_deref())
            .unwrap_or("Thank you for playing.");
        let text_width = window.width.min(ui.lines(44.0)) - ui.lines(2.0);
        let text_height = ui.height_of_paragraph(Size::Medium, text_width, text) + ui.lines(0.6);
        let height_for_tiles = ui.lines(13.0).min(window.height - ui.lines(16.5) - text_height);
        let room = IVec2::new((window.width - ui.lines(2.0)) / tile_count - gap, height_for_tiles);
        // A phone on its side has no room for them.
        let has_tiles = height_for_tiles >= ui.lines(7.0);
        let tile_size = if has_tiles { tile_size_within(room, ui) } else { IVec2::ZERO };
        let mut rest = window.centred(window.size().with_y(ui.lines(17.5) + text_height + tile_size.y));
        let dim = Size::Plain.colored(theme::DIM).centred();
        ui.label_to_fit(rest.cut_top(ui.lines(1.5)), dim, context.campaign_title().unwrap_or_default());
        ui.label(rest.cut_top(ui.lines(3.0)), Size::Large.colored(theme::ACCENT).centred(), "The End");
        let text_rect = rest.cut_top(text_height).centred(IVec2::new(text_width, text_height));
        ui.paragraph(text_rect, Size::Medium.colored(theme::TEXT).centred(), text);
        let tiles = rest
            .cut_top(tile_size.y + ui.lines(3.0))
            .centred(tile_size.with_x((tile_size.x + gap) * tile_count - gap));
        for (slot, index) in shown.clone().enumerate() {
            if has_tiles {
                self.tiles.show(ui, tiles.column(slot, shown.len(), gap), index, context);
            } else {
                self.tiles.ask_if_missing(index, IVec2::ONE, context);
            }
        }

        let (caption, total) = (rest.cut_top(ui.lines(1.2)), rest.cut_top(ui.lines(3.0)));
        let lacks_a_time = |summary: &LevelSummary| summary.has_an_end && summary.best_time.is_none();
        if let Some(sum) = self.sum_of_best_times(level_count) {
            ui.label(caption, dim, "Your best times add up to");
            ui.label(total, Size::Large.colored(theme::GOOD).centred(), Stopwatch(sum));
        } else if shown.filter_map(|index| self.tiles.summary_of(index)).any(lacks_a_time) {
            ui.label(total, dim, "Some levels have no time yet. The menu lists them all.");
        }
        rest.cut_top(ui.lines(1.3));
        let row = rest.cut_top(ui.lines(2.2));
        let buttons = [(Command::Confirm, "play again"), (Command::Pause, "menu")];
        command_buttons(ui, row.centred(row.size().with_x(ui.lines(20.0))), &buttons, context);
        hints_and_messages(ui, HintLine::Card, context);
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        match command {
            Command::Confirm | Command::FinishLevel => leave(Destination::Level(0), context),
            Command::UseDoor => {}
            Command::RestartLevel => {
                context.close_screen();
                return Handling::PassedDown;
            }
            _ => return Handling::PassedDown,
        }
        Handling::Taken
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        if closes_every_menu(event) {
            context.close_screen();
        }
        self.tiles.notify(event);
    }
}
