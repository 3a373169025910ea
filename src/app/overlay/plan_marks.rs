//! What is drawn over a plan's cells: the player, problems, and the frames around single cells.

use glam::{DVec2, IVec2};

use super::plan::Plan;
use super::theme;
use crate::check::Problem;
use crate::engine::game::World;
use crate::engine::render::Camera;
use crate::format::cub::Role;
use crate::format::geometry::Rect;

/// The player's field of view is traced with this many rays.
const SIGHT_RAYS: usize = 65;
const MAX_TINTED_CELLS: usize = 2048;

/// The cells that have just changed on disk.
#[derive(Clone, Copy, Default)]
pub struct Flash<'a> {
    pub cells: &'a [IVec2],
    pub alpha: u8,
}

/// The values are thicknesses, in hairlines.
#[derive(Clone, Copy)]
pub enum Weight {
    Light = 1,
    Normal = 2,
    Bold = 3,
    Heavy = 4,
}

impl Plan<'_> {
    pub fn draw_flash(&mut self, flash: Flash) {
        for &cell in flash.cells {
            self.tint_cell(cell, theme::ACCENT, flash.alpha);
        }
    }

    pub fn tint_cell(&mut self, cell: IVec2, color: u32, alpha: u8) {
        self.canvas.tint(self.viewport.pixels_of_cell(cell), color, alpha);
    }

    /// Draws the player, and the floor that they can see.
    pub fn draw_player(&mut self, world: &World, camera: &Camera) {
        let Some(player) = world.player() else {
            return;
        };
        let eye = self.viewport.pixel_of(player.position);
        let [leftmost_ray, rightmost_ray] = camera.edges();
        let farthest = f64::from(self.viewport.size.max_element()) / self.viewport.zoom;
        let mut fan = [eye; SIGHT_RAYS + 1];
        for (index, corner) in fan[1..].iter_mut().enumerate() {
            let ray = leftmost_ray.lerp(rightmost_ray, index as f64 / (SIGHT_RAYS - 1) as f64);
            let distance = world.first_wall_or_door(player.position, ray).distance;
            *corner += ray * distance.min(farthest) * self.viewport.zoom;
        }
        self.canvas.polygon(&fan, theme::PLAYER, 56);
        let radius = (self.viewport.zoom * 0.42).max(f64::from(self.canvas.line_height()) * 0.34);
        self.draw_outlined_arrow(player.position, player.direction(), radius, theme::PLAYER);
    }

    pub fn draw_outlined_arrow(&mut self, point: DVec2, direction: DVec2, radius: f64, color: u32) {
        let centre = self.viewport.pixel_of(point);
        self.canvas.arrow(centre, direction, radius + 2.5, theme::PANEL);
        self.canvas.arrow(centre, direction, radius, color);
    }

    /// Draws the path to a leak or a trap, from there back towards the spawn.
    pub fn draw_route(&mut self, problem: &Problem, max_steps: usize) {
        let Some(route) = &problem.route else {
            return;
        };
        let thickness = ((self.viewport.zoom / 6.0) as i32).max(2 * self.canvas.hairline());
        let mut before: Option<(IVec2, IVec2)> = None;
        for cell in route.cells().take(max_steps) {
            let pixel = self.viewport.pixels_of_cell(cell).centre() - thickness / 2;
            // The jump of a teleporter is not drawn.
            let neighbour = before.filter(|(other, _)| (*other - cell).abs().element_sum() == 1);
            let step = Rect::spanning(neighbour.map_or(pixel, |(_, pixel)| pixel), pixel);
            self.canvas
                .fill(Rect::at(step.corner(), step.size() + thickness - 1), theme::of_problem(problem));
            before = Some((cell, pixel));
        }
    }

    pub fn draw_problem(&mut self, problem: &Problem, weight: Weight) {
        let color = theme::of_problem(problem);
        let alpha = if problem.is_error() { 130 } else { 70 };
        for &cell in problem.cells.iter().take(MAX_TINTED_CELLS) {
            self.tint_cell(cell, color, alpha);
        }
        if let Some(&cell) = problem.cells.first() {
            self.frame_cell(cell, color, weight);
        }
    }

    /// The frame is large enough to see at any zoom.
    pub fn frame_cell(&mut self, cell: IVec2, color: u32, weight: Weight) {
        let cell_rect = self.viewport.pixels_of_cell(cell);
        let smallest_side = self.canvas.line_height() * 2 / 3;
        let rect = cell_rect.inset(((cell_rect.width - smallest_side) / 2).min(0));
        let thickness = weight as i32 * self.canvas.hairline();
        self.canvas.outline(rect.inset(-1), thickness + 2, theme::of_role(Role::Void));
        self.canvas.outline(rect, thickness, color);
    }

    pub fn draw_selection(&mut self, cells: Rect) {
        let rect = self.viewport.pixels_of(cells);
        self.canvas.tint(rect, theme::ACCENT, 56);
        self.canvas.outline(rect, self.canvas.hairline(), theme::ACCENT);
    }
}
