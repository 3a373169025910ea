//! Hover text for the cell, key or value under the cursor.

use std::path::PathBuf;

use gen_lsp_types::{Contents, Hover, MarkupContent, MarkupKind, Position};
use glam::IVec2;

use super::buffer::Snapshot;
use super::capabilities::ClientCapabilities;
use super::thumbnail::Thumbnail;
use crate::check::Lookup;
use crate::format::cub::{Dialect, Key, Kind, KindTexture, Role, Setting, Span, printable};
use crate::level::Level;

struct Description {
    text: String,
    texture_file: Option<PathBuf>,
}

impl Description {
    fn with_first_line(self, first_line: &str) -> Self {
        Self { text: format!("{first_line}\n{}", self.text), ..self }
    }
}

impl From<String> for Description {
    fn from(text: String) -> Self {
        Self { text, texture_file: None }
    }
}

pub fn hover(snapshot: &Snapshot, position: Position) -> Option<Hover> {
    let (span, description) = describe_offset(snapshot, snapshot.lines.offset(position))?;
    let contents = as_contents(description, snapshot.client);
    Some(Hover { contents, range: Some(snapshot.lines.range(&span)) })
}

fn as_contents(description: Description, client: &ClientCapabilities) -> Contents {
    let Description { mut text, texture_file } = description;
    let Some(thumbnail) = texture_file.and_then(|file| Thumbnail::of_file(&file)) else {
        return as_literal_text(text, &client.hover_formats);
    };
    if client.has_images
        && client.hover_formats.contains(&MarkupKind::Markdown)
        && let Some(image) = thumbnail.as_markdown()
    {
        let value = format!("{}\n\n{image}", as_code_block(&text));
        return MarkupContent { kind: MarkupKind::Markdown, value }.into();
    }
    if let Some(shades) = thumbnail.as_shaded_text() {
        text = format!("{text}\n\n{shades}");
    }
    as_literal_text(text, &client.hover_formats)
}

/// Indents the text as a Markdown code block. The text could close a fenced block, but not an indented one.
fn as_code_block(text: &str) -> String {
    textwrap::indent(text, "    ")
}

/// Wraps the text so that the client does not read paths in it as markup.
fn as_literal_text(text: String, formats: &[MarkupKind]) -> Contents {
    if formats.contains(&MarkupKind::Markdown) && !formats.contains(&MarkupKind::PlainText) {
        return MarkupContent { kind: MarkupKind::Markdown, value: as_code_block(&text) }.into();
    }
    MarkupContent { kind: MarkupKind::PlainText, value: text }.into()
}

fn describe_offset(snapshot: &Snapshot, offset: usize) -> Option<(Span, Description)> {
    let level = snapshot.level;
    let text_position = snapshot.lines.text_position(offset);
    let line = snapshot.lines.line_around(offset);
    if let Some(setting) = Setting::parse_in(&level.map.text, line, text_position.line, level.map.dialect()) {
        if setting.key_span.contains(&offset) {
            let description = if setting.is_declared {
                describe_declared_key(
                    &level.map.text[setting.key_span.clone()],
                    setting.key,
                    level.map.dialect(),
                )
            } else {
                describe_key(setting.key, level.map.dialect())
            };
            return Some((setting.key_span, description.into()));
        }
        if setting.value.contains(&offset) {
            return Some((setting.value.clone(), describe_value(level, &setting, offset)?));
        }
        return None;
    }
    let cell = level.map.cell_at(text_position)?;
    let is_in_remark = level.map.remark_span(cell.y as usize).is_some_and(|remark| remark.start <= offset);
    if is_in_remark {
        return None;
    }
    Some((level.map.cell_span(cell), describe_cell(level, cell)))
}

pub fn describe_key(key: Key, dialect: &Dialect) -> String {
    let mut description = format!("{}: {}", key.name(), dialect.meaning_of(key));
    if !key.is_standard() {
        description.push_str(" (optional; not part of the current 42 subject)");
    }
    description
}

pub fn describe_declared_key(spelling: &str, key: Key, dialect: &Dialect) -> String {
    let mut description = printable(format!("{spelling}: {}", dialect.meaning_of(key)));
    // The description of any other key already says that it is custom.
    if Key::ALL.contains(&key) {
        description.push_str(" (custom key)");
    }
    description
}

fn describe_value(level: &Level, setting: &Setting, offset: usize) -> Option<Description> {
    // A duplicate key has no effect.
    if !level.map.uses(setting) {
        return None;
    }
    let path_spans = level.map.setting(setting.key)?.path_spans(&level.map.text);
    let frame_index = path_spans.iter().rposition(|span| span.start <= offset).unwrap_or(0);
    match level.textures.frames_of(setting.key).get(frame_index) {
        Some(lookup) => Some(describe_texture(lookup)),
        None => Some(format!("Colour #{:06x}", level.map.color(setting.key)?.packed()).into()),
    }
}

fn describe_texture(lookup: &Lookup) -> Description {
    let text = match lookup {
        Lookup::Missing { searched, .. } => printable(format!("File not found{searched}")),
        Lookup::Found { file, picture, .. } => {
            let path_without_dots: PathBuf = file.components().collect();
            let path = printable(path_without_dots.display());
            match picture {
                Ok(picture) => {
                    let [width, height] = picture.size;
                    format!("{path}\n{}, {width}x{height} pixels", picture.format)
                }
                Err(fault) => format!("{path} {}", printable(fault)),
            }
        }
    };
    Description { text, texture_file: lookup.picture().and(lookup.file()).map(PathBuf::from) }
}

fn describe_cell(level: &Level, cell: IVec2) -> Description {
    let kind = level.map.grid.kind(cell);
    let location = format!("(x {}, y {}). {}", cell.x, cell.y, describe_reachability(level, cell));
    if kind.is_declared {
        let mut lines = vec![format!("{} {location}", name_declared_kind(kind))];
        lines.extend(describe_behavior(level, cell));
        return describe_picture(level, kind).with_first_line(&lines.join("\n"));
    }
    let mut name = kind.name().to_owned();
    if let Some(facing) = kind.facing {
        name = format!("{name}, facing {}", facing.name());
    }
    format!("{name} {location}").into()
}

fn name_declared_kind(kind: &Kind) -> String {
    let solid = if kind.role == Role::SolidProp { "solid " } else { "" };
    let name = kind.name.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
    format!("`{}`, {name}a custom {solid}{}", kind.symbol, kind.role.name())
}

/// One sentence for each thing that the cell does in the puzzle.
fn describe_behavior(level: &Level, cell: IVec2) -> Vec<String> {
    let kind = level.map.grid.kind(cell);
    let behavior = &kind.behavior;
    let mut sentences = Vec::new();
    for (verb, tokens) in [("needs", &behavior.needs), ("gives", &behavior.gives)] {
        if !tokens.is_empty() {
            sentences.push(format!("It {verb} `{}`.", tokens.join("` and `")));
        }
    }
    if let Some(symbol) = behavior.leads_to {
        let symbol = printable(symbol);
        sentences.push(
            match level.puzzle().effect_at(cell).target.and_then(|at| level.map.text_position(at)) {
                Some(position) => format!("It teleports the player to `{symbol}` at {position}."),
                None => format!("It should teleport the player to `{symbol}`, but does not work."),
            },
        );
    }
    let facts = [
        (behavior.exit, "The level ends here."),
        (behavior.secret, "It is secret, and looks like a wall."),
        (kind.role == Role::Item && !kind.is_needed_item(), "It is optional."),
    ];
    sentences.extend(facts.into_iter().filter(|(is_so, _)| *is_so).map(|(_, fact)| fact.to_owned()));
    sentences.extend(behavior.says.as_ref().map(|text| format!("It says: {text}")));
    sentences
}

fn describe_picture(level: &Level, kind: &Kind) -> Description {
    if let Some(lookup) = level.textures.of_kind(kind.symbol) {
        return describe_texture(lookup);
    }
    if let KindTexture::Numbered(index) = kind.texture {
        return format!("It shows path {} of `NO`, `SO`, `WE` and `EA`.", index + 1).into();
    }
    let KindTexture::Setting(key) = &kind.texture else {
        return "It has no texture, so the game draws a stand-in.".to_owned().into();
    };
    let spelling = printable(level.map.dialect().spelling_of(key));
    match level.textures.get(key) {
        Some(lookup) => {
            describe_texture(lookup).with_first_line(&format!("Its texture is set by the key `{spelling}`."))
        }
        None => format!("Its texture is set by the key `{spelling}`, which this map does not have.").into(),
    }
}

fn describe_reachability(level: &Level, cell: IVec2) -> &'static str {
    if !level.map.grid.role(cell).is_walkable() {
        "The player cannot stand here."
    } else if level.map.grid.spawns().next().is_none() {
        "The map has no spawn, so the player cannot reach it."
    } else if level.zones.is_reached(cell) {
        "The player can reach it."
    } else {
        "The player cannot reach it."
    }
}
