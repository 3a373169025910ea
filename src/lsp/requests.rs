//! Handlers for requests about one open document.

use gen_lsp_types::{
    CodeActionParams, ColorPresentationParams, LspRequestMethod, SemanticTokensRangeParams,
    TextDocumentPositionParams,
};
use lsp_server::{ErrorCode, ResponseError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::buffer::Snapshot;
use super::{actions, colors, completion, hover, links, tokens};

pub type RequestResult = Result<Value, ResponseError>;

type Handler = fn(&Snapshot, &Value) -> RequestResult;

/// Returns `None` if the method is unsupported, or is not about a document.
pub fn handler_for(method: LspRequestMethod) -> Option<Handler> {
    let handler: Handler = match method {
        LspRequestMethod::TextDocumentHover => |snapshot, parameters| {
            let TextDocumentPositionParams { position, .. } = parse(parameters)?;
            success(hover::hover(snapshot, position))
        },
        LspRequestMethod::TextDocumentCompletion => |snapshot, parameters| {
            let TextDocumentPositionParams { position, .. } = parse(parameters)?;
            success(completion::completions(snapshot, position))
        },
        LspRequestMethod::TextDocumentDocumentLink => |snapshot, _| success(links::document_links(snapshot)),
        LspRequestMethod::TextDocumentDocumentColor => {
            |snapshot, _| success(colors::document_colors(snapshot))
        }
        LspRequestMethod::TextDocumentColorPresentation => |_, parameters| {
            let ColorPresentationParams { color, range, .. } = parse(parameters)?;
            success(colors::presentations(&color, range))
        },
        LspRequestMethod::TextDocumentCodeAction => |snapshot, parameters| {
            let CodeActionParams { range, context, .. } = parse(parameters)?;
            success(actions::code_actions(snapshot, range, context.only.as_deref()))
        },
        LspRequestMethod::TextDocumentSemanticTokensFull => {
            |snapshot, _| success(tokens::semantic_tokens(snapshot, None))
        }
        LspRequestMethod::TextDocumentSemanticTokensRange => |snapshot, parameters| {
            let SemanticTokensRangeParams { range, .. } = parse(parameters)?;
            success(tokens::semantic_tokens(snapshot, Some(range)))
        },
        _ => return None,
    };
    Some(handler)
}

pub fn parse<T: DeserializeOwned>(parameters: &Value) -> Result<T, ResponseError> {
    T::deserialize(parameters).map_err(|cause| error(ErrorCode::InvalidParams, cause))
}

pub fn success(result: impl Serialize) -> RequestResult {
    serde_json::to_value(result).map_err(|cause| error(ErrorCode::InternalError, cause))
}

pub fn error(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}

pub fn document_not_open() -> ResponseError {
    error(ErrorCode::InvalidParams, "the document is not open")
}
