//! The editor's toolbar, its status line, its line of hints, and its other rows of buttons.

use super::EditorScreen;
use crate::app::context::Context;
use crate::app::keymap::{Command, HintLine, InspectorTab, KeyRow};
use crate::app::overlay::{LargeView, button_gap, theme};
use crate::app::widgets::{Size, Ui};
use crate::editor::Brush;
use crate::format::geometry::Rect;

impl EditorScreen {
    pub(super) fn show_toolbar(&self, ui: &mut Ui, rect: Rect, context: &mut Context) {
        let mut rest = rect.inset(button_gap(ui.canvas.character_size()));
        let mut clicked = None;
        for KeyRow { keys, description, command } in context.keymap.hints(HintLine::Toolbar) {
            // There is room only for keys of one letter.
            let key = if keys.chars().count() == 1 { keys } else { "" };
            let (Some(command), Some(rect)) = (*command, cut_button(ui, &mut rest, key, description)) else {
                break;
            };
            let is_on = command == Command::ChooseTool(self.toolbox.tool)
                || (command == Command::SwapViews && context.large_view == LargeView::ThreeD);
            let response = ui.button(rect, key, description, is_on);
            ui.tooltip(response, context.keymap.describe(command));
            clicked = clicked.or(response.is_clicked().then_some(command));
        }
        let mut rest = rest.inset_x(ui.canvas.line_height() / 4);
        if context.workspace.is_unsaved() {
            rest = ui.label(rest, Size::Plain.colored(theme::WARNING).right_aligned(), " ● unsaved");
        }
        ui.label_to_fit(
            rest,
            Size::Plain.colored(theme::TEXT).right_aligned(),
            context.workspace.file_name(),
        );
        clicked.into_iter().for_each(|command| context.run(command));
    }

    pub(super) fn show_hints(&self, ui: &mut Ui, rect: Rect, context: &mut Context) {
        let has_a_large_selection =
            self.selection().is_some_and(|selection| selection.width * selection.height > 1);
        let line = match context.large_view {
            LargeView::ThreeD if !has_a_large_selection => HintLine::EditingIn3d,
            _ if self.selection().is_some() => HintLine::Selecting,
            _ => HintLine::Editing,
        };
        show_hint_line(ui, rect, line, context);
    }

    /// What the plan can show besides its cells. The buttons are in its top left corner.
    pub(super) fn show_plan_switches(&self, ui: &mut Ui, plan: Rect, context: &mut Context) {
        let mut row = plan.inset(ui.canvas.line_height() / 3).cut_top(ui.lines(1.3));
        let switches = [
            (Command::ToggleLightOnThePlan, "light", self.shows_light),
            (Command::ToggleSolution, "solution", self.solving.is_shown(context)),
        ];
        let can_be_won =
            self.solving.solution(context).is_some_and(|solution| solution.level.proof.solution().is_some());
        for (command, label, is_on) in
            switches.into_iter().chain(can_be_won.then_some((Command::WatchSolution, "watch", false)))
        {
            let Some(rect) = cut_button(ui, &mut row, "", label) else { break };
            let response = ui.button(rect, "", label, is_on);
            ui.tooltip(response, context.keymap.describe(command));
            if response.is_clicked() {
                context.run(command);
            }
        }
        if let Some(solution) = self.solving.solution(context) {
            let padding = ui.canvas.character_size().x;
            let rect = row.cut_left((ui.canvas.text_width(&solution.summary) + 2 * padding).min(row.width));
            // A click here must not paint the cell that it hides.
            ui.area(rect);
            ui.canvas.tint(rect, theme::PANEL, 220);
            let color = if solution.is_good { theme::GOOD } else { theme::WARNING };
            ui.label_to_fit(rect.inset_x(padding), color, &solution.summary);
        }
    }

    pub(super) fn show_status(&self, ui: &mut Ui, rect: Rect, context: &Context) {
        let world = &context.shown.world;
        let grid = world.grid();
        let mut rest = rect.inset_x(ui.canvas.line_height() / 2);
        let size = format_args!("{} x {} cells", grid.size().x, grid.size().y);
        rest = ui.label(rest, Size::Plain.colored(theme::DIM).right_aligned(), size);
        let (label, symbol) = match self.toolbox.brush() {
            Brush::Kind(symbol) => ("brush:", symbol),
            Brush::Dig { wall } => ("digging with", wall),
        };
        let brush = grid.legend().kind_of(symbol);
        // A declared kind's button has no room for what it is.
        if brush.is_declared {
            let text = format_args!("{label} {} `{symbol}`   ", brush.name());
            rest = ui.label(rest, Size::Plain.colored(theme::TEXT).right_aligned(), text);
        }

        if let Some(position) = world.map().text_position(self.cursor) {
            let kind = grid.kind(self.cursor);
            rest = ui.label(
                rest,
                theme::TEXT,
                format_args!("line {}, column {}", position.line, position.column),
            );
            rest = ui.label(rest, theme::DIM, format_args!("   {}", kind.name()));
            if kind.is_declared {
                rest = ui.label(rest, theme::DIM, format_args!(" `{}`", kind.symbol));
            }
            if let Some(facing) = kind.facing {
                rest = ui.label(rest, theme::DIM, format_args!(", facing {}", facing.name()));
            }
        } else {
            rest = ui.label(rest, theme::DIM, "outside the map: paint to grow it");
        }
        if let Some(Rect { width, height, .. }) = self.selection() {
            ui.label(rest, theme::ACCENT, format_args!("   {width} x {height} selected"));
        }
    }
}

pub fn show_hint_line(ui: &mut Ui, mut rest: Rect, line: HintLine, context: &mut Context) {
    rest.cut_left(button_gap(ui.canvas.character_size()));
    let mut clicked = None;
    for KeyRow { keys, description, command } in context.keymap.hints(line) {
        let Some(rect) = cut_button(ui, &mut rest, keys, description) else { break };
        if command.is_some() && ui.row(rect).is_clicked() {
            clicked = *command;
        }
        let margin = (rect.width - ui.width_of_key_and_label(keys, description)) / 2;
        ui.key_and_label(rect.inset_x(margin), keys, description);
    }
    clicked.into_iter().for_each(|command| context.run(command));
}

pub(super) fn show_inspector_buttons(ui: &mut Ui, rect: Rect, context: &mut Context) {
    let buttons = [
        (Command::Inspect(InspectorTab::Level), "Level"),
        (Command::Inspect(InspectorTab::Kind), "Kind"),
        (Command::Inspect(InspectorTab::Campaign), "Campaign"),
        (Command::ListLevels, "Levels"),
    ];
    for (index, (command, label)) in buttons.into_iter().enumerate() {
        let rect = rect.column(index, buttons.len(), button_gap(ui.canvas.character_size()));
        let key = Some(context.keymap.label(command))
            .filter(|_| ui.canvas.columns_in(rect.width) > "Ctrl+L Levels".len());
        let response = ui.button(rect, key.unwrap_or_default(), label, false);
        ui.tooltip(response, context.keymap.describe(command));
        if response.is_clicked() {
            context.run(command);
        }
    }
}

/// `None` if the button does not fit.
pub(super) fn cut_button(ui: &mut Ui, rest: &mut Rect, key: &str, label: &str) -> Option<Rect> {
    let character = ui.canvas.character_size();
    let width = ui.width_of_key_and_label(key, label) + character.x + button_gap(character);
    let rect = (width <= rest.width).then(|| rest.cut_left(width))?;
    rest.cut_left(button_gap(character));
    Some(rect)
}
