//! The first error of a broken save, along the bottom of the view.

use super::{Canvas, theme};
use crate::check::{Problem, Severity, counted};
use crate::cub::{Map, Places, printable_chars};
use crate::geometry::Rect;
use crate::level::Level;

/// Why the file on disk is not fit to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Banner {
    pub headline: String,
    /// A line's number, the part of it round the fault, and the fault's columns in that part.
    excerpt: Option<(usize, String, std::ops::Range<usize>)>,
    advice: String,
}

impl Banner {
    pub fn plain(headline: String, advice: &str) -> Self {
        Self { headline, excerpt: None, advice: advice.into() }
    }

    /// The level's first error, if it has one.
    pub fn of(name: &str, level: &Level, advice: &str) -> Option<Self> {
        let problem = level.report.errors().next()?;
        let more = match level.report.count(Severity::Error) - 1 {
            0 => String::new(),
            more => format!("And {}. ", counted(more, "more error")),
        };
        Some(Self {
            headline: crate::check::output::short(name, problem),
            excerpt: Self::excerpt(&level.map, problem),
            advice: more + advice,
        })
    }

    fn excerpt(map: &Map, problem: &Problem) -> Option<(usize, String, std::ops::Range<usize>)> {
        let Problem { start, end, .. } = problem;
        let line = Places::new(&map.text).line(start.line).filter(|_| problem.span != (0..0))?;
        let skipped = (start.column - 1).saturating_sub(40);
        let length = if end.line == start.line { (end.column - start.column).clamp(1, 80) } else { 1 };
        let column = start.column - 1 - skipped;
        Some((
            start.line,
            printable_chars(&map.text[line]).skip(skipped).take(160).collect(),
            column..column + length,
        ))
    }

    /// Along the bottom of the area. Gives its top.
    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect) -> i32 {
        let (line, pad) = (canvas.line_height(), canvas.line_height() / 3);
        let headline = canvas.paragraph_height(area.width - 4 * pad, &self.headline).min(2 * line);
        let height = headline + line * (1 + i32::from(self.excerpt.is_some())) + 2 * pad;
        let rect = Rect::new(area.x, area.bottom() - height, area.width, height);
        canvas.tint(rect, theme::ERROR_PANEL, 240);
        canvas.fill(Rect { height: 2 * canvas.hairline(), ..rect }, theme::ERROR);
        let text = Rect::new(rect.x + 2 * pad, rect.y + pad, rect.width - 4 * pad, headline);
        let mut at = canvas.paragraph(text, theme::TEXT, &self.headline).corner();
        if let Some((number, excerpt, fault)) = &self.excerpt {
            let (start, cell) = (canvas.text(at, theme::DIM, format_args!("{number} | ")), canvas.font.cell);
            canvas.fill(
                Rect::at(
                    start + cell.with_y(0) * fault.start as i32,
                    cell.with_x(cell.x * fault.len() as i32),
                ),
                0xD0302C,
            );
            canvas.text(start, theme::TEXT, excerpt);
            at.y += line;
        }
        canvas.clipped_text(at, text.width, 0xE0B4B0, &self.advice);
        rect.y
    }
}
