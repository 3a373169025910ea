//! One setting of a project file. The parser, the JSON Schema and the editor's inspector are all made from tables of these.

use super::mistake::Mistake;
use super::values::Entry;
use crate::format::cub::Role;

/// What sort of value a field takes.
#[derive(Clone, Copy)]
pub enum Shape {
    Boolean,
    Text,
    /// The path of a folder.
    Folder,
    /// The path of a picture.
    Picture,
    /// A whole number from 1 to this.
    CountUpTo(u32),
    /// A number of cells, above 0.
    Distance,
    Color,
    /// One of these words.
    Choice(fn() -> Vec<&'static str>),
    /// The character of a kind of cell.
    Symbol,
    /// A token, or a list of them.
    Tokens,
    Rules,
    Patterns,
    /// The paths of maps.
    Levels,
    Keys,
    Cells,
    /// A table of other fields.
    Table(fn() -> Vec<&'static FieldInfo>),
}

pub struct FieldInfo {
    pub name: &'static str,
    /// What the inspector calls the field.
    pub label: &'static str,
    pub description: &'static str,
    pub shape: Shape,
    /// The value that applies when the file gives none, as TOML. It is empty if there is no such value.
    pub default: &'static str,
    /// The kinds of cells that take the field. If it is empty, all do.
    pub roles: &'static [Role],
    /// The inspector shows this above the field. Most fields have none.
    pub heading: &'static str,
}

impl FieldInfo {
    pub fn applies_to(&self, role: Role) -> bool {
        self.roles.is_empty() || self.roles.contains(&role)
    }

    pub fn default_value(&self) -> Option<toml::Value> {
        self.default.parse().ok()
    }
}

type Reader<T> = fn(&mut T, &Entry) -> Result<(), Mistake>;

/// A field with the function that reads it into a `T`.
pub(super) struct Field<T> {
    pub info: FieldInfo,
    pub read: Reader<T>,
}

impl<T> Field<T> {
    pub const fn new(
        name: &'static str,
        label: &'static str,
        description: &'static str,
        shape: Shape,
        read: Reader<T>,
    ) -> Self {
        let default = if matches!(shape, Shape::Boolean) { "false" } else { "" };
        Self { info: FieldInfo { name, label, description, shape, default, roles: &[], heading: "" }, read }
    }

    pub const fn under(mut self, heading: &'static str) -> Self {
        self.info.heading = heading;
        self
    }

    pub const fn by_default(mut self, default: &'static str) -> Self {
        self.info.default = default;
        self
    }

    pub const fn only_for(mut self, roles: &'static [Role]) -> Self {
        self.info.roles = roles;
        self
    }
}

pub(super) fn infos<T>(fields: &'static [Field<T>]) -> Vec<&'static FieldInfo> {
    fields.iter().map(|field| &field.info).collect()
}

pub(super) fn names<T>(choices: &[(&'static str, T)]) -> Vec<&'static str> {
    choices.iter().map(|(name, _)| *name).collect()
}

pub(super) fn store<T>(slot: &mut Option<T>, value: Result<T, Mistake>) -> Result<(), Mistake> {
    *slot = Some(value?);
    Ok(())
}
