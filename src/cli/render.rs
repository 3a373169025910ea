//! `cub3d render`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::IVec2;

use super::Failure;
use super::arguments::{Rules, View};
use crate::files::{self, Loader, Source};
use crate::game::World;
use crate::level::Level;
use crate::overlay;
use crate::render::{Camera, Frame, Renderer};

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
    view: View,
    #[command(flatten)]
    rules: Rules,
}

pub fn run(Arguments { map, output, plan, view, rules }: &Arguments) -> Result<(), Failure> {
    files::image_format(output).map_err(|error| Failure::io(output.display(), "written", &error))?;
    let source = Source::File(map.clone());
    if !plan {
        return self::view(&source, rules, view, output);
    }
    let level = load(&source, Loader::for_checking(rules.options()))?;
    if level.map.oversize.is_some() {
        return Err(Failure::broken(&source.label(), &level));
    }
    let size = view.size.unwrap_or_else(|| overlay::poster_size(level.map.grid.size()));
    write(output, size, |frame| overlay::poster(frame, &source.label(), &level))
}

/// The 3D view alone.
pub fn view(source: &Source, rules: &Rules, view: &View, output: &Path) -> Result<(), Failure> {
    let level = load(source, Loader::for_drawing(rules.options()))?;
    if level.report.has_errors() {
        return Err(Failure::broken(&source.label(), &level));
    }
    let world = World::new(Arc::new(level));
    let no_floor =
        || Failure::Broken("the map has no floor to stand on; `--edit` opens it all the same".into());
    let pose = view.start(&world.map)?.or(world.player).ok_or_else(no_floor)?;
    let camera = Camera::new(pose, view.size_for(&world.map), view.zoom());
    write(output, view.size_for(&world.map), |frame| {
        Renderer::new().draw(&world.scene(), world.clearings(), &camera, frame)
    })
}

fn load(source: &Source, loader: Loader) -> Result<Level, Failure> {
    let map = source.read().map_err(|error| Failure::io(source.label(), "read", &error))?;
    Ok(loader.level(source, Arc::new(map)))
}

fn write(output: &Path, size: IVec2, draw: impl FnOnce(&mut Frame)) -> Result<(), Failure> {
    if size.max_element() > MAX_SIDE || size.as_i64vec2().element_product() > MAX_PIXELS {
        let limit = "past the limit of 16,384 pixels a side and 67,108,864 in all";
        return Err(Failure::could_not_run(format!("--size {}x{} is {limit}", size.x, size.y)));
    }
    files::save_image(output, &Frame::capture(size, draw), size)
        .map_err(|error| Failure::io(output.display(), "written", &error))
}
