//! Changes to a kind of cell, which may touch both the project file and the map. An error is a clause for the user.

use std::sync::Arc;

use glam::IVec2;
use toml::{Table, Value};

use crate::format::cub::{
    FLOOR_SYMBOL, Grid, Kind, KindTexture, Legend, Map, Role, Run, WALL_SYMBOL, printable,
};
use crate::format::geometry::Rect;
use crate::level::project::{self, CELLS, KEY, LEADS_TO, Place, ROLE, TEXTURE, value_at};
use crate::level::{Texts, library};

/// Whether the project file declares the kind, or could.
pub fn can_be_edited(kind: &Kind) -> bool {
    kind.is_declared || matches!(kind.role, Role::Item | Role::Door)
}

/// What the editor calls a kind, as in "brass key `k`". One without a name goes by its picture.
pub fn label(kind: &Kind) -> String {
    let name = match (&kind.name, &kind.texture) {
        (None, KindTexture::File(file)) => printable(file.file_stem().unwrap_or_default().display()),
        _ => kind.name().into(),
    };
    format!("{name} `{}`", kind.symbol)
}

/// A kind that came from this entry, alone or as half of a pair, and is not in the map yet.
pub fn unplaced(entry: &library::Entry, map: &Map) -> Option<char> {
    let has_its_name = |kind: &&Kind| kind.name.as_deref().map(without_a_number) == Some(&entry.name);
    map.grid
        .legend()
        .kinds()
        .iter()
        .filter(has_its_name)
        .find(|kind| !is_painted(kind, &map.grid))
        .map(|kind| kind.symbol)
}

fn without_a_number(name: &str) -> &str {
    name.trim_end_matches(|last: char| last.is_ascii_digit() || last == ' ')
}

fn is_painted(kind: &Kind, grid: &Grid) -> bool {
    grid.find(grid.legend().cell_of(kind.symbol).into()).next().is_some()
}

/// The entry and its partner, each with a free character and its fields.
///
/// A switch or a teleporter that the map already uses makes a pair of its own, with a number in its names and its token.
pub fn from_library<'a>(
    entry: &'a library::Entry,
    map: &Map,
) -> Result<Vec<(char, &'a library::Entry, Table)>, String> {
    let (grid, legend) = (&map.grid, map.grid.legend());
    let entries = Vec::from_iter([entry].into_iter().chain(entry.partner()));
    let mut symbols = Vec::new();
    for entry in &entries {
        let role = if entry.group == "walls" { Role::Wall } else { Role::Prop };
        let candidates = suggested_symbols(&entry.name, role).filter(|symbol| !symbols.contains(symbol));
        symbols.push(free_symbol(candidates, map)?);
    }
    let numbered =
        |text: &str, number: u32| if number == 1 { text.into() } else { format!("{text} {number}") };
    let switch_token = entry.used_picture.as_ref().and_then(|_| entry.fields.get("gives")?.as_str());
    let is_taken = |number: &u32| {
        legend.kinds().iter().any(|kind| {
            let gives_the_token =
                switch_token.is_some_and(|token| kind.behavior.gives.contains(&numbered(token, *number)));
            (gives_the_token && is_painted(kind, grid))
                || (entry.is_a_teleporter && kind.name() == numbered(&entry.name, *number))
        })
    };
    let number = (1..).find(|number| !is_taken(number)).unwrap_or(1);
    let mut kinds = Vec::new();
    for (index, entry) in entries.into_iter().enumerate() {
        let mut fields = entry.fields.clone();
        for name in ["name", "gives", "needs"] {
            if let Some(Value::String(text)) = fields.get_mut(name) {
                *text = numbered(text, number);
            }
        }
        if entry.is_a_teleporter {
            fields.insert(LEADS_TO.into(), symbols[1 - index].to_string().into());
        }
        kinds.push((symbols[index], entry, fields));
    }
    Ok(kinds)
}

/// The kind's fields in the project file. One that is built in or guessed has only its role.
pub fn fields_of(texts: &Texts, symbol: char) -> Table {
    let role = texts.map.grid.legend().kind_of(symbol).role;
    texts.project.kind_fields(symbol).unwrap_or_else(|| project::role_fields(role))
}

/// Fields that the change makes invalid are removed, such as `secret` when a door becomes a wall.
pub fn with_field(texts: &Texts, symbol: char, name: &str, value: Option<Value>) -> Result<Texts, String> {
    let mut fields = fields_of(texts, symbol);
    let Some(value) = value else {
        if fields.remove(name).is_none() {
            return Ok(texts.clone());
        }
        return with_fields(texts, symbol, fields);
    };
    fields.insert(name.into(), value);
    match name {
        TEXTURE => fields.remove(KEY),
        KEY => fields.remove(TEXTURE),
        _ => None,
    };
    with_fields(texts, symbol, fields)
}

fn with_fields(texts: &Texts, symbol: char, mut fields: Table) -> Result<Texts, String> {
    let has_role =
        |role: &Role| project::role_fields(*role).iter().all(|(name, value)| fields.get(name) == Some(value));
    let roles = [Role::SolidProp, Role::Prop, Role::Wall, Role::Floor, Role::Door, Role::Item];
    if let Some(role) = roles.into_iter().find(has_role) {
        for info in project::kind_fields().into_iter().filter(|info| !info.applies_to(role)) {
            fields.remove(info.name);
        }
    }
    if !fields.contains_key(ROLE) {
        return Err("a kind must have a type".into());
    }
    Ok(texts.with_project(texts.project.with_kind(symbol, Some(fields))?))
}

pub fn place_of(texts: &Texts, symbol: char) -> Place {
    let own_values = texts.project.values_in(Place::Level);
    if value_at(&own_values, &[CELLS, &symbol.to_string()]).is_some() { Place::Level } else { Place::Project }
}

pub fn moved_to(texts: &Texts, symbol: char, place: Place) -> Result<Texts, String> {
    let path = [CELLS, &symbol.to_string()];
    let fields = fields_of(texts, symbol);
    let without = texts.project.with_kind(symbol, None)?;
    let is_declared_for_all = value_at(&without.values_in(Place::Project), &path).is_some();
    if place == Place::Project && (is_declared_for_all || without.kind_fields(symbol).is_some()) {
        return Err(format!(
            "the project already has a kind `{symbol}`; give this one another character first"
        ));
    }
    let project = without.with_value(place, &path, Some(fields.clone().into()))?;
    if project.kind_fields(symbol) != Some(fields) {
        return Err("this level inherits nothing from the project".into());
    }
    Ok(texts.with_project(project))
}

/// Declares a copy of the kind under a free character, and returns that character too.
pub fn duplicated(texts: &Texts, symbol: char) -> Result<(Texts, char), String> {
    let kind = texts.map.grid.legend().kind_of(symbol);
    let copy = free_symbol(suggested_symbols(kind.name(), kind.role), &texts.map)?;
    let mut fields = fields_for_another_symbol(texts, symbol);
    let legend = texts.map.grid.legend();
    let stem = without_a_number(kind.name());
    let mut names = (2..).map(|number| format!("{stem:.35} {number}"));
    fields.extend(
        names
            .find(|name| legend.kinds().iter().all(|other| other.name() != name))
            .map(|name| ("name".into(), name.into())),
    );
    Ok((texts.with_project(texts.project.with_kind_beside(symbol, copy, Some(fields))?), copy))
}

/// `2` and `D` take their pictures from `S` and `DO` by default. Under another character, that must be written down.
fn fields_for_another_symbol(texts: &Texts, symbol: char) -> Table {
    let mut fields = fields_of(texts, symbol);
    if let KindTexture::Setting(key) = texts.map.grid.legend().kind_of(symbol).texture {
        fields.entry(KEY).or_insert(key.name().into());
    }
    fields
}

/// The kind's cells become plain wall or plain floor.
pub fn deleted(texts: &Texts, symbol: char) -> Result<Texts, String> {
    let is_a_wall = texts.map.grid.legend().kind_of(symbol).role == Role::Wall;
    let repainted = repainted(texts, symbol, if is_a_wall { WALL_SYMBOL } else { FLOOR_SYMBOL })?;
    Ok(repainted.with_project(texts.project.with_kind(symbol, None)?))
}

/// Gives the kind another character, in the map too. Teleporters that lead to it follow.
pub fn with_symbol(texts: &Texts, old: char, new: char) -> Result<Texts, String> {
    let legend = texts.map.grid.legend();
    if legend.knows(new) {
        return Err(format!("`{new}` is already the {}", legend.kind_of(new).name()));
    }
    if !is_free(new, &texts.map) {
        return Err(format!("`{new}` cannot be used in this map"));
    }
    let fields = fields_for_another_symbol(texts, old);
    let mut changed = texts.with_project(texts.project.with_kind_beside(old, new, Some(fields))?);
    changed = repainted(&changed, old, new)?;
    let teleporters =
        changed.map.grid.legend().kinds().iter().filter(|kind| kind.behavior.leads_to == Some(old));
    for teleporter in Vec::from_iter(teleporters.map(|kind| kind.symbol)) {
        changed = with_field(&changed, teleporter, LEADS_TO, Some(new.to_string().into()))?;
    }
    Ok(changed.with_project(changed.project.with_kind(old, None)?))
}

fn repainted(texts: &Texts, old: char, new: char) -> Result<Texts, String> {
    let runs = replacing(&texts.map.grid, texts.map.grid.rect(), old, new);
    if runs.is_empty() {
        return Ok(texts.clone());
    }
    let painted = texts.map.paint(&runs).map_err(|refusal| refusal.to_string())?;
    Ok(texts.with_map(Arc::new(painted.map)))
}

/// The runs that turn every cell of one kind in the area into another kind.
pub fn replacing(grid: &Grid, area: Rect, old: char, new: char) -> Vec<Run> {
    let (area, old) = (area.intersect(grid.rect()), grid.legend().cell_of(old));
    let mut runs = Vec::new();
    for y in (area.y..area.bottom()).filter(|_| !area.is_empty()) {
        let mut x = area.x;
        for cells in grid.row(y)[area.x as usize..area.right() as usize].chunk_by(|one, other| one == other) {
            if cells[0] == old {
                runs.push(Run { start: IVec2::new(x, y), length: cells.len() as i32, symbol: new });
            }
            x += cells.len() as i32;
        }
    }
    runs
}

/// Characters that suit a new kind, best first: a digit for a wall, since those have keys, or a letter of its name.
fn suggested_symbols(name: &str, role: Role) -> impl Iterator<Item = char> {
    let digits = ('6'..='9').filter(move |_| role == Role::Wall);
    let initials = name.split(' ').rev().filter_map(|word| word.chars().next());
    let letters = initials.flat_map(|initial| [initial.to_ascii_lowercase(), initial.to_ascii_uppercase()]);
    let spare_letters = Legend::SPARE_SYMBOLS.chars().filter(char::is_ascii_alphabetic);
    digits
        .chain(letters.filter(|&letter| Legend::SPARE_SYMBOLS.contains(letter)))
        .chain(spare_letters)
        .chain('6'..='9')
        .chain('À'..='ƿ')
}

pub fn free_symbol(mut candidates: impl Iterator<Item = char>, map: &Map) -> Result<char, String> {
    candidates.find(|&symbol| is_free(symbol, map)).ok_or("no character is free for a new kind".into())
}

/// Whether declaring the character changes nothing in the map.
fn is_free(symbol: char, map: &Map) -> bool {
    // A sign such as `#` could turn a comment into a row.
    let text = if symbol.is_alphanumeric() { &map.text[map.rows_span()] } else { &map.text };
    Legend::may_declare(symbol) && !map.grid.legend().knows(symbol) && !text.contains(symbol)
}
