use std::sync::Arc;

use glam::{DVec2, IVec2};
use proptest::prelude::*;

use super::color::FULL_LIGHT;
use super::field::field_position;
use super::*;
use crate::engine::render::floor::to_fixed_point;
use crate::engine::render::{Camera, DEFAULT_SIZE};
use crate::format::cub::{Dialect, Grid, Kind, Legend, Map, Rgb, Role, Run};
use crate::format::geometry::{Pose, Rect};
use crate::testing::seeded;

/// `R` is a red lamp. The ambient is grey, so the red is above the blue exactly where a lamp shines.
fn grid_of(rows: &str) -> Grid {
    let lamp = Kind { light: Some(Rgb([255, 0, 0])), ..Kind::declared('R', Role::Prop) };
    let dialect = Dialect { legend: Arc::new(Legend::with_declared(vec![lamp])), ..Dialect::default() };
    Map::parse_in(rows.replace('/', "\n"), &Arc::new(dialect)).grid
}

/// Returns how many frames that took.
fn finish(field: &mut LightField, grid: &Grid, centre: DVec2) -> usize {
    (1..).find(|_| field.update(grid, centre)).unwrap()
}

fn field_of(grid: &Grid) -> LightField {
    let mut field = LightField::new(Rgb([128; 3]));
    finish(&mut field, grid, DVec2::ZERO);
    field
}

fn color_at(field: &LightField, position: [f64; 2]) -> u32 {
    let [color] = field.sample(|_| field_position(position.map(to_fixed_point)));
    color
}

fn red_and_blue(field: &LightField, x: f64, y: f64) -> [i32; 2] {
    let [_, red, _, blue] = color_at(field, [x, y]).to_be_bytes();
    [red.into(), blue.into()]
}

fn lamplight(field: &LightField, x: f64, y: f64) -> i32 {
    let [red, blue] = red_and_blue(field, x, y);
    red - blue
}

#[test]
fn a_shade_scales_each_channel_adds_the_fog_and_keeps_the_transparency() {
    assert_eq!(Shade { light: FULL_LIGHT, fog: 0 }.apply(0xFF12_3456), 0xFF12_3456);
    assert_eq!(Shade { light: 0x8040_FF00, fog: 0x0001_0203 }.apply(0xC064_C8FF), 0xC033_FF03);
}

#[test]
fn light_falls_off_with_no_step_and_ends_within_its_range() {
    let field = field_of(&grid_of("111111111111/100000000001/1R0000000001/100000000001/111111111111"));
    let along_the_room: Vec<i32> =
        (0..180).map(|step| lamplight(&field, 1.5 + f64::from(step) / 20.0, 2.5)).collect();
    assert!(along_the_room[0] > 150 && along_the_room[140] == 0);
    assert!(
        along_the_room.windows(2).all(|pair| (0..=3).contains(&(pair[0] - pair[1]))),
        "{along_the_room:?}"
    );
}

#[test]
fn light_is_the_same_where_the_field_wraps_round_as_anywhere_else() {
    let mut grid = grid_of(&format!("{}/", "0".repeat(140)).repeat(140));
    grid.paint(Run::one(IVec2::splat(126), 'R'));
    grid.paint(Run::one(IVec2::splat(102), 'R'));
    let mut field = LightField::new(Rgb([128; 3]));
    finish(&mut field, &grid, DVec2::splat(120.0));
    for [x, y] in [[127.875, 126.5], [126.5, 127.875], [127.875, 127.875]] {
        assert!(lamplight(&field, x, y) > 50);
        assert_eq!(color_at(&field, [x, y]), color_at(&field, [x - 24.0, y - 24.0]), "{x} {y}");
    }
}

#[test]
fn a_pillar_casts_a_shadow_and_corners_are_darker() {
    let field = field_of(&grid_of("1111111/1000001/1R01001/1000001/1111111"));
    assert_eq!(lamplight(&field, 4.5, 2.5), 0);
    assert!(lamplight(&field, 4.5, 1.1) > 0);
    let ambient_at = |x, y| red_and_blue(&field, x, y)[1];
    assert_eq!([ambient_at(2.0, 2.0), ambient_at(2.0, 1.0), ambient_at(1.0, 1.0)], [64, 55, 43]);
}

#[test]
fn no_light_leaks_through_a_wall_a_door_or_a_seam() {
    for (rows, dark_area) in [
        ("111111/1R1001/111111", [3.0, 1.0, 5.0, 2.0]),
        ("111111/1RD001/111111", [2.5, 1.0, 5.0, 2.0]),
        ("1111/1R11/1101/1111", [2.0, 2.0, 3.0, 3.0]),
    ] {
        let field = field_of(&grid_of(rows));
        let [left, top, right, bottom] = dark_area.map(|cells: f64| (cells * 16.0) as i32);
        assert!(lamplight(&field, 1.5, 1.5) > 100);
        for point in Rect::spanning(IVec2::new(left, top), IVec2::new(right, bottom)).points() {
            assert_eq!(
                lamplight(&field, f64::from(point.x) / 16.0, f64::from(point.y) / 16.0),
                0,
                "{rows} {point}"
            );
        }
    }
}

#[test]
fn a_huge_map_full_of_lamps_is_lit_from_the_player_outwards() {
    let grid = grid_of(&format!("{}/", "0000R0001000".repeat(300)).repeat(1000));
    let centre = DVec2::new(1804.5, 500.5);
    let mut field = LightField::new(Rgb([128; 3]));
    assert!(!field.update(&grid, centre));
    assert!(lamplight(&field, centre.x, centre.y) > 100);
    assert_eq!(lamplight(&field, centre.x + 48.0, centre.y), 0);
}

#[test]
fn a_lamp_that_is_painted_lights_its_room_in_the_next_frame() {
    let mut field = LightField::new(Rgb([128; 3]));
    let mut grid = grid_of(&format!("{}/", "0".repeat(300)).repeat(300));
    let centre = DVec2::splat(150.5);
    assert!(finish(&mut field, &grid, centre) > 1);
    grid.paint(Run::one(IVec2::new(160, 160), 'R'));
    field.mark_as_outdated();
    assert_eq!(finish(&mut field, &grid, centre), 1);
    assert!(lamplight(&field, 160.5, 160.5) > 100);
}

#[test]
fn fog_hides_everything_from_its_distance_on_and_nothing_at_the_eye() {
    let light = Light::new(None, Some(Fog { color: 0x102030, distance: 10.0 })).unwrap();
    let camera = Camera::new(Pose::default(), DEFAULT_SIZE, 1.0);
    let seen_at = |distance| light.on_sprite(&camera, DVec2::ZERO, distance).apply(0xC8C8C8);
    assert_eq!([0.0, 5.0, 10.0, 900.0].map(seen_at), [0xC8C8C8, 0x6C747C, 0x102030, 0x102030]);
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn a_field_that_is_kept_equals_one_that_is_made_afresh(
        edits in prop::collection::vec(((0..20, 0..20), prop::sample::select(&['R', '1', 'D', '0'][..])), 1..12),
    ) {
        let mut grid = grid_of(&"00000000000000000000/".repeat(20));
        let mut kept = field_of(&grid);
        for (cell, symbol) in edits {
            grid.paint(Run::one(cell.into(), symbol));
            kept.mark_as_outdated();
            finish(&mut kept, &grid, DVec2::ZERO);
        }
        let fresh = field_of(&grid);
        for point in Rect::new(-4, -4, 90, 90).points() {
            let position = (point.as_dvec2() / 4.0).to_array();
            prop_assert_eq!(color_at(&kept, position), color_at(&fresh, position), "{}", point);
        }
    }
}

#[test]
fn the_plan_shows_a_lamp_as_far_as_its_reach_and_not_where_the_field_wraps_round() {
    let field = field_of(&grid_of("111111111111/100000000001/1R0000000001/100000000001/111111111111"));
    let light = Light { field: Some(&field), fog: None };
    let red_at = |x: f64| light.on_plan(DVec2::new(x, 2.5), DVec2::ZERO).apply(0x80_8080) >> 16;
    let reach = Light::reach_of_lamp(Rgb([255, 0, 0]));
    assert_eq!([1.5, 1.5 + reach, 129.5].map(red_at), [255, 70, 64]);
}
