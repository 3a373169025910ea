//! Painting a document, and undoing it.

use std::sync::Arc;

use glam::IVec2;
use proptest::prelude::*;
use proptest::sample::select;

use crate::editor::{Alignment, Document, StepKind, text_edits};
use crate::format::cub::{self, Cell, Map, Run};
use crate::testing::{SETTINGS, ragged_rows, seeded};

#[test]
fn history_grows_with_the_edits_and_not_with_the_map() {
    let row = "10".repeat(500) + "\n";
    let mut document = Document::new(Arc::new(Map::parse(row.repeat(1000))));
    for y in 0..20 {
        let both_ends = [Run::one(IVec2::new(0, y), '2'), Run::one(IVec2::new(999, y), '2')];
        document.paint(&both_ends).unwrap();
    }
    assert!((20..20 * 300).contains(&document.history_bytes()));
}

/// A run in or near the grid of `any_file`.
fn any_run() -> impl Strategy<Value = Run> {
    let start = (-3..12, -3..12).prop_map(IVec2::from);
    let symbol = select(vec!['0', '1', '2', 'D', 'N', ' ']);
    (start, 1..4, symbol).prop_map(|(start, length, symbol)| Run { start, length, symbol })
}

/// Every cell that `any_run` or `any_file` can reach, and a border around them.
fn cells_in_reach() -> impl Iterator<Item = IVec2> {
    (-4..16).flat_map(|y| (-4..16).map(move |x| IVec2::new(x, y)))
}

fn any_file() -> impl Strategy<Value = String> {
    let head = select(vec!["", "\u{feff}", "# é\n"]);
    let rows = ragged_rows("000111 né", 8);
    let tail = select(vec!["", "\n// end", " \t\n"]);
    let line_end = select(vec!["\n", "\r\n", "\r"]);
    (head, rows, tail, line_end).prop_map(|(head, rows, tail, line_end)| {
        format!("{head}{SETTINGS}{}{tail}", rows.trim_end()).replace('\n', line_end)
    })
}

#[derive(Clone, Debug)]
enum Step {
    Paint(Vec<Run>),
    Reload(String),
}

fn any_step() -> impl Strategy<Value = Step> {
    prop_oneof![
        4 => prop::collection::vec(any_run(), 1..4).prop_map(Step::Paint),
        1 => any_file().prop_map(Step::Reload),
    ]
}

/// The cell that the last run over `at` gives it, or else the cell that the map has there.
fn cell_after_painting(map: &Map, runs: &[Run], at: IVec2) -> Cell {
    for run in runs.iter().rev() {
        if run.cells().any(|cell| cell == at) {
            return map.grid.legend().cell_of(run.symbol);
        }
    }
    map.grid.get(at)
}

/// The text without its white space, and without the characters of these cells once they are shifted.
fn text_without(map: &Map, cells: &[IVec2], shift: IVec2) -> String {
    let spans: Vec<_> = cells.iter().map(|&at| map.cell_span(at + shift)).collect();
    let mut text = String::new();
    for (offset, character) in map.text.char_indices() {
        let is_left_out = spans.iter().any(|span| span.contains(&offset));
        if !is_left_out && !character.is_ascii_whitespace() {
            text.push(character);
        }
    }
    text
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn undoing_any_steps_gives_the_original_bytes(
        text in any_file(),
        steps in prop::collection::vec(any_step(), 1..10),
    ) {
        let mut document = Document::new(Arc::new(Map::parse(text.clone())));
        for step in steps {
            match step {
                Step::Paint(runs) => {
                    let text_before = document.map().text.clone();
                    if document.paint(&runs).is_err() {
                        prop_assert_eq!(&document.map().text, &text_before);
                    }
                }
                Step::Reload(new_text) => {
                    let edits = text_edits(&document.map().text, &new_text);
                    document.edit(StepKind::Reload, &edits, &Alignment::default());
                    prop_assert_eq!(&document.map().text, &new_text);
                }
            }
        }
        let last_text = document.map().text.clone();
        while document.undo().is_some() {}
        prop_assert_eq!(&document.map().text, &text);
        prop_assert!(!document.is_unsaved());
        while document.redo().is_some() {}
        prop_assert_eq!(&document.map().text, &last_text);
    }

    #[test]
    fn painting_changes_only_the_painted_cells(
        text in any_file(),
        runs in prop::collection::vec(any_run(), 1..5),
    ) {
        let before = Map::parse(text);
        let Ok(painted) = before.paint(&runs) else {
            return Ok(());
        };
        let after = &painted.map;
        let mut changed_cells = Vec::new();
        for at in cells_in_reach() {
            let expected = cell_after_painting(&before, &runs, at);
            prop_assert_eq!(after.grid.get(at + painted.shift), expected, "at {}", at);
            if expected != before.grid.get(at) {
                changed_cells.push(at);
            }
        }

        // What is not painted stays, in order, and all that is new is painted or is padding.
        prop_assert_eq!(
            text_without(after, &changed_cells, painted.shift),
            text_without(&before, &changed_cells, IVec2::ZERO)
        );

        let painted_cells: Vec<IVec2> = runs.iter().flat_map(|run| run.cells()).collect();
        let needs_no_padding = painted_cells.iter().all(|&at| before.grid.get(at) != Cell::VOID);
        if needs_no_padding {
            let pairs = before.text.chars().zip(after.text.chars());
            prop_assert!(pairs.filter(|(old, new)| old != new).count() <= painted_cells.len());
            prop_assert_eq!(after.text.chars().count(), before.text.chars().count());
        }

        let undo = cub::revert(&before.text, &painted.edits);
        prop_assert_eq!(cub::apply(&after.text, &undo), before.text);
    }
}
