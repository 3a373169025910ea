//! `cub3d pack`

use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use super::playlist::maps_in_folder;
use super::{Failure, terminal};
use crate::check::Options;
use crate::level::export::ExistingFiles;
use crate::level::pack::PackFormat;
use crate::level::project::FILE_NAME;
use crate::platform::files::{self, Loader, PackFailure, PackOutput, Source, campaign};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d pack my-game/ -o game.html     one web page that plays the whole campaign
  cub3d pack level.cub -o level.html   the same for one map
  cub3d pack my-game/ -o tidy/         a project with only what the levels use")]
pub struct Arguments {
    /// A map, or the folder of a campaign [default: the built-in levels]
    path: Option<PathBuf>,
    /// A name that ends in .html for a web page, or else a folder
    #[arg(short, long, value_name = "PAGE_OR_FOLDER")]
    output: PathBuf,
    /// Overwrite an existing page, or write into a folder that is not empty
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let output = PackOutput {
        path: &arguments.output,
        format: format_of(&arguments.output)?,
        existing_files: if arguments.force { ExistingFiles::Overwrite } else { ExistingFiles::Keep },
    };
    let loader = Loader::for_drawing(Options::default());
    let (sources, is_campaign) = match arguments.path.as_deref() {
        None => (files::built_in_maps().map(Source::BuiltIn).collect(), true),
        Some(path) if path.is_dir() => levels_in(path, &loader)?,
        Some(path) if path.ends_with(FILE_NAME) && path.is_file() => {
            levels_in(&path.with_file_name("."), &loader)?
        }
        Some(path) => (vec![Source::File(path.into())], false),
    };
    let load = |source: &Source| {
        let level = Arc::new(loader.level(source, Arc::new(source.read()?)));
        loader.forget_unused_textures();
        Ok(level)
    };
    let report =
        files::pack(&sources, is_campaign, load, &output).map_err(|failure| describe(failure, &loader))?;
    let mut text = format!("{}. {}\n", report.headline, report.details);
    if !report.outside_pictures.is_empty() {
        text += "These pictures come from outside the project:\n";
        text.extend(report.outside_pictures.iter().map(|picture| format!("  {picture}\n")));
    }
    terminal::print(&text)
}

/// Refuses a name such as `game.zip`, which would become a folder.
fn format_of(output: &Path) -> Result<PackFormat, Failure> {
    if output.to_string_lossy().ends_with(path::is_separator) {
        return Ok(PackFormat::Folder);
    }
    let format = PackFormat::of(output);
    let extension = output.extension().unwrap_or_default().to_string_lossy();
    if format == PackFormat::Folder && extension.starts_with(char::is_alphabetic) && !output.is_dir() {
        let advice = "end it with `.html` for a web page, or with `/` for a folder";
        return Err(Failure::could_not_run(format!(
            "{} is not a name for a pack; {advice}",
            output.display()
        )));
    }
    Ok(format)
}

/// Also returns whether they are a campaign.
fn levels_in(folder: &Path, loader: &Loader) -> Result<(Vec<Source>, bool), Failure> {
    if let Some(project) = campaign::project_of_folder(folder, loader) {
        if let Some(mistake) = campaign::missing_level(&project) {
            return Err(Failure::bad_project_file(&mistake));
        }
        return Ok((campaign::levels(&project), true));
    }
    let (sources, failures) = maps_in_folder(folder)?;
    if !failures.is_empty() {
        return Err(Failure::could_not_run(failures.join("; ")));
    }
    // A campaign may have a title and an ending, and no list of levels.
    let campaign = loader.project_for(&sources[0], &mut Vec::new()).project().campaign.clone();
    let is_campaign = campaign.paths().len() == 0 && (campaign.title.is_some() || campaign.ending.is_some());
    Ok((sources, is_campaign))
}

fn describe(failure: PackFailure, loader: &Loader) -> Failure {
    match failure {
        PackFailure::HasErrors { ref map, ref level, .. } => {
            let first = Failure::require_good_project_file(level).err();
            match first.unwrap_or_else(|| Failure::broken(map, level, loader)) {
                Failure::Broken(text) => Failure::Broken(format!("{text}\nNothing was packed: {failure}.")),
                other => other,
            }
        }
        PackFailure::Exists(_) => {
            Failure::could_not_run(format!("cannot pack: {failure}; `--force` overwrites it"))
        }
        PackFailure::Other(_) => Failure::could_not_run(format!("cannot pack: {failure}")),
    }
}
