//! What holds for all rules on any text.

use std::collections::{HashMap, HashSet, VecDeque};

use glam::IVec2;
use proptest::prelude::*;
use proptest::sample::select;

use super::tests::{CLEAN_ROWS, fix_all, level, report};
use crate::check::output::Format;
use crate::check::{Problem, Report};
use crate::format::cub::{self, BOM, Cell, Key, Map, Rgb, Span};
use crate::format::geometry::Compass;
use crate::level::Level;
use crate::testing::{SETTINGS, ragged_rows, seeded};

#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "\n", "\n", "\n", "\n", "\r\n", "\r", " ", "\t",
    "1", "0", "111", "101", "1 1 1", "N", "s", "D", "2", "O",
    "é", "語", "😀", "\u{301}", "\u{a0}", "\u{feff}", "\u{200b}", "\u{202e}", "\x1b[31m", "\0",
    "##[error]", "::error::", "#", "//",
    "NO ", "no", "F ", "c", "FT ", "R ", "DO ",
    "wall.xpm", "Wall.xpm", "./", "\\", "\"", "1,2,3", "1;2;3", ",", "#ff8800", "300",
];

fn flags() -> impl Strategy<Value = &'static str> {
    select(&["", "--strict"][..])
}

/// Pieces of maps, put together in any order, and now and then a byte that is no text.
fn scraps() -> impl Strategy<Value = Vec<u8>> {
    let piece = prop_oneof![
        60 => select(SCRAPS).prop_map(|scrap| scrap.as_bytes().to_vec()),
        2 => Just(SETTINGS.into()),
        2 => ragged_rows("0001 N", 6).prop_map(String::into_bytes),
        1 => (100..400usize).prop_map(|length| vec![b'1'; length]),
        1 => prop::collection::vec(any::<u8>(), 1..4),
    ];
    prop::collection::vec(piece, 0..50).prop_map(|pieces| pieces.concat())
}

fn lenient_setting(key: &str, values: &'static [&'static str]) -> BoxedStrategy<String> {
    let keys = vec![key.to_owned(), key.to_lowercase(), format!(" \t{key}")];
    (select(keys), select(values)).prop_map(|(key, value)| key + value).boxed()
}

/// One and the same map, in any of the spellings that only `--strict` refuses.
fn lenient_spelling() -> impl Strategy<Value = String> {
    const PATHS: &[&str] =
        &[" wall.xpm", "./wall.xpm", "\t\"wall.xpm\" ", " .\\wall.xpm", " 'wall.xpm'", "\u{a0}wall.xpm"];
    const COLORS: &[&str] = &[" 90,80,70", "90,80,70", " 090 , 80 , 70", " 90;80;70", " 90 80 70"];
    let mut lines = vec![Just(String::new()).boxed()];
    lines.extend(["NO", "SO", "WE", "EA"].map(|key| lenient_setting(key, PATHS)));
    lines.extend(["F", "C"].map(|key| lenient_setting(key, COLORS)));
    let mark = select(&["", BOM][..]);
    let rows = select(&["111\n1N1\n111", "111 \n1n1\t\n111\n\n"][..]);
    let line_end = select(&["\n", "\r\n", "\r"][..]);
    (mark, lines.prop_shuffle(), rows, line_end).prop_map(|(mark, lines, rows, line_end)| {
        format!("{mark}{}\n{rows}", lines.join("\n")).replace('\n', line_end)
    })
}

/// Rows that call for every sort of fix, some with a remark that holds what those fixes look for.
fn rows_with_remarks() -> impl Strategy<Value = String> {
    const CLOSE: &[&str] = &[
        "11111111",
        "1111n01",
        "0111s10",
        "11110 0",
        "\t111101\t1",
        "1111Ol\u{a0}1",
        "11111111 # west end",
        "11111100 #news",
        "11111100 <- west end",
        "1111111O old news",
        "1111111n # a\tb",
        "1111110O# lO\t",
    ];
    const SPACED: &[&str] =
        &["1 1 1 1 1", "1 n 0 1 1", "1 1 1 1 1 # n e", "1 1 1 1 0 # O", "1 1 1 1 0 the end"];
    let rows = |choices| prop::collection::vec(select(choices), 1..6);
    let line_end = select(&["\n", "\r\n"][..]);
    (prop_oneof![rows(CLOSE), rows(SPACED)], line_end).prop_map(|(rows, line_end)| rows.join(line_end))
}

fn remarks(map: &Map) -> Vec<String> {
    (0..map.rows.len()).filter_map(|y| map.remark_span(y)).map(|span| map.text[span].to_owned()).collect()
}

fn spans_of(problem: &Problem, map: &Map) -> Vec<Span> {
    let mut spans = vec![problem.span.clone()];
    spans.extend(problem.related.iter().map(|(span, _)| span.clone()));
    if let Some(fix) = &problem.fix {
        spans.extend(fix.edits(map).into_iter().map(|edit| edit.span));
    }
    spans
}

/// Whether the problem is still there after its fix, which moved the cells by `shift`.
fn remains(problem: &Problem, shift: IVec2, before: &Report, after: &Report) -> bool {
    let is_same_rule = |other: &&Problem| other.rule == problem.rule;
    let later_problems = after.problems.iter().filter(is_same_rule);
    if ["leak", "open-area", "hole"].contains(&problem.rule.name) {
        return later_problems
            .flat_map(|other| &other.cells)
            .any(|&cell| problem.cells.contains(&(cell - shift)));
    }
    later_problems.count() >= before.problems.iter().filter(is_same_rule).count()
}

fn neighbours(at: IVec2) -> [IVec2; 4] {
    Compass::ALL.map(|side| at + side.step())
}

/// The number of steps to each cell that can be walked to, by the plainest search.
fn steps_from(start: IVec2, is_open: impl Fn(IVec2) -> bool) -> HashMap<IVec2, usize> {
    let mut steps = HashMap::from([(start, 0)]);
    let mut queue = VecDeque::from([start]);
    while let Some(at) = queue.pop_front() {
        for next in neighbours(at) {
            if is_open(next) && !steps.contains_key(&next) {
                steps.insert(next, steps[&at] + 1);
                queue.push_back(next);
            }
        }
    }
    steps
}

fn outside_of(map: &Map) -> HashSet<IVec2> {
    let is_in_or_around_the_grid =
        |at: IVec2| at.min_element() >= -1 && (at - map.grid.size()).max_element() <= 0;
    let is_void = |at| is_in_or_around_the_grid(at) && map.grid.get(at) == Cell::VOID;
    steps_from(IVec2::NEG_ONE, is_void).into_keys().collect()
}

fn as_utf16(text: &str) -> Vec<u8> {
    [BOM, text.trim_start_matches(BOM)].concat().encode_utf16().flat_map(u16::to_le_bytes).collect()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_bytes_give_sound_spans_and_harmless_output(bytes in scraps(), flags in flags()) {
        let Level { map, report, .. } = level(&bytes, flags);
        prop_assert!(report.problems.is_sorted_by_key(|problem| problem.span.start));
        for problem in &report.problems {
            for span in spans_of(problem, &map) {
                prop_assert!(map.text.get(span).is_some(), "{problem:?}");
            }
        }
        for format in [Format::Full, Format::Short, Format::Json, Format::Github] {
            let output = format.file("::a\x1b\n.cub", &map, &report);
            // The only escape codes are the colours of `full`, and none of those is plain red.
            for harmful in ["\x1b[31m", "##[", "\r", "\0", "\u{202e}"] {
                prop_assert!(!output.contains(harmful), "{output}");
            }
            let command_count = output.lines().filter(|line| line.trim_start().starts_with("::")).count();
            prop_assert_eq!(command_count, if format == Format::Github { report.problems.len() } else { 0 });
        }
    }

    #[test]
    fn safe_fixes_end_and_keep_the_level(bytes in scraps(), flags in flags()) {
        let before = Map::parse(Map::from_bytes(&bytes).text);
        // A second byte-order mark is read as part of the first line, and rightly goes with the first mark.
        prop_assume!(!before.text.starts_with(&BOM.repeat(2)));
        let after = Map::parse(fix_all(&before.text, flags).text);
        let change = format!("{:?} to {:?}", before.text, after.text);
        prop_assert!(!report(&after.text, flags).problems.iter().any(Problem::has_safe_fix), "{change}");
        prop_assert_eq!(remarks(&after), remarks(&before), "{}", change);
        // A remark fills cells of the grid, and it fills more of them once the cells before it are closed up.
        if !before.spaced || remarks(&before).is_empty() {
            prop_assert_eq!(&after.grid, &before.grid, "{}", change);
        }
        for key in Key::ALL {
            prop_assert_eq!(after.setting(key).is_some(), before.setting(key).is_some(), "{}", change);
            prop_assert!(before.color(key).is_none_or(|color| after.color(key) == Some(color)), "{change}");
        }
    }

    #[test]
    fn offered_fixes_end_and_leave_nothing_to_fix(
        rows in ragged_rows("0000111  N2DO\t", 7),
        last_line in select(&["", "\n111", "R 1 1", "S0 wall.xpm"][..]),
        flags in flags(),
    ) {
        let text = fix_all(&[SETTINGS, &rows, last_line].concat(), &format!("{flags} --unsafe-fixes")).text;
        prop_assert!(report(&text, flags).problems.iter().all(|problem| problem.fix.is_none()), "{text}");
    }

    #[test]
    fn no_fix_changes_a_remark(rows in rows_with_remarks(), flags in flags()) {
        let Level { map, report, .. } = level([SETTINGS, &rows].concat(), flags);
        let mut fixed_texts = vec![fix_all(&map.text, flags).text];
        for fix in report.problems.iter().filter_map(|problem| problem.fix.as_ref()) {
            fixed_texts.push(cub::apply(&map.text, &fix.edits(&map)));
        }
        for fixed_text in fixed_texts {
            prop_assert_eq!(remarks(&Map::parse(fixed_text.clone())), remarks(&map), "{}", fixed_text);
        }
    }

    #[test]
    fn a_fix_removes_its_problem(
        rows in ragged_rows("0000111  N2DO", 9),
        last_line in select(&["", "\n111", "\t1", "R 1 1"][..]),
        flags in flags(),
    ) {
        let Level { map, report: before, .. } = level([SETTINGS, &rows, last_line].concat(), flags);
        for problem in &before.problems {
            if let Some(fix) = &problem.fix {
                let after = report(&cub::apply(&map.text, &fix.edits(&map)), flags);
                prop_assert!(!remains(problem, fix.shift, &before, &after), "{problem:?}");
            }
        }
    }

    #[test]
    fn a_leak_is_found_exactly_when_a_plain_walk_gets_out(
        mut rows in ragged_rows("0000111 ", 10),
        spawn: prop::sample::Index,
    ) {
        let floors: Vec<usize> = rows.match_indices('0').map(|(offset, _)| offset).collect();
        prop_assume!(!floors.is_empty());
        let spawn = *spawn.get(&floors);
        rows.replace_range(spawn..=spawn, "N");
        let Level { map, report, .. } = level([SETTINGS, &rows].concat(), "");
        let outside = outside_of(&map);
        let reached = steps_from(map.grid.start().unwrap().0, |at| map.grid.role(at).is_walkable());
        let lies_open = |&&at: &&IVec2| neighbours(at).iter().any(|neighbour| outside.contains(neighbour));
        let leaks: Vec<&Problem> = report.problems.iter().filter(|problem| problem.rule.name == "leak").collect();
        let marked_cells: HashSet<&IVec2> = leaks.iter().flat_map(|leak| &leak.cells).collect();
        prop_assert_eq!(marked_cells, reached.keys().filter(lies_open).collect());
        for leak in leaks {
            let distances: Vec<usize> = leak.route.as_ref().unwrap().cells().map(|at| reached[&at]).collect();
            prop_assert_eq!(distances, Vec::from_iter((0..=reached[&leak.cells[0]]).rev()));
        }
    }

    #[test]
    fn lenient_spellings_give_the_same_level_and_fix_to_a_strict_one(text in lenient_spelling(), is_utf16: bool) {
        let bytes = if is_utf16 { as_utf16(&text) } else { text.clone().into_bytes() };
        let lenient = level(bytes, "");
        prop_assert!(lenient.report.problems.is_empty(), "{:?}", lenient.report);
        prop_assert_eq!(&lenient.map.grid, &Map::parse(CLEAN_ROWS.into()).grid);
        for key in [Key::Floor, Key::Ceiling] {
            prop_assert_eq!(lenient.map.color(key), Some(Rgb([90, 80, 70])));
        }
        prop_assert_eq!(lenient.textures.values().filter(|lookup| lookup.picture().is_some()).count(), 4);
        let fixed_text = fix_all(&text, "--strict").text;
        prop_assert!(report(&fixed_text, "--strict").problems.is_empty(), "{fixed_text:?}");
    }
}
