//! Code actions: each fix, all the safe ones, and "Play from here".

use serde_json::{Value, json};

use super::buffer::{Context, Range};
use super::diagnostics::diagnostic;
use super::play;
use crate::cub::Edit;

const QUICK_FIX: &str = "quickfix";
const FIX_ALL: &str = "source.fixAll.cub3d";
pub const KINDS: [&str; 2] = [QUICK_FIX, FIX_ALL];

/// `only` lists the kinds that are wanted, each with all below it.
pub fn actions(context: &Context, range: Range, only: Option<Vec<String>>) -> Value {
    let Context { uri, source, level, index, loader } = context;
    let is_wanted = |kind: &str| {
        only.as_ref()
            .is_none_or(|only| only.iter().any(|top| kind == top || kind.starts_with(&format!("{top}."))))
    };
    let workspace_edit = |edits: &[Edit]| {
        let edits: Vec<_> = edits
            .iter()
            .map(|edit| json!({"range": index.range(&edit.span), "newText": edit.text}))
            .collect();
        json!({"changes": {*uri: edits}})
    };
    let fixes = || level.report.problems.iter().filter_map(|problem| Some((problem, problem.fix.as_ref()?)));
    let mut actions = Vec::new();

    // Anywhere on the problem's line will do: a cell is a small thing to aim at.
    let lines = range.start.line..=range.end.line;
    for (problem, fix) in
        fixes().filter(|(problem, _)| is_wanted(QUICK_FIX) && lines.contains(&(problem.start.line - 1)))
    {
        actions.push(json!({
            "title": format!("Fix {}: {}", problem.rule.name, fix.title),
            "kind": QUICK_FIX,
            "diagnostics": [diagnostic(uri, &level.map, index, problem)],
            "isPreferred": fix.safe,
            "edit": workspace_edit(&fix.edits),
        }));
    }
    if is_wanted(FIX_ALL) && fixes().any(|(_, fix)| fix.safe) {
        let (fixed, _) = loader.fixed(source, level.map.text.clone());
        // One edit for the whole text: a finer one could end between a CR and its LF, which no position can name.
        let edit = Edit::new(0..level.map.text.len(), fixed);
        actions.push(json!({"title": "Fix all: apply every safe fix", "kind": FIX_ALL, "edit": workspace_edit(&[edit])}));
    }

    let place = index.places.of(index.offset(range.start));
    let is_floor = level.map.cell_at(place).is_some_and(|cell| level.map.grid.role(cell).is_walkable());
    if play::IS_BUILT && only.is_none() && is_floor && source.path().is_some() {
        let command = json!({"title": "Play from here", "command": play::COMMAND, "arguments": [uri, place.line, place.column]});
        actions.push(json!({"title": "Play from here", "command": command}));
    }
    actions.into()
}
