//! `cub3d render`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::IVec2;

use super::arguments::{RuleFlags, ViewFlags};
use super::terminal::AssumptionNotes;
use super::{Failure, terminal};
use crate::app::overlay;
use crate::check::Lookup;
use crate::engine::game::World;
use crate::engine::render::{Camera, Frame, Renderer};
use crate::level::Level;
use crate::platform::files::{self, Loader, Source};

const MAX_SIDE: i32 = 16_384;
const MAX_PIXELS: i64 = 67_108_864;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  cub3d render level.cub -o view.png --size 1280x720 --at 12:5
  cub3d render level.cub -o plan.png --plan")]
pub struct Arguments {
    /// The map to draw
    map: PathBuf,
    /// The file to write; its extension picks PNG or BMP
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Draw the map from above, with its problems and the paths to its leaks; works on a broken map
    #[arg(long)]
    plan: bool,
    #[command(flatten)]
    view: ViewFlags,
    #[command(flatten)]
    rules: RuleFlags,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let output = &arguments.output;
    // A wrong extension or size is refused before any work is done.
    arguments.view.size.map_or(Ok(()), require_size_within_limits)?;
    files::image_format(output).map_err(|error| Failure::cannot_write(output.display(), &error))?;
    let source = Source::File(arguments.map.clone());
    // Declared kinds take their colours on the plan from their textures, so even that needs texels.
    let loader = Loader::for_drawing(arguments.rules.options());
    let mut inputs = vec![arguments.map.clone()];
    let level = load(&source, &loader, &mut inputs)?;
    let is_past_a_limit = level.map.oversize.is_some() || level.textures.excess.is_some();
    if is_past_a_limit || level.report.is_broken() && !arguments.plan {
        return Err(Failure::broken(&source, &level, &loader));
    }
    require_no_input_at(output, inputs.iter().map(PathBuf::as_path))?;
    if arguments.plan {
        write_plan(&source, &level, arguments)
    } else {
        write_view(level, &arguments.view, output)
    }
}

fn require_no_input_at<'a>(output: &Path, inputs: impl Iterator<Item = &'a Path>) -> Result<(), Failure> {
    if files::is_among(output, inputs) {
        let reason = format!("{} is an input of this map, and is never overwritten", output.display());
        return Err(Failure::could_not_run(reason));
    }
    Ok(())
}

fn write_plan(source: &Source, level: &Level, arguments: &Arguments) -> Result<(), Failure> {
    // The plan has no camera, but a place where nobody can stand is a mistake all the same.
    arguments.view.start(&level.map)?;
    let size = arguments.view.size.unwrap_or_else(|| overlay::poster_size(level.map.grid.size()));
    write_frame(&arguments.output, size, |frame| overlay::poster(frame, &source.label(), level))?;
    AssumptionNotes::default().print(&level.setup.assumptions);
    terminal::warn_of_unused_flags(&arguments.view.camera_flags(), "--plan");
    Ok(())
}

/// Writes the 3D view, with nothing drawn over it.
pub fn write_view(level: Level, view: &ViewFlags, output: &Path) -> Result<(), Failure> {
    require_no_input_at(output, level.textures.values().filter_map(Lookup::file))?;
    let setup = level.setup.clone();
    let mut world = World::new(Arc::new(level));
    let Some(pose) = view.start(world.map())?.or(world.player()) else {
        return Err(Failure::Broken("the map has no floor to stand on; open it with `--edit`".into()));
    };
    world.finish_light_around(pose.position);
    let size = view.size_for(world.map()).unwrap_or(crate::engine::render::DEFAULT_SIZE);
    let camera = Camera::new(pose, size, view.zoom());
    write_frame(output, size, |frame| {
        Renderer::new().draw(&world.scene(), world.clearings(), &camera, frame)
    })?;
    AssumptionNotes::default().print(&setup.assumptions);
    Ok(())
}

/// Fails if the map has errors.
pub fn load_playable(source: &Source, loader: &Loader) -> Result<Level, Failure> {
    let level = load(source, loader, &mut Vec::new())?;
    if level.report.is_broken() {
        return Err(Failure::broken(source, &level, loader));
    }
    Ok(level)
}

/// Adds to `inputs` each path that the level is read from, or would be if a file were there.
pub fn load(source: &Source, loader: &Loader, inputs: &mut Vec<PathBuf>) -> Result<Level, Failure> {
    let map = source.read().map_err(|error| Failure::cannot_read(source.label(), &error))?;
    let level = loader.load(source, Arc::new(map), inputs);
    Failure::require_good_project_file(&level)?;
    Ok(level)
}

fn require_size_within_limits(size: IVec2) -> Result<(), Failure> {
    if size.max_element() > MAX_SIDE || size.as_i64vec2().element_product() > MAX_PIXELS {
        let limit = "over the limit of 16,384 pixels a side and 67,108,864 in all";
        return Err(Failure::could_not_run(format!("--size {}x{} is {limit}", size.x, size.y)));
    }
    Ok(())
}

fn write_frame(output: &Path, size: IVec2, draw: impl FnOnce(&mut Frame)) -> Result<(), Failure> {
    require_size_within_limits(size)?;
    let pixels = Frame::capture(size, draw);
    files::save_image(output, &pixels, size).map_err(|error| Failure::cannot_write(output.display(), &error))
}
