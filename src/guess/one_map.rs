//! The guess for one map.

use std::collections::BTreeSet;
use std::num::NonZeroU8;

use super::Trial;
use super::assumption::{Assumption, Claim};
use super::cells::guess_cells;
use super::habits::HABITS;
use super::keys::{PICTURE_EVIDENCE, assume, declares, guess_keys};
use super::symbols::{lower_case_spawns, unknown_symbols};
use crate::cub::{Dialect, Key, KeyMeaning, KeyName, Kind, Role};
use crate::level::Level;

const USUAL_TAB_WIDTH: NonZeroU8 = NonZeroU8::new(4).unwrap();
const OTHER_TAB_WIDTHS: [u8; 7] = [8, 2, 3, 5, 6, 7, 1];

/// No declaration takes away an error of these rules.
const RULES_PAST_GUESSING: [&str; 4] = ["file-name", "too-large", "empty-file", "bad-texture"];

pub struct MapGuess {
    pub assumptions: Vec<Assumption>,
    /// Whether the map has no errors with these assumptions.
    pub opens: bool,
}

/// A quick test that spares most broken maps a guess. If it fails, no guess opens the level.
pub fn may_help(level: &Level) -> bool {
    if !level.report.has_errors() || plainly_leaks(level) || plainly_has_a_bad_color(level) {
        return false;
    }
    !RULES_PAST_GUESSING.iter().any(|rule_name| has_error(level, rule_name))
}

/// The map leaks, and nothing in it could be read in another way, so it would leak under any guess.
fn plainly_leaks(level: &Level) -> bool {
    let is_about_walls = |rule_name: &str| ["leak", "hole", "open-area"].contains(&rule_name);
    has_error(level, "leak")
        && level.report.errors().all(|problem| is_about_walls(problem.rule.name))
        && !level.map.text.contains('\t')
        && level.setup.assumptions.is_empty()
        // A wall of the project's own, in the first or last row, is read as text and sets off no error.
        && unknown_symbols(&level.map).is_empty()
}

/// Where `F` or `C` is a cell, a line such as `F 1` may be a row.
fn plainly_has_a_bad_color(level: &Level) -> bool {
    has_error(level, "bad-color")
        && !unknown_symbols(&level.map).iter().any(|&symbol| "FfCc".contains(symbol))
}

fn has_error(level: &Level, rule_name: &str) -> bool {
    level.report.errors().any(|problem| problem.rule.name == rule_name)
}

/// `level` is the map with nothing assumed. If no guess opens it, the assumptions still leave its real errors.
pub fn guess_one_map(level: &Level, trial: &dyn Trial) -> MapGuess {
    let mut assumptions = guess_keys(level, trial);
    if !level.report.has_errors() {
        if !assumptions.is_empty() && trial.level(&assumptions).report.has_errors() {
            assumptions.clear();
        }
        return MapGuess { assumptions, opens: true };
    }
    if level.setup.options.strict {
        assumptions.extend(declare_extensions(level, &assumptions));
    }
    // A key can change which lines are rows.
    let level_with_keys = if assumptions.is_empty() { None } else { Some(trial.level(&assumptions)) };
    let level = level_with_keys.as_ref().unwrap_or(level);
    let guesser = RowGuesser { level, trial, about_keys: assumptions, symbols: unknown_symbols(&level.map) };
    if !guesser.has_tabs_in_rows() {
        return guesser.guess_with_habits(None);
    }
    let usual_guess = guesser.guess_with_habits(Some(USUAL_TAB_WIDTH));
    if usual_guess.opens {
        return usual_guess;
    }
    // At an unusual width the walls must close with no habit assumed, or shifted rows could hide a leak.
    for width in OTHER_TAB_WIDTHS.into_iter().filter_map(NonZeroU8::new) {
        let assumptions = guesser.read_rows(Some(width));
        if !trial.level(&assumptions).report.has_errors() {
            return MapGuess { assumptions, opens: true };
        }
    }
    usual_guess
}

struct RowGuesser<'a> {
    level: &'a Level,
    trial: &'a dyn Trial,
    about_keys: Vec<Assumption>,
    symbols: BTreeSet<char>,
}

impl RowGuesser<'_> {
    /// Some lines become rows only once their cells are known.
    fn has_tabs_in_rows(&self) -> bool {
        let map = &self.level.map;
        let may_gain_some = !self.symbols.is_empty() && map.text.contains('\t');
        map.tabbed || may_gain_some && self.trial.level(&self.read_rows(None)).map.tabbed
    }

    /// What must be assumed to read the rows at all.
    fn read_rows(&self, tab_width: Option<NonZeroU8>) -> Vec<Assumption> {
        let map = &self.level.map;
        let mut assumptions = self.about_keys.clone();
        if let Some(width) = tab_width {
            assumptions.push(Assumption::new(
                Claim::TabWidth(width),
                "the rows have tabs, and line up at this width",
            ));
        }
        if self.symbols.is_empty() && lower_case_spawns(map).is_empty() {
            return assumptions;
        }
        let mut dialect = Dialect::clone(map.dialect());
        dialect.tab_width = dialect.tab_width.or(tab_width);
        for mut assumption in guess_cells(map, &dialect, &self.symbols) {
            if let Claim::Cell(cell) = &mut assumption.claim {
                cell.key = self.key_for_picture(cell);
            }
            assumptions.push(assumption);
        }
        assumptions
    }

    /// A key that is spelled as the cell is names its picture. A door has the map's picture for doors.
    fn key_for_picture(&self, cell: &Kind) -> Option<KeyName> {
        let own_name = KeyName::new(&cell.symbol.to_string())?;
        if self.about_keys.contains(&assume(own_name, KeyMeaning::Picture, PICTURE_EVIDENCE)) {
            return Some(own_name);
        }
        if cell.role == Role::Door && self.level.map.setting(Key::Door).is_some() {
            return KeyName::new(Key::Door.name());
        }
        None
    }

    /// Reads the rows, and then adds what the errors that remain call for.
    fn guess_with_habits(&self, tab_width: Option<NonZeroU8>) -> MapGuess {
        let mut assumptions = self.read_rows(tab_width);
        let is_tried_already = assumptions == self.about_keys;
        let mut tried_level = if is_tried_already { None } else { Some(self.trial.level(&assumptions)) };
        for habit in &HABITS {
            let level = tried_level.as_ref().unwrap_or(self.level);
            if has_error(level, habit.rule_name) && (habit.explains)(&level.map, self.trial) {
                assumptions.push(habit.assumption());
                tried_level = Some(self.trial.level(&assumptions));
            }
        }
        let opens = !tried_level.as_ref().unwrap_or(self.level).report.has_errors();
        MapGuess { assumptions, opens }
    }
}

/// Under `--strict` even the doors, items and keys that cub3d knows must be declared.
fn declare_extensions(level: &Level, about_keys: &[Assumption]) -> Vec<Assumption> {
    const EVIDENCE: &str = "the map has it, and the subject does not";
    let map = &level.map;
    let mut assumptions = Vec::new();
    for setting in map.settings.iter().filter(|setting| !setting.is_declared) {
        let is_textured_surface = setting.key.takes_color() && setting.path(&map.text).is_some();
        if (is_textured_surface || !setting.key.is_standard())
            && let Some(name) = KeyName::new(&map.text[setting.key_span.clone()])
            && !about_keys.iter().any(|earlier| declares(earlier, name))
        {
            assumptions.push(assume(name, KeyMeaning::of(setting.key), EVIDENCE));
        }
    }
    for kind in map.grid.legend().kinds() {
        let is_extension = !kind.is_declared && matches!(kind.role, Role::Item | Role::Door);
        if is_extension && map.grid.find(map.grid.legend().cell_of(kind.symbol).into()).next().is_some() {
            assumptions.push(Assumption::new(Claim::Cell(Kind::declared(kind.symbol, kind.role)), EVIDENCE));
        }
    }
    assumptions
}
