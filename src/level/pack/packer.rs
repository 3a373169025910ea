//! Makes a pack, a level at a time. Maps and settings are written afresh, so comments are left out.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use toml::{Table, Value};
use xxhash_rust::xxh3::xxh3_128;

use super::{MARK, PICTURE_FOLDER, Pack, STAND_IN, project_with};
use crate::check::{self, Lookup, Owner, StandIn};
use crate::format::cub::{self, Edit, FLOOR_SYMBOL, Kind, LineKind, WALL_SYMBOL};
use crate::format::texture::Picture;
use crate::level::Level;
use crate::level::project::{CELLS, Campaign, Lighting, TEXTURE, USED_TEXTURE, kinds_in, set_entry};

/// As text in a page this grows by a third, and browsers take no text over 512 MB.
const MAX_MIB: usize = 200;
/// File systems allow 255 bytes.
const MAX_STEM_BYTES: usize = 200;

/// Gives a picture's bytes in the format of its file. Where it gives none, the picture is packed as a PNG.
type OwnFormat = fn(&Path, &Picture) -> Option<Vec<u8>>;

pub struct Packer {
    own_format: OwnFormat,
    maps: Vec<(String, String)>,
    settings: Vec<(String, Table)>,
    pictures: BTreeMap<String, Vec<u8>>,
    names_by_file: BTreeMap<PathBuf, String>,
    names_by_hash: HashMap<u128, String>,
    /// In lower case, since some file systems ignore the case.
    taken_names: HashSet<String>,
    byte_count: usize,
}

impl Packer {
    pub fn new(own_format: OwnFormat) -> Self {
        Self {
            own_format,
            maps: Vec::new(),
            settings: Vec::new(),
            pictures: BTreeMap::new(),
            names_by_file: BTreeMap::new(),
            names_by_hash: HashMap::new(),
            taken_names: HashSet::new(),
            byte_count: 0,
        }
    }

    /// The level must have no errors. An error here is a clause for the user.
    pub fn add(&mut self, file_name: &str, level: &Level) -> Result<(), String> {
        let is_allowed = |character: char| !character.is_control() && !r#"<>:"/\|?*�"#.contains(character);
        let name = self.free_name(Path::new(file_name), cub::EXTENSION, is_allowed);
        let (text, settings) = (self.text_of(level), self.settings_of(level));
        self.byte_count += text.len();
        self.maps.push((name.clone(), text));
        self.settings.push((name, settings));
        if self.byte_count > MAX_MIB << 20 {
            return Err(format!("the maps and pictures are larger than the limit of {MAX_MIB} MiB"));
        }
        Ok(())
    }

    /// The files of the pictures that have been packed so far.
    pub fn picture_files(&self) -> impl Iterator<Item = &Path> {
        self.names_by_file.keys().map(PathBuf::as_path)
    }

    /// At least one level must have been added.
    pub fn finish(self, campaign: Option<&Campaign>) -> Result<Pack, String> {
        let project = project_with(MARK)?.with_only(&self.settings, campaign)?;
        Ok(Pack { project, maps: self.maps, pictures: self.pictures })
    }

    fn text_of(&mut self, level: &Level) -> String {
        let Level { map, textures, .. } = level;
        let mut lookups = HashMap::new();
        for (owner, paths) in check::texture_paths(map) {
            if let Owner::Setting(key) = owner {
                lookups.extend(paths.into_iter().zip(textures.frames_of(key)));
            }
        }
        let mut text = String::new();
        for (_, kind) in map.lines() {
            let LineKind::Setting(setting) = kind else { continue };
            if setting.key.is_ignored() {
                continue;
            }
            let line = setting.span();
            let mut edits = Vec::new();
            for (span, path) in setting.path_spans(&map.text).into_iter().zip(setting.paths(&map.text)) {
                let new_path = format!("./{}", self.path_for(&path, lookups.get(&path).copied()));
                edits.push(Edit::new(span.start - line.start..span.end - line.start, new_path));
            }
            text += &cub::apply(&map.text[line], &edits);
            text.push('\n');
        }
        for row in &map.rows {
            text.push('\n');
            text += &map.text[row.span.clone()];
        }
        text + "\n"
    }

    fn settings_of(&mut self, level: &Level) -> Table {
        let mut settings = level.setup.project.settings();
        let grid = &level.map.grid;
        let used_symbols: HashSet<char> = grid.rect().points().map(|cell| grid.kind(cell).symbol).collect();
        // Other cells borrow the look of the floor and the wall, and a kind's key makes a line of the map a setting.
        // A floor that a teleporter leads to is drawn as a pad.
        let is_needed = |kind: &&Kind| {
            used_symbols.contains(&kind.symbol)
                || [FLOOR_SYMBOL, WALL_SYMBOL].contains(&kind.symbol)
                || kind.key.is_some()
                || kind.behavior.leads_to.is_some_and(|symbol| used_symbols.contains(&symbol))
        };
        let (needed, unused): (Vec<&Kind>, Vec<&Kind>) = grid.legend().kinds().iter().partition(is_needed);
        for StandIn { file_name, .. } in needed.iter().filter_map(|kind| StandIn::of(kind, &level.map)) {
            if let Some(picture) = level.textures.stand_ins.get(file_name) {
                self.pictures.entry(format!("{STAND_IN}{file_name}")).or_insert_with(|| picture.to_png());
            }
        }
        if let Some(Value::Table(cells)) = settings.get_mut(CELLS) {
            cells.retain(|symbol, _| !unused.iter().any(|kind| symbol.parse() == Ok(kind.symbol)));
        }
        // Any kind of lamp makes a level lit, even one that is not placed. So does any lighting setting.
        let has_a_lamp = |kinds: &[&Kind]| kinds.iter().any(|kind| kind.light.is_some());
        if has_a_lamp(&unused) && !has_a_lamp(&needed) && level.setup.lighting == Lighting::default() {
            set_entry(&mut settings, "look", "ambient", vec![255; 3].into());
        }
        settings.remove("root");
        if level.setup.options.strict {
            settings.insert("root".into(), ".".into());
        }
        for (symbol, kind) in kinds_in(&mut settings) {
            let lookups = [level.textures.of_kind(symbol), level.textures.used_of_kind(symbol)];
            for (field, lookup) in [TEXTURE, USED_TEXTURE].into_iter().zip(lookups) {
                if let Some(Value::String(path)) = kind.get_mut(field) {
                    *path = self.path_for(&path.replace('\\', "/"), lookup);
                }
            }
        }
        settings
    }

    /// Packs the picture, and returns its path in the pack. One that is missing here is missing there too.
    fn path_for(&mut self, path: &str, lookup: Option<&Lookup>) -> String {
        let Some((file, picture)) = lookup.and_then(|lookup| lookup.file().zip(lookup.picture())) else {
            return format!("{PICTURE_FOLDER}/{}", self.free_picture_name(Path::new(path), "png"));
        };
        if let Some(name) = self.names_by_file.get(file) {
            return format!("{PICTURE_FOLDER}/{name}");
        }
        let (bytes, extension) = match (self.own_format)(file, picture).zip(file.extension()) {
            Some((bytes, extension)) => (bytes, extension.to_string_lossy()),
            None => (picture.to_png(), "png".into()),
        };
        let hash = xxh3_128(&bytes);
        if !self.names_by_hash.contains_key(&hash) {
            let name = self.free_picture_name(file, &extension);
            self.names_by_hash.insert(hash, name.clone());
            self.byte_count += bytes.len();
            self.pictures.insert(name, bytes);
        }
        let name = &self.names_by_hash[&hash];
        self.names_by_file.insert(file.into(), name.clone());
        format!("{PICTURE_FOLDER}/{name}")
    }

    /// A space or a comma would split a list of frames.
    fn free_picture_name(&mut self, like: &Path, extension: &str) -> String {
        self.free_name(like, extension, |character| character.is_alphanumeric() || "-_.".contains(character))
    }

    fn free_name(&mut self, like: &Path, extension: &str, is_allowed: fn(char) -> bool) -> String {
        let clean = |text: &str| text.replace(|character| !is_allowed(character), "_");
        let (stem, extension) =
            (clean(&like.file_stem().unwrap_or_default().to_string_lossy()), clean(extension));
        let stem = &stem[..stem.floor_char_boundary(MAX_STEM_BYTES)];
        let mut name = format!("{stem}.{extension}");
        let mut number = 1;
        while !self.taken_names.insert(name.to_lowercase()) {
            number += 1;
            name = format!("{stem}-{number}.{extension}");
        }
        name
    }
}
