//! The pairs of lines that are worth comparing, when there are too many to compare them all.

use std::ops::Range;

use crate::editor::anchors::LinePair;

/// For each count of old lines, from none to all, the counts of new lines that may go with it.
pub(super) struct Band {
    ranges: Vec<Range<usize>>,
    /// The index of each range's first pair, and then the number of pairs.
    first_indices: Vec<usize>,
}

impl Band {
    /// The pairs that lie between one waypoint and the next, or no more than `slack` lines aside.
    ///
    /// The waypoints are in order. The first has no lines behind it, and the last has all of them.
    pub fn along(waypoints: &[LinePair], slack: usize) -> Self {
        let end = waypoints[waypoints.len() - 1];
        let mut lowest = vec![usize::MAX; end.old + 1];
        let mut highest = vec![0; end.old + 1];
        for (from, to) in waypoints.iter().zip(&waypoints[1..]) {
            for old in from.old..=to.old {
                // Lines were inserted or removed somewhere between the two: after this line, or before it.
                let in_step_with_from = (from.new + (old - from.old)).min(to.new);
                let in_step_with_to = to.new.saturating_sub(to.old - old).max(from.new);
                lowest[old] = lowest[old].min(in_step_with_from).min(in_step_with_to);
                highest[old] = highest[old].max(in_step_with_from).max(in_step_with_to);
            }
        }

        let mut band = Self { ranges: Vec::new(), first_indices: vec![0] };
        for (lowest, highest) in lowest.into_iter().zip(highest) {
            let range = lowest.saturating_sub(slack)..(highest + slack).min(end.new) + 1;
            band.first_indices.push(band.pair_count() + range.len());
            band.ranges.push(range);
        }
        band
    }

    pub fn pair_count(&self) -> usize {
        self.first_indices[self.first_indices.len() - 1]
    }

    /// The pair's place in a table that has an entry for each, or none outside the band.
    #[inline]
    pub fn index(&self, pair: LinePair) -> Option<usize> {
        let range = self.ranges.get(pair.old)?;
        if !range.contains(&pair.new) {
            return None;
        }
        Some(self.first_indices[pair.old] + pair.new - range.start)
    }

    /// Every pair, in the order of `index`.
    pub fn pairs(&self) -> impl DoubleEndedIterator<Item = LinePair> {
        let ranges = self.ranges.iter().cloned().enumerate();
        ranges.flat_map(|(old, range)| range.map(move |new| LinePair { old, new }))
    }
}
