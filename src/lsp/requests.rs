//! Answers the requests about one open document.

use gen_lsp_types::LspRequestMethod;
use lsp_server::{ErrorCode, ResponseError};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::buffer::Snapshot;
use super::{actions, colors, completion, hover, links, parameters, tokens};

pub type Answer = Result<Value, ResponseError>;

type Handler = fn(&Snapshot, &Value) -> Answer;

/// Returns `None` for a method that is not about a document, or that the server does not have.
pub fn handler_for(method: LspRequestMethod) -> Option<Handler> {
    match method {
        LspRequestMethod::TextDocumentHover => Some(answer_hover),
        LspRequestMethod::TextDocumentDocumentLink => Some(answer_document_link),
        LspRequestMethod::TextDocumentCompletion => Some(answer_completion),
        LspRequestMethod::TextDocumentDocumentColor => Some(answer_document_color),
        LspRequestMethod::TextDocumentColorPresentation => Some(answer_color_presentation),
        LspRequestMethod::TextDocumentCodeAction => Some(answer_code_action),
        LspRequestMethod::TextDocumentSemanticTokensFull
        | LspRequestMethod::TextDocumentSemanticTokensRange => Some(answer_semantic_tokens),
        _ => None,
    }
}

fn answer_hover(snapshot: &Snapshot, parameters: &Value) -> Answer {
    let parameters: parameters::AtPosition = parse(parameters)?;
    success(hover::hover(snapshot, parameters.position.into()))
}

fn answer_document_link(snapshot: &Snapshot, _parameters: &Value) -> Answer {
    success(links::document_links(snapshot))
}

fn answer_completion(snapshot: &Snapshot, parameters: &Value) -> Answer {
    let parameters: parameters::AtPosition = parse(parameters)?;
    success(completion::completions(snapshot, parameters.position.into()))
}

fn answer_document_color(snapshot: &Snapshot, _parameters: &Value) -> Answer {
    success(colors::document_colors(snapshot))
}

fn answer_color_presentation(_snapshot: &Snapshot, parameters: &Value) -> Answer {
    let parameters: parameters::PickedColor = parse(parameters)?;
    success(colors::presentations(&parameters.color, parameters.range.into()))
}

fn answer_code_action(snapshot: &Snapshot, parameters: &Value) -> Answer {
    let parameters: parameters::CodeActions = parse(parameters)?;
    success(actions::code_actions(snapshot, parameters.range.into(), parameters.context.only.as_deref()))
}

fn answer_semantic_tokens(snapshot: &Snapshot, parameters: &Value) -> Answer {
    let parameters: parameters::SemanticTokens = parse(parameters)?;
    success(tokens::semantic_tokens(snapshot, parameters.range.map(Into::into)))
}

pub fn parse<T: DeserializeOwned>(parameters: &Value) -> Result<T, ResponseError> {
    T::deserialize(parameters).map_err(|cause| error(ErrorCode::InvalidParams, cause))
}

pub fn success(result: impl Serialize) -> Answer {
    serde_json::to_value(result).map_err(|cause| error(ErrorCode::InternalError, cause))
}

pub fn error(code: ErrorCode, message: impl ToString) -> ResponseError {
    ResponseError { code: code as i32, message: message.to_string(), data: None }
}
