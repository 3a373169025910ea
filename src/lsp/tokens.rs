//! Semantic tokens. They use the protocol's standard types, so that every theme colours them.

use serde_json::{Value, json};

use super::buffer::{Context, Range};
use crate::cub::{LineKind, Role, Span};

pub const TYPES: [&str; 6] = ["keyword", "string", "number", "comment", "type", "function"];
/// Past this, the rest of a huge map is left plain.
const MAX_TOKENS: usize = 250_000;

#[derive(Clone, Copy, PartialEq)]
enum Type {
    Keyword,
    String,
    Number,
    Comment,
    Wall,
    Function,
}

fn type_of(cell: Role) -> Option<Type> {
    match cell {
        Role::Void | Role::Floor | Role::Unknown => None,
        Role::Wall => Some(Type::Wall),
        Role::Door => Some(Type::Function),
        Role::Item => Some(Type::String),
        _ => Some(Type::Keyword),
    }
}

pub fn tokens(Context { level, index, .. }: &Context, range: Option<Range>) -> Value {
    let text = &level.map.text;
    let wanted = range.map_or(0..=usize::MAX, |range| range.start.line..=range.end.line);
    let (mut data, mut last_line, mut last_start) = (Vec::<usize>::new(), 0, 0);
    for (line, kind) in level.map.lines().filter(|(line, _)| wanted.contains(&(line.number - 1))) {
        if data.len() >= 5 * MAX_TOKENS {
            break;
        }
        let tokens: Vec<(Span, Type)> = match kind {
            LineKind::Comment => vec![(line.span.clone(), Type::Comment)],
            LineKind::Setting(setting) => {
                let value = if setting.path_span(text).is_some() { Type::String } else { Type::Number };
                vec![(setting.key_span, Type::Keyword), (setting.value, value)]
            }
            LineKind::Row if level.map.oversize.is_none() => {
                let (mut start, kind) = (line.span.start, |byte: &u8| {
                    type_of(level.map.grid.legend().kind_of(char::from(*byte)).role)
                });
                let runs = text.as_bytes()[line.span.clone()].chunk_by(|a, b| kind(a) == kind(b));
                runs.filter_map(|run| {
                    start += run.len();
                    Some((start - run.len()..start, kind(&run[0])?))
                })
                .collect()
            }
            _ => continue,
        };
        let (mut offset, mut column) = (index.line(line.number - 1).map_or(0, |span| span.start), 0);
        for (span, kind) in tokens.into_iter().filter(|(span, _)| !span.is_empty()) {
            column += text[offset..span.start].encode_utf16().count();
            offset = span.start;
            let down = line.number - 1 - last_line;
            data.extend([
                down,
                if down == 0 { column - last_start } else { column },
                text[span].encode_utf16().count(),
                kind as usize,
                0,
            ]);
            (last_line, last_start) = (line.number - 1, column);
        }
    }
    json!({"data": data})
}
