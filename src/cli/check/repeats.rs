//! A cause that lies outside the maps, such as a wrong working directory, is shown for the first map only.

use crate::check::counted;
use crate::check::output::Format;
use crate::level::Level;

/// The problems of one map that other maps may have too.
#[derive(PartialEq)]
pub struct SharedProblems {
    map_label: String,
    causes: Vec<Cause>,
    output_without_them: String,
}

#[derive(PartialEq)]
struct Cause {
    identity: String,
    help: String,
}

impl SharedProblems {
    pub fn of(level: &Level, map_label: String, format: Format) -> Option<Self> {
        let mut causes = Vec::new();
        for problem in &level.report.problems {
            if let Some(identity) = &problem.shared_cause {
                causes.push(Cause { identity: identity.clone(), help: problem.help.clone() });
            }
        }
        // A program that reads the JSON looks each map up by itself.
        if causes.is_empty() || format == Format::Json {
            return None;
        }
        let mut own_report = level.report.clone();
        own_report.problems.retain(|problem| problem.shared_cause.is_none());
        let output_without_them = format.file(&map_label, &level.map, &own_report);
        Some(Self { map_label, causes, output_without_them })
    }
}

struct ShownCause {
    identity: String,
    help: String,
    first_map_label: String,
    repeat_count: usize,
}

#[derive(Default)]
pub struct ShownCauses(Vec<ShownCause>);

impl ShownCauses {
    /// The map's output without its shared problems, if all of them have been shown before.
    pub fn shorter_output<'a>(&mut self, problems: &'a SharedProblems) -> Option<&'a str> {
        let shown_count = self.0.len();
        for cause in &problems.causes {
            if !self.0.iter().any(|shown| shown.identity == cause.identity) {
                self.0.push(ShownCause {
                    identity: cause.identity.clone(),
                    help: cause.help.clone(),
                    first_map_label: problems.map_label.clone(),
                    repeat_count: 0,
                });
            }
        }
        if self.0.len() > shown_count {
            return None;
        }
        for shown in &mut self.0 {
            shown.repeat_count +=
                usize::from(problems.causes.iter().any(|cause| cause.identity == shown.identity));
        }
        Some(&problems.output_without_them)
    }

    /// One sentence for each cause that was left out somewhere.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        for ShownCause { help, first_map_label, repeat_count, .. } in &self.0 {
            let verb = match repeat_count {
                0 => continue,
                1 => "has",
                _ => "have",
            };
            let maps = counted(*repeat_count, "more map");
            notes.push(format!("{maps} {verb} the same problem as {first_map_label}: {help}"));
        }
        notes
    }
}
