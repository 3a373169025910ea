//! Finds and decodes every texture of one map.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;

use super::find::{Finder, FoundFile, SearchFolders};
use super::pictures::Pictures;
use super::{Source, built_in};
use crate::check::{self, Excess, Lookup, MAX_TEXTURE_PATHS, MeasuredFile, Options, Owner, Textures};
use crate::format::cub::Map;
use crate::format::texture::Extent;

/// Looks for each path once, however many maps of a folder have it. It must not outlive one pass over some maps.
#[derive(Default)]
pub(super) struct TextureFinder {
    files: Finder,
    /// One thread looks while the others that have the same question wait.
    answers: Mutex<HashMap<Question, Arc<OnceLock<Arc<Answer>>>>>,
}

/// All that decides where a path leads.
#[derive(PartialEq, Eq, Hash)]
struct Question {
    path: String,
    map_folder: Option<PathBuf>,
    working_folder: Option<PathBuf>,
    root: Option<PathBuf>,
    is_strict: bool,
}

struct Answer {
    /// A file that has been found and measured, and may still have to be decoded.
    measured: Option<Measured>,
    lookup: OnceLock<Lookup>,
    tried_paths: Vec<PathBuf>,
}

struct Measured {
    found: FoundFile,
    real_path: PathBuf,
    extent: Extent,
}

impl Answer {
    fn settled(lookup: Lookup, tried_paths: Vec<PathBuf>) -> Self {
        Self { measured: None, lookup: lookup.into(), tried_paths }
    }

    fn measured_file(&self) -> Option<MeasuredFile<'_>> {
        let Measured { real_path, extent, .. } = self.measured.as_ref()?;
        Some(MeasuredFile { real_path, extent: *extent })
    }

    fn load(&self, pictures: &Pictures) -> &Lookup {
        self.lookup.get_or_init(|| {
            let Measured { found, real_path, .. } =
                self.measured.as_ref().expect("any other answer is settled");
            let picture = pictures.of_file(real_path);
            Lookup::Found { file: found.file.clone(), respelled: found.respelled.clone(), picture }
        })
    }
}

pub(super) struct TextureSearch<'a> {
    source: &'a Source,
    options: &'a Options,
    finder: &'a TextureFinder,
    pictures: &'a Pictures,
    /// Working these out takes a look at the disk, which most maps of a pass do not need.
    folders: OnceLock<SearchFolders<'a>>,
}

impl<'a> TextureSearch<'a> {
    pub fn new(
        source: &'a Source,
        options: &'a Options,
        finder: &'a TextureFinder,
        pictures: &'a Pictures,
    ) -> Self {
        Self { source, options, finder, pictures, folders: OnceLock::new() }
    }

    /// Adds to `tried` each path where a change would change the answer.
    pub fn textures_of(&self, map: &Map, tried: &mut Vec<PathBuf>) -> Textures {
        let paths = check::texture_paths(map);
        let path_count = paths.iter().map(|(_, paths)| paths.len()).sum();
        if path_count > MAX_TEXTURE_PATHS {
            return Textures::too_large(Excess::Paths(path_count));
        }
        let mut answers: Vec<(Owner, Vec<Arc<Answer>>)> = Vec::new();
        for (owner, paths) in paths {
            answers.push((owner, paths.iter().map(|path| self.find(path, tried)).collect()));
        }
        let files = Vec::from_iter(answers.iter().map(|(owner, answers)| {
            (*owner, answers.iter().filter_map(|answer| answer.measured_file()).collect())
        }));
        match check::owners_to_load(map, &files) {
            Ok(owners) => answers.retain(|(owner, _)| owners.contains(owner)),
            Err(excess) => return Textures::too_large(excess),
        }
        // `check` keeps no texels, and already works on several maps in parallel.
        if self.pictures.keeps_texels() {
            answers
                .par_iter()
                .flat_map(|(_, answers)| answers)
                .for_each(|answer| _ = answer.load(self.pictures));
        }
        let mut textures = Textures::new();
        for (owner, answers) in answers {
            for lookup in answers.iter().map(|answer| answer.load(self.pictures).clone()) {
                textures.add(owner, lookup);
            }
        }
        if self.pictures.keeps_texels() {
            for name in check::stand_in_files(map) {
                let path = format!("textures/{name}");
                let picture =
                    built_in::file(&path).and_then(|bytes| self.pictures.built_in(&path, bytes).ok());
                textures.stand_ins.extend(picture.map(|picture| (name, picture)));
            }
        }
        textures
    }

    pub fn look_up(&self, path: &str, tried: &mut Vec<PathBuf>) -> Lookup {
        self.find(path, tried).load(self.pictures).clone()
    }

    fn find(&self, path: &str, tried: &mut Vec<PathBuf>) -> Arc<Answer> {
        if let Source::BuiltIn(_) = self.source
            && let Some(bytes) = built_in::file(path)
        {
            let picture = self.pictures.built_in(path, bytes);
            let lookup = Lookup::Found { picture, file: path.into(), respelled: None };
            return Arc::new(Answer::settled(lookup, Vec::new()));
        }
        let question = Question {
            path: path.into(),
            map_folder: self.source.path().and_then(Path::parent).map(PathBuf::from),
            working_folder: self.options.working_folder.clone(),
            root: self.options.root.clone(),
            is_strict: self.options.strict,
        };
        let slot = self
            .finder
            .answers
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(question)
            .or_default()
            .clone();
        let answer = slot.get_or_init(|| Arc::new(self.look_on_disk(path)));
        tried.extend_from_slice(&answer.tried_paths);
        answer.clone()
    }

    fn look_on_disk(&self, path: &str) -> Answer {
        let folders = self.folders.get_or_init(|| SearchFolders::new(self.source.path(), self.options));
        let mut tried_paths = Vec::new();
        let Some(found) = self.finder.files.find(path, folders, &mut tried_paths) else {
            let hint = self.finder.files.hint(path, folders);
            return Answer::settled(
                Lookup::Missing { searched: self.describe_search(path), hint },
                tried_paths,
            );
        };
        let real_path = dunce::canonicalize(&found.file).unwrap_or_else(|_| found.file.clone());
        match self.pictures.extent_of(&real_path) {
            Ok(extent) => Answer {
                measured: Some(Measured { found, real_path, extent }),
                lookup: OnceLock::new(),
                tried_paths,
            },
            Err(fault) => {
                let FoundFile { file, respelled } = found;
                Answer::settled(Lookup::Found { file, respelled, picture: Err(fault) }, tried_paths)
            }
        }
    }

    /// The words that follow "there is no file `wall.xpm`".
    fn describe_search(&self, path: &str) -> String {
        if Path::new(path).is_absolute() {
            return String::new();
        }
        match &self.options.root {
            Some(root) if self.options.strict => format!(" in the project's root, `{}`", root.display()),
            Some(root) => {
                format!(" in the project's root, `{}`, or in {}", root.display(), self.usual_folders())
            }
            None => format!(" in {}", self.usual_folders()),
        }
    }

    fn usual_folders(&self) -> String {
        if !self.options.strict
            && let Some(map_folder) = self.source.path().and_then(Path::parent)
        {
            if map_folder == Path::new("") {
                return "the map's folder or any above it".into();
            }
            return format!("`{}`, any folder above it, or the working directory", map_folder.display());
        }
        "the working directory".into()
    }
}
