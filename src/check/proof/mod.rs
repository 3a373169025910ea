//! A level's puzzle, and the proof that it can be won and that no play gets stuck.
//!
//! `puzzle` says what each cell does, and `graph` condenses the map. With no one-way teleporter, one pass (`stages`)
//! decides the level. Otherwise `search` looks for a win, and `traps` for a play that goes wrong.

mod cause;
mod graph;
mod locks;
mod plays;
mod puzzle;
mod search;
mod stages;
mod tokens;
mod traps;
mod walk;

#[cfg(test)]
mod brute_force_tests;
#[cfg(test)]
mod tests;

use std::sync::OnceLock;

use glam::IVec2;

pub use cause::{Cause, Obstacle, name_and_place};
pub use locks::PointlessLock;
pub use puzzle::{Effect, Puzzle, TeleporterFault};
pub use tokens::{MAX_TOKENS, Tokens};
pub use walk::{Action, Step, Walk};

use graph::{Detail, Graph};
use search::{Answer, Budget, DeadEnd, OutOfWork, Search, State};
use stages::Stages;

/// The bound on a search, which takes at most about a fifth of a second to reach.
const MAX_WORK: usize = 20_000_000;
/// A search may make this many passes over the graph besides, so that size alone does not stop it.
const FREE_PASSES: usize = 16;
/// What it costs to give an item a place of its own.
const WORK_FOR_AN_ITEM: usize = 100;
/// The bound on the cells that are looked at to find a route for a problem.
const MAX_ROUTE_CELLS: usize = 20_000_000;
/// The same for a solution, which is only made on request.
const MAX_SOLUTION_CELLS: usize = 100_000_000;
/// The graph of more keys, locks and switches than this would take too much memory.
const MAX_CELLS_WITH_EFFECTS: usize = 2_000_000;

#[derive(Clone, Debug)]
pub enum Verdict {
    /// The level has no needed item and no exit, or no spawn.
    NothingToWin,
    /// The level can be won, whatever the player does first.
    Winnable,
    /// The level can be won, but some play gets stuck.
    Trap(Trap),
    Unwinnable(Cause),
    /// The search reached its bound. If it had found a win by then, only traps are unknown.
    NotProved {
        can_be_won: bool,
    },
}

impl Verdict {
    pub fn has_a_way_to_win(&self) -> bool {
        matches!(self, Self::Winnable | Self::Trap(_) | Self::NotProved { can_be_won: true })
    }
}

#[derive(Clone, Debug)]
pub struct Trap {
    pub teleporter: IVec2,
    pub cause: Cause,
    /// The level can be won until the last step of this walk. A walk that takes too long to find is left out.
    pub walk: Option<Walk>,
}

/// Each part is worked out when it is first asked for, and then kept.
#[derive(Debug)]
pub struct Proof {
    pub puzzle: Puzzle,
    max_work: usize,
    graph: OnceLock<Option<Graph>>,
    stages: OnceLock<Stages>,
    verdict: OnceLock<Verdict>,
    solution: OnceLock<Option<Walk>>,
}

impl Proof {
    pub fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            max_work: MAX_WORK,
            graph: OnceLock::new(),
            stages: OnceLock::new(),
            verdict: OnceLock::new(),
            solution: OnceLock::new(),
        }
    }

    fn is_too_large(&self) -> bool {
        self.puzzle.token_count() > MAX_TOKENS
            || self.puzzle.count_of_cells_with_effects() > MAX_CELLS_WITH_EFFECTS
    }

    fn graph(&self) -> Option<&Graph> {
        let build = || if self.is_too_large() { None } else { Graph::new(&self.puzzle, Detail::Coarse) };
        self.graph.get_or_init(build).as_ref()
    }

    fn graph_and_stages(&self) -> Option<(&Graph, &Stages)> {
        let graph = self.graph()?;
        let build = || Stages::new(&self.puzzle, graph, graph.start, Tokens::NONE, Tokens::NONE);
        Some((graph, self.stages.get_or_init(build)))
    }

    fn budget_for(&self, graph: &Graph) -> Budget {
        Budget(self.max_work + FREE_PASSES * graph.size())
    }

    pub fn verdict(&self) -> &Verdict {
        self.verdict.get_or_init(|| match self.graph() {
            Some(graph) if !graph.items.is_empty() || self.puzzle.has_exit() => {
                self.decide(graph).unwrap_or(Verdict::NotProved { can_be_won: false })
            }
            None if self.is_too_large() => Verdict::NotProved { can_be_won: false },
            _ => Verdict::NothingToWin,
        })
    }

    fn decide(&self, graph: &Graph) -> Result<Verdict, OutOfWork> {
        let unwinnable = |dead_end| Ok(Verdict::Unwinnable(Cause::new(&self.puzzle, graph, &dead_end)));
        let mut budget = self.budget_for(graph);
        let mut search = Search::new(&self.puzzle, graph, &mut budget);
        let start = State::new(graph, graph.start, Tokens::NONE);
        if !search.may_win(&start)? {
            return unwinnable(DeadEnd { state: start, after: None });
        }
        let one_ways = traps::one_way_moves(&mut search)?;
        if one_ways.is_empty() {
            return Ok(Verdict::Winnable);
        }
        if let Answer::Lost(dead_end) = search.win(start)? {
            return unwinnable(dead_end);
        }
        Ok(
            match traps::suspects(&mut search, one_ways)
                .and_then(|suspects| self.find_trap(&mut search, &suspects))
            {
                Ok(Some(trap)) => Verdict::Trap(trap),
                Ok(None) => Verdict::Winnable,
                Err(OutOfWork) => Verdict::NotProved { can_be_won: true },
            },
        )
    }

    fn find_trap(&self, coarse: &mut Search, suspects: &[traps::OneWay]) -> Result<Option<Trap>, OutOfWork> {
        if suspects.is_empty() {
            return Ok(None);
        }
        coarse.budget.spend(WORK_FOR_AN_ITEM * coarse.graph.item_count)?;
        let graph = &Graph::new(&self.puzzle, Detail::Fine).expect("the coarse graph has a start");
        let play = traps::find_trap(&mut Search::new(&self.puzzle, graph, coarse.budget), suspects)?;
        Ok(play.map(|play| Trap {
            teleporter: play.teleporter,
            cause: Cause::new(&self.puzzle, graph, &play.dead_end),
            walk: plays::walk_of_moves(&self.puzzle, graph, &play.moves, &mut Budget(MAX_ROUTE_CELLS)),
        }))
    }

    pub(super) fn pointless_locks(&self) -> Vec<PointlessLock> {
        let Some((graph, stages)) = self.graph_and_stages() else { return Vec::new() };
        let mut budget = self.budget_for(graph);
        locks::pointless_locks(&mut Search::new(&self.puzzle, graph, &mut budget), stages).unwrap_or_default()
    }

    pub(super) fn locks_that_never_open(&self) -> Vec<Cause> {
        let Some((graph, stages)) = self.graph_and_stages() else { return Vec::new() };
        locks::locks_that_never_open(&self.puzzle, graph, stages)
    }

    /// The shortest walk to each cell with every door open, as far as the bound allows.
    pub(super) fn walks_to(&self, goals: &[IVec2]) -> Vec<Option<Walk>> {
        let mut cells = Budget(MAX_ROUTE_CELLS);
        goals.iter().map(|&goal| plays::walk_to(&self.puzzle, goal, &mut cells)).collect()
    }

    /// A short walk that wins. There is none if the verdict has no way to win, or if the walk takes too long to find.
    pub fn solution(&self) -> Option<&Walk> {
        let find = || {
            let graph = self.graph().filter(|_| self.verdict().has_a_way_to_win())?;
            // The search is repeated without each token, and the walk marks an area after each.
            let mut budget = Budget(2 * self.max_work + 4 * MAX_TOKENS * FREE_PASSES * graph.size());
            let mut search = Search::new(&self.puzzle, graph, &mut budget);
            plays::winning_walk(&mut search, &mut Budget(MAX_SOLUTION_CELLS)).ok()?
        };
        self.solution.get_or_init(find).as_ref()
    }

    /// How many rounds of opening locks it takes to get to a cell. A wall has none, nor has a cell that never opens.
    pub fn stage_at(&self, at: IVec2) -> Option<u32> {
        let (graph, stages) = self.graph_and_stages()?;
        let has_floor = self.puzzle.grid.role(at).has_floor();
        let place =
            stages.access(&self.puzzle, graph, at).filter(|&place| has_floor && stages.is_open(place))?;
        stages.of(place)
    }

    /// Every stage is less than this.
    pub fn stage_count(&self) -> u32 {
        self.graph_and_stages().map_or(0, |(_, stages)| stages.tokens_before.len() as u32)
    }

    /// What the solution holds when it first comes to the cell's room. For a room that it leaves out, these are the
    /// tokens of the earlier stages.
    pub fn tokens_at(&self, at: IVec2) -> Tokens {
        let Some((graph, stages)) = self.graph_and_stages() else { return Tokens::NONE };
        let Some(place) = stages.access(&self.puzzle, graph, at) else { return Tokens::NONE };
        if let Some(walk) = self.solution()
            && let Some(arrival) = walk.path.iter().position(|&cell| graph.place_at(cell) == Some(place))
        {
            let last_step = walk.steps.iter().take_while(|step| step.index < arrival).last();
            return last_step.map_or(Tokens::NONE, |step| step.tokens);
        }
        let tokens_before = stages.of(place).and_then(|stage| stages.tokens_before.get(stage as usize));
        tokens_before.copied().unwrap_or(stages.tokens)
    }
}
