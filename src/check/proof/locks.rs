//! Finds the locks that guard nothing, or never open.

use glam::IVec2;

use super::graph::{Graph, Move};
use super::search::{OutOfWork, Search};
use super::stages::Stages;
use super::{Cause, Puzzle, Tokens};
use crate::format::cub::{Kind, Role};
use crate::format::geometry::Compass;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PointlessLock {
    pub cell: IVec2,
    /// If this is false, the lock leads somewhere new, but nothing is there.
    pub can_walk_round: bool,
}

/// A lock has a point if it is on a way to some thing, and the thing cannot be had in an earlier stage.
///
/// So both of two locks side by side have a point, though either could be left shut.
pub(super) fn pointless_locks(search: &mut Search, stages: &Stages) -> Result<Vec<PointlessLock>, OutOfWork> {
    let (puzzle, graph) = (search.puzzle, search.graph);
    if !puzzle.effects().any(|(_, effect)| effect.is_lock) {
        return Ok(Vec::new());
    }
    let leads_to_a_thing = places_on_the_way_to_things(puzzle, graph, stages);
    let may_be_a_way_back = places_after_one_way_teleporters(search)?;
    let mut locks = Vec::new();
    for place in (0..graph.place_count() as u32).filter(|&place| !leads_to_a_thing[place as usize]) {
        let Some(entry) = graph.moves_to(place).find(|step| puzzle.effect(step.kind).is_lock) else {
            continue;
        };
        if !stages.is_open(place) {
            continue;
        }
        let ends =
            graph.moves_from(place).iter().chain(graph.moves_to(place)).flat_map(|step| [step.from, step.to]);
        let sides = Vec::from_iter(ends.filter(|&side| side != place));
        let has_a_switch =
            graph.moves_from(place).iter().any(|step| step.to == place && step.kind != entry.kind);
        if may_be_a_way_back[place as usize] && (has_a_switch || sides.iter().any(|&side| side != sides[0])) {
            continue;
        }
        let cell = entry.cell();
        let is_a_passage =
            Compass::ALL.iter().filter_map(|side| graph.place_at(cell + side.step())).count() > 1;
        let can_walk_round = is_a_passage && sides.iter().all(|&side| stages.of(side) < stages.of(place));
        locks.push(PointlessLock { cell, can_walk_round });
    }
    Ok(locks)
}

/// One cause for each kind of lock that the player can get to but never open. Its goal is such a lock.
///
/// A lock whose token nothing gives is left out, since it is reported for that.
pub(super) fn locks_that_never_open(puzzle: &Puzzle, graph: &Graph, stages: &Stages) -> Vec<Cause> {
    let given_tokens = puzzle.given_tokens();
    let stays_shut = |step: &&Move| {
        stages.is_open(step.from)
            && !stages.is_open(step.to)
            && given_tokens.contains(puzzle.effect(step.kind).needs)
    };
    let mut locks = Vec::from_iter(graph.moves.iter().filter(stays_shut));
    locks.sort_by_key(|step| step.kind.index());
    locks.dedup_by_key(|step| step.kind);
    locks.into_iter().map(|step| Cause::of_goal(puzzle, graph, stages, step.cell())).collect()
}

fn is_a_thing(puzzle: &Puzzle, kind: &Kind) -> bool {
    let effect = puzzle.effect(puzzle.grid.legend().cell_of(kind.symbol));
    let is_a_sign = kind.behavior.says.is_some() && kind.role != Role::Door;
    kind.role == Role::Item || !effect.gives.is_empty() || effect.exit || is_a_sign
}

fn places_on_the_way_to_things(puzzle: &Puzzle, graph: &Graph, stages: &Stages) -> Vec<bool> {
    let grid = &puzzle.grid;
    let is_thing = Vec::from_iter(grid.legend().kinds().iter().map(|kind| is_a_thing(puzzle, kind)));
    let mut is_on_the_way = vec![false; graph.place_count()];
    for y in 0..grid.size().y {
        for (x, _) in (0..).zip(grid.row(y)).filter(|(_, cell)| is_thing[cell.index()]) {
            let at = IVec2::new(x, y);
            let Some(earliest) = stages.access(puzzle, graph, at) else { continue };
            for place in
                graph.places_to_use(puzzle, at).filter(|&place| stages.of(place) == stages.of(earliest))
            {
                is_on_the_way[place as usize] = true;
            }
        }
    }
    let mut stack =
        Vec::from_iter((0..graph.place_count() as u32).filter(|&place| is_on_the_way[place as usize]));
    while let Some(place) = stack.pop() {
        for step in graph.moves_to(place) {
            let is_no_later = stages.of(step.from).is_some() && stages.of(step.from) <= stages.of(place);
            if is_no_later && !std::mem::replace(&mut is_on_the_way[step.from as usize], true) {
                stack.push(step.from);
            }
        }
    }
    is_on_the_way
}

/// Stages assume that the player can go back. After a one-way teleporter, a lock may be what lets them.
fn places_after_one_way_teleporters(search: &mut Search) -> Result<Vec<bool>, OutOfWork> {
    let (puzzle, graph) = (search.puzzle, search.graph);
    let mut starts = Vec::new();
    for step in graph.moves.iter().filter(|step| graph.risky_teleporter(puzzle, step).is_some()) {
        if !search.can_take_back(step, Tokens::NONE)? {
            starts.push(step.to);
        }
    }
    Ok(graph.reach(puzzle, starts, Tokens::ALL))
}
