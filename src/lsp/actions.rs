//! Code actions: each fix, all the safe fixes at once, "Play from here" and "Look at this".

use std::collections::HashMap;

use gen_lsp_types::{
    CodeAction, CodeActionKind, OptionalVersionedTextDocumentIdentifier, Position, Range, TextDocumentEdit,
    TextDocumentIdentifier, TextEdit, WorkspaceEdit,
};

use super::buffer::Snapshot;
use super::{diagnostics, play};
use crate::check::FixScope;
use crate::format::cub::{Edit, Role};

const FIX_ALL_KIND: CodeActionKind = CodeActionKind::new("source.fixAll.cub3d");
pub const KINDS: [CodeActionKind; 2] = [CodeActionKind::QuickFix, FIX_ALL_KIND];

/// Returns the actions for the range. If `wanted_kinds` is `None`, returns all kinds.
pub fn code_actions(
    snapshot: &Snapshot,
    range: Range,
    wanted_kinds: Option<&[CodeActionKind]>,
) -> Vec<CodeAction> {
    let is_wanted = |kind: &CodeActionKind| match wanted_kinds {
        Some(wanted_kinds) => wanted_kinds.iter().any(|wanted_kind| is_within(kind, wanted_kind)),
        None => true,
    };
    let mut actions = Vec::new();
    if is_wanted(&CodeActionKind::QuickFix) {
        actions.extend(quick_fixes(snapshot, range));
    }
    if is_wanted(&FIX_ALL_KIND) {
        actions.extend(fix_all(snapshot));
    }
    if is_wanted(&CodeActionKind::Empty) {
        actions.extend(game_actions(snapshot, range.start));
    }
    actions
}

/// Kinds form a tree, with the empty kind as its root: `source.fixAll` is within `source`.
fn is_within(kind: &CodeActionKind, ancestor: &CodeActionKind) -> bool {
    let ancestor = ancestor.to_string();
    ancestor.is_empty() || format!("{kind}.").starts_with(&format!("{ancestor}."))
}

fn quick_fixes(snapshot: &Snapshot, range: Range) -> Vec<CodeAction> {
    // Offer the fix anywhere on the problem's line, since a single cell is hard to point at.
    let selected_lines = range.start.line as usize..=range.end.line as usize;
    let mut actions = Vec::new();
    for problem in &snapshot.level.report.problems {
        if !selected_lines.contains(&(problem.start.line - 1)) {
            continue;
        }
        let Some(fix) = &problem.fix else { continue };
        let is_preferred = if snapshot.client.has_preferred_actions { Some(fix.safe) } else { None };
        actions.push(CodeAction {
            title: format!("Fix {}: {}", problem.rule.name, fix.title),
            kind: Some(CodeActionKind::QuickFix),
            diagnostics: Some(vec![diagnostics::from_problem(snapshot, problem)]),
            is_preferred,
            edit: Some(workspace_edit(snapshot, &fix.edits(&snapshot.level.map))),
            ..Default::default()
        });
    }
    actions
}

fn fix_all(snapshot: &Snapshot) -> Option<CodeAction> {
    let level = snapshot.level;
    let mut fixes = level.report.problems.iter().filter_map(|problem| problem.fix.as_ref());
    if !fixes.any(|fix| fix.safe) {
        return None;
    }
    let fixed_text = snapshot.loader.apply_fixes(snapshot.source, level, FixScope::Safe).text;
    // Replace the whole text. A smaller edit could end between CR and LF, which a position cannot express.
    let edit = Edit::new(0..level.map.text.len(), fixed_text);
    Some(CodeAction {
        title: "Fix all (safe fixes only)".into(),
        kind: Some(FIX_ALL_KIND),
        edit: Some(workspace_edit(snapshot, &[edit])),
        ..Default::default()
    })
}

fn game_actions(snapshot: &Snapshot, position: Position) -> Vec<CodeAction> {
    if !play::IS_AVAILABLE || snapshot.source.path().is_none() {
        return Vec::new();
    }
    let map = &snapshot.level.map;
    let text_position = snapshot.lines.text_position(snapshot.lines.offset(position));
    let offered_commands: &[play::GameCommand] =
        match map.cell_at(text_position).map(|cell| map.grid.role(cell)) {
            None | Some(Role::Void) => &[],
            Some(role) if role.is_walkable() => &[play::PLAY, play::LOOK],
            Some(_) => &[play::LOOK],
        };
    let as_action = |command: &play::GameCommand| CodeAction {
        title: command.title.into(),
        command: Some(command.at(snapshot.uri, text_position)),
        ..Default::default()
    };
    offered_commands.iter().map(as_action).collect()
}

fn workspace_edit(snapshot: &Snapshot, edits: &[Edit]) -> WorkspaceEdit {
    let uri = snapshot.uri.clone();
    let text_edits = edits
        .iter()
        .map(|edit| TextEdit { range: snapshot.lines.range(&edit.span), new_text: edit.text.clone() });
    if !snapshot.client.has_versioned_edits {
        let changes = HashMap::from([(uri, text_edits.collect())]);
        return WorkspaceEdit { changes: Some(changes), ..Default::default() };
    }
    // The version lets the client reject the edit if the user has typed since.
    let text_document = OptionalVersionedTextDocumentIdentifier {
        version: Some(snapshot.version),
        text_document_identifier: TextDocumentIdentifier { uri },
    };
    let document_edit = TextDocumentEdit { text_document, edits: text_edits.map(Into::into).collect() };
    WorkspaceEdit { document_changes: Some(vec![document_edit.into()]), ..Default::default() }
}
