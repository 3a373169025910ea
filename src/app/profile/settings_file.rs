//! `settings.toml`. Users may edit it, so a change preserves its comments and other lines.

use toml_edit::{DocumentMut, Item, Value};

use super::preferences::{FIELDS_OF_VIEW, Preference, Preferences, SENSITIVITIES, Scale, VOLUMES};
use super::stored::{ParseError, Stored};

const VERSION: i64 = 1;

const VERSION_KEY: &str = "version";
const FIELD_OF_VIEW_KEY: &str = "field_of_view";
const SENSITIVITY_KEY: &str = "sensitivity";
const INVERTED_LOOK_KEY: &str = "inverted_look";
const FULL_SCREEN_KEY: &str = "full_screen";
const MINIMAP_KEY: &str = "minimap";
const VOLUME_KEY: &str = "volume";
const MUTED_KEY: &str = "muted";

#[derive(Default)]
pub struct SettingsFile {
    document: DocumentMut,
    preferences: Preferences,
    /// A warning for each number that is out of range.
    remarks: Vec<String>,
}

impl SettingsFile {
    pub fn preferences(&self) -> Preferences {
        self.preferences
    }

    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    pub fn set(&mut self, preference: Preference) {
        self.preferences.set(preference);
        let (key, value) = match preference {
            Preference::FieldOfView(degrees) => (FIELD_OF_VIEW_KEY, degrees.into()),
            Preference::Sensitivity(factor) => (SENSITIVITY_KEY, factor.into()),
            Preference::InvertedLook(is_on) => (INVERTED_LOOK_KEY, is_on.into()),
            Preference::FullScreen(is_on) => (FULL_SCREEN_KEY, is_on.into()),
            Preference::Minimap(is_on) => (MINIMAP_KEY, is_on.into()),
            Preference::Volume(percent) => (VOLUME_KEY, percent.into()),
            Preference::Muted(is_muted) => (MUTED_KEY, is_muted.into()),
        };
        self.set_value(VERSION_KEY, VERSION.into());
        self.set_value(key, value);
    }

    fn set_value(&mut self, key: &str, mut value: Value) {
        if let Some(old_value) = self.document.get(key).and_then(Item::as_value) {
            *value.decor_mut() = old_value.decor().clone();
        }
        self.document[key] = Item::Value(value);
    }

    fn read_number(&mut self, key: &str, scale: Scale) -> Result<Option<f64>, ParseError> {
        let Some(item) = self.document.get(key) else { return Ok(None) };
        let number = item.as_float().or(item.as_integer().map(|whole| whole as f64));
        let Some(number) = number.filter(|number| !number.is_nan()) else {
            return Err(ParseError::Damaged(format!("{key} must be a number")));
        };
        let (min, max) = (scale.min(), scale.max());
        let in_range = number.clamp(min, max);
        if in_range != number {
            self.remarks.push(format!("{key} must be between {min} and {max}, so {in_range} is used"));
        }
        Ok(Some(in_range))
    }

    fn read_bool(&self, key: &str) -> Result<Option<bool>, ParseError> {
        let Some(item) = self.document.get(key) else { return Ok(None) };
        match item.as_bool() {
            Some(is_on) => Ok(Some(is_on)),
            None => Err(ParseError::Damaged(format!("{key} must be true or false"))),
        }
    }
}

impl Stored for SettingsFile {
    fn parse(text: &str) -> Result<Self, ParseError> {
        let document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
            let offset = error.span().map_or(0, |span| span.start);
            let line = 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
            ParseError::Damaged(format!("line {line}: {}", error.message()))
        })?;
        // Someone who writes the file by hand may leave the version out.
        match document.get(VERSION_KEY).map_or(Some(VERSION), Item::as_integer) {
            Some(VERSION) => {}
            Some(version) if version > VERSION => return Err(ParseError::Newer),
            _ => return Err(ParseError::Damaged("invalid version".into())),
        }
        let mut file = Self { document, ..Self::default() };
        let given = [
            file.read_number(FIELD_OF_VIEW_KEY, FIELDS_OF_VIEW)?.map(Preference::FieldOfView),
            file.read_number(SENSITIVITY_KEY, SENSITIVITIES)?.map(Preference::Sensitivity),
            file.read_bool(INVERTED_LOOK_KEY)?.map(Preference::InvertedLook),
            file.read_bool(FULL_SCREEN_KEY)?.map(Preference::FullScreen),
            file.read_bool(MINIMAP_KEY)?.map(Preference::Minimap),
            file.read_number(VOLUME_KEY, VOLUMES)?.map(Preference::Volume),
            file.read_bool(MUTED_KEY)?.map(Preference::Muted),
        ];
        for preference in given.into_iter().flatten() {
            file.preferences.set(preference);
        }
        Ok(file)
    }

    fn to_text(&self) -> String {
        self.document.to_string()
    }
}
