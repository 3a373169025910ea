//! How many problems each rule found in some maps, and how many of them have a fix.

use std::cmp::Reverse;

use serde::Serialize;

use super::{FixScope, Report, Severity};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RuleCount {
    pub rule: &'static str,
    pub severity: Severity,
    pub count: usize,
    pub safe_fixes: usize,
    pub offered_fixes: usize,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Statistics {
    /// The rule with the most problems is first. A rule that is an error only in some maps has two entries.
    counts: Vec<RuleCount>,
    /// Whether an unlisted problem has a fix is not known.
    may_have_more_fixes: bool,
}

impl Statistics {
    pub fn of(report: &Report) -> Self {
        let mut statistics = Self::default();
        for problem in &report.problems {
            statistics.add_count(&RuleCount {
                rule: problem.rule.name,
                severity: problem.severity,
                count: 1,
                safe_fixes: usize::from(problem.has_safe_fix()),
                offered_fixes: usize::from(problem.fix.is_some() && !problem.has_safe_fix()),
            });
        }
        for (rule, count) in report.unlisted() {
            statistics.may_have_more_fixes |= rule.has_fix_in(FixScope::SafeAndOffered);
            if let Some(listed) = statistics.counts.iter_mut().find(|listed| listed.rule == rule.name) {
                listed.count += count;
            }
        }
        statistics
    }

    pub fn add(&mut self, other: &Self) {
        for count in &other.counts {
            self.add_count(count);
        }
        self.may_have_more_fixes |= other.may_have_more_fixes;
        self.counts.sort_by_key(|count| (Reverse(count.count), count.rule));
    }

    fn add_count(&mut self, added: &RuleCount) {
        let is_alike = |count: &&mut RuleCount| count.rule == added.rule && count.severity == added.severity;
        let Some(count) = self.counts.iter_mut().find(is_alike) else {
            return self.counts.push(added.clone());
        };
        count.count += added.count;
        count.safe_fixes += added.safe_fixes;
        count.offered_fixes += added.offered_fixes;
    }

    pub fn counts(&self) -> &[RuleCount] {
        &self.counts
    }

    /// Reads as in "2 fixable with --fix, and 1 more with --unsafe-fixes". Returns `None` if nothing has a fix.
    pub fn describe_fixes(&self) -> Option<String> {
        let safe_count: usize = self.counts.iter().map(|count| count.safe_fixes).sum();
        let offered_count: usize = self.counts.iter().map(|count| count.offered_fixes).sum();
        let description = describe_fixes(safe_count, offered_count)?;
        Some(if self.may_have_more_fixes { format!("at least {description}") } else { description })
    }

    /// One line for each rule.
    pub fn table(&self) -> String {
        let count_width = self.counts.iter().map(|count| count.count.to_string().len()).max().unwrap_or(0);
        let name_width = self.counts.iter().map(|count| count.rule.len()).max().unwrap_or(0);
        let mut table = String::new();
        for RuleCount { rule, severity, count, safe_fixes, offered_fixes } in &self.counts {
            let fixes = describe_fixes(*safe_fixes, *offered_fixes).unwrap_or_default();
            let line = format!("{count:>count_width$}  {rule:<name_width$}  {:<7}  {fixes}", severity.name());
            table += line.trim_end();
            table += "\n";
        }
        table
    }
}

fn describe_fixes(safe_count: usize, offered_count: usize) -> Option<String> {
    match (safe_count, offered_count) {
        (0, 0) => None,
        (_, 0) => Some(format!("{safe_count} fixable with --fix")),
        (0, _) => Some(format!("{offered_count} fixable with --unsafe-fixes")),
        _ => Some(format!("{safe_count} fixable with --fix, and {offered_count} more with --unsafe-fixes")),
    }
}
