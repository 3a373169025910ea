//! The pause menu, the settings and the list of levels, by keyboard and by mouse.

use glam::IVec2;

use super::finishing::{SPRINT, finish_after};
use super::game::{Game, ROOM, file};
use crate::app::{Button, Input, Mouse};
use crate::engine::render::Frame;
use crate::format::geometry::Rect;

/// The keys that lead to each screen from the card of the last level.
const SCREENS: [(&str, &str); 5] = [
    ("card", ""),
    ("ending", "Enter"),
    ("pause", "p"),
    ("levels", "p Down Enter"),
    ("settings", "p Down*2 Enter"),
];

fn on_each_screen(mut check: impl FnMut(&mut Game, &str)) {
    for (name, keys) in SCREENS {
        let mut game = Game::playing_in_turn(&[SPRINT; 8]);
        finish_after(game.keys("PageDown*7"), 0);
        assert_eq!(game.keys(keys).menu(), Some(name));
        check(&mut game, name);
    }
}

#[test]
fn a_pause_stops_the_clock_and_the_player_and_gives_the_mouse_back() {
    let mut game = Game::playing(SPRINT);
    game.click(IVec2::new(400, 300));
    game.key_down("w");
    game.keys("p").wait(5000);
    assert!(!game.app.has_mouse());
    game.keys("p").wait(100);
    assert!(game.menu().is_none() && game.app.has_mouse());
    assert_eq!((game.player(), game.app.world().progress().clock.as_millis()), ([1.5, 1.5], 100));
}

#[test]
fn escape_quits_from_every_screen_and_unsaved_edits_still_ask() {
    on_each_screen(|game, name| assert!(game.keys("Escape").has_quit, "{name}"));
    let mut game = Game::playing(ROOM);
    assert_eq!(game.keys("Tab Left 1 Space Tab p Escape").question(), Some("Save a.cub?"));
    assert_eq!(game.keys("Escape").menu(), Some("pause"));
    assert!(game.keys("Up Enter Backspace").has_quit);
}

#[test]
fn a_screen_that_is_left_alone_asks_for_no_frame_and_a_frame_of_it_allocates_nothing() {
    on_each_screen(|game, name| {
        game.wait(5000);
        game.frame();
        game.mouse(Mouse::Move { to: IVec2::new(799, 0), motion: IVec2::ONE });
        assert_eq!(game.app.redraw_at(), None, "{name}");
        let mut pixels = vec![0; 800 * 600];
        let draw = || game.app.draw(&mut Frame::new(&mut pixels, game.size, 800));
        assert_eq!(allocation_counter::measure(draw).count_total, 0, "{name}");
    });
}

#[test]
fn every_screen_fits_from_800x600_to_4k_and_survives_any_size() {
    on_each_screen(|game, name| {
        for (width, height) in [(800, 600), (1280, 720), (1080, 1920), (3440, 1440), (3840, 2160)] {
            game.resize(width, height);
            let items = game.app.widgets();
            for (index, item) in items.iter().enumerate() {
                let (label, rect) = (item.texts.join(" "), &item.rect);
                // A setting's control lies within its row.
                if label.is_empty() {
                    continue;
                }
                let window = Rect::at(IVec2::ZERO, game.size);
                assert!(rect.intersect(window) == *rect && rect.height >= 36, "{name} {width}: {label}");
                assert!(
                    items[..index]
                        .iter()
                        .all(|other| other.texts.is_empty() || other.rect.intersect(*rect).is_empty()),
                    "{name} {width}"
                );
            }
        }
        for (width, height) in [(1, 1), (30, 900), (900, 30)] {
            game.resize(width, height);
            game.frame();
        }
    });
}

#[test]
fn each_setting_takes_effect() {
    let mut game = Game::playing(ROOM);
    let turn_by_mouse = |game: &mut Game| {
        game.keys("r").click(IVec2::new(400, 300));
        game.mouse(Mouse::Move { to: IVec2::ZERO, motion: IVec2::new(40, 40) });
        let player = game.app.world().player().unwrap();
        [player.heading, player.pitch].map(|radians| (radians * 1000.0).round())
    };
    let wall_height =
        |game: &mut Game| game.keys("r").frame().chunks(800).filter(|row| row[300] == 0x804020).count();
    assert_eq!((turn_by_mouse(&mut game), wall_height(&mut game)), ([100.0, -100.0], 400));
    let minimap = game.app.minimap().rect.centre();

    game.keys("p Down*2 Enter Right*5 Down d*5 Down Enter Down Space Down Left p");
    // At 90 degrees the zoom is 0.66.
    assert_eq!((turn_by_mouse(&mut game), wall_height(&mut game)), ([200.0, 200.0], 264));
    assert!(game.is_full_screen && !game.keys("F11").is_full_screen);
    assert_eq!(game.frame()[(minimap.y * 800 + minimap.x) as usize], 0x82C8E6, "the ceiling shows");
}

#[test]
fn the_mouse_alone_changes_settings_and_chooses_a_level() {
    let mut game = Game::playing_in_turn(&[ROOM; 8]);
    game.keys("p").click_on("Settings");
    game.click_on("Inverted look");
    let slider = game.app.widgets()[0].rect;
    game.mouse(Mouse::Down(Button::Left, slider.centre()));
    assert_eq!(game.app.preferences().field_of_view, 80.0);
    game.mouse(Mouse::Move { to: IVec2::new(799, 0), motion: IVec2::ZERO });
    game.mouse(Mouse::Up(Button::Left));
    game.mouse(Mouse::Move { to: slider.corner(), motion: IVec2::ZERO });
    assert_eq!((game.app.preferences().field_of_view, game.app.preferences().inverts_look), (110.0, true));

    for label in ["Back", "Levels", "→", "8.cub"] {
        game.click_on(label);
    }
    assert_eq!((game.menu(), game.app.workspace().file_name()), (None, "8.cub"));
    game.keys("p").click_on("Quit");
    assert!(game.has_quit);
}

#[test]
fn a_level_that_has_broken_or_gone_is_listed_and_not_opened() {
    let mut game = Game::playing_in_turn(&[ROOM; 3]);
    game.folder.write("2.cub", file("111/1N0/111"));
    std::fs::remove_file(game.folder.path("3.cub")).unwrap();
    game.keys("p Down Enter Right Enter").assert_says("error[leak]");
    game.keys("Right*4 Enter").assert_says("3.cub is not there");
    assert_eq!(game.chosen(), "3, 3.cub, broken");
    assert_eq!(game.keys("Left*2 Enter").menu(), None);
}

#[test]
fn a_full_screen_that_failed_is_not_remembered() {
    let mut game = Game::playing(ROOM);
    assert!(game.keys("F11").app.preferences().is_full_screen);
    game.input(Input::FullScreenFailed);
    assert!(!game.app.preferences().is_full_screen);
    assert!(!game.worker.stored_preferences().is_full_screen);
}
