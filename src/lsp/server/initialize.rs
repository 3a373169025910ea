//! The response to `initialize`: the features that the server offers.

use gen_lsp_types::{
    CodeActionOptions, CompletionOptions, DocumentLinkOptions, ExecuteCommandOptions, InitializeResult,
    SemanticTokensLegend, SemanticTokensOptions, ServerCapabilities, ServerInfo, TextDocumentSyncKind,
    TextDocumentSyncOptions, WorkspaceFoldersServerCapabilities, WorkspaceOptions,
};

use crate::lsp::capabilities::ClientCapabilities;
use crate::lsp::tokens::TokenType;
use crate::lsp::{actions, play};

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
    let code_actions =
        CodeActionOptions { code_action_kinds: Some(actions::KINDS.to_vec()), ..Default::default() };
    let commands = ExecuteCommandOptions {
        commands: play::COMMANDS.map(|command| command.name.to_owned()).into(),
        ..Default::default()
    };
    let capabilities = ServerCapabilities {
        position_encoding: Some(client.position_encoding.kind()),
        text_document_sync: Some(synchronization.into()),
        hover_provider: Some(true.into()),
        color_provider: Some(true.into()),
        document_link_provider: Some(DocumentLinkOptions::default()),
        completion_provider: Some(completion),
        code_action_provider: Some(code_actions.into()),
        semantic_tokens_provider: semantic_tokens_options(client).map(Into::into),
        execute_command_provider: play::IS_AVAILABLE.then_some(commands),
        workspace: Some(WorkspaceOptions {
            workspace_folders: Some(workspace_folders),
            ..Default::default()
        }),
        ..Default::default()
    };
    let server_info = ServerInfo { name: "cub3d".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
    InitializeResult { capabilities, server_info: Some(server_info) }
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
