//! The guess for one map.

use std::collections::BTreeSet;
use std::num::NonZeroU8;

use super::assumption::{Assumption, Claim};
use super::cells::guess_cells;
use super::habits::{RULES_WITH_HABITS, habit_behind};
use super::keys::guess_keys;
use super::symbols::unknown_symbols;
use super::trial::Trial;
use crate::format::cub::{Dialect, KeyMeaning, KeyName, Kind, Role};
use crate::level::Level;

const USUAL_TAB_WIDTH: NonZeroU8 = NonZeroU8::new(4).unwrap();
const OTHER_TAB_WIDTHS: [u8; 7] = [8, 2, 3, 5, 6, 7, 1];

/// Rules whose errors no declaration can remove.
const UNFIXABLE_RULES: [&str; 4] = ["file-name", "too-large", "empty-file", "bad-texture"];

pub struct MapGuess {
    pub assumptions: Vec<Assumption>,
    /// Whether the map has no errors with these assumptions.
    pub opens: bool,
}

/// A quick test that avoids guessing for most broken maps. If it returns `false`, no guess makes the level valid.
pub fn may_help(level: &Level) -> bool {
    if !level.report.is_broken() || always_leaks(level) || always_has_bad_color(level) {
        return false;
    }
    !UNFIXABLE_RULES.iter().any(|rule_name| has_error(level, rule_name))
}

/// Whether the map leaks under every guess, because nothing in it can be read another way.
fn always_leaks(level: &Level) -> bool {
    let is_about_walls = |rule_name: &str| ["leak", "hole", "open-area"].contains(&rule_name);
    has_error(level, "leak")
        && level.report.breaking_errors().all(|problem| is_about_walls(problem.rule.name))
        && !level.map.text.contains('\t')
        && level.setup.assumptions.is_empty()
        // A first or last row of custom walls is read as plain text, and causes no error.
        && unknown_symbols(&level.map).is_empty()
}

/// Whether a colour is bad under every guess. If `F` or `C` is a cell, a line such as `F 1` may be a row.
fn always_has_bad_color(level: &Level) -> bool {
    has_error(level, "bad-color")
        && !unknown_symbols(&level.map).iter().any(|&symbol| "FfCc".contains(symbol))
}

fn has_error(level: &Level, rule_name: &str) -> bool {
    level.report.breaking_errors().any(|problem| problem.rule.name == rule_name)
}

/// Guesses for `level`, which has no assumptions yet. If no guess makes it valid, the result leaves only its real
/// errors.
pub fn guess_one_map(level: &Level, trial: &dyn Trial) -> MapGuess {
    let mut assumptions = guess_keys(level, trial);
    let is_valid = !level.report.is_broken();
    if level.setup.options.strict && !is_valid {
        assumptions.extend(declare_extensions(level, &assumptions));
    }
    // A key can change which lines are rows.
    let level_with_keys = if assumptions.is_empty() { None } else { Some(trial.level(&assumptions)) };
    let level = level_with_keys.as_ref().unwrap_or(level);
    let guesser =
        RowGuesser { level, trial, key_assumptions: assumptions, symbols: unknown_symbols(&level.map) };
    if is_valid {
        // A valid map may still have keys for its cells, or doors that are written as `2`.
        let mut candidates = [guesser.read_rows(None), guesser.key_assumptions].into_iter();
        let assumptions = candidates.find(|guess| guess.is_empty() || !trial.level(guess).report.is_broken());
        return MapGuess { assumptions: assumptions.unwrap_or_default(), opens: true };
    }
    if !guesser.has_tabs_in_rows() {
        return guesser.guess_with_habits(None);
    }
    let usual_guess = guesser.guess_with_habits(Some(USUAL_TAB_WIDTH));
    if usual_guess.opens {
        return usual_guess;
    }
    // With an unusual width, assume no habits: otherwise shifted rows could hide a leak.
    for width in OTHER_TAB_WIDTHS.into_iter().filter_map(NonZeroU8::new) {
        let assumptions = guesser.read_rows(Some(width));
        if !trial.level(&assumptions).report.is_broken() {
            return MapGuess { assumptions, opens: true };
        }
    }
    usual_guess
}

struct RowGuesser<'a> {
    level: &'a Level,
    trial: &'a dyn Trial,
    key_assumptions: Vec<Assumption>,
    symbols: BTreeSet<char>,
}

impl RowGuesser<'_> {
    /// Whether any row has a tab, including lines that become rows only once their cells are known.
    fn has_tabs_in_rows(&self) -> bool {
        let map = &self.level.map;
        let may_gain_tabs = !self.symbols.is_empty() && map.text.contains('\t');
        map.tabbed || may_gain_tabs && self.trial.level(&self.read_rows(None)).map.tabbed
    }

    /// Returns the assumptions that are needed to parse the rows.
    fn read_rows(&self, tab_width: Option<NonZeroU8>) -> Vec<Assumption> {
        let map = &self.level.map;
        let mut assumptions = self.key_assumptions.clone();
        if let Some(width) = tab_width {
            assumptions.push(Assumption::new(
                Claim::TabWidth(width),
                "the rows have tabs, and line up at this width",
            ));
        }
        let mut dialect = Dialect::clone(map.dialect());
        dialect.tab_width = dialect.tab_width.or(tab_width);
        for assumption in guess_cells(map, &dialect, &self.symbols, self.trial) {
            assumptions.retain(|earlier| !earlier.claim.overlaps(&assumption.claim));
            assumptions.push(assumption);
        }
        assumptions
    }

    /// Parses the rows, and then adds the habits that explain the remaining errors.
    fn guess_with_habits(&self, tab_width: Option<NonZeroU8>) -> MapGuess {
        let mut assumptions = self.read_rows(tab_width);
        let is_tried_already = assumptions == self.key_assumptions;
        let mut tried_level = if is_tried_already { None } else { Some(self.trial.level(&assumptions)) };
        for rule_name in RULES_WITH_HABITS {
            let level = tried_level.as_ref().unwrap_or(self.level);
            if has_error(level, rule_name)
                && let Some(habit) = habit_behind(rule_name, &level.map)
            {
                assumptions.push(habit);
                tried_level = Some(self.trial.level(&assumptions));
            }
        }
        let opens = !tried_level.as_ref().unwrap_or(self.level).report.is_broken();
        MapGuess { assumptions, opens }
    }
}

/// Declares the built-in doors, items and keys that the map uses, since `--strict` requires that.
fn declare_extensions(level: &Level, key_assumptions: &[Assumption]) -> Vec<Assumption> {
    const EVIDENCE: &str = "it is used, but it is not in the subject";
    let map = &level.map;
    let mut assumptions = Vec::new();
    for setting in map.settings.iter().filter(|setting| !setting.is_declared) {
        let is_textured_surface = setting.key.takes_color() && setting.path(&map.text).is_some();
        if (is_textured_surface || !setting.key.is_standard())
            && let Some(name) = KeyName::new(&map.text[setting.key_span.clone()])
            && !key_assumptions.iter().any(|earlier| earlier.declares_key(name))
        {
            assumptions.push(Assumption::key(name, KeyMeaning::of(setting.key), EVIDENCE));
        }
    }
    for kind in map.grid.legend().kinds() {
        let is_extension = !kind.is_declared && matches!(kind.role, Role::Item | Role::Door);
        if is_extension && map.grid.find_symbol(kind.symbol).next().is_some() {
            assumptions.push(Assumption::new(Claim::Cell(Kind::declared(kind.symbol, kind.role)), EVIDENCE));
        }
    }
    assumptions
}
