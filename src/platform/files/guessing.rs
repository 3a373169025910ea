//! Guesses the dialect of maps, and remembers each map's guess.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, MutexGuard, PoisonError};

use super::{Loader, Source};
use crate::check::Lookup;
use crate::format::cub::{LineKind, Map};
use crate::level::Level;
use crate::level::guess::{self, Assumption, ProjectGuess, Trial};
use crate::level::project::ProjectFile;

/// The guesses so far. Each map gets one, so that a cell keeps its meaning while the map is edited.
#[derive(Default)]
pub(super) struct Guesses {
    /// Guessing was turned on after the start.
    is_turned_on: bool,
    by_path: HashMap<Option<PathBuf>, Vec<Assumption>>,
}

impl Loader {
    /// If a guess would fix the level's errors, returns its assumptions as clauses that are safe to print.
    pub fn working_guess(&self, source: &Source, level: &Level) -> Option<Vec<String>> {
        if !guess::may_help(level) || level.setup.project.broken_file.is_some() {
            return None;
        }
        // Rows alone are most often a map that has just been started, and a fix adds its keys.
        let is_no_setting = |(_, kind)| matches!(kind, LineKind::Row | LineKind::Blank | LineKind::Comment);
        if !self.options.guess && level.map.lines().all(is_no_setting) {
            return None;
        }
        let trial = self.trial(source, &level.map);
        let map_guess = if level.setup.assumptions.is_empty() {
            guess::guess_one_map(level, &trial)
        } else {
            guess::guess_one_map(&trial.level(&[]), &trial)
        };
        if !map_guess.opens {
            return None;
        }
        Some(map_guess.assumptions.iter().map(Assumption::to_string).collect())
    }

    /// Finds a section of the project file that declares this map's unknown cells for other maps. Returns its pattern.
    pub fn section_with_the_unknown_cells(&self, source: &Source, level: &Level) -> Option<String> {
        if !level.report.is_broken() || level.report.too_large().is_some() {
            return None;
        }
        let project = self.project_for(source, &mut Vec::new());
        let project = project.project();
        // Listing the symbols of a huge map is slow.
        if !project.has_sections() {
            return None;
        }
        project.section_that_declares(&guess::unknown_symbols(&level.map)).map(String::from)
    }

    /// Guesses again from this map, and turns guessing on for later ones. The next load has the new dialect.
    pub fn start_guessing(&self, source: &Source, map: &Arc<Map>) {
        self.guess_alone(source, map);
        self.lock_guesses().is_turned_on = true;
    }

    /// Under `--guess`, reads the other maps in the dialect of these. Nothing is guessed from the others.
    pub fn guess_only_from(&self, sources: &[Source], others: &[Source]) {
        let Some(project_guess) = self.guess_from(sources) else { return };
        let mut guesses = self.lock_guesses();
        for other in others {
            guesses.by_path.insert(key_of(other), project_guess.shared_assumptions());
        }
    }

    /// Under `--guess`, makes one guess for all these maps. Without this call, each is guessed alone.
    pub fn guess_from(&self, sources: &[Source]) -> Option<ProjectGuess> {
        if !self.options.guess {
            return None;
        }
        let mut maps = Vec::new();
        // Standard input can be read only once, so it is left for later. So is a file that cannot be read.
        for source in sources.iter().filter(|source| source.path().is_some()) {
            if let Ok(map) = source.read() {
                maps.push((source.clone(), Arc::new(map)));
            }
        }
        let project_guess = self.guess_project(&maps);
        let mut guesses = self.lock_guesses();
        for (index, (source, _)) in maps.iter().enumerate() {
            guesses.by_path.insert(key_of(source), project_guess.assumptions_for(index));
        }
        Some(project_guess)
    }

    pub fn guess_project(&self, maps: &[(Source, Arc<Map>)]) -> ProjectGuess {
        let loader = self.for_one_pass();
        let trials: Vec<TrialOnDisk> = maps.iter().map(|(source, map)| loader.trial(source, map)).collect();
        guess::guess_project(&trials)
    }

    /// Under `--guess`, the next load of each map guesses again.
    pub fn forget_guesses(&self) {
        self.lock_guesses().by_path.clear();
    }

    /// The assumptions made for a map. Empty unless guessing is on.
    pub(super) fn assumptions_for(&self, source: &Source, map: &Arc<Map>) -> Vec<Assumption> {
        if let Some(assumptions) = self.remembered_assumptions(source) {
            return assumptions;
        }
        let is_guessing = self.options.guess || self.lock_guesses().is_turned_on;
        if is_guessing { self.guess_alone(source, map) } else { Vec::new() }
    }

    fn remembered_assumptions(&self, source: &Source) -> Option<Vec<Assumption>> {
        if matches!(source, Source::BuiltIn(_)) {
            return Some(Vec::new());
        }
        self.lock_guesses().by_path.get(&key_of(source)).cloned()
    }

    fn guess_alone(&self, source: &Source, map: &Arc<Map>) -> Vec<Assumption> {
        let trial = self.trial(source, map);
        let assumptions = guess::guess_one_map(&trial.level(&[]), &trial).assumptions;
        self.lock_guesses().by_path.insert(key_of(source), assumptions.clone());
        assumptions
    }

    fn trial<'a>(&'a self, source: &'a Source, map: &'a Arc<Map>) -> TrialOnDisk<'a> {
        TrialOnDisk { loader: self, source, map, project: self.project_for(source, &mut Vec::new()) }
    }

    fn lock_guesses(&self) -> MutexGuard<'_, Guesses> {
        self.guesses.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct TrialOnDisk<'a> {
    loader: &'a Loader,
    source: &'a Source,
    map: &'a Arc<Map>,
    project: ProjectFile,
}

impl Trial for TrialOnDisk<'_> {
    fn level(&self, assumptions: &[Assumption]) -> Level {
        let setup = self.loader.make_setup(&self.project, assumptions);
        self.loader.load_with_setup(self.source, self.map.clone(), setup, &mut Vec::new())
    }

    fn texture(&self, path: &str) -> Lookup {
        self.loader.find_texture(self.source, path, &self.loader.make_setup(&self.project, &[]).options)
    }
}

fn key_of(source: &Source) -> Option<PathBuf> {
    source.path().map(PathBuf::from)
}
