//! Quick ways to pair equal lines of two versions, which leave less for a slow comparison to do.

use std::collections::HashMap;
use std::hash::Hash;

/// A line that occurs more often than this says too little about where it is.
const MAX_OCCURRENCES: usize = 4;

/// A position in the old lines and one in the new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct LinePair {
    pub old: usize,
    pub new: usize,
}

/// How many lines at the start, and then how many of the rest at the end, are the same in both versions.
#[derive(Clone, Copy)]
pub(super) struct EqualEnds {
    pub head: usize,
    pub tail: usize,
}

impl EqualEnds {
    pub fn of<Line: Eq>(old: &[Line], new: &[Line]) -> Self {
        let head = old.iter().zip(new).take_while(|(old, new)| old == new).count();
        let from_the_end = old[head..].iter().rev().zip(new[head..].iter().rev());
        let tail = from_the_end.take_while(|(old, new)| old == new).count();
        Self { head, tail }
    }

    /// The lines between the equal ends.
    pub fn middle<Line>(self, lines: &[Line]) -> &[Line] {
        &lines[self.head..lines.len() - self.tail]
    }
}

/// Pairs lines between the equal ends that are rare, and that both versions have equally often.
///
/// The pairs are in order in both versions. This is the first step of a "patience" diff.
pub(super) fn anchors<Line: Eq + Hash>(old: &[Line], new: &[Line], ends: EqualEnds) -> Vec<LinePair> {
    #[derive(Default)]
    struct Occurrences {
        old: Vec<usize>,
        new: Vec<usize>,
    }
    let mut occurrences_by_line: HashMap<&Line, Occurrences> = HashMap::new();
    for (index, line) in ends.middle(old).iter().enumerate() {
        occurrences_by_line.entry(line).or_default().old.push(ends.head + index);
    }
    for (index, line) in ends.middle(new).iter().enumerate() {
        if let Some(occurrences) = occurrences_by_line.get_mut(line) {
            occurrences.new.push(ends.head + index);
        }
    }

    let mut pairs = Vec::new();
    for Occurrences { old, new } in occurrences_by_line.into_values() {
        if old.len() == new.len() && old.len() <= MAX_OCCURRENCES {
            pairs.extend(old.into_iter().zip(new).map(|(old, new)| LinePair { old, new }));
        }
    }
    pairs.sort_unstable_by_key(|pair| pair.old);
    longest_chain(&pairs)
}

/// The most pairs that are in the order of their new lines too. They come sorted by their old lines.
fn longest_chain(pairs: &[LinePair]) -> Vec<LinePair> {
    // For each length, the index of the pair that ends a chain of that length on the earliest new line.
    let mut chain_ends: Vec<usize> = Vec::new();
    let mut predecessors: Vec<Option<usize>> = Vec::new();
    for (index, pair) in pairs.iter().enumerate() {
        let length_before = chain_ends.partition_point(|&end| pairs[end].new < pair.new);
        predecessors.push(chain_ends[..length_before].last().copied());
        match chain_ends.get_mut(length_before) {
            Some(end) => *end = index,
            None => chain_ends.push(index),
        }
    }

    let mut chain = Vec::new();
    let mut next = chain_ends.last().copied();
    while let Some(index) = next {
        chain.push(pairs[index]);
        next = predecessors[index];
    }
    chain.reverse();
    chain
}
