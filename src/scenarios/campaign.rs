//! Playing a campaign, and its list of levels in the editor.

use super::game::{Game, PROJECT, file};
use crate::app::View;
use crate::platform::files::{self, Moment, Source, campaign};
use crate::testing::Folder;

/// One step forward takes the only item.
const ROWS: &str = "111/121/1N1/111";
const CAMPAIGN: &str = "[campaign]
title = 'The Sea'
ending = 'You reach the sea.'
levels = [
  'b.cub', # first
  'a.cub',
]

# The first level.
[maps.'b.cub']
title = 'Beach' # sandy

[maps.'a.cub']
title = 'Alley'
";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write(PROJECT, CAMPAIGN);
    for name in ["a.cub", "b.cub", "c.cub"] {
        folder.write(name, file(ROWS));
    }
    folder
}

fn start(folder: Folder, view: View) -> Game {
    let sources = ["b.cub", "a.cub"].map(|name| Source::File(folder.path(name)));
    Game::of_sources(sources.into(), folder, view)
}

fn levels(game: &Game) -> String {
    game.app.workspace().document().texts().project.level_names().join(" ")
}

fn win(game: &mut Game) {
    game.hold("w", 400);
    assert_eq!(game.menu(), Some("card"));
    game.keys("Enter");
}

#[test]
fn a_campaign_has_its_order_its_ending_and_its_own_progress() {
    let mut game = start(folder(), View::Playing);
    assert_eq!(game.app.title(), "Beach - cub3d");
    win(&mut game);
    let Game { folder, .. } = game;
    let Game { folder, app, .. } = Game::of_built_in_levels(folder);
    assert_eq!(app.workspace().index(), 0);
    let mut game = start(folder, View::Playing);
    assert_eq!(game.app.title(), "Alley - cub3d");
    win(&mut game);
    game.assert_shows("The Sea | The End | You reach the sea.");
}

#[test]
fn reordering_and_removing_are_steps_that_play_follows_at_once() {
    let mut game = start(folder(), View::Editing);
    game.keys("Ctrl+l Ctrl+Down");
    assert_eq!(
        game.project_text(),
        CAMPAIGN.replace("  'b.cub', # first\n  'a.cub',\n", "  'a.cub',\n  'b.cub', # first\n")
    );
    assert_eq!(game.app.workspace().index(), 1);
    game.keys("Down Space Up*2 Delete");
    assert_eq!(levels(&game), "b.cub c.cub");
    game.keys("Ctrl+s Escape PageDown");
    assert_eq!(game.app.workspace().file_name(), "c.cub");
    assert_eq!(game.folder.read("a.cub"), file(ROWS));
}

#[test]
fn a_rename_takes_the_section_its_comments_and_the_best_time_along() {
    let mut game = start(folder(), View::Playing);
    win(&mut game);
    game.keys("Tab Ctrl+l Up F2").types("the [best]").keys("Enter");
    let expected = CAMPAIGN.replace("[maps.'b.cub']", "[maps.'the \\[best\\].cub']");
    assert_eq!(
        game.folder
            .read(PROJECT)
            .replace("'the \\[best\\].cub', #", "@")
            .replace("\"the [best].cub\", #", "@"),
        expected.replace("'b.cub', #", "@")
    );
    assert_eq!(
        (game.app.title().as_str(), levels(&game).as_str()),
        ("Beach - cub3d", "the [best].cub a.cub")
    );
    assert!(!game.folder.path("b.cub").exists());
    game.keys("Tab p Down Enter").assert_shows("best 0:");
}

#[test]
fn a_rename_keeps_what_a_pattern_gave_the_old_name() {
    let mut game = Game::in_project(
        "[maps.'a*']\ngoal = 'Go.'\n[maps.'z.cub']\ngoal = 'Stale.'\ntitle = 'Old'\n",
        ROWS,
        View::Editing,
    );
    game.keys("Ctrl+l F2").types("z").keys("Enter");
    let setup = &game.app.workspace().level().setup;
    assert_eq!(
        (game.app.workspace().file_name(), setup.goal.as_deref(), &setup.title),
        ("z.cub", Some("Go."), &None)
    );
}

#[test]
fn a_rename_that_fails_changes_nothing() {
    let mut game = start(folder(), View::Editing);
    game.keys("Ctrl+l F2").types("a").keys("Enter").assert_shows("already exists");
    game.keys("Ctrl+Backspace").types("new");
    files::seam::once(Moment::Write, PROJECT, || Err(std::io::ErrorKind::StorageFull.into()));
    game.keys("Enter").assert_says("Cannot rename the level to new.cub");
    assert!(game.folder.path("b.cub").exists() && !game.folder.path("new.cub").exists());
    assert_eq!(game.folder.read(PROJECT), CAMPAIGN);
}

#[test]
fn a_new_level_goes_last_and_a_copy_after_its_original() {
    let mut game = start(folder(), View::Editing);
    game.keys("Ctrl+l Ctrl+d Enter");
    assert_eq!((game.app.title().as_str(), game.app.workspace().index()), ("Beach - cub3d", 1));
    game.keys("Space Ctrl+n").types("last").keys("Enter");
    assert_eq!(game.question(), Some("Save b-2.cub?"));
    game.keys("Enter");
    assert_eq!(levels(&game), "b.cub b-2.cub a.cub last.cub");
    assert_eq!((game.app.workspace().index(), game.app.workspace().map_count()), (3, 4));
}

#[test]
fn the_first_new_level_lists_the_maps_that_were_played_until_then() {
    let mut game = Game::in_project("", ROWS, View::Editing);
    for (name, rows) in [("10.cub", ROWS), ("9.cub", ROWS), ("bad.cub", "1N"), ("a.mine.cub", ROWS)] {
        game.folder.write(name, file(rows));
    }
    game.keys("Ctrl+e Enter Enter Enter Ctrl+l Ctrl+n Enter");
    assert!(game.folder.path("export/a.cub").exists());
    assert_eq!(levels(&game), "9.cub 10.cub a.cub level-2.cub");
}

#[test]
fn only_what_the_tool_put_beside_an_original_is_left_out() {
    let folder = Folder::new();
    let export =
        file(ROWS).replacen("wall", "./textures/x_north", 1).replacen("wall", "./textures/x_south", 1);
    let export = export.replacen("wall", "./textures/x_west", 1).replacen("wall", "./textures/x_east", 1);
    let plain = file(ROWS);
    let files = [
        ("a.cub", &plain),
        ("a.disk-2.cub", &plain),
        ("gold.mine.cub", &plain),
        ("old/a.cub", &plain),
        ("out/a.cub", &export),
        ("out/x.cub", &export),
    ];
    let mut paths = Vec::from_iter(files.map(|(name, text)| folder.write(name, text)));
    campaign::keep_levels(&mut paths);
    assert_eq!(paths, ["a.cub", "gold.mine.cub", "old/a.cub", "out/x.cub"].map(|name| folder.path(name)));
}

#[test]
fn save_as_loses_no_unsaved_edit_to_the_campaign() {
    let mut game = start(folder(), View::Editing);
    game.keys("F9 Enter").types("New").keys("Enter Escape").save_as("copy");
    assert!(game.app.workspace().is_unsaved());
    assert!(game.keys("Ctrl+s").folder.read(PROJECT).contains("title = \"New\""));
}

#[test]
fn after_save_as_into_another_campaign_the_list_is_that_campaigns() {
    let (other, mut game) = (folder(), Game::in_project("title = 'Mine'", ROWS, View::Editing));
    game.save_as(&other.path("copy").to_string_lossy()).keys("Ctrl+l Space Ctrl+s");
    assert_eq!(levels(&game), "b.cub a.cub copy.cub");
    assert!(other.read(PROJECT).contains("\"copy.cub\","));
}

#[test]
fn the_editor_starts_on_the_level_that_has_edits_to_recover() {
    let mut game = start(folder(), View::Editing);
    game.keys("PageDown Up Space").worker.write_recovery();
    let Game { folder, worker, .. } = game;
    drop(worker);
    let game = start(folder, View::Editing);
    assert_eq!((game.app.workspace().file_name(), game.question().is_some()), ("a.cub", true));
}
