//! The plan in the corner. It shows a small map whole, and follows the player on a large one.

use glam::{DVec2, IVec2};

use super::plan::{Flash, Plan};
use super::{Canvas, Viewport, theme};
use crate::game::World;
use crate::geometry::Rect;
use crate::render::Camera;

/// The most cells that it shows across.
const SPAN: f64 = 36.0;

#[derive(Clone, Copy)]
pub struct Minimap {
    pub rect: Rect,
    pub viewport: Viewport,
}

impl Minimap {
    pub fn new(frame: IVec2, line_height: i32, world: &World) -> Self {
        let (side, margin) = ((frame.y * 27 / 100).min(frame.x * 22 / 100), line_height / 2);
        let grid = world.grid().size().as_dvec2();
        let zoom = Viewport::fit(world.grid().size(), 0.5, IVec2::splat(side), f64::from(line_height)).zoom;
        let zoom = zoom.max((f64::from(side) / SPAN).floor()).max(1.0);
        let size = ((grid + 1.0) * zoom).as_ivec2().max(IVec2::splat(side / 3)).min(IVec2::splat(side));
        let slack = ((grid + 1.0 - size.as_dvec2() / zoom) / 2.0).max(DVec2::ZERO);
        let centre = world
            .player()
            .map_or(grid / 2.0, |player| player.position.clamp(grid / 2.0 - slack, grid / 2.0 + slack));
        Self {
            rect: Rect::at(IVec2::new(frame.x - margin - size.x, margin), size),
            viewport: Viewport { centre, zoom, size },
        }
    }

    /// Part of the way to the editor's plan.
    pub fn grown(self, rect: Rect, viewport: &Viewport, part: f64) -> Self {
        let viewport = self.viewport.towards(viewport, part);
        let corner = self.rect.corner().as_dvec2().lerp(rect.corner().as_dvec2(), part).as_ivec2();
        Self { rect: Rect::at(corner, viewport.size), viewport }
    }

    pub fn draw(&self, canvas: &mut Canvas, world: &World, camera: &Camera, flash: Flash) {
        let (scene, border) = (world.scene(), canvas.hairline());
        canvas.outline(self.rect.inset(-border), border, theme::RAISED);
        let mut plan = Plan { canvas: canvas.part(self.rect), viewport: self.viewport };
        plan.cells(scene.grid, false, |at| {
            scene.taken.contains(&at) || scene.doors.get(&at).is_some_and(|&open| open > 0.5)
        });
        plan.flash(flash);
        plan.player(world, camera);
    }
}
