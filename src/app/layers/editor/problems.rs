//! Goes from problem to problem, and applies their fixes.

use super::EditorLayer;
use crate::app::context::Context;
use crate::check::{Problem, Report, counted};
use crate::cub::TextPosition;
use crate::editor::{Alignment, StepKind};
use crate::overlay::{HelpInTheEditor, ProblemList, Tone};

#[derive(Default)]
pub(super) struct ChosenProblem {
    index: usize,
    /// The rule's name and the position know the problem again in the next report.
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

impl EditorLayer {
    pub(super) fn problem_list<'a>(&self, context: &'a Context) -> ProblemList<'a> {
        ProblemList {
            report: &context.workspace.level().report,
            chosen: self.chosen_problem.index,
            rect: context.editor_layout().problems,
            character_size: context.character_size,
            keymap: &context.keymap,
        }
    }

    pub(super) fn go_to_next_problem(&mut self, context: &mut Context) {
        let steps = if self.chosen_problem.is_visited { 1 } else { 0 };
        self.step_through_problems(steps, context);
    }

    pub(super) fn go_to_previous_problem(&mut self, context: &mut Context) {
        self.step_through_problems(-1, context);
    }

    pub(super) fn step_through_problems(&mut self, steps: isize, context: &mut Context) {
        let count = context.workspace.level().report.problems.len() as isize;
        if count == 0 {
            context.notices.show(Tone::Good, "There are no problems");
            return;
        }
        let index = (self.chosen_problem.index as isize + steps).rem_euclid(count);
        self.go_to_problem(index as usize, context);
    }

    pub(super) fn go_to_problem(&mut self, index: usize, context: &mut Context) {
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
            let help = HelpInTheEditor { problem, keymap: &context.keymap };
            context.notices.show(Tone::Plain, format!("This has no automatic fix: {help}"));
        }
    }
}

pub(super) fn fix_all_problems(context: &mut Context) {
    context.run_edit(
        |host, texts| host.all_fixes(texts),
        |fixes, context| {
            if fixes.count == 0 {
                context.notices.show(Tone::Plain, "No problem here has an automatic fix");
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
