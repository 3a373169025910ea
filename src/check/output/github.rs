//! `--format github`: the workflow commands that GitHub Actions turns into annotations.

use crate::check::Problem;
use crate::format::cub::printable;

pub fn annotation(path: &str, problem: &Problem) -> String {
    let Problem { start, end, severity, rule, message, help, .. } = problem;
    let file = printable(escape_property(path));
    let columns =
        format!("line={},col={},endLine={},endColumn={}", start.line, start.column, end.line, end.column);
    // GitHub annotates only ten problems a step. The others are seen only in the log, which shows just this text.
    let text = format!("{}:{start}: {message}\nhelp: {help}", printable(path));
    format!("::{} file={file},{columns},title={}::{}", severity.name(), rule.name, escape_message(&text))
}

fn escape_message(text: &str) -> String {
    text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A")
}

fn escape_property(text: &str) -> String {
    escape_message(text).replace(':', "%3A").replace(',', "%2C")
}
