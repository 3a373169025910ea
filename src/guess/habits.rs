//! The habits that only an error shows. Each is assumed only where it cannot be what makes a map look closed.

use super::Trial;
use super::assumption::{Assumption, Claim};
use super::keys::names_pictures;
use crate::check::Rule;
use crate::cub::{LineKind, Map};

pub(super) struct Habit {
    /// The habit is tried if the map has an error of this rule.
    pub rule_name: &'static str,
    /// Without one, the rule is allowed.
    claim: Option<Claim>,
    evidence: &'static str,
    /// Whether the errors come from the habit, and are no slips.
    pub explains: fn(&Map, &dyn Trial) -> bool,
}

impl Habit {
    pub fn assumption(&self) -> Assumption {
        let allow = || Claim::Allow(Rule::named(self.rule_name).expect("a rule is never renamed"));
        Assumption::new(self.claim.clone().unwrap_or_else(allow), self.evidence)
    }
}

/// Those that change how the rows are read come first.
pub(super) const HABITS: [Habit; 6] = [
    Habit {
        rule_name: "spaced-cells",
        claim: Some(Claim::SpacedCells),
        evidence: "every row has a space between its cells",
        explains: |_, _| true,
    },
    Habit {
        rule_name: "hole",
        claim: Some(Claim::InnerSpaceIsFloor),
        evidence: "floor lies beside a space inside the walls",
        explains: |_, _| true,
    },
    Habit {
        rule_name: "open-area",
        claim: None,
        evidence: "floor out of the player's reach lies open",
        explains: |_, _| true,
    },
    Habit {
        rule_name: "blank-line-in-map",
        claim: None,
        evidence: "empty lines stand between parts that are closed without each other",
        explains: |map, _| has_no_floor_at_blank_lines(map),
    },
    Habit {
        rule_name: "duplicate-key",
        claim: None,
        evidence: "a key that the subject lacks comes again, with more pictures",
        explains: repeats_only_extra_pictures,
    },
    Habit {
        rule_name: "map-not-last",
        claim: None,
        evidence: "settings of the project's own follow the map",
        explains: |map, _| has_only_own_settings_below(map),
    },
];

/// The grid leaves empty lines out, so floor beside one would look closed and not be.
fn has_no_floor_at_blank_lines(map: &Map) -> bool {
    let cells_with_floor = map.grid.legend().cells_with_floor();
    let has_floor = |y: usize| cells_with_floor.contains_any(map.grid.row(y as i32));
    let follows_a_gap = |&y: &usize| map.rows[y].number > map.rows[y - 1].number + 1;
    (1..map.rows.len()).filter(follows_a_gap).all(|y| !has_floor(y - 1) && !has_floor(y))
}

/// A second door or item is a frame or a variant. A second line for one of the subject's keys is a slip.
fn repeats_only_extra_pictures(map: &Map, trial: &dyn Trial) -> bool {
    map.lines().all(|(_, kind)| {
        let LineKind::Setting(setting) = kind else { return true };
        if setting.key.is_ignored() || map.settings.contains(&setting) {
            return true;
        }
        // Once the rule is allowed, no rule looks for this picture.
        !setting.key.is_standard() && names_pictures(&map.text[setting.value], trial)
    })
}

/// Such as a list of enemies. An empty line sets it apart, and each line has a value.
fn has_only_own_settings_below(map: &Map) -> bool {
    let rows = map.rows_span();
    let mut is_set_apart = false;
    for (line, kind) in map.lines().filter(|(line, _)| line.span.start >= rows.start) {
        let is_below = line.span.start >= rows.end;
        let is_own_setting = match kind {
            LineKind::Setting(setting) => !setting.key.is_standard(),
            LineKind::Other if is_below => map.text[line.span].trim().contains(char::is_whitespace),
            LineKind::Blank => {
                is_set_apart |= is_below;
                continue;
            }
            LineKind::Row | LineKind::Comment | LineKind::Other => continue,
        };
        if !is_own_setting || !is_set_apart {
            return false;
        }
    }
    true
}
