//! What the client says it understands, and what the server says it offers.

use gen_lsp_types::{
    CodeActionOptions, CodeActionProvider, CompletionItemKind, CompletionOptions, DocumentLinkOptions,
    ExecuteCommandOptions, InitializeResult, MarkupKind, PositionEncodingKind, SemanticTokensLegend,
    SemanticTokensOptions, ServerCapabilities, ServerInfo, TextDocumentSyncKind, TextDocumentSyncOptions,
    WorkspaceFoldersServerCapabilities, WorkspaceOptions,
};
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::positions::PositionEncoding;
use super::tokens::TokenType;
use super::{actions, play};

/// As the protocol says, a client lacks every capability that it does not name.
#[derive(Default)]
pub struct ClientCapabilities {
    pub position_encoding: PositionEncoding,
    pub has_diagnostic_versions: bool,
    pub has_related_information: bool,
    /// Without these, a code action can only be a command.
    pub has_code_action_literals: bool,
    pub has_preferred_actions: bool,
    /// The server may ask the client to apply an edit.
    pub has_apply_edit: bool,
    /// An edit may name the version of the document that it was made for.
    pub has_versioned_edits: bool,
    /// The server may ask the client to move its cursor.
    pub has_show_document: bool,
    pub hover_formats: Vec<MarkupKind>,
    /// A client that names its Markdown parser turns Markdown into HTML. Any other is taken for a terminal.
    pub has_images: bool,
    pub has_folder_completions: bool,
    pub has_semantic_tokens: bool,
    pub semantic_token_types: Option<Vec<String>>,
}

impl ClientCapabilities {
    /// Each capability is read on its own, so that one of an unexpected shape does not cost the others.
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
            has_code_action_literals: is_present("/textDocument/codeAction/codeActionLiteralSupport"),
            has_preferred_actions: is_true("/textDocument/codeAction/isPreferredSupport"),
            has_apply_edit: is_true("/workspace/applyEdit"),
            has_versioned_edits: is_true("/workspace/workspaceEdit/documentChanges"),
            has_show_document: is_true("/window/showDocument/support"),
            hover_formats: read_at(capabilities, "/textDocument/hover/contentFormat").unwrap_or_default(),
            has_images: is_present("/general/markdown"),
            has_folder_completions: completion_kinds.contains(&CompletionItemKind::Folder),
            has_semantic_tokens: is_present("/textDocument/semanticTokens"),
            semantic_token_types: read_at(capabilities, "/textDocument/semanticTokens/tokenTypes"),
        }
    }

    /// Whether a fix reaches this client as a command, for which the server then sends the edit.
    pub fn takes_fixes_as_commands(&self) -> bool {
        !self.has_code_action_literals && self.has_apply_edit
    }
}

fn read_at<T: DeserializeOwned>(capabilities: &Value, pointer: &str) -> Option<T> {
    T::deserialize(capabilities.pointer(pointer)?).ok()
}

pub fn initialize_result(client: &ClientCapabilities) -> InitializeResult {
    let synchronization = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::Incremental),
        save: Some(true.into()),
        ..Default::default()
    };
    let completion = CompletionOptions { trigger_characters: Some(vec!["/".into()]), ..Default::default() };
    let workspace_folders =
        WorkspaceFoldersServerCapabilities { supported: Some(true), change_notifications: Some(true.into()) };
    let capabilities = ServerCapabilities {
        position_encoding: Some(client.position_encoding.kind()),
        text_document_sync: Some(synchronization.into()),
        hover_provider: Some(true.into()),
        color_provider: Some(true.into()),
        document_link_provider: Some(DocumentLinkOptions::default()),
        completion_provider: Some(completion),
        code_action_provider: Some(code_action_provider(client)),
        semantic_tokens_provider: semantic_tokens_options(client).map(Into::into),
        execute_command_provider: execute_command_options(client),
        workspace: Some(WorkspaceOptions {
            workspace_folders: Some(workspace_folders),
            ..Default::default()
        }),
        ..Default::default()
    };
    let server_info = ServerInfo { name: "cub3d".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
    InitializeResult { capabilities, server_info: Some(server_info) }
}

fn code_action_provider(client: &ClientCapabilities) -> CodeActionProvider {
    if !client.has_code_action_literals {
        return true.into();
    }
    CodeActionOptions { code_action_kinds: Some(actions::KINDS.to_vec()), ..Default::default() }.into()
}

fn semantic_tokens_options(client: &ClientCapabilities) -> Option<SemanticTokensOptions> {
    if !client.has_semantic_tokens {
        return None;
    }
    let token_types = TokenType::ALL.iter().map(|token_type| token_type.name().to_owned()).collect();
    Some(SemanticTokensOptions {
        legend: SemanticTokensLegend { token_types, token_modifiers: Vec::new() },
        full: Some(true.into()),
        range: Some(true.into()),
        ..Default::default()
    })
}

fn execute_command_options(client: &ClientCapabilities) -> Option<ExecuteCommandOptions> {
    let mut commands = Vec::new();
    if play::IS_AVAILABLE {
        commands.extend(play::COMMANDS.map(|command| command.name.to_owned()));
    }
    if client.takes_fixes_as_commands() {
        commands.push(actions::APPLY_FIX_COMMAND.to_owned());
    }
    if commands.is_empty() {
        return None;
    }
    Some(ExecuteCommandOptions { commands, ..Default::default() })
}
