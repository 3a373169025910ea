use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use glam::{DVec2, IVec2};
use proptest::prelude::*;

use super::*;
use crate::cub::{Kind, Legend, Map, Role};
use crate::geometry::Pose;
use crate::testing::{ragged_rows, seeded};
use crate::texture::{Image, Picture};

const FLOOR: u32 = 0x111111;
const CEILING: u32 = 0x222222;
/// The textures by number: north, east, south and west are 0 to 3, and void is 4.
const DOOR: u32 = 5;
const ITEM: u32 = 6;

/// Each texel tells which texture it is of, and its column and row.
fn telltale(id: u32, width: usize, height: usize) -> Image {
    Image::from_fn(width, height, |x, y| {
        0xFF80_0000 + (id << 16) + ((x as u32 & 255) << 8) + (y * 256 / height) as u32
    })
}

/// The texture, column and row (in 256ths of the height) of a pixel.
fn told(pixel: u32) -> [u32; 3] {
    [(pixel >> 16).wrapping_sub(0x80), pixel >> 8 & 255, pixel & 255]
}

struct Stage {
    map: Map,
    look: Look,
    doors: HashMap<IVec2, f64>,
    taken: HashSet<IVec2>,
}

struct Shot(Vec<u32>, IVec2);

impl Shot {
    fn at(&self, x: i32, y: i32) -> u32 {
        self.0[(y * self.1.x + x) as usize]
    }

    /// The rows of a column that show this texture.
    fn rows_of(&self, x: i32, id: u32) -> std::ops::Range<i32> {
        let rows: Vec<i32> = (0..self.1.y).filter(|&y| told(self.at(x, y))[0] == id).collect();
        rows.first().map_or(0..0, |&first| first..rows[rows.len() - 1] + 1)
    }
}

impl Stage {
    fn new(rows: &str) -> Self {
        let picture = |id: usize| Picture::still(telltale(id as u32, 8, 8));
        let look = look_of(
            std::array::from_fn(picture),
            Surface::Color(FLOOR),
            Surface::Color(CEILING),
            picture(5),
            picture(6),
        );
        Self { map: Map::parse(rows.into()), look, doors: HashMap::new(), taken: HashSet::new() }
    }

    fn scene(&self) -> Scene<'_> {
        Scene {
            grid: &self.map.grid,
            look: &self.look,
            doors: &self.doors,
            taken: &self.taken,
            time: Duration::ZERO,
        }
    }

    fn seen_by(&self, camera: &Camera) -> Shot {
        Shot(Frame::capture(camera.size, |frame| reference::draw(&self.scene(), camera, frame)), camera.size)
    }

    fn from(&self, x: f64, y: f64, degrees: f64) -> Shot {
        self.seen_by(&Camera::new(pose(x, y, degrees), DEFAULT_SIZE, 1.0))
    }
}

fn pose(x: f64, y: f64, degrees: f64) -> Pose {
    Pose { position: DVec2::new(x, y), heading: degrees.to_radians() }
}

const ROOM: &str = "1111111\n1000001\n1000001\n1000001\n1000001\n1000001\n1111111";

#[test]
fn rays_fan_out_by_the_plane() {
    let camera = Camera::new(pose(0.0, 0.0, 90.0), DEFAULT_SIZE, 1.0);
    assert!(camera.ray(0).abs_diff_eq(DVec2::new(1.0, -0.66), 1e-12));
    assert_eq!(camera.ray(866), DVec2::X);
    // Twice as wide sees twice as far to the side, and 90 degrees reaches one cell aside for one ahead.
    assert!((Camera::new(pose(0.0, 0.0, 0.0), IVec2::new(3464, 1000), 1.0).ray(0).x + 1.32).abs() < 1e-12);
    assert!((Camera::new(pose(0.0, 0.0, 0.0), DEFAULT_SIZE, zoom_for(90.0)).ray(0).x + 1.0).abs() < 1e-12);
}

#[test]
fn a_flat_wall_is_as_high_at_the_edge_as_in_the_middle() {
    // 1000 / 2.5 = 400 rows, centred.
    for (id, degrees) in (0..).zip([0.0, 90.0, 180.0, 270.0]) {
        let picture = Stage::new(ROOM).from(3.5, 3.5, degrees);
        assert!((0..1732).step_by(7).all(|x| picture.rows_of(x, id) == (300..700)), "{degrees}");
        assert_eq!((picture.at(9, 299), picture.at(9, 700)), (CEILING, FLOOR));
    }
    // 90 degrees zooms by 0.66: 660 / 2.5 = 264 rows.
    let wide = Stage::new(ROOM).seen_by(&Camera::new(pose(3.5, 3.5, 0.0), DEFAULT_SIZE, zoom_for(90.0)));
    assert_eq!(wide.rows_of(866, 0), 368..632);
}

#[test]
fn each_face_shows_its_own_texture_unmirrored() {
    // At 2.5 cells a cell is 866 / 0.66 / 2.5 = 525 pixels wide, from 604 to 1128.
    for (id, degrees) in (0..).zip([0.0, 90.0, 180.0, 270.0]) {
        let picture = Stage::new(ROOM).from(3.5, 3.5, degrees);
        assert_eq!(told(picture.at(610, 301)), [id, 0, 0], "{degrees}");
        assert_eq!(told(picture.at(1120, 699)), [id, 7, 224], "{degrees}");
    }
}

#[test]
fn a_tall_texture_holds_from_against_the_wall() {
    let mut stage = Stage::new(ROOM);
    stage.look = look_of(
        std::array::from_fn(|_| Picture::still(telltale(0, 8, 1000))),
        Surface::Color(FLOOR),
        Surface::Color(CEILING),
        plain(5),
        plain(6),
    );
    // At 0.25 the wall is 4,000 rows, and the frame shows texel rows 375 to 624.
    let picture = stage.from(3.5, 1.25, 0.0);
    assert_eq!([0, 999].map(|y| told(picture.at(866, y))[2]), [375 * 256 / 1000, 624 * 256 / 1000]);
    // On the wall itself the height stops at 1,000,000: texel rows 499 and 500.
    let picture = stage.from(3.5, 1.0, 0.0);
    assert_eq!([0, 999].map(|y| told(picture.at(866, y))[2]), [127, 128]);
}

#[test]
fn a_far_wall_takes_a_mipmap() {
    let mut stage = Stage::new(ROOM);
    stage.look = look_of(
        std::array::from_fn(|_| {
            Picture::still(Image::from_fn(1024, 1024, |x, y| if (x + y) % 2 == 0 { 200 } else { 0 }))
        }),
        Surface::Color(FLOOR),
        Surface::Color(CEILING),
        plain(5),
        plain(6),
    );
    assert_eq!(stage.from(3.5, 3.5, 0.0).at(866, 500), 100);
    assert!([0, 200].contains(&stage.from(3.5, 2.5, 0.0).at(866, 500)));
}

#[test]
fn no_ray_slips_through_a_seam_or_leaves_an_open_map() {
    let seam = Stage::new("1111\n1101\n1011\n1111").from(1.5, 2.5, 45.0);
    assert!(seam.rows_of(866, 0).len() + seam.rows_of(866, 1).len() == 1000);
    assert_eq!(Stage::new("101\n101\n111").from(1.5, 1.5, 0.0).rows_of(866, 4), 167..833);
}

const PASSAGE: &str = "111\n101\n121\n1D1\n101\n101\n111";

#[test]
fn a_door_stands_in_the_middle_of_its_cell_and_slides_aside() {
    let mut stage = Stage::new(PASSAGE);
    // 2 cells away: 500 rows, and 656 columns from 538.
    let shut = stage.from(1.5, 5.5, 0.0);
    assert_eq!(shut.rows_of(866, DOOR), 250..750);
    assert_eq!([545, 1190].map(|x| told(shut.at(x, 500))[1]), [0, 7]);

    stage.doors.insert(IVec2::new(1, 3), 0.5);
    let ajar = stage.from(1.5, 5.5, 0.0);
    assert_eq!([860, 870, 1190].map(|x| told(ajar.at(x, 500))[0]), [ITEM, DOOR, DOOR]);
    assert_eq!([870, 1190].map(|x| told(ajar.at(x, 500))[1]), [0, 3]);
}

#[test]
fn a_loose_door_is_a_block() {
    let picture = Stage::new("11111\n10001\n10D01\n10001\n10001\n10001\n11111").from(2.5, 5.5, 0.0);
    assert_eq!(picture.rows_of(866, DOOR), 300..700);
}

#[test]
fn what_is_transparent_shows_what_is_behind() {
    let mut stage = Stage::new(PASSAGE);
    let holed = |id, keep: fn(usize) -> bool| {
        let mut image = telltale(id, 8, 8);
        image.texels.iter_mut().enumerate().filter(|(at, _)| !keep(at / 8)).for_each(|(_, texel)| *texel = 0);
        Picture::still(image)
    };
    stage.look = look_of(
        std::array::from_fn(plain),
        Surface::Color(FLOOR),
        Surface::Color(CEILING),
        holed(DOOR, |y| y >= 4),
        holed(ITEM, |y| y >= 3),
    );
    // The door spans 250..750, the item 333..666 (3 cells away), and the wall 389..611.
    let picture = stage.from(1.5, 5.5, 0.0);
    assert_eq!([300, 400, 470, 510].map(|y| told(picture.at(866, y))[0]), [told(CEILING)[0], 0, ITEM, DOOR]);
}

#[test]
fn items_are_a_cell_high_sorted_and_clipped_by_walls() {
    let mut stage = Stage::new("11111\n10201\n10001\n10201\n10001\n10001\n11111");
    let near = stage.from(2.5, 5.5, 0.0);
    assert_eq!(near.rows_of(866, ITEM), 250..750);
    assert_eq!(told(near.at(866, 380)), [ITEM, 4, 64]);
    assert_eq!([615, 616, 1115, 1116].map(|x| near.rows_of(x, ITEM).len()), [0, 500, 500, 0]);
    stage.taken.insert(IVec2::new(2, 3));
    assert_eq!(stage.from(2.5, 5.5, 0.0).rows_of(866, ITEM), 375..625);

    // The wall's edge at x = 2 lies straight ahead, and hides all to the left of it.
    let hidden = Stage::new("11111\n12001\n11001\n10001\n11111").from(2.0, 3.9, 0.0);
    assert!((0..1732).all(|x| hidden.rows_of(x, ITEM).is_empty()));
}

#[test]
fn floors_and_ceilings_are_in_perspective() {
    let mut stage = Stage::new(ROOM);
    let [floor, ceiling] = [7, 8].map(|id| Surface::Texture(Picture::still(telltale(id, 8, 8))));
    stage.look = look_of(std::array::from_fn(plain), floor, ceiling, plain(5), plain(6));
    let picture = stage.from(3.3, 4.5, 0.0);
    // Row 900 is 500 / 400.5 = 1.248 cells ahead: at (3.3, 3.252), texel (2, 2). Column 0 is 0.824 to the west.
    assert_eq!([866, 0].map(|x| told(picture.at(x, 900))), [[7, 2, 64], [7, 3, 64]]);
    assert_eq!(told(picture.at(866, 99)), [8, 2, 64]);
    // Row 700 is 2.494 cells ahead: y = 2.006.
    assert_eq!(told(picture.at(866, 700)), [7, 2, 0]);
}

fn noise() -> impl Strategy<Value = Arc<Picture>> {
    let side = || prop_oneof![4 => 1..70usize, 1 => Just(64), 1 => 70..400usize];
    (side(), side(), any::<u32>()).prop_map(|(width, height, seed)| {
        Picture::still(Image::from_fn(width, height, |x, y| {
            (seed ^ (y * 401 + x) as u32).wrapping_mul(0x9E37_79B1)
        }))
    })
}

fn any_stage() -> impl Strategy<Value = Stage> {
    let surface = || prop_oneof![any::<u32>().prop_map(Surface::Color), noise().prop_map(Surface::Texture)];
    let hall = (40..150usize, prop::collection::vec((0..150usize, 0..150usize), 0..6)).prop_map(
        |(side, pillars)| {
            let cell = |x, y| if pillars.contains(&(x, y)) { '1' } else { '0' };
            (0..side).map(|y| (0..side).map(|x| cell(x, y)).chain(['\n']).collect::<String>()).collect()
        },
    );
    let rows = prop_oneof![3 => ragged_rows("0000000000112D X", 14), 1 => hall];
    (rows, prop::array::uniform7(noise()), surface(), surface(), 0.0..1.2f64).prop_map(
        |(rows, pictures, floor, ceiling, open)| {
            let [walls @ .., door, item] = pictures;
            let mut stage = Stage { look: look_of(walls, floor, ceiling, door, item), ..Stage::new(&rows) };
            stage.doors =
                stage.map.grid.find_role(Role::Door).step_by(2).map(|at| (at, open.min(1.0))).collect();
            stage
        },
    )
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_kernel_gives_the_reference_pixels(
        stage in any_stage(),
        cell in any::<prop::sample::Index>(),
        // Grid lines, centres and the eight headings are where ties happen.
        within in prop::array::uniform2(prop_oneof![Just(0.0), Just(0.5), Just(1e-9), 0.0..1.0f64]),
        degrees in prop_oneof![(0..8).prop_map(|eighth| f64::from(eighth) * 45.0), 0.0..360.0f64],
        size in prop_oneof![(1..40, 1..40), (1..400, 1..300)],
        zoom in prop_oneof![3 => Just(1.0), 1 => 0.01..30.0f64],
        padding in 0..9usize,
    ) {
        let floors: Vec<IVec2> = stage.map.grid.find(stage.map.grid.legend().walkable_cells()).collect();
        let position = floors.get(cell.index(floors.len().max(1))).map_or(DVec2::ZERO, |at| at.as_dvec2()) + DVec2::from(within);
        let camera = Camera::new(pose(position.x, position.y, degrees), size.into(), zoom);
        let pitch = size.0 as usize + padding;
        let mut expected = vec![0xDEAD; pitch * size.1 as usize];
        reference::draw(&stage.scene(), &camera, &mut Frame::new(&mut expected, camera.size, pitch));
        for kernel in Kernel::supported() {
            let mut pixels = vec![0xDEAD; expected.len()];
            let mut frame = Frame::new(&mut pixels, camera.size, pitch);
            Renderer::on_one_thread(kernel).draw(&stage.scene(), &Clearings::new(&stage.map.grid), &camera, &mut frame);
            let wrong = pixels.iter().zip(&expected).position(|(a, b)| a != b).map(|at| (at % pitch, at / pitch));
            prop_assert_eq!(wrong, None, "{}", kernel.name());
        }
    }
}

impl std::fmt::Debug for Stage {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "\n{}", self.map.text)
    }
}

#[test]
fn a_frame_on_several_threads_is_the_same() {
    let (stage, camera) =
        (Stage::new(PASSAGE), Camera::new(pose(1.4, 5.2, 11.0), IVec2::new(2563, 1441), 1.0));
    let clearings = Clearings::new(&stage.map.grid);
    let pixels =
        Frame::capture(camera.size, |frame| Renderer::new().draw(&stage.scene(), &clearings, &camera, frame));
    assert!(pixels == stage.seen_by(&camera).0);
}

fn look_of(
    walls: [Arc<Picture>; 5],
    floor: Surface,
    ceiling: Surface,
    door: Arc<Picture>,
    item: Arc<Picture>,
) -> Look {
    let [faces @ .., void] = walls;
    let appearance = |kind: &Kind| match kind.role {
        Role::Wall => Appearance::Wall(faces.clone()),
        Role::Door => Appearance::Door(door.clone()),
        Role::Item => Appearance::Upright(item.clone()),
        _ => Appearance::Nothing,
    };
    Look::new(Legend::built_in().kinds().iter().map(appearance).collect(), floor, ceiling, &void)
}

fn plain(id: usize) -> Arc<Picture> {
    Picture::still(telltale(id as u32, 8, 8))
}
