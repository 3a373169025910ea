//! The three-way merge of a project file, value by value.

use toml::{Table, Value};

use super::ProjectFile;
use super::rewrite::{dotted, rewrite};
use super::tables::{
    CAMPAIGN, EXCLUDE, PICTURE_FIELDS, ROLE, TEXTURE, USED_TEXTURE, is_kind, kinds_in, read_table, set_value,
};

/// A value that both sides changed, differently. A side that removed it is `None`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueClash {
    pub name: String,
    pub mine: Option<String>,
    pub disk: Option<String>,
}

/// Applies the changes from `base` to `mine` to the text on disk.
///
/// `keeps_mine` has the answers to the clashes that an earlier call returned, in order.
pub fn merge(
    base: &ProjectFile,
    mine: &ProjectFile,
    disk: &ProjectFile,
    keeps_mine: &[bool],
) -> Result<ProjectFile, Vec<ValueClash>> {
    if mine.text() == base.text() {
        return Ok(disk.clone());
    }
    let mut merger = Merger { keeps_mine, clashes: Vec::new() };
    let merged = if !mine.is_in_the_place_of(disk) {
        // The map has another project file now, so only the changes to this map's settings are applied.
        let [old, new] = [base, mine].map(|file| settings_seen_from(disk, file));
        let merged = disk.with_settings(&merger.merge_tables(&[], [&old, &new, &disk.settings()]));
        merged.and_then(|merged| merger.merge_project_values([base, mine, &merged]))
    } else if disk.text() == base.text() {
        disk.with_text(mine.text())
    } else {
        let [base_values, my_values, disk_values] = [base, mine, disk].map(|file| read_table(file.text()));
        disk.with_text(&rewrite(
            disk.text(),
            &merger.merge_tables(&[], [&base_values, &my_values, &disk_values]),
        ))
    };
    if merger.clashes.len() > keeps_mine.len() {
        return Err(merger.clashes);
    }
    let why = match merged {
        Ok(merged) => return Ok(merged),
        Err(why) => why,
    };
    // Each side is valid, but the two together are not.
    let name = format!("the whole file ({why})");
    let keeps_mine =
        merger.keeps_mine(ValueClash { name, mine: Some("yours".into()), disk: Some("its own".into()) });
    match disk.with_text(mine.text()) {
        _ if merger.clashes.len() > merger.keeps_mine.len() => Err(merger.clashes),
        Ok(mine) if keeps_mine => Ok(mine),
        _ => Ok(disk.clone()),
    }
}

/// The settings of `file`, with paths that start from the folder of `other`.
fn settings_seen_from(other: &ProjectFile, file: &ProjectFile) -> Table {
    let mut settings = file.settings();
    for (_, kind) in kinds_in(&mut settings) {
        for name in [TEXTURE, USED_TEXTURE] {
            if let Some(Value::String(path)) = kind.get_mut(name) {
                *path = other.path_to(&file.location.folder().join(&path));
            }
        }
    }
    settings
}

struct Merger<'a> {
    keeps_mine: &'a [bool],
    clashes: Vec<ValueClash>,
}

impl Merger<'_> {
    /// The values that belong to no map can be merged as long as the file is the same one.
    fn merge_project_values(
        &mut self,
        files @ [_, mine, disk]: [&ProjectFile; 3],
    ) -> Result<ProjectFile, String> {
        if mine.location.path != disk.location.path {
            return Ok(disk.clone());
        }
        let tables = files.map(|file| read_table(file.text()));
        let mut merged = read_table(disk.text());
        for name in [CAMPAIGN, EXCLUDE] {
            let value = self.merge_values(&[name], tables.each_ref().map(|table| table.get(name)));
            set_value(&mut merged, &[name], value);
        }
        disk.with_values(merged)
    }

    fn merge_tables(&mut self, path: &[&str], [base, mine, disk]: [&Table; 3]) -> Table {
        let mut merged = Table::new();
        for name in disk.keys().chain(mine.keys().filter(|name| !disk.contains_key(*name))) {
            let values = [base, mine, disk].map(|table| table.get(name));
            merged.extend(
                self.merge_values(&[path, &[name]].concat(), values).map(|value| (name.clone(), value)),
            );
        }
        merged
    }

    fn merge_values(&mut self, path: &[&str], values: [Option<&Value>; 3]) -> Option<Value> {
        let [base, mine, disk] = values;
        if mine == base || mine == disk {
            return disk.cloned();
        }
        if disk == base {
            return mine.cloned();
        }
        let empty = Table::new();
        let tables = values.map(|value| value.and_then(Value::as_table).unwrap_or(&empty));
        if mine.or(disk).is_some_and(Value::is_table) && (!is_kind(path) || has_separate_changes(tables)) {
            return Some(self.merge_tables(path, tables).into());
        }
        let clash = ValueClash {
            name: dotted(path),
            mine: mine.map(Value::to_string),
            disk: disk.map(Value::to_string),
        };
        if self.keeps_mine(clash) { mine.cloned() } else { disk.cloned() }
    }

    fn keeps_mine(&mut self, clash: ValueClash) -> bool {
        self.clashes.push(clash);
        self.keeps_mine.get(self.clashes.len() - 1) != Some(&false)
    }
}

/// Whether a kind can be merged field by field: it is still the same thing, and only one side changed its picture.
fn has_separate_changes([base, mine, disk]: [&Table; 3]) -> bool {
    let agree_on = |one: &Table, other: &Table, names: &[&str]| {
        names.iter().all(|&name| one.get(name) == other.get(name))
    };
    let keeps_its_role = agree_on(base, mine, &[ROLE]) && agree_on(base, disk, &[ROLE]);
    let has_one_picture = [(base, mine), (base, disk), (mine, disk)];
    keeps_its_role && has_one_picture.iter().any(|(one, other)| agree_on(one, other, &PICTURE_FIELDS))
}

#[cfg(test)]
mod tests {
    use super::*;

    const BASE: &str = "title = 'A'\n[cells]\n5 = { is = 'prop', texture = 'a.png' } # ours\n";

    /// Each side is `BASE` with one replacement.
    fn merged(mine: [&str; 2], disk: [&str; 2], keeps_mine: &[bool]) -> Result<String, Vec<String>> {
        let [base, mine, disk] = [["", ""], mine, disk]
            .map(|[old, new]| ProjectFile::default().with_text(&BASE.replace(old, new)).unwrap());
        match merge(&base, &mine, &disk, keeps_mine) {
            Ok(merged) => Ok(merged.text().into()),
            Err(clashes) => Err(clashes.into_iter().map(|clash| clash.name).collect()),
        }
    }

    #[test]
    fn changes_to_different_values_of_one_line_merge() {
        let text = merged(["a.png", "b.png"], [" } # ours", ", solid = true } # theirs"], &[]).unwrap();
        assert_eq!(
            text,
            "title = 'A'\n[cells]\n5 = { is = 'prop', texture = \"b.png\", solid = true } # theirs\n"
        );
    }

    #[test]
    fn a_clash_names_its_value_and_sets_nothing_else_aside() {
        let mine = ["'A'\n[cells]", "'B'\n[cells]\n6 = 'door'"];
        assert_eq!(merged(mine, ["'A'", "'C'"], &[]).unwrap_err(), ["title"]);
        for (keeps_mine, title) in [(true, "\"B\""), (false, "'C'")] {
            let text = merged(mine, ["'A'", "'C'"], &[keeps_mine]).unwrap();
            assert_eq!(text, BASE.replace("'A'", title) + "6 = \"door\"\n");
        }
    }

    #[test]
    fn two_kinds_or_two_pictures_are_never_mixed() {
        let new_kind =
            merged(["ours", "\n6 = { is = 'wall', texture = 'b.png' }"], ["ours", "\n6 = 'wall'"], &[]);
        assert_eq!(new_kind.unwrap_err(), ["cells.6"]);
        for disk in [[" }", ", frames = 8 }"], ["prop", "wall"], ["5 =", "# 5 ="]] {
            assert_eq!(merged(["a.png", "b.png"], disk, &[]).unwrap_err(), ["cells.5"]);
        }
    }
}
