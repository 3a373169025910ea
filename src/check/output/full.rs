//! `--format full`: each problem is shown as rustc shows an error.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::check::Problem;
use crate::check::problem::WHOLE_FILE;
use crate::format::cub::{Map, Span, TextPositions, printable_chars};

/// A line is kept for this many characters past its last mark. The renderer trims what does not fit on the left.
const MAX_TAIL: usize = 160;
const MAX_RELATED: usize = 10;
/// A cell is shown with this many rows above and below it.
const ROWS_OF_CONTEXT: usize = 2;
/// Two excerpts are joined if no more than this many lines lie between them.
const MAX_LINES_BETWEEN: usize = 3;
const TERMINAL_WIDTH: usize = 110;

/// A stretch of one line to underline.
struct Mark<'a> {
    line: usize,
    /// Counted in characters, from 0.
    columns: Range<usize>,
    /// The problem's own span has no label, and each related one has.
    label: Option<&'a str>,
}

pub fn problems(path: &str, map: &Map, problems: &[Problem]) -> String {
    // A map with no problems needs no index of its lines.
    if problems.is_empty() {
        return String::new();
    }
    let places = TextPositions::new(&map.text);
    problems.iter().map(|problem| render(path, map, &places, problem) + "\n\n").collect()
}

fn render(path: &str, map: &Map, places: &TextPositions, problem: &Problem) -> String {
    let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(&problem.message).id(problem.rule.name));
    let mut path_of_excerpts = Some(path);
    if problem.span == WHOLE_FILE {
        group = group.element(Origin::path(path).line(1).char_column(1));
        path_of_excerpts = None;
    }
    let marks = marks_of(problem, places);
    for lines in lines_to_show(map, problem, &marks) {
        group = group.element(excerpt(map, places, lines, &marks).path(path_of_excerpts));
    }
    if let Some(note) = super::route_note(map, problem) {
        group = group.element(Level::NOTE.message(note));
    }
    let mut help = problem.help.clone();
    if problem.has_safe_fix() {
        help += " (`cub3d check --fix` does this)";
    }
    group = group.element(Level::HELP.message(help));
    Renderer::styled().term_width(TERMINAL_WIDTH).render(&[group])
}

/// The marks are sorted by line.
fn marks_of<'a>(problem: &'a Problem, places: &TextPositions) -> Vec<Mark<'a>> {
    let mut marks = Vec::new();
    for (span, label) in problem.related.iter().take(MAX_RELATED) {
        marks.push(mark(places, span, Some(label)));
    }
    if problem.span != WHOLE_FILE {
        marks.push(mark(places, &problem.span, None));
    }
    marks.sort_by_key(|mark| mark.line);
    marks
}

fn mark<'a>(places: &TextPositions, span: &Span, label: Option<&'a str>) -> Mark<'a> {
    let start = places.of(span.start);
    let end = places.of(span.end);
    let length = if end.line == start.line { end.column - start.column } else { 0 };
    let first_column = start.column - 1;
    Mark { line: start.line, columns: first_column..first_column + length.min(MAX_TAIL), label }
}

/// The line numbers of each excerpt.
fn lines_to_show(map: &Map, problem: &Problem, marks: &[Mark]) -> Vec<Range<usize>> {
    let mut wanted_lines = Vec::new();
    for mark in marks {
        match mark.label {
            Some(_) => wanted_lines.push(mark.line..mark.line + 1),
            None => wanted_lines.push(lines_around(map, problem)),
        }
    }
    wanted_lines.sort_by_key(|lines| lines.start);
    let mut excerpts: Vec<Range<usize>> = Vec::new();
    for lines in wanted_lines {
        match excerpts.last_mut() {
            Some(last) if lines.start <= last.end + MAX_LINES_BETWEEN => last.end = last.end.max(lines.end),
            _ => excerpts.push(lines),
        }
    }
    // The problem's own excerpt goes first, since the heading takes its text position from the first.
    excerpts.sort_by_key(|lines| !lines.contains(&problem.start.line));
    excerpts
}

/// The problem's own line and, for a cell or an empty line, the rows around it.
fn lines_around(map: &Map, problem: &Problem) -> Range<usize> {
    let line = problem.start.line;
    let needs_context = !problem.cells.is_empty() || problem.span.is_empty();
    if needs_context && let Some((first_row, last_row)) = map.rows.first().zip(map.rows.last()) {
        let first = line.saturating_sub(ROWS_OF_CONTEXT).max(first_row.number).min(line);
        let last = (line + ROWS_OF_CONTEXT).min(last_row.number).max(line);
        return first..last + 1;
    }
    line..line + 1
}

fn excerpt<'a>(
    map: &Map,
    places: &TextPositions,
    lines: Range<usize>,
    all_marks: &[Mark<'a>],
) -> Snippet<'a, Annotation<'a>> {
    let marks: Vec<&Mark> = all_marks.iter().filter(|mark| lines.contains(&mark.line)).collect();
    let width = marks.iter().map(|mark| mark.columns.end).max().unwrap_or(0) + MAX_TAIL;
    let mut source = String::new();
    let mut annotations = Vec::new();
    for number in lines.clone() {
        let text = printable_line(map, places.line(number).unwrap_or_default(), width);
        for mark in marks.iter().filter(|mark| mark.line == number) {
            let kind = if mark.label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
            let start = source.len() + offset_of_column(&text, mark.columns.start);
            let end = source.len() + offset_of_column(&text, mark.columns.end);
            annotations.push(kind.span(start..end).label(mark.label));
        }
        // An empty line gets a space, so that it has a place for a caret.
        source += if text.is_empty() { " " } else { &text };
        source.push('\n');
    }
    source.pop();
    Snippet::source(source).line_start(lines.start).fold(false).annotations(annotations)
}

/// At most `width` characters of the line. Where tabs are the problem, they are shown as arrows.
fn printable_line(map: &Map, line: Span, width: usize) -> String {
    let text = &map.text[line];
    let mut shown = String::new();
    for (character, printable) in text.chars().zip(printable_chars(text)).take(width) {
        shown.push(if character == '\t' && map.tabbed { '→' } else { printable });
    }
    shown
}

fn offset_of_column(text: &str, column: usize) -> usize {
    text.char_indices().nth(column).map_or(text.len(), |(offset, _)| offset)
}
