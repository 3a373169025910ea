//! Whether some play gets stuck in a level that can be won.
//!
//! A play can only go wrong at a move that cannot be taken back. Two quick tests clear most such moves: the player
//! can go back, or can win, with only the tokens that every play has there. The plays are searched for the rest.

use std::cell::LazyCell;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use glam::IVec2;

use super::graph::{Graph, Move};
use super::search::{Answer, DeadEnd, OutOfWork, STATE_COST, Search, State, choices_up_to};
use super::{MAX_TOKENS, Puzzle, Tokens};
use crate::format::cub::Cell;

/// A move that may be impossible to take back.
pub(super) struct OneWay {
    step: Move,
    teleporter: Cell,
    /// Every play has these tokens before the move.
    tokens: Tokens,
}

pub(super) struct TrappedPlay {
    /// From the spawn. The level can be won before the last move, and not after it.
    pub moves: Vec<Move>,
    pub teleporter: IVec2,
    pub dead_end: DeadEnd,
}

pub(super) fn one_way_moves(search: &mut Search) -> Result<Vec<OneWay>, OutOfWork> {
    let (puzzle, graph) = (search.puzzle, search.graph);
    if !puzzle.has_teleporters() {
        return Ok(Vec::new());
    }
    let held = LazyCell::new(|| surely_held(puzzle, graph));
    let mut one_ways = Vec::new();
    for step in &graph.moves {
        let Some(teleporter) = graph.risky_teleporter(puzzle, step) else { continue };
        let Some(tokens) = held.at_place[step.from as usize] else { continue };
        let tokens = held.on_entering(puzzle, step.kind, tokens).without(search.ignored);
        if !search.can_take_back(step, puzzle.enter(step.kind, tokens, search.ignored).tokens)? {
            one_ways.push(OneWay { step: *step, teleporter: puzzle.grid.get(teleporter), tokens });
        }
    }
    Ok(one_ways)
}

/// The moves after which a player with no items, and with the fewest tokens, cannot win.
pub(super) fn suspects(search: &mut Search, one_ways: Vec<OneWay>) -> Result<Vec<OneWay>, OutOfWork> {
    let mut suspects = Vec::new();
    let mut verdicts = HashMap::new();
    for one_way in one_ways {
        let before = State::new(search.graph, one_way.step.from, one_way.tokens);
        search.budget.spend(STATE_COST + before.items.cost())?;
        let (after, is_won) = search.after(&before, &one_way.step);
        if is_won {
            continue;
        }
        let key = (after.place, after.tokens);
        let is_safe = match verdicts.get(&key) {
            Some(&is_safe) => is_safe,
            None => matches!(search.win(after)?, Answer::Won(_)),
        };
        verdicts.insert(key, is_safe);
        if !is_safe {
            suspects.push(one_way);
        }
    }
    Ok(suspects)
}

/// Tries every play on a fine graph, and stops at the first trap.
///
/// A state is dropped if another has the same place and tokens and only some of its items: that player can make the
/// same moves, and is never better off. The order decides only how soon a trap is found. It puts first the player who
/// has what it takes to reach a suspect, and little else.
pub(super) fn find_trap(search: &mut Search, suspects: &[OneWay]) -> Result<Option<TrappedPlay>, OutOfWork> {
    let (puzzle, graph) = (search.puzzle, search.graph);
    let wanted =
        suspects.iter().map(|suspect| suspect.tokens).min_by_key(|tokens| tokens.count()).unwrap_or_default();
    let mut is_suspect = [false; 256];
    suspects.iter().for_each(|suspect| is_suspect[suspect.teleporter.index()] = true);

    // `moves[index]` led to `states[index + 1]`.
    let mut states = vec![State::new(graph, graph.start, Tokens::NONE)];
    let mut moves: Vec<(Move, Option<usize>)> = Vec::new();
    let mut rivals: HashMap<(u32, Tokens), Vec<usize>> =
        HashMap::from([((graph.start, Tokens::NONE), vec![0])]);
    let mut queue = BinaryHeap::from([Reverse((false, 0, Reverse(0), 0))]);
    while let Some(Reverse((.., index))) = queue.pop() {
        for step in graph.moves_from(states[index].place) {
            search.budget.spend(STATE_COST + states[index].items.cost())?;
            if !puzzle.can_enter(step.kind, states[index].tokens) {
                continue;
            }
            let (next, is_won) = search.after(&states[index], step);
            if is_won {
                continue;
            }
            let rivals = rivals.entry((next.place, next.tokens)).or_default();
            search.budget.spend(rivals.len() * next.items.cost())?;
            if rivals.iter().any(|&rival| states[rival].items.is_subset_of(&next.items)) {
                continue;
            }
            search.budget.spend(2 * STATE_COST)?;
            moves.push((*step, index.checked_sub(1)));
            if let Some(teleporter) = graph.risky_teleporter(puzzle, step)
                && is_suspect[puzzle.grid.get(teleporter).index()]
                && let Answer::Lost(dead_end) = search.win(next.clone())?
            {
                let moves = choices_up_to(&moves, Some(moves.len() - 1));
                return Ok(Some(TrappedPlay { moves, teleporter, dead_end }));
            }
            let (extra, useful) = (next.tokens.without(wanted).count(), (next.tokens & wanted).count());
            queue.push(Reverse((!rivals.is_empty(), extra, Reverse(useful), states.len())));
            rivals.push(states.len());
            states.push(next);
        }
    }
    Ok(None)
}

/// Tokens that no play can be without. There may be more such tokens than these.
struct SurelyHeld {
    /// A place has none if it cannot be reached even with every door open.
    at_place: Vec<Option<Tokens>>,
    /// For each token, those that a player who has it must have too.
    with_token: [Tokens; MAX_TOKENS],
}

impl SurelyHeld {
    fn along_with(&self, tokens: Tokens) -> Tokens {
        tokens.indices().fold(tokens, |all, index| all | self.with_token[index])
    }

    /// A player who gets through a lock must have had its tokens.
    fn on_entering(&self, puzzle: &Puzzle, cell: Cell, tokens: Tokens) -> Tokens {
        let effect = puzzle.effect(cell);
        if effect.is_lock { tokens | self.along_with(effect.needs) } else { tokens }
    }

    fn update_places(&mut self, puzzle: &Puzzle, graph: &Graph) {
        self.at_place.fill(None);
        self.at_place[graph.start as usize] = Some(Tokens::NONE);
        // A place comes back only when it has lost a token.
        let mut changed = VecDeque::from([(graph.start, Tokens::NONE)]);
        while let Some((place, tokens)) = changed.pop_front() {
            for step in graph.moves_from(place) {
                let before = self.on_entering(puzzle, step.kind, tokens);
                let after = puzzle.enter(step.kind, before, Tokens::NONE).tokens;
                let known = self.at_place[step.to as usize];
                let common = known.unwrap_or(Tokens::ALL) & after;
                if known != Some(common) {
                    self.at_place[step.to as usize] = Some(common);
                    changed.push_back((step.to, common));
                }
            }
        }
    }

    /// Returns whether anything changed.
    fn update_tokens(&mut self, puzzle: &Puzzle, graph: &Graph) -> bool {
        let mut with_token = [Tokens::ALL; MAX_TOKENS];
        for step in &graph.moves {
            let Some(tokens) = self.at_place[step.from as usize] else { continue };
            for effect in puzzle.effects_of_entering(step.kind) {
                let held = tokens | self.along_with(effect.needs) | effect.gives;
                effect.gives.indices().for_each(|index| with_token[index] = with_token[index] & held);
            }
        }
        std::mem::replace(&mut self.with_token, with_token) != with_token
    }
}

/// Each round is sound, and can only find more than the last.
fn surely_held(puzzle: &Puzzle, graph: &Graph) -> SurelyHeld {
    let mut held =
        SurelyHeld { at_place: vec![None; graph.place_count()], with_token: [Tokens::NONE; MAX_TOKENS] };
    for _ in 0..=MAX_TOKENS {
        held.update_places(puzzle, graph);
        if !held.update_tokens(puzzle, graph) {
            break;
        }
    }
    held
}
