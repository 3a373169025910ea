//! `cub3d export`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::arguments::RuleFlags;
use super::inputs::Inputs;
use super::render::{load, load_playable};
use super::terminal::AssumptionNotes;
use super::{Failure, terminal};
use crate::check::counted;
use crate::check::output::shown_path;
use crate::format::cub::WallSides;
use crate::level::export::{self, ExistingFiles, TextureFormat, TextureOptions, TextureSize};
use crate::platform::files::{self, ExportFailure, ExportOptions, ExportReport, Loader, Source};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d export level.cub -o ~/cub3D
  cub3d export maps -o ~/cub3D --wall-sides block
  cub3d export level.cub -o out --textures png --texture-size 64")]
pub struct Arguments {
    /// The map to export, or a folder of maps
    map: PathBuf,
    /// The folder that the other engine is run from; it is created if necessary
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The format of the textures
    #[arg(long, value_name = "FORMAT", value_enum, ignore_case = true, default_value_t)]
    textures: TextureFormat,
    /// The side of every texture, a power of two [default: that of the largest, rounded up]
    #[arg(long, value_name = "PIXELS")]
    texture_size: Option<TextureSize>,
    /// Which wall NO is in the other engine [default: each key keeps its texture]
    #[arg(long, value_name = "SIDES", value_enum, ignore_case = true)]
    wall_sides: Option<WallSides>,
    /// Overwrite a map with the same name, but never the original
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let loader = Loader::for_drawing(arguments.rules.options());
    if files::absolute(&arguments.map).is_dir() {
        return export_folder(arguments, &loader);
    }
    let source = Source::File(arguments.map.clone());
    let level = load_playable(&source, &loader)?;
    let name = source.file_name().unwrap_or_default();
    let report = files::export(&level, &source, &name, &arguments.output, &arguments.options())
        .map_err(describe_failure)?;
    AssumptionNotes::default().print(&level.setup.assumptions);
    let first_line =
        format!("Wrote {} and its four textures. {}", shown(&report.map_path), arguments.advice());
    print_report(&first_line, &report)
}

impl Arguments {
    fn options(&self) -> ExportOptions {
        ExportOptions {
            textures: TextureOptions {
                format: self.textures,
                size: self.texture_size,
                wall_sides: self.wall_sides,
            },
            existing_files: if self.force { ExistingFiles::Overwrite } else { ExistingFiles::Keep },
        }
    }

    fn advice(&self) -> String {
        format!("Run the engine from {}.", shown(&self.output))
    }
}

/// Each copy keeps its path within the folder. A map that cannot be exported does not stop the others.
fn export_folder(arguments: &Arguments, loader: &Loader) -> Result<(), Failure> {
    let Inputs { mut sources, failures, .. } =
        Inputs::find_included(std::slice::from_ref(&arguments.map), loader);
    if !failures.is_empty() {
        return Err(Failure::could_not_run(failures.join("; ")));
    }
    let [input, output] = [&arguments.map, &arguments.output].map(|folder| files::real_folder(folder));
    if input == output {
        return Err(Failure::could_not_run(
            "cannot export: the copies would replace the originals; choose another folder",
        ));
    }
    if output.starts_with(&input) {
        // The maps in there are the copies from an earlier run.
        sources
            .retain(|source| source.path().is_some_and(|path| !files::real_file(path).starts_with(&output)));
    }
    loader.guess_from(&sources);

    let originals: HashSet<PathBuf> =
        sources.iter().filter_map(Source::path).map(files::written_file).collect();
    let mut notes = AssumptionNotes::default();
    let mut written_count = 0;
    let mut could_not_write = false;
    for source in &sources {
        let level = load(source, loader, &mut Vec::new())?;
        let name = name_within(&arguments.map, source);
        let target = arguments.output.join(export::map_name(&name));
        let outcome = if originals.contains(&files::written_file(&target)) {
            Err(ExportFailure::IsOriginal(target))
        } else {
            files::export(&level, source, &name, &arguments.output, &arguments.options())
        };
        match outcome {
            Ok(report) => {
                written_count += 1;
                notes.print(&level.setup.assumptions);
                print_report(&format!("Wrote {}", shown(&report.map_path)), &report)?;
            }
            Err(failure) => {
                could_not_write |= !matches!(failure, ExportFailure::Unexportable(_));
                terminal::print_labelled(
                    "warning",
                    &format!("skipped {}: {}", source.label(), with_advice(&failure)),
                );
            }
        }
        loader.forget_unused_textures();
    }
    if written_count > 0 {
        terminal::print(&format!(
            "Exported {written_count} of {}. {}\n",
            counted(sources.len(), "map"),
            arguments.advice()
        ))?;
    }
    let skipped = format!("{} could not be exported", counted(sources.len() - written_count, "map"));
    if could_not_write {
        return Err(Failure::could_not_run(skipped));
    }
    if written_count < sources.len() {
        return Err(Failure::Broken(format!(
            "{skipped}. To see the errors: cub3d check {}",
            shown(&arguments.map)
        )));
    }
    Ok(())
}

/// Links are not resolved, since a linked folder would lead out of the output folder.
fn name_within(folder: &Path, source: &Source) -> String {
    let path = source.path().and_then(|path| path.strip_prefix(folder).ok()).unwrap_or(Path::new(""));
    Vec::from_iter(path.iter().map(|name| name.to_string_lossy())).join("/")
}

fn with_advice(failure: &ExportFailure) -> String {
    match failure {
        ExportFailure::Exists(_) => format!("{failure}; `--force` overwrites it"),
        _ => failure.to_string(),
    }
}

fn describe_failure(failure: ExportFailure) -> Failure {
    let message = format!("cannot export: {}", with_advice(&failure));
    match failure {
        ExportFailure::Unexportable(_) => Failure::Broken(message),
        _ => Failure::could_not_run(message),
    }
}

fn shown(path: &Path) -> String {
    shown_path(&path.display().to_string())
}

fn print_report(first_line: &str, report: &ExportReport) -> Result<(), Failure> {
    let mut text = format!("{first_line}\n");
    for change in &report.changes {
        text += &format!("  {change}\n");
    }
    terminal::print(&text)
}
