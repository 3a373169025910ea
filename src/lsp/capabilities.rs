//! The protocol features that the client supports.

use gen_lsp_types::{CompletionItemKind, MarkupKind, PositionEncodingKind};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::positions::PositionEncoding;

/// The capabilities that the server uses. One that the client does not list is unsupported.
#[derive(Default)]
pub struct ClientCapabilities {
    pub position_encoding: PositionEncoding,
    pub has_diagnostic_versions: bool,
    pub has_related_information: bool,
    pub has_preferred_actions: bool,
    /// Whether an edit can include the document version that it was made for.
    pub has_versioned_edits: bool,
    /// Whether the server can ask the client to move its cursor.
    pub has_show_document: bool,
    pub hover_formats: Vec<MarkupKind>,
    /// Whether hovers can show images. A client that names its Markdown parser renders HTML; any other is treated as a
    /// terminal.
    pub has_images: bool,
    pub has_folder_completions: bool,
    pub has_semantic_tokens: bool,
    pub semantic_token_types: Option<Vec<String>>,
}

impl ClientCapabilities {
    /// Reads each capability separately, so that an invalid one does not disable the others.
    pub fn read(capabilities: &Value) -> Self {
        let is_true = |pointer: &str| read_at(capabilities, pointer) == Some(true);
        let is_present = |pointer: &str| capabilities.pointer(pointer).is_some_and(Value::is_object);
        let encodings: Vec<PositionEncodingKind> =
            read_at(capabilities, "/general/positionEncodings").unwrap_or_default();
        let completion_kinds: Vec<CompletionItemKind> =
            read_at(capabilities, "/textDocument/completion/completionItemKind/valueSet").unwrap_or_default();
        Self {
            position_encoding: encodings.iter().find_map(PositionEncoding::from_kind).unwrap_or_default(),
            has_diagnostic_versions: is_true("/textDocument/publishDiagnostics/versionSupport"),
            has_related_information: is_true("/textDocument/publishDiagnostics/relatedInformation"),
            has_preferred_actions: is_true("/textDocument/codeAction/isPreferredSupport"),
            has_versioned_edits: is_true("/workspace/workspaceEdit/documentChanges"),
            has_show_document: is_true("/window/showDocument/support"),
            hover_formats: read_at(capabilities, "/textDocument/hover/contentFormat").unwrap_or_default(),
            has_images: is_present("/general/markdown"),
            has_folder_completions: completion_kinds.contains(&CompletionItemKind::Folder),
            has_semantic_tokens: is_present("/textDocument/semanticTokens"),
            semantic_token_types: read_at(capabilities, "/textDocument/semanticTokens/tokenTypes"),
        }
    }
}

fn read_at<T: DeserializeOwned>(capabilities: &Value, pointer: &str) -> Option<T> {
    T::deserialize(capabilities.pointer(pointer)?).ok()
}
