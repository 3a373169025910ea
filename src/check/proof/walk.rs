//! A play, cell by cell, and the walker that makes one.

use glam::IVec2;

use super::search::{Budget, OutOfWork};
use super::{Puzzle, Tokens};
use crate::format::cub::Role;
use crate::format::geometry::Compass;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// The player steps on an item.
    Take,
    /// The player opens a door from the cell beside it, for the first time.
    Open,
    /// The player uses a wall or a solid prop from the cell beside it.
    Use,
    /// The player steps on a cell that is not an item, and gets a new token.
    Press,
    Teleport {
        to: IVec2,
    },
    /// The level ends at this exit. For a wall or a solid prop, it follows `Use`, and so does `Teleport`.
    Exit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step {
    pub action: Action,
    /// The item, door, switch, teleporter or exit.
    pub cell: IVec2,
    /// Where the player stands, as an index into the path. After `Teleport`, the next cell of the path is the target.
    pub index: usize,
    /// What the player holds afterwards.
    pub tokens: Tokens,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Walk {
    /// Every cell that the player is in, from the spawn on. Each is beside the last, except after a teleporter.
    pub path: Vec<IVec2>,
    /// In order.
    pub steps: Vec<Step>,
}

impl Walk {
    /// The number of cells walked. The jump of a teleporter does not count.
    pub fn length(&self) -> usize {
        let jumps = self.steps.iter().filter(|step| matches!(step.action, Action::Teleport { .. })).count();
        self.path.len() - 1 - jumps
    }
}

/// A step onto a cell, or the use of one.
#[derive(Clone, Copy)]
pub(super) struct Stride {
    pub from: IVec2,
    pub at: IVec2,
    /// Where the player is afterwards.
    pub to: IVec2,
}

/// A cell that the search has come to: the index of the entry that it came from, and the way that it went.
#[derive(Clone, Copy)]
struct Visit {
    cell: IVec2,
    before: u32,
    direction: Compass,
}

pub(super) struct Walker<'a> {
    puzzle: &'a Puzzle,
    pub walk: Walk,
    pub position: IVec2,
    pub tokens: Tokens,
    /// The number of needed items that are not taken yet.
    pub items_left: usize,
    pub has_won: bool,
    /// The items taken and the doors opened, by `Grid::index`.
    is_done: Vec<bool>,
    /// All false between searches.
    is_visited: Vec<bool>,
}

impl<'a> Walker<'a> {
    pub fn new(puzzle: &'a Puzzle, start: IVec2, items_left: usize) -> Self {
        Self {
            puzzle,
            walk: Walk { path: vec![start], steps: Vec::new() },
            position: start,
            tokens: Tokens::NONE,
            items_left,
            has_won: false,
            is_done: vec![false; puzzle.grid.cells().len()],
            is_visited: vec![false; puzzle.grid.cells().len()],
        }
    }

    fn index(&self, at: IVec2) -> usize {
        self.puzzle.grid.index(at).expect("the player stays in the map")
    }

    pub fn has_item_to_take(&self, at: IVec2) -> bool {
        self.puzzle.grid.kind(at).is_needed_item() && !self.is_done[self.index(at)]
    }

    /// Goes the shortest way that ends with a goal, by allowed strides. Returns false, and stays, if there is none.
    pub fn go(
        &mut self,
        budget: &mut Budget,
        is_allowed: impl Fn(Stride) -> bool,
        is_goal: impl Fn(&Self, Stride) -> bool,
    ) -> Result<bool, OutOfWork> {
        let mut visits = vec![Visit { cell: self.position, before: 0, direction: Compass::North }];
        let goal = self.search(&mut visits, is_allowed, is_goal);
        for visit in &visits {
            let index = self.index(visit.cell);
            self.is_visited[index] = false;
        }
        budget.spend(visits.len())?;
        let Some(mut visit) = goal else { return Ok(false) };
        let mut directions = vec![visit.direction];
        while visit.before != 0 {
            visit = visits[visit.before as usize];
            directions.push(visit.direction);
        }
        for direction in directions.into_iter().rev() {
            if !self.has_won {
                self.stride(self.position + direction.step());
            }
        }
        Ok(true)
    }

    fn search(
        &mut self,
        visits: &mut Vec<Visit>,
        is_allowed: impl Fn(Stride) -> bool,
        is_goal: impl Fn(&Self, Stride) -> bool,
    ) -> Option<Visit> {
        let start = self.index(self.position);
        self.is_visited[start] = true;
        let mut before = 0;
        while let Some(&Visit { cell: from, direction: ahead, .. }) = visits.get(before as usize) {
            // Straight on comes first, so that the way has few turns.
            let turns = std::iter::successors(Some(ahead), |direction| Some(direction.clockwise()));
            for direction in turns.take(Compass::ALL.len()) {
                let at = from + direction.step();
                let Some(to) = self.puzzle.destination(from, at) else { continue };
                if !self.puzzle.can_enter(self.puzzle.grid.get(at), self.tokens) {
                    continue;
                }
                let (stride, visit) = (Stride { from, at, to }, Visit { cell: to, before, direction });
                if is_goal(self, stride) {
                    return Some(visit);
                }
                let index = self.index(to);
                if !self.is_visited[index] && is_allowed(stride) {
                    self.is_visited[index] = true;
                    visits.push(visit);
                }
            }
            before += 1;
        }
        None
    }

    fn stride(&mut self, at: IVec2) {
        let role = self.puzzle.grid.role(at);
        if role == Role::Door && self.mark_as_done(at) {
            self.record(Action::Open, at);
        }
        if role.is_walkable() {
            self.move_to(at);
        }
        self.act(at);
        if let Some(to) = self.puzzle.effect_at(at).target {
            self.record(Action::Teleport { to }, at);
            self.move_to(to);
            // To arrive in a door opens it.
            if self.puzzle.grid.role(to) == Role::Door {
                self.mark_as_done(to);
            }
            self.act(to);
        }
    }

    fn move_to(&mut self, at: IVec2) {
        self.position = at;
        self.walk.path.push(at);
    }

    fn act(&mut self, at: IVec2) {
        let (kind, effect) = (self.puzzle.grid.kind(at), self.puzzle.effect_at(at));
        let tokens_before = self.tokens;
        let works = self.tokens.contains(effect.needs);
        if works {
            self.tokens |= effect.gives;
        }
        if !kind.role.is_walkable() {
            self.record(Action::Use, at);
        } else if kind.role == Role::Item && self.mark_as_done(at) {
            self.items_left -= usize::from(kind.is_needed_item());
            self.record(Action::Take, at);
            self.has_won |= self.items_left == 0 && !self.puzzle.has_exit();
        } else if self.tokens != tokens_before {
            self.record(Action::Press, at);
        }
        if works && effect.exit && self.items_left == 0 {
            self.record(Action::Exit, at);
            self.has_won = true;
        }
    }

    /// Returns whether this is the first time.
    fn mark_as_done(&mut self, at: IVec2) -> bool {
        let index = self.index(at);
        !std::mem::replace(&mut self.is_done[index], true)
    }

    fn record(&mut self, action: Action, cell: IVec2) {
        self.walk.steps.push(Step { action, cell, index: self.walk.path.len() - 1, tokens: self.tokens });
    }
}
