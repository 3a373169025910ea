//! The names in one folder, sorted so that finding a similar name does not get slower as the folder grows.

use std::cmp::Ordering;
use std::ops::Range;
use std::path::Path;

use super::has_image_extension;

/// In a folder of up to this many names, a mistyped name is compared with them all.
const MAX_COMPARED_IN_FULL: usize = 256;
/// In a larger folder it is compared with this many on each side of where it would be sorted.
const NEIGHBOURS: usize = 16;
/// A typo is one letter that is added, dropped, changed, or swapped with the next.
const MAX_TYPOS: usize = 3;
const LETTERS_PER_TYPO: usize = 3;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Name {
    lower_case: String,
    on_disk: String,
}

pub struct Listing {
    /// The names are sorted, so those that start alike are neighbours.
    names: Vec<Name>,
    /// Indices into `names`, sorted so that names that end alike are neighbours.
    by_ending: Vec<usize>,
}

impl Listing {
    pub fn new(names: Vec<String>) -> Self {
        let mut names: Vec<Name> =
            names.into_iter().map(|on_disk| Name { lower_case: on_disk.to_lowercase(), on_disk }).collect();
        names.sort_unstable();
        let mut by_ending: Vec<usize> = (0..names.len()).collect();
        by_ending.sort_by(|&one, &other| compare_endings(&names[one].lower_case, &names[other].lower_case));
        Self { names, by_ending }
    }

    pub fn contains(&self, name: &str) -> bool {
        self.names.binary_search(&Name { lower_case: name.to_lowercase(), on_disk: name.into() }).is_ok()
    }

    pub fn same_but_for_case(&self, wanted: &str) -> Option<&str> {
        let wanted = wanted.to_lowercase();
        let name = self.names.get(self.sorted_position(&wanted))?;
        if name.lower_case == wanted { Some(&name.on_disk) } else { None }
    }

    /// The name that is the fewest typos away, if there is one within a few.
    pub fn most_similar(&self, wanted: &str) -> Option<&str> {
        let wanted = wanted.to_lowercase();
        let mut similar_names = Vec::new();
        for name in self.candidates(&wanted) {
            if let Some(typos) = count_typos(&wanted, &name.lower_case) {
                similar_names.push((typos, name.on_disk.as_str()));
            }
        }
        similar_names.into_iter().min().map(|(_, name)| name)
    }

    /// A typo leaves either the start of a name or its end much as it was, so both orders are searched.
    fn candidates(&self, wanted: &str) -> Vec<&Name> {
        if self.names.len() <= MAX_COMPARED_IN_FULL {
            return self.names.iter().collect();
        }
        let mut candidates = Vec::from_iter(&self.names[self.neighbours(self.sorted_position(wanted))]);
        let ends_earlier = |&index: &usize| compare_endings(&self.names[index].lower_case, wanted).is_lt();
        for &index in &self.by_ending[self.neighbours(self.by_ending.partition_point(ends_earlier))] {
            candidates.push(&self.names[index]);
        }
        candidates
    }

    fn sorted_position(&self, lower_case: &str) -> usize {
        self.names.partition_point(|name| name.lower_case.as_str() < lower_case)
    }

    fn neighbours(&self, position: usize) -> Range<usize> {
        position.saturating_sub(NEIGHBOURS)..self.names.len().min(position + NEIGHBOURS)
    }
}

fn compare_endings(one: &str, other: &str) -> Ordering {
    one.bytes().rev().cmp(other.bytes().rev())
}

/// How many typos lie between two names, if they are few. Another image's extension counts as one.
fn count_typos(wanted: &str, name: &str) -> Option<usize> {
    let wanted_stem = Path::new(wanted).file_stem();
    let stem_length = wanted_stem.map_or(0, |stem| stem.len());
    let allowed_typos = (stem_length / LETTERS_PER_TYPO).min(MAX_TYPOS);
    // Comparing the lengths first spares most of the slow comparisons.
    if wanted.chars().count().abs_diff(name.chars().count()) <= allowed_typos {
        let typos = strsim::osa_distance(wanted, name);
        if typos <= allowed_typos {
            return Some(typos);
        }
    }
    let name = Path::new(name);
    if name.file_stem() == wanted_stem && has_image_extension(name) { Some(1) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_typo_anywhere_in_a_name_is_found_among_many_with_few_comparisons() {
        let mut names = vec!["Sandstone.xpm".to_owned()];
        for number in 0..5000 {
            names.push(format!("map-{number}.cub"));
            names.push(format!("wall-{number}.xpm"));
        }
        let listing = Listing::new(names);
        for wanted in ["zandstone.xpm", "andstone.xpm", "sandtsone.xpm", "sandstone.xp", "sandstone.png"] {
            assert_eq!(listing.most_similar(wanted), Some("Sandstone.xpm"), "{wanted}");
            assert!(listing.candidates(wanted).len() <= 4 * NEIGHBOURS);
        }
        assert_eq!(listing.most_similar("granite.xpm"), None);
    }
}
