//! Writes a whole project file from the settings of its levels.

use toml::{Table, Value};

use super::pattern::heading_for;
use super::tables::{CAMPAIGN, LEVELS, MAPS, difference, table_at};
use super::{Campaign, ProjectFile};

impl ProjectFile {
    /// Takes each level's name and settings. What they all share is written once, at the top.
    pub fn with_only(&self, levels: &[(String, Table)], campaign: Option<&Campaign>) -> Result<Self, String> {
        let all_settings = levels.iter().map(|(_, settings)| settings.clone());
        let shared = all_settings.reduce(|shared, other| in_both(shared, &other)).unwrap_or_default();
        let mut file = shared.clone();
        if let Some(Campaign { title, ending, .. }) = campaign {
            let table = table_at(&mut file, &[CAMPAIGN]);
            for (name, text) in [("title", title), ("ending", ending)] {
                table.extend(text.as_deref().map(|text| (name.into(), text.into())));
            }
            table.insert(LEVELS.into(), Vec::from_iter(levels.iter().map(|(name, _)| name.as_str())).into());
        }
        for (name, settings) in levels {
            *table_at(&mut file, &[MAPS, &heading_for(name)]) = difference(&shared, settings, &[]);
        }
        self.with_values(file)
    }
}

/// An entry of a group, such as a kind, is shared whole or not at all.
fn in_both(mut one: Table, other: &Table) -> Table {
    one.retain(|name, value| match (value, other.get(name)) {
        (Value::Table(group), Some(Value::Table(other_group))) => {
            group.retain(|name, value| other_group.get(name) == Some(value));
            true
        }
        (value, other_value) => Some(&*value) == other_value,
    });
    one
}
