//! The game agrees with the proof, on random levels. `--nocapture` shows what the cases covered.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::f64::consts::TAU;
use std::time::Duration;

use glam::{DVec2, IVec2};
use proptest::prelude::*;
use proptest::test_runner::TestRunner;

use super::{KINDS, level_in};
use crate::check::Verdict;
use crate::engine::game::{Autopilot, Controls, What, World};
use crate::format::cub::Role;
use crate::format::geometry::Compass;
use crate::testing::seeded;

/// Open halls, mazes, and maps that are crowded with locks and teleporters.
const MIXTURES: [&str; 4] = [
    "000000000000000000000000000001112DBGTLi",
    "000000000000000011111111DDBGHI%gLlp2o",
    "0000000000111BBGGHITTVQPLlk",
    "000000000000111TTTTBB",
];
/// One column is of these, so that most solutions have something to get past.
const BARRIER: &str = "111111BGHITTD%L";
/// A level has each of these at most once.
const RARE_SYMBOLS: &str = "tUuvqkKLp2";

#[derive(Debug)]
struct Case {
    rows: String,
    walking: &'static str,
}

impl Case {
    fn world(&self) -> World {
        World::new(level_in(&format!("walking = '{}'\n{KINDS}", self.walking), &self.rows))
    }
}

fn symbols(choices: &str, count: usize) -> impl Strategy<Value = Vec<char>> + use<> {
    prop::collection::vec(prop::sample::select(Vec::from_iter(choices.chars())), count)
}

fn cases() -> impl Strategy<Value = Case> {
    (3..10usize, 2..8usize, prop::sample::select(&MIXTURES[..])).prop_flat_map(|(width, height, mixture)| {
        let place = 0..width * height;
        let cells = (symbols(mixture, width * height), symbols(BARRIER, height), symbols("XZY2", 1));
        let rare_places =
            prop::collection::vec(prop::option::weighted(0.7, place.clone()), RARE_SYMBOLS.len());
        let walking = prop::sample::select(&["instant", "smooth"][..]);
        (cells, (rare_places, place.clone(), place), walking).prop_map(move |(cells, places, walking)| {
            let ((mut cells, barrier, goal), (rare_places, goal_place, spawn)) = (cells, places);
            for (row, symbol) in cells.chunks_mut(width).zip(barrier) {
                row[width / 2] = symbol;
            }
            for (symbol, place) in RARE_SYMBOLS.chars().zip(rare_places) {
                place.inspect(|&place| cells[place] = symbol);
            }
            cells[goal_place] = goal[0];
            cells[spawn] = 'N';
            let rows =
                String::from_iter(cells.chunks(width).map(|row| format!("11{}1/", String::from_iter(row))));
            let wall = "1".repeat(width + 3);
            Case { rows: format!("{wall}/{rows}{wall}"), walking }
        })
    })
}

#[derive(Default)]
struct Counts(RefCell<BTreeMap<&'static str, u32>>);

impl Counts {
    fn add(&self, name: &'static str) {
        *self.0.borrow_mut().entry(name).or_default() += 1;
    }

    fn assert_covers(&self, names: &[&str]) {
        let counts = self.0.borrow();
        println!("{counts:?}");
        assert!(names.iter().all(|name| counts.get(name) >= Some(&5)), "{counts:?}");
    }
}

#[test]
fn each_solution_wins_at_any_frame_rate() {
    let counts = Counts::default();
    let result = TestRunner::new(seeded(200)).run(&cases(), |case| {
        let mut world = case.world();
        let level = world.level().clone();
        let Ok(solution) = level.solution() else { return Ok(()) };
        counts.add("solutions");
        for frames_per_second in [3, 20, 240] {
            let frame = Duration::from_secs(1) / frames_per_second;
            let mut autopilot = Autopilot::start(&mut world).unwrap();
            let mut frames_left =
                frames_per_second as usize * 3 * (solution.path.len() + solution.steps.len());
            while let Some(next) = autopilot.steer(&world, frame).filter(|_| frames_left > 0) {
                frames_left -= 1;
                if next.uses {
                    world.use_what_is_ahead();
                }
                for happening in world.advance(frame, next.controls).filter(|_| frames_per_second == 20) {
                    count_happening(&counts, happening.what);
                }
            }
            prop_assert!(world.progress().is_complete(), "{frames_per_second} fps: {:?}", world.player());
        }
        Ok(())
    });
    result.unwrap();
    counts.assert_covers(&["solutions", "teleports", "switches", "doors"]);
}

fn count_happening(counts: &Counts, what: What) {
    match what {
        What::Teleported => counts.add("teleports"),
        What::SwitchUsed => counts.add("switches"),
        What::DoorOpens => counts.add("doors"),
        What::Refused(_) => counts.add("refusals"),
        What::Won => counts.add("wins"),
        _ => {}
    }
}

/// The cells that can be walked to with no teleport. It reads the kinds, and not the proof's tables.
fn room_around(start: IVec2, world: &World, tokens: &HashSet<String>) -> HashSet<IVec2> {
    let grid = world.grid();
    let mut room = HashSet::from([start]);
    let mut next = vec![start];
    while let Some(cell) = next.pop() {
        for neighbour in Compass::ALL.map(|way| cell + way.step()) {
            let kind = grid.kind(neighbour);
            let is_locked =
                kind.role == Role::Door && !kind.behavior.needs.iter().all(|it| tokens.contains(it));
            let teleports = kind.behavior.leads_to.is_some_and(|target| {
                grid.cells().iter().filter(|&&cell| cell == grid.legend().cell_of(target)).count() == 1
            });
            if kind.role.is_walkable() && !is_locked && !teleports && room.insert(neighbour) {
                next.push(neighbour);
            }
        }
    }
    room
}

/// One frame. The player turns to a corner of their cell, or else by an angle, and runs.
#[derive(Clone, Debug)]
struct RandomMove {
    corner: Option<[bool; 2]>,
    turn: f64,
    right: i32,
    uses: bool,
    milliseconds: u64,
}

fn random_moves() -> impl Strategy<Value = Vec<RandomMove>> {
    let turn = prop_oneof![
        Just(0.0),
        Just(0.0),
        (0..8).prop_map(|eighths| f64::from(eighths) * TAU / 8.0),
        0.0..TAU
    ];
    let milliseconds = prop::sample::select(&[4, 50, 50, 120, 250, 900][..]);
    let right = prop::sample::select(&[0, 0, 0, 1, -1][..]);
    let parts = (prop::option::weighted(0.25, any::<[bool; 2]>()), turn, right, any::<bool>(), milliseconds);
    let one = parts.prop_map(|(corner, turn, right, uses, milliseconds)| RandomMove {
        corner,
        turn,
        right,
        uses,
        milliseconds,
    });
    prop::collection::vec(one, 200)
}

#[test]
fn random_play_passes_no_lock_or_teleporter_and_wins_no_unwinnable_level() {
    let counts = Counts::default();
    let result = TestRunner::new(seeded(150)).run(&(cases(), random_moves()), |(case, moves)| {
        let mut world = case.world();
        let is_unwinnable = matches!(world.level().proof.verdict(), Verdict::Unwinnable(_));
        counts.add(if is_unwinnable { "unwinnable levels" } else { "other levels" });
        let mut tokens = HashSet::new();
        let mut last_cell = world.player().unwrap().cell();
        for RandomMove { corner, turn, right, uses, milliseconds } in moves {
            let player = world.player().unwrap();
            let way_to = |[x, y]: [bool; 2]| {
                player.position.floor() + DVec2::new(x.into(), y.into()) - player.position
            };
            let way = corner.and_then(|corner| way_to(corner).try_normalize());
            world.turn_player(way.map_or(turn, |way| player.direction().angle_to(way)));
            if uses {
                world.use_what_is_ahead();
            }
            let controls =
                Controls { forward: 1.0, right: right.into(), is_running: true, ..Controls::default() };
            for happening in Vec::from_iter(world.advance(Duration::from_millis(milliseconds), controls)) {
                count_happening(&counts, happening.what);
                let room = room_around(last_cell, &world, &tokens);
                let is_beside_the_room =
                    |cell| Compass::ALL.iter().any(|way| room.contains(&(cell + way.step())));
                let kind = world.grid().kind(happening.cell);
                match happening.what {
                    What::Won => prop_assert!(!is_unwinnable),
                    What::Teleported => {
                        let leads_here =
                            |cell| world.grid().kind(cell).behavior.leads_to == Some(kind.symbol);
                        prop_assert!(
                            world
                                .grid()
                                .rect()
                                .points()
                                .any(|cell| leads_here(cell) && is_beside_the_room(cell))
                        );
                        last_cell = happening.cell;
                    }
                    What::ItemTaken => prop_assert!(room.contains(&happening.cell)),
                    What::TokenGained => {
                        prop_assert!(room.contains(&happening.cell) || is_beside_the_room(happening.cell));
                        prop_assert!(kind.behavior.needs.iter().all(|it| tokens.contains(it)));
                        tokens.extend(kind.behavior.gives.iter().cloned());
                    }
                    _ => {}
                }
            }
            // A player who leans on a shut door is in its cell, but has not passed it.
            let cell = world.player().unwrap().cell();
            if world.door(cell).is_none_or(|door| door.openness == 1.0) {
                prop_assert!(
                    room_around(last_cell, &world, &tokens).contains(&cell),
                    "{last_cell} to {cell}"
                );
                last_cell = cell;
            }
        }
        Ok(())
    });
    result.unwrap();
    counts.assert_covers(&["unwinnable levels", "wins", "teleports", "switches", "doors", "refusals"]);
}
