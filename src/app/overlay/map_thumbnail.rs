//! A small picture of a map: what its player first sees, with its plan over that.

use glam::IVec2;

use super::plan::Plan;
use super::plan_colors::PlanColors;
use super::{Canvas, Font, Viewport};
use crate::engine::game::World;
use crate::engine::render::{Camera, Frame, Renderer};
use crate::format::geometry::Rect;

pub fn draw_map_thumbnail(frame: &mut Frame, world: &World) {
    let size = frame.size();
    let mut plan_room = size;
    if let Some(pose) = world.player() {
        Renderer::new().draw(&world.scene(), world.clearings(), &Camera::new(pose, size, 1.0), frame);
        plan_room = size * 3 / 5;
    }
    let grid = world.grid();
    let fitted = Viewport::fit(grid.size(), 0.5, plan_room, f64::from(size.y / 12).max(1.0));
    let plan_size = ((grid.size().as_dvec2() + 1.0) * fitted.zoom).as_ivec2().clamp(IVec2::ONE, size);

    let mut font = Font::new(size, 1.0);
    let mut canvas = Canvas::new(frame, &mut font);
    let mut plan =
        Plan::new(canvas.part(Rect::at(size - plan_size, plan_size)), Viewport { size: plan_size, ..fitted });
    let colors = PlanColors::new(grid.legend(), world.look());
    plan.draw_ground(grid, &colors);
    plan.draw_things(grid, &colors, |_| false);
}
