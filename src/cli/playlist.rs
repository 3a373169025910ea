//! Turns the paths that were given into the maps to play.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::Failure;
use super::inputs::{Inputs, Search};
use crate::app::Purpose;
use crate::check::{Options, counted};
use crate::platform::files::{self, Loader, Source, campaign};

#[derive(Default)]
pub struct Playlist {
    /// Never empty.
    pub sources: Vec<Source>,
    /// The maps that were named, on the command line or by a campaign. Unlike a folder's maps, they have not been checked.
    pub named_sources: Vec<Source>,
    /// Sentences about the maps of a folder that are skipped.
    pub warnings: Vec<String>,
}

impl Playlist {
    pub fn new(paths: &[PathBuf], options: &Options, purpose: Purpose) -> Result<Self, Failure> {
        let mut playlist = Self::default();
        if paths.is_empty() {
            playlist.sources = files::built_in_maps().map(Source::BuiltIn).collect();
        }
        for path in paths {
            if path.is_dir() {
                playlist.add_folder(path, options, purpose)?;
            } else {
                playlist.sources.push(Source::File(path.clone()));
                playlist.named_sources.push(Source::File(path.clone()));
            }
        }
        Ok(playlist)
    }

    /// A project's folder of maps often has some that are broken on purpose, so those do not stop the game.
    fn add_folder(&mut self, folder: &Path, options: &Options, purpose: Purpose) -> Result<(), Failure> {
        let loader = Loader::for_checking(options.clone()).for_one_pass();
        if let Some(project) = campaign::project_of_folder(folder, &loader) {
            // The editor offers to create a missing level, and can take it off the list.
            if let Some(mistake) = campaign::missing_level(&project).filter(|_| purpose == Purpose::Playing) {
                return Err(Failure::bad_project_file(&mistake));
            }
            self.sources.extend(campaign::levels(&project));
            self.named_sources.extend(campaign::levels(&project));
            return Ok(());
        }
        let (sources, failures) = maps_in_folder(folder)?;
        self.warnings.extend(failures);

        loader.guess_from(&sources);
        let verdicts: Vec<bool> =
            sources.par_iter().map(|source| can_be_opened(source, &loader, purpose)).collect();
        let Some(first_refused) = verdicts.iter().position(|&is_good| !is_good) else {
            self.sources.extend(sources);
            return Ok(());
        };
        let refused_count = verdicts.iter().filter(|&&is_good| !is_good).count();
        if refused_count == sources.len() {
            // Opening the first one prints its problems.
            self.sources.push(sources[0].clone());
            self.named_sources.push(sources[0].clone());
            return Ok(());
        }
        self.warnings.push(format!(
            "Skipped {} with errors, such as {}. For details, run `cub3d check {}`.",
            counted(refused_count, "map"),
            sources[first_refused].label(),
            folder.display()
        ));
        self.sources
            .extend(sources.into_iter().zip(verdicts).filter(|&(_, is_good)| is_good).map(|(map, _)| map));
        Ok(())
    }
}

/// The maps that could be levels, in the order of play. Also says which parts of the folder cannot be read.
pub fn maps_in_folder(folder: &Path) -> Result<(Vec<Source>, Vec<String>), Failure> {
    let Inputs { sources, failures, .. } = Inputs::search(&[folder.into()], Search::ByName);
    if sources.is_empty() {
        return Err(Failure::could_not_run(failures.join("; ")));
    }
    let mut paths = Vec::from_iter(sources.iter().filter_map(Source::path).map(PathBuf::from));
    campaign::keep_levels(&mut paths);
    Ok((paths.into_iter().map(Source::File).collect(), failures))
}

fn can_be_opened(source: &Source, loader: &Loader, purpose: Purpose) -> bool {
    let Ok(map) = source.read() else { return false };
    match purpose {
        Purpose::Editing => map.oversize.is_none(),
        Purpose::Playing => !loader.level(source, Arc::new(map)).report.is_broken(),
    }
}
