//! Project conventions that show up only as errors. One is assumed only if it cannot make an open map look closed.

use super::assumption::{Assumption, Claim};
use super::keys::is_picture_list;
use super::trial::Trial;
use crate::check::Rule;
use crate::format::cub::{LineKind, Map};

pub(super) struct Habit {
    /// The rule whose errors trigger this habit.
    pub rule_name: &'static str,
    /// What to assume. `None` means that the rule is allowed.
    claim: Option<Claim>,
    evidence: &'static str,
    /// Whether the errors come from the habit, and are not real mistakes.
    pub explains: fn(&Map, &dyn Trial) -> bool,
}

impl Habit {
    pub fn assumption(&self) -> Assumption {
        let allow = || Claim::Allow(Rule::named(self.rule_name).expect("a rule is never renamed"));
        Assumption::new(self.claim.clone().unwrap_or_else(allow), self.evidence)
    }
}

/// All habits. Those that change how rows are parsed come first.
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
        evidence: "there is floor next to a space inside the walls",
        explains: |_, _| true,
    },
    Habit {
        rule_name: "open-area",
        claim: None,
        evidence: "some floor is not enclosed, but the player cannot reach it",
        explains: |_, _| true,
    },
    Habit {
        rule_name: "blank-line-in-map",
        claim: None,
        evidence: "the empty lines only separate parts that are each closed",
        explains: |map, _| has_no_floor_at_blank_lines(map),
    },
    Habit {
        rule_name: "duplicate-key",
        claim: None,
        evidence: "a key that is not in the subject is repeated, with more textures",
        explains: repeats_only_extra_pictures,
    },
    Habit {
        rule_name: "map-not-last",
        claim: None,
        evidence: "there are custom settings below the map",
        explains: |map, _| has_only_custom_settings_below(map),
    },
];

/// Whether no floor touches an empty line. The grid skips empty lines, so such floor would wrongly look closed.
fn has_no_floor_at_blank_lines(map: &Map) -> bool {
    let cells_with_floor = map.grid.legend().cells_with_floor();
    let has_floor = |y: usize| cells_with_floor.contains_any(map.grid.row(y as i32));
    let follows_a_gap = |&y: &usize| map.rows[y].number > map.rows[y - 1].number + 1;
    (1..map.rows.len()).filter(follows_a_gap).all(|y| !has_floor(y - 1) && !has_floor(y))
}

/// Whether only extra textures repeat. A second door or item is a frame or variant; a repeated standard key is a
/// mistake.
fn repeats_only_extra_pictures(map: &Map, trial: &dyn Trial) -> bool {
    map.lines().all(|(_, kind)| {
        let LineKind::Setting(setting) = kind else { return true };
        if setting.key.is_ignored() || map.settings.contains(&setting) {
            return true;
        }
        // Check the file here, since no rule will once duplicates are allowed.
        !setting.key.is_standard() && is_picture_list(&map.text[setting.value], trial)
    })
}

/// Whether only custom settings, such as enemies, follow the map: after an empty line, and each with a value.
fn has_only_custom_settings_below(map: &Map) -> bool {
    let rows = map.rows_span();
    let mut is_separated = false;
    for (line, kind) in map.lines().filter(|(line, _)| line.span.start >= rows.start) {
        let is_below = line.span.start >= rows.end;
        let is_custom_setting = match kind {
            LineKind::Setting(setting) => !setting.key.is_standard(),
            LineKind::Other if is_below => map.text[line.span].trim().contains(char::is_whitespace),
            LineKind::Blank => {
                is_separated |= is_below;
                continue;
            }
            LineKind::Row | LineKind::Comment | LineKind::Other => continue,
        };
        if !is_custom_setting || !is_separated {
            return false;
        }
    }
    true
}
