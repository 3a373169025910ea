//! A text editor's buffer, as the game shows it. The test speaks for the language server.

use glam::IVec2;
use proptest::prelude::*;

use super::finishing::{SPRINT, finish_after};
use super::game::{Game, MAP, ROOM, file};
use crate::app::View;
use crate::app::overlay::LinkStatus;
use crate::app::{BufferState, BufferText, LinkUpdate, PeerId, Visit};
use crate::format::cub::TextPosition;
use crate::platform::files::Source;
use crate::testing::{Folder, seeded, xpm};

const WITH_A_PILLAR: &str = "1111111/1000101/100N001/1000001/1111111";
const WITH_AN_ITEM: &str = "1111111/1000001/102N001/1000001/1111111";
const WITH_BOTH: &str = "1111111/1000101/102N001/1000001/1111111";
const WITH_A_NEW_ROW: &str = "1111111/1220221/1000001/100N001/1000001/1111111";
const LEAKY: &str = "1111111/1000100/100N001/1000001/1111111";

/// The keys that paint `WITH_AN_ITEM` in the editor.
const PAINT_THE_ITEM: &str = "Left 2 Space";

struct TextEditor {
    server: PeerId,
    saved_text: String,
}

impl TextEditor {
    fn open(game: &mut Game) -> Self {
        let text_editor = Self { server: PeerId::unique(), saved_text: game.on_disk() };
        text_editor.type_text(game, &text_editor.saved_text);
        text_editor
    }

    fn state(&self, text: &str) -> BufferState {
        let before_edits = if text == self.saved_text { None } else { Some(self.saved_text.clone()) };
        BufferState {
            text: BufferText { current: text.into(), before_edits },
            cursor: None,
            can_show_positions: true,
        }
    }

    fn say(&self, game: &mut Game, update: LinkUpdate) {
        game.app.on_link_update(self.server, update);
        game.settle();
    }

    fn type_text(&self, game: &mut Game, text: &str) {
        self.say(game, LinkUpdate::Buffer(Some(self.state(text))));
    }

    fn type_rows(&self, game: &mut Game, rows: &str) {
        self.type_text(game, &file(rows));
    }

    /// The game hears of the save from the link before it notices the disk.
    fn save(&mut self, game: &mut Game, rows: &str) {
        self.saved_text = file(rows);
        game.folder.write(MAP, &self.saved_text);
        self.type_rows(game, rows);
    }

    fn close(&self, game: &mut Game) {
        self.say(game, LinkUpdate::Buffer(None));
    }
}

fn at(line: usize, column: usize) -> TextPosition {
    TextPosition { line, column }
}

#[track_caller]
fn assert_shows(game: &Game, rows: &str, status: LinkStatus) {
    assert_eq!((game.rows_on_screen().as_str(), game.app.link_marks().status), (rows, Some(status)));
}

#[test]
fn unsaved_text_is_shown_and_marked_until_its_buffer_closes() {
    let mut game = Game::playing(ROOM);
    let text_editor = TextEditor::open(&mut game);
    assert_shows(&game, ROOM, LinkStatus::InStep);
    text_editor.type_rows(&mut game, WITH_A_NEW_ROW);
    assert_shows(&game, WITH_A_NEW_ROW, LinkStatus::UnsavedText);
    assert_eq!(game.player(), [3.5, 3.5]);
    assert_eq!(game.app.title(), "a.cub - cub3d");

    text_editor.close(&mut game);
    assert_eq!((game.rows_on_screen().as_str(), game.app.link_marks().status), (ROOM, None));
    assert_eq!(game.player(), [3.5, 2.5]);
}

#[test]
fn a_broken_text_leaves_the_last_good_one_and_is_mentioned_only_after_a_pause() {
    let mut game = Game::playing(ROOM);
    let text_editor = TextEditor::open(&mut game);
    text_editor.type_rows(&mut game, WITH_A_PILLAR);
    text_editor.type_rows(&mut game, LEAKY);
    assert_shows(&game, WITH_A_PILLAR, LinkStatus::UnsavedText);
    game.wait(1000);
    assert_shows(&game, WITH_A_PILLAR, LinkStatus::Broken(at(9, 7)));
    assert_eq!((game.banner(), game.app.notices().len()), (None, 0));

    game.save_outside(file(WITH_AN_ITEM));
    assert_eq!(game.rows_on_screen(), WITH_BOTH);
}

#[test]
fn a_broken_text_is_shown_in_the_editor_like_a_broken_save_but_never_played() {
    let mut game = Game::editing(ROOM);
    TextEditor::open(&mut game).type_rows(&mut game, LEAKY);
    assert_shows(&game, LEAKY, LinkStatus::UnsavedText);
    game.keys("Tab").wait(1000);
    assert_shows(&game, ROOM, LinkStatus::Broken(at(9, 7)));
}

#[test]
fn a_save_never_brings_the_old_file_back_and_a_broken_one_is_held_back() {
    let mut game = Game::playing(ROOM);
    let mut text_editor = TextEditor::open(&mut game);
    text_editor.type_rows(&mut game, WITH_A_NEW_ROW);
    text_editor.save(&mut game, WITH_A_NEW_ROW);
    assert_eq!(game.rows_on_screen(), WITH_A_NEW_ROW);
    game.notice_the_disk();
    assert_shows(&game, WITH_A_NEW_ROW, LinkStatus::InStep);
    assert_eq!(game.player(), [3.5, 3.5]);

    text_editor.type_rows(&mut game, WITH_A_PILLAR);
    text_editor.type_rows(&mut game, LEAKY);
    text_editor.save(&mut game, LEAKY);
    game.notice_the_disk();
    assert_shows(&game, WITH_A_PILLAR, LinkStatus::InStep);
    assert!(game.banner().unwrap().contains("leak"));

    text_editor.type_rows(&mut game, WITH_BOTH);
    assert_shows(&game, WITH_BOTH, LinkStatus::UnsavedText);
    assert_eq!(game.banner(), None);
    text_editor.close(&mut game);
    assert!(game.banner().unwrap().contains("leak"));
    assert_eq!(game.keys("Tab").rows_on_screen(), LEAKY);
}

#[test]
fn both_sets_of_edits_are_shown_and_only_the_games_own_are_kept() {
    let mut game = Game::editing(ROOM);
    let text_editor = TextEditor::open(&mut game);
    text_editor.type_rows(&mut game, WITH_A_PILLAR);
    game.keys(PAINT_THE_ITEM);
    assert_shows(&game, WITH_BOTH, LinkStatus::BothUnsaved);
    game.worker.write_recovery();
    let recovery_file = std::fs::read_to_string(game.recovery_path()).unwrap();
    assert!(recovery_file.contains("102N001") && !recovery_file.contains("1000101"));

    game.keys("Ctrl+s");
    assert_eq!(game.on_disk(), file(WITH_AN_ITEM));
    assert_shows(&game, WITH_BOTH, LinkStatus::UnsavedText);
    game.keys("Ctrl+z Ctrl+z").assert_says("Nothing to undo");
    assert_eq!((game.rows().as_str(), game.rows_on_screen().as_str()), (ROOM, WITH_A_PILLAR));
}

#[test]
fn a_buffer_that_is_merely_out_of_date_hides_nothing() {
    let mut game = Game::editing(ROOM);
    TextEditor::open(&mut game);
    game.keys(PAINT_THE_ITEM).keys("Ctrl+s");
    assert_shows(&game, WITH_AN_ITEM, LinkStatus::InStep);
}

#[test]
fn where_the_edits_clash_the_games_own_is_shown() {
    let mut game = Game::editing(ROOM);
    let text_editor = TextEditor::open(&mut game);
    game.keys(PAINT_THE_ITEM);
    text_editor.type_rows(&mut game, &WITH_A_PILLAR.replace("100N", "101N"));
    assert_shows(&game, WITH_BOTH, LinkStatus::Clashing(1));
    assert_eq!(game.question(), None);
}

#[test]
fn line_ends_and_a_byte_order_mark_are_no_edits() {
    let mut game = Game::of_file(format!("\u{feff}{}", file(ROOM).replace('\n', "\r\n")), View::Editing);
    let text_editor = TextEditor { server: PeerId::unique(), saved_text: file(ROOM) };
    game.keys(PAINT_THE_ITEM);
    text_editor.type_text(&mut game, &file(WITH_A_PILLAR).replace("F 90", "F 91"));
    assert_shows(&game, WITH_BOTH, LinkStatus::BothUnsaved);
}

#[test]
fn the_editor_shows_no_text_whose_cells_are_not_where_it_would_paint_them() {
    let mut game = Game::playing(ROOM);
    let text_editor = TextEditor::open(&mut game);
    text_editor.type_rows(&mut game, WITH_A_NEW_ROW);
    game.press("Tab");
    assert_eq!((game.rows_on_screen().as_str(), game.cursor()), (ROOM, [3, 2]));
    game.keys(PAINT_THE_ITEM);
    assert_shows(&game, WITH_AN_ITEM, LinkStatus::OnlyWhilePlaying);
    game.keys("F4");
    assert_eq!(game.app.take_positions_to_show(), [(text_editor.server, at(11, 3))]);
    game.keys("Tab");
    assert_shows(&game, &WITH_A_NEW_ROW.replace("100N", "102N"), LinkStatus::BothUnsaved);
}

#[test]
fn a_texture_that_only_the_unsaved_text_names_is_reloaded() {
    let mut game = Game::playing(ROOM);
    game.folder.write("new.xpm", xpm(0x10_2030));
    TextEditor::open(&mut game).type_text(&mut game, &file(ROOM).replace("NO wall", "NO new"));
    assert_eq!(game.frame()[800 * 280 + 380] & 0xFF_FFFF, 0x10_2030);
    game.folder.write("new.xpm", xpm(0x40_5060));
    game.notice_the_disk();
    assert_eq!(game.frame()[800 * 280 + 380] & 0xFF_FFFF, 0x40_5060);
}

#[test]
fn the_game_goes_with_the_text_editor_that_was_used_last() {
    let mut game = Game::playing(ROOM);
    let first = TextEditor::open(&mut game);
    first.type_rows(&mut game, WITH_A_PILLAR);
    let second = TextEditor::open(&mut game);
    assert_eq!(game.rows_on_screen(), WITH_A_PILLAR);
    second.type_rows(&mut game, WITH_AN_ITEM);
    assert_eq!(game.rows_on_screen(), WITH_AN_ITEM);
    first.say(&mut game, LinkUpdate::Cursor(at(9, 2)));
    assert_eq!(game.rows_on_screen(), WITH_A_PILLAR);
    first.close(&mut game);
    assert_eq!(game.rows_on_screen(), WITH_AN_ITEM);
}

#[test]
fn text_for_one_level_never_shows_on_the_next() {
    let folder = Folder::new();
    let sources = [MAP, "b.cub"].map(|name| Source::File(folder.write(name, file(ROOM))));
    let mut game = Game::of_sources(sources.into(), folder, View::Playing);
    let text_editor = TextEditor::open(&mut game);
    game.app
        .on_link_update(text_editor.server, LinkUpdate::Buffer(Some(text_editor.state(&file(WITH_BOTH)))));
    game.press("PageDown");
    game.settle();
    assert_eq!(game.app.title(), "b.cub - cub3d");
    assert_eq!((game.rows_on_screen().as_str(), game.app.link_marks().status), (ROOM, None));
}

#[test]
fn the_text_cursors_cell_is_marked_wherever_its_row_has_gone() {
    let mut game = Game::playing(ROOM);
    let text_editor = TextEditor::open(&mut game);
    let unmarked_frame = game.frame();
    text_editor.say(&mut game, LinkUpdate::Cursor(at(8, 4)));
    assert_eq!(game.app.link_marks().text_cursor, Some(IVec2::new(3, 0)));
    let marked_frame = game.frame();
    let is_marked = |pixel: IVec2| {
        let index = (pixel.y * 800 + pixel.x) as usize;
        marked_frame[index] != unmarked_frame[index]
    };
    assert!(is_marked(IVec2::new(380, 280)) && !is_marked(IVec2::new(100, 280)));
    let minimap = game.app.minimap().rect;
    assert!((minimap.y..minimap.bottom()).any(|y| is_marked(minimap.centre().with_y(y))));
    text_editor.say(&mut game, LinkUpdate::Cursor(at(2, 1)));
    assert_eq!(game.frame(), unmarked_frame);

    // This text is broken, so the screen lacks its new row.
    text_editor.type_rows(&mut game, &WITH_A_NEW_ROW.replace("1220221", "1220220"));
    text_editor.say(&mut game, LinkUpdate::Cursor(at(11, 4)));
    assert_eq!(game.app.link_marks().text_cursor, Some(IVec2::new(3, 2)));
}

#[test]
fn visits_move_the_player_and_wait_for_the_text_that_they_count_in() {
    let mut game = Game::editing(ROOM);
    let text_editor = TextEditor::open(&mut game);
    game.app.on_link_update(
        text_editor.server,
        LinkUpdate::Buffer(Some(text_editor.state(&file(WITH_A_NEW_ROW)))),
    );
    text_editor.say(&mut game, LinkUpdate::Visit(Visit::Play, at(12, 2)));
    assert_eq!((game.app.view(), game.player()), (View::Playing, [1.5, 4.5]));
    text_editor.say(&mut game, LinkUpdate::Visit(Visit::Follow, at(10, 7)));
    assert_eq!(game.player(), [3.5, 2.5]);
    game.keys("F4");
    assert_eq!(game.app.take_positions_to_show(), [(text_editor.server, at(10, 7))]);

    text_editor.say(&mut game, LinkUpdate::Visit(Visit::Edit, at(12, 2)));
    assert_eq!((game.app.view(), game.cursor()), (View::Editing, [1, 3]));
    text_editor.say(&mut game, LinkUpdate::Visit(Visit::Look, at(1, 1)));
    game.assert_says("There is no cell at 1:1");
}

#[test]
fn with_no_text_editor_to_go_there_the_position_is_copied() {
    let mut game = Game::playing(ROOM);
    let path = game.folder.path(MAP).display().to_string();
    assert_eq!(game.keys("F4").clipboard, format!("{path}:8:4"));
    let text_editor = TextEditor::open(&mut game);
    text_editor.say(
        &mut game,
        LinkUpdate::Buffer(Some(BufferState { can_show_positions: false, ..text_editor.state(&file(ROOM)) })),
    );
    assert_eq!(game.keys("Tab Left F4").clipboard, format!("{path}:10:3"));
}

proptest! {
    #![proptest_config(seeded(80))]

    /// The worker gets its turns at random, so previews cross with strokes, saves and each other.
    #[test]
    fn whatever_is_typed_the_game_keeps_what_it_would_have_kept_alone(steps in prop::collection::vec(0..24_usize, 1..40)) {
        let texts = [ROOM, WITH_A_PILLAR, WITH_A_NEW_ROW, LEAKY, "", "1111/1N01/1111", "1 1/\t?é"].map(file);
        let keys = ["Tab", "Space", "Left", "Up", "2", "0", "Ctrl+z", "Ctrl+s"];
        let mut alone = Game::editing(ROOM);
        let mut linked = Game::editing(ROOM);
        let text_editor = TextEditor::open(&mut linked);
        for step in steps {
            if let Some(text) = texts.get(step) {
                linked.app.on_link_update(text_editor.server, LinkUpdate::Buffer(Some(text_editor.state(text))));
            } else if let Some(&key) = keys.get(step - texts.len()) {
                // The editor opens at the player, whom the unsaved text may have moved.
                if key == "Tab" && alone.app.view() == View::Playing {
                    linked.press("Tab");
                    alone.press("Tab");
                    let offset = alone.app.cursor() - linked.app.cursor();
                    for (count, key) in [(offset.x, "Right"), (-offset.x, "Left"), (offset.y, "Down"), (-offset.y, "Up")] {
                        (0..count).for_each(|_| linked.press(key));
                    }
                    continue;
                }
                alone.keys(key);
                linked.press(key);
                if key == "Ctrl+s" {
                    linked.settle();
                }
            } else {
                linked.exchange();
            }
        }
        linked.frame();
        text_editor.close(&mut linked);
        prop_assert_eq!((linked.text(), linked.on_disk()), (alone.text(), alone.on_disk()));
        if linked.app.view() == View::Playing {
            linked.keys("Tab");
        }
        prop_assert_eq!(linked.rows_on_screen(), linked.rows());
    }
}

#[test]
fn no_card_or_menu_covers_what_the_text_editor_shows() {
    let mut game = Game::playing(SPRINT);
    let text_editor = TextEditor::open(&mut game);
    assert!(finish_after(&mut game, 0).contains("best 0:00.48"), "the link alone spoils no run");
    text_editor.say(game.keys("p"), LinkUpdate::Visit(Visit::Play, at(9, 7)));
    assert_eq!((game.menu(), game.player()), (None, [6.5, 1.5]));

    finish_after(game.keys("r"), 0);
    text_editor.type_rows(&mut game, "11111111/1E200001/11111111");
    assert_eq!(game.menu(), None);
    assert!(finish_after(game.keys("r"), 0).contains("unsaved edits"));
}
