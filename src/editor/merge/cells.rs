//! Merges the grids: each painted cell is put in its place on disk, or is a clash.
//!
//! Where each side has one spawn, the spawn is merged apart from the cells, as one thing that stands on floor.

use glam::IVec2;

use super::painted::{PaintedCells, SymbolReader, push_cell};
use super::placement::{Grids, Placement};
use super::{Clash, Conflict, Side, SpawnClash};
use crate::cub::{FLOOR_SYMBOL, Grid, Map, Role, Run};

pub(super) struct MergedCells {
    /// What to paint on the disk's map. No two runs overlap.
    pub runs: Vec<Run>,
    /// Which clashes there are does not depend on the choices.
    pub clashes: Vec<Clash>,
}

/// A clash that has no choice yet is merged as if mine were chosen.
pub(super) fn merge_cells(
    [base, mine, disk]: [&Map; 3],
    painted: &PaintedCells,
    choices: &[Side],
) -> Result<MergedCells, Conflict> {
    let merged = MergedCells { runs: Vec::new(), clashes: Vec::new() };
    if painted.runs.is_empty() {
        return Ok(merged);
    }
    let grids = Grids { base: &base.grid, mine: &mine.grid, disk: &disk.grid, my_shift: painted.shift };
    let mut merger = Merger {
        grids,
        placement: choose_placement(grids, painted)?,
        base_symbols: SymbolReader::new(base),
        my_symbols: SymbolReader::new(mine),
        disk_symbols: SymbolReader::new(disk),
        choices,
        merged,
    };
    match only_spawn(&mine.grid).zip(only_spawn(&disk.grid)) {
        Some((my_spawn, disk_spawn)) => {
            merger.merge_cells_and_spawn(painted, my_spawn - painted.shift, disk_spawn)?;
        }
        None => merger.merge_cells_alone(painted)?,
    }
    Ok(merger.merged)
}

fn only_spawn(grid: &Grid) -> Option<IVec2> {
    let mut spawns = grid.spawns();
    let first = spawns.next()?;
    if spawns.next().is_some() { None } else { Some(first) }
}

/// A spawn that moved in an empty room looks like a shift of the whole room, but is far more often just that.
///
/// So it casts no doubt, except on cells that were painted beside it and may have been meant to go with it.
fn choose_placement<'a>(grids: Grids<'a>, painted: &PaintedCells) -> Result<Placement<'a>, Conflict> {
    let placement = Placement::new(grids);
    let Some((base_spawn, disk_spawn)) = only_spawn(grids.base).zip(only_spawn(grids.disk)) else {
        return Ok(placement);
    };
    if placement.origin(disk_spawn) == Some(base_spawn) {
        return Ok(placement);
    }
    let did_i_leave_it = grids.mine.get(base_spawn + grids.my_shift) == grids.base.get(base_spawn);
    let is_beside_it = |at: IVec2| (at - base_spawn).abs().max_element() == 1;
    let did_i_paint_beside_it = did_i_leave_it && painted.cells().any(|(at, _)| is_beside_it(at));
    if !did_i_paint_beside_it {
        return Ok(Placement::ignoring_spawns(grids));
    }
    // Such a cell is no surer of its place than the spawn is, though its own row may have twins all the way.
    placement.sure_place(base_spawn)?;
    Ok(placement)
}

/// Here `at` is always a cell in the grid of the base, and `place` one in the disk's.
struct Merger<'a> {
    grids: Grids<'a>,
    placement: Placement<'a>,
    base_symbols: SymbolReader<'a>,
    my_symbols: SymbolReader<'a>,
    disk_symbols: SymbolReader<'a>,
    choices: &'a [Side],
    merged: MergedCells,
}

impl Merger<'_> {
    fn merge_cells_alone(&mut self, painted: &PaintedCells) -> Result<(), Conflict> {
        for (at, symbol) in painted.cells() {
            let base_symbol = self.base_symbols.symbol(at);
            self.merge_cell(at, base_symbol, symbol)?;
        }
        Ok(())
    }

    fn merge_cell(&mut self, at: IVec2, base_symbol: char, my_symbol: char) -> Result<(), Conflict> {
        let place = self.placement.likely_place(at)?;
        let disk_symbol = self.disk_symbols.symbol(place);
        let is_clash = disk_symbol != base_symbol && disk_symbol != my_symbol;
        // A clash on a cell that has not moved shows the user all there is to know, so it needs no more proof.
        if !is_clash || place != at {
            self.placement.sure_place(at)?;
        }
        if is_clash {
            let clash =
                Clash { at: at + self.grids.my_shift, mine: my_symbol, disk: disk_symbol, spawn: None };
            if self.choose(clash) == Side::Disk {
                return Ok(());
            }
        }
        push_cell(&mut self.merged.runs, place, my_symbol);
        Ok(())
    }

    fn choose(&mut self, clash: Clash) -> Side {
        let choice = self.choices.get(self.merged.clashes.len());
        self.merged.clashes.push(clash);
        choice.copied().unwrap_or(Side::Mine)
    }

    /// The base's symbol, with floor in place of a spawn.
    fn base_ground(&mut self, at: IVec2) -> char {
        if self.grids.base.role(at) == Role::Spawn { FLOOR_SYMBOL } else { self.base_symbols.symbol(at) }
    }

    fn merge_cells_and_spawn(
        &mut self,
        painted: &PaintedCells,
        my_spawn: IVec2,
        disk_spawn: IVec2,
    ) -> Result<(), Conflict> {
        let mut painted_under_disk_spawn = None;
        for (at, symbol) in painted.cells() {
            let ground = self.base_ground(at);
            let is_left_by_my_spawn = symbol == ground;
            if at == my_spawn || is_left_by_my_spawn {
                continue;
            }
            if self.placement.likely_place(at)? == disk_spawn {
                painted_under_disk_spawn = Some(at);
                continue;
            }
            self.merge_cell(at, ground, symbol)?;
        }

        if self.choose_spawn(my_spawn, disk_spawn, painted_under_disk_spawn)? == Side::Disk {
            return Ok(());
        }
        let my_place = self.placement.likely_place(my_spawn)?;
        let spawn_symbol = self.my_symbol(my_spawn);
        self.merged.runs.push(Run::one(my_place, spawn_symbol));
        if my_place != disk_spawn {
            let ground = match painted_under_disk_spawn {
                Some(at) => self.my_symbol(at),
                None => FLOOR_SYMBOL,
            };
            self.merged.runs.push(Run::one(disk_spawn, ground));
        }
        Ok(())
    }

    /// Whose spawn stays. It is a clash if both changed it, or if one put it where the other painted.
    fn choose_spawn(
        &mut self,
        my_spawn: IVec2,
        disk_spawn: IVec2,
        painted_under_disk_spawn: Option<IVec2>,
    ) -> Result<Side, Conflict> {
        let my_symbol = self.my_symbol(my_spawn);
        let disk_symbol = self.disk_symbols.symbol(disk_spawn);
        let did_i_change_it = self.base_symbols.symbol(my_spawn) != my_symbol;
        let disk_spawn_origin = self.placement.origin(disk_spawn);
        let did_disk_change_it =
            disk_spawn_origin.is_none_or(|at| self.base_symbols.symbol(at) != disk_symbol);
        if did_disk_change_it && !did_i_change_it && painted_under_disk_spawn.is_none() {
            return Ok(Side::Disk);
        }

        let my_place = self.placement.likely_place(my_spawn)?;
        if my_place == disk_spawn && my_symbol == disk_symbol {
            return Ok(Side::Disk);
        }
        self.placement.sure_place(my_spawn)?;
        if let Some(at) = painted_under_disk_spawn {
            self.placement.sure_place(at)?;
        }
        let symbol_at_my_place = self.disk_symbols.symbol(my_place);
        let has_room_for_mine = my_place == disk_spawn
            || symbol_at_my_place == FLOOR_SYMBOL
            || symbol_at_my_place == self.base_ground(my_spawn);
        if did_i_change_it && !did_disk_change_it && has_room_for_mine {
            return Ok(Side::Mine);
        }

        let my_shift = self.grids.my_shift;
        let spawn = Some(SpawnClash {
            mine: my_spawn + my_shift,
            disk: self.placement.nearest_origin(disk_spawn) + my_shift,
        });
        let clash = match painted_under_disk_spawn {
            Some(at) if !did_i_change_it => {
                Clash { at: at + my_shift, mine: self.my_symbol(at), disk: disk_symbol, spawn }
            }
            _ => Clash { at: my_spawn + my_shift, mine: my_symbol, disk: symbol_at_my_place, spawn },
        };
        Ok(self.choose(clash))
    }

    fn my_symbol(&mut self, at: IVec2) -> char {
        self.my_symbols.symbol(at + self.grids.my_shift)
    }
}
