//! Which part of the map a plan shows, and how large.

use glam::{DVec2, IVec2};

use crate::geometry::Rect;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    /// The point of the map in the middle.
    pub centre: DVec2,
    /// Pixels for each cell.
    pub zoom: f64,
    /// In pixels.
    pub size: IVec2,
}

impl Viewport {
    /// Shows the whole grid and `margin` cells round it, at no more than `most` pixels a cell.
    pub fn fit(grid: IVec2, margin: f64, size: IVec2, most: f64) -> Self {
        let room = size.max(IVec2::ONE).as_dvec2();
        // On a huge map, a few cells would be no margin at all.
        let zoom = (room / (grid.as_dvec2() + 2.0 * margin))
            .min(room * 0.97 / grid.as_dvec2())
            .min_element()
            .min(most);
        Self { centre: grid.as_dvec2() / 2.0, zoom: Self::even(zoom), size }
    }

    /// Whole pixels, where cells of two sizes would show.
    fn even(zoom: f64) -> f64 {
        if zoom >= 4.0 { zoom.floor() } else { zoom }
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

    /// The pixels of some cells. At least one.
    pub fn pixels_of(&self, cells: Rect) -> Rect {
        let [start, end] = [IVec2::ZERO, cells.size()].map(|offset| {
            (self.pixel_of((cells.corner() + offset).as_dvec2()) - 0.5)
                .ceil()
                .clamp(DVec2::splat(-1e8), DVec2::splat(1e8))
                .as_ivec2()
        });
        Rect::at(start, (end - start).max(IVec2::ONE))
    }

    pub fn pixels_of_cell(&self, cell: IVec2) -> Rect {
        self.pixels_of(Rect::at(cell, IVec2::ONE))
    }

    pub fn visible_cells(&self) -> Rect {
        Rect::spanning(self.cell_at(IVec2::ZERO), self.cell_at(self.size - 1))
    }

    /// Keeps what lies under the pixel in place.
    pub fn zoom_by(&mut self, steps: i32, pixel: DVec2) {
        let (point, room) = (self.point_at(pixel), f64::from(self.size.min_element().max(16)));
        self.zoom = Self::even((self.zoom * 1.3f64.powi(steps)).clamp(room / 40_000.0, room / 4.0));
        self.centre = point + (self.size.as_dvec2() / 2.0 - pixel) / self.zoom;
    }

    /// Pans as little as will bring the cell into view, with a cell to spare.
    pub fn reveal(&mut self, cell: IVec2) {
        let (point, reach) =
            (cell.as_dvec2() + 0.5, (self.size.as_dvec2() / self.zoom / 2.0 - 1.5).max(DVec2::ZERO));
        self.centre = self.centre.clamp(point - reach, point + reach);
    }

    /// Part of the way from this viewport to the other.
    pub fn towards(&self, other: &Self, part: f64) -> Self {
        Self {
            centre: self.centre.lerp(other.centre, part),
            zoom: self.zoom + (other.zoom - self.zoom) * part,
            size: self.size.as_dvec2().lerp(other.size.as_dvec2(), part).as_ivec2(),
        }
    }
}
