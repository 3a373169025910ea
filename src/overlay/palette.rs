//! The brushes along the top of the editor.

use glam::{DVec2, IVec2};

use super::plan::Plan;
use super::{Canvas, EditorLayout, Viewport, theme};
use crate::cub::{Kind, Role};
use crate::editor;
use crate::game::World;
use crate::geometry::Rect;
use crate::keymap::{Command, Keymap};

pub struct Palette<'a> {
    pub layout: EditorLayout,
    pub world: &'a World,
    /// The chosen brush is known by its kind's symbol.
    pub chosen: char,
    pub keymap: &'a Keymap,
}

impl Palette<'_> {
    /// Each brush that is in view, with its button. Of the declared kinds, that is the page with the chosen one.
    pub fn buttons(&self) -> impl Iterator<Item = (&Kind, Rect)> {
        let brushes = editor::brushes(self.world.grid().legend());
        let built_in = brushes.clone().filter(|kind| !kind.is_declared);
        let declared = brushes.filter(|kind| kind.is_declared);
        let page_size = self.layout.kinds_on_a_page();
        let page = declared.clone().position(|kind| kind.symbol == self.chosen).unwrap_or(0) / page_size;
        let on_the_page = declared.skip(page * page_size).take(page_size);

        let built_in_buttons =
            built_in.enumerate().map(|(index, kind)| (kind, self.layout.built_in_button(index)));
        built_in_buttons
            .chain(on_the_page.enumerate().map(|(index, kind)| (kind, self.layout.kind_button(index))))
    }

    pub fn brush_at(&self, pixel: IVec2) -> Option<char> {
        self.buttons().find(|(_, rect)| rect.contains(pixel)).map(|(kind, _)| kind.symbol)
    }

    /// Gives the right edge of the buttons in the top bar.
    pub(super) fn draw(&self, canvas: &mut Canvas) -> i32 {
        let mut right_edge = 0;
        for (kind, rect) in self.buttons() {
            canvas.fill(rect, theme::RAISED);
            if kind.symbol == self.chosen {
                canvas.outline(rect, 2 * canvas.hairline(), theme::ACCENT);
            }
            let icon = Rect { width: rect.height, ..rect }.inset(canvas.line_height() / 4);
            canvas.outline(icon.inset(-1), 1, theme::EDGE);
            if kind.is_declared {
                self.draw_picture(canvas, kind, icon);
                canvas.text(
                    IVec2::new(rect.x + rect.height - canvas.hairline(), icon.y),
                    theme::TEXT,
                    kind.symbol,
                );
                continue;
            }
            draw_as_on_the_plan(canvas, kind, icon);
            let key = self.keymap.label(Command::ChooseBrush(kind.role));
            let end = canvas.text(
                IVec2::new(rect.x + rect.height + canvas.line_height() / 8, icon.y),
                theme::ACCENT,
                key,
            );
            canvas.text(end, theme::TEXT, format_args!(" {}", kind.name()));
            right_edge = rect.right();
        }
        right_edge
    }

    fn draw_picture(&self, canvas: &mut Canvas, kind: &Kind, icon: Rect) {
        canvas.fill(icon, theme::of_role(Role::Floor));
        let cell = self.world.grid().legend().cell_of(kind.symbol);
        if let Some(picture) = self.world.look().picture_of(cell) {
            canvas.image(icon, picture.image());
        }
    }
}

fn draw_as_on_the_plan(canvas: &mut Canvas, kind: &Kind, icon: Rect) {
    let one_cell = Viewport { centre: DVec2::splat(0.5), zoom: f64::from(icon.width), size: icon.size() };
    Plan::new(canvas.part(icon), one_cell).draw_cell(IVec2::ZERO, kind, theme::of_role(kind.role));
}
