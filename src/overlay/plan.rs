//! The map from above. The minimap, the editor and `render --plan` all draw it with this.

use glam::{DVec2, IVec2};

use super::canvas::blend;
use super::{Canvas, Viewport, theme};
use crate::check::Problem;
use crate::cub::{Cell, DoorShape, Grid, Kind, Role};
use crate::game::World;
use crate::geometry::Rect;
use crate::render::Camera;

/// From this many pixels a cell, doors, items and the spawn have shapes, and not only colours.
const SHAPES_FROM: f64 = 5.0;
const GRID_LINES_FROM: f64 = 9.0;
const GRID_LINE: (u32, u8) = (0x707888, 48);

/// Cells that have just changed on disk.
#[derive(Clone, Copy, Default)]
pub struct Flash<'a> {
    pub cells: &'a [IVec2],
    pub alpha: u8,
}

pub struct Plan<'a> {
    pub canvas: Canvas<'a>,
    pub viewport: Viewport,
}

impl Plan<'_> {
    /// `is_gone` tells the items that are taken and the doors that are open.
    pub fn cells(&mut self, grid: &Grid, wants_lines: bool, is_gone: impl Fn(IVec2) -> bool) {
        let has_lines = wants_lines && self.viewport.zoom >= GRID_LINES_FROM;
        let has_shapes = self.viewport.zoom >= SHAPES_FROM;
        let color = |cell: Cell| {
            let role = grid.legend().kind(cell).role;
            theme::cell(if has_shapes && role.has_floor() { Role::Floor } else { role })
        };
        let (frame, viewport) = (&mut self.canvas.frame, self.viewport);
        let mut last_row = None;
        for y in 0..frame.size().y {
            let row = viewport.cell_at(IVec2::new(0, y)).y;
            if last_row.replace(row) == Some(row) {
                frame.repeat_row(y as usize);
                continue;
            }
            let (cells, left, step) =
                (grid.row(row), viewport.point_at(DVec2::splat(0.5)).x, viewport.zoom.recip());
            // Counted from far to the left, so that the cast rounds down.
            const FAR: i32 = 1 << 24;
            let mut last_column = None;
            for (x, pixel) in (0..).zip(frame.row(y as usize)) {
                let column = (f64::from(FAR) + left + f64::from(x) * step) as i32 - FAR;
                *pixel = color(cells.get(column as usize).copied().unwrap_or(Cell::VOID));
                if has_lines && last_column.replace(column).is_some_and(|last| last != column) {
                    *pixel = blend(*pixel, GRID_LINE.0, GRID_LINE.1);
                }
            }
        }
        let seen = viewport.visible_cells();
        for y in seen.y..if has_lines { seen.bottom() } else { seen.y } {
            let line =
                Rect { y: viewport.pixels_of_cell(IVec2::new(0, y)).y, height: 1, ..self.canvas.rect() };
            self.canvas.tint(line, GRID_LINE.0, GRID_LINE.1);
        }
        if has_shapes {
            let seen = seen.intersect(Rect::at(IVec2::ZERO, grid.size()));
            for at in
                (seen.y..seen.bottom()).flat_map(|y| (seen.x..seen.right()).map(move |x| IVec2::new(x, y)))
            {
                if grid.role(at).has_floor() && grid.role(at) != Role::Floor {
                    self.thing(at, grid.kind(at), grid.door_shape(at), is_gone(at));
                }
            }
        } else if viewport.zoom < 1.0 {
            // Most cells are skipped, and the outer wall may be among them.
            self.canvas.outline(
                viewport.pixels_of(Rect::at(IVec2::ZERO, grid.size())).inset(-1),
                1,
                theme::DIM,
            );
        }
    }

    /// One cell, with its ground.
    pub fn cell(&mut self, at: IVec2, cell: &Kind) {
        self.canvas.fill(
            self.viewport.pixels_of_cell(at),
            theme::cell(if cell.role.has_floor() { Role::Floor } else { cell.role }),
        );
        self.thing(at, cell, DoorShape::WestToEast, false);
    }

    fn thing(&mut self, at: IVec2, cell: &Kind, shape: DoorShape, is_gone: bool) {
        let (rect, zoom) = (self.viewport.pixels_of_cell(at), self.viewport.zoom);
        let centre = rect.corner().as_dvec2() + rect.size().as_dvec2() / 2.0;
        let color = if is_gone {
            blend(theme::cell(Role::Floor), theme::cell(cell.role), 60)
        } else {
            theme::cell(cell.role)
        };
        let margin = rect.width / 3;
        match (cell.role, shape) {
            (Role::Item, _) => self.canvas.disc(centre, (zoom * 0.26).max(2.0), color),
            (Role::Door, DoorShape::WestToEast) => {
                self.canvas.fill(Rect { y: rect.y + margin, height: rect.height - 2 * margin, ..rect }, color)
            }
            (Role::Door, DoorShape::NorthToSouth) => {
                self.canvas.fill(Rect { x: rect.x + margin, width: rect.width - 2 * margin, ..rect }, color)
            }
            (Role::Door, DoorShape::Loose) => self.canvas.fill(rect.inset(margin / 3), color),
            _ => {
                if let Some(facing) = cell.facing {
                    // The ground still shows when the player's own arrow hides this one.
                    self.canvas.tint(rect, color, 70);
                    self.canvas.arrow(centre, facing.step().as_dvec2(), zoom * 0.44, color);
                }
            }
        }
    }

    pub fn flash(&mut self, flash: Flash) {
        for &cell in flash.cells {
            self.canvas.tint(self.viewport.pixels_of_cell(cell), theme::ACCENT, flash.alpha);
        }
    }

    /// The player, and the floor that they can see.
    pub fn player(&mut self, world: &World, camera: &Camera) {
        const RAYS: i32 = 64;
        let Some(player) = world.player() else { return };
        let (eye, [left, right]) = (self.viewport.pixel_of(player.position), camera.edges());
        let farthest = f64::from(self.viewport.size.max_element()) / self.viewport.zoom;
        let end = |index: i32| {
            let ray = left.lerp(right, f64::from(index) / f64::from(RAYS));
            let distance = world.first_wall_or_door(player.position, ray).distance;
            eye + ray * distance.min(farthest) * self.viewport.zoom
        };
        let fan: [DVec2; RAYS as usize + 2] =
            std::array::from_fn(|index| if index == 0 { eye } else { end(index as i32 - 1) });
        self.canvas.polygon(&fan, theme::PLAYER, 56);
        let radius = (self.viewport.zoom * 0.42).max(f64::from(self.canvas.line_height()) * 0.34);
        self.canvas.arrow(eye, player.direction(), radius + 2.5, theme::PANEL);
        self.canvas.arrow(eye, player.direction(), radius, theme::PLAYER);
    }

    /// Follows no more than `most` steps, back from the problem.
    pub fn route(&mut self, problem: &Problem, most: usize) {
        let Some(route) = &problem.route else { return };
        let width = ((self.viewport.zoom / 6.0) as i32).max(2 * self.canvas.hairline());
        let middle = |cell| self.viewport.pixels_of_cell(cell).centre() - width / 2;
        let mut from = None;
        for to in route.cells().take(most).map(middle) {
            let line = Rect::spanning(from.replace(to).unwrap_or(to), to);
            self.canvas.fill(Rect::at(line.corner(), line.size() + width - 1), theme::ERROR);
        }
    }

    pub fn problem(&mut self, problem: &Problem, is_chosen: bool) {
        const MAX_TINTED: usize = 2048;
        let color = theme::severity(problem.is_error());
        for &cell in problem.cells.iter().take(MAX_TINTED) {
            self.canvas.tint(
                self.viewport.pixels_of_cell(cell),
                color,
                if problem.is_error() { 130 } else { 70 },
            );
        }
        if let Some(&cell) = problem.cells.first() {
            self.mark(cell, color, 2 + i32::from(is_chosen));
        }
    }

    /// A frame round a cell, large enough to see at any zoom.
    pub fn mark(&mut self, cell: IVec2, color: u32, weight: i32) {
        let rect = self.viewport.pixels_of_cell(cell);
        let rect = rect.inset(((rect.width - self.canvas.line_height() * 2 / 3) / 2).min(0));
        self.canvas.outline(rect.inset(-1), weight * self.canvas.hairline() + 2, theme::cell(Role::Void));
        self.canvas.outline(rect, weight * self.canvas.hairline(), color);
    }
}
