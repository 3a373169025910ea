//! What the reference renderer draws for the kinds of cell that a dialect declares.

use glam::IVec2;

use super::stage::*;
use crate::engine::render::{Appearance, Camera, DEFAULT_SIZE, Surface};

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
