//! The guess for one map.

use std::collections::BTreeSet;
use std::num::NonZeroU8;

use super::Trial;
use super::assumption::{Assumption, Claim, declarations_of};
use super::cells::guess_cells;
use super::keys::{assume, declares, guess_keys};
use super::symbols::{lower_case_spawns, unknown_symbols};
use crate::check::Rule;
use crate::cub::{Dialect, Key, KeyMeaning, KeyName, Role};
use crate::level::Level;
use crate::project::CellDeclaration;

const USUAL_TAB_WIDTH: NonZeroU8 = NonZeroU8::new(4).unwrap();
const OTHER_TAB_WIDTHS: [u8; 7] = [8, 2, 3, 5, 6, 7, 1];

/// No declaration takes away an error of these rules.
const RULES_PAST_GUESSING: [&str; 6] =
    ["file-name", "too-large", "empty-file", "bad-color", "bad-resolution", "bad-texture"];

pub struct MapGuess {
    pub assumptions: Vec<Assumption>,
    /// Whether the map has no errors with these assumptions.
    pub opens: bool,
}

/// A quick test that spares most broken maps a guess. If it fails, no guess opens the level.
pub fn may_help(level: &Level) -> bool {
    level.report.has_errors() && !RULES_PAST_GUESSING.iter().any(|rule_name| has_error(level, rule_name))
}

fn has_error(level: &Level, rule_name: &str) -> bool {
    level.report.errors().any(|problem| problem.rule.name == rule_name)
}

/// `level` is the map with nothing assumed. If no guess opens it, the assumptions still leave its real errors.
pub fn guess_one_map(level: &Level, trial: Trial) -> MapGuess {
    let mut assumptions = guess_keys(level, trial);
    if !level.report.has_errors() {
        if !assumptions.is_empty() && trial(&assumptions).report.has_errors() {
            assumptions.clear();
        }
        return MapGuess { assumptions, opens: true };
    }
    if level.setup.options.strict {
        assumptions.extend(declare_extensions(level, &assumptions));
    }
    let guesser = RowGuesser { level, trial, about_keys: assumptions, symbols: unknown_symbols(&level.map) };
    if !level.map.tabbed {
        return guesser.guess_with_allowances(None);
    }
    // At an unusual width the walls must close with nothing allowed, or shifted rows could hide a leak.
    let widths =
        std::iter::once(USUAL_TAB_WIDTH).chain(OTHER_TAB_WIDTHS.into_iter().filter_map(NonZeroU8::new));
    let usual_guess = guesser.guess_with_allowances(Some(USUAL_TAB_WIDTH));
    for width in widths {
        let assumptions = guesser.read_rows(Some(width));
        if !trial(&assumptions).report.has_errors() {
            return MapGuess { assumptions, opens: true };
        }
        if usual_guess.opens {
            break;
        }
    }
    usual_guess
}

struct RowGuesser<'a> {
    level: &'a Level,
    trial: Trial<'a>,
    about_keys: Vec<Assumption>,
    symbols: BTreeSet<char>,
}

impl RowGuesser<'_> {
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
        dialect.keys.extend(declarations_of(&assumptions).keys);
        for mut assumption in guess_cells(map, &dialect, &self.symbols) {
            if let Claim::Cell(cell) = &mut assumption.claim {
                cell.key = self.key_for_picture(cell);
            }
            assumptions.push(assumption);
        }
        assumptions
    }

    /// A key that is spelled as the cell is names its picture. A door has the map's picture for doors.
    fn key_for_picture(&self, cell: &CellDeclaration) -> Option<KeyName> {
        let own_name = KeyName::new(&cell.symbol.to_string())?;
        if self.about_keys.contains(&assume(own_name, KeyMeaning::Picture, "its value is a picture")) {
            return Some(own_name);
        }
        if cell.role == Role::Door && self.level.map.setting(Key::Door).is_some() {
            return KeyName::new(Key::Door.name());
        }
        None
    }

    /// Reads the rows, and then adds what the errors that remain call for.
    fn guess_with_allowances(&self, tab_width: Option<NonZeroU8>) -> MapGuess {
        let mut assumptions = self.read_rows(tab_width);
        let mut tried_level = if assumptions.is_empty() { None } else { Some((self.trial)(&assumptions)) };
        for (rule_name, allowance) in allowances() {
            if has_error(tried_level.as_ref().unwrap_or(self.level), rule_name) {
                assumptions.push(allowance);
                tried_level = Some((self.trial)(&assumptions));
            }
        }
        let opens = tried_level.is_some_and(|level| !level.report.has_errors());
        MapGuess { assumptions, opens }
    }
}

/// The habits that only an error shows, each with the rule of that error.
fn allowances() -> [(&'static str, Assumption); 3] {
    let open_area = Rule::named("open-area").expect("a rule is never renamed");
    [
        ("spaced-cells", Assumption::new(Claim::SpacedCells, "every row has a space between its cells")),
        ("hole", Assumption::new(Claim::InnerSpaceIsFloor, "floor lies beside a space inside the walls")),
        (
            open_area.name,
            Assumption::new(Claim::Allow(open_area), "floor out of the player's reach lies open"),
        ),
    ]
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
            assumptions
                .push(Assumption::new(Claim::Cell(CellDeclaration::new(kind.symbol, kind.role)), EVIDENCE));
        }
    }
    assumptions
}
