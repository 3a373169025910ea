//! The panels of a level with a puzzle: what the player holds, what has just happened, and what a sign says.

use glam::IVec2;

use super::naming::name_of_giver;
use super::{Canvas, Icons, theme};
use crate::engine::game::World;
use crate::format::geometry::Rect;

const PANEL_ALPHA: u8 = 225;
/// Widths in characters.
const MAX_NAME_WIDTH: i32 = 20;
const MAX_CAPTION_WIDTH: i32 = 48;
const MAX_SIGN_WIDTH: i32 = 56;
const MAX_CAPTION_ICONS: usize = 3;

/// A sentence about what the player has just done.
pub struct Caption {
    pub text: String,
    /// The symbols of the kinds to show beside the text.
    pub symbols: Vec<char>,
    pub is_refusal: bool,
}

pub struct PuzzlePanels<'a, 'frame> {
    pub canvas: &'a mut Canvas<'frame>,
    /// The window's size. The canvas has no pixels when the screen is only laid out.
    pub size: IVec2,
    pub icons: &'a mut Icons,
    pub world: &'a World,
}

impl PuzzlePanels<'_, '_> {
    /// Lists what gave the player each token, down the left edge. If the list is too long, the oldest are only counted.
    pub fn draw_holdings(&mut self) {
        let Self { canvas, icons, world, size } = self;
        let line_height = canvas.line_height();
        let (height, gap) = (line_height * 9 / 4, line_height / 4);
        let mut corner = IVec2::new(line_height / 2, line_height * 9 / 4);
        let rows_that_fit = ((size.y * 3 / 5 - corner.y) / (height + gap)).max(1) as usize;
        let (left_out, givers) = world.givers().split_at(world.givers().len().saturating_sub(rows_that_fit));
        for giver in givers {
            let name = name_of_giver(giver);
            let name_width = canvas.text_width(name).min(MAX_NAME_WIDTH * canvas.character_size().x);
            let mut row = Rect::at(corner, IVec2::new(height + name_width + 3 * gap, height));
            canvas.tint(row, theme::PANEL, PANEL_ALPHA);
            icons.draw(canvas, row.cut_left(height).inset(gap), world, giver.symbol);
            let text_corner = row.corner() + IVec2::new(gap / 2, (height - line_height) / 2);
            canvas.text_cut_at_the_end(text_corner, name_width, theme::TEXT, name);
            corner.y += height + gap;
        }
        if !left_out.is_empty() {
            canvas.label(corner, theme::DIM, format_args!("and {} more", left_out.len()));
        }
    }

    pub fn draw_caption(&mut self, caption: &Caption, bottom: i32) {
        let line_height = self.canvas.line_height();
        let (padding, icon_side) = (line_height * 2 / 3, line_height * 5 / 2);
        let symbols = &caption.symbols[..caption.symbols.len().min(MAX_CAPTION_ICONS)];
        let text_size = self.size_of_text(&caption.text, MAX_CAPTION_WIDTH);
        let icons_width = symbols.len() as i32 * (icon_side + padding);
        let height = text_size.y.max(if symbols.is_empty() { 0 } else { icon_side });
        let size = IVec2::new(icons_width + text_size.x + padding, height) + 2 * padding;
        let color = if caption.is_refusal { theme::WARNING } else { theme::GOOD };
        let panel = self.draw_panel(size, bottom, color);
        let mut rest = panel.inset(padding).inset_x(padding / 2);
        for &symbol in symbols {
            let square = rest.cut_left(icon_side).centred(IVec2::splat(icon_side));
            self.icons.draw(self.canvas, square, self.world, symbol);
            rest.cut_left(padding);
        }
        let text_corner = rest.corner() + IVec2::new(0, (height - text_size.y) / 2);
        self.canvas.paragraph(Rect::at(text_corner, text_size), theme::TEXT, &caption.text);
    }

    /// Returns the top of the panel.
    pub fn draw_sign(&mut self, name: Option<&str>, text: &str, bottom: i32) -> i32 {
        let line_height = self.canvas.line_height();
        let text_size = self.size_of_text(text, MAX_SIGN_WIDTH);
        let heading_size = name
            .map_or(IVec2::ZERO, |name| self.size_of_text(name, MAX_SIGN_WIDTH).with_y(line_height * 3 / 2));
        let size = IVec2::new(text_size.x.max(heading_size.x), text_size.y + heading_size.y);
        let panel = self.draw_panel(size + 2 * line_height, bottom, theme::ACCENT);
        let mut rest = panel.inset(line_height);
        if let Some(name) = name {
            self.canvas.text_cut_at_the_end(
                rest.cut_top(heading_size.y).corner(),
                size.x,
                theme::ACCENT,
                name,
            );
        }
        self.canvas.paragraph(rest, theme::TEXT, text);
        panel.y
    }

    /// The size of the text once it is wrapped at this many characters, or at the window's width.
    fn size_of_text(&self, text: &str, max_columns: i32) -> IVec2 {
        let canvas = &self.canvas;
        let columns_that_fit = canvas.columns_in(self.size.x - 4 * canvas.line_height()) as i32;
        let width =
            canvas.text_width(text).min(max_columns.min(columns_that_fit) * canvas.character_size().x);
        IVec2::new(width, canvas.paragraph_height(width, text))
    }

    fn draw_panel(&mut self, size: IVec2, bottom: i32, color: u32) -> Rect {
        let panel = Rect::at(IVec2::new((self.size.x - size.x) / 2, (bottom - size.y).max(0)), size);
        self.canvas.tint(panel, theme::PANEL, PANEL_ALPHA);
        self.canvas.fill(Rect { height: 2 * self.canvas.hairline(), ..panel }, color);
        panel
    }
}
