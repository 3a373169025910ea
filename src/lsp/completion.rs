//! Completion of keys and of texture paths.

use std::path::Path;

use gen_lsp_types::{CompletionItem, CompletionItemKind, Position, TextEdit};

use super::buffer::Snapshot;
use super::hover::{describe_declared_key, describe_key};
use crate::format::cub::{Key, Setting, Span};
use crate::platform::files;

pub fn completions(snapshot: &Snapshot, position: Position) -> Vec<CompletionItem> {
    let map = &snapshot.level.map;
    let cursor = snapshot.lines.offset(position);
    let line_start = snapshot.lines.line_around(cursor).start;
    let is_on_line = snapshot.lines.client_line(position.line).is_some() && line_start <= cursor;
    let is_above_map = cursor <= map.rows_span().start;
    if !is_on_line || !is_above_map {
        return Vec::new();
    }

    let line_number = snapshot.lines.text_position(cursor).line;
    let typed_text = map.text[line_start..cursor].trim_start();
    let is_declared_key_prefix =
        map.dialect().keys.iter().any(|key| key.name.as_str().starts_with(typed_text));
    if is_declared_key_prefix || typed_text.chars().all(|character| character.is_ascii_alphabetic()) {
        return key_completions(snapshot, line_number, cursor - typed_text.len()..cursor);
    }
    match Setting::parse_in(&map.text, line_start..cursor, line_number, map.dialect()) {
        Some(setting) => path_completions(snapshot, &setting, cursor),
        None => Vec::new(),
    }
}

fn key_completions(snapshot: &Snapshot, line_number: usize, typed_span: Span) -> Vec<CompletionItem> {
    let map = &snapshot.level.map;
    let is_set_elsewhere = |key| map.setting(key).is_some_and(|setting| setting.line != line_number);
    let key_completion = |spelling: &str, detail: String| CompletionItem {
        detail: Some(detail),
        ..completion(snapshot, spelling, CompletionItemKind::Keyword, &typed_span)
    };
    let mut items = Vec::new();
    for key in Key::ALL {
        let is_allowed = key.is_standard() || !snapshot.level.setup.options.strict;
        let is_declared = map.dialect().declared_key(key.name()).is_some();
        if is_allowed && !is_declared && !is_set_elsewhere(key) {
            items.push(key_completion(key.name(), describe_key(key, map.dialect())));
        }
    }
    for declared in &map.dialect().keys {
        let key = declared.key_for_path();
        if key.is_ignored() || !is_set_elsewhere(key) {
            let spelling = declared.name.as_str();
            items.push(key_completion(spelling, describe_declared_key(spelling, key, map.dialect())));
        }
    }
    items
}

fn path_completions(snapshot: &Snapshot, setting: &Setting, cursor: usize) -> Vec<CompletionItem> {
    let mut typed_value = snapshot.level.map.text[setting.key_span.end..cursor].trim_start();
    if setting.is_declared {
        typed_value = last_frame_of(typed_value);
    }
    let typed_path = typed_value.trim_start_matches(['"', '\'']);
    let may_be_color = setting.key.takes_color() && !typed_path.contains(['.', '/']);
    if setting.key == Key::Resolution || setting.key.is_ignored() || may_be_color {
        return Vec::new();
    }
    let name_start = typed_path.rfind(['/', '\\']).map_or(0, |slash| slash + 1);
    let (typed_folder, typed_name) = typed_path.split_at(name_start);
    let typed_span = cursor - typed_name.len()..cursor;

    let mut items = Vec::new();
    for name in files::textures_in(
        &typed_folder.replace('\\', "/"),
        snapshot.source.path(),
        &snapshot.level.setup.options,
    ) {
        let is_shown_as_folder = name.ends_with('/') && snapshot.client.has_folder_completions;
        let kind = if is_shown_as_folder { CompletionItemKind::Folder } else { CompletionItemKind::File };
        items.push(completion(snapshot, &name, kind, &typed_span));
    }
    items
}

/// Returns the last path in a list of frames. Names can contain spaces, so a space ends a path only after an extension.
fn last_frame_of(typed_value: &str) -> &str {
    match typed_value.rsplit_once([' ', '\t']) {
        Some((earlier, last)) if Path::new(earlier).extension().is_some() => last,
        _ => typed_value,
    }
}

fn completion(
    snapshot: &Snapshot,
    label: &str,
    kind: CompletionItemKind,
    typed_span: &Span,
) -> CompletionItem {
    let edit = TextEdit { range: snapshot.lines.range(typed_span), new_text: label.into() };
    CompletionItem {
        label: label.into(),
        kind: Some(kind),
        text_edit: Some(edit.into()),
        ..Default::default()
    }
}
