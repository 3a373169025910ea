//! The helpers that each rule's tests are drawn with, and the tests that hold for all rules.
//!
//! `flags` is always a part of a command line, such as `--strict --allow leak`.

use std::sync::Arc;

use crate::check::output::rules_page;
use crate::check::{self, Example, FixScope, Options, Problem, RULES, Report, Rule, Textures};
use crate::format::cub::{self, Map};
use crate::level::Level;
use crate::platform::files::{Loader, Source};
use crate::testing::{Folder, SETTINGS, xpm};

pub const CLEAN_ROWS: &str = "111\n1N1\n111\n";
const FILE_NAME: &str = "a.cub";

fn options(flags: &str) -> Options {
    let allow = flags.split_whitespace().filter_map(Rule::named).collect();
    Options { strict: flags.contains("--strict"), allow, ..Options::default() }
}

fn folder_of_textures() -> Folder {
    let folder = Folder::new();
    folder.write("xpm-inside.png", xpm(0));
    folder.write("notes.txt", "no picture");
    folder
}

/// Textures are found as by default, so that a strict test needs no working directory of its own.
fn textures(map: &Map) -> Textures {
    thread_local!(static FOLDER: Folder = folder_of_textures());
    let path = FOLDER.with(|folder| folder.path(FILE_NAME));
    Loader::for_checking(Options::default()).textures(&Source::File(path), map, &mut Vec::new())
}

fn named_level(file_name: &str, bytes: &[u8], flags: &str) -> Level {
    let map = Arc::new(Map::from_bytes(bytes));
    let textures = textures(&map);
    Level::new(Some(file_name), map, textures, &options(flags))
}

pub fn level(bytes: impl AsRef<[u8]>, flags: &str) -> Level {
    named_level(FILE_NAME, bytes.as_ref(), flags)
}

/// The first row is line 8.
pub fn level_in_project(project_file: &str, rows: &str) -> Level {
    let folder = Folder::new();
    folder.write("cub3d.toml", project_file);
    let map = Map::parse([SETTINGS, rows].concat());
    let level =
        Loader::for_checking(Options::default()).level(&Source::File(folder.path(FILE_NAME)), map.into());
    assert!(level.setup.project.broken_file.is_none(), "{:?}", level.setup.project.broken_file);
    level
}

pub fn report(text: &str, flags: &str) -> Report {
    level(text, flags).report
}

/// What `--fix` makes of a text.
pub struct FixOutcome {
    pub text: String,
    pub fix_count: usize,
    pub check_count: usize,
}

pub fn fix_all(text: &str, flags: &str) -> FixOutcome {
    let scope = if flags.contains("--unsafe-fixes") { FixScope::SafeAndOffered } else { FixScope::Safe };
    let mut check_count = 0;
    let fixed = check::apply_fixes(&Map::parse(text.into()), |map| {
        check_count += 1;
        assert!(check_count < 100, "the fixes never end: {text:?}");
        check::find_fixes(Some(FILE_NAME), map, &textures(map), &options(flags), scope)
    });
    FixOutcome { text: fixed.text, fix_count: fixed.fix_count, check_count }
}

/// Some lines made into a whole file.
struct Completed {
    text: String,
    added_line_count: usize,
}

/// Puts the usual settings that the lines lack before them, and a map after them if they have none.
fn complete(lines: &str) -> Completed {
    let given = Map::parse(lines.into());
    let mut text = String::new();
    for usual_line in SETTINGS.split_inclusive('\n') {
        let usual_settings = Map::parse(usual_line.into()).settings;
        if usual_settings.iter().all(|usual| given.setting(usual.key).is_none()) {
            text += usual_line;
        }
    }
    let added_line_count = text.lines().count();
    text += &format!("{lines}\n");
    if given.rows.is_empty() {
        text += CLEAN_ROWS;
    }
    Completed { text, added_line_count }
}

fn caret_line(problem: &Problem) -> String {
    let indent = " ".repeat(problem.start.column - 1);
    let carets = "^".repeat((problem.end.column - problem.start.column).max(1));
    format!("{indent}{carets} {}: {}", problem.rule.name, problem.message)
}

fn assert_drawing(drawing: &str, flags: &str) {
    let drawing = textwrap::dedent(drawing.trim_start_matches('\n').trim_end());
    let lines: Vec<&str> = drawing.lines().filter(|line| !line.trim_start().starts_with('^')).collect();
    let completed = complete(&lines.join("\n"));
    let problems = report(&completed.text, flags).problems;
    let mut redrawn = Vec::new();
    for (number, line) in (completed.added_line_count + 1..).zip(&lines) {
        redrawn.push(line.to_string());
        redrawn.extend(problems.iter().filter(|problem| problem.start.line == number).map(caret_line));
    }
    assert_eq!(redrawn.join("\n"), drawing, "\n{}\n", redrawn.join("\n"));
    assert_eq!(problems.len(), redrawn.len() - lines.len(), "{problems:#?}");
}

/// The drawing has a caret line under each problem, and there is no other problem.
pub fn finds(drawing: &str) {
    assert_drawing(drawing, "");
}

pub fn strict_finds(drawing: &str) {
    assert_drawing(drawing, "--strict");
}

pub fn helps(lines: &str) -> Vec<String> {
    report(&complete(lines).text, "").problems.into_iter().map(|problem| problem.help).collect()
}

pub fn rule_names(lines: &str, flags: &str) -> Vec<&'static str> {
    report(&complete(lines).text, flags).problems.iter().map(|problem| problem.rule.name).collect()
}

/// The lines after the first problem's fix.
pub fn fixed(lines: &str) -> String {
    let completed = complete(lines);
    let Level { map, report, .. } = level(&completed.text, "");
    let edits = report.problems[0].fix.as_ref().unwrap().edits(&map);
    let fixed_text = cub::apply(&map.text, &edits);
    let fixed_lines: String = fixed_text.split_inclusive('\n').skip(completed.added_line_count).collect();
    fixed_lines.trim_end().into()
}

fn problems_of_example(rule: &Rule, example: &Example) -> Vec<Problem> {
    let flags = if rule.levels.by_default.is_none() { "--strict" } else { "" };
    let level = match *example {
        Example::Settings(lines) => level(complete(lines).text, flags),
        Example::Map(rows) => level([SETTINGS, rows].concat(), flags),
        Example::File(text) => level(text, flags),
        Example::Name(name) => named_level(name, [SETTINGS, CLEAN_ROWS].concat().as_bytes(), flags),
        Example::Project(project_file) => {
            let folder = Folder::new();
            folder.write("cub3d.toml", project_file);
            folder.write("sheet.xpm", r#""2 2 1 1" ". c red" ".." "..""#);
            let map = Map::parse([SETTINGS, "1111\n1N21\n1111"].concat());
            Loader::for_checking(options(flags)).level(&Source::File(folder.path(FILE_NAME)), map.into())
        }
        Example::Level(project_file, rows) => level_in_project(project_file, rows),
        Example::DescribedLevel(_, make) => {
            let (project_file, rows) = make();
            level_in_project(&project_file, &rows)
        }
        Example::Described(_, make_rest) => level([SETTINGS.as_bytes(), &make_rest()].concat(), flags),
    };
    level.report.problems
}

#[test]
fn each_wrong_example_breaks_only_its_rule_and_has_the_fix_that_is_described() {
    for rule in RULES {
        let problems = problems_of_example(rule, &rule.wrong);
        assert!(!problems.is_empty(), "{}", rule.name);
        assert!(problems.iter().all(|problem| problem.rule == rule), "{}: {problems:#?}", rule.name);
        let sort_of_fix = problems[0].fix.as_ref().map(|fix| if fix.safe { "Safe" } else { "Offered" });
        assert_eq!(sort_of_fix, rule.fix.and_then(|fix| fix.split(':').next()), "{}", rule.name);
    }
}

#[test]
fn each_right_example_breaks_no_rule() {
    for rule in RULES {
        let problems = problems_of_example(rule, &rule.right);
        assert!(problems.is_empty(), "{}: {problems:#?}", rule.name);
    }
}

#[test]
fn the_rules_page_is_not_stale() {
    let is_up_to_date = include_str!("../../../docs/rules.md") == rules_page();
    assert!(is_up_to_date, "run: cargo run -- explain --markdown > docs/rules.md");
}

#[test]
fn past_a_hundred_problems_of_a_rule_the_rest_are_counted() {
    let report = report(&["x\n".repeat(130).as_str(), SETTINGS, CLEAN_ROWS].concat(), "");
    assert_eq!(report.problems.len(), 100);
    assert_eq!(report.summary().warnings, 130);
    let unlisted: Vec<_> = report.unlisted().map(|(rule, count)| (rule.name, count)).collect();
    assert_eq!(unlisted, [("unknown-key", 30)]);
}

#[test]
fn a_problem_that_is_only_counted_is_fixed_too() {
    let comments = "# a note\n".repeat(130);
    let text = format!("{comments}f 1,2,3\n");
    assert!(report(&text, "--strict").may_have_fixes(FixScope::Safe));
    assert_eq!(fix_all(&text, "--strict").text, format!("{comments}F 1,2,3\n"));
}

#[test]
fn offered_fixes_mend_the_text_before_they_build_walls() {
    let fixed_rows = |rows: &str| {
        let outcome = fix_all(&[SETTINGS, rows].concat(), "--unsafe-fixes");
        (outcome.text.replace(SETTINGS, ""), outcome.fix_count)
    };
    assert_eq!(fixed_rows("\t111\n11111N1\n\n1111111\n"), ("    111\n11111N1\n1111111\n".into(), 2));
    assert_eq!(fixed_rows("1111\nN00O\n1111\n"), (" 1111\n1N001\n 1111\n".into(), 3));
}

#[test]
fn any_number_of_leaks_is_sealed_in_one_round() {
    let rows = format!("111\n1N1\n{}111\n", "100\n101\n".repeat(300));
    let outcome = fix_all(&[SETTINGS, &rows].concat(), "--unsafe-fixes");
    assert_eq!((outcome.fix_count, outcome.check_count), (300, 2));
    assert!(!report(&outcome.text, "").has_errors());
}
