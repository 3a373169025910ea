//! Problems as a list, with one of them told in full.

use glam::IVec2;

use super::{Canvas, theme};
use crate::check::Report;
use crate::render::Rect;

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
            canvas.text(at, theme::severity(problem.is_error()), format_args!(" {}", problem.rule.name));
            bottom = row.bottom();
        }

        let rest = Rect::new(
            self.rect.x,
            bottom + line / 3,
            self.rect.width,
            self.rect.bottom() - bottom - line / 3,
        );
        let mut rest = canvas.paragraph(rest, theme::TEXT, &chosen.message);
        if let Some(fix) = &chosen.fix {
            let indent = canvas.text(rest.corner(), theme::ACCENT, "Enter ").x - rest.x;
            let after = canvas.paragraph(
                Rect::new(rest.x + indent, rest.y, rest.width - indent, rest.height.max(line)),
                theme::GOOD,
                &fix.title,
            );
            rest = Rect { x: rest.x, width: rest.width, ..after };
        }
        if chosen.fix.as_ref().is_none_or(|fix| fix.title != chosen.help) {
            canvas.paragraph(rest, theme::DIM, &chosen.help);
        }
    }
}
