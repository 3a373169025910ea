//! Merges the text above or below the rows. Each setting stands alone, so changes to neighbouring lines do not clash.

use std::collections::BTreeMap;
use std::ops::Range;

use similar::{Algorithm, DiffTag};

use super::{Conflict, changed_on_one_side};
use crate::cub::{Key, LineKind, Map};

/// These lines of the base give way to new ones.
#[derive(PartialEq)]
struct Change<'a> {
    old: Range<usize>,
    new: &'a [&'a str],
}

/// Both sides may have added one setting, in different places or spellings.
pub(super) fn repeats_a_setting(merged: &Map, mine: &Map, disk: &Map) -> bool {
    let [merged, mine, disk] = [merged, mine, disk].map(count_lines_of_each_key);
    let count_in = |counts: &BTreeMap<Key, usize>, key| counts.get(key).copied().unwrap_or(0);
    merged
        .iter()
        .any(|(key, &count)| !key.is_ignored() && count > count_in(&mine, key).max(count_in(&disk, key)))
}

fn count_lines_of_each_key(map: &Map) -> BTreeMap<Key, usize> {
    let mut counts = BTreeMap::new();
    for (_, kind) in map.lines() {
        if let LineKind::Setting(setting) = kind {
            *counts.entry(setting.key).or_default() += 1;
        }
    }
    counts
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
    if changes.windows(2).any(|pair| pair[0].old.end > pair[1].old.start) {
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
        let [base, mine, disk] =
            ["F 1\n111\n", "F 1\nDO x\n111\n", "door y\nF 1\n111\n"].map(|text| Map::parse(text.into()));
        assert_eq!(super::super::merge(&base, &mine, &disk, &[]), Err(Conflict::Unsure));
    }
}
