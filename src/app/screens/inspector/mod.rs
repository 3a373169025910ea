//! The inspector: every field of the level, of a kind and of the campaign, beside a large 3D view that follows each change.

mod actions;
mod controls;
mod rows;

use glam::DVec2;
use toml::Value;

use super::editor::{Palette, show_hint_line};
use super::{Handling, Screen, is_about_the_window};
use crate::app::context::{Context, View};
use crate::app::event::Event;
use crate::app::keymap::{Command, HintLine, InspectorTab, Scope};
use crate::app::overlay::{Tone, theme};
use crate::app::protocol::Revision;
use crate::app::widgets::{Grid, List, Scrolling, Size, TextField, Ui};
use crate::app::workspace::LiveEdit;
use crate::editor::kinds;
use crate::engine::game::viewpoint;
use crate::format::geometry::{Compass, Pose, Rect};
use crate::level::project::{ROLE, Shape};
use controls::Change;
use rows::{Content, KindAction, Row};

const TABS: [(InspectorTab, &str); 3] =
    [(InspectorTab::Level, "Level"), (InspectorTab::Kind, "Kind"), (InspectorTab::Campaign, "Campaign")];
const LABEL_COLUMNS: i32 = 15;
/// How far a drag across the whole 3D view turns it.
const RADIANS_PER_DRAG: f64 = 3.0;

/// The kind is the first of `symbols` that can be edited. The inspector opens on the field with this path, if any.
pub fn open(tab: InspectorTab, symbols: &[char], path: &[&str], context: &mut Context) {
    let legend = context.workspace.map().grid.legend();
    let symbol = symbols.iter().copied().find(|&symbol| kinds::can_be_edited(legend.kind_of(symbol)));
    let mut inspector = Inspector {
        tab,
        symbol: symbol.unwrap_or_default(),
        palette: Palette::default(),
        rows: Vec::new(),
        revision: None,
        list: List::default(),
        edit: None,
        typing: None,
        error: None,
        viewpoint: Pose::default(),
        last_drag: None,
    };
    inspector.go_to(tab, inspector.symbol, context);
    let has_the_path = |row: &Row| matches!(&row.content, Content::Field(row) if row.field.path == path);
    match inspector.rows.iter().position(has_the_path) {
        Some(index) => inspector.list = List::at(index),
        None if !path.is_empty() => {
            let name = context.workspace.map().grid.legend().kind_of(inspector.symbol).name();
            context.notices.show(
                Tone::Plain,
                format!("The {name} cannot have `{}`. Choose another kind, or change its type.", path[0]),
            );
        }
        None => {}
    }
    context.open(inspector);
}

struct Inspector {
    tab: InspectorTab,
    symbol: char,
    palette: Palette,
    rows: Vec<Row>,
    /// The revision of the document that the rows were made from.
    revision: Option<Revision>,
    list: List,
    /// The row that was changed last. More changes to it join the same step of the history.
    edit: Option<(usize, LiveEdit)>,
    /// The row that is being typed in.
    typing: Option<(usize, TextField)>,
    /// Why this row's value was refused.
    error: Option<(usize, String)>,
    viewpoint: Pose,
    last_drag: Option<DVec2>,
}

impl Inspector {
    fn go_to(&mut self, tab: InspectorTab, symbol: char, context: &mut Context) {
        self.stop_typing(context);
        // Another kind has other rows, so the focus follows the field. It never lands on a button such as Delete.
        let is_a_field = |row: &&Row| tab == self.tab && matches!(row.content, Content::Field(_));
        let label = self.rows.get(self.list.chosen).filter(is_a_field).map(|row| row.label.clone());
        (self.tab, self.symbol, self.revision, self.edit, self.error) = (tab, symbol, None, None, None);
        self.update_rows(context);
        self.list =
            List::at(self.rows.iter().position(|row| Some(&row.label) == label.as_ref()).unwrap_or(0));
        let player = context.shown.world.player().unwrap_or_default();
        let grid = &context.workspace.map().grid;
        let cells =
            grid.find(grid.legend().cell_of(self.symbol).into()).filter(|_| tab == InspectorTab::Kind);
        let nearest = cells.min_by_key(|cell| cell.manhattan_distance(player.cell()));
        self.viewpoint = nearest.and_then(|cell| viewpoint(grid, cell, player)).unwrap_or(player);
    }

    /// The kinds of the palette, and then the item and the door that every map has.
    fn editable_symbols(&self, context: &Context) -> Vec<char> {
        let kinds = context.workspace.map().grid.legend().kinds().iter();
        let built_in =
            kinds.filter(|kind| !kind.is_declared && kinds::can_be_edited(kind)).map(|kind| kind.symbol);
        self.palette.symbols.iter().copied().chain(built_in).collect()
    }

    fn update_rows(&mut self, context: &Context) {
        let revision = context.workspace.revision();
        if self.revision.replace(revision) == Some(revision) {
            return;
        }
        let texts = context.workspace.document().texts();
        self.palette = Palette::new(texts);
        let symbols = self.editable_symbols(context);
        if !symbols.contains(&self.symbol) {
            self.symbol = symbols[0];
        }
        let rows = rows::rows_of(self.tab, self.symbol, texts);
        // An undo or a reload can move the rows, and typing must not go on in another field.
        self.typing
            .take_if(|(index, _)| rows.get(*index).is_none_or(|row| row.label != self.rows[*index].label));
        self.rows = rows;
    }

    fn set(&mut self, index: usize, value: Result<Option<Value>, String>, context: &mut Context) {
        let Content::Field(row) = &self.rows[index].content else { return };
        self.edit.take_if(|(edited, _)| *edited != index);
        let (_, edit) = self.edit.get_or_insert_with(|| (index, LiveEdit::default()));
        self.error = context
            .workspace
            .adjust(edit, |texts| row.field.set(texts, value?))
            .err()
            .map(|why| (index, why));
    }

    fn take_change(&mut self, index: usize, change: Change, context: &mut Context) {
        match change {
            Change::Value(value) => self.set(index, Ok(value), context),
            Change::Place(place)
                if place == kinds::place_of(context.workspace.document().texts(), self.symbol) => {}
            Change::Place(place) => actions::move_kind(self.symbol, place, context),
            Change::StepKind { is_forward } => {
                let symbols = self.editable_symbols(context);
                let index = symbols.iter().position(|&symbol| symbol == self.symbol).unwrap_or(0);
                let step = if is_forward { 1 } else { symbols.len() - 1 };
                context.announce(Event::KindChosen(symbols[(index + step) % symbols.len()]));
            }
        }
    }

    /// Handles a click or Enter on a row.
    fn activate(&mut self, index: usize, is_by_key: bool, context: &mut Context) {
        let row = match &self.rows[index].content {
            Content::Field(row) => row,
            Content::MapSetting(key) => return actions::change_map_setting(*key, context),
            Content::Symbol => return actions::change_symbol(self.symbol, context),
            Content::Action(action) => {
                // Another kind would take its place under the pointer, and a double click would delete that one too.
                if matches!(action, KindAction::Delete) {
                    context.close_screen();
                }
                return actions::run(*action, self.symbol, context);
            }
            Content::KindChooser | Content::Place(_) if is_by_key => {
                return context.run(Command::MoveCursor(Compass::East));
            }
            _ => return,
        };
        match row.field.info.shape {
            Shape::Boolean if !row.field.info.default.is_empty() => {
                let is_on = row.value == Some(true.into());
                self.set(index, Ok(Some((!is_on).into())), context);
            }
            Shape::Boolean | Shape::Choice(_) if is_by_key => context.run(Command::MoveCursor(Compass::East)),
            Shape::Boolean | Shape::Choice(_) => {}
            _ if actions::open_picker(row, context) => {}
            _ => {
                self.typing = Some((index, TextField::with_text(&row.text)));
                (self.edit, self.error) = (None, None);
            }
        }
    }

    /// A value that was refused has not been written, so the field keeps its old one.
    fn stop_typing(&mut self, context: &mut Context) {
        if self.typing.take().is_some() {
            self.edit = None;
            if let Some((_, why)) = self.error.take() {
                context.notices.show(Tone::Warning, format!("Not changed: {why}"));
            }
        }
    }

    /// The document follows each key. Enter ends the typing, and Esc takes it back.
    fn show_typing(&mut self, ui: &mut Ui, rect: Rect, context: &mut Context) {
        let Some((index, field)) = &mut self.typing else { return };
        let (index, has_changed) = (*index, ui.text_field(rect, field, "", false));
        if has_changed && let Content::Field(row) = &self.rows[index].content {
            let value = row.field.parse(field.text());
            self.set(index, value, context);
        }
        if self.error.is_some() {
            ui.canvas.outline(rect, 2 * ui.canvas.hairline(), theme::ERROR);
        }
    }

    fn take_keys_that_end_typing(&mut self, ui: &mut Ui, context: &mut Context) {
        let is_moving_on = matches!(ui.command(), Some(Command::MoveCursor(Compass::North | Compass::South)));
        if (ui.take_command(Command::Confirm) && self.error.is_none()) || is_moving_on {
            self.stop_typing(context);
        } else if ui.take_command(Command::Cancel) {
            self.edit.iter_mut().for_each(|(_, edit)| context.workspace.cancel(edit));
            (self.typing, self.edit, self.error) = (None, None, None);
        }
    }

    fn show_tabs(&mut self, ui: &mut Ui, rest: &mut Rect, context: &mut Context) {
        let mut row = rest.cut_top(ui.lines(1.9));
        let close = row.cut_right(ui.lines(5.0)).cut_top(ui.lines(1.4));
        if ui.button(close, context.keymap.label(Command::Cancel), "close", false).is_clicked() {
            self.close(context);
        }
        let chosen = TABS.iter().position(|(tab, _)| *tab == self.tab).unwrap_or(0);
        let mut wanted = ui.tabs(&mut row, TABS.iter().map(|(_, title)| *title), chosen);
        for (command, step) in [(Command::NextGroup, 1), (Command::PreviousGroup, TABS.len() - 1)] {
            wanted = wanted.or(ui.take_command(command).then_some((chosen + step) % TABS.len()));
        }
        if let Some(index) = wanted {
            self.go_to(TABS[index].0, self.symbol, context);
        }
    }

    fn show_rows(&mut self, ui: &mut Ui, mut rect: Rect, context: &mut Context) {
        rect.cut_right(ui.lines(0.5));
        let height = ui.lines(1.6);
        let rows = (rect.height / height).max(1) as usize;
        let grid = Grid {
            rows,
            scrolling: Scrolling::ByRow,
            ..Grid::of_rows(Rect { height, ..rect }, self.rows.len())
        };
        let (key, mut list, mut change) = (ui.command(), self.list, None);
        let activated = ui.list(&mut list, &grid, |ui, index, rect, is_chosen| {
            change = change
                .take()
                .or(self.show_row(ui, rect, index, is_chosen, context).map(|change| (index, change)));
        });
        // The keys step over a heading.
        if let (Content::Heading, Some(Command::MoveCursor(direction))) =
            (&self.rows[list.chosen].content, key)
        {
            list.chosen = list.chosen.saturating_add_signed(direction.step().y as isize);
        }
        self.list = list;
        if self.typing.is_none() && ui.take_command(Command::Delete) {
            let can_be_reset = |row: &Row| matches!(&row.content, Content::Field(row) if row.field.info.name != ROLE && !matches!(row.field.info.shape, Shape::Levels));
            change = can_be_reset(&self.rows[list.chosen]).then_some((list.chosen, Change::Value(None)));
        }
        if let Some((index, change)) = change {
            self.stop_typing(context);
            self.take_change(index, change, context);
        } else if let Some(index) = activated {
            self.stop_typing(context);
            self.activate(index, key.is_some(), context);
        }
    }

    fn show_row(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        index: usize,
        is_chosen: bool,
        context: &mut Context,
    ) -> Option<Change> {
        let (row, character) = (&self.rows[index], ui.canvas.character_size());
        let mut inside = rect.inset_x(character.x / 2);
        if let Content::Heading = row.content {
            inside.cut_top(character.y / 2);
            let rest = ui.label_to_fit(inside, theme::ACCENT, &row.label).inset_x(character.x);
            ui.canvas.fill(rest.centred(rest.size().with_y(ui.canvas.hairline())), theme::RAISED);
            return None;
        }
        let typed_row = self.typing.as_ref().map(|(index, _)| *index);
        if typed_row.map_or(is_chosen, |typed_row| typed_row == index) {
            ui.canvas.fill(rect, theme::RAISED);
        }
        inside = inside.centred(inside.size().with_y(rect.height - character.y / 3));
        let label = inside.cut_left(LABEL_COLUMNS * character.x);
        if let Content::Action(_) = row.content {
            let button = inside.cut_left(13 * character.x);
            ui.canvas.fill(button, if is_chosen { theme::EDGE } else { theme::RAISED });
            ui.label(button, Size::Plain.colored(theme::TEXT).centred(), &row.label);
            return None;
        }
        ui.label(label, theme::DIM, &row.label);
        if typed_row == Some(index) {
            self.show_typing(ui, inside, context);
            return None;
        }
        controls::show_control(ui, inside, row, self.symbol, is_chosen && typed_row.is_none(), context)
    }

    /// Explains the chosen row, or says why its value was refused. A text that is too long for its box is shown here.
    fn show_help(&self, ui: &mut Ui, mut rect: Rect) {
        ui.canvas.fill(rect.cut_top(ui.canvas.hairline()), theme::RAISED);
        rect.cut_top(ui.lines(0.3));
        let index = self.typing.as_ref().map_or(self.list.chosen, |(index, _)| *index);
        let columns_in_a_box = ui.canvas.columns_in(rect.width).saturating_sub(LABEL_COLUMNS as usize + 7);
        let (color, text) = match (&self.error, &self.rows[index].content) {
            (Some((refused, why)), _) if *refused == index => (theme::ERROR, why),
            (_, Content::Field(row))
                if matches!(row.field.info.shape, Shape::Text)
                    && row.text.chars().count() > columns_in_a_box =>
            {
                (theme::TEXT, &row.text)
            }
            _ => (theme::DIM, &self.rows[index].help),
        };
        ui.canvas.paragraph(rect, color, text);
    }

    fn turn_by_dragging(&mut self, ui: &mut Ui, view: Rect) {
        let is_a_new_drag = !ui.is_dragging(view);
        let Some(place) = ui.drag(view, 0) else { return };
        if let Some(last) = self.last_drag.replace(place).filter(|_| !is_a_new_drag) {
            self.viewpoint.heading += (place.x - last.x) * RADIANS_PER_DRAG;
        }
    }

    fn close(&mut self, context: &mut Context) {
        self.stop_typing(context);
        context.close_screen();
    }
}

impl Screen for Inspector {
    fn scope(&self) -> Scope {
        Scope::Picker
    }

    fn viewpoint(&self) -> Option<Pose> {
        Some(self.viewpoint)
    }

    fn show(&mut self, ui: &mut Ui, context: &mut Context) {
        self.update_rows(context);
        if self.typing.is_some() {
            self.take_keys_that_end_typing(ui, context);
        }
        let layout = context.editor_layout();
        let mut rest = layout.side.inset(ui.lines(0.4));
        self.show_tabs(ui, &mut rest, context);
        let help = rest.cut_bottom(ui.lines(4.4));
        self.show_rows(ui, rest, context);
        self.show_help(ui, help);
        self.turn_by_dragging(ui, layout.large_view);
        show_hint_line(ui, layout.hints, HintLine::Inspector, context);

        let chosen = if self.tab == InspectorTab::Kind { self.symbol } else { ' ' };
        ui.canvas.fill(layout.kinds, theme::PANEL);
        if let Some((symbol, _)) = self.palette.show(ui, &layout, chosen, context) {
            self.go_to(InspectorTab::Kind, symbol, context);
            context.announce(Event::KindChosen(symbol));
        }
        if ui.take_press_outside(layout.side).is_some() || ui.take_command(Command::Cancel) {
            self.close(context);
        }
    }

    fn run(&mut self, command: Command, context: &mut Context) -> Handling {
        match command {
            Command::Inspect(tab) if tab == self.tab => self.close(context),
            Command::Inspect(tab) => self.go_to(tab, self.symbol, context),
            Command::Save | Command::Undo | Command::Redo => {
                self.stop_typing(context);
                return Handling::PassedDown;
            }
            Command::ListCommands | Command::ListLevels | Command::ListSettings | Command::ShowHelp => {
                self.close(context);
                return Handling::PassedDown;
            }
            Command::ToggleFullBrightness => return Handling::PassedDown,
            _ if is_about_the_window(command) => return Handling::PassedDown,
            _ => {}
        }
        Handling::Taken
    }

    fn notify(&mut self, event: &Event, context: &mut Context) {
        match *event {
            Event::KindChosen(symbol) if self.tab == InspectorTab::Kind => {
                self.go_to(self.tab, symbol, context)
            }
            Event::Resized => self.list = List::at(self.list.chosen),
            Event::ConflictFound(_) => {
                context.typing_interrupted_at = self.typing.is_some().then_some(context.now);
                self.close(context);
            }
            Event::ViewChanged(View::Playing) => self.close(context),
            _ => {}
        }
    }
}
