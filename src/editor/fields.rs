//! Reads and writes one field of the project file, for the inspector. An error is a clause for the user.

use toml::{Table, Value};

use super::kinds;
use crate::format::cub::{self, ColorFault, Rgb};
use crate::level::Texts;
use crate::level::project::{self, CAMPAIGN, FieldInfo, INHERIT, Place, Shape, value_at};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Level,
    Project,
    Kind(char),
}

/// A field of a level, of the project or of a kind.
#[derive(Clone)]
pub struct Field {
    pub owner: Owner,
    /// The names that lead to the value, from its owner's table.
    pub path: Vec<&'static str>,
    pub info: &'static FieldInfo,
}

/// The values of one owner's fields.
pub struct Values {
    /// Only what the owner sets itself.
    own: Table,
    with_inherited: Table,
}

impl Owner {
    /// Every field that holds a value. The kinds are left out, since each is an owner itself.
    pub fn fields(self) -> Vec<Field> {
        let mut infos = match self {
            Self::Level => project::level_fields(),
            Self::Project => project::project_fields(),
            Self::Kind(_) => project::kind_fields(),
        };
        if self == Self::Project {
            infos.extend(project::level_fields().into_iter().filter(|info| info.name != INHERIT));
        }
        let mut fields = Vec::new();
        self.add_fields(&[], infos, &mut fields);
        fields
    }

    fn add_fields(self, parents: &[&'static str], infos: Vec<&'static FieldInfo>, fields: &mut Vec<Field>) {
        for info in infos {
            let path = [parents, &[info.name]].concat();
            match info.shape {
                Shape::Table(inner) => self.add_fields(&path, inner(), fields),
                Shape::Cells => {}
                _ => fields.push(Field { owner: self, path, info }),
            }
        }
    }

    pub fn values(self, texts: &Texts) -> Values {
        let own = match self {
            Self::Level => texts.project.values_in(Place::Level),
            Self::Project => texts.project.values_in(Place::Project),
            Self::Kind(symbol) => kinds::fields_of(texts, symbol),
        };
        let with_inherited = if self == Self::Level { texts.project.settings() } else { own.clone() };
        Values { own, with_inherited }
    }
}

impl Values {
    /// The value that applies: the owner's, an inherited one, or the default.
    pub fn of(&self, field: &Field) -> Option<Value> {
        let written = value_at(&self.own, &field.path).or(value_at(&self.with_inherited, &field.path));
        written.cloned().or_else(|| field.info.default_value())
    }

    pub fn is_own(&self, field: &Field) -> bool {
        value_at(&self.own, &field.path).is_some()
    }
}

impl Field {
    /// Whether it is a level's setting that the project gives to every level.
    pub fn is_for_all_levels(&self) -> bool {
        self.owner == Owner::Project && project::project_fields().iter().all(|info| info.name != self.path[0])
    }

    /// With no value, the field goes back to its inherited value or its default.
    pub fn set(&self, texts: &Texts, value: Option<Value>) -> Result<Texts, String> {
        // Switching something on and off again leaves no line behind.
        if matches!(self.info.shape, Shape::Boolean | Shape::Choice(_))
            && value.is_some()
            && let Ok(without) = self.write(texts, None)
            && self.owner.values(&without).of(self) == value
        {
            return Ok(without);
        }
        self.write(texts, value)
    }

    fn write(&self, texts: &Texts, value: Option<Value>) -> Result<Texts, String> {
        let place = match self.owner {
            Owner::Kind(symbol) => return kinds::with_field(texts, symbol, self.info.name, value),
            Owner::Level => Place::Level,
            Owner::Project if texts.project.is_built_in() && self.path[0] == CAMPAIGN => {
                return Err(
                    "the built-in campaign cannot be changed; `cub3d new FOLDER/` starts your own".into()
                );
            }
            Owner::Project => Place::Project,
        };
        Ok(texts.with_project(texts.project.with_value(place, &self.path, value)?))
    }

    /// Reads what the user typed. An empty text means no value.
    pub fn parse(&self, typed: &str) -> Result<Option<Value>, String> {
        let typed = typed.trim();
        if typed.is_empty() {
            return Ok(None);
        }
        Ok(Some(match self.info.shape {
            Shape::CountUpTo(maximum) => typed
                .parse::<i64>()
                .map_err(|_| format!("expected a whole number from 1 to {maximum}"))?
                .into(),
            Shape::Distance => {
                number(typed.replace(',', ".").parse().map_err(|_| "expected a number of cells, such as 14")?)
            }
            Shape::Patterns => {
                typed.parse().ok().filter(Value::is_array).unwrap_or_else(|| split_list(typed).into())
            }
            Shape::Keys => parse_keys(typed)?.into(),
            _ => typed.into(),
        }))
    }
}

/// A value as the user would type it.
pub fn display(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(elements) => {
            let parts = Vec::from_iter(elements.iter().map(display));
            let joined = parts.join(", ");
            if split_list(&joined) == parts { joined } else { value.to_string() }
        }
        Value::Table(keys) => {
            Vec::from_iter(keys.iter().map(|(key, meaning)| format!("{key}={}", display(meaning)))).join(", ")
        }
        _ => value.to_string(),
    }
}

/// A whole number is written without `.0`.
pub fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() <= f64::from(u32::MAX) {
        (number as i64).into()
    } else {
        number.into()
    }
}

pub fn color_in(value: &Value) -> Option<Rgb> {
    value.clone().try_into().ok().map(Rgb)
}

pub fn parse_color(typed: &str) -> Option<Rgb> {
    match cub::parse_color(typed.trim().trim_matches(['[', ']'])) {
        Ok(color) | Err((ColorFault::Hex(color), _)) => Some(color),
        Err(_) => None,
    }
}

/// The words of a list, or the one word that stands for a list.
pub fn words_in(value: Option<&Value>) -> Vec<String> {
    match value {
        Some(Value::Array(elements)) => elements.iter().map(display).collect(),
        _ => value.map(display).into_iter().collect(),
    }
}

/// Splits at commas, except those inside a pattern's braces.
fn split_list(typed: &str) -> Vec<String> {
    let mut depth = 0;
    let parts = typed.split(|character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        character == ',' && depth <= 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).map(String::from).collect()
}

fn parse_keys(typed: &str) -> Result<Table, String> {
    let mut keys = Table::new();
    for pair in split_list(typed) {
        let (key, meaning) =
            pair.rsplit_once('=').ok_or("expected keys with their meanings, such as FL=floor, SU=picture")?;
        keys.insert(key.trim().into(), meaning.trim().into());
    }
    Ok(keys)
}
