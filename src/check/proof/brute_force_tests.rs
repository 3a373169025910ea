//! Compares the proof with a search of every play, cell by cell.
//!
//! That search reads only the symbols of the rows and the table below. It shares no code with the solver.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, LazyLock};

use glam::IVec2;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use super::{Action, Obstacle, Proof, Verdict, Walk};
use crate::check::{Options, Textures};
use crate::format::cub::{Behavior, Dialect, Kind, Legend, Map, Role};
use crate::level::Level;
use crate::testing::seeded;

/// A symbol, its role, the tokens that it gives and needs as digits, and a note.
///
/// The note is `!` for a needed item, `$` for an exit, or the symbol that a teleporter leads to.
type Row = (char, Role, &'static str, &'static str, char);

const KINDS: [Row; 32] = [
    ('2', Role::Item, "", "", '!'),
    ('o', Role::Item, "", "", ' '),
    ('a', Role::Item, "1", "", ' '),
    ('b', Role::Item, "2", "", ' '),
    ('c', Role::Item, "3", "", '!'),
    ('l', Role::Wall, "1", "", ' '),
    ('m', Role::SolidProp, "2", "1", ' '),
    ('p', Role::Floor, "3", "", ' '),
    ('q', Role::Floor, "2", "1", ' '),
    ('#', Role::SolidProp, "", "", ' '),
    ('D', Role::Door, "", "", ' '),
    ('A', Role::Door, "", "1", ' '),
    ('B', Role::Door, "", "2", ' '),
    ('G', Role::Door, "", "13", ' '),
    ('H', Role::Door, "3", "2", ' '),
    ('X', Role::Floor, "", "", '$'),
    ('Y', Role::Floor, "", "1", '$'),
    ('Z', Role::Wall, "", "2", '$'),
    ('z', Role::Door, "", "3", '$'),
    ('T', Role::Floor, "", "", 't'),
    ('t', Role::Floor, "", "", ' '),
    ('U', Role::Floor, "", "", 'V'),
    ('V', Role::Floor, "", "", 'U'),
    ('I', Role::Prop, "1", "", 'i'),
    ('i', Role::Item, "", "", '!'),
    ('J', Role::Wall, "", "", 'j'),
    ('j', Role::Floor, "3", "2", ' '),
    ('K', Role::Floor, "", "", 'N'),
    ('L', Role::Floor, "", "", 'y'),
    ('y', Role::Floor, "", "1", '$'),
    ('M', Role::Floor, "", "", 'O'),
    ('O', Role::Floor, "", "", 't'),
];

static DIALECT: LazyLock<Arc<Dialect>> = LazyLock::new(|| {
    let kind_of = |&(symbol, role, gives, needs, note): &Row| {
        let behavior = Behavior {
            gives: gives.chars().map(String::from).collect(),
            needs: needs.chars().map(String::from).collect(),
            exit: note == '$',
            leads_to: note.is_alphabetic().then_some(note),
            optional: (role == Role::Item).then_some(note != '!'),
            ..Behavior::default()
        };
        Kind { behavior, ..Kind::declared(symbol, role) }
    };
    let legend = Arc::new(Legend::with_declared(KINDS.iter().map(kind_of).collect()));
    Arc::new(Dialect { legend, ..Dialect::default() })
});

const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Player {
    at: IVec2,
    tokens: u32,
    /// One bit for each of `Game::items`.
    items: u32,
    has_won: bool,
}

struct Game {
    rows: Vec<Vec<char>>,
    items: Vec<IVec2>,
    has_exit: bool,
}

fn bits(digits: &str) -> u32 {
    digits.bytes().map(|digit| 1 << (digit - b'0')).sum()
}

impl Game {
    fn new(rows: Vec<Vec<char>>) -> Self {
        let mut game = Self { rows, items: Vec::new(), has_exit: true };
        // With a made-up item that is never taken, no play ends.
        game.items.push(IVec2::NEG_ONE);
        let reached = game.all_states(Player { tokens: u32::MAX, ..game.start() }).0;
        let is_needed =
            |&at: &IVec2| game.row_at(at).4 == '!' && reached.iter().any(|player| player.at == at);
        game.items = game.cells().filter(is_needed).collect();
        game.has_exit = game.cells().any(|at| game.row_at(at).4 == '$');
        game
    }

    fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let width = self.rows[0].len() as i32;
        (0..self.rows.len() as i32).flat_map(move |y| (0..width).map(move |x| IVec2::new(x, y)))
    }

    fn row_at(&self, at: IVec2) -> Row {
        let symbol = self.rows[at.y as usize][at.x as usize];
        let role = if symbol == '1' { Role::Wall } else { Role::Floor };
        KINDS.into_iter().find(|row| row.0 == symbol).unwrap_or((symbol, role, "", "", ' '))
    }

    fn find(&self, symbol: char) -> IVec2 {
        self.cells().find(|at| self.rows[at.y as usize][at.x as usize] == symbol).unwrap()
    }

    fn start(&self) -> Player {
        Player { at: self.find('N'), tokens: 0, items: 0, has_won: false }
    }

    fn act(&self, player: &mut Player, at: IVec2) {
        let (_, _, gives, needs, note) = self.row_at(at);
        if bits(needs) & !player.tokens != 0 {
            return;
        }
        player.tokens |= bits(gives);
        if let Some(item) = self.items.iter().position(|&item| item == at) {
            player.items |= 1 << item;
        }
        let has_all = player.items.count_ones() as usize == self.items.len();
        player.has_won |= has_all && (note == '$' || !self.has_exit);
    }

    /// Steps on the cell, or uses it.
    fn go(&self, mut player: Player, at: IVec2) -> Player {
        let (_, role, _, needs, note) = self.row_at(at);
        if player.has_won || role == Role::Door && bits(needs) & !player.tokens != 0 {
            return player;
        }
        if !matches!(role, Role::Wall | Role::SolidProp) {
            player.at = at;
        }
        self.act(&mut player, at);
        if note.is_alphabetic() {
            let target = self.find(note);
            player.at = target;
            self.act(&mut player, target);
        }
        player
    }

    /// Every state that a play can reach, and for each the indices of those that lead to it.
    fn all_states(&self, start: Player) -> (Vec<Player>, Vec<Vec<usize>>) {
        let (mut states, mut sources) = (vec![start], vec![Vec::new()]);
        let mut indices = HashMap::from([(start, 0)]);
        let mut done = 0;
        while let Some(&player) = states.get(done) {
            for next in SIDES.map(|side| self.go(player, player.at + side)) {
                let index = *indices.entry(next).or_insert(states.len());
                if index == states.len() {
                    states.push(next);
                    sources.push(Vec::new());
                }
                sources[index].push(done);
            }
            done += 1;
        }
        (states, sources)
    }

    /// Whether each state that a play can reach can still be won.
    fn prospects(&self) -> HashMap<Player, bool> {
        let (states, sources) = self.all_states(self.start());
        let mut can_win = vec![false; states.len()];
        let mut stack = Vec::from_iter((0..states.len()).filter(|&index| states[index].has_won));
        while let Some(index) = stack.pop() {
            if !std::mem::replace(&mut can_win[index], true) {
                stack.extend(&sources[index]);
            }
        }
        states.into_iter().zip(can_win).collect()
    }

    /// The states that a walk goes through. Each of its cells must be where the rules put the player.
    fn replay(&self, walk: &Walk) -> Vec<Player> {
        let mut player = self.start();
        let mut states = vec![player];
        let mut go = |player: &mut Player, at: IVec2| {
            assert!(SIDES.contains(&(at - player.at)) && !player.has_won, "{player:?} cannot go to {at}");
            *player = self.go(*player, at);
            states.push(*player);
        };
        let mut has_jumped = true;
        for (index, &at) in walk.path.iter().enumerate() {
            let steps = Vec::from_iter(walk.steps.iter().filter(|step| step.index == index));
            if !has_jumped {
                go(&mut player, at);
            }
            has_jumped = steps.iter().any(|step| matches!(step.action, Action::Teleport { .. }));
            let is_on_the_teleporter = has_jumped && steps.last().is_some_and(|step| step.cell == at);
            assert!(is_on_the_teleporter || player.at == at, "{player:?} is not at {at}");
            for step in steps.iter().filter(|step| step.action == Action::Use) {
                go(&mut player, step.cell);
            }
        }
        states
    }
}

/// Three to five by five to eight cells inside the walls. Each teleporter has exactly one target.
fn random_rows(random: &mut TestRng) -> Vec<Vec<char>> {
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let (width, height) = (7 + below(4), 5 + below(3));
    let mut rows = vec![vec!['1'; width]; height];
    let mut free = Vec::from_iter((1..height - 1).flat_map(|y| (1..width - 1).map(move |x| (x, y))));
    let mut symbols = vec!['N'];
    let mut targets = BTreeSet::new();
    for _ in 0..below(3) {
        let sorts =
            [("T", "t"), ("TT", "t"), ("", "UV"), ("I", "i"), ("J", "j"), ("K", ""), ("L", "y"), ("M", "Ot")];
        let (teleporters, own_targets) = sorts[below(sorts.len())];
        symbols.extend(teleporters.chars());
        targets.extend(own_targets.chars());
    }
    // Most levels have a wall down the middle, with a teleporter across it.
    if below(3) > 0 {
        let middle = width / 2;
        rows[1 + below(height - 2)][middle] = ['1', '1', '1', 'A', 'B'][below(5)];
        let (teleporter, target) = [('T', 't'), ('I', 'i'), ('J', 'j'), ('U', 'V')][below(4)];
        let right = middle + 1 + below(width - middle - 2);
        let placed =
            [('N', 1), (teleporter, 2), (target, right), (['X', 'X', 'Y', '2'][below(4)], width - 2)];
        for (symbol, x) in placed {
            let spots = Vec::from_iter((1..height - 1).filter(|&y| rows[y][x] == '1'));
            rows[spots[below(spots.len())]][x] = symbol;
            targets.remove(&symbol);
        }
        free.retain(|&(x, y)| x != middle && rows[y][x] == '1');
        symbols.remove(0);
    }
    symbols.extend(targets);
    for choices in ["222XXYZz", "22o", "aabclmpq", "aalbcp", "abmq", "AABGHD#", "AAB"] {
        for _ in 0..below(5) / 2 {
            symbols.extend(choices.chars().nth(below(choices.len())));
        }
    }
    let wall_chance = below(35);
    let mut symbols = symbols.into_iter();
    while !free.is_empty() {
        let (x, y) = free.swap_remove(below(free.len()));
        rows[y][x] = symbols.next().unwrap_or_else(|| if below(100) < wall_chance { '1' } else { '0' });
    }
    if symbols.next().is_some() { random_rows(random) } else { rows }
}

/// Returns the verdict's name.
fn compare(rows: Vec<Vec<char>>) -> &'static str {
    let text = String::from_iter(rows.iter().flat_map(|row| row.iter().chain(&['\n'])));
    let map = Map::parse_in(text.clone(), &DIALECT);
    assert_eq!(map.grid.size(), IVec2::new(rows[0].len() as i32, rows.len() as i32), "\n{text}");
    let Level { proof, zones, .. } = Level::new(None, Arc::new(map), Textures::new(), &Options::default());
    let game = Game::new(rows);
    assert_eq!(zones.items, game.items.len(), "\n{text}");

    let prospects = game.prospects();
    let expected = match prospects[&game.start()] {
        _ if game.items.is_empty() && !game.has_exit => "nothing to win",
        false => "unwinnable",
        true if prospects.values().all(|&can_win| can_win) => "winnable",
        true => "trap",
    };
    let found = match proof.verdict() {
        Verdict::NothingToWin => "nothing to win",
        Verdict::Winnable => "winnable",
        Verdict::Trap(_) => "trap",
        Verdict::Unwinnable(_) => "unwinnable",
        Verdict::NotProved { .. } => "not proved",
    };
    assert_eq!(found, expected, "\n{text}");

    assert_eq!(proof.solution().is_some(), matches!(expected, "winnable" | "trap"), "\n{text}");
    if let Some(walk) = proof.solution() {
        assert!(game.replay(walk).last().unwrap().has_won, "\n{text}{walk:?}");
    }
    if let Verdict::Trap(trap) = proof.verdict() {
        let states = game.replay(trap.walk.as_ref().unwrap());
        let first_loss = states.iter().position(|player| !prospects[player]);
        assert_eq!(first_loss, Some(states.len() - 1), "\n{text}{trap:?}");
    }
    if let Verdict::Unwinnable(cause) = proof.verdict()
        && cause.after.is_none()
    {
        let ever_held = prospects.keys().fold(0, |tokens, player| tokens | player.tokens);
        for link in &cause.links {
            if let Obstacle::Door { token, .. } | Obstacle::Needs(token) = link.obstacle {
                assert_eq!(
                    proof.puzzle.names_of(token).map(bits).sum::<u32>() & ever_held,
                    0,
                    "\n{text}{cause:?}"
                );
            }
        }
    }
    assert_pointless_locks_can_stay_shut(&proof, &game, expected, &text);
    assert_a_lone_lock_is_judged_exactly(&proof, &game, &text);
    expected
}

/// A level that can be won still can be, with walls in the place of the locks that are said to guard nothing.
fn assert_pointless_locks_can_stay_shut(proof: &Proof, game: &Game, verdict: &str, text: &str) {
    let locks = proof.pointless_locks();
    if locks.is_empty() || !matches!(verdict, "winnable" | "trap") {
        return;
    }
    let mut walled = Game { rows: game.rows.clone(), items: game.items.clone(), has_exit: game.has_exit };
    for lock in &locks {
        walled.rows[lock.cell.y as usize][lock.cell.x as usize] = '1';
    }
    assert!(walled.prospects()[&walled.start()], "\n{text}{locks:?}");
}

/// With one lock and no teleporter, the lock is pointless exactly when a wall in its place hides nothing.
fn assert_a_lone_lock_is_judged_exactly(proof: &Proof, game: &Game, text: &str) {
    let locks = Vec::from_iter(
        game.cells()
            .filter(|&at| matches!(game.row_at(at), (_, Role::Door, _, needs, _) if !needs.is_empty())),
    );
    let &[lock] = &locks[..] else { return };
    if game.cells().any(|at| game.row_at(at).4.is_alphabetic()) {
        return;
    }
    let things_in_reach = |tokens: u32| {
        let mut rows = game.rows.clone();
        rows[lock.y as usize][lock.x as usize] = if tokens == 0 { '1' } else { game.row_at(lock).0 };
        let game = Game { rows, items: vec![IVec2::NEG_ONE], has_exit: true };
        let states = game.all_states(Player { tokens, ..game.start() }).0;
        let touches = |at: IVec2| states.iter().any(|player| SIDES.contains(&(at - player.at)));
        let is_a_thing =
            |(_, role, gives, _, note): Row| role == Role::Item || !gives.is_empty() || note == '$';
        Vec::from_iter(game.cells().filter(|&at| is_a_thing(game.row_at(at)) && touches(at)))
    };
    if game.all_states(game.start()).0.iter().any(|player| player.at == lock) {
        let hides_nothing = things_in_reach(0) == things_in_reach(u32::MAX);
        assert_eq!(!proof.pointless_locks().is_empty(), hides_nothing, "\n{text}");
    }
}

/// `PROPTEST_CASES=10000` runs more levels, and `--nocapture` shows how many had each verdict.
#[test]
fn the_proof_agrees_with_a_search_of_every_play() {
    let level_count = seeded(600).cases;
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[42; 32]);
    let mut counts = BTreeMap::new();
    for _ in 0..level_count {
        *counts.entry(compare(random_rows(&mut random))).or_insert(0) += 1;
    }
    println!("{counts:?}");
    for verdict in ["winnable", "trap", "unwinnable"] {
        assert!(counts[verdict] > level_count / 12, "{counts:?}");
    }
}
