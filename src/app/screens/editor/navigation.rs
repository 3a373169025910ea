//! Moves the cursor, and the part of the map that the plan shows.

use glam::IVec2;

use super::EditorScreen;
use crate::app::context::Context;
use crate::app::overlay::{LargeView, Viewport};
use crate::format::geometry::Compass;

/// No map is larger than this.
const CURSOR_LIMIT: IVec2 = IVec2::splat(32_768);
/// The plan fits at least this many cells, so there is room to paint around a small map, or to begin one.
const SMALLEST_FITTED_GRID: IVec2 = IVec2::new(14, 10);
const FITTED_MARGIN_IN_CELLS: f64 = 2.0;
const PAN_STEPS_ACROSS_THE_PLAN: f64 = 8.0;

impl EditorScreen {
    pub fn viewport(&self, context: &Context) -> Viewport {
        let viewport = self.viewport.unwrap_or_else(|| self.first_viewport(context));
        // The plan's size changes when the palette gains or loses a row.
        Viewport { size: context.editor_layout().plan.size(), ..viewport }
    }

    pub(super) fn viewport_mut(&mut self, context: &Context) -> &mut Viewport {
        let viewport = self.viewport(context);
        self.viewport.insert(viewport)
    }

    /// The viewport, for the user to zoom or pan. It then stays as they leave it.
    pub(super) fn viewport_to_zoom_or_pan(&mut self, context: &Context) -> &mut Viewport {
        self.is_zoomed_or_panned = true;
        self.viewport_mut(context)
    }

    /// Fits the plan again if the map has grown out of it. A drag must end first, or cells would move under it.
    pub(super) fn keep_the_map_in_view(&mut self, context: &Context) {
        let size = context.shown.world.grid().size();
        if self.drag.is_some()
            || std::mem::replace(&mut self.map_size, size) == size
            || self.is_zoomed_or_panned
        {
            return;
        }
        let Some(old) = self.viewport.map(|_| self.viewport(context)) else { return };
        let visible = old.visible_cells();
        if visible.contains(IVec2::ZERO) && visible.contains(size - 1) {
            return;
        }
        let fitted = self.first_viewport(context);
        let whole_map = viewport_of_the_whole_map(context);
        // Cells that are already as small as they may get would only jump to the cursor.
        if fitted == whole_map || fitted.zoom < old.zoom {
            self.viewport = Some(fitted);
        }
    }

    /// At first the plan shows the whole map, unless its cells would be too small to paint.
    fn first_viewport(&self, context: &Context) -> Viewport {
        let whole_map = viewport_of_the_whole_map(context);
        let least_zoom = f64::from(context.character_size.y / 2);
        let is_for_painting = context.large_view == LargeView::Plan;
        if whole_map.zoom >= least_zoom || (!is_for_painting && whole_map.zoom >= least_zoom / 3.0) {
            return whole_map;
        }
        Viewport { centre: self.cursor.as_dvec2() + 0.5, zoom: least_zoom, ..whole_map }
    }

    pub(super) fn fit_map(&mut self, context: &Context) {
        self.viewport = Some(viewport_of_the_whole_map(context));
        self.is_zoomed_or_panned = false;
    }

    pub(super) fn move_cursor(&mut self, cell: IVec2, context: &mut Context) {
        self.cursor = cell.clamp(-CURSOR_LIMIT, CURSOR_LIMIT);
        context.workspace.extend_stroke(self.cursor);
    }

    pub(super) fn step_cursor(&mut self, step: IVec2, context: &mut Context) {
        self.deselect(context);
        self.move_cursor_and_reveal(self.cursor + step, context);
    }

    pub(super) fn move_cursor_and_reveal(&mut self, cell: IVec2, context: &mut Context) {
        self.move_cursor(cell, context);
        self.reveal_cursor(context);
    }

    pub(super) fn reveal_cursor(&mut self, context: &Context) {
        let cursor = self.cursor;
        self.viewport_mut(context).reveal(cursor);
    }

    pub(super) fn zoom_at_cursor(&mut self, steps: i32, context: &Context) {
        let cursor_centre = self.cursor.as_dvec2() + 0.5;
        let viewport = self.viewport_to_zoom_or_pan(context);
        viewport.zoom_by(steps, viewport.pixel_of(cursor_centre));
        self.reveal_cursor(context);
    }

    pub(super) fn pan(&mut self, direction: Compass, context: &Context) {
        let viewport = self.viewport_to_zoom_or_pan(context);
        let cells_across = f64::from(viewport.size.min_element()) / viewport.zoom;
        viewport.centre += direction.step().as_dvec2() * (cells_across / PAN_STEPS_ACROSS_THE_PLAN).ceil();
    }
}

fn viewport_of_the_whole_map(context: &Context) -> Viewport {
    let grid_size = context.shown.world.grid().size();
    let plan_size = context.editor_layout().plan.size();
    let greatest_zoom = f64::from(context.character_size.y * 3);
    let fitted =
        Viewport::fit(grid_size.max(SMALLEST_FITTED_GRID), FITTED_MARGIN_IN_CELLS, plan_size, greatest_zoom);
    if grid_size == IVec2::ZERO {
        return fitted;
    }
    Viewport { centre: grid_size.as_dvec2() / 2.0, ..fitted }
}
