//! Playing by the keys alone, and what a frame costs and covers.

use glam::IVec2;

use super::game::{Game, ROOM, file};
use crate::app::{Input, Mouse, View};
use crate::engine::render::{Camera, Frame, Renderer};
use crate::platform::files::Source;
use crate::testing::Folder;

#[test]
fn losing_focus_frees_the_mouse_and_the_keys_and_stops_the_clock() {
    let mut game = Game::playing("11111111/1E000021/11111111");
    game.click(IVec2::new(400, 300));
    game.mouse(Mouse::Move { to: IVec2::ZERO, motion: IVec2::new(40, 0) });
    assert!(game.app.has_mouse());
    assert!((game.app.world().player().unwrap().heading - 1.6708).abs() < 1e-4);

    game.key_down("w");
    game.input(Input::FocusLost);
    game.wait(1000);
    game.input(Input::FocusGained);
    game.wait(500);
    assert!(!game.app.has_mouse());
    assert_eq!(game.player(), [1.5, 1.5]);
    assert_eq!(game.app.world().progress().clock.as_millis(), 500);
}

#[test]
fn a_still_picture_asks_for_no_frame_and_an_item_in_view_does() {
    let mut game = Game::playing(ROOM);
    game.wait(10_000);
    game.frame();
    game.mouse(Mouse::Move { to: IVec2::ONE, motion: IVec2::new(1, 0) });
    assert_eq!(game.app.redraw_at(), None);

    let mut game = Game::playing("11111/1E021/11111");
    game.wait(10_000);
    game.frame();
    assert!(game.app.redraw_at().unwrap().as_millis() <= 10_070);
    game.input(Input::FocusLost);
    game.frame();
    assert_eq!(game.app.redraw_at(), None);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for (keys, turning_key) in [("F3 e", "Left"), ("Tab 0 Down Space", "q")] {
        let mut game = Game::of_sources(vec![Source::BuiltIn("1-cellar.cub")], Folder::new(), View::Playing);
        game.keys(keys).key_down(turning_key);
        let mut pixels = vec![0; 800 * 600];
        let mut turn_around = || {
            for _ in 0..20 {
                game.wait(128);
                game.app.draw(&mut Frame::new(&mut pixels, game.size, 800));
            }
        };
        turn_around();
        assert_eq!(allocation_counter::measure(turn_around).count_total, 0, "{keys}");
    }
}

/// The first time that a thread waits for another, it allocates its means of sleeping, and when that happens is a
/// matter of timing. That is a few allocations in a thread's life. Work that is handed to the pool wrongly allocates
/// once in every 63 frames, for ever, so the frames here are enough to tell the two apart under any timing.
#[test]
fn frames_on_several_threads_do_not_go_on_allocating() {
    const ONCE_IN_A_THREADS_LIFE: u64 = 4;
    let game = Game::playing(ROOM);
    let world = game.app.world();
    let size = IVec2::new(2000, 1500);
    let camera = Camera::new(world.player().unwrap(), size, 0.1);
    let mut renderer = Renderer::new();
    let mut pixels = vec![0; size.element_product() as usize];
    let mut draw = || {
        renderer.draw(&world.scene(), world.clearings(), &camera, &mut Frame::new(&mut pixels, size, 2000))
    };
    draw();
    let allocations = allocation_counter::measure(|| {
        for _ in 0..63 * (ONCE_IN_A_THREADS_LIFE + 2) {
            draw();
        }
    });
    assert!(allocations.count_total <= ONCE_IN_A_THREADS_LIFE, "{allocations:?}");
}

#[test]
fn the_overlay_keeps_to_the_edges() {
    for (width, height) in [(640, 480), (800, 600), (1732, 1000)] {
        let mut game = Game::playing("1111111/1000021/100N001/1000001/1111111");
        game.resize(width, height);
        game.keys("F3").save_outside(file("1111111/1000021/100N011/1000001/1111111"));
        game.save_outside(file("1111111/1000021/100N000/1000001/1111111"));
        let frame = game.frame();
        let world = game.app.world();
        let camera = Camera::new(world.player().unwrap(), game.size, 1.0);
        let bare = Frame::capture(game.size, |frame| {
            Renderer::new().draw(&world.scene(), world.clearings(), &camera, frame)
        });

        let mut covered = 0;
        for index in (0..frame.len()).filter(|&index| frame[index] != bare[index]) {
            covered += 1;
            let from_centre = (IVec2::new(index as i32 % width, index as i32 / width) - game.size / 2).abs();
            let is_in_the_middle = from_centre.cmplt(game.size / 5).all();
            let is_the_crosshair = from_centre.max_element() < 10;
            assert!(!is_in_the_middle || is_the_crosshair, "{width}: {from_centre}");
        }
        assert!((5..30).contains(&(covered * 100 / frame.len())), "{width}");
    }
}
