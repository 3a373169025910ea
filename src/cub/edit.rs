//! Changes to a text. Painting, fixing and reloading all come down to these.

use super::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::new(at..at, text)
    }

    /// The edits that turn `old`, which starts at `offset`, into `new`, and leave out what is the same.
    pub fn between(offset: usize, old: &str, new: &str) -> Vec<Self> {
        /// An edit takes about this much memory, so a shorter stretch of equal text is not worth a split.
        const WORTH_A_SPLIT: usize = 48;
        if old.len() == new.len() && old.is_ascii() && new.is_ascii() {
            let mut spans: Vec<Span> = Vec::new();
            for at in (0..old.len()).filter(|&at| old.as_bytes()[at] != new.as_bytes()[at]) {
                match spans.last_mut() {
                    Some(span) if at - span.end < WORTH_A_SPLIT => span.end = at + 1,
                    _ => spans.push(at..at + 1),
                }
            }
            return spans
                .into_iter()
                .map(|span| Self::new(offset + span.start..offset + span.end, &new[span]))
                .collect();
        }
        let head = same_length(old.chars(), new.chars());
        let tail = same_length(old[head..].chars().rev(), new[head..].chars().rev());
        let edit = Self::new(offset + head..offset + old.len() - tail, &new[head..new.len() - tail]);
        if old == new { Vec::new() } else { vec![edit] }
    }
}

fn same_length(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
    old.zip(new).take_while(|(a, b)| a == b).map(|(c, _)| c.len_utf8()).sum()
}

/// The edits are in order and do not overlap.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let mut result =
        String::with_capacity(text.len() + edits.iter().map(|edit| edit.text.len()).sum::<usize>());
    let mut done = 0;
    for edit in edits {
        result.push_str(&text[done..edit.span.start]);
        result.push_str(&edit.text);
        done = edit.span.end;
    }
    result + &text[done..]
}

/// The edits that turn `apply(text, edits)` back into `text`.
pub fn revert(text: &str, edits: &[Edit]) -> Vec<Edit> {
    let (mut added, mut removed) = (0, 0);
    let undo = |edit: &Edit| {
        let start = edit.span.start + added - removed;
        added += edit.text.len();
        removed += edit.span.len();
        Edit::new(start..start + edit.text.len(), &text[edit.span.clone()])
    };
    edits.iter().map(undo).collect()
}
