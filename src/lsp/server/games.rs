//! Handles the client's game commands, and events from games.

use gen_lsp_types::{LspRequestMethod, Range, ShowDocumentParams, ShowDocumentRequest, Uri};
use lsp_server::{ErrorCode, Request};
use serde_json::Value;

use super::Server;
use crate::app::Visit;
use crate::lsp::positions::LineIndex;
use crate::lsp::requests::{RequestResult, document_not_open, error, parse};
use crate::lsp::{play, transport};
use crate::platform::files;
use crate::platform::link::{MapId, ServerEvent};

impl Server {
    /// Moves the running game, and starts one only if there is none.
    pub(super) fn visit(&mut self, visit: Visit, arguments: &play::Arguments) -> RequestResult {
        let buffer = self.buffers.get(&arguments.uri).ok_or_else(document_not_open)?;
        let Some(map_path) = buffer.path() else {
            return Err(error(ErrorCode::InvalidParams, "save the map to a file first"));
        };
        if self.link.visit(&arguments.uri, visit, arguments.position()) {
            return Ok(Value::Null);
        }
        let flags = match visit {
            Visit::Edit => vec!["--edit".to_owned()],
            // Use `--at` only without the link, since it refers to the saved file and not to the buffer.
            Visit::Play if !self.link.is_available() => vec![format!("--at={}", arguments.position())],
            _ => Vec::new(),
        };
        let working_folder = self.workspace_folders.working_folder_for(Some(map_path));
        if let Err(cause) = self.launcher.start_game(map_path, &flags, &working_folder) {
            let message = format!("cannot start the game: {}", files::reason(&cause));
            return Err(error(ErrorCode::RequestFailed, message));
        }
        self.link.expect_game(MapId::of(map_path), visit, arguments.position());
        Ok(Value::Null)
    }

    pub(super) fn on_game_exit(&mut self, map: &MapId, failure: Option<String>) {
        self.link.stop_expecting_game(map);
        if let Some(reason) = failure {
            transport::show_warning(format!("cub3d cannot play the saved file: {reason}"));
        }
    }

    pub(super) fn on_link_event(&mut self, event: ServerEvent) {
        let Some((uri, text_position)) = self.link.on_event(event) else { return };
        let Some(buffer) = self.buffers.get(&uri) else { return };
        if self.client.has_show_document {
            let lines = LineIndex::new(buffer.text(), self.client.position_encoding);
            let position = lines.position(lines.offset_of_text_position(text_position));
            self.link.guess_cursor(&uri, position);
            self.sent_request_count += 1;
            transport::request::<ShowDocumentRequest>(
                self.sent_request_count.into(),
                ShowDocumentParams {
                    uri,
                    external: None,
                    take_focus: Some(true),
                    selection: Some(Range { start: position, end: position }),
                },
            );
        }
    }

    pub(super) fn guess_cursor_from(&mut self, request: &Request, uri: &Uri) {
        let position = match request.method.as_str().into() {
            LspRequestMethod::TextDocumentHover => &request.params["position"],
            LspRequestMethod::TextDocumentCodeAction => &request.params["range"]["start"],
            _ => return,
        };
        if let Ok(position) = parse(position) {
            self.link.guess_cursor(uri, position);
        }
    }
}
