//! Marks cells in the 3D view. What a nearer wall hides is not marked.

use std::ops::Range;

use super::Canvas;
use super::canvas::{blend, blend_row};
use crate::engine::game::World;
use crate::engine::render::{Camera, Picking};
use crate::format::geometry::Rect;

/// The view is marked in strips this wide, so that it is walked along its rows and nothing is allocated.
const STRIP_WIDTH: usize = 64;
const THICKEST_OUTLINE: usize = 8;
const TINT_ALPHA: u8 = 36;

/// Tints the cells' floor and walls, and outlines them. The canvas is the view, which was drawn with this camera.
pub fn mark_cells_in_view(canvas: &mut Canvas, world: &World, camera: &Camera, cells: Rect, color: u32) {
    if world.player().is_none() {
        return;
    }
    let pointing = Picking { scene: world.scene(), clearings: world.clearings(), camera };
    let thickness = (2 * canvas.hairline() as usize).min(THICKEST_OUTLINE);
    let view = canvas.rect();
    for left in (0..view.width).step_by(STRIP_WIDTH) {
        // The outline depends on the columns on each side of the strip too.
        let first_column = left - thickness as i32;
        let columns: [Range<i32>; STRIP_WIDTH + 2 * THICKEST_OUTLINE] =
            std::array::from_fn(|index| pointing.rows_of(cells, first_column + index as i32));
        let width = STRIP_WIDTH.min((view.width - left) as usize);
        let marked_rows = &columns[thickness..][..width];
        let tinted_rows: [Range<i32>; STRIP_WIDTH] =
            std::array::from_fn(|index| rows_within_the_outline(&columns[index..=index + 2 * thickness]));
        let tinted_in_every_column = shared_rows(&tinted_rows[..width]);
        let marked_columns = || marked_rows.iter().filter(|rows| !rows.is_empty());
        let top = marked_columns().map(|rows| rows.start).min().unwrap_or(0).max(0);
        let bottom = marked_columns().map(|rows| rows.end).max().unwrap_or(0).min(view.height);
        for y in top..bottom {
            let pixels = &mut canvas.frame.row(y as usize)[left as usize..][..width];
            // A near wall covers much of the view, and this runs in vector lanes.
            if tinted_in_every_column.contains(&y) {
                blend_row(pixels, color, TINT_ALPHA);
                continue;
            }
            for (pixel, (marked, tinted)) in pixels.iter_mut().zip(marked_rows.iter().zip(&tinted_rows)) {
                if tinted.contains(&y) {
                    *pixel = blend(*pixel, color, TINT_ALPHA);
                } else if marked.contains(&y) {
                    *pixel = color;
                }
            }
        }
    }
}

/// The column itself is the middle one of `neighbours`, which reach as far as the outline is thick.
fn rows_within_the_outline(neighbours: &[Range<i32>]) -> Range<i32> {
    let thickness = neighbours.len() / 2;
    let own = &neighbours[thickness];
    let without_the_ends = own.start + thickness as i32..own.end - thickness as i32;
    shared_rows(&[without_the_ends, neighbours[0].clone(), neighbours[2 * thickness].clone()])
}

fn shared_rows(columns: &[Range<i32>]) -> Range<i32> {
    let top = columns.iter().map(|rows| rows.start).max().unwrap_or(0);
    let bottom = columns.iter().map(|rows| rows.end).min().unwrap_or(0);
    top..bottom
}
