//! Judges the runs of the suite, and what valgrind or a sanitizer said of any run.

use super::checklist::{Check, Finding, Status, Topic};
use super::memory::{MemoryFault, MemoryReport};
use super::suite::Case;
use super::verdict::{Run, Sign, Verdict};
use crate::check::counted;

/// The check of one part of the suite.
pub fn answers(topic: Topic, runs: &[(&Case, Run)], sign: Sign) -> Check {
    let own_runs: Vec<_> = runs.iter().filter(|(case, _)| case.topic == topic).collect();
    let findings: Vec<Finding> =
        own_runs.iter().filter_map(|(case, run)| wrong_answer(case, run, sign)).collect();
    let total = counted(own_runs.len(), if topic == Topic::Arguments { "case" } else { "map" });
    let note = if findings.is_empty() { total } else { format!("wrong on {} of {total}", findings.len()) };
    Check::of_findings(topic, findings).noting(note)
}

fn wrong_answer(case: &Case, run: &Run, sign: Sign) -> Option<Finding> {
    let verdict = run.verdict(sign);
    let is_silent = verdict.is_refusal() && run.output.excerpt().is_empty();
    let is_right = match case.topic {
        Topic::GoodMaps => verdict == Verdict::Accepted,
        Topic::UnclearMaps => verdict == Verdict::Accepted || verdict.is_refusal(),
        // The subject asks for `Error` only when the mistake is in the file, so any message will do.
        Topic::Arguments => verdict.is_refusal() && !is_silent,
        _ => verdict.is_refusal(),
    };
    if is_right {
        return None;
    }
    let deed = match verdict {
        Verdict::Accepted => "the engine accepted it".into(),
        _ if is_silent => format!("the engine exited with no message ({})", run.describe_ending()),
        _ => run.describe(sign),
    };
    let finding = Finding::new(&case.arguments.join(" "), format!("{}; {deed}", case.description));
    Some(if verdict == Verdict::Accepted { finding } else { finding.quoting(run.reason()) })
}

/// Each wrong form is named once, with all the maps that get it.
pub fn error_messages(runs: &[(&Case, Run)], sign: Sign) -> Check {
    let refusals: Vec<_> = runs
        .iter()
        .filter(|(case, run)| case.topic != Topic::Arguments && run.verdict(sign).is_refusal())
        .collect();
    if refusals.is_empty() {
        return Check::new(Topic::ErrorMessage, Status::NotTested, "no map was refused");
    }
    let findings = refusals.iter().filter_map(|(case, run)| {
        let form = run.output.wrong_form()?;
        let finding = Finding::new(case.arguments[0], format!("refused {}", form.describe()));
        Some((form, finding.quoting(run.output.excerpt())))
    });
    Check::of_findings(Topic::ErrorMessage, merged(findings))
}

/// A report, with the map that it came from.
pub struct Sighting {
    pub map: String,
    /// What was done in the window, as in "Esc".
    pub action: Option<&'static str>,
    pub report: MemoryReport,
}

impl Sighting {
    pub fn all_in(map: &str, action: Option<&'static str>, run: &Run) -> Vec<Self> {
        run.memory_reports()
            .iter()
            .map(|report| Self { map: map.into(), action, report: report.clone() })
            .collect()
    }
}

/// One finding for each place in the code.
pub fn memory_findings(topic: Topic, sightings: &[Sighting]) -> Vec<Finding> {
    let mut own: Vec<_> = sightings
        .iter()
        .filter(|sighting| (sighting.report.kind >= MemoryFault::Leak) == (topic == Topic::Leaks))
        .collect();
    own.sort_by_key(|sighting| sighting.report.kind);
    merged(own.into_iter().map(|Sighting { map, action, report }| {
        let when = action.map(|action| format!(", after {action}")).unwrap_or_default();
        (
            report.place(),
            Finding::new(map, format!("{}{when}", report.kind.describe())).quoting(&report.lines),
        )
    }))
}

fn merged<Key: PartialEq>(findings: impl Iterator<Item = (Key, Finding)>) -> Vec<Finding> {
    let mut groups: Vec<(Key, Finding)> = Vec::new();
    for (key, finding) in findings {
        match groups.iter_mut().find(|(other_key, _)| *other_key == key) {
            Some((_, first)) if finding.maps.iter().all(|map| first.maps.contains(map)) => (),
            Some((_, first)) => first.maps.extend(finding.maps),
            None => groups.push((key, finding)),
        }
    }
    groups.into_iter().map(|(_, finding)| finding).collect()
}
