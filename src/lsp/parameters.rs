//! The parameters that the server reads from the client's messages.
//!
//! The protocol's own types would refuse a message that lacks a field which we never use, such as `languageId`.
//! These have only the fields that are needed.

use std::path::PathBuf;

use gen_lsp_types::{CodeActionKind, Color, Position, Range, Uri};
use lsp_server::RequestId;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Reads a field that the server can do without, and takes one of the wrong type for one that is absent.
fn or_default<'de, D: Deserializer<'de>, T: DeserializeOwned + Default>(field: D) -> Result<T, D::Error> {
    Ok(serde_json::from_value(Value::deserialize(field)?).unwrap_or_default())
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Initialize {
    #[serde(deserialize_with = "or_default")]
    pub process_id: Option<u32>,
    #[serde(deserialize_with = "or_default")]
    pub workspace_folders: Vec<WorkspaceFolder>,
    #[serde(deserialize_with = "or_default")]
    pub root_uri: Option<Uri>,
    #[serde(deserialize_with = "or_default")]
    pub root_path: Option<PathBuf>,
    pub capabilities: Value,
    pub client_info: Value,
}

#[derive(Deserialize)]
pub struct WorkspaceFolder {
    pub uri: Uri,
}

#[derive(Deserialize)]
pub struct DidChangeWorkspaceFolders {
    pub event: WorkspaceFoldersChange,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct WorkspaceFoldersChange {
    #[serde(deserialize_with = "or_default")]
    pub added: Vec<WorkspaceFolder>,
    #[serde(deserialize_with = "or_default")]
    pub removed: Vec<WorkspaceFolder>,
}

#[derive(Deserialize)]
pub struct Cancel {
    pub id: RequestId,
}

#[derive(Deserialize)]
pub struct TextDocument {
    pub uri: Uri,
    #[serde(default, deserialize_with = "or_default")]
    pub version: Option<i32>,
}

/// The parameters of any message about one document.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct AboutDocument {
    pub text_document: TextDocument,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DidOpen {
    pub text_document: OpenedDocument,
}

#[derive(Deserialize)]
pub struct OpenedDocument {
    pub uri: Uri,
    #[serde(default, deserialize_with = "or_default")]
    pub version: Option<i32>,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DidChange {
    pub text_document: TextDocument,
    pub content_changes: Vec<ContentChange>,
}

#[derive(Deserialize)]
pub struct ContentChange {
    /// With no range, the text replaces the whole document.
    pub range: Option<WideRange>,
    pub text: String,
}

#[derive(Deserialize)]
pub struct AtPosition {
    pub position: WidePosition,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cursor {
    pub text_document: TextDocument,
    pub position: WidePosition,
    /// Whether the game's camera should go with the cursor.
    #[serde(default, deserialize_with = "or_default")]
    pub follow: bool,
}

#[derive(Deserialize)]
pub struct PickedColor {
    pub color: Color,
    pub range: WideRange,
}

#[derive(Deserialize)]
pub struct SemanticTokens {
    pub range: Option<WideRange>,
}

#[derive(Deserialize)]
pub struct CodeActions {
    pub range: WideRange,
    #[serde(default, deserialize_with = "or_default")]
    pub context: CodeActionContext,
}

#[derive(Default, Deserialize)]
pub struct CodeActionContext {
    /// The kinds of action that are wanted, each with all the kinds below it.
    pub only: Option<Vec<CodeActionKind>>,
}

#[derive(Deserialize)]
pub struct ExecuteCommand {
    pub command: String,
    #[serde(default)]
    pub arguments: Value,
}

/// A position whose numbers may be larger than the protocol allows. Clients send such a number for "the end".
#[derive(Clone, Copy, Deserialize)]
pub struct WidePosition {
    line: u64,
    character: u64,
}

impl From<WidePosition> for Position {
    fn from(position: WidePosition) -> Self {
        let narrow = |number: u64| u32::try_from(number).unwrap_or(u32::MAX);
        Self { line: narrow(position.line), character: narrow(position.character) }
    }
}

#[derive(Clone, Copy, Deserialize)]
pub struct WideRange {
    pub start: WidePosition,
    end: WidePosition,
}

impl From<WideRange> for Range {
    fn from(range: WideRange) -> Self {
        Self { start: range.start.into(), end: range.end.into() }
    }
}
