//! Why the file on disk cannot be played, along the bottom of the view.

use std::ops::Range;

use glam::IVec2;

use super::{Canvas, theme};
use crate::check::{self, Problem, Severity, counted};
use crate::format::cub::{Map, TextPositions, printable_chars};
use crate::format::geometry::Rect;
use crate::level::Level;

const COLUMNS_BEFORE_THE_ERROR: usize = 40;
const MAX_ERROR_COLUMNS: usize = 80;
const MAX_EXCERPT_COLUMNS: usize = 160;
const MAX_HEADLINE_LINES: i32 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Banner {
    pub headline: String,
    excerpt: Option<Excerpt>,
    advice: String,
}

/// The part of a line around an error.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Excerpt {
    line_number: usize,
    text: String,
    error_columns: Range<usize>,
}

impl Banner {
    pub fn plain(headline: String, advice: &str) -> Self {
        Self { headline, excerpt: None, advice: advice.into() }
    }

    pub fn of_first_error(file_name: &str, level: &Level, advice: &str) -> Option<Self> {
        let problem = level.report.breaking_errors().next()?;
        let advice = match level.report.count(Severity::Error) - 1 {
            0 => advice.into(),
            others => format!("And {}. {advice}", counted(others, "more error")),
        };
        Some(Self {
            headline: check::output::short(file_name, problem),
            excerpt: Excerpt::of(&level.map, problem),
            advice,
        })
    }

    /// Draws the banner along the bottom of the area, and returns its top.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) -> i32 {
        let line_height = canvas.line_height();
        let padding = line_height / 3;
        let text_width = area.width - 4 * padding;
        let headline_height =
            canvas.paragraph_height(text_width, &self.headline).min(MAX_HEADLINE_LINES * line_height);
        let other_lines = if self.excerpt.is_some() { 2 } else { 1 };
        let height = headline_height + other_lines * line_height + 2 * padding;

        let rect = Rect::new(area.x, area.bottom() - height, area.width, height);
        canvas.tint(rect, theme::ERROR_PANEL, 240);
        canvas.fill(Rect { height: 2 * canvas.hairline(), ..rect }, theme::ERROR);
        let headline_rect = Rect::new(rect.x + 2 * padding, rect.y + padding, text_width, headline_height);
        let mut at = canvas.paragraph(headline_rect, theme::TEXT, &self.headline).corner();
        if let Some(excerpt) = &self.excerpt {
            excerpt.draw(canvas, at);
            at.y += line_height;
        }
        canvas.text_cut_at_the_end(at, text_width, theme::ERROR_ADVICE, &self.advice);
        rect.y
    }
}

impl Excerpt {
    fn of(map: &Map, problem: &Problem) -> Option<Self> {
        let is_about_the_whole_file = problem.span == (0..0);
        if is_about_the_whole_file {
            return None;
        }
        let Problem { start, end, .. } = problem;
        let line = &map.text[TextPositions::new(&map.text).line(start.line)?];
        let skipped = (start.column - 1).saturating_sub(COLUMNS_BEFORE_THE_ERROR);
        let first_column = start.column - 1 - skipped;
        let length = if end.line == start.line { end.column - start.column } else { 1 };
        Some(Self {
            line_number: start.line,
            text: printable_chars(line).skip(skipped).take(MAX_EXCERPT_COLUMNS).collect(),
            error_columns: first_column..first_column + length.clamp(1, MAX_ERROR_COLUMNS),
        })
    }

    fn draw(&self, canvas: &mut Canvas, at: IVec2) {
        let text_start = canvas.text(at, theme::DIM, format_args!("{} | ", self.line_number));
        let character = canvas.character_size();
        let error_left = text_start.x + character.x * self.error_columns.start as i32;
        let error_width = character.x * self.error_columns.len() as i32;
        canvas.fill(Rect::new(error_left, text_start.y, error_width, character.y), theme::ERROR_HIGHLIGHT);
        canvas.text(text_start, theme::TEXT, &self.text);
    }
}
