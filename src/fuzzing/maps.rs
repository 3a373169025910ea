//! A map is read, checked, fixed, exported and drawn.

use std::sync::Arc;

use glam::IVec2;

use super::input::{MAP_NAME, setup_from, split_into_files};
use super::output::{assert_printable, assert_sound_in_every_format};
use super::textures::{level_of, textures_of};
use crate::check::{self, FixScope, Options, Problem};
use crate::engine::game::World;
use crate::engine::render::{Camera, Frame, Renderer, reference};
use crate::format::cub::{self, BOM, Encoding, Key, Map, Role};
use crate::format::geometry::Compass;
use crate::level::Level;
use crate::level::export::{self, TextureOptions};
use crate::level::project::Setup;

/// A round takes every fix that conflicts with no other, so a map needs only a few.
const MAX_ROUNDS_OF_FIXES: usize = 100;
const FRAME_SIZE: IVec2 = IVec2::new(19, 11);

/// The input is a map, and then a project file.
pub fn fuzz_maps(input: &[u8]) {
    let [map_file, project_file] = split_into_files(input);
    let Some(setup) = setup_from(project_file) else { return };
    let map = Map::from_bytes_in(map_file, &setup.dialect);
    let level = level_of(Arc::new(map), Arc::new(setup));
    let Level { map, report, .. } = &level;

    assert!(report.problems.is_sorted_by_key(|problem| problem.span.start));
    for problem in &report.problems {
        assert_within_the_text(problem, map);
    }
    assert_sound_in_every_format(report.problems.len(), |format| format.file(MAP_NAME, map, report));

    // No command fixes a file that it could not write back.
    if map.encoding != Encoding::Undecodable {
        assert_same_level(map, &fixed(&level, FixScope::Safe));
        fixed(&level, FixScope::SafeAndOffered);
    }
    if report.is_broken() {
        return;
    }
    if level.setup.options.allow.is_empty() {
        assert_closed(map);
    }
    assert_eq!(level.solution().is_ok(), level.proof.verdict().has_a_way_to_win());
    assert_plain_copy_is_strictly_valid(&level);
    assert_drawn_as_by_the_reference(level);
}

fn assert_within_the_text(problem: &Problem, map: &Map) {
    assert!(map.text.get(problem.span.clone()).is_some(), "{problem:?}");
    for (span, _label) in &problem.related {
        assert!(map.text.get(span.clone()).is_some(), "{problem:?}");
    }
    let Some(fix) = &problem.fix else { return };
    assert_printable(&fix.title);
    let edits = fix.edits(map);
    // This panics unless the edits are in order, apart, and between characters.
    let fixed_text = cub::apply(&map.text, &edits);
    assert_ne!(fixed_text, map.text, "the fix changes nothing: {problem:?}");
    assert_eq!(cub::apply(&fixed_text, &cub::revert(&map.text, &edits)), map.text);
}

/// Applies all fixes in the scope, which must come to an end and leave none.
fn fixed(level: &Level, scope: FixScope) -> Arc<Map> {
    if !level.report.may_have_fixes(scope) {
        return level.map.clone();
    }
    let mut round_count = 0;
    let fixed = check::apply_fixes(&level.map, |map| {
        round_count += 1;
        assert!(round_count <= MAX_ROUNDS_OF_FIXES, "the fixes never end: {:?}", map.text);
        check::find_fixes(Some(MAP_NAME), map, &textures_of(map), &level.setup.options, scope)
    });
    let after = level_of(Arc::new(level.map.with_text(fixed.text)), level.setup.clone());
    for problem in &after.report.problems {
        let is_left = problem.has_safe_fix() || scope == FixScope::SafeAndOffered && problem.fix.is_some();
        assert!(!is_left, "{problem:?} is left in {:?}", after.map.text);
    }
    if scope == FixScope::Safe && !level.report.is_broken() {
        assert!(!after.report.is_broken(), "safe fixes broke the map: {:?}", after.map.text);
    }
    after.map
}

fn assert_same_level(before: &Map, after: &Map) {
    // A second byte-order mark is read as part of the first line, and rightly goes with the first mark.
    if before.text.starts_with(&BOM.repeat(2)) {
        return;
    }
    let change = format!("safe fixes made {:?} into {:?}", before.text, after.text);
    // A remark fills cells of the grid, and it fills more of them once the cells before it are closed up.
    let has_remarks = (0..before.rows.len()).any(|y| before.remark_span(y).is_some());
    if !before.spaced || !has_remarks {
        assert!(before.grid == after.grid, "{change}");
    }
    for key in Key::ALL {
        assert_eq!(before.setting(key).is_some(), after.setting(key).is_some(), "{change}");
        assert!(before.color(key).is_none_or(|color| after.color(key) == Some(color)), "{change}");
    }
}

/// Does not use the zones that the rules rely on.
fn assert_closed(map: &Map) {
    let grid = &map.grid;
    assert_eq!(grid.spawns().count(), 1);
    for at in grid.find(grid.legend().cells_with_floor()) {
        for side in Compass::ALL {
            assert_ne!(grid.role(at + side.step()), Role::Void, "{at} lies open");
        }
    }
}

fn assert_plain_copy_is_strictly_valid(level: &Level) {
    let Ok(copy) = export::plain_copy(level, MAP_NAME, TextureOptions::default(), |_| false) else {
        assert!(!level.setup.options.allow.is_empty(), "a valid map has no plain copy");
        return;
    };
    let strict = Setup { options: Options { strict: true, ..Options::default() }, ..Setup::default() };
    let Level { map, report, .. } = level_of(Arc::new(Map::from_bytes(&copy.map.bytes)), Arc::new(strict));
    assert!(!report.is_broken(), "{:?} has {report:?}", map.text);
}

fn assert_drawn_as_by_the_reference(level: Level) {
    let mut world = World::new(Arc::new(level));
    let Some(pose) = world.player() else { return };
    world.finish_light_around(pose.position);
    let scene = world.scene();
    let camera = Camera::new(pose, FRAME_SIZE, 1.0);
    let fast =
        Frame::capture(FRAME_SIZE, |frame| Renderer::new().draw(&scene, world.clearings(), &camera, frame));
    let plain = Frame::capture(FRAME_SIZE, |frame| reference::draw(&scene, &camera, frame));
    assert!(fast == plain, "the renderer and its reference differ");
}
