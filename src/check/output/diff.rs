//! `--diff`: a map's fixes, as `patch -p0` reads them.

use similar::{ChangeTag, DiffOp};

use crate::format::cub::{printable, printable_chars};

const LINES_OF_CONTEXT: usize = 3;
/// Past this many lines in all, finding the shortest difference could take minutes.
const MAX_COMPARED_LINES: usize = 20_000;

/// The lines are split at LF alone, as `patch` splits them.
pub fn unified_diff(path: &str, old_text: &str, new_text: &str) -> String {
    let old_lines: Vec<&str> = old_text.split_inclusive('\n').collect();
    let new_lines: Vec<&str> = new_text.split_inclusive('\n').collect();
    // A tab ends a name that has spaces in it.
    let name = printable(path) + if path.contains(' ') { "\t" } else { "" };
    let mut diff = format!("--- {name}\n+++ {name}\n");
    for hunk in similar::group_diff_ops(compare(&old_lines, &new_lines), LINES_OF_CONTEXT) {
        diff += &format!("{}\n", similar::udiff::UnifiedHunkHeader::new(&hunk));
        for change in hunk.iter().flat_map(|step| step.iter_changes(&old_lines[..], &new_lines[..])) {
            push_line(&mut diff, change.tag(), change.value());
        }
    }
    diff
}

fn compare(old_lines: &[&str], new_lines: &[&str]) -> Vec<DiffOp> {
    if old_lines.len() + new_lines.len() > MAX_COMPARED_LINES {
        let (old_len, new_len) = (old_lines.len(), new_lines.len());
        return vec![DiffOp::Replace { old_index: 0, old_len, new_index: 0, new_len }];
    }
    similar::capture_diff_slices(similar::Algorithm::Myers, old_lines, new_lines)
}

/// Tabs and line ends stay. Whatever else a terminal or a CI log would act on is shown, at the cost of the patch.
fn push_line(diff: &mut String, tag: ChangeTag, line: &str) {
    let content = line.strip_suffix("\r\n").or(line.strip_suffix('\n')).unwrap_or(line);
    *diff += &tag.to_string();
    let is_a_command_to_github = tag == ChangeTag::Equal && content.trim_start().starts_with("::");
    let shown = if is_a_command_to_github { content.replacen("::", "∷", 1) } else { content.into() };
    for (character, printable) in shown.chars().zip(printable_chars(&shown)) {
        diff.push(if character == '\t' { character } else { printable });
    }
    *diff += &line[content.len()..];
    if !line.ends_with('\n') {
        *diff += "\n\\ No newline at end of file\n";
    }
}
