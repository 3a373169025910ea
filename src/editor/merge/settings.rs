//! Merges the text above or below the rows. Each setting stands alone, so changes to neighbouring lines do not clash.

use std::ops::Range;

use similar::{Algorithm, DiffTag};

use super::{Conflict, changed_on_one_side};

/// These lines of the base give way to new ones.
#[derive(PartialEq)]
struct Change<'a> {
    old: Range<usize>,
    new: &'a [&'a str],
}

impl Change<'_> {
    /// `next` starts no earlier than this one does.
    fn clashes_with(&self, next: &Self) -> bool {
        let key_of = |line: &&str| line.split_whitespace().next().map(str::to_uppercase);
        let both_add_here = self.old.is_empty() && self.old == next.old;
        let add_one_key = || {
            self.new
                .iter()
                .filter_map(key_of)
                .any(|key| next.new.iter().filter_map(key_of).any(|other| other == key))
        };
        self.old.end > next.old.start || (both_add_here && add_one_key())
    }
}

pub(super) fn merge_settings(base: &str, mine: &str, disk: &str) -> Result<String, Conflict> {
    if let Some(text) = changed_on_one_side(base, mine, disk) {
        return Ok(text.into());
    }
    let [base, mine, disk]: [Vec<&str>; 3] =
        [base, mine, disk].map(|text| text.split_inclusive('\n').collect());
    let mut changes = changes_between(&base, &disk);
    changes.extend(changes_between(&base, &mine));
    changes.sort_by_key(|change| (change.old.start, change.old.end));
    changes.dedup();
    if changes.windows(2).any(|pair| pair[0].clashes_with(&pair[1])) {
        return Err(Conflict::Unsure);
    }
    let mut merged: Vec<&str> = Vec::new();
    let mut copied_up_to = 0;
    for change in changes {
        merged.extend(&base[copied_up_to..change.old.start]);
        merged.extend(change.new);
        copied_up_to = change.old.end;
    }
    merged.extend(&base[copied_up_to..]);
    Ok(merged.concat())
}

fn changes_between<'a>(base: &[&'a str], side: &'a [&'a str]) -> Vec<Change<'a>> {
    let mut changes = Vec::new();
    for operation in similar::capture_diff_slices(Algorithm::Myers, base, side) {
        let (tag, old, new) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            continue;
        }
        if old.len() != new.len() {
            changes.push(Change { old, new: &side[new] });
            continue;
        }
        for (old_line, new_line) in old.zip(new) {
            changes.push(Change { old: old_line..old_line + 1, new: &side[new_line..=new_line] });
        }
    }
    changes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Lines are written with `/` after each.
    fn merged(mine: &str, disk: &str) -> Option<String> {
        let [base, mine, disk] = ["NO a/SO a/F 1/", mine, disk].map(|text| text.replace('/', "\n"));
        Some(merge_settings(&base, &mine, &disk).ok()?.replace('\n', "/"))
    }

    #[test]
    fn changes_to_different_settings_merge_however_near_they_are() {
        assert_eq!(merged("NO b/SO a/F 1/", "NO a/SO c/F 1/").unwrap(), "NO b/SO c/F 1/");
        assert_eq!(merged("NO b/SO b/F 1/", "NO a/SO b/F 2/").unwrap(), "NO b/SO b/F 2/");
        assert_eq!(merged("NO a/SO a/F 1/FT x/", "NO a/SO a/F 2/").unwrap(), "NO a/SO a/F 2/FT x/");
        assert_eq!(merged("NO a/SO a/F 1/FT x/", "NO a/SO a/F 1/CT y/").unwrap(), "NO a/SO a/F 1/CT y/FT x/");
        assert_eq!(merged("NO a/F 1/", "NO c/SO a/F 1/").unwrap(), "NO c/F 1/");
    }

    #[test]
    fn two_values_for_one_setting_are_for_the_user_to_settle() {
        assert_eq!(merged("NO b/SO a/F 1/", "NO c/SO a/F 1/"), None);
        assert_eq!(merged("SO a/F 1/", "NO c/SO a/F 1/"), None);
        assert_eq!(merged("NO a/SO a/F 1/FT x/", "NO a/SO a/F 1/ft y/"), None);
    }
}
