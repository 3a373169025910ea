//! The plan in the corner. It shows a small map whole, and follows the player on a large one.

use glam::{DVec2, IVec2};

use super::plan::Plan;
use super::plan_colors::PlanColors;
use super::{Canvas, Flash, LinkMarks, Viewport, theme};
use crate::engine::game::World;
use crate::engine::render::{Camera, wall_beside};
use crate::format::cub::Role;
use crate::format::geometry::{Compass, Rect};

const MAX_CELLS_ACROSS: f64 = 36.0;
const MARGIN_IN_CELLS: f64 = 0.5;

#[derive(Clone, Copy)]
pub struct Minimap {
    pub rect: Rect,
    viewport: Viewport,
}

impl Minimap {
    pub fn new(frame_size: IVec2, line_height: i32, world: &World) -> Self {
        let longest_side = (frame_size.y * 27 / 100).min(frame_size.x * 22 / 100);
        let room = IVec2::splat(longest_side);
        let zoom_that_fits =
            Viewport::fit(world.grid().size(), MARGIN_IN_CELLS, room, f64::from(line_height)).zoom;
        let zoom = zoom_that_fits.max((f64::from(longest_side) / MAX_CELLS_ACROSS).floor()).max(1.0);

        let grid_size = world.grid().size().as_dvec2();
        let with_margin = grid_size + 2.0 * MARGIN_IN_CELLS;
        let size = (with_margin * zoom).as_ivec2().max(room / 3).min(room);
        // The centre follows the player only as far as there is more of the map to show.
        let middle = grid_size / 2.0;
        let reach = ((with_margin - size.as_dvec2() / zoom) / 2.0).max(DVec2::ZERO);
        let centre =
            world.player().map_or(middle, |player| player.position.clamp(middle - reach, middle + reach));

        let margin = line_height / 2;
        let rect = Rect::at(IVec2::new(frame_size.x - margin - size.x, margin), size);
        Self { rect, viewport: Viewport { centre, zoom, size } }
    }

    /// The minimap part of the way to the editor's plan. The progress runs from 0 to 1.
    pub fn grown_towards(self, plan_rect: Rect, plan_viewport: &Viewport, progress: f64) -> Self {
        let viewport = self.viewport.towards(plan_viewport, progress);
        let corner = self.rect.corner().as_dvec2().lerp(plan_rect.corner().as_dvec2(), progress);
        Self { rect: Rect::at(corner.as_ivec2(), viewport.size), viewport }
    }

    pub fn draw(&self, canvas: &mut Canvas, world: &World, camera: &Camera, flash: Flash) {
        let mut plan = self.draw_cells(canvas, world);
        plan.draw_flash(flash);
        plan.draw_player(world, camera);
    }

    pub fn draw_as_far_as_explored(&self, canvas: &mut Canvas, world: &World, camera: &Camera) {
        let mut plan = self.draw_cells(canvas, world);
        let cells = self.viewport.visible_cells();
        for y in cells.y..cells.bottom() {
            let mut start_of_the_run = cells.x;
            for x in cells.x..=cells.right() {
                if x < cells.right() && !world.has_seen(IVec2::new(x, y)) {
                    continue;
                }
                if x > start_of_the_run {
                    let unseen = Rect::new(start_of_the_run, y, x - start_of_the_run, 1);
                    plan.canvas.fill(self.viewport.pixels_of(unseen), theme::of_role(Role::Void));
                }
                start_of_the_run = x + 1;
            }
        }
        plan.draw_player(world, camera);
    }

    fn draw_cells<'a>(&self, canvas: &'a mut Canvas, world: &World) -> Plan<'a> {
        let border = canvas.hairline();
        canvas.outline(self.rect.inset(-border), border, theme::RAISED);
        let scene = world.scene();
        let grid = world.grid();
        let is_taken = |at| grid.role(at) == Role::Item && scene.taken.contains(&at);
        let is_taken_or_open = |at| is_taken(at) || scene.doors.get(&at).is_some_and(|&open| open > 0.5);
        let colors = PlanColors::new(world.grid().legend(), world.look());
        let mut plan = Plan::new(canvas.part(self.rect), self.viewport);
        plan.draw_ground(world.grid(), &colors);
        plan.draw_things(world.grid(), &colors, is_taken_or_open);
        if grid.legend().kinds().iter().any(|kind| kind.behavior.secret) {
            let visible = self.viewport.visible_cells().intersect(grid.rect());
            for at in visible.points().filter(|&at| world.is_hidden(at)) {
                let is_seen_from_the_side =
                    [IVec2::X, IVec2::NEG_X].into_iter().any(|step| grid.role(at + step).has_floor());
                let wall =
                    wall_beside(grid, at, if is_seen_from_the_side { Compass::East } else { Compass::North });
                plan.canvas.fill(self.viewport.pixels_of_cell(at), colors.of(wall));
            }
        }
        plan
    }

    pub fn draw_text_cursor(&self, canvas: &mut Canvas, link: LinkMarks) {
        link.draw_on_plan(&mut Plan::new(canvas.part(self.rect), self.viewport));
    }
}
