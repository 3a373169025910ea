//! One guess for many maps. It opens every map that opens alone, whatever the others need.

use super::Trial;
use super::assumption::{Assumption, Claim};
use super::one_map::{MapGuess, guess_one_map};
use crate::cub::{KeyMeaning, MAX_DECLARED_KINDS};

pub struct ProjectGuess {
    /// What is assumed of every map.
    pub(super) shared: Vec<SharedAssumption>,
    /// What each map needs beyond that, in the order of the maps.
    pub(super) maps: Vec<MapGuess>,
}

pub(super) struct SharedAssumption {
    pub assumption: Assumption,
    /// The indices of the maps that show it. The evidence is from the first.
    pub witnesses: Vec<usize>,
}

impl ProjectGuess {
    pub fn assumptions_for(&self, map_index: usize) -> Vec<Assumption> {
        combine(&self.shared, &self.maps[map_index].assumptions)
    }

    /// What is assumed of a map that the guess was not made from.
    pub fn shared_assumptions(&self) -> Vec<Assumption> {
        combine(&self.shared, &[])
    }

    pub fn opens(&self, map_index: usize) -> bool {
        self.maps[map_index].opens
    }
}

pub fn guess_together(trials: &[impl Trial]) -> ProjectGuess {
    let alone: Vec<MapGuess> = trials.iter().map(|trial| guess_one_map(&trial.level(&[]), trial)).collect();
    let mut shared = most_supported(&alone);
    let mut maps = Vec::new();
    while let Some(own_guess) = alone.get(maps.len()) {
        let index = maps.len();
        let opens_with = |assumptions: &[Assumption]| !trials[index].level(assumptions).report.has_errors();
        if let Some(guess) = fit_to_shared(own_guess, &shared, &opens_with) {
            maps.push(guess);
            continue;
        }
        // Fewer are shared each time that this happens, and with none shared every map fits.
        stop_sharing_what_breaks(own_guess, &mut shared, &opens_with);
        maps.clear();
    }
    ProjectGuess { shared, maps }
}

/// For each thing that the maps assume something about, the claim with the most weight.
///
/// Nothing is learnt from a map that stays broken, since test folders are full of wrong maps.
fn most_supported(guesses: &[MapGuess]) -> Vec<SharedAssumption> {
    let mut candidates: Vec<SharedAssumption> = Vec::new();
    for (index, guess) in guesses.iter().enumerate().filter(|(_, guess)| guess.opens) {
        for assumption in guess.assumptions.iter().filter(|assumption| assumption.claim.may_be_shared()) {
            match candidates.iter_mut().find(|candidate| candidate.assumption.claim == assumption.claim) {
                Some(candidate) => {
                    candidate.assumption.weight += assumption.weight;
                    candidate.witnesses.push(index);
                }
                None => candidates
                    .push(SharedAssumption { assumption: assumption.clone(), witnesses: vec![index] }),
            }
        }
    }
    candidates.retain(|candidate| !ignores_a_picture_of_a_cell(&candidate.assumption.claim, guesses));
    candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.assumption.weight));
    let mut shared: Vec<SharedAssumption> = Vec::new();
    for candidate in candidates {
        if !has_subject(&shared, &candidate.assumption) && shared.len() < MAX_DECLARED_KINDS {
            shared.push(candidate);
        }
    }
    shared
}

/// Such a claim holds only for its own maps, or another map's cell would name a key that is ignored.
fn ignores_a_picture_of_a_cell(claim: &Claim, guesses: &[MapGuess]) -> bool {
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

/// What a map needs beside the shared assumptions. There is no answer if those break it.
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
        // With its own guess too, only the map's real errors are left, if any.
        let opens = opens_with(&combine(shared, &differing));
        return Some(MapGuess { assumptions: differing, opens });
    }
    let mut unshared = differing.clone();
    unshared.retain(|own| !has_subject(shared, own));
    let assumptions = [unshared, differing].into_iter().find(|extra| opens_with(&combine(shared, extra)))?;
    Some(MapGuess { assumptions, opens: true })
}

/// What is no longer shared goes back to the maps that need it, when they are fitted again.
fn stop_sharing_what_breaks(
    own_guess: &MapGuess,
    shared: &mut Vec<SharedAssumption>,
    opens_with: &dyn Fn(&[Assumption]) -> bool,
) {
    let count_before = shared.len();
    shared.retain(|other| opens_with(&combine(std::slice::from_ref(other), &own_guess.assumptions)));
    if shared.len() == count_before {
        // No single one is to blame.
        shared.pop();
    }
}

fn has_subject(shared: &[SharedAssumption], assumption: &Assumption) -> bool {
    shared.iter().any(|other| other.assumption.claim.has_subject_of(&assumption.claim))
}

/// A map's own assumptions win over the shared ones.
fn combine(shared: &[SharedAssumption], own: &[Assumption]) -> Vec<Assumption> {
    let mut assumptions: Vec<Assumption> = shared.iter().map(|other| other.assumption.clone()).collect();
    assumptions.retain(|other| !own.iter().any(|own| own.claim.has_subject_of(&other.claim)));
    assumptions.extend_from_slice(own);
    assumptions
}
