//! The brushes along the top of the editor.

use super::EditorScreen;
use super::bars::cut_button;
use crate::app::Button;
use crate::app::context::Context;
use crate::app::keymap::{Command, InspectorTab};
use crate::app::overlay::{EditorLayout, button_gap, draw_kind_icon, theme};
use crate::app::widgets::{Response, Ui};
use crate::editor::{self, Brush, kinds};
use crate::format::cub::{Kind, KindTexture, Role};
use crate::format::geometry::Rect;
use crate::level::Texts;
use crate::level::project::{self, CELLS, Place};

/// The declared kinds in the order of the project file, with the level's own first.
#[derive(Default)]
pub struct Palette {
    pub symbols: Vec<char>,
    own_count: usize,
    /// These have the same picture as another kind.
    twins: Vec<char>,
}

impl Palette {
    pub fn new(texts: &Texts) -> Self {
        let own_values = texts.project.values_in(Place::Level);
        let is_own = |symbol: &char| project::value_at(&own_values, &[CELLS, &symbol.to_string()]).is_some();
        let declared = texts.project.declarations().cells;
        let has_a_twin = |kind: &&Kind| {
            matches!(kind.texture, KindTexture::File(_))
                && declared.iter().any(|other| other.symbol != kind.symbol && other.texture == kind.texture)
        };
        let twins = declared.iter().filter(has_a_twin).map(|kind| kind.symbol).collect();
        let (own, shared): (Vec<char>, Vec<char>) = declared.iter().map(|kind| kind.symbol).partition(is_own);
        Self { own_count: own.len(), symbols: [own, shared].concat(), twins }
    }

    /// Shows the page that has the chosen kind. Returns the kind that was pressed, and the button.
    pub fn show(
        &self,
        ui: &mut Ui,
        layout: &EditorLayout,
        chosen: char,
        context: &Context,
    ) -> Option<(char, Button)> {
        let world = &context.shown.world;
        let page_size = layout.kinds_on_a_page();
        let first =
            self.symbols.iter().position(|&symbol| symbol == chosen).unwrap_or(0) / page_size * page_size;
        let mut pressed = None;
        for (index, &symbol) in self.symbols.iter().enumerate().skip(first).take(page_size) {
            let (rect, kind) = (layout.kind_button(index - first), world.grid().legend().kind_of(symbol));
            let response = ui.blank_button(rect, false);
            let picture = rect.inset(ui.canvas.line_height() / 6);
            draw_kind_icon(&mut ui.canvas, picture, kind, world);
            // The quotes keep the character from looking like a key.
            if self.twins.contains(&symbol) || (kind.texture == KindTexture::StandIn && !kind.behavior.secret)
            {
                let tag = picture
                    .centred(picture.size().with_x(3 * ui.canvas.character_size().x))
                    .cut_bottom(ui.lines(1.0));
                ui.canvas.tint(tag, theme::FIELD, 200);
                ui.label(tag, theme::TEXT, format_args!("“{symbol}”"));
            }
            // Only these characters are keys too.
            if ('6'..='9').contains(&symbol) {
                let corner = Rect::at(rect.corner(), ui.canvas.character_size());
                ui.canvas.fill(corner, theme::PANEL);
                ui.label(corner, theme::ACCENT, context.keymap.label(Command::ChooseKind(symbol)));
            }
            if symbol == chosen {
                ui.mark_as_chosen(rect);
            }
            let is_shared = index >= self.own_count;
            if is_shared && self.own_count > 0 {
                ui.canvas
                    .fill(Rect { y: rect.bottom(), height: 2 * ui.canvas.hairline(), ..rect }, theme::PLAYER);
            }
            if response.is_hovered && !ui.is_drawing() {
                ui.tooltip(response, tooltip_of(kind, is_shared, context));
            }
            pressed = pressed.or(response.press.map(|button| (symbol, button)));
        }
        pressed
    }
}

fn tooltip_of(kind: &Kind, is_shared: bool, context: &Context) -> String {
    let owner = if is_shared { "the project" } else { "this level" };
    let mut text = format!("{}\n{} of {owner}", kinds::label(kind), kind.role.name());
    for (verb, tokens) in [("gives", &kind.behavior.gives), ("needs", &kind.behavior.needs)] {
        if !tokens.is_empty() {
            text += &format!(", {verb} {}", tokens.join(" and "));
        }
    }
    if let Some(says) = &kind.behavior.says {
        text += &format!("\n“{says}”");
    }
    let key = context.keymap.label(Command::Inspect(InspectorTab::Kind));
    format!("{text}\n{key}: edit it. Right click: change its picture.")
}

impl EditorScreen {
    pub(super) fn show_palette(&mut self, ui: &mut Ui, layout: &EditorLayout, context: &mut Context) {
        let map = context.shown.world.map().clone();
        let legend = map.grid.legend();
        let mut row = layout.built_in_brushes;
        row.cut_bottom(button_gap(ui.canvas.character_size()));
        for kind in editor::numbered_kinds(legend) {
            let is_chosen = self.toolbox.brush() == Brush::Kind(kind.symbol);
            let command = Command::ChooseBrush(kind.role);
            let (response, icon) = named_button(ui, &mut row, command, kind.role.name(), is_chosen, context);
            draw_kind_icon(&mut ui.canvas, icon, kind, &context.shown.world);
            if let Some(button) = response.press {
                self.take_press_on_kind(button, kind, context);
            }
        }
        let is_digging = matches!(self.toolbox.brush(), Brush::Dig { .. });
        let (dig, icon) = named_button(ui, &mut row, Command::ChooseDigBrush, "dig", is_digging, context);
        ui.canvas.fill(icon, theme::of_role(Role::Wall));
        ui.canvas.fill(icon.inset(icon.width / 4), theme::of_role(Role::Floor));
        if dig.is_clicked() {
            context.run(Command::ChooseDigBrush);
        }
        row.cut_left(button_gap(ui.canvas.character_size()));
        for (command, name) in [(Command::OpenLibrary, "library"), (Command::NewKind, "new")] {
            let key = context.keymap.label(command);
            let Some(rect) = cut_button(ui, &mut row, key, name) else { break };
            let response = ui.button(rect, key, name, false);
            ui.tooltip(response, context.keymap.describe(command));
            if response.is_clicked() {
                context.run(command);
            }
        }
        if let Some((symbol, button)) = self.palette.show(ui, layout, self.toolbox.brush().symbol(), context)
        {
            self.take_press_on_kind(button, legend.kind_of(symbol), context);
        }
        if let Some(steps) = ui.take_wheel(layout.kinds) {
            self.step_brush(-steps, context);
        }
    }

    fn take_press_on_kind(&mut self, button: Button, kind: &Kind, context: &mut Context) {
        self.choose_kind(kind);
        if button == Button::Right {
            context.run(Command::ChangeBrushTexture);
        }
    }
}

/// Cuts a button from the row, with its command's key and a name. Also returns the place for its icon.
fn named_button(
    ui: &mut Ui,
    row: &mut Rect,
    command: Command,
    name: &str,
    is_chosen: bool,
    context: &Context,
) -> (Response, Rect) {
    let (key, character) = (context.keymap.label(command), ui.canvas.character_size());
    row.cut_left(button_gap(character));
    let mut rect = row.cut_left(row.height + ui.width_of_key_and_label(key, name) + character.x);
    let response = ui.blank_button(rect, is_chosen);
    ui.tooltip(response, context.keymap.describe(command));
    let icon = rect.cut_left(rect.height).inset(character.y / 4);
    ui.canvas.outline(icon.inset(-1), 1, theme::EDGE);
    ui.key_and_label(rect, key, name);
    (response, icon)
}
