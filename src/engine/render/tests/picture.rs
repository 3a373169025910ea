//! What the reference renderer draws for the built-in kinds of cell.

use glam::{DVec2, IVec2};

use super::stage::*;
use crate::engine::render::{Appearance, Camera, DEFAULT_SIZE, Surface, zoom_for};
use crate::format::geometry::Pose;
use crate::format::texture::{Image, Picture};

/// The label of each wall texture, and the heading that faces it.
const WALLS_AND_HEADINGS: [(u32, f64); 4] = [(0, 0.0), (1, 90.0), (2, 180.0), (3, 270.0)];

fn room_with_walls_of(image: Image) -> Stage {
    let mut stage = Stage::new(ROOM);
    stage.appearances.insert('1', Appearance::uniform_wall(Picture::still(image)));
    stage
}

#[test]
fn rays_fan_out_by_the_plane() {
    let facing_east = Camera::new(pose(0.0, 0.0, 90.0), DEFAULT_SIZE, 1.0);
    assert!(facing_east.ray(0).abs_diff_eq(DVec2::new(1.0, -0.66), 1e-12));
    assert_eq!(facing_east.ray(MIDDLE_COLUMN), DVec2::X);

    let twice_as_wide = Camera::new(pose(0.0, 0.0, 0.0), IVec2::new(3464, 1000), 1.0);
    assert!((twice_as_wide.ray(0).x + 1.32).abs() < 1e-12);
    let right_angled = Camera::new(pose(0.0, 0.0, 0.0), DEFAULT_SIZE, zoom_for(90.0));
    assert!((right_angled.ray(0).x + 1.0).abs() < 1e-12);
}

#[test]
fn a_flat_wall_is_as_high_at_the_edge_as_in_the_middle() {
    // At 2.5 cells it is 1000 / 2.5 = 400 rows high.
    for (wall, degrees) in WALLS_AND_HEADINGS {
        let view = Stage::new(ROOM).seen_from(3.5, 3.5, degrees);
        for x in (0..DEFAULT_SIZE.x).step_by(7) {
            assert_eq!(view.rows_of(x, wall), 300..700, "{degrees}");
        }
        assert_eq!(view.color_at(9, 299), CEILING_COLOR);
        assert_eq!(view.color_at(9, 700), FLOOR_COLOR);
    }
    // A view of 90 degrees has a zoom of 0.66, which makes it 660 / 2.5 = 264 rows.
    let wide_camera = Camera::new(pose(3.5, 3.5, 0.0), DEFAULT_SIZE, zoom_for(90.0));
    assert_eq!(Stage::new(ROOM).seen_by(&wide_camera).rows_of(MIDDLE_COLUMN, 0), 368..632);
}

#[test]
fn each_face_shows_its_own_texture_unmirrored() {
    // At 2.5 cells a cell is 866 / 0.66 / 2.5 = 525 pixels wide, from 604 to 1128.
    for (wall, degrees) in WALLS_AND_HEADINGS {
        let view = Stage::new(ROOM).seen_from(3.5, 3.5, degrees);
        assert_eq!(view.texel_at(610, 301), [wall, 0, 0], "{degrees}");
        assert_eq!(view.texel_at(1120, 699), [wall, 7, 224], "{degrees}");
    }
}

#[test]
fn a_tall_texture_holds_from_against_the_wall() {
    let stage = room_with_walls_of(labelled_image(0, 8, 1000));
    // At 0.25 cells the wall is 4,000 rows high, and the frame shows texel rows 375 to 624.
    let view = stage.seen_from(3.5, 1.25, 0.0);
    assert_eq!([0, 999].map(|y| view.texel_row_at(MIDDLE_COLUMN, y)), [375 * 256 / 1000, 624 * 256 / 1000]);
    // On the wall itself the height stops at 1,000,000, and the frame shows texel rows 499 and 500.
    let view = stage.seen_from(3.5, 1.0, 0.0);
    assert_eq!([0, 999].map(|y| view.texel_row_at(MIDDLE_COLUMN, y)), [127, 128]);
}

#[test]
fn a_far_wall_takes_a_mipmap() {
    let stage = room_with_walls_of(Image::from_fn(1024, 1024, |x, y| if (x + y) % 2 == 0 { 200 } else { 0 }));
    assert_eq!(stage.seen_from(3.5, 3.5, 0.0).color_at(MIDDLE_COLUMN, 500), 100);
    assert!([0, 200].contains(&stage.seen_from(3.5, 2.5, 0.0).color_at(MIDDLE_COLUMN, 500)));
}

#[test]
fn no_ray_slips_through_a_seam_or_leaves_an_open_map() {
    let seam = Stage::new("1111\n1101\n1011\n1111").seen_from(1.5, 2.5, 45.0);
    assert_eq!(seam.rows_of(MIDDLE_COLUMN, 0).len() + seam.rows_of(MIDDLE_COLUMN, 1).len(), 1000);
    let open_end = Stage::new("101\n101\n111").seen_from(1.5, 1.5, 0.0);
    assert_eq!(open_end.rows_of(MIDDLE_COLUMN, VOID), 167..833);
}

#[test]
fn a_door_stands_in_the_middle_of_its_cell_and_slides_aside() {
    let mut stage = Stage::new(PASSAGE);
    // At 2 cells it is 500 rows high, and 656 columns wide from column 538.
    let shut = stage.seen_from(1.5, 5.5, 0.0);
    assert_eq!(shut.rows_of(MIDDLE_COLUMN, DOOR), 250..750);
    assert_eq!([545, 1190].map(|x| shut.texel_column_at(x, 500)), [0, 7]);

    stage.doors.insert(IVec2::new(1, 3), 0.5);
    let ajar = stage.seen_from(1.5, 5.5, 0.0);
    assert_eq!([860, 870, 1190].map(|x| ajar.label_at(x, 500)), [ITEM, DOOR, DOOR]);
    assert_eq!([870, 1190].map(|x| ajar.texel_column_at(x, 500)), [0, 3]);
}

#[test]
fn a_loose_door_is_a_block() {
    let view = Stage::new("11111\n10001\n10D01\n10001\n10001\n10001\n11111").seen_from(2.5, 5.5, 0.0);
    assert_eq!(view.rows_of(MIDDLE_COLUMN, DOOR), 300..700);
}

#[test]
fn what_is_transparent_shows_what_is_behind() {
    let with_transparent_top = |label, transparent_rows: usize| {
        let mut image = labelled_image(label, 8, 8);
        image.texels[..transparent_rows * 8].fill(0);
        Picture::still(image)
    };
    let mut stage = Stage::new(PASSAGE);
    stage.appearances.insert('D', Appearance::Door(with_transparent_top(DOOR, 4)));
    stage.appearances.insert('2', Appearance::Upright(with_transparent_top(ITEM, 3)));
    // The door spans the rows 250..750, the item 333..666, and the wall 389..611.
    let view = stage.seen_from(1.5, 5.5, 0.0);
    assert_eq!(view.color_at(MIDDLE_COLUMN, 300), CEILING_COLOR);
    assert_eq!([400, 470, 510].map(|y| view.label_at(MIDDLE_COLUMN, y)), [0, ITEM, DOOR]);
}

#[test]
fn items_are_a_cell_high_sorted_and_clipped_by_walls() {
    let mut stage = Stage::new("11111\n10201\n10001\n10201\n10001\n10001\n11111");
    let view = stage.seen_from(2.5, 5.5, 0.0);
    assert_eq!(view.rows_of(MIDDLE_COLUMN, ITEM), 250..750);
    assert_eq!(view.texel_at(MIDDLE_COLUMN, 380), [ITEM, 4, 64]);
    assert_eq!([615, 616, 1115, 1116].map(|x| view.rows_of(x, ITEM).len()), [0, 500, 500, 0]);
    stage.taken.insert(IVec2::new(2, 3));
    assert_eq!(stage.seen_from(2.5, 5.5, 0.0).rows_of(MIDDLE_COLUMN, ITEM), 375..625);

    // The wall's edge at x = 2 lies straight ahead, and hides all to the left of it.
    let hidden = Stage::new("11111\n12001\n11001\n10001\n11111").seen_from(2.0, 3.9, 0.0);
    assert!((0..DEFAULT_SIZE.x).all(|x| hidden.rows_of(x, ITEM).is_empty()));
}

#[test]
fn floors_and_ceilings_are_in_perspective() {
    const FLOOR: u32 = 7;
    const CEILING: u32 = 8;
    let mut stage = Stage::new(ROOM);
    stage.floor = Surface::Texture(labelled_picture(FLOOR));
    stage.ceiling = Surface::Texture(labelled_picture(CEILING));
    let view = stage.seen_from(3.3, 4.5, 0.0);
    // Row 900 is 500 / 400.5 = 1.248 cells ahead, at (3.3, 3.252), which is texel (2, 2). Column 0 is 0.824 to the west.
    assert_eq!(view.texel_at(MIDDLE_COLUMN, 900), [FLOOR, 2, 64]);
    assert_eq!(view.texel_at(0, 900), [FLOOR, 3, 64]);
    assert_eq!(view.texel_at(MIDDLE_COLUMN, 99), [CEILING, 2, 64]);
    // Row 700 is 2.494 cells ahead, where y is 2.006.
    assert_eq!(view.texel_at(MIDDLE_COLUMN, 700), [FLOOR, 2, 0]);
}

#[test]
fn looking_up_moves_the_whole_picture_down() {
    let stage = Stage::new(PASSAGE);
    let level = stage.seen_from(1.5, 5.5, 0.0);
    let looking_up = Pose { pitch: 0.1_f64.atan(), ..pose(1.5, 5.5, 0.0) };
    let raised = stage.seen_by(&Camera::new(looking_up, DEFAULT_SIZE, 1.0));
    for y in [200, 400, 499, 500, 700] {
        assert_eq!(raised.color_at(MIDDLE_COLUMN, y + 100), level.color_at(MIDDLE_COLUMN, y));
    }
}
