//! The JSON Schema of a project file, with which text editors complete and check one.

use serde_json::{Map, Value, json};

use super::field::{FieldInfo, Shape, infos, names};
use super::fields::{KEY_MEANINGS, MAX_KEYS, SECTION_FIELDS, TOP_FIELDS};
use super::kind_fields::{KIND_FIELDS, ROLES};
use super::tables::MAPS;
use crate::check::RULES;
use crate::format::cub::{KeyName, MAX_DECLARED_KINDS};

pub fn json_schema() -> String {
    let mut schema = table(&infos(SECTION_FIELDS));
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!(super::FILE_NAME);
    schema["definitions"] = json!({ "section": { "properties": schema["properties"].take() } });
    // The top of the file and each section share one definition of each field.
    let mut references = Map::new();
    for field in infos(SECTION_FIELDS) {
        let reference = format!("#/definitions/section/properties/{}", field.name);
        references.insert(field.name.into(), json!({ "$ref": reference }));
    }
    schema["definitions"]["section"]["type"] = json!("object");
    schema["definitions"]["section"]["additionalProperties"] = json!(false);
    schema["properties"] = references.into();
    for field in infos(TOP_FIELDS) {
        schema["properties"][field.name] = described(field);
    }
    schema["properties"][MAPS] = json!({
        "description": "Settings for the maps whose paths match a pattern, such as levels/*.cub.",
        "type": "object",
        "additionalProperties": { "$ref": "#/definitions/section" },
    });
    format!("{schema:#}\n")
}

fn table(fields: &[&FieldInfo]) -> Value {
    let mut properties = Map::new();
    for field in fields {
        properties.insert(field.name.into(), described(field));
    }
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn described(field: &FieldInfo) -> Value {
    let mut schema = schema_of(field.shape);
    schema["description"] = json!(field.description);
    if let Some(default) = field.default_value() {
        schema["default"] = json!(default);
    }
    schema
}

fn schema_of(shape: Shape) -> Value {
    match shape {
        Shape::Boolean => json!({ "type": "boolean" }),
        Shape::Text => json!({ "type": "string" }),
        Shape::Folder | Shape::Picture => json!({ "type": "string", "minLength": 1 }),
        Shape::CountUpTo(maximum) => json!({ "type": "integer", "minimum": 1, "maximum": maximum }),
        Shape::Distance => json!({ "type": "number", "exclusiveMinimum": 0 }),
        Shape::Color => {
            let channel = json!({ "type": "integer", "minimum": 0, "maximum": u8::MAX });
            json!({ "type": "array", "items": channel, "minItems": 3, "maxItems": 3 })
        }
        Shape::Rules => {
            let names: Vec<&str> = RULES.iter().map(|rule| rule.name).collect();
            json!({ "type": "array", "items": { "enum": names } })
        }
        Shape::Patterns => json!({ "type": "array", "items": { "type": "string" } }),
        Shape::Levels => {
            json!({ "type": "array", "items": { "type": "string", "pattern": "\\.[cC][uU][bB]$" }, "uniqueItems": true })
        }
        Shape::Choice(words) => json!({ "enum": words() }),
        Shape::Symbol => json!({ "type": "string", "minLength": 1, "maxLength": 1 }),
        Shape::Tokens => json!({ "type": ["string", "array"], "items": { "type": "string" } }),
        Shape::Keys => json!({
            "type": "object",
            "maxProperties": MAX_KEYS,
            "propertyNames": { "pattern": "^\\S+$", "maxLength": KeyName::MAX_BYTES },
            "additionalProperties": { "enum": names(&KEY_MEANINGS) },
        }),
        Shape::Cells => schema_of_cells(),
        Shape::Table(fields) => table(&fields()),
    }
}

fn schema_of_cells() -> Value {
    let mut cell_table = table(&infos(KIND_FIELDS));
    cell_table["required"] = json!(["is"]);
    cell_table["not"] = json!({ "required": ["texture", "key"] });
    for field in infos(KIND_FIELDS).into_iter().filter(|field| !field.roles.is_empty()) {
        let mut roles: Vec<&str> = field.roles.iter().map(|role| role.name()).collect();
        roles.dedup();
        cell_table["dependencies"][field.name] = json!({ "properties": { "is": { "enum": roles } } });
    }
    json!({
        "type": "object",
        "maxProperties": MAX_DECLARED_KINDS,
        "propertyNames": { "pattern": "^[^01NSEW\\s]", "maxLength": 1 },
        "additionalProperties": { "anyOf": [{ "enum": names(&ROLES) }, cell_table] },
    })
}
