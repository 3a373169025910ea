//! Lets time pass, and moves the player as the controls say.

use std::f64::consts::TAU;
use std::time::Duration;
use std::vec::Drain;

use glam::{DVec2, IVec2};

use super::World;
use crate::engine::game::body::{self, Obstacle};
use crate::engine::game::momentum::Momentum;
use crate::engine::game::{Controls, Fairness, Happening, What};
use crate::format::cub::Role;
use crate::format::geometry::Pose;
use crate::level::project::Walking;

/// The longest time that one frame moves the player, so that a stall does not cause a jump.
pub(in crate::engine::game) const MAX_MOVE_TIME: Duration = Duration::from_millis(250);
/// The distance between footsteps, in cells.
const STRIDE: f64 = 1.3;
/// The pickup distance from an item's centre. A player cannot pass an item in a corridor, or take one through a corner.
const ITEM_REACH: f64 = 0.6;

impl World {
    /// Advances the game by `elapsed`, with these controls held. Returns what has happened since the last call.
    pub fn advance(&mut self, elapsed: Duration, controls: Controls) -> Drain<'_, Happening> {
        self.animation_time += elapsed;
        self.doors.advance(elapsed.as_secs_f64());
        if !controls.is_editing {
            self.score.advance_clock(elapsed);
            // The player may be standing in the cell of a door that has just opened.
            self.enter_own_cell();
        }
        let seconds = elapsed.min(MAX_MOVE_TIME).as_secs_f64();
        // Half the turn comes before the step and half after, so that the path does not depend on the frame rate.
        let half_turn = controls.turn_speed() * seconds / 2.0;
        self.turn_player(half_turn);
        self.walk(seconds, controls);
        self.turn_player(half_turn);
        self.tilt_player(controls.tilt_speed() * seconds);
        self.happenings.drain(..)
    }

    pub fn stop_player(&mut self) {
        self.momentum = Momentum::default();
    }

    pub fn has_momentum(&self) -> bool {
        !self.momentum.is_zero()
    }

    /// Turns the player. A positive angle is clockwise.
    pub fn turn_player(&mut self, radians: f64) {
        if let Some(player) = &mut self.player {
            player.heading = (player.heading + radians).rem_euclid(TAU);
        }
    }

    /// Tilts the view. A positive angle is up.
    pub fn tilt_player(&mut self, radians: f64) {
        if let Some(player) = &mut self.player {
            player.pitch = (player.pitch + radians).clamp(-Pose::STEEPEST_PITCH, Pose::STEEPEST_PITCH);
        }
    }

    /// Returns the next movement, as (forward, right) relative to the player.
    fn next_motion(&mut self, seconds: f64, controls: Controls) -> DVec2 {
        if self.level.setup.walking == Walking::Instant || controls.is_editing {
            self.stop_player();
            return controls.velocity() * seconds;
        }
        self.momentum.advance(controls.velocity(), seconds)
    }

    fn walk(&mut self, seconds: f64, controls: Controls) {
        let motion = self.next_motion(seconds, controls);
        let Some(mut player) = self.player else { return };
        let teleports_before = self.teleport_count;
        for step in body::short_steps(player.direction().rotate(motion)) {
            let start = player.position;
            player.position = body::take_step(start, step, |cell| self.obstacle_in(cell, controls));
            self.player = Some(player);
            if controls.is_editing {
                self.score.lower_fairness_to(Fairness::ShortCut);
                self.underfoot = player.cell();
                continue;
            }
            self.count_footsteps(start.distance(player.position));
            self.enter_own_cell();
            if self.teleport_count != teleports_before {
                return;
            }
            self.take_items_near(player.position);
        }
    }

    fn obstacle_in(&self, cell: IVec2, controls: Controls) -> Option<Obstacle> {
        if !self.grid().role(cell).is_walkable() {
            return Some(Obstacle::whole_cell(cell));
        }
        if !controls.is_editing && self.is_shut_door(cell) {
            return Some(Obstacle::door(self.grid(), cell));
        }
        None
    }

    pub(super) fn is_shut_door(&self, cell: IVec2) -> bool {
        self.grid().role(cell) == Role::Door && !self.doors.is_fully_open(cell)
    }

    fn count_footsteps(&mut self, distance: f64) {
        self.distance_since_footstep += distance;
        if self.distance_since_footstep >= STRIDE {
            self.distance_since_footstep -= STRIDE;
            self.happenings.push(What::Footstep.at(self.underfoot));
        }
    }

    /// Brings `underfoot` up to the player one side at a time, so that no teleporter is passed by its corner.
    fn enter_own_cell(&mut self) {
        while let Some(own_cell) = self.player.map(Pose::cell)
            && own_cell != self.underfoot
            && !self.is_shut_door(own_cell)
        {
            let is_in_the_column = own_cell.x == self.underfoot.x;
            self.underfoot = if is_in_the_column { own_cell } else { self.underfoot.with_x(own_cell.x) };
            self.act(self.underfoot);
        }
    }

    /// Taking an item from a teleporter, or one that is a teleporter, would skip a step that the proof counts on.
    fn take_items_near(&mut self, position: DVec2) {
        for offset in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y] {
            let cell = self.underfoot + offset;
            let is_near = offset == IVec2::ZERO || position.distance(cell.as_dvec2() + 0.5) < ITEM_REACH;
            if is_near
                && self.has_item(cell)
                && !self.is_teleporter(cell)
                && !self.is_teleporter(self.underfoot)
            {
                self.act(cell);
            }
        }
    }
}
