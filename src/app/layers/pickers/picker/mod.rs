//! The one picker, which shows any list. This file has what it shows; typing filters that.

mod layer;
#[cfg(test)]
mod probe;

use std::cmp::Reverse;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

#[cfg(test)]
pub use probe::ShownList;

use super::field::Field;
use super::list::{Item, ItemIcon, List};
use super::thumbnails::Thumbnails;
use crate::app::Listing;
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::cub::printable;
use crate::overlay::{PickerLayout, PickerShape};

pub(super) fn open<L: List + 'static>(list: L, context: &mut Context) {
    if let Some(kind) = list.needs_files() {
        context.run_errand(
            move |browser| browser.list(kind),
            |listing, context| context.announce(Event::Listed(listing)),
        );
    }
    if list.shape() == PickerShape::PictureTiles {
        super::make_room_for_a_trial(context);
    }
    let mut picker = Picker {
        title: printable(list.title(context)),
        items: list.items(None, context),
        list,
        listing: None,
        field: Field::default(),
        typed_item: None,
        matches: Vec::new(),
        chosen: 0,
        first_row: 0,
        thumbnails: Thumbnails::default(),
        is_dragging_the_scroll_bar: false,
        is_closed: false,
    };
    picker.filter(context);
    context.open(picker);
}

struct Picker<L: List> {
    list: L,
    title: String,
    listing: Option<Listing>,
    items: Vec<Item<L::Value>>,
    field: Field,
    /// What is shown is this item, and then the items with these indices.
    typed_item: Option<Item<L::Value>>,
    matches: Vec<usize>,
    /// These two count among what is shown.
    chosen: usize,
    first_row: usize,
    thumbnails: Thumbnails,
    is_dragging_the_scroll_bar: bool,
    is_closed: bool,
}

impl<L: List> Picker<L> {
    fn layout(&self, context: &Context) -> PickerLayout {
        let area = match self.list.shape() {
            PickerShape::PictureTiles => context.editor_layout().large_view,
            PickerShape::Rows if context.view == View::Editing => context.editor_layout().large_view,
            PickerShape::Rows | PickerShape::MapTiles => context.frame_rect().inset(context.character_size.y),
        };
        PickerLayout::new(area, context.character_size, self.list.shape(), self.items.len() + 1)
    }

    fn shown(&self) -> impl Iterator<Item = &Item<L::Value>> {
        self.typed_item.iter().chain(self.matches.iter().map(|&index| &self.items[index]))
    }

    fn shown_count(&self) -> usize {
        usize::from(self.typed_item.is_some()) + self.matches.len()
    }

    fn row_count(&self, layout: &PickerLayout) -> usize {
        self.shown_count().div_ceil(layout.columns)
    }

    fn in_view(&self, layout: &PickerLayout) -> impl Iterator<Item = &Item<L::Value>> + use<'_, L> {
        self.shown().skip(self.first_row * layout.columns).take(layout.slot_count())
    }

    /// The best match comes first. Of equal ones, the shorter label does.
    fn filter(&mut self, context: &mut Context) {
        let typed = self.field.text().trim();
        self.first_row = 0;
        if typed.is_empty() {
            self.typed_item = None;
            self.matches = (0..self.items.len()).collect();
            self.point_at(self.items.iter().position(|item| item.is_in_use).unwrap_or(0), context);
            return;
        }
        let pattern = Pattern::new(typed, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        let mut matcher = Matcher::default();
        let mut buffer = Vec::new();
        let mut ranked = Vec::new();
        for (index, item) in self.items.iter().enumerate() {
            if let Some(score) = pattern.score(Utf32Str::new(&item.label, &mut buffer), &mut matcher) {
                ranked.push((Reverse(score), item.label.len(), index));
            }
        }
        ranked.sort_unstable();
        self.matches = ranked.into_iter().map(|(_, _, index)| index).collect();
        self.typed_item = self.list.typed_item(typed, self.listing.as_ref(), context);
        if let Some(typed_item) = &self.typed_item {
            self.matches.retain(|&index| self.items[index].label != typed_item.label);
        }
        self.point_at(0, context);
    }

    fn point_at(&mut self, index: usize, context: &mut Context) {
        let layout = self.layout(context);
        self.chosen = index.min(self.shown_count().saturating_sub(1));
        let row = self.chosen / layout.columns;
        self.scroll_to(self.first_row.clamp((row + 1).saturating_sub(layout.visible_rows), row), context);
        match self.chosen_value().and_then(|value| self.list.trial(value)) {
            Some(trial) => context.shown.show_trial(trial),
            None => context.shown.end_trial(),
        }
    }

    fn scroll_to(&mut self, first_row: usize, context: &mut Context) {
        let layout = self.layout(context);
        self.first_row = first_row.min(self.row_count(&layout).saturating_sub(layout.visible_rows));
        self.ask_for_thumbnails(context);
    }

    fn ask_for_thumbnails(&mut self, context: &mut Context) {
        let Some(kind) = self.list.needs_files() else {
            return;
        };
        let layout = self.layout(context);
        let mut thumbnails = std::mem::take(&mut self.thumbnails);
        let mut files = Vec::new();
        for item in self.in_view(&layout) {
            if let ItemIcon::Thumbnail(file) = &item.icon {
                files.push(file);
            }
        }
        thumbnails.ask_for(&files, kind, layout.thumbnail_size(), context);
        self.thumbnails = thumbnails;
    }

    fn chosen_value(&self) -> Option<&L::Value> {
        self.shown().nth(self.chosen)?.value.as_ref()
    }

    fn choose(&mut self, value: Option<L::Value>, context: &mut Context) {
        if let Some(value) = value {
            self.close(context);
            self.list.choose(value, context);
        }
    }

    fn close(&mut self, context: &mut Context) {
        self.is_closed = true;
        context.shown.end_trial();
    }
}
