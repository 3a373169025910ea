//! What must hold of the tools on any map.

use std::sync::Arc;

use glam::IVec2;
use proptest::prelude::*;

use super::{Block, Brush, Stroke, Tool, Transform, fill};
use crate::editor::{self, Document, Floating, Motion};
use crate::format::cub::{FLOOR_SYMBOL, Grid, Map, Role, Run, spawn_symbol};
use crate::format::geometry::{Compass, Rect};
use crate::testing::{ragged_rows, seeded};

fn any_cell() -> impl Strategy<Value = IVec2> {
    (-4..12, -4..12).prop_map(IVec2::from)
}

fn any_area() -> impl Strategy<Value = Rect> {
    ((-1..5, -1..5), (1..8, 1..8)).prop_map(|(corner, size)| Rect::at(corner.into(), size.into()))
}

fn any_map() -> impl Strategy<Value = Arc<Map>> {
    ragged_rows("0000111 2DnE7", 8)
        .prop_map(|rows| Arc::new(Map::parse(format!("# Mine.\r\n\r\n{}", rows.replace('\n', "\r\n")))))
}

fn motions_that_cancel_out() -> impl Strategy<Value = Vec<Motion>> {
    prop_oneof![
        Just(vec![Motion::Transform(Transform::TurnClockwise); 4]),
        Just(vec![Motion::Transform(Transform::FlipSideways); 2]),
        Just(vec![Motion::Transform(Transform::FlipUpsideDown); 2]),
        any_cell().prop_map(|offset| vec![Motion::By(offset), Motion::By(-offset)]),
    ]
}

/// Not even the corner of a cell with floor touches void.
fn is_closed(grid: &Grid) -> bool {
    let touches_void = |at: IVec2| {
        fill(Rect::at(at, IVec2::ONE).inset(-1), ' ')
            .into_iter()
            .flat_map(|run| run.cells())
            .any(|near| grid.role(near) == Role::Void)
    };
    !grid.find(grid.legend().cells_with_floor()).any(touches_void)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn motions_that_cancel_out_change_no_byte(map in any_map(), area in any_area(), motions in motions_that_cancel_out()) {
        let Some(mut floating) = Floating::lifted(&map, area) else { return Ok(()) };
        for motion in motions {
            floating = floating.after(motion);
        }
        prop_assert_eq!(&floating.painted().unwrap().map.text, &map.text);
    }

    #[test]
    fn a_turn_takes_the_spawn_and_what_it_faces_along(facing in 0..4usize, transform in 0..3usize) {
        let facing = Compass::ALL[facing];
        let transform = [Transform::FlipSideways, Transform::FlipUpsideDown, Transform::TurnClockwise][transform];
        let room = Map::parse("0000\n0000\n0000\n".into());
        let spawn = Run::one(IVec2::ONE, spawn_symbol(facing));
        let map = room.paint(&[spawn, Run::one(IVec2::ONE + facing.step(), '2')]).unwrap().map;
        let block = Block::of_area(&map, map.grid.rect()).transformed(transform, map.grid.legend());
        let grid = Map::default().paint(&block.runs(IVec2::ZERO)).unwrap().map.grid;
        let (at, facing) = grid.start().unwrap();
        prop_assert_eq!(grid.role(at + facing.step()), Role::Item);
    }

    #[test]
    fn a_paste_never_makes_a_second_spawn(pasted in any_map(), corner in any_cell()) {
        let map = Arc::new(Map::parse("11111\n10N01\n11111\n".into()));
        let floating = Floating::copied(&map, Block::of_area(&pasted, pasted.grid.rect()), corner);
        if let Ok(painted) = floating.painted() {
            prop_assert!(painted.map.grid.spawns().count() <= 1);
        }
    }

    #[test]
    fn digging_never_opens_a_closed_map(
        digs in prop::collection::vec((any_area(), prop::collection::vec(any_cell(), 1..4), any::<bool>()), 1..4),
    ) {
        let dig = Brush::Dig { wall: '1' };
        let mut map = Map::parse("11111\n10N21\n11D11\n 101\n 101\n 111\n".into());
        for (area, points, is_straight) in digs {
            map = editor::paint(&map, &dig.paint(&map.grid, fill(area, FLOOR_SYMBOL))).unwrap().map;
            prop_assert!(is_closed(&map.grid), "{}", map.text);

            let tool = if is_straight { Tool::Line } else { Tool::Pencil };
            let mut stroke = Stroke::begin(&map.grid, dig, tool, points[0]);
            for &point in &points {
                stroke.extend(&map.grid, point);
            }
            let painted = editor::paint(&map, stroke.runs()).unwrap();
            map = painted.map;
            prop_assert!(is_closed(&map.grid), "{}", map.text);
            prop_assert!(map.grid.role(points[points.len() - 1] + painted.shift).is_walkable());
            prop_assert_eq!(map.grid.spawns().count(), 1);
        }
    }

    #[test]
    fn erasing_what_was_grown_restores_the_bytes(cells in prop::collection::vec(any_cell(), 1..4)) {
        let original = Map::parse("F 1,2,3\r\n\r\n 1111\r\n110N1\r\n1111".into());
        let outside = cells.into_iter().filter(|&at| original.grid.role(at) == Role::Void);
        let walls: Vec<_> = outside.map(|at| Run::one(at, '1')).collect();
        let grown = editor::paint(&original, &walls).unwrap();
        let erasers: Vec<_> = walls.iter().map(|wall| Run::one(wall.start + grown.shift, ' ')).collect();
        let erased = editor::paint(&grown.map, &erasers).unwrap();
        prop_assert_eq!(erased.map.text, original.text);
        prop_assert_eq!(erased.shift, -grown.shift);
    }

    #[test]
    fn undo_restores_the_bytes_after_any_tool(map in any_map(), area in any_area(), offset in any_cell()) {
        let mut document = Document::new(map.clone());
        let moved = Floating::lifted(document.map(), area).map(|lifted| lifted.after(Motion::By(offset)).painted());
        if let Some(Ok(painted)) = moved {
            document.take_painted(painted, Default::default());
        }
        let dig = Brush::Dig { wall: '1' }.paint(&document.map().grid, fill(area, FLOOR_SYMBOL));
        _ = document.paint(&dig);
        if let Ok(cropped) = editor::crop(document.map(), area) {
            document.take_painted(cropped, Default::default());
        }
        let edited = document.map().text.clone();
        while document.undo().is_some() {}
        prop_assert_eq!(&document.map().text, &map.text);
        while document.redo().is_some() {}
        prop_assert_eq!(&document.map().text, &edited);
    }
}
