//! The one picker, which shows any list. Typing filters it.

use std::cmp::Reverse;
use std::path::Path;

use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use super::field::Field;
use super::list::{Item, ItemIcon, List};
use super::thumbnails::Thumbnails;
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::layers::{Handling, Layer, Painter, is_about_the_window};
use crate::app::{BrowseRequest, Button, FileChoice, Listing, Mouse, Request};
use crate::cub::printable;
use crate::geometry::Compass;
use crate::keymap::{Command, Scope};
use crate::overlay::{Icon, LargeView, PickerHeading, PickerLayout, PickerShape, ShownItem};

pub(super) fn open<L: List + 'static>(list: L, context: &mut Context) {
    if let Some(kind) = list.needs_files() {
        context.ask_host(Request::Browse(BrowseRequest::List(kind)));
    }
    if list.shape() == PickerShape::PictureTiles {
        // The picker lies over the plan, so that the 3D view beside it can show the choice.
        context.switch_to(View::Editing);
        context.show_large(LargeView::Plan);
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
            Some(trial) => context.trial.show(trial),
            None => context.trial.end(),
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
        context.trial.end();
    }

    fn point_at_what_is_under_the_pointer(&mut self, context: &mut Context) -> bool {
        let layout = self.layout(context);
        let index = layout.slot_at(context.pointer).map(|slot| self.first_row * layout.columns + slot);
        let Some(index) = index.filter(|&index| index < self.shown_count()) else {
            return false;
        };
        self.point_at(index, context);
        true
    }

    fn scroll_to_the_pointer(&mut self, context: &mut Context) {
        let layout = self.layout(context);
        let way_down = (context.pointer.y - layout.scroll_bar.y).max(0) as usize;
        let middle_row = way_down * self.row_count(&layout) / layout.scroll_bar.height.max(1) as usize;
        self.scroll_to(middle_row.saturating_sub(layout.visible_rows / 2), context);
    }

    fn shown_item<'a>(&'a self, item: &'a Item<L::Value>, index: usize) -> ShownItem<'a> {
        let mut shown = ShownItem {
            label: &item.label,
            detail: &item.detail,
            icon: Icon::None,
            is_built_in: matches!(item.icon, ItemIcon::Thumbnail(FileChoice::BuiltIn(_))),
            is_broken: item.value.is_none(),
            is_chosen: index == self.chosen,
        };
        match &item.icon {
            ItemIcon::None => {}
            ItemIcon::Color(color) => shown.icon = Icon::Color(*color),
            ItemIcon::Picture(picture) => shown.icon = Icon::Image(picture.image()),
            ItemIcon::Thumbnail(file) => {
                shown.icon = Icon::Pending;
                if let Some(thumbnail) = self.thumbnails.get(file) {
                    shown.icon = thumbnail.image.as_ref().map_or(Icon::None, Icon::Image);
                    shown.detail = &thumbnail.caption;
                    shown.is_broken = thumbnail.is_broken;
                }
            }
        }
        shown
    }
}

impl<L: List> Layer for Picker<L> {
    fn scope(&self) -> Scope {
        Scope::Picker
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        let layout = self.layout(context);
        match command {
            Command::MoveCursor(Compass::West) => self.point_at(self.chosen.saturating_sub(1), context),
            Command::MoveCursor(Compass::East) => self.point_at(self.chosen + 1, context),
            Command::MoveCursor(Compass::North) => {
                self.point_at(self.chosen.saturating_sub(layout.columns), context)
            }
            Command::MoveCursor(Compass::South) => self.point_at(self.chosen + layout.columns, context),
            Command::PreviousPage => self.point_at(self.chosen.saturating_sub(layout.slot_count()), context),
            Command::NextPage => self.point_at(self.chosen + layout.slot_count(), context),
            Command::Confirm => self.choose(self.chosen_value().cloned(), context),
            Command::Cancel => self.close(context),
            other if is_about_the_window(other) => return Handling::PassedDown,
            other => {
                if self.field.run(other, context) {
                    self.filter(context);
                }
            }
        }
        Handling::Taken
    }

    fn mouse(&mut self, mouse: Mouse, context: &mut Context) -> Handling {
        let layout = self.layout(context);
        match mouse {
            Mouse::Move { .. } if self.is_dragging_the_scroll_bar => self.scroll_to_the_pointer(context),
            Mouse::Move { .. } => _ = self.point_at_what_is_under_the_pointer(context),
            Mouse::Down(_, pixel) if !layout.panel.whole.contains(pixel) => self.close(context),
            Mouse::Down(Button::Left, pixel) if layout.scroll_bar.contains(pixel) => {
                self.is_dragging_the_scroll_bar = true;
                self.scroll_to_the_pointer(context);
            }
            Mouse::Down(Button::Left, _) => {
                if self.point_at_what_is_under_the_pointer(context) {
                    self.choose(self.chosen_value().cloned(), context);
                }
            }
            Mouse::Down(..) | Mouse::Up(_) => self.is_dragging_the_scroll_bar = false,
            Mouse::Wheel(steps) => {
                let rows_a_step = if layout.shape == PickerShape::Rows { 3 } else { 1 };
                self.scroll_to(self.first_row.saturating_add_signed(-steps as isize * rows_a_step), context);
                self.point_at_what_is_under_the_pointer(context);
            }
        }
        Handling::Taken
    }

    fn take_dropped_file(&mut self, path: &Path, context: &mut Context) -> Handling {
        self.close(context);
        let Some(value) = self.list.dropped(path) else {
            return Handling::PassedDown;
        };
        self.list.choose(value, context);
        Handling::Taken
    }

    fn takes_text(&self) -> bool {
        true
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        match event {
            Event::Typed(text) => {
                self.field.add(text);
                self.filter(context);
            }
            Event::Listed(listing) if Some(listing.kind) == self.list.needs_files() => {
                self.items = self.list.items(Some(listing), context);
                self.listing = Some(listing.clone());
                self.filter(context);
            }
            Event::ThumbnailMade(file, thumbnail) => {
                self.thumbnails.add_if_asked_for(file, thumbnail);
                self.ask_for_thumbnails(context);
            }
            Event::Resized => self.point_at(self.chosen, context),
            Event::ConflictFound(_) => self.close(context),
            _ => {}
        }
    }

    fn draw(&self, painter: &mut Painter, context: &Context) {
        let canvas = &mut painter.canvas;
        let layout = self.layout(context);
        let heading = PickerHeading {
            title: &self.title,
            typed: self.field.text(),
            placeholder: self.list.placeholder(),
        };
        match &self.listing {
            None if self.list.needs_files().is_some() => heading.draw(canvas, &layout.panel, "looking…"),
            Some(listing) if listing.is_cut_short => {
                heading.draw(canvas, &layout.panel, "not all are listed")
            }
            _ if self.items.len() <= 1 => heading.draw(canvas, &layout.panel, ""),
            _ => heading.draw(
                canvas,
                &layout.panel,
                format_args!("{}/{}", self.matches.len(), self.items.len()),
            ),
        }
        for (slot, item) in self.in_view(&layout).enumerate() {
            layout.draw_item(canvas, slot, &self.shown_item(item, self.first_row * layout.columns + slot));
        }
        layout.draw_scroll_bar(canvas, self.first_row, self.row_count(&layout));
        let choose = context.keymap.label(Command::Confirm);
        let go_back = context.keymap.label(Command::Cancel);
        if self.shown_count() == 0 {
            layout.panel.draw_footer(canvas, format_args!("Nothing matches.   {go_back} go back"));
        } else if layout.shape == PickerShape::Rows {
            layout.panel.draw_footer(canvas, format_args!("{choose} choose   {go_back} go back"));
        }
    }

    fn is_closed(&self) -> bool {
        self.is_closed
    }

    #[cfg(test)]
    fn list(&self, context: &Context) -> Option<ShownList> {
        let layout = self.layout(context);
        let item_in_view = |(slot, item): (usize, &Item<L::Value>)| {
            let shown = self.shown_item(item, 0);
            let has_image = matches!(shown.icon, Icon::Image(_));
            ItemInView {
                label: shown.label.into(),
                detail: shown.detail.into(),
                has_image,
                is_broken: shown.is_broken,
                rect: layout.slot(slot),
            }
        };
        let in_view = self.in_view(&layout).enumerate().map(item_in_view).collect();
        let chosen = self.shown().nth(self.chosen).map(|item| item.label.clone());
        Some(ShownList { count: self.shown_count(), chosen, in_view })
    }
}

/// What a test sees of a picker.
#[cfg(test)]
#[derive(Debug)]
pub struct ShownList {
    pub count: usize,
    pub chosen: Option<String>,
    pub in_view: Vec<ItemInView>,
}

#[cfg(test)]
#[derive(Debug)]
pub struct ItemInView {
    pub label: String,
    pub detail: String,
    pub has_image: bool,
    pub is_broken: bool,
    pub rect: crate::geometry::Rect,
}
