//! One guess for many maps. Every map that is valid with its own guess is also valid with this one.

use super::assumption::{Assumption, Claim};
use super::one_map::{MapGuess, guess_one_map};
use super::trial::Trial;
use crate::format::cub::{KeyMeaning, MAX_DECLARED_KINDS};

pub struct ProjectGuess {
    /// The assumptions for every map.
    pub(super) shared: Vec<SharedAssumption>,
    /// The extra assumptions of each map, in the order of the maps.
    pub(super) maps: Vec<MapGuess>,
}

pub(super) struct SharedAssumption {
    pub assumption: Assumption,
    /// The maps that support the assumption. The evidence comes from the first.
    pub map_indices: Vec<usize>,
}

impl ProjectGuess {
    pub fn assumptions_for(&self, map_index: usize) -> Vec<Assumption> {
        combine(&self.shared, &self.maps[map_index].assumptions)
    }

    /// Returns the assumptions for a map that the guess was not made from.
    pub fn shared_assumptions(&self) -> Vec<Assumption> {
        combine(&self.shared, &[])
    }

    pub fn opens(&self, map_index: usize) -> bool {
        self.maps[map_index].opens
    }
}

pub fn guess_project(trials: &[impl Trial]) -> ProjectGuess {
    let alone: Vec<MapGuess> = trials.iter().map(|trial| guess_one_map(&trial.level(&[]), trial)).collect();
    let mut shared = choose_shared(&alone);
    let mut maps = Vec::new();
    while let Some(own_guess) = alone.get(maps.len()) {
        let index = maps.len();
        let opens_with = |assumptions: &[Assumption]| !trials[index].level(assumptions).report.is_broken();
        if let Some(guess) = fit_to_shared(own_guess, &shared, &opens_with) {
            maps.push(guess);
            continue;
        }
        // The loop ends: each retry shares fewer assumptions, and every map fits when none are shared.
        remove_breaking_assumptions(own_guess, &mut shared, &opens_with);
        maps.clear();
    }
    ProjectGuess { shared, maps }
}

/// Chooses the shared assumptions. Among conflicting claims, one that a map states wins, and then the one with the most weight.
///
/// Maps that still have errors are skipped, since test folders are full of invalid maps.
fn choose_shared(guesses: &[MapGuess]) -> Vec<SharedAssumption> {
    let mut candidates: Vec<SharedAssumption> = Vec::new();
    for (index, guess) in guesses.iter().enumerate().filter(|(_, guess)| guess.opens) {
        for assumption in guess.assumptions.iter().filter(|assumption| assumption.claim.may_be_shared()) {
            match candidates.iter_mut().find(|candidate| candidate.assumption.claim == assumption.claim) {
                Some(candidate) => {
                    candidate.assumption.weight += assumption.weight;
                    candidate.map_indices.push(index);
                }
                None => candidates
                    .push(SharedAssumption { assumption: assumption.clone(), map_indices: vec![index] }),
            }
        }
    }
    candidates.retain(|candidate| !ignores_texture_key(&candidate.assumption.claim, guesses));
    // Numbered walls would stop the animation of a map whose wall keys repeat.
    if candidates.iter().any(|candidate| candidate.assumption.claim == Claim::RepeatedKeys) {
        candidates.retain(|candidate| candidate.assumption.claim != Claim::NumberedWalls);
    }
    candidates.sort_by_key(|candidate| {
        std::cmp::Reverse((candidate.assumption.is_stated, candidate.assumption.weight))
    });
    let mut shared: Vec<SharedAssumption> = Vec::new();
    for candidate in candidates {
        if !overlaps_shared(&shared, &candidate.assumption) && shared.len() < MAX_DECLARED_KINDS {
            shared.push(candidate);
        }
    }
    shared
}

/// Whether the claim ignores a key that some map uses for a cell's texture. Such a claim must not be shared.
fn ignores_texture_key(claim: &Claim, guesses: &[MapGuess]) -> bool {
    let Claim::Key(key) = claim else { return false };
    if key.meaning != KeyMeaning::Ignored {
        return false;
    }
    let mut assumptions = guesses.iter().flat_map(|guess| &guess.assumptions);
    assumptions.any(|assumption| match &assumption.claim {
        Claim::Cell(cell) => {
            cell.key.is_some_and(|name| name.as_str().eq_ignore_ascii_case(key.name.as_str()))
        }
        _ => false,
    })
}

/// Returns what a map needs besides the shared assumptions, or `None` if those break it.
fn fit_to_shared(
    own_guess: &MapGuess,
    shared: &[SharedAssumption],
    opens_with: &dyn Fn(&[Assumption]) -> bool,
) -> Option<MapGuess> {
    let mut differing = own_guess.assumptions.clone();
    differing.retain(|own| !shared.iter().any(|other| other.assumption.claim == own.claim));
    if shared.is_empty() {
        return Some(MapGuess { assumptions: differing, opens: own_guess.opens });
    }
    if !own_guess.opens {
        if opens_with(&combine(shared, &[])) {
            return Some(MapGuess { assumptions: Vec::new(), opens: true });
        }
        // With its own guess added, only the map's real errors remain, if any.
        let opens = opens_with(&combine(shared, &differing));
        return Some(MapGuess { assumptions: differing, opens });
    }
    let mut unshared = differing.clone();
    unshared.retain(|own| own.is_stated || !overlaps_shared(shared, own));
    let assumptions = [unshared, differing].into_iter().find(|extra| opens_with(&combine(shared, extra)))?;
    Some(MapGuess { assumptions, opens: true })
}

/// Stops sharing the assumptions that break a map. Maps that need them get them back when they are fitted again.
fn remove_breaking_assumptions(
    own_guess: &MapGuess,
    shared: &mut Vec<SharedAssumption>,
    opens_with: &dyn Fn(&[Assumption]) -> bool,
) {
    let count_before = shared.len();
    shared.retain(|other| opens_with(&combine(std::slice::from_ref(other), &own_guess.assumptions)));
    if shared.len() == count_before {
        // No single assumption breaks the map, so drop the weakest.
        shared.pop();
    }
}

fn overlaps_shared(shared: &[SharedAssumption], assumption: &Assumption) -> bool {
    shared.iter().any(|other| other.assumption.claim.overlaps(&assumption.claim))
}

/// Merges the assumptions. A map's own override the shared ones.
fn combine(shared: &[SharedAssumption], own: &[Assumption]) -> Vec<Assumption> {
    let mut assumptions: Vec<Assumption> = shared.iter().map(|other| other.assumption.clone()).collect();
    assumptions.retain(|other| !own.iter().any(|own| own.claim.overlaps(&other.claim)));
    assumptions.extend_from_slice(own);
    assumptions
}
