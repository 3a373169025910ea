//! Aligns the rows while the columns are held, or the columns while the rows are held, within a budget of work.

use std::collections::HashSet;

use super::band::Band;
use super::cost::Cost;
use super::lines::{Lines, Versions, count_differences};
use super::paths::Paths;
use crate::editor::alignment::{Axis, Stretch};
use crate::editor::anchors::{EqualEnds, LinePair, anchors};

/// The work, in cells compared, that one step of the search may spend on a wider band than the narrowest.
const SEARCH_BUDGET: usize = 500_000;
/// The same for the search for rivals, which is made once, and only when there are edits to merge.
const RIVALS_BUDGET: usize = 40_000_000;
/// The work on a pair of lines besides comparing their cells.
const WORK_PER_PAIR: usize = 64;
/// The narrowest band reaches this many lines to each side.
const MIN_SLACK: usize = 3;
/// If even the narrowest band takes more work than this, only the middle of each line is compared.
const MAX_WORK: usize = 400_000_000;
/// If even the narrowest band has more pairs than this, only the anchors are used.
const MAX_PAIRS: usize = 1_000_000;

/// A narrow band can hide a rival. It is trusted if it leaves no more lines changed than this, or than it has anchors.
const FEW_CHANGED_LINES: usize = 16;
/// A line with this many separate strokes in it, and with one in every few cells, may be another line altogether.
const STROKES_OF_A_REWRITE: usize = 3;
const CELLS_PER_STROKE_OF_A_REWRITE: usize = 8;

/// The lines of two grids, cut down to the cells that both grids have, so that all are equally long.
pub(super) struct Comparison<'a> {
    old: Lines<'a>,
    new: Lines<'a>,
}

/// How much of the whole comparison a band stands for.
enum Coverage {
    EveryPair,
    NearAnchors { count: usize },
}

impl<'a> Comparison<'a> {
    /// If the lines are rows then `across` aligns the columns, and the other way round.
    pub fn new(old: &'a Lines, new: &'a Lines, across: &Axis) -> Self {
        let old_ranges: Vec<_> = across.stretches().iter().map(|stretch| stretch.old_lines()).collect();
        let new_ranges: Vec<_> = across.stretches().iter().map(|stretch| stretch.new_lines()).collect();
        Self { old: old.cut_to(&old_ranges), new: new.cut_to(&new_ranges) }
    }

    fn end(&self) -> LinePair {
        LinePair { old: self.old.count(), new: self.new.count() }
    }

    /// The cheapest alignment of the lines. On a large map with no anchors, it is looked for near `guess`.
    pub fn best_axis(&self, guess: &Axis) -> Axis {
        let end = self.end();
        let ends = EqualEnds::of(&self.old.as_bytes(), &self.new.as_bytes());
        let has_one_gap_at_most = ends.head + ends.tail == end.old.min(end.new);
        if has_one_gap_at_most {
            return axis_through(&self.waypoints(ends, &[]));
        }

        let (band, _) = self.band(guess, SEARCH_BUDGET);
        if band.pair_count() > MAX_PAIRS {
            let anchors = anchors(&self.old.as_bytes(), &self.new.as_bytes(), ends);
            return axis_through(&self.waypoints(ends, &anchors));
        }
        let sample_length = self.old.length().min(MAX_WORK / band.pair_count());
        let sample_start = (self.old.length() - sample_length) / 2;
        let sample = sample_start..sample_start + sample_length;
        let sample = std::slice::from_ref(&sample);
        let paths = Paths::new(&self.old.cut_to(sample), &self.new.cut_to(sample), band);

        let mut waypoints = vec![LinePair { old: 0, new: 0 }];
        waypoints.extend(paths.lines_kept_by_the_cheapest());
        waypoints.push(end);
        axis_through(&waypoints)
    }

    /// For each old line, whether it is surely where `axis` puts it, or else on a twin of that line.
    pub fn sure_lines(&self, axis: &Axis, margin: Cost) -> Vec<bool> {
        let mut is_sure = vec![false; self.old.count()];
        let (band, coverage) = self.band(axis, RIVALS_BUDGET);
        let is_past_the_limits =
            band.pair_count() > MAX_PAIRS || band.pair_count() * self.old.length() > MAX_WORK;
        if is_past_the_limits || !self.is_enough(coverage, axis) {
            return is_sure;
        }

        let plausible_pairs = Paths::new(&self.old, &self.new, band).lines_kept_within(margin);
        let old_twins = self.old.first_twins();
        let new_twins = self.new.first_twins();
        let reversed = axis.reversed();
        let mut has_rival = vec![false; self.old.count()];
        for pair in plausible_pairs {
            if let Some(new) = axis.new_line(pair.old as i32) {
                if new_twins[new as usize] == new_twins[pair.new] {
                    is_sure[pair.old] = true;
                } else {
                    has_rival[pair.old] = true;
                }
            }
            if let Some(old) = reversed.new_line(pair.new as i32)
                && old_twins[old as usize] != old_twins[pair.old]
            {
                has_rival[old as usize] = true;
            }
        }
        for (old, new) in axis.pairs() {
            if has_rival[old] || self.may_be_another_line(axis, old, new) {
                is_sure[old] = false;
            }
        }
        self.doubt_lines_that_fit_across_a_gap(axis, &new_twins, &mut is_sure);
        is_sure
    }

    /// A changed line, or one beside a gap, may belong on the gap's other side if the line there is the same, or
    /// more like it.
    ///
    /// The costs do not tell, since the gap may hold a copy of the line, with new things typed into one of the two.
    fn doubt_lines_that_fit_across_a_gap(&self, axis: &Axis, new_twins: &[usize], is_sure: &mut [bool]) {
        let end = self.end();
        let mut offsets = vec![0];
        offsets.extend(axis.stretches().iter().map(|stretch| stretch.offset()));
        offsets.push(end.new as i32 - end.old as i32);
        for (stretch, offsets) in axis.stretches().iter().zip(offsets.windows(3)) {
            let lines = stretch.old_lines();
            for (old, new) in lines.clone().zip(stretch.new_lines()) {
                let changed_cells = count_differences(self.old.line(old), self.new.line(new));
                for (other_offset, line_by_the_gap) in
                    [(offsets[0], lines.start), (offsets[2], lines.end - 1)]
                {
                    let other = (old as i32 + other_offset) as usize;
                    let is_another_place = other < end.new && new_twins[other] != new_twins[new];
                    if is_another_place && (changed_cells > 0 || old == line_by_the_gap) {
                        let changed_cells_there = count_differences(self.old.line(old), self.new.line(other));
                        is_sure[old] &= changed_cells_there >= changed_cells.max(1);
                    }
                }
            }
        }
    }

    /// An alignment knows no moves. It takes a line that was swapped with another for one that was retyped.
    ///
    /// So a retyped line is in doubt if its old cells stand whole in another changed line, or its new ones stood there.
    pub fn doubt_lines_that_may_have_moved(&self, axis: &Axis, is_sure: &mut [bool]) {
        let old_lines = self.old.as_bytes();
        let new_lines = self.new.as_bytes();
        let lost_lines = changed_lines(&old_lines, &new_lines, axis);
        let gained_lines = changed_lines(&new_lines, &old_lines, &axis.reversed());
        for (old, new) in axis.pairs() {
            if old_lines[old] == new_lines[new] {
                continue;
            }
            if gained_lines.contains(old_lines[old]) || lost_lines.contains(new_lines[new]) {
                is_sure[old] = false;
            }
        }
    }

    pub fn doubt_retyped_lines(&self, axis: &Axis, is_sure: &mut [bool]) {
        for (old, new) in axis.pairs() {
            is_sure[old] &= self.old.line(old) == self.new.line(new);
        }
    }

    /// Whether every old line is kept, or else a twin beside it is.
    pub fn loses_only_twins(&self, axis: &Axis) -> bool {
        let first_twins = self.old.first_twins();
        let mut is_run_kept = vec![false; self.old.count()];
        for (old, _) in axis.pairs() {
            is_run_kept[first_twins[old]] = true;
        }
        first_twins.iter().all(|&first_twin| is_run_kept[first_twin])
    }

    /// Is no longer sure of the lines that the rival drops, or puts elsewhere than on a twin of their place.
    pub fn doubt_where_they_differ(&self, axis: &Axis, rival: &Axis, is_sure: &mut [bool]) {
        let old_twins = self.old.first_twins();
        let new_twins = self.new.first_twins();
        let reversed_rival = rival.reversed();
        for (old, new) in axis.pairs() {
            let rival_new = rival.new_line(old as i32);
            let rival_old = reversed_rival.new_line(new as i32);
            let agrees_on_new = rival_new.is_some_and(|line| new_twins[line as usize] == new_twins[new]);
            let agrees_on_old = rival_old.is_some_and(|line| old_twins[line as usize] == old_twins[old]);
            if !agrees_on_new && !agrees_on_old {
                is_sure[old] = false;
            }
        }
    }

    fn is_enough(&self, coverage: Coverage, axis: &Axis) -> bool {
        let Coverage::NearAnchors { count: anchor_count } = coverage else {
            return true;
        };
        let mut changed_lines = 0;
        let mut previous = None;
        for (old, new) in axis.pairs() {
            let line = self.versions(old, new);
            let changed_cells = match previous {
                Some(previous) => line.count_differences_begun_after(previous),
                None => count_differences(line.old, line.new),
            };
            changed_lines += usize::from(changed_cells > 0);
            previous = Some(line);
        }
        changed_lines <= FEW_CHANGED_LINES.max(anchor_count)
    }

    /// A changed line may be a new one that only looks like the old, if it changed much or stands beside a gap.
    fn may_be_another_line(&self, axis: &Axis, old: usize, new: usize) -> bool {
        let strokes = self.versions(old, new).count_strokes();
        let is_first_in_both = old == 0 && new == 0;
        let is_after_a_gap = !is_first_in_both && axis.new_line(old as i32 - 1) != Some(new as i32 - 1);
        let is_last_in_both = old + 1 == self.old.count() && new + 1 == self.new.count();
        let is_before_a_gap = !is_last_in_both && axis.new_line(old as i32 + 1) != Some(new as i32 + 1);
        if strokes > 0 && (is_after_a_gap || is_before_a_gap) {
            return true;
        }
        strokes >= STROKES_OF_A_REWRITE && strokes * CELLS_PER_STROKE_OF_A_REWRITE > self.old.length()
    }

    fn versions(&self, old: usize, new: usize) -> Versions<'_> {
        Versions { old: self.old.line(old), new: self.new.line(new) }
    }

    /// The widest band that the budget allows, or else the narrowest.
    fn band(&self, guess: &Axis, budget: usize) -> (Band, Coverage) {
        let end = self.end();
        let affordable_pairs = budget / (self.old.length() + WORK_PER_PAIR);
        if (end.old + 1) * (end.new + 1) <= affordable_pairs {
            return (Band::along(&[LinePair { old: 0, new: 0 }, end], end.new), Coverage::EveryPair);
        }

        let old = self.old.as_bytes();
        let new = self.new.as_bytes();
        let ends = EqualEnds::of(&old, &new);
        let anchors = anchors(&old, &new, ends);
        let waypoints = if anchors.is_empty() {
            self.waypoints(ends, &self.pairs_between(ends, guess))
        } else {
            self.waypoints(ends, &anchors)
        };
        let spare_pairs = affordable_pairs.saturating_sub(Band::along(&waypoints, 0).pair_count());
        let slack = MIN_SLACK.max(spare_pairs / (2 * (end.old + 1)));
        (Band::along(&waypoints, slack), Coverage::NearAnchors { count: anchors.len() })
    }

    /// An early pair of each stretch of the axis that lies between the equal ends.
    ///
    /// It is not the very first, so that the gap before the stretch is free to move: say, past an outer wall.
    fn pairs_between(&self, ends: EqualEnds, axis: &Axis) -> Vec<LinePair> {
        let old_middle = ends.head..self.old.count() - ends.tail;
        let new_middle = ends.head..self.new.count() - ends.tail;
        let mut pairs = Vec::new();
        for stretch in axis.stretches() {
            let lines = stretch.old_lines().zip(stretch.new_lines());
            let lines_between =
                lines.filter(|(old, new)| old_middle.contains(old) && new_middle.contains(new));
            if let Some((old, new)) = lines_between.take(MIN_SLACK).last() {
                pairs.push(LinePair { old, new });
            }
        }
        pairs
    }

    /// The way from the start to the end, along the equal ends and through these pairs between them.
    fn waypoints(&self, ends: EqualEnds, middle: &[LinePair]) -> Vec<LinePair> {
        let end = self.end();
        let mut waypoints = vec![LinePair { old: 0, new: 0 }, LinePair { old: ends.head, new: ends.head }];
        waypoints.extend(middle);
        waypoints.push(LinePair { old: end.old - ends.tail, new: end.new - ends.tail });
        waypoints.push(end);
        waypoints
    }
}

/// Those of the lines that the axis drops, or pairs with a different one of the others.
fn changed_lines<'a>(lines: &[&'a [u8]], others: &[&[u8]], axis: &Axis) -> HashSet<&'a [u8]> {
    let mut changed = HashSet::new();
    for (index, &line) in (0..).zip(lines) {
        if axis.new_line(index).is_none_or(|other| others[other as usize] != line) {
            changed.insert(line);
        }
    }
    changed
}

/// Pairs as many lines after each waypoint as lie before the next in both grids.
///
/// So lines that were removed just where others were inserted count as the same lines, retyped.
fn axis_through(waypoints: &[LinePair]) -> Axis {
    let mut axis = Axis::default();
    for (from, to) in waypoints.iter().zip(&waypoints[1..]) {
        let length = (to.old - from.old).min(to.new - from.new);
        axis.push(Stretch { old_start: from.old as i32, new_start: from.new as i32, length: length as i32 });
    }
    axis
}
