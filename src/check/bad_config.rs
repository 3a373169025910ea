//! The rule under which a mistake in `cub3d.toml` is reported. It is about no map, so it cannot be allowed.

use super::rule::ERROR;
use super::{Example, Findings, Options, Problem, Report, Rule};
use crate::format::cub::Span;

pub static BAD_CONFIG: Rule = Rule {
    name: "bad-config",
    levels: ERROR,
    summary: "the project file, cub3d.toml, has a mistake",
    explanation: "No map that uses the file is checked until the mistake is fixed. A running game keeps the last \
        good version.",
    fix: None,
    wrong: Example::File("tab_width = 4"),
    right: Example::File("tab-width = 4"),
};

/// The report of a project file with this text and one mistake.
pub fn report_bad_config(text: &str, span: Span, message: String, help: String) -> Report {
    let options = Options::default();
    let mut findings = Findings::for_reporting(&options);
    findings.add(&BAD_CONFIG, || Problem::new(span, message, help));
    findings.into_report(text)
}
