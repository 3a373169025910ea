//! Guesses the role of each unknown cell from all its places and from the map's keys, and then its picture.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::assumption::{Assumption, Claim};
use super::pictures::{PictureLine, PictureLines};
use super::places::{Layout, Places};
use super::symbols::lower_case_spawns;
use super::trial::Trial;
use crate::format::cub::{
    self, Dialect, InnerSpace, Key, KeyName, Kind, Legend, MAX_DECLARED_KINDS, Map, Role,
};

/// These have a meaning without a guess. But many projects use `2` for a wall or a door.
const ITEM: char = '2';
const DOOR: char = 'D';
/// Horizontal and vertical.
const DOOR_PAIRS: [[char; 2]; 3] = [['H', 'V'], ['h', 'v'], ['-', '|']];

struct Verdict {
    role: Role,
    evidence: String,
    /// Whether a key says so.
    is_stated: bool,
}

struct CellGuesser<'a> {
    map: &'a Map,
    layout: Layout<'a>,
    lines: PictureLines<'a>,
    trial: &'a dyn Trial,
    /// The number of paths in the longest line for a wall.
    wall_path_count: usize,
    /// The places of the symbols that have no verdict yet.
    undecided: BTreeMap<char, Places>,
    verdicts: BTreeMap<char, Verdict>,
}

/// `dialect` gives the keys and the layout of the rows, and does not declare the symbols. Returns nothing if there are
/// too many symbols for a legend.
pub(super) fn guess_cells(
    map: &Map,
    dialect: &Dialect,
    unknown: &BTreeSet<char>,
    trial: &dyn Trial,
) -> Vec<Assumption> {
    let mut symbols = unknown.clone();
    let Some(mut map) = parse_with(map, dialect, &symbols) else { return Vec::new() };
    symbols.extend(lower_case_spawns(&map));
    if symbols != *unknown {
        let Some(without_spawns) = parse_with(&map, dialect, &symbols) else { return Vec::new() };
        map = without_spawns;
    }
    let is_used =
        |symbol: char| !dialect.legend.declares(symbol) && map.grid.find_symbol(symbol).next().is_some();
    if is_used(ITEM) && map.setting(Key::Item).is_none() {
        symbols.insert(ITEM);
    }
    let paths_in_line = |key| Some(cub::file_spans(&map.text, map.setting(key)?.value.clone()).len());
    let mut guesser = CellGuesser {
        map: &map,
        layout: Layout::new(&map.grid),
        lines: PictureLines::of(&map),
        trial,
        wall_path_count: Key::WALLS.into_iter().filter_map(paths_in_line).max().unwrap_or(0),
        undecided: symbols.iter().map(|&symbol| (symbol, Places::default())).collect(),
        verdicts: BTreeMap::new(),
    };
    guesser.count_places();
    let weights: BTreeMap<char, usize> =
        guesser.undecided.iter().map(|(&symbol, places)| (symbol, places.count)).collect();
    // Doors and inner walls are known by the walls next to them, so the surest walls come first.
    guesser.decide(CellGuesser::plain_outer_wall);
    guesser.decide(CellGuesser::outer_wall);
    guesser.decide(CellGuesser::stated_role);
    guesser.decide(CellGuesser::wall_of_a_door);
    guesser.decide(CellGuesser::inner_wall);
    guesser.decide(CellGuesser::door_at_a_room);
    guesser.decide(CellGuesser::door_in_a_passage);
    guesser.find_door_for_key();
    while guesser.decide(CellGuesser::wall_by_picture) || guesser.decide(CellGuesser::wall_by_number) {}
    guesser.decide(CellGuesser::thing);
    if is_used(DOOR) && map.setting(Key::Door).is_none() {
        guesser
            .verdicts
            .extend(verdict(Role::Door, "it is the usual door".into()).map(|verdict| (DOOR, verdict)));
    }
    guesser.assumptions(&weights)
}

/// Declares the symbols, so that their lines are rows, and reads inner spaces as floor, so that only the outside is void.
fn parse_with(map: &Map, dialect: &Dialect, symbols: &BTreeSet<char>) -> Option<Map> {
    let mut kinds: Vec<Kind> =
        dialect.legend.kinds().iter().filter(|kind| kind.is_declared).cloned().collect();
    kinds.extend(symbols.iter().map(|&symbol| Kind::declared(symbol, Role::Prop)));
    if kinds.len() > MAX_DECLARED_KINDS {
        return None;
    }
    let legend = Arc::new(Legend::with_declared(kinds));
    Some(map.in_dialect(&Arc::new(Dialect { legend, inner_space: InnerSpace::Floor, ..dialect.clone() })))
}

fn verdict(role: Role, evidence: String) -> Option<Verdict> {
    Some(Verdict { role, evidence, is_stated: false })
}

fn stated(role: Role, evidence: String) -> Option<Verdict> {
    Some(Verdict { role, evidence, is_stated: true })
}

fn is_always_in_doorways(places: Places) -> bool {
    // A large map may have the odd door in a wrong place.
    places.is_majority(places.in_doorway) && places.in_the_open * 8 <= places.count
}

fn door(places: Places) -> Option<Verdict> {
    verdict(
        Role::Door,
        format!("it is between two opposite walls {} of {} times", places.in_doorway, places.count),
    )
}

impl CellGuesser<'_> {
    fn count_places(&mut self) {
        for (&symbol, places) in &mut self.undecided {
            *places = self.layout.places_of(symbol);
        }
    }

    /// Applies one reading to every symbol that has no verdict. Returns whether it gave any.
    fn decide(&mut self, reading: fn(&Self, char, Places) -> Option<Verdict>) -> bool {
        let verdicts: Vec<(char, Verdict)> = self
            .undecided
            .iter()
            .filter_map(|(&symbol, &places)| Some((symbol, reading(self, symbol, places)?)))
            .collect();
        for (symbol, verdict) in &verdicts {
            self.undecided.remove(symbol);
            self.layout.set_wall(*symbol, verdict.role == Role::Wall);
        }
        if verdicts.iter().any(|(_, verdict)| verdict.role == Role::Wall) {
            self.count_places();
        }
        let has_decided = !verdicts.is_empty();
        self.verdicts.extend(verdicts);
        has_decided
    }

    fn has_numbered_path(&self, symbol: char) -> bool {
        symbol.to_digit(10).is_some_and(|number| number as usize <= self.wall_path_count)
    }

    fn is_needed_as_way(&self, symbol: char) -> bool {
        let cell = self.map.grid.legend().cell_of(symbol);
        self.layout.is_needed_as_way(|index| self.map.grid.cells()[index] == cell)
    }

    /// False where a floor, a door or a thing would be taken for a wall, which could hide a leak.
    fn may_be_wall(&self, symbol: char, places: Places) -> bool {
        if self.lines.naming(symbol, false).is_some_and(|line| line.is_cut_out(self.trial)) {
            return false;
        }
        if places.beside_outside == 0 {
            return !self.is_needed_as_way(symbol);
        }
        if places.is_majority(places.beside_outside) {
            return true;
        }
        let may_be_floor =
            places.is_beside_spawn && places.count > self.map.grid.find_role(Role::Floor).count();
        let may_be_door = places.in_doorway * 2 >= places.count && self.is_needed_as_way(symbol);
        !may_be_floor && !may_be_door
    }

    fn has_a_door(&self) -> bool {
        self.map.grid.find_role(Role::Door).next().is_some()
            || self.verdicts.values().any(|verdict| verdict.role == Role::Door)
    }

    /// A `2` in the outer wall is a common mistake, so that alone does not make it a wall.
    fn plain_outer_wall(&self, symbol: char, places: Places) -> Option<Verdict> {
        if symbol == ITEM || !places.is_majority(places.beside_outside) {
            return None;
        }
        verdict(
            Role::Wall,
            format!("it touches the outside {} of {} times", places.beside_outside, places.count),
        )
    }

    fn outer_wall(&self, symbol: char, places: Places) -> Option<Verdict> {
        let is_likely =
            places.is_majority(places.like_wall) || symbol.is_ascii_digit() && places.beside_outside > 1;
        if symbol == ITEM || places.beside_outside == 0 || !is_likely || !self.may_be_wall(symbol, places) {
            return None;
        }
        verdict(
            Role::Wall,
            format!("it touches the outside {} of {} times", places.beside_outside, places.count),
        )
    }

    fn stated_role(&self, symbol: char, places: Places) -> Option<Verdict> {
        if let Some(line) = self.lines.naming(symbol, false)
            && let Some(role) = line.role()
            && (role != Role::Wall || self.may_be_wall(symbol, places))
        {
            return stated(role, format!("`{}` names its picture", line.name.as_str()));
        }
        let is_door = || is_always_in_doorways(places) && self.is_needed_as_way(symbol);
        if self.has_numbered_path(symbol) && !is_door() && self.may_be_wall(symbol, places) {
            return stated(Role::Wall, format!("the walls have {} paths", self.wall_path_count));
        }
        None
    }

    fn wall_of_a_door(&self, symbol: char, places: Places) -> Option<Verdict> {
        verdict(Role::Wall, "a door needs it as a wall".into()).filter(|_| {
            places.holding_door > 0 && places.beside_outside == 0 && self.may_be_wall(symbol, places)
        })
    }

    fn inner_wall(&self, symbol: char, places: Places) -> Option<Verdict> {
        // Walls are often numbered, and so were the sprites of the maps that have `S`.
        let is_likely = symbol.is_ascii_digit() && self.map.setting(Key::Item).is_none();
        let mut count = if is_likely { places.like_wall } else { places.in_wall };
        // Where the doors are known, a digit in a wall's line is a part of the wall.
        if is_likely && self.has_a_door() {
            count = places.count.min(count + places.in_doorway);
        }
        // One or two cells in a niche are more often an exit or a treasure.
        if count < 3
            || symbol == ITEM
            || places.beside_outside > 0
            || !places.is_majority(count)
            || !self.may_be_wall(symbol, places)
        {
            return None;
        }
        verdict(Role::Wall, format!("it stands as a wall does {count} of {} times", places.count))
    }

    fn door_at_a_room(&self, symbol: char, places: Places) -> Option<Verdict> {
        // A second kind of door is less likely than a first.
        let needed_quarters = if self.has_a_door() { 3 } else { 1 };
        let is_often_at_rooms = places.at_room * 4 >= places.count * needed_quarters;
        // Some projects have one cell for each direction of a door.
        let is_used = |symbol: char| self.map.grid.legend().declares(symbol);
        let is_of_a_pair =
            DOOR_PAIRS.iter().any(|pair| pair.contains(&symbol) && pair.iter().copied().all(is_used));
        door(places).filter(|_| is_always_in_doorways(places) && (is_often_at_rooms || is_of_a_pair))
    }

    /// Guards and items stand in passages too, so this is a door only in a map with no other.
    fn door_in_a_passage(&self, symbol: char, places: Places) -> Option<Verdict> {
        let may_be_item = symbol == ITEM && places.at_room == 0;
        door(places).filter(|_| is_always_in_doorways(places) && !may_be_item && !self.has_a_door())
    }

    /// A door's picture with no door in the map is for the cell that is most often the way into a room.
    fn find_door_for_key(&mut self) {
        let symbols = Vec::from_iter(self.undecided.keys().chain(self.verdicts.keys()).copied());
        let has_key = self.map.setting(Key::Door).is_some() || self.lines.for_any_door(&symbols).is_some();
        let share = |places: &Places| places.in_doorway * 1000 / places.count;
        let candidates = self.undecided.iter().filter(|(_, places)| places.at_room > 0);
        if has_key
            && !self.has_a_door()
            && let Some((&symbol, _)) = candidates.max_by_key(|(_, places)| share(places))
        {
            self.undecided.remove(&symbol);
            let evidence = "there is a key for a door, and no other door".into();
            self.verdicts.extend(stated(Role::Door, evidence).map(|verdict| (symbol, verdict)));
        }
    }

    /// A picture that fills its square is a wall's, if it is for a digit or other walls have such keys.
    fn wall_by_picture(&self, symbol: char, places: Places) -> Option<Verdict> {
        let line = self.lines.naming(symbol, false).filter(|line| line.is_found)?;
        let is_keyed_wall = |(&other, verdict): (&char, &Verdict)| {
            verdict.role == Role::Wall && self.lines.naming(other, true).is_some()
        };
        let is_likely = symbol.is_ascii_digit() && symbol != ITEM || self.verdicts.iter().any(is_keyed_wall);
        stated(Role::Wall, format!("`{}` names a picture with no background", line.name.as_str()))
            .filter(|_| is_likely && self.may_be_wall(symbol, places))
    }

    /// Walls are numbered without gaps, so a number is a wall if the next one is.
    fn wall_by_number(&self, symbol: char, places: Places) -> Option<Verdict> {
        let number = symbol.to_digit(10)?;
        let is_wall =
            |other: &char| self.verdicts.get(other).is_some_and(|verdict| verdict.role == Role::Wall);
        let previous = char::from_digit(number - 1, 10).filter(|_| places.beside_outside > 0);
        let neighbour = char::from_digit(number + 1, 10).into_iter().chain(previous).find(is_wall)?;
        verdict(Role::Wall, format!("`{neighbour}` is a wall too"))
            .filter(|_| places.alone < places.count && self.may_be_wall(symbol, places))
    }

    fn thing(&self, _: char, places: Places) -> Option<Verdict> {
        let count = places.count - places.in_doorway;
        let evidence = match count {
            0 => "it is only in passages, and the map has other doors".into(),
            _ => format!("it is inside a room {count} of {} times", places.count),
        };
        verdict(Role::Prop, evidence)
    }

    fn line_for(&self, symbol: char, role: Role) -> Option<&PictureLine<'_>> {
        let symbols = Vec::from_iter(self.verdicts.keys().copied());
        let lacks_picture = |&(&other, verdict): &(&char, &Verdict)| {
            verdict.role == Role::Prop && self.lines.naming(other, false).is_none()
        };
        self.lines.naming(symbol, role == Role::Wall).or_else(|| match role {
            Role::Door if self.map.setting(Key::Door).is_none() => self.lines.for_any_door(&symbols),
            Role::Prop => self.lines.for_thing(
                symbol,
                self.verdicts.iter().filter(lacks_picture).count() == 1,
                &symbols,
            ),
            _ => None,
        })
    }

    fn assumptions(&self, weights: &BTreeMap<char, usize>) -> Vec<Assumption> {
        let mut assumptions = Vec::new();
        let mut has_numbered_wall = false;
        for (&symbol, verdict) in &self.verdicts {
            let is_item = symbol == ITEM && verdict.role == Role::Prop;
            let mut kind = Kind::declared(symbol, if is_item { Role::Item } else { verdict.role });
            let is_numbered = verdict.role == Role::Wall && self.has_numbered_path(symbol);
            has_numbered_wall |= is_numbered;
            if let Some(line) = self.line_for(symbol, verdict.role).filter(|_| !is_numbered) {
                assumptions.extend(line.link(&mut kind, self.trial));
            } else if verdict.role == Role::Door && self.map.setting(Key::Door).is_some() {
                kind.key = KeyName::new(Key::Door.name());
            }
            if kind.key.is_none() && (is_item || symbol == DOOR) {
                continue;
            }
            assumptions.push(Assumption {
                weight: weights.get(&symbol).copied().unwrap_or(1),
                is_stated: verdict.is_stated || kind.key.is_some(),
                ..Assumption::new(Claim::Cell(kind), &verdict.evidence)
            });
        }
        if has_numbered_wall {
            let evidence = format!("the walls have {} paths, and some are digits", self.wall_path_count);
            assumptions.push(Assumption::new(Claim::NumberedWalls, evidence));
        }
        assumptions
    }
}
