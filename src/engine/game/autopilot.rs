//! Plays the level's solution with the controls that a player has.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;
use std::time::Duration;

use glam::{DVec2, IVec2};

use super::controls::{TURN_RADIANS_PER_SECOND, WALK_CELLS_PER_SECOND};
use super::world::MAX_MOVE_TIME;
use super::{Controls, World};
use crate::check::{Action, Walk};
use crate::format::cub::Role;
use crate::format::geometry::{Pose, Rect};
use crate::level::Level;

/// The most cells of the path that one straight line replaces.
const MAX_LINE_LENGTH: usize = 16;
/// The next line starts this far from a cell's centre, which leaves room to coast inside the cell.
const ARRIVAL_DISTANCE: f64 = 0.3;
/// The view starts to turn this far before a bend.
const BEND_DISTANCE: f64 = 1.1;
/// A turn closes this many times its remaining angle in a second, so it ends gently.
const TURN_RATE: f64 = 7.0;
/// As a multiple of the speed of the arrow keys.
const MAX_TURN: f64 = 1.3;
/// Walking slows as the view lags, and stops at this angle in radians.
const ANGLE_TO_STOP: f64 = 1.7;
/// A switch is used once the view is within this angle of it, in radians.
const FACING: f64 = 0.1;
/// The time that a watcher gets to see the start, a used switch or the end of a teleport.
const PAUSE_SECONDS: f64 = 0.6;

/// What a player would do in one frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Move {
    pub controls: Controls,
    /// The key that uses what is ahead is pressed, before the controls are held.
    pub uses: bool,
}

/// A cell of the path to walk to in a straight line.
#[derive(Clone, Copy)]
struct Stop {
    /// An index into the path.
    index: usize,
    /// The path's step that is done there, if it uses a switch or teleports, as an index into the steps.
    step: Option<usize>,
}

pub struct Autopilot {
    level: Arc<Level>,
    stop: Option<Stop>,
    /// The stop after that, for the view to turn to.
    next_stop: Option<Stop>,
    teleport_count: usize,
    seconds_to_wait: f64,
}

impl Autopilot {
    /// Restarts the level. If it has no solution, this leaves it alone and says why.
    pub fn start(world: &mut World) -> Result<Self, String> {
        let level = world.level().clone();
        level.solution()?;
        world.restart();
        world.mark_run_as_watched();
        let teleport_count = world.teleport_count();
        let mut autopilot =
            Self { level, stop: None, next_stop: None, teleport_count, seconds_to_wait: PAUSE_SECONDS };
        autopilot.next_stop = Some(autopilot.stop_at(0, 0));
        autopilot.advance_to_next_stop();
        Ok(autopilot)
    }

    fn walk(&self) -> &Walk {
        self.level.proof.solution().expect("an autopilot starts only with a solution")
    }

    /// Returns what to do for the next `elapsed`, or `None` once the solution is played or the level has changed.
    pub fn steer(&mut self, world: &World, elapsed: Duration) -> Option<Move> {
        if world.progress().is_complete() || !Arc::ptr_eq(&self.level, world.level()) {
            return None;
        }
        let player = world.player()?;
        let seconds = elapsed.min(MAX_MOVE_TIME).as_secs_f64();
        if self.teleport_count != world.teleport_count() {
            self.teleport_count = world.teleport_count();
            self.seconds_to_wait = PAUSE_SECONDS;
            self.advance_to_next_stop();
        }
        if self.seconds_to_wait > 0.0 || seconds == 0.0 {
            self.seconds_to_wait -= seconds;
            return Some(Move::default());
        }
        while self.stop?.step.is_none() && self.has_arrived(self.stop?, world, player) {
            self.advance_to_next_stop();
        }
        let stop = self.stop?;
        let cell = self.walk().path[stop.index];
        let switch = stop.step.map(|step| self.walk().steps[step]).filter(|step| step.action == Action::Use);
        if let Some(switch) = switch
            && self.has_arrived(stop, world, player)
        {
            return Some(self.use_switch(switch.cell, world, player, seconds));
        }
        let must_open = world.door(cell).is_some_and(|door| door.is_shut_or_shutting());
        let view = if must_open { centre_of(cell) } else { self.point_to_look_at(stop, player) };
        Some(Move {
            controls: controls_for(player, centre_of(cell), view, seconds),
            uses: must_open && world.cell_ahead() == Some(cell),
        })
    }

    fn has_arrived(&self, stop: Stop, world: &World, player: Pose) -> bool {
        let cell = self.walk().path[stop.index];
        world.underfoot() == cell && player.position.distance(centre_of(cell)) < ARRIVAL_DISTANCE
    }

    fn use_switch(&mut self, switch: IVec2, world: &World, player: Pose, seconds: f64) -> Move {
        let angle = player.direction().angle_to(centre_of(switch) - player.position);
        if angle.abs() > FACING || world.cell_ahead() != Some(switch) {
            let controls = controls_for(player, centre_of(world.underfoot()), centre_of(switch), seconds);
            return Move { controls, uses: false };
        }
        // After a switch that teleports, the teleport itself moves on to the next stop.
        if world.puzzle().effect_at(switch).target.is_none() {
            self.seconds_to_wait = PAUSE_SECONDS;
            self.advance_to_next_stop();
        }
        Move { uses: true, ..Move::default() }
    }

    /// Looks around a bend before reaching it, but not back the way that it came.
    fn point_to_look_at(&self, stop: Stop, player: Pose) -> DVec2 {
        let centre = centre_of(self.walk().path[stop.index]);
        let (None, Some(next)) = (stop.step, self.next_stop) else { return centre };
        let onwards = (centre_of(self.walk().path[next.index]) - centre).normalize_or_zero();
        let way = centre - player.position;
        if onwards == DVec2::ZERO || way.angle_to(onwards).abs() > FRAC_PI_2 * 1.2 {
            return centre;
        }
        centre + onwards * (BEND_DISTANCE - way.length()).max(0.0)
    }

    fn advance_to_next_stop(&mut self) {
        self.stop = self.next_stop;
        self.next_stop = self.stop.and_then(|stop| self.stop_after(stop));
    }

    /// The stop at this cell of the path, with its first use or teleport from `first_step` on.
    fn stop_at(&self, index: usize, first_step: usize) -> Stop {
        let steps = &self.walk().steps;
        let first = steps.partition_point(|step| step.index < index).max(first_step);
        let mut here = (first..steps.len()).take_while(|&step| steps[step].index == index);
        let step = here.find(|&step| matches!(steps[step].action, Action::Use | Action::Teleport { .. }));
        Stop { index, step }
    }

    fn stop_after(&self, stop: Stop) -> Option<Stop> {
        let Walk { path, steps } = self.walk();
        if let Some(step) = stop.step {
            let teleports = self.level.puzzle().effect_at(steps[step].cell).target.is_some();
            return Some(if teleports {
                self.stop_at(stop.index + 1, 0)
            } else {
                self.stop_at(stop.index, step + 1)
            });
        }
        let mut end = stop.index + 1;
        path.get(end)?;
        while end + 1 < path.len() && !self.must_stop_at(end) && self.is_clear(stop.index, end + 1) {
            end += 1;
        }
        Some(self.stop_at(end, 0))
    }

    fn must_stop_at(&self, index: usize) -> bool {
        let steps = &self.walk().steps;
        let from_here = &steps[steps.partition_point(|step| step.index < index)..];
        from_here.iter().take_while(|step| step.index == index).any(|step| step.action != Action::Open)
    }

    /// Whether the rectangle between two cells of the path is all plain floor. No line between them can then leave it.
    fn is_clear(&self, start: usize, end: usize) -> bool {
        let (from, to) = (self.walk().path[start], self.walk().path[end]);
        let never_turns_back = (to - from).abs().element_sum() as usize == end - start;
        let is_plain = |cell| {
            let role = self.level.map.grid.role(cell);
            role.is_walkable() && role != Role::Door && self.level.puzzle().effect_at(cell).is_inert()
        };
        let mut between = Rect::spanning(from, to).points().filter(|&cell| cell != from && cell != to);
        end - start <= MAX_LINE_LENGTH && never_turns_back && between.all(is_plain)
    }
}

fn centre_of(cell: IVec2) -> DVec2 {
    cell.as_dvec2() + 0.5
}

/// Turns towards `view`. It steps sideways as needed, so that the way to `goal` stays straight meanwhile.
fn controls_for(player: Pose, goal: DVec2, view: DVec2, seconds: f64) -> Controls {
    let angle = (view - player.position).try_normalize().map_or(0.0, |way| player.direction().angle_to(way));
    let eased_turn = angle * (1.0 - (-TURN_RATE * seconds).exp());
    let turn = (eased_turn / seconds / TURN_RADIANS_PER_SECOND).clamp(-MAX_TURN, MAX_TURN);
    // The world makes half of the turn before the step.
    let half_turn = turn * TURN_RADIANS_PER_SECOND * seconds / 2.0;
    let ahead = DVec2::from_angle(half_turn).rotate(player.direction());
    let speed = (1.0 - (angle / ANGLE_TO_STOP).powi(2)).max(0.0);
    let way = ((goal - player.position) / (WALK_CELLS_PER_SECOND * seconds)).clamp_length_max(speed);
    Controls { forward: way.dot(ahead), right: way.dot(ahead.perp()), turn, ..Controls::default() }
}
