//! What a rule is. `cub3d explain` and docs/rules.md are made from these definitions.

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// A rule's severity by default and under `--strict`. None where the rule is off.
#[derive(Clone, Copy, Debug)]
pub struct Levels(pub Option<Severity>, pub Severity);

pub const ERROR: Levels = Levels(Some(Severity::Error), Severity::Error);
pub const WARNING: Levels = Levels(Some(Severity::Warning), Severity::Warning);

#[derive(Debug)]
pub struct Rule {
    /// Part of the interface: never renamed.
    pub name: &'static str,
    pub levels: Levels,
    pub summary: &'static str,
    pub explanation: &'static str,
    /// What its fix does, starting with `Safe` or `Offered`.
    pub fix: Option<&'static str>,
    pub wrong: Example,
    pub right: Example,
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Rule {
    pub fn named(name: &str) -> Option<&'static Self> {
        super::RULES.into_iter().find(|rule| rule.name == name)
    }

    pub fn severity(&self, strict: bool) -> Option<Severity> {
        if strict { Some(self.levels.1) } else { self.levels.0 }
    }
}

/// The part of a file that shows a rule. The rest of the file is taken to be in order.
#[derive(Debug)]
pub enum Example {
    /// Lines above the map, in place of the usual ones with the same keys.
    Settings(&'static str),
    /// What follows the usual settings.
    Map(&'static str),
    File(&'static str),
    Name(&'static str),
    /// A file that cannot be printed: its description, and what follows the usual settings.
    Described(&'static str, fn() -> Vec<u8>),
}
