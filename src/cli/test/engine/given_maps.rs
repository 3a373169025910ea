//! Tests an engine on the user's own maps.

use std::path::Path;

use super::{Engine, Lab};
use crate::check::counted;
use crate::cli::test::Arguments;
use crate::cli::test::cases::Expectation;
use crate::cli::test::maps::{self, CheckedMap};
use crate::cli::{Failure, terminal};
use crate::exam::verdict::Sign;

const MISSING_TEXTURE: &str = "missing-texture";

/// Returns the exit status.
pub fn test_given_maps(arguments: &Arguments, lab: &Lab, command: &str) -> Result<u8, Failure> {
    let mut engine = Engine::new(lab, command, arguments.memory)?;
    if arguments.memory && !super::has_valgrind() {
        return Err(Failure::could_not_run("--memory needs valgrind, which is not installed"));
    }
    let maps = maps::check(arguments)?;
    let paths = |expectation| -> Vec<&Path> {
        maps.iter().filter(|map| map.expectation == expectation).map(|map| map.case.path.as_path()).collect()
    };
    let trials = engine.trial_folders(arguments.textures, arguments.texture_size())?;
    let opened = engine.calibrate(&paths(Expectation::Good), &paths(Expectation::Bad), trials)?;
    if opened.folder.is_some() {
        require_textures(&maps)?;
    }
    let sign = engine.habits.sign;
    if sign == Sign::Window {
        // The user's textures have other colours than those that walls are known by.
        engine.habits.shows_walls = false;
        engine.try_exits("calibration", &opened.path)?;
    }
    // The paths in the user's maps start from the user's folder.
    engine.habits.working_folder = None;
    let status = maps::test(&maps, arguments.format, |map| {
        Ok(Some((engine.run(&map.label, &[&map.case.path], map.expectation == Expectation::Bad)?, sign)))
    })?;
    for note in doubts(&engine, &maps, arguments.memory) {
        terminal::print_labelled("note", &note);
    }
    Ok(status)
}

fn lacks_every_texture(map: &CheckedMap) -> bool {
    !map.finds_a_texture && map.errors.iter().any(|error| error.rule == MISSING_TEXTURE)
}

/// Whether the missing textures hide what the map is meant to test.
fn is_spoilt(map: &CheckedMap) -> bool {
    let has_other_errors = map.errors.iter().any(|error| error.rule != MISSING_TEXTURE);
    lacks_every_texture(map) && (has_other_errors || map.case.expectation != Some(Expectation::Bad))
}

/// From the wrong folder, an engine refuses every map for the same wrong reason.
fn require_textures(maps: &[CheckedMap]) -> Result<(), Failure> {
    match maps.iter().find(|map| is_spoilt(map)) {
        Some(map) if !maps.iter().any(|map| map.finds_a_texture) => Err(Failure::could_not_run(format!(
            "the textures of these maps, such as {}, cannot be found from this folder. \
             Run cub3d from the folder that you run the engine from",
            map.label
        ))),
        _ => Ok(()),
    }
}

/// What the test could not see.
fn doubts(engine: &Engine, maps: &[CheckedMap], wants_memory: bool) -> Vec<String> {
    let mut notes = Vec::new();
    if engine.habits.sign == Sign::KeepsRunning {
        let reason = engine.lab.lack_of_display.as_deref().unwrap_or("the engine opened none");
        let seconds = engine.habits.limit.as_secs_f64();
        notes.push(format!(
            "no window was seen ({reason}), so a map counted as accepted after {seconds:.1} s"
        ));
    }
    if wants_memory && !engine.can_be_ended() {
        notes.push(
            "leaks after a good map were not tested, since the engine could not be made to exit".into(),
        );
    }
    let spoilt: Vec<_> =
        maps.iter().filter(|map| map.expectation == Expectation::Bad && is_spoilt(map)).collect();
    if let Some(first) = spoilt.first() {
        let count = counted(spoilt.len(), "map");
        notes.push(format!(
            "{count} may have been refused only because no texture was found, such as {}",
            first.label
        ));
    }
    notes
}
