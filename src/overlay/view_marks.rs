//! Marks cells in the 3D view. What a nearer wall hides is not marked.

use std::ops::Range;

use super::Canvas;
use super::canvas::blend;
use crate::game::World;
use crate::geometry::Rect;
use crate::render::{Camera, Pointing};

/// The view is marked in strips this wide, so that it is walked along its rows and nothing is allocated.
const STRIP_WIDTH: usize = 64;
const THICKEST_OUTLINE: usize = 8;
const TINT_ALPHA: u8 = 36;

/// Tints the cells' floor and walls, and outlines them. The canvas is the view, which was drawn with this camera.
pub fn mark_cells_in_view(canvas: &mut Canvas, world: &World, camera: &Camera, cells: Rect, color: u32) {
    if world.player().is_none() {
        return;
    }
    let pointing = Pointing { scene: world.scene(), clearings: world.clearings(), camera };
    let thickness = (2 * canvas.hairline() as usize).min(THICKEST_OUTLINE);
    let view = canvas.rect();
    for left in (0..view.width).step_by(STRIP_WIDTH) {
        // The outline depends on the columns on each side of the strip too.
        let first_column = left - thickness as i32;
        let columns: [Range<i32>; STRIP_WIDTH + 2 * THICKEST_OUTLINE] =
            std::array::from_fn(|index| pointing.rows_of(cells, first_column + index as i32));
        let marked_columns = || columns.iter().filter(|rows| !rows.is_empty());
        let top = marked_columns().map(|rows| rows.start).min().unwrap_or(0).max(0);
        let bottom = marked_columns().map(|rows| rows.end).max().unwrap_or(0).min(view.height);
        for y in top..bottom {
            let pixels = canvas.frame.row(y as usize)[left as usize..].iter_mut().take(STRIP_WIDTH);
            for (pixel, neighbours) in pixels.zip(columns.windows(2 * thickness + 1)) {
                *pixel = marked(*pixel, y, neighbours, color);
            }
        }
    }
}

/// The pixel's own column is the middle one of `neighbours`.
#[inline]
fn marked(pixel: u32, y: i32, neighbours: &[Range<i32>], color: u32) -> u32 {
    let thickness = neighbours.len() / 2;
    let own = &neighbours[thickness];
    if !own.contains(&y) {
        return pixel;
    }
    let is_near_an_end = y < own.start + thickness as i32 || y >= own.end - thickness as i32;
    let is_near_a_side = !neighbours[0].contains(&y) || !neighbours[2 * thickness].contains(&y);
    if is_near_an_end || is_near_a_side { color } else { blend(pixel, color, TINT_ALPHA) }
}
