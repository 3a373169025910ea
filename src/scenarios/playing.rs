use std::collections::{HashMap, VecDeque};

use glam::IVec2;

use super::game::{Game, ROOM, file};
use crate::app::{Button, Input, Key, Modifiers, Name};
use crate::cub::Role;
use crate::files::{Source, built_in_maps};
use crate::geometry::Compass;
use crate::render::{Camera, Frame, Renderer};
use crate::testing::Folder;

/// The cells on the way to the nearest goal or, with none, to the farthest cell.
fn way_to(game: &Game, is_goal: impl Fn(IVec2) -> bool) -> Vec<IVec2> {
    let world = &game.app.session.world;
    let mut end = world.player().unwrap().cell();
    let (mut before, mut queue) = (HashMap::from([(end, None)]), VecDeque::from([end]));
    while let Some(at) = queue.pop_front().filter(|_| !is_goal(end)) {
        end = at;
        for next in Compass::ALL
            .map(|way| at + way.step())
            .into_iter()
            .filter(|&next| world.grid().role(next).is_walkable())
        {
            before.entry(next).or_insert_with(|| {
                queue.push_back(next);
                Some(at)
            });
        }
    }
    let mut way: Vec<IVec2> = std::iter::successors(Some(end), |at| before[at]).collect();
    way.reverse();
    way
}

/// By keys alone: turn, open any door, and walk.
fn walk(game: &mut Game, way: &[IVec2]) {
    for &cell in &way[1..] {
        let player = game.app.session.world.player().unwrap();
        let step = cell.as_dvec2() + 0.5 - player.position;
        let angle = player.direction().angle_to(step);
        game.hold(if angle > 0.0 { "Right" } else { "Left" }, (angle.abs() / 2.5 * 1000.0) as u64);
        let world = &game.app.session.world;
        if world.grid().role(cell) == Role::Door && !world.scene().doors.contains_key(&cell) {
            game.hold("e", 1000);
        }
        game.hold("w", (step.length() / 3.0 * 1000.0) as u64);
        assert_eq!(game.app.session.world.player().unwrap().cell(), cell);
    }
}

#[test]
fn every_built_in_level_is_clean_and_can_be_played_to_its_end() {
    let names: Vec<&str> = built_in_maps().collect();
    let (mut game, mut cells) =
        (Game::of(names.iter().map(|name| Source::BuiltIn(name)).collect(), Folder::new(), false), 0);
    assert_eq!(names.len(), 5);
    for name in names {
        let session = &game.app.session;
        assert!(session.name == name && session.level.report.problems.is_empty(), "{name}");
        assert!(
            std::mem::replace(&mut cells, session.world.grid().size().element_product()) < cells,
            "{name} is larger"
        );
        assert_eq!(game.keys("Enter").app.session.name, name, "Enter waits for the last item");
        // The plain level has no items, so its end is its farthest corner.
        while {
            let world = &game.app.session.world;
            let way =
                way_to(&game, |at| world.grid().role(at) == Role::Item && !world.scene().taken.contains(&at));
            walk(&mut game, &way);
            game.app.session.world.is_clock_running()
        } {}
        game.keys("Enter");
    }
    assert_eq!(game.keys("PageDown PageUp").app.session.name, "4-temple.cub");
}

#[test]
fn losing_focus_frees_the_mouse_and_the_keys_and_stops_the_clock() {
    let mut game = Game::playing("11111111/1E000021/11111111");
    game.input(Input::MouseDown(Button::Left, IVec2::new(400, 300)));
    game.input(Input::MouseMove { to: IVec2::ZERO, by: 40 });
    assert!(game.app.has_mouse() && (game.app.session.world.player().unwrap().heading - 1.6708).abs() < 1e-4);
    game.down("w");
    game.input(Input::Focus(false));
    game.wait(1000);
    game.input(Input::Focus(true));
    game.wait(500);
    assert_eq!(
        (game.app.has_mouse(), game.player(), game.app.session.world.progress().clock.as_millis()),
        (false, [1.5, 1.5], 500)
    );
}

#[test]
fn on_azerty_movement_goes_by_position_and_shortcuts_by_letter() {
    let (mut game, z_at_w) = (Game::editing(ROOM), Key { name: Name::Char('z'), position: Some('w') });
    game.keys("Left Space");
    for (control, y) in [(true, 2.5), (false, 2.2)] {
        game.input(Input::Modifiers(Modifiers { control, ..Modifiers::default() }));
        game.input(Input::KeyDown { key: z_at_w, repeat: false });
        game.wait(100);
        game.input(Input::KeyUp(z_at_w));
        assert!(game.rows() == ROOM && (game.player()[1] - y).abs() < 1e-9);
    }
}

#[test]
fn a_still_picture_asks_for_no_frame_and_an_item_in_view_does() {
    let mut game = Game::playing(ROOM);
    game.wait(10_000);
    game.frame();
    game.input(Input::MouseMove { to: IVec2::ONE, by: 1 });
    assert_eq!(game.app.redraw_at(), None);

    let mut game = Game::playing("11111/1E021/11111");
    game.wait(10_000);
    game.frame();
    assert!(game.app.redraw_at().unwrap().as_millis() <= 10_070);
    game.input(Input::Focus(false));
    game.frame();
    assert_eq!(game.app.redraw_at(), None);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    for keys in ["F3", "Tab 0 Down Space"] {
        let mut game = Game::of(vec![Source::BuiltIn("1-cellar.cub")], Folder::new(), false);
        game.keys(keys).down("e");
        game.down(if game.app.is_editing() { "q" } else { "Left" });
        game.up("e");
        let mut pixels = vec![0; 800 * 600];
        let mut turn_round = || {
            for _ in 0..40 {
                game.wait(64);
                game.app.draw(&mut Frame::new(&mut pixels, game.size, 800));
            }
        };
        turn_round();
        assert_eq!(allocation_counter::measure(turn_round).count_total, 0, "{keys}");
    }
}

/// A thread may allocate once, when it first waits for another, so one run of frames without is enough.
#[test]
fn nor_does_one_that_is_drawn_on_several_threads() {
    let (game, size) = (Game::playing("1111111/1000001/100N001/1000001/1111111"), IVec2::new(2000, 1500));
    let (world, mut renderer, mut pixels) = (&game.app.session.world, Renderer::new(), vec![0; 3_000_000]);
    let camera = Camera::new(world.player().unwrap(), size, 0.1);
    let mut draw = || {
        renderer.draw(&world.scene(), world.clearings(), &camera, &mut Frame::new(&mut pixels, size, 2000))
    };
    draw();
    // Rayon's queue for outside threads grows by a block every 63 jobs.
    assert!((0..4).any(|_| allocation_counter::measure(|| (0..64).for_each(|_| draw())).count_total == 0));
}

#[test]
fn the_overlay_keeps_to_the_edges() {
    for (width, height) in [(640, 480), (800, 600), (1732, 1000)] {
        let mut game = Game::playing("1111111/1000021/100N001/1000001/1111111");
        game.resize(width, height);
        game.keys("F3").save_outside(file("1111111/1000021/100N011/1000001/1111111"));
        game.save_outside(file("1111111/1000021/100N000/1000001/1111111"));
        let (frame, world) = (game.frame(), &game.app.session.world);
        let camera = Camera::new(world.player().unwrap(), game.size, 1.0);
        let bare = Frame::capture(game.size, |frame| {
            Renderer::new().draw(&world.scene(), world.clearings(), &camera, frame)
        });
        let covered: Vec<IVec2> = (0..)
            .zip(frame.iter().zip(&bare))
            .filter(|(_, (a, b))| a != b)
            .map(|(at, _)| IVec2::new(at % width, at / width))
            .collect();
        assert!((5..30).contains(&(covered.len() * 100 / frame.len())), "{width}");
        let from_centre = covered.iter().map(|&at| (at - game.size / 2).abs());
        assert!(
            from_centre.filter(|off| off.cmplt(game.size / 5).all()).all(|off| off.max_element() < 10),
            "{width}"
        );
    }
}
