//! The levels being played, a page at a time. None is locked.

use glam::IVec2;

use super::level_tiles::{LevelTiles, tile_size_within};
use super::{close_if_the_pause_ends, hints_and_messages, run_while_paused};
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::keymap::{Command, HintLine, Scope};
use crate::app::overlay::theme;
use crate::app::screens::{Destination, Handling, Screen, leave};
use crate::app::widgets::{Grid, List, Scrolling, Size, Ui};
use crate::format::geometry::Rect;

const COLUMNS: usize = 3;
const ROWS: usize = 2;
const DARKNESS: u8 = 232;

pub(super) struct Levels {
    list: List,
    tiles: LevelTiles,
}

impl Levels {
    pub fn at(index: usize) -> Self {
        Self { list: List::at(index), tiles: LevelTiles::default() }
    }

    fn show_heading(&mut self, ui: &mut Ui, heading: Rect, grid: &Grid, context: &mut Context) {
        ui.label_to_fit(
            Rect { width: heading.width * 3 / 5, ..heading },
            Size::Large.colored(theme::TEXT),
            context.campaign_title().unwrap_or("Levels"),
        );
        let mut row = heading.centred(heading.size().with_y(ui.lines(2.0)));
        if ui.button(row.cut_right(ui.lines(5.0)), "", "Back", false).is_clicked() {
            context.close_screen();
        }
        let page_count = grid.count.div_ceil(COLUMNS * ROWS);
        if page_count == 1 {
            return;
        }
        for (label, pages) in [("→", 1), ("←", -1)] {
            row.cut_right(ui.lines(0.5));
            if ui.button(row.cut_right(ui.lines(2.0)), "", label, false).is_clicked() {
                self.list.turn_pages(pages, grid);
            }
        }
        row.cut_right(ui.lines(1.0));
        let page = self.list.chosen / (COLUMNS * ROWS) + 1;
        ui.label(
            row,
            Size::Plain.colored(theme::DIM).right_aligned(),
            format_args!("page {page} of {page_count}"),
        );
    }
}

impl Screen for Levels {
    fn scope(&self) -> Scope {
        Scope::Menu
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        if ui.take_go_back() {
            context.close_screen();
        }
        ui.darken(DARKNESS);
        let (count, gap) = (context.workspace.map_count(), ui.lines(1.0));
        let counts = IVec2::new(COLUMNS as i32, ROWS as i32);
        let margins = IVec2::new(ui.lines(4.0), ui.lines(10.0)) + (counts - 1) * gap;
        let tile_size = tile_size_within((ui.window().size() - margins) / counts, ui);
        let counts = if count <= COLUMNS { counts.with_y(1) } else { counts };
        let tiles = ui.window().centred((tile_size + gap) * counts - gap);
        let first = Rect::at(tiles.corner(), tile_size);
        let grid = Grid { count, first, gap, columns: COLUMNS, rows: ROWS, scrolling: Scrolling::ByPage };

        self.show_heading(
            ui,
            Rect { y: tiles.y - ui.lines(4.0), height: ui.lines(3.5), ..tiles },
            &grid,
            context,
        );
        let choice = ui.list(&mut self.list, &grid, |ui, index, rect, is_chosen| {
            self.tiles.show(ui, rect, index, context);
            if is_chosen {
                let thickness = (gap / 6).max(1);
                ui.canvas.outline(rect.inset(-thickness), thickness, theme::ACCENT);
            }
        });
        self.tiles.keep_only(self.list.visible(&grid));
        if let Some(index) = choice {
            leave(Destination::Level(index), context);
        }
        if let Some(summary) = self.tiles.summary_of(self.list.chosen) {
            let width = ui.window().right() - tiles.x - gap;
            let line = Rect::new(tiles.x, tiles.bottom(), width, ui.lines(3.0));
            ui.label_to_fit(line, Size::Medium.colored(theme::DIM), &summary.goal);
        }
        hints_and_messages(ui, HintLine::Menu, context);
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        run_while_paused(command, context)
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        close_if_the_pause_ends(event, context);
        self.tiles.notify(event);
    }
}
