//! Reads and edits a campaign's list of levels.

use std::path::Path;

use toml::Value;

use super::mistake::{Mistake, quoted};
use super::parse::with_plain_line_ends;
use super::tables::{CAMPAIGN, EXCLUDE, LEVELS, MAPS, read_table, set_value, table_at};
use super::{BrokenFile, Place, ProjectFile};

/// A level's name here is its path from the file's folder, like `map_path`.
impl ProjectFile {
    pub fn level_names(&self) -> Vec<String> {
        self.project().campaign.paths().map(|path| self.path_to(path)).collect()
    }

    pub fn is_in_the_campaign(&self) -> bool {
        self.map_path.as_ref().is_some_and(|name| self.level_names().contains(name))
    }

    /// The same file, as it applies to another map.
    pub fn for_level(&self, name: &str) -> Self {
        let mut file = self.clone();
        file.map_path = Some(name.into());
        file
    }

    /// Returns a mistake for the first listed level for which `exists` is false.
    pub fn missing_level(&self, exists: impl Fn(&Path) -> bool) -> Option<BrokenFile> {
        let level = self.project().campaign.levels.iter().find(|level| !exists(&level.path))?;
        let message = format!("the level {} does not exist", quoted(&level.written));
        let help = "correct the name, or remove it from the list; a path starts from this file's folder";
        Some(BrokenFile::new(
            &self.location,
            with_plain_line_ends(self.text()),
            Mistake::new(level.span.clone(), message, help),
        ))
    }

    /// Replaces the list. A level that is already listed keeps its spelling.
    pub fn with_levels(&self, names: &[String]) -> Result<Self, String> {
        names.iter().try_for_each(|name| require_listable(name))?;
        let listed = &self.project().campaign.levels;
        let spelling_of = |name: &String| {
            let level = listed.iter().find(|level| self.path_to(&level.path) == *name);
            level.map_or(name, |level| &level.written).clone()
        };
        let list = Vec::from_iter(names.iter().map(spelling_of));
        self.with_value(Place::Project, &[CAMPAIGN, LEVELS], Some(list.into()))
    }

    /// Renames the map in the file. It keeps its settings, its section and its place in the campaign.
    pub fn with_map_renamed(&self, new_name: &str) -> Result<Self, String> {
        let renamed = self.for_level(new_name);
        let mut wanted = read_table(self.text());
        let mut text = self.text().to_owned();
        // Replacing a heading in the text keeps its place and its comments. `with_values` corrects whatever that gets wrong.
        let mut new_heading = renamed.free_heading();
        for old_heading in self.own_headings() {
            let sections = table_at(&mut wanted, &[MAPS]);
            while sections.contains_key(&new_heading) {
                new_heading.insert_str(0, "./");
            }
            let section = sections.remove(old_heading);
            set_value(sections, &[&new_heading], section);
            for old_key in [Value::from(old_heading).to_string(), format!("'{old_heading}'")] {
                text = text.replace(&old_key, &Value::from(new_heading.as_str()).to_string());
            }
        }
        let listed = &self.project().campaign.levels;
        if let Some(index) = self.level_names().iter().position(|name| self.map_path.as_ref() == Some(name)) {
            let mut list = Vec::from_iter(listed.iter().map(|level| level.written.as_str()));
            require_listable(new_name)?;
            list[index] = new_name;
            set_value(&mut wanted, &[CAMPAIGN, LEVELS], Some(list.into()));
        }
        if text != self.text() {
            self.require_writable()?;
        }
        let renamed = renamed.with_text(&text).unwrap_or(renamed).with_values(wanted)?;
        // A pattern may match only one of the two names.
        renamed.with_settings(&self.settings())
    }

    /// Returns this file with the other's campaign and exclusions, which belong to no map.
    pub fn with_project_values_of(&self, other: &Self) -> Result<Self, String> {
        let (mut file, mut other) = (read_table(self.text()), read_table(other.text()));
        for name in [CAMPAIGN, EXCLUDE] {
            set_value(&mut file, &[name], other.remove(name));
        }
        self.with_values(file)
    }
}

/// Fails if the name would be read back as that of another file.
fn require_listable(name: &str) -> Result<(), String> {
    if name.contains(['\\', char::REPLACEMENT_CHARACTER]) {
        return Err(format!("the name {} has a backslash, or is not UTF-8", quoted(name)));
    }
    Ok(())
}
