//! Which part of the map a plan shows, and how large. A "point" is measured in cells, and may lie within one.

use glam::{DVec2, IVec2};

use crate::format::geometry::Rect;

const ZOOM_STEP: f64 = 1.3;
const MAX_CELLS_ACROSS: f64 = 40_000.0;
const MIN_CELLS_ACROSS: f64 = 4.0;
/// Pixels are held within this, so that a cell far out of view cannot overflow a sum.
const MAX_COORDINATE: f64 = 1e8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The point of the map that is in the middle.
    pub centre: DVec2,
    /// A cell's width in pixels.
    pub zoom: f64,
    /// In pixels.
    pub size: IVec2,
}

impl Viewport {
    /// Shows the whole grid, with a margin around it.
    pub fn fit(grid_size: IVec2, margin_in_cells: f64, size: IVec2, max_zoom: f64) -> Self {
        let room = size.max(IVec2::ONE).as_dvec2();
        let grid_size = grid_size.as_dvec2();
        let zoom_with_margin = room / (grid_size + 2.0 * margin_in_cells);
        // On a huge map, a few cells would be no margin at all.
        let zoom_with_border = room * 0.97 / grid_size;
        let zoom = zoom_with_margin.min(zoom_with_border).min_element().min(max_zoom);
        Self { centre: grid_size / 2.0, zoom: snap_zoom(zoom), size }
    }

    /// The pixel of the map's top left corner.
    fn origin(&self) -> DVec2 {
        (self.size.as_dvec2() / 2.0 - self.centre * self.zoom).round()
    }

    pub fn pixel_of(&self, point: DVec2) -> DVec2 {
        self.origin() + point * self.zoom
    }

    pub fn point_at(&self, pixel: DVec2) -> DVec2 {
        (pixel - self.origin()) / self.zoom
    }

    pub fn cell_at(&self, pixel: IVec2) -> IVec2 {
        self.point_at(pixel.as_dvec2() + 0.5).floor().as_ivec2()
    }

    /// The result is at least one pixel, however far out the view is zoomed.
    pub fn pixels_of(&self, cells: Rect) -> Rect {
        let start = self.first_pixel_of(cells.corner());
        let end = self.first_pixel_of(cells.corner() + cells.size());
        Rect::at(start, (end - start).max(IVec2::ONE))
    }

    fn first_pixel_of(&self, cell: IVec2) -> IVec2 {
        let limit = DVec2::splat(MAX_COORDINATE);
        (self.pixel_of(cell.as_dvec2()) - 0.5).ceil().clamp(-limit, limit).as_ivec2()
    }

    pub fn pixels_of_cell(&self, cell: IVec2) -> Rect {
        self.pixels_of(Rect::at(cell, IVec2::ONE))
    }

    pub fn visible_cells(&self) -> Rect {
        Rect::spanning(self.cell_at(IVec2::ZERO), self.cell_at(self.size - 1))
    }

    /// What lies under the pixel stays there.
    pub fn zoom_by(&mut self, steps: i32, pixel: DVec2) {
        let fixed_point = self.point_at(pixel);
        let room = f64::from(self.size.min_element().max(16));
        let zoom = self.zoom * ZOOM_STEP.powi(steps);
        self.zoom = snap_zoom(zoom.clamp(room / MAX_CELLS_ACROSS, room / MIN_CELLS_ACROSS));
        self.centre = fixed_point + (self.size.as_dvec2() / 2.0 - pixel) / self.zoom;
    }

    /// Pans as little as will bring the cell into view, with a cell to spare.
    pub fn reveal(&mut self, cell: IVec2) {
        let point = cell.as_dvec2() + 0.5;
        let reach = (self.size.as_dvec2() / self.zoom / 2.0 - 1.5).max(DVec2::ZERO);
        self.centre = self.centre.clamp(point - reach, point + reach);
    }

    /// The viewport part of the way to the other. The progress runs from 0 to 1.
    pub fn towards(&self, other: &Self, progress: f64) -> Self {
        Self {
            centre: self.centre.lerp(other.centre, progress),
            zoom: self.zoom + (other.zoom - self.zoom) * progress,
            size: self.size.as_dvec2().lerp(other.size.as_dvec2(), progress).as_ivec2(),
        }
    }
}

/// Once cells are large enough to see, they take whole pixels, or some would show wider than others.
fn snap_zoom(zoom: f64) -> f64 {
    if zoom >= 4.0 { zoom.floor() } else { zoom }
}
