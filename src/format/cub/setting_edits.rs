//! Edits that add, change and remove a map's settings, and leave the rest of its text alone.

use super::{BOM, Edit, Key, Line, LineKind, Map, Setting, file_spans};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this value cannot be written in a map: it has a line break or a misplaced blank, or reads as a row")]
pub struct UnwritableValue;

impl Map {
    /// The edits that give a key this value. They change only the value, or else add a line.
    pub fn set(&self, key: Key, value: &str) -> Result<Vec<Edit>, UnwritableValue> {
        let Some(setting) = self.setting(key) else {
            let line = self.setting_line(self.dialect.spelling_of(&key), value)?;
            return Ok(vec![self.adding_settings(&(line + self.line_end()))]);
        };
        self.setting_line(&self.text[setting.key_span.clone()], value)?;
        if self.text[setting.value.clone()] == *value {
            return Ok(Vec::new());
        }
        let touches_its_key = setting.value.start == setting.key_span.end;
        let separator = if touches_its_key { " " } else { "" };
        Ok(vec![Edit::new(setting.value.clone(), [separator, value].concat())])
    }

    /// The edits that give a key this picture, in place of all its frames. Numbered walls after `1` keep theirs.
    pub fn set_picture(&self, key: Key, path: &str) -> Result<Vec<Edit>, UnwritableValue> {
        let mut edits = self.set(key, path)?;
        let Some(first) = self.setting(key) else { return Ok(edits) };
        if self.dialect.numbered_walls
            && key.is_for_a_wall()
            && let [first_path, _, ..] = &first.path_spans(&self.text)[..]
        {
            // In a list, a space would end the path.
            let is_one_word = file_spans(path, 0..path.len()).len() == 1;
            return if is_one_word {
                Ok(vec![Edit::new(first_path.clone(), path)])
            } else {
                Err(UnwritableValue)
            };
        }
        if !first.repeats.is_empty() {
            edits.extend(self.unset(key).into_iter().skip(1));
        }
        Ok(edits)
    }

    /// The text of a setting, if the value would be read back from it.
    fn setting_line(&self, spelling: &str, value: &str) -> Result<String, UnwritableValue> {
        let line = format!("{spelling} {value}");
        let setting = Setting::parse_in(&line, 0..line.len(), 1, &self.dialect).ok_or(UnwritableValue)?;
        if value.contains(['\n', '\r']) || line[setting.value] != *value {
            return Err(UnwritableValue);
        }
        Ok(line)
    }

    /// The edits that remove every line with this key, so that no second one takes over.
    pub fn unset(&self, key: Key) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (line, kind) in self.lines() {
            if matches!(kind, LineKind::Setting(setting) if setting.key == key) {
                edits.push(Edit::new(line.span.start..line.next, ""));
            }
        }
        edits
    }

    /// The edit that puts whole lines after the settings above the map, or else at the top.
    pub fn adding_settings(&self, lines: &str) -> Edit {
        let Some(last_setting) = self.last_setting_above_the_map() else {
            let top = self.text.len() - self.text.trim_start_matches(BOM).len();
            return Edit::insert(top, [lines, self.line_end()].concat());
        };
        if last_setting.has_line_end() {
            return Edit::insert(last_setting.next, lines);
        }
        Edit::insert(last_setting.next, [self.line_end(), lines].concat())
    }

    pub fn last_setting_above_the_map(&self) -> Option<Line> {
        let map_start = self.rows_span().start;
        let mut last_setting = None;
        for (line, kind) in self.lines() {
            if line.span.start >= map_start {
                break;
            }
            if matches!(kind, LineKind::Setting(_)) {
                last_setting = Some(line);
            }
        }
        last_setting
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::format::cub::{Dialect, KeyMeaning, apply};

    fn set(text: &str, key: Key, value: &str) -> Result<String, UnwritableValue> {
        let dialect = Arc::new(Dialect::declaring(&[], &[("FL", KeyMeaning::Floor)]));
        Ok(apply(text, &Map::parse_in(text.into(), &dialect).set(key, value)?))
    }

    #[test]
    fn a_new_picture_replaces_every_frame_but_only_the_first_numbered_wall() {
        let with_picture = |text: &str, numbered_walls, path| {
            let declaring = Dialect::declaring(&[], &[("NO", KeyMeaning::North)]);
            let dialect = Arc::new(Dialect { numbered_walls, repeated_keys: true, ..declaring });
            Map::parse_in(text.into(), &dialect)
                .set_picture(Key::North, path)
                .map(|edits| apply(text, &edits))
        };
        let text = "NO a.png b.png\nF 1,2,3\nNO c.png\n11";
        assert_eq!(with_picture(text, false, "d.png").unwrap(), "NO d.png\nF 1,2,3\n11");
        assert_eq!(with_picture(text, true, "d.png").unwrap(), text.replace("a.png", "d.png"));
        assert_eq!(with_picture(text, true, "my d.png"), Err(UnwritableValue));
    }

    #[test]
    fn only_the_value_changes() {
        assert_eq!(set("  no\t a.png \r\n11", Key::North, "b c.png").unwrap(), "  no\t b c.png \r\n11");
        assert_eq!(set("NO./a.png", Key::North, "b.png").unwrap(), "NO b.png");
        assert_eq!(set("NO\n11", Key::North, "b.png").unwrap(), "NO b.png\n11");
    }

    #[test]
    fn a_new_line_follows_the_other_settings_in_the_dialects_spelling() {
        assert_eq!(
            set("C 1,2,3\r\n\r\n11", Key::FloorTexture, "a.png").unwrap(),
            "C 1,2,3\r\nFL a.png\r\n\r\n11"
        );
        assert_eq!(set("C 1,2,3", Key::Floor, "4,5,6").unwrap(), "C 1,2,3\nF 4,5,6\n");
        assert_eq!(set("\u{feff}11", Key::Item, "a.png").unwrap(), "\u{feff}S a.png\n\n11");
    }

    #[test]
    fn a_value_that_would_not_be_read_back_is_refused() {
        for value in ["a\n111", " a.png", "101"] {
            assert_eq!(set("S a.png", Key::Item, value), Err(UnwritableValue), "{value:?}");
            assert_eq!(set("", Key::Item, value), Err(UnwritableValue), "{value:?}");
        }
    }

    #[test]
    fn unsetting_removes_every_spelling_of_the_key() {
        let map = Map::parse("DO a.png\r\nF 1,2,3\r\ndoor b.png\r\n11".into());
        assert_eq!(apply(&map.text, &map.unset(Key::Door)), "F 1,2,3\r\n11");
    }
}
