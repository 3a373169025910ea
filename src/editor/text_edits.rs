//! The edits that turn one text into another, for the history to keep in place of the whole text.

use std::collections::HashMap;

use similar::{Algorithm, DiffTag};

use super::anchors::{EqualEnds, anchors};
use crate::format::cub::Edit;

/// The line diff may compare this many pairs of lines. Past that, the edits are right but larger than they need be.
const DIFF_BUDGET: usize = 70_000_000;

/// The size of the edits goes with the change, not with the text.
pub fn text_edits(old: &str, new: &str) -> Vec<Edit> {
    let old_lines: Vec<&str> = old.split_inclusive(['\n', '\r']).collect();
    let new_lines: Vec<&str> = new.split_inclusive(['\n', '\r']).collect();
    let mut writer = EditWriter { edits: Vec::new(), offset: 0, budget: DIFF_BUDGET };
    if old_lines.len() == new_lines.len() {
        writer.replace(&old_lines, &new_lines);
        return writer.edits;
    }

    let ends = EqualEnds::of(&old_lines, &new_lines);
    writer.keep(&old_lines[..ends.head]);
    let mut old_start = ends.head;
    let mut new_start = ends.head;
    for anchor in anchors(&old_lines, &new_lines, ends) {
        writer.diff(&old_lines[old_start..anchor.old], &new_lines[new_start..anchor.new]);
        writer.keep(&old_lines[anchor.old..=anchor.old]);
        old_start = anchor.old + 1;
        new_start = anchor.new + 1;
    }
    let old_end = old_lines.len() - ends.tail;
    let new_end = new_lines.len() - ends.tail;
    writer.diff(&old_lines[old_start..old_end], &new_lines[new_start..new_end]);
    writer.edits
}

/// Takes the old text's lines in order, and says what became of each.
struct EditWriter {
    edits: Vec<Edit>,
    /// Where the next line starts in the old text.
    offset: usize,
    /// What remains of `DIFF_BUDGET`.
    budget: usize,
}

impl EditWriter {
    fn keep(&mut self, lines: &[&str]) {
        self.offset += byte_count(lines);
    }

    /// Keeps the lines that both have, if the budget allows the search for them, and replaces the rest.
    fn diff(&mut self, old: &[&str], new: &[&str]) {
        let ends = EqualEnds::of(old, new);
        self.keep(&old[..ends.head]);
        self.diff_between_equal_ends(ends.middle(old), ends.middle(new));
        self.keep(&old[old.len() - ends.tail..]);
    }

    fn diff_between_equal_ends(&mut self, old: &[&str], new: &[&str]) {
        if old.len() == new.len() || old.is_empty() || new.is_empty() {
            self.replace(old, new);
            return;
        }
        let line_count = old.len() + new.len();
        let worst_case = line_count.saturating_mul(line_count);
        if worst_case > self.budget {
            self.replace(old, new);
            return;
        }
        self.budget -= worst_case;
        let [old_numbers, new_numbers] = line_numbers([old, new]);
        for change in similar::capture_diff_slices(Algorithm::Myers, &old_numbers, &new_numbers) {
            let (tag, old_range, new_range) = change.as_tag_tuple();
            if tag == DiffTag::Equal {
                self.keep(&old[old_range]);
            } else {
                self.replace(&old[old_range], &new[new_range]);
            }
        }
    }

    /// Pairs the lines in order, so that a few changed cells make a few small edits, and adds or drops the rest.
    fn replace(&mut self, old: &[&str], new: &[&str]) {
        for (old_line, new_line) in old.iter().zip(new) {
            if old_line != new_line {
                self.edits.extend(Edit::between(self.offset, old_line, new_line));
            }
            self.offset += old_line.len();
        }
        if old.len() == new.len() {
            return;
        }
        let paired = old.len().min(new.len());
        let start = self.offset;
        self.keep(&old[paired..]);
        self.edits.push(Edit::new(start..self.offset, new[paired..].concat()));
    }
}

fn byte_count(lines: &[&str]) -> usize {
    lines.iter().map(|line| line.len()).sum()
}

/// Gives equal lines equal numbers, because long rows that differ late are slow to compare.
fn line_numbers(versions: [&[&str]; 2]) -> [Vec<usize>; 2] {
    let mut numbers_by_line = HashMap::new();
    versions.map(|lines| {
        let mut numbers = Vec::new();
        for &line in lines {
            let unused_number = numbers_by_line.len();
            numbers.push(*numbers_by_line.entry(line).or_insert(unused_number));
        }
        numbers
    })
}
