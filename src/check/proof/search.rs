//! Whether the level can be won from a given state.
//!
//! Having more tokens or items never hurts. So the best player does everything that can be taken back, and the only
//! real choices are the one-way teleporters.

use std::collections::HashSet;

use glam::IVec2;

use super::graph::{Graph, Move};
use super::stages::Stages;
use super::{Puzzle, Tokens};

/// What it costs to copy, hash and keep a state, besides its items.
pub(super) const STATE_COST: usize = 16;

/// The search has reached its bound.
#[derive(Debug)]
pub(super) struct OutOfWork;

/// The work that is left. One unit is about one look at a move or a cell, so every machine gives the same verdict.
pub(super) struct Budget(pub usize);

impl Budget {
    pub fn spend(&mut self, work: usize) -> Result<(), OutOfWork> {
        self.0 = self.0.checked_sub(work).ok_or(OutOfWork)?;
        Ok(())
    }
}

/// A set of indices into `Graph::items`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Items {
    words: Vec<u64>,
    pub count: usize,
}

impl Items {
    pub fn has(&self, item: u32) -> bool {
        self.words[item as usize / 64] >> (item % 64) & 1 == 1
    }

    fn add(&mut self, item: Option<u32>) {
        if let Some(item) = item.filter(|&item| !self.has(item)) {
            self.words[item as usize / 64] |= 1 << (item % 64);
            self.count += 1;
        }
    }

    pub fn is_subset_of(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).all(|(own, others)| own & !others == 0)
    }

    /// What it costs to copy or compare the set.
    pub fn cost(&self) -> usize {
        1 + self.words.len() / 2
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct State {
    pub place: u32,
    pub tokens: Tokens,
    pub items: Items,
}

impl State {
    /// The player has no items.
    pub fn new(graph: &Graph, place: u32, tokens: Tokens) -> Self {
        Self { place, tokens, items: Items { words: vec![0; graph.items.len().div_ceil(64)], count: 0 } }
    }
}

/// A state from which something needed cannot be reached, even by a player who could always go back.
pub(super) struct DeadEnd {
    pub state: State,
    /// The last teleporter on the way from where the search began.
    pub after: Option<IVec2>,
}

pub(super) enum Answer {
    /// The moves that cannot be taken back, in order.
    Won(Vec<Move>),
    /// The dead end in which the player has the most.
    Lost(DeadEnd),
}

pub(super) struct Search<'a> {
    pub puzzle: &'a Puzzle,
    pub graph: &'a Graph,
    pub budget: &'a mut Budget,
    /// Tokens that are never given.
    pub ignored: Tokens,
    /// A place is marked if it holds the latest stamp, so no pass has to clear the marks.
    marks: Vec<u32>,
    stamp: u32,
}

impl<'a> Search<'a> {
    pub fn new(puzzle: &'a Puzzle, graph: &'a Graph, budget: &'a mut Budget) -> Self {
        // A token that opens nothing would only tell equal states apart.
        let ignored = Tokens::ALL.without(puzzle.needed_tokens());
        Self { puzzle, graph, budget, ignored, marks: vec![0; graph.place_count()], stamp: 0 }
    }

    /// The state after a move, and whether the move wins. The move must be possible.
    pub fn after(&self, state: &State, step: &Move) -> (State, bool) {
        let outcome = self.puzzle.enter(step.kind, state.tokens, self.ignored);
        let mut next = State { place: step.to, tokens: outcome.tokens, items: state.items.clone() };
        next.items.add(self.graph.item_at(step.to));
        let is_won = self.is_won(&next, outcome.is_at_exit);
        (next, is_won)
    }

    fn is_won(&self, state: &State, is_at_exit: bool) -> bool {
        state.items.count == self.graph.items.len() && (is_at_exit || !self.puzzle.has_exit())
    }

    /// Whether a player who could always go back would win. If not, nobody can.
    pub fn may_win(&mut self, state: &State) -> Result<bool, OutOfWork> {
        self.budget.spend(4 * self.graph.size())?;
        let stages = Stages::new(self.puzzle, self.graph, state.place, state.tokens, self.ignored);
        let has_exit_at_hand = stages.reaches_exit || !self.puzzle.has_exit();
        Ok(has_exit_at_hand && first_item_out_of_reach(self.graph, &stages, state).is_none())
    }

    pub fn win(&mut self, start: State) -> Result<Answer, OutOfWork> {
        let mut seen = HashSet::new();
        let mut best: Option<DeadEnd> = None;
        // Each choice that has been made, with the index of the one before it.
        let mut choices: Vec<(Move, Option<usize>)> = Vec::new();
        let mut stack = vec![(start, None)];
        while let Some((mut state, last_choice)) = stack.pop() {
            let (area, is_won) = self.do_everything(&mut state)?;
            if is_won {
                return Ok(Answer::Won(choices_up_to(&choices, last_choice)));
            }
            if !seen.insert(state.clone()) {
                continue;
            }
            if !self.may_win(&state)? {
                let wealth = |state: &State| (state.tokens.count(), state.items.count);
                if best.as_ref().is_none_or(|best| wealth(&state) > wealth(&best.state)) {
                    let after = last_choice
                        .and_then(|last| self.graph.risky_teleporter(self.puzzle, &choices[last].0));
                    best = Some(DeadEnd { state, after });
                }
                continue;
            }
            for step in area.iter().flat_map(|&place| self.graph.moves_from(place)) {
                if self.is_marked(step.to) || !self.puzzle.can_enter(step.kind, state.tokens) {
                    continue;
                }
                self.budget.spend(STATE_COST + state.items.cost())?;
                let (next, is_won) = self.after(&state, step);
                choices.push((*step, last_choice));
                if is_won {
                    return Ok(Answer::Won(choices_up_to(&choices, Some(choices.len() - 1))));
                }
                stack.push((next, Some(choices.len() - 1)));
            }
        }
        Ok(Answer::Lost(best.expect("an area with no way out is won, or is a dead end")))
    }

    /// Does all that can be taken back. Returns the area, which is left marked, and whether that wins.
    fn do_everything(&mut self, state: &mut State) -> Result<(Vec<u32>, bool), OutOfWork> {
        loop {
            let area = self.mark_area(state.place, state.tokens)?;
            let tokens_before = state.tokens;
            let mut is_at_exit = false;
            for &place in &area {
                state.items.add(self.graph.item_at(place));
                for step in self.graph.moves_from(place) {
                    if self.is_marked(step.to) && self.puzzle.can_enter(step.kind, state.tokens) {
                        let outcome = self.puzzle.enter(step.kind, state.tokens, self.ignored);
                        state.tokens = outcome.tokens;
                        is_at_exit |= outcome.is_at_exit;
                    }
                }
            }
            if state.tokens == tokens_before {
                // Any place of the area would do, and one name for it lets equal states be seen as equal.
                state.place = area.iter().copied().min().unwrap_or(state.place);
                return Ok((area, self.is_won(state, is_at_exit)));
            }
        }
    }

    /// Marks and lists the places that the player can go to and come back from, with no new token.
    pub fn mark_area(&mut self, start: u32, tokens: Tokens) -> Result<Vec<u32>, OutOfWork> {
        self.mark_reach(start, tokens, None)?;
        let reached = self.stamp;
        self.stamp += 1;
        self.marks[start as usize] = self.stamp;
        let mut area = vec![start];
        let mut done = 0;
        while let Some(&place) = area.get(done) {
            done += 1;
            let moves = self.graph.moves_to(place);
            self.budget.spend(2 * moves.len() + 1)?;
            for step in moves {
                if self.marks[step.from as usize] == reached && self.puzzle.can_enter(step.kind, tokens) {
                    self.marks[step.from as usize] = self.stamp;
                    area.push(step.from);
                }
            }
        }
        Ok(area)
    }

    pub fn is_marked(&self, place: u32) -> bool {
        self.marks[place as usize] == self.stamp
    }

    /// Whether a player who has made this move, and has these tokens, can go back to where it began.
    pub fn can_take_back(&mut self, step: &Move, tokens: Tokens) -> Result<bool, OutOfWork> {
        self.mark_reach(step.to, tokens, Some(step.from))?;
        Ok(self.is_marked(step.from))
    }

    /// Marks the places that can be reached with no new token, nearest first, and stops at the goal.
    fn mark_reach(&mut self, start: u32, tokens: Tokens, goal: Option<u32>) -> Result<(), OutOfWork> {
        self.stamp += 1;
        self.marks[start as usize] = self.stamp;
        let mut queue = vec![start];
        let mut done = 0;
        while let Some(&place) = queue.get(done).filter(|_| !goal.is_some_and(|goal| self.is_marked(goal))) {
            done += 1;
            let moves = self.graph.moves_from(place);
            self.budget.spend(moves.len() + 1)?;
            for step in moves {
                if !self.is_marked(step.to) && self.puzzle.can_enter(step.kind, tokens) {
                    self.marks[step.to as usize] = self.stamp;
                    queue.push(step.to);
                }
            }
        }
        Ok(())
    }
}

/// The first item that the player lacks, and that is in no open place.
pub(super) fn first_item_out_of_reach(graph: &Graph, stages: &Stages, state: &State) -> Option<IVec2> {
    let lacking = (0..).zip(&graph.items).filter(|&(item, _)| !state.items.has(item)).map(|(_, &at)| at);
    lacking.into_iter().find(|&at| !graph.place_at(at).is_some_and(|place| stages.is_open(place)))
}

/// Follows a list of moves, each with the index of the one before it, and returns them from the first on.
pub(super) fn choices_up_to(choices: &[(Move, Option<usize>)], last: Option<usize>) -> Vec<Move> {
    let indices = std::iter::successors(last, |&index| choices[index].1);
    let mut moves = Vec::from_iter(indices.map(|index| choices[index].0));
    moves.reverse();
    moves
}
