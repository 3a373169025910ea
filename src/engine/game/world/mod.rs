//! The state of the level being played.

mod acting;
mod walking;

use std::cell::OnceCell;
use std::mem;
use std::sync::Arc;
use std::time::Duration;

use glam::{DVec2, IVec2};

use super::doors::Doors;
use super::exploration::Exploration;
use super::holdings::Holdings;
use super::lighting::LevelLight;
use super::look::{look_for_legend, look_of};
use super::momentum::Momentum;
use super::nearest_floor::nearest_walkable_cell;
use super::score::Score;
use super::{Fairness, Happening, Progress};
use crate::engine::render::{Camera, Clearings, Look, Scene, SightHit};
use crate::format::cub::{Grid, Kind, Map, Run};
use crate::format::geometry::Pose;
use crate::level::Level;
pub(super) use walking::MAX_MOVE_TIME;

/// What a change to the grid did to the player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EffectOnPlayer {
    Undisturbed,
    /// The player's cell became solid, so they now stand on the nearest floor.
    MovedToNearestFloor,
}

pub struct World {
    map: Arc<Map>,
    level: Arc<Level>,
    /// The map's grid with an unfinished stroke painted on it.
    grid_with_stroke: Option<Grid>,
    /// Empty after the map changes, so that a level that arrives before the next frame can supply it.
    clearings: OnceCell<Clearings>,
    look: Look,
    light: LevelLight,
    player: Option<Pose>,
    /// The cell that last acted on the player, by their stepping on it.
    underfoot: IVec2,
    teleport_count: usize,
    momentum: Momentum,
    doors: Doors,
    score: Score,
    holdings: Holdings,
    exploration: Exploration,
    animation_time: Duration,
    distance_since_footstep: f64,
    /// What the next `advance` will report.
    happenings: Vec<Happening>,
}

impl World {
    pub fn new(level: Arc<Level>) -> Self {
        let mut world = Self {
            map: level.map.clone(),
            grid_with_stroke: None,
            clearings: OnceCell::new(),
            look: look_of(&level),
            light: LevelLight::new(level.setup.lighting, &level.map.grid),
            player: None,
            underfoot: IVec2::ZERO,
            teleport_count: 0,
            momentum: Momentum::default(),
            doors: Doors::default(),
            score: Score::new(&level),
            holdings: Holdings::default(),
            exploration: Exploration::default(),
            animation_time: Duration::ZERO,
            distance_since_footstep: 0.0,
            happenings: Vec::new(),
            level,
        };
        world.move_player_to_spawn();
        world
    }

    /// Puts the player on the spawn, and undoes all that they did.
    pub fn restart(&mut self) {
        self.move_player_to_spawn();
        self.stop_player();
        self.doors = Doors::default();
        self.score = Score::new(&self.level);
        self.holdings = Holdings::default();
        self.happenings.clear();
    }

    /// The map that is shown.
    pub fn map(&self) -> &Arc<Map> {
        &self.map
    }

    /// The last level that was applied. For a moment after an edit, its map is older than the one that is shown.
    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    /// The grid that is shown, with any unfinished stroke on it.
    pub fn grid(&self) -> &Grid {
        self.grid_with_stroke.as_ref().unwrap_or(&self.map.grid)
    }

    /// The look, which always matches the legend of the grid that is shown.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// The player's pose, or `None` if the map has no floor.
    pub fn player(&self) -> Option<Pose> {
        self.player
    }

    pub fn progress(&self) -> Progress {
        self.score.progress()
    }

    pub fn fairness(&self) -> Fairness {
        self.score.fairness()
    }

    pub(super) fn mark_run_as_watched(&mut self) {
        self.score.lower_fairness_to(Fairness::Watched);
    }

    /// Whether the map has no lighting settings, no lamps and no puzzle. It then looks as it would in a basic engine.
    pub fn is_plain(&self) -> bool {
        self.light.is_plain() && self.puzzle().is_empty()
    }

    pub fn clearings(&self) -> &Clearings {
        self.clearings.get_or_init(|| Clearings::new(self.grid()))
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene {
            grid: self.grid(),
            look: &self.look,
            doors: self.doors.openness(),
            taken: self.score.taken_cells(),
            light: self.light.light(),
            time: self.animation_time,
        }
    }

    /// Computes as much of the light around the player as fits in one frame. Call it before each frame.
    pub fn update_light(&mut self) {
        let grid = self.grid_with_stroke.as_ref().unwrap_or(&self.map.grid);
        self.light.update(grid, self.player.unwrap_or_default().position);
    }

    pub fn is_light_finished(&self) -> bool {
        self.light.is_finished()
    }

    /// Computes all the light around a position, for an image that is drawn only once.
    pub fn finish_light_around(&mut self, position: DVec2) {
        self.light.update(&self.map.grid, position);
        while !self.is_light_finished() {
            self.light.update(&self.map.grid, position);
        }
    }

    /// The wall or door that a ray meets first. The crosshair's ray is the player's direction.
    pub fn first_wall_or_door(&self, origin: DVec2, ray: DVec2) -> SightHit {
        SightHit::find(&self.scene(), self.clearings(), origin, ray)
    }

    /// Marks what the camera sees, for a minimap that shows only that.
    pub fn explore(&mut self, camera: &Camera) {
        let mut exploration = mem::take(&mut self.exploration);
        exploration.look(self, camera);
        self.exploration = exploration;
    }

    pub fn has_seen(&self, cell: IVec2) -> bool {
        self.exploration.has_seen(cell)
    }

    /// Replaces the map during play. `new_position` maps each cell of the old map to its place in the new one.
    pub fn replace_map(&mut self, map: Arc<Map>, new_position: impl Fn(IVec2) -> IVec2) -> EffectOnPlayer {
        let legend_changed = map.grid.legend() != self.map.grid.legend();
        // A changed texture reloads the same map, which does not invalidate the run.
        if self.grid_with_stroke.is_some() || legend_changed || map.text != self.map.text {
            self.score.lower_fairness_to(Fairness::ShortCut);
        }
        self.doors.remap(&map.grid, &new_position);
        self.score.remap(&self.map.grid, &map.grid, &new_position);
        self.exploration.remap(&map.grid, &new_position);
        if let Some(player) = &mut self.player {
            player.position += (new_position(player.cell()) - player.cell()).as_dvec2();
        }
        if legend_changed {
            self.look = look_for_legend(&self.level, map.grid.legend());
        }
        // Typing a kind's name changes the legend with each key, and light is slow to work out.
        let effect_on_light = |kind: &Kind| (kind.role, kind.light, kind.behavior.secret);
        let [old_kinds, new_kinds] =
            [&self.map, &map].map(|map| map.grid.legend().kinds().iter().map(effect_on_light));
        if old_kinds.ne(new_kinds) {
            self.light = LevelLight::new(self.light.lighting(), &map.grid);
        }
        self.light.mark_as_outdated();
        // A stroke updates the clearings as it goes, and rebuilding them is slow on a huge map.
        if self.grid_with_stroke.take().is_none_or(|grid| grid != map.grid) {
            self.clearings = OnceCell::new();
        }
        self.map = map;
        self.keep_player_on_floor()
    }

    /// Takes the textures, the puzzle and the item count from a level that was built from the map that is shown.
    pub fn apply_level(&mut self, level: Arc<Level>) {
        self.look = look_for_legend(&level, self.map.grid.legend());
        if level.setup.lighting != self.light.lighting() {
            self.light = LevelLight::new(level.setup.lighting, &self.map.grid);
        }
        self.score.recount(&level);
        self.level = level;
        self.follow_holdings();
    }

    /// Shows part of a stroke at once, before the map's text has it. The next `replace_map` drops the stroke.
    pub fn preview_stroke(&mut self, runs: &[Run]) -> EffectOnPlayer {
        let grid = self.grid_with_stroke.get_or_insert_with(|| self.map.grid.clone());
        for &run in runs {
            grid.paint(run);
        }
        self.light.mark_as_outdated();
        if let Some(clearings) = self.clearings.get_mut() {
            let solid_runs =
                runs.iter().filter(|run| !grid.legend().looks_open(grid.legend().cell_of(run.symbol)));
            clearings.mark_solid(solid_runs.flat_map(|run| run.cells()));
        }
        self.keep_player_on_floor()
    }

    fn keep_player_on_floor(&mut self) -> EffectOnPlayer {
        let Some(player) = self.player else {
            self.move_player_to_spawn();
            return EffectOnPlayer::Undisturbed;
        };
        if self.grid().role(player.cell()).is_walkable() {
            // A door may have appeared on the player, and this opens it.
            self.move_player_to(player);
            return EffectOnPlayer::Undisturbed;
        }
        let Some(floor) = nearest_walkable_cell(self.grid(), player.position) else {
            self.player = None;
            return EffectOnPlayer::Undisturbed;
        };
        self.move_player_to(Pose { position: floor.as_dvec2() + 0.5, ..player });
        EffectOnPlayer::MovedToNearestFloor
    }

    fn move_player_to_spawn(&mut self) {
        self.player = self.grid().start().map(|(cell, facing)| Pose::on(cell, facing));
        self.underfoot = self.player.unwrap_or_default().cell();
    }

    /// Moves the player to a pose in a walkable cell. A door in the way opens instantly.
    pub fn move_player_to(&mut self, pose: Pose) {
        if self.player.is_none_or(|player| player.position != pose.position) {
            self.score.lower_fairness_to(Fairness::ShortCut);
        }
        self.place_player(pose);
    }

    fn place_player(&mut self, pose: Pose) {
        self.player = Some(pose);
        self.underfoot = pose.cell();
        let grid = self.grid_with_stroke.as_ref().unwrap_or(&self.map.grid);
        self.doors.open_touching(grid, pose.position);
    }

    pub fn are_doors_moving(&self) -> bool {
        self.doors.are_moving()
    }

    pub fn is_clock_running(&self) -> bool {
        self.progress().is_clock_running()
    }
}
