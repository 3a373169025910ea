//! Declares kinds that come from elsewhere: with pasted cells, or from the library.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::Worker;
use crate::app::PastedKinds;
use crate::editor::kinds;
use crate::format::cub::{Key, KeyName, Legend, Map, Role};
use crate::level::project::{self, CELLS, KEYS, set_entry};
use crate::level::{Level, Texts, library};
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
        let mut kinds = copied.kinds;
        if copied.map == files::lasting_name_of(self.source()) {
            kinds.retain(|&symbol, _| !texts.map.grid.legend().knows(symbol));
        }
        self.declare_kinds(&kinds, text, texts)
    }

    pub(super) fn add_library_entry(
        &mut self,
        entry: &library::Entry,
        texts: Texts,
    ) -> Result<(Texts, Vec<char>), String> {
        let added = kinds::from_library(entry, &texts.map)?;
        let symbols = Vec::from_iter(added.iter().map(|(symbol, ..)| *symbol));
        let portable =
            |(symbol, entry, fields)| (symbol, PortableKind { fields, ..PortableKind::from_library(entry) });
        let kinds = BTreeMap::from_iter(added.into_iter().map(portable));
        let PastedKinds { texts, new_symbols } =
            self.declare_kinds(&kinds, &String::from_iter(&symbols), texts)?;
        Ok((texts, symbols.iter().map(|symbol| *new_symbols.get(symbol).unwrap_or(symbol)).collect()))
    }

    /// Declares the missing kinds in the level's own section. No kind is moved to a symbol that occurs in `text`.
    fn declare_kinds(
        &mut self,
        kinds: &BTreeMap<char, PortableKind>,
        text: &str,
        texts: Texts,
    ) -> Result<PastedKinds, String> {
        let level = self.load(texts.clone()).level;
        let mut settings = texts.project.settings();
        let mut new_symbols = BTreeMap::new();
        let mut new_kinds = Vec::new();
        for (&symbol, kind) in kinds {
            // A teleporter's target must be the only cell of its kind, so these are never shared.
            let is_linked =
                kind.leads_to().is_some() || kinds.values().any(|other| other.leads_to() == Some(symbol));
            let new_symbol = match same_kind_in(&level, &settings, symbol, kind).filter(|_| !is_linked) {
                Some(same) => same,
                None => {
                    let is_taken =
                        |other| other != symbol && (text.contains(other) || kinds.contains_key(&other));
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
            let mut import = |file: &PathBuf| match &mut importer {
                Some(importer) if !(file.is_absolute() && importer.is_inside(file)) => {
                    folder.existing_copy_of(file).map_or_else(|| importer.import(file, None), Ok)
                }
                _ => Ok(file.clone()),
            };
            let needs_its_pictures = !kind.shows_the_default || !kinds.contains_key(&symbol);
            let pictures: Result<Vec<_>, _> =
                kind.pictures.iter().filter(|_| needs_its_pictures).map(&mut import).collect();
            let mut fields = kind.fields.clone();
            if let Some(file) = &kind.used_picture {
                let file = import(file).map_err(|error| files::reason(&error))?;
                fields.insert(project::USED_TEXTURE.into(), texts.project.path_to(&file).into());
            }
            if let Some(target) = kind.leads_to().and_then(|target| new_symbols.get(&target)) {
                fields.insert(project::LEADS_TO.into(), target.to_string().into());
            }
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

/// Finds an identical kind in the level, and returns its symbol. The kind's own symbol is tried first.
fn same_kind_in(level: &Level, settings: &toml::Table, symbol: char, kind: &PortableKind) -> Option<char> {
    let legend = level.map.grid.legend();
    let mut candidates = std::iter::once(legend.kind_of(symbol)).chain(legend.kinds());
    let same = candidates.find(|other| {
        // Under `strict`, even `2` and `D` must be declared.
        let is_usable_as_it_is = matches!(other.role, Role::Item | Role::Door) && !level.setup.options.strict;
        let is_comparable = other.is_declared || is_usable_as_it_is;
        // A kind's character chooses its stand-in, so one with no picture is the same only under the same character.
        let looks_alike =
            other.symbol == symbol || other.behavior.secret || kind.is_standard || !kind.pictures.is_empty();
        is_comparable && looks_alike && kind.is_the_same_as(&PortableKind::of(other, level, settings))
    })?;
    Some(same.symbol)
}

/// Returns the wanted symbol, or else another that can be declared without changing the map.
fn free_symbol(wanted: char, map: &Map, is_taken: impl Fn(char) -> bool) -> Result<char, String> {
    let rows = &map.text[map.rows_span()];
    let kind = map.grid.legend().kind_of(wanted);
    let is_standard =
        !kind.is_declared && kind.symbol == wanted && matches!(kind.role, Role::Item | Role::Door);
    if is_standard && !rows.contains([wanted, wanted.to_ascii_lowercase()]) && !is_taken(wanted) {
        return Ok(wanted);
    }
    let others = Legend::SPARE_SYMBOLS.chars().chain('À'..='ƿ');
    kinds::free_symbol([wanted].into_iter().chain(others).filter(|&symbol| !is_taken(symbol)), map)
}

fn free_key(map: &Map, keys_made: usize) -> KeyName {
    let names = (1..).map(|number| format!("PIC{number}"));
    let mut free =
        names.filter(|name| map.dialect().declared_key(name).is_none() && !map.text.contains(name));
    free.nth(keys_made).and_then(|name| KeyName::new(&name)).expect("a map has a limit on keys")
}
