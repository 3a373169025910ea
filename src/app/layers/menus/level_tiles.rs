//! The pictures and best times of the levels that a screen shows.

use std::collections::HashMap;
use std::ops::Range;

use glam::IVec2;

use crate::app::LevelTile;
use crate::app::context::Context;
use crate::app::event::Event;
use crate::overlay::LevelSummary;

#[derive(Default)]
pub struct LevelTiles {
    /// Each summary has the size that its picture was asked for in.
    summaries: HashMap<usize, (LevelSummary, IVec2)>,
    /// One tile is asked for at a time, so that leafing through a thousand maps leaves the host no backlog.
    awaited: Option<(usize, IVec2)>,
}

impl LevelTiles {
    pub fn summary_of(&self, index: usize) -> Option<&LevelSummary> {
        self.summaries.get(&index).map(|(summary, _)| summary)
    }

    pub fn add(&mut self, tile: &LevelTile) {
        if let Some((index, size)) = self.awaited.take_if(|(index, _)| *index == tile.index) {
            self.summaries.insert(index, (tile.summary.clone(), size));
        }
    }

    /// Forgets the other levels, and asks for the first of these that is missing or of another size.
    pub fn keep_up_with(&mut self, mut shown: Range<usize>, size: IVec2, context: &mut Context) {
        self.summaries.retain(|index, _| shown.contains(index));
        if self.awaited.is_some() {
            return;
        }
        let is_wanted =
            |index: &usize| self.summaries.get(index).is_none_or(|(_, old_size)| *old_size != size);
        if let Some(index) = shown.find(is_wanted) {
            self.awaited = Some((index, size));
            context.run_errand(
                move |browser| browser.level_tile(index, size),
                |tile, context| {
                    if let Some(tile) = tile {
                        context.announce(Event::LevelTileMade(tile));
                    }
                },
            );
        }
    }
}
