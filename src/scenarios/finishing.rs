//! The card at the end of a level, the ending, best times, and what shows on the way there.

use glam::IVec2;

use super::game::{Game, MAP, file, no_watch, worker};
use crate::app::{App, Purpose, Settings, View};
use crate::format::geometry::{Compass, Pose, Rect};
use crate::platform::files::Source;
use crate::testing::Folder;

/// At a walk, the item is taken in the frame that ends after 0.48 s.
pub const SPRINT: &str = "11111111/1E020001/11111111";

/// Stands still for so long, walks to the item, and returns what the card says.
pub fn finish_after(game: &mut Game, milliseconds: u64) -> String {
    game.wait(milliseconds);
    game.hold("w", 800);
    assert_eq!(game.menu(), Some("card"));
    let text = game.app.text_on_screen();
    let parts = Vec::from_iter(text.split(" | ").skip_while(|part| *part != "Time"));
    let remark = parts.get(4).filter(|_| parts.len() > 10).unwrap_or(&"");
    format!("{}, best {}. {remark}", parts[1], parts[3].replace('–', "none"))
}

#[test]
fn the_card_has_the_time_and_the_best_time_of_any_earlier_game() {
    let mut game = Game::playing(SPRINT);
    assert_eq!(
        finish_after(&mut game, 1000),
        "0:01.48, best 0:01.48. Your first time here. Can you beat it?"
    );
    assert_eq!(finish_after(game.keys("r"), 3000), "0:03.48, best 0:01.48. 2.00 s behind your best.");
    let mut game = game.restart(View::Playing);
    assert_eq!(finish_after(&mut game, 0), "0:00.48, best 0:00.48. A new best time! It was 0:01.48.");
    assert_eq!(game.keys("p Down Enter").chosen(), "1, a.cub, best 0:00.48");
}

#[test]
fn a_best_time_does_not_outlive_a_change_of_the_map_or_of_what_its_cells_mean() {
    let mut game = Game::playing(SPRINT);
    finish_after(&mut game, 0);
    game.folder.write(MAP, file(SPRINT).replace('\n', "\r\n"));
    let mut game = game.restart(View::Playing);
    assert!(finish_after(&mut game, 1000).contains("best 0:00.48"), "other line ends are no change");

    game.folder.write(MAP, file("11111111/1E0200x1/11111111"));
    for role in ["wall", "floor"] {
        game.folder.write("cub3d.toml", format!("cells.x = {{ is = '{role}' }}"));
        game = game.restart(View::Playing);
        assert_eq!(game.keys("p Down Enter").chosen(), "1, a.cub, no time yet");
        assert!(finish_after(game.keys("p"), 2000).contains("best 0:02.48"), "{role}");
    }
}

#[test]
fn no_short_cut_sets_a_best_time() {
    type ShortCut = fn(&mut Game);
    let short_cuts: [(&str, ShortCut); 6] = [
        ("unsaved edits", |game| _ = game.keys("Tab Right*5 1 Space Tab r")),
        ("an edit that was undone", |game| _ = game.keys("Tab Right*5 1 Space Ctrl+z Tab")),
        ("a reload", |game| game.save_outside(file("11111111/1E200001/11111111"))),
        ("a teleport", |game| _ = game.keys("Tab Right t Tab")),
        ("a walk in the editor", |game| {
            game.keys("Tab").hold("w", 200);
            game.keys("Tab");
        }),
        ("a start elsewhere", |game| {
            let opened = game.worker.open(0, game.worker.read_level(0, Purpose::Playing).unwrap());
            let start = Some(Pose::on(IVec2::new(2, 1), Compass::East));
            game.app = App::new(opened, Settings { start, ..Settings::default() });
        }),
    ];
    for (name, take_the_short_cut) in short_cuts {
        let mut game = Game::playing(SPRINT);
        take_the_short_cut(&mut game);
        assert!(finish_after(&mut game, 0).contains("best none."), "{name}");
        assert!(!game.folder.path("data").exists(), "{name}");
    }

    let mut game = Game::playing(SPRINT);
    game.keys("Tab Right t Tab r Tab Tab p p");
    assert!(finish_after(&mut game, 0).contains("best 0:00.48"), "a restart makes the run fair again");
}

#[test]
fn the_keys_of_the_playing_view_work_under_the_card() {
    let finished = || {
        let mut game = Game::playing_in_turn(&[SPRINT, SPRINT]);
        finish_after(&mut game, 0);
        game
    };
    assert!(finished().keys("Escape").has_quit);
    assert_eq!(finished().keys("Enter").app.workspace().file_name(), "2.cub");
    assert_eq!(finished().keys("PageDown").app.workspace().file_name(), "2.cub");
    assert_eq!(finished().keys("Tab").menu(), None);
    assert_eq!(finished().keys("r").player(), [1.5, 1.5]);
    assert_eq!(finished().keys("p p").menu(), Some("card"));

    let mut game = finished();
    assert_eq!(game.keys("Left").menu(), Some("card"), "the player is still steering");
    game.wait(1000);
    game.hold("w", 1000);
    assert!(game.menu().is_none() && game.player()[0] > 5.0);
    assert_eq!(game.keys("Enter").app.workspace().file_name(), "2.cub");
}

#[test]
fn the_last_level_leads_to_the_ending_and_the_mouse_can_go_all_the_way() {
    let mut game = Game::playing_in_turn(&[SPRINT, SPRINT]);
    game.click(IVec2::new(400, 300));
    finish_after(&mut game, 0);
    assert!(!game.app.has_mouse());
    game.click_on("next level");
    assert!(game.app.has_mouse());
    finish_after(&mut game, 1000);
    game.click_on("continue");
    assert_eq!(game.menu(), Some("ending"));
    game.assert_shows("add up to | 0:01.96");
    game.click_on("play again");
    assert_eq!((game.menu(), game.app.workspace().file_name()), (None, "1.cub"));

    finish_after(game.keys("PageDown"), 0);
    assert!(game.keys("Enter Escape").has_quit);
}

#[test]
fn two_games_at_once_keep_each_others_best_times() {
    let mut one = Game::playing_in_turn(&[SPRINT, SPRINT]);
    let sources = ["1.cub", "2.cub"].map(|name| Source::File(one.folder.path(name))).to_vec();
    let mut other = Game::of_sources(sources.clone(), Folder::new(), View::Playing);
    other.worker = worker(&one.folder, sources, no_watch());
    other.keys("PageDown PageUp");

    finish_after(&mut one, 0);
    assert!(finish_after(&mut other, 5000).contains("best 0:00.48"));
    finish_after(other.keys("Enter"), 1000);
    finish_after(one.keys("r"), 7000);
    assert_eq!(one.keys("p Down Enter").chosen(), "1, 1.cub, best 0:00.48");
    assert_eq!(one.keys("Right").chosen(), "2, 2.cub, best 0:01.48");
}

fn pixels_in(game: &mut Game, area: Rect) -> Vec<u32> {
    let frame = game.frame();
    area.points().map(|point| frame[(point.y * game.size.x + point.x) as usize]).collect()
}

#[test]
fn a_pickup_and_a_door_show_only_on_a_map_with_a_look_and_then_the_game_rests() {
    const ROWS: &str = "11111111/1E2D0021/11111111";
    for (mut game, has_feedback) in [(Game::playing_lit(ROWS), true), (Game::playing(ROWS), false)] {
        let left_edge = Rect::new(0, 300, 1, 1);
        let beside_the_crosshair = Rect::new(410, 280, 60, 40);
        game.wait(10_000);
        game.hold("w", 200);
        assert_eq!(game.app.world().progress().taken, 1);
        game.wait(200);
        let just_after = pixels_in(&mut game, left_edge);
        game.wait(1000);
        assert_eq!(just_after != pixels_in(&mut game, left_edge), has_feedback);

        game.hold("e", 100);
        assert_eq!(pixels_in(&mut game, beside_the_crosshair).contains(&0xFFD25A), has_feedback);
        game.hold("Left", 1000);
        game.frame();
        assert!(game.app.redraw_at().unwrap().as_millis() > 12_600, "only the clock moves");
    }
}

#[test]
fn weight_does_not_put_off_the_first_frame_and_the_glide_is_drawn() {
    let mut game = Game::in_project("walking = 'smooth'", "11111111/1E000001/11111111", View::Playing);
    game.wait(10_000);
    game.frame();
    assert_eq!(game.app.redraw_at(), None);
    game.key_down("w");
    assert_eq!(game.app.redraw_at().unwrap().as_millis(), 10_001);
    game.wait(1);
    assert!(game.player()[0] > 1.501);
    game.wait(499);
    game.key_up("w");
    game.frame();
    assert_eq!(game.app.redraw_at().unwrap().as_millis(), 10_500);
    game.wait(200);
    game.frame();
    assert_eq!(game.app.redraw_at(), None);
    assert!((game.player()[0] - 3.0).abs() < 1e-6);
}

#[test]
fn a_level_is_announced_by_its_title_and_goal() {
    let mut game = Game::playing_lit(SPRINT);
    let lower_middle = Rect::new(250, 400, 300, 100);
    assert!(pixels_in(&mut game, lower_middle).contains(&0xE9ECF1));
    game.wait(5000);
    assert!(!pixels_in(&mut game, lower_middle).contains(&0xE9ECF1));
    game.restart(View::Editing).assert_says("The Hall: Find it.");
    Game::playing_in_turn(&[SPRINT, SPRINT]).assert_says("Level 1 of 2, 1.cub: Collect 1 item.");
}

#[test]
fn an_explored_minimap_hides_the_plan_and_the_line_numbers() {
    const UNSEEN: u32 = 0x0E1015;
    let unseen_pixels = |game: &mut Game| {
        let minimap = game.app.minimap().rect;
        pixels_in(game, minimap).into_iter().filter(|&pixel| pixel == UNSEEN).count()
    };
    let has_line_numbers = |game: &mut Game| {
        let minimap = game.app.minimap().rect;
        pixels_in(game, Rect::new(700, minimap.bottom() + 9, 90, 24)).contains(&0xE9ECF1)
    };
    let rows = "111111111/100000101/100N00101/100000D01/111111111";
    let mut game = Game::in_project("minimap = 'explored'", rows, View::Playing);
    let at_first = unseen_pixels(&mut game);
    for _ in 0..10 {
        game.hold("Left", 250);
        game.frame();
    }
    let after_a_look_around = unseen_pixels(&mut game);
    assert!(after_a_look_around < at_first && !has_line_numbers(&mut game));

    game.save_outside(file(&format!("111111111/{rows}")));
    game.frame();
    let has_seen = |x, y| game.app.world().has_seen(IVec2::new(x, y));
    assert!(has_seen(1, 4) && has_seen(3, 5) && !has_seen(7, 2), "what was seen moves with the rows");

    game.save_project_outside("");
    assert!(unseen_pixels(&mut game) < after_a_look_around && has_line_numbers(&mut game));
}

#[test]
fn a_level_can_have_no_minimap() {
    let mut game = Game::in_project("minimap = 'none'", "111/1N1/111", View::Playing);
    let minimap = game.app.minimap().rect;
    assert!(pixels_in(&mut game, minimap).iter().all(|&pixel| pixel & 0xFFFFFF == 0x804020));
    game.click(minimap.centre());
    assert!(game.app.has_mouse(), "a click there does not open the editor");
    game.keys("m").assert_says("no minimap");
}

#[test]
fn a_run_does_not_end_while_the_next_map_is_being_opened() {
    let mut game = Game::playing_in_turn(&[SPRINT, SPRINT]);
    game.key_down("w");
    game.press("PageDown");
    game.wait(800);
    game.key_up("w");
    game.settle();
    assert_eq!(game.app.workspace().file_name(), "2.cub");
    assert!(!game.folder.path("data").exists(), "no time is stored");
}

#[test]
fn a_new_texture_does_not_invalidate_a_run() {
    let folder = Folder::new();
    folder.write("door.png", include_bytes!("../../textures/brick.png"));
    folder.write(MAP, format!("DO door.png\n{}", file(SPRINT)));
    let mut game = Game::in_folder(folder, View::Playing);
    game.folder.write("door.png", include_bytes!("../../textures/moss.png"));
    game.notice_the_disk();
    game.assert_says("door.png");
    assert!(finish_after(&mut game, 0).contains("best 0:00.48"));
}
