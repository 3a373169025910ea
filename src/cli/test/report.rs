//! Prints the checklist of an examination, and saves its pictures.

use std::fs;
use std::path::Path;

use serde::Serialize;

use super::{Arguments, Format};
use crate::check::output::{escape_unprintable, shown_path};
use crate::cli::failure::{COULD_NOT_RUN, HAS_ERRORS, SUCCESS};
use crate::cli::{Failure, terminal};
use crate::exam::checklist::{self, Check, Status};
use crate::exam::picture::rooms::Reading;
use crate::exam::textures;
use crate::exam::verdict::Sign;
use crate::platform::files;

/// Fields may be added to the JSON without a new version, but never renamed or removed.
const JSON_VERSION: u32 = 1;

pub struct Report {
    pub engine: EngineFacts,
    pub checks: Vec<Check>,
    /// Whether the maps name their textures as `./textures/NAME`.
    pub needs_own_textures: bool,
}

#[derive(Serialize)]
pub struct EngineFacts {
    pub accepts_by: Sign,
    pub seconds: f64,
    pub window: Option<[i32; 2]>,
    pub textures: textures::Format,
    pub texture_size: usize,
    pub wall_sides: Option<Reading>,
}

impl Report {
    /// Returns the exit status.
    pub fn publish(mut self, arguments: &Arguments) -> Result<u8, Failure> {
        for check in &mut self.checks {
            if let Err(error) = save_picture(check, &arguments.pictures) {
                let folder = arguments.pictures.display();
                terminal::print_labelled(
                    "warning",
                    &format!("{folder} cannot be written: {}", files::reason(&error)),
                );
            }
        }
        terminal::print(&match arguments.format {
            Format::Text => self.text(arguments),
            Format::Json => {
                let document = serde_json::json!({ "version": JSON_VERSION, "engine": self.engine, "checks": self.checks });
                escape_unprintable(&document.to_string()) + "\n"
            }
        })?;
        let has = |status| checklist::count(&self.checks, &[status]) > 0;
        let has_none_passed = self.checks.iter().all(|check| check.status == Status::Skipped);
        Ok(if has(Status::Failed) {
            HAS_ERRORS
        } else if has(Status::NotTested) || has_none_passed {
            COULD_NOT_RUN
        } else {
            SUCCESS
        })
    }

    fn text(&self, arguments: &Arguments) -> String {
        let EngineFacts { seconds, window, textures, .. } = self.engine;
        let habit = match (window, self.engine.accepts_by) {
            (Some([width, height]), _) => format!("opens a window of {width}x{height} in {seconds} s"),
            (None, Sign::Exits) => "exits with 0 on a good map".into(),
            (None, _) => "keeps running on a good map".into(),
        };
        let format = textures.extension().to_uppercase();
        let mut text =
            format!("The engine takes {format} textures, and {habit}.\n\n{}", checklist::text(&self.checks));
        if checklist::count(&self.checks, &[Status::Failed]) > 0 {
            text += &match &arguments.write_suite {
                Some(folder) if self.needs_own_textures => {
                    let folder = shown_path(&folder.display().to_string());
                    format!(
                        "The maps are in {folder}. Before you run one, copy the files of {folder}/textures into ./textures.\n"
                    )
                }
                Some(folder) => format!("The maps are in {}.\n", shown_path(&folder.display().to_string())),
                None if self.needs_own_textures => {
                    "To get the maps, and run one by hand, add `--write-suite suite`.\n".into()
                }
                None => format!(
                    "To get the maps, and run one by hand: cub3d test --write-suite suite{}\n",
                    self.texture_flags()
                ),
            };
        }
        text
    }

    fn texture_flags(&self) -> String {
        let mut flags = String::new();
        if self.engine.textures != textures::Format::Xpm {
            flags += &format!(" --textures {}", self.engine.textures.extension());
        }
        if self.engine.texture_size != textures::USUAL_SIZE {
            flags += &format!(" --texture-size {}", self.engine.texture_size);
        }
        flags
    }
}

/// A picture from an earlier run is removed, so that none shows a fault that is mended.
fn save_picture(check: &mut Check, folder: &Path) -> std::io::Result<()> {
    let path = folder.join(format!("check-{}.png", check.name.name()));
    let Some(comparison) = &check.comparison else {
        if fs::remove_file(&path).is_ok() {
            // This fails while the folder has other files.
            _ = fs::remove_dir(folder);
        }
        return Ok(());
    };
    let (pixels, size) = comparison.draw();
    fs::create_dir_all(folder)?;
    files::save_image(&path, &pixels, size)?;
    check.picture = Some(path.display().to_string());
    Ok(())
}
