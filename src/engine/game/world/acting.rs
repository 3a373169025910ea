//! What a cell does when the player steps on it or uses it. The proof in `check` assumes the same.

use glam::IVec2;

use super::World;
use crate::check::{Puzzle, Tokens};
use crate::engine::game::aim::aimed_cell;
use crate::engine::game::holdings::Holdings;
use crate::engine::game::score::cells_in_reach;
use crate::engine::game::{DoorState, Fairness, Lack, Tally, What};
use crate::format::cub::{Kind, Role};
use crate::format::geometry::{Compass, Pose};

impl World {
    pub fn puzzle(&self) -> &Puzzle {
        self.level.puzzle()
    }

    pub fn tokens(&self) -> Tokens {
        self.holdings.tokens()
    }

    /// The kinds that have given the player a token, the oldest first.
    pub fn givers(&self) -> &[Kind] {
        self.holdings.givers()
    }

    /// The cell that the player last stepped on. That of a shut door does not count.
    pub fn underfoot(&self) -> IVec2 {
        self.underfoot
    }

    pub fn teleport_count(&self) -> usize {
        self.teleport_count
    }

    /// Searches the grid, so do not call it in every frame.
    pub fn secrets(&self) -> Tally {
        let mut tally = Tally::default();
        for door in cells_in_reach(&self.level, |kind| kind.behavior.secret) {
            tally.total += 1;
            tally.found += usize::from(self.doors.was_ever_opened(door));
        }
        tally
    }

    /// Whether the cell is a secret door that the player has not found.
    pub fn is_hidden(&self, cell: IVec2) -> bool {
        let grid = self.grid();
        grid.legend().secret_doors().contains(grid.get(cell)) && !self.doors.was_ever_opened(cell)
    }

    pub fn door(&self, cell: IVec2) -> Option<DoorState> {
        (self.grid().role(cell) == Role::Door).then(|| self.doors.state_of(cell))
    }

    pub fn lacking_tokens(&self, cell: IVec2) -> Tokens {
        self.puzzle().effect_at(cell).needs.without(self.tokens())
    }

    pub(super) fn has_item(&self, cell: IVec2) -> bool {
        self.grid().role(cell) == Role::Item && !self.score.taken_cells().contains(&cell)
    }

    pub(super) fn is_teleporter(&self, cell: IVec2) -> bool {
        self.puzzle().effect_at(cell).target.is_some()
    }

    /// The door, switch or sign that `use_what_is_ahead` would use.
    pub fn cell_ahead(&self) -> Option<IVec2> {
        let player = self.player?;
        aimed_cell(self.grid(), player, |cell| {
            // The proof assumes this of all that can change the puzzle.
            let is_beside =
                (cell - player.cell()).abs().element_sum() == 1 && !self.is_shut_door(player.cell());
            if self.changes_the_puzzle(cell) {
                is_beside
            } else {
                self.grid().kind(cell).behavior.says.is_some()
            }
        })
    }

    fn changes_the_puzzle(&self, cell: IVec2) -> bool {
        let effect = self.puzzle().effect_at(cell);
        let is_unused_switch = !effect.gives.is_empty() && !self.score.taken_cells().contains(&cell);
        is_unused_switch || effect.exit || effect.target.is_some()
    }

    pub fn use_what_is_ahead(&mut self) {
        let (Some(cell), Some(player)) = (self.cell_ahead(), self.player) else { return };
        if self.grid().role(cell) != Role::Door {
            self.act(cell);
        } else if self.doors.is_open_or_opening(cell) {
            if self.doors.shut(&self.map.grid, cell, player.position) {
                self.happenings.push(What::DoorShuts.at(cell));
            }
        } else if self.lacking_tokens(cell).is_empty() {
            self.open_door(cell);
        } else {
            self.happenings
                .push(What::Refused(Lack { tokens: self.lacking_tokens(cell), items: 0 }).at(cell));
        }
    }

    fn open_door(&mut self, door: IVec2) {
        if self.is_hidden(door) {
            self.happenings.push(What::SecretFound.at(door));
        }
        self.doors.open(door);
        self.happenings.push(What::DoorOpens.at(door));
    }

    pub(super) fn act(&mut self, cell: IVec2) {
        self.act_without_teleporting(cell);
        // For a moment after an edit the puzzle is older than the grid, and may lead into a wall.
        if let Some(target) = self.puzzle().effect_at(cell).target
            && self.grid().role(target).is_walkable()
        {
            self.teleport_to(target);
            self.act_without_teleporting(target);
        }
    }

    fn act_without_teleporting(&mut self, cell: IVec2) {
        let was_complete = self.progress().is_complete();
        let is_item = self.grid().role(cell) == Role::Item;
        let is_new_item = is_item && self.score.take(cell, &self.level);
        if is_new_item {
            self.happenings.push(What::ItemTaken.at(cell));
        }
        let is_exit = self.puzzle().effect_at(cell).exit;
        let items = if is_exit { self.progress().items_left() } else { 0 };
        let lack = Lack { tokens: self.lacking_tokens(cell), items };
        if lack.tokens.is_empty() {
            self.take_tokens_from(cell);
            if self.grid().kind(cell).behavior.says.is_some() && (is_new_item || !is_item) {
                self.happenings.push(What::SignRead.at(cell));
            }
        }
        if lack != Lack::default() {
            self.happenings.push(What::Refused(lack).at(cell));
        } else if is_exit {
            self.score.leave_by_the_exit();
        }
        if self.progress().is_complete() && !was_complete {
            self.happenings.push(What::Won.at(cell));
        }
    }

    fn take_tokens_from(&mut self, cell: IVec2) {
        let level = self.level.clone();
        let (giver, puzzle) = (level.map.grid.kind(cell), level.puzzle());
        let is_switch = giver.role != Role::Item && !giver.behavior.gives.is_empty();
        if is_switch && self.score.take(cell, &level) {
            self.happenings.push(What::SwitchUsed.at(cell));
        }
        let before = self.tokens();
        if !self.holdings.add(giver, puzzle) {
            return;
        }
        self.happenings.push(What::TokenGained.at(cell));
        if !is_switch {
            return;
        }
        // A switch opens its gates from afar. A key has to be brought to its door.
        let after = self.tokens();
        for gate in
            puzzle.cells_where(|it| it.is_lock && after.contains(it.needs) && !before.contains(it.needs))
        {
            if !self.doors.is_open_or_opening(gate) {
                self.open_door(gate);
            }
        }
    }

    fn teleport_to(&mut self, target: IVec2) {
        let Some(player) = self.player else { return };
        let heading = self.heading_on_arrival(target, player);
        self.place_player(Pose { position: target.as_dvec2() + 0.5, heading, ..player });
        self.stop_player();
        self.teleport_count += 1;
        self.happenings.push(What::Teleported.at(target));
    }

    /// The player keeps their heading, unless it is towards a wall or another teleporter.
    fn heading_on_arrival(&self, target: IVec2, player: Pose) -> f64 {
        let grid = self.grid();
        let is_open = |way: &Compass| {
            let cell = target + way.step();
            grid.role(cell).is_walkable() && !self.is_hidden(cell) && !self.is_teleporter(cell)
        };
        let turn_to = |way: &Compass| player.direction().angle_to(way.step().as_dvec2()).abs();
        let mut ways = Compass::ALL;
        ways.sort_by(|one, other| turn_to(one).total_cmp(&turn_to(other)));
        match ways.into_iter().find(is_open) {
            Some(way) if way != ways[0] => Pose::on(target, way).heading,
            _ => player.heading,
        }
    }

    /// Moves the player to a pose in a walkable cell, with just the tokens that a player would have there.
    pub fn play_from(&mut self, pose: Pose) {
        let level = self.level.clone();
        let puzzle = level.puzzle();
        if !puzzle.is_empty() {
            let tokens = level.proof.tokens_at(pose.cell());
            self.score.put_back(&level, |cell| !tokens.contains(puzzle.effect_at(cell).gives));
            self.doors.reset(|door| !tokens.contains(puzzle.effect_at(door).needs));
            self.holdings = Holdings::default();
            for cell in puzzle.cells_where(|it| !it.gives.is_empty() && tokens.contains(it.gives)) {
                if self.holdings.add(level.map.grid.kind(cell), puzzle) {
                    self.score.take(cell, &level);
                    self.score.lower_fairness_to(Fairness::ShortCut);
                }
            }
        }
        self.move_player_to(pose);
    }

    /// Keeps what the player holds through a change of the level.
    pub(super) fn follow_holdings(&mut self) {
        let (grid, puzzle) = (&self.level.map.grid, self.level.puzzle());
        self.holdings.follow(grid.legend(), puzzle);
        // What is taken may give a token only now, and it cannot be taken again.
        for &cell in self.score.taken_cells() {
            self.holdings.add(grid.kind(cell), puzzle);
        }
    }
}
