//! The list of commands, and opening, making and naming maps.

use super::game::{Game, MAP, ROOM, file};
use crate::app::keymap::{Command, Edition, Keyboard, Keymap, Scope};
use crate::app::{Button, Input, Task, View};
use crate::platform::files::Source;
use crate::testing::{Folder, xpm};

const OTHER: &str = "1111/1E21/1111";

#[test]
fn every_command_is_listed_with_its_key() {
    let mut game = Game::playing(ROOM);
    let keymap = Keymap::new(&Keyboard::default(), Edition::Desktop);
    for listed in [Scope::Playing, Scope::Everywhere].into_iter().flat_map(|scope| keymap.commands(scope)) {
        assert_eq!(
            game.keys("Ctrl+p").types(&listed.title).chosen(),
            format!("{}, {}", listed.title, listed.key)
        );
        game.keys("Escape");
    }
    assert!(!game.has_quit);
}

#[test]
fn typing_filters_and_presses_no_other_key() {
    let mut game = Game::editing(ROOM);
    game.keys("Left 2 Ctrl+p").keys("f Space Delete").types("flodx");
    game.assert_shows("Nothing matches");
    assert_eq!(game.keys("Enter").rows(), ROOM);
    assert_eq!(game.keys("Backspace Enter").rows(), ROOM.replace('0', "2"));
    assert_eq!(game.app.overlay(), None);
}

#[test]
fn a_paste_into_a_picker_is_text() {
    let mut game = Game::editing(ROOM);
    game.clipboard = "222\n222".into();
    assert_eq!(game.keys("Ctrl+n Ctrl+v").chosen(), "222.cub");
    assert_eq!(game.rows(), ROOM);
}

#[test]
fn a_command_of_the_editor_opens_it_and_one_that_is_held_takes_a_step() {
    let mut game = Game::playing(ROOM);
    game.keys("Ctrl+p").types("walk forw").keys("Enter");
    assert_eq!(game.player(), [3.5, 1.75]);
    game.keys("Ctrl+p").types("paint, or").keys("Enter");
    assert_eq!(game.app.view(), View::Editing);
    assert_eq!(game.rows(), "1111111/1001001/100N001/1000001/1111111");
}

#[test]
fn maps_are_listed_with_pictures_and_a_broken_one_opens_in_the_editor() {
    let mut game = Game::playing(ROOM);
    game.folder.write("more/b.cub", file(OTHER));
    game.folder.write("leaky.cub", file("101/1N1/111"));
    let tiles = game.keys("Ctrl+o").app.widgets().into_iter().filter(|widget| widget.rect.height > 50);
    let seen = Vec::from_iter(tiles.map(|tile| tile.texts.join(" ")));
    assert_eq!(seen[..4], [MAP, "✗ broken leaky.cub", "b.cub", "1-cellar.cub"]);
    game.assert_shows("7 x 5 cells, no problems");

    assert_eq!(game.types("more").keys("Enter").rows(), OTHER);
    assert_eq!(game.app.view(), View::Playing);
    game.keys("Ctrl+o").click_item("leaky.cub");
    assert_eq!(game.problem_rules(), ["leak"]);
    assert_eq!(game.app.view(), View::Editing);
}

#[test]
fn a_dropped_map_opens_once_the_edits_are_safe() {
    let mut game = Game::editing(ROOM);
    let other = game.folder.write("b.CUB", file(OTHER));
    let edited = game.keys("Left Space").text().to_owned();
    game.input(Input::Dropped(other));
    assert_eq!(game.question(), Some("Save a.cub?"));
    game.click_button(Command::Confirm);
    assert_eq!(game.on_disk(), edited);
    assert_eq!(game.rows(), OTHER);

    game.input(Input::Dropped(game.folder.path("gone.cub")));
    game.assert_says("gone.cub cannot be read");
    assert_eq!(game.keys("Right Space").rows(), "1111/1E11/1111");
}

#[test]
fn a_new_map_has_no_problems_and_overwrites_nothing() {
    let mut game = Game::playing(ROOM);
    game.keys("Ctrl+n").types("a").keys("Enter");
    assert_eq!(game.chosen(), "a.cub, already exists");
    game.types("ttic").keys("Enter");
    assert_eq!(game.text(), game.folder.read("attic.cub"));
    assert!(game.problem_rules().is_empty());
    assert_eq!(game.app.view(), View::Editing);
    assert_eq!(game.on_disk(), file(ROOM));
}

#[test]
fn save_as_goes_on_in_the_new_file() {
    let mut game = Game::editing(ROOM);
    game.keys("Left Space Ctrl+Shift+s").types("drafts/b").keys("Enter");
    assert_eq!(game.app.title(), "b.cub - cub3d");
    game.keys("Left Space Ctrl+s");
    assert_eq!(game.folder.read("drafts/b.cub"), file(&ROOM.replace("100N", "111N")));
    assert_eq!(game.on_disk(), file(ROOM));

    // This file appears after the picker has looked.
    game.keys("Ctrl+Shift+s").folder.write("drafts/c.cub", "mine");
    game.types("c").keys("Enter");
    game.assert_says(&format!("{}: it already exists", game.folder.path("drafts/c.cub").display()));
    assert_eq!(game.folder.read("drafts/c.cub"), "mine");
}

#[test]
fn the_mouse_alone_makes_paints_and_saves_a_map() {
    let mut game = Game::playing(ROOM);
    game.click(game.app.minimap().rect.centre());
    game.click_button(Command::ListCommands);
    game.click_item("new map");
    game.click_item("level.cub");
    game.drag(Button::Left, (1, 1), (2, 1));
    game.click_button(Command::Save);
    assert!(game.folder.read("level.cub").contains("\n11100000001\n"));
}

#[test]
fn of_two_thousand_pictures_only_those_in_view_are_read() {
    let mut game = Game::editing(ROOM);
    for number in 0..2000 {
        game.folder
            .write(&format!("art/{number:04}.xpm"), if number == 1 { "junk".into() } else { xpm(number) });
    }
    game.keys("F2").types("DO").press("Enter");
    let mut errand_count = 0;
    let mut tasks = game.app.take_tasks();
    while let Some(task) = tasks.pop() {
        errand_count += usize::from(matches!(task, Task::Errand(_)));
        game.worker.run_task(task);
        for errand in game.worker.take_errands() {
            game.app.reply(errand.run());
        }
        tasks.extend(game.app.take_tasks());
    }
    let tiles = Vec::from_iter(
        game.app.widgets().into_iter().filter(|widget| !widget.texts.is_empty() && widget.rect.height > 50),
    );
    assert_eq!(errand_count, tiles.len() + 2, "the listing, the trial, and a thumbnail for each");
    assert_eq!(
        [0, 1, 2].map(|index| tiles[index].texts.join(" ")),
        ["0000.xpm", "✗ broken 0001.xpm", "0002.xpm"]
    );

    game.keys("Right Enter").assert_says("that picture is broken");
    assert_eq!(game.text(), file(ROOM));
}

#[test]
fn an_export_has_the_unsaved_edits_says_what_it_changed_and_asks_before_it_overwrites() {
    let mut game = Game::editing(ROOM);
    game.keys("Left 2 Space Left 1 Space Ctrl+e Enter Enter");
    game.assert_shows("1 item became floor");
    assert!(game.folder.read("export/a.cub").contains("\n110N001\n"));

    game.keys("Enter Right Space Ctrl+e Enter Enter");
    assert_eq!(game.keys("Enter").question(), Some("Overwrite?"));
    assert!(game.folder.read("export/a.cub").contains("\n110N001\n"));
    game.keys("Backspace");
    assert!(game.folder.read("export/a.cub").contains("\n111N001\n"));

    game.keys("Enter Ctrl+e Enter").types(".").keys("Enter").assert_says("is the original");
    assert_eq!(game.on_disk(), file(ROOM));
}

#[test]
fn a_double_click_chooses_once_and_paints_nothing() {
    let mut game = Game::editing(ROOM);
    let pixel = game.keys("Ctrl+p").types("statistics").app.widget("frame statistics").unwrap().centre();
    game.click(pixel);
    game.click(pixel);
    assert_eq!(game.rows(), ROOM);
    game.wait(500);
    game.click(pixel);
    assert_ne!(game.rows(), ROOM);
}

#[test]
fn the_rest_of_a_word_does_not_answer_a_question_that_cuts_it_short() {
    let mut game = Game::editing(ROOM);
    game.keys("Left Space Ctrl+p").save_outside(file(&ROOM.replace("100N", "102N")));
    assert_eq!(game.keys("s t").question(), Some("Clash 1 of 1"));
    game.wait(600);
    assert_eq!(game.keys("t").question(), None);
}

#[test]
fn a_new_map_hides_no_texture_of_the_maps_beside_it() {
    let folder = Folder::new();
    folder.write("textures/brick.xpm", xpm(1));
    let mut game =
        Game::of_sources(vec![Source::File(folder.write("maps/a.cub", file(ROOM)))], folder, View::Playing);
    assert!(game.keys("Ctrl+n Enter").text().contains("NO ./textures/brick-2.xpm"));
    assert!(!game.folder.path("maps/textures/brick.xpm").exists());
}

#[test]
fn a_save_waits_for_fixes_that_are_on_their_way() {
    let mut game = Game::editing("101/1N1/111");
    game.press("Shift+Enter");
    game.press("Ctrl+s");
    game.settle();
    assert_eq!(game.on_disk(), file("111/1N1/111"));
}
