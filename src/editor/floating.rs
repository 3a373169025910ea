//! A selection that floats over the map, so that what it passes over is not harmed.
//!
//! The document always holds the map with the block put down. Each move paints the backdrop again.

use std::sync::Arc;

use glam::IVec2;

use super::Difference;
use super::tools::{self, Block, Transform};
use super::trail::{Action, Move, Orientation, Trail};
use crate::format::cub::{FLOOR_SYMBOL, Map, Painted, Refusal, Role, Run};
use crate::format::geometry::Rect;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    By(IVec2),
    Transform(Transform),
}

/// Every position here is in the backdrop's grid.
#[derive(Clone)]
pub struct Floating {
    /// The map as it was before the block began to float.
    backdrop: Arc<Map>,
    /// The runs that take a lifted block out of the backdrop.
    hole: Vec<Run>,
    spawns_left_behind: Vec<IVec2>,
    block: Arc<Block>,
    /// Where the block was lifted off the map. A spawn in such a block is the map's own. `None` for a copy.
    origin: Option<Rect>,
    orientation: Orientation,
    /// The centre is counted in half cells. A turn keeps it, so four turns end where they began.
    doubled_centre: IVec2,
}

impl Floating {
    /// `None` if the area is all void.
    pub fn lifted(map: &Arc<Map>, area: Rect) -> Option<Self> {
        let within_the_grid = area.intersect(map.grid.rect());
        if within_the_grid.is_empty() {
            return None;
        }
        let block = Block::of_area(map, within_the_grid);
        if block.is_all_void() {
            return None;
        }
        let mut floating = Self::copied(map, block, within_the_grid.corner());
        floating.origin = Some(within_the_grid);
        floating.hole = tools::cut(&map.grid, area);
        floating.spawns_left_behind.retain(|&spawn| !area.contains(spawn));
        Some(floating)
    }

    pub fn copied(map: &Arc<Map>, block: Block, corner: IVec2) -> Self {
        Self {
            backdrop: map.clone(),
            hole: Vec::new(),
            spawns_left_behind: map.grid.spawns().collect(),
            doubled_centre: 2 * corner + block.size(),
            block: Arc::new(block),
            origin: None,
            orientation: Orientation::default(),
        }
    }

    /// Makes a move again, perhaps on another map.
    pub(super) fn moved(map: &Arc<Map>, block: Move) -> Option<Self> {
        let mut floating = Self::lifted(map, block.from)?;
        for transform in block.orientation.transforms() {
            floating = floating.after(Motion::Transform(transform));
        }
        let corner = block.of_area(floating.origin?).to().corner();
        Some(floating.after(Motion::By(corner - floating.area().corner())))
    }

    /// The trail from the backdrop to `painted`, which has moved the backdrop's cells by `shift`.
    pub fn trail(&self, shift: IVec2) -> Trail {
        let block = self.origin.map(|from| Move::onto(from, self.orientation, self.area().corner()));
        let has_moved =
            |block: &Move| block.from != block.to() || block.orientation != Orientation::default();
        Trail::of(block.filter(has_moved).map(Action::Move)).then(&Trail::shifted(shift))
    }

    /// The same selection, floating in `merged`, which is `painted` after a merge. What it covers is still under it.
    pub fn carried_over_to(&self, merged: &Arc<Map>) -> Option<Self> {
        // Lifting the block off again is a change like any other, so it can be merged too.
        let Painted { map, shift, .. } = self.painted().ok()?;
        let [painted, old_backdrop] =
            [&Arc::new(map), &self.backdrop].map(|map| map.shared_in_dialect(merged.dialect()));
        let backdrop =
            super::merge([&painted, &old_backdrop, merged], &self.trail(shift).reversed(), &[])?.map;

        let alignment = Difference::between(&old_backdrop, &backdrop).alignment;
        let corner = alignment.moved(self.area().corner());
        let Some(from) = self.origin else {
            return Some(Self::copied(&backdrop, Block::clone(&self.block), corner));
        };
        let from =
            Rect::spanning(alignment.moved(from.corner()), alignment.moved(from.corner() + from.size() - 1));
        if self.origin == Some(self.backdrop.grid.rect()) {
            return Self::moved(
                &backdrop,
                Move::onto(backdrop.grid.rect(), self.orientation, self.area().corner()),
            );
        }
        Self::moved(&backdrop, Move::onto(from, self.orientation, corner))
    }

    pub fn backdrop(&self) -> &Arc<Map> {
        &self.backdrop
    }

    pub fn block(&self) -> &Block {
        &self.block
    }

    pub fn area(&self) -> Rect {
        Rect::at((self.doubled_centre - self.block.size()) >> 1, self.block.size())
    }

    pub fn after(&self, motion: Motion) -> Self {
        let mut moved = self.clone();
        match motion {
            Motion::By(offset) => moved.doubled_centre += 2 * offset,
            Motion::Transform(transform) => {
                moved.block = Arc::new(self.block.transformed(transform, self.backdrop.grid.legend()));
                moved.orientation = self.orientation.then(transform);
            }
        }
        moved
    }

    /// What is left if the block is thrown away.
    pub fn without_its_block(&self) -> Self {
        Self { block: Arc::default(), ..self.clone() }
    }

    /// The backdrop with the block put down where it now is.
    pub fn painted(&self) -> Result<Painted, Refusal> {
        let surviving_spawns = self.surviving_spawns();
        let mut runs = self.hole.clone();
        let mut has_a_spawn = !surviving_spawns.is_empty();
        for run in self.block.runs(self.area().corner()) {
            if self.origin.is_some() || !self.block.adds_spawn(run, self.area().corner(), &self.backdrop.grid)
            {
                runs.push(run);
                continue;
            }
            runs.push(Run { symbol: FLOOR_SYMBOL, ..run });
            if !has_a_spawn {
                runs.push(Run::one(run.start, run.symbol));
                has_a_spawn = true;
            }
        }
        runs.extend(surviving_spawns);
        super::paint(&self.backdrop, &runs)
    }

    /// The backdrop's spawn stays unless the block puts something other than floor on it.
    fn surviving_spawns(&self) -> Vec<Run> {
        let grid = &self.backdrop.grid;
        let mut runs = Vec::new();
        for &spawn in &self.spawns_left_behind {
            let covering_symbol = self.block.symbol(spawn - self.area().corner());
            if matches!(grid.legend().kind_of(covering_symbol).role, Role::Void | Role::Floor | Role::Spawn) {
                runs.push(Run::one(spawn, grid.kind(spawn).symbol));
            }
        }
        runs
    }
}
