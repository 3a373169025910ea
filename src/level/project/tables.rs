//! A project file as plain TOML tables. Edits and merges work on these, so a new setting needs no code there.

use toml::{Table, Value};

use crate::format::cub::{BOM, Role};

pub const CELLS: &str = "cells";
pub const KEYS: &str = "keys";
pub const ROLE: &str = "is";
pub const KEY: &str = "key";
pub const TEXTURE: &str = "texture";
pub const USED_TEXTURE: &str = "used-texture";
pub const LEADS_TO: &str = "leads-to";
pub const CAMPAIGN: &str = "campaign";
pub(super) const LEVELS: &str = "levels";
pub(super) const MAPS: &str = "maps";
pub(super) const ALLOW: &str = "allow";
pub(super) const EXCLUDE: &str = "exclude";
pub const INHERIT: &str = "inherit";
/// The fields of a kind that together say what its picture is.
pub(super) const PICTURE_FIELDS: [&str; 4] = [TEXTURE, KEY, "frames", "columns"];

/// The text with what TOML forbids replaced, byte for byte, so that spans match the original.
pub(super) fn parsable(text: &str) -> String {
    let text = text.replacen(BOM, "   ", usize::from(text.starts_with(BOM)));
    let lines: Vec<String> = text.split("\r\n").map(|line| line.replace('\r', "\n")).collect();
    lines.join("\r\n")
}

/// The values of a valid file, in one form however they are written.
pub(super) fn read_table(text: &str) -> Table {
    let mut table = parsable(text).parse().unwrap_or_default();
    normalize(&mut table, &[]);
    table
}

/// Drops empty tables, and turns `5 = "wall"` into `5 = { is = "wall" }`.
pub(super) fn normalize(table: &mut Table, path: &[&str]) {
    table.retain(|name, value| {
        let path = [path, &[name]].concat();
        if is_kind(&path) && value.is_str() {
            *value = Table::from_iter([(ROLE.into(), value.clone())]).into();
        }
        let Some(inner) = value.as_table_mut() else { return true };
        normalize(inner, &path);
        !inner.is_empty()
    });
}

/// The path without its `maps."pattern"`.
pub(super) fn within_section<'a>(path: &'a [&'a str]) -> &'a [&'a str] {
    match path {
        [MAPS, _, rest @ ..] => rest,
        _ => path,
    }
}

pub(super) fn is_kind(path: &[&str]) -> bool {
    matches!(within_section(path), [CELLS, _])
}

/// The table at this path. Missing ones are created.
pub(super) fn table_at<'a>(mut table: &'a mut Table, path: &[&str]) -> &'a mut Table {
    for &name in path {
        let value = table.entry(name).or_insert_with(|| Table::new().into());
        table = value.as_table_mut().expect("a valid file has a table here");
    }
    table
}

pub fn value_at<'a>(table: &'a Table, path: &[&str]) -> Option<&'a Value> {
    let (first, rest) = path.split_first()?;
    rest.iter().try_fold(table.get(*first)?, |value, name| value.get(name))
}

/// Sets the value at this path, or removes it for `None`.
pub(super) fn set_value(table: &mut Table, path: &[&str], value: Option<Value>) {
    let (name, parents) = path.split_last().expect("a value has a name");
    let parent = table_at(table, parents);
    match value {
        Some(value) => parent.insert((*name).into(), value),
        None => parent.remove(*name),
    };
}

/// Sets one entry of `cells` or `keys`.
pub fn set_entry(settings: &mut Table, group: &str, name: &str, value: Value) {
    table_at(settings, &[group]).insert(name.into(), value);
}

/// The fields that give a kind this role.
pub fn role_fields(role: Role) -> Table {
    let mut fields = Table::from_iter([(ROLE.into(), role.name().into())]);
    if role == Role::SolidProp {
        fields.insert("solid".into(), true.into());
    }
    fields
}

/// The symbol and the fields of each kind.
pub fn kinds_in(settings: &mut Table) -> impl Iterator<Item = (char, &mut Table)> {
    let cells = settings.get_mut(CELLS).and_then(Value::as_table_mut).into_iter().flatten();
    cells.filter_map(|(name, kind)| Some((name.parse().ok()?, kind.as_table_mut()?)))
}

/// Adds a section's settings as `Declarations::overlay` does: a kind replaces a kind, and allowed rules add up.
pub(super) fn overlay(settings: &mut Table, section: &Table, path: &[&str]) {
    for (name, value) in section {
        let path = [path, &[name]].concat();
        match (settings.get_mut(name), value) {
            (Some(Value::Table(old)), Value::Table(new)) if !is_kind(&path) => overlay(old, new, &path),
            (Some(Value::Array(old)), Value::Array(new)) if name == ALLOW => old.extend(new.clone()),
            _ => _ = settings.insert(name.clone(), value.clone()),
        }
    }
}

/// The smallest section that gives `wanted` its values when it is laid over `current`. It cannot remove any.
pub(super) fn difference(current: &Table, wanted: &Table, path: &[&str]) -> Table {
    let mut section = Table::new();
    for (name, value) in wanted {
        let path = [path, &[name]].concat();
        let value = match (current.get(name), value) {
            (Some(old), new) if old == new => continue,
            (Some(Value::Table(old)), Value::Table(new)) if !is_kind(&path) => {
                difference(old, new, &path).into()
            }
            _ => value.clone(),
        };
        section.insert(name.clone(), value);
    }
    section
}
