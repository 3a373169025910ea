//! Problems as a list, with the chosen one told in full below it.

use std::fmt::{self, Display};

use glam::IVec2;

use super::text::{paragraph_height, without_its_top};
use super::{Canvas, theme};
use crate::check::{MISSING_MAP, NO_SPAWN, Problem, Report};
use crate::cub::Role;
use crate::geometry::Rect;
use crate::keymap::{Command, Keymap};

/// A message is left out of its row if fewer columns than this remain.
const FEWEST_MESSAGE_COLUMNS: usize = 12;
/// Below the longest message, this many lines are kept for its fix or its help.
const LINES_FOR_ADVICE: i32 = 3;

pub struct ProblemList<'a> {
    pub report: &'a Report,
    pub chosen: usize,
    pub rect: Rect,
    pub character_size: IVec2,
    pub keymap: &'a Keymap,
}

impl ProblemList<'_> {
    /// The rows take all the room that the summary above them and the longest message below them leave.
    fn rows_on_a_page(&self) -> usize {
        let line_height = self.character_size.y;
        let height_of =
            |problem: &Problem| paragraph_height(self.rect.width, &problem.message, self.character_size);
        let longest_message = self.report.problems.iter().max_by_key(|problem| problem.message.len());
        let reserved = line_height + longest_message.map_or(0, height_of) + LINES_FOR_ADVICE * line_height;
        ((self.rect.height - reserved) / line_height).max(1) as usize
    }

    /// The index and the rectangle of each problem that has a row. The list turns a page at a time.
    fn rows(&self) -> impl Iterator<Item = (usize, Rect)> {
        let page = self.rows_on_a_page();
        let first = self.chosen / page * page;
        let indices = (first..self.report.problems.len()).take(page);
        let line_height = self.character_size.y;
        let row = move |number: i32| Rect {
            y: self.rect.y + number * line_height,
            height: line_height,
            ..self.rect
        };
        indices.zip((1..).map(row))
    }

    pub fn problem_at(&self, pixel: IVec2) -> Option<usize> {
        self.rows().find(|(_, row)| row.contains(pixel)).map(|(index, _)| index)
    }

    /// The chosen problem is told in full here, with its fix.
    fn details(&self) -> Rect {
        let bottom_of_the_rows = self.rows().last().map_or(self.rect.bottom(), |(_, row)| row.bottom());
        without_its_top(self.rect, bottom_of_the_rows - self.rect.y + self.character_size.y / 3)
    }

    /// The rectangle of the offer to fix the chosen problem, if there is one.
    pub fn offer(&self) -> Option<Rect> {
        let problem = self.report.problems.get(self.chosen)?;
        let title = offered_fix(problem)?;
        let message_height = paragraph_height(self.rect.width, &problem.message, self.character_size);
        let below = without_its_top(self.details(), message_height);
        let key_width = (self.keymap.label(Command::FixProblem).len() as i32 + 1) * self.character_size.x;
        Some(Rect { height: paragraph_height(below.width - key_width, title, self.character_size), ..below })
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, pointer: IVec2) {
        let Some(chosen) = self.report.problems.get(self.chosen) else {
            canvas.text(self.rect.corner(), theme::GOOD, "✓ No problems");
            return;
        };
        self.draw_summary(canvas);
        for (index, row) in self.rows() {
            self.draw_row(canvas, index, row);
        }
        if let Some(offer) = self.offer().filter(|offer| offer.contains(pointer)) {
            canvas.fill(offer, theme::HOVERED);
        }
        self.draw_in_full(canvas, chosen, self.details());
    }

    fn draw_summary(&self, canvas: &mut Canvas) {
        let end = canvas.text(self.rect.corner(), theme::of_report(self.report), self.report.summary());
        let count = self.report.problems.len();
        if count > 1 {
            let key = self.keymap.label(Command::NextProblem);
            canvas.text(end, theme::DIM, format_args!("  {}/{count}  {key}: next", self.chosen + 1));
        }
    }

    fn draw_row(&self, canvas: &mut Canvas, index: usize, row: Rect) {
        let problem = &self.report.problems[index];
        let is_chosen = index == self.chosen;
        if is_chosen {
            canvas.fill(row, theme::RAISED);
        }
        let position = problem.start;
        let mut at = canvas.text(
            row.corner(),
            theme::DIM,
            format_args!("{:>4}:{:<4}", position.line, position.column),
        );
        at = canvas.text(at, theme::of_problem(problem), format_args!(" {} ", problem.rule.name));
        let width = row.right() - at.x;
        if !is_chosen && canvas.columns_in(width) >= FEWEST_MESSAGE_COLUMNS {
            canvas.text_cut_at_the_end(at, width, theme::DIM, &problem.message);
        }
    }

    fn draw_in_full(&self, canvas: &mut Canvas, problem: &Problem, area: Rect) {
        let remaining = canvas.paragraph(area, theme::TEXT, &problem.message);
        if let Some(title) = offered_fix(problem) {
            draw_offer(canvas, remaining, self.keymap.label(Command::FixProblem), title);
        } else if let Some((command, advice)) = command_that_helps(problem) {
            draw_offer(canvas, remaining, self.keymap.label(command), advice);
        } else {
            canvas.paragraph(remaining, theme::DIM, &problem.help);
        }
    }
}

fn offered_fix(problem: &Problem) -> Option<&str> {
    match &problem.fix {
        Some(fix) => Some(&fix.title),
        None if problem.wants_settings() => Some("add the missing settings, with textures beside the map"),
        None => None,
    }
}

fn draw_offer(canvas: &mut Canvas, area: Rect, key: &str, outcome: &str) {
    let end = canvas.text(area.corner(), theme::ACCENT, format_args!("{key} "));
    let beside_the_key =
        Rect::new(end.x, area.y, area.right() - end.x, area.height.max(canvas.line_height()));
    canvas.paragraph(beside_the_key, theme::GOOD, outcome);
}

/// The rules' own help is about the text. For these, someone with a brush in hand has a quicker way.
fn command_that_helps(problem: &Problem) -> Option<(Command, &'static str)> {
    if *problem.rule == MISSING_MAP {
        return Some((Command::MakeRoom, "makes a room of a rectangle that you select with Shift"));
    }
    if *problem.rule == NO_SPAWN {
        return Some((
            Command::ChooseBrush(Role::Spawn),
            "chooses the spawn brush; paint where the player starts",
        ));
    }
    None
}

/// What to do about a problem that has no fix.
pub struct HelpInTheEditor<'a> {
    pub problem: &'a Problem,
    pub keymap: &'a Keymap,
}

impl Display for HelpInTheEditor<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match command_that_helps(self.problem) {
            Some((command, advice)) => write!(formatter, "{} {advice}", self.keymap.label(command)),
            None => formatter.write_str(&self.problem.help),
        }
    }
}
