//! What shows, on a map with a look or a puzzle, that an item has been taken or that a door is at work.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, IVec2};

use super::plan_colors::PlanColors;
use super::{Canvas, theme};
use crate::engine::game::{DoorState, World};
use crate::format::geometry::Rect;

const GLOW_BANDS: i32 = 20;
const GLOW_ALPHA: f64 = 150.0;
const SPARK_COUNT: u32 = 14;

/// An item that has just been taken.
#[derive(Clone, Copy)]
pub struct Pickup {
    pub cell: IVec2,
    /// How far the effect has come, from 0 to 1.
    pub progress: f64,
}

impl Pickup {
    /// The view's edges glow in the item's colour, and sparks fly to the count of items.
    pub fn draw(self, canvas: &mut Canvas, world: &World) {
        let color = PlanColors::new(world.grid().legend(), world.look()).of(world.grid().get(self.cell));
        self.draw_glow(canvas, color);
        self.draw_sparks(canvas, color);
    }

    fn draw_glow(self, canvas: &mut Canvas, color: u32) {
        let thickness = (canvas.line_height() / 6).max(1);
        for band in 0..GLOW_BANDS {
            let strength = (1.0 - self.progress) * (1.0 - f64::from(band) / f64::from(GLOW_BANDS));
            let outer = canvas.rect().inset(band * thickness);
            let inner = outer.inset(thickness);
            for side in [
                Rect { height: thickness, ..outer },
                Rect { y: inner.bottom(), height: thickness, ..outer },
                Rect { x: outer.x, width: thickness, ..inner },
                Rect { x: inner.right(), width: thickness, ..inner },
            ] {
                canvas.tint(side, color, (strength * strength * GLOW_ALPHA) as u8);
            }
        }
    }

    fn draw_sparks(self, canvas: &mut Canvas, color: u32) {
        let line_height = f64::from(canvas.line_height());
        let start = canvas.rect().size().as_dvec2() * DVec2::new(0.5, 0.72);
        let count_of_items = DVec2::splat(1.2 * line_height);
        for spark in 0..SPARK_COUNT {
            let variety = f64::from(spark % 3);
            let direction = DVec2::from_angle(TAU * f64::from(spark) / f64::from(SPARK_COUNT));
            let burst = direction * (4.0 + 2.0 * variety) * line_height * (PI * self.progress.sqrt()).sin();
            let centre = start.lerp(count_of_items, self.progress.powf(2.0 + 0.4 * variety)) + burst;
            let radius = line_height * (0.62 - 0.12 * variety) * (1.0 - 0.6 * self.progress);
            canvas.diamond(centre, radius, color);
            canvas.diamond(centre, radius * 0.45, theme::TEXT);
        }
    }
}

/// Two arrows beside the crosshair say that a door is within reach. They light up, and part with it, as it moves.
pub(super) fn draw_door_arrows(canvas: &mut Canvas, door: DoorState) {
    let line_height = f64::from(canvas.line_height());
    let centre = canvas.rect().centre().as_dvec2() + 0.5;
    let (color, radius) =
        if door.is_moving { (theme::ACCENT, 0.55 * line_height) } else { (theme::TEXT, 0.35 * line_height) };
    for side in [DVec2::NEG_X, DVec2::X] {
        let place = centre + side * line_height * (1.0 + 1.6 * door.openness);
        let direction = if door.opens { side } else { -side };
        canvas.arrow(place, direction, radius + 2.5, theme::PANEL);
        canvas.arrow(place, direction, radius, color);
    }
}
