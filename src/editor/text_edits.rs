//! The edits that turn one text into another, for the history to keep in place of the whole text.

use similar::Algorithm;

use crate::format::cub::Edit;

/// The size of the edits grows with the change, not with the text.
pub fn text_edits(old: &str, new: &str) -> Vec<Edit> {
    let old_lines: Vec<&str> = old.split_inclusive(['\n', '\r']).collect();
    let new_lines: Vec<&str> = new.split_inclusive(['\n', '\r']).collect();
    let mut writer = EditWriter::default();
    if old_lines.len() == new_lines.len() {
        writer.replace(&old_lines, &new_lines);
        return writer.edits;
    }
    // `similar` limits its own search, so unrelated texts do not take quadratic time.
    for change in similar::capture_diff_slices(Algorithm::Patience, &old_lines, &new_lines) {
        writer.replace(&old_lines[change.old_range()], &new_lines[change.new_range()]);
    }
    writer.edits
}

/// Takes the old text's lines in order, each with what replaces it.
#[derive(Default)]
struct EditWriter {
    edits: Vec<Edit>,
    /// Where the next line starts in the old text.
    offset: usize,
}

impl EditWriter {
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
        self.offset += old[paired..].iter().map(|line| line.len()).sum::<usize>();
        self.edits.push(Edit::new(start..self.offset, new[paired..].concat()));
    }
}
