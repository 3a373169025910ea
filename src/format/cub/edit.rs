//! Changes to a text. Painting, fixing and reloading all come down to these.

use super::Span;

/// An edit takes about this much memory, so a shorter stretch of equal text is not worth a second edit.
const BYTES_WORTH_A_SPLIT: usize = 48;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<String>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(offset: usize, text: impl Into<String>) -> Self {
        Self::new(offset..offset, text)
    }

    /// The edits that turn `old`, which starts at `offset`, into `new`, and leave out what is the same.
    pub fn between(offset: usize, old: &str, new: &str) -> Vec<Self> {
        if old == new {
            return Vec::new();
        }
        if old.len() == new.len() && old.is_ascii() && new.is_ascii() {
            let to_edit = |span: Span| Self::new(offset + span.start..offset + span.end, &new[span]);
            return differing_spans(old.as_bytes(), new.as_bytes()).into_iter().map(to_edit).collect();
        }
        let prefix = length_in_common(old.chars(), new.chars());
        let suffix = length_in_common(old[prefix..].chars().rev(), new[prefix..].chars().rev());
        vec![Self::new(offset + prefix..offset + old.len() - suffix, &new[prefix..new.len() - suffix])]
    }
}

/// The two texts have one length.
fn differing_spans(old: &[u8], new: &[u8]) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for (offset, (old_byte, new_byte)) in old.iter().zip(new).enumerate() {
        if old_byte == new_byte {
            continue;
        }
        match spans.last_mut() {
            Some(span) if offset - span.end < BYTES_WORTH_A_SPLIT => span.end = offset + 1,
            _ => spans.push(offset..offset + 1),
        }
    }
    spans
}

/// The length in bytes of the characters that both start with.
fn length_in_common(old: impl Iterator<Item = char>, new: impl Iterator<Item = char>) -> usize {
    let equal_pairs = old.zip(new).take_while(|(old, new)| old == new);
    equal_pairs.map(|(character, _)| character.len_utf8()).sum()
}

/// The edits must be in order, and must not overlap.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let added_length: usize = edits.iter().map(|edit| edit.text.len()).sum();
    let mut result = String::with_capacity(text.len() + added_length);
    let mut copied_up_to = 0;
    for edit in edits {
        result.push_str(&text[copied_up_to..edit.span.start]);
        result.push_str(&edit.text);
        copied_up_to = edit.span.end;
    }
    result.push_str(&text[copied_up_to..]);
    result
}

/// The edits that turn `apply(text, edits)` back into `text`.
pub fn revert(text: &str, edits: &[Edit]) -> Vec<Edit> {
    let mut reverting_edits = Vec::with_capacity(edits.len());
    let mut added_length = 0;
    let mut removed_length = 0;
    for edit in edits {
        let start = edit.span.start + added_length - removed_length;
        reverting_edits.push(Edit::new(start..start + edit.text.len(), &text[edit.span.clone()]));
        added_length += edit.text.len();
        removed_length += edit.span.len();
    }
    reverting_edits
}
