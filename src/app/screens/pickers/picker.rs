//! The one picker, which shows any `Choices` as rows or tiles. Typing filters them.

use std::cmp::Reverse;
use std::path::Path;

use glam::IVec2;
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Matcher, Utf32Str};

use super::choices::{Choices, Icon, Item, Shape};
use super::panel::{Panel, close, notify_picker, run_in_picker};
use super::thumbnails::Thumbnails;
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::{Command, Scope};
use crate::app::overlay::{draw_kind_icon, theme};
use crate::app::screens::{Handling, Screen};
use crate::app::widgets::{Grid, List, Scrolling, Size, TextField, Ui};
use crate::app::{FileKind, Listing};
use crate::format::cub::printable;
use crate::format::geometry::Rect;

/// Widths in characters.
const WIDEST_ROW: i32 = 76;
const NARROWEST_PICTURE_TILE: i32 = 13;
const NARROWEST_MAP_TILE: i32 = 22;

pub(super) fn open<C: Choices + 'static>(choices: C, context: &mut Context) {
    if let Some(kind) = choices.needs_files() {
        context.run_errand(
            move |browser| browser.list(kind),
            |listing, context| context.announce(Event::Listed(listing)),
        );
    }
    if choices.shape() == Shape::PictureTiles {
        super::panel::show_preview_area(context);
    }
    let mut picker = Picker {
        title: printable(choices.title(context)),
        items: choices.items(None, context),
        field: TextField::with_text(choices.first_text()),
        choices,
        listing: None,
        groups: Vec::new(),
        group: 0,
        typed_item: None,
        matches: Vec::new(),
        list: List::default(),
        tried: None,
        thumbnails: Thumbnails::default(),
    };
    picker.filter(context);
    context.open(picker);
}

struct Picker<C: Choices> {
    choices: C,
    title: String,
    listing: Option<Listing>,
    items: Vec<Item<C::Value>>,
    field: TextField,
    /// The first stands for all the items.
    groups: Vec<&'static str>,
    group: usize,
    /// The list has this item, and then the items with these indices.
    typed_item: Option<Item<C::Value>>,
    matches: Vec<usize>,
    list: List,
    /// The place in the list of the item that the 3D view shows.
    tried: Option<usize>,
    thumbnails: Thumbnails,
}

impl<C: Choices> Picker<C> {
    fn item(&self, index: usize) -> Option<&Item<C::Value>> {
        match index.checked_sub(usize::from(self.typed_item.is_some())) {
            Some(index) => Some(&self.items[*self.matches.get(index)?]),
            None => self.typed_item.as_ref(),
        }
    }

    /// The best match comes first. Of equal ones, the shorter label does.
    fn filter(&mut self, context: &Context) {
        let typed = self.field.text().trim();
        self.tried = None;
        self.groups = vec!["all"];
        for group in self.items.iter().flat_map(|item| item.groups.first()) {
            if !self.groups.contains(group) {
                self.groups.push(group);
            }
        }
        if typed.is_empty() {
            self.typed_item = None;
            let is_in_the_group = |&index: &usize| {
                self.group == 0 || self.items[index].groups.contains(&self.groups[self.group])
            };
            self.matches = (0..self.items.len()).filter(is_in_the_group).collect();
            self.list =
                List::at(self.matches.iter().position(|&index| self.items[index].is_in_use).unwrap_or(0));
            return;
        }
        self.group = 0;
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
        self.typed_item = self.choices.typed_item(typed, self.listing.as_ref(), context);
        if let Some(typed_item) = &self.typed_item {
            self.matches.retain(|&index| self.items[index].label != typed_item.label);
        }
        self.list = List::default();
    }

    /// The size goes by the whole list, so that it stays while the user types.
    fn panel(&self, ui: &mut Ui, context: &Context) -> Panel {
        let (shape, character) = (self.choices.shape(), ui.canvas.character_size());
        let is_beside_the_3d_view =
            shape == Shape::PictureTiles || (shape == Shape::Rows && context.view == View::Editing);
        let area =
            if is_beside_the_3d_view { context.area_for_a_picker() } else { ui.window().inset(character.y) };
        let rows = IVec2::new(
            WIDEST_ROW * character.x,
            (self.items.len() + 1).min(1000) as i32 * row_height(ui) + 1,
        );
        let size = if shape == Shape::Rows { rows } else { area.size() };
        let (matching, all) = (self.matches.len(), self.items.len());
        let remark = match &self.listing {
            None if self.choices.needs_files().is_some() => format_args!("searching…"),
            Some(listing) if listing.is_cut_short => format_args!("too many to list"),
            _ if all <= 1 => format_args!(""),
            _ => format_args!("{matching}/{all}"),
        };
        Panel::show(ui, area, size, &self.title, remark)
    }

    fn show_groups(&mut self, ui: &mut Ui, contents: &mut Rect, context: &Context) {
        let count = self.groups.len();
        if count <= 2 {
            return;
        }
        let mut wanted = ui.tabs(contents, self.groups.iter().copied(), self.group);
        contents.cut_top(ui.lines(0.3));
        for (command, step) in [(Command::NextGroup, 1), (Command::PreviousGroup, count - 1)] {
            wanted = wanted.or(ui.take_command(command).then_some((self.group + step) % count));
        }
        if let Some(group) = wanted {
            (self.group, self.field) = (group, TextField::default());
            self.filter(context);
        }
    }

    fn grid(&self, ui: &Ui, contents: Rect) -> Grid {
        let (shape, character) = (self.choices.shape(), ui.canvas.character_size());
        let list_width = (contents.width - character.y * 2 / 3).max(1);
        let narrowest = if shape == Shape::MapTiles { NARROWEST_MAP_TILE } else { NARROWEST_PICTURE_TILE };
        let columns = if shape == Shape::Rows { 1 } else { (list_width / (narrowest * character.x)).max(1) };
        let width = list_width / columns;
        let height = match shape {
            Shape::Rows => row_height(ui),
            Shape::PictureTiles => width + character.y,
            Shape::MapTiles => width * 2 / 3 + character.y,
        };
        // Tiles are squeezed a little if that makes room for another row.
        let spare = if shape == Shape::Rows { 0 } else { height / 2 };
        let rows = ((contents.height + spare) / height.max(1)).max(1);
        Grid {
            count: usize::from(self.typed_item.is_some()) + self.matches.len(),
            first: Rect::at(contents.corner(), IVec2::new(width, height.min(contents.height / rows))),
            gap: 0,
            columns: columns as usize,
            rows: rows as usize,
            scrolling: Scrolling::ByRow,
        }
    }

    /// The chosen tile has its whole label and its detail in the footer.
    fn show_tile(
        &self,
        ui: &mut Ui,
        rect: Rect,
        item: &Item<C::Value>,
        footer: Option<Rect>,
        thumbnails: &mut Thumbnails,
        context: &mut Context,
    ) {
        let mut picture = rect.inset(ui.canvas.line_height() / 4);
        let name = picture.cut_bottom(ui.lines(1.0));
        ui.canvas.fill(picture, theme::FIELD);
        let (mut detail, mut is_broken) = (item.detail.as_str(), item.value.is_none());
        if let Icon::Thumbnail(file) = &item.icon {
            let kind =
                if self.choices.shape() == Shape::MapTiles { FileKind::Map } else { FileKind::Picture };
            if let Some(thumbnail) =
                thumbnails.get_or_ask(file, kind, picture.size().max(IVec2::ONE), context)
            {
                is_broken = thumbnail.is_broken;
                if detail.is_empty() {
                    detail = &thumbnail.caption;
                }
                thumbnail.image.iter().for_each(|image| ui.canvas.image_to_fit(picture, image));
            }
        } else {
            ui.canvas.paragraph(picture.inset(ui.canvas.line_height() / 3), theme::DIM, detail);
        }
        if is_broken {
            ui.canvas.outline(picture, 2 * ui.canvas.hairline(), theme::ERROR);
            ui.canvas.label(picture.corner(), theme::ERROR, "✗ broken");
        }
        ui.label_to_fit(name, theme::TEXT, item.label.rsplit('/').next().unwrap_or(&item.label));
        let Some(mut footer) = footer else { return };
        ui.mark_as_chosen(rect);
        let detail_rect = footer.cut_right(ui.canvas.text_width(detail).min(footer.width * 2 / 3));
        ui.label_to_fit(detail_rect, if is_broken { theme::ERROR } else { theme::DIM }, detail);
        footer.cut_right(2 * ui.canvas.character_size().x);
        ui.path_label(footer, theme::TEXT, &item.label);
    }
}

fn row_height(ui: &Ui) -> i32 {
    ui.canvas.line_height() * 4 / 3
}

fn show_row<Value>(ui: &mut Ui, rect: Rect, item: &Item<Value>, context: &Context) {
    let character = ui.canvas.character_size();
    let mut rest = rect.inset_x(character.x);
    if !matches!(item.icon, Icon::None) {
        let icon = rest.cut_left(character.y).centred(IVec2::splat(character.y));
        rest.cut_left(character.x);
        match &item.icon {
            Icon::Color(color) => ui.canvas.fill(icon, *color),
            Icon::Picture(picture) => ui.canvas.image_to_fit(icon, picture.icon(icon.width as usize)),
            Icon::Kind(symbol) => {
                let world = &context.shown.world;
                draw_kind_icon(&mut ui.canvas, icon, world.grid().legend().kind_of(*symbol), world);
            }
            Icon::None | Icon::Thumbnail(_) => {}
        }
    }
    let gap = 2 * character.x;
    let room_for_the_detail = (rest.width - gap - ui.canvas.text_width(&item.label)).max(rest.width / 2);
    let detail = rest.cut_right(ui.canvas.text_width(&item.detail).min(room_for_the_detail));
    rest.cut_right(gap);
    ui.label_to_fit(rest, theme::TEXT, &item.label);
    let color = if item.value.is_none() { theme::ERROR } else { theme::ACCENT };
    ui.path_label(detail, Size::Plain.colored(color), &item.detail);
}

impl<C: Choices> Screen for Picker<C> {
    fn scope(&self) -> Scope {
        Scope::Picker
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        let has_rows = self.choices.shape() == Shape::Rows;
        let mut panel = self.panel(ui, context);
        if ui.text_field(panel.field, &mut self.field, self.choices.placeholder(), !has_rows) {
            self.filter(context);
        }
        self.show_groups(ui, &mut panel.contents, context);
        let grid = self.grid(ui, panel.contents);
        let (mut list, mut thumbnails) = (self.list, std::mem::take(&mut self.thumbnails));
        let choice = ui.list(&mut list, &grid, |ui, index, rect, is_chosen| {
            let Some(item) = self.item(index) else { return };
            if is_chosen {
                ui.canvas.fill(rect, theme::HOVERED);
            }
            if has_rows {
                show_row(ui, rect, item, context);
            } else {
                self.show_tile(ui, rect, item, is_chosen.then_some(panel.footer), &mut thumbnails, context);
            }
        });
        (self.list, self.thumbnails) = (list, thumbnails);

        let [choose, cancel] =
            [Command::Confirm, Command::Cancel].map(|command| context.keymap.label(command));
        if grid.count == 0 {
            ui.label(Rect { height: row_height(ui), ..panel.contents }, theme::WARNING, " Nothing matches.");
        } else if has_rows {
            ui.label(panel.footer, theme::DIM, format_args!("{choose} choose   {cancel} cancel"));
        }
        if self.tried.replace(list.chosen) != Some(list.chosen) {
            match self.item(list.chosen).and_then(|item| self.choices.trial(item.value.as_ref()?)) {
                Some(trial) => context.shown.show_trial(trial),
                None => context.shown.end_trial(),
            }
        }
        if let Some(value) = choice.and_then(|index| self.item(index)?.value.clone()) {
            close(context);
            self.choices.choose(value, context);
        }
        if panel.is_cancelled(ui) {
            close(context);
        }
    }

    fn run(&mut self, command: Command, _: &mut Context) -> Handling {
        run_in_picker(command)
    }

    fn take_dropped_file(&mut self, path: &Path, context: &mut Context) -> Handling {
        close(context);
        let Some(value) = self.choices.dropped(path) else {
            return Handling::PassedDown;
        };
        self.choices.choose(value, context);
        Handling::Taken
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        match event {
            Event::Listed(listing) if Some(listing.kind) == self.choices.needs_files() => {
                self.items = self.choices.items(Some(listing), context);
                self.listing = Some(listing.clone());
                self.filter(context);
            }
            Event::ThumbnailMade(file, thumbnail) => self.thumbnails.add_if_asked_for(file, thumbnail),
            Event::Resized => self.list = List::at(self.list.chosen),
            _ => notify_picker(event, context),
        }
    }
}
