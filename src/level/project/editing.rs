//! Edits to a project file, for one map. An error is a clause for the user.

use toml::{Table, Value};

use super::ProjectFile;
use super::pattern::heading_for;
use super::rewrite::rewrite;
use super::tables::{
    ALLOW, CAMPAIGN, CELLS, EXCLUDE, INHERIT, KEYS, MAPS, PICTURE_FIELDS, difference, overlay, read_table,
    role_fields, table_at,
};
use crate::format::cub::{Kind, KindTexture};

impl ProjectFile {
    /// All that the file says about the map, as one section.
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

    /// Declares the kind, or changes its picture where it is declared. Other maps that share the kind change too.
    pub fn with_kind(&self, kind: &Kind) -> Result<Self, String> {
        let own_heading = heading_for(self.map_path.as_deref().unwrap_or_default());
        let mut place = if self.is_shared { vec![MAPS, &own_heading] } else { Vec::new() };
        for section in self.project().sections_for(self.map_path.as_deref()) {
            let declarations = &section.declarations;
            if declarations.inherit == Some(false) || declarations.kind(kind.symbol).is_some() {
                place = vec![MAPS, &section.heading];
            }
        }
        let mut file = read_table(self.text());
        self.write_kind(table_at(&mut file, &place), kind);
        self.with_values(&file)
    }

    /// Writes a kind's picture into these settings, and its role if it is new there.
    pub fn write_kind(&self, settings: &mut Table, kind: &Kind) {
        let fields = table_at(settings, &[CELLS, &kind.symbol.to_string()]);
        if fields.is_empty() {
            *fields = role_fields(kind.role);
        }
        let texture = match &kind.texture {
            KindTexture::File(file) => Some(self.path_to(file).into()),
            _ => None,
        };
        let key = kind.key.map(|key| key.as_str().into());
        let frames = (kind.frames > 1).then(|| kind.frames.into());
        for (name, value) in
            PICTURE_FIELDS.into_iter().zip([texture, key, frames, kind.columns.map(Value::from)])
        {
            match value {
                Some(value) => fields.insert(name.into(), value),
                None => fields.remove(name),
            };
        }
    }

    /// Gives the map exactly these settings, in its own section. No other map changes.
    pub fn with_settings(&self, wanted: &Table) -> Result<Self, String> {
        let own_heading = heading_for(self.map_path.as_deref().unwrap_or_default());
        let mut sections = self.project().sections_for(self.map_path.as_deref());
        if let Some(own) = sections.rfind(|section| section.heading.trim_start_matches("./") == own_heading) {
            let edited = self.with_section(&own.heading, &difference(&self.settings(), wanted, &[]))?;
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
        let mut heading = heading_for(self.map_path.as_deref().unwrap_or_default());
        while self.project().has_heading(&heading) {
            heading.insert_str(0, "./");
        }
        let edited = self.with_section(&heading, &difference(&current, wanted, &[]))?;
        if edited.settings() == *wanted {
            return Ok(edited);
        }
        let mut section = Table::from_iter([(INHERIT.into(), false.into())]);
        section.extend(wanted.clone());
        self.with_section(&heading, &section)
    }

    /// This file with the kinds and keys of an older version kept, so that it suits the map's old text too.
    pub fn keeping_those_of(&self, older: &Self) -> Result<Self, String> {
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
        self.with_values(&file)
    }

    fn with_values(&self, file: &Table) -> Result<Self, String> {
        let text = rewrite(self.text(), file);
        if text != self.text() {
            self.require_writable()?;
        }
        self.with_text(&text)
    }
}
