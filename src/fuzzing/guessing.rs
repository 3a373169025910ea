//! A dialect is guessed from maps, written as a project file, and read back. Any text is read as a project file too.

use std::sync::Arc;

use super::input::{MAP_NAME, parse_project, split_into_files};
use super::output::{assert_printable, assert_sound_in_every_format};
use super::textures::{level_of, look_up};
use crate::check::{Lookup, Options};
use crate::format::cub::Map;
use crate::level::Level;
use crate::level::guess::{self, Assumption, Trial};
use crate::level::project::{Declarations, Setup};

/// The second name has much that a pattern or a heading must escape.
const MAP_NAMES: [&str; 2] = [MAP_NAME, "b [1]*{\"é\"}!.cub"];

struct TrialInMemory {
    map: Arc<Map>,
    flags: Options,
}

impl TrialInMemory {
    fn level_with(&self, declarations: Declarations) -> Level {
        let setup = Setup::new(&self.flags, declarations);
        level_of(self.map.shared_in_dialect(&setup.dialect), Arc::new(setup))
    }
}

impl Trial for TrialInMemory {
    fn level(&self, assumptions: &[Assumption]) -> Level {
        self.level_with(guess::declarations_of(assumptions))
    }

    fn texture(&self, path: &str) -> Lookup {
        look_up(path)
    }
}

/// The input is two maps, and then a project file. Of that, only `strict` affects the maps.
pub fn fuzz_guessing(input: &[u8]) {
    let [first_map, second_map, project_file] = split_into_files(input);
    let strict = read_any_project_file(project_file).strict == Some(true);
    let trials = [first_map, second_map].map(|bytes| TrialInMemory {
        map: Arc::new(Map::from_bytes(bytes)),
        flags: Options { strict, ..Options::default() },
    });

    let project_guess = guess::guess_project(&trials);
    let text = guess::project_file_text(&project_guess, &MAP_NAMES.map(String::from));
    let project = parse_project(text.as_bytes()).unwrap_or_else(|mistake| panic!("{mistake} in {text}"));
    for (index, trial) in trials.iter().enumerate() {
        assert!(!opens_alone(trial) || project_guess.opens(index), "the other map broke this one: {text}");
        if !project_guess.opens(index) {
            continue;
        }
        let guessed = guess::declarations_of(&project_guess.assumptions_for(index));
        let read_back = project.declarations_for(Some(MAP_NAMES[index]));
        assert_eq!(in_one_order(read_back.clone()), in_one_order(guessed), "{text}");
        let report = trial.level_with(read_back).report;
        assert!(!report.is_broken(), "{report:?} with {text}");
    }
}

fn read_any_project_file(bytes: &[u8]) -> Declarations {
    match parse_project(bytes) {
        Ok(project) => {
            let declarations = project.declarations_for(Some(MAP_NAME));
            let dialect = declarations.dialect();
            for cell in &declarations.cells {
                assert_eq!(dialect.legend.kind_of(cell.symbol).role, cell.role, "{cell:?}");
            }
            for sentence in declarations.title.iter().chain(&declarations.goal) {
                assert_printable(sentence);
            }
            declarations
        }
        Err(mistake) => {
            assert!(mistake.text().get(mistake.problem().span.clone()).is_some(), "{mistake:?}");
            assert_sound_in_every_format(1, |format| mistake.formatted(format));
            Declarations::default()
        }
    }
}

fn opens_alone(trial: &TrialInMemory) -> bool {
    let level = trial.level(&[]);
    let map_guess = guess::guess_one_map(&level, trial);
    for assumption in &map_guess.assumptions {
        assert_printable(&assumption.to_string());
    }
    assert_eq!(map_guess.opens, !trial.level(&map_guess.assumptions).report.is_broken());
    if level.report.is_broken() {
        assert!(guess::may_help(&level) || !map_guess.opens, "the quick test turned away a good guess");
    } else {
        assert!(map_guess.opens, "the guess broke a valid map");
    }
    map_guess.opens
}

fn in_one_order(mut declarations: Declarations) -> Declarations {
    declarations.allow.sort_by_key(|rule| rule.name);
    declarations.allow.dedup();
    declarations.keys.sort_by(|one, other| one.name.as_str().cmp(other.name.as_str()));
    declarations.cells.sort_by_key(|cell| cell.symbol);
    declarations
}
