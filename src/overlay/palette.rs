//! The brushes along the top of the editor.

use glam::{DVec2, IVec2};

use super::buttons::{draw_button_ground, mark_as_chosen};
use super::plan::Plan;
use super::{Canvas, EditorLayout, Viewport, theme};
use crate::cub::{Kind, Role};
use crate::editor::{self, Brush};
use crate::game::World;
use crate::geometry::Rect;
use crate::keymap::{Command, Keymap};

pub struct Palette<'a> {
    pub layout: EditorLayout,
    pub world: &'a World,
    pub chosen: Brush,
    pub keymap: &'a Keymap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PaletteButton<'a> {
    /// It is in the first row, with its key and its role.
    Numbered(&'a Kind),
    Declared(&'a Kind),
    Dig,
    NewKind,
}

impl<'a> Palette<'a> {
    /// Each button that is in view. Of the declared kinds, that is the page with the chosen one.
    pub fn buttons(&self) -> impl Iterator<Item = (PaletteButton<'a>, Rect)> + use<'a> {
        let layout = self.layout;
        let legend = self.world.grid().legend();
        let numbered = editor::numbered_kinds(legend).map(PaletteButton::Numbered);
        let first_row = numbered.chain([PaletteButton::Dig, PaletteButton::NewKind]).enumerate();
        let first_row = first_row.map(move |(index, button)| (button, layout.built_in_button(index)));

        let declared = editor::paintable_kinds(legend).filter(|kind| kind.is_declared);
        let page_size = layout.kinds_on_a_page();
        let page =
            declared.clone().position(|kind| kind.symbol == self.chosen.symbol()).unwrap_or(0) / page_size;
        let on_the_page =
            declared.skip(page * page_size).take(page_size).map(PaletteButton::Declared).enumerate();
        first_row.chain(on_the_page.map(move |(index, button)| (button, layout.kind_button(index))))
    }

    pub fn button_at(&self, pixel: IVec2) -> Option<PaletteButton<'a>> {
        self.buttons().find(|(_, rect)| rect.contains(pixel)).map(|(button, _)| button)
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, pointer: IVec2) {
        for (button, rect) in self.buttons() {
            draw_button_ground(canvas, rect, pointer);
            if self.is_chosen(button) {
                mark_as_chosen(canvas, rect);
            }
            let icon = Rect { width: rect.height, ..rect }.inset(canvas.line_height() / 4);
            canvas.outline(icon.inset(-1), 1, theme::EDGE);
            match button {
                PaletteButton::Declared(kind) => self.draw_declared_kind(canvas, kind, icon),
                PaletteButton::Numbered(kind) => {
                    draw_as_on_the_plan(canvas, kind, icon);
                    self.draw_name(canvas, icon, Command::ChooseBrush(kind.role), kind.name());
                }
                PaletteButton::Dig => {
                    canvas.fill(icon, theme::of_role(Role::Wall));
                    canvas.fill(icon.inset(icon.width / 4), theme::of_role(Role::Floor));
                    self.draw_name(canvas, icon, Command::ChooseDigBrush, "dig");
                }
                PaletteButton::NewKind => {
                    canvas.text(icon.centre() - canvas.character_size() / 2, theme::GOOD, '+');
                    self.draw_name(canvas, icon, Command::NewKind, "kind");
                }
            }
        }
    }

    fn is_chosen(&self, button: PaletteButton) -> bool {
        match (button, self.chosen) {
            (PaletteButton::Numbered(kind) | PaletteButton::Declared(kind), Brush::Kind(symbol)) => {
                kind.symbol == symbol
            }
            (PaletteButton::Dig, Brush::Dig { .. }) => true,
            _ => false,
        }
    }

    fn draw_name(&self, canvas: &mut Canvas, icon: Rect, command: Command, name: &str) {
        let start = IVec2::new(icon.right() + canvas.line_height() / 4, icon.y);
        let end = canvas.text(start, theme::ACCENT, self.keymap.label(command));
        canvas.text(end + IVec2::X * canvas.character_size().x * 2 / 3, theme::TEXT, name);
    }

    fn draw_declared_kind(&self, canvas: &mut Canvas, kind: &Kind, icon: Rect) {
        canvas.fill(icon, theme::of_role(Role::Floor));
        let cell = self.world.grid().legend().cell_of(kind.symbol);
        if let Some(picture) = self.world.look().picture_of(cell) {
            canvas.image(icon, picture.image());
        }
        canvas.text(IVec2::new(icon.right() + canvas.line_height() / 5, icon.y), theme::TEXT, kind.symbol);
    }
}

fn draw_as_on_the_plan(canvas: &mut Canvas, kind: &Kind, icon: Rect) {
    let one_cell = Viewport { centre: DVec2::splat(0.5), zoom: f64::from(icon.width), size: icon.size() };
    Plan::new(canvas.part(icon), one_cell).draw_cell(IVec2::ZERO, kind, theme::of_role(kind.role));
}
