//! Writing to standard output and standard error. Unlike `println!`, nothing here panics on a closed pipe.

use std::collections::HashSet;
use std::io::{self, ErrorKind, Write};

use super::Failure;
use crate::check::output::shown_path;

/// Writes to standard output. A closed pipe, as after `head`, is not a failure.
pub fn print(text: &str) -> Result<(), Failure> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Failure::cannot_write("standard output", &error))
        }
        _ => Ok(()),
    }
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn print_to_stderr(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Writes one line such as `note: ...` to standard error. The message may hold the user's text.
pub fn print_labelled(label: &str, message: &str) {
    print_to_stderr(&format!("{label}: {}\n", shown_path(message)));
}

/// Warns that the given flags had no effect. It is called after the work, since a failure must start with `Error`.
pub fn warn_of_unused_flags(flags: &[(&str, bool)], overriding_flag: &str) {
    for (flag, _) in flags.iter().filter(|(_, is_given)| *is_given) {
        print_labelled("warning", &format!("{flag} has no effect with {overriding_flag}"));
    }
}

/// Says each thing that `--guess` assumed once, however many maps it holds for.
#[derive(Default)]
pub struct AssumptionNotes {
    printed_clauses: HashSet<String>,
}

impl AssumptionNotes {
    pub fn print(&mut self, clauses: &[String]) {
        for clause in clauses {
            if self.printed_clauses.insert(clause.clone()) {
                print_labelled("note", &format!("--guess assumed that {clause}"));
            }
        }
    }
}
