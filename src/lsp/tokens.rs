//! Semantic tokens, which the text editor uses to highlight a map.

use gen_lsp_types::{Position, Range, SemanticToken, SemanticTokens};

use super::buffer::Snapshot;
use super::capabilities::ClientCapabilities;
use crate::format::cub::{Line, LineKind, Map, Role, Span};

/// The limit for huge maps. Later lines are not highlighted.
const MAX_TOKENS: usize = 250_000;

/// A subset of LSP's standard token types, so that every theme has a colour for them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TokenType {
    Keyword,
    String,
    Number,
    Comment,
    Type,
    Function,
}

impl TokenType {
    /// All types, in the enum's order, since a token refers to its type by index.
    pub const ALL: [Self; 6] =
        [Self::Keyword, Self::String, Self::Number, Self::Comment, Self::Type, Self::Function];

    pub fn name(self) -> &'static str {
        match self {
            Self::Keyword => "keyword",
            Self::String => "string",
            Self::Number => "number",
            Self::Comment => "comment",
            Self::Type => "type",
            Self::Function => "function",
        }
    }

    fn of_role(role: Role) -> Option<Self> {
        match role {
            Role::Void | Role::Floor | Role::Unknown => None,
            Role::Wall => Some(Self::Type),
            Role::Door => Some(Self::Function),
            Role::Item => Some(Self::String),
            Role::Prop | Role::SolidProp => Some(Self::Number),
            Role::Spawn => Some(Self::Keyword),
        }
    }

    fn is_supported_by(self, client: &ClientCapabilities) -> bool {
        match &client.semantic_token_types {
            Some(names) => names.iter().any(|name| name == self.name()),
            None => true,
        }
    }
}

struct Token {
    span: Span,
    token_type: TokenType,
}

/// Returns the tokens of the lines that the range touches, or of all lines if there is no range.
pub fn semantic_tokens(snapshot: &Snapshot, range: Option<Range>) -> SemanticTokens {
    let map = &snapshot.level.map;
    let encoding = snapshot.client.position_encoding;
    let wanted_lines = range.map_or(0..=u32::MAX, |range| range.start.line..=range.end.line);
    let mut encoded_tokens = Vec::new();
    let mut previous_start = Position::default();
    for (line, line_kind) in map.lines() {
        let line_index = (line.number - 1) as u32;
        if line_index > *wanted_lines.end() || encoded_tokens.len() >= MAX_TOKENS {
            break;
        }
        if line_index < *wanted_lines.start() {
            continue;
        }
        // Count each column from the previous token, so that a long row is measured only once.
        let mut measured_offset = line.span.start;
        let mut start = snapshot.lines.position(measured_offset);
        for token in tokens_of_line(map, &line, line_kind) {
            if token.span.is_empty() || !token.token_type.is_supported_by(snapshot.client) {
                continue;
            }
            start.character += encoding.width(&map.text[measured_offset..token.span.start]);
            measured_offset = token.span.start;
            let length = encoding.width(&map.text[token.span]);
            encoded_tokens.push(encode(token.token_type, start, length, previous_start));
            previous_start = start;
        }
    }
    SemanticTokens { result_id: None, data: encoded_tokens }
}

/// Encodes a token with its start relative to the previous token, as LSP requires.
fn encode(token_type: TokenType, start: Position, length: u32, previous_start: Position) -> SemanticToken {
    let delta_line = start.line - previous_start.line;
    let delta_start =
        if delta_line == 0 { start.character - previous_start.character } else { start.character };
    SemanticToken {
        delta_line,
        delta_start,
        length,
        token_type: token_type as u32,
        token_modifiers_bitset: 0,
    }
}

fn tokens_of_line(map: &Map, line: &Line, line_kind: LineKind) -> Vec<Token> {
    match line_kind {
        LineKind::Comment => vec![Token { span: line.span.clone(), token_type: TokenType::Comment }],
        LineKind::Setting(setting) => {
            let is_path = setting.path_span(&map.text).is_some();
            let value_type = if is_path { TokenType::String } else { TokenType::Number };
            vec![
                Token { span: setting.key_span, token_type: TokenType::Keyword },
                Token { span: setting.value, token_type: value_type },
            ]
        }
        LineKind::Row => tokens_of_row(map, line),
        LineKind::Blank | LineKind::Other => Vec::new(),
    }
}

/// Returns the tokens of a row. Adjacent cells of the same type share one token.
fn tokens_of_row(map: &Map, line: &Line) -> Vec<Token> {
    if map.oversize.is_some() {
        return Vec::new();
    }
    let row_index = map.rows.binary_search_by_key(&line.number, |row| row.number).ok();
    let remark_span = row_index.and_then(|y| map.remark_span(y));
    let cells_end = remark_span.as_ref().map_or(line.span.end, |remark| remark.start);

    let mut tokens: Vec<Token> = Vec::new();
    for (offset_in_row, symbol) in map.text[line.span.start..cells_end].char_indices() {
        let Some(token_type) = TokenType::of_role(map.grid.legend().kind_of(symbol).role) else { continue };
        let start = line.span.start + offset_in_row;
        let end = start + symbol.len_utf8();
        match tokens.last_mut() {
            Some(last) if last.token_type == token_type && last.span.end == start => last.span.end = end,
            _ => tokens.push(Token { span: start..end, token_type }),
        }
    }
    if let Some(span) = remark_span {
        tokens.push(Token { span, token_type: TokenType::Comment });
    }
    tokens
}
