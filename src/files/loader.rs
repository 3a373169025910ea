//! Turns a map into a level: finds and decodes its textures, and has it checked.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::find::{Finder, FoundFile, SearchFolders};
use super::pictures::{Pictures, Texels};
use super::{Source, built_in};
use crate::check::{self, Lookup, Options, Textures};
use crate::cub::Map;
use crate::level::Level;

pub struct Loader {
    pub options: Options,
    pictures: Arc<Pictures>,
    /// A finder never lists a folder twice, so only a loader made for one pass keeps one from map to map.
    shared_finder: Option<Finder>,
}

impl Loader {
    pub fn for_drawing(options: Options) -> Self {
        Self::new(options, Texels::Keep)
    }

    /// Decodes every texture in full, but keeps no texels.
    pub fn for_checking(options: Options) -> Self {
        Self::new(options, Texels::Discard)
    }

    fn new(options: Options, texels: Texels) -> Self {
        Self { options, pictures: Arc::new(Pictures::new(texels)), shared_finder: None }
    }

    /// A loader for one pass over many maps. It lists each folder once, so it may miss a file that comes later.
    pub fn for_one_pass(&self) -> Self {
        Self {
            options: self.options.clone(),
            pictures: self.pictures.clone(),
            shared_finder: Some(Finder::default()),
        }
    }

    pub fn level(&self, source: &Source, map: Arc<Map>) -> Level {
        let textures = self.textures(source, &map, &mut Vec::new());
        self.assemble(source, map, textures)
    }

    pub fn assemble(&self, source: &Source, map: Arc<Map>, textures: Textures) -> Level {
        Level::new(source.file_name().as_deref(), map, textures, &self.options)
    }

    /// Looks up each texture that the map names. Adds to `tried` each path where a change would change the answer.
    pub fn textures(&self, source: &Source, map: &Map, tried: &mut Vec<PathBuf>) -> Textures {
        let own_finder = Finder::default();
        let finder = self.shared_finder.as_ref().unwrap_or(&own_finder);
        let folders = SearchFolders::new(source.path(), &self.options);
        let mut textures = Textures::new();
        for setting in &map.settings {
            if let Some(path) = setting.path(&map.text) {
                textures.insert(setting.key, self.look_up(&path, source, finder, &folders, tried));
            }
        }
        textures
    }

    fn look_up(
        &self,
        path: &str,
        source: &Source,
        finder: &Finder,
        folders: &SearchFolders,
        tried: &mut Vec<PathBuf>,
    ) -> Lookup {
        if let Source::BuiltIn(_) = source
            && let Some(bytes) = built_in::file(path)
        {
            let picture = self.pictures.built_in(path, bytes);
            return Lookup::Found { picture, file: path.into(), respelled: None };
        }
        match finder.find(path, folders, tried) {
            Some(FoundFile { file, respelled }) => {
                Lookup::Found { picture: self.pictures.of_file(&file), file, respelled }
            }
            None => {
                let searched = self.describe_search(path, source);
                Lookup::Missing { searched, hint: finder.hint(path, folders) }
            }
        }
    }

    /// The words that follow "there is no file `wall.xpm`".
    fn describe_search(&self, path: &str, source: &Source) -> String {
        if Path::new(path).is_absolute() {
            return String::new();
        }
        if !self.options.strict
            && let Some(map_folder) = source.path().and_then(Path::parent)
        {
            if map_folder == Path::new("") {
                return " in the map's folder or any above it".into();
            }
            return format!(" in `{}`, any folder above it, or the working directory", map_folder.display());
        }
        " in the working directory".into()
    }

    /// The text with every safe fix applied, and the number of those fixes.
    pub fn fixed(&self, source: &Source, text: String) -> (String, usize) {
        check::apply_safe_fixes(text, |text| self.level(source, Arc::new(Map::parse(text.into()))).report)
    }

    pub fn forget_unused_textures(&self) {
        self.pictures.forget_unused();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Hint;
    use crate::cub::Key;
    use crate::testing::{Folder, xpm};

    #[test]
    fn a_loader_that_is_kept_sees_a_folder_change_at_once() {
        let folder = Folder::new();
        let source = Source::File(folder.path("a.cub"));
        let map = Map::parse("NO granite.xpm".into());
        let loader = Loader::for_checking(Options::default());
        let north = |loader: &Loader| loader.textures(&source, &map, &mut Vec::new())[&Key::North].clone();

        assert!(matches!(north(&loader), Lookup::Missing { hint: None, .. }));
        assert!(matches!(north(&loader.for_one_pass()), Lookup::Missing { hint: None, .. }));
        folder.write("granit.xpm", xpm(0));
        for lookup in [north(&loader), north(&loader.for_one_pass())] {
            assert!(matches!(lookup, Lookup::Missing { hint: Some(Hint::Near(_)), .. }));
        }
        folder.write("Granite.xpm", xpm(0));
        for lookup in [north(&loader), north(&loader.for_one_pass())] {
            assert!(matches!(lookup, Lookup::Found { respelled: Some(_), .. }));
        }
    }
}
