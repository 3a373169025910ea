//! The helpers that each rule's tests are drawn with, and what holds for all rules.

use std::sync::Arc;

use proptest::prelude::*;

use crate::check::output::{Format, rules_page};
use crate::check::{Example, Options, RULES, Report};
use crate::cub::{self, Key, Map};
use crate::files::{Loader, Source};
use crate::level::Level;
use crate::testing::{Folder, SETTINGS, ragged_rows, seeded};

const CLEAN_ROWS: &str = "111\n1N1\n111\n";

/// Textures are found as by default, so that a strict test needs no working directory of its own.
fn level(name: &str, bytes: &[u8], strict: bool) -> Level {
    thread_local!(static FOLDER: Folder = Folder::new());
    let source =
        Source::File(FOLDER.with(|folder| folder.write("notes.txt", "no picture")).with_file_name(name));
    let map = Arc::new(Map::from_bytes(bytes));
    let textures = Loader::for_checking(Options::default()).textures(&source, &map, &mut Vec::new());
    Level::new(Some(name), map, textures, &Options { strict, ..Options::default() })
}

fn report(text: &str, strict: bool) -> Report {
    level("a.cub", text.as_bytes(), strict).report
}

/// The lines, with the usual settings that they do not give before them, and a map after them if they have none.
/// Also how many lines went before.
fn completed(lines: &str) -> (String, usize) {
    let given = Map::parse(lines.into());
    let is_absent = |line: &&str| {
        Map::parse((*line).into()).settings.iter().all(|usual| given.setting(usual.key).is_none())
    };
    let before: Vec<&str> = SETTINGS.split_inclusive('\n').filter(is_absent).collect();
    (
        format!("{}{lines}\n{}", before.concat(), if given.rows.is_empty() { CLEAN_ROWS } else { "" }),
        before.len(),
    )
}

fn check_drawing(drawing: &str, strict: bool) {
    let drawing = textwrap::dedent(drawing.trim_start_matches('\n').trim_end());
    let lines: Vec<&str> = drawing.lines().filter(|line| !line.trim_start().starts_with('^')).collect();
    let (text, before) = completed(&lines.join("\n"));
    let (report, mut drawn) = (report(&text, strict), Vec::new());
    for (number, line) in (before + 1..).zip(&lines) {
        drawn.push(line.to_string());
        for problem in report.problems.iter().filter(|problem| problem.start.line == number) {
            let carets = "^".repeat((problem.end.column - problem.start.column).max(1));
            drawn.push(format!(
                "{}{carets} {}: {}",
                " ".repeat(problem.start.column - 1),
                problem.rule.name,
                problem.message
            ));
        }
    }
    assert_eq!(drawn.join("\n"), drawing, "\n{}\n", drawn.join("\n"));
    assert_eq!(report.problems.len(), drawn.len() - lines.len(), "{:#?}", report.problems);
}

/// The drawing has a caret line under each problem, and there is no other problem.
pub fn finds(drawing: &str) {
    check_drawing(drawing, false);
}

pub fn strict_finds(drawing: &str) {
    check_drawing(drawing, true);
}

pub fn helps(lines: &str) -> Vec<String> {
    report(&completed(lines).0, false).problems.into_iter().map(|problem| problem.help).collect()
}

/// The lines after the first problem's fix.
pub fn fixed(lines: &str) -> String {
    let (text, before) = completed(lines);
    let fix = report(&text, false).problems.remove(0).fix.unwrap();
    cub::apply(&text, &fix.edits).split_inclusive('\n').skip(before).collect::<String>().trim_end().into()
}

fn file(example: &Example) -> (&'static str, Vec<u8>) {
    match *example {
        Example::Settings(lines) => ("a.cub", completed(lines).0.into()),
        Example::Map(rows) => ("a.cub", [SETTINGS, rows].concat().into()),
        Example::File(text) => ("a.cub", text.into()),
        Example::Name(name) => (name, [SETTINGS, CLEAN_ROWS].concat().into()),
        Example::Described(_, rest) => ("a.cub", [SETTINGS.as_bytes(), &rest()].concat()),
    }
}

#[test]
fn each_wrong_example_breaks_only_its_rule_and_each_right_one_none() {
    for rule in RULES {
        let [wrong, right] = [&rule.wrong, &rule.right]
            .map(file)
            .map(|(name, bytes)| level(name, &bytes, rule.levels.0.is_none()).report);
        assert!(
            !wrong.problems.is_empty() && wrong.problems.iter().all(|problem| problem.rule == rule),
            "{}: {wrong:#?}",
            rule.name
        );
        assert!(right.problems.is_empty(), "{}: {right:#?}", rule.name);
        let kind = wrong.problems[0].fix.as_ref().map(|fix| if fix.safe { "Safe" } else { "Offered" });
        assert_eq!(kind, rule.fix.and_then(|fix| fix.split(':').next()), "{}", rule.name);
    }
}

#[test]
fn the_rules_page_is_not_stale() {
    assert!(
        include_str!("../../../docs/rules.md") == rules_page(),
        "run: cargo run -- explain --markdown > docs/rules.md"
    );
}

#[test]
fn past_a_hundred_problems_of_a_rule_the_rest_are_counted() {
    let report = report(&["x\n".repeat(130).as_str(), SETTINGS, CLEAN_ROWS].concat(), false);
    assert_eq!((report.problems.len(), report.summary().warnings), (100, 130));
    assert_eq!(
        report.unlisted().map(|(rule, count)| (rule.name, count)).collect::<Vec<_>>(),
        [("unknown-key", 30)]
    );
}

#[test]
fn settings_strewn_through_the_map_move_in_one_round_and_keep_their_order() {
    let lines: Vec<&str> = SETTINGS.trim_end().lines().collect();
    let (text, mut rounds) = (format!("{}\n\n111\n{}\n1N1\n111\n", lines[0], lines[1..].join("\n101\n")), 0);
    let (text, count) = crate::check::apply_safe_fixes(text, |text| {
        rounds += 1;
        report(text, false)
    });
    assert_eq!((text, count, rounds), (format!("{SETTINGS}111\n{}1N1\n111\n", "101\n".repeat(4)), 5, 2));
}

#[test]
fn a_second_setting_is_not_moved_above_the_first() {
    let fixed = |text: &str| crate::check::apply_safe_fixes(text.into(), |text| report(text, false)).0;
    assert_eq!(fixed("111\nF #010203\n1N1\nF 9,9,9\n111\n"), "F 1,2,3\nF 9,9,9\n111\n1N1\n111\n");
    assert_eq!(fixed("101\nF 1,2,3\n1N1\nF 9,9,9\n"), "101\nF 1,2,3\n1N1\nF 9,9,9\n");
}

/// Pieces of maps, put together in any order, and now and then a byte that is no text.
fn scraps() -> impl Strategy<Value = Vec<u8>> {
    const WORDS: &[&str] = &[
        "\n",
        "\n",
        "\n",
        "\n",
        "\r\n",
        "\r",
        " ",
        "\t",
        "1",
        "0",
        "111",
        "101",
        "1 1 1",
        "N",
        "s",
        "D",
        "2",
        "O",
        "é",
        "語",
        "😀",
        "\u{301}",
        "\u{a0}",
        "\u{feff}",
        "\u{200b}",
        "\u{202e}",
        "\x1b[31m",
        "\0",
        "##[error]",
        "::error::",
        "#",
        "//",
        "NO ",
        "no",
        "F ",
        "c",
        "FT ",
        "R ",
        "DO ",
        "wall.xpm",
        "Wall.xpm",
        "./",
        "\\",
        "\"",
        "1,2,3",
        "1;2;3",
        ",",
        "#ff8800",
        "300",
    ];
    let piece = prop_oneof![
        60 => prop::sample::select(WORDS).prop_map(|word| word.as_bytes().to_vec()),
        2 => Just(SETTINGS.into()),
        2 => ragged_rows("0001 N", 6).prop_map(String::into_bytes),
        1 => (100..400usize).prop_map(|length| vec![b'1'; length]),
        1 => prop::collection::vec(any::<u8>(), 1..4),
    ];
    prop::collection::vec(piece, 0..50).prop_map(|pieces| pieces.concat())
}

fn lenient_spelling() -> impl Strategy<Value = String> {
    let key = |name: &'static str| {
        prop::sample::select(vec![name.to_owned(), name.to_lowercase(), format!(" \t{name}")])
    };
    let path = || {
        prop::sample::select(
            &[" wall.xpm", "./wall.xpm", "\t\"wall.xpm\" ", " .\\wall.xpm", " 'wall.xpm'", "\u{a0}wall.xpm"]
                [..],
        )
    };
    let color =
        || prop::sample::select(&[" 90,80,70", "90,80,70", " 090 , 80 , 70", " 90;80;70", " 90 80 70"][..]);
    let wall = |name| (key(name), path()).prop_map(|(key, path)| key + path).boxed();
    let flat = |name| (key(name), color()).prop_map(|(key, color)| key + color).boxed();
    let lines = vec![
        wall("NO"),
        wall("SO"),
        wall("WE"),
        wall("EA"),
        flat("F"),
        flat("C"),
        Just(String::new()).boxed(),
    ];
    let rows = prop::sample::select(&["111\n1N1\n111", "111 \n1n1\t\n111\n\n"][..]);
    let (mark, end) =
        (prop::sample::select(&["", "\u{feff}"][..]), prop::sample::select(&["\n", "\r\n", "\r"][..]));
    (mark, lines.prop_shuffle(), rows, end)
        .prop_map(|(mark, lines, rows, end)| format!("{mark}{}\n{rows}", lines.join("\n")).replace('\n', end))
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_bytes_give_sound_spans_and_harmless_output(bytes in scraps(), strict: bool) {
        let Level { map, report, .. } = level("a.cub", &bytes, strict);
        prop_assert!(report.problems.is_sorted_by_key(|problem| problem.span.start));
        for problem in &report.problems {
            let edits = problem.fix.iter().flat_map(|fix| &fix.edits).map(|edit| &edit.span);
            for span in edits.chain(problem.related.iter().map(|(span, _)| span)).chain([&problem.span]) {
                prop_assert!(map.text.get(span.clone()).is_some(), "{problem:?}");
            }
        }
        for format in [Format::Full, Format::Short, Format::Json, Format::Github] {
            let output = format.file("::a\x1b\n.cub", &map, &report);
            // The only escape codes are the colours of `full`, and none of those is plain red.
            prop_assert!(!output.contains("\x1b[31m") && !output.contains("##[") && !output.contains(['\r', '\0', '\u{202e}']), "{output}");
            let commands = output.lines().filter(|line| line.trim_start().starts_with("::")).count();
            prop_assert_eq!(commands, if format == Format::Github { report.problems.len() } else { 0 });
        }
    }

    #[test]
    fn safe_fixes_end_and_keep_the_level(bytes in scraps(), strict: bool) {
        let before = Map::parse(Map::from_bytes(&bytes).text);
        // A second byte-order mark is read as part of the first line, and rightly goes with the first mark.
        prop_assume!(!before.text.starts_with("\u{feff}\u{feff}"));
        let (text, _) = crate::check::apply_safe_fixes(before.text.clone(), |text| report(text, strict));
        prop_assert!(report(&text, strict).problems.iter().all(|problem| problem.fix.as_ref().is_none_or(|fix| !fix.safe)), "{text:?}");
        let after = Map::parse(text);
        prop_assert_eq!(&after.grid, &before.grid, "{:?} to {:?}", before.text, after.text);
        for key in Key::ALL {
            prop_assert_eq!(after.setting(key).is_some(), before.setting(key).is_some(), "{:?} to {:?}", before.text, after.text);
            prop_assert!(before.color(key).is_none_or(|color| after.color(key) == Some(color)));
        }
    }

    #[test]
    fn a_fix_removes_its_problem(rows in ragged_rows("0000111  N2DO", 9), extra in prop::sample::select(&["", "\n111", "\t1", "R 1 1"][..]), strict: bool) {
        let text = [SETTINGS, &rows, extra].concat();
        let before = report(&text, strict);
        for (problem, fix) in before.problems.iter().filter_map(|problem| Some((problem, problem.fix.as_ref()?))) {
            let after = report(&cub::apply(&text, &fix.edits), strict);
            let cells: Vec<_> = problem.cells.iter().map(|&cell| cell + fix.shift).collect();
            let same = after.problems.iter().filter(|other| other.rule == problem.rule);
            let remains = match problem.rule.name {
                "leak" | "open-area" | "hole" => same.flat_map(|other| &other.cells).any(|cell| cells.contains(cell)),
                _ => same.count() >= before.problems.iter().filter(|other| other.rule == problem.rule).count(),
            };
            prop_assert!(!remains, "{problem:?}");
        }
    }

    #[test]
    fn a_leak_is_found_exactly_when_a_plain_walk_gets_out(rows in ragged_rows("0000111 ", 10), spawn: prop::sample::Index) {
        let floors: Vec<usize> = rows.match_indices('0').map(|(at, _)| at).collect();
        prop_assume!(!floors.is_empty());
        let mut rows = rows;
        rows.replace_range(*spawn.get(&floors)..=*spawn.get(&floors), "N");
        let Level { map, report, .. } = level("a.cub", [SETTINGS, &rows].concat().as_bytes(), false);
        let steps_from = |start: glam::IVec2, is_open: &dyn Fn(glam::IVec2) -> bool| {
            let (mut steps, mut queue) = (std::collections::HashMap::from([(start, 0)]), std::collections::VecDeque::from([start]));
            while let Some(at) = queue.pop_front() {
                for next in crate::geometry::Compass::ALL.map(|way| at + way.step()) {
                    if is_open(next) && !steps.contains_key(&next) {
                        steps.insert(next, steps[&at] + 1);
                        queue.push_back(next);
                    }
                }
            }
            steps
        };
        let is_near = |at: glam::IVec2| at.min_element() >= -1 && (at - map.grid.size()).max_element() <= 0;
        let outside = steps_from(glam::IVec2::NEG_ONE, &|at| is_near(at) && map.grid.get(at) == cub::Cell::VOID);
        let reached = steps_from(map.grid.start().unwrap().0, &|at| map.grid.role(at).is_walkable());
        let open = reached.keys().filter(|&&at| crate::geometry::Compass::ALL.iter().any(|way| outside.contains_key(&(at + way.step()))));
        let leaks: Vec<_> = report.problems.iter().filter(|problem| problem.rule.name == "leak").collect();
        let marked: std::collections::HashSet<_> = leaks.iter().flat_map(|leak| &leak.cells).collect();
        prop_assert_eq!(marked, open.collect());
        for leak in leaks {
            let route = leak.route.as_ref().unwrap();
            prop_assert_eq!(route.cells().map(|at| reached[&at]).collect::<Vec<_>>(), (0..=reached[&leak.cells[0]]).rev().collect::<Vec<_>>());
        }
    }

    #[test]
    fn lenient_spellings_give_the_same_level_and_fix_to_a_strict_one(text in lenient_spelling(), is_utf16: bool) {
        let utf16 = || ["\u{feff}", text.trim_start_matches('\u{feff}')].concat().encode_utf16().flat_map(u16::to_le_bytes).collect();
        let Level { map, report: found, textures, .. } = level("a.cub", &if is_utf16 { utf16() } else { text.clone().into_bytes() }, false);
        prop_assert!(found.problems.is_empty(), "{found:?}");
        prop_assert_eq!(&map.grid, &Map::parse(CLEAN_ROWS.into()).grid);
        prop_assert_eq!([Key::Floor, Key::Ceiling].map(|key| map.color(key)), [Some(cub::Rgb([90, 80, 70])); 2]);
        prop_assert_eq!(textures.values().filter(|lookup| lookup.picture().is_some()).count(), 4);
        let (text, _) = crate::check::apply_safe_fixes(text, |text| report(text, true));
        prop_assert!(report(&text, true).problems.is_empty(), "{text:?}");
    }
}
