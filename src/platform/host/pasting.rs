//! Brings the kinds of copied cells into the map that they are pasted into.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::Worker;
use crate::app::PastedKinds;
use crate::format::cub::{Key, KeyName, Legend, Map, Role};
use crate::level::project::{self, CELLS, KEYS, set_entry};
use crate::level::{Level, Texts};
use crate::platform::files::{self, CopiedKinds, Importer, PortableKind, ProjectFolder};

impl Worker {
    pub(super) fn remember_kinds_of(&mut self, text: &str, texts: Texts) {
        let copied = CopiedKinds::of(text, &self.load(texts).level, self.source());
        // If the file cannot be written, the kinds still go to the other maps of this window.
        let is_shared = self.folders.state.as_deref().is_some_and(|folder| copied.write(folder).is_ok());
        self.unshared_kinds = (!is_shared).then_some(copied);
    }

    pub(super) fn bring_kinds_of(&mut self, text: &str, texts: Texts) -> Result<PastedKinds, String> {
        let shared = self.folders.state.as_deref().and_then(CopiedKinds::read);
        let Some(copied) = shared.into_iter().chain(self.unshared_kinds.clone()).find(|it| it.are_for(text))
        else {
            return Ok(PastedKinds { texts, new_symbols: BTreeMap::new() });
        };
        let level = self.load(texts.clone()).level;
        let is_from_this_map = copied.map == files::lasting_name_of(self.source());
        let mut settings = texts.project.settings();
        let mut new_symbols = BTreeMap::new();
        let mut new_kinds = Vec::new();
        for (&symbol, kind) in &copied.kinds {
            if is_from_this_map && level.map.grid.legend().knows(symbol) {
                continue;
            }
            let new_symbol = match same_kind_in(&level, &settings, symbol, kind) {
                Some(same) => same,
                None => {
                    let is_taken = |other| other != symbol && text.contains(other);
                    let free = free_symbol(symbol, &level.map, |other| {
                        is_taken(other) || new_symbols.values().any(|&it| it == other)
                    })?;
                    new_kinds.push((free, kind));
                    free
                }
            };
            new_symbols.insert(symbol, new_symbol);
        }
        new_symbols.retain(|old, new| old != new);
        if new_kinds.is_empty() {
            return Ok(PastedKinds { texts, new_symbols });
        }

        texts.project.require_writable()?;
        let map_path = self.map_path();
        let folder = ProjectFolder::of(&map_path, &level);
        // A built-in level has no folder. Its pictures are carried when it is saved.
        let mut importer =
            self.source().path().map(|_| Importer::new(folder.top_for_writing(), &texts.project, None));
        let mut frame_lines = Vec::new();
        for (symbol, kind) in new_kinds {
            let import = |file: &PathBuf| match &mut importer {
                Some(importer) if !(file.is_absolute() && importer.is_inside(file)) => importer.import(file),
                _ => Ok(file.clone()),
            };
            let needs_its_pictures = !kind.shows_the_default || !copied.kinds.contains_key(&symbol);
            let pictures: Result<Vec<_>, _> =
                kind.pictures.iter().filter(|_| needs_its_pictures).map(import).collect();
            let mut fields = kind.fields.clone();
            match &pictures.map_err(|error| files::reason(&error))?[..] {
                [] => {}
                [picture] => {
                    _ = fields.insert(project::TEXTURE.into(), texts.project.path_to(picture).into())
                }
                // Only a setting of the map can name several files.
                frames => {
                    let key = free_key(&level.map, frame_lines.len());
                    set_entry(&mut settings, KEYS, key.as_str(), "picture".into());
                    fields.insert(project::KEY.into(), key.as_str().into());
                    frame_lines
                        .push((key, Vec::from_iter(frames.iter().map(|it| folder.path_in_the_map(it)))));
                }
            }
            set_entry(&mut settings, CELLS, &symbol.to_string(), fields.into());
        }
        let mut texts = texts.with_project(texts.project.with_settings(&settings)?);
        for (key, paths) in frame_lines {
            let edits = texts.map.set(Key::Picture(key), &paths.join(" ")).map_err(|why| why.to_string())?;
            texts.map = Arc::new(texts.map.with_edits(&edits));
        }
        Ok(PastedKinds { texts, new_symbols })
    }
}

/// The symbol of the level's kind that is the same as this one. The kind's own symbol is tried first.
fn same_kind_in(level: &Level, settings: &toml::Table, symbol: char, kind: &PortableKind) -> Option<char> {
    let legend = level.map.grid.legend();
    let mut candidates = std::iter::once(legend.kind_of(symbol)).chain(legend.kinds());
    let same = candidates.find(|other| {
        // Under `strict`, even `2` and `D` must be declared.
        let is_usable_as_it_is = matches!(other.role, Role::Item | Role::Door) && !level.setup.options.strict;
        let is_comparable = other.is_declared || is_usable_as_it_is;
        // A kind with no picture is drawn as its character, so it is the same only under the same one.
        let looks_alike = other.symbol == symbol || kind.is_standard || !kind.pictures.is_empty();
        is_comparable && looks_alike && kind.is_the_same_as(&PortableKind::of(other, level, settings))
    })?;
    Some(same.symbol)
}

/// The wanted symbol, or else another whose new meaning changes nothing in the map.
fn free_symbol(wanted: char, map: &Map, is_taken: impl Fn(char) -> bool) -> Result<char, String> {
    let rows = &map.text[map.rows_span()];
    let is_free = |&symbol: &char| {
        // A sign such as `#` could turn a comment into a row.
        let text = if symbol.is_alphanumeric() { rows } else { &map.text };
        Legend::may_declare(symbol)
            && !map.grid.legend().knows(symbol)
            && !text.contains(symbol)
            && !is_taken(symbol)
    };
    let kind = map.grid.legend().kind_of(wanted);
    let is_standard =
        !kind.is_declared && kind.symbol == wanted && matches!(kind.role, Role::Item | Role::Door);
    if is_standard && !rows.contains([wanted, wanted.to_ascii_lowercase()]) && !is_taken(wanted) {
        return Ok(wanted);
    }
    let others = Legend::SPARE_SYMBOLS.chars().chain('À'..='ƿ');
    std::iter::once(wanted).chain(others).find(is_free).ok_or("no character is free for a new kind".into())
}

fn free_key(map: &Map, keys_made: usize) -> KeyName {
    let names = (1..).map(|number| format!("PIC{number}"));
    let mut free =
        names.filter(|name| map.dialect().declared_key(name).is_none() && !map.text.contains(name));
    free.nth(keys_made).and_then(|name| KeyName::new(&name)).expect("a map has a limit on keys")
}
