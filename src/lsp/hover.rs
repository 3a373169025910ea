//! What a cell, a key or a path is; and links to textures. Plain text, so that a path is never markup.

use serde_json::{Value, json};
use url::Url;

use super::buffer::{Context, Position};
use crate::check::Lookup;
use crate::cub::{Key, Setting, Span, printable};
use crate::level::Level;

pub fn hover(Context { level, index, .. }: &Context, position: Position) -> Value {
    let offset = index.offset(position);
    let place = index.places.of(offset);
    let setting =
        index.places.line(place.line).and_then(|line| Setting::parse(&level.map.text, line, place.line));
    let found = match setting {
        Some(setting) if setting.key_span.contains(&offset) => Some((setting.key_span, meaning(setting.key))),
        Some(setting) if setting.value.contains(&offset) => {
            value(level, &setting).map(|text| (setting.value, text))
        }
        Some(_) => None,
        None => level.map.cell_at(place).map(|at| cell(level, at)),
    };
    found.map_or(
        Value::Null,
        |(span, text)| json!({"contents": {"kind": "plaintext", "value": text}, "range": index.range(&span)}),
    )
}

pub fn meaning(key: Key) -> String {
    format!(
        "{}: {}{}",
        key.name(),
        key.meaning(),
        if key.is_standard() { "" } else { " (optional; not in the current subject)" }
    )
}

fn value(level: &Level, setting: &Setting) -> Option<String> {
    // A second line with the same key counts for nothing.
    level.map.setting(setting.key).filter(|first| first.line == setting.line)?;
    Some(match level.textures.get(&setting.key) {
        Some(Lookup::Found { file, picture, .. }) => {
            let file = printable(file.components().collect::<std::path::PathBuf>().display());
            match picture {
                Ok(picture) => {
                    format!("{file}\n{}, {}x{} pixels", picture.format, picture.size[0], picture.size[1])
                }
                Err(fault) => format!("{file} {}", printable(fault)),
            }
        }
        Some(Lookup::Missing { searched, .. }) => printable(format!("There is no such file{searched}")),
        None => format!("The colour #{:06x}", level.map.color(setting.key)?.packed()),
    })
}

fn cell(level: &Level, at: glam::IVec2) -> (Span, String) {
    let cell = level.map.grid.kind(at);
    let facing = cell.facing.map(|facing| format!(", facing {}", facing.name())).unwrap_or_default();
    let reach = match cell {
        _ if !cell.role.is_walkable() => "The player cannot stand here.",
        _ if level.map.grid.spawns().next().is_none() => "There is no spawn to reach it from.",
        _ if level.zones.is_reached(at) => "The player can reach it.",
        _ => "The player cannot reach it.",
    };
    (level.map.cell_span(at), format!("{}{facing} (x {}, y {}). {reach}", cell.name(), at.x, at.y))
}

pub fn links(Context { level, index, .. }: &Context) -> Value {
    let link = |setting: &Setting| {
        let Lookup::Found { file, .. } = level.textures.get(&setting.key)? else { return None };
        let target = Url::from_file_path(file.canonicalize().ok()?).ok()?;
        Some(json!({"range": index.range(&setting.path_span(&level.map.text)?), "target": target.as_str()}))
    };
    level.map.settings.iter().filter_map(link).collect()
}
