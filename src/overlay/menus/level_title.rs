//! The title and the goal that a level opens with. The game goes on behind them.

use super::LevelNumber;
use super::menu_canvas::{MenuCanvas, Size, Strips};
use crate::geometry::Rect;
use crate::overlay::theme;

/// These are counted in lines of plain text. The hints, and the prompt to open a door, lie below.
const HEIGHT: i32 = 7;
const ROOM_BELOW: i32 = 5;

const GROUND_ALPHA: f64 = 190.0;
/// The ground fades out at each side in this many steps.
const FADING_STEPS: i32 = 48;

pub struct LevelTitle<'a> {
    pub number: LevelNumber,
    pub title: &'a str,
    pub goal: &'a str,
    /// This goes from 0 to 1.
    pub opacity: f64,
}

impl LevelTitle<'_> {
    pub fn draw(&self, menu: &mut MenuCanvas) {
        let line_height = menu.canvas.line_height();
        let whole = menu.canvas.rect();
        let widest = menu.width_of(Size::Large, self.title).max(menu.width_of(Size::Plain, self.goal));
        let width = widest.min(whole.width - 2 * line_height);
        let top = whole.height - (HEIGHT + ROOM_BELOW) * line_height;
        let rect = Rect::new((whole.width - width) / 2, top, width, HEIGHT * line_height);
        self.draw_ground(menu, rect);

        let style = |size: Size, color| size.colored(color).centred().faded_to((self.opacity * 255.0) as u8);
        let mut strips = Strips { rest: rect, line_height };
        strips.take(0.7);
        let caption = strips.take(1.2);
        if self.number.count > 1 {
            menu.write(caption, style(Size::Plain, theme::ACCENT), self.number);
        }
        menu.write_to_fit(strips.take(3.0), style(Size::Large, theme::TEXT), self.title);
        menu.write_to_fit(strips.take(1.2), style(Size::Plain, theme::TEXT), self.goal);
    }

    fn draw_ground(&self, menu: &mut MenuCanvas, rect: Rect) {
        let alpha = self.opacity * GROUND_ALPHA;
        menu.canvas.tint(rect, theme::FIELD, alpha as u8);
        let width = (menu.canvas.line_height() / 5).max(1);
        for step in 0..FADING_STEPS {
            let nearness = 1.0 - f64::from(step) / f64::from(FADING_STEPS);
            let eased = nearness * nearness * (3.0 - 2.0 * nearness);
            for x in [rect.x - (step + 1) * width, rect.right() + step * width] {
                menu.canvas.tint(Rect { x, width, ..rect }, theme::FIELD, (alpha * eased) as u8);
            }
        }
    }
}
