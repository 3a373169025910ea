//! Levels with puzzles, for the benchmark of the proof.

use std::sync::Arc;

use cub3d::internal::{Behavior, Dialect, Kind, Legend, Map, Role};

use super::{mix, rows, with_settings};

const TOKENS: usize = 16;

/// How the player gets from one band of a level to the next.
#[derive(Clone, Copy, PartialEq)]
pub enum Bands {
    Doors,
    /// Each door has a one-way teleporter behind it. Items lie only in the last band.
    Teleporters,
    /// The same, but items lie everywhere, and can be left behind.
    TeleportersWithATrap,
}

#[derive(Default)]
struct Kinds(Vec<Kind>);

impl Kinds {
    /// Declares a kind with a new symbol, and returns that.
    fn add(&mut self, role: Role, behavior: Behavior) -> char {
        // ASCII comes first, since it is what designers use. Other letters take longer to parse.
        let ascii = "3456789ABGHIJKLMOPQTUVXYZabghijklmopqtuvxyz!$%&*+<=>?@^_|~()[]{}".chars();
        let symbol = ascii.chain('Ѐ'..).nth(self.0.len()).unwrap();
        self.0.push(Kind { behavior, ..Kind::declared(symbol, role) });
        symbol
    }

    fn add_teleporter(&mut self, target: char, gives: Vec<String>) -> char {
        self.add(Role::Floor, Behavior { gives, leads_to: Some(target), ..Behavior::default() })
    }

    fn add_key(&mut self, token: usize) -> char {
        self.add(Role::Item, Behavior { gives: names([token]), ..Behavior::default() })
    }

    fn add_door(&mut self, needs: Vec<String>) -> char {
        self.add(Role::Door, Behavior { needs, ..Behavior::default() })
    }

    fn add_exit(&mut self, needs: Vec<String>) -> char {
        self.add(Role::Floor, Behavior { needs, exit: true, ..Behavior::default() })
    }

    fn map(self, rows: &str) -> Arc<Map> {
        let dialect = Dialect { legend: Arc::new(Legend::with_declared(self.0)), ..Dialect::default() };
        Arc::new(Map::parse_in(with_settings(rows), &Arc::new(dialect)))
    }
}

fn names(tokens: impl IntoIterator<Item = usize>) -> Vec<String> {
    tokens.into_iter().map(|token| format!("token {token}")).collect()
}

/// A square of 17 bands with pillars. Each band has the key to the next, and the last has the exit.
pub fn bands(side: usize, sort: Bands) -> Arc<Map> {
    let band_height = (side - 1) / (TOKENS + 1);
    let last_band = TOKENS * band_height;
    let symbol_at = |x: usize, y: usize| {
        let is_between_bands = y.is_multiple_of(band_height) && y <= last_band;
        let is_pillar = x.is_multiple_of(3) && y % band_height % 3 == 2 && (6..side - 6).contains(&x);
        if x == 0 || x.max(y) == side - 1 || is_between_bands || is_pillar {
            return '1';
        }
        let may_have_items = sort != Bands::Teleporters || y > last_band;
        if may_have_items && mix(x, y).is_multiple_of(100) { '2' } else { '0' }
    };
    let mut cells = Vec::from_iter(rows(side, side, symbol_at).chars());
    let mut put = |x: usize, y: usize, symbol: char| cells[y * (side + 1) + x] = symbol;
    let mut kinds = Kinds::default();
    put(1, 1, 'N');
    put(side - 2, side - 2, kinds.add_exit(Vec::new()));
    for token in 0..TOKENS {
        let wall = (token + 1) * band_height;
        put(side - 2, wall - 1, kinds.add_key(token));
        put(1, wall, kinds.add_door(names([token])));
        if sort != Bands::Doors {
            let target = kinds.add(Role::Floor, Behavior::default());
            put(1, wall + 1, kinds.add_teleporter(target, Vec::new()));
            put(2, wall + 1, '1');
            put(1, wall + 2, '1');
            put(3, wall + 1, target);
        }
    }
    kinds.map(&String::from_iter(cells))
}

/// Rooms in a row, each with three ways on that give different tokens. No choice wins, but only the last room shows that.
pub fn too_many_choices() -> Arc<Map> {
    let mut kinds = Kinds::default();
    let mut rows = String::from("11111\n");
    let mut middle = 'N';
    for room in 0..TOKENS {
        let next = kinds.add(Role::Floor, Behavior::default());
        let [left, right, below] = [names([2 * room]), names([2 * room + 1]), Vec::new()]
            .map(|gives| kinds.add_teleporter(next, gives));
        rows += &format!("1{left}{middle}{right}1\n11{below}11\n11111\n");
        middle = next;
    }
    let exits = [kinds.add_exit(names([30, 31])), kinds.add_exit(names(0..32))];
    kinds.map(&format!("{rows}1{}{middle}{}1\n11111\n", exits[0], exits[1]))
}

/// A hall with 32 keys in any order. Either of two leads to a teleporter, and the same two lead on from there.
pub fn too_many_plays() -> Arc<Map> {
    let mut kinds = Kinds::default();
    let keys = String::from_iter((0..32).flat_map(|token| [kinds.add_key(token), '1']));
    let [first, second] = [0, 1].map(|token| kinds.add_door(names([token])));
    let target = kinds.add(Role::Floor, Behavior::default());
    let teleporter = kinds.add_teleporter(target, Vec::new());
    let exits = [kinds.add_exit(Vec::new()), kinds.add_exit(names(0..32))];
    let (hall, wall) = ("0".repeat(64), "1".repeat(64));
    kinds.map(&format!(
        "1{wall}11111111111\n1{keys}11111111111\n1{hall}0{first}011{target}{first}{}111\n1{wall}N10{teleporter}101{}111\n\
        1{wall}0{second}0110{second}0111\n1{wall}11111111111\n",
        exits[0], exits[1]
    ))
}
