//! Editing in the 3D view.

use std::f64::consts::FRAC_PI_2;
use std::time::Duration;

use glam::IVec2;

use super::EditorScreen;
use crate::app::context::Context;
use crate::app::overlay::{LargeView, Tone};
use crate::engine::game::Controls;
use crate::engine::render::Picking;
use crate::format::geometry::{Compass, Pose};

/// How far a drag across the whole view turns the player.
const RADIANS_ACROSS_THE_VIEW: f64 = 2.4;
const WALK_FOR_A_WHEEL_STEP: Duration = Duration::from_millis(160);

pub(super) fn swap_views(context: &mut Context) {
    context.show_large(match context.large_view {
        LargeView::Plan => LargeView::ThreeD,
        LargeView::ThreeD => LargeView::Plan,
    });
}

/// On the plan, up is north. While the 3D view is the large one, up is away from the player.
pub(super) fn step_for(arrow: Compass, context: &Context) -> IVec2 {
    let mut direction = arrow;
    if let (LargeView::ThreeD, Some(player)) = (context.large_view, context.shown.world.player()) {
        for _ in 0..(player.heading / FRAC_PI_2).round() as u32 {
            direction = direction.clockwise();
        }
    }
    direction.step()
}

/// `None` if there is no floor to look from.
pub(super) fn cell_under_the_pointer(context: &Context) -> Option<IVec2> {
    let world = &context.shown.world;
    world.player()?;
    let view = context.editor_layout().view;
    let camera = context.camera(view.size());
    let pointing = Picking { scene: world.scene(), clearings: world.clearings(), camera: &camera };
    Some(pointing.cell_at(context.pointer - view.corner()))
}

pub(super) fn look_around(pixels: IVec2, context: &mut Context) {
    let radians =
        RADIANS_ACROSS_THE_VIEW * pixels.as_dvec2() / f64::from(context.editor_layout().view.width.max(1));
    context.shown.world.turn_player(radians.x);
    context.shown.world.tilt_player(-radians.y);
}

pub(super) fn walk(wheel_steps: i32, context: &mut Context) {
    let controls =
        Controls { forward: f64::from(wheel_steps.signum()), is_editing: true, ..Controls::default() };
    for _ in 0..wheel_steps.abs() {
        context.shown.world.advance(WALK_FOR_A_WHEEL_STEP, controls);
    }
}

impl EditorScreen {
    pub(super) fn move_cursor_to_the_crosshair(&mut self, context: &mut Context) {
        let world = &context.shown.world;
        let Some(player) = world.player() else {
            return;
        };
        let cell = world.first_wall_or_door(player.position, player.direction()).cell;
        self.select_cell(cell, context);
        self.reveal_cursor(context);
    }

    pub(super) fn put_player_at_cursor(&self, context: &mut Context) {
        let world = &mut context.shown.world;
        match world.player() {
            Some(player) if world.grid().role(self.cursor).is_walkable() => {
                world.play_from(Pose { position: self.cursor.as_dvec2() + 0.5, ..player });
            }
            _ => context.notices.show(Tone::Plain, "The player can only stand on floor"),
        }
    }
}
