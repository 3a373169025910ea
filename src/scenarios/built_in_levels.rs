//! The built-in levels, played from start to end with the mouse and the keys.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use glam::IVec2;

use super::game::Game;
use crate::app::Mouse;
use crate::engine::game::World;
use crate::format::cub::Role;
use crate::format::geometry::{Compass, Pose};
use crate::platform::files::built_in_maps;
use crate::testing::Folder;

const FRAME_MILLISECONDS: u64 = 16;
const MOST_FRAMES_FOR_A_CELL: u32 = 300;
/// The player turns to the next cell this far from the centre of one, which leaves room to coast.
const NEAR_ENOUGH: f64 = 0.3;
/// This need not be exact, since each frame corrects the one before.
const MOUSE_COUNTS_PER_RADIAN: f64 = 200.0;
const LONGEST_LEVEL: Duration = Duration::from_secs(180);

fn pose(game: &Game) -> Pose {
    game.app.world().player().unwrap()
}

/// The cells from the player's to the nearest item that is left.
fn route_to_the_nearest_item(world: &World) -> Option<Vec<IVec2>> {
    let start = world.player().unwrap().cell();
    let mut came_from = HashMap::from([(start, None)]);
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        if world.grid().role(cell) == Role::Item && !world.scene().taken.contains(&cell) {
            let mut route: Vec<IVec2> = std::iter::successors(Some(cell), |cell| came_from[cell]).collect();
            route.reverse();
            return Some(route);
        }
        for next in Compass::ALL.map(|direction| cell + direction.step()) {
            if world.grid().role(next).is_walkable() && !came_from.contains_key(&next) {
                came_from.insert(next, Some(cell));
                queue.push_back(next);
            }
        }
    }
    None
}

/// Steers for the cell's centre frame by frame, and opens the door there if it is one.
fn walk_to(game: &mut Game, cell: IVec2) {
    for _ in 0..MOST_FRAMES_FOR_A_CELL {
        let world = game.app.world();
        let way = cell.as_dvec2() + 0.5 - pose(game).position;
        if way.length() < NEAR_ENOUGH || world.progress().is_complete() {
            return;
        }
        let angle = pose(game).direction().angle_to(way);
        let is_shut_door = world.grid().role(cell) == Role::Door && !world.scene().doors.contains_key(&cell);
        if is_shut_door && angle.abs() < 0.1 {
            game.keys("e");
        }
        let motion = IVec2::new((angle * MOUSE_COUNTS_PER_RADIAN) as i32, 0);
        game.mouse(Mouse::Move { to: game.size / 2, motion });
        game.wait(FRAME_MILLISECONDS);
    }
    panic!("{}: stuck at {} on the way to {cell}", game.app.workspace().file_name(), pose(game).position);
}

fn collect_every_item(game: &mut Game) {
    if !game.app.has_mouse() {
        game.click(game.size / 2);
    }
    game.key_down("w");
    while !game.app.world().progress().is_complete() {
        let route =
            route_to_the_nearest_item(game.app.world()).expect("a level that is not won has an item left");
        assert!(route.len() > 1, "the item under the player is not collected");
        for &cell in &route[1..] {
            walk_to(game, cell);
        }
    }
    game.key_up("w");
}

#[test]
fn each_level_is_walked_to_its_end_and_leads_to_the_next() {
    let mut game = Game::of_built_in_levels(Folder::new());
    for name in built_in_maps() {
        assert_eq!(game.app.workspace().file_name(), name);
        assert_eq!(game.keys("Enter").app.workspace().file_name(), name, "Enter waits for the last item");
        collect_every_item(&mut game);

        let world = game.app.world();
        assert!(world.progress().is_complete(), "{name}");
        assert_eq!(world.progress().taken, world.grid().find_role(Role::Item).count(), "{name}");
        assert!(world.progress().clock < LONGEST_LEVEL, "{name}: {:?}", world.progress());
        game.wait(2000);
        assert_eq!(game.menu(), Some("card"), "{name}");
        game.keys("Enter");
    }
    assert_eq!(game.menu(), Some("ending"));
}

#[test]
fn there_are_five_levels_and_each_is_clean_and_has_a_title_and_a_goal() {
    let mut game = Game::of_built_in_levels(Folder::new());
    for name in ["1-cellar.cub", "2-dungeon.cub", "3-reactor.cub", "4-temple.cub", "5-garden.cub"] {
        assert_eq!(game.app.workspace().file_name(), name);
        assert_eq!(game.problem_rules(), [""; 0], "{name}");
        let setup = &game.app.workspace().level().setup;
        assert!(setup.title.is_some() && setup.goal.is_some(), "{name}");
        game.keys("PageDown");
    }
    assert_eq!(game.keys("PageUp").app.workspace().file_name(), "4-temple.cub", "no map follows the garden");
}
