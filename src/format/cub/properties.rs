//! Property tests of painting and of text positions, in every dialect.

use std::collections::HashMap;
use std::num::NonZeroU8;
use std::sync::Arc;

use glam::IVec2;
use proptest::prelude::*;

use super::{Dialect, InnerSpace, Map, Refusal, Role, Run, VOID_SYMBOL, WALL_SYMBOL, apply};
use crate::testing::seeded;

/// Every map and every stroke here lies within this many cells of the origin.
const REACH: i32 = 64;

fn dialects() -> impl Strategy<Value = Dialect> {
    let inner_spaces = prop::sample::select(vec![InnerSpace::Void, InnerSpace::Floor, InnerSpace::Wall]);
    (1..6u8, any::<bool>(), inner_spaces).prop_map(|(tab_width, spaced_cells, inner_space)| Dialect {
        tab_width: NonZeroU8::new(tab_width),
        spaced_cells,
        inner_space,
        ..Dialect::declaring(&[('#', Role::Wall), ('é', Role::Prop)], &[])
    })
}

fn maps() -> impl Strategy<Value = Map> {
    let rows = prop::collection::vec("[ \t]{0,2}11[1110 \t#é]{0,7}", 1..7);
    (dialects(), rows).prop_map(|(dialect, rows)| {
        let mut text = String::from("F 1,2,3\r\n");
        for row in rows {
            let separator = if dialect.spaced_cells { " " } else { "" };
            let characters: Vec<String> = row.chars().map(String::from).collect();
            text += &characters.join(separator);
            text += "\r\n";
        }
        Map::parse_in(text, &Arc::new(dialect))
    })
}

fn strokes() -> impl Strategy<Value = Vec<Run>> {
    let symbols = prop::sample::select(vec!['1', '1', '0', ' ', '#', 'é']);
    let run = (-2..12, -1..7, 1..4, symbols).prop_map(|(x, y, length, symbol)| Run {
        start: IVec2::new(x, y),
        length,
        symbol,
    });
    prop::collection::vec(run, 1..4)
}

fn every_cell() -> impl Iterator<Item = IVec2> {
    (-4..12).flat_map(|y| (-4..REACH).map(move |x| IVec2::new(x, y)))
}

/// The map with its spaces left as void, which shows what the text has in each cell.
fn as_written(map: &Map) -> Map {
    map.in_dialect(&Arc::new(Dialect { inner_space: InnerSpace::Void, ..Dialect::clone(map.dialect()) }))
}

fn tab_count(map: &Map) -> usize {
    map.text.matches('\t').count()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_paint_reads_back_as_painted_and_changes_no_other_cell(map in maps(), runs in strokes()) {
        let painted = match map.paint(&runs) {
            Ok(painted) => painted,
            Err(refusal) => {
                let dialect = map.dialect();
                let has_a_cause = match refusal {
                    Refusal::InnerSpace => dialect.inner_space != InnerSpace::Void,
                    Refusal::UnevenSpacing => dialect.spaced_cells,
                    Refusal::WouldBeSpaced => !dialect.spaced_cells,
                    _ => false,
                };
                prop_assert!(has_a_cause, "{refusal}");
                return Err(TestCaseError::reject("the paint is refused"));
            }
        };
        prop_assert_eq!(&apply(&map.text, &painted.edits), &painted.map.text);
        let wanted: HashMap<IVec2, char> = runs.iter().flat_map(|run| run.cells().map(|at| (at, run.symbol))).collect();
        let written_before = as_written(&map);
        let written_after = as_written(&painted.map);
        for at in every_cell() {
            let new_at = at + painted.shift;
            match wanted.get(&at) {
                Some(&symbol) => prop_assert_eq!(painted.map.grid.kind(new_at).symbol, symbol, "{}", at),
                None => prop_assert_eq!(written_after.grid.get(new_at), written_before.grid.get(at), "{}", at),
            }
        }
    }

    #[test]
    fn one_cell_costs_one_character_and_at_most_the_tab_under_it(map in maps(), x in 0..12, y in 0..6) {
        let at = IVec2::new(x, y % map.grid.size().y);
        let Ok(painted) = map.paint(&[Run::one(at, WALL_SYMBOL)]) else {
            return Err(TestCaseError::reject("the paint is refused"));
        };
        let cell_span = map.cell_span(at);
        let old_character = &map.text[cell_span.clone()];
        if old_character.trim().is_empty() {
            prop_assert!(tab_count(&map) - tab_count(&painted.map) <= 1);
            let row = &map.rows[at.y as usize].span;
            prop_assert!(painted.map.text.starts_with(&map.text[..row.start]));
            prop_assert!(painted.map.text.ends_with(&map.text[row.end..]));
        } else {
            let expected = [&map.text[..cell_span.start], "1", &map.text[cell_span.end..]].concat();
            prop_assert_eq!(painted.map.text, expected);
        }
    }

    #[test]
    fn wall_edits_are_those_of_a_paint(map in maps(), runs in strokes()) {
        let walls: Vec<Run> = runs.iter().map(|&run| Run { symbol: WALL_SYMBOL, ..run }).collect();
        let Ok(painted) = map.paint(&walls) else { return Err(TestCaseError::reject("the paint is refused")) };
        let cells = walls.iter().flat_map(|run| run.cells());
        prop_assert_eq!(map.wall_edits(cells), Ok((painted.edits, painted.shift)));
    }

    #[test]
    fn cells_and_text_positions_lead_to_each_other(map in maps()) {
        let written = as_written(&map);
        for at in every_cell().filter(|&at| map.grid.contains(at)) {
            let symbol = written.grid.kind(at).symbol;
            let character = &map.text[map.cell_span(at)];
            prop_assert_eq!(character.trim().chars().next().unwrap_or(VOID_SYMBOL), symbol);
            if character != "\t" {
                prop_assert_eq!(map.cell_at(map.text_position(at).unwrap()), Some(at));
            }
        }
    }
}
