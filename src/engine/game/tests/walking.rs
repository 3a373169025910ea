use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use glam::{DVec2, IVec2};
use proptest::prelude::*;

use crate::check::{Options, Textures};
use crate::engine::game::*;
use crate::engine::render::Camera;
use crate::format::cub::{Dialect, Map, Role};
use crate::format::geometry::Compass;
use crate::level::Level;
use crate::level::project::{Lighting, Setup, Walking};
use crate::testing::{ragged_rows, seeded};

const FORWARD: Controls =
    Controls { forward: 1.0, right: 0.0, turn: 0.0, tilt: 0.0, is_running: false, is_editing: false };

fn world(rows: &str) -> World {
    world_with_kinds(rows, &[])
}

fn world_with_kinds(rows: &str, kinds: &[(char, Role)]) -> World {
    let map = Map::parse_in(rows.into(), &Arc::new(Dialect::declaring(kinds, &[])));
    World::new(Arc::new(Level::new(None, Arc::new(map), Textures::new(), &Options::default())))
}

/// Returns where the player is afterwards.
fn play_for(world: &mut World, milliseconds: u64, controls: Controls) -> DVec2 {
    for _ in 0..milliseconds / 10 {
        world.advance(Duration::from_millis(10), controls);
    }
    world.player().unwrap().position
}

const HALL: &str = "111111111\n100000001\n100000001\n100000001\n100000001\n1N0000001\n111111111";

#[test]
fn speed_goes_by_time_and_is_no_greater_on_a_diagonal() {
    let start = DVec2::new(1.5, 5.5);
    assert!(play_for(&mut world(HALL), 1000, FORWARD).abs_diff_eq(DVec2::new(1.5, 2.5), 1e-9));
    assert!(
        (play_for(&mut world(HALL), 1000, Controls { right: 1.0, ..FORWARD }).distance(start) - 3.0).abs()
            < 1e-9
    );
    assert!(
        (play_for(&mut world(HALL), 500, Controls { is_running: true, ..FORWARD }).distance(start) - 2.7)
            .abs()
            < 1e-9
    );
    let mut turning = world(HALL);
    play_for(&mut turning, 400, Controls { turn: 1.0, ..Controls::default() });
    assert!((turning.player().unwrap().heading - 1.0).abs() < 1e-9);
}

#[test]
fn the_player_slides_along_a_wall_without_catching() {
    let mut world = world(HALL);
    world.turn_player(135f64.to_radians());
    assert!(play_for(&mut world, 2000, FORWARD).abs_diff_eq(DVec2::new(1.5 + 6.0 / 2f64.sqrt(), 5.75), 1e-9));
}

#[test]
fn a_door_blocks_until_it_is_open_and_never_shuts_on_the_player() {
    let mut world = world("1111111\n1E0D001\n1111111");
    assert!((play_for(&mut world, 1000, FORWARD).x - 3.2).abs() < 1e-9);
    world.use_what_is_ahead();
    assert!((play_for(&mut world, 400, FORWARD).x - 3.2).abs() < 1e-9);
    play_for(&mut world, 200, Controls::default());
    assert!((play_for(&mut world, 80, FORWARD).x - 3.44).abs() < 1e-9);
    world.use_what_is_ahead();
    play_for(&mut world, 5000, Controls::default());
    assert_eq!(world.scene().doors[&IVec2::new(3, 1)], 1.0);

    play_for(&mut world, 400, FORWARD);
    world.turn_player(std::f64::consts::PI);
    world.use_what_is_ahead();
    assert!((play_for(&mut world, 1000, FORWARD).x - 3.8).abs() < 1e-9);
}

#[test]
fn a_walk_reports_what_happens_and_where() {
    let mut world = world("11111111\n1E0D0021\n11111111");
    world.use_what_is_ahead();
    let mut reported = Vec::new();
    for _ in 0..300 {
        let happenings = world.advance(Duration::from_millis(10), FORWARD);
        reported.extend(happenings.map(|happening| (happening.what, happening.cell.x)));
    }
    use What::*;
    assert_eq!(
        reported,
        [
            (DoorOpens, 3),
            (Footstep, 2),
            (Footstep, 4),
            (Footstep, 5),
            (ItemTaken, 6),
            (Won, 6),
            (Footstep, 6)
        ]
    );
}

#[test]
fn a_door_is_worked_only_nearby_and_in_sight() {
    for (rows, opens) in [
        ("1111111\n1E0D001\n1111111", true),
        ("1111111\n1E00D01\n1111111", false),
        ("1111111\n1E1D001\n1111111", false),
        ("1111111\n1W0D001\n1111111", false),
    ] {
        let mut world = world(rows);
        world.use_what_is_ahead();
        assert_eq!(world.are_doors_moving(), opens, "{rows}");
    }
}

#[test]
fn the_last_reachable_item_completes_the_level_and_stops_the_clock() {
    let mut world = world("11111111\n1E202121\n11111111");
    play_for(&mut world, 3000, Controls { is_editing: true, ..FORWARD });
    assert_eq!(world.progress(), Progress { taken: 0, items: 2, ..Progress::default() });
    world.restart();
    play_for(&mut world, 3000, FORWARD);
    assert!(world.progress().is_complete());
    assert!((800..=810).contains(&world.progress().clock.as_millis()));
}

#[test]
fn only_walls_doors_and_solid_props_of_a_dialect_block_the_way() {
    let stops = [
        (Role::Wall, 2.75),
        (Role::SolidProp, 2.75),
        (Role::Door, 3.2),
        (Role::Prop, 5.75),
        (Role::Item, 5.75),
        (Role::Floor, 5.75),
    ];
    for (role, stop) in stops {
        let mut world = world_with_kinds("1111111\n1E0x001\n1111111", &[('x', role)]);
        assert!((play_for(&mut world, 2000, FORWARD).x - stop).abs() < 1e-9, "{role:?}");
        assert_eq!(world.progress().taken, usize::from(role == Role::Item), "{role:?}");
    }
}

#[test]
fn a_declared_door_opens_and_sight_ends_at_it_until_then() {
    let mut world = world_with_kinds("1111111\n1EL7001\n1111111", &[('L', Role::Prop), ('7', Role::Door)]);
    let cell_in_sight = |world: &World| world.first_wall_or_door(DVec2::splat(1.5), DVec2::X).cell;
    assert_eq!(cell_in_sight(&world), IVec2::new(3, 1));
    world.use_what_is_ahead();
    assert!((play_for(&mut world, 3000, FORWARD).x - 5.75).abs() < 1e-9);
    assert_eq!(cell_in_sight(&world), IVec2::new(6, 1));
}

#[test]
fn a_player_who_is_walled_in_moves_to_the_nearest_floor() {
    let mut world = world(HALL);
    assert_eq!(
        world.replace_map(
            Arc::new(Map::parse(
                "111111111\n100000001\n111111101\n111111101\n111111101\n111100001\n111111111".into()
            )),
            |cell| cell
        ),
        EffectOnPlayer::MovedToNearestFloor
    );
    assert_eq!(world.player().unwrap().position, DVec2::new(4.5, 5.5));
}

fn lit_world(rows: &str) -> World {
    let lighting = Lighting { fog_distance: Some(6.0), ..Lighting::default() };
    let setup = Arc::new(Setup { lighting, walking: Walking::Smooth, ..Setup::default() });
    World::new(Arc::new(Level::with_setup(None, Arc::new(Map::parse(rows.into())), Textures::new(), setup)))
}

const CORRIDOR: &str = "111111111111\n1E0000000001\n111111111111";

#[test]
fn a_smooth_walk_starts_at_once_and_gathers_and_loses_speed() {
    let mut world = lit_world(CORRIDOR);
    let mut distance_in = |milliseconds, controls| {
        let start = world.player().unwrap().position;
        world.advance(Duration::from_millis(milliseconds), controls);
        (world.player().unwrap().position.distance(start) * 1e6).round() / 1e6
    };
    assert_eq!(distance_in(1, FORWARD), 0.001505);
    distance_in(149, FORWARD);
    assert_eq!(distance_in(100, FORWARD), 0.3);
    assert_eq!(distance_in(200, Controls::default()), 0.1125);
    assert_eq!(distance_in(200, Controls::default()), 0.0);
    assert!(!world.has_momentum());
}

#[test]
fn weight_does_not_depend_on_the_frame_rate() {
    let place_with_frames_of = |milliseconds| {
        let mut world = lit_world(HALL);
        let running_aside = Controls { right: 1.0, is_running: true, ..Controls::default() };
        for controls in [FORWARD, running_aside, Controls::default()] {
            for _ in 0..200 / milliseconds {
                world.advance(Duration::from_millis(milliseconds), controls);
            }
        }
        world.player().unwrap().position
    };
    for milliseconds in [8, 25, 200] {
        assert!(place_with_frames_of(milliseconds).abs_diff_eq(place_with_frames_of(1), 1e-5));
    }
}

#[test]
fn an_instant_walk_and_the_editor_have_no_weight() {
    for (mut world, is_editing) in [(world(CORRIDOR), false), (lit_world(CORRIDOR), true)] {
        assert!((play_for(&mut world, 100, Controls { is_editing, ..FORWARD }).x - 1.8).abs() < 1e-9);
        assert!(!world.has_momentum());
    }
}

#[test]
fn only_what_is_in_sight_is_explored() {
    let mut world = lit_world("111111111111\n100000000001\n111111111101\n10E0D0000001\n111111111111");
    let seen_by = |world: &mut World| {
        world.explore(&Camera::new(world.player().unwrap(), IVec2::new(800, 600), 1.0));
        let mark = |x, y| if world.has_seen(IVec2::new(x, y)) { '#' } else { '.' };
        (1..5).map(|y| (0..12).map(|x| mark(x, y)).collect()).collect::<Vec<String>>()
    };
    assert_eq!(seen_by(&mut world), ["............", ".####.......", "..###.......", ".####......."]);
    world.use_what_is_ahead();
    play_for(&mut world, 600, Controls::default());
    // The fog is whole six cells away.
    assert_eq!(seen_by(&mut world), ["............", ".#########..", "..#######...", ".#########.."]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn movement_never_enters_a_wall_or_crosses_a_seam(
        rows in ragged_rows("000011 D", 9),
        moves in prop::collection::vec((prop_oneof![(0..8).prop_map(|n| f64::from(n) * 45.0), 0.0..360.0], -1..=1i32, 1..3000u64, any::<bool>()), 1..40),
    ) {
        let mut world = world(&rows);
        prop_assume!(world.player().is_some());
        let grid = world.map().grid.clone();
        let mut room = HashSet::new();
        let mut next = vec![world.player().unwrap().cell()];
        while let Some(cell) = next.pop() {
            if grid.role(cell).is_walkable() && room.insert(cell) {
                next.extend(Compass::ALL.map(|way| cell + way.step()));
            }
        }
        for (degrees, right, milliseconds, works_door) in moves {
            world.turn_player(f64::to_radians(degrees));
            if works_door {
                world.use_what_is_ahead();
            }
            world.advance(Duration::from_millis(milliseconds), Controls { right: right.into(), is_running: true, ..FORWARD });
            let position = world.player().unwrap().position;
            for angle in (0..16).map(|sixteenth| f64::from(sixteenth) * std::f64::consts::TAU / 16.0) {
                prop_assert!(room.contains(&(position + DVec2::from_angle(angle) * 0.2).floor().as_ivec2()), "{position}");
            }
        }
    }
}
