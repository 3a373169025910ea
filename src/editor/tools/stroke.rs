//! What is painted from a press to its release.

use glam::IVec2;

use super::{Brush, can_be_a_map, fill};
use crate::format::cub::{FLOOR_SYMBOL, Grid, Run, spawn_symbol};
use crate::format::geometry::{Compass, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// A stroke follows the cursor's whole way.
    Pencil,
    /// A stroke runs straight from where it began to where the cursor is.
    Line,
    /// A stroke fills the rectangle between where it began and where the cursor is.
    Box,
    /// A drag selects. A stroke by the keyboard is as with the pencil.
    Select,
}

/// The grid does not grow or shift until the stroke ends, so its positions hold throughout.
pub struct Stroke {
    brush: Brush,
    tool: Tool,
    /// The cells that the stroke goes through, from the first to the last. It is never empty.
    path: Vec<IVec2>,
    runs: Vec<Run>,
}

impl Stroke {
    /// The spawn brush moves the spawn. On the spawn itself, it turns it.
    pub fn begin(grid: &Grid, brush: Brush, tool: Tool, at: IVec2) -> Self {
        let mut stroke = Self { brush, tool, path: vec![at], runs: Vec::new() };
        stroke.runs = if brush.is_the_spawn(grid.legend()) {
            turn_or_move_spawn(grid, at)
        } else {
            stroke.paint_path(grid)
        };
        stroke
    }

    pub fn is_freehand(&self) -> bool {
        !matches!(self.tool, Tool::Line | Tool::Box)
    }

    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// `grid` is as the stroke found it. Returns the runs that bring a picture of the stroke up to date.
    pub fn extend(&mut self, grid: &Grid, to: IVec2) -> Vec<Run> {
        if self.path.last() == Some(&to) {
            return Vec::new();
        }
        if self.tool == Tool::Box && !can_be_a_map(Rect::spanning(self.path[0], to)) {
            return Vec::new();
        }
        if !self.is_freehand() {
            self.path.truncate(1);
        }
        self.path.extend(cells_of_line(self.path[self.path.len() - 1], to));
        let runs =
            if self.brush.is_the_spawn(grid.legend()) { move_spawn(grid, to) } else { self.paint_path(grid) };
        let old_runs = std::mem::replace(&mut self.runs, runs);

        let kept_count = old_runs.iter().zip(&self.runs).take_while(|(old, new)| old == new).count();
        if kept_count == old_runs.len() {
            return self.runs[kept_count..].to_vec();
        }
        let mut update = runs_that_restore(grid, &old_runs);
        update.extend(&self.runs);
        update
    }

    fn paint_path(&self, grid: &Grid) -> Vec<Run> {
        let symbol = self.brush.symbol();
        let shape = match self.tool {
            Tool::Box => fill(Rect::spanning(self.path[0], self.path[self.path.len() - 1]), symbol),
            _ => self.path.iter().map(|&at| Run::one(at, symbol)).collect(),
        };
        self.brush.paint(grid, shape)
    }
}

/// The runs that put the grid's own cells back where these have painted over them.
fn runs_that_restore(grid: &Grid, painted: &[Run]) -> Vec<Run> {
    let mut runs = Vec::new();
    for run in painted {
        let within = Rect::at(run.start, IVec2::new(run.length, 1)).intersect(grid.rect());
        if within.is_empty() {
            continue;
        }
        let mut start = within.corner();
        let cells = &grid.row(within.y)[within.x as usize..within.right() as usize];
        for stretch in cells.chunk_by(|one, other| one == other) {
            runs.push(Run { start, length: stretch.len() as i32, symbol: grid.kind(start).symbol });
            start.x += stretch.len() as i32;
        }
    }
    runs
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
fn cells_of_line(from: IVec2, to: IVec2) -> Vec<IVec2> {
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
