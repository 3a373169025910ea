//! The cells of a map, from above. The minimap, the editor and `render --plan` all draw them with this.

use glam::{DVec2, IVec2};

use super::canvas::blend;
use super::plan_colors::PlanColors;
use super::{Canvas, Viewport, theme};
use crate::format::cub::{Cell, DoorShape, Grid, Kind, Role, Run};
use crate::format::geometry::Rect;

/// From this many pixels a cell, doors, items, props and the spawn have shapes, and not only colours.
const ZOOM_FOR_SHAPES: f64 = 5.0;
const ZOOM_FOR_GRID_LINES: f64 = 9.0;
const GRID_LINE_ALPHA: u8 = 48;
/// An item that is taken, or a door that is open, shows only this much.
const FADED_ALPHA: u8 = 60;

pub struct Plan<'a> {
    pub(super) canvas: Canvas<'a>,
    pub(super) viewport: Viewport,
}

impl<'a> Plan<'a> {
    pub fn new(canvas: Canvas<'a>, viewport: Viewport) -> Self {
        Self { canvas, viewport }
    }

    pub(super) fn has_shapes(&self) -> bool {
        self.viewport.zoom >= ZOOM_FOR_SHAPES
    }

    /// Fills the whole plan with walls, floor and void. If it is too small for shapes, things are a colour here too.
    pub fn draw_ground(&mut self, grid: &Grid, colors: &PlanColors) {
        self.draw_ground_with_line_alpha(grid, colors, 0);
    }

    pub fn draw_ground_with_grid_lines(&mut self, grid: &Grid, colors: &PlanColors) {
        if self.viewport.zoom < ZOOM_FOR_GRID_LINES {
            self.draw_ground(grid, colors);
            return;
        }
        self.draw_ground_with_line_alpha(grid, colors, GRID_LINE_ALPHA);
        let visible = self.viewport.visible_cells();
        for y in visible.y..visible.bottom() {
            let top = self.viewport.pixels_of_cell(IVec2::new(0, y)).y;
            self.canvas.tint(
                Rect { y: top, height: 1, ..self.canvas.rect() },
                theme::GRID_LINE,
                GRID_LINE_ALPHA,
            );
        }
    }

    fn draw_ground_with_line_alpha(&mut self, grid: &Grid, colors: &PlanColors, line_alpha: u8) {
        let ground_colors = colors.of_the_ground(grid.legend());
        let colors = if self.has_shapes() { &ground_colors } else { colors };
        let mut row_above = None;
        for pixel_y in 0..self.canvas.rect().height {
            let y = self.viewport.cell_at(IVec2::new(0, pixel_y)).y;
            if row_above == Some(y) {
                self.canvas.frame.repeat_row(pixel_y as usize);
                continue;
            }
            row_above = Some(y);
            draw_row(
                self.canvas.frame.row(pixel_y as usize),
                grid.row(y),
                &self.viewport,
                colors,
                line_alpha,
            );
        }
        if self.viewport.zoom < 1.0 {
            // Most cells are skipped, and the outer wall may be among them.
            let whole_map = self.viewport.pixels_of(Rect::at(IVec2::ZERO, grid.size()));
            self.canvas.outline(whole_map.inset(-1), 1, theme::DIM);
        }
    }

    /// Draws the doors, items, props and spawns.
    pub fn draw_things(&mut self, grid: &Grid, colors: &PlanColors, is_faded: impl Fn(IVec2) -> bool) {
        if !self.has_shapes() {
            return;
        }
        for at in self.visible_cells_of(grid) {
            let kind = grid.kind(at);
            if !kind.role.has_floor() || kind.role == Role::Floor {
                continue;
            }
            let mut color = colors.of(grid.get(at));
            if is_faded(at) {
                color = blend(theme::of_role(Role::Floor), color, FADED_ALPHA);
            }
            self.draw_thing(at, kind, grid.door_shape(at), color);
        }
    }

    /// Where there is room, writes each declared kind's symbol on its cells, since two textures may be alike in colour.
    pub fn draw_declared_symbols(&mut self, grid: &Grid) {
        let character = self.canvas.character_size();
        let has_room = self.viewport.zoom >= f64::from(character.y);
        if !has_room || !grid.legend().kinds().iter().any(|kind| kind.is_declared) {
            return;
        }
        for at in self.visible_cells_of(grid) {
            let kind = grid.kind(at);
            if kind.is_declared {
                let color = if kind.role == Role::Floor { theme::DIM } else { theme::PANEL };
                self.canvas.text(
                    self.viewport.pixels_of_cell(at).centre() - character / 2,
                    color,
                    kind.symbol,
                );
            }
        }
    }

    pub(super) fn visible_cells_of(&self, grid: &Grid) -> impl Iterator<Item = IVec2> + use<> {
        self.viewport.visible_cells().intersect(grid.rect()).points()
    }

    /// The grid grows only when the stroke ends.
    pub fn draw_stroke_beyond_the_grid(&mut self, stroke: &[Run], grid: &Grid, colors: &PlanColors) {
        for run in stroke {
            let cell = grid.legend().cell_of(run.symbol);
            let in_view =
                Rect::at(run.start, IVec2::new(run.length, 1)).intersect(self.viewport.visible_cells());
            if in_view.is_empty() || in_view == in_view.intersect(grid.rect()) {
                continue;
            }
            if !self.has_shapes() {
                self.canvas.fill(self.viewport.pixels_of(in_view), colors.of(cell));
                continue;
            }
            for at in run.cells().filter(|&at| in_view.contains(at) && !grid.contains(at)) {
                self.draw_cell(at, grid.legend().kind(cell), colors.of(cell));
            }
        }
    }

    /// Draws one cell with its ground, whether or not the grid has it.
    pub fn draw_cell(&mut self, at: IVec2, kind: &Kind, color: u32) {
        let rect = self.viewport.pixels_of_cell(at);
        if !kind.role.has_floor() || kind.role == Role::Floor {
            self.canvas.fill(rect, color);
            return;
        }
        self.canvas.fill(rect, theme::of_role(Role::Floor));
        self.draw_thing(at, kind, DoorShape::WestToEast, color);
    }

    pub(super) fn draw_thing(&mut self, at: IVec2, kind: &Kind, door_shape: DoorShape, color: u32) {
        let rect = self.viewport.pixels_of_cell(at);
        let centre = rect.corner().as_dvec2() + rect.size().as_dvec2() / 2.0;
        let zoom = self.viewport.zoom;
        // A declared kind's shape is larger, to hold its symbol.
        let item_radius = if kind.is_declared { zoom * 0.36 } else { zoom * 0.26 };
        let door_margin = if kind.is_declared { rect.width / 5 } else { rect.width / 3 };
        match kind.role {
            Role::Item => self.canvas.disc(centre, item_radius.max(2.0), color),
            Role::Prop => self.canvas.diamond(centre, zoom * 0.46, color),
            Role::SolidProp => self.canvas.fill(rect.inset(rect.width / 6), color),
            Role::Door => self.canvas.fill(door_rect(rect, door_shape, door_margin), color),
            _ => {}
        }
        if let Some(facing) = kind.facing {
            // The tint still shows when the player's own arrow hides this one.
            self.canvas.tint(rect, color, 70);
            self.canvas.arrow(centre, facing.step().as_dvec2(), zoom * 0.44, color);
        }
    }
}

fn draw_row(pixels: &mut [u32], cells: &[Cell], viewport: &Viewport, colors: &PlanColors, line_alpha: u8) {
    // Columns are counted from far to the left, so that the cast rounds down, which is faster than `floor`.
    const FAR_LEFT: i32 = 1 << 24;
    let first_point = f64::from(FAR_LEFT) + viewport.point_at(DVec2::splat(0.5)).x;
    let cells_per_pixel = viewport.zoom.recip();
    let column_at = |pixel_x: i32| (first_point + f64::from(pixel_x) * cells_per_pixel) as i32 - FAR_LEFT;
    let mut column_before = column_at(0);
    for (pixel_x, pixel) in (0..).zip(pixels) {
        let column = column_at(pixel_x);
        *pixel = colors.of(cells.get(column as usize).copied().unwrap_or(Cell::VOID));
        if line_alpha > 0 && column != column_before {
            *pixel = blend(*pixel, theme::GRID_LINE, line_alpha);
        }
        column_before = column;
    }
}

fn door_rect(cell: Rect, shape: DoorShape, margin: i32) -> Rect {
    match shape {
        DoorShape::WestToEast => Rect { y: cell.y + margin, height: cell.height - 2 * margin, ..cell },
        DoorShape::NorthToSouth => Rect { x: cell.x + margin, width: cell.width - 2 * margin, ..cell },
        DoorShape::Loose => cell.inset(margin / 3),
    }
}

/// Draws one cell as the plan would.
pub(super) fn draw_cell_icon(canvas: &mut Canvas, icon: Rect, kind: &Kind) {
    let one_cell = Viewport { centre: DVec2::splat(0.5), zoom: f64::from(icon.width), size: icon.size() };
    Plan::new(canvas.part(icon), one_cell).draw_cell(IVec2::ZERO, kind, theme::of_role(kind.role));
}
