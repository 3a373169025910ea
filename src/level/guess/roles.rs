//! Guesses the role of each unknown cell, from all its places together and from the map's keys.

use std::collections::{BTreeMap, BTreeSet};

use super::pictures::PictureLines;
use super::places::{Layout, Places};
use super::trial::Trial;
use crate::format::cub::{self, Key, Map, Role};

/// An item unless a guess says otherwise. Many projects use it for a wall or a door.
pub(super) const ITEM: char = '2';
/// Horizontal and vertical.
const DOOR_PAIRS: [[char; 2]; 3] = [['H', 'V'], ['h', 'v'], ['-', '|']];

pub(super) struct Verdict {
    pub role: Role,
    pub evidence: String,
    /// Whether a key says so.
    pub is_stated: bool,
}

struct RoleGuesser<'a> {
    map: &'a Map,
    layout: Layout<'a>,
    lines: &'a PictureLines<'a>,
    trial: &'a dyn Trial,
    /// The places of the symbols that have no verdict yet.
    undecided: BTreeMap<char, Places>,
    verdicts: BTreeMap<char, Verdict>,
}

/// The map must have been read with each symbol as a prop.
pub(super) fn guess_roles(
    map: &Map,
    symbols: &BTreeSet<char>,
    lines: &PictureLines,
    trial: &dyn Trial,
) -> BTreeMap<char, Verdict> {
    let undecided = symbols.iter().map(|&symbol| (symbol, Places::default())).collect();
    let mut guesser = RoleGuesser {
        map,
        layout: Layout::new(&map.grid),
        lines,
        trial,
        undecided,
        verdicts: BTreeMap::new(),
    };
    guesser.count_places();
    // Doors and inner walls are known by the walls next to them, so the surest walls come first.
    guesser.decide(RoleGuesser::plain_outer_wall);
    guesser.decide(RoleGuesser::outer_wall);
    guesser.decide(RoleGuesser::stated_role);
    guesser.decide(RoleGuesser::wall_of_a_door);
    guesser.decide(RoleGuesser::inner_wall);
    guesser.decide(RoleGuesser::door_at_a_room);
    guesser.decide(RoleGuesser::door_in_a_passage);
    guesser.find_door_for_key();
    while guesser.decide(RoleGuesser::wall_by_picture) || guesser.decide(RoleGuesser::wall_by_number) {}
    guesser.decide(RoleGuesser::thing);
    guesser.verdicts
}

/// Whether the symbol is a digit, and a wall's key has that many paths in its line.
pub(super) fn has_numbered_path(symbol: char, map: &Map) -> bool {
    let path_count = |key| map.value(key).map_or(0, |value| cub::file_spans(value, 0..value.len()).len());
    symbol
        .to_digit(10)
        .is_some_and(|number| Key::WALLS.into_iter().any(|key| path_count(key) >= number as usize))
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

impl RoleGuesser<'_> {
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

    fn is_needed_as_way(&self, symbol: char) -> bool {
        let cell = self.map.grid.legend().cell_of(symbol);
        self.layout.is_needed_as_way(|index| self.map.grid.cells()[index] == cell)
    }

    /// False where a floor, a door or a thing would be taken for a wall, which could hide a leak.
    fn may_be_wall(&self, symbol: char, places: Places) -> bool {
        if self
            .lines
            .naming(symbol, false)
            .is_some_and(|line| line.role() != Some(Role::Wall) && line.is_cut_out(self.trial))
        {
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
        if has_numbered_path(symbol, self.map) && !is_door() && self.may_be_wall(symbol, places) {
            return stated(Role::Wall, "the walls' keys have a path with its number".into());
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
}
