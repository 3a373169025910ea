//! `--format full`: as rustc shows an error.

use std::ops::Range;

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::check::Problem;
use crate::cub::{Map, Places, Span, printable_chars};

/// How far past its last mark a line is kept. The renderer trims what does not fit on the left.
const TAIL: usize = 160;
const MAX_RELATED: usize = 10;

pub fn problems(path: &str, map: &Map, problems: &[Problem]) -> String {
    if problems.is_empty() {
        return String::new();
    }
    let places = Places::new(&map.text);
    problems.iter().map(|problem| render(path, map, &places, problem) + "\n\n").collect()
}

/// A stretch of one line to underline, in characters from 0.
struct Mark<'a> {
    line: usize,
    columns: Range<usize>,
    label: Option<&'a str>,
}

fn render(path: &str, map: &Map, places: &Places, problem: &Problem) -> String {
    let level = if problem.is_error() { Level::ERROR } else { Level::WARNING };
    let mut group = Group::with_title(level.primary_title(&problem.message).id(problem.rule.name));
    let mark = |span: &Span, label| {
        let (start, end) = (places.of(span.start), places.of(span.end));
        let length = if end.line == start.line { end.column - start.column } else { 0 };
        Mark { line: start.line, columns: start.column - 1..start.column - 1 + length.min(TAIL), label }
    };
    let mut marks: Vec<Mark> = problem
        .related
        .iter()
        .take(MAX_RELATED)
        .map(|(span, label)| mark(span, Some(label.as_str())))
        .collect();
    let mut origin = Some(path);
    if problem.span == (0..0) {
        group = group.element(Origin::path(path).line(1).char_column(1));
        origin = None;
    } else {
        marks.push(mark(&problem.span, None));
    }
    marks.sort_by_key(|mark| mark.line);

    // A cell is shown among the rows round it.
    let line = problem.start.line;
    let rows = map
        .rows
        .first()
        .zip(map.rows.last())
        .filter(|_| !problem.cells.is_empty() || problem.span.is_empty());
    let round = rows.map_or(line..line + 1, |(first, last)| {
        line.saturating_sub(2).max(first.number).min(line)..(line + 2).min(last.number).max(line) + 1
    });
    let lines_of = |mark: &Mark| if mark.label.is_none() { round.clone() } else { mark.line..mark.line + 1 };
    let mut excerpts: Vec<Range<usize>> = marks.iter().map(lines_of).collect();
    excerpts.sort_by_key(|lines| lines.start);
    excerpts.dedup_by(|next, lines| {
        let joins = next.start <= lines.end + 3;
        lines.end = if joins { lines.end.max(next.end) } else { lines.end };
        joins
    });
    // The first excerpt gives the place in the heading.
    excerpts.sort_by_key(|lines| !lines.contains(&line));
    for lines in excerpts {
        group = group.element(excerpt(map, places, lines, &marks).path(origin));
    }

    if let Some(note) = super::route_note(map, problem) {
        group = group.element(Level::NOTE.message(note));
    }
    let by_fix = if problem.fix.as_ref().is_some_and(|fix| fix.safe) {
        " (`cub3d check --fix` does this)"
    } else {
        ""
    };
    group = group.element(Level::HELP.message(format!("{}{by_fix}", problem.help)));
    Renderer::styled().term_width(110).render(&[group])
}

fn excerpt<'a>(
    map: &Map,
    places: &Places,
    lines: Range<usize>,
    marks: &[Mark<'a>],
) -> Snippet<'a, Annotation<'a>> {
    let marks = || marks.iter().filter(|mark| lines.contains(&mark.line));
    let width = marks().map(|mark| mark.columns.end).max().unwrap_or(0) + TAIL;
    let (mut source, mut annotations) = (String::new(), Vec::new());
    for number in lines.clone() {
        let raw = &map.text[places.line(number).unwrap_or(0..0)];
        let shown = raw
            .chars()
            .zip(printable_chars(raw))
            .map(|(raw, c)| if raw == '\t' && map.tabbed { '→' } else { c });
        let text: String = shown.take(width).collect();
        let offset = |column| source.len() + text.char_indices().nth(column).map_or(text.len(), |(at, _)| at);
        for mark in marks().filter(|mark| mark.line == number) {
            let kind = if mark.label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
            annotations
                .push(kind.span(offset(mark.columns.start)..offset(mark.columns.end)).label(mark.label));
        }
        // With a blank at its end, even an empty line has a place for a caret.
        source += &text;
        source += if text.is_empty() { " \n" } else { "\n" };
    }
    source.pop();
    Snippet::source(source).line_start(lines.start).fold(false).annotations(annotations)
}
