//! What the reference renderer draws for the kinds of cell that a dialect declares.

use glam::IVec2;

use super::stage::*;
use crate::engine::render::{Appearance, Camera, DEFAULT_SIZE, LightField, Surface, wall_beside};
use crate::format::cub::{Rgb, Run};
use crate::format::geometry::Compass;

const RUG: u32 = 9;

fn stage_with_rugs(rows: &str) -> Stage {
    Stage::with_kinds(rows, vec![('r', Appearance::Floor(labelled_picture(RUG)))])
}

#[test]
fn a_kind_of_wall_shows_its_own_texture_on_every_face() {
    const MOSS: u32 = 9;
    let rows = "11511\n10001\n50005\n10001\n11511";
    let stage = Stage::with_kinds(rows, vec![('5', Appearance::uniform_wall(labelled_picture(MOSS)))]);
    // At 1.5 cells a cell is 875 pixels wide, from 429 to 1303.
    for (plain_wall, degrees) in [(0, 0.0), (1, 90.0), (2, 180.0), (3, 270.0)] {
        let view = stage.seen_from(2.5, 2.5, degrees);
        assert_eq!(
            [425, 432, 1300, 1307].map(|x| view.label_at(x, 500)),
            [plain_wall, MOSS, MOSS, plain_wall]
        );
        assert_eq!([432, 1300].map(|x| view.texel_column_at(x, 500)), [0, 7]);
    }
}

#[test]
fn a_kind_of_floor_covers_its_own_cell_and_no_other() {
    const LEVEL_FLOOR: u32 = 7;
    for level_floor in [Surface::Color(FLOOR_COLOR), Surface::Texture(labelled_picture(LEVEL_FLOOR))] {
        let mut stage = stage_with_rugs("11111\n10001\n10r01\n10001\n10001\n11111");
        stage.floor = level_floor.clone();
        let view = stage.seen_from(2.5, 4.5, 0.0);
        // The rug is from 2.5 to 1.5 cells ahead, which is 200 to 333 rows under the horizon. It is drawn a row higher.
        assert_eq!(view.rows_of(MIDDLE_COLUMN, RUG), 699..832);
        // Row 749 is 2 cells ahead, where the rug is 657 columns wide. Its picture has north at the top.
        assert_eq!(view.texel_at(540, 749), [RUG, 0, 128]);
        assert_eq!(view.texel_at(1192, 749), [RUG, 7, 128]);
        assert_eq!([699, 831].map(|y| view.texel_row_at(MIDDLE_COLUMN, y)), [0, 224]);
        assert_ne!(view.label_at(536, 749), RUG);
        assert_ne!(view.label_at(1196, 749), RUG);

        let mut bare_stage = Stage::new("11111\n10001\n10001\n10001\n10001\n11111");
        bare_stage.floor = level_floor;
        let bare_view = bare_stage.seen_from(2.5, 4.5, 0.0);
        for y in 0..DEFAULT_SIZE.y {
            for x in 0..DEFAULT_SIZE.x {
                assert!(view.label_at(x, y) == RUG || view.color_at(x, y) == bare_view.color_at(x, y));
            }
        }
    }
}

#[test]
fn a_kind_of_floor_reaches_right_up_to_the_walls() {
    let stage = stage_with_rugs(&ROOM.replace('0', "r"));
    for degrees in [0.0, 17.0, 45.0, 90.0, 180.0, 222.0, 270.0] {
        for size in [IVec2::new(433, 250), IVec2::new(300, 201)] {
            let view = stage.seen_by(&Camera::new(pose(3.5, 3.5, degrees), size, 1.0));
            assert!(!view.pixels.contains(&FLOOR_COLOR), "{degrees}");
            assert_eq!(view.color_at(0, 0), CEILING_COLOR);
        }
    }
}

#[test]
fn each_kind_of_door_and_prop_shows_its_own_picture() {
    const GATE: u32 = 9;
    const LAMP: u32 = 10;
    let kinds = vec![
        ('g', Appearance::Door(labelled_picture(GATE))),
        ('L', Appearance::Upright(labelled_picture(LAMP))),
    ];
    let mut stage = Stage::with_kinds("111\n1D1\n1L1\n1g1\n101\n101\n111", kinds);
    assert_eq!(stage.seen_from(1.5, 5.5, 0.0).rows_of(MIDDLE_COLUMN, GATE), 250..750);
    stage.doors.insert(IVec2::new(1, 3), 1.0);
    assert_eq!(stage.seen_from(1.5, 5.5, 0.0).rows_of(MIDDLE_COLUMN, LAMP), 333..666);
    assert_eq!(stage.seen_from(1.5, 2.5, 0.0).rows_of(MIDDLE_COLUMN, DOOR), 0..1000);
}

/// The rows, with each thing replaced by the floor that it stands on.
fn floors_of(stage: &Stage) -> String {
    let (grid, look) = (&stage.map.grid, stage.look());
    let symbol_at = |x, y| grid.legend().kind(look.floor_under(grid, IVec2::new(x, y))).symbol;
    let rows = (0..grid.size().y).map(|y| (0..grid.size().x).map(|x| symbol_at(x, y)).collect::<String>());
    rows.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_thing_stands_on_the_floor_that_surrounds_it() {
    for (rows, expected) in [
        ("0r0 020 0r0", "0r0 0r0 0r0"),
        ("rr0 r20 000", "rr0 rr0 000"),
        ("rrr 020 000", "rrr 000 000"),
        ("1r1 1D1 1N1 111", "1r1 1r1 1r1 111"),
        ("rrrrr r222r r222r r222r rrrrr", "rrrrr rrrrr rrrrr rrrrr rrrrr"),
        ("r222200", "rrr0000"),
        ("222 2rr 2rr", "rrr rrr rrr"),
        ("r12 111", "r10 111"),
        ("r1 12", "r1 10"),
        ("1p2p1", "1p0p1"),
        ("rp2p1", "rprp1"),
    ] {
        let kinds = vec![
            ('r', Appearance::Floor(labelled_picture(RUG))),
            ('p', Appearance::Pad(labelled_picture(8))),
        ];
        assert_eq!(floors_of(&Stage::with_kinds(&rows.replace(' ', "\n"), kinds)), expected, "{rows}");
    }
}

#[test]
fn the_floor_under_a_thing_follows_a_stroke() {
    let mut stage = stage_with_rugs("111\n101\n121\n101\n101\n111");
    let color_under_item = |stage: &Stage| stage.seen_from(1.5, 4.5, 0.0).color_at(MIDDLE_COLUMN, 800);
    assert_eq!(color_under_item(&stage), FLOOR_COLOR);
    stage.map.grid.paint(Run::one(IVec2::new(1, 3), 'r'));
    assert_eq!(color_under_item(&stage) >> 16, 0x80 + RUG);
}

fn stage_with_secret(rows: &str) -> Stage {
    let kinds = vec![
        (SECRET, Appearance::Nothing),
        ('5', Appearance::uniform_wall(labelled_picture(8))),
        ('r', Appearance::Floor(labelled_picture(RUG))),
        ('L', Appearance::Upright(labelled_picture(10))),
    ];
    Stage::with_kinds(rows, kinds)
}

#[test]
fn a_shut_secret_door_is_a_wall_to_the_pixel_from_both_sides() {
    for wall in ["1", "5"] {
        let rows = "1111111\n1L00001\n100r201\n111%111\n1002001\n1r00L01\n1111111".replace('1', wall);
        let stages = [rows.clone(), rows.replace(SECRET, wall)].map(|rows| {
            let mut stage = stage_with_secret(&rows);
            let mut field = LightField::new(Rgb([90, 80, 70]));
            while !field.update(&stage.map.grid, pose(3.5, 3.5, 0.0).position) {}
            stage.light_field = Some(field);
            stage
        });
        for (x, y, degrees) in [(3.5, 5.5, 0.0), (3.0, 1.5, 180.0), (1.3, 4.4, 70.0), (5.5, 2.5, 270.0)] {
            let camera = Camera::new(pose(x, y, degrees), IVec2::new(200, 115), 1.0);
            assert!(stages[0].seen_by(&camera).pixels == stages[1].seen_by(&camera).pixels, "{x} {y}");
        }
    }
}

#[test]
fn a_secret_door_copies_the_commoner_wall_beside_it() {
    for (row, expected) in
        [("115%111", '1'), ("111%511", '1'), ("555%155", '5'), ("55%%%55", '5'), ("000%000", '1')]
    {
        let grid = stage_with_secret(row).map.grid;
        for direction in [Compass::North, Compass::South] {
            assert_eq!(
                grid.legend().kind(wall_beside(&grid, IVec2::new(3, 0), direction)).symbol,
                expected,
                "{row}"
            );
        }
    }
}

#[test]
fn a_secret_door_slides_aside_as_a_block() {
    let mut stage = stage_with_secret("11111\n10001\n55%55\n10001\n10001\n11111");
    // At 1.5 cells the door is from column 429 to 1303. The far wall is 285 rows high.
    let mut heights_at = |openness| {
        stage.doors.insert(IVec2::new(2, 2), openness);
        let view = stage.seen_from(2.5, 4.5, 0.0);
        [700, 1100].map(|x| (view.rows_of(x, 8).len(), view.rows_of(x, 0).len()))
    };
    assert_eq!(heights_at(0.0), [(666, 0), (666, 0)]);
    assert_eq!(heights_at(0.5), [(0, 285), (666, 0)]);
    // The block's end is 0.4 cells to the right, and so 2.24 cells ahead in this column.
    assert_eq!(heights_at(0.9), [(0, 285), (445, 0)]);
    assert_eq!(heights_at(1.0), [(0, 285), (0, 285)]);
}

#[test]
fn only_the_switch_that_was_used_shows_its_second_picture() {
    const USED: u32 = 11;
    for (symbol, label) in [('5', 8), ('L', 10)] {
        let mut stage = stage_with_secret(&"1111111\n1x0N0x1\n1111111".replace('x', &symbol.to_string()));
        stage.used_pictures.push((symbol, labelled_picture(USED)));
        stage.taken.insert(IVec2::new(5, 1));
        let labels =
            [90.0, 270.0].map(|degrees| stage.seen_from(3.5, 1.5, degrees).label_at(MIDDLE_COLUMN, 500));
        assert_eq!(labels, [USED, label]);
    }
}
