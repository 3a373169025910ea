//! What the picker does with keys, the mouse and events, and how it is drawn.

use std::path::Path;

use super::Picker;
use crate::app::context::Context;
use crate::app::event::Event;
use crate::app::layers::pickers::list::{Item, ItemIcon, List};
use crate::app::layers::{Handling, Layer, Painter, is_about_the_window};
use crate::app::{Button, FileChoice, Mouse};
use crate::geometry::Compass;
use crate::keymap::{Command, Scope};
use crate::overlay::{Icon, PickerHeading, PickerShape, ShownItem};

impl<L: List> Picker<L> {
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

    pub(super) fn shown_item<'a>(&'a self, item: &'a Item<L::Value>, index: usize) -> ShownItem<'a> {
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
            Command::Save => return Handling::PassedDown,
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
            Event::ConflictFound(_) => {
                self.close(context);
                context.typing_interrupted_at = Some(context.now);
            }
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
    fn list(&self, context: &Context) -> Option<super::ShownList> {
        Some(self.shown_list(context))
    }
}
