//! Each kind of puzzle, worked by hand.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI};
use std::time::Duration;

use glam::{DVec2, IVec2};

use super::{KINDS, level_in, puzzle_world};
use crate::engine::game::{Controls, Fairness, Tally, What, World};
use crate::format::geometry::{Compass, Pose};

/// Walks forward, and tells all but the footsteps, as in `ItemTaken 2,1`.
fn walk(world: &mut World, milliseconds: u64) -> String {
    let mut told = Vec::new();
    for _ in 0..(milliseconds / 10).max(1) {
        let elapsed = Duration::from_millis(milliseconds.min(10));
        for happening in
            Vec::from_iter(world.advance(elapsed, Controls { forward: 1.0, ..Controls::default() }))
        {
            let what = match happening.what {
                What::Footstep => continue,
                What::Refused(lack) => {
                    format!("Lacks {:?}+{}", Vec::from_iter(world.puzzle().names_of(lack.tokens)), lack.items)
                }
                other => format!("{other:?}"),
            };
            told.push(format!("{what} {},{}", happening.cell.x, happening.cell.y).replace('"', ""));
        }
    }
    told.join("; ")
}

fn press(world: &mut World) -> String {
    world.use_what_is_ahead();
    walk(world, 0)
}

fn held(world: &World) -> String {
    Vec::from_iter(world.puzzle().names_of(world.tokens())).join(" ")
}

fn reload(world: &mut World, project_text: &str, rows: &str, shift: IVec2) {
    let level = level_in(project_text, rows);
    world.replace_map(level.map.clone(), |cell| cell + shift);
    world.apply_level(level);
}

#[test]
fn a_lock_refuses_until_its_key_is_brought_to_it() {
    let mut world = puzzle_world("1111111/1kEB0X1/1111111");
    assert_eq!(press(&mut world), "Lacks [brass]+0 3,1");
    assert_eq!(walk(&mut world, 1000), "");
    world.turn_player(PI);
    assert_eq!(walk(&mut world, 1000), "ItemTaken 1,1; TokenGained 1,1");
    world.turn_player(PI);
    assert_eq!(walk(&mut world, 1000), "");
    assert_eq!(press(&mut world), "DoorOpens 3,1");
    assert_eq!(walk(&mut world, 2000), "Won 5,1");
    world.restart();
    assert_eq!(press(&mut world), "Lacks [brass]+0 3,1");
}

#[test]
fn a_switch_works_once_and_opens_the_gates_that_lacked_only_its_token() {
    let mut world = puzzle_world("1111111/1G0EL11/1H01G11/1111111");
    assert_eq!(press(&mut world), "SwitchUsed 4,1; TokenGained 4,1; DoorOpens 1,1; DoorOpens 4,2");
    assert!(world.scene().taken.contains(&IVec2::new(4, 1)));
    assert_eq!(world.cell_ahead(), None);
    assert_eq!(press(&mut puzzle_world("11111/1El11/11111")), "Lacks [gate]+0 2,1");
    assert_eq!(
        walk(&mut puzzle_world("111111/1EpG01/111111"), 300),
        "SwitchUsed 2,1; TokenGained 2,1; DoorOpens 3,1"
    );
}

#[test]
fn nothing_is_used_from_afar_or_through_a_corner_or_a_shut_door() {
    for (rows, turn, milliseconds) in [
        ("11111/1E0L1/11111", 0.0, 130),
        ("11111/1E001/10L01/11111", FRAC_PI_4, 0),
        ("11111/1E111/11D01/11111", FRAC_PI_4, 0),
        ("11111/1EBL1/11111", 0.0, 1000),
    ] {
        let mut world = puzzle_world(rows);
        world.turn_player(turn);
        walk(&mut world, milliseconds);
        let told = press(&mut world);
        assert!(told.is_empty() || told.starts_with("Lacks [brass]"), "{rows}: {told}");
    }
    // Pressed against the lock, the player is in its cell, and the lever is beside that.
    let mut world = puzzle_world("11L11/1EB01/11111");
    walk(&mut world, 1000);
    world.turn_player(-FRAC_PI_2 - 0.1);
    assert_eq!(world.player().unwrap().cell(), IVec2::new(2, 1));
    press(&mut world);
    assert_eq!(held(&world), "");
}

#[test]
fn an_exit_waits_for_its_tokens_and_the_needed_items_but_not_for_treasure() {
    let mut world = puzzle_world("111111111/1oEZ2ok11/111111111");
    assert_eq!(
        walk(&mut world, 2000),
        "Lacks [brass]+1 3,1; ItemTaken 4,1; ItemTaken 5,1; ItemTaken 6,1; TokenGained 6,1"
    );
    assert!(world.is_clock_running());
    world.turn_player(PI);
    assert_eq!(walk(&mut world, 1100), "Won 3,1");
    assert_eq!(world.progress().treasure, Tally { found: 1, total: 2 });
    assert!(!world.is_clock_running());
}

#[test]
fn a_teleporter_acts_as_a_step_there_would_but_does_not_teleport_again() {
    let mut world = puzzle_world("11111111/1EV01v11/11111011/11111111");
    assert_eq!(
        walk(&mut world, 170),
        "SwitchUsed 2,1; TokenGained 2,1; Teleported 5,1; ItemTaken 5,1; TokenGained 5,1"
    );
    assert_eq!(world.player(), Some(Pose::on(IVec2::new(5, 1), Compass::South)), "it turns from the wall");
    assert_eq!(world.fairness(), Fairness::Fair);

    let mut world = puzzle_world("11111111/1EU1u001/11111111");
    assert_eq!(walk(&mut world, 1000), "Teleported 4,1");
    world.turn_player(PI);
    assert_eq!(walk(&mut world, 1000), "Teleported 2,1");
}

#[test]
fn there_is_no_way_between_two_teleporters_that_touch() {
    let mut world = puzzle_world("111111/1ET1t1/1T0111/111111");
    world.turn_player(FRAC_PI_4);
    assert_eq!(walk(&mut world, 500), "Teleported 4,1");
}

#[test]
fn an_item_is_not_taken_from_the_edge_of_a_teleporter() {
    let mut world = puzzle_world("1111111/1EU1u21/1111111");
    assert_eq!(walk(&mut world, 170 + 160), "Teleported 4,1");
    assert!(world.player().unwrap().position.x > 4.95);
    assert_eq!(walk(&mut world, 20), "ItemTaken 5,1; Won 5,1");
}

#[test]
fn a_secret_door_is_flush_and_counts_once() {
    let mut world = puzzle_world("111111111/1E%0%01%1/111111111");
    walk(&mut world, 1000);
    assert_eq!(world.player().unwrap().position, DVec2::new(1.75, 1.5));
    assert!(world.is_hidden(IVec2::new(2, 1)));
    assert_eq!(press(&mut world), "SecretFound 2,1; DoorOpens 2,1");
    assert_eq!(press(&mut world), "DoorShuts 2,1");
    walk(&mut world, 1000);
    assert_eq!(press(&mut world), "DoorOpens 2,1");
    assert_eq!(world.secrets(), Tally { found: 1, total: 2 });
}

#[test]
fn a_reload_keeps_what_the_player_holds() {
    const ROWS: &str = "1111111/1Ek0BX1/1111111";
    let renamed = KINDS.replace("brass", "gold");
    let other_symbol = KINDS.replace("\nk =", "\nj =");
    let gives_nothing = KINDS.replace(r#"k = { is = "item", gives = "brass" }"#, "k = 'item'");
    for (name, project_text, rows, shift, tokens) in [
        ("moved rooms", KINDS, "1111111/1111111/1Ek0BX1/1111111", IVec2::Y, "brass"),
        ("other bits", KINDS, "1111111/1Ek0BX1/1L11111", IVec2::ZERO, "brass"),
        ("a moved key", KINDS, "1111111/1E00Bk1/1111111", IVec2::ZERO, "brass"),
        ("an erased key", KINDS, "1111111/1E00BX1/1111111", IVec2::ZERO, "brass"),
        ("a renamed token", &renamed, ROWS, IVec2::ZERO, "gold"),
        ("another symbol", &other_symbol, "1111111/1Ej0BX1/1111111", IVec2::ZERO, "brass"),
        ("a kind that no longer gives", &gives_nothing.replace("\nv =", "\n#v ="), ROWS, IVec2::ZERO, ""),
        ("removed kinds", "", "1111111/1E00001/1111111", IVec2::ZERO, ""),
    ] {
        let mut world = puzzle_world(ROWS);
        walk(&mut world, 300);
        reload(&mut world, project_text, rows, shift);
        assert_eq!(held(&world), tokens, "{name}");
    }

    let mut world = World::new(level_in(&gives_nothing, ROWS));
    walk(&mut world, 300);
    reload(&mut world, KINDS, ROWS, IVec2::ZERO);
    assert_eq!(held(&world), "brass", "an item that is taken has become a key");
}

#[test]
fn playing_from_a_cell_gives_just_the_tokens_that_a_player_has_there() {
    let mut world = puzzle_world("1111L1111/1EkB00GX1/111111111");
    for (x, tokens) in [(4, "brass"), (7, "brass gate"), (1, "")] {
        world.play_from(Pose::on(IVec2::new(x, 1), Compass::East));
        let mut names = Vec::from_iter(world.puzzle().names_of(world.tokens()));
        names.sort();
        assert_eq!(names.join(" "), tokens);
    }
    assert_eq!(walk(&mut world, 300), "ItemTaken 2,1; TokenGained 2,1", "the key is back");
}
