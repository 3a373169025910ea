//! Problems as a list, with one of them told in full.

use glam::IVec2;

use super::{Canvas, theme};
use crate::check::{MISSING_MAP, NO_SPAWN, Problem, Report};
use crate::geometry::Rect;

pub struct ProblemList<'a> {
    pub report: &'a Report,
    pub chosen: usize,
    pub rect: Rect,
    pub line_height: i32,
}

impl ProblemList<'_> {
    /// The problems that have a row, and each one's row. The list turns a page at a time.
    fn rows(&self) -> impl Iterator<Item = (usize, Rect)> {
        let (rect, line) = (self.rect, self.line_height);
        let page = (rect.height / line / 3).max(1) as usize;
        let shown = (self.chosen / page * page..self.report.problems.len()).take(page);
        shown
            .zip(1..)
            .map(move |(index, row)| (index, Rect::new(rect.x, rect.y + row * line, rect.width, line)))
    }

    pub fn problem_at(&self, pixel: IVec2) -> Option<usize> {
        self.rows().find(|(_, row)| row.contains(pixel)).map(|(index, _)| index)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (problems, line) = (&self.report.problems, self.line_height);
        let Some(chosen) = problems.get(self.chosen) else {
            canvas.text(self.rect.corner(), theme::GOOD, "✓ No problems");
            return;
        };
        let at =
            canvas.text(self.rect.corner(), theme::severity(self.report.has_errors()), self.report.summary());
        if problems.len() > 1 {
            canvas.text(at, theme::DIM, format_args!("  {}/{}  N: next", self.chosen + 1, problems.len()));
        }
        let mut bottom = self.rect.y;
        for (index, row) in self.rows() {
            let problem = &problems[index];
            if index == self.chosen {
                canvas.fill(row, theme::RAISED);
            }
            let place = problem.start;
            let at =
                canvas.text(row.corner(), theme::DIM, format_args!("{:>4}:{:<4}", place.line, place.column));
            let at =
                canvas.text(at, theme::severity(problem.is_error()), format_args!(" {} ", problem.rule.name));
            // The chosen one is told below.
            if index != self.chosen && canvas.columns_in(row.right() - at.x) >= 12 {
                canvas.clipped_text(at, row.right() - at.x, theme::DIM, &problem.message);
            }
            bottom = row.bottom();
        }

        let rest = Rect::new(
            self.rect.x,
            bottom + line / 3,
            self.rect.width,
            self.rect.bottom() - bottom - line / 3,
        );
        let rest = canvas.paragraph(rest, theme::TEXT, &chosen.message);
        let added = "add the missing settings, with textures beside the map";
        match chosen.fix.as_ref().map(|fix| fix.title.as_str()).or(chosen.wants_settings().then_some(added)) {
            Some(title) => {
                let indent = canvas.text(rest.corner(), theme::ACCENT, "Enter ").x - rest.x;
                let beside = Rect::new(rest.x + indent, rest.y, rest.width - indent, rest.height.max(line));
                canvas.paragraph(beside, theme::GOOD, title)
            }
            None => canvas.paragraph(rest, theme::DIM, editor_help(chosen)),
        };
    }
}

/// What to do about it, for someone with a brush in hand.
pub fn editor_help(problem: &Problem) -> &str {
    match problem.rule {
        rule if *rule == MISSING_MAP => "select a rectangle with Shift, and press O to make it a room",
        rule if *rule == NO_SPAWN => "press 4 for the spawn brush, and paint where the player starts",
        _ => &problem.help,
    }
}
