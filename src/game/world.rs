//! The level that is shown, and all that has happened in it.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use glam::{DVec2, IVec2};

use super::body::{self, Obstacle};
use super::doors::{self, Doors};
use crate::cub::{Grid, Map, Role, Run};
use crate::geometry::Pose;
use crate::level::Level;
use crate::render::{Clearings, Look, Scene};

const CELLS_A_SECOND: f64 = 3.0;
const RADIANS_A_SECOND: f64 = 2.5;
const RUNNING: f64 = 1.8;
/// After a stall the player does not lurch on.
const LONGEST_MOVE: Duration = Duration::from_millis(250);
/// From an item's centre. Nobody can pass one in a corridor, or take one through a corner seam.
const PICK_UP: f64 = 0.6;

/// Each direction is -1, 0 or 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    pub forward: f64,
    pub right: f64,
    pub turn: f64,
    pub run: bool,
    /// Walks through doors, and leaves items where they are.
    pub editing: bool,
}

impl Controls {
    pub fn are_moving(self) -> bool {
        [self.forward, self.right, self.turn] != [0.0; 3]
    }
}

/// Counts only the items that can be reached from the spawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub taken: usize,
    pub items: usize,
    pub clock: Duration,
}

impl Progress {
    pub fn is_complete(self) -> bool {
        self.items > 0 && self.taken >= self.items
    }
}

pub struct World {
    pub map: Arc<Map>,
    /// The last check of a map that was shown. For a moment after an edit it is older than `map`.
    pub level: Arc<Level>,
    /// The grid with an unfinished stroke on it.
    draft: Option<Grid>,
    /// Empty after a change, so that a check that comes before the next frame can supply them.
    clearings: OnceCell<Clearings>,
    pub look: Look,
    /// None while the map has no floor.
    pub player: Option<Pose>,
    doors: Doors,
    taken: HashSet<IVec2>,
    pub progress: Progress,
    /// What animations go by.
    time: Duration,
}

impl World {
    pub fn new(level: Arc<Level>) -> Self {
        let mut world = Self {
            map: level.map.clone(),
            draft: None,
            clearings: level.clearings().clone().into(),
            look: level.look(),
            player: None,
            doors: Doors::default(),
            taken: HashSet::new(),
            progress: Progress::default(),
            time: Duration::ZERO,
            level,
        };
        world.restart();
        world
    }

    pub fn restart(&mut self) {
        self.player = self.grid().start().map(|(cell, facing)| Pose::on(cell, facing));
        self.doors = Doors::default();
        self.taken.clear();
        self.progress = Progress { items: self.level.zones.items, ..Progress::default() };
    }

    pub fn grid(&self) -> &Grid {
        self.draft.as_ref().unwrap_or(&self.map.grid)
    }

    pub fn clearings(&self) -> &Clearings {
        self.clearings.get_or_init(|| Clearings::new(self.grid()))
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene {
            grid: self.grid(),
            look: &self.look,
            doors: &self.doors.open,
            taken: &self.taken,
            time: self.time,
        }
    }

    /// Changes the map under the player. `moved` says where each old cell is now.
    /// Gives whether the player was walled in, and so had to move.
    pub fn show(&mut self, map: Arc<Map>, moved: impl Fn(IVec2) -> IVec2) -> bool {
        let still = |role: Role, old: IVec2| Some(moved(old)).filter(|&new| map.grid.role(new) == role);
        self.doors.carry_over(|door| still(Role::Door, door));
        self.taken = self.taken.iter().filter_map(|&item| still(Role::Item, item)).collect();
        if let Some(player) = &mut self.player {
            player.position += (moved(player.cell()) - player.cell()).as_dvec2();
        }
        (self.map, self.draft, self.clearings) = (map, None, OnceCell::new());
        self.grid_changed()
    }

    /// Takes the textures and the item count from a check of the map that is shown.
    pub fn dress(&mut self, level: Arc<Level>) {
        self.look = level.look();
        if self.draft.is_none() && Arc::ptr_eq(&level.map, &self.map) {
            self.clearings = level.clearings().clone().into();
        }
        self.progress.items = level.zones.items;
        self.progress.taken = self.taken.iter().filter(|&&item| level.zones.is_reached(item)).count();
        self.level = level;
    }

    /// Shows part of a stroke at once, before the text has it. Gives whether the player had to move.
    pub fn sketch(&mut self, runs: &[Run]) -> bool {
        let draft = self.draft.get_or_insert_with(|| self.map.grid.clone());
        runs.iter().for_each(|run| run.cells().for_each(|at| draft.set(at, run.symbol)));
        if let Some(clearings) = self.clearings.get_mut() {
            clearings.close(
                runs.iter()
                    .filter(|run| !draft.legend().kind_of(run.symbol).role.has_floor())
                    .flat_map(|run| run.cells()),
            );
        }
        self.grid_changed()
    }

    fn grid_changed(&mut self) -> bool {
        let Some(player) = self.player else {
            self.player = self.grid().start().map(|(cell, facing)| Pose::on(cell, facing));
            return false;
        };
        if self.grid().role(player.cell()).is_walkable() {
            self.place(player);
            return false;
        }
        self.player = None;
        let floor = nearest_floor(self.grid(), player.position);
        if let Some(floor) = floor {
            self.place(Pose { position: floor.as_dvec2() + 0.5, ..player });
        }
        floor.is_some()
    }

    /// The pose must be on floor.
    pub fn place(&mut self, pose: Pose) {
        self.player = Some(pose);
        self.doors.make_room(self.draft.as_ref().unwrap_or(&self.map.grid), pose.position);
    }

    pub fn turn(&mut self, radians: f64) {
        if let Some(player) = &mut self.player {
            player.heading = (player.heading + radians).rem_euclid(std::f64::consts::TAU);
        }
    }

    pub fn work_door(&mut self) {
        if let Some(player) = self.player {
            self.doors.toggle(&self.map.grid, player);
        }
    }

    pub fn is_shut_door_ahead(&self) -> bool {
        let door = self.player.and_then(|player| self.doors.ahead(self.grid(), player));
        door.is_some_and(|door| !self.doors.is_open(door) && !self.doors.are_moving())
    }

    pub fn are_doors_moving(&self) -> bool {
        self.doors.are_moving()
    }

    pub fn is_clock_running(&self) -> bool {
        self.progress.items > 0 && !self.progress.is_complete()
    }

    pub fn advance(&mut self, elapsed: Duration, controls: Controls) {
        self.time += elapsed;
        if self.is_clock_running() && !controls.editing {
            self.progress.clock += elapsed;
        }
        self.doors.advance(elapsed.as_secs_f64());
        let seconds = elapsed.min(LONGEST_MOVE).as_secs_f64();
        // Half the turn before the step and half after, so that the path does not depend on the frame rate.
        let half_turn = controls.turn * RADIANS_A_SECOND * seconds / 2.0;
        self.turn(half_turn);
        self.walk(seconds, controls);
        self.turn(half_turn);
    }

    fn walk(&mut self, seconds: f64, controls: Controls) {
        let Self { player: Some(player), doors, taken, progress, level, .. } = self else { return };
        let grid = self.draft.as_ref().unwrap_or(&self.map.grid);
        let way = player.direction() * controls.forward + player.direction().perp() * controls.right;
        let speed = CELLS_A_SECOND * if controls.run { RUNNING } else { 1.0 };
        let obstacle_in = |cell| match grid.role(cell) {
            Role::Door if !controls.editing && !doors.is_open(cell) => Some(doors::panel(grid, cell)),
            kind => (!kind.is_walkable()).then(|| Obstacle::whole(cell)),
        };
        let pick_up = |position: DVec2| {
            let cell = position.floor().as_ivec2();
            for item in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step)
            {
                let is_near = item == cell || position.distance(item.as_dvec2() + 0.5) < PICK_UP;
                if !controls.editing && is_near && grid.role(item) == Role::Item && taken.insert(item) {
                    progress.taken += usize::from(level.zones.is_reached(item));
                }
            }
        };
        player.position =
            body::slide(player.position, way.normalize_or_zero() * speed * seconds, obstacle_in, pick_up);
    }
}

/// Searches the rows from the nearest outwards, until no row can hold a nearer cell.
fn nearest_floor(grid: &Grid, position: DVec2) -> Option<IVec2> {
    let start = position.floor().as_ivec2().min(grid.size() - 1).max(IVec2::ZERO);
    let distance = |cell: &IVec2| position.distance(cell.as_dvec2() + 0.5);
    let mut best: Option<IVec2> = None;
    for offset in 0..grid.size().y {
        if best.is_some_and(|best| distance(&best) < f64::from(offset - 1)) {
            break;
        }
        for y in [start.y - offset, start.y + offset] {
            let Some((west, east)) = grid.row(y).split_at_checked(start.x as usize) else { continue };
            let east = east
                .iter()
                .position(|&cell| grid.legend().walkable_cells().contains(cell))
                .map(|x| x + west.len());
            let found = [west.iter().rposition(|&cell| grid.legend().walkable_cells().contains(cell)), east]
                .into_iter()
                .flatten();
            best = best
                .into_iter()
                .chain(found.map(|x| IVec2::new(x as i32, y)))
                .min_by(|a, b| distance(a).total_cmp(&distance(b)));
        }
    }
    best
}
