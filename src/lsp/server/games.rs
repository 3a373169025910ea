//! The server's dealings with games: commands from the client, and requests from a game.

use gen_lsp_types::{LspRequestMethod, Position, Range, ShowDocumentParams, ShowDocumentRequest, Uri};
use lsp_server::{ErrorCode, Request};
use serde_json::Value;

use super::{Server, document_is_not_open};
use crate::files;
use crate::link::{MapId, ServerEvent, Visit};
use crate::lsp::positions::LineIndex;
use crate::lsp::requests::{Answer, error, parse};
use crate::lsp::{parameters, play, transport};

impl Server {
    /// Moves the running game, and starts one only if there is none.
    pub(super) fn visit(&mut self, visit: Visit, arguments: &play::Arguments) -> Answer {
        let buffer = self.buffers.get(&arguments.uri).ok_or_else(document_is_not_open)?;
        let Some(map_path) = buffer.path() else {
            return Err(error(ErrorCode::InvalidParams, "the buffer has no file"));
        };
        if self.link.visit(&arguments.uri, visit, arguments.position()) {
            return Ok(Value::Null);
        }
        let flags = match visit {
            Visit::Edit => vec!["--edit".to_owned()],
            // The link is the better way, since `--at` counts in the saved file.
            Visit::Play if !self.link.is_available() => vec![format!("--at={}", arguments.position())],
            _ => Vec::new(),
        };
        let working_folder = self.workspace_folders.working_folder_for(Some(map_path));
        if let Err(cause) = self.launcher.start_game(map_path, &flags, &working_folder) {
            let message = format!("cub3d cannot be started: {}", files::reason(&cause));
            return Err(error(ErrorCode::RequestFailed, message));
        }
        self.link.expect_game(MapId::of(map_path), visit, arguments.position());
        Ok(Value::Null)
    }

    pub(super) fn take_end_of_game(&mut self, map: &MapId, refusal: Option<String>) {
        self.link.stop_expecting_game(map);
        if let Some(reason) = refusal {
            transport::show_warning(format!("cub3d cannot play the saved file: {reason}"));
        }
    }

    pub(super) fn take_link_event(&mut self, event: ServerEvent) {
        let Some((uri, text_position)) = self.link.take_event(event) else { return };
        let Some(buffer) = self.buffers.get(&uri) else { return };
        if self.client.has_show_document {
            let lines = LineIndex::new(buffer.text(), self.client.position_encoding);
            let position = lines.position(lines.offset_of_text_position(text_position));
            self.link.guess_cursor(&uri, position);
            self.send_request::<ShowDocumentRequest>(ShowDocumentParams {
                uri,
                external: None,
                take_focus: Some(true),
                selection: Some(Range { start: position, end: position }),
            });
        }
    }

    pub(super) fn guess_cursor_from(&mut self, request: &Request, uri: &Uri) {
        if let Some(position) = position_of_the_cursor(request) {
            self.link.guess_cursor(uri, position);
        }
    }
}

fn position_of_the_cursor(request: &Request) -> Option<Position> {
    let position = match LspRequestMethod::from(request.method.as_str()) {
        LspRequestMethod::TextDocumentHover => {
            parse::<parameters::AtPosition>(&request.params).ok()?.position
        }
        LspRequestMethod::TextDocumentCodeAction => {
            parse::<parameters::CodeActions>(&request.params).ok()?.range.start
        }
        _ => return None,
    };
    Some(position.into())
}
