//! The JSON Schema of a project file, with which text editors complete and check one.

use serde_json::{Map, Value, json};

use super::fields::{
    CELL_FIELDS, FOG_FIELDS, Field, INNER_SPACES, KEY_MEANINGS, LOOK_FIELDS, MAX_KEYS, ROLES, SECTION_FIELDS,
    TOP_FIELDS,
};
use super::tables::MAPS;
use crate::check::RULES;
use crate::format::cub::{KeyName, MAX_DECLARED_KINDS};

/// What sort of value a field takes.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Boolean,
    Text,
    Path,
    /// A whole number from 1 to this.
    CountUpTo(u32),
    PositiveNumber,
    Color,
    Rules,
    Patterns,
    InnerSpace,
    Role,
    Keys,
    Cells,
    Look,
    Fog,
}

pub fn json_schema() -> String {
    let mut schema = table(&SECTION_FIELDS);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(super::FILE_NAME);
    schema["definitions"] = json!({ "section": { "properties": schema["properties"].take() } });
    // The top of the file and each section share one definition of each field.
    let mut references = Map::new();
    for field in &SECTION_FIELDS {
        let reference = format!("#/definitions/section/properties/{}", field.name);
        references.insert(field.name.into(), json!({ "$ref": reference }));
    }
    schema["definitions"]["section"]["type"] = json!("object");
    schema["definitions"]["section"]["additionalProperties"] = json!(false);
    schema["properties"] = references.into();
    for field in &TOP_FIELDS {
        schema["properties"][field.name] = described(field);
    }
    schema["properties"][MAPS] = json!({
        "description": "Settings for the maps whose paths match a pattern, such as levels/*.cub.",
        "type": "object",
        "additionalProperties": { "$ref": "#/definitions/section" },
    });
    format!("{schema:#}\n")
}

fn table<T>(fields: &[Field<T>]) -> Value {
    let mut properties = Map::new();
    for field in fields {
        properties.insert(field.name.into(), described(field));
    }
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn described<T>(field: &Field<T>) -> Value {
    let mut schema = schema_of(field.shape);
    schema["description"] = json!(field.description);
    schema
}

fn one_of<T>(choices: &[(&str, T)]) -> Value {
    let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
    json!({ "enum": names })
}

fn schema_of(shape: Shape) -> Value {
    match shape {
        Shape::Boolean => json!({ "type": "boolean" }),
        Shape::Text => json!({ "type": "string" }),
        Shape::Path => json!({ "type": "string", "minLength": 1 }),
        Shape::CountUpTo(maximum) => json!({ "type": "integer", "minimum": 1, "maximum": maximum }),
        Shape::PositiveNumber => json!({ "type": "number", "exclusiveMinimum": 0 }),
        Shape::Color => {
            let channel = json!({ "type": "integer", "minimum": 0, "maximum": u8::MAX });
            json!({ "type": "array", "items": channel, "minItems": 3, "maxItems": 3 })
        }
        Shape::Rules => {
            let names: Vec<&str> = RULES.iter().map(|rule| rule.name).collect();
            json!({ "type": "array", "items": { "enum": names } })
        }
        Shape::Patterns => json!({ "type": "array", "items": { "type": "string" } }),
        Shape::InnerSpace => one_of(&INNER_SPACES),
        Shape::Role => one_of(&ROLES),
        Shape::Keys => json!({
            "type": "object",
            "maxProperties": MAX_KEYS,
            "propertyNames": { "pattern": "^\\S+$", "maxLength": KeyName::MAX_BYTES },
            "additionalProperties": one_of(&KEY_MEANINGS),
        }),
        Shape::Cells => schema_of_cells(),
        Shape::Look => table(&LOOK_FIELDS),
        Shape::Fog => table(&FOG_FIELDS),
    }
}

fn schema_of_cells() -> Value {
    let mut cell_table = table(&CELL_FIELDS);
    cell_table["required"] = json!(["is"]);
    cell_table["not"] = json!({ "required": ["texture", "key"] });
    cell_table["dependencies"] = json!({ "solid": { "properties": { "is": { "enum": ["prop"] } } } });
    json!({
        "type": "object",
        "maxProperties": MAX_DECLARED_KINDS,
        "propertyNames": { "pattern": "^[^01NSEW\\s]", "maxLength": 1 },
        "additionalProperties": { "anyOf": [one_of(&ROLES), cell_table] },
    })
}
