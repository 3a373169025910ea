//! A level's picture, with its title and its best time below.

use std::time::Duration;

use glam::IVec2;

use super::Stopwatch;
use super::menu_canvas::{MenuCanvas, Size, Strips};
use crate::geometry::Rect;
use crate::overlay::theme;
use crate::texture::Image;

/// The writing takes this many lines below the picture.
const CAPTION_LINES: i32 = 3;
const PICTURE_SHAPE: IVec2 = IVec2::new(16, 10);

/// Its texts are safe to print.
#[derive(Clone, Debug, Default)]
pub struct LevelSummary {
    pub title: String,
    pub goal: String,
    /// A map with nothing to collect cannot be finished.
    pub has_an_end: bool,
    pub best_time: Option<Duration>,
    /// A map that cannot be played has none.
    pub picture: Option<Image>,
}

/// The size of the largest tile that fits.
pub(super) fn tile_size_within(room: IVec2, line_height: i32) -> IVec2 {
    let caption_height = CAPTION_LINES * line_height;
    let width = room.x.min((room.y - caption_height) * PICTURE_SHAPE.x / PICTURE_SHAPE.y).max(1);
    IVec2::new(width, picture_size_for(width).y + caption_height)
}

pub(super) fn picture_size_for(tile_width: i32) -> IVec2 {
    IVec2::new(tile_width, tile_width * PICTURE_SHAPE.y / PICTURE_SHAPE.x).max(IVec2::ONE)
}

/// There is no summary until the host has made it.
pub(super) fn draw_tile(menu: &mut MenuCanvas, rect: Rect, index: usize, summary: Option<&LevelSummary>) {
    let line_height = menu.canvas.line_height();
    let picture_rect = Rect::at(rect.corner(), picture_size_for(rect.width));
    menu.canvas.fill(rect, theme::PANEL);
    menu.canvas.fill(picture_rect, theme::BLACK);
    if let Some(picture) = summary.and_then(|summary| summary.picture.as_ref()) {
        menu.canvas.image(picture_rect, picture);
    }
    menu.canvas.label(rect.corner(), theme::TEXT, index + 1);
    let Some(summary) = summary else { return };

    let padding = line_height / 3;
    let rest = Rect::new(rect.x + padding, picture_rect.bottom() + padding, rect.width - 2 * padding, 0);
    let mut strips = Strips { rest, line_height };
    menu.write_to_fit(strips.take(1.2), Size::Plain.colored(theme::TEXT), &summary.title);
    let line = strips.take(1.1);
    let faint = Size::Plain.colored(theme::FAINT);
    match summary.best_time {
        Some(time) => {
            menu.write(line, Size::Plain.colored(theme::GOOD), format_args!("best {}", Stopwatch(time)))
        }
        None if summary.picture.is_none() => menu.write(line, Size::Plain.colored(theme::ERROR), "broken"),
        None if summary.has_an_end => menu.write(line, faint, "no time yet"),
        None => menu.write(line, faint, "no items"),
    }
}
