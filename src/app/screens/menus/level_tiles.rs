//! A level's picture, with its title and its best time below. The host makes each one when it is first shown.

use std::collections::HashMap;
use std::ops::Range;

use glam::IVec2;

use super::Stopwatch;
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::overlay::theme;
use crate::app::widgets::Ui;
use crate::app::{LevelSummary, Request};
use crate::format::geometry::Rect;

const CAPTION_LINES: f64 = 3.0;
const PICTURE_SHAPE: IVec2 = IVec2::new(16, 10);

#[derive(Default)]
pub struct LevelTiles {
    /// Each summary has the size that its picture was asked for in.
    summaries: HashMap<usize, (LevelSummary, IVec2)>,
    /// One tile is asked for at a time, so that paging through a thousand maps leaves the host no backlog.
    awaited: Option<(usize, IVec2)>,
}

/// The size of the largest tile that fits.
pub fn tile_size_within(room: IVec2, ui: &Ui) -> IVec2 {
    let caption_height = ui.lines(CAPTION_LINES);
    let width = room.x.min((room.y - caption_height) * PICTURE_SHAPE.x / PICTURE_SHAPE.y).max(1);
    IVec2::new(width, picture_height(width) + caption_height)
}

fn picture_height(width: i32) -> i32 {
    (width * PICTURE_SHAPE.y / PICTURE_SHAPE.x).max(1)
}

impl LevelTiles {
    pub fn summary_of(&self, index: usize) -> Option<&LevelSummary> {
        self.summaries.get(&index).map(|(summary, _)| summary)
    }

    pub fn keep_only(&mut self, shown: Range<usize>) {
        self.summaries.retain(|index, _| shown.contains(index));
    }

    pub fn notify(&mut self, event: &Event) {
        if let Event::LevelTileMade(tile) = event
            && let Some((index, size)) = self.awaited.take_if(|(index, _)| *index == tile.index)
        {
            self.summaries.insert(index, (tile.summary.clone(), size));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, mut rect: Rect, index: usize, context: &mut Context) {
        ui.canvas.fill(rect, theme::PANEL);
        let picture = rect.cut_top(picture_height(rect.width));
        self.ask_if_missing(index, picture.size().max(IVec2::ONE), context);
        ui.canvas.fill(picture, theme::BLACK);
        if let Some(image) = self.summary_of(index).and_then(|summary| summary.picture.as_ref()) {
            ui.canvas.image(picture, image);
        }
        ui.canvas.label(picture.corner(), theme::TEXT, index + 1);
        let Some(summary) = self.summary_of(index) else { return };

        let mut caption = rect.inset(ui.canvas.line_height() / 3);
        ui.label_to_fit(caption.cut_top(ui.lines(1.2)), theme::TEXT, &summary.title);
        let line = caption.cut_top(ui.lines(1.1));
        match summary.best_time {
            Some(time) => ui.label(line, theme::GOOD, format_args!("best {}", Stopwatch(time))),
            None if summary.picture.is_none() => ui.label(line, theme::ERROR, "broken"),
            None if summary.has_an_end => ui.label(line, theme::FAINT, "no time yet"),
            None => ui.label(line, theme::FAINT, "no goal"),
        };
    }

    pub fn ask_if_missing(&mut self, index: usize, size: IVec2, context: &mut Context) {
        if self.awaited.is_some() || self.summaries.get(&index).is_some_and(|(_, old_size)| *old_size == size)
        {
            return;
        }
        self.awaited = Some((index, size));
        context.request(Request::DrawTile { index, size });
    }
}
