//! The real program under Wayland at scale 2, where a window of 400x300 points has 800x600 pixels.

use std::fs::File;
use std::ops::Range;

use image::RgbImage;

use crate::support::*;
use crate::weston::{BACKGROUND, Key, Weston};

const WIDTH: u32 = 800;
const HEIGHT: u32 = 600;
const NEW_NORTH: u32 = 0x808000;
const EDITOR_PANEL: u32 = 0x1B1F27;

struct Window {
    game: Running,
    weston: Weston,
    project: Project,
    /// Weston puts the window anywhere. This is the pixel of its top left corner.
    corner: (u32, u32),
}

impl Window {
    fn open(arguments: &str) -> Self {
        let project = Project::with(ROOM);
        let weston = Weston::new(500, 400);
        let mut command = project.command(CUB3D);
        command.args(["a.cub", "--size", "400x300"]).args(arguments.split_whitespace());
        weston.connect(&mut command);
        // A title bar would count towards the window's size.
        command.env("SDL_VIDEO_WAYLAND_ALLOW_LIBDECOR", "0").env("RUST_LOG", "cub3d=debug");
        let game = Running(command.stderr(File::create(project.path("log")).unwrap()).spawn().unwrap());

        eventually(|| area_of(&weston.screenshot(), |color| color == FLOOR).is_some());
        assert!(project.read("log").contains("on wayland"), "{}", project.read("log"));
        let (columns, rows) = area_of(&weston.screenshot(), |color| color != BACKGROUND).unwrap();
        assert_eq!((columns.len() as u32, rows.len() as u32), (WIDTH, HEIGHT));
        Self { game, weston, project, corner: (columns.start, rows.start) }
    }

    fn picture(&self) -> RgbImage {
        let (left, top) = self.corner;
        image::imageops::crop_imm(&self.weston.screenshot(), left, top, WIDTH, HEIGHT).to_image()
    }

    #[track_caller]
    fn wait_for_pixel(&self, (x, y): (u32, u32), color: u32) {
        eventually(|| packed(self.picture().get_pixel(x, y)) == color);
    }

    /// The middle of a cell of `ROOM` on the plan, which is found by its walls.
    fn on_plan(&self, x: u32, y: u32) -> (u32, u32) {
        // The room moves while the minimap grows into the plan. The panels are drawn once it is at rest.
        self.wait_for_pixel((WIDTH - 1, 0), EDITOR_PANEL);
        // The 3D view, on the right, has the same colour.
        let plan = image::imageops::crop_imm(&self.picture(), 0, 0, WIDTH * 3 / 5, HEIGHT).to_image();
        let (columns, rows) = area_of(&plan, |color| [NORTH, NEW_NORTH].contains(&color)).unwrap();
        let side = columns.len() as u32 / 7;
        (columns.start + side * x + side / 2, rows.start + side * y + side / 2)
    }

    fn click(&self, (x, y): (u32, u32)) {
        self.weston.click(self.corner.0 + x, self.corner.1 + y);
    }
}

/// The columns and the rows that have many pixels of the colour. A cursor or an icon is too small to count.
fn area_of(picture: &RgbImage, is_wanted: impl Fn(u32) -> bool) -> Option<(Range<u32>, Range<u32>)> {
    const MANY: u32 = 80;
    let mut column_counts = vec![0; picture.width() as usize];
    let mut row_counts = vec![0; picture.height() as usize];
    for (x, y, pixel) in picture.enumerate_pixels() {
        if is_wanted(packed(pixel)) {
            column_counts[x as usize] += 1;
            row_counts[y as usize] += 1;
        }
    }
    let extent = |counts: &[u32]| {
        let first = counts.iter().position(|&count| count >= MANY)?;
        let last = counts.iter().rposition(|&count| count >= MANY)?;
        Some(first as u32..last as u32 + 1)
    };
    Some((extent(&column_counts)?, extent(&row_counts)?))
}

#[test]
#[ignore = "needs Weston and its headers"]
fn play_reload_paint_and_save() {
    let mut window = Window::open("");
    // The north wall is 2.5 cells away, on rows 180 to 420.
    window.wait_for_pixel((400, 415), NORTH);
    window.wait_for_pixel((400, 425), FLOOR);
    window.weston.press(Key::W);
    window.wait_for_pixel((400, 450), NORTH);
    window.weston.release(Key::W);
    window.weston.tap(Key::R);
    window.wait_for_pixel((400, 425), FLOOR);

    window.project.write("a.cub", map(&ROOM.replacen("1000001", "1111111", 1)));
    window.wait_for_pixel((400, 425), NORTH);
    window.project.write("north.xpm", xpm(NEW_NORTH));
    window.wait_for_pixel((400, 425), NEW_NORTH);
    window.project.write("a.cub", map(ROOM));
    window.wait_for_pixel((400, 425), FLOOR);

    window.weston.tap(Key::Tab);
    window.click(window.on_plan(5, 1));
    window.weston.press(Key::Control);
    window.weston.tap(Key::S);
    window.weston.release(Key::Control);
    eventually(|| window.project.read("a.cub") == map("1111111/1000011/1000001/100N001/1111111"));

    window.weston.tap(Key::Escape);
    window.weston.tap(Key::Escape);
    eventually(|| window.game.0.try_wait().unwrap().is_some());
    assert!(window.game.0.wait().unwrap().success());
}

#[test]
#[ignore = "needs Weston and its headers"]
fn every_pixel_is_drawn_and_none_is_stretched() {
    let picture = Window::open("--pose 3.5,3.5,30").picture();
    // The wall's foot slants. In a stretched frame it would be blurred, or lie on even rows only.
    let has_foot_on_row = |y: u32| {
        let color_at = |x, y| packed(picture.get_pixel(x, y));
        (0..WIDTH).any(|x| color_at(x, y - 1) == NORTH && color_at(x, y) == FLOOR)
    };
    assert!(has_foot_on_row(400));
    assert!(has_foot_on_row(401));
}
