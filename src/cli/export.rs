//! `cub3d export`

use std::path::PathBuf;

use super::arguments::RuleFlags;
use super::render::load_playable;
use super::terminal::AssumptionNotes;
use super::{Failure, terminal};
use crate::check::output::shown_path;
use crate::level::export::{ExistingFiles, TextureFormat, TextureOptions, TextureSize};
use crate::platform::files::{self, ExportFailure, ExportOptions, ExportReport, Loader, Source};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d export level.cub -o ~/cub3D
  cub3d export level.cub -o out --textures png --texture-size 64")]
pub struct Arguments {
    /// The map to export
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
    /// Overwrite existing files, but never the original map, its textures or those of another map
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let source = Source::File(arguments.map.clone());
    let level = load_playable(&source, &Loader::for_drawing(arguments.rules.options()))?;
    let options = ExportOptions {
        textures: TextureOptions { format: arguments.textures, size: arguments.texture_size },
        existing_files: if arguments.force { ExistingFiles::Overwrite } else { ExistingFiles::Keep },
    };
    let report = files::export(&level, &source, &arguments.output, &options).map_err(describe_failure)?;
    AssumptionNotes::default().print(&level.setup.assumptions);
    terminal::print(&describe_report(&report, arguments))
}

fn describe_failure(failure: ExportFailure) -> Failure {
    let message = format!("cannot export: {failure}");
    match failure {
        ExportFailure::Unexportable(_) => Failure::Broken(message),
        ExportFailure::Exists(_) => Failure::could_not_run(format!("{message}; `--force` overwrites it")),
        ExportFailure::IsOriginal(_) | ExportFailure::CannotWrite(..) => Failure::could_not_run(message),
    }
}

fn describe_report(report: &ExportReport, arguments: &Arguments) -> String {
    let map_path = shown_path(&report.map_path.display().to_string());
    let folder = shown_path(&arguments.output.display().to_string());
    let mut text = format!("Wrote {map_path} and its four textures. Run the engine from {folder}.\n");
    for change in &report.changes {
        text += &format!("  {change}\n");
    }
    text
}
