//! The panel of problems: a list, with the chosen one in full below it, and its fix.

use super::EditorScreen;
use crate::app::context::Context;
use crate::app::keymap::Command;
use crate::app::overlay::{Tone, theme};
use crate::app::widgets::Ui;
use crate::check::{MISSING_MAP, NO_SPAWN, Problem, Report, counted};
use crate::editor::{Alignment, StepKind};
use crate::format::cub::{Role, TextPosition};
use crate::format::geometry::Rect;

/// A message is left out of its row if fewer columns than this remain.
const FEWEST_MESSAGE_COLUMNS: usize = 12;
/// Below the longest message, this many lines are kept for its fix or its help.
const LINES_FOR_ADVICE: i32 = 3;

#[derive(Default)]
pub(super) struct ChosenProblem {
    pub index: usize,
    /// The rule's name and the position identify the problem in the next report.
    identity: Option<(&'static str, TextPosition)>,
    /// Until the user has gone to the chosen problem, "next" means that one.
    is_visited: bool,
}

impl ChosenProblem {
    fn new(index: usize, report: &Report) -> Self {
        Self { index, identity: report.problems.get(index).map(identity_of), is_visited: false }
    }

    /// Stays with the same problem if the new report has it, and otherwise takes the first error.
    pub fn follow(&mut self, report: &Report) {
        match report.problems.iter().position(|problem| Some(identity_of(problem)) == self.identity) {
            Some(index) => self.index = index,
            None => {
                *self = Self::new(report.problems.iter().position(Problem::is_error).unwrap_or(0), report)
            }
        }
    }
}

fn identity_of(problem: &Problem) -> (&'static str, TextPosition) {
    (problem.rule.name, problem.start)
}

impl EditorScreen {
    pub(super) fn show_problems(&mut self, ui: &mut Ui, mut rect: Rect, context: &mut Context) {
        if let Some(steps) = ui.take_wheel(rect) {
            self.step_through_problems(-steps as isize, context);
        }
        let level = context.workspace.level().clone();
        let (report, chosen_index, line_height) =
            (&level.report, self.chosen_problem.index, ui.canvas.line_height());
        let summary = rect.cut_top(line_height);
        let Some(chosen) = report.problems.get(chosen_index) else {
            ui.label(summary, theme::GOOD, "✓ No problems");
            return;
        };
        let rest = ui.label(summary, theme::of_report(report), report.summary());
        if report.problems.len() > 1 {
            let (count, key) = (report.problems.len(), context.keymap.label(Command::NextProblem));
            ui.label(rest, theme::DIM, format_args!("  {}/{count}  {key}: next", chosen_index + 1));
        }

        // The list turns a page at a time, and leaves room for the longest message.
        let longest =
            report.problems.iter().map(|problem| &problem.message).max_by_key(|message| message.len());
        let reserved = longest.map_or(0, |message| ui.canvas.paragraph_height(rect.width, message));
        let page = ((rect.height - reserved) / line_height - LINES_FOR_ADVICE).max(1) as usize;
        for (index, problem) in report.problems.iter().enumerate().skip(chosen_index / page * page).take(page)
        {
            if show_row(ui, rect.cut_top(line_height), problem, index == chosen_index) {
                self.go_to_problem(index, context);
            }
        }
        rect.cut_top(line_height / 3);
        rect = ui.canvas.paragraph(rect, theme::TEXT, &chosen.message);
        let Some((command, outcome)) = command_that_helps(chosen) else {
            ui.canvas.paragraph(rect, theme::DIM, &chosen.help);
            return;
        };
        let key = context.keymap.label(command);
        let key_width = ui.canvas.text_width(key) + ui.canvas.character_size().x;
        rect.height =
            ui.canvas.paragraph_height(rect.width - key_width, outcome).min(rect.height.max(line_height));
        let is_clicked = ui.row(rect).is_clicked();
        ui.canvas.text(rect.cut_left(key_width).corner(), theme::ACCENT, key);
        ui.canvas.paragraph(rect, theme::GOOD, outcome);
        if is_clicked {
            context.run(command);
        }
    }

    pub(super) fn go_to_next_problem(&mut self, context: &mut Context) {
        let steps = if self.chosen_problem.is_visited { 1 } else { 0 };
        self.step_through_problems(steps, context);
    }

    pub(super) fn go_to_previous_problem(&mut self, context: &mut Context) {
        self.step_through_problems(-1, context);
    }

    fn step_through_problems(&mut self, steps: isize, context: &mut Context) {
        let count = context.workspace.level().report.problems.len() as isize;
        if count == 0 {
            context.notices.show(Tone::Good, "There are no problems");
            return;
        }
        let index = (self.chosen_problem.index as isize + steps).rem_euclid(count);
        self.go_to_problem(index as usize, context);
    }

    fn go_to_problem(&mut self, index: usize, context: &mut Context) {
        context.workspace.end_stroke();
        self.deselect(context);
        let report = &context.workspace.level().report;
        self.chosen_problem = ChosenProblem { is_visited: true, ..ChosenProblem::new(index, report) };
        if let Some(&cell) = report.problems.get(index).and_then(|problem| problem.cells.first()) {
            self.move_cursor_and_reveal(cell, context);
        }
    }

    pub(super) fn fix_chosen_problem(&mut self, context: &mut Context) {
        let level = context.workspace.level().clone();
        let Some(problem) = level.report.problems.get(self.chosen_problem.index) else {
            return;
        };
        // A fix is edits to one exact text.
        if !context.workspace.is_checked() {
            context.notices.show(Tone::Plain, "Still checking the last edit");
            return;
        }
        if let Some(fix) = &problem.fix {
            context.workspace.apply_fix(fix);
            context.notices.show(Tone::Good, format!("Fixed {}: {}", problem.rule.name, fix.title));
        } else if problem.wants_settings() {
            add_starter_settings(context);
        } else {
            let help = match command_that_helps(problem) {
                Some((command, outcome)) => format!("{} {outcome}", context.keymap.label(command)),
                None => problem.help.clone(),
            };
            context.notices.show(Tone::Plain, format!("No automatic fix: {help}"));
        }
    }
}

/// Returns whether the row was clicked.
fn show_row(ui: &mut Ui, row: Rect, problem: &Problem, is_chosen: bool) -> bool {
    let response = ui.row(row);
    if is_chosen {
        ui.canvas.fill(row, theme::RAISED);
    }
    let mut rest =
        ui.label(row, theme::DIM, format_args!("{:>4}:{:<4}", problem.start.line, problem.start.column));
    rest = ui.label(rest, theme::of_problem(problem), format_args!(" {} ", problem.rule.name));
    if !is_chosen && ui.canvas.columns_in(rest.width) >= FEWEST_MESSAGE_COLUMNS {
        ui.label_to_fit(rest, theme::DIM, &problem.message);
    }
    response.is_clicked()
}

/// The fix, or else a quicker way than the rule's own help, which is about the text.
fn command_that_helps(problem: &Problem) -> Option<(Command, &str)> {
    if let Some(fix) = &problem.fix {
        return Some((Command::FixProblem, &fix.title));
    }
    if problem.wants_settings() {
        return Some((Command::FixProblem, "add the missing settings, with textures beside the map"));
    }
    if *problem.rule == MISSING_MAP {
        return Some((Command::MakeRoom, "makes a room of a rectangle that you select with Shift"));
    }
    let advice = "chooses the spawn brush; paint where the player starts";
    (*problem.rule == NO_SPAWN).then_some((Command::ChooseBrush(Role::Spawn), advice))
}

pub(super) fn fix_all_problems(context: &mut Context) {
    context.run_edit(
        |host, texts| host.all_fixes(texts),
        |fixes, context| {
            if fixes.count == 0 {
                context.notices.show(Tone::Plain, "None of these problems has an automatic fix");
                return;
            }
            context.workspace.edit(StepKind::Fix, &fixes.edits, fixes.alignment);
            context.notices.show(Tone::Good, format!("Fixed {}", counted(fixes.count, "problem")));
        },
    );
}

fn add_starter_settings(context: &mut Context) {
    context.run_edit(
        |host, texts| host.starter_settings(&texts.map),
        |lines, context| match lines {
            Ok(lines) => {
                let edit = context.workspace.map().adding_settings(&lines);
                context.workspace.edit(StepKind::Fix, &[edit], Alignment::default());
                context.notices.show(Tone::Good, "Added the missing settings");
            }
            Err(why) => {
                context.notices.show_and_log(Tone::Warning, format!("Cannot write the textures: {why}"))
            }
        },
    );
}
