//! Problems and the summary go to standard output. Progress, notes and failures go to standard error.

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};

use super::Arguments;
use super::job::{CheckedMap, path_for_github};
use super::repeats::ShownCauses;
use crate::check::output::{Format, JSON_END, JSON_START, annotation, json_end_with_statistics};
use crate::check::{Statistics, Summary, counted};
use crate::cli::failure::{COULD_NOT_RUN, HAS_ERRORS, SUCCESS};
use crate::cli::progress::Progress;
use crate::cli::terminal;
use crate::cli::terminal::AssumptionNotes;
use crate::format::cub::printable;
use crate::level::project::BrokenFile;

pub struct Printer<'a> {
    arguments: &'a Arguments,
    progress: Progress,
    has_failure: bool,
    has_output: bool,
    assumption_notes: AssumptionNotes,
    broken_project_files: HashSet<String>,
    /// The maps whose project file has a mistake.
    skipped_count: usize,
    /// Like `received_count`, includes the maps that cannot be read.
    expected_count: usize,
    received_count: usize,
    checked_count: usize,
    broken_count: usize,
    fixed_problem_count: usize,
    summary: Summary,
    statistics: Statistics,
    shown_causes: ShownCauses,
}

impl<'a> Printer<'a> {
    pub fn new(arguments: &'a Arguments, expected_count: usize) -> Self {
        Self {
            arguments,
            progress: Progress::new("Checking"),
            has_failure: false,
            has_output: false,
            assumption_notes: AssumptionNotes::default(),
            broken_project_files: HashSet::new(),
            skipped_count: 0,
            expected_count,
            received_count: 0,
            checked_count: 0,
            broken_count: 0,
            fixed_problem_count: 0,
            summary: Summary::default(),
            statistics: Statistics::default(),
            shown_causes: ShownCauses::default(),
        }
    }

    pub fn print_map(&mut self, checked: &CheckedMap) -> io::Result<()> {
        self.progress.clear();
        self.received_count += 1;
        if let Some(note) = &checked.note {
            terminal::print_labelled("note", note);
        }
        if let Some(failure) = &checked.failure {
            self.print_failure(failure);
        }
        if let Some(broken_file) = &checked.broken_project_file {
            self.print_broken_project_file(broken_file)?;
        }
        self.assumption_notes.print(&checked.assumptions);
        if let Some(output) = &checked.output {
            self.add_to_totals(checked);
            let shared_problems = checked.shared_problems.as_ref();
            let shorter_output =
                shared_problems.and_then(|problems| self.shown_causes.shorter_output(problems));
            self.print_output(shorter_output.unwrap_or(output))?;
        }
        for offer in &checked.hints_to_open {
            self.print_note(offer)?;
        }
        self.show_progress();
        Ok(())
    }

    /// Prints one file's part of the output.
    fn print_output(&mut self, output: &str) -> io::Result<()> {
        let separator = self.separator();
        self.has_output = true;
        write!(anstream::stdout().lock(), "{separator}{output}")
    }

    /// The mistake is printed once, however many maps are under the file.
    fn print_broken_project_file(&mut self, broken_file: &BrokenFile) -> io::Result<()> {
        self.has_failure = true;
        self.skipped_count += 1;
        if !self.broken_project_files.insert(broken_file.label().to_owned()) {
            return Ok(());
        }
        if self.arguments.format == Format::Github {
            return self.print_output(
                &(annotation(&path_for_github(broken_file.path()), broken_file.problem()) + "\n"),
            );
        }
        self.print_output(&broken_file.formatted(self.arguments.format))
    }

    /// The other formats are read by programs, which expect only problems on standard output.
    fn print_note(&self, note: &str) -> io::Result<()> {
        if self.arguments.format == Format::Full {
            return writeln!(io::stdout(), "note: {}\n", printable(note));
        }
        terminal::print_labelled("note", note);
        Ok(())
    }

    /// Prints why some folders could not be searched, and then the end of the output.
    pub fn finish(&mut self, folder_failures: &[String]) -> io::Result<()> {
        self.progress.clear();
        for failure in folder_failures {
            self.print_failure(failure);
        }
        if self.skipped_count > 0 {
            let skipped = counted(self.skipped_count, "map");
            self.print_failure(&format!("a project file has a mistake, so {skipped} could not be checked"));
        }
        for note in self.shown_causes.notes() {
            self.print_note(&note)?;
        }
        let mut stdout = io::stdout().lock();
        if self.arguments.format == Format::Json {
            let start = if self.has_output { "" } else { JSON_START };
            if self.arguments.statistics {
                return writeln!(stdout, "{start}{}", json_end_with_statistics(&self.statistics));
            }
            return writeln!(stdout, "{start}{JSON_END}");
        }
        if self.checked_count == 0 {
            return Ok(());
        }
        if self.arguments.diff {
            // Standard output holds the diff alone, for `patch`.
            terminal::print_to_stderr(&format!("{}\n", self.summary_line()));
            return Ok(());
        }
        if self.arguments.statistics {
            write!(stdout, "{}", self.statistics.table())?;
        }
        writeln!(stdout, "{}", self.summary_line())
    }

    /// The exit status, for the maps that were printed so far.
    pub fn status(&self) -> u8 {
        if self.has_failure {
            return COULD_NOT_RUN;
        }
        let has_diff = self.arguments.diff && self.fixed_problem_count > 0;
        if self.summary.errors > 0 || self.has_denied_warnings() || has_diff {
            return HAS_ERRORS;
        }
        // The maps that could not be checked are not known to be fine.
        if self.is_waiting_for_maps() { COULD_NOT_RUN } else { SUCCESS }
    }

    fn is_waiting_for_maps(&self) -> bool {
        self.received_count < self.expected_count
    }

    fn has_denied_warnings(&self) -> bool {
        self.arguments.deny_warnings && self.summary.warnings > 0
    }

    /// What goes before the next map's output.
    fn separator(&self) -> &'static str {
        if self.arguments.format != Format::Json {
            return "";
        }
        if self.has_output { "," } else { JSON_START }
    }

    fn add_to_totals(&mut self, checked: &CheckedMap) {
        self.checked_count += 1;
        if checked.summary.errors > 0 {
            self.broken_count += 1;
        }
        self.fixed_problem_count += checked.fixed_count;
        self.statistics.add(&checked.statistics);
        self.summary.errors += checked.summary.errors;
        self.summary.warnings += checked.summary.warnings;
    }

    fn summary_line(&self) -> String {
        let mut line = format!("Checked {}: {}", counted(self.checked_count, "map"), self.summary);
        if self.broken_count > 0 && self.checked_count > 1 {
            let passed_count = self.checked_count - self.broken_count;
            line += &format!("; {} failed and {passed_count} passed", self.broken_count);
        }
        if self.broken_count == 0 && self.has_denied_warnings() {
            line += "; failed because of --deny-warnings";
        }
        if self.fixed_problem_count > 0 {
            let verb = if self.arguments.diff { "would fix" } else { "fixed" };
            line += &format!("; {verb} {}", counted(self.fixed_problem_count, "problem"));
        }
        let has_shown_fixes = self.arguments.diff && self.fixed_problem_count > 0;
        if !has_shown_fixes && let Some(fixes) = self.statistics.describe_fixes() {
            line += &format!("; {fixes}");
        }
        line
    }

    fn print_failure(&mut self, failure: &str) {
        self.has_failure = true;
        terminal::print_labelled("error", failure);
    }

    fn show_progress(&mut self) {
        // JSON leaves its last line open, and the bar would be drawn over it.
        let has_open_line = self.arguments.format == Format::Json && io::stdout().is_terminal();
        if !has_open_line {
            self.progress.show(self.received_count, self.expected_count);
        }
    }
}
