//! What is painted from a press to its release.

use glam::IVec2;

use crate::cub::{FLOOR_SYMBOL, Grid, Role, Run, spawn_symbol};
use crate::geometry::Compass;

/// The grid does not grow or shift until the stroke ends, so its positions hold throughout.
pub struct Stroke {
    symbol: char,
    last_cell: IVec2,
    runs: Vec<Run>,
}

impl Stroke {
    /// The spawn brush moves the spawn. On the spawn itself, it turns it.
    pub fn begin(grid: &Grid, symbol: char, at: IVec2) -> Self {
        let runs =
            if is_spawn(grid, symbol) { turn_or_move_spawn(grid, at) } else { vec![Run::one(at, symbol)] };
        Self { symbol, last_cell: at, runs }
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// `grid` is as the stroke found it. Gives the runs that bring a picture of the stroke up to date.
    pub fn extend(&mut self, grid: &Grid, to: IVec2) -> Vec<Run> {
        let from = std::mem::replace(&mut self.last_cell, to);
        if from == to {
            return Vec::new();
        }
        if is_spawn(grid, self.symbol) {
            self.runs = move_spawn(grid, to);
            let mut update = vec![Run::one(from, grid.kind(from).symbol)];
            update.extend(&self.runs);
            return update;
        }
        let added: Vec<Run> =
            cells_on_the_way(from, to).into_iter().map(|at| Run::one(at, self.symbol)).collect();
        self.runs.extend(&added);
        added
    }
}

fn is_spawn(grid: &Grid, symbol: char) -> bool {
    grid.legend().kind_of(symbol).role == Role::Spawn
}

fn turn_or_move_spawn(grid: &Grid, at: IVec2) -> Vec<Run> {
    let is_the_only_spawn = grid.spawns().nth(1).is_none();
    match grid.kind(at).facing {
        Some(facing) if is_the_only_spawn => vec![Run::one(at, spawn_symbol(facing.clockwise()))],
        _ => move_spawn(grid, at),
    }
}

fn move_spawn(grid: &Grid, to: IVec2) -> Vec<Run> {
    let old_facing = grid.start().map_or(Compass::North, |(_, facing)| facing);
    let facing = grid.kind(to).facing.unwrap_or(old_facing);
    let mut runs: Vec<Run> = grid.spawns().map(|old| Run::one(old, FLOOR_SYMBOL)).collect();
    runs.push(Run::one(to, spawn_symbol(facing)));
    runs
}

/// The cells after `from`, up to `to`. Each shares a side with the last, so floor connects and walls have no seam.
fn cells_on_the_way(from: IVec2, to: IVec2) -> Vec<IVec2> {
    let distance = (to - from).abs().as_i64vec2();
    let direction = (to - from).signum();
    let mut cells = Vec::new();
    let mut at = from;
    while at != to {
        let covered = (at - from).abs().as_i64vec2();
        let is_x_ahead_of_the_line = (2 * covered.x + 1) * distance.y > (2 * covered.y + 1) * distance.x;
        if is_x_ahead_of_the_line {
            at.y += direction.y;
        } else {
            at.x += direction.x;
        }
        cells.push(at);
    }
    cells
}
