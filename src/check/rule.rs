//! What a rule is. `cub3d explain` and docs/rules.md are made from these definitions.

use super::FixScope;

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

/// How severe a rule's problems are.
#[derive(Clone, Copy, Debug)]
pub struct Levels {
    /// `None` for a rule that only `--strict` turns on.
    pub by_default: Option<Severity>,
    pub under_strict: Severity,
}

pub const ERROR: Levels = Levels { by_default: Some(Severity::Error), under_strict: Severity::Error };
pub const WARNING: Levels = Levels { by_default: Some(Severity::Warning), under_strict: Severity::Warning };

#[derive(Debug)]
pub struct Rule {
    /// Users write the name in their scripts, so it never changes.
    pub name: &'static str,
    pub levels: Levels,
    pub summary: &'static str,
    pub explanation: &'static str,
    /// What the rule's fix does. It starts with `Safe` or `Offered`.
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
        super::RULES.iter().copied().find(|rule| rule.name == name)
    }

    /// Whether some of the rule's problems have a fix in this scope.
    pub(super) fn has_fix_in(&self, scope: FixScope) -> bool {
        let Some(description) = self.fix else { return false };
        scope == FixScope::SafeAndOffered || description.starts_with("Safe")
    }
}

/// The part of a file that shows a rule. The rest of the file is assumed to be valid.
#[derive(Debug)]
pub enum Example {
    /// Lines above the map, which replace the usual ones with the same keys.
    Settings(&'static str),
    /// The rows, after the usual settings.
    Map(&'static str),
    /// A whole file.
    File(&'static str),
    /// The name of a file that is otherwise valid.
    Name(&'static str),
    /// A project file. The map has the cell `2`, and `sheet.xpm` is square.
    Project(&'static str),
    /// A project file, and the rows of a map that uses it.
    Level(&'static str, &'static str),
    /// The same, but too long to print, so it is described.
    DescribedLevel(&'static str, fn() -> (String, String)),
    /// The file cannot be printed, so it is described. The function makes what follows the usual settings.
    Described(&'static str, fn() -> Vec<u8>),
}
