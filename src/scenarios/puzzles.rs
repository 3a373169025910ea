//! What a puzzle shows while it is played, and watching its solution.

use glam::IVec2;

use super::game::{Game, file};
use crate::app::View;
use crate::engine::render::Frame;
use crate::testing::Folder;

const KINDS: &str = r#"
[cells]
k = { is = "item", name = "brass key", gives = "brass" }
o = { is = "item", optional = true }
B = { is = "door", needs = "brass" }
G = { is = "door", name = "gate", needs = "left" }
H = { is = "door", needs = ["brass", "left", "right", "moon"] }
L = { is = "wall", name = "lever", gives = "left" }
R = { is = "wall", name = "lever", gives = "right" }
X = { is = "floor", exit = true, needs = "brass" }
T = { is = "floor", leads-to = "t" }
t = "floor"
"%" = { is = "door", secret = true }
i = { is = "prop", solid = true, says = "The moon opens what the sun has shut, and the sun opens what the moon has shut." }
"#;

fn playing(rows: &str) -> Game {
    Game::in_project(KINDS, rows, View::Playing)
}

/// Presses the key for doors, and returns the panels' text with its lines joined.
fn press(game: &mut Game) -> String {
    game.hold("Space", 16);
    panels(game)
}

fn panels(game: &mut Game) -> String {
    game.keys("F3 F3").app.text_on_screen().replace(" | ", " ")
}

#[test]
fn what_is_lacking_is_said_by_the_names_of_its_givers() {
    let mut game = playing("1L1R111/1kEH021/1111111");
    assert_eq!(press(&mut game), "Locked. Find the lever (2 of them), the brass key and the moon.");
    game.wait(10_000);
    assert_eq!(panels(&mut game), "");

    let mut game = playing("11111111/1kEX0221/11111111");
    game.hold("w", 200);
    assert_eq!(panels(&mut game), "You cannot leave yet. Find the brass key and 2 more items.");
    game.hold("w", 1000);
    assert_eq!(panels(&mut game), "That was the last one. Now find the exit.");
}

#[test]
fn keys_and_levers_are_listed_until_a_restart() {
    let mut game = playing("111111/1G0EkL/111111");
    game.hold("w", 500);
    assert_eq!(panels(&mut game), "brass key You have found the brass key.");
    assert_eq!(press(&mut game), "brass key lever You have opened the gate.");
    game.save_outside(file("111111/111111/1G0EkL/111111"));
    assert_eq!(panels(&mut game), "brass key lever");
    assert_eq!(panels(game.keys("r")), "");
}

#[test]
fn a_sign_wraps_and_stays_for_a_slow_reader() {
    let mut game = playing("1111111/1000Ei1/1111111");
    assert!(press(&mut game).starts_with("The moon opens"));
    game.assert_shows("the sun opens | what the moon");
    game.wait(60_000);
    assert_ne!(panels(&mut game), "", "the player is still in front of it");
    assert_eq!(press(&mut game), "");

    press(&mut game);
    game.hold("s", 10_000);
    assert_ne!(panels(&mut game), "");
    game.wait(2000);
    assert_eq!(panels(&mut game), "");
}

#[test]
fn a_sign_is_read_from_two_cells_away_and_goes_when_the_player_leaves() {
    let mut game = playing("11111111111/1000000E0i1/11111111111");
    assert!(press(&mut game).starts_with("The moon opens"));
    game.hold("s", 2500);
    assert_eq!(panels(&mut game), "");
}

#[test]
fn nothing_on_the_screen_gives_a_secret_door_away() {
    for minimap in ["whole", "explored"] {
        let frames = ["111111/1E%0X1/111111", "111111/1E10X1/111111"].map(|rows| {
            let mut game = Game::in_project(&format!("minimap = '{minimap}'\n{KINDS}"), rows, View::Playing);
            game.wait(10_000);
            game.frame()
        });
        assert!(frames[0] == frames[1], "{minimap}");
    }
}

#[test]
fn a_teleport_flashes_and_then_the_game_rests() {
    let mut game = playing("1111111/1ET1t01/1111111");
    let blue_of_the_wall = |game: &mut Game| game.frame()[300 * 800] & 0xFF;
    game.wait(10_000);
    game.hold("w", 180);
    assert!(game.player()[0] > 4.0 && blue_of_the_wall(&mut game) > 0xA0);
    game.wait(400);
    assert_eq!((blue_of_the_wall(&mut game), game.app.redraw_at()), (0x20, None));
}

#[test]
fn the_card_counts_treasure_and_secrets() {
    let mut game = playing("111111111/1oE%o2%o1/111111111");
    assert_eq!(press(&mut game), "You have found a secret!");
    game.hold("w", 2000);
    game.assert_shows("◆ Treasure 1/3 | ★ Secrets 1/2");
}

#[test]
fn a_frame_with_puzzle_panels_allocates_nothing() {
    let mut game = playing("1L1R111/1EkH021/1111111");
    game.hold("w", 400);
    let mut pixels = vec![0; 800 * 600];
    let mut draw = || game.app.draw(&mut Frame::new(&mut pixels, IVec2::new(800, 600), 800));
    draw();
    assert_eq!(allocation_counter::measure(draw).count_total, 0);
}

const LOCKED_EXIT: &str = "11111111/1k0E0BX1/11111111";

#[test]
fn the_game_plays_the_solution_from_the_editor() {
    let mut game = Game::in_project(KINDS, LOCKED_EXIT, View::Editing);
    game.keys("Right t Ctrl+p").types("watch the sol").keys("Enter");
    assert_eq!((game.app.view(), game.player()), (View::Playing, [3.5, 1.5]));
    game.wait(8000);
    game.settle();
    game.assert_shows("The game played this run");
    assert_eq!(game.keys("F10").menu(), None);
    game.wait(8000);
    assert!(game.keys("Escape").has_quit, "there is nothing left to take over");
}

#[test]
fn a_watched_level_does_not_count_as_finished() {
    let mut game = Game::of_built_in_levels(Folder::new());
    game.keys("F10").wait(300_000);
    game.settle();
    assert_eq!(game.menu(), Some("card"));
    assert!(!game.folder.path("data").exists());
}

#[test]
fn a_key_takes_over_from_the_solution_and_a_reload_ends_it() {
    let takeovers: [fn(&mut Game); 4] = [
        |game| _ = game.keys("Escape"),
        |game| _ = game.keys("Left"),
        |game| game.keys("Tab").wait(16),
        |game| game.save_outside(file("11111111/1k0E0BX1/11111111/11111111")),
    ];
    for take_over in takeovers {
        let mut game = playing(LOCKED_EXIT);
        game.keys("F10").wait(1500);
        take_over(&mut game);
        let place = game.player();
        game.wait(8000);
        assert!(place[0] < 3.5 && game.player() == place && !game.has_quit);
    }
}

#[test]
fn quit_from_the_list_of_commands_quits_while_the_solution_plays() {
    assert!(playing(LOCKED_EXIT).keys("F10 Ctrl+p").types("quit").keys("Enter").has_quit);
}

#[test]
fn a_level_with_no_solution_says_why() {
    let mut game = Game::in_project(KINDS, "1111111/1E0BkX1/1111111", View::Editing);
    game.keys("F10").assert_says("the brass key at 9:5 is behind the door at 9:4");
    assert_eq!(game.app.view(), View::Editing);
}

#[test]
fn putting_the_player_behind_a_lock_gives_its_key() {
    let mut game = Game::in_project(KINDS, "111111111/1kEB00X01/111111111", View::Editing);
    assert_eq!(panels(game.keys("Right*2 t Tab")), "brass key");
}
