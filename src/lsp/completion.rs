//! Completion of keys and of texture paths.

use serde_json::{Value, json};

use super::buffer::{Context, Position};
use super::hover::meaning;
use crate::cub::{Key, Setting};
use crate::files;

/// The protocol's `CompletionItemKind`s.
const KEYWORD: u8 = 14;
const FILE: u8 = 17;
const FOLDER: u8 = 19;

pub fn complete(Context { level, index, source, loader, .. }: &Context, position: Position) -> Value {
    let (map, offset) = (&level.map, index.offset(position));
    let number = position.line.saturating_add(1);
    let Some(line) =
        index.places.line(number).filter(|line| line.start <= offset && offset <= map.rows_span().start)
    else {
        return json!([]);
    };
    let item = |label: &str, kind: u8, typed: &str, detail: Option<String>| {
        let edit = json!({"range": index.range(&(offset - typed.len()..offset)), "newText": label});
        json!({"label": label, "kind": kind, "detail": detail.unwrap_or_default(), "textEdit": edit})
    };

    let typed = map.text[line.start..offset].trim_start();
    if typed.chars().all(|c| c.is_ascii_alphabetic()) {
        let is_free = |key: &Key| map.setting(*key).is_none_or(|setting| setting.line == number);
        let keys =
            Key::ALL.into_iter().filter(is_free).filter(|key| key.is_standard() || !loader.options.strict);
        return keys.map(|key| item(key.name(), KEYWORD, typed, Some(meaning(key)))).collect();
    }
    let Some(setting) = Setting::parse(&map.text, line.start..offset, number)
        .filter(|setting| setting.key != Key::Resolution)
    else {
        return json!([]);
    };
    let path = map.text[setting.key_span.end..offset].trim_start().trim_start_matches(['"', '\'']);
    if setting.key.takes_color() && !path.contains(['.', '/']) {
        return json!([]);
    }
    let (folder, name) = path.split_at(path.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
    let names = files::textures_in(&folder.replace('\\', "/"), source.path(), &loader.options);
    names
        .iter()
        .map(|found| item(found, if found.ends_with('/') { FOLDER } else { FILE }, name, None))
        .collect()
}
