//! The order in which places open, for a player who can always go back. It takes one pass over the graph.
//!
//! With no one-way teleporter, that is exactly what can be reached. With one, it may be more.

use std::collections::VecDeque;
use std::mem::take;

use glam::IVec2;

use super::graph::{Graph, Move};
use super::{Puzzle, Tokens};

/// Stage 0 is what lies before any lock. Each later stage opens all the locks that are at hand and can be opened.
#[derive(Debug)]
pub(super) struct Stages {
    /// For each place, its stage and the move that first led there.
    arrivals: Vec<Option<(u32, Option<u32>)>>,
    /// For each stage that the player can open, the tokens gathered before it.
    pub tokens_before: Vec<Tokens>,
    /// All the tokens that the player can get.
    pub tokens: Tokens,
    pub reaches_exit: bool,
}

impl Stages {
    /// The `ignored` tokens are never given. The locks that never open are forced last, in stages of their own.
    pub fn new(puzzle: &Puzzle, graph: &Graph, start: u32, tokens: Tokens, ignored: Tokens) -> Self {
        let mut spread = Spread {
            puzzle,
            graph,
            ignored,
            arrivals: vec![None; graph.place_count()],
            tokens_before: vec![tokens],
            tokens,
            tokens_when_retried: tokens,
            reaches_exit: false,
            ready: VecDeque::new(),
            locks: Vec::new(),
            waiting: Vec::new(),
        };
        spread.arrive(start, None);
        spread.run();
        let Spread { tokens, reaches_exit, .. } = spread;
        let open_stage_count = spread.tokens_before.len();
        spread.tokens = Tokens::ALL;
        spread.run();
        spread.tokens_before.truncate(open_stage_count);
        Self { arrivals: spread.arrivals, tokens_before: spread.tokens_before, tokens, reaches_exit }
    }

    /// The stage may be a forced one. There is none if the place cannot be reached even with every door open.
    pub fn of(&self, place: u32) -> Option<u32> {
        self.arrivals[place as usize].map(|(stage, _)| stage)
    }

    pub fn is_open(&self, place: u32) -> bool {
        self.of(place).is_some_and(|stage| (stage as usize) < self.tokens_before.len())
    }

    /// The moves that first led to a place, from the last back to the first.
    pub fn difference_to_document<'a>(&self, graph: &'a Graph, place: u32) -> impl Iterator<Item = &'a Move> {
        let move_into = |place: u32| Some(&graph.moves[self.arrivals[place as usize]?.1? as usize]);
        std::iter::successors(move_into(place), move |step| move_into(step.from))
    }

    /// The earliest place in which the player is on the cell, or can use it.
    pub fn access(&self, puzzle: &Puzzle, graph: &Graph, at: IVec2) -> Option<u32> {
        graph
            .places_to_use(puzzle, at)
            .filter_map(|place| Some((self.of(place)?, place)))
            .min()
            .map(|(_, place)| place)
    }
}

/// The lists hold indices of moves.
struct Spread<'a> {
    puzzle: &'a Puzzle,
    graph: &'a Graph,
    ignored: Tokens,
    arrivals: Vec<Option<(u32, Option<u32>)>>,
    tokens_before: Vec<Tokens>,
    tokens: Tokens,
    tokens_when_retried: Tokens,
    reaches_exit: bool,
    /// The moves of this stage.
    ready: VecDeque<usize>,
    /// The locks to try at the end of this stage.
    locks: Vec<usize>,
    /// The moves that lack a token. They are tried again only after a new token, so at most 33 times.
    waiting: Vec<usize>,
}

impl Spread<'_> {
    fn run(&mut self) {
        loop {
            while let Some(index) = self.ready.pop_front() {
                self.make_move(index);
            }
            if self.tokens != self.tokens_when_retried {
                self.tokens_when_retried = self.tokens;
                take(&mut self.waiting).into_iter().for_each(|index| self.schedule(index));
                continue;
            }
            self.open_locks();
            if self.ready.is_empty() {
                return;
            }
            self.tokens_before.push(self.tokens);
        }
    }

    fn make_move(&mut self, index: usize) {
        let step = self.graph.moves[index];
        if self.puzzle.effects_of_entering(step.kind).any(|effect| !self.tokens.contains(effect.needs)) {
            self.waiting.push(index);
        }
        let outcome = self.puzzle.enter(step.kind, self.tokens, self.ignored);
        self.tokens = outcome.tokens;
        self.reaches_exit |= outcome.is_at_exit;
        if self.arrivals[step.to as usize].is_none() {
            self.arrive(step.to, Some(index as u32));
        }
    }

    fn arrive(&mut self, place: u32, by_move: Option<u32>) {
        self.arrivals[place as usize] = Some((self.tokens_before.len() as u32 - 1, by_move));
        self.graph.indices_from(place).for_each(|index| self.schedule(index));
    }

    fn schedule(&mut self, index: usize) {
        if self.puzzle.effect(self.graph.moves[index].kind).is_lock {
            self.locks.push(index);
        } else {
            self.ready.push_back(index);
        }
    }

    fn open_locks(&mut self) {
        for index in take(&mut self.locks) {
            let step = self.graph.moves[index];
            if !self.puzzle.can_enter(step.kind, self.tokens) {
                self.waiting.push(index);
            } else if self.arrivals[step.to as usize].is_none() {
                self.ready.push_back(index);
            } else {
                // The lock is open already, but the player may have started in it.
                self.reaches_exit |= self.puzzle.effect(step.kind).exit;
            }
        }
    }
}
