//! What each cell of one map does. The game, the rules and the solver all read it from here.

use glam::IVec2;

use super::{MAX_TOKENS, Tokens};
use crate::format::cub::{Cell, Grid, Kind, Role};
use crate::format::geometry::Compass;

/// What a kind of cell does when the player steps on it or uses it. Without its `needs`, it does nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effect {
    pub gives: Tokens,
    pub needs: Tokens,
    pub exit: bool,
    /// The cell is a door that stays shut without its `needs`.
    pub is_lock: bool,
    /// Where the cell sends the player. A bad teleporter has no target, and is an ordinary cell.
    pub target: Option<IVec2>,
}

impl Effect {
    pub fn is_inert(&self) -> bool {
        *self == Self::default()
    }
}

/// Why a teleporter does not work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeleporterFault {
    Undeclared,
    NoTarget,
    SeveralTargets(usize),
    Itself,
    Solid,
    Locked,
}

/// What stepping on a cell, or using it, comes to.
#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub tokens: Tokens,
    pub is_at_exit: bool,
}

/// The cells of one kind that needs tokens, and the cells that give those tokens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lock {
    /// Doors, exits or switches.
    pub cells: Vec<IVec2>,
    pub givers: Vec<IVec2>,
}

/// Only the kinds that the map uses count, so a project may have more tokens than one level.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(in crate::check) grid: Grid,
    /// By `Cell::index`.
    effects: Vec<Effect>,
    /// The kinds in the map that have an effect, each with the number of its cells.
    in_use: Vec<(Cell, usize)>,
    /// In the order of the bits. Those past `MAX_TOKENS` have no bit.
    token_names: Vec<String>,
    bad_teleporters: Vec<(Cell, TeleporterFault)>,
    has_exit: bool,
}

impl Puzzle {
    /// The map as if no cell did anything.
    pub fn ignored(grid: &Grid) -> Self {
        Self {
            grid: grid.clone(),
            effects: vec![Effect::default(); grid.legend().kinds().len()],
            in_use: Vec::new(),
            token_names: Vec::new(),
            bad_teleporters: Vec::new(),
            has_exit: false,
        }
    }

    pub fn new(grid: &Grid) -> Self {
        let mut puzzle = Self::ignored(grid);
        let legend = grid.legend();
        if !legend.kinds().iter().any(|kind| kind.behavior.has_an_effect()) {
            return puzzle;
        }
        let counts = count_cells(grid);
        for kind in legend.kinds().iter().filter(|kind| kind.behavior.has_an_effect()) {
            let cell = legend.cell_of(kind.symbol);
            if counts[cell.index()] > 0 {
                puzzle.add_kind(cell, kind, &counts);
            }
        }
        puzzle
    }

    fn add_kind(&mut self, cell: Cell, kind: &Kind, counts: &[usize]) {
        let mut effect = Effect {
            gives: self.add_tokens(&kind.behavior.gives),
            needs: self.add_tokens(&kind.behavior.needs),
            exit: kind.behavior.exit,
            is_lock: kind.is_lock(),
            target: None,
        };
        match kind.behavior.leads_to.map(|symbol| find_target(&self.grid, cell, symbol, counts)) {
            Some(Ok(target)) => effect.target = Some(target),
            Some(Err(fault)) => self.bad_teleporters.push((cell, fault)),
            None => {}
        }
        self.effects[cell.index()] = effect;
        self.has_exit |= effect.exit;
        if !effect.is_inert() {
            self.in_use.push((cell, counts[cell.index()]));
        }
    }

    fn add_tokens(&mut self, names: &[String]) -> Tokens {
        for name in names {
            if !self.token_names.contains(name) {
                self.token_names.push(name.clone());
            }
        }
        names.iter().fold(Tokens::NONE, |tokens, name| tokens | self.token_named(name))
    }

    /// The cell must be of this map's legend.
    #[inline]
    pub fn effect(&self, cell: Cell) -> &Effect {
        &self.effects[cell.index()]
    }

    #[inline]
    pub fn effect_at(&self, at: IVec2) -> &Effect {
        self.effect(self.grid.get(at))
    }

    /// The effect of each kind in the map that has one.
    pub(in crate::check) fn effects(&self) -> impl Iterator<Item = (Cell, &Effect)> {
        self.in_use.iter().map(|&(cell, _)| (cell, self.effect(cell)))
    }

    /// Whether the map has no token, exit or working teleporter.
    pub fn is_empty(&self) -> bool {
        self.in_use.is_empty()
    }

    pub(super) fn count_of_cells_with_effects(&self) -> usize {
        self.in_use.iter().map(|(_, count)| count).sum()
    }

    pub fn has_exit(&self) -> bool {
        self.has_exit
    }

    pub fn has_teleporters(&self) -> bool {
        self.targets().next().is_some()
    }

    /// The cells that teleporters lead to.
    pub(super) fn targets(&self) -> impl Iterator<Item = IVec2> {
        self.effects().filter_map(|(_, effect)| effect.target)
    }

    pub(in crate::check) fn bad_teleporters(&self) -> &[(Cell, TeleporterFault)] {
        &self.bad_teleporters
    }

    /// This may be past `MAX_TOKENS`, and the level is then refused.
    pub(in crate::check) fn token_count(&self) -> usize {
        self.token_names.len()
    }

    /// The set is empty if the level has no such token.
    pub fn token_named(&self, name: &str) -> Tokens {
        let index = self.token_names.iter().take(MAX_TOKENS).position(|known| known == name);
        index.map_or(Tokens::NONE, Tokens::single)
    }

    /// The names are safe to print.
    pub fn names_of(&self, tokens: Tokens) -> impl Iterator<Item = &str> {
        tokens.indices().filter_map(|index| self.token_names.get(index)).map(String::as_str)
    }

    /// The tokens that some cell of the map gives.
    pub(in crate::check) fn given_tokens(&self) -> Tokens {
        self.effects().fold(Tokens::NONE, |tokens, (_, effect)| tokens | effect.gives)
    }

    /// The tokens that some cell of the map needs.
    pub(in crate::check) fn needed_tokens(&self) -> Tokens {
        self.effects().fold(Tokens::NONE, |tokens, (_, effect)| tokens | effect.needs)
    }

    /// The cells that have an effect of this sort, kind by kind.
    pub fn cells_where(&self, is_wanted: impl Fn(&Effect) -> bool) -> impl Iterator<Item = IVec2> {
        let kinds = self.effects().filter(move |(_, effect)| is_wanted(effect));
        kinds.flat_map(|(cell, _)| self.grid.find(cell.into()))
    }

    /// One for each kind that needs a token.
    pub fn locks(&self) -> Vec<Lock> {
        let kinds = self.effects().filter(|(_, effect)| !effect.needs.is_empty());
        let lock_of = |(cell, lock): (Cell, &Effect)| Lock {
            cells: self.grid.find(cell.into()).collect(),
            givers: self.cells_where(|effect| effect.gives.overlaps(lock.needs)).collect(),
        };
        kinds.map(lock_of).collect()
    }

    /// Each teleporter that works, and where it leads.
    pub fn teleporters(&self) -> impl Iterator<Item = (IVec2, IVec2)> {
        let cells = self.cells_where(|effect| effect.target.is_some());
        cells.filter_map(|at| Some((at, self.effect_at(at).target?)))
    }

    /// Whether the teleporter's target leads back to it, and has a free cell beside it. To come back, the player has
    /// to step off the target and on again.
    pub(super) fn is_two_way(&self, teleporter: IVec2) -> bool {
        let Some(target) = self.effect_at(teleporter).target else { return false };
        let is_free = |at: IVec2| {
            let effect = self.effect_at(at);
            self.grid.role(at).is_walkable() && !effect.is_lock && effect.target.is_none()
        };
        self.effect_at(target).target == Some(teleporter)
            && Compass::ALL.iter().any(|side| is_free(target + side.step()))
    }

    /// Where a player ends up who goes for this cell from the one beside it. A switch leaves them where they are.
    #[inline]
    pub(super) fn destination(&self, from: IVec2, at: IVec2) -> Option<IVec2> {
        let cell = self.grid.get(at);
        let effect = self.effect(cell);
        if effect.target.is_some() {
            return effect.target;
        }
        if self.grid.legend().walkable_cells().contains(cell) {
            return Some(at);
        }
        (!effect.is_inert()).then_some(from)
    }

    /// The effect of the cell itself and then, for a teleporter, that of its target.
    pub(super) fn effects_of_entering(&self, cell: Cell) -> impl Iterator<Item = &Effect> {
        let effect = self.effect(cell);
        std::iter::once(effect).chain(effect.target.map(|target| self.effect_at(target)))
    }

    #[inline]
    pub(super) fn can_enter(&self, cell: Cell, tokens: Tokens) -> bool {
        let effect = self.effect(cell);
        !effect.is_lock || tokens.contains(effect.needs)
    }

    /// The cell must be one that `can_enter` allows. The `ignored` tokens are never given.
    pub(super) fn enter(&self, cell: Cell, tokens: Tokens, ignored: Tokens) -> Outcome {
        let mut outcome = Outcome { tokens, is_at_exit: false };
        for effect in self.effects_of_entering(cell) {
            if outcome.tokens.contains(effect.needs) {
                outcome.tokens |= effect.gives.without(ignored);
                outcome.is_at_exit |= effect.exit;
            }
        }
        outcome
    }
}

/// The number of cells of each kind.
fn count_cells(grid: &Grid) -> [usize; 256] {
    let mut counts = [0; 256];
    for run in grid.cells().chunk_by(|one, other| one == other) {
        counts[run[0].index()] += run.len();
    }
    counts
}

fn find_target(grid: &Grid, own: Cell, symbol: char, counts: &[usize]) -> Result<IVec2, TeleporterFault> {
    let legend = grid.legend();
    let cell = legend.cell_of(symbol);
    let kind = legend.kind(cell);
    if kind.role == Role::Unknown {
        return Err(TeleporterFault::Undeclared);
    }
    if cell == own {
        return Err(TeleporterFault::Itself);
    }
    if !kind.role.is_walkable() {
        return Err(TeleporterFault::Solid);
    }
    if kind.is_lock() {
        return Err(TeleporterFault::Locked);
    }
    if counts[cell.index()] > 1 {
        return Err(TeleporterFault::SeveralTargets(counts[cell.index()]));
    }
    grid.find(cell.into()).next().ok_or(TeleporterFault::NoTarget)
}
