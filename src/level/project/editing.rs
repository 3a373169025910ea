//! Edits to a project file, for one map. An error is a message for the user.

use toml::{Table, Value};

use super::ProjectFile;
use super::pattern::heading_for;
use super::rewrite::rewrite;
use super::tables::{
    ALLOW, CAMPAIGN, CELLS, EXCLUDE, INHERIT, KEYS, MAPS, PICTURE_FIELDS, difference, normalize, overlay,
    read_table, role_fields, set_value, table_at, value_at,
};
use crate::format::cub::{Kind, KindTexture};

/// Where in the file a value is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The map's own section.
    Level,
    /// The top of the file.
    Project,
}

impl ProjectFile {
    /// Returns all the settings that apply to the map, as one section.
    pub fn settings(&self) -> Table {
        let mut settings = read_table(self.text());
        let sections = settings.remove(MAPS);
        settings.remove(EXCLUDE);
        settings.remove(CAMPAIGN);
        for section in self.project().sections_for(self.map_path.as_deref()) {
            if section.declarations.inherit == Some(false) {
                settings.clear();
            }
            if let Some(Value::Table(section)) = sections.as_ref().and_then(|all| all.get(&section.heading)) {
                overlay(&mut settings, section, &[]);
            }
        }
        settings.remove(INHERIT);
        if let Some(Value::Array(rules)) = settings.get_mut(ALLOW) {
            rules.sort_by_key(Value::to_string);
            rules.dedup();
        }
        settings.retain(|_, value| value.as_array().is_none_or(|list| !list.is_empty()));
        settings
    }

    /// Returns only the values that are written in this place.
    pub fn values_in(&self, place: Place) -> Table {
        let mut file = read_table(self.text());
        if place == Place::Project {
            return file;
        }
        let mut values = Table::new();
        for heading in self.own_headings() {
            overlay(&mut values, table_at(&mut file, &[MAPS, heading]), &[]);
        }
        values
    }

    /// Writes one value, or with `None` removes it.
    pub fn with_value(&self, place: Place, path: &[&str], value: Option<Value>) -> Result<Self, String> {
        let mut file = read_table(self.text());
        if place == Place::Project {
            if self.is_shared {
                return Err(format!("{} is shared with other projects", self.location.label));
            }
            set_value(&mut file, path, value);
            return self.with_values(file);
        }
        let last_own_heading = self.own_headings().last();
        for heading in
            self.own_headings().filter(|&heading| value.is_none() || Some(heading) != last_own_heading)
        {
            set_value(table_at(&mut file, &[MAPS, heading]), path, None);
        }
        if value.is_none() {
            return self.with_values(file);
        }
        // A later section could override the map's own, and then the value needs a new one.
        let sections_after_own = self.project().sections_for(self.map_path.as_deref()).rev();
        let mut sections_after_own =
            sections_after_own.take_while(|section| Some(&*section.heading) != last_own_heading);
        let is_overridden = sections_after_own.any(|section| {
            section.declarations.inherit == Some(false)
                || value_at(table_at(&mut file, &[MAPS, &section.heading]), path).is_some()
        });
        let heading =
            last_own_heading.filter(|_| !is_overridden).map_or_else(|| self.free_heading(), String::from);
        set_value(table_at(&mut file, &[MAPS, &heading]), path, value);
        self.with_values(file)
    }

    /// The headings of the sections that are for this map alone.
    pub(super) fn own_headings(&self) -> impl Iterator<Item = &str> {
        let own_heading = heading_for(self.map_path.as_deref().unwrap_or_default());
        let headings =
            self.project().sections_for(self.map_path.as_deref()).map(|section| section.heading.as_str());
        headings.filter(move |heading| heading.trim_start_matches("./") == own_heading)
    }

    /// A heading for this map alone, which the file does not have yet.
    pub(super) fn free_heading(&self) -> String {
        let mut heading = heading_for(self.map_path.as_deref().unwrap_or_default());
        while self.project().has_heading(&heading) {
            heading.insert_str(0, "./");
        }
        heading
    }

    /// The heading of the section that declares this kind for the map, or should. `None` means the top of the file.
    fn heading_for_kind(&self, symbol: char) -> Option<String> {
        let mut sections = self.project().sections_for(self.map_path.as_deref());
        let deciding = sections.rfind(|section| {
            section.declarations.inherit == Some(false) || section.declarations.kind(symbol).is_some()
        });
        if let Some(section) = deciding {
            return Some(section.heading.clone());
        }
        let is_new = self.project().for_every_map.kind(symbol).is_none();
        let belongs_to_the_level = self.is_shared || (is_new && self.is_in_the_campaign());
        belongs_to_the_level
            .then(|| self.own_headings().last().map_or_else(|| self.free_heading(), String::from))
    }

    /// The fields of a kind that the file gives this map.
    pub fn kind_fields(&self, symbol: char) -> Option<Table> {
        value_at(&self.settings(), &[CELLS, &symbol.to_string()])?.as_table().cloned()
    }

    /// Changes a kind where it is declared, so other maps that share it change too. `None` removes it.
    ///
    /// In a campaign, a new kind belongs to the level. Elsewhere it belongs to the project.
    pub fn with_kind(&self, symbol: char, fields: Option<Table>) -> Result<Self, String> {
        self.with_kind_beside(symbol, symbol, fields)
    }

    /// Like `with_kind`, but writes in the place that declares `neighbour`.
    pub fn with_kind_beside(
        &self,
        neighbour: char,
        symbol: char,
        fields: Option<Table>,
    ) -> Result<Self, String> {
        let mut file = read_table(self.text());
        let settings = match self.heading_for_kind(neighbour) {
            Some(heading) => table_at(&mut file, &[MAPS, &heading]),
            None => &mut file,
        };
        set_value(settings, &[CELLS, &symbol.to_string()], fields.map(Value::from));
        self.with_values(file)
    }

    /// The kind's fields in the file, with the picture that `kind` has.
    pub fn fields_with_picture_of(&self, kind: &Kind) -> Table {
        let mut fields = self.kind_fields(kind.symbol).unwrap_or_else(|| role_fields(kind.role));
        let texture = match &kind.texture {
            KindTexture::File(file) => Some(self.path_to(file).into()),
            _ => None,
        };
        let key = kind.key.map(|key| key.as_str().into());
        let frames = (kind.frames > 1).then(|| kind.frames.into());
        for (name, value) in
            PICTURE_FIELDS.into_iter().zip([texture, key, frames, kind.columns.map(Value::from)])
        {
            set_value(&mut fields, &[name], value);
        }
        fields
    }

    /// Sets exactly these settings for the map, in its own section. No other map changes.
    pub fn with_settings(&self, wanted: &Table) -> Result<Self, String> {
        if let Some(heading) = self.own_headings().last() {
            let edited = self.with_section(heading, &difference(&self.settings(), wanted, &[]))?;
            if edited.settings() == *wanted {
                return Ok(edited);
            }
        }
        self.with_new_section(wanted)
    }

    /// Like `with_settings`, but leaves every section as it is: one with the map's name may be a deleted map's.
    pub fn with_new_section(&self, wanted: &Table) -> Result<Self, String> {
        let current = self.settings();
        if current == *wanted {
            return Ok(self.clone());
        }
        self.require_writable()?;
        let heading = self.free_heading();
        let edited = self.with_section(&heading, &difference(&current, wanted, &[]))?;
        if edited.settings() == *wanted {
            return Ok(edited);
        }
        let mut section = Table::from_iter([(INHERIT.into(), false.into())]);
        section.extend(wanted.clone());
        self.with_section(&heading, &section)
    }

    /// Adds back the kinds and keys of an older version, so that the map's old text stays valid.
    pub fn with_kinds_and_keys_of(&self, older: &Self) -> Result<Self, String> {
        let mut both = older.settings();
        overlay(&mut both, &self.settings(), &[]);
        let names_in = |settings: &Table| {
            [CELLS, KEYS].map(|group| settings.get(group).and_then(Value::as_table).map_or(0, Table::len))
        };
        if names_in(&both) == names_in(&self.settings()) {
            return Ok(self.clone());
        }
        if both == older.settings() { Ok(older.clone()) } else { self.with_settings(&both) }
    }

    fn with_section(&self, heading: &str, section: &Table) -> Result<Self, String> {
        let mut file = read_table(self.text());
        overlay(table_at(&mut file, &[MAPS, heading]), section, &[]);
        self.with_values(file)
    }

    pub(super) fn with_values(&self, mut file: Table) -> Result<Self, String> {
        normalize(&mut file, &[]);
        let text = rewrite(self.text(), &file);
        if text != self.text() {
            self.require_writable()?;
        }
        self.with_text(&text)
    }
}
