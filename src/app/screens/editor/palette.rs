//! The brushes along the top of the editor.

use super::EditorScreen;
use crate::app::Button;
use crate::app::context::Context;
use crate::app::keymap::Command;
use crate::app::overlay::{EditorLayout, button_gap, draw_cell_icon, theme};
use crate::app::widgets::{Response, Ui};
use crate::editor::{self, Brush};
use crate::format::cub::{Kind, KindTexture, Role};
use crate::format::geometry::Rect;

impl EditorScreen {
    pub(super) fn show_palette(&mut self, ui: &mut Ui, layout: &EditorLayout, context: &mut Context) {
        let map = context.shown.world.map().clone();
        let legend = map.grid.legend();
        let gap = button_gap(ui.canvas.character_size());
        let mut row = layout.built_in_brushes;
        row.cut_bottom(gap);
        let width = row.height + 15 * ui.canvas.character_size().x / 2;
        let mut next_rect = || {
            row.cut_left(gap);
            row.cut_left(width)
        };
        for kind in editor::numbered_kinds(legend) {
            let is_chosen = self.toolbox.brush() == Brush::Kind(kind.symbol);
            let (response, icon) = named_button(
                ui,
                next_rect(),
                Command::ChooseBrush(kind.role),
                kind.name(),
                is_chosen,
                context,
            );
            draw_cell_icon(&mut ui.canvas, icon, kind);
            self.take_press_on_kind(response, kind, context);
        }
        let is_digging = matches!(self.toolbox.brush(), Brush::Dig { .. });
        let (dig, icon) = named_button(ui, next_rect(), Command::ChooseDigBrush, "dig", is_digging, context);
        ui.canvas.fill(icon, theme::of_role(Role::Wall));
        ui.canvas.fill(icon.inset(icon.width / 4), theme::of_role(Role::Floor));
        if dig.is_clicked() {
            context.run(Command::ChooseDigBrush);
        }
        let (new_kind, icon) = named_button(ui, next_rect(), Command::NewKind, "kind", false, context);
        ui.label(icon.centred(ui.canvas.character_size()), theme::GOOD, '+');
        if new_kind.is_clicked() {
            context.run(Command::NewKind);
        }

        // Of the declared kinds, the page with the chosen one is in view.
        let declared = editor::paintable_kinds(legend).filter(|kind| kind.is_declared);
        let page_size = layout.kinds_on_a_page();
        let page =
            declared.clone().position(|kind| kind.symbol == self.toolbox.brush().symbol()).unwrap_or(0)
                / page_size;
        for (index, kind) in declared.skip(page * page_size).take(page_size).enumerate() {
            self.show_declared_kind(ui, layout.kind_button(index), kind, context);
        }
        if let Some(steps) = ui.take_wheel(layout.kinds) {
            self.step_brush(-steps, context);
        }
    }

    fn show_declared_kind(&mut self, ui: &mut Ui, mut rect: Rect, kind: &Kind, context: &mut Context) {
        let response = ui.blank_button(rect, self.toolbox.brush() == Brush::Kind(kind.symbol));
        let icon = cut_icon(ui, &mut rect);
        ui.canvas.fill(icon, theme::of_role(Role::Floor));
        let world = &context.shown.world;
        if let Some(picture) = world.look().picture_of(world.grid().legend().cell_of(kind.symbol)) {
            ui.canvas.image(icon, picture.image());
        }
        ui.label(rect, theme::TEXT, kind.symbol);
        let file_name = match &kind.texture {
            KindTexture::File(file) => file.file_name().unwrap_or_default(),
            _ => Default::default(),
        };
        let (name, symbol, file_name) = (kind.name(), kind.symbol, file_name.display());
        ui.tooltip(
            response,
            format_args!("{name} `{symbol}` {file_name}\nRight-click to change its picture"),
        );
        self.take_press_on_kind(response, kind, context);
    }

    fn take_press_on_kind(&mut self, response: Response, kind: &Kind, context: &mut Context) {
        if response.press.is_some() {
            self.choose_kind(kind);
        }
        if response.press == Some(Button::Right) {
            context.run(Command::ChangeBrushTexture);
        }
    }
}

/// A button with its command's key and a name. Also returns the place for its icon.
fn named_button(
    ui: &mut Ui,
    mut rect: Rect,
    command: Command,
    name: &str,
    is_chosen: bool,
    context: &Context,
) -> (Response, Rect) {
    let response = ui.blank_button(rect, is_chosen);
    ui.tooltip(response, context.keymap.describe(command));
    let icon = cut_icon(ui, &mut rect);
    rect = ui.label(rect, theme::ACCENT, context.keymap.label(command));
    rect.cut_left(ui.canvas.character_size().x * 2 / 3);
    ui.label(rect, theme::TEXT, name);
    (response, icon)
}

fn cut_icon(ui: &mut Ui, button: &mut Rect) -> Rect {
    let icon = button.cut_left(button.height).inset(ui.canvas.line_height() / 4);
    ui.canvas.outline(icon.inset(-1), 1, theme::EDGE);
    icon
}
