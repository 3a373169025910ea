//! The fast renderer draws what the reference draws, pixel for pixel, with every kernel.

use std::collections::HashSet;
use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use glam::{DVec2, IVec2};
use proptest::prelude::*;
use proptest::sample::Index;

use super::stage::{PASSAGE, SECRET, Stage, labelled_picture, pose};
use crate::engine::render::{
    Appearance, Camera, Clearings, Fog, Frame, Kernel, LightField, Renderer, Surface, reference,
};
use crate::format::cub::{MAX_DECLARED_KINDS, Rgb, Role};
use crate::format::geometry::Pose;
use crate::format::texture::{Image, Picture, Placement, Sheet, Usage};
use crate::testing::{ragged_rows, seeded};

/// Describes the first pixel in which a kernel differs from the reference. The padding after each row must stay as it is.
fn first_difference(stage: &Stage, camera: &Camera, padding: usize) -> Option<String> {
    const UNTOUCHED: u32 = 0xDEAD;
    let look = stage.look();
    let scene = stage.scene(&look);
    let clearings = Clearings::new(&stage.map.grid);
    let pitch = camera.size.x as usize + padding;
    let mut expected = vec![UNTOUCHED; pitch * camera.size.y as usize];
    reference::draw(&scene, camera, &mut Frame::new(&mut expected, camera.size, pitch));
    for kernel in Kernel::supported() {
        let mut pixels = vec![UNTOUCHED; expected.len()];
        let mut frame = Frame::new(&mut pixels, camera.size, pitch);
        Renderer::on_one_thread(kernel).draw(&scene, &clearings, camera, &mut frame);
        if let Some(index) = pixels.iter().zip(&expected).position(|(pixel, expected)| pixel != expected) {
            return Some(format!("{} at column {}, row {}", kernel.name(), index % pitch, index / pitch));
        }
    }
    None
}

#[test]
fn a_kernel_is_left_untested_only_if_the_processor_lacks_it_and_then_with_a_word() {
    let untested = Kernel::unsupported_names();
    for name in &untested {
        // The test runner would hide what `eprintln!` prints.
        writeln!(io::stderr(), "warning: the {name} kernel is NOT TESTED: this processor cannot run it")
            .unwrap();
    }
    assert_eq!(untested.len() + Kernel::supported().len(), 4);
    assert_eq!(untested.contains(&"simd128"), !cfg!(has_vectors));
    #[cfg(target_arch = "x86_64")]
    {
        assert_eq!(untested.contains(&"avx2"), !is_x86_feature_detected!("avx2"));
        assert_eq!(untested.contains(&"avx512"), !is_x86_feature_detected!("avx512vl"));
    }
}

fn any_picture() -> impl Strategy<Value = Arc<Picture>> {
    let side = || prop_oneof![4 => 1..70usize, 1 => Just(64), 1 => 70..400usize];
    // Opaque pictures, and pictures with empty margins, each take a different path through the renderer.
    let opacity = prop::sample::select(&[0, 0xFF00_0000][..]);
    (side(), side(), any::<u32>(), opacity, 0..3usize).prop_map(
        |(width, height, seed, opacity, margin_in_fifths)| {
            let noise = |x: usize, y: usize| {
                let is_in_the_margin = x < width * margin_in_fifths / 5 || y < height * margin_in_fifths / 5;
                let is_in_the_far_margin = margin_in_fifths == 2 && (x > width * 4 / 5 || y > height * 4 / 5);
                if is_in_the_margin || is_in_the_far_margin {
                    0
                } else {
                    (seed ^ (y * 401 + x) as u32).wrapping_mul(0x9E37_79B1) | opacity
                }
            };
            Picture::still(Image::from_fn(width, height, noise))
        },
    )
}

fn any_surface() -> impl Strategy<Value = Surface> {
    prop_oneof![any::<u32>().prop_map(Surface::Color), any_picture().prop_map(Surface::Texture)]
}

/// A hall is large enough for rays to leap across. It has a few pillars, and stripes of floor.
fn any_hall() -> impl Strategy<Value = String> {
    let pillars = prop::collection::vec((0..150usize, 0..150usize), 0..6);
    (40..150usize, pillars, prop::sample::select(&["0", "0", "0r", "rrs00"])).prop_map(
        |(side, pillars, stripes)| {
            let mut rows = String::new();
            for y in 0..side {
                for x in 0..side {
                    let floor = char::from(stripes.as_bytes()[(x + y / 2) % stripes.len()]);
                    let pillar = if y % 2 == 0 { '1' } else { SECRET };
                    rows.push(if x == 0 || pillars.contains(&(x, y)) { pillar } else { floor });
                }
                rows.push('\n');
            }
            rows
        },
    )
}

prop_compose! {
    /// Without declared kinds, `5`, `L`, `r`, `s` and `%` are left out, so that both ways to draw a floor are tried.
    fn any_stage()(
        rows in prop_oneof![3 => ragged_rows("0000000rrs1152DL% X", 14), 1 => any_hall()],
        turn in 0..3u32,
        has_declared_kinds in any::<bool>(),
        pictures in prop::array::uniform7(any_picture()),
        floor in any_surface(),
        ceiling in any_surface(),
        openness in prop_oneof![5 => 0.0..1.0f64, 1 => Just(1.0)],
    ) -> Stage {
        let [faces @ .., void, door, item] = pictures;
        let mut stage = if has_declared_kinds {
            let animated = |placement| Usage { placement, sheet: Sheet::WHOLE }.picture(&faces[1..]);
            Stage::with_kinds(&rows, vec![
                (SECRET, Appearance::Nothing),
                ('5', Appearance::uniform_wall(animated(Placement::Wall))),
                ('L', Appearance::Upright(void.clone())),
                ('r', Appearance::Floor(faces[0].clone())),
                ('s', Appearance::Floor(animated(Placement::Flat))),
            ])
        } else {
            Stage::new(&rows.replace(['5', 'L', 'r', 's', SECRET], "0"))
        };
        if has_declared_kinds {
            stage.used_pictures = vec![('5', door.clone()), ('L', item.clone())];
        }
        stage.taken = stage.map.grid.rect().points().step_by(3).collect();
        stage.time = Duration::from_millis(125) * turn;
        stage.appearances.insert('1', Appearance::Wall(faces));
        stage.appearances.insert('D', Appearance::Door(door));
        stage.appearances.insert('2', Appearance::Upright(item));
        let every_other_door = stage.map.grid.find_role(Role::Door).step_by(2);
        let doors = every_other_door.map(|cell| (cell, openness)).collect();
        Stage { void, floor, ceiling, doors, ..stage }
    }
}

fn walkable_cell(stage: &Stage, choice: Index) -> IVec2 {
    let grid = &stage.map.grid;
    let cells: Vec<IVec2> = grid.find(grid.legend().walkable_cells()).collect();
    if cells.is_empty() {
        return IVec2::ZERO;
    }
    *choice.get(&cells)
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_kernel_gives_the_reference_pixels(
        mut stage in any_stage(),
        ambient in prop::option::weighted(0.3, any::<[u8; 3]>()),
        fog in prop::option::weighted(0.3, (any::<u32>(), 0.1..90.0f64)),
        pitch in prop_oneof![Just(0.0), -Pose::STEEPEST_PITCH..Pose::STEEPEST_PITCH],
        cell in any::<Index>(),
        // Grid lines, centres and the eight headings are where ties happen.
        place_in_cell in prop::array::uniform2(prop_oneof![Just(0.0), Just(0.5), Just(1e-9), 0.0..1.0f64]),
        degrees in prop_oneof![(0..8).prop_map(|eighth| f64::from(eighth) * 45.0), 0.0..360.0f64],
        size in prop_oneof![(1..40, 1..40), (1..400, 1..300)],
        zoom in prop_oneof![3 => Just(1.0), 1 => 0.01..1.0f64, 1 => 1.0..30.0f64],
        padding in 0..9usize,
    ) {
        let position = walkable_cell(&stage, cell).as_dvec2() + DVec2::from(place_in_cell);
        let camera = Camera::new(Pose { pitch, ..pose(position.x, position.y, degrees) }, size.into(), zoom);
        stage.fog = fog.map(|(color, distance)| Fog { color, distance });
        stage.light_field = ambient.map(|channels| LightField::new(Rgb(channels)));
        if let Some(field) = &mut stage.light_field {
            field.update(&stage.map.grid, position);
        }
        prop_assert_eq!(first_difference(&stage, &camera, padding), None);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn no_ray_skips_a_pillar_that_stands_between_its_neighbours(
        pillars in prop::collection::hash_set((0..120usize, 0..120usize), 20..400),
        cell in any::<Index>(),
        place_in_cell in prop::array::uniform2(prop_oneof![Just(0.0), 0.0..1.0f64]),
        degrees in prop_oneof![(0..8).prop_map(|eighth| f64::from(eighth) * 45.0), 0.0..360.0f64],
    ) {
        let row = |y| (0..120).map(|x| if pillars.contains(&(x, y)) { '1' } else { '0' }).collect::<String>();
        let stage = Stage::new(&(0..120).map(row).collect::<Vec<_>>().join("\n"));
        let position = walkable_cell(&stage, cell).as_dvec2() + DVec2::from(place_in_cell);
        let camera = Camera::new(pose(position.x, position.y, degrees), IVec2::new(400, 230), 1.0);
        prop_assert_eq!(first_difference(&stage, &camera, 0), None);
    }
}

#[test]
fn a_floor_is_the_same_at_every_slant_and_size_in_a_frame_that_is_drawn_in_several_stretches() {
    let hall = format!("{}\n{}\n", "0".repeat(60), "0000L".repeat(12)).repeat(30);
    let mut stage = Stage::with_kinds(&hall, vec![('L', Appearance::Upright(labelled_picture(9)))]);
    let noise = |side: usize| {
        let texel_at = |x: usize, y: usize| ((y * side + x) as u32).wrapping_mul(0x9E37_79B1);
        Surface::Texture(Picture::still(Image::from_fn(side, side, texel_at)))
    };
    stage.ceiling = noise(512);
    let same_size_as_ceiling = noise(500);
    let position = DVec2::new(30.3, 30.6);
    let mut field = LightField::new(Rgb([90, 80, 70]));
    field.update(&stage.map.grid, position);
    for light_field in [None, Some(field)] {
        stage.light_field = light_field;
        for degrees in (2..360).step_by(31) {
            // A floor is drawn together with the ceiling only if their textures have one size.
            stage.floor = if degrees % 2 == 0 { noise(16) } else { same_size_as_ceiling.clone() };
            let camera = Camera::new(pose(position.x, position.y, degrees.into()), IVec2::new(2213, 64), 1.0);
            assert_eq!(first_difference(&stage, &camera, 3), None, "{degrees}");
        }
    }
}

#[test]
fn as_many_wall_textures_as_there_can_be_kinds_are_drawn_side_by_side() {
    let symbols: String = ('一'..).take(MAX_DECLARED_KINDS).collect();
    let mut kinds = Vec::new();
    for (color, symbol) in (1..).zip(symbols.chars()) {
        let picture = Picture::still(Image::from_fn(2, 2, |_, _| color));
        kinds.push((symbol, Appearance::uniform_wall(picture)));
    }
    let floor_row = format!("1{}1\n", "0".repeat(MAX_DECLARED_KINDS));
    let stage = Stage::with_kinds(&format!("1{symbols}1\n{}", floor_row.repeat(40)), kinds);
    // From here each kind is less than two columns wide, so a tile shows nine or ten textures.
    let camera = Camera::new(pose(101.0, 40.0, 0.0), IVec2::new(400, 60), 0.85);
    assert_eq!(first_difference(&stage, &camera, 0), None);

    let view = stage.seen_by(&camera);
    let colors: HashSet<u32> = (0..camera.size.x).map(|x| view.color_at(x, 29)).collect();
    assert!((1..=MAX_DECLARED_KINDS as u32).all(|color| colors.contains(&color)));
}

#[test]
fn a_frame_on_several_threads_is_the_same() {
    let rug = Appearance::Floor(labelled_picture(9));
    let stage = Stage::with_kinds(&PASSAGE.replace("1D1\n101", "1D1\n1r1"), vec![('r', rug)]);
    let camera = Camera::new(Pose { pitch: 0.1, ..pose(1.4, 5.7, 11.0) }, IVec2::new(2563, 1441), 1.0);
    let look = stage.look();
    let clearings = Clearings::new(&stage.map.grid);
    let pixels = Frame::capture(camera.size, |frame| {
        Renderer::new().draw(&stage.scene(&look), &clearings, &camera, frame)
    });
    assert!(pixels == stage.seen_by(&camera).pixels);
}
